//! Right answers pass in every dialect, wrong ones in none, and each fault is told and named.

mod dialect;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::model::{Diagnostic, Ending, Scene, Verdict, VerdictKind};
use dialect::{Dialect, Step, solution};

const PLAIN: &str = "A,B,C¦¦Move disk {d} from {f} to {t}\\n¦";
const NO_DISKS: &str = "A,B,C¦¦{f} -> {t}\\n¦";

fn judge_with(rules: &Hanoi, heights: &[usize], run: impl Fn(usize) -> (Vec<u8>, Ending)) -> Verdicts {
    let runs: Vec<_> = heights.iter().map(|&disks| (format!("{disks}\n"), run(disks))).collect();
    let attempts: Vec<_> = runs
        .iter()
        .map(|(input, (output, ending))| Attempt { input, output, answer: None, ending })
        .collect();
    rules.judge(&attempts, &Contract::default(), &Default::default())
}

fn judge(heights: &[usize], print: impl Fn(usize) -> String) -> Verdicts {
    judge_with(&Hanoi::default(), heights, |disks| (print(disks).into_bytes(), Ending::Finished(0)))
}

fn right(disks: usize) -> Vec<Step> {
    solution(disks, [0, 1, 2])
}

fn first_fault(judged: &Verdicts) -> Option<&str> {
    judged.verdicts.iter().find(|verdict| !verdict.passed()).map(|verdict| verdict.message.as_str())
}

fn first_mistake(judged: &Verdicts) -> Option<&str> {
    judged.mistakes.first().map(|mistake| mistake.name.as_str())
}

/// Fails with every dialect for which `complaint` has something to say.
fn for_each_dialect(complaint: impl Fn(&Dialect) -> Option<String>) {
    let complain = |dialect: &Dialect| Some(format!("{}\n      {}", dialect.source, complaint(dialect)?));
    let complaints: Vec<String> = dialect::all().iter().filter_map(complain).collect();
    assert!(complaints.is_empty(), "\n{}", complaints.join("\n"));
}

#[test]
fn piles_with_no_moves_are_for_a_person_to_read() {
    let print = |disks: usize, before: &str| {
        let mut piles = [(1..=disks).rev().collect::<Vec<_>>(), Vec::new(), Vec::new()];
        let mut text = String::new();
        for (_, from, to) in right(disks) {
            let disk = piles[from].pop().unwrap();
            piles[to].push(disk);
            text += &format!("{before}{:?} {:?} {:?}\n", piles[0], piles[1], piles[2]);
        }
        text
    };
    let alone = judge(&[1, 2, 3], |disks| print(disks, ""));
    assert!(alone.verdicts.iter().all(|verdict| verdict.kind == VerdictKind::Undecided));
    let after_wrong_moves = judge(&[1, 2, 3], |disks| print(disks, "Move from A to C\n"));
    assert_eq!(after_wrong_moves.verdicts[2].kind, VerdictKind::WrongAnswer);
}

#[test]
fn right_answers_pass_in_every_dialect_together_or_alone() {
    for_each_dialect(|dialect| {
        [&[1, 2, 3, 4, 5, 7][..], &[1], &[2], &[3], &[10]]
            .into_iter()
            .take(if dialect.is_ambiguous() { 1 } else { 5 })
            .find_map(|heights| {
                let judged = judge(heights, |disks| dialect.print(disks, &right(disks)));
                let is_lost = |it: &&Verdict| {
                    !(it.passed() || (dialect.is_for_review() && it.kind == VerdictKind::Undecided))
                };
                Some(format!("{heights:?}: {}", judged.verdicts.iter().find(is_lost)?.message))
            })
    });
}

/// The usual recursion, with the pegs of its two calls in the given orders.
fn slipped(disks: usize, pegs: [usize; 3], calls: [[usize; 3]; 2]) -> Vec<Step> {
    let call = |which: usize| slipped(disks - 1, calls[which].map(|peg| pegs[peg]), calls);
    if disks == 0 { Vec::new() } else { [call(0), vec![(disks, pegs[0], pegs[2])], call(1)].concat() }
}

#[test]
fn wrong_programs_are_named_in_every_dialect() {
    type Program = fn(usize) -> Vec<Step>;
    let programs: [(&[&str], Program); 7] = [
        (&["wrong-peg"], |disks| solution(disks, [0, 2, 1])),
        (&["empty-peg"], |disks| solution(disks, [2, 1, 0])),
        (&["empty-peg"], |disks| right(disks).into_iter().map(|(disk, from, to)| (disk, to, from)).collect()),
        (&["larger-on-smaller"], |disks| slipped(disks, [0, 1, 2], [[0, 1, 2], [1, 0, 2]])),
        (&["empty-peg", "larger-on-smaller", "wrong-disk"], |disks| {
            slipped(disks, [0, 1, 2], [[0, 2, 1], [0, 1, 2]])
        }),
        (&["unfinished"], |disks| right(disks)[..1 << (disks - 1)].to_vec()),
        (&["ignores-input"], |_| right(3)),
    ];
    for_each_dialect(|dialect| {
        if dialect.is_ambiguous() {
            return None;
        }
        programs.iter().enumerate().find_map(|(index, (names, program))| {
            let judged = judge(&[1, 2, 3, 4, 5], |disks| dialect.print(disks, &program(disks)));
            let (name, fault) = (first_mistake(&judged), first_fault(&judged));
            let undecided = judged.verdicts[4].kind == VerdictKind::Undecided && index == 2;
            let told = !judged.verdicts[4].passed() && name.is_some_and(|name| names.contains(&name));
            (!told && !undecided).then(|| format!("program {index}: {name:?}, {fault:?}"))
        })
    });
}

#[test]
fn wrong_disk_numbers_are_caught_wherever_they_stand() {
    for_each_dialect(|dialect| {
        let slips: [fn(usize) -> usize; 2] = [|disk| disk - 1, |disk| disk + 1];
        slips.into_iter().filter(|_| dialect.names_disks()).find_map(|slip| {
            let steps = |disks| {
                right(disks).into_iter().map(|(disk, from, to)| (slip(disk), from, to)).collect::<Vec<_>>()
            };
            let judged = judge(&[1, 2, 3, 4], |disks| dialect.print(disks, &steps(disks)));
            (first_mistake(&judged) != Some("wrong-disk")).then(|| format!("{:?}", first_fault(&judged)))
        })
    });
    for line in [
        "A,B,C¦¦Move disk {i} from {f} to {t}\\n¦",
        "A,B,C¦¦Move 1 from {f} to {t}\\n¦",
        "1,2,3¦¦1 {f} {t}\\n¦",
    ] {
        let judged = judge(&[1, 2, 3, 4], |disks| Dialect::new(line).print(disks, &right(disks)));
        assert_eq!(first_mistake(&judged), Some("wrong-disk"), "{line}");
    }
}

#[test]
fn no_reading_rescues_a_wrong_program() {
    let lines = [
        "A,B,C¦¦Move disk {d} from {f} to {v} using {t}\\n¦",
        "A,B,C¦¦from {f} to {v}, spare {t}\\n¦",
        "A,B,C¦¦from {v} to {t} (source {f})\\n¦",
        "A,B,C¦¦Move disk {d} from {f} to dest\\n¦",
        "A,B,C¦¦Move disk 1 from {f} to {t}\\n‖Move disk {d} from {f} to dest\\n¦",
        "A,B,C¦¦Move disk 1 from {f} to {t}\\n‖Move disk {d} from {t} to {f}\\n¦",
        "A,B,C¦¦Move disk 1 from {f} to {t}\\nMove disk 1 from {f} to {t}\\n‖Move disk {d} from {f} to {t}\\n\
         ¦",
        "A,B,C¦Disks: Move disk {n} from A to C\\n¦Move disk {d} from {f} to {t}\\n¦",
        "A,B,C¦¦Move disk {d} from {f} to {t}\\n¦Move disk {n} from A to C\\n",
        "A,B,C¦¦Move disk {d} from {f} to {t}\\n¦Finally:\\nMove disk 1 from C to A\\n",
        "A,B,C¦¦{call}¦",
        "A,B,C¦Moving {n} disks from A to C\\n¦¦{total} moves\\n",
        "A,B,C¦¦A B C A C B {f} {v} {t}\\n¦",
    ];
    for line in lines {
        let judged = judge(&[1, 2, 3, 4, 5], |disks| Dialect::new(line).print(disks, &right(disks)));
        assert!(judged.verdicts[1..].iter().all(|verdict| !verdict.passed()), "{line}");
    }
    let every_tower: String =
        (1..=5).map(|n| format!("{n} disks\n{}", Dialect::new(PLAIN).print(n, &right(n)))).collect();
    let judged = judge(&[1, 2, 3, 4, 5], |_| every_tower.clone());
    assert!(judged.verdicts.iter().filter(|verdict| verdict.passed()).count() <= 1);
    assert_eq!(first_mistake(&judged), Some("ignores-input"));
}

#[test]
fn unknown_names_keep_their_roles_in_every_case() {
    let colours = Dialect::new("red,green,blue¦¦{f} to {t}\\n¦");
    let judged = judge(&[1, 2, 3, 4], |n| colours.print(n, &solution(n, [[0, 2, 1], [0, 1, 2]][n % 2])));
    assert_eq!(first_fault(&judged), Some("the tower ends on peg green, but it must end on peg blue"));
}

#[test]
fn unknown_words_that_may_name_the_destination_first_are_undecided() {
    let judged = judge(&[2, 3], |n| Dialect::new("A,B,C¦¦{t} kwa {f}\\n¦").print(n, &right(n)));
    assert!(judged.verdicts.iter().all(|verdict| verdict.kind == VerdictKind::Undecided));
}

#[test]
fn a_fault_is_drawn_on_the_pegs() {
    let judged = judge(&[3], |_| "Disks: 3\nA to C\nA to B\nB to A\nA to B\nA to C\n".to_owned());
    let verdict = &judged.verdicts[0];
    assert_eq!((verdict.message.as_str(), verdict.output_line), ("move 5 puts disk 3 on disk 1", Some(6)));
    let drawing = "  |       |       |\n  |       |       |\n==3==    =2=      1\n  A       B       C";
    assert_eq!(verdict.drawing.as_deref(), Some(drawing));
    let (names, moves) = (Hanoi::default().pegs, "02011001".to_owned());
    assert_eq!(verdict.scene, Some(Scene::Pegs { disks: 3, names, moves, illegal: Some([0, 2]) }));
}

#[test]
fn settings_are_followed_and_suggested() {
    let passes = |rules: &Hanoi, dialect: &'static str, program: &dyn Fn(usize) -> Vec<Step>| {
        let run =
            |disks| (Dialect::new(dialect).print(disks, &program(disks)).into_bytes(), Ending::Finished(0));
        let judged = judge_with(rules, &[1, 2, 3, 4], run);
        (first_fault(&judged).is_none(), judged.allowed_by)
    };
    let (usual, on_spare) = (Hanoi::default(), |disks| solution(disks, [0, 2, 1]));
    let detour = |disks| [vec![(1, 0, 1), (1, 1, 0)], right(disks)].concat();
    assert_eq!(passes(&usual, PLAIN, &on_spare), (false, Some("puzzle.goal=any".to_owned())));
    assert_eq!(passes(&usual, PLAIN, &detour), (false, Some("puzzle.minimal=false".to_owned())));
    assert_eq!(passes(&Hanoi { any_goal: true, ..usual.clone() }, PLAIN, &on_spare), (true, None));
    assert_eq!(passes(&Hanoi { minimal: false, ..usual.clone() }, NO_DISKS, &detour), (true, None));
    let to_b = Hanoi { pegs: ["A", "C", "B"].map(String::from), ..usual };
    assert!(passes(&to_b, PLAIN, &on_spare).0 && !passes(&to_b, PLAIN, &right).0);
}

#[test]
fn the_reference_passes_under_any_settings() {
    let settings = [
        ("A,B,C", "Move disk {disk} from peg {from} to peg {to}"),
        ("S,A,D", "<<< move disk {disk} from {from} to {to}"),
        ("3,2,1", "{disk}: {from} {to}"),
        ("Oak tree,Elm tree,Ash tree", "{to} {from}"),
        ("10,20,30", "{from}>{to}"),
    ];
    for (pegs, line) in settings {
        let pegs = pegs.split(',').map(String::from).collect::<Vec<_>>().try_into().unwrap();
        let rules = Hanoi { pegs, line: line.to_owned(), ..Hanoi::default() };
        let generated: Vec<usize> =
            rules.generate(&mut SeededRng::new(line)).iter().map(|input| rules.size(input)).collect();
        for heights in [&generated[..], &[1]] {
            let judged = judge_with(&rules, heights, |disks| {
                let mut output = Vec::new();
                rules.solve(&format!("{disks}\n"), &mut output).unwrap();
                (output, Ending::Finished(0))
            });
            assert_eq!(first_fault(&judged), None, "{line}");
        }
    }
}

#[test]
fn a_trial_tells_the_order_of_a_functions_pegs() {
    let learn = |disks: usize, text: &str, ending: &Ending| {
        let trial = Attempt { input: &format!("{disks}\n"), output: text.as_bytes(), answer: None, ending };
        Hanoi::default().ends_on_spare(&trial).map(|on_spare| u8::from(!on_spare).to_string())
    };
    for_each_dialect(|dialect| {
        let given_names = ["A", "1"].contains(&dialect.pegs[0]) && ["B", "2"].contains(&dialect.pegs[1]);
        // A function prints no heading of its own that names the last peg.
        let is_bare = dialect.source.contains("¦¦") && dialect.source.ends_with('¦');
        [(1, [0, 1, 2], "1"), (1, [0, 2, 1], "0"), (2, [0, 2, 1], "0")].into_iter().find_map(
            |(disks, pegs, due)| {
                let learned =
                    learn(disks, &dialect.print(disks, &solution(disks, pegs)), &Ending::Finished(0));
                (given_names && is_bare && learned.as_deref() != Some(due))
                    .then(|| format!("{disks} {pegs:?}: {learned:?}"))
            },
        )
    });
    assert_eq!(learn(1, "A to C\n", &Ending::StackOverflow(Diagnostic::default())), None);
    assert_eq!(learn(1, "", &Ending::Finished(0)), None);
}

#[test]
fn a_stack_overflow_means_no_base_case() {
    let judged = judge_with(&Hanoi::default(), &[1, 2], |_| {
        (Vec::new(), Ending::StackOverflow(Diagnostic::default()))
    });
    assert_eq!(first_mistake(&judged), Some("no-base-case"));
}

#[test]
fn a_right_program_that_passes_a_limit_gets_no_name() {
    for (times, ending) in [(1, Ending::MemoryLimit), (1, Ending::OutputLimit), (1_100, Ending::OutputLimit)]
    {
        let run = |n| (Dialect::new(PLAIN).print(n, &right(n)).repeat(times).into_bytes(), ending.clone());
        assert_eq!(
            first_mistake(&judge_with(&Hanoi::default(), &[1, 2, 3], run)),
            None,
            "{times} {ending:?}"
        );
    }
}

#[test]
fn effort_is_exact() {
    assert_eq!(
        effort(64),
        "64 disks take 18446744073709551615 moves.\nAt one move a second: about 584.5 billion years.\n\
         At 2^20 moves a second: about 557462.7 years.\n"
    );
    assert!(effort(127).contains(&format!(" {} ", i128::MAX)));
    assert!(
        effort(3)
            .contains("7 moves.\nAt one move a second: 7 seconds.\nAt 2^20 moves a second: under a second")
    );
    assert!(effort(u64::MAX).contains("2^18446744073709551615 - 1"));
}

#[test]
fn a_poor_set_of_cases_is_told_what_it_misses() {
    let missed = |inputs: &[&str]| {
        Hanoi::default().surviving_mutants(inputs).into_iter().map(|(name, _)| name).collect::<Vec<_>>()
    };
    assert_eq!(missed(&["3\n"]), ["wrong-peg", "ignores-input", "no-base-case"]);
    assert!(missed(&["1\n", "2\n"]).contains(&"larger-on-smaller"));
    assert!(missed(&["1\n", "4\n"]).is_empty());
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 300, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default()
    })]

    #[test]
    fn one_broken_move_fails_its_case_alone(
        dialect in prop::sample::select(dialect::all()),
        broken in 3..=5usize,
        which in any::<prop::sample::Index>(),
        how in 0..5,
    ) {
        let mut steps = right(broken);
        let at = which.index(steps.len());
        let (disk, from, to) = steps[at];
        match how {
            0 => drop(steps.remove(at)),
            1 => steps.insert(at, steps[at]),
            2 => steps[at] = (disk, to, from),
            3 => steps[at] = (disk, from, 3 - from - to),
            _ => steps[at] = (disk, 3 - from - to, to),
        }
        let moves = |n| if n == broken { steps.clone() } else { right(n) };
        let judged = judge(&[1, 2, 3, 4, 5], |n| dialect.print(n, &moves(n)));
        let passed: Vec<bool> = judged.verdicts.iter().map(Verdict::passed).collect();
        prop_assert!(!passed[broken - 1]);
        let others_pass = (1..=5).all(|n| n == broken || passed[n - 1]);
        prop_assert!(dialect.is_ambiguous() || others_pass, "{:?}", first_fault(&judged));
    }

    #[test]
    fn noise_never_panics_or_passes(
        bytes in prop::collection::vec(any::<u8>(), 0..200),
        words in "([ABC123a]|disk|from|to|via|->|[ \n(,:]|盘|é){0,80}",
        disks in prop::sample::select(vec![5usize, 40, 63, 64, 1000]),
    ) {
        for output in [&bytes[..], words.as_bytes()] {
            let run = |_| (output.to_vec(), Ending::Finished(0));
            let judged = judge_with(&Hanoi::default(), &[1, disks], run);
            prop_assert!(!judged.verdicts[1].passed());
        }
    }
}
