//! What each kind of cell is, from the literals that the code compares cells with and from its demo's grid.
//!
//! Code that tests `m[r][c] == 'X'` and `m[r][c] == 'G'`, and sets `m[r][c] = '+'`, likeliest has `X` for a
//! wall and `G` for the finish. Its `+` is a mark of its own, and so no kind of cell.

use std::collections::BTreeSet;

use super::code::Code;
use super::names::{Name, STEPS};
use super::{ends, syntax};
use crate::contract::{Cell, Cells};
use crate::model::Value;
use crate::source::Token;

const KEPT: usize = 4;
/// Of the symbols found, only this many are tried as cells.
const MOST_SYMBOLS: usize = 9;
const COMPARISONS: [&str; 9] = ["==", "===", "!=", "!==", "~=", "in", "case", "is", "not"];
const JOINERS: [&str; 7] = ["and", "or", "&&", "||", ":", ";", "{"];

/// A value that a cell may hold, and how the code treats it.
#[derive(Debug)]
struct Symbol {
    value: Value,
    is_compared: bool,
    is_compared_with_cell: bool,
    /// The line and the operator of each comparison.
    tests: BTreeSet<(usize, String)>,
    is_assigned: bool,
    /// How often it stands in the demo's grids.
    in_demo: usize,
    /// The kind that a constant with this value is named for.
    named: Option<Cell>,
    /// The end of a maze that the code treats it as.
    end: Option<Cell>,
}

pub struct Symbols {
    all: Vec<Symbol>,
}

impl Symbols {
    /// `bodies` are the code that works on the case.
    pub fn find(bodies: &[&[Token]], code: &Code) -> Self {
        let mut symbols = Self { all: Vec::new() };
        for body in bodies {
            symbols.read_comparisons(body, code);
        }
        for statement in code.files().flat_map(syntax::statements) {
            let (target, value) = syntax::assignment(statement).unwrap_or((&[], statement));
            let lists_steps = syntax::assigned_name(target).is_some_and(|name| Name::of(name).has(STEPS));
            for cell in syntax::typed_in_cells(value).into_iter().filter(|_| !lists_steps) {
                symbols.entry(cell).in_demo += 1;
            }
        }
        for (name, value) in &code.constants {
            if let Some(cell) = named_kind(&Name::of(name)).filter(|_| is_cell(value)) {
                symbols.entry(value.clone()).named = Some(cell);
            }
        }
        for (value, end) in ends::by_use(code).into_iter().filter(|(value, _)| is_cell(value)) {
            symbols.entry(value).end = Some(end);
        }
        symbols
    }

    fn entry(&mut self, value: Value) -> &mut Symbol {
        let value = if let Value::Bool(truth) = value { Value::int(u8::from(truth)) } else { value };
        let place = self.all.iter().position(|symbol| symbol.value == value).unwrap_or(self.all.len());
        if place == self.all.len() {
            self.all.push(Symbol::new(value));
        }
        &mut self.all[place]
    }

    /// A character counts wherever it is compared. A number counts only beside a cell.
    fn read_comparisons(&mut self, body: &[Token], code: &Code) {
        let (cell_ends, mut copies) = (ends_of_cells(body, code), BTreeSet::new());
        for (target, value) in syntax::statements(body).into_iter().filter_map(syntax::assignment) {
            let is_a_cell = value.last().is_some_and(|last| cell_ends.contains(&last.at));
            copies.extend(syntax::assigned_name(target).filter(|_| is_a_cell && value.len() > 3));
        }
        for (index, pair) in body.windows(2).enumerate() {
            // The operator may have two tokens: `cell not in`, or `cell.equals`.
            let is_second_token = index > 0 && pair[0].is_any(&["not", "."]);
            let left = &body[index - usize::from(is_second_token)];
            let (operator, right) = (&pair[1], &body[index + 2..]);
            let is_indexed = cell_ends.contains(&left.at);
            let is_beside_cell = is_indexed || left.name().is_some_and(|name| copies.contains(name));
            if operator.is("=") && is_indexed {
                if let Some((value, _)) = code.value(right).filter(|(value, _)| is_cell(value)) {
                    self.entry(value).is_assigned = true;
                }
            } else if operator.is_any(&COMPARISONS)
                || operator.is_any(&["equals", "includes", "strcmp", "index", "indexOf", "find"])
            {
                for value in compared_values(right, operator.is("in"), code) {
                    if is_cell(&value) && (is_beside_cell || value.as_text().is_some()) {
                        let symbol = self.entry(value);
                        symbol.is_compared = true;
                        symbol.is_compared_with_cell |= is_beside_cell;
                        symbol.tests.insert((operator.line, operator.text.clone()));
                    }
                }
            }
            // A literal may also come first: `'#' == cell`, `"S" in row`, or an arm of a `match`.
            if let Some((value @ Value::Text(_), _)) =
                code.value(&pair[..1]).filter(|(value, _)| is_cell(value))
                && (operator.is_any(&COMPARISONS) || operator.is_any(&["=>", "|"]))
            {
                let is_operand = |token: &&Token| token.line == operator.line && !token.is_any(&JOINERS);
                let ends_a_cell = |token: &Token| cell_ends.contains(&token.at);
                let is_copy = right.first().and_then(Token::name).is_some_and(|name| copies.contains(name));
                let is_before_cell = is_copy || right.iter().take_while(is_operand).any(ends_a_cell);
                let symbol = self.entry(value);
                symbol.is_compared = true;
                symbol.is_compared_with_cell |= is_before_cell && operator.is_any(&COMPARISONS);
            }
        }
    }

    /// Whether the code tests cells but never for one of these, or looks for some other finish.
    pub fn are_foreign_to(&self, cells: &Cells) -> bool {
        let compared = self.all.iter().filter(|symbol| symbol.is_compared);
        let compared: Vec<String> = compared.map(|symbol| symbol.value.plain()).collect();
        let is_known = |symbol: &String| cells.0.values().any(|value| value.plain() == *symbol);
        let is_finish =
            |symbol: &String| ["E", "G", "D", "T", "$"].contains(&symbol.as_str()) && !is_known(symbol);
        let ignores_finish =
            cells.get(Cell::Finish).is_some_and(|finish| !compared.contains(&finish.plain()));
        let knows_none = !compared.is_empty() && !compared.iter().any(is_known);
        knows_none || (ignores_finish && compared.iter().any(is_finish))
    }

    /// Whether cells are text or numbers: as the demo passes them, or else as the code compares them.
    pub fn are_text(&self) -> Option<bool> {
        let of_sort =
            |is_text: bool| self.all.iter().filter(move |symbol| symbol.value.as_text().is_some() == is_text);
        let [text, numbers] = [true, false].map(|is_text| {
            let is_in_demo = of_sort(is_text).any(|symbol| symbol.in_demo > 0);
            (is_in_demo, of_sort(is_text).filter(|symbol| symbol.is_compared).count())
        });
        (text != numbers).then_some(text > numbers)
    }

    /// The likeliest cells first. No symbol of `in_force` gets another meaning.
    pub fn likeliest(&self, kinds: &[Cell], in_force: &Cells, as_text: bool) -> Vec<Cells> {
        let mut ways: Vec<(i32, Cells)> = vec![(0, Cells::default())];
        for &kind in kinds.iter().filter(|&&kind| kind != Cell::Path) {
            let options = self.options(kind, in_force, as_text);
            let mut longer = Vec::new();
            for (score, cells) in &ways {
                // Leaving out an end that the code treats apart would hide any fault in how it does so.
                let is_needed = |(_, value): &(i32, Value)| {
                    self.is_treated_as(kind, value, in_force) && !cells.0.values().any(|used| used == value)
                };
                if matches!(kind, Cell::Start | Cell::Finish) && !options.iter().any(is_needed) {
                    longer.push((*score, cells.clone()));
                }
                for (merit, value) in &options {
                    let is_taken = cells.0.values().any(|used| used == value);
                    if is_taken || (kind == Cell::Open && self.is_avoided_like_the_wall(value, cells)) {
                        continue;
                    }
                    let mut cells = cells.clone();
                    cells.0.insert(kind, value.clone());
                    longer.push((score + merit, cells));
                }
            }
            longer.sort_by_key(|(score, _)| -score);
            ways = longer;
        }
        ways.into_iter().take(KEPT).map(|(_, cells)| cells).collect()
    }

    /// Whether cells are tested for this letter, which is usual for this end and is not the search's mark.
    fn is_treated_as(&self, end: Cell, value: &Value, in_force: &Cells) -> bool {
        let is_usual = usual_symbols(end).split(',').any(|usual| value.as_text() == Some(usual));
        let is_given =
            |symbol: &Symbol| symbol.in_demo > 0 || !symbol.is_assigned || in_force.get(end) == Some(value);
        is_usual && self.all.iter().any(|it| it.value == *value && it.is_compared_with_cell && is_given(it))
    }

    /// Whether it is a mark that the search stops at, as `.` is in `if (cell == '#' || cell == '.')`.
    fn is_avoided_like_the_wall(&self, value: &Value, cells: &Cells) -> bool {
        let symbol = |value: &Value| self.all.iter().find(|symbol| symbol.value == *value);
        let (Some(mark), Some(wall)) = (symbol(value), cells.get(Cell::Wall).and_then(symbol)) else {
            return false;
        };
        let is_own_mark = mark.is_assigned && mark.in_demo == 0 && value.as_text().is_some();
        is_own_mark && mark.tests.is_subset(&wall.tests) && !mark.tests.is_empty()
    }

    /// What this kind of cell could be, each with its score.
    fn options(&self, kind: Cell, in_force: &Cells, as_text: bool) -> Vec<(i32, Value)> {
        let of_sort = self.all.iter().filter(|symbol| symbol.value.as_text().is_some() == as_text);
        let mut options: Vec<(i32, Value)> = Vec::new();
        for symbol in of_sort.take(MOST_SYMBOLS) {
            options.extend(symbol.score(kind, self).map(|score| (score, symbol.value.clone())));
        }
        // Code that tests only for walls never names its open cells, and the other way round.
        let mut unnamed = Vec::from_iter(in_force.get(kind).map(Value::plain));
        let marks_with_dots = self.all.iter().any(|it| it.is_assigned && it.value == Value::text("."));
        unnamed.extend((kind == Cell::Open && marks_with_dots).then(|| " ".to_owned()));
        unnamed.extend(["0", "1"].map(String::from));
        for plain in unnamed.into_iter().filter(|_| !matches!(kind, Cell::Start | Cell::Finish)) {
            let value =
                if as_text { Some(Value::text(plain)) } else { plain.parse::<i64>().ok().map(Value::int) };
            let is_new = |value: &Value| self.all.iter().all(|symbol| symbol.value != *value);
            options.extend(value.filter(is_new).map(|value| (0, value)));
        }
        let means_another = |value: &Value| {
            let meanings: Vec<&Cell> = in_force
                .0
                .iter()
                .filter(|(_, it)| it.plain() == value.plain())
                .map(|(cell, _)| cell)
                .collect();
            !meanings.is_empty() && !meanings.contains(&&kind)
        };
        let is_digit = |value: &Value| value.plain().parse().is_ok_and(|digit: u8| (1..=9).contains(&digit));
        options.retain(|(_, value)| !(means_another(value) || (kind == Cell::Blank && is_digit(value))));
        options
    }
}

impl Symbol {
    fn new(value: Value) -> Self {
        let tests = BTreeSet::new();
        Self {
            value,
            is_compared: false,
            is_compared_with_cell: false,
            tests,
            is_assigned: false,
            in_demo: 0,
            named: None,
            end: None,
        }
    }

    /// `None` if it cannot be this kind of cell.
    fn score(&self, kind: Cell, symbols: &Symbols) -> Option<i32> {
        let plain = self.value.plain();
        let is_usual = usual_symbols(kind).split(',').any(|usual| usual == plain);
        let is_single = matches!(kind, Cell::Start | Cell::Finish);
        // Taking a search's own mark for a wall would hide that it walks through the real ones.
        let is_own_mark = self.is_assigned && self.in_demo == 0 && !matches!(&*plain, "0" | "1" | "#");
        let others = || symbols.all.iter().filter(|other| other.value != self.value);
        let may_be_assigned = match kind {
            // A search that tests for nothing else walls up the cells that it has seen.
            Cell::Wall => is_usual && self.is_compared && others().all(|other| !other.is_compared),
            // Only a cell that was marked is opened again.
            Cell::Open => others().any(|other| other.is_assigned),
            // A number that is never looked for is a mark, such as 2 for tried and 3 for the path.
            Cell::Start | Cell::Finish => is_usual && (self.is_compared || self.value.as_text().is_some()),
            _ => kind != Cell::Filled,
        };
        if self.named.is_some() {
            return (self.named == Some(kind)).then_some(9);
        } else if self.end == Some(kind) {
            return Some(9);
        } else if is_own_mark && !may_be_assigned {
            return None;
        }
        let by_demo = match self.in_demo {
            0 => 0,
            few @ 1..=3 if is_single => 4 - few.min(2) as i32,
            1..=2 => -1,
            _ if is_single => -3,
            _ => 3,
        };
        let is_likely = is_usual || self.is_compared || by_demo > 0;
        let by_custom = match (is_usual, is_single) {
            (true, _) => 3,
            (false, false) => -1,
            (false, true) => -3,
        };
        is_likely.then_some(i32::from(self.is_compared) * 2 + by_custom + by_demo)
    }
}

fn usual_symbols(kind: Cell) -> &'static str {
    match kind {
        Cell::Wall => "#,X,x,W,w,@,%,+,|,=,B,1,0,█",
        Cell::Open => " ,.,_,-,O,o,0,1,c",
        Cell::Start => "S,s,A,P,I,R,M",
        Cell::Finish => "F,f,E,e,G,g,D,T,$,B,2,3,9",
        Cell::Filled => "1,*,#,X,x,@,L,o,O,B",
        Cell::Empty => "0,., ,-,_,W,~",
        Cell::Blank => "0,.,-1, ,_,-",
        Cell::Path | Cell::Digit(_) => "",
    }
}

fn named_kind(name: &Name) -> Option<Cell> {
    let lists = [
        (Cell::Wall, "wall walls block blocked barrier obstacle pared parede"),
        (Cell::Start, "start entrance"),
        (Cell::Finish, "finish exit goal end target"),
        (Cell::Filled, "filled land abnormal"),
    ];
    let kind = lists.into_iter().find(|(_, list)| name.has(list)).map(|(cell, _)| cell);
    kind.filter(|_| name.axis().is_none() && !name.has("dead time index"))
}

fn is_cell(value: &Value) -> bool {
    match value {
        Value::Text(text) => text.chars().count() == 1,
        _ => value.as_bool().is_some() || value.as_int().is_some_and(|number| (-9..=99).contains(&number)),
    }
}

/// Where each `m[r][c]` ends, as the first byte of its last token.
fn ends_of_cells(body: &[Token], code: &Code) -> BTreeSet<usize> {
    let mut ends = BTreeSet::new();
    for (index, _) in body.iter().enumerate().filter(|(_, token)| token.name().is_some()) {
        let (indices, rest) = syntax::subscripts(&body[index..], code.language);
        if indices.len() == 2 {
            ends.insert(body[body.len() - rest.len() - 1].at);
        }
    }
    ends
}

/// What the right side of a comparison offers: one value, those of a bracket, or each character after `in`.
fn compared_values(right: &[Token], is_membership: bool, code: &Code) -> Vec<Value> {
    let listed = syntax::bracketed(right).map_or(vec![right], |(inside, _)| syntax::items(inside));
    let values = listed.into_iter().filter_map(|item| code.value(item)).map(|(value, _)| value);
    let spread =
        |value: Value| value.items().filter(|all| is_membership && all.len() < 8).unwrap_or(vec![value]);
    values.flat_map(spread).collect()
}
