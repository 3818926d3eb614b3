//! Whether a count is right.

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Fault {
    TooMany,
    TooFew,
}

impl Fault {
    pub fn of(count: i64, expected: i64) -> Option<Self> {
        (count != expected).then_some(if count > expected { Self::TooMany } else { Self::TooFew })
    }

    /// Faults of one name count as the same when a case is shrunk.
    pub fn name(self) -> &'static str {
        match self {
            Self::TooMany => "too-many",
            Self::TooFew => "too-few",
        }
    }
}
