//! What is kept of a case to explain it: enough to see the fault, and bounded.

use crate::model::{Case, CaseResult, Outcome, Verdict};
use crate::text;

const INPUT_LINES: usize = 60;
const OUTPUT_LINES: usize = 40;

/// `show` keeps the input and output even if the case passed.
pub fn case_result(case: &Case, verdict: Verdict, outcome: Option<&Outcome>, show: bool) -> CaseResult {
    let shown = outcome.filter(|_| show || !verdict.passed());
    CaseResult {
        name: case.name.clone(),
        weight: case.weight,
        group: case.group.clone(),
        hidden: case.hidden,
        cpu_seconds: outcome.map_or(0.0, |outcome| outcome.cpu.as_micros() as f64 / 1e6),
        input: shown.map(|_| text::excerpt(&case.input, INPUT_LINES)),
        output: shown.map(|outcome| output_around(&outcome.stdout, verdict.output_line)),
        stderr: shown
            .filter(|outcome| !outcome.stderr.trim().is_empty())
            .map(|outcome| text::excerpt(&outcome.stderr, 20)),
        verdict,
    }
}

/// The start and the end of an output, or the start and the lines around `line`.
pub fn output_around(stdout: &[u8], line: Option<usize>) -> String {
    let output = String::from_utf8_lossy(stdout);
    let total = output.lines().count();
    let Some(line) = line.filter(|&line| {
        total > OUTPUT_LINES && line > OUTPUT_LINES / 2 && line + OUTPUT_LINES / 2 <= total + 5
    }) else {
        return text::excerpt(&output, OUTPUT_LINES);
    };
    let (head, from, to) = (5, line - 10, (line + 10).min(total));
    let lines = |from: usize, to: usize| output.lines().take(to).skip(from).map(|line| text::clip(line, 200));
    let cut = |lines: usize| (lines > 0).then(|| format!("… {} cut …", text::count(lines, "line")));
    lines(0, head)
        .chain(cut(from - head))
        .chain(lines(from, to))
        .chain(cut(total - to))
        .collect::<Vec<_>>()
        .join("\n")
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_line_at_fault_is_always_kept() {
        let output: String = (1..=100).map(|line| format!("<{line}>\n")).collect();
        for line in 1..=100 {
            let kept = super::output_around(output.as_bytes(), Some(line));
            assert!(kept.contains(&format!("<{line}>")) && kept.lines().count() <= 41, "{line}: {kept}");
        }
    }
}
