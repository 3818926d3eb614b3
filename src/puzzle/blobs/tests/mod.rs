//! The blob fixtures, generator, reference and judge, tried together.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::flaws::Flaw;
use super::problem::read as grid;
use super::{Blobs, Connectivity, solve};
use crate::contract::Contract;
use crate::model::{Ending, Verdict, VerdictKind};
use crate::puzzle::Promises;
use crate::puzzle::grid::SIDES;
use crate::puzzle::{Attempt, Puzzle, SeededRng, Verdicts};
use crate::reading::Wordings;

const BOTH: [Blobs; 2] = [
    Blobs { connectivity: Connectivity::Four, promises: Promises::NONE },
    Blobs { connectivity: Connectivity::Eight, promises: Promises::NONE },
];

/// `%n` is the count, `%w` that in words, and `%s` its plural ending; `%h`, `%c`, `%f` and `%m` are the rows,
/// columns, filled cells and largest blob; `%g` is the grid, `%l` or `%d` it labelled, `%z` it wiped; `%b` is
/// a line for each blob, `%p` a prompt for each row, and `%e` the grid with no last line end. After a `|`
/// come the wordings for 1 and for 0.
const DIALECTS: &[&str] = &[
    "%n",
    "Enter rows of 0 and 1: %n",
    "%g%n\n",
    "%n\n%z",
    "%n\n%l",
    "Grid: %gBlobs:\n%n\nLabelled:\n%l",
    "Blobs:\n%l\nTotal: %n",
    "Number of blobs in the %hx%c grid: %n",
    "The %h x %c grid has %n blob(s) covering %f cells.",
    "Found %n blobs in %h rows and %c columns",
    "Rows: %h Cols: %c Blobs: %n Largest: %m",
    "rows=%h, cols=%c, filled=%f, blobs=%n, time=0.003s",
    "Blobs (4-connected): %n\nLargest blob: %m\nAverage blob size: 2.5",
    "%bTotal blobs = %n\nTime: 3 ms",
    "%b%n",
    "%n blobs\n%b",
    "There are %n blobs.|There is 1 blob.|There are no blobs.",
    "Lab 4\nI found %w blob%s.",
    "There are %n blobs|There is a single blob|The grid is empty",
    "Groups of 1s: %n\nNumber of 1's: %f",
    "grid =\n\n%g\nans = 0\nnumBlobs = %n\nans = 0",
    "count =\n\n     %n\n\nElapsed time is 0.01 seconds.",
    "%n.000000",
    "{\"rows\": %h, \"blob_count\": %n, \"sizes\": [%m, 1]}",
    "No. of islands: %n\nCells in blobs: %f\nSingle-cell blobs: %c",
    "Blobs touching the border: %h\nAnswer: %n",
    "Exercício 3\nForam encontradas %n manchas.",
    "网格有%h行，共有%n个连通块",
    "Blobs so far: %h\nBlobs so far: %n\nDone in 12 calls",
    "*** BLOB COUNTER v2 ***\n\x1b[1m%n\x1b[0m connected components\nPress Enter to exit",
    "Blobs: %n\nBlob map:\n%d",
    "Found a blob!\n%n",
    "Hay %n manchas|Hay una mancha|No hay manchas",
    "rows, columns, filled cells, blobs\n%h, %c, %f, %n",
    "+-------+\n! Blobs ! %n !\n+-------+",
    "Result -> %n (largest has %m cells)",
    "I found %n blobs.|I found a single blob.|There is not a single blob.",
    "%n blobs|Just one!|Could not find any blobs",
    "%n blobs\n%h blobs of size 1\n%c blobs of size 2",
    "Number of blobs: [%n]",
    "Blobs: 000%n",
    "Number of blobs:-%n",
    "Found a blob at (1, 2)\nFound a blob at (3, 4)\nTotal: %n",
    "Groups of 1: %n\nGroups of 0: %h",
    "Blobs: %n\nGroups of 0s: %h",
    "Regions of '1': %n\nRegions of '0': %h",
    "1-groups: %n\n0-groups: %h",
    "%n groups of 1\n%h groups of 0",
    "%h groups of 0's and %n groups of 1's",
    "Value 1: %n regions\nValue 0: %h regions",
    "A total of %n blobs",
    "Blobs: %n\nSizes: %m, %f",
    "%e %n",
    "%e %n blobs",
    "Grid: %e -> %n",
    "%eBlobs: %n",
];

/// Right counts that the words and positions do not set apart from other numbers, or that are in unknown
/// words.
const UNCLEAR: &[&str] = &[
    "Tehtävä 2\nRuutuja %f\nLöytyi %n läiskää|Tehtävä 2\nRuutuja %f\nLöytyi 1 läiskä|Tehtävä 2\nRuutuja 0\n\
     Tyhjä",
    "%n %m",
    "%n\nA single 1 is one blob",
    "%p%n things|%p1 thing|%pNo 1 found",
    "(%n, %m)",
    "%h,%c,%f,%n",
    "Blobs (4 neighbours): %n\nBlobs (8 neighbours): %h",
    "Blobs: %n\nGroups of 1: %h\nGroups of 2: %c",
    "Black blobs: %n\nWhite blobs: %h",
    "White blobs: %h\nBlack blobs: %n",
    "%n läiskää|Yksi läiskä|Tyhjä",
    "Without diagonals: %n blobs\nWith diagonals: %h blobs",
];

fn fixtures() -> Vec<String> {
    let folder = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/fixtures/blobs")).unwrap();
    let paths = folder.map(|entry| entry.unwrap().path()).filter(|path| path.extension().unwrap() == "in");
    let checked = paths.map(|path| {
        let input = std::fs::read_to_string(&path).unwrap();
        let expected = std::fs::read_to_string(path.with_extension("out")).unwrap();
        assert_eq!(
            format!("{}\n", solve::count(&grid(&input), BOTH[0].connectivity)),
            expected,
            "{} is stale",
            path.display()
        );
        input
    });
    let mut inputs: Vec<String> = checked.collect();
    inputs.sort();
    inputs
}

/// What a program prints in a dialect, with its count out by `error`.
fn printed(dialect: &str, input: &str, error: usize) -> (String, String) {
    let grid = grid(input);
    let found = solve::find_blobs(&grid, &SIDES);
    let count = found.sizes.len() + error;
    let wordings: Vec<&str> = dialect.split('|').collect();
    let wording = wordings.get(2_usize.saturating_sub(count)).unwrap_or(&wordings[0]);
    let labelled = found
        .blob_at
        .cells
        .chunks(grid.width)
        .map(|row| row.iter().map(|blob| format!("{blob:3}")).collect::<String>() + "\n");
    let values = [
        ("%n", count.to_string()),
        (
            "%w",
            ["no", "one", "two", "three", "four"]
                .get(count)
                .map_or(count.to_string(), |word| (*word).to_owned()),
        ),
        ("%s", if count == 1 { "" } else { "s" }.to_owned()),
        ("%h", grid.height.to_string()),
        ("%c", grid.width.to_string()),
        ("%f", found.sizes.iter().sum::<usize>().to_string()),
        ("%m", found.sizes.iter().max().unwrap_or(&0).to_string()),
        ("%g", input.to_owned()),
        ("%e", input.trim_end().to_owned()),
        ("%p", (1..=grid.height).map(|row| format!("Row {row}: ")).collect()),
        ("%d", labelled.clone().collect::<String>().replace(" 0", " .")),
        ("%l", labelled.collect()),
        ("%z", input.replace('1', "0")),
        (
            "%b",
            (1..)
                .zip(&found.sizes)
                .map(|(blob, size)| format!("Blob {blob} at (2, 3): {size} cells\n"))
                .collect(),
        ),
    ];
    (
        input.to_owned(),
        values.iter().fold((*wording).to_owned(), |text, (name, value)| text.replace(name, value)),
    )
}

fn judged<T: AsRef<[u8]>>(blobs: Blobs, cases: &[(String, T)]) -> Verdicts {
    judged_with(blobs, cases, &Wordings::default())
}

fn judged_with<T: AsRef<[u8]>>(blobs: Blobs, cases: &[(String, T)], settled: &Wordings) -> Verdicts {
    let ending = Ending::Finished(0);
    let attempts: Vec<_> = cases
        .iter()
        .map(|(input, output)| Attempt { input, output: output.as_ref(), answer: None, ending: &ending })
        .collect();
    blobs.judge(&attempts, &Contract::default(), settled)
}

fn passes(cases: &[(String, String)]) -> usize {
    judged(BOTH[0], cases).verdicts.iter().filter(|verdict| verdict.passed()).count()
}

#[test]
fn fixtures_are_fair_catch_every_mistake_and_reward_no_constant() {
    let fixtures = fixtures();
    let inputs: Vec<&str> = fixtures.iter().map(String::as_str).collect();
    for blobs in BOTH {
        assert_eq!(blobs.surviving_mutants(&inputs), []);
        assert!(
            inputs
                .iter()
                .all(|input| blobs.normalize(input).unwrap() == *input && blobs.cost(input).depth < 200)
        );
        let counts: Vec<i64> =
            inputs.iter().map(|input| solve::count(&grid(input), blobs.connectivity)).collect();
        let share = |count| counts.iter().filter(|&other| other == count).count();
        assert!(counts.iter().all(|count| share(count) * 4 <= counts.len()), "{counts:?}");
        assert!(blobs.surviving_mutants(&["0 0 0\n0 1 0\n0 0 0\n"]).len() >= 8);
    }
}

#[test]
fn every_dialect_passes_and_fails_once_the_count_is_out_by_one() {
    let fixtures = fixtures();
    let misread = DIALECTS.iter().filter_map(|dialect| {
        let earned = [0, 1].map(|error| {
            passes(&fixtures.iter().map(|input| printed(dialect, input, error)).collect::<Vec<_>>())
        });
        (earned != [fixtures.len(), 0]).then_some((dialect, earned))
    });
    assert_eq!(misread.collect::<Vec<_>>(), []);
}

#[test]
fn an_unclear_wording_goes_to_review_until_it_is_settled() {
    let fixtures = fixtures();
    let mut faults = Vec::new();
    for dialect in UNCLEAR {
        let cases = |error| fixtures.iter().map(|input| printed(dialect, input, error)).collect::<Vec<_>>();
        let verdicts = judged(BOTH[0], &cases(0)).verdicts;
        let lost = verdicts.iter().find(|it| !matches!(it.kind, VerdictKind::Pass | VerdictKind::Undecided));
        let offered = verdicts.iter().flat_map(|it| &it.wordings).map(|it| (it.text.clone(), it.meaning));
        let settled = Wordings::new(&offered.collect());
        let passes = |error| {
            judged_with(BOTH[0], &cases(error), &settled).verdicts.iter().filter(|it| it.passed()).count()
        };
        if lost.is_some()
            || verdicts.iter().all(Verdict::passed)
            || passes(0) < fixtures.len()
            || passes(1) > 2
        {
            faults.push(format!(
                "{dialect:?}: {:?}, {settled:?}, {} {}",
                lost.map(|it| &it.message),
                passes(0),
                passes(1)
            ));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn echoes_and_lists_of_guesses_earn_little() {
    let fixtures = fixtures();
    let guesses = |form: &str| (0..30).map(|count| form.replace('%', &count.to_string())).collect::<String>();
    for dialect in [
        "%g".to_owned(),
        String::new(),
        "Error".to_owned(),
        guesses("% "),
        guesses("%\n"),
        guesses("% blobs\n"),
    ] {
        assert!(
            passes(&fixtures.iter().map(|input| printed(&dialect, input, 0)).collect::<Vec<_>>()) <= 1,
            "{dialect}"
        );
    }
}

#[test]
fn a_wrong_answer_is_not_excused_by_other_text() {
    let fixtures = fixtures();
    for dialect in [
        "count = %n\nNumber of blobs: %f",
        "inside: %n\nNumber of blobs: 0",
        "%n blobs|1 blob|Exactly one!",
        "%n läiskää|Tyhjä|Tyhjä",
        "8-way: %f\n4-way: %n",
        "%f or %n blobs",
        "Blobs: %n\nActually, make that %f",
        "There are not %n blobs",
    ] {
        let cases: Vec<_> = fixtures.iter().map(|input| printed(dialect, input, 0)).collect();
        assert!(passes(&cases) < cases.len(), "{dialect}");
    }
}

#[test]
fn counting_nothing_is_given_no_name() {
    let cases: Vec<_> = fixtures().into_iter().map(|input| (input, "0")).collect();
    assert!(judged(BOTH[0], &cases).mistakes.is_empty());
}

#[test]
fn one_case_is_read_by_its_words_alone() {
    let verdict = |output: &str| judged(BOTH[0], &[("1 0 1\n0 0 1\n".to_owned(), output)]).verdicts.remove(0);
    assert_eq!(verdict("3 cells, 2 blobs, 2 rows").kind, VerdictKind::Pass);
    assert_eq!(verdict("Blobs: 3\nRows: 2").kind, VerdictKind::WrongAnswer);
    assert_eq!(verdict("2\n3").kind, VerdictKind::Undecided);
    assert_eq!(verdict("debug 2\n3").kind, VerdictKind::WrongAnswer);
    assert_eq!(verdict("foo 2, bar 3").kind, VerdictKind::Undecided);
    assert_eq!(verdict("1 0 1\n0 0 1").kind, VerdictKind::NoAnswer);
    let wrong = verdict("Hello\n3");
    assert_eq!((wrong.message.as_str(), wrong.output_line), ("counted 3 blobs, but there are 2", Some(2)));
    assert!(wrong.drawing.unwrap().starts_with("A . B\n. . B\n"));
}

#[test]
fn the_other_connectivity_is_named_with_its_setting() {
    let cases: Vec<_> = fixtures()
        .into_iter()
        .map(|input| (input.clone(), solve::count(&grid(&input), BOTH[1].connectivity).to_string()))
        .collect();
    let judgement = judged(BOTH[0], &cases);
    assert_eq!(judgement.mistakes[0].name, "wrong-connectivity");
    assert_eq!(judgement.allowed_by.as_deref(), Some("puzzle.connectivity=8"));
}

#[test]
fn a_missed_direction_shrinks_to_three_by_three_in_a_few_runs() {
    let blobs = BOTH[0];
    for (missed, by_columns) in SIDES.into_iter().flat_map(|side| [(side, false), (side, true)]) {
        let flaw = Flaw::Steps(SIDES.into_iter().filter(|&side| side != missed).collect());
        let fails = |input: &str| {
            flaw.count(blobs.connectivity, &grid(input), by_columns)
                != solve::count(&grid(input), blobs.connectivity)
        };
        for mut input in fixtures().into_iter().filter(|input| fails(input)) {
            let mut runs = 0;
            while let Some(smaller) =
                blobs.smaller(&input).into_iter().inspect(|_| runs += 1).find(|input| fails(input))
            {
                input = smaller;
            }
            assert!(
                grid(&input).height <= 3 && grid(&input).width <= 3 && runs <= 25,
                "{runs} runs:\n{input}"
            );
        }
    }
}

#[test]
fn saved_grids_are_tidied_or_refused_with_the_cause() {
    assert_eq!(BOTH[0].normalize("1;;1.0\n.;1;0\n").unwrap(), "1 0 1\n0 1 0\n");
    assert!(BOTH[0].normalize("1 0\n1 2\n").unwrap_err().contains("row 2, column 2 holds \"2\""));
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 150, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default()
    })]

    #[test]
    fn generated_cases_pass_in_any_dialect_until_one_count_is_changed(
        seed: u64,
        dialect in prop::sample::select(DIALECTS),
        error in 1..9_usize,
    ) {
        let mut rng = SeededRng::new(&seed.to_string());
        let inputs = [BOTH[0].generate(&mut rng), BOTH[1].generate(&mut rng)].concat();
        prop_assert!(inputs.iter().all(|input| BOTH[1].cost(input).depth < 200));
        let mut cases: Vec<_> = inputs.iter().map(|input| printed(dialect, input, 0)).collect();
        prop_assert_eq!(passes(&cases), inputs.len());
        cases[0] = printed(dialect, &inputs[0], error);
        prop_assert_eq!(passes(&cases), inputs.len() - 1);
    }

    #[test]
    fn any_output_is_read_without_a_panic(
        bytes: Vec<u8>,
        text in "([-01.x:= ,()\\[\\]'é个]|blobs|no |twenty |99999999999999999999|\n){0,80}",
    ) {
        let inputs = ["1\n", "0\n0\n", "1 0 1\n", "1 0\n0 1\n"];
        let both = |input: &str| [&bytes[..], text.as_bytes()].map(|output| (input.to_owned(), output));
        let cases: Vec<_> = inputs.into_iter().flat_map(both).collect();
        prop_assert_eq!(judged(BOTH[0], &cases).verdicts.len(), 8);
    }
}
