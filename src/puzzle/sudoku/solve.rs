//! The reference solution: backtracking that always settles the tightest question first.

use super::problem::{Board, UNITS};

/// Up to `most` completions of a board whose clues do not clash.
pub fn solutions(clues: &Board, most: usize) -> Vec<Board> {
    let mut position = PartialBoard { board: [0; 81], used: [[0; 9]; 3] };
    for (cell, &digit) in clues.iter().enumerate().filter(|&(_, &digit)| digit != 0) {
        position = position.with(cell, digit);
    }
    let mut found = Vec::new();
    fill(&position, most, &mut found);
    found
}

pub fn solution(clues: &Board) -> Option<Board> {
    solutions(clues, 1).pop()
}

pub fn is_solvable(clues: &Board) -> bool {
    solution(clues).is_some()
}

fn fill(position: &PartialBoard, most: usize, found: &mut Vec<Board>) {
    let Some(choices) = position.fewest_choices() else {
        found.push(position.board);
        return;
    };
    for (cell, digit) in choices {
        if found.len() < most {
            fill(&position.with(cell, digit), most, found);
        }
    }
}

#[derive(Clone, Copy)]
struct PartialBoard {
    board: Board,
    /// For each row, column and box, bit `d` is set once it holds digit `d`.
    used: [[u16; 9]; 3],
}

impl PartialBoard {
    const ALL_DIGITS: u16 = 0b11_1111_1110;

    fn with(mut self, cell: usize, digit: u8) -> Self {
        self.board[cell] = digit;
        for unit in UNITS {
            self.used[unit as usize][unit.of(cell)] |= 1 << digit;
        }
        self
    }

    /// The digits that fit a cell, as bits.
    fn options(&self, cell: usize) -> u16 {
        let open = if self.board[cell] == 0 { Self::ALL_DIGITS } else { 0 };
        UNITS.iter().fold(open, |open, &unit| open & !self.used[unit as usize][unit.of(cell)])
    }

    /// The shortest list of placings of which one must be right: the digits that fit one cell, or the cells
    /// of one unit that fit a digit it lacks. `None` once the board is full.
    fn fewest_choices(&self) -> Option<Vec<(usize, u8)>> {
        let blanks = (0..81).filter(|&cell| self.board[cell] == 0);
        let cell = blanks.min_by_key(|&cell| self.options(cell).count_ones())?;
        let fits = |&(cell, digit): &(usize, u8)| self.options(cell) & (1 << digit) != 0;
        let mut fewest: Vec<_> = (1..=9).map(|digit| (cell, digit)).filter(fits).collect();
        for unit in UNITS {
            for number in 0..9 {
                for digit in (1..=9).filter(|digit| self.used[unit as usize][number] & (1 << digit) == 0) {
                    if fewest.len() <= 1 {
                        return Some(fewest);
                    }
                    let places = (0..9).map(|place| (unit.cell(number, place), digit)).filter(fits);
                    if places.clone().count() < fewest.len() {
                        fewest = places.collect();
                    }
                }
            }
        }
        Some(fewest)
    }
}
