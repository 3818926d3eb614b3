//! What is kept of a case to explain it: enough to see the fault, and bounded.

use crate::contract::{Contract, Place, ProgramInput};
use crate::exercise::Exercise;
use crate::judge::Tried;
use crate::language::Program;
use crate::model::{CallOutcome, Case, CaseResult, FileBytes, Language, Outcome, Source, Value, Verdict};
use crate::text;

const INPUT_LINES: usize = 60;
const OUTPUT_LINES: usize = 40;
/// How much of a student's code the report keeps.
const SOURCE_BYTES: usize = 200_000;

/// What went into a program on one case and what came out, as its student would see them.
pub struct Exchange {
    pub input: String,
    pub output: String,
    pub returned: Option<String>,
}

impl Exchange {
    pub fn of(
        exercise: &Exercise,
        contract: &Contract,
        case: &Case,
        outcome: &Outcome,
        verdict: &Verdict,
    ) -> Self {
        let instance = exercise.instance(case);
        let input = match &outcome.call {
            Some(_) => contract.grid_text(&instance).unwrap_or_else(|| case.input.clone()),
            None if contract.layout.has_fixed_arguments() => {
                contract.program_input(&exercise.program_instance(case, contract)).text
            }
            None => {
                let ProgramInput { text, arguments, .. } = contract.program_input(&instance);
                format!("{text}\nCommand line: {}", arguments.join(" "))
            }
        };
        let has_more_to_tell = contract.result != Some(Place::Printed);
        Self {
            input: text::excerpt(&input, INPUT_LINES),
            output: output_around(&outcome.stdout, verdict.output_line),
            returned: outcome.call.as_ref().filter(|_| has_more_to_tell).map(|call| account(call, contract)),
        }
    }
}

/// The call, what it returned, and what it left in each value that it changed.
fn account(call: &CallOutcome, contract: &Contract) -> String {
    let shown = |value: &Value| {
        // A list of pairs is more likely a path than a grid.
        let is_pair = |item: &Value| matches!(item.as_list(), Some([Value::Int(_), Value::Int(_)]));
        let is_path = value.as_list().is_some_and(|items| items.iter().all(is_pair));
        let rows = contract.rows_text(value).filter(|_| !contract.cells.0.is_empty() && !is_path);
        rows.map_or_else(
            || format!(" {}", value.shown(call.language)),
            |rows| format!("\n{}", rows.trim_end_matches('\n')),
        )
    };
    let mut lines = vec![call.shown.clone()];
    match call.outputs.as_deref() {
        None => lines.push("never returned".to_owned()),
        Some(outputs) => lines.extend(outputs.iter().map(|output| format!("returned{}", shown(output)))),
    }
    lines.extend(
        call.changed.iter().map(|changed| format!("left the {} as{}", changed.name, shown(&changed.after))),
    );
    text::excerpt(&lines.join("\n"), INPUT_LINES)
}

/// The result of a case that was never run.
pub fn unrun_case(case: &Case, verdict: Verdict) -> CaseResult {
    CaseResult {
        name: case.name.clone(),
        weight: case.weight,
        group: case.group.clone(),
        hidden: case.hidden,
        cpu_seconds: 0.0,
        input: None,
        output: None,
        returned: None,
        printed: None,
        stderr: None,
        verdict,
    }
}

/// `show` keeps the input and output even if the case passed.
pub fn case_result(
    exercise: &Exercise,
    contract: &Contract,
    (case, outcome): Tried,
    verdict: Verdict,
    show: bool,
) -> CaseResult {
    let mut result = unrun_case(case, verdict);
    result.cpu_seconds = outcome.cpu.as_micros() as f64 / 1e6;
    if show || !result.verdict.passed() {
        let Exchange { input, output, returned } =
            Exchange::of(exercise, contract, case, outcome, &result.verdict);
        (result.input, result.output, result.returned) = (Some(input), Some(output), returned);
        result.stderr = (!outcome.stderr.trim().is_empty()).then(|| text::excerpt(&outcome.stderr, 20));
    }
    result
}

/// The start and the end of an output, or the start and the lines around `line`.
fn output_around(stdout: &[u8], line: Option<usize>) -> String {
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

/// The code to show in the report, the file that was run first.
pub fn sources(files: &[FileBytes], program: Option<&Program>) -> Vec<Source> {
    let mut sources: Vec<Source> = match program {
        Some(program) => program.sources.clone(),
        None => {
            let code = files
                .iter()
                .filter(|file| Language::of_file(&file.path).is_some() && file.bytes.len() <= SOURCE_BYTES);
            code.map(|file| Source { path: file.path.clone(), text: text::decode(&file.bytes) })
                .filter(|source| !source.text.contains('\0'))
                .collect()
        }
    };
    sources.sort_by_key(|source| program.is_none_or(|program| program.main_file().path != source.path));
    let mut room = SOURCE_BYTES;
    sources.retain_mut(|source| {
        let has_room = room > 0;
        source.text = text::clip(&source.text, room);
        room = room.saturating_sub(source.text.len() + source.path.len());
        has_room
    });
    sources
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
