//! The ways in which a case can fail, without the cell, the move or the line at which it did.

/// A smaller input may stand for a failed case only if it fails with the same kind of fault.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum FaultKind {
    // Any program
    EndOfInput,
    OutOfRange,
    /// It says that there is no answer, and there is one.
    FalseDenial,
    /// It says that there is an answer, and there is none.
    FalseClaim,

    // Hanoi
    UnknownPeg,
    EmptyPeg,
    SamePeg,
    WrongDisk,
    LargerOnSmaller,
    EndsOnSpare,
    NotMinimal,
    Unfinished,

    // Maze
    ThroughWall,
    OffEdge,
    WrapsEdge,
    Diagonal,
    Gap,
    WrongStart,
    Revisit,
    PastFinish,
    DeadEnd,
    TooLong,
    Unsettled,

    // Blobs
    TooMany,
    TooFew,

    // Sudoku
    Transposed,
    ClueChanged,
    NotADigit,
    RowClash,
    ColumnClash,
    BoxClash,
    Blanks,
    NoGrid,
}
