//! Reading an answer that is one number, or a few.
//!
//! `label` ranks each number by the words around it, and the last of the highest rank is the answer. Of
//! `Rows: 4`, `count = 2` and `Blobs: 3` that is 3. Another number that has as good a claim is a rival:
//! `2 3 4` gives no answer but three candidates.

mod decimal;
mod doubt;
mod label;
mod surroundings;

use std::collections::{HashMap, HashSet};

pub use self::decimal::is_same;
pub use self::doubt::undecided;
use self::label::Rank;
use self::surroundings::NumberAt;
use super::grid::{self, WORD};
use super::lexicon::Sense;
use super::token::{Token, senses_of, tokens};
use super::transcript::{ConstantLines, FEWEST_OUTPUTS, Line, Transcript};
use super::wordings::Wordings;
use crate::model::Meaning;

/// What a program was given. It may print that again, which is no answer.
#[derive(Clone, Copy)]
pub enum CaseInput<'a> {
    /// The rows of a grid whose blobs are to be counted.
    Grid(&'a [Vec<bool>]),
    Text(&'a str),
}

#[derive(Debug, Clone, PartialEq)]
pub struct Candidate {
    pub value: String,
    pub line: usize,
    rank: Rank,
    /// The same wherever one print statement puts a number: `found {} blobs`, or `# {} #` among bare ones.
    pub wording: String,
    is_bare: bool,
    is_constant: bool,
    /// Its line says "or" or "maybe".
    is_hedged: bool,
}

#[derive(Debug, Clone, Default)]
pub struct NumberReading {
    pub answer: Option<Candidate>,
    /// Other values that may as well be meant.
    pub rivals: Vec<Candidate>,
    /// The last number in each wording.
    pub all: Vec<Candidate>,
}

#[derive(Default)]
pub struct NumberReader {
    settled: Wordings,
    constant: ConstantLines,
    /// The wordings that only ever repeat a number of the input.
    echoes: HashSet<String>,
    /// The wordings that every output has as often as any other. They give several results, where a running
    /// count would grow with the input.
    repeated: HashSet<String>,
    /// How many times the program draws the grid before its answer, and after it.
    drawings: [usize; 2],
}

impl NumberReader {
    pub fn settle(outputs: &[(&Transcript, CaseInput)], settled: &Wordings) -> Self {
        let constant = ConstantLines::of(&outputs.iter().map(|(output, _)| *output).collect::<Vec<_>>());
        let mut reader = Self { settled: settled.clone(), constant, ..Self::default() };
        let mut is_echo: HashMap<String, bool> = HashMap::new();
        for &(output, given) in outputs {
            match given {
                CaseInput::Text(input) => {
                    let numbers: HashSet<&str> = tokens(input).iter().map(|token| token.text).collect();
                    for it in
                        reader.candidates(output, given).into_iter().filter(|it| it.rank < Rank::Counted)
                    {
                        *is_echo.entry(it.wording).or_insert(true) &= numbers.contains(it.value.as_str());
                    }
                }
                CaseInput::Grid(rows) => {
                    let Some(answer) = reader.read(output, given).answer else { continue };
                    let drawn = redrawn(&output.lines, rows);
                    let before =
                        drawn.iter().filter(|&&last| output.lines[last].number <= answer.line).count();
                    reader.drawings =
                        if drawn.is_empty() { reader.drawings } else { [before, drawn.len() - before] };
                }
            }
        }
        reader.repeated = reader.repeated_wordings(outputs);
        reader.echoes = is_echo.into_iter().filter(|(_, is_echo)| *is_echo).map(|(it, _)| it).collect();
        reader
    }

    fn repeated_wordings(&self, outputs: &[(&Transcript, CaseInput)]) -> HashSet<String> {
        let mut shared: Option<HashMap<String, usize>> = None;
        for &(output, given) in outputs {
            let mut times: HashMap<String, usize> = HashMap::new();
            for candidate in self.candidates(output, given) {
                *times.entry(candidate.wording).or_default() += 1;
            }
            let shared = shared.get_or_insert_with(|| times.clone());
            shared.retain(|wording, count| *count > 1 && times.get(wording) == Some(count));
            if shared.is_empty() {
                break;
            }
        }
        shared.filter(|_| outputs.len() >= FEWEST_OUTPUTS).unwrap_or_default().into_keys().collect()
    }

    pub fn read(&self, output: &Transcript, given: CaseInput) -> NumberReading {
        let all = self.candidates(output, given);
        let mut in_play: Vec<&Candidate> = all.iter().collect();
        let mut narrow = |keep: &dyn Fn(&Candidate) -> bool| {
            if in_play.iter().any(|it| keep(it)) {
                in_play.retain(|it| keep(it));
            }
        };
        narrow(&|it| self.settled.get(&it.wording) == Some(Meaning::Answer));
        narrow(&|it| it.rank > Rank::Aside);
        // A number that never changes is part of a title, unless it comes last and looks like an answer.
        let last_varying =
            all.iter().rfind(|it| !it.is_constant && it.rank > Rank::Aside).map_or(0, |it| it.line);
        narrow(&|it| !it.is_constant || (it.line > last_varying && (it.is_bare || it.rank >= Rank::Counted)));
        narrow(&|it| !self.echoes.contains(&it.wording));

        // Whatever a new exercise asks for may be a time or a depth, if that is the only number.
        let is_alone = in_play.len() == 1 && matches!(given, CaseInput::Text(_));
        let best = in_play.iter().enumerate().max_by_key(|(_, it)| it.rank);
        let mut reading = NumberReading::default();
        if let Some((place, &best)) = best.filter(|(_, it)| it.rank > Rank::Aside || is_alone) {
            let is_rival = |(at, it): &(usize, &&Candidate)| {
                // A label such as `Blobs so far` says that a later number replaces it.
                let is_repeated = it.wording == best.wording
                    && it.rank != Rank::Qualified
                    && self.repeated.contains(&it.wording);
                let is_overwritten = it.line < best.line
                    && !it.is_bare
                    && !is_repeated
                    && (it.wording == best.wording || best.is_bare);
                let is_as_plain =
                    it.rank == best.rank && (it.rank < Rank::Named || it.line == best.line || is_repeated);
                let is_hedge = it.is_hedged && it.line >= best.line && it.rank > Rank::Implied;
                let is_later_word = *at > place
                    && it.rank > Rank::Implied
                    && (it.is_bare || it.rank >= Rank::Counted || best.rank <= Rank::Counted);
                !is_same(&it.value, &best.value, None)
                    && !is_overwritten
                    && (is_as_plain || is_later_word || is_hedge)
            };
            let rivals = in_play.iter().enumerate().rev().filter(is_rival).take(8);
            reading.rivals = rivals.map(|(_, &it)| it.clone()).collect();
            reading.answer = Some(best.clone());
        }
        let mut seen = HashSet::new();
        reading.all = all.into_iter().rev().filter(|it| seen.insert(it.wording.clone())).collect();
        reading
    }

    /// An answer of `wanted` numbers. Titles, measurements and numbered steps are left out, one kind after
    /// another, for as long as there are too many. More may remain. Each comes with its line.
    pub fn read_list(&self, output: &Transcript, input: &str, wanted: usize) -> Vec<(String, usize)> {
        let given: HashSet<&str> = tokens(input).iter().map(|token| token.text).collect();
        let mut numbers = Vec::new();
        for line in &output.lines {
            let places = (0..line.tokens.len()).filter(|&at| is_a_number(&line.tokens, at));
            numbers.extend(places.map(|at| NumberAt { line, at }));
        }
        let mut leave_out = |is_noise: &dyn Fn(&NumberAt) -> bool| {
            if numbers.iter().filter(|it| !is_noise(it)).count() >= wanted {
                numbers.retain(|it| !is_noise(it));
            }
        };
        leave_out(&|it| it.is_in_a_prompt() || it.is_beside(Sense::Incidental));
        leave_out(&|it| it.line.tokens.iter().any(Token::is_word) && self.constant.has(it.line));
        leave_out(&|it| it.is_a_label());
        leave_out(&|it| it.is_among_words() && given.contains(it.text()));
        leave_out(&|it| it.is_beside(Sense::Tally));

        let called_the_answer = output.lines.iter().rfind(|line| senses_of(&line.tokens).has(Sense::Answer));
        if let Some(label) = called_the_answer {
            let follows_the_label = |it: &NumberAt| it.line.number >= label.number;
            if numbers.iter().filter(|it| follows_the_label(it)).count() == wanted {
                numbers.retain(follows_the_label);
            }
        }
        numbers.iter().map(|it| (it.text().to_owned(), it.line.number)).collect()
    }

    fn candidates(&self, output: &Transcript, given: CaseInput) -> Vec<Candidate> {
        let mut rests: Vec<&[Token]> = output.lines.iter().map(|line| &line.tokens[..]).collect();
        if let CaseInput::Grid(rows) = given {
            self.leave_out_the_grid(&output.lines, rows, &mut rests);
        }
        let mut found = Vec::new();
        for (at, (line, &rest)) in output.lines.iter().zip(&rests).enumerate() {
            let rest = &rest[rest.len().saturating_sub(400)..];
            let above = rests[..at].iter().rev().take(3).find(|line| line.iter().any(|it| !it.is("-=*~|+")));
            let is_heading = |line: &&&[Token]| {
                !rest.iter().any(Token::is_word)
                    && line.len() < 40
                    && !senses_of(line).has(Sense::Prompt)
                    && (line.last().is_some_and(|last| last.is(":=")) || !line.iter().any(Token::is_numeric))
            };
            let heading = above.filter(is_heading).copied().unwrap_or_default();
            let mut on_line = Vec::new();
            let is_label = heading.last().is_some_and(|last| last.is(":="))
                || senses_of(heading).has(Sense::Blob | Sense::Answer);
            let whole = vec![(if is_label { heading } else { &[] }, rest)];
            for (heading, cell) in table_row(heading, rest).unwrap_or(whole) {
                on_line.extend(label::ranked(heading, cell, matches!(given, CaseInput::Grid(_))));
            }
            let wordings: Vec<String> = on_line.iter().map(|it| it.wording.clone()).collect();
            for (nth, it) in on_line.into_iter().enumerate() {
                // Numbers that are worded alike are told apart by their places.
                let alike = |others: &[String]| others.iter().filter(|other| **other == it.wording).count();
                let wording = match (alike(&wordings[..nth]), alike(&wordings[nth + 1..])) {
                    (0, 0) => it.wording,
                    (before, _) => format!("{} at {}", it.wording, ordinal(before)),
                };
                let rank = match self.settled.get(&wording) {
                    Some(Meaning::Answer) => Rank::Answer,
                    Some(_) => continue,
                    None => it.rank,
                };
                let is_constant = self.constant.has(line);
                found.push(Candidate {
                    value: it.value,
                    line: line.number,
                    rank,
                    wording,
                    is_bare: it.is_bare,
                    is_hedged: senses_of(rest).has(Sense::Hedge),
                    is_constant,
                });
            }
        }
        found
    }

    /// Empties the lines that redraw the grid, but for what follows its last cell.
    fn leave_out_the_grid(&self, lines: &[Line], rows: &[Vec<bool>], rests: &mut [&[Token<'_>]]) {
        let (height, width) = (rows.len(), rows[0].len());
        if height * width == 1 {
            // One cell looks like a count, so it is known only by where the program draws larger grids.
            let ends_in_a_digit = |&at: &usize| {
                rests[at].iter().rfind(|it| !it.is("[]")).is_some_and(|it| matches!(it.text, "0" | "1" | "."))
            };
            let lone: Vec<usize> = (0..rests.len()).filter(ends_in_a_digit).collect();
            let [before, after] = self.drawings;
            if lone.len() >= before + after {
                lone[..before].iter().chain(&lone[lone.len() - after..]).for_each(|&at| rests[at] = &[]);
            }
            return;
        }
        for last in redrawn(lines, rows) {
            let numbers = |at: usize| lines[at].tokens.iter().filter(|token| token.is_numeric()).count();
            let in_a_row = if height > 2 { numbers(last - 1) } else { width };
            let mut places = (0..rests[last].len()).filter(|&at| rests[last][at].is_numeric());
            let end = places.nth(in_a_row.max(1) - 1).map_or(rests[last].len(), |at| at + 1);
            let tail = if numbers(last) == in_a_row + 1 { &rests[last][end..] } else { &[] };
            rests[last + 1 - height..last].fill(&[]);
            rests[last] = tail;
        }
    }
}

/// In letters, since a wording has no digits: `a`, `b`, `c`.
fn ordinal(place: usize) -> char {
    char::from(b'a' + place.min(25) as u8)
}

/// The numbers of a text that is known to hold nothing but the answer.
pub fn numbers_in(text: &str) -> Vec<&str> {
    let mut numbers = Vec::new();
    for line in text.lines().map(tokens) {
        numbers.extend((0..line.len()).filter(|&at| is_a_number(&line, at)).map(|at| line[at].text));
    }
    numbers
}

fn is_a_number(line: &[Token], at: usize) -> bool {
    let before = &line[at.saturating_sub(20)..at];
    let is_in_a_word = || label::is_inside_a_word(before, &line[at], &line[at + 1..]);
    (line[at].is_numeric() && !is_in_a_word()) || line[at].says(&["nan", "inf", "infinity"])
}

/// Each number of a row with the heading of its column, if there is one heading for each.
fn table_row<'t, 'a>(
    headings: &'t [Token<'a>],
    row: &'t [Token<'a>],
) -> Option<Vec<(&'t [Token<'a>], &'t [Token<'a>])>> {
    let is_ruled = headings.iter().any(|token| token.is("|,"));
    let columns = headings.chunk_by(|one, next| is_ruled && !one.is("|,") && !next.is("|,"));
    let columns: Vec<_> = columns.filter(|column| column[0].is_word()).collect();
    let numbers: Vec<_> = row.chunks(1).filter(|token| token[0].is_numeric()).collect();
    let is_table = columns.len() > 1 && columns.len() == numbers.len() && !headings.last()?.is(":=");
    is_table.then(|| columns.into_iter().zip(numbers).collect())
}

/// The last line of each drawing of the grid: as it came, wiped, or with its blobs labelled.
fn redrawn(lines: &[Line], rows: &[Vec<bool>]) -> Vec<usize> {
    let (height, width) = (rows.len(), rows[0].len());
    // A row lies at the end of its line, after any prompt, or at the start, before any count.
    let ways = |line: &Line| -> Vec<Vec<bool>> {
        let mut ways = Vec::new();
        for mut cells in [grid::spaced(line), grid::packed(line, false)] {
            cells.retain(|&cell| cell != ':' && cell != '=');
            for run in cells.split(|&cell| cell == WORD).filter(|run| run.len() >= width) {
                for part in [&run[run.len() - width..], &run[..width]] {
                    ways.push(part.iter().map(|&cell| !"0.-·_".contains(cell)).collect());
                }
            }
        }
        ways
    };
    let has_words = |line: &Line| line.tokens.iter().any(|token| token.is_word() && !token.is_letter());
    let all: Vec<Vec<Vec<bool>>> = lines.iter().map(ways).collect();
    let wiped = vec![vec![false; width]; height];
    let (mut found, mut first) = (Vec::new(), 0);
    while height * width > 1 && first + height <= lines.len() {
        let shows = |rows: &[Vec<bool>]| rows.iter().zip(&all[first..]).all(|(row, ways)| ways.contains(row));
        let is_labelled =
            width == 1 && has_words(&lines[first]) && senses_of(&lines[first].tokens).has(Sense::Blob);
        if (shows(rows) || shows(&wiped)) && !is_labelled {
            found.push(first + height - 1);
            first += height - 1;
        }
        first += 1;
    }
    found
}
