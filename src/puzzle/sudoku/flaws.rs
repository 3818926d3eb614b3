//! The search that students write, with and without their mistakes: fill the first blank with each digit
//! that fits. It measures what a puzzle costs them and tells which mistakes it exposes.

use super::problem::{self, Board, UNITS, Unit};
use super::solve;
use crate::puzzle::Promises;
use crate::puzzle::coverage::Mutants;
use crate::puzzle::mistake::MistakeKind;

/// The most digits that a built-in case makes a plain search place, even one that lists every solution.
/// Octave takes a few milliseconds for each.
pub const FAIR_EFFORT: usize = 120;

#[derive(Debug, Clone, Copy)]
pub struct Order {
    /// `Row` or `Column`.
    along: Unit,
    falling: bool,
}

pub const ORDERS: [Order; 4] = [
    Order { along: Unit::Row, falling: false },
    Order { along: Unit::Row, falling: true },
    Order { along: Unit::Column, falling: false },
    Order { along: Unit::Column, falling: true },
];

#[derive(Debug, Clone, Copy)]
pub enum Flaw {
    /// The check of a unit leaves out some of its nine places, given as bits.
    Skips(Unit, u16),
    /// The check of a unit looks at other cells: `(row, column, place)` gives each.
    Strays(Unit, fn(usize, usize, usize) -> usize),
    NeverTries(u8),
    NoUndo,
}

const WHOLE: u16 = 0b111_111_111;

pub const FLAWS: [Flaw; 19] = [
    Flaw::NeverTries(9),
    Flaw::NeverTries(1),
    Flaw::NoUndo,
    Flaw::Skips(Unit::Row, WHOLE),
    Flaw::Skips(Unit::Column, WHOLE),
    Flaw::Skips(Unit::Box, WHOLE),
    // Loops that stop one short or start one late.
    Flaw::Skips(Unit::Row, 1 << 8),
    Flaw::Skips(Unit::Row, 1),
    Flaw::Skips(Unit::Column, 1 << 8),
    Flaw::Skips(Unit::Column, 1),
    Flaw::Skips(Unit::Box, 0b111_100_100),
    Flaw::Skips(Unit::Box, 0b001_001_111),
    Flaw::Skips(Unit::Box, 0b111_000_000),
    Flaw::Skips(Unit::Box, 0b100_100_100),
    // Indices swapped, or a box's corner worked out wrongly.
    Flaw::Strays(Unit::Column, |_, column, place| column * 9 + place),
    Flaw::Strays(Unit::Row, |row, _, place| place * 9 + row),
    Flaw::Strays(Unit::Box, |row, column, place| (row / 3 + place / 3) * 9 + column / 3 + place % 3),
    Flaw::Strays(Unit::Box, |row, column, place| Unit::Box.cell(column / 3 * 3 + row / 3, place)),
    Flaw::Strays(Unit::Box, |_, _, place| Unit::Box.cell(0, place)),
];

/// A box's corner that is wrong along one axis only. Any case that shows one of `FLAWS` is likely to show
/// these.
pub const RARER_FLAWS: [Flaw; 4] = [
    Flaw::Strays(Unit::Box, |row, column, place| (row / 3 + place / 3) * 9 + column / 3 * 3 + place % 3),
    Flaw::Strays(Unit::Box, |row, column, place| (row / 3 * 3 + place / 3) * 9 + column / 3 + place % 3),
    Flaw::Strays(Unit::Box, |row, _, place| Unit::Box.cell(row / 3 * 4, place)),
    Flaw::Strays(Unit::Box, |_, column, place| Unit::Box.cell(column / 3 * 4, place)),
];

pub fn missing_check(unit: Unit) -> MistakeKind {
    match unit {
        Unit::Row => MistakeKind::NoRowCheck,
        Unit::Column => MistakeKind::NoColumnCheck,
        Unit::Box => MistakeKind::NoBoxCheck,
    }
}

impl Flaw {
    pub fn mistake(self) -> MistakeKind {
        match self {
            Self::Skips(unit, _) | Self::Strays(unit, _) => missing_check(unit),
            Self::NeverTries(_) => MistakeKind::DigitRange,
            Self::NoUndo => MistakeKind::NoUndo,
        }
    }

    /// The grid that a search with this flaw ends on, if it finds one. `None` if it takes far too long.
    pub fn answer(self, clues: &Board, order: Order) -> Option<Option<Board>> {
        let mut search = SudokuSearch::new(clues, order, Some(self), 20 * FAIR_EFFORT);
        let solved = search.fill();
        (search.placed <= search.budget).then(|| solved.then_some(search.board))
    }

    /// One that takes too long to tell has the benefit of the doubt, since a fast language may finish.
    pub fn gets_right(self, clues: &Board, solvable: bool, order: Order) -> bool {
        let is_right = |grid: Option<Board>| grid.map_or(!solvable, |grid| problem::clash(&grid).is_none());
        self.answer(clues, order).is_none_or(is_right)
    }
}

pub fn mutants(promises: Promises) -> Mutants<Board> {
    let mut mutants = Mutants::new(promises);
    for (flaw, order) in FLAWS.iter().flat_map(|&flaw| ORDERS.map(|order| (flaw, order))) {
        mutants.add(flaw.mistake(), move |clues| {
            let solvable = solve::is_solvable(clues);
            if promises.only_existence {
                return flaw.answer(clues, order).is_some_and(|grid| grid.is_some() != solvable);
            }
            !flaw.gets_right(clues, solvable, order)
        });
    }
    // Printing the grid whatever the search returned.
    mutants.add(MistakeKind::ResultDropped, |clues| !solve::is_solvable(clues));
    mutants
}

/// How many digits a correct search places in the costlier direction if it lists every solution, which is
/// the same whether digits rise or fall. Stops counting just past `budget`.
pub fn effort(clues: &Board, budget: usize) -> usize {
    let costs = ORDERS.iter().filter(|order| !order.falling).map(|&order| {
        let mut search = SudokuSearch { lists_all: true, ..SudokuSearch::new(clues, order, None, budget) };
        search.fill();
        search.placed
    });
    costs.max().unwrap_or(0)
}

/// How many digits a correct search places before it has its answer. Stops counting just past `budget`.
pub fn effort_to_answer(clues: &Board, order: Order, budget: usize) -> usize {
    let mut search = SudokuSearch::new(clues, order, None, budget);
    search.fill();
    search.placed
}

struct SudokuSearch {
    board: Board,
    order: Order,
    flaw: Option<Flaw>,
    lists_all: bool,
    placed: usize,
    budget: usize,
}

impl SudokuSearch {
    fn new(clues: &Board, order: Order, flaw: Option<Flaw>, budget: usize) -> Self {
        Self { board: *clues, order, flaw, lists_all: false, placed: 0, budget }
    }

    fn fill(&mut self) -> bool {
        self.fill_from(0)
    }

    fn fill_from(&mut self, start: usize) -> bool {
        let along = self.order.along;
        let mut cells = (start..81).map(|turn| (turn, along.cell(turn / 9, turn % 9)));
        let Some((turn, cell)) = cells.find(|&(_, cell)| self.board[cell] == 0) else {
            return !self.lists_all;
        };
        let mut taken = self.taken(cell);
        for step in 1..=9 {
            let digit = if self.order.falling { 10 - step } else { step };
            if taken & (1 << digit) != 0 || self.placed > self.budget {
                continue;
            }
            self.board[cell] = digit;
            self.placed += 1;
            if self.fill_from(turn + 1) {
                return true;
            }
            match self.flaw {
                Some(Flaw::NoUndo) => taken = self.taken(cell),
                _ => self.board[cell] = 0,
            }
        }
        false
    }

    /// The digits that this search will not put in `cell`, as bits.
    fn taken(&self, cell: usize) -> u16 {
        let mut taken = if let Some(Flaw::NeverTries(digit)) = self.flaw { 1 << digit } else { 0 };
        for unit in UNITS {
            let number = unit.of(cell);
            for place in 0..9 {
                let other = match self.flaw {
                    Some(Flaw::Skips(flawed, places)) if flawed == unit && places & (1 << place) != 0 => {
                        continue;
                    }
                    Some(Flaw::Strays(flawed, look)) if flawed == unit => look(cell / 9, cell % 9, place),
                    _ => unit.cell(number, place),
                };
                taken |= 1 << self.board[other];
            }
        }
        taken
    }
}
