//! An exercise's limits as the sandbox takes them, and what going over one means.

use std::time::Duration;

use crate::model::{Clock, Diagnostic, Ending, Language, Limits};
use crate::sandbox::{Bounds, Limit};

/// For a compiler, or a runtime that is starting: many times what any honest submission needs.
pub(super) const GENEROUS: Bounds = Bounds {
    cpu: Duration::from_secs(60),
    wall: Duration::from_secs(180),
    memory_bytes: 2 << 30,
    output_bytes: 4 << 20,
};

/// How much is kept of the output of a run that did not finish.
const KEPT_BYTES: usize = 256 << 10;

/// For one case, before the runtime's own memory is added.
pub(super) fn for_case(limits: &Limits, language: Language) -> Bounds {
    let cpu = Duration::from_secs_f64(limits.cpu_seconds * super::time_factor(language));
    Bounds {
        cpu,
        wall: cpu * 2 + Duration::from_secs(2),
        memory_bytes: limits.memory_mb << 20,
        output_bytes: limits.output_mb << 20,
    }
}

/// For starting a server: time to spare, but the memory limit that its cases inherit.
pub(super) fn for_server(case: &Bounds) -> Bounds {
    Bounds { cpu: GENEROUS.cpu, wall: GENEROUS.wall, ..*case }
}

pub(super) fn ending(limit: Limit, bounds: &Bounds, limits: &Limits) -> Ending {
    let crash = |message: String| Ending::Crashed(Diagnostic { message, ..Diagnostic::default() });
    match limit {
        Limit::Cpu => Ending::Timeout(Clock::Cpu, bounds.cpu),
        Limit::Wall => Ending::Timeout(Clock::Wall, bounds.wall),
        Limit::Memory => Ending::MemoryLimit,
        Limit::Output => Ending::OutputLimit,
        Limit::Disk => crash(format!("stopped for writing more than {} MB of files", limits.disk_mb)),
        Limit::Processes => crash("stopped for starting too many processes or threads".to_owned()),
    }
}

/// The start and the end of a long output, in whole lines where it has any.
pub(super) fn cut(output: Vec<u8>) -> Vec<u8> {
    if output.len() <= KEPT_BYTES {
        return output;
    }
    let (head, tail) = (&output[..KEPT_BYTES / 2], &output[output.len() - KEPT_BYTES / 2..]);
    let head = head.iter().rposition(|&byte| byte == b'\n').map_or(head, |end| &head[..end]);
    let tail = tail.iter().position(|&byte| byte == b'\n').map_or(tail, |end| &tail[end + 1..]);
    let left_out = (output.len() - head.len() - tail.len()).div_ceil(1024);
    [head, format!("\n… {left_out} KB of output cut here …\n").as_bytes(), tail].concat()
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_long_output_keeps_both_ends_and_says_so() {
        let output: String = (0..100_000).map(|line| format!("line {line}\n")).collect();
        let kept = String::from_utf8(super::cut(output.into_bytes())).unwrap();
        assert!(kept.starts_with("line 0\n") && kept.ends_with("line 99999\n") && kept.len() < 257 << 10);
        assert_eq!(
            kept.lines().filter(|line| !line.starts_with("line ")).collect::<Vec<_>>(),
            ["… 808 KB of output cut here …"]
        );
    }
}
