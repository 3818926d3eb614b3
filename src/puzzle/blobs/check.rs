//! Whether a count is right.

use crate::model::FaultKind;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Fault {
    TooMany,
    TooFew,
}

impl Fault {
    pub fn of(count: i64, expected: i64) -> Option<Self> {
        (count != expected).then_some(if count > expected { Self::TooMany } else { Self::TooFew })
    }

    pub fn kind(self) -> FaultKind {
        match self {
            Self::TooMany => FaultKind::TooMany,
            Self::TooFew => FaultKind::TooFew,
        }
    }
}
