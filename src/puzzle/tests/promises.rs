//! Built-in, generated and smaller cases keep any set of promises, and still catch every mistake.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::{assert_all_pass, builtin_cases, judge_outputs, solved};
use crate::contract::{Cell, Contract, Instance};
use crate::puzzle::blobs::{Blobs, Connectivity};
use crate::puzzle::maze::Maze;
use crate::puzzle::sudoku::Sudoku;
use crate::puzzle::{Promises, Puzzle, SeededRng};

/// Looks at the case itself, and not at what the puzzle says of it.
fn assert_kept(puzzle: &dyn Puzzle, input: &str) {
    let promises = puzzle.promises();
    let Instance::Grid(grid) = puzzle.instance(input) else { panic!("not a grid") };
    let [height, width] = grid.size();
    let border = usize::from(promises.border);
    let is_wall = |row: usize, column: usize| grid.rows[row][column] == Cell::Wall;
    let has_border = (0..height).all(|row| is_wall(row, 0) && is_wall(row, width - 1))
        && (0..width).all(|column| is_wall(0, column) && is_wall(height - 1, column));
    let ends = [grid.find(Cell::Start), grid.find(Cell::Finish)];
    let kept = [
        !promises.border || has_border,
        !promises.corners || ends == [Some([border; 2]), Some([height - 1 - border, width - 1 - border])],
        !promises.square || height == width,
        !promises.solvable || !solved(puzzle, input).starts_with("No"),
        promises.size.is_none_or(|[rows, columns]| height <= rows && width <= columns),
        !promises.exact_size || promises.size == Some([height, width]),
    ];
    assert_eq!(kept, [true; 6], "{promises:?}\n{input}");
    assert_eq!(puzzle.normalize(input).as_deref(), Ok(input));
}

fn assert_full_set(name: &str, puzzle: &dyn Puzzle, seed: u64) {
    let promises = puzzle.promises();
    let mut cases = builtin_cases(name, puzzle);
    let inputs: Vec<&str> = cases.iter().map(String::as_str).collect();
    assert!(cases.len() >= 12, "{promises:?} leaves {} cases", cases.len());
    assert_eq!(puzzle.surviving_mutants(&inputs), [], "{promises:?}");
    if promises.only_existence {
        let noes = inputs.iter().filter(|input| puzzle.has_empty_answer(input)).count();
        assert!(noes >= 6 && cases.len() - noes >= 6, "{promises:?} has {noes} noes");
    }

    let generated = puzzle.generate(&mut SeededRng::new(&seed.to_string()));
    for smaller in puzzle.smaller(&generated[0]).iter().take(40) {
        assert_kept(puzzle, smaller);
    }
    cases.extend(generated);
    for input in &cases {
        assert_kept(puzzle, input);
        let cost = puzzle.cost(input);
        assert!(cost.depth < 250 && cost.too_slow.is_none(), "{promises:?}: {cost:?}\n{input}");
    }
    let judged = judge_outputs(puzzle, &Contract::default(), &cases, |input| solved(puzzle, input));
    assert_all_pass(&judged, &format!("{promises:?}"));
}

prop_compose! {
    fn sizes(least: usize)(
        square: bool,
        exact: bool,
        size in prop::option::of([least..13, least..13]),
    ) -> Promises {
        let size = size.map(|[rows, columns]| [rows, if square { rows } else { columns }]);
        Promises { square, size, exact_size: exact && size.is_some(), ..Promises::NONE }
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 40, rng_seed: RngSeed::Fixed(1), failure_persistence: None, max_shrink_iters: 0,
        ..Default::default()
    })]

    #[test]
    fn mazes_keep_any_promises(sizes in sizes(5), border: bool, corners: bool, answers in 0..3, seed: u64) {
        let (only_existence, solvable) = (answers == 1, answers == 2);
        let promises = Promises { only_existence, border, corners, solvable, ..sizes };
        assert_full_set("maze", &Maze { promises, ..Maze::default() }, seed);
    }

    #[test]
    fn blob_grids_keep_any_promises(promises in sizes(3), corners_join: bool, seed: u64) {
        let connectivity = if corners_join { Connectivity::Eight } else { Connectivity::Four };
        assert_full_set("blobs", &Blobs { connectivity, promises }, seed);
    }
}

#[test]
fn the_smallest_and_largest_sizes_have_a_full_set() {
    for (side, corners) in [(3, false), (3, true), (40, true)] {
        let promises = Promises { size: Some([side; 2]), exact_size: true, ..Promises::NONE };
        assert_full_set("maze", &Maze { promises: Promises { corners, ..promises }, ..Maze::default() }, 1);
        assert_full_set("blobs", &Blobs { promises, ..Blobs::default() }, 1);
    }
}

#[test]
fn sudokus_keep_either_promise() {
    for only_existence in [false, true] {
        let promises = Promises { only_existence, solvable: !only_existence, ..Promises::NONE };
        assert_full_set("sudoku", &Sudoku { promises }, 1);
    }
}

#[test]
fn a_case_tells_which_promises_it_breaks() {
    let maze = Maze::default();
    assert!(maze.broken_promises("S.\n.F\n") == ["puzzle.border=true"]);
    let all = ["puzzle.border=true", "puzzle.ends=corners", "puzzle.square=true", "puzzle.solvable=true"];
    assert_eq!(maze.broken_promises("F#S\n"), all);

    let walled_in = "####\n#S.#\n#.F#\n####\n";
    assert_eq!(maze.broken_promises(walled_in), ["puzzle.ends=corners"]);
    let bordered = Maze { promises: Promises { border: true, ..Promises::NONE }, ..maze };
    assert!(bordered.broken_promises(walled_in).is_empty());

    assert_eq!(Blobs::default().broken_promises("1 0\n"), ["puzzle.square=true"]);
    let unsolvable = include_str!("../../../fixtures/sudoku/no-solution.in");
    assert_eq!(Sudoku::default().broken_promises(unsolvable), ["puzzle.solvable=true"]);
}

#[test]
fn a_fixture_that_breaks_a_promise_is_refused_with_its_name() {
    for (promises, name) in [
        (Promises { border: true, ..Promises::NONE }, "puzzle.border"),
        (Promises { corners: true, ..Promises::NONE }, "puzzle.ends"),
        (Promises { square: true, ..Promises::NONE }, "puzzle.square"),
        (Promises { solvable: true, ..Promises::NONE }, "puzzle.solvable"),
        (Promises { size: Some([3, 3]), ..Promises::NONE }, "puzzle.size"),
    ] {
        let error = Maze { promises, ..Maze::default() }.normalize("F#.S\n").unwrap_err();
        assert!(error.contains(name), "{error}");
    }
}
