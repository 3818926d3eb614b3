//! The mistakes that the puzzles can name.

use crate::model::Mistake;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum MistakeKind {
    // In several puzzles.
    IgnoresInput,
    NoBaseCase,
    ResultDropped,
    // In a search of a grid.
    AssumesSquare,
    MissingDirection,
    NoVisitedMark,
    OffEdge,
    WrapsEdge,
    // Maze.
    DeadEndsMarked,
    Diagonal,
    Gap,
    ThroughWall,
    // Blobs.
    CountsCells,
    SkipsBorder,
    WrongConnectivity,
    // Hanoi.
    EmptyPeg,
    LargerOnSmaller,
    NotMinimal,
    Unfinished,
    WrongDisk,
    WrongPeg,
    // Sudoku.
    ClueChanged,
    DigitRange,
    NoBoxCheck,
    NoColumnCheck,
    NoRowCheck,
    NoUndo,
}

impl MistakeKind {
    pub const ALL: [Self; 27] = [
        Self::IgnoresInput,
        Self::NoBaseCase,
        Self::ResultDropped,
        Self::AssumesSquare,
        Self::MissingDirection,
        Self::NoVisitedMark,
        Self::OffEdge,
        Self::WrapsEdge,
        Self::DeadEndsMarked,
        Self::Diagonal,
        Self::Gap,
        Self::ThroughWall,
        Self::CountsCells,
        Self::SkipsBorder,
        Self::WrongConnectivity,
        Self::EmptyPeg,
        Self::LargerOnSmaller,
        Self::NotMinimal,
        Self::Unfinished,
        Self::WrongDisk,
        Self::WrongPeg,
        Self::ClueChanged,
        Self::DigitRange,
        Self::NoBoxCheck,
        Self::NoColumnCheck,
        Self::NoRowCheck,
        Self::NoUndo,
    ];

    /// `None` for a broken code rule, and for an author's own mistake.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|kind| kind.name() == name)
    }

    /// The name in results and settings.
    pub fn name(self) -> &'static str {
        match self {
            Self::IgnoresInput => "ignores-input",
            Self::NoBaseCase => "no-base-case",
            Self::ResultDropped => "result-dropped",
            Self::AssumesSquare => "assumes-square",
            Self::MissingDirection => "missing-direction",
            Self::NoVisitedMark => "no-visited-mark",
            Self::OffEdge => "off-edge",
            Self::WrapsEdge => "wraps-edge",
            Self::DeadEndsMarked => "dead-ends-marked",
            Self::Diagonal => "diagonal",
            Self::Gap => "gap",
            Self::ThroughWall => "through-wall",
            Self::CountsCells => "counts-cells",
            Self::SkipsBorder => "skips-border",
            Self::WrongConnectivity => "wrong-connectivity",
            Self::EmptyPeg => "empty-peg",
            Self::LargerOnSmaller => "larger-on-smaller",
            Self::NotMinimal => "not-minimal",
            Self::Unfinished => "unfinished",
            Self::WrongDisk => "wrong-disk",
            Self::WrongPeg => "wrong-peg",
            Self::ClueChanged => "clue-changed",
            Self::DigitRange => "digit-range",
            Self::NoBoxCheck => "no-box-check",
            Self::NoColumnCheck => "no-column-check",
            Self::NoRowCheck => "no-row-check",
            Self::NoUndo => "no-undo",
        }
    }

    pub fn with_hint(self, hint: impl Into<String>) -> Mistake {
        // An empty starter behaves as if it dropped a result, but has no call to drop one from.
        Mistake { presumes_recursion: self == Self::ResultDropped, ..Mistake::new(self.name(), hint) }
    }
}
