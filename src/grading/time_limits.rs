//! The time limits that are shorter than a whole one.
//!
//! Say that the limit is 4 s for each of 20 cases, and a program hangs on 10 of them. The first hang gets the
//! whole 4 s. If the cases that finished took 5 ms, each other case gets 0.1 s. If they took 0.2 s, it gets
//! 0.8 s.

use std::time::Duration;

use crate::model::{Outcome, TimeLimit};

/// How many times as long as expected a case may take.
const MARGIN: u32 = 4;

/// A case is never expected to take more than this many times the largest that finished. A greater factor
/// would mostly magnify noise.
const MOST_GROWTH: f64 = 10.0;

/// A limit below this would measure the machine, and not the program.
const SHORTEST: Duration = Duration::from_millis(50);

/// Enough for a runtime to load the program and finish a small case.
const SHORTEST_FIRST_TRY: Duration = Duration::from_millis(200);

/// Enough for it to report its calls too.
const SHORTEST_WATCH: Duration = Duration::from_millis(500);

pub struct ShortLimits {
    whole: TimeLimit,
    cases: u32,
    /// See `Runner::loading_time`.
    loading: Duration,
    /// The work of each case that finished, and the time that it took.
    finished: Vec<(usize, TimeLimit)>,
}

impl ShortLimits {
    pub fn new(whole: TimeLimit, cases: usize, loading: Duration) -> Self {
        Self { whole, cases: cases.clamp(10, 1000) as u32, loading, finished: Vec::new() }
    }

    pub fn note_finished(&mut self, work: usize, took: TimeLimit) {
        self.finished.push((work, took));
    }

    pub fn has_finished_any(&self) -> bool {
        !self.finished.is_empty()
    }

    /// The limit of a case that takes the reference this much work.
    pub fn of(&self, work: usize) -> TimeLimit {
        let cpu = self.on_clock(work, |time| time.cpu);
        let wall = self.on_clock(work, |time| time.wall);
        TimeLimit { cpu, wall: wall.max(cpu * 2).min(self.whole.wall) }
    }

    fn on_clock(&self, work: usize, clock: fn(&TimeLimit) -> Duration) -> Duration {
        let whole = clock(&self.whole);
        let times = || self.finished.iter().map(|(_, took)| clock(took));
        let mut expected = times().max().unwrap_or_default();
        if let Some((most_work, took)) = self.finished.iter().max_by_key(|(work, _)| work) {
            // The quickest case is all start-up, which does not grow with the work.
            let start_up = times().min().unwrap_or_default();
            let factor = (work as f64 / (*most_work).max(1) as f64).min(MOST_GROWTH);
            let growth = (clock(took) - start_up).mul_f64(factor);
            expected = expected.max(start_up + growth);
        }
        // The least limits of all the cases together make half of a whole one.
        let least = (whole / (2 * self.cases)).max(SHORTEST + self.loading);
        (expected * MARGIN).max(least).min(whole)
    }
}

/// The limit of a run that is made again, with a longer one, if it runs out. `slowest` is the longest that
/// the program has taken to finish so far.
pub fn first_try(whole: TimeLimit, slowest: Duration) -> TimeLimit {
    let cpu = (slowest * MARGIN).clamp(whole.cpu / 20, whole.cpu / 2);
    whole.scaled_to(cpu.max(SHORTEST_FIRST_TRY))
}

/// The limit of a run that only watches a program which had these outcomes. Such a run ends at its last
/// allowed call, so only a loop with no end takes long.
pub fn for_watching(whole: TimeLimit, outcomes: &[Outcome]) -> TimeLimit {
    let finished = outcomes.iter().filter(|outcome| outcome.ran_to_the_end());
    let least = finished.map(|outcome| outcome.cpu * MARGIN).min().unwrap_or_default();
    if outcomes.iter().any(Outcome::has_timed_out) {
        whole.scaled_to((whole.cpu / 20).max(SHORTEST_FIRST_TRY).max(least))
    } else {
        whole.with_cpu((whole.cpu / 4).max(SHORTEST_WATCH).max(least))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The CPU limit of a case of this size, after cases of these sizes and times. Times are in milliseconds.
    fn limit(work: usize, finished: &[(usize, u64)]) -> u128 {
        let time = |ms| TimeLimit { cpu: Duration::from_millis(ms), wall: Duration::from_millis(ms * 3) };
        let mut limits = ShortLimits::new(time(4000), 20, Duration::ZERO);
        for &(work, ms) in finished {
            limits.note_finished(work, time(ms));
        }
        limits.of(work).cpu.as_millis()
    }

    #[test]
    fn the_limit_follows_the_finished_cases_and_never_passes_the_whole_one() {
        assert_eq!(limit(10, &[]), 100);
        assert_eq!(limit(10, &[(10, 5)]), 100);
        assert_eq!(limit(10, &[(10, 200), (20, 5)]), 800);
        assert_eq!(limit(10, &[(10, 1200)]), 4000);
    }

    #[test]
    fn a_larger_case_gets_more_time_but_not_for_start_up() {
        assert_eq!(limit(1000, &[(10, 30), (100, 50)]), 920);
        assert_eq!(limit(1000, &[(10, 30), (100, 30)]), 120);
        assert_eq!(limit(100_000, &[(10, 30), (100, 32)]), 200);
    }

    #[test]
    fn the_least_limit_leaves_a_runtime_its_time_for_loading() {
        let least = |whole_ms, cases| {
            let whole = Duration::from_millis(whole_ms);
            let limits =
                ShortLimits::new(TimeLimit { cpu: whole, wall: whole }, cases, Duration::from_millis(150));
            limits.of(1).cpu.as_millis()
        };
        assert_eq!(
            [least(4000, 20), least(1000, 100), least(100, 20), least(20_000, 20)],
            [200, 200, 100, 500]
        );
    }
}
