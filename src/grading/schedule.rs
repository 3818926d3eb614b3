//! The order in which a program's cases are run, and the time that each gets.
//!
//! Cases run from the smallest up, each with the whole limit, until one uses it up. So a program that is only
//! slow loses no case that is smaller than one which it could not finish. The rest get `ShortLimits`.

use std::time::{Duration, Instant};

use super::time_limits::{ShortLimits, work};
use crate::contract::Instance;
use crate::language::{Runner, Start};
use crate::model::{Case, Clock, Ending, Outcome, TimeLimit};
use crate::sandbox::SandboxError;

/// A program that finishes nothing in a short limit may only be slow to start, so this many cases get half of a
/// whole one.
const SECOND_CHANCES: usize = 3;

struct Schedule<'a> {
    runner: &'a mut Runner,
    start: Start,
    cases: &'a [Case],
    instances: &'a [Instance],
    whole: TimeLimit,
    short: ShortLimits,
    outcomes: Vec<Option<Outcome>>,
    stopped: Vec<Stopped>,
}

/// A case that ran out of a short limit.
struct Stopped {
    index: usize,
    clock: Clock,
    had: Duration,
}

/// One outcome for each case, in the cases' own order. `start` becomes cold if a case needs a long time.
pub fn run_all(
    runner: &mut Runner,
    start: &mut Start,
    cases: &[Case],
    instances: &[Instance],
) -> Result<Vec<Outcome>, SandboxError> {
    let whole = runner.time_limit();
    let short = ShortLimits::new(whole, cases.len());
    let (outcomes, stopped) = (vec![None; cases.len()], Vec::new());
    let mut schedule = Schedule { runner, start: *start, cases, instances, whole, short, outcomes, stopped };
    let mut order: Vec<usize> = (0..cases.len()).collect();
    order.sort_by_key(|&index| work(&cases[index]));

    let mut has_hung = false;
    for index in order {
        if has_hung {
            schedule.run_short(index, schedule.short.of(&cases[index]))?;
        } else if *start == Start::Warm && schedule.runner.can_run_warm() {
            // Only a cold run may cost a mark, so the whole limit is spent on that, and not twice.
            if schedule.run(index, whole / 4, Start::Warm)? {
                has_hung = schedule.run(index, whole, Start::Cold)?;
                if !has_hung {
                    *start = Start::Cold;
                    return run_all(runner, start, cases, instances);
                }
            }
        } else {
            has_hung = schedule.run(index, whole, Start::Cold)?;
        }
    }
    schedule.give_second_chances()?;
    schedule.rerun_with_longer_limits()?;
    Ok(schedule.outcomes.into_iter().flatten().collect())
}

impl Schedule<'_> {
    /// Whether the case ran out of time.
    fn run(&mut self, index: usize, limit: TimeLimit, start: Start) -> Result<bool, SandboxError> {
        let began = Instant::now();
        self.runner.set_time_limit(limit);
        let outcome = self.runner.run(&self.instances[index], start);
        self.runner.set_time_limit(self.whole);
        let outcome = outcome?;
        if outcome.ran_to_the_end() {
            self.short
                .note_finished(&self.cases[index], TimeLimit { cpu: outcome.cpu, wall: began.elapsed() });
        }
        let has_timed_out = outcome.has_timed_out();
        self.outcomes[index] = Some(outcome);
        Ok(has_timed_out)
    }

    fn run_short(&mut self, index: usize, limit: TimeLimit) -> Result<(), SandboxError> {
        self.stopped.retain(|it| it.index != index);
        self.run(index, limit, self.start)?;
        if let Some(Outcome { ending: Ending::Timeout(clock, had), .. }) = &mut self.outcomes[index]
            && *had < self.whole.on(*clock)
        {
            self.stopped.push(Stopped { index, clock: *clock, had: *had });
            *clock = Clock::Short;
        }
        Ok(())
    }

    fn give_second_chances(&mut self) -> Result<(), SandboxError> {
        let apart = self.stopped.len().div_ceil(SECOND_CHANCES).max(1);
        let chosen: Vec<usize> = self.stopped.iter().step_by(apart).map(|it| it.index).collect();
        for index in chosen {
            if !self.short.has_finished_any() {
                self.run_short(index, self.whole / 2)?;
            }
        }
        Ok(())
    }

    /// A case that finished later may show that an earlier one had too little time.
    fn rerun_with_longer_limits(&mut self) -> Result<(), SandboxError> {
        loop {
            // A case that had half of its limit had twice the time that was expected of it.
            let had_too_little =
                |it: &&Stopped| it.had * 2 < self.short.of(&self.cases[it.index]).on(it.clock);
            let Some(&Stopped { index, .. }) = self.stopped.iter().find(had_too_little) else {
                return Ok(());
            };
            self.run_short(index, self.short.of(&self.cases[index]))?;
        }
    }
}
