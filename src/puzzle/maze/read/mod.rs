//! Finding the path, or "there is none", in what a program printed or a function gave.
//!
//! One reading is settled for a submission and held for all its cases. A program that prints
//! `(1, 1) (1, 2) (2, 2)` for a maze that starts in the top left corner counts from 1, so its other lists are
//! read from 1 too. `dialect` settles that for text, and `values` for what was returned.

mod alphabet;
mod coordinates;
mod dialect;
mod directions;
mod drawing;
mod lines;
mod marked;
mod output;
mod spacing;
mod values;
mod vocabulary;

use dialect::Dialect;
pub use output::MazeOutput;
use values::ValueReader;

use super::Maze;
use super::check::walk::position;
use super::check::{Fault, Route};
use crate::contract::Contract;
use crate::puzzle::Attempt;
use crate::puzzle::denial::{self, UsualLines};
use crate::puzzle::existence::{YesOrNo, YesOrNoReader};
use crate::puzzle::grid::Cell;

/// What a program answered.
pub enum PathAnswer {
    Path(Route),
    /// "There is none", on this line and in these words. It may have marked a path all the same.
    Denial {
        line: usize,
        words: String,
        despite_a_path: bool,
    },
    /// It says on this line that there is a path, but gives none.
    Claim(usize),
    BareMaze,
    /// The maze with no symbol on it, but in enough colours to show a path.
    Painted,
    /// A number, where a path was asked for.
    NotAPath,
    /// It may be an answer, but it is in no form or words that are known.
    Unclear,
    Nothing,
}

impl PathAnswer {
    pub fn is_right(&self, output: &MazeOutput) -> bool {
        match self {
            Self::Path(route) => route.fault.is_none(),
            Self::Denial { .. } => output.fewest_steps.is_none(),
            Self::Claim(_) => output.rules.promises.only_existence && output.fewest_steps.is_some(),
            _ => false,
        }
    }
}

/// How a program's author would name a cell.
#[derive(Debug, Clone, Copy)]
pub enum CellNames {
    /// `row 1, column 2`.
    Words,
    /// `(0, 1)`.
    Pairs { base: isize, column_first: bool },
}

impl CellNames {
    pub fn of(self, cell: Cell) -> String {
        let [row, column] = position(cell);
        match self {
            Self::Words => format!("row {}, column {}", row + 1, column + 1),
            Self::Pairs { base, column_first: false } => format!("({}, {})", row + base, column + base),
            Self::Pairs { base, column_first: true } => format!("({}, {})", column + base, row + base),
        }
    }
}

/// How one submission's answers are read.
pub struct PathReader {
    dialect: Dialect,
    values: ValueReader,
    /// Where only a yes or a no is asked for.
    yes_or_no: Option<YesOrNoReader>,
    usual_lines: UsualLines,
    /// Whether a short "no path" counts even though the program prints it with right paths too.
    always_denies: bool,
    /// Whether it counts even before a path, being all that the program says when there is none.
    never_retracts: bool,
    /// Whether it may show every path by colour alone, which is not read.
    paints: bool,
}

impl PathReader {
    pub fn settle(rules: &Maze, contract: &Contract, attempts: &[Attempt], outputs: &[MazeOutput]) -> Self {
        let cases = || attempts.iter().zip(outputs);
        let whole: Vec<&MazeOutput> =
            cases().filter(|(attempt, _)| attempt.ran_to_the_end()).map(|(_, output)| output).collect();
        let dialect = Dialect::settle(rules.symbols.with_cells(&contract.cells), &whole);
        let routes: Vec<Option<Route>> = outputs.iter().map(|output| dialect.route(output)).collect();

        let is_walk = |route: &Route| matches!(route.fault, None | Some(Fault::TooLong { .. }));
        let answered = outputs.iter().zip(&routes).filter(|(_, route)| route.as_ref().is_some_and(is_walk));
        let usual_lines = UsualLines::learn(answered.map(|(output, _)| output.text));
        let pathless = whole.iter().filter(|output| output.fewest_steps.is_none());
        let always_denies = pathless.clone().all(|output| usual_lines.denial(output.text).is_none());
        let never_retracts = always_denies && pathless.count() > 0;
        let is_painted = |(attempt, output): (&Attempt, &MazeOutput)| {
            let codes = || attempt.output.iter().filter(|&&byte| byte == 0x1b).count();
            output.fewest_steps.is_none_or(|steps| codes() >= steps && output.shows_the_maze())
        };
        let paints = routes.iter().all(Option::is_none) && cases().all(is_painted);

        let given: Vec<_> =
            cases().filter_map(|(attempt, output)| Some((&output.maze, attempt.answer?))).collect();
        let texts: Vec<&str> = whole.iter().map(|output| output.text).collect();
        Self {
            dialect,
            values: ValueReader::settle(&given, contract),
            yes_or_no: rules.promises.only_existence.then(|| YesOrNoReader::settle(&texts)),
            usual_lines,
            always_denies,
            never_retracts,
            paints,
        }
    }

    pub fn cell_names(&self) -> CellNames {
        self.values.cell_names().unwrap_or(self.dialect.cell_names())
    }

    pub fn read(&self, attempt: &Attempt, output: &MazeOutput) -> PathAnswer {
        if let Some(reader) = &self.yes_or_no {
            return self.read_yes_or_no(reader.read(attempt, output.text), attempt, output);
        }
        match attempt.answer.and_then(|answer| self.values.read(&output.maze, answer)) {
            Some(PathAnswer::Path(route)) => PathAnswer::Path(output.hold_to_length(route)),
            Some(other) => other,
            None => self.read_text(output),
        }
    }

    fn read_yes_or_no(&self, said: YesOrNo, attempt: &Attempt, output: &MazeOutput) -> PathAnswer {
        // Showing a path is a way to say yes, and so is leaving one behind.
        let shown = || match attempt.answer.and_then(|answer| self.values.read(&output.maze, answer)) {
            Some(PathAnswer::Path(route)) => route.complete.then_some(PathAnswer::Claim(1)),
            Some(denial @ PathAnswer::Denial { .. }) => Some(denial),
            _ => self
                .dialect
                .route(output)
                .filter(|route| route.fault.is_none())
                .map(|route| PathAnswer::Claim(route.line)),
        };
        match said {
            YesOrNo::Yes { line } => PathAnswer::Claim(line),
            YesOrNo::No { line, words } => PathAnswer::Denial { line, words, despite_a_path: false },
            YesOrNo::Unclear => shown().unwrap_or(PathAnswer::Unclear),
            YesOrNo::Silent => shown().unwrap_or(PathAnswer::Nothing),
        }
    }

    fn read_text(&self, output: &MazeOutput) -> PathAnswer {
        if self.paints && output.fewest_steps.is_some() && denial::verdict(output.text).is_none() {
            return PathAnswer::Painted;
        }
        let route = self.dialect.route(output);
        let is_walk = route.as_ref().is_some_and(|route| route.fault.is_none());
        let said = if is_walk { None } else { self.usual_lines.denial(output.text) };
        let said = said.or_else(|| self.always_denies.then(|| denial::verdict(output.text)).flatten());
        let whole = route.as_ref().filter(|route| route.complete);
        // Of two answers the last counts. Marks that a search left behind are not an answer, though.
        let said = said.filter(|&(line, words)| {
            whole.is_none_or(|route| {
                let left_behind = !route.ordered && route.fault.is_some();
                (denial::plainly_denies(words) && (line > route.line || left_behind || self.never_retracts))
                    || (left_behind && output.fewest_steps.is_none() && last_claim(output).is_none())
            })
        });
        if let Some((line, words)) = said {
            let despite_a_path = whole.is_some_and(Route::joins_the_ends) && output.fewest_steps.is_some();
            return PathAnswer::Denial { line, words: words.to_owned(), despite_a_path };
        }
        match (route, last_claim(output)) {
            (Some(route), _) => PathAnswer::Path(route),
            (None, Some(line)) => PathAnswer::Claim(line),
            (None, None) if output.shows_the_maze() => PathAnswer::BareMaze,
            (None, None) => PathAnswer::Nothing,
        }
    }
}

/// The number of the last line that says there is a path.
fn last_claim(output: &MazeOutput) -> Option<usize> {
    let claim = denial::ends(output.text).filter(|(_, line)| denial::claims(line)).last();
    claim.map(|(offset, _)| denial::line_number(output.text, offset))
}
