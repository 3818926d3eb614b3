//! The maze's fixtures, generator, reference and judge, tried together.

mod dialects;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use self::dialects::{DENIALS, DIALECTS, UNKNOWN_FORMS};
use super::check::marks;
use super::solve::MazeSearch;
use super::{Maze, MazeGrid, Symbols, generate};
use crate::contract::Contract;
use crate::model::{Ending, VerdictKind};
use crate::puzzle::Promises;
use crate::puzzle::grid::{Cell, Grid, SIDES, orders};
use crate::puzzle::{Attempt, Puzzle, SeededRng, Verdicts};

fn fixtures() -> Vec<(String, String)> {
    let folder = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/fixtures/maze")).unwrap();
    let mut paths: Vec<_> = folder.map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| path.extension().unwrap() == "in");
    paths.sort();
    let read = |path| std::fs::read_to_string(path).unwrap();
    paths.into_iter().map(|path| (read(path.clone()), read(path.with_extension("out")))).collect()
}

fn maze(input: &str) -> MazeGrid {
    MazeGrid::read(input, Symbols::default())
}

fn solved(rules: &Maze, input: &str) -> String {
    let mut out = Vec::new();
    rules.solve(input, &mut out).unwrap();
    String::from_utf8(out).unwrap()
}

fn judged<T: AsRef<[u8]>>(rules: &Maze, cases: &[(String, T)]) -> Verdicts {
    let ending = Ending::Finished(0);
    let attempts: Vec<_> = cases
        .iter()
        .map(|(input, output)| Attempt { input, output: output.as_ref(), answer: None, ending: &ending })
        .collect();
    rules.judge(&attempts, &Contract::default(), &Default::default())
}

fn verdict(input: &str, output: &str) -> VerdictKind {
    judged(&Maze::default(), &[(input.to_owned(), output)]).verdicts[0].kind
}

/// What a program prints in one dialect, after `edit` has had its way with the path.
fn printed(dialect: usize, order: usize, input: &str, edit: impl Fn(&mut Vec<Cell>)) -> (String, String) {
    let (maze, order) = (maze(input), orders().nth(order).unwrap());
    let mut search = MazeSearch::new(&maze, &order, MazeGrid::step);
    let output = match search.finish() {
        Some(mut path) => {
            edit(&mut path);
            DIALECTS[dialect](&dialects::Solved { maze: &maze, path, visited: search.visited, order })
        }
        None => DENIALS[dialect % DENIALS.len()].replace("{}", input),
    };
    (input.to_owned(), output)
}

fn assert_fair(input: &str) {
    let (maze, cost) = (maze(input), Maze::default().cost(input));
    // Trying every path bounds every order, and a program that prints them all.
    let entries = generate::entries_when_unmarking(&maze, SIDES, true);
    let bytes_if_each_step_is_printed = 2 * entries * (5 * input.len() + 100);
    assert!(cost.depth < 200 && cost.too_slow.is_none() && !maze.ends_touch(), "{input}");
    assert!(entries <= 600 && bytes_if_each_step_is_printed < 4_000_000, "{entries}\n{input}");
}

#[test]
fn fixtures_are_well_formed_current_fair_and_catch_every_mistake() {
    let (rules, fixtures) = (Maze::default(), fixtures());
    for (input, expected) in &fixtures {
        assert_eq!((&rules.normalize(input).unwrap(), &solved(&rules, input)), (input, expected));
        assert_fair(input);
    }
    let inputs: Vec<&str> = fixtures.iter().map(|(input, _)| input.as_str()).collect();
    assert_eq!(rules.surviving_mutants(&inputs), []);
    let missed: Vec<_> = rules.surviving_mutants(&["S.F\n###\n"]).into_iter().map(|(name, _)| name).collect();
    for name in [
        "missing-direction",
        "through-wall",
        "diagonal",
        "dead-ends-marked",
        "wraps-edge",
        "off-edge",
        "assumes-square",
    ] {
        assert!(missed.contains(&name), "{name} is not in {missed:?}");
    }
}

#[test]
fn paths_on_one_line_are_not_joined() {
    for output in ["DDRR RRDD ", "RRDD, DDRR", "RR DD"] {
        assert_eq!(verdict("S..\n.#.\n..F\n", output), VerdictKind::Pass, "{output}");
    }
}

#[test]
fn a_mask_is_no_list_of_cells_though_few_outputs_have_one() {
    let mut cases = vec![("S...\n###.\n###.\n###F\n".to_owned(), "1 1 1 1\n0 0 0 1\n0 0 0 1\n0 0 0 1\n")];
    cases.extend(fixtures().into_iter().map(|(input, _)| (input, "")));
    let verdict = &judged(&Maze::default(), &cases).verdicts[0];
    assert!(verdict.passed(), "{}", verdict.message);
}

#[test]
fn every_dialect_passes_on_the_fixtures() {
    let fixtures = fixtures();
    let mut failures = String::new();
    for dialect in 0..DIALECTS.len() {
        let cases: Vec<_> =
            fixtures.iter().map(|(input, _)| printed(dialect, dialect % 24, input, |_| ())).collect();
        let verdicts = judged(&Maze::default(), &cases).verdicts;
        if let Some((case, verdict)) = cases.iter().zip(verdicts).find(|(_, verdict)| !verdict.passed()) {
            failures +=
                &format!("dialect {dialect}: {}\n{}\n", verdict.message, crate::text::excerpt(&case.1, 12));
        }
    }
    assert!(failures.is_empty(), "{failures}");
}

#[test]
fn a_path_in_an_unknown_form_goes_to_review() {
    for (number, form) in UNKNOWN_FORMS.iter().enumerate() {
        let print = |input: &str| {
            let maze = maze(input);
            let mut search = MazeSearch::new(&maze, &SIDES, MazeGrid::step);
            let Some(path) = search.finish() else { return "No path".to_owned() };
            form(&dialects::Solved { maze: &maze, path, visited: search.visited, order: SIDES })
        };
        let cases: Vec<_> = fixtures().into_iter().map(|(input, _)| (input.clone(), print(&input))).collect();
        let verdicts = judged(&Maze::default(), &cases).verdicts;
        let lost = verdicts.iter().find(|it| !matches!(it.kind, VerdictKind::Pass | VerdictKind::Undecided));
        assert_eq!(lost.map(|it| &it.message), None, "form {number}");
    }
}

#[test]
fn echoes_floods_and_silence_earn_nothing() {
    let fixtures = fixtures();
    let outputs: [fn(&str) -> String; 5] = [
        str::to_owned,
        |input| input.replace('.', "*"),
        |input| input.replace('.', " "),
        |_| String::new(),
        |_| "Enter the maze (no spaces):\n".to_owned(),
    ];
    for output in outputs {
        let cases: Vec<_> = fixtures.iter().map(|(input, _)| (input.clone(), output(input))).collect();
        assert!(
            judged(&Maze::default(), &cases).verdicts.iter().all(|verdict| !verdict.passed()),
            "{}",
            cases[0].1
        );
    }
}

#[test]
fn the_last_answer_counts() {
    let (input, right, wrong) = ("S..\n.#.\n..F\n", "S**\n.#*\n..F\n", "S*.\n.**\n..F\n");
    assert_eq!(verdict(input, &format!("{wrong}\n{right}")), VerdictKind::Pass);
    assert_eq!(verdict(input, &format!("{right}It was:\n{input}")), VerdictKind::Pass);
    assert_eq!(verdict(input, &format!("{right}\n{input}")), VerdictKind::Undecided);
    assert_eq!(verdict(input, &format!("{right}Solution:\n{input}")), VerdictKind::NoAnswer);
    assert_eq!(verdict(input, &format!("No path yet\n{right}")), VerdictKind::Pass);
    assert_eq!(verdict(input, &format!("{right}\n{wrong}")), VerdictKind::WrongAnswer);
    assert_eq!(verdict(input, &format!("{right}No path\n")), VerdictKind::WrongAnswer);
    assert_eq!(verdict(input, &format!("(0,0) (0,1) (0,2) (1,2) (2,2)\n{wrong}")), VerdictKind::WrongAnswer);
    assert_eq!(verdict(input, "RRDD\nRDRD\n"), VerdictKind::WrongAnswer);
    assert_eq!(verdict(input, input), VerdictKind::NoAnswer);
    assert_eq!(verdict("S#F\n", "S#F\n"), VerdictKind::NoAnswer);
    assert_eq!(verdict("SF.\n", "SF.\n"), VerdictKind::Pass);
}

#[test]
fn a_line_that_is_always_printed_cannot_give_both_answers() {
    let rules = Maze::default();
    let always = |line: &str| {
        let output = |input| {
            if rules.has_empty_answer(input) { input.replace('.', "T") } else { solved(&rules, input) }
        };
        let fixtures = fixtures();
        let cases: Vec<_> =
            fixtures.iter().map(|(input, _)| (input.clone(), format!("{line}\n{}", output(input)))).collect();
        let passed = |empty| {
            let verdicts = judged(&rules, &cases).verdicts;
            cases
                .iter()
                .zip(verdicts)
                .any(|(case, verdict)| verdict.passed() && rules.has_empty_answer(&case.0) == empty)
        };
        [false, true].map(passed)
    };
    assert_eq!([always("No path"), always("Result:")], [[false, true], [true, false]]);
}

#[test]
fn one_dropped_result_is_named_with_its_direction() {
    let rules = Maze::default();
    let output = |input: &str| {
        let found = MazeSearch::reference(&maze(input)).finds_despite_dropping(SIDES[2]);
        if found { solved(&rules, input) } else { "No path".to_owned() }
    };
    let cases: Vec<_> = fixtures().into_iter().map(|(input, _)| (input.clone(), output(&input))).collect();
    let mistake = judged(&rules, &cases).mistakes.remove(0);
    assert!(mistake.name == "result-dropped" && mistake.hint.contains("left"), "{mistake:?}");
}

#[test]
fn a_fixed_maze_in_symbols_of_its_own_ignores_the_input() {
    let cases: Vec<_> =
        fixtures().into_iter().map(|(input, _)| (input, "Solved!\n7710\n0710\n0777\n")).collect();
    assert_eq!(judged(&Maze::default(), &cases).mistakes[0].name, "ignores-input");
}

#[test]
fn a_path_in_colour_alone_is_left_to_a_person() {
    let input = "S..\n.#.\n..F\n";
    assert_eq!(verdict(input, &"S**\n.#*\n..F\n".replace('*', "\x1b[42m.\x1b[0m")), VerdictKind::Undecided);
    assert_eq!(verdict(input, &format!("\x1b[1mMaze\x1b[0m\n{input}")), VerdictKind::NoAnswer);
}

#[test]
fn one_convention_holds_for_all_cases() {
    let input = "S..\n##.\nF..\n".to_owned();
    let from_0 = "(0,0) (0,1) (0,2) (1,2) (2,2) (2,1) (2,0)";
    let from_1 = "(1,1) (1,2) (1,3) (2,3) (3,3) (3,2) (3,1)";
    let verdicts =
        judged(&Maze::default(), &[from_0, from_0, from_1].map(|output| (input.clone(), output))).verdicts;
    assert_eq!(verdicts.iter().map(|verdict| verdict.passed()).collect::<Vec<_>>(), [true, true, false]);
}

#[test]
fn marks_on_the_walls_of_a_narrow_maze_are_seen() {
    let input = ".#\nS.\n.#\n.#\nF#\n";
    for output in [".#\nS*\n.*\n.*\nF*\n", ". #\nS *\n. *\n. *\nF *\n"] {
        let message = judged(&Maze::default(), &[(input.to_owned(), output)]).verdicts.remove(0).message;
        assert!(message.contains("through the wall"), "{message}");
    }
    assert_eq!(verdict(input, ".\nS .\n*\n*\nF\n"), VerdictKind::Pass);
}

#[test]
fn each_fault_is_explained() {
    let input = "S...\n.#.#\n...F\n";
    let explained = |output: &str| {
        let verdict = judged(&Maze::default(), &[(input.to_owned(), output)]).verdicts.remove(0);
        (verdict.message, verdict.output_line, verdict.drawing)
    };
    let drawing = "S*..\n.!.#\n.**F\n* is your path.\n! is the fault.".to_owned();
    let message = "the path goes through the wall at row 2, column 2".to_owned();
    assert_eq!(explained("Solved:\nS*..\n.*.#\n.**F\n"), (message, Some(3), Some(drawing)));
    for (output, message) in [
        ("S***\n.#*#\n..*F", "row 1, column 4 is given as part of the path, but leads nowhere"),
        ("S**.\n.#.#\n..*F", "the path breaks off at row 1, column 3, short of F"),
        ("S...\n*#.#\n***F\nNo path", "printed \"No path\", but there is one"),
        ("(0,0) (0,1) (1,2) (2,2) (2,3)", "step 2 cuts the corner from (0, 1) to (1, 2)"),
        ("(1,1) (1,2) (1,3) (3,3) (3,4)", "step 3 jumps from (1, 3) to (3, 3)"),
        ("R R R L D D R", "step 4 enters row 1, column 3 a second time"),
        ("up right up down down down down right right", "step 1 leaves the maze from row 1, column 1"),
    ] {
        assert_eq!(explained(output).0, message);
    }
}

#[test]
fn other_symbols_and_the_shortest_rule_work() {
    let rules = Maze {
        promises: Promises::NONE,
        symbols: Symbols { wall: 'X', open: ' ', start: 'A', finish: 'B', path: '.' },
        shortest: true,
    };
    let answers = |solver: &Maze| -> Vec<_> {
        fixtures()
            .iter()
            .map(|(input, _)| rules.adapt(input).unwrap())
            .map(|input| (input.clone(), solved(solver, &input)))
            .collect()
    };
    assert!(judged(&rules, &answers(&rules)).verdicts.iter().all(|verdict| verdict.passed()));
    let any_path = judged(&rules, &answers(&Maze { shortest: false, ..rules.clone() }));
    assert_eq!(any_path.allowed_by.as_deref(), Some("puzzle.shortest=false"));
    assert_eq!(rules.normalize("A X\n\nB\n").unwrap(), "A X\nB  \n");
    assert!(rules.cost("A \n B\n").several_answers && !rules.cost("A B\n   \n").several_answers);
}

#[test]
fn bad_input_names_the_row_and_the_fix() {
    let normalize = |input| Maze::default().normalize(input);
    assert_eq!(normalize("S,,#\n#, ,F\n").unwrap(), "S.#\n#.F\n");
    for (input, words) in [
        ("S.\n.", "row 2 has 1 cell"),
        ("S?F", "column 2"),
        ("S..", "finish"),
        ("SF\nS.", "second start"),
        ("", "no grid"),
    ] {
        assert!(normalize(input).unwrap_err().contains(words), "{input}");
    }
}

#[test]
fn an_open_room_is_too_slow_but_not_for_the_reference() {
    let room = |side: usize, last: &str| {
        format!("S{}\n{}{last}\n", ".".repeat(side - 1), format!("{}\n", ".".repeat(side)).repeat(side - 2))
    };
    let rules = Maze::default();
    assert!(rules.cost(&room(8, "########\n.......F")).too_slow.is_some());
    let large = room(300, &format!("{}F", ".".repeat(299)));
    assert_eq!(verdict(&large, &solved(&rules, &large)), VerdictKind::Pass);
}

#[test]
fn a_trace_ends_on_the_answer() {
    let mut frames = Vec::new();
    let mut keep = |frame: &str| {
        frames.push(frame.to_owned());
        Ok(())
    };
    Maze::default().trace("S.\n.#\nF#\n", &Contract::default(), &mut keep).unwrap();
    assert_eq!((frames[1].as_str(), frames.last().unwrap().as_str()), ("S*\n.#\nF#\n", "Sx\n*#\nF#\n"));
}

/// Whether some walk passes through all the cells that are `left`, by trying every one.
fn can_be_walked(left: &mut Grid<bool>, here: Cell, finish: Cell) -> bool {
    left[here] = false;
    let next: Vec<Cell> = left.beside(here).filter(|&next| left[next]).collect();
    let can = if here == finish {
        !left.cells.contains(&true)
    } else {
        next.into_iter().any(|next| can_be_walked(left, next, finish))
    };
    left[here] = true;
    can
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 150, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default()
    })]

    #[test]
    fn generated_cases_are_fair_and_the_reference_passes(seed: u64) {
        let rules = Maze::default();
        for input in rules.generate(&mut SeededRng::new(&seed.to_string())) {
            assert_fair(&input);
            prop_assert_eq!(verdict(&input, &solved(&rules, &input)), VerdictKind::Pass);
            for smaller in rules.smaller(&input).into_iter().take(8) {
                prop_assert_eq!(rules.normalize(&smaller), Ok(smaller));
            }
        }
    }

    #[test]
    fn a_path_passes_in_any_dialect_until_a_step_is_lost(
        seed: u64,
        dialect in 0..DIALECTS.len(),
        order in 0..24_usize,
        lost in 2..12_usize,
    ) {
        let rules = Maze::default();
        let inputs = rules.generate(&mut SeededRng::new(&seed.to_string()));
        let mut cases: Vec<_> = inputs.iter().map(|input| printed(dialect, order, input, |_| ())).collect();
        cases.push(printed(dialect, order, &inputs[0], |path| { path.remove(lost); }));
        let passed: Vec<bool> =
            judged(&rules, &cases).verdicts.iter().map(|verdict| verdict.passed()).collect();
        prop_assert_eq!(passed, [true, true, true, false], "{}", cases[3].1);
    }

    #[test]
    fn marks_pass_exactly_when_they_can_be_walked(
        cells in prop::collection::vec(prop::bool::weighted(0.9), 20),
        start in 0..10_usize,
        finish in 10..20_usize,
    ) {
        let [start, finish] = [start, finish].map(|index| [index / 5, index % 5]);
        let maze = MazeGrid { open: Grid::filled(4, 5, true), start, finish };
        let mut inside = Grid { height: 4, width: 5, cells };
        (inside[maze.start], inside[maze.finish]) = (true, true);
        let marked = inside.places().filter(|&cell| inside[cell] && !maze.is_end(cell)).collect();
        let is_accepted = marks::check(&maze, marked, 0).fault.is_none();
        prop_assert_eq!(is_accepted, can_be_walked(&mut inside, maze.start, maze.finish));
    }

    #[test]
    fn any_output_is_read_without_a_panic(
        bytes: Vec<u8>,
        text in "([-#.*SF01 ,()\\[\\]'\n\
            →é]|right|back to |Columns 1 |Column 9|99999999999999999999|-9223372036854775808|\n){0,120}",
    ) {
        for input in ["S.F\n", "S\n.\nF\n", "S#\n..\n#F\n", "S#F\n"] {
            let cases = [(input.to_owned(), &bytes[..]), (input.to_owned(), text.as_bytes())];
            prop_assert_eq!(judged(&Maze::default(), &cases).verdicts.len(), 2);
        }
    }
}
