//! Turns the calls of one run into the steps that a student is shown.
//!
//! A step is a call, a return or a print. The step at which the run goes wrong carries a label: the print of
//! an illegal move, say, or the call whose argument has gone past 0.

use super::cells;
use super::explain::Explanation;
use super::tree::{CallTree, Event};
use crate::contract::{Cell, GridInstance, Instance};
use crate::model::{Action, Board, Replay, ReplayCall, ReplayFunction, ReplayStep, Scene, Verdict};
use crate::text::clip;

/// A taller tower does not fit the page.
const MOST_DISKS: u64 = 20;

/// One run, and what is known of it.
pub struct ReplayInput<'a> {
    pub case: &'a str,
    pub is_shrunk: bool,
    pub instance: &'a Instance,
    /// On what this very run printed, if it failed.
    pub verdict: Option<&'a Verdict>,
    pub explanation: Option<&'a Explanation>,
    pub most_steps: usize,
}

pub fn replay(tree: &CallTree, input: &ReplayInput) -> Replay {
    let board = board(input);
    let mut steps = steps(tree, input, board.as_ref());
    let mut kept = input.most_steps;
    if let Some(explanation) = input.explanation {
        let call = explanation.call;
        let action = if explanation.is_at_return { Action::Return { call } } else { Action::Call { call } };
        if let Some(place) = steps.iter().position(|step| step.action == action) {
            steps[place].fault = Some(explanation.label.clone());
            kept = if explanation.is_at_return { kept } else { kept.min(place + 1) };
        }
    }
    let is_cut = tree.is_cut || steps.len() > kept;
    steps.truncate(kept);

    let cells = match input.instance {
        Instance::Grid(grid) => cells::of_calls(tree, grid),
        _ => vec![None; tree.calls.len()],
    };
    let started = steps.iter().filter(|step| matches!(step.action, Action::Call { .. })).count();
    let call = |index: usize| ReplayCall {
        call: tree.traced(index),
        caller: tree.calls[index].caller,
        source: tree.calls[index].site,
        cell: cells[index],
    };
    let functions = tree.sites.iter().map(|it| ReplayFunction { file: it.file.clone(), lines: it.lines });
    Replay {
        case: input.case.to_owned(),
        is_shrunk: input.is_shrunk,
        functions: functions.collect(),
        calls: (0..started).map(call).collect(),
        board,
        steps,
        is_cut,
    }
}

fn steps(tree: &CallTree, input: &ReplayInput, board: Option<&Scene>) -> Vec<ReplayStep> {
    let mut moves = moves(board).into_iter().peekable();
    let faulty_line = input.verdict.and_then(|verdict| verdict.output_line);
    let is_faulty = |event: &Event| matches!(event, Event::Print { line, .. } if Some(*line) == faulty_line);
    // A prompt may share its line with the first move.
    let faulty = tree.events.iter().rposition(is_faulty);
    let mut steps = Vec::new();
    for (index, event) in tree.events.iter().enumerate().take(input.most_steps.saturating_add(1)) {
        let action = match event {
            Event::Call(call) => Action::Call { call: *call },
            Event::Return(call) => Action::Return { call: *call },
            Event::Print { call, text, .. } => {
                let is_move = moves.next_if(|pegs| pegs.iter().all(|peg| has_word(text, peg))).is_some();
                Action::Print { call: *call, text: clip(text, 120), is_move }
            }
        };
        let fault = input.verdict.filter(|_| faulty == Some(index)).map(|it| clip(&it.message, 200));
        steps.push(ReplayStep { action, fault });
    }
    steps
}

fn has_word(line: &str, word: &str) -> bool {
    let words = |text: &str| {
        let words: Vec<&str> = text.split(|c: char| !c.is_alphanumeric()).collect();
        format!(" {} ", words.join(" ").to_lowercase())
    };
    words(line).contains(&words(word))
}

/// The names of the two pegs of each move that the judge read.
fn moves(board: Option<&Scene>) -> Vec<[&str; 2]> {
    let Some(Scene::Pegs { names, moves, illegal, .. }) = board else { return Vec::new() };
    let legal = moves.as_bytes().chunks_exact(2).map(|pegs| [pegs[0] - b'0', pegs[1] - b'0']);
    let name = |peg: u8| names.get(usize::from(peg)).map_or("", String::as_str);
    legal.chain(*illegal).map(|pegs| pegs.map(name)).collect()
}

fn board(input: &ReplayInput) -> Option<Scene> {
    match (input.instance, input.verdict.and_then(|verdict| verdict.scene.as_ref())) {
        (Instance::Tower { .. }, Some(scene)) => Some(scene.clone()),
        (Instance::Tower { disks, pegs }, None) if (1..=MOST_DISKS).contains(disks) => Some(Scene::Pegs {
            disks: usize::try_from(*disks).ok()?,
            names: pegs.clone(),
            moves: String::new(),
            illegal: None,
        }),
        (Instance::Grid(grid), _) => unsolved(grid),
        _ => None,
    }
}

/// The grid as the program was given it.
fn unsolved(grid: &GridInstance) -> Option<Scene> {
    let board = match grid.rows.first()?.first()? {
        Cell::Filled | Cell::Empty => Board::Blobs,
        Cell::Blank | Cell::Digit(_) => Board::Sudoku,
        _ => Board::Maze,
    };
    let sign = |cell: &Cell| match cell {
        Cell::Wall => '#',
        Cell::Start => 'S',
        Cell::Finish => 'F',
        Cell::Filled => '1',
        Cell::Digit(digit) => char::from(b'0' + digit),
        _ => '.',
    };
    let mut clues = Vec::new();
    for (row, cells) in grid.rows.iter().enumerate() {
        let given = (0..cells.len()).filter(|&column| matches!(cells[column], Cell::Digit(_)));
        clues.extend(given.map(|column| [row, column]));
    }
    let rows = grid.rows.iter().map(|cells| cells.iter().map(sign).collect()).collect();
    Some(Scene::Grid { board, rows, path: Vec::new(), clues, faults: Vec::new() })
}
