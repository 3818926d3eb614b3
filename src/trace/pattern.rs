//! The shape of one function's calls in one run.

use std::collections::BTreeMap;

use super::tree::{Call, CallTree, Event, Shown};

#[derive(Debug, Default)]
pub struct Pattern {
    /// How many of its calls were made while another was waiting.
    pub nested: usize,
    /// How many outermost calls led to a nested one.
    pub starts: usize,
    /// The most of its calls that were on the stack at once.
    pub depth: usize,
    /// Some call made more than one nested call.
    pub branches: bool,
    /// It never branches, and each chain of calls steps toward an end that is known beforehand.
    pub only_counts: bool,
    /// How many lines each call that printed any printed.
    pub prints: BTreeMap<usize, usize>,
    /// The length of the largest value that it returned.
    pub largest_result: usize,
    /// The length of the largest value that an outermost call was given.
    pub largest_given: usize,
    /// The length of the largest value that a nested call was given.
    pub largest_passed: usize,
    pub returns_numbers: bool,
    pub results: Vec<Option<Shown>>,
    pub arguments: Vec<Vec<Shown>>,
}

impl Pattern {
    pub fn of(tree: &CallTree, site: usize) -> Self {
        let mut pattern = Self { returns_numbers: true, ..Self::default() };
        // The nested calls of each call, and how deep each call lies.
        let mut inner: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
        let mut depths: BTreeMap<usize, usize> = BTreeMap::new();
        for (index, call) in tree.calls.iter().enumerate().filter(|(_, call)| call.site == site) {
            depths.insert(index, call.outer.map_or(1, |outer| depths[&outer] + 1));
            let largest = call.arguments.iter().map(Shown::bulk).max().unwrap_or(0);
            if let Some(outer) = call.outer {
                inner.entry(outer).or_default().push(index);
                pattern.nested += 1;
                pattern.largest_passed = pattern.largest_passed.max(largest);
            } else {
                pattern.largest_given = pattern.largest_given.max(largest);
            }
            pattern.largest_result = pattern.largest_result.max(call.value.as_ref().map_or(0, Shown::bulk));
            pattern.returns_numbers &= call.value.as_ref().and_then(Shown::number).is_some();
            pattern.results.push(call.value.clone());
            pattern.arguments.push(call.arguments.clone());
        }
        for event in &tree.events {
            if let Event::Print { call: Some(call), .. } = event
                && tree.calls[*call].site == site
            {
                *pattern.prints.entry(*call).or_default() += 1;
            }
        }

        let starts: Vec<usize> =
            inner.keys().copied().filter(|&call| tree.calls[call].outer.is_none()).collect();
        pattern.starts = starts.len();
        pattern.depth = depths.into_values().max().unwrap_or(0);
        pattern.branches = inner.values().any(|calls| calls.len() > 1);
        let chain = |start: usize| -> Vec<&Call> {
            let indices = std::iter::successors(Some(start), |call| Some(inner.get(call)?[0]));
            indices.map(|call| &tree.calls[call]).collect()
        };
        pattern.only_counts = !pattern.branches && starts.iter().all(|&start| counts(&chain(start)));
        pattern
    }

    /// Whether each call returned just what it was given.
    pub fn only_copies(&self) -> bool {
        let mut calls = self.results.iter().zip(&self.arguments);
        calls.all(|(result, arguments)| result.as_ref().is_some_and(|result| arguments.contains(result)))
    }

    /// Whether it was given only small values, and returned nothing or a number.
    pub fn passes_little(&self) -> bool {
        self.arguments.iter().flatten().all(|argument| argument.text().is_some())
            && self.results.iter().flatten().all(|result| result.number().is_some())
    }

    pub fn lines_printed(&self) -> usize {
        self.prints.values().sum()
    }
}

/// Whether some argument falls by one to about 0, or rises by one to about another that never changes.
///
/// A list counts as its length.
fn counts(chain: &[&Call]) -> bool {
    let size = |value: &Shown| value.number().or_else(|| value.length()?.try_into().ok());
    let series: Vec<Vec<i64>> = (0..chain[0].arguments.len())
        .filter_map(|parameter| chain.iter().map(|call| size(call.arguments.get(parameter)?)).collect())
        .collect();
    let steps_by = |numbers: &[i64], step: i64| numbers.windows(2).all(|pair| pair[1] - pair[0] == step);
    series.iter().any(|numbers| {
        let ends_near = |end: i64| (numbers[numbers.len() - 1] - end).abs() <= 1;
        let meets_bound = series.iter().any(|bound| steps_by(bound, 0) && ends_near(bound[0]));
        (steps_by(numbers, -1) && ends_near(0)) || (steps_by(numbers, 1) && meets_bound)
    })
}
