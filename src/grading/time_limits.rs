//! The shorter time limits of a program that has used up a whole one.
//!
//! Say that the limit is 2 s for each of 20 cases, and a program hangs on 10 of them. The first hang gets the
//! whole 2 s. If the cases that finished took 5 ms, each other case gets 0.1 s. If they took 0.2 s, it gets 0.8 s.

use std::time::Duration;

use crate::model::{Case, TimeLimit};

/// How many times as long as expected a case may take.
const MARGIN: u32 = 4;

/// A limit below this would measure the machine, and not the program.
const SHORTEST: Duration = Duration::from_millis(50);

pub struct ShortLimits {
    whole: TimeLimit,
    /// All of the shortest limits together make at most one whole limit.
    cases: u32,
    /// The work of each case that finished, and the time that it took.
    finished: Vec<(usize, TimeLimit)>,
}

/// How much the reference reads and prints, which is the measure of a case's size.
pub fn work(case: &Case) -> usize {
    (case.input.len() + case.expected.len()).max(1)
}

impl ShortLimits {
    pub fn new(whole: TimeLimit, cases: usize) -> Self {
        Self { whole, cases: cases.clamp(10, 1000) as u32, finished: Vec::new() }
    }

    pub fn note_finished(&mut self, case: &Case, took: TimeLimit) {
        self.finished.push((work(case), took));
    }

    pub fn has_finished_any(&self) -> bool {
        !self.finished.is_empty()
    }

    pub fn of(&self, case: &Case) -> TimeLimit {
        let cpu = self.on_clock(work(case), |time| time.cpu);
        let wall = self.on_clock(work(case), |time| time.wall);
        TimeLimit { cpu, wall: wall.max(cpu * 2).min(self.whole.wall) }
    }

    fn on_clock(&self, work: usize, clock: fn(&TimeLimit) -> Duration) -> Duration {
        let whole = clock(&self.whole);
        let times = || self.finished.iter().map(|(_, took)| clock(took));
        let mut expected = times().max().unwrap_or_default();
        if let Some((most_work, took)) = self.finished.iter().max_by_key(|(work, _)| work) {
            // The quickest case is all start-up, which does not grow with the work.
            let start_up = times().min().unwrap_or_default();
            let growth = (clock(took) - start_up).mul_f64(work as f64 / *most_work as f64);
            expected = expected.max(start_up + growth);
        }
        (expected * MARGIN).max(whole / self.cases).max(SHORTEST).min(whole)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The CPU limit of a case of this size, after cases of these sizes and times. Times are in milliseconds.
    fn limit(size: usize, finished: &[(usize, u64)]) -> u128 {
        let time = |ms| TimeLimit { cpu: Duration::from_millis(ms), wall: Duration::from_millis(ms * 3) };
        let case = |size| Case::new("a", "x".repeat(size));
        let mut limits = ShortLimits::new(time(2000), 20);
        for &(size, ms) in finished {
            limits.note_finished(&case(size), time(ms));
        }
        limits.of(&case(size)).cpu.as_millis()
    }

    #[test]
    fn the_limit_follows_the_finished_cases_and_never_passes_the_whole_one() {
        assert_eq!(limit(10, &[]), 100);
        assert_eq!(limit(10, &[(10, 5)]), 100);
        assert_eq!(limit(10, &[(10, 200), (20, 5)]), 800);
        assert_eq!(limit(10, &[(10, 600)]), 2000);
    }

    #[test]
    fn a_larger_case_gets_more_time_but_not_for_start_up() {
        assert_eq!(limit(1000, &[(10, 30), (100, 50)]), 920);
        assert_eq!(limit(1000, &[(10, 30), (100, 30)]), 120);
    }
}
