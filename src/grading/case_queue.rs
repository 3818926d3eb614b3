//! Which of a program's cases is to run next, and with what limit. Pure: `schedule` does the running.
//!
//! The program's own worker takes cases from the smallest up. Each may have the whole limit, until one uses
//! it up. So a program that is only slow loses no case that is smaller than one which it could not finish.
//! The rest get `ShortLimits`. Idle workers take cases from the largest down, and only ever with a short
//! limit, so they cannot give a case more time than its own worker would have.

use std::time::Duration;

use super::time_limits::{ShortLimits, first_try};
use crate::model::{Clock, Ending, Outcome, TimeLimit};

/// A program that finishes nothing in a short limit may only be slow to start, so this many cases get half
/// of a whole one.
const SECOND_CHANCES: usize = 3;

pub struct CaseQueue {
    whole: TimeLimit,
    short: ShortLimits,
    /// The least work first.
    entries: Vec<QueuedCase>,
    /// The longest that a finished case took.
    slowest: Duration,
    has_hung: bool,
    second_chances_given: usize,
}

struct QueuedCase {
    /// Its place among the exercise's cases.
    index: usize,
    work: usize,
    is_running: bool,
    /// The latest.
    outcome: Option<Outcome>,
}

/// One run to make.
#[derive(Debug, Clone, Copy)]
pub struct Turn {
    pub index: usize,
    pub limit: TimeLimit,
    /// If it runs out of `limit`, it is owed the whole one.
    pub is_first_try: bool,
}

impl CaseQueue {
    /// `work` is the reference's work on each case.
    pub fn new(whole: TimeLimit, work: &[usize]) -> Self {
        let waiting = |(index, &work)| QueuedCase { index, work, is_running: false, outcome: None };
        let mut entries: Vec<QueuedCase> = work.iter().enumerate().map(waiting).collect();
        entries.sort_by_key(|entry| entry.work);
        let short = ShortLimits::new(whole, entries.len());
        Self { whole, short, entries, slowest: Duration::ZERO, has_hung: false, second_chances_given: 0 }
    }

    /// For the program's own worker. `None` if nothing is left, or if it must first wait for an idle worker.
    pub fn take_smallest(&mut self) -> Option<Turn> {
        if self.has_hung {
            let place = self.entries.iter().position(|entry| self.is_owed_a_run(entry));
            return match place {
                Some(place) => Some(self.take(place, self.short.of(self.entries[place].work), false)),
                None => self.take_second_chance(),
            };
        }
        let has_ended = |entry: &QueuedCase| entry.outcome.as_ref().is_some_and(|it| !it.has_timed_out());
        let place = self.entries.iter().position(|entry| !has_ended(entry))?;
        let limit = first_try(self.whole, self.slowest);
        (!self.entries[place].is_running).then(|| self.take(place, limit, true))
    }

    /// For an idle worker.
    pub fn take_largest(&mut self) -> Option<Turn> {
        let place = self.entries.iter().rposition(|entry| self.is_owed_a_run(entry))?;
        Some(self.take(place, self.short.of(self.entries[place].work), false))
    }

    /// How many cases an idle worker could take now.
    pub fn waiting(&self) -> usize {
        self.entries.iter().filter(|entry| self.is_owed_a_run(entry)).count()
    }

    /// Ends a turn. With no outcome, the case is left as it was for another worker.
    pub fn put_back(&mut self, index: usize, run: Option<(Outcome, Duration)>) {
        let Some(entry) = self.entries.iter_mut().find(|entry| entry.index == index) else { return };
        entry.is_running = false;
        let Some((outcome, wall)) = run else { return };
        if outcome.ran_to_the_end() {
            self.short.note_finished(entry.work, TimeLimit { cpu: outcome.cpu, wall });
            // A program that sleeps is allowed about twice the CPU limit.
            self.slowest = self.slowest.max(outcome.cpu).max(wall / 2);
        }
        entry.outcome = Some(outcome);
    }

    /// A case has used up the whole limit, cold.
    pub fn note_hang(&mut self) {
        self.has_hung = true;
    }

    /// One for each case, in the exercise's order.
    pub fn into_outcomes(mut self) -> Vec<Outcome> {
        self.entries.sort_by_key(|entry| entry.index);
        let mut outcomes: Vec<Outcome> = self.entries.into_iter().filter_map(|entry| entry.outcome).collect();
        for outcome in &mut outcomes {
            if let Ending::Timeout(clock, had) = &mut outcome.ending
                && *had < self.whole.on(*clock)
            {
                *clock = Clock::Short;
            }
        }
        outcomes
    }

    fn take(&mut self, place: usize, limit: TimeLimit, is_first_try: bool) -> Turn {
        self.entries[place].is_running = true;
        Turn { index: self.entries[place].index, limit, is_first_try }
    }

    /// It has not run yet, or later cases have shown that it had too little time.
    fn is_owed_a_run(&self, entry: &QueuedCase) -> bool {
        match entry.outcome.as_ref().map(|outcome| &outcome.ending) {
            _ if entry.is_running => false,
            None => true,
            // A case that had half of its limit had twice the time that was expected of it.
            Some(&Ending::Timeout(clock, had)) => had * 2 < self.short.of(entry.work).on(clock),
            Some(_) => false,
        }
    }

    /// The chances go to cases of different sizes: the middle one of each third of those that were stopped.
    fn take_second_chance(&mut self) -> Option<Turn> {
        if self.short.has_finished_any() || self.entries.iter().any(|entry| entry.is_running) {
            return None;
        }
        let limit = self.whole / 2;
        let had_less = |&place: &usize| match self.entries[place].outcome.as_ref().map(|it| &it.ending) {
            Some(&Ending::Timeout(clock, had)) => had < limit.on(clock),
            _ => false,
        };
        let stopped: Vec<usize> = (0..self.entries.len()).filter(had_less).collect();
        let third = self.second_chances_given;
        let place = *stopped.get(stopped.len() * (2 * third + 1) / (2 * SECOND_CHANCES))?;
        self.second_chances_given += 1;
        Some(self.take(place, limit, false))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    const WHOLE: TimeLimit = TimeLimit { cpu: Duration::from_secs(4), wall: Duration::from_secs(10) };
    const HANG: u64 = 1_000_000;

    /// Runs a program whose cases take these milliseconds. An idle worker gets a turn before each of the
    /// program's own for which `helped` says so. Gives which cases finished, and the milliseconds spent.
    fn simulate(times: &[u64], helped: &[bool]) -> (Vec<bool>, u128) {
        let mut queue = CaseQueue::new(WHOLE, &vec![1; times.len()]);
        let mut spent = Duration::ZERO;
        let mut run = |index: usize, limit: TimeLimit| {
            let cpu = Duration::from_millis(times[index]).min(limit.cpu);
            spent += cpu;
            let ending = if cpu < limit.cpu { Ending::Finished(0) } else { Ending::Timeout(Clock::Cpu, cpu) };
            (Outcome { ending, cpu, ..Outcome::of_output(Vec::new()) }, cpu)
        };
        for &is_helped in helped.iter().cycle() {
            if is_helped && let Some(turn) = queue.take_largest() {
                queue.put_back(turn.index, Some(run(turn.index, turn.limit)));
            }
            let Some(turn) = queue.take_smallest() else { break };
            let mut ran = run(turn.index, turn.limit);
            if turn.is_first_try && ran.0.has_timed_out() {
                ran = run(turn.index, WHOLE);
                if ran.0.has_timed_out() {
                    queue.note_hang();
                }
            }
            queue.put_back(turn.index, Some(ran));
        }
        (queue.into_outcomes().iter().map(Outcome::ran_to_the_end).collect(), spent.as_millis())
    }

    #[test]
    fn a_program_that_is_slow_to_start_keeps_its_cases_after_a_first_that_hangs() {
        let (finished, _) = simulate(&[HANG, 600, 600, HANG, 600, 600], &[false]);
        assert_eq!(finished, [false, true, true, false, true, true]);
    }

    #[test]
    fn a_program_that_hangs_on_everything_costs_about_three_limits() {
        let (finished, spent) = simulate(&[HANG; 20], &[false]);
        assert!(finished == [false; 20] && spent < 13_000, "{spent}");
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn a_program_that_never_reaches_the_limit_loses_nothing(
            times in prop::collection::vec(0..3999u64, 1..30),
            helped in prop::collection::vec(any::<bool>(), 1..9),
        ) {
            prop_assert_eq!(simulate(&times, &helped).0, vec![true; times.len()]);
        }

        #[test]
        fn a_quick_program_loses_only_its_hangs_and_half_of_them_cost_under_two_limits(
            times in Just([[HANG; 10], [5; 10]].concat()).prop_shuffle(),
            helped in prop::collection::vec(any::<bool>(), 1..9),
        ) {
            let (finished, spent) = simulate(&times, &helped);
            prop_assert_eq!(finished, times.iter().map(|&time| time != HANG).collect::<Vec<_>>());
            prop_assert!(spent < 2 * 4000);
        }
    }
}
