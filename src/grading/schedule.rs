//! Runs a program's cases as `CaseQueue` orders them, on its own worker and on any that are idle.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread::Scope;
use std::time::{Duration, Instant};

use super::case_queue::{CaseQueue, Turn, TurnKind};
use super::parallel::IdleWorkers;
use crate::contract::Instance;
use crate::language::{Runner, Start};
use crate::model::{Ending, Outcome, TimeLimit};
use crate::sandbox::SandboxError;

/// After a run this long, the rest of the cases are worth a second build.
const SLOW_RUN: Duration = Duration::from_millis(200);
/// An idle worker is called in only if this many cases wait for it.
const WORTH_SHARING: usize = 4;

pub struct Schedule<'a> {
    pub instances: &'a [Instance],
    /// The reference's work on each.
    pub work: &'a [usize],
    pub idle: &'a IdleWorkers,
    /// Builds the same program in a sandbox of its own, for an idle worker.
    pub build_copy: &'a (dyn Fn() -> Option<Runner> + Sync),
    /// Is told of the first case that uses up the whole limit.
    pub on_hang: &'a (dyn Fn(usize, &Outcome) + Sync),
}

/// Why a pass over the cases was given up.
enum Interruption {
    Sandbox(SandboxError),
    /// A fresh process did what the warm runtime could not do in the same time.
    WarmIsSlower,
}

impl From<SandboxError> for Interruption {
    fn from(error: SandboxError) -> Self {
        Self::Sandbox(error)
    }
}

/// One pass over the cases.
struct Pass<'a> {
    schedule: &'a Schedule<'a>,
    start: Start,
    whole: TimeLimit,
    queue: Mutex<CaseQueue>,
    /// How many idle workers are running its cases.
    helpers: AtomicUsize,
}

impl Schedule<'_> {
    /// One outcome for each case, in the cases' own order. `start` becomes cold if warm runs prove unfair.
    pub fn run_all(&self, runner: &mut Runner, start: &mut Start) -> Result<Vec<Outcome>, SandboxError> {
        let whole = runner.whole_limit();
        let queue = Mutex::new(CaseQueue::new(whole, self.work, runner.loading_time()));
        let pass = Pass { schedule: self, start: *start, whole, queue, helpers: AtomicUsize::new(0) };
        let result = pass.run(runner);
        runner.limit_time(whole);
        match result {
            Ok(()) => Ok(pass.queue.into_inner().unwrap_or_else(PoisonError::into_inner).into_outcomes()),
            Err(Interruption::Sandbox(error)) => Err(error),
            Err(Interruption::WarmIsSlower) => {
                *start = Start::Cold;
                self.run_all(runner, start)
            }
        }
    }
}

impl Pass<'_> {
    fn queue(&self) -> MutexGuard<'_, CaseQueue> {
        self.queue.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn next_turn(&self) -> Option<Turn> {
        self.queue().take_smallest()
    }

    fn run(&self, runner: &mut Runner) -> Result<(), Interruption> {
        // The end of a scope waits for the idle workers, whose outcomes may call for more turns.
        while let Some(first) = self.next_turn() {
            std::thread::scope(|scope| {
                let mut turns = std::iter::once(first).chain(std::iter::from_fn(|| self.next_turn()));
                turns.try_for_each(|turn| self.take_turn(runner, turn, scope))
            })?;
        }
        Ok(())
    }

    fn take_turn<'s>(
        &'s self,
        runner: &mut Runner,
        turn: Turn,
        scope: &'s Scope<'s, '_>,
    ) -> Result<(), Interruption> {
        let is_warm = self.start == Start::Warm && runner.can_run_warm();
        let (mut outcome, mut wall) = self.run_case(runner, turn.index, turn.limit, self.start)?;
        if outcome.has_timed_out() || outcome.cpu >= SLOW_RUN {
            self.call_in_idle_workers(scope);
        }
        if turn.kind == TurnKind::FirstTry
            && let Ending::Timeout(clock, had) = outcome.ending
        {
            // Only a cold run may cost a mark, so the whole limit is spent on that, and not twice.
            if is_warm || had < self.whole.on(clock) {
                (outcome, wall) = self.run_case(runner, turn.index, self.whole, Start::Cold)?;
            }
            if outcome.has_timed_out() {
                self.queue().note_hang();
                (self.schedule.on_hang)(turn.index, &outcome);
            } else if is_warm && (TimeLimit { cpu: outcome.cpu, wall }).on(clock) < had {
                return Err(Interruption::WarmIsSlower);
            }
        }
        self.queue().finish(turn.index, outcome, wall);
        Ok(())
    }

    fn call_in_idle_workers<'s>(&'s self, scope: &'s Scope<'s, '_>) {
        let wanted = self.queue().waiting() / WORTH_SHARING;
        let help = || {
            self.help();
            self.helpers.fetch_sub(1, Ordering::Relaxed);
        };
        for _ in self.helpers.load(Ordering::Relaxed)..wanted {
            self.helpers.fetch_add(1, Ordering::Relaxed);
            if !self.schedule.idle.try_spawn(scope, help) {
                self.helpers.fetch_sub(1, Ordering::Relaxed);
            }
        }
    }

    /// What goes wrong here is left for the program's own worker to do.
    fn help(&self) {
        let Some(mut runner) = (self.schedule.build_copy)() else { return };
        loop {
            let Some((index, limit)) = self.queue().take_largest() else { return };
            let run = self.run_case(&mut runner, index, limit, self.start).ok();
            let has_failed = run.is_none();
            self.queue().finish_ahead(index, run);
            if has_failed {
                return;
            }
        }
    }

    /// Also gives the wall time that it took.
    fn run_case(
        &self,
        runner: &mut Runner,
        index: usize,
        limit: TimeLimit,
        start: Start,
    ) -> Result<(Outcome, Duration), SandboxError> {
        let began = Instant::now();
        runner.limit_time(limit);
        let outcome = runner.run(&self.schedule.instances[index], start)?;
        Ok((outcome, began.elapsed()))
    }
}
