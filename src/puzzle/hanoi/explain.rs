//! Checking one list of moves, and saying and drawing what went wrong first.

use super::Hanoi;
use super::check::{self, FIRST, Foul, LAST, Move, Replay, SPARE, Towers};
use crate::model::{Scene, Verdict, VerdictKind};
use crate::text::count;

/// Taller towers would not fit a screen, so they are listed.
const TALLEST_DRAWN: u32 = 7;
/// Nobody steps through more moves than this.
const LONGEST_SCENE: usize = 1 << 14;

/// `names` are the first, spare and last peg as the program calls them.
pub fn rule(rules: &Hanoi, disks: u32, moves: &[Move], names: &[String; 3]) -> Verdict {
    if moves.is_empty() {
        let message = format!("printed no moves: print one a line, such as \"{}\"", rules.example_move());
        return Verdict::new(VerdictKind::NoAnswer, "no-moves", message);
    }
    let replay = Replay::of(disks, FIRST, moves);
    let step = moves[replay.legal.min(moves.len() - 1)];
    let fault = match replay.foul {
        Some(foul) => Some(describe(foul, replay.legal + 1, step, names)),
        None => ending(rules, disks, &replay, names),
    };
    let Some((kind, mut message)) = fault else {
        return Verdict::pass();
    };
    if let Some(height) = check::height_solved(moves).filter(|&height| height != disks && height > 1) {
        message.push_str(&format!("; these are the moves for {height} disks"));
    }
    let scene = (replay.legal <= LONGEST_SCENE).then(|| Scene::Pegs {
        disks: disks as usize,
        names: names.clone(),
        moves: moves[..replay.legal]
            .iter()
            .flat_map(|m| [m.from, m.to])
            .map(|peg| char::from(b'0' + peg))
            .collect(),
        illegal: replay.foul.filter(|&foul| foul != Foul::UnknownPeg).map(|_| [step.from, step.to]),
    });
    Verdict {
        output_line: Some(step.line as usize),
        drawing: Some(draw(&replay.towers, disks, names)),
        scene,
        ..Verdict::new(VerdictKind::WrongAnswer, kind, message)
    }
}

fn describe(foul: Foul, number: usize, step: Move, names: &[String; 3]) -> (&'static str, String) {
    let from = || &names[usize::from(step.from)];
    let (kind, what) = match foul {
        Foul::UnknownPeg => {
            ("unknown-peg", format!("names a peg that is not {}", crate::text::list(names, "or")))
        }
        Foul::EmptyPeg => ("empty-peg", format!("takes a disk from peg {}, which is empty", from())),
        Foul::SamePeg => ("same-peg", format!("goes from peg {} to the same peg", from())),
        Foul::WrongDisk { named: 0, .. } => {
            ("wrong-disk", "names disk 0, but the smallest is disk 1".to_owned())
        }
        Foul::WrongDisk { named, top } => {
            ("wrong-disk", format!("names disk {named}, but the top disk on peg {} is disk {top}", from()))
        }
        Foul::LargerOnSmaller { disk, under } => {
            ("larger-on-smaller", format!("puts disk {disk} on disk {under}"))
        }
    };
    (kind, format!("move {number} {what}"))
}

/// What is wrong with where legal moves lead, if anything is.
fn ending(rules: &Hanoi, disks: u32, replay: &Replay, names: &[String; 3]) -> Option<(&'static str, String)> {
    let [_, spare, last] = names;
    let (made, fewest) = (count(replay.legal, "move"), check::fewest_moves(disks));
    match replay.towers.gathered_on() {
        Some(SPARE) if !rules.any_goal => {
            Some(("wrong-peg", format!("the tower ends on peg {spare}, but it must end on peg {last}")))
        }
        Some(SPARE | LAST) => (rules.minimal && replay.legal > fewest)
            .then(|| ("not-minimal", format!("takes {made}, but it can be done in {fewest}"))),
        _ => {
            let goal = if rules.any_goal { "another peg".to_owned() } else { format!("peg {last}") };
            Some(("unfinished", format!("stops after {made}, before the whole tower is on {goal}")))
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
