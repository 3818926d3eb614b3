//! What the way a program ended does to its verdict.

use crate::model::{Clock, Diagnostic, Ending, FaultKind, Limits, Outcome, Verdict, VerdictKind};
use crate::text;

/// `answer` is the verdict on the output alone.
pub fn rule(mut answer: Verdict, outcome: &Outcome, limits: Limits) -> Verdict {
    let seconds = |time: &std::time::Duration| text::marks(time.as_secs_f64());
    match &outcome.ending {
        Ending::Finished(0) => answer,
        Ending::Finished(status) => {
            if answer.kind == VerdictKind::NoAnswer {
                answer.message.push_str(&format!(" (it ended with exit status {status})"));
            }
            answer
        }
        // Waiting for Enter after the answer is harmless. With no answer, the failed read is the cause.
        Ending::EndOfInput(_) if answer.kind != VerdictKind::NoAnswer => answer,
        Ending::EndOfInput(diagnostic) => Verdict {
            fault: Some(FaultKind::EndOfInput),
            ..failed(VerdictKind::RuntimeError, "read past the end of the input", diagnostic)
        },
        Ending::OutOfRange(diagnostic) => Verdict {
            fault: Some(FaultKind::OutOfRange),
            ..failed(VerdictKind::RuntimeError, "crashed", diagnostic)
        },
        Ending::Crashed(diagnostic) => failed(VerdictKind::RuntimeError, "crashed", diagnostic),
        Ending::StackOverflow(diagnostic) => {
            failed(VerdictKind::StackOverflow, "the recursion went too deep", diagnostic)
        }
        Ending::Unsupported(diagnostic) => {
            failed(VerdictKind::Undecided, "could not be run here", diagnostic)
        }
        Ending::Timeout(Clock::Cpu, limit) => Verdict::new(
            VerdictKind::Timeout,
            format!("was still running after {} s of CPU time", seconds(limit)),
        ),
        Ending::Timeout(Clock::Wall, limit) => Verdict::new(
            VerdictKind::Timeout,
            format!("was still sleeping or waiting after {} s", seconds(limit)),
        ),
        Ending::Timeout(Clock::Short, _) => Verdict::stopped_early(),
        Ending::NoReturn(diagnostic) => Verdict::of_diagnostic(VerdictKind::NoAnswer, diagnostic),
        Ending::MemoryLimit => Verdict::new(
            VerdictKind::MemoryLimit,
            format!("needed more than {} MB of memory", limits.memory_mb),
        ),
        Ending::OutputLimit => Verdict::new(
            VerdictKind::OutputLimit,
            format!("printed more than {} MB, so it was stopped and its output cut", limits.output_mb),
        ),
    }
}

/// How one of the author's programs failed to finish, to follow its name in a sentence.
pub fn failure(outcome: &Outcome, limits: Limits) -> String {
    let verdict = rule(Verdict::new(VerdictKind::NoAnswer, "failed"), outcome, limits);
    verdict
        .location
        .map_or_else(|| verdict.message.clone(), |location| format!("{} ({location})", verdict.message))
}

fn failed(kind: VerdictKind, lead: &str, diagnostic: &Diagnostic) -> Verdict {
    let message = if diagnostic.message.is_empty() {
        lead.to_owned()
    } else {
        format!("{lead}: {}", diagnostic.message)
    };
    Verdict::of_diagnostic(kind, &Diagnostic { message, ..diagnostic.clone() })
}
