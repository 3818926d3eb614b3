//! Which mistakes a set of cases lets through, and which further cases would catch them.
//!
//! A mutant is one form of a mistake, such as "never goes left". Each puzzle lists its mutants in its
//! `flaws.rs`, and has a pool of spare cases. If every maze of an exercise can be solved without going left,
//! that mutant survives. `offers` then picks a maze from the pool for `verify` to suggest, and `top_up` adds
//! one to built-in cases that a promise has thinned out. A mutant that nothing in the pool catches is taken
//! to be no mistake under those promises.

use super::mistake::MistakeKind;
use super::promises::Promises;

/// However many built-in cases a promise rules out, this many are left.
const FEWEST_CASES: usize = 12;

struct Mutant<T> {
    mistake: MistakeKind,
    is_caught_by: Box<dyn Fn(&T) -> bool>,
}

pub struct Mutants<T> {
    promises: Promises,
    all: Vec<Mutant<T>>,
}

impl<T: Clone + PartialEq> Mutants<T> {
    pub fn new(promises: Promises) -> Self {
        Self { promises, all: Vec::new() }
    }

    /// Adds one form of a mistake, unless the promises make it harmless.
    pub fn add(&mut self, mistake: MistakeKind, is_caught_by: impl Fn(&T) -> bool + 'static) {
        if !self.promises.rule_out(mistake) {
            self.all.push(Mutant { mistake, is_caught_by: Box::new(is_caught_by) });
        }
    }

    /// Each mistake that survives `cases` in some form, with the first of `pool` that catches most of those.
    pub fn offers(self, cases: &[T], pool: &[T]) -> Vec<(MistakeKind, T)> {
        let survivors = self.survivors(cases, pool);
        let mut offers: Vec<(MistakeKind, T)> = Vec::new();
        for survivor in &survivors {
            if offers.iter().all(|(mistake, _)| *mistake != survivor.mistake) {
                let forms = survivors.iter().filter(|other| other.mistake == survivor.mistake);
                offers.extend(best_catcher(forms).map(|best| (survivor.mistake, pool[best].clone())));
            }
        }
        offers
    }

    /// Cases from `pool` that bring `cases` up to a full set: enough of them, enough with and without an
    /// answer, and one that catches each mutant.
    pub fn top_up(self, cases: &[T], pool: &[T], has_answer: impl Fn(&T) -> bool) -> Vec<T> {
        let mut all = cases.to_vec();
        let [with, without] = if self.promises.only_existence { [6, 6] } else { [8, 3] };
        for (kind, fewest) in [(Some(true), with), (Some(false), without), (None, FEWEST_CASES)] {
            let is_of_kind = |case: &&T| kind.is_none_or(|kind| has_answer(case) == kind);
            let mut count = all.iter().filter(is_of_kind).count();
            let mut candidates = pool.iter().filter(is_of_kind);
            while count < fewest
                && let Some(case) = candidates.find(|case| !all.contains(case))
            {
                all.push(case.clone());
                count += 1;
            }
        }

        let mut survivors = self.survivors(&all, pool);
        while let Some(best) = best_catcher(&survivors) {
            all.push(pool[best].clone());
            survivors.retain(|survivor| !survivor.catchers.contains(&best));
        }
        all.split_off(cases.len())
    }

    fn survivors(self, cases: &[T], pool: &[T]) -> Vec<Survivor> {
        let mut survivors = Vec::new();
        for Mutant { mistake, is_caught_by } in self.all {
            if !cases.iter().any(&is_caught_by) {
                let catchers = (0..pool.len()).filter(|&index| is_caught_by(&pool[index])).collect();
                survivors.push(Survivor { mistake, catchers });
            }
        }
        survivors
    }
}

/// A mutant that passes every case.
struct Survivor {
    mistake: MistakeKind,
    /// The places in the pool of the cases that would catch it.
    catchers: Vec<usize>,
}

/// The first case of the pool among those that catch the most survivors, if any catches one.
fn best_catcher<'a>(survivors: impl IntoIterator<Item = &'a Survivor>) -> Option<usize> {
    let mut catches = std::collections::BTreeMap::<usize, usize>::new();
    for &index in survivors.into_iter().flat_map(|survivor| &survivor.catchers) {
        *catches.entry(index).or_default() += 1;
    }
    catches.into_iter().rev().max_by_key(|&(_, count)| count).map(|(index, _)| index)
}

#[cfg(test)]
mod tests {
    use super::MistakeKind::{Diagonal, Gap, OffEdge};
    use super::*;

    /// Mutants that the multiples of 2, 3, 5 and 97 catch.
    fn mutants() -> Mutants<u32> {
        let mut mutants = Mutants::new(Promises::NONE);
        for (mistake, factor) in [(Gap, 2), (Gap, 3), (Diagonal, 5), (OffEdge, 97)] {
            mutants.add(mistake, move |case| case % factor == 0);
        }
        mutants
    }

    #[test]
    fn the_case_that_catches_most_forms_is_offered() {
        assert_eq!(mutants().offers(&[5], &[2, 6, 12]), [(Gap, 6)]);
    }

    #[test]
    fn a_full_set_gains_only_what_catches_a_survivor() {
        let primes = [7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43, 47];
        assert_eq!(mutants().top_up(&primes, &[53, 2, 6, 25], |&case| case > 13), [6, 25]);
    }
}
