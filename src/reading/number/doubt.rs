//! Whether a person must choose among an output's numbers. Here, and only here, the right answer is known: it
//! can send work to review, but never make it pass.
//!
//! Say that the answer is 2, and the output is `Total: 9` and `Löytyi 2`. The words favour the 9. But if the
//! number after `Löytyi` is right in every case, they may have been misjudged, and a person is asked.

use super::label::Rank;
use super::{Candidate, NumberReading, is_same};
use crate::model::{Meaning, Verdict, VerdictKind, Wording};
use crate::text::{clip, list};

/// One for each reading, which comes with the right answer: `Some` if its verdict is `undecided`.
pub fn undecided(
    readings: &[(&NumberReading, &str)],
    tolerance: Option<f64>,
    advice: &str,
) -> Vec<Option<Verdict>> {
    let cases = Cases { readings, tolerance };
    readings.iter().map(|&(reading, wanted)| cases.undecided(reading, wanted, advice)).collect()
}

/// The readings of all of one submission's outputs.
struct Cases<'a> {
    readings: &'a [(&'a NumberReading, &'a str)],
    tolerance: Option<f64>,
}

impl Cases<'_> {
    fn undecided(&self, reading: &NumberReading, wanted: &str, advice: &str) -> Option<Verdict> {
        let mut choices: Vec<&Candidate> = reading.answer.iter().chain(&reading.rivals).collect();
        if !choices.iter().any(|it| self.is_right(it, wanted)) {
            choices.push(self.passed_over(reading, wanted)?);
        } else if reading.rivals.is_empty() {
            return None;
        }
        let mut values: Vec<String> = choices.iter().map(|it| clip(&it.value, 20)).collect();
        values.sort();
        values.dedup();
        let message = format!("cannot tell whether the answer is {}; {advice}", list(values, "or"));

        let always_right =
            choices.into_iter().find(|it| self.is_right(it, wanted) && self.is_always_right(it));
        let to_settle = always_right.or(self.right_zero_or_one(reading, wanted));
        let wording = to_settle.map(|it| Wording { text: it.wording.clone(), meaning: Meaning::Answer });
        Some(Verdict {
            wordings: wording.into_iter().collect(),
            ..Verdict::new(VerdictKind::Undecided, message)
        })
    }

    /// A number that was not taken for the answer, though it could be and is right in every case.
    fn passed_over<'r>(&self, reading: &'r NumberReading, wanted: &str) -> Option<&'r Candidate> {
        let could_outrank_the_answer = |other: &Candidate| {
            let Some(answer) = &reading.answer else { return true };
            let is_vague = (answer.rank <= Rank::Counted && !answer.is_bare) || answer.is_constant;
            other.rank >= answer.rank || (is_vague && self.readings.len() > 1)
        };
        let mut right = reading.all.iter().take(64).filter(|it| self.is_right(it, wanted));
        right.find(|it| could_outrank_the_answer(it) && self.is_always_right(it))
    }

    /// Whether every output has the right number in this one's wording.
    fn is_always_right(&self, number: &Candidate) -> bool {
        self.readings.iter().all(|&(reading, wanted)| {
            let has_it =
                reading.all.iter().any(|it| it.wording == number.wording && self.is_right(it, wanted));
            has_it || self.right_zero_or_one(reading, wanted).is_some()
        })
    }

    /// The answer, if it is a right 0 or 1. Those may be worded apart: `no blobs`, `1 blob`.
    fn right_zero_or_one<'r>(&self, reading: &'r NumberReading, wanted: &str) -> Option<&'r Candidate> {
        reading.answer.as_ref().filter(|it| matches!(wanted, "0" | "1") && self.is_right(it, wanted))
    }

    fn is_right(&self, number: &Candidate, wanted: &str) -> bool {
        is_same(wanted, &number.value, self.tolerance)
    }
}
