//! What a whole program's code says of the input that it wants.

use super::names::{Axis, FILE, MEASURES, Name};
use super::syntax;
use crate::model::path;
use crate::source::{EntryPoint, Token, TokenKind};

const READERS: &str =
    "input scanf fscanf sscanf cin next parse atoi stoi argv args read readline number question";
const NUMBER_READERS: &str = "int ints integer integers number numbers nums parse atoi stoi strtol scanf \
    fscanf sscanf cin input num double";
const DATA_ENDINGS: [&str; 5] = ["txt", "csv", "dat", "in", "maze"];

/// What a program's code says of its input.
#[derive(Default)]
pub struct Reading {
    /// The variables that it reads one by one, in order.
    values: Vec<String>,
    /// It reads how many cases follow, as programs for contests do.
    pub reads_count: bool,
    pub reads_size: bool,
    pub reads_positions: bool,
    reads_into_list: bool,
    pub reads_arguments: bool,
    /// The data files that it names.
    pub files: Vec<String>,
    /// It reads the name of a file.
    pub asks_for_file: bool,
    pub has_menu: bool,
    /// Separators that it splits its input at, or skips.
    pub separators: Vec<&'static str>,
}

impl Reading {
    pub fn of(entry: &EntryPoint, files: &[&[Token]]) -> Self {
        let mut reading = Self { reads_arguments: entry.reads_arguments, ..Self::default() };
        for statement in files.iter().flat_map(|file| syntax::statements(file)) {
            reading.note_statement(statement);
        }
        // A string that stands alone is a docstring.
        let statements = files.iter().flat_map(|file| syntax::statements(file));
        let tokens = statements.filter(|statement| statement.len() > 1).flatten();
        let texts: Vec<&str> =
            tokens.filter(|it| it.kind == TokenKind::Text).map(|it| it.text.as_str()).collect();
        for text in &texts {
            let is_file =
                DATA_ENDINGS.contains(&&*path::ending(text)) && !text.contains([' ', '{', '%', '\\', ':']);
            let name = text.trim_start_matches("./");
            if is_file
                && !name.starts_with(['/', '.'])
                && !name.contains("..")
                && !Name::of(name).has("out output")
            {
                reading.files.push(name.to_owned());
            }
        }
        reading.has_menu =
            ['1', '2'].iter().all(|&number| texts.iter().any(|text| offers_choice(text, number)));
        reading.separators.extend(texts.iter().any(|text| [",", "%d,"].contains(text)).then_some(","));
        reading
    }

    fn note_statement(&mut self, statement: &[Token]) {
        let says = |tokens: &[Token], list: &str| {
            tokens.iter().filter_map(Token::name).any(|it| Name::of(it).has(list))
        };
        let (targets, value) = syntax::assignment(statement).unwrap_or((&[], statement));
        let mut names: Vec<&str> = Vec::new();
        if says(value, READERS) {
            for (index, _) in value.iter().enumerate().filter(|(_, token)| token.is_any(&["&", ">>"])) {
                names.extend(syntax::last_member(&value[index + 1..]).filter(|name| *name != "mut"));
            }
            // `scanf("%d", widths + i)` and `widths.append(int(input()))` name no variable to fill.
            self.reads_into_list |=
                names.is_empty() && targets.is_empty() && says(value, "scanf append add push");
        }
        let is_taken = says(value, READERS) || value.iter().any(|token| token.is("["));
        let computes = |token: &Token| token.is_any(&["for", "=>", "new", "+", "-", "*"]);
        let is_derived = says(value, MEASURES) || value.iter().any(computes);
        if is_taken && !is_derived {
            let targets = syntax::bracketed(targets.get(1..).unwrap_or_default())
                .filter(|_| targets[0].is_any(&["let", "const", "var"]))
                .map_or(targets, |(inside, _)| inside);
            let whole =
                syntax::items(targets).into_iter().filter(|target| target.iter().all(|it| it.span == 0));
            names.extend(whole.filter_map(syntax::assigned_name));
        }
        // `rows = stdin.read().splitlines()` is the grid itself, and so is `rows = lines[1:]`.
        let is_one_item = !says(value, READERS) && !value.iter().any(|token| token.is_any(&[":", ".."]));
        let is_number =
            says(value, NUMBER_READERS) || is_one_item || value.iter().any(|token| token.is(">>"));
        if !names.is_empty() && !statement[0].is_any(&["for", "while"]) {
            // `n = text.parse()` reads no more than `text` did, but a loop up to `n` reads more.
            self.values
                .retain(|known| names.contains(&known.as_str()) || !value.iter().any(|it| it.is(known)));
        }
        for written in names {
            let name = Name::of(written);
            let is_size = name.is_size() || (name.is("r c row col") && says(value, "scanf fscanf cin next"));
            self.reads_size |= is_size && is_number;
            self.reads_count |= name.is_count_of_cases() && says(value, READERS) && self.values.is_empty();
            self.asks_for_file |=
                name.has(FILE) && says(value, "input scanf cin next question getline fgets gets");
            self.reads_positions |= name.has("start end goal exit finish") && says(value, READERS);
            if says(value, READERS) && !self.values.iter().any(|known| known == written) {
                self.values.push(written.to_owned());
            }
        }
    }

    /// Whether the first size that it reads is named for rows or for columns.
    pub fn first_axis(&self) -> Option<Axis> {
        self.values.iter().find_map(|value| Name::of(value).axis())
    }

    /// Whether it asks for more than the number of disks.
    pub fn reads_several_values(&self) -> bool {
        self.values.len() + usize::from(self.reads_into_list) > 1
    }
}

/// `1. Solve`, `[1] Solve` or `1 - Solve`, at the start of a line.
fn offers_choice(text: &str, number: char) -> bool {
    let lines = text.split('\n').flat_map(|line| line.split("\\n"));
    lines.map(|line| line.trim_start_matches([' ', '[', '(', '\t'])).any(|line| {
        let label =
            line.strip_prefix(number).map(|rest| rest.trim_start().strip_prefix(['.', ')', ']', '-', ':']));
        label.flatten().is_some_and(|label| label.trim_start().starts_with(char::is_alphabetic))
    })
}
