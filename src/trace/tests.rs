use super::tree::{Event, Shown};
use super::{CallTree, Evidence, ReplayInput, Site, Work, dropped_result, endless, find, replay};
use crate::contract::{Cell, GridInstance, Instance};

fn sites() -> Vec<Site> {
    let site = |name: &str| Site { name: name.into(), parameters: vec!["n".into()], ..Site::default() };
    vec![site("count"), site("other")]
}

/// Reads events as the top of `tree.rs` writes them.
fn read(events: &str, most_calls: usize) -> CallTree {
    let events = events.replace('[', "\x1e").replace(']', "\x1d").replace(',', "\x1f");
    CallTree::read(events.as_bytes(), &sites(), most_calls)
}

#[test]
fn a_print_keeps_its_place_among_the_calls() {
    let tree = read("go\n[>1,0,1][>2,0,0]done[<2,0][<1,1]", 10);
    let print = |call, text: &str, line| Event::Print { call, text: text.into(), line };
    assert_eq!(
        tree.events[..4],
        [print(None, "go", 1), Event::Call(0), Event::Call(1), print(Some(1), "done", 2)]
    );
    assert_eq!(tree.output, b"go\ndone");
    assert_eq!((tree.calls[1].outer, &tree.calls[0].value), (Some(0), &Some(Shown::Text("1".into()))));
}

#[test]
fn an_exception_ends_the_calls_that_it_passes_through() {
    let tree = read("[>1,0,2][>2,1,1][>3,0,0][<1,5][>4,0,9]", 10);
    assert_eq!(Vec::from_iter(tree.calls.iter().map(|call| call.depth)), [0, 1, 2, 0]);
    assert_eq!(Vec::from_iter(tree.calls.iter().map(|call| call.has_returned)), [true, false, false, false]);
}

#[test]
fn a_program_that_ignores_the_bound_is_cut_all_the_same() {
    let tree = read(&"[>1,0,1]".repeat(100), 10);
    assert!(tree.is_cut && tree.calls.len() <= 11);
}

/// What is said of a stack of `depth` calls that were given `arguments`.
fn said(
    depth: usize,
    arguments: fn(usize) -> String,
    overflowed: bool,
    instance: &Instance,
) -> Option<String> {
    let events: String = (1..=depth).map(|call| format!("[>{call},0,{}]", arguments(call - 1))).collect();
    let mut tree = read(&events, depth);
    tree.sites[0].parameters = vec!["a".into(), "b".into()];
    endless(&tree, overflowed, instance).map(|it| it.text)
}

#[test]
fn a_recursion_that_is_only_deep_or_slow_is_not_called_endless() {
    let grid =
        |side| Instance::Grid(GridInstance { rows: vec![vec![Cell::Blank; side]; side], connectivity: 4 });
    let other = Instance::Arguments(Vec::new());
    let cell_by_cell = |at: usize| format!("{},{}", at / 9, at % 9);
    assert_eq!(said(81, cell_by_cell, false, &grid(9)), None);
    assert_eq!(said(81, |_| "#9,9".into(), false, &grid(9)), None);
    assert_eq!(said(900, |at| format!("cell {at},40"), true, &grid(40)), None);
    let ran_out = "`count` called itself until the stack ran out: a keeps growing (0, 1, 2, …)";
    assert_eq!(said(900, cell_by_cell, true, &grid(40)).unwrap(), ran_out);
    assert_eq!(said(900, |at| format!("{at},?"), true, &other).unwrap(), ran_out);
    let never_stops = "`count` never stops calling itself: b stays 9";
    assert_eq!(said(900, |_| "#9,9".into(), false, &grid(9)).unwrap(), never_stops);
}

#[test]
fn forged_events_never_lose_a_call_that_a_step_names() {
    let pieces =
        ["[>1,0,-3]", "[>2,1,#9]", "[>2,0,2147483647]", "[>3,7]", "[>4,0]", "[<1,true]", "[<2,0]", "[.1]"];
    let pieces = [&pieces[..], &["[", "]", "[é]", "[]", "text\n", "[>5,0,-2147483648,1]"]].concat();
    let tower = Instance::Tower { disks: 3, pegs: ["A", "B", "C"].map(String::from) };
    for seed in 0..300_u32 {
        let mut choices = [0; 200];
        blake3::Hasher::new().update(&seed.to_le_bytes()).finalize_xof().fill(&mut choices);
        // Some seeds use only the first pieces, and so build a tall stack.
        let kinds = 1 + seed as usize % pieces.len();
        let trees = [read(&choices.map(|it| pieces[usize::from(it) % kinds]).concat(), 150), read("", 1)];
        for work in [Work::Search, Work::Moves(63), Work::Unknown] {
            find(&Evidence { work, contrasts: &trees, cases: &trees });
        }
        let explanation = endless(&trees[0], true, &tower).or_else(|| dropped_result(&trees[0]));
        let explanation = explanation.as_ref();
        let showing = ReplayInput {
            case: "",
            is_shrunk: false,
            instance: &tower,
            verdict: None,
            explanation,
            most_steps: 50,
        };
        let shown = replay(&trees[0], &showing);
        assert!(shown.steps.len() <= 50);
        for step in &shown.steps {
            use crate::model::Action::{Call, Print, Return};
            if let Call { call } | Return { call } | Print { call: Some(call), .. } = step.action {
                assert!(call < shown.calls.len(), "seed {seed}");
            }
        }
    }
}
