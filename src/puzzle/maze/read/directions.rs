//! Reading a path that is given as moves: words, letters or arrows, perhaps with counts.

use std::ops::Range;

use super::alphabet::{ALPHABETS, Alphabet};
use super::lines::OutputLine;
use super::vocabulary::{DIRECTIONS, Topic, Topics, wording};
use crate::puzzle::grid::{DOWN, LEFT, RIGHT, SIDES, Step, UP};
use crate::puzzle::maze::check::Route;
use crate::puzzle::maze::check::walk::{self, position};
use crate::puzzle::maze::problem::MazeGrid;
use crate::puzzle::words::{Token, TokenKind, spelled_number, tokens};

#[derive(Debug, Clone, Copy)]
struct Move {
    step: Step,
    /// The number just before it, and the one just after.
    counts: [Option<usize>; 2],
    /// Whether it goes on from the last move within one word, as in `RRD`.
    joined: bool,
}

/// A line that has moves.
struct Leg {
    moves: Range<usize>,
    line: usize,
    wording: u64,
    /// Whether other text stands between it and the last such line.
    apart: bool,
    topics: Topics,
}

#[derive(Default)]
struct Script {
    moves: Vec<Move>,
    legs: Vec<Leg>,
}

/// An output's moves, in each alphabet.
pub struct Moves {
    scripts: Vec<Script>,
    says_backwards: bool,
}

impl Moves {
    pub fn find(lines: &[OutputLine]) -> Self {
        let lines: Vec<_> = lines
            .iter()
            .map(|line| (line.number, tokens(&line.text)))
            .filter(|line| !line.1.is_empty())
            .collect();
        let topics: Vec<Topics> = lines.iter().map(|(_, line)| Topics::of(line)).collect();
        let from_the_finish = |line: &[Token]| {
            let mut after_from = line.iter().skip_while(|token| !token.says(&["from"])).skip(1);
            after_from
                .find(|token| !token.says(&["the"]))
                .is_some_and(|end| end.says(&["f", "finish", "end", "exit", "goal"]))
        };
        let says_backwards = topics.iter().any(|topics| topics.has(Topic::Backwards))
            || lines.iter().any(|(_, line)| from_the_finish(line));
        let scripts = ALPHABETS.map(|alphabet| {
            let mut script = Script::default();
            let mut apart = true;
            for (at, (number, line)) in lines.iter().enumerate() {
                let first = script.moves.len();
                let wording = alphabet.read(line, &mut script.moves);
                if script.moves.len() > first {
                    let topics = topics[if wording == 0 && apart { at.saturating_sub(1) } else { at }];
                    script.legs.push(Leg {
                        moves: first..script.moves.len(),
                        line: *number,
                        wording,
                        apart,
                        topics,
                    });
                }
                apart = script.moves.len() == first;
            }
            script
        });
        Self { scripts: scripts.into(), says_backwards }
    }
}

impl Alphabet {
    /// Adds a line's moves to `moves`, and tells its wording.
    fn read(self, line: &[Token], moves: &mut Vec<Move>) -> u64 {
        let mut found: Vec<usize> = (0..line.len()).filter(|&at| self.is_move(line, at)).collect();
        // What comes before a colon is a heading, such as "Moves (U/D/L/R):", if moves or nothing follow.
        let heads = |at: usize| {
            line[at].is(":") && (at + 1 == line.len() || found.last().is_some_and(|&last| at < last))
        };
        if let Some(colon) = (0..line.len()).find(|&at| heads(at)) {
            found.retain(|&at| at > colon);
        }
        if found.is_empty() {
            return 0;
        }
        // In "R D DR D", unlike in "RDDRD" or "R2DR3", two letters together are one step.
        let one_by_one = found.len() > 2
            && found
                .iter()
                .all(|&at| line[at].text.len() <= 2 && (line[at].spaced || line[at - 1].is("'\",[")))
            && found.iter().any(|&at| line[at].text.len() == 1);
        for &at in &found {
            let counts = [count_before(&line[..at]), count_after(&line[at + 1..])];
            let joined = !line[at].spaced && at > 0 && found.binary_search(&(at - 1)).is_ok();
            let mut steps = self.steps(&line[at]);
            if let (true, &[[down, 0], [0, right]]) = (one_by_one, &steps[..]) {
                steps = vec![[down, right]];
            }
            if self == Self::Words
                && is_compound(line, at, &found)
                && let Some(first) = moves.last_mut()
            {
                first.step = [0, 1].map(|axis| first.step[axis] + steps[0][axis]);
                continue;
            }
            let last = steps.len() - 1;
            moves.extend(steps.into_iter().enumerate().map(|(nth, step)| Move {
                step,
                counts: [counts[0].filter(|_| nth == 0), counts[1].filter(|_| nth == last)],
                joined: joined || nth > 0,
            }));
        }
        let rest = (0..line.len()).filter(|at| found.binary_search(at).is_err());
        wording(rest.map(|at| &line[at]).filter(|token| spelled_number(token).is_none()))
    }

    /// The moves that a token spells, if it spells nothing else.
    fn steps(self, token: &Token) -> Vec<Step> {
        match (self, token.kind) {
            (Self::Words, TokenKind::Word) => {
                run_together(token.text).unwrap_or_else(|| DIRECTIONS.get(token.text).into_iter().collect())
            }
            (Self::Arrows, TokenKind::Mark(mark)) => arrow(mark).into_iter().collect(),
            (Self::Letters(letters), TokenKind::Word | TokenKind::Mark(_)) => {
                let step = |c: char| letters.find(c.to_ascii_uppercase()).map(|side| SIDES[side]);
                let one_case =
                    !token.text.contains(char::is_uppercase) || !token.text.contains(char::is_lowercase);
                let between_the_ends = token.text.strip_prefix('S').and_then(|rest| rest.strip_suffix('F'));
                between_the_ends
                    .unwrap_or(token.text)
                    .chars()
                    .map(step)
                    .collect::<Option<_>>()
                    .filter(|_| one_case)
                    .unwrap_or_default()
            }
            _ => Vec::new(),
        }
    }

    fn is_move(self, line: &[Token], at: usize) -> bool {
        let (before, token, after) = (&line[..at], &line[at], &line[at + 1..]);
        if self.steps(token).is_empty() {
            return false;
        }
        let is_short = |token: &Token| token.text.chars().count() == 1 && token.number().is_none();
        match (before, after) {
            // A key: "R = right".
            (_, [equals, ..]) if equals.is("=") => false,
            ([.., letter, equals], _) if equals.is("=") && is_short(letter) => false,
            // The head of "->", and the start's own letter.
            ([.., dash], _) if token.is(">") && dash.is("-=") => false,
            ([.., word], _) if token.text == "S" && word.says(&["from", "at", "start", "de", "von"]) => false,
            (_, [to, f, ..]) if token.text == "S" && to.says(&["to"]) && f.says(&["f"]) => false,
            (_, [.., f]) if token.text == "S" && f.text == "F" => {
                before.iter().any(|other| other.text == "S")
            }
            // "(3 steps left)".
            ([.., open, _, unit], [close, ..]) if open.is("(") && close.is(")") && token.says(&["left"]) => {
                !unit.says(&["step", "steps", "move", "moves"])
            }
            ([.., mark], _)
                if token.says(&["s"])
                    && !token.spaced
                    && mark.is("('")
                    && before.len() > 1
                    && !mark.spaced =>
            {
                !before[before.len() - 2].is_word()
            }
            _ => true,
        }
    }
}

/// The moves of `rightrightdown`. Two words alone may be one diagonal step.
fn run_together(mut word: &str) -> Option<Vec<Step>> {
    const NAMES: [&str; 8] = ["right", "down", "left", "up", "east", "south", "west", "north"];
    let mut steps = Vec::new();
    while !word.is_empty() {
        let starts =
            |name: &&str| word.get(..name.len()).is_some_and(|start| start.eq_ignore_ascii_case(name));
        let name = NAMES.iter().position(starts)?;
        steps.push(SIDES[name % 4]);
        word = &word[NAMES[name].len()..];
    }
    (steps.len() > 2 || steps.first() == steps.last()).then_some(steps)
}

fn arrow(mark: char) -> Option<Step> {
    let arrows = [("→⇒➡►▶⮕👉", RIGHT), ("↓⇓⬇▼👇", DOWN), ("←⇐⬅◄◀👈", LEFT), ("↑⇑⬆▲👆", UP)];
    let corners = [("↗", [-1, 1]), ("↘", [1, 1]), ("↙", [1, -1]), ("↖", [-1, -1])];
    arrows
        .into_iter()
        .chain(corners)
        .find(|(marks, _)| !mark.is_ascii() && marks.contains(mark))
        .map(|(_, step)| step)
}

/// Whether this is the second half of "down-right", and not one of a chain of moves joined by hyphens.
fn is_compound(line: &[Token], at: usize, found: &[usize]) -> bool {
    let hyphenated = |at: usize| {
        (2..line.len()).contains(&at)
            && line[at - 1].is("-")
            && !line[at - 1].spaced
            && !line[at].spaced
            && [at - 2, at].iter().all(|end| found.binary_search(end).is_ok())
    };
    let is_vertical = |at: usize| DIRECTIONS.get(line[at].text).is_some_and(|step| step[0] != 0);
    hyphenated(at) && !hyphenated(at - 2) && !hyphenated(at + 2) && is_vertical(at - 2) && !is_vertical(at)
}

fn count(token: &Token) -> Option<usize> {
    let spelled = || spelled_number(token).or(token.says(&["twice"]).then_some(2));
    token.number().or_else(spelled).and_then(|count| usize::try_from(count).ok())
}

/// The 3 of `3R` or `3 steps to the right`, but not of `3. right`.
fn count_before(before: &[Token]) -> Option<usize> {
    let is_filler = |token: &&Token| {
        let is_noun = token.is_word() && token.text.len() > 2 && DIRECTIONS.get(token.text).is_none();
        count(token).is_none()
            && (is_noun || token.is("×*()") || token.says(&["x", "to", "s"]) && token.text != "S")
    };
    let skipped = before.iter().rev().take(6).take_while(is_filler).count();
    let is_numbering = skipped > 0 && before[before.len() - skipped].is(")");
    count(before.iter().rev().nth(skipped)?).filter(|_| !is_numbering)
}

/// The 3 of `R3`, `right x3`, `right (3)` or `right for 3 cells`.
fn count_after(after: &[Token]) -> Option<usize> {
    let is_filler = |token: &&Token| token.is("×*(:,'") || token.says(&["x", "for", "by"]);
    count(after.get(after.iter().take(2).take_while(is_filler).count())?)
}

/// A way to give a path as moves.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct MovesDialect {
    alphabet: usize,
    extent: Extent,
    /// Which of a move's `counts` says how often it is made.
    count: Option<usize>,
    order: Order,
}

/// How much of the output one path takes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Extent {
    /// Lines in a row that are worded alike.
    LikeLines,
    OutputLine,
    /// Lines in a row, however they are worded.
    Paragraph,
    Word,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Order {
    Forwards,
    /// The moves from the start, last first. Like the next, only where the output says so.
    LastFirst,
    FromTheFinish,
    /// Every move of the search, with a line for each retreat.
    Trace,
}

/// The dialects worth trying on a submission, the usual ones first.
pub fn moves_dialects(outputs: &[&Moves]) -> Vec<MovesDialect> {
    let says_backwards = outputs.iter().any(|output| output.says_backwards);
    let mut all = Vec::new();
    for alphabet in 0..ALPHABETS.len() {
        let moves = || outputs.iter().flat_map(|output| &output.scripts[alphabet].moves);
        if moves().next().is_none() {
            continue;
        }
        let counts = [None, Some(1), Some(0)].into_iter();
        for count in
            counts.filter(|side| side.is_none_or(|side: usize| moves().any(|m| m.counts[side].is_some())))
        {
            let orders = [Order::Forwards, Order::LastFirst, Order::FromTheFinish];
            for &order in &orders[..if says_backwards { 3 } else { 1 }] {
                let extents = [Extent::LikeLines, Extent::OutputLine, Extent::Paragraph, Extent::Word];
                all.extend(extents.map(|extent| MovesDialect { alphabet, extent, count, order }));
            }
        }
        all.push(MovesDialect { alphabet, extent: Extent::OutputLine, count: None, order: Order::Trace });
    }
    all
}

/// Moves with their lines, and whether they are those of the search.
type Run = (Vec<(Move, usize)>, bool);

impl MovesDialect {
    /// The last run of moves that ends on the finish, or else the longest.
    pub fn route(self, maze: &MazeGrid, moves: &Moves) -> Option<Route> {
        let script = &moves.scripts[self.alphabet];
        let times = |one: &Move| {
            self.count.and_then(|side| one.counts[side]).unwrap_or(1).min(maze.open.height + maze.open.width)
        };
        let sign = if self.order == Order::FromTheFinish { -1 } else { 1 };
        let arrives = |run: &Run| {
            let shift = |axis: usize| {
                run.0.iter().map(|(one, _)| sign * one.step[axis] * times(one) as isize).sum::<isize>()
            };
            [0, 1].map(|axis| maze.start[axis] as isize + shift(axis)) == position(maze.finish)
        };
        let runs = if self.order == Order::Trace { vec![replay(script)?] } else { self.runs(script) };
        let merit = |run: &Run| if arrives(run) { (true, !run.1, 0) } else { (false, !run.1, run.0.len()) };
        let mut run = runs.into_iter().max_by_key(merit).filter(|run| run.0.len() > 2 || arrives(run))?.0;
        if matches!(self.order, Order::LastFirst | Order::FromTheFinish) {
            run.reverse();
        }
        let mut here = position(maze.start);
        let single = run.iter().flat_map(|(one, line)| std::iter::repeat_n((one.step, *line), times(one)));
        let steps = single.take(2 * maze.open.cells.len()).map(|(step, line)| {
            here = [0, 1].map(|axis| here[axis] + sign * step[axis]);
            (here, line)
        });
        Some(walk::check(maze, &steps.collect::<Vec<_>>()))
    }

    fn runs(self, script: &Script) -> Vec<Run> {
        let mut runs: Vec<Run> = Vec::new();
        for (at, leg) in script.legs.iter().enumerate() {
            let last = &script.legs[at.saturating_sub(1)];
            let is_wrapped = leg.wording == 0 && last.moves.len() > 1;
            let goes_on = match self.extent {
                Extent::LikeLines => !leg.apart && (leg.wording == last.wording || is_wrapped),
                Extent::Paragraph => !leg.apart,
                Extent::OutputLine | Extent::Word => false,
            };
            for (nth, &one) in script.moves[leg.moves.clone()].iter().enumerate() {
                let joins = if nth == 0 { goes_on } else { self.extent != Extent::Word || one.joined };
                match runs.last_mut() {
                    Some(run) if joins => run.0.push((one, leg.line)),
                    _ => runs.push((vec![(one, leg.line)], leg.topics.are_of_the_search())),
                }
            }
        }
        runs
    }
}

/// The moves of a trace that no retreat takes back. `None` if there is no telling a retreat.
fn replay(script: &Script) -> Option<Run> {
    let mut path = Vec::new();
    for leg in &script.legs {
        if leg.moves.len() > 1 {
            return None;
        } else if leg.topics.has(Topic::Retreat) && leg.wording != 0 {
            path.pop();
        } else if !leg.topics.has(Topic::Refusal) {
            path.push((script.moves[leg.moves.start], leg.line));
        }
    }
    Some((path, false))
}
