//! Saying what is wrong with a list of moves, and drawing the pegs at that point.

use super::Hanoi;
use super::check::{self, Fault, Move, Replay, Towers};
use super::problem::FIRST;
use super::read::MovesAnswer;
use crate::model::{FaultKind, Scene, Verdict, VerdictKind};
use crate::puzzle::Attempt;
use crate::text::{count, list};

/// Taller towers would not fit a screen, so they are listed.
const TALLEST_DRAWN: u32 = 7;
/// Nobody steps through more moves than this.
const LONGEST_SCENE: usize = 1 << 14;

/// `names` are the first, spare and last peg as the program calls them.
pub fn verdict(
    rules: &Hanoi,
    attempt: &Attempt,
    disks: u32,
    answer: &MovesAnswer,
    names: &[String; 3],
) -> Verdict {
    let example = rules.example_move();
    let given = attempt.answer.map(|given| given.described());
    match (answer, given) {
        (MovesAnswer::Moves(moves), _) => match check::first_fault(rules.goal(), disks, moves) {
            Some(fault) => wrong(rules, attempt, disks, moves, fault, names),
            None => Verdict::pass(),
        },
        (MovesAnswer::Doubtful(doubt), _) => doubt.verdict(
            "moves",
            &format!("{} one a line and nothing else, such as \"{example}\"", attempt.verb()),
        ),
        (MovesAnswer::Denied(quote), _) => {
            let message = format!("gave its moves, but then took them back with \"{}\"", quote.words);
            let verdict = Verdict::wrong(FaultKind::FalseDenial, message);
            Verdict { output_line: attempt.output_line(quote.line), ..verdict }
        }
        (MovesAnswer::Unclear, Some(given)) => {
            let message = format!("{given}, which cannot be read as (from, to) or (disk, from, to) moves");
            Verdict::new(VerdictKind::Undecided, message)
        }
        (_, Some(given)) => {
            let message = format!("{given}, but the answer is a list of moves, each (from, to)");
            Verdict::new(VerdictKind::NoAnswer, message)
        }
        (_, None) => {
            let message = format!("printed no moves: print one a line, such as \"{example}\"");
            Verdict::new(VerdictKind::NoAnswer, message)
        }
    }
}

fn wrong(
    rules: &Hanoi,
    attempt: &Attempt,
    disks: u32,
    moves: &[Move],
    fault: Fault,
    names: &[String; 3],
) -> Verdict {
    let replay = Replay::of(disks, FIRST, moves);
    let step = moves[replay.legal.min(moves.len() - 1)];
    let mut message = describe(rules, fault, disks, replay.legal, step, names);
    if let Some(height) = check::height_solved(moves).filter(|&height| height != disks && height > 1) {
        message.push_str(&format!("; these are the moves for {height} disks"));
    }
    let legal_pegs = moves[..replay.legal].iter().flat_map(|step| [step.from, step.to]);
    let scene = (replay.legal <= LONGEST_SCENE).then(|| Scene::Pegs {
        disks: disks as usize,
        names: names.clone(),
        moves: legal_pegs.map(|peg| char::from(b'0' + peg)).collect(),
        illegal: replay.fault.filter(|&fault| fault != Fault::UnknownPeg).map(|_| [step.from, step.to]),
    });
    Verdict {
        output_line: attempt.output_line(step.line as usize),
        drawing: Some(draw(&replay.towers, disks, names)),
        scene,
        ..Verdict::wrong(fault.kind(), message)
    }
}

/// `step` is the move after the `legal` ones, or else the last.
fn describe(
    rules: &Hanoi,
    fault: Fault,
    disks: u32,
    legal: usize,
    step: Move,
    names: &[String; 3],
) -> String {
    let [_, spare, last] = names;
    let from = names.get(usize::from(step.from)).map_or("", String::as_str);
    let (it, made) = (format!("move {}", legal + 1), count(legal, "move"));
    match fault {
        Fault::UnknownPeg => format!("{it} names a peg that is not {}", list(names, "or")),
        Fault::EmptyPeg => format!("{it} takes a disk from peg {from}, which is empty"),
        Fault::SamePeg => format!("{it} goes from peg {from} to the same peg"),
        Fault::WrongDisk { named: 0, .. } => format!("{it} names disk 0, but the smallest is disk 1"),
        Fault::WrongDisk { named, top } => {
            format!("{it} names disk {named}, but the top disk on peg {from} is disk {top}")
        }
        Fault::LargerOnSmaller { disk, under } => format!("{it} puts disk {disk} on disk {under}"),
        Fault::EndsOnSpare => format!("the tower ends on peg {spare}, but it must end on peg {last}"),
        Fault::NotMinimal => format!("takes {made}, but it can be done in {}", check::fewest_moves(disks)),
        Fault::Unfinished => {
            let goal = if rules.any_goal { "another peg".to_owned() } else { format!("peg {last}") };
            format!("stops after {made}, before the whole tower is on {goal}")
        }
    }
}

fn draw(towers: &Towers, disks: u32, names: &[String; 3]) -> String {
    let piles = [0, 1, 2].map(|peg| towers.pile(peg));
    let longest_name = names.iter().map(|name| name.chars().count()).max().unwrap_or(0);
    let lines: Vec<String> = if disks > TALLEST_DRAWN {
        let list = |pile: &[u32]| pile.iter().map(|disk| format!(" {disk}")).collect::<String>();
        names
            .iter()
            .zip(&piles)
            .map(|(name, pile)| format!("{name:>longest_name$} |{}", list(pile)))
            .collect()
    } else {
        let width = (2 * disks as usize - 1).max(longest_name);
        let row = |parts: [String; 3]| {
            parts.map(|part| format!("{part:^width$}")).join("   ").trim_end().to_owned()
        };
        let slice = |disk: Option<&u32>| match disk {
            Some(&disk) => format!("{0}{disk}{0}", "=".repeat(disk as usize - 1)),
            None => "|".to_owned(),
        };
        let levels =
            (0..disks as usize).rev().map(|level| row([0, 1, 2].map(|peg| slice(piles[peg].get(level)))));
        levels.chain([row(names.clone())]).collect()
    };
    lines.join("\n")
}
