//! Wall time as an idle machine would have shown it, so that load does not change a mark.
//!
//! Time that a command spends asleep or blocked counts in full. While it waits for a core, only the CPU time
//! that it gets counts: a program that gets 2 ms of a core in a period of 20 ms is charged 2 ms.

use std::time::Duration;

/// How often a running command is measured.
pub const PERIOD: Duration = Duration::from_millis(20);

/// Waiting for a core or a disk still counts this little, so that nothing can wait for ever.
const WAITING_DISCOUNT: u32 = 32;

const MAX_GAP: Duration = Duration::from_millis(200);

#[derive(Default)]
pub struct Stopwatch {
    pub counted: Duration,
    elapsed: Duration,
    cpu: Duration,
}

impl Stopwatch {
    /// Takes the time and the CPU time since the start. `is_waiting` says whether the command is held up by
    /// the machine and not by itself.
    pub fn advance(&mut self, elapsed: Duration, cpu: Duration, is_waiting: impl FnOnce() -> bool) {
        // A long gap means that we were held up ourselves, or that the machine slept.
        let passed = elapsed.saturating_sub(self.elapsed).min(MAX_GAP);
        let worked = cpu.saturating_sub(self.cpu).min(passed);
        (self.elapsed, self.cpu) = (elapsed, cpu);
        let busy = worked * 2 > passed || is_waiting();
        self.counted += if busy { worked.max(passed / WAITING_DISCOUNT) } else { passed };
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after_two_seconds(cpu_each_period: Duration, waiting: bool) -> Duration {
        let mut watch = Stopwatch::default();
        (1..=100).for_each(|step| watch.advance(PERIOD * step, cpu_each_period * step, || waiting));
        watch.counted
    }

    #[test]
    fn sleeping_counts_and_waiting_for_a_core_does_not() {
        assert_eq!(after_two_seconds(Duration::ZERO, false), Duration::from_secs(2));
        assert_eq!(after_two_seconds(PERIOD / 10, true), Duration::from_millis(200));
        assert!(after_two_seconds(Duration::ZERO, true) > Duration::ZERO);
    }

    #[test]
    fn a_suspended_machine_costs_next_to_nothing() {
        let mut watch = Stopwatch::default();
        watch.advance(Duration::from_secs(3600), Duration::ZERO, || false);
        assert_eq!(watch.counted, MAX_GAP);
    }
}
