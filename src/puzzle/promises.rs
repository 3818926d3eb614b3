//! What an instructor promises about every case, and how much of an answer is asked for.

use super::mistake::MistakeKind;
use crate::text::count;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Promises {
    /// Only whether there is a path or a solution is asked for.
    pub only_existence: bool,
    /// Every maze has a wall all round.
    pub border: bool,
    /// The start is the top left cell and the finish the bottom right, inside the border if there is one.
    pub corners: bool,
    pub square: bool,
    /// There is always an answer.
    pub solvable: bool,
    /// The most rows and columns.
    pub size: Option<[usize; 2]>,
    /// Every grid has just that size, because programs are not told it.
    pub exact_size: bool,
}

impl Promises {
    pub const NONE: Self = Self {
        only_existence: false,
        border: false,
        corners: false,
        square: false,
        solvable: false,
        size: None,
        exact_size: false,
    };

    /// Whether a program with this mistake is right on every case that keeps the promises.
    pub(super) fn rule_out(&self, mistake: MistakeKind) -> bool {
        match mistake {
            MistakeKind::OffEdge | MistakeKind::WrapsEdge => self.border,
            MistakeKind::AssumesSquare => {
                self.square || self.fixed_size().is_some_and(|[rows, columns]| rows == columns)
            }
            MistakeKind::DeadEndsMarked | MistakeKind::Gap => self.only_existence,
            _ => false,
        }
    }

    fn fixed_size(&self) -> Option<[usize; 2]> {
        self.size.filter(|_| self.exact_size)
    }

    /// The allowed size that is nearest to `wanted`, for a grid that is yet to be made.
    pub(super) fn nearest_size(&self, wanted: [usize; 2]) -> [usize; 2] {
        let most = self.size.unwrap_or(wanted);
        let [rows, columns] = self.fixed_size().unwrap_or([0, 1].map(|axis| wanted[axis].min(most[axis])));
        if self.square { [rows.min(columns); 2] } else { [rows, columns] }
    }

    /// The size to which a grid must be padded. It is never less than the grid's own.
    pub(super) fn padded_size(&self, size: [usize; 2]) -> [usize; 2] {
        let least = self.fixed_size().unwrap_or(size);
        let [rows, columns] = [0, 1].map(|axis| size[axis].max(least[axis]));
        if self.square { [rows.max(columns); 2] } else { [rows, columns] }
    }

    /// The error names the promise that a grid of this size breaks, and the fix.
    pub(super) fn check_size(&self, [rows, columns]: [usize; 2]) -> Result<(), String> {
        let broken = match self.size {
            Some([most_rows, most_columns]) if rows > most_rows || columns > most_columns => {
                format!("puzzle.size promises at most {most_rows} by {most_columns}; make it smaller")
            }
            _ if self.square && rows != columns => {
                "puzzle.square promises as many of each; make it square".to_owned()
            }
            _ => return Ok(()),
        };
        Err(format!("the grid has {} and {}, but {broken}", count(rows, "row"), count(columns, "column")))
    }

    /// What `Puzzle::broken_promises` gives, for a case that breaks the promises which are set in `broken`.
    pub(super) fn settings_not_kept(&self, broken: Self) -> Vec<String> {
        let settings = [
            (broken.border && !self.border, "puzzle.border=true"),
            (broken.corners && !self.corners, "puzzle.ends=corners"),
            (broken.square && !self.square, "puzzle.square=true"),
            // A yes or no is worth nothing if it is always yes.
            (broken.solvable && !self.solvable && !self.only_existence, "puzzle.solvable=true"),
        ];
        settings
            .into_iter()
            .filter(|(is_broken, _)| *is_broken)
            .map(|(_, setting)| setting.to_owned())
            .collect()
    }

    /// Makes every grid as large as `size` allows. A limit of thousands of cells is only a capacity.
    pub fn hold_to_exact_size(&mut self) {
        const LONGEST_SIDE: usize = 64;
        self.exact_size = self.size.is_some_and(|size| size.iter().all(|&side| side <= LONGEST_SIDE));
    }

    /// One for each promise, for the statement.
    pub fn sentences(&self) -> Vec<String> {
        let mut sentences = Vec::new();
        if let Some([rows, columns]) = self.size {
            let bound = if self.exact_size { "exactly" } else { "at most" };
            sentences.push(format!("The grid has {bound} {rows} rows and {columns} columns."));
        }
        if self.square && !self.exact_size {
            sentences.push("The grid has as many rows as columns.".to_owned());
        }
        if self.border {
            sentences.push("There is a wall all round the maze.".to_owned());
        }
        if self.corners {
            let inside = if self.border { ", inside that wall" } else { "" };
            sentences
                .push(format!("The start is the top left cell and the finish the bottom right{inside}."));
        }
        if self.only_existence {
            sentences.push("Only a yes or a no is asked for: whether there is an answer.".to_owned());
        }
        if self.solvable {
            sentences.push("Every case can be solved.".to_owned());
        }
        sentences
    }
}
