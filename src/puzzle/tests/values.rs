//! Answers that a function returned or left behind, in every form.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::{assert_all_pass, builtin_cases, judge_answers, judge_outputs, solved};
use crate::contract::{Answer, Cell, Cells, Contract, Operand, Role};
use crate::model::{Language, Value, Verdict, VerdictKind};
use crate::puzzle::blobs::Blobs;
use crate::puzzle::hanoi::Hanoi;
use crate::puzzle::maze::Maze;
use crate::puzzle::sudoku::Sudoku;
use crate::puzzle::{Promises, Puzzle, Verdicts};

fn json(text: &str) -> Value {
    Value::from_json(text).unwrap()
}

fn returned(value: Value) -> Answer {
    Answer { value, found: None, left_in: None, pegs: Vec::new(), language: Language::Python }
}

fn left_in(role: Role, value: Value, found: Option<bool>) -> Answer {
    Answer { left_in: Some(Operand::Role(role)), found, ..returned(value) }
}

fn with_cells(cells: &[(Cell, Value)]) -> Contract {
    Contract { cells: Cells(cells.iter().cloned().collect()), ..Contract::default() }
}

fn numeric_maze() -> Contract {
    with_cells(&[(Cell::Wall, Value::int(1)), (Cell::Open, Value::int(0))])
}

fn verdict(puzzle: &dyn Puzzle, contract: &Contract, input: &str, answer: &Answer) -> Verdict {
    judge_answers(puzzle, contract, &[input.to_owned()], |_| answer.clone()).verdicts.remove(0)
}

fn first_mistake(judged: &Verdicts) -> Option<&str> {
    judged.mistakes.first().map(|mistake| mistake.name.as_str())
}

/// Each move's disk and pegs, from 0.
fn moves(disks: usize, [from, via, to]: [usize; 3]) -> Vec<[usize; 3]> {
    match disks {
        0 => Vec::new(),
        _ => [moves(disks - 1, [from, to, via]), vec![[disks, from, to]], moves(disks - 1, [via, from, to])]
            .concat(),
    }
}

#[test]
fn moves_are_read_in_every_form() {
    let inputs: Vec<String> = (1..=5).map(|disks| format!("{disks}\n")).collect();
    let forms = [
        (r#"["F", "T"]"#, ["A", "B", "C"]),
        (r#"[D, "F", "T"]"#, ["L", "M", "R"]),
        (r#"["F", "T", D]"#, ["Peg 1", "Peg 2", "Peg 3"]),
        ("[D, F, T]", ["1", "2", "3"]),
        ("[F.0, T.0]", ["0", "1", "2"]),
        (r#"{"target": "T", "disk": D, "fromPeg": "F"}"#, ["a", "b", "c"]),
        (r#""FT""#, ["X", "Y", "Z"]),
        (r#""move disk D from F to T""#, ["A", "B", "C"]),
    ];
    for (form, names) in forms {
        let judge = |pegs: [usize; 3]| {
            judge_answers(&Hanoi::default(), &Contract::default(), &inputs, |input| {
                let one = |[disk, from, to]: [usize; 3]| {
                    json(
                        &form
                            .replace('D', &disk.to_string())
                            .replace('F', names[from])
                            .replace('T', names[to]),
                    )
                };
                let list =
                    Value::List(moves(input.trim().parse().unwrap(), pegs).into_iter().map(one).collect());
                let passed = if names[0] == "Peg 1" { names.map(Value::text).into() } else { Vec::new() };
                Answer { pegs: passed, ..returned(list) }
            })
        };
        assert_all_pass(&judge([0, 1, 2]), form);
        assert_eq!(first_mistake(&judge([0, 2, 1])), Some("wrong-peg"), "{form}");
        assert_eq!(first_mistake(&judge([2, 1, 0])), Some("empty-peg"), "{form}");
    }
}

#[test]
fn only_a_list_of_nothing_but_moves_passes() {
    let kind =
        |value: &str| verdict(&Hanoi::default(), &Contract::default(), "1\n", &returned(json(value))).kind;
    assert_eq!(kind("[1, 3]"), VerdictKind::Pass);
    assert_eq!(kind(r#"[[2, "A", "C"]]"#), VerdictKind::WrongAnswer);
    assert_eq!(kind(r#"[["A", "C"], ["C", "C"]]"#), VerdictKind::WrongAnswer);
    assert_eq!(kind(r#"[{"pegs": [[], [], [1]]}]"#), VerdictKind::Undecided);
    for value in ["1", "null", "[]", r#"[["A", "C"], 7]"#, r#"[[], ["A", "C"], []]"#] {
        assert_eq!(kind(value), VerdictKind::NoAnswer, "{value}");
    }
}

#[test]
fn only_the_count_itself_passes() {
    let judge =
        |value: &str| verdict(&Blobs::default(), &Contract::default(), "0 1\n", &returned(json(value)));
    assert!(judge("1").passed() && judge("1.0").passed());
    assert_eq!(judge("3").message, "counted 3 blobs, but there is 1");
    assert_eq!(judge("true").message, "returned True, which is not a count of blobs; return just the number");
    for value in ["[1]", r#"[-1, 1, "wrong"]"#, r#"["1"]"#, "1.5", "null"] {
        assert_eq!(judge(value).kind, VerdictKind::NoAnswer, "{value}");
    }
}

/// The rows of the reference's drawing of its path, with each character replaced. `None` if there is no path.
fn marked(input: &str, cell: impl Fn(char) -> Value) -> Option<Value> {
    let drawing = solved(&Maze::default(), input);
    let row = |line: &str| Value::List(line.chars().map(&cell).collect());
    (!drawing.starts_with("No")).then(|| Value::List(drawing.lines().map(row).collect()))
}

/// The cells of the reference's path in order, counted from 0.
fn path(input: &str) -> Vec<[i64; 2]> {
    let call = Contract::of(
        &crate::model::ContractSettings { call: Some("solve(grid)".into()), ..Default::default() },
        Maze::default().vocabulary(),
        Default::default(),
    );
    let contract = Contract { result: Some(crate::contract::Place::Returned), ..call.ok().unwrap() };
    let mut text = Vec::new();
    Maze::default().worded_answer(input, &contract, &mut text).unwrap();
    serde_json::from_str(&String::from_utf8(text).unwrap().replace('(', "[").replace(')', "]")).unwrap()
}

#[test]
fn a_path_is_read_as_cells_or_directions() {
    type Form<'a> = (usize, &'a dyn Fn(&[[i64; 2]]) -> Value);
    let (maze, cases) = (Maze::default(), builtin_cases("maze", &Maze::default()));
    let pairs = |cells: &[[i64; 2]], base: i64| {
        cells.iter().map(|cell| Value::List(cell.map(|index| Value::int(index + base)).into())).collect()
    };
    let directions = |cells: &[[i64; 2]], names: [&str; 4]| -> Vec<String> {
        let side = |two: &[[i64; 2]]| {
            let step = [two[1][0] - two[0][0], two[1][1] - two[0][1]];
            [[0, 1], [1, 0], [0, -1], [-1, 0]].iter().position(|&known| known == step)
        };
        cells.windows(2).filter_map(side).map(|side| names[side].to_owned()).collect()
    };
    let forms: [Form; 6] = [
        (0, &|cells| Value::List(pairs(cells, 0))),
        (1, &|cells| Value::List(pairs(cells, 1))),
        (0, &|cells| Value::List(pairs(&cells.iter().rev().copied().collect::<Vec<_>>(), 0))),
        (0, &|cells| Value::Set(pairs(cells, 0))),
        (0, &|cells| Value::text(directions(cells, ["R", "D", "L", "U"]).concat())),
        (0, &|cells| {
            Value::List(
                directions(cells, ["east", "south", "west", "north"]).into_iter().map(Value::Text).collect(),
            )
        }),
    ];
    for (number, (base, form)) in forms.into_iter().enumerate() {
        let contract = Contract { base, ..numeric_maze() };
        assert_all_pass(
            &judge_answers(&maze, &contract, &cases, |input| returned(form(&path(input)))),
            &number.to_string(),
        );

        let with_a_gap = judge_answers(&maze, &contract, &cases, |input| {
            let cells = path(input);
            returned(form(
                &[&cells[..cells.len() / 2], cells.get(cells.len() / 2 + 1..).unwrap_or_default()].concat(),
            ))
        });
        for (input, verdict) in cases.iter().zip(&with_a_gap.verdicts) {
            assert_eq!(verdict.passed(), maze.has_empty_answer(input), "form {number}\n{input}");
        }
    }
}

#[test]
fn a_path_is_read_from_a_grid_with_or_without_its_symbol() {
    let (maze, cases) = (Maze::default(), builtin_cases("maze", &Maze::default()));
    let mut with_symbol = numeric_maze();
    with_symbol.cells.0.insert(Cell::Path, Value::int(7));
    // The numbers for a wall, the path and any other cell.
    for (contract, role, [wall, on_path, other]) in [
        (&with_symbol, Role::Grid, [1, 7, 0]),
        (&with_symbol, Role::Grid, [1, 7, 3]),
        (&numeric_maze(), Role::Grid, [1, 2, 3]),
        (&numeric_maze(), Role::Blank, [0, 1, 0]),
        (&numeric_maze(), Role::Visited, [0, 1, 0]),
    ] {
        let judge = |other: i32| {
            judge_answers(&maze, contract, &cases, |input| {
                let number = |cell| {
                    Value::int(match cell {
                        '#' => wall,
                        '.' => other,
                        _ => on_path,
                    })
                };
                let grid = marked(input, number);
                let untouched = || contract.value(&Operand::Role(role), &maze.instance(input));
                left_in(role, grid.clone().unwrap_or_else(untouched), Some(grid.is_some()))
            })
        };
        assert_all_pass(&judge(other), &format!("{role:?} {on_path}"));
        assert_eq!(first_mistake(&judge(on_path)), Some("dead-ends-marked"), "{role:?} {on_path}");
    }
}

fn digits(text: &str) -> Value {
    let row = |line: &str| {
        Value::List(line.split(' ').map(|digit| Value::int(digit.parse::<u8>().unwrap())).collect())
    };
    Value::List(text.lines().map(row).collect())
}

#[test]
fn a_sudoku_is_read_from_a_returned_or_a_filled_grid() {
    let (sudoku, contract) = (Sudoku::default(), with_cells(&[(Cell::Blank, Value::int(0))]));
    let cases = builtin_cases("sudoku", &sudoku);
    let solution = |input: &str| Some(solved(&sudoku, input)).filter(|text| !text.starts_with("No"));
    let filled = |input: &str| digits(&solution(input).unwrap_or(input.to_owned()));
    let forms: [&dyn Fn(&str) -> Answer; 4] = [
        &|input| returned(solution(input).map_or(json("[]"), |text| digits(&text))),
        &|input| {
            returned(
                solution(input).map_or(Value::Nothing, |text| Value::text(text.replace([' ', '\n'], ""))),
            )
        },
        &|input| left_in(Role::Grid, filled(input), Some(solution(input).is_some())),
        &|input| left_in(Role::Grid, filled(input), None),
    ];
    for (number, form) in forms.into_iter().enumerate() {
        assert_all_pass(&judge_answers(&sudoku, &contract, &cases, form), &number.to_string());
    }
    let never_says_so =
        judge_answers(&sudoku, &contract, &cases, |input| left_in(Role::Grid, filled(input), Some(false)));
    assert_eq!(first_mistake(&never_says_so), Some("result-dropped"));
    let always_says_so =
        judge_answers(&sudoku, &contract, &cases, |input| left_in(Role::Grid, filled(input), Some(true)));
    assert_eq!(first_mistake(&always_says_so), Some("result-dropped"));

    let empty = format!("{}0\n", "0 ".repeat(8)).repeat(9);
    let stray = json(&filled(&empty).to_string().replacen('1', "-4", 1));
    let message = verdict(&sudoku, &contract, &empty, &returned(stray)).message;
    assert!(message.ends_with("holds -4, but only 1 to 9 are allowed"), "{message}");
}

#[test]
fn a_yes_or_a_no_is_read_from_a_value_or_from_words() {
    let promises = Promises { only_existence: true, ..Promises::NONE };
    let puzzles: [(&str, &dyn Puzzle); 2] =
        [("maze", &Maze { promises, ..Maze::default() }), ("sudoku", &Sudoku { promises })];
    for (name, puzzle) in puzzles {
        let (cases, contract) = (builtin_cases(name, puzzle), Contract::default());
        let pick =
            |input: &str, [yes, no]: [&'static str; 2]| if puzzle.has_empty_answer(input) { no } else { yes };
        for values in [["true", "false"], ["1", "0"], ["\"yes\"", "\"no\""]] {
            assert_all_pass(
                &judge_answers(puzzle, &contract, &cases, |input| returned(json(pick(input, values)))),
                values[0],
            );
        }
        for words in [["Solvable!", "Out of luck, no way"], ["Solver 2\nans = 1", "Solver 2\nans = 0"]] {
            assert_all_pass(
                &judge_outputs(puzzle, &contract, &cases, |input| pick(input, words).to_owned()),
                words[0],
            );
        }
        let reversed =
            judge_answers(puzzle, &contract, &cases, |input| returned(json(pick(input, ["false", "true"]))));
        assert!(reversed.verdicts.iter().all(|verdict| verdict.kind == VerdictKind::WrongAnswer), "{name}");
        let always_yes = judge_answers(puzzle, &contract, &cases, |_| returned(Value::Bool(true)));
        assert_eq!(first_mistake(&always_yes), Some("result-dropped"), "{name}");
    }
}

#[test]
fn the_worded_answer_passes_when_a_program_prints_it() {
    let maze = Maze::default();
    let letters = with_cells(&[(Cell::Wall, Value::text("X")), (Cell::Open, Value::text("_"))]);
    for (mut contract, separator) in [(numeric_maze(), ","), (numeric_maze(), ""), (letters, "")] {
        contract.layout.separator = separator.to_owned();
        let judged = judge_outputs(&maze, &contract, &builtin_cases("maze", &maze), |input| {
            let mut text = Vec::new();
            maze.worded_answer(input, &contract, &mut text).unwrap();
            assert!(!text.contains(&b'#'));
            String::from_utf8(text).unwrap()
        });
        assert_all_pass(&judged, separator);
    }
}

fn any_value() -> impl Strategy<Value = Value> {
    let leaf = prop_oneof![
        Just(Value::Nothing),
        any::<bool>().prop_map(Value::Bool),
        prop_oneof![-1..4_i64, any::<i64>()].prop_map(Value::int),
        "[ABCRD#.*é\n]{0,3}".prop_map(Value::Text),
    ];
    leaf.prop_recursive(3, 24, 4, |inner| {
        prop_oneof![
            4 => prop::collection::vec(inner.clone(), 0..4).prop_map(Value::List),
            1 => prop::collection::vec(inner.clone(), 0..4).prop_map(Value::Set),
            1 => prop::collection::vec((inner.clone(), inner), 0..4).prop_map(Value::Map),
        ]
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 500, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default()
    })]

    #[test]
    fn no_value_panics_or_passes_by_chance(value in any_value(), found: Option<bool>, is_left: bool) {
        let answer =
            if is_left { left_in(Role::Grid, value, found) } else { Answer { found, ..returned(value) } };
        let sudoku = include_str!("../../../fixtures/sudoku/backtracking.in");
        let cases: [(&dyn Puzzle, &str); 4] = [
            (&Hanoi::default(), "4\n"),
            (&Maze::default(), "S.......\n#######.\nF.......\n"),
            (&Blobs::default(), "1 0 1 0 1 0 1 0 1\n"),
            (&Sudoku::default(), sudoku),
        ];
        for (puzzle, input) in cases {
            prop_assert!(!verdict(puzzle, &numeric_maze(), input, &answer).passed());
        }
    }
}
