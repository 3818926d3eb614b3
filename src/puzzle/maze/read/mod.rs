//! Finding the path, or "there is none", in what a program printed or a function gave.
//!
//! One reading is settled for a submission and held for all its cases. A program that prints
//! `(1, 1) (1, 2) (2, 2)` for a maze that starts in the top left corner counts from 1, so its other lists are
//! read from 1 too. `drawn` and `listed` settle that for text, and `values` for what was returned.

mod drawn;
mod listed;
mod marked;
mod output;
mod values;

use self::drawn::{PathSymbols, last_marked, shows_the_search};
use self::listed::{Listed, Listing, Notation};
pub use self::output::MazeOutput;
use self::values::ValueReader;
use super::check::Route;
use super::check::walk::position;
use crate::contract::Contract;
use crate::model::Meaning;
use crate::puzzle::doubt::Doubt;
use crate::puzzle::grid::Cell;
use crate::puzzle::{Attempt, existence};
use crate::reading::grid::Drawing;
use crate::reading::statement::{Quote, Said, StatementReader};
use crate::reading::{ConstantLines, Line, Sense, Wordings};

/// What a program answered.
pub enum PathAnswer {
    Path(Route),
    /// "There is none". It may have marked a path all the same.
    Denial {
        quote: Quote,
        despite_a_path: bool,
    },
    /// It says on this line that there is a path, but gives none.
    Claim(usize),
    BareMaze,
    /// The maze with no symbol on it, but in enough colours to show a path.
    Painted,
    /// A number, where a path was asked for.
    NotAPath,
    Error(Quote),
    Doubtful(Doubt),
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
    /// `None` if it draws no maze.
    path_symbols: Option<PathSymbols>,
    /// Those in which it lists its paths, the commonest first.
    notations: Vec<Notation>,
    constant: ConstantLines,
    values: ValueReader,
    statements: StatementReader,
    /// Few of its outputs have a path that can be read, but most have enough words or numbers for one.
    is_unreadable: bool,
    /// Whether it may show every path by colour alone, which is not read.
    paints: bool,
}

impl PathReader {
    pub fn settle(
        contract: &Contract,
        attempts: &[Attempt],
        outputs: &[MazeOutput],
        settled: &Wordings,
    ) -> Self {
        let cases = || attempts.iter().zip(outputs);
        let whole: Vec<&MazeOutput> =
            cases().filter(|(it, _)| it.ran_to_the_end()).map(|(_, it)| it).collect();
        let given: Vec<_> =
            cases().filter_map(|(attempt, output)| Some((&output.maze, attempt.answer?))).collect();
        let mut reader = Self {
            path_symbols: PathSymbols::settle(&whole),
            notations: Vec::new(),
            constant: ConstantLines::of(&whole.iter().map(|it| &it.transcript).collect::<Vec<_>>()),
            values: ValueReader::settle(&given, contract),
            statements: StatementReader::default(),
            is_unreadable: false,
            paints: false,
        };

        // A form that few outputs have is other text, which looks like a path by chance.
        let drawn = whole.iter().filter(|output| reader.drawn(output).is_some()).count();
        let wordy = whole.iter().filter(|output| reader.has_unread_text(output)).count();
        let mut notations = Notation::settle(&whole.iter().map(|it| reader.listing(it)).collect::<Vec<_>>());
        notations.sort_by_key(|&(_, lists)| std::cmp::Reverse(lists));
        let most = notations.iter().map(|&(_, lists)| lists).chain([drawn]).max().unwrap_or(0);
        reader.is_unreadable = most * 3 < wordy && wordy * 2 > whole.len();
        notations.retain(|&(_, lists)| lists * 2 > most && !reader.is_unreadable);
        reader.notations = notations.into_iter().map(|(notation, _)| notation).collect();

        let has_path =
            |output: &MazeOutput| reader.paths(output).last().is_some_and(|it| it.route.joins_the_ends());
        let answered: Vec<_> = whole.iter().map(|output| (&output.transcript, has_path(output))).collect();
        reader.statements = StatementReader::settle(&answered, settled);
        let is_painted = |(attempt, output): (&Attempt, &MazeOutput)| {
            let codes = || attempt.output.iter().filter(|&&byte| byte == 0x1b).count();
            output.fewest_steps.is_none_or(|steps| codes() >= steps && !output.drawings.is_empty())
        };
        reader.paints = most == 0 && cases().all(is_painted);
        reader
    }

    pub fn cell_names(&self) -> CellNames {
        let printed = self.notations.first().map_or(CellNames::Words, |notation| notation.cell_names());
        self.values.cell_names().unwrap_or(printed)
    }

    pub fn read(&self, attempt: &Attempt, output: &MazeOutput) -> PathAnswer {
        let only_existence = output.rules.promises.only_existence;
        let answer = match (attempt.answer.and_then(existence::of_value), attempt.answer) {
            (Some(true), _) if only_existence => PathAnswer::Claim(1),
            (_, Some(given)) => {
                self.values.read(&output.maze, given).unwrap_or_else(|| self.read_text(output))
            }
            (_, None) => self.read_text(output),
        };
        match answer {
            // Showing a path is a way to say yes, and so is leaving one behind.
            PathAnswer::Path(route) if only_existence && route.complete => PathAnswer::Claim(route.line),
            PathAnswer::Path(_) if only_existence => PathAnswer::Nothing,
            PathAnswer::Path(route) => PathAnswer::Path(output.hold_to_length(route)),
            other => other,
        }
    }

    fn drawn(&self, output: &MazeOutput) -> Option<Listed> {
        let drawing = last_marked(output).or(output.drawings.last())?;
        let is_trace = shows_the_search(output, drawing) && drawing.heading.has(Sense::Search);
        Some(Listed {
            route: self.path_symbols.as_ref()?.route(output, drawing)?,
            last_line: drawing.last_line,
            is_trace,
            has_loose_end: false,
        })
    }

    /// What follows the drawing of the path, if there is one, and is not the same in every case.
    fn listing<'o>(&self, output: &'o MazeOutput) -> Listing<'o> {
        let drawn_to = self.drawn(output).filter(|it| !it.is_trace).map_or(0, |it| it.last_line);
        let is_a_title = |line: &Line| {
            self.constant.has(line) && line.tokens.len() > 4 && !line.text.contains(char::is_numeric)
        };
        let lines = output.lines_after(drawn_to, self.path_symbols.is_some());
        (output, lines.filter(|line| !is_a_title(line)).collect())
    }

    fn has_unread_text(&self, output: &MazeOutput) -> bool {
        let lines =
            output.lines_after(0, self.path_symbols.is_some()).filter(|line| !self.constant.has(line));
        let unknown = lines
            .flat_map(|line| &line.tokens)
            .filter(|it| it.is_numeric() || (it.is_word() && it.senses.is_empty()));
        let length: usize = unknown.map(|it| if it.text.len() > 12 { it.text.len() } else { 1 }).sum();
        length >= output.fewest_steps.unwrap_or(usize::MAX).max(4)
    }

    /// Each form in which the output gives a path. The last is the answer.
    fn paths(&self, output: &MazeOutput) -> Vec<Listed> {
        let listing = self.listing(output);
        let listed = self.notations.iter().rev().filter_map(|notation| notation.read(&listing));
        let mut paths: Vec<Listed> = self.drawn(output).into_iter().chain(listed).collect();
        paths.sort_by_key(|path| (!path.is_trace, path.last_line));
        paths
    }

    fn read_text(&self, output: &MazeOutput) -> PathAnswer {
        let mut paths = self.paths(output);
        let said = self.statements.read(&output.transcript);
        let Some(Listed { route, last_line, is_trace, has_loose_end }) = paths.pop() else {
            return self.without_a_path(said, output);
        };
        if route.joins_the_ends() {
            match self.statements.retraction(&output.transcript, last_line) {
                Said::No(quote) => return PathAnswer::Denial { quote, despite_a_path: true },
                Said::Unknown(quote) if route.fault.is_none() => {
                    return PathAnswer::Doubtful(Doubt::Afterword(quote));
                }
                _ => {}
            }
        } else {
            // Marks that a search left behind are not an answer.
            let is_left_behind = !route.complete || !route.ordered || is_trace;
            match said {
                Said::No(ref quote) if is_left_behind || quote.line >= last_line => {
                    return self.without_a_path(said, output);
                }
                Said::Unknown(_) | Said::Error(_) if !route.complete && output.fewest_steps.is_none() => {
                    return self.without_a_path(said, output);
                }
                Said::Yes(quote) if output.rules.promises.only_existence => {
                    return PathAnswer::Claim(quote.line);
                }
                _ => {}
            }
        }

        let is_bare = |it: &&Drawing| !it.fit.is_filled && it.lines[0] > last_line && !it.is_the_original();
        match (route.fault, output.drawings.iter().rfind(is_bare).filter(|_| !route.ordered)) {
            (None, Some(bare)) if bare.heading.has(Sense::Path) => PathAnswer::BareMaze,
            (None, Some(bare)) => PathAnswer::Doubtful(Doubt::SecondAnswer(bare.lines[0])),
            (Some(_), _) if paths.iter().any(|it| it.route.fault.is_none() && !it.is_trace) => {
                PathAnswer::Doubtful(Doubt::SecondAnswer(route.line))
            }
            (Some(_), _) if (is_trace || has_loose_end) && route.ordered && output.fewest_steps.is_some() => {
                PathAnswer::Doubtful(Doubt::Form)
            }
            _ => PathAnswer::Path(route),
        }
    }

    fn without_a_path(&self, said: Said, output: &MazeOutput) -> PathAnswer {
        let needs_a_path = output.fewest_steps.is_some() && !output.rules.promises.only_existence;
        match said {
            Said::No(quote) if !(quote.is_weak && needs_a_path && self.is_unreadable) => {
                PathAnswer::Denial { quote, despite_a_path: false }
            }
            Said::Error(quote) => PathAnswer::Error(quote),
            _ if needs_a_path && self.paints => PathAnswer::Painted,
            _ if needs_a_path && self.is_unreadable => PathAnswer::Doubtful(Doubt::Form),
            Said::Yes(quote) => PathAnswer::Claim(quote.line),
            // Whatever the words mean, they are no path.
            Said::Unknown(quote) if !needs_a_path => {
                let meaning = if output.fewest_steps.is_some() { Meaning::Answer } else { Meaning::None };
                PathAnswer::Doubtful(Doubt::Words(quote, meaning))
            }
            _ if output.drawings.is_empty() => PathAnswer::Nothing,
            _ => PathAnswer::BareMaze,
        }
    }
}
