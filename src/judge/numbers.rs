//! `compare = "numbers"`: the reference's numbers, among any words.

use std::sync::LazyLock;

use regex::{Captures, Regex};

use super::Tried;
use crate::model::{Verdict, VerdictKind};
use crate::puzzle::Doubt;
use crate::reading::number::{self, CaseInput, NumberReader, is_same, numbers_in};
use crate::reading::statement::{Said, StatementReader};
use crate::reading::{Transcript, Wordings, screen};
use crate::text;

const ADVICE: &str = "print the answer last, after \"Answer:\"";

static GROUPED: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(?-u:\b)[0-9]{1,3}(?:,[0-9]{3})+(?-u:\b)").expect("a valid pattern"));

pub fn judge(tried: &[Tried], tolerance: Option<f64>, settled: &Wordings) -> Vec<Verdict> {
    let wanted: Vec<Vec<&str>> = tried.iter().map(|(case, _)| numbers_in(&case.expected)).collect();
    let texts: Vec<String> =
        tried.iter().zip(&wanted).map(|((_, it), wanted)| ungrouped(&it.stdout, wanted.len())).collect();
    let outputs: Vec<Transcript> =
        texts.iter().zip(&wanted).map(|(text, wanted)| Transcript::new(text, wanted.len())).collect();
    let given: Vec<_> =
        outputs.iter().zip(tried).map(|(output, (case, _))| (output, CaseInput::Text(&case.input))).collect();
    let reader = NumberReader::settle(&given, settled);
    let statements = StatementReader::settle(&[], settled);

    let single: Vec<usize> = (0..tried.len()).filter(|&at| wanted[at].len() == 1).collect();
    let readings: Vec<_> = single.iter().map(|&at| reader.read(given[at].0, given[at].1)).collect();
    let with_answers: Vec<_> =
        readings.iter().zip(&single).map(|(reading, &at)| (reading, wanted[at][0])).collect();
    let mut singles = readings.iter().zip(number::undecided(&with_answers, tolerance, ADVICE));

    let mut verdicts = Vec::new();
    for ((wanted, output), (case, _)) in wanted.iter().zip(&outputs).zip(tried) {
        let (got, undecided) = match (wanted.len() == 1).then(|| singles.next()).flatten() {
            Some((reading, undecided)) => {
                (Vec::from_iter(reading.answer.iter().map(|it| (it.value.clone(), it.line))), undecided)
            }
            None => (reader.read_list(output, &case.input, wanted.len()), None),
        };
        let mut verdict = undecided.unwrap_or_else(|| compare(wanted, &got, tolerance));
        if let Some((_, line)) = got.last().filter(|_| verdict.passed())
            && let Said::No(quote) | Said::Unknown(quote) = statements.retraction(output, *line)
            && !case.expected.contains(&quote.words)
        {
            verdict = Doubt::Afterword(quote).verdict("answer", ADVICE);
        }
        verdicts.push(verdict);
    }
    verdicts
}

/// In `1,024` the comma groups one number's digits, unless that would leave too few numbers.
fn ungrouped(stdout: &[u8], wanted: usize) -> String {
    let text = screen::text(stdout);
    let joined = GROUPED.replace_all(&text, |found: &Captures| found[0].replace(',', ""));
    if joined == text || numbers_in(&joined).len() < wanted { text.into_owned() } else { joined.into_owned() }
}

/// `got` are numbers with their lines. There may be more than are wanted.
fn compare(wanted: &[&str], got: &[(String, usize)], tolerance: Option<f64>) -> Verdict {
    if wanted.is_empty() {
        let message = "the expected output holds no number, so compare = \"numbers\" cannot judge it";
        return Verdict::new(VerdictKind::GraderError, message);
    }
    let is_right = |got: &[(String, usize)]| {
        wanted.iter().zip(got).all(|(wanted, got)| is_same(wanted, &got.0, tolerance))
    };
    let answer = text::clip(&wanted.join(" "), 60);
    let Some(spare) = got.len().checked_sub(wanted.len()) else {
        return match got {
            [] => Verdict::new(VerdictKind::NoAnswer, format!("printed no number as its answer; {ADVICE}")),
            _ => Verdict::new(
                VerdictKind::NoAnswer,
                format!("printed too few numbers to hold the answer, {answer}"),
            ),
        };
    };
    // Only a few places are tried, so that a long output is not slow to read.
    let mut starts = (0..=spare.min(8)).chain(spare.saturating_sub(8)..=spare);
    match starts.any(|start| is_right(&got[start..])) {
        true if spare == 0 => Verdict::pass(),
        true => Doubt::Form.verdict("answer", ADVICE),
        false => {
            let shown: Vec<&str> = got[spare..].iter().take(60).map(|(number, _)| number.as_str()).collect();
            let message = format!("printed {}, but the answer is {answer}", text::clip(&shown.join(" "), 60));
            Verdict { output_line: Some(got[spare].1), ..Verdict::new(VerdictKind::WrongAnswer, message) }
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::model::VerdictKind::{self, NoAnswer, Pass, Undecided, WrongAnswer};
    use crate::model::{Case, Outcome};

    fn verdict(input: &str, expected: &str, output: &str) -> VerdictKind {
        let case = Case { expected: expected.into(), ..Case::new("", input.into()) };
        super::judge(&[(&case, &Outcome::of_output(output.into()))], None, &Default::default())[0].kind
    }

    fn assert_verdicts(kind: VerdictKind, rows: &[[&str; 3]]) {
        for [input, expected, output] in rows {
            assert_eq!(verdict(input, expected, output), kind, "{output}");
        }
    }

    #[test]
    fn the_answer_may_stand_among_other_numbers() {
        assert_verdicts(
            Pass,
            &[
                ["2 3", "9", "A(2, 3) = 9.0 in 44 calls"],
                ["1 1", "-3", "A(1, 1) = \x1b[1m-3\x1b[0m in 4 calls"],
                ["5", "120", "Enter a number (1 to 20): The factorial of 5 is 120\nTime: 3 ms"],
                ["5", "120", "Enter a number120"],
                ["5", "120", "5! = 120"],
                ["10", "55", "fib(9) = 34\nfib(10) = 55"],
                ["4", "15", "Number of steps: 15"],
                ["4", "15", "There are 15 ways to climb 4 stairs"],
                ["4", "3", "Depth: 3"],
                ["10", "1024", "Result: 1,024"],
                ["2", "0.5", "Result: .5"],
                ["", "1 200", "[1,200]"],
                ["3", "1 1 2", "Enter n (1 to 9): The first 3 terms:\n1, 1, 2\nTook 0.2 ms"],
                ["3", "1 1 2", "1: 1\n2: 1\n3: 2"],
            ],
        );
    }

    #[test]
    fn only_the_final_answer_counts() {
        assert_verdicts(
            WrongAnswer,
            &[
                ["", "5", "debug 5\nAnswer: 6"],
                ["", "5", "5\nThe result is 6"],
                ["", "9007199254740993", "9007199254740992"],
                ["", "1 2", "1 2\nAnswer: 2 1"],
            ],
        );
        assert_verdicts(
            Undecided,
            &[["", "5", "4 5 6"], ["", "5", "5\n6"], ["", "1 2", "1 2 3"], ["", "5", "5\nError: bad"]],
        );
    }

    #[test]
    fn digits_inside_words_and_addresses_are_no_numbers() {
        let outputs =
            ["utf8", "<function f at 0x7f8a8>", "Node@8b6d", "at 10.0.0.8", "x_8", "int8_t", "8f3c"];
        assert_verdicts(NoAnswer, &outputs.map(|output| ["", "8", output]));
    }
}
