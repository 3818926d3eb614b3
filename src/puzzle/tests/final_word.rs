//! What a program says last is its answer, and ordinary text round it changes nothing.

use std::sync::LazyLock;

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use super::{builtin_cases, judge_outputs, solved};
use crate::contract::Contract;
use crate::model::VerdictKind;
use crate::puzzle::blobs::Blobs;
use crate::puzzle::hanoi::Hanoi;
use crate::puzzle::maze::Maze;
use crate::puzzle::sudoku::Sudoku;
use crate::puzzle::{Puzzle, Verdicts};

/// `%` is a number that changes with the case.
const BEFORE: &[&str] = &[
    "",
    "Enter the input: ",
    "Please enter a number (1 to 20)\n",
    "=== CS 101, Lab 4 ===\nName: A. Student\n",
    "Read % rows and 4 columns\n",
    "Loading input.txt... done\n",
    "Welcome! This program does not use any loops.\n",
    "Solving, please wait...\n\nResult:\n",
    "How big is it? ",
    "Size: % x 7\n",
    "请输入：",
    "Unsolved puzzle:\n",
];

const AFTER: &[&str] = &[
    "",
    "Done.\n",
    "Time: 0.00% s\n",
    "Elapsed time is % ms\n",
    "% recursive calls, maximum depth 7\n",
    "Press Enter to exit",
    "Thank you for using my program. Goodbye!\n",
    "No errors.\n",
    "Finished without any problems\n",
    "None\n",
    "-----\n",
    "Unreachable cells: %\n",
    "EOFError: EOF when reading a line\n",
];

const ERRORS: &[&str] = &[
    "Error: list index out of range",
    "Traceback (most recent call last):\n  File \"a.py\", line 3\nNameError: name 'path' is not defined",
    "Exception in thread \"main\" java.lang.NullPointerException",
    "Error: object of type 'NoneType' has no len()",
    "Something went wrong",
    "TODO",
    "Not implemented yet",
    "division by zero",
    "pop from empty list",
];

const DENIALS: &[&str] = &[
    "No solution",
    "Sorry, there is no answer.",
    "Impossible!",
    "false",
    "Verification failed",
    "Just kidding, no valid solution exists",
];

type Sample = (Box<dyn Puzzle>, Vec<String>);

/// Each puzzle with a few of its cases, some with no answer.
static PUZZLES: LazyLock<[Sample; 4]> = LazyLock::new(|| {
    let few = |name: &str, puzzle: Box<dyn Puzzle>| {
        let mut cases = builtin_cases(name, puzzle.as_ref());
        cases.sort_by_key(|input| puzzle.size(input));
        let (empty, others): (Vec<_>, Vec<_>) = cases.into_iter().partition(|it| puzzle.has_empty_answer(it));
        (puzzle, others.into_iter().take(6).chain(empty.into_iter().take(2)).collect())
    };
    [
        few("hanoi", Box::<Hanoi>::default()),
        few("maze", Box::<Maze>::default()),
        few("blobs", Box::<Blobs>::default()),
        few("sudoku", Box::<Sudoku>::default()),
    ]
});

fn judge((puzzle, cases): &Sample, print: impl Fn(&str, String) -> String) -> Verdicts {
    let printed =
        |input: &str| print(input, solved(puzzle.as_ref(), input)).replace('%', &input.len().to_string());
    judge_outputs(puzzle.as_ref(), &Contract::default(), cases, printed)
}

/// Ways to follow a right answer with a different one.
fn other_answers(puzzle: usize, input: &str, right: &str) -> Vec<String> {
    match puzzle {
        0 => ["Move disk 1 from peg C to peg A", "C -> B", "Finally, move disk 1 from C to B"]
            .map(String::from)
            .into(),
        1 => vec![
            right.replacen(
                if input.contains('#') { '#' } else { '*' },
                if input.contains('#') { "*" } else { "." },
                1,
            ),
            input.to_owned(),
            format!("Answer:\n{input}"),
            "Path: up up up left".to_owned(),
        ],
        2 => {
            let other = right.trim().parse::<u32>().unwrap() + 1;
            ["Answer: N", "N", "The result is N", "There are N blobs", "Total: N", "or N"]
                .map(|it| it.replace('N', &other.to_string()))
                .into()
        }
        _ => vec![
            right.replacen('1', "2", 1),
            right.replacen('1', "0", 1),
            format!("Solution:\n{}", right.replacen('5', "0", 3)),
        ],
    }
}

#[test]
fn ordinary_text_round_a_right_answer_changes_nothing_with_or_without_other_cases() {
    let pairs = (0..BEFORE.len().max(AFTER.len())).flat_map(|at| [(at, 0), (0, at), (at, at)]);
    let mut faults = Vec::new();
    for (sample, (before, after)) in PUZZLES.iter().flat_map(|it| pairs.clone().map(move |pair| (it, pair))) {
        let (before, after) = (BEFORE[before % BEFORE.len()], AFTER[after % AFTER.len()]);
        let print = |input: &str| {
            format!("{before}{}{after}", solved(sample.0.as_ref(), input))
                .replace('%', &input.len().to_string())
        };
        let alone = |at: usize| {
            judge_outputs(sample.0.as_ref(), &Contract::default(), &sample.1[at..=at], print).verdicts
        };
        let together = judge_outputs(sample.0.as_ref(), &Contract::default(), &sample.1, print).verdicts;
        let all = [together, alone(0), alone(sample.1.len() - 1)].concat();
        faults.extend(
            all.iter()
                .enumerate()
                .find(|(_, it)| !it.passed())
                .map(|(at, it)| format!("{before:?} {after:?} {at}: {}", it.message)),
        );
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn only_a_known_negation_says_that_there_is_none() {
    for sample in [&PUZZLES[1], &PUZZLES[3]] {
        let kind = |words: &str| {
            let print =
                |input: &str, right| if sample.0.has_empty_answer(input) { words.to_owned() } else { right };
            judge(sample, print).verdicts.pop().unwrap().kind
        };
        assert!(ERRORS.iter().all(|error| kind(error) == VerdictKind::NoAnswer));
        assert!(matches!(
            kind("You made it out of the maze"),
            VerdictKind::WrongAnswer | VerdictKind::NoAnswer
        ));
        for unknown in ["Path length is 12", "The mouse will starve", "Hupsista, umpikuja"] {
            assert_eq!(kind(unknown), VerdictKind::Undecided, "{unknown}");
        }
    }
}

#[test]
fn a_remark_with_a_no_in_it_never_fails_a_right_answer() {
    let remarks =
        ["Note: diagonal moves are not possible", "Multiple solutions do not exist", "No straight path"];
    for (sample, remark) in PUZZLES.iter().flat_map(|it| remarks.map(|remark| (it, remark))) {
        for verdict in judge(sample, |_, right| format!("{right}{remark}\n")).verdicts {
            assert!(
                verdict.passed() || verdict.kind == VerdictKind::Undecided,
                "{remark}: {}",
                verdict.message
            );
        }
    }
}

#[test]
fn two_counts_in_one_wording_are_rivals_but_a_running_count_is_not() {
    let all_pass = |counts: fn(u32) -> Vec<u32>| {
        let lines = |right: String| {
            counts(right.trim().parse().unwrap()).into_iter().map(|it| format!("Blobs: {it}\n"))
        };
        judge(&PUZZLES[2], |_, right| lines(right).collect()).verdicts.iter().all(|it| it.passed())
    };
    assert!(all_pass(|right| (0..=right).collect()));
    assert!(!all_pass(|right| vec![right + 1, right]));
}

#[test]
fn a_bare_yes_or_no_is_told_so_and_names_the_setting() {
    for sample in [&PUZZLES[1], &PUZZLES[3]] {
        let judged =
            judge(sample, |input, _| if sample.0.has_empty_answer(input) { "No" } else { "Yes" }.to_owned());
        assert!(judged.verdicts[0].message.contains("but did not show it"), "{}", judged.verdicts[0].message);
        assert_eq!(
            (judged.allowed_by.as_deref(), judged.mistakes),
            (Some("puzzle.answer=exists"), Vec::new())
        );
        assert_eq!(judge(sample, |_, _| "Yes".to_owned()).allowed_by, None);
    }
}

#[test]
fn eight_megabytes_take_no_longer_than_their_size_explains() {
    let seconds = |(puzzle, cases): &Sample, unit: &str, bytes: usize| {
        let start = std::time::Instant::now();
        judge_outputs(puzzle.as_ref(), &Contract::default(), &cases[..1], |_| {
            unit.repeat(bytes / unit.len())
        });
        start.elapsed().as_secs_f64()
    };
    for (at, sample) in PUZZLES.iter().enumerate() {
        // Only Hanoi's answer can fill an output. Of the others' only the ends are read.
        let (bytes, units) = if at == 0 {
            (1 << 18, &["A to C ", "1 3 "][..])
        } else {
            (8 << 20, &["(1, 2) right no 3 "][..])
        };
        for unit in units {
            let [short, long] = [bytes / 16, bytes].map(|bytes| seconds(sample, unit, bytes));
            assert!(long < 2.0 + 100.0 * short, "puzzle {at}, {unit:?}: {short} s, then {long} s");
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 200, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default()
    })]

    #[test]
    fn a_different_answer_a_denial_or_an_error_after_a_right_one_never_passes(
        puzzle in 0..4_usize, before in select(BEFORE), after in select(AFTER), which: prop::sample::Index,
    ) {
        let sample = &PUZZLES[puzzle];
        let print = |input: &str, right: String| {
            if sample.0.has_empty_answer(input) {
                return format!("{before}{right}{after}");
            }
            let mut endings = other_answers(puzzle, input, &right);
            endings.extend(DENIALS.iter().chain(ERRORS).map(|&it| it.to_owned()));
            format!("{before}{right}{}\n{after}", which.get(&endings))
        };
        for (input, verdict) in sample.1.iter().zip(judge(sample, print).verdicts) {
            let output = print(input, solved(sample.0.as_ref(), input));
            prop_assert!(sample.0.has_empty_answer(input) || !verdict.passed(), "{:?}", output);
        }
    }
}
