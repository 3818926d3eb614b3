//! Right grids pass in every layout and wrong ones in none; the cases are fair and catch every mistake.

mod layouts;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::flaws::{FAIR_EFFORT, FLAWS, ORDERS};
use super::generate::{EXPOSING, UNSOLVABLE};
use super::problem::Board;
use super::*;
use crate::model::{Ending, FaultKind, Verdict, VerdictKind};
use layouts::{LAYOUTS, LISTING, SURROUNDINGS};

const SUDOKU: Sudoku = Sudoku { promises: Promises::NONE };

fn fixtures() -> Vec<String> {
    let folder = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/fixtures/sudoku")).unwrap();
    let mut paths: Vec<_> = folder.map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| path.extension().is_some_and(|ending| ending == "in"));
    paths.sort();
    paths.iter().map(|path| std::fs::read_to_string(path).unwrap()).collect()
}

/// `print` is given the clues and their solution.
fn judge(inputs: &[String], print: impl Fn(&Board, Option<Board>) -> String) -> Verdicts {
    let outputs: Vec<String> =
        inputs.iter().map(|i| print(&problem::read(i), solve::solution(&problem::read(i)))).collect();
    let ending = &Ending::Finished(0);
    let attempts: Vec<_> = inputs
        .iter()
        .zip(&outputs)
        .map(|(input, o)| Attempt { input, output: o.as_bytes(), answer: None, ending })
        .collect();
    SUDOKU.judge(&attempts, &Contract::default(), &Default::default())
}

fn rule(input: &str, output: &str) -> Verdict {
    judge(&[input.to_owned()], |_, _| output.to_owned()).verdicts.remove(0)
}

fn solved(input: &str) -> Board {
    solve::solution(&problem::read(input)).unwrap()
}

fn surrounded(layout: usize, surrounding: usize, clues: &Board, answer: &str) -> String {
    let (before, after) = SURROUNDINGS[surrounding];
    format!("{before}{answer}{after}").replace("{puzzle}", &LAYOUTS[layout](clues))
}

#[test]
fn right_answers_pass_in_every_layout() {
    let mut inputs = fixtures();
    inputs.push(problem::write(&[0; 81]));
    let mut faults = Vec::new();
    let answers: Vec<_> = inputs.iter().map(|input| solve::solution(&problem::read(input))).collect();
    for (layout, surrounding) in (0..LAYOUTS.len()).flat_map(|l| (0..SURROUNDINGS.len()).map(move |s| (l, s)))
    {
        // With no clues at all, only a grid in rows can be told from the numbers round it.
        let cases = inputs.len() - usize::from(surrounding > 0 || layout == LISTING);
        let judged = judge(&inputs[..cases], |clues, _| {
            let answer = answers[inputs.iter().position(|input| problem::read(input) == *clues).unwrap()];
            surrounded(
                layout,
                surrounding,
                clues,
                &answer.map_or("No solution\n".into(), |grid| LAYOUTS[layout](&grid)),
            )
        });
        let failed = judged.verdicts.iter().enumerate().find(|(_, verdict)| {
            !verdict.passed() && (layout != LISTING || verdict.kind != VerdictKind::Undecided)
        });
        faults.extend(
            failed.map(|(case, r)| format!("layout {layout} in {surrounding}, case {case}: {}", r.message)),
        );
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn the_puzzle_may_stand_beside_its_solution() {
    let solution = problem::write(&solved(EXPOSING[0]));
    for (left, right) in [(EXPOSING[0], solution.as_str()), (solution.as_str(), EXPOSING[0])] {
        let page: String = left.lines().zip(right.lines()).map(|(l, r)| format!("{l}    {r}\n")).collect();
        assert!(rule(EXPOSING[0], &page.replace('0', ".")).passed(), "{page}");
    }
}

#[test]
fn the_last_complete_answer_counts() {
    let (input, right) = (EXPOSING[0], problem::write(&solved(EXPOSING[0])));
    let other = problem::write(&solved(EXPOSING[1]));
    assert!(rule(input, &format!("{other}\n{right}")).passed());
    assert!(rule(input, &format!("No solution\n{right}")).passed());
    assert_eq!(rule(input, &format!("{right}\n{other}")).fault, Some(FaultKind::ClueChanged));
    assert_eq!(rule(input, &format!("{right}No solution exists.\n")).fault, Some(FaultKind::FalseDenial));
}

#[test]
fn a_table_of_figures_is_not_a_second_answer() {
    let (input, right) = (EXPOSING[0], problem::write(&solved(EXPOSING[0])));
    for row in ["1 2 1 1 3 1 2 1 1\n", "1 2 3 4 5 6 7 8 9\n"] {
        assert!(rule(input, &format!("{right}Checks:\n{}", row.repeat(9))).passed(), "{row}");
        assert_eq!(rule(input, &row.repeat(9)).fault, Some(FaultKind::ClueChanged));
    }
}

#[test]
fn a_program_with_no_search_gets_no_name() {
    for echo in [false, true] {
        let print =
            |clues: &Board, _| if echo { problem::write(clues) } else { String::new() } + "No solution\n";
        assert_eq!(judge(&fixtures(), print).mistakes, []);
    }
}

#[test]
fn a_false_denial_is_quoted_without_its_prompts() {
    let verdict = rule(EXPOSING[0], &format!("{}impossible\n", "Next row: ".repeat(9)));
    assert_eq!(verdict.message, "printed \"impossible\", but there is a solution");
}

#[test]
fn none_must_be_said_in_known_words() {
    for words in ["Unsolvable!", "false", "-1", "0 solutions found", "Keine Lösung", "无解"] {
        let judged = judge(&fixtures(), |clues, solution| {
            solution.map_or(format!("{words}\n{}", problem::write(clues)), |grid| problem::write(&grid))
        });
        assert!(judged.verdicts.iter().all(Verdict::passed), "{words}");
    }
    assert_eq!(rule(UNSOLVABLE, "Drat").kind, VerdictKind::Undecided);
    assert_eq!(rule(UNSOLVABLE, "").kind, VerdictKind::NoAnswer);
    assert_eq!(rule(UNSOLVABLE, UNSOLVABLE).kind, VerdictKind::NoAnswer);
    for layout in LAYOUTS {
        assert!(!rule(UNSOLVABLE, &layout(&problem::read(UNSOLVABLE))).passed());
    }
}

#[test]
fn a_clash_is_drawn() {
    let mut grid = solved(&problem::write(&[0; 81]));
    grid[80] = grid[72];
    let verdict = rule(&problem::write(&[0; 81]), &format!("Solved:\n{}", problem::write(&grid)));
    assert_eq!(verdict.message, format!("row 9 has two {}s, in columns 1 and 9", grid[80]));
    assert_eq!(verdict.output_line, Some(10));
    let last_row = verdict.drawing.unwrap().lines().last().unwrap().replace(char::is_numeric, "n");
    assert_eq!(last_row, "[n] n  n | n  n  n | n  n [n]");
}

#[test]
fn every_case_is_quick_for_a_plain_search() {
    let generated = (0..100).flat_map(|seed| SUDOKU.generate(&mut SeededRng::new(&seed.to_string())));
    for input in fixtures().into_iter().chain(generated) {
        assert_eq!(SUDOKU.normalize(&input).as_ref(), Ok(&input));
        assert!(flaws::effort(&problem::read(&input), FAIR_EFFORT) <= FAIR_EFFORT, "{input}");
        let mut output = Vec::new();
        SUDOKU.solve(&input, &mut output).unwrap();
        assert!(rule(&input, &String::from_utf8(output).unwrap()).passed(), "{input}");
    }
}

#[test]
fn the_fixtures_catch_every_flaw_in_every_order() {
    let fixtures = fixtures();
    for (flaw, order) in FLAWS.iter().flat_map(|&flaw| ORDERS.map(|order| (flaw, order))) {
        assert!(
            EXPOSING.iter().any(|input| !flaw.gets_right(&problem::read(input), true, order)),
            "{flaw:?} {order:?}"
        );
    }
    assert_eq!(SUDOKU.surviving_mutants(&fixtures.iter().map(String::as_str).collect::<Vec<_>>()), []);
    let echo = judge(&fixtures, |clues, _| problem::write(clues));
    assert_eq!(echo.verdicts.iter().filter(|verdict| verdict.passed()).count(), 1);

    let complete = problem::write(&solved(EXPOSING[0]));
    let missed: Vec<_> = SUDOKU.surviving_mutants(&[&complete]).into_iter().map(|(name, _)| name).collect();
    let all = "digit-range no-undo no-row-check no-column-check no-box-check result-dropped ignores-input \
        clue-changed";
    assert_eq!(missed.join(" "), all);
}

#[test]
fn every_flaw_is_named_in_every_order() {
    let fixtures = fixtures();
    let mut misnamed = Vec::new();
    for (flaw, order) in FLAWS.iter().flat_map(|&flaw| ORDERS.map(|order| (flaw, order))) {
        let print = |clues: &Board, _| {
            flaw.answer(clues, order).flatten().map_or("No solution".into(), |g| problem::write(&g))
        };
        let named = judge(&fixtures, print).mistakes.first().map(|mistake| mistake.name.clone());
        if named.as_deref() != Some(flaw.mistake().name()) {
            misnamed.push(format!("{flaw:?} {order:?}: {named:?}"));
        }
    }
    assert!(misnamed.is_empty(), "{}", misnamed.join("\n"));
}

#[test]
fn easier_puzzles_have_fewer_blanks_and_the_same_kind_of_answer() {
    for input in [EXPOSING[2], UNSOLVABLE] {
        let smaller = SUDOKU.smaller(input);
        assert!(SUDOKU.size(&smaller[0]) < SUDOKU.size(input) * 2 / 3);
        for easier in smaller {
            assert!(SUDOKU.normalize(&easier).is_ok() && SUDOKU.size(&easier) < SUDOKU.size(input));
            assert_eq!(SUDOKU.has_empty_answer(&easier), SUDOKU.has_empty_answer(input));
        }
    }
}

#[test]
fn puzzles_are_read_as_people_save_them() {
    let stored = EXPOSING[0];
    let line = stored.replace([' ', '\n'], "").replace('0', ".");
    let csv = stored.replace(' ', ",").replace('0', "");
    for saved in
        [line.clone(), csv.replace(',', "\t"), csv, LAYOUTS[7](&solved(stored)), format!("Grid 01\n{stored}")]
    {
        assert_eq!(split(&saved).len(), 1);
        assert_eq!(solved(&SUDOKU.normalize(&saved).unwrap()), solved(stored), "{saved}");
    }
    for many in [
        format!("{line}\n{line}\n"),
        format!("Grid 01\n{stored}Grid 02\n{stored}"),
        format!("{stored}\n{stored}"),
    ] {
        assert_eq!(
            split(&many).iter().map(|one| SUDOKU.normalize(one).unwrap()).collect::<Vec<_>>(),
            [stored, stored]
        );
    }
    let error = |saved: &str| SUDOKU.normalize(saved).unwrap_err();
    assert!(error(&stored[2..]).starts_with("row 1 has 8 cells"));
    assert!(error(&stored[18..]).starts_with("the grid has 8 rows"));
    assert!(error(&format!("55{}", "0".repeat(79))).starts_with("row 1 has the clue 5 twice"));
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 500, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default()
    })]

    #[test]
    fn one_wrong_digit_never_passes(
        layout in 0..LAYOUTS.len(),
        surrounding in 0..SURROUNDINGS.len(),
        input in prop::sample::select(&EXPOSING[..]),
        cell in 0..81usize,
        shift in 1..10u8,
    ) {
        let mut grid = solved(input);
        grid[cell] = (grid[cell] + shift) % 10;
        let output = surrounded(layout, surrounding, &problem::read(input), &LAYOUTS[layout](&grid));
        prop_assert!(!rule(input, &output).passed(), "{}", output);
    }

    #[test]
    fn noise_never_panics_or_passes(
        bytes in prop::collection::vec(any::<u8>(), 0..300),
        cells in "([0-9]{1,9}|[ .:_\n]|Columns 1 |Column|int\\(|é){0,300}",
    ) {
        for output in [&bytes[..], cells.as_bytes()] {
            let attempt = Attempt { input: EXPOSING[0], output, answer: None, ending: &Ending::Finished(0) };
            let judged = SUDOKU.judge(&[attempt], &Contract::default(), &Default::default());
            prop_assert!(!judged.verdicts[0].passed());
        }
    }
}
