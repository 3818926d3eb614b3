//! Saying what is wrong with an answer, and drawing it on the maze.

use super::Symbols;
use super::judge::Answer;
use super::read::{Dialect, Output};
use super::solve::breadth_first;
use super::walk::{Fault, Route};
use crate::model::{Board, Scene, Verdict, VerdictKind};
use crate::puzzle::grid::Cell;
use crate::text::{clip, count, visible};

/// A larger maze is drawn only around the fault.
const WINDOW: [usize; 2] = [30, 70];

pub fn rule(output: &Output, answer: &Answer, dialect: Dialect, is_function: bool) -> Verdict {
    if answer.is_right(output) {
        return Verdict::pass();
    }
    let solvable = output.fewest_steps.is_some();
    let wrong = |kind, line: usize, message: &str| Verdict {
        output_line: Some(line).filter(|_| !is_function),
        ..Verdict::new(VerdictKind::WrongAnswer, kind, message)
    };
    let missing = |kind, message: &str| Verdict::new(VerdictKind::NoAnswer, kind, message);
    let path = output.maze.symbols.path;
    match answer {
        Answer::Path(route) if !solvable && !route.complete => {
            let message = if is_function {
                "said that there is a path, but there is none"
            } else {
                "gave part of a path, but did not say that there is none"
            };
            drawn(wrong("false-path", route.line, message), output, route, &[], "what you gave")
        }
        Answer::Path(route) => {
            let Some(fault) = route.fault else { return Verdict::pass() };
            let (kind, mut message, cells) = describe(fault, route, output.maze.symbols, dialect);
            if !solvable {
                message.push_str("; this maze has no path");
            }
            let mut verdict = wrong(kind, route.line, &message);
            if fault == Fault::Unsettled {
                verdict.kind = VerdictKind::Undecided;
            }
            drawn(verdict, output, route, &cells, "your path")
        }
        Answer::Denial { line, words, .. } => {
            let message = if is_function {
                "said that there is no path, but there is one".to_owned()
            } else {
                format!(
                    "printed \"{}\", but there is {}",
                    visible(&clip(words, 60)),
                    if words.to_lowercase().contains("path") { "one" } else { "a path" }
                )
            };
            let cells = breadth_first(&output.plan).1.unwrap_or_default();
            let route = Route { cells, ordered: false, fault: None, complete: true, line: *line };
            drawn(wrong("missed-path", *line, &message), output, &route, &[], "one such path")
        }
        Answer::Painted => {
            let message =
                format!("cannot read a path that is shown only by colour; mark it with {path} as well");
            Verdict::new(VerdictKind::Undecided, "painted", message)
        }
        Answer::ClaimOnly(line) if !solvable => {
            wrong("false-path", *line, "said that there is a path, but there is none")
        }
        Answer::BareMaze if is_function && !solvable => {
            wrong("false-path", 1, "said that there is a path, but there is none")
        }
        Answer::BareMaze if is_function => {
            missing("unmarked", &format!("said that there is a path, but marked no cell with {path}"))
        }
        Answer::ClaimOnly(_) => missing(
            "unmarked",
            &format!(
                "said that there is a path, but did not show it; print the maze with {path} on the path"
            ),
        ),
        Answer::BareMaze if solvable => {
            missing("unmarked", &format!("printed the maze with no path on it; mark the path with {path}"))
        }
        _ if solvable => {
            missing("no-answer", &format!("printed no path; print the maze with {path} on the path"))
        }
        _ => missing("no-denial", "did not say that this maze has no path; print \"No path\""),
    }
}

/// The kind of fault, the message, and the cells to point at.
fn describe(
    fault: Fault,
    route: &Route,
    symbols: Symbols,
    dialect: Dialect,
) -> (&'static str, String, Vec<Cell>) {
    let Symbols { start, finish, .. } = symbols;
    let name = |cell| dialect.name(cell);
    let it = if route.ordered { format!("step {}", route.cells.len()) } else { "the path".to_owned() };
    match fault {
        Fault::Wall(cell) => {
            ("through-wall", format!("{it} goes through the wall at {}", name(cell)), vec![cell])
        }
        Fault::OffEdge(cell) => ("off-edge", format!("{it} leaves the maze from {}", name(cell)), vec![cell]),
        Fault::Wraps(from, to) => (
            "wraps-edge",
            format!("{it} leaves the maze at {} and comes back in at {}", name(from), name(to)),
            vec![from, to],
        ),
        Fault::Diagonal(from, to) => {
            ("diagonal", format!("{it} cuts the corner from {} to {}", name(from), name(to)), vec![from, to])
        }
        Fault::Jump(from, to) => {
            ("gap", format!("{it} jumps from {} to {}", name(from), name(to)), vec![from, to])
        }
        Fault::Stops(cell) => {
            ("gap", format!("the path breaks off at {}, short of {finish}", name(cell)), vec![cell])
        }
        Fault::WrongStart => ("wrong-start", format!("the path does not begin at {start}"), Vec::new()),
        Fault::Revisit(cell) => ("revisit", format!("{it} enters {} a second time", name(cell)), vec![cell]),
        Fault::PastFinish => ("past-finish", format!("{it} goes on after reaching {finish}"), Vec::new()),
        Fault::DeadEnd(cell) => (
            "dead-end",
            format!("{} is given as part of the path, but leads nowhere", name(cell)),
            vec![cell],
        ),
        Fault::Tangle => (
            "dead-end",
            format!("no single walk from {start} to {finish} passes through all the marked cells"),
            Vec::new(),
        ),
        Fault::TooLong { steps, fewest } => (
            "too-long",
            format!("the path takes {}, but the shortest takes {fewest}", count(steps, "step")),
            Vec::new(),
        ),
        Fault::Unsettled => {
            let message =
                "cannot tell whether the marked cells make one walk; print the path as (row, column) pairs";
            ("unsettled", message.to_owned(), Vec::new())
        }
    }
}

fn drawn(verdict: Verdict, output: &Output, route: &Route, faults: &[Cell], what: &str) -> Verdict {
    let (plan, symbols) = (&output.plan, output.maze.symbols);
    let taken = [symbols.wall, symbols.open, symbols.start, symbols.finish, symbols.path];
    let pointer = "!?X@%&".chars().find(|mark| !taken.contains(mark)).unwrap_or('!');
    let mut marks = plan.open.same_size(None);
    route.cells.iter().for_each(|&cell| marks[cell] = Some(symbols.path));
    let rows = plan.draw(Symbols::default(), |cell| marks[cell].filter(|_| !route.ordered).map(|_| '*'));
    faults.iter().for_each(|&cell| marks[cell] = Some(pointer));

    let size = [plan.open.height, plan.open.width];
    let centre = faults.first().unwrap_or(&plan.start);
    let [top, left] = [0, 1].map(|axis| {
        centre[axis].saturating_sub(WINDOW[axis] / 2).min(size[axis].saturating_sub(WINDOW[axis]))
    });
    let whole = plan.draw(symbols, |cell| marks[cell]);
    let shown =
        whole.lines().skip(top).take(WINDOW[0]).map(|row| row.chars().skip(left).take(WINDOW[1]).collect());
    let mut key = format!("{} is {what}.", symbols.path);
    if faults.iter().any(|&cell| !plan.is_end(cell)) {
        key.push_str(&format!("\n{pointer} is the fault."));
    }
    if size[0] > WINDOW[0] || size[1] > WINDOW[1] {
        key.push_str(&format!("\nShown from row {}, column {}.", top + 1, left + 1));
    }
    let scene = (plan.open.cells.len() <= 10_000).then(|| Scene::Grid {
        board: Board::Maze,
        rows: rows.lines().map(str::to_owned).collect(),
        path: if route.ordered { route.cells.clone() } else { Vec::new() },
        clues: Vec::new(),
        faults: faults.to_vec(),
    });
    Verdict { drawing: Some(shown.chain([key]).collect::<Vec<String>>().join("\n")), scene, ..verdict }
}
