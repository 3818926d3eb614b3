//! `compare = "numbers"`: the reference's numbers, among any words, in the same place in every case.

use std::sync::LazyLock;

use regex::Regex;

use super::Tried;
use crate::model::{Verdict, VerdictKind};
use crate::puzzle::screen;
use crate::text;

/// How many other numbers may stand between the answer and the nearer end of the output.
const MOST_BESIDE: usize = 8;

static NUMBER: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?:(?-u:\B)-)?(?:[0-9]+(?:\.[0-9]+)?|(?-u:\B)\.[0-9]+)(?:[eE][-+]?[0-9]+)?|(?i-u:\b(?:nan|inf|infinity)\b)").expect("a valid pattern")
});

static GROUPED: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(?-u:\b)[0-9]{1,3}(?:,[0-9]{3})+(?-u:\b)").expect("a valid pattern"));

pub fn is_near(wanted: f64, got: f64, tolerance: f64) -> bool {
    // Any comparison with `nan` is false.
    wanted == got || (wanted.is_finite() && (wanted - got).abs() <= tolerance * wanted.abs().max(1.0))
}

fn numbers(text: &str) -> Vec<&str> {
    // The last dot of `...5` is no decimal point.
    let whole = |found: regex::Match| {
        &text[found.start()
            + usize::from(text[..found.start()].ends_with('.') && found.as_str().starts_with('.'))
            ..found.end()]
    };
    NUMBER.find_iter(text).map(whole).collect()
}

fn is_same(wanted: &str, got: &str, tolerance: Option<f64>) -> bool {
    let (Ok(wanted_value), Ok(got_value)) = (wanted.parse::<f64>(), got.parse::<f64>()) else { return false };
    match tolerance {
        Some(tolerance) => is_near(wanted_value, got_value, tolerance),
        // Beyond this, different whole numbers share a float.
        None if wanted_value.abs() >= 9e15 => wanted == got,
        None => wanted_value == got_value,
    }
}

/// How many numbers stand after the answer, or before it.
#[derive(Clone, Copy)]
enum Place {
    FromEnd(usize),
    FromStart(usize),
}

impl Place {
    fn pick<'a>(self, numbers: &'a [&'a str], length: usize) -> Option<&'a [&'a str]> {
        let start = match self {
            Self::FromEnd(after) => numbers.len().checked_sub(after + length)?,
            Self::FromStart(before) => before,
        };
        numbers.get(start..start + length)
    }
}

pub fn judge(tried: &[Tried], tolerance: Option<f64>) -> Vec<Verdict> {
    let outputs: Vec<String> =
        tried.iter().map(|(_, outcome)| screen::text(&outcome.stdout).into_owned()).collect();
    // In `1,024` the comma may part two numbers or group one's digits; either way in every case.
    let ungrouped = outputs
        .iter()
        .map(|output| {
            GROUPED.replace_all(output, |found: &regex::Captures| found[0].replace(',', "")).into_owned()
        })
        .collect();
    best([outputs, ungrouped].iter().map(|outputs| judge_texts(tried, outputs, tolerance)))
}

fn best(readings: impl Iterator<Item = Vec<Verdict>>) -> Vec<Verdict> {
    readings
        .min_by_key(|verdicts| verdicts.iter().filter(|verdict| !verdict.passed()).count())
        .unwrap_or_default()
}

fn judge_texts(tried: &[Tried], outputs: &[String], tolerance: Option<f64>) -> Vec<Verdict> {
    let pairs: Vec<_> = tried
        .iter()
        .zip(outputs)
        .map(|((case, _), output)| (numbers(&case.expected), numbers(output)))
        .collect();
    let rule = |place: Place, (wanted, got): &(Vec<&str>, Vec<&str>)| {
        let show = |numbers: &[&str]| text::clip(&numbers.join(" "), 60);
        match place.pick(got, wanted.len()) {
            Some(_) if wanted.is_empty() => Verdict::new(
                VerdictKind::GraderError,
                "",
                "the expected output holds no number, so compare = \"numbers\" cannot judge it",
            ),
            Some(got) if wanted.iter().zip(got).all(|(wanted, got)| is_same(wanted, got, tolerance)) => {
                Verdict::pass()
            }
            Some(got) => Verdict::new(
                VerdictKind::WrongAnswer,
                "differs",
                format!("printed {}, but the answer is {}", show(got), show(wanted)),
            ),
            None if got.is_empty() => Verdict::new(VerdictKind::NoAnswer, "silence", "printed no number"),
            None => Verdict::new(
                VerdictKind::NoAnswer,
                "short",
                format!("printed too few numbers to hold the answer, {}", show(wanted)),
            ),
        }
    };
    // One place for all cases, so that printing many numbers gains nothing.
    let places = (0..=MOST_BESIDE).map(Place::FromEnd).chain((0..=MOST_BESIDE).map(Place::FromStart));
    best(places.map(|place| pairs.iter().map(|pair| rule(place, pair)).collect()))
}

#[cfg(test)]
mod tests {
    use crate::model::{Case, Outcome};

    fn passes(pairs: &[(&str, &str)]) -> Vec<bool> {
        let case = |expected: &str| Case {
            call: None,
            name: String::new(),
            input: String::new(),
            expected: expected.into(),
            weight: 1.0,
            group: None,
            hidden: false,
            empty_answer: false,
        };
        let made: Vec<_> = pairs
            .iter()
            .map(|(expected, output)| (case(expected), Outcome::of_output(output.as_bytes().to_vec())))
            .collect();
        let tried: Vec<_> = made.iter().map(|(case, outcome)| (case, outcome)).collect();
        super::judge(&tried, None).iter().map(|verdict| verdict.passed()).collect()
    }

    #[test]
    fn the_answer_may_stand_among_other_numbers() {
        assert_eq!(
            passes(&[("9", "A(2, 3) = 9.0 in 44 calls"), ("-3", "A(1, 1) = \x1b[1m-3\x1b[0m in 4 calls")]),
            [true, true]
        );
    }

    #[test]
    fn digits_may_be_grouped_and_a_leading_zero_left_out() {
        assert_eq!(
            passes(&[("1024", "Result: 1,024"), ("0.5", "Result: .5"), ("7", "no.7")]),
            [true, true, true]
        );
        assert_eq!(passes(&[("1 200", "[1,200]")]), [true]);
    }

    #[test]
    fn printing_every_number_passes_one_answer_at_most() {
        assert_eq!(passes(&[("1", "1 2 3"), ("2", "1 2 3"), ("3", "1 2 3")]), [false, false, true]);
        assert_eq!(passes(&[("9007199254740993", "9007199254740992")]), [false]);
    }
}
