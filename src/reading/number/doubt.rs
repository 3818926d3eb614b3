//! Whether a person must choose among an output's numbers. Here, and only here, the right answer is known: it
//! can send work to review, but never make it pass.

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
    let is_right = |it: &Candidate, wanted: &str| is_same(wanted, &it.value, tolerance);
    // The words may have been misjudged, if a number that was passed over is right in every case.
    let is_always_right = |other: &Candidate| {
        let has_it = |(reading, wanted): &&(&NumberReading, &str)| {
            reading.all.iter().any(|it| it.wording == other.wording && is_right(it, wanted))
                || (reading.answer.iter().any(|it| is_right(it, wanted)) && matches!(*wanted, "0" | "1"))
        };
        readings.iter().filter(has_it).count() == readings.len()
    };
    let one = |&(reading, wanted): &(&NumberReading, &str)| {
        let mut standing: Vec<&Candidate> = reading.answer.iter().chain(&reading.rivals).collect();
        if !standing.iter().any(|it| is_right(it, wanted)) {
            let could_outrank = |other: &Candidate| {
                let is_vague = |it: &Candidate| (it.rank <= Rank::Counted && !it.is_bare) || it.is_constant;
                reading
                    .answer
                    .as_ref()
                    .is_none_or(|it| other.rank >= it.rank || (is_vague(it) && readings.len() > 1))
            };
            let mut others = reading.all.iter().take(64).filter(|it| is_right(it, wanted));
            standing.push(others.find(|it| could_outrank(it) && is_always_right(it))?);
        } else if reading.rivals.is_empty() {
            return None;
        }
        let right = standing.iter().find(|it| is_right(it, wanted) && is_always_right(it));
        // The words for 0 and for 1 may differ from the others.
        let right = right
            .copied()
            .or(reading.answer.as_ref().filter(|it| is_right(it, wanted) && matches!(wanted, "0" | "1")));
        let mut values: Vec<String> = standing.iter().map(|it| clip(&it.value, 20)).collect();
        values.sort();
        values.dedup();
        let message = format!("cannot tell whether the answer is {}; {advice}", list(values, "or"));
        let wording = right.map(|it| Wording { text: it.wording.clone(), meaning: Meaning::Answer });
        Some(Verdict { wordings: Vec::from_iter(wording), ..Verdict::new(VerdictKind::Undecided, message) })
    };
    readings.iter().map(one).collect()
}
