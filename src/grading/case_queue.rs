//! Which of a program's cases is to run next, and with what limit. Pure: `schedule` does the running.
//!
//! The program's own worker takes cases from the smallest up. Each may have the whole limit, until one uses
//! it up. So a program that is only slow loses no case that is smaller than one which it could not finish.
//! The rest get `ShortLimits`.
//!
//! Idle workers run ahead, from the largest case down. What they find is only looked at when the case's turn
//! comes, and only used if that turn would have ended in the same way. So they change no mark.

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
    /// An idle worker has it now.
    is_running: bool,
    /// The latest.
    outcome: Option<Outcome>,
    /// An idle worker's run, with the wall time that it took.
    ahead: Option<(Outcome, Duration)>,
}

/// One run to make.
#[derive(Debug, Clone, Copy)]
pub struct Turn {
    pub index: usize,
    pub limit: TimeLimit,
    pub kind: TurnKind,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum TurnKind {
    /// If it runs out of its limit, it is owed the whole one.
    FirstTry,
    Short,
    SecondChance,
}

impl CaseQueue {
    /// `work` is the reference's work on each case.
    pub fn new(whole: TimeLimit, work: &[usize], loading: Duration) -> Self {
        let waiting =
            |(index, &work)| QueuedCase { index, work, is_running: false, outcome: None, ahead: None };
        let mut entries: Vec<QueuedCase> = work.iter().enumerate().map(waiting).collect();
        entries.sort_by_key(|entry| entry.work);
        let short = ShortLimits::new(whole, entries.len(), loading);
        Self { whole, short, entries, slowest: Duration::ZERO, has_hung: false, second_chances_given: 0 }
    }

    /// For the program's own worker. `None` if nothing is left, or if it must first wait for an idle worker.
    pub fn take_smallest(&mut self) -> Option<Turn> {
        loop {
            let (place, turn) = self.next_turn()?;
            let entry = &mut self.entries[place];
            if entry.is_running {
                return None;
            }
            self.second_chances_given += usize::from(turn.kind == TurnKind::SecondChance);
            match entry.ahead.take().filter(|(outcome, wall)| turn.would_end_in(outcome, *wall)) {
                Some((outcome, wall)) => self.finish(turn.index, turn.limiting(outcome), wall),
                None => return Some(turn),
            }
        }
    }

    /// Ends a turn of the program's own worker.
    pub fn finish(&mut self, index: usize, outcome: Outcome, wall: Duration) {
        let Some(entry) = self.entries.iter_mut().find(|entry| entry.index == index) else { return };
        if outcome.ran_to_the_end() {
            self.short.note_finished(entry.work, TimeLimit { cpu: outcome.cpu, wall });
            // A program that sleeps is allowed about twice the CPU limit.
            self.slowest = self.slowest.max(outcome.cpu).max(wall / 2);
        }
        entry.outcome = Some(outcome);
    }

    /// For an idle worker. Its limit has some to spare, since the case's own may yet grow a little.
    pub fn take_largest(&mut self) -> Option<(usize, TimeLimit)> {
        let place = self.open_to_idle_workers().last()?;
        let entry = &mut self.entries[place];
        entry.is_running = true;
        let TimeLimit { cpu, wall } = self.short.of(entry.work);
        let (cpu, wall) = ((cpu * 3 / 2).min(self.whole.cpu), (wall * 3 / 2).min(self.whole.wall));
        Some((entry.index, TimeLimit { cpu, wall }))
    }

    /// Ends an idle worker's run, which has no outcome if its sandbox failed.
    pub fn finish_ahead(&mut self, index: usize, run: Option<(Outcome, Duration)>) {
        if let Some(entry) = self.entries.iter_mut().find(|entry| entry.index == index) {
            (entry.is_running, entry.ahead) = (false, run);
        }
    }

    /// How many cases an idle worker could take now.
    pub fn waiting(&self) -> usize {
        self.open_to_idle_workers().count()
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

    /// Depends only on the turns that have been finished, and so not on any idle worker.
    fn next_turn(&self) -> Option<(usize, Turn)> {
        let turn =
            |place: usize, limit, kind| (place, Turn { index: self.entries[place].index, limit, kind });
        match self.entries.iter().position(|entry| self.is_owed_a_run(entry)) {
            Some(place) if self.has_hung => {
                Some(turn(place, self.short.of(self.entries[place].work), TurnKind::Short))
            }
            Some(place) => Some(turn(place, first_try(self.whole, self.slowest), TurnKind::FirstTry)),
            None => Some(turn(self.second_chance()?, self.whole / 2, TurnKind::SecondChance)),
        }
    }

    /// It has not run yet, or later cases have shown that it had too little time.
    fn is_owed_a_run(&self, entry: &QueuedCase) -> bool {
        match entry.outcome.as_ref().map(|outcome| &outcome.ending) {
            None => true,
            // A case that had half of its limit had twice the time that was expected of it.
            Some(&Ending::Timeout(clock, had)) => had * 2 < self.short.of(entry.work).on(clock),
            Some(_) => false,
        }
    }

    /// The places of the cases that have not had a turn, less the first, which is the own worker's.
    fn open_to_idle_workers(&self) -> impl Iterator<Item = usize> {
        let is_open = |&place: &usize| {
            let entry = &self.entries[place];
            match entry.ahead.as_ref().map(|(outcome, _)| &outcome.ending) {
                _ if entry.is_running => false,
                None => true,
                Some(&Ending::Timeout(clock, had)) => had < self.short.of(entry.work).on(clock),
                Some(_) => false,
            }
        };
        (0..self.entries.len()).filter(|&place| self.entries[place].outcome.is_none()).skip(1).filter(is_open)
    }

    /// The chances go to cases of different sizes: the middle one of each third of those that were stopped.
    fn second_chance(&self) -> Option<usize> {
        if self.short.has_finished_any() || self.second_chances_given == SECOND_CHANCES {
            return None;
        }
        let had_less = |&place: &usize| match self.entries[place].outcome.as_ref().map(|it| &it.ending) {
            Some(&Ending::Timeout(clock, had)) => had < (self.whole / 2).on(clock),
            _ => false,
        };
        let stopped: Vec<usize> = (0..self.entries.len()).filter(had_less).collect();
        stopped.get(stopped.len() * (2 * self.second_chances_given + 1) / (2 * SECOND_CHANCES)).copied()
    }
}

impl Turn {
    /// Whether a run that had some other limit shows how this turn would end.
    fn would_end_in(&self, outcome: &Outcome, wall: Duration) -> bool {
        match (self.kind, &outcome.ending) {
            (TurnKind::FirstTry, _) => !outcome.has_timed_out(),
            (_, &Ending::Timeout(clock, had)) => had >= self.limit.on(clock),
            _ => outcome.cpu < self.limit.cpu && wall < self.limit.wall,
        }
    }

    /// A run that was stopped later than this turn would have been counts as stopped at this turn's limit.
    fn limiting(&self, mut outcome: Outcome) -> Outcome {
        if let Ending::Timeout(clock, had) = &mut outcome.ending {
            *had = self.limit.on(*clock);
        }
        outcome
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
        let mut queue = CaseQueue::new(WHOLE, &vec![1; times.len()], Duration::ZERO);
        let mut spent = Duration::ZERO;
        let mut run = |index: usize, limit: TimeLimit| {
            let cpu = Duration::from_millis(times[index]).min(limit.cpu);
            spent += cpu;
            let ending = if cpu < limit.cpu { Ending::Finished(0) } else { Ending::Timeout(Clock::Cpu, cpu) };
            (Outcome { ending, cpu, ..Outcome::of_output(Vec::new()) }, cpu)
        };
        for &is_helped in helped.iter().cycle() {
            if is_helped && let Some((index, limit)) = queue.take_largest() {
                queue.finish_ahead(index, Some(run(index, limit)));
            }
            let Some(turn) = queue.take_smallest() else { break };
            let mut ran = run(turn.index, turn.limit);
            if turn.kind == TurnKind::FirstTry && ran.0.has_timed_out() {
                ran = run(turn.index, WHOLE);
                if ran.0.has_timed_out() {
                    queue.note_hang();
                }
            }
            queue.finish(turn.index, ran.0, ran.1);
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
        fn idle_workers_change_no_verdict(
            times in prop::collection::vec(prop_oneof![Just(HANG), 0..60u64, 0..300u64, 0..5000u64], 1..30),
            helped in prop::collection::vec(any::<bool>(), 1..9),
        ) {
            prop_assert_eq!(simulate(&times, &helped).0, simulate(&times, &[false]).0);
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
