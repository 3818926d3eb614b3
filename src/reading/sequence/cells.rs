//! Reading a sequence of cells, each a pair of numbers.
//!
//! In `Read 15 rows and 4 columns`, `Step 0: row 14, column 4`, `Step 1: row 13, column 4`, the words make 15
//! and 4 amounts and 0 and 1 the numbers of steps. The cells are (14, 4) and (13, 4). Whether they count from
//! 0 or 1, and which number is the row, is left to the caller.

use super::{Sequence, is_of_the_search, wording};
use crate::reading::lexicon::{Sense, Senses};
use crate::reading::token::{Token, senses_of};
use crate::reading::transcript::Line;

pub type Pair = [isize; 2];

#[derive(Clone, Copy)]
struct PrintedPair {
    pair: Pair,
    line: usize,
    is_bracketed: bool,
    follows_a_colon: bool,
    /// The words since the last pair.
    wording: u64,
    /// Of those words.
    lead: Senses,
    /// Of its own line.
    senses: Senses,
    /// How many lines since the last pair say "backtrack" and name no cell.
    retreats: usize,
    /// Whether it follows "to", as in "back to (3, 4)".
    is_target: bool,
}

impl PrintedPair {
    fn shows_a_retreat(&self) -> bool {
        self.retreats > 0 || self.senses.has(Sense::Retreat)
    }
}

/// The last list of cells, or else what is left of a trace once its retreats are taken back.
pub fn read(lines: &[&Line]) -> Option<Sequence<Pair>> {
    let items = items(lines);
    let ends_in_brackets = items.last().is_some_and(|it| it.is_bracketed);
    if !ends_in_brackets && let Some(matrix) = in_two_lines(lines) {
        return Some(matrix);
    }
    let lists = walks(&items);
    // A retreat cuts a trace into pieces. They are known by having the wording of the first.
    let has_retreats = items.iter().any(PrintedPair::shows_a_retreat);
    let trace_wording = lists.iter().find(|list| is_trace(list)).map(|list| list[1].wording);
    let is_piece_of_trace = |list: &[PrintedPair]| {
        has_retreats && trace_wording == Some(list[1].wording) && !list[0].lead.has(Sense::Path)
    };
    if let Some(path) = lists.iter().rfind(|list| !is_trace(list) && !is_piece_of_trace(list)) {
        return Some(as_sequence(path));
    }
    let first_line = lists.first()?[0].line;
    Some(replay(&items[items.partition_point(|it| it.line < first_line)..]))
}

/// The lists of pairs that could be a walk through a grid. Each has at least two.
fn walks(items: &[PrintedPair]) -> Vec<&[PrintedPair]> {
    let mut lists = Vec::new();
    let mut first = 0;
    for at in 1..=items.len() {
        if at == items.len() || begins_anew(&items[first..at], &items[at..]) {
            lists.push(&items[first..at]);
            first = at;
        }
    }
    lists.retain(|list| is_a_walk(list) && !are_steps(list));
    // `Open cells:` does not replace what is called the path.
    if lists.iter().any(|list| list[0].lead.has(Sense::Path)) {
        lists
            .retain(|list| list[0].lead.has(Sense::Path | Sense::Search) || !list[0].lead.has(Sense::Extent));
    }
    lists
}

/// `(0, 1), (1, 0), (0, 1)` are steps, and not cells.
fn are_steps(list: &[PrintedPair]) -> bool {
    list.iter().all(|it| it.pair[0].abs() + it.pair[1].abs() == 1)
}

fn is_trace(list: &[PrintedPair]) -> bool {
    is_of_the_search(list[0].lead) || list[1..].iter().any(PrintedPair::shows_a_retreat)
}

fn as_sequence(list: &[PrintedPair]) -> Sequence<Pair> {
    let mut cells: Vec<(Pair, usize)> = list.iter().map(|it| (it.pair, it.line)).collect();
    // "From a to b", then "from b to c".
    cells.dedup_by_key(|cell| cell.0);
    let is_loose =
        |[one, other]: &[PrintedPair; 2]| !one.is_bracketed && one.wording == 0 && !is_near(one, other);
    let has_loose_end = list.first_chunk().is_some_and(is_loose) || list.last_chunk().is_some_and(is_loose);
    Sequence { items: cells, is_trace: false, has_loose_end }
}

fn distance(one: &PrintedPair, other: &PrintedPair) -> [usize; 2] {
    [0, 1].map(|axis| one.pair[axis].abs_diff(other.pair[axis]))
}

fn is_near(one: &PrintedPair, other: &PrintedPair) -> bool {
    distance(one, other).iter().all(|&apart| apart <= 1)
}

/// "From (0, 0) to (4, 5)" is not one, and nor are other numbers that happen to come in twos.
fn is_a_walk(list: &[PrintedPair]) -> bool {
    let moves = list.windows(2).filter(|two| two[0].pair != two[1].pair);
    let steps = moves.clone().filter(|two| is_near(&two[0], &two[1])).count();
    steps > 0 && steps * 2 >= moves.count()
}

/// Whether the first of `rest` starts another list, and does not go on with `list`, rightly or not.
fn begins_anew(list: &[PrintedPair], rest: &[PrintedPair]) -> bool {
    let (last, next) = (&list[list.len() - 1], &rest[0]);
    let is_on_a_new_line = next.line != last.line;
    let is_beside = distance(last, next).iter().sum::<usize>() <= 1;
    let is_worded_alike = list.iter().rev().take(2).any(|it| it.wording == next.wording);
    let starts_again = next.pair == list[0].pair && list.len() > 1 && is_on_a_new_line;
    let is_headed =
        !is_worded_alike && next.lead.has(Sense::Path | Sense::Search) && !next.lead.has(Sense::Retreat);
    let shares_its_line = rest.get(1).is_some_and(|second| second.line == next.line);
    if next.is_bracketed != last.is_bracketed {
        return true;
    }
    if next.senses.has(Sense::Retreat) || (next.retreats > 0 && !is_headed) {
        return false;
    }
    if starts_again && (!is_beside || shares_its_line) {
        return true;
    }
    if is_headed && (is_on_a_new_line || list.len() > 2) {
        return true;
    }
    if next.wording == 0 && !is_on_a_new_line {
        return next.follows_a_colon && !is_beside;
    }
    !is_beside && !is_worded_alike
}

/// Every pair in the output, with the words that lead up to it.
fn items(lines: &[&Line]) -> Vec<PrintedPair> {
    let mut tokens: Vec<Token> = Vec::new();
    let mut line_of: Vec<usize> = Vec::new();
    for (at, line) in lines.iter().enumerate() {
        tokens.extend(&line.tokens);
        line_of.resize(tokens.len(), at);
    }
    let senses: Vec<Senses> = lines.iter().map(|line| senses_of(&line.tokens)).collect();

    let (mut items, mut done) = (Vec::new(), 0);
    for ([first, second], is_bracketed) in pair_places(lines, &tokens, &line_of) {
        let lead = &tokens[done.min(first).max(first.saturating_sub(30))..first];
        let between = senses.get(line_of[done.saturating_sub(1)] + 1..line_of[first]).unwrap_or_default();
        let value = |at: usize| tokens[at].number().unwrap_or(0).clamp(-1 << 30, 1 << 30) as isize;
        // A heading is on the pair's own line, or just above it.
        let heading = (first - lead.len()..first).filter(|&at| line_of[at] + 2 >= line_of[first]);
        items.push(PrintedPair {
            pair: [value(first), value(second)],
            line: lines[line_of[first]].number,
            is_bracketed,
            follows_a_colon: lead.iter().any(|token| token.is(":")),
            wording: wording(lead),
            lead: heading.fold(Senses::default(), |all, at| all | tokens[at].senses),
            senses: senses[line_of[first]],
            retreats: between.iter().filter(|line| line.has(Sense::Retreat)).count(),
            is_target: lead.iter().rev().take(3).any(|word| word.says(&["to"])),
        });
        done = second + 1;
    }
    items
}

/// Where each pair's two numbers are among `tokens`, in order, and whether they are in brackets.
fn pair_places(lines: &[&Line], tokens: &[Token], line_of: &[usize]) -> Vec<([usize; 2], bool)> {
    let mut places = Vec::new();
    // On a line with numbers in brackets, the bare ones are something else.
    let mut has_brackets = vec![false; lines.len()];
    for open in (0..tokens.len()).filter(|&at| tokens[at].is("([{<")) {
        let Some(numbers) = bracketed(tokens, open).filter(|numbers| numbers.len() > 1) else { continue };
        if let [first, second] = numbers[..] {
            places.push(([first, second], true));
        }
        for at in numbers {
            has_brackets[line_of[at]] = true;
        }
    }
    let mut line_start = 0;
    // The `1` of `row = 1`, while it waits for `col = 2` on the next line.
    let mut waiting_half = None;
    for (line, has_brackets) in lines.iter().zip(has_brackets) {
        let on_line = if has_brackets { Vec::new() } else { bare(&line.tokens) };
        let mut numbers: Vec<usize> = on_line.into_iter().map(|at| line_start + at).collect();
        let is_half = numbers.len() == 1 && line.tokens.iter().any(|it| it.means(Sense::Axis));
        match waiting_half.take() {
            Some(first) if is_half => numbers.insert(0, first),
            None if is_half => waiting_half = Some(numbers[0]),
            _ => {}
        }
        // An odd one out is the number of the step.
        places.extend(numbers[numbers.len() % 2..].chunks(2).map(|two| ([two[0], two[1]], false)));
        line_start += line.tokens.len();
    }
    places.sort_unstable();
    places
}

/// The places of the numbers in `(3, 4)`, `[3][4]` or `{ row: 3, col: 4 }`, if there are at most three.
fn bracketed(tokens: &[Token], open: usize) -> Option<Vec<usize>> {
    const LONGEST: usize = 24;
    let rest = &tokens[open + 1..];
    if let [row, close, reopen, column, ..] = rest
        && close.is("]")
        && reopen.is("[")
        && !reopen.spaced
    {
        return row.number().and(column.number()).map(|_| vec![open + 1, open + 4]);
    }
    let closes = |token: &Token| token.is("()[]{}") || (tokens[open].is("<") && token.is(">"));
    let close = rest.iter().take(LONGEST).position(closes)?;
    let numbers: Vec<usize> =
        (0..close).filter(|&at| rest[at].number().is_some()).map(|at| open + 1 + at).collect();
    (rest[close].is(")]}>") && numbers.len() <= 3).then_some(numbers)
}

/// The places of a line's numbers, less those that the words make an amount or the number of a step.
fn bare(line: &[Token]) -> Vec<usize> {
    let mut places = Vec::new();
    for at in (0..line.len()).filter(|&at| line[at].number().is_some()) {
        let (before, next) = (&line[at.saturating_sub(2)..at], line.get(at + 1));
        let label = before.iter().rfind(|token| !token.is(":=#"));
        let is_in_a_name =
            !line[at].spaced && before.last().is_some_and(|it| it.is_word() && !it.means(Sense::Axis));
        if is_in_a_name && before.last().is_some_and(Token::is_letter) {
            return Vec::new();
        }
        let has_unit = next.is_some_and(|it| it.means(Sense::Extent) || it.says(&["dead"]));
        let is_numbering = next.is_some_and(|it| {
            (it.is(":") && line.get(at + 2).is_none_or(|then| then.spaced || !then.is_numeric()))
                || (at == 0 && it.is(".)"))
        });
        let is_amount = label.is_some_and(|it| it.means(Sense::Step | Sense::Extent) && !it.says(&["left"]));
        let is_first_of_a_list = is_amount
            && before.last().is_some_and(|it| it.is(":"))
            && next.is_some_and(|it| it.is_numeric() || it.is(","));
        if is_first_of_a_list || !(has_unit || is_numbering || is_amount) {
            places.push(at);
        }
    }
    places
}

/// The rows on one line and the columns on the next, as MATLAB shows a matrix of two rows.
fn in_two_lines(lines: &[&Line]) -> Option<Sequence<Pair>> {
    let numbers = |line: &Line| -> Vec<isize> {
        line.tokens.iter().filter_map(|it| Some(it.number()? as isize)).collect()
    };
    let long: Vec<(Vec<isize>, usize)> =
        lines.iter().map(|it| (numbers(it), it.number)).filter(|it| it.0.len() > 2).collect();
    let [earlier @ .., (rows, _), (columns, line)] = &long[..] else { return None };
    if earlier.last().is_some_and(|(other, _)| other.len() == rows.len()) {
        return None;
    }
    let items: Vec<(Pair, usize)> =
        rows.iter().zip(columns).map(|(&row, &column)| ([row, column], *line)).collect();
    let is_step = |two: &&[(Pair, usize)]| {
        two[0].0[0].abs_diff(two[1].0[0]).saturating_add(two[0].0[1].abs_diff(two[1].0[1])) == 1
    };
    let is_a_walk =
        rows.len() == columns.len() && items.windows(2).filter(is_step).count() * 4 >= (items.len() - 1) * 3;
    is_a_walk.then_some(Sequence { items, ..Sequence::default() })
}

/// The cells that a trace has entered and not retreated from.
fn replay(items: &[PrintedPair]) -> Sequence<Pair> {
    let mut path: Vec<(Pair, usize)> = Vec::new();
    let mut entered = std::collections::HashSet::new();
    for item in items {
        path.truncate(path.len().saturating_sub(item.retreats));
        if item.senses.has(Sense::Retreat) {
            if let Some(since) = path.iter().rev().take(500).position(|step| step.0 == item.pair) {
                path.truncate(path.len() - since - usize::from(!item.is_target));
            }
        } else if !item.senses.has(Sense::Refusal) && entered.insert(item.pair) {
            path.push((item.pair, item.line));
        }
    }
    Sequence { items: path, is_trace: true, has_loose_end: false }
}
