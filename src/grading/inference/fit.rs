//! How a program did under one contract, as evidence that the contract is the one that it keeps.

use std::collections::BTreeSet;

use crate::contract::Shape;
use crate::judge::Judged;
use crate::model::{Case, VerdictKind};
use crate::puzzle::MistakeKind;

#[derive(Debug, Clone, Copy, Default)]
pub struct Fit {
    pub is_right: bool,
    /// The public cases that it passed and could not have passed by luck.
    pub passed: usize,
    /// It passes some cases, and the mistake that fails the others has a name.
    pub is_explained: bool,
    /// The cases that got an answer of the right shape, right or wrong.
    pub answered: usize,
}

impl Fit {
    pub fn of<'a>(cases: impl IntoIterator<Item = &'a Case>, judged: &Judged, shape: Shape) -> Self {
        let mut fit = Self { is_right: true, ..Self::default() };
        let mut right_answers = BTreeSet::new();
        for (index, case) in cases.into_iter().enumerate() {
            let kind = judged.verdicts.get(index).map_or(VerdictKind::Skipped, |verdict| verdict.kind);
            let is_an_answer = matches!(kind, VerdictKind::Pass | VerdictKind::WrongAnswer);
            fit.is_right &= kind == VerdictKind::Pass;
            fit.answered += usize::from(is_an_answer && !case.empty_answer);
            if kind == VerdictKind::Pass && !case.hidden {
                fit.passed += usize::from(!case.empty_answer);
                right_answers.insert(&case.expected);
            }
        }
        // Code that never sees the case can still say yes, or 1, every time.
        if matches!(shape, Shape::YesOrNo | Shape::Count) && right_answers.len() < 2 {
            fit.passed = 0;
        }
        let first_mistake = judged.mistakes.first().map(|mistake| mistake.name.as_str());
        let is_named = first_mistake.is_some_and(|name| name != MistakeKind::IgnoresInput.name());
        fit.is_explained = is_named && fit.passed > 0;
        fit
    }

    /// Whether it outweighs the fit of a contract that the code speaks for more strongly.
    pub fn beats(self, likelier: Self) -> bool {
        let merits = |fit: Self| (fit.is_right, fit.passed, fit.is_explained, fit.answered);
        let is_no_less_sound = likelier.passed == 0 || self.answered >= likelier.answered;
        is_no_less_sound && merits(self) > merits(likelier)
    }
}
