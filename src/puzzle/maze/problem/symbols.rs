//! The characters in which a maze is stored, read and drawn.

use crate::contract::{Cell, Cells};
use crate::model::Value;

/// All different, printable ASCII, and none a quote or a backslash, so that a driver can quote them.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Symbols {
    pub wall: char,
    pub open: char,
    pub start: char,
    pub finish: char,
    pub path: char,
}

impl Default for Symbols {
    fn default() -> Self {
        Self::from(['#', '.', 'S', 'F', '*'])
    }
}

/// In the order of `Symbols::KINDS`.
impl From<[char; 5]> for Symbols {
    fn from([wall, open, start, finish, path]: [char; 5]) -> Self {
        Self { wall, open, start, finish, path }
    }
}

impl Symbols {
    pub const KINDS: &[Cell; 5] = &[Cell::Wall, Cell::Open, Cell::Start, Cell::Finish, Cell::Path];

    pub fn in_order(self) -> [char; 5] {
        [self.wall, self.open, self.start, self.finish, self.path]
    }

    /// The character that `text` is, if it can be a symbol.
    pub fn character(text: &str) -> Option<char> {
        text.parse().ok().filter(|c| (' '..='~').contains(c) && !"\"'\\".contains(*c))
    }

    /// These symbols with the `wanted` ones in their place. One that is already taken gives way to another.
    pub fn with(self, wanted: [Option<char>; 5]) -> Self {
        const OTHERS: [&str; 5] = ["#XW@%", "._-,~", "SABs<", "FEGf>", "*+o@x"];
        let mut chosen = [None; 5];
        for (index, symbol) in wanted.into_iter().enumerate() {
            chosen[index] = symbol.filter(|_| !chosen.contains(&symbol));
        }
        for (index, usual) in self.in_order().into_iter().enumerate() {
            let mut candidates = std::iter::once(usual).chain(OTHERS[index].chars());
            chosen[index] = chosen[index].or(candidates.find(|&symbol| !chosen.contains(&Some(symbol))));
        }
        Self::from(chosen.map(|symbol| symbol.unwrap_or('?')))
    }

    /// The same, with those of a contract's cells that are single characters.
    pub fn with_cells(self, cells: &Cells) -> Self {
        self.with(Self::KINDS.map(|kind| Self::character(&cells.get(kind)?.plain())))
    }

    pub fn cells(self) -> Cells {
        Cells(Self::KINDS.iter().copied().zip(self.in_order().map(Value::text)).collect())
    }
}
