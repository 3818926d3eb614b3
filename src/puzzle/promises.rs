//! What an instructor promises about every case, and how much of an answer is asked for.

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
        if self.solvable {
            sentences.push("Every case can be solved.".to_owned());
        }
        sentences
    }
}
