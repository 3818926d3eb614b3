//! Finding the moves in what a program printed or a function gave. `values` takes lists of moves apart, and
//! `text` reads the rest.

mod choice;
mod disks;
mod pegs;
mod roles;
mod sample;
mod text;
mod tokens;
mod values;
mod wording;
mod words;

use self::sample::TowerOutput;
use self::text::TextReader;
use self::values::{NotMoves, ValueReader};
use super::Hanoi;
use super::check::Move;
use super::problem::height;
use crate::puzzle::Attempt;

/// What a program answered.
pub enum MovesAnswer {
    /// There is at least one.
    Moves(Vec<Move>),
    /// The moves from this line on are right only if unknown words put the destination first.
    MaybeBackwards {
        line: usize,
    },
    /// A list of things that may be moves, in no form that is known.
    Unclear,
    Nothing,
}

impl MovesAnswer {
    pub fn moves(&self) -> Option<&[Move]> {
        match self {
            Self::Moves(moves) => Some(moves),
            _ => None,
        }
    }
}

/// How one submission's answers are read.
pub enum MoveReader {
    Text(TextReader),
    Values(ValueReader),
}

impl MoveReader {
    /// The reading of a submission's answers, and the moves that it finds in each.
    pub fn settle(rules: &Hanoi, attempts: &[Attempt]) -> (Self, Vec<Vec<Move>>) {
        let given: Vec<_> = attempts.iter().filter_map(|attempt| attempt.answer).collect();
        if let Some(reader) = ValueReader::settle(&given, &rules.pegs).map(Self::Values) {
            let moves = attempts.iter().map(|attempt| reader.moves(attempt)).collect();
            return (reader, moves);
        }
        let texts: Vec<_> = attempts.iter().map(Attempt::text).collect();
        let mut outputs = Vec::new();
        for (attempt, text) in attempts.iter().zip(&texts) {
            outputs.push(TowerOutput {
                disks: height(attempt.input),
                text,
                finished: attempt.ran_to_the_end(),
            });
        }
        let (reader, moves) = TextReader::settle(rules, &outputs);
        (Self::Text(reader), moves)
    }

    /// The first, spare and last peg, as the program spells them.
    pub fn names(&self) -> &[String; 3] {
        match self {
            Self::Text(reader) => &reader.names,
            Self::Values(reader) => &reader.names,
        }
    }

    /// Every move that an attempt gave.
    pub fn moves(&self, attempt: &Attempt) -> Vec<Move> {
        match self {
            Self::Text(reader) => reader.moves(&attempt.text()),
            Self::Values(reader) => {
                attempt.answer.and_then(|given| reader.moves(&given.value).ok()).unwrap_or_default()
            }
        }
    }

    /// What those moves come to.
    pub fn answer(&self, attempt: &Attempt, moves: &[Move]) -> MovesAnswer {
        let Some(first) = moves.first() else {
            let is_unclear = attempt
                .answer
                .is_some_and(|given| values::parts(&given.value).err() == Some(NotMoves::Unclear));
            return if is_unclear { MovesAnswer::Unclear } else { MovesAnswer::Nothing };
        };
        match self {
            Self::Text(reader) if reader.could_be_backwards => {
                MovesAnswer::MaybeBackwards { line: first.line as usize }
            }
            Self::Text(reader) => MovesAnswer::Moves(reader.answer(height(attempt.input), moves).to_vec()),
            Self::Values(_) => MovesAnswer::Moves(moves.to_vec()),
        }
    }
}
