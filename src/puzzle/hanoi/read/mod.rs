//! Finding the moves in what a program printed or a function gave.

mod pegs;
mod values;

use std::sync::LazyLock;

use regex::Regex;

use self::pegs::Pegs;
use self::values::{NotMoves, ValueReader};
use super::Hanoi;
use super::check::{self, Move};
use super::problem::height;
use crate::puzzle::Attempt;
use crate::puzzle::doubt::Doubt;
use crate::reading::sequence::moves::{self, Moves};
use crate::reading::statement::{Quote, Said, StatementReader};
use crate::reading::{Transcript, Wordings};

/// Of an output that was cut short, this many bytes are enough to name its mistake.
const ENOUGH_OF_A_FLOOD: usize = 128 * 1024;

/// What a program answered.
pub enum MovesAnswer {
    /// There is at least one.
    Moves(Vec<Move>),
    /// Right moves, and then these words.
    Denied(Quote),
    Doubtful(Doubt),
    /// A list of things that may be moves, in no form that is known.
    Unclear,
    Nothing,
}

impl MovesAnswer {
    fn of(moves: Vec<Move>) -> Self {
        if moves.is_empty() { Self::Nothing } else { Self::Moves(moves) }
    }

    pub fn moves(&self) -> Option<&[Move]> {
        match self {
            Self::Moves(moves) => Some(moves),
            _ => None,
        }
    }
}

/// The first, spare and last peg as the program spells them, and its answer to each case.
pub fn answers(rules: &Hanoi, attempts: &[Attempt], settled: &Wordings) -> ([String; 3], Vec<MovesAnswer>) {
    let given: Vec<_> = attempts.iter().filter_map(|attempt| attempt.answer).collect();
    let (names, mut answers) = match ValueReader::settle(&given, &rules.pegs) {
        Some(reader) => {
            let moves = |attempt: &Attempt| attempt.answer.and_then(|given| reader.moves(&given.value).ok());
            (
                reader.names.clone(),
                attempts.iter().map(|it| MovesAnswer::of(moves(it).unwrap_or_default())).collect(),
            )
        }
        None => printed(rules, attempts, settled),
    };
    for (attempt, answer) in attempts.iter().zip(&mut answers) {
        if attempt.answer.is_some_and(|given| values::parts(&given.value).err() == Some(NotMoves::Unclear)) {
            *answer = MovesAnswer::Unclear;
        }
    }
    (names, answers)
}

fn printed(rules: &Hanoi, attempts: &[Attempt], settled: &Wordings) -> ([String; 3], Vec<MovesAnswer>) {
    let mut order: Vec<usize> = (0..attempts.len()).collect();
    order.sort_by_key(|&at| (!attempts[at].ran_to_the_end(), height(attempts[at].input)));
    let sorted: Vec<&Attempt> = order.iter().map(|&at| &attempts[at]).collect();
    let whole: Vec<_> = sorted.iter().map(|attempt| attempt.text()).collect();
    let mut texts: Vec<&str> = Vec::new();
    for (attempt, text) in sorted.iter().zip(&whole) {
        texts.push(if attempt.ran_to_the_end() {
            text
        } else {
            &text[..text.floor_char_boundary(ENOUGH_OF_A_FLOOD)]
        });
    }
    let is_goal_first = rules.line.find("{to}") < rules.line.find("{from}");
    let reading = moves::read(&texts, &rules.pegs, is_goal_first);
    let pegs = Pegs::settle(&reading.moves, &rules.pegs);

    let is_right = |attempt: &Attempt, moves: &[Move]| {
        !moves.is_empty() && check::first_fault(rules.goal(), height(attempt.input), moves).is_none()
    };
    let is_always_right = |other: &Moves| {
        let pegs = Pegs::settle(other, &rules.pegs);
        sorted.iter().zip(other).all(|(it, moves)| !it.ran_to_the_end() || is_right(it, &pegs.number(moves)))
    };
    // Pictures of the pegs grow as fast as moves do, and a person may take them for an answer.
    let grows = |text: &&str| text.len() > 100 + 8 * texts[0].len();
    let may_be_misread = match reading.moves.iter().all(Vec::is_empty) {
        true => sorted.iter().zip(&texts).any(|(attempt, text)| attempt.ran_to_the_end() && grows(text)),
        false if reading.alternatives.iter().any(is_always_right) => true,
        false => !is_always_right(&reading.moves) && shows_only_piles(rules, &sorted, &texts),
    };

    let statements = StatementReader::settle(&[], settled);
    let mut answers: Vec<MovesAnswer> = attempts.iter().map(|_| MovesAnswer::Nothing).collect();
    for ((&at, text), named) in order.iter().zip(&texts).zip(&reading.moves) {
        let moves = pegs.number(named);
        let last_line = named.last().map_or(0, |step| step.line);
        answers[at] = match is_right(&attempts[at], &moves) {
            false if may_be_misread && attempts[at].ran_to_the_end() => MovesAnswer::Doubtful(Doubt::Form),
            false => MovesAnswer::of(moves),
            true => match statements.retraction(&Transcript::from_line(text, last_line), last_line) {
                Said::No(quote) => MovesAnswer::Denied(quote),
                Said::Unknown(quote) => MovesAnswer::Doubtful(Doubt::Afterword(quote)),
                _ => MovesAnswer::Moves(moves),
            },
        };
    }
    (pegs.names, answers)
}

/// Whether it prints the three piles after each move, as `[3] [2] [1]`, and no moves beside those.
fn shows_only_piles(rules: &Hanoi, attempts: &[&Attempt], texts: &[&str]) -> bool {
    static PILE: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\[[\d, ]*\]").expect("a valid pattern"));
    let has_enough = |(attempt, text): (&&Attempt, &&str)| {
        !attempt.ran_to_the_end()
            || PILE.find_iter(text).count() >= 3 * check::fewest_moves(height(attempt.input))
    };
    if !attempts.iter().zip(texts).all(has_enough) {
        return false;
    }
    // The words that label the piles go with them. A line with more than these says something else too.
    let most_labels = 5;
    let is_not_piles = |line: &&str| {
        !PILE.is_match(line) || PILE.replace_all(line, "").split_whitespace().count() > most_labels
    };
    let rest: Vec<String> =
        texts.iter().map(|text| text.lines().filter(is_not_piles).collect::<Vec<_>>().join("\n")).collect();
    let rest: Vec<&str> = rest.iter().map(String::as_str).collect();
    moves::read(&rest, &rules.pegs, false).moves.iter().all(Vec::is_empty)
}
