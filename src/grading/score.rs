//! From verdicts to points.
//!
//! The share is the weight of the cases that pass over the weight of all, but a pass that a constant would
//! get does not count. A program that prints `No path` for all of 20 mazes passes the 4 that have none, and
//! earns nothing.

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
    let mut tally = Tally { cases, counts: passed.to_vec(), deductions: Vec::new() };
    let failed: Vec<&Case> =
        cases.iter().zip(passed).filter(|(_, passed)| !**passed).map(|(case, _)| case).collect();
    let fails_all = |empty_answer: bool| {
        let total = cases.iter().filter(|case| case.empty_answer == empty_answer).count();
        total > 0 && failed.iter().filter(|case| case.empty_answer == empty_answer).count() == total
    };
    let (fails_every_answer, fails_every_no) = (fails_all(false), fails_all(true));

    if fails_every_answer {
        let why = "an answer of \"there is none\" or 0 counts only if some other case passes";
        tally.withhold(|case| case.empty_answer, why);
    }
    if fails_every_no && shape == Shape::YesOrNo {
        tally.withhold(|case| !case.empty_answer, "a yes counts only if some case whose answer is no passes");
    }
    for group in all_or_nothing {
        let is_in_group = |case: &Case| case.group.as_ref() == Some(group);
        if failed.iter().copied().any(is_in_group) {
            tally.withhold(is_in_group, &format!("the group \"{group}\" is all or nothing"));
        }
    }
    Share { earned: tally.earned(), deductions: tally.deductions }
}

struct Tally<'a> {
    cases: &'a [Case],
    /// Whether each case earns its weight.
    counts: Vec<bool>,
    deductions: Vec<String>,
}

impl Tally<'_> {
    fn withhold(&mut self, is_affected: impl Fn(&Case) -> bool, why: &str) {
        let mut withheld = 0;
        for (case, counts) in self.cases.iter().zip(&mut self.counts) {
            if *counts && is_affected(case) {
                *counts = false;
                withheld += 1;
            }
        }
        if withheld > 0 {
            self.deductions
                .push(format!("{} passed but earned nothing: {why}.", text::count(withheld, "case")));
        }
    }

    fn earned(&self) -> f64 {
        let (mut earned, mut total) = (0.0, 0.0);
        for (case, &counts) in self.cases.iter().zip(&self.counts) {
            total += case.weight;
            if counts {
                earned += case.weight;
            }
        }
        // A lone case of weight 0, picked by name, still passes or fails.
        if total > 0.0 { earned / total } else { f64::from(!self.counts.contains(&false)) }
    }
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
