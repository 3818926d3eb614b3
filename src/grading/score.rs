//! From verdicts to points.

use std::collections::BTreeSet;

use crate::contract::Shape;
use crate::model::Case;
use crate::text;

pub struct Share {
    /// Of the points, from 0 to 1.
    pub earned: f64,
    /// Why cases that passed earned nothing.
    pub deductions: Vec<String>,
}

pub fn share(cases: &[Case], passed: &[bool], all_or_nothing: &BTreeSet<String>, shape: Shape) -> Share {
    let mut counts = passed.to_vec();
    let mut deductions = Vec::new();
    let mut withhold = |belongs: &dyn Fn(&Case) -> bool, why: &str| {
        let withheld = cases
            .iter()
            .zip(&mut counts)
            .filter(|(case, counts)| **counts && belongs(case))
            .map(|(_, counts)| *counts = false)
            .count();
        if withheld > 0 {
            deductions.push(format!("{} passed but earned nothing: {why}.", text::count(withheld, "case")));
        }
    };
    let failed = || cases.iter().zip(passed).filter(|(_, passed)| !**passed).map(|(case, _)| case);
    let with_answers = cases.iter().filter(|case| !case.empty_answer).count();
    if with_answers > 0 && failed().filter(|case| !case.empty_answer).count() == with_answers {
        withhold(
            &|case| case.empty_answer,
            "an answer of \"there is none\" or 0 counts only if some other case passes",
        );
    }
    let without_answers = cases.len() - with_answers;
    let fails_every_no = failed().filter(|case| case.empty_answer).count() == without_answers;
    if shape == Shape::YesOrNo && without_answers > 0 && fails_every_no {
        withhold(&|case| !case.empty_answer, "a yes counts only if some case whose answer is no passes");
    }
    for group in all_or_nothing.iter().filter(|group| failed().any(|case| case.group.as_ref() == Some(group)))
    {
        withhold(
            &|case| case.group.as_ref() == Some(group),
            &format!("the group \"{group}\" is all or nothing"),
        );
    }
    let total: f64 = cases.iter().map(|case| case.weight).sum();
    let earned: f64 =
        cases.iter().zip(&counts).map(|(case, &counts)| if counts { case.weight } else { 0.0 }).sum();
    // A lone case of weight 0, picked by name, still passes or fails.
    let earned = if total > 0.0 { earned / total } else { f64::from(counts.iter().all(|&counts| counts)) };
    Share { earned, deductions }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::Record;

    fn case(weight: f64, group: Option<&str>, empty_answer: bool) -> Case {
        Case {
            call: None,
            name: String::new(),
            input: String::new(),
            expected: String::new(),
            weight,
            group: group.map(String::from),
            hidden: false,
            empty_answer,
        }
    }

    #[test]
    fn doing_nothing_earns_nothing() {
        let cases = [case(1.0, None, true), case(1.0, None, false), case(2.0, None, false)];
        let earned = |passed: [bool; 3]| share(&cases, &passed, &BTreeSet::new(), Shape::Path).earned;
        assert_eq!(
            [earned([true, false, false]), earned([true, true, false]), earned([true; 3])],
            [0.0, 0.5, 1.0]
        );
    }

    #[test]
    fn a_group_can_be_all_or_nothing() {
        let cases =
            [case(1.0, Some("edges"), false), case(1.0, Some("edges"), false), case(2.0, None, false)];
        let share = share(&cases, &[true, false, true], &["edges".to_owned()].into(), Shape::Path);
        assert_eq!(share.earned, 0.5);
        assert_eq!(
            share.deductions,
            ["1 case passed but earned nothing: the group \"edges\" is all or nothing."]
        );
    }

    #[test]
    fn rounding_never_reaches_full_marks() {
        let rounded = [99.999, 100.0, 66.666, 0.0].map(|score| Record::rounded(score, 100.0));
        assert_eq!(rounded, [99.99, 100.0, 66.67, 0.0]);
    }
}
