//! The hints that are the same whether a program gives a grid or only a yes or a no.

use crate::model::{Ending, Mistake};
use crate::puzzle::Attempt;
use crate::puzzle::mistake::MistakeKind;
use crate::puzzle::sudoku::flaws::{self, Flaw};
use crate::puzzle::sudoku::problem::Unit;

pub fn named(flaw: Flaw) -> Mistake {
    match flaw {
        Flaw::Skips(unit, _) | Flaw::Strays(unit, _) => unchecked(unit),
        Flaw::NeverTries(digit) => flaw
            .mistake()
            .with_hint(format!("Your search never tries the digit {digit}. Look at the ends of your loop.")),
        Flaw::NoUndo => flaw.mistake().with_hint(
            "You solve a puzzle only when every first guess is right. When a guess leads nowhere, the cell \
             must be blank again before the search tries something else.",
        ),
    }
}

pub fn unchecked(unit: Unit) -> Mistake {
    let unit_name = ["row", "column", "3×3 box"][unit as usize];
    let hint = format!(
        "Your test of whether a digit fits does not look at the right {unit_name}, or not at all nine of its cells."
    );
    flaws::missing_check(unit).with_hint(hint)
}

pub fn overflow<'a>(mut attempts: impl Iterator<Item = &'a Attempt<'a>>) -> Option<Mistake> {
    let hint = "Your search calls itself without end. Every call must move on to another cell, and the \
                search must stop when no blank is left.";
    let overflowed = attempts.any(|attempt| matches!(attempt.ending, Ending::StackOverflow(_)));
    overflowed.then(|| MistakeKind::NoBaseCase.with_hint(hint))
}
