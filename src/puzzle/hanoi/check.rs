//! Playing moves on three pegs.

use super::problem::{FIRST, LAST, NO_PEG, SPARE, TALLEST};
use crate::model::FaultKind;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Move {
    pub from: u8,
    pub to: u8,
    /// The disk that the program says it moves, if it says.
    pub disk: Option<u32>,
    /// Of the output, from 1.
    pub line: u32,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Fault {
    UnknownPeg,
    EmptyPeg,
    SamePeg,
    WrongDisk { named: u32, top: u32 },
    LargerOnSmaller { disk: u32, under: u32 },
    // The rest are faults of legal moves.
    EndsOnSpare,
    NotMinimal,
    Unfinished,
}

impl Fault {
    pub fn kind(self) -> FaultKind {
        match self {
            Self::UnknownPeg => FaultKind::UnknownPeg,
            Self::EmptyPeg => FaultKind::EmptyPeg,
            Self::SamePeg => FaultKind::SamePeg,
            Self::WrongDisk { .. } => FaultKind::WrongDisk,
            Self::LargerOnSmaller { .. } => FaultKind::LargerOnSmaller,
            Self::EndsOnSpare => FaultKind::EndsOnSpare,
            Self::NotMinimal => FaultKind::NotMinimal,
            Self::Unfinished => FaultKind::Unfinished,
        }
    }
}

/// What legal moves must achieve.
#[derive(Debug, Clone, Copy)]
pub struct Goal {
    pub any_peg: bool,
    pub minimal: bool,
}

/// The first thing that is wrong with moves that should take a tower off the first peg.
pub fn first_fault(goal: Goal, disks: u32, moves: &[Move]) -> Option<Fault> {
    let replay = Replay::of(disks, FIRST, moves);
    replay.fault.or(match replay.towers.gathered_on() {
        Some(SPARE) if !goal.any_peg => Some(Fault::EndsOnSpare),
        Some(SPARE | LAST) => {
            (goal.minimal && moves.len() > fewest_moves(disks)).then_some(Fault::NotMinimal)
        }
        _ => Some(Fault::Unfinished),
    })
}

/// For each peg, bit `d - 1` is set while it holds disk `d`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Towers(pub [u64; 3]);

impl Towers {
    pub fn new(disks: u32, start: u8) -> Self {
        Self(std::array::from_fn(|peg| if peg == usize::from(start) { (1 << disks) - 1 } else { 0 }))
    }

    pub fn top(&self, peg: u8) -> Option<u32> {
        self.0.get(usize::from(peg)).filter(|&&disks| disks != 0).map(|disks| disks.trailing_zeros() + 1)
    }

    /// The disks on a peg, from the bottom up.
    pub fn pile(&self, peg: usize) -> Vec<u32> {
        (1..=TALLEST).rev().filter(|disk| self.0[peg] >> (disk - 1) & 1 == 1).collect()
    }

    /// Makes a move, and says which disk it moved.
    pub fn play(&mut self, step: &Move) -> Result<u32, Fault> {
        if step.from == NO_PEG || step.to == NO_PEG {
            return Err(Fault::UnknownPeg);
        }
        let disk = self.top(step.from).ok_or(Fault::EmptyPeg)?;
        if let Some(named) = step.disk.filter(|&named| named != disk) {
            return Err(Fault::WrongDisk { named, top: disk });
        }
        match self.top(step.to) {
            Some(under) if under == disk => return Err(Fault::SamePeg),
            Some(under) if under < disk => return Err(Fault::LargerOnSmaller { disk, under }),
            _ => {}
        }
        self.0[usize::from(step.from)] ^= 1 << (disk - 1);
        self.0[usize::from(step.to)] ^= 1 << (disk - 1);
        Ok(disk)
    }

    /// The peg that holds every disk, if one does.
    pub fn gathered_on(&self) -> Option<u8> {
        let mut used = (0..3).filter(|&peg| self.top(peg).is_some());
        used.next().filter(|_| used.next().is_none())
    }
}

/// Where a list of moves leads.
pub struct Replay {
    /// After the last legal move.
    pub towers: Towers,
    pub legal: usize,
    /// Of the first illegal move.
    pub fault: Option<Fault>,
}

impl Replay {
    pub fn of(disks: u32, start: u8, moves: &[Move]) -> Self {
        let mut towers = Towers::new(disks, start);
        let fault =
            moves.iter().enumerate().find_map(|(legal, step)| Some((legal, towers.play(step).err()?)));
        Self {
            towers,
            legal: fault.map_or(moves.len(), |(legal, _)| legal),
            fault: fault.map(|(_, fault)| fault),
        }
    }
}

pub fn fewest_moves(disks: u32) -> usize {
    usize::try_from((1u64 << disks) - 1).unwrap_or(usize::MAX)
}

/// Whether the moves take a whole tower from whichever peg they start on to another.
pub fn moves_a_tower(disks: u32, moves: &[Move]) -> bool {
    moves.first().is_some_and(|first| {
        let replay = Replay::of(disks, first.from, moves);
        replay.fault.is_none() && replay.towers.gathered_on().is_some_and(|peg| peg != first.from)
    })
}

/// The height of the tower for which these are the fewest moves, if there is one.
pub fn height_solved(moves: &[Move]) -> Option<u32> {
    let disks = (moves.len() + 1).ilog2();
    (moves.len() == fewest_moves(disks) && moves_a_tower(disks, moves)).then_some(disks)
}
