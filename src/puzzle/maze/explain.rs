//! Saying what is wrong with an answer, and drawing it on the maze.

use super::check::{Fault, Route};
use super::problem::Symbols;
use super::read::{CellNames, MazeOutput, PathAnswer};
use super::solve::breadth_first;
use crate::contract::{self, Answer, Contract, Role};
use crate::model::{Board, FaultKind, Scene, Value, Verdict, VerdictKind};
use crate::puzzle::grid::Cell;
use crate::puzzle::{Attempt, doubt, existence};
use crate::reading::statement::Quote;
use crate::text::count;

/// A larger maze is drawn only around the fault.
const WINDOW: [usize; 2] = [30, 70];

const FALSE_CLAIM: &str = "said that there is a path, but there is none";

/// Speaks and draws as one course and one submission do.
pub struct Explainer {
    names: CellNames,
    /// Whether a row is drawn with spaces between its cells.
    is_spaced: bool,
    /// Whether the course has symbols for the start and the finish, so that ours need no key.
    shows_ends: bool,
    /// The mark for the path, if the course has one.
    path: Option<String>,
}

impl Explainer {
    pub fn new(contract: &Contract, names: CellNames) -> Self {
        let has = |cell| contract.cells.get(cell).is_some();
        Self {
            names,
            is_spaced: !contract.layout.separator.is_empty() || !contract.cells.are_text(),
            shows_ends: has(contract::Cell::Start) && has(contract::Cell::Finish),
            path: contract.cells.get(contract::Cell::Path).map(Value::plain),
        }
    }

    pub fn verdict(&self, attempt: &Attempt, output: &MazeOutput, answer: &PathAnswer) -> Verdict {
        if answer.is_right(output) {
            return Verdict::pass();
        }
        let is_solvable = output.fewest_steps.is_some();
        let wrong = |fault, line: usize, message: &str| Verdict {
            output_line: attempt.output_line(line),
            ..Verdict::wrong(fault, message)
        };
        match answer {
            PathAnswer::Path(route) if !is_solvable && !route.complete => {
                let message = match attempt.answer {
                    Some(_) => FALSE_CLAIM,
                    None => "gave part of a path, but did not say that there is none",
                };
                self.drawn(
                    wrong(FaultKind::FalseClaim, route.line, message),
                    output,
                    route,
                    &[],
                    "what you gave",
                )
            }
            PathAnswer::Path(route) => {
                let Some(fault) = route.fault else { return Verdict::pass() };
                let mut message = self.describe(fault, route, output.symbols);
                if !is_solvable {
                    message.push_str("; this maze has no path");
                }
                let mut verdict = wrong(fault.kind(), route.line, &message);
                if fault == Fault::Unsettled {
                    verdict.kind = VerdictKind::Undecided;
                    if attempt.answer.is_none() {
                        verdict.message.push_str("; print the path as (row, column) pairs");
                    }
                }
                self.drawn(verdict, output, route, &fault.cells(), "your path")
            }
            PathAnswer::Denial { quote: Quote { line, words, .. }, .. } => {
                let cells = breadth_first(&output.maze).1.unwrap_or_default();
                let route = Route { cells, ordered: false, fault: None, complete: true, line: *line };
                let verdict = wrong(FaultKind::FalseDenial, *line, &missed_path(attempt.answer, words));
                self.drawn(verdict, output, &route, &[], "one such path")
            }
            PathAnswer::Claim(line) if !is_solvable => wrong(FaultKind::FalseClaim, *line, FALSE_CLAIM),
            PathAnswer::Doubtful(doubt) if attempt.answer.is_none() => doubt.verdict("path", &advice(output)),
            PathAnswer::Error(quote) if attempt.answer.is_none() => doubt::error(quote, &advice(output)),
            _ if output.rules.promises.only_existence => existence::neither(attempt, "path"),
            _ => match attempt.answer {
                Some(given) => no_path_given(given, answer, self.path.as_deref()),
                None => no_path_printed(answer, output),
            },
        }
    }

    fn describe(&self, fault: Fault, route: &Route, symbols: Symbols) -> String {
        let [start, finish] = match self.shows_ends {
            true => [symbols.start, symbols.finish].map(String::from),
            false => ["the start", "the finish"].map(String::from),
        };
        let name = |cell| self.names.of(cell);
        let it = if route.ordered { format!("step {}", route.cells.len()) } else { "the path".to_owned() };
        match fault {
            Fault::Wall(cell) => format!("{it} goes through the wall at {}", name(cell)),
            Fault::OffEdge(cell) => format!("{it} leaves the maze from {}", name(cell)),
            Fault::Outside => "the path has a cell outside the maze".to_owned(),
            Fault::Wraps(from, to) => {
                format!("{it} leaves the maze at {} and comes back in at {}", name(from), name(to))
            }
            Fault::Diagonal(from, to) => format!("{it} cuts the corner from {} to {}", name(from), name(to)),
            Fault::Jump(from, to) => format!("{it} jumps from {} to {}", name(from), name(to)),
            Fault::Stops(cell) => format!("the path breaks off at {}, short of {finish}", name(cell)),
            Fault::WrongStart => format!("the path does not begin at {start}"),
            Fault::Revisit(cell) => format!("{it} enters {} a second time", name(cell)),
            Fault::PastFinish => format!("{it} goes on after reaching {finish}"),
            Fault::DeadEnd(cell) => format!("{} is given as part of the path, but leads nowhere", name(cell)),
            Fault::Tangle => {
                format!("no single walk from {start} to {finish} passes through all the marked cells")
            }
            Fault::TooLong { steps, fewest } => {
                format!("the path takes {}, but the shortest takes {fewest}", count(steps, "step"))
            }
            Fault::Unsettled => "cannot tell whether the marked cells make one walk".to_owned(),
        }
    }

    fn drawn(
        &self,
        verdict: Verdict,
        output: &MazeOutput,
        route: &Route,
        faults: &[Cell],
        what: &str,
    ) -> Verdict {
        let (maze, symbols) = (&output.maze, output.symbols);
        let pointer = "!?X@%&".chars().find(|mark| !symbols.in_order().contains(mark)).unwrap_or('!');
        let mut marks = maze.open.same_size(None);
        route.cells.iter().for_each(|&cell| marks[cell] = Some(symbols.path));
        let sign = |cell: Cell| if maze.open[cell] { '*' } else { '%' };
        let unordered = |cell: Cell| (marks[cell].is_some() && !route.ordered).then(|| sign(cell));
        let rows = maze.draw(Symbols::default(), unordered);
        for &cell in faults {
            marks[cell] = Some(pointer);
        }

        let size = maze.open.size();
        let window = if self.is_spaced { [WINDOW[0], WINDOW[1] / 2] } else { WINDOW };
        let centre = faults.first().unwrap_or(&maze.start);
        let [top, left] = [0, 1].map(|axis| {
            centre[axis].saturating_sub(window[axis] / 2).min(size[axis].saturating_sub(window[axis]))
        });
        let mut lines = Vec::new();
        for row in maze.draw(symbols, |cell| marks[cell]).lines().skip(top).take(window[0]) {
            let cells: Vec<String> = row.chars().skip(left).take(window[1]).map(String::from).collect();
            lines.push(cells.join(if self.is_spaced { " " } else { "" }));
        }
        if !self.shows_ends {
            lines.push(format!("{} is the start and {} the finish.", symbols.start, symbols.finish));
        }
        lines.push(format!("{} is {what}.", symbols.path));
        if faults.iter().any(|&cell| !maze.is_end(cell)) {
            lines.push(format!("{pointer} is the fault."));
        }
        if size[0] > window[0] || size[1] > window[1] {
            lines.push(format!("Shown from row {}, column {}.", top + 1, left + 1));
        }
        let scene = (maze.open.cells.len() <= 10_000).then(|| Scene::Grid {
            board: Board::Maze,
            rows: rows.lines().map(str::to_owned).collect(),
            path: if route.ordered { route.cells.clone() } else { Vec::new() },
            clues: Vec::new(),
            faults: faults.to_vec(),
        });
        Verdict { drawing: Some(lines.join("\n")), scene, ..verdict }
    }
}

fn missed_path(given: Option<&Answer>, words: &str) -> String {
    match given {
        None => {
            let thing = if words.to_lowercase().contains("path") { "one" } else { "a path" };
            format!("printed \"{words}\", but there is {thing}")
        }
        Some(Answer { found: Some(false), .. }) => "said that there is no path, but there is one".to_owned(),
        Some(Answer { left_in: Some(operand), .. }) => {
            format!("left no path from the start to the finish in `{operand}`, but there is one")
        }
        Some(answer) if words.is_empty() && !answer.says_none() => {
            "returned a grid with no path from the start to the finish, but there is one".to_owned()
        }
        Some(answer) => format!("{}, but there is a path", answer.described()),
    }
}

fn no_path_given(given: &Answer, answer: &PathAnswer, path: Option<&str>) -> Verdict {
    let described = given.described();
    let (kind, message) = match (answer, &given.left_in) {
        (PathAnswer::Claim(_), Some(operand)) => {
            let how = match (operand.role(), path) {
                (Some(Role::Grid | Role::Cells), Some(path)) => format!("marked no cell with {path}"),
                _ => format!("left none in `{operand}`"),
            };
            (VerdictKind::NoAnswer, format!("said that there is a path, but {how}"))
        }
        (PathAnswer::Claim(_), None) => {
            (VerdictKind::NoAnswer, "said that there is a path, but did not return it".to_owned())
        }
        (PathAnswer::Doubtful(_), _) => {
            let message = format!("{described}, which cannot be read as a grid, as cells or as directions");
            (VerdictKind::Undecided, message)
        }
        _ => (VerdictKind::NoAnswer, format!("{described}, which is not a path")),
    };
    Verdict::new(kind, message)
}

fn advice(output: &MazeOutput) -> String {
    match output.fewest_steps {
        _ if output.rules.promises.only_existence => existence::ADVICE.to_owned(),
        Some(_) => format!("print the maze with {} on the path", output.symbols.path),
        None => "print \"No path\"".to_owned(),
    }
}

fn no_path_printed(answer: &PathAnswer, output: &MazeOutput) -> Verdict {
    let path = output.symbols.path;
    let advice = advice(output);
    let message = match answer {
        PathAnswer::Painted => {
            let message =
                format!("cannot read a path that is shown only by colour; mark it with {path} as well");
            return Verdict::new(VerdictKind::Undecided, message);
        }
        _ if output.fewest_steps.is_none() => {
            format!("did not say that this maze has no path; {advice}")
        }
        PathAnswer::Claim(_) => {
            format!("said that there is a path, but did not show it; {advice}")
        }
        PathAnswer::BareMaze => {
            format!("printed the maze with no path on it; mark the path with {path}")
        }
        _ => format!("printed no path; {advice}"),
    };
    Verdict::new(VerdictKind::NoAnswer, message)
}
