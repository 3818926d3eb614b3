//! What the way a program ended does to its verdict.

use crate::model::{Clock, Ending, Limits, Outcome, Problem, Ruling, Verdict};
use crate::text;

/// `answer` is the ruling on the output alone.
pub fn rule(mut answer: Ruling, outcome: &Outcome, limits: Limits) -> Ruling {
    let seconds = |time: &std::time::Duration| text::marks(time.as_secs_f64());
    match &outcome.ending {
        Ending::Finished(0) => answer,
        Ending::Finished(status) => {
            if answer.verdict == Verdict::NoAnswer {
                answer.message.push_str(&format!(" (it ended with exit status {status})"));
            }
            answer
        }
        // Waiting for Enter after the answer is harmless. With no answer, the failed read is the cause.
        Ending::EndOfInput(_) if answer.verdict != Verdict::NoAnswer => answer,
        Ending::EndOfInput(problem) => {
            failed(Verdict::RuntimeError, "end-of-input", "read past the end of the input", problem)
        }
        Ending::OutOfRange(problem) => failed(Verdict::RuntimeError, "out-of-range", "crashed", problem),
        Ending::Crashed(problem) => failed(Verdict::RuntimeError, "crash", "crashed", problem),
        Ending::StackOverflow(problem) => {
            failed(Verdict::StackOverflow, "stack-overflow", "the recursion went too deep", problem)
        }
        Ending::Unsupported(problem) => {
            failed(Verdict::Undecided, "unsupported", "could not be run here", problem)
        }
        Ending::Timeout(Clock::Cpu, limit) => Ruling::new(
            Verdict::Timeout,
            "cpu",
            format!("was still running after {} s of CPU time", seconds(limit)),
        ),
        Ending::Timeout(Clock::Wall, limit) => Ruling::new(
            Verdict::Timeout,
            "wall",
            format!("was still sleeping or waiting after {} s", seconds(limit)),
        ),
        Ending::MemoryLimit => Ruling::new(
            Verdict::MemoryLimit,
            "memory",
            format!("needed more than {} MB of memory", limits.memory_mb),
        ),
        Ending::OutputLimit => Ruling::new(
            Verdict::OutputLimit,
            "output",
            format!("printed more than {} MB, so it was stopped and its output cut", limits.output_mb),
        ),
    }
}

/// How one of the author's programs failed to finish, to follow its name in a sentence.
pub fn failure(outcome: &Outcome, limits: Limits) -> String {
    let ruling = rule(Ruling::new(Verdict::NoAnswer, "", "failed"), outcome, limits);
    ruling
        .location
        .map_or_else(|| ruling.message.clone(), |location| format!("{} ({location})", ruling.message))
}

fn failed(verdict: Verdict, kind: &'static str, lead: &str, problem: &Problem) -> Ruling {
    let message =
        if problem.message.is_empty() { lead.to_owned() } else { format!("{lead}: {}", problem.message) };
    Ruling::of_problem(verdict, kind, &Problem { message, ..problem.clone() })
}
