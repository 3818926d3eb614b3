//! Reading a path that is given as a list of cells.

use std::ops::Range;

use super::CellNames;
use super::lines::OutputLine;
use super::vocabulary::{Topic, Topics, wording};
use crate::puzzle::grid::Position;
use crate::puzzle::maze::check::Route;
use crate::puzzle::maze::check::walk::{self, adjacent, near, position};
use crate::puzzle::maze::problem::MazeGrid;
use crate::puzzle::words::{Token, TokenKind, tokens};

/// How the two numbers of a cell are told from those around them.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Style {
    /// `(3, 4)`, `[3][4]`, `{ row: 3, col: 4 }`.
    Bracketed,
    /// A line's numbers two by two. An odd one out is the first: a step's number.
    Bare,
    /// The same, but the odd one out is the last.
    BareThenOther,
    /// The rows on one line and the columns on the next.
    TwoLines,
    /// A line's last two numbers: `Step 3 of 9: 1, 2`.
    EndOfLine,
    /// `row = 1`, and `col = 2` on the next line.
    LineEach,
}

const STYLES: [Style; 6] =
    [Style::Bracketed, Style::Bare, Style::BareThenOther, Style::TwoLines, Style::EndOfLine, Style::LineEach];

#[derive(Debug, Clone, Copy)]
struct Pair {
    numbers: Position,
    line: usize,
    /// The words since the last pair. They change where one list ends and another begins.
    wording: u64,
    /// Of its own line.
    topics: Topics,
    /// Whether the words that lead up to it announce the cells tried.
    of_the_search: bool,
    /// Whether it follows "to", as in "back to (3, 4)".
    is_target: bool,
    /// How many lines since the last pair say "backtrack" and name no cell.
    retreats: usize,
}

/// An output's pairs of numbers, in each style.
pub struct Pairs([Vec<Pair>; STYLES.len()]);

/// All the tokens of an output, and which of them each line has.
struct Text<'a> {
    tokens: Vec<Token<'a>>,
    lines: Vec<(usize, Range<usize>, Topics)>,
}

impl Pairs {
    pub fn find(lines: &[OutputLine]) -> Self {
        let mut text = Text { tokens: Vec::new(), lines: Vec::new() };
        for line in lines {
            let first = text.tokens.len();
            text.tokens.extend(without_numpy_types(tokens(&line.text)));
            text.lines.push((line.number, first..text.tokens.len(), Topics::of(&text.tokens[first..])));
        }
        Self(STYLES.map(|style| text.pairs(&text.positions(style))))
    }
}

/// NumPy prints 3 as `np.int64(3)`.
fn without_numpy_types(line: Vec<Token>) -> Vec<Token> {
    let mut kept = Vec::with_capacity(line.len());
    let mut rest = &line[..];
    while let [token, after @ ..] = rest {
        let (token, after) = match after {
            [_, _, _, open, number, _, after @ ..] if token.text == "np" && open.is("(") => (number, after),
            _ => (token, after),
        };
        kept.push(*token);
        rest = after;
    }
    kept
}

impl Text<'_> {
    /// Which tokens make each pair.
    fn positions(&self, style: Style) -> Vec<[usize; 2]> {
        let numbers =
            |range: &Range<usize>| range.clone().filter(|&at| self.tokens[at].number().is_some()).collect();
        let lines = self.lines.iter().map(|(_, range, _)| -> Vec<usize> { numbers(range) });
        let two_by_two = |numbers: &[usize]| numbers.as_chunks::<2>().0.to_vec();
        match style {
            Style::Bracketed => (0..self.tokens.len()).filter_map(|at| self.bracketed(at)).collect(),
            Style::Bare => lines.flat_map(|numbers| two_by_two(&numbers[numbers.len() % 2..])).collect(),
            Style::BareThenOther => lines.flat_map(|numbers| two_by_two(&numbers)).collect(),
            Style::EndOfLine => lines.filter_map(|numbers| numbers.last_chunk().copied()).collect(),
            Style::LineEach => {
                const AXES: [&str; 9] = ["row", "col", "column", "r", "c", "x", "y", "i", "j"];
                let is_named = |&at: &usize| matches!(&self.tokens[..at], [.., name, is] if name.says(&AXES) && is.is(":="));
                two_by_two(
                    &lines
                        .filter(|numbers| numbers.len() == 1)
                        .flatten()
                        .filter(is_named)
                        .collect::<Vec<_>>(),
                )
            }
            Style::TwoLines => {
                let long: Vec<Vec<usize>> = lines.filter(|numbers| numbers.len() > 2).collect();
                let [.., rows, columns] = &long[..] else { return Vec::new() };
                let both = rows.iter().zip(columns).filter(|_| rows.len() == columns.len());
                both.map(|(&row, &column)| [row, column]).collect()
            }
        }
    }

    fn bracketed(&self, open: usize) -> Option<[usize; 2]> {
        const LONGEST: usize = 24;
        let [first, rest @ ..] = &self.tokens[open..] else { return None };
        if !first.is("([{<") {
            return None;
        }
        if let [row, close, reopen, column, ..] = rest
            && close.is("]")
            && reopen.is("[")
            && !reopen.spaced
        {
            return row.number().and(column.number()).map(|_| [open + 1, open + 4]);
        }
        let close = rest
            .iter()
            .take(LONGEST)
            .position(|token| token.is("()[]{}") || (first.is("<") && token.is(">")))?;
        let mut numbers = (0..close).filter(|&at| rest[at].number().is_some()).map(|at| open + 1 + at);
        let pair = [numbers.next()?, numbers.next()?];
        (rest[close].is(")]}>") && numbers.next().is_none()).then_some(pair)
    }

    fn pairs(&self, positions: &[[usize; 2]]) -> Vec<Pair> {
        let (mut done, mut line) = (0, 0);
        let value = |at: usize| {
            if let TokenKind::Number(value) = self.tokens[at].kind {
                value.clamp(-1 << 30, 1 << 30) as isize
            } else {
                0
            }
        };
        let pairs = positions.iter().map(|&[first, second]| {
            let previous_line = line;
            line += self.lines[line..].iter().take_while(|(_, range, _)| range.end <= first).count();
            let lead = &self.tokens[done.min(first)..first];
            done = second + 1;
            let (number, range, topics) = &self.lines[line];
            let heading = &lead[lead.len().saturating_sub(first - range.start + 10)..];
            let own_words =
                || self.tokens[range.start..first].iter().rev().take(4).filter(|token| token.is_word());
            let between = self.lines.get(previous_line + 1..line).unwrap_or_default();
            Pair {
                numbers: [value(first), value(second)],
                line: *number,
                wording: wording(lead),
                topics: *topics,
                of_the_search: Topics::of(heading).are_of_the_search(),
                is_target: own_words().any(|word| word.says(&["to", "at"]))
                    && own_words().all(|word| !word.says(&["end", "stuck"])),
                retreats: between.iter().filter(|(.., topics)| topics.has(Topic::Retreat)).count(),
            }
        });
        pairs.collect()
    }
}

/// A way to list a path's cells.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct CellsDialect {
    style: Style,
    /// What the first row is called.
    base: isize,
    column_first: bool,
    order: Order,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Order {
    Forwards,
    Backwards,
    /// Every cell as it is entered, with a line for each retreat.
    Trace,
    /// Not cells but the steps between them: `(0, 1), (1, 0)`.
    Offsets,
}

/// Every dialect, the usual ones first.
pub fn cells_dialects() -> impl Iterator<Item = CellsDialect> {
    [Order::Forwards, Order::Backwards, Order::Trace, Order::Offsets].into_iter().flat_map(|order| {
        STYLES.into_iter().flat_map(move |style| {
            [(0, false), (1, false), (0, true), (1, true)].map(|(base, column_first)| CellsDialect {
                style,
                base,
                column_first,
                order,
            })
        })
    })
}

impl CellsDialect {
    pub fn is_far_fetched(self) -> bool {
        matches!(self.order, Order::Trace | Order::Offsets)
            || matches!(self.style, Style::TwoLines | Style::EndOfLine | Style::LineEach)
    }

    pub fn cell_names(self) -> CellNames {
        CellNames::Pairs { base: self.base, column_first: self.column_first }
    }

    fn position(self, pair: &Pair) -> Position {
        let [first, second] = pair.numbers.map(|number| number - self.base);
        if self.column_first { [second, first] } else { [first, second] }
    }

    pub fn route(self, maze: &MazeGrid, pairs: &Pairs) -> Option<Route> {
        let pairs = &pairs.0[self.style as usize];
        let [start, finish] = [maze.start, maze.finish].map(position);
        let steps = match self.order {
            Order::Forwards => self.list(maze, pairs, [start, finish])?,
            Order::Backwards => self.list(maze, pairs, [finish, start])?.into_iter().rev().collect(),
            Order::Trace => self.replay(maze, pairs)?,
            Order::Offsets => return self.follow(maze, pairs),
        };
        walk::check_with_any_ends(maze, steps)
    }

    /// The path that the last run of single steps takes from the start.
    fn follow(self, maze: &MazeGrid, pairs: &[Pair]) -> Option<Route> {
        let is_step = |pair: &Pair| self.base == 0 && adjacent([0, 0], pair.numbers);
        let run = pairs.rsplit(|pair| !is_step(pair)).find(|run| run.len() > 1)?;
        let mut here = position(maze.start);
        let steps = run.iter().map(|pair| {
            here = [0, 1].map(|axis| here[axis] + self.position(pair)[axis]);
            (here, pair.line)
        });
        Some(walk::check(maze, &steps.collect::<Vec<_>>()))
    }

    /// The last list that runs from one end to the other, or else the longest.
    fn list(
        self,
        maze: &MazeGrid,
        pairs: &[Pair],
        [from, to]: [Position; 2],
    ) -> Option<Vec<(Position, usize)>> {
        let mut lists: Vec<&[Pair]> = Vec::new();
        let mut first = 0;
        for at in 1..=pairs.len() {
            if at == pairs.len() || self.begins_anew(&pairs[first..at], &pairs[at..], [from, to]) {
                lists.push(&pairs[first..at]);
                first = at;
            }
        }
        let size = position([maze.open.height, maze.open.width]);
        let reaches =
            |pair: &Pair, end| near([0, 1].map(|axis| self.position(pair)[axis].rem_euclid(size[axis])), end);
        let is_whole = |list: &[Pair]| reaches(&list[0], from) && reaches(&list[list.len() - 1], to);
        // "From (0, 0) to (4, 5)" and "5 rows, 7 columns" are not paths.
        lists.retain(|list| {
            let walks = list
                .windows(2)
                .any(|two| two[0].numbers != two[1].numbers && near(two[0].numbers, two[1].numbers));
            let has_middle = list.iter().any(|pair| ![from, to].contains(&self.position(pair)));
            let is_all_open =
                list.len() > 2 && list.iter().all(|pair| maze.step([0, 0], self.position(pair)).is_some());
            walks || (has_middle && (is_whole(list) || is_all_open))
        });
        let merit = |list: &&[Pair]| {
            let whole = is_whole(list);
            (whole, !list[0].of_the_search, if whole { 0 } else { list.len() })
        };
        let mut steps: Vec<_> = lists
            .into_iter()
            .max_by_key(merit)?
            .iter()
            .map(|pair| (self.position(pair), pair.line))
            .collect();
        // "From a to b", then "from b to c".
        steps.dedup_by_key(|step| step.0);
        Some(steps)
    }

    /// Whether the first of `rest` starts another list, rather than going on with `list`, rightly or not.
    fn begins_anew(self, list: &[Pair], rest: &[Pair], [from, to]: [Position; 2]) -> bool {
        let (last, next) = (&list[list.len() - 1], &rest[0]);
        let (here, there) = (self.position(last), self.position(next));
        let opens_a_line =
            next.line != last.line && rest.get(1).is_some_and(|second| second.line == next.line);
        let reworded = next.wording != last.wording;
        if here == there {
            false
        } else if there == from && opens_a_line {
            true
        } else if adjacent(here, there) {
            here == to && (reworded || opens_a_line)
        } else {
            let goes_on = list.len() > 2 && next.wording == 0 && near(here, there);
            let runs_on =
                near(here, there) || (next.line == last.line && there != to && !adjacent(there, to));
            let is_second = here == from && next.wording == 0 && runs_on;
            let is_last = there == to && near(here, there);
            let again = (here == to || (adjacent(here, to) && next.line != last.line))
                && (there == from || adjacent(there, from));
            (reworded && !goes_on && !is_second && !is_last) || again
        }
    }

    /// The cells that a trace has entered and not retreated from.
    fn replay(self, maze: &MazeGrid, pairs: &[Pair]) -> Option<Vec<(Position, usize)>> {
        let (start, finish) = (position(maze.start), position(maze.finish));
        let mut path: Vec<(Position, usize)> = Vec::new();
        let mut entered = maze.open.same_size(false);
        let mut retreated_on = 0;
        for pair in pairs {
            let at = self.position(pair);
            path.truncate(path.len().saturating_sub(pair.retreats));
            let top = path.last().map(|step| step.0);
            if top == Some(finish) {
                // Only the unwinding may follow; a list that does is the answer instead.
                if at == start && pair.topics.has(Topic::Path) && !pair.topics.has(Topic::Retreat) {
                    return None;
                }
            } else if pair.topics.has(Topic::Retreat) {
                let first_on_line = std::mem::replace(&mut retreated_on, pair.line) != pair.line;
                if let Some(kept) = path
                    .iter()
                    .rev()
                    .take(500)
                    .position(|step| step.0 == at)
                    .filter(|_| first_on_line || pair.is_target)
                {
                    path.truncate(path.len() - kept - usize::from(!pair.is_target));
                }
            } else if let Some(cell) =
                maze.step([0, 0], at).filter(|&cell| !entered[cell] && !pair.topics.has(Topic::Refusal))
            {
                // The ends may be announced before the search begins.
                if at != finish || top.is_some_and(|top| near(top, finish)) {
                    entered[cell] = true;
                    path.push((at, pair.line));
                }
            }
        }
        Some(path)
    }
}
