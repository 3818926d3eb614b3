//! Reading moves out of text. The wording, the pegs and the place of the disk numbers are learned from a
//! program's smallest outputs, and then held for all of them.
//!
//! For two disks a program prints `Solving 2 disks`, `1: L => M`, `2: L => R`, `1: M => R`. `wording` finds that
//! `name => name` recurs, and `choice` that those three lines move a tower. `roles` knows L, M and R as the
//! first, spare and last peg, and `disks` finds that the number before the colon is the disk's.

use super::choice::{self, Choice};
use super::disks::{self, DiskSlot};
use super::sample::{Names, Sample, TowerOutput};
use super::tokens::{self, PackedToken};
use super::wording::{self, Usage, Wording};
use super::{pegs, roles};
use crate::puzzle::hanoi::Hanoi;
use crate::puzzle::hanoi::check::{self, Move};

pub struct TextReader {
    wordings: Vec<(Wording, Option<DiskSlot>)>,
    possible_names: Names,
    /// First, spare and last.
    pegs: [PackedToken; 3],
    /// The same, as the program spells them.
    pub names: [String; 3],
    /// How many lines usually lie from one move to the next. `None`: an output is never split into runs.
    usual_gap: Option<u32>,
    /// The moves are right only if unknown words put the destination first.
    pub could_be_backwards: bool,
}

impl TextReader {
    /// The reading of a program's outputs, and the moves that it finds in each.
    pub fn settle(rules: &Hanoi, outputs: &[TowerOutput]) -> (Self, Vec<Vec<Move>>) {
        let mut studied = smallest(outputs);
        let (mut reader, understood) = Self::learn(rules, &studied);
        let read = |reader: &Self| outputs.iter().map(|output| reader.moves(output.text)).collect::<Vec<_>>();
        let unmoved = |moves: &[Vec<Move>]| -> Vec<&TowerOutput> {
            let failed = outputs
                .iter()
                .zip(moves)
                .filter(|(o, moves)| o.finished && !check::moves_a_tower(o.disks, moves));
            failed.map(|(output, _)| output).collect()
        };
        let mut moves = read(&reader);
        // A taller tower may bring text that the small ones did not, so the first to fail is studied too.
        let failed = unmoved(&moves);
        if understood
            && let Some(&first) = failed.iter().min_by_key(|output| output.disks)
            && studied.iter().all(|output| output.disks != first.disks)
        {
            studied.push(first);
            if let (second, true) = Self::learn(rules, &studied) {
                let again = read(&second);
                if unmoved(&again).len() < failed.len() {
                    (reader, moves) = (second, again);
                }
            }
        }
        // Printing the runs for many towers, whatever the input, must not answer them all.
        if check::same_moves(outputs.iter().zip(&moves).map(|(output, moves)| (output.disks, &moves[..]))) {
            reader.usual_gap = None;
        }
        (reader, moves)
    }

    /// Also says whether the moves that it finds in `outputs` move their towers.
    fn learn(rules: &Hanoi, outputs: &[&TowerOutput]) -> (Self, bool) {
        let configured = pegs::configured(&rules.pegs);
        let backwards = rules.line.find("{to}") < rules.line.find("{from}");
        let mut sample = Sample::of(outputs, &configured);
        // A wording must come in every output but one, and in a long sample more than a few times.
        let fewest = outputs.len().saturating_sub(1).max(1).max(sample.tokens.len() / 600);
        let choose = |sample: &Sample| {
            let best = choice::best(&wording::usages(sample, fewest, backwards), sample, &configured);
            best.map(|choice| (choice, sample.names.clone()))
        };
        let mut best = choose(&sample);
        if !best.as_ref().is_some_and(|(choice, _)| choice.merit.moves_towers) && sample.widen() {
            best = choose(&sample).into_iter().chain(best).max_by_key(|(choice, _)| choice.merit);
        }
        let Some((choice, possible_names)) = best else {
            let (wordings, possible_names, names) = (Vec::new(), Names::default(), rules.pegs.clone());
            return (
                Self {
                    wordings,
                    possible_names,
                    pegs: configured,
                    names,
                    usual_gap: None,
                    could_be_backwards: false,
                },
                false,
            );
        };
        let (pegs, names) = roles::assign(&choice, &sample, &rules.pegs);
        let slots = (0..).map(|wording| disks::find(&choice, wording, &sample));
        let reader = Self {
            wordings: choice.wordings.iter().cloned().zip(slots).collect(),
            possible_names,
            pegs,
            names,
            usual_gap: Some(choice.usual_gap),
            could_be_backwards: works_backwards(&choice, &sample, &configured),
        };
        (reader, choice.merit.moves_towers)
    }

    /// Every move in an output.
    pub fn moves(&self, text: &str) -> Vec<Move> {
        let tokens = if self.wordings.is_empty() { Vec::new() } else { tokens::tokens(text) };
        let (mut moves, mut line, mut floor) = (Vec::new(), 0, 0);
        for (at, &token) in tokens.iter().enumerate() {
            line += u32::from(token == PackedToken::LINE_END);
            if at < floor || token.as_mark().is_some() {
                continue;
            }
            let mut wordings = self.wordings.iter();
            if let Some((wording, slot)) =
                wordings.find(|(wording, _)| wording.is_at(&tokens, at, &self.possible_names))
            {
                let [from, to] = wording.pegs(&tokens, at).map(|name| pegs::number(&self.pegs, name));
                let end = at + wording.span() + 1;
                moves.push(Move {
                    from,
                    to,
                    disk: slot.as_ref().and_then(|slot| slot.read(&tokens, at..end, floor)),
                    line,
                });
                floor = end;
            }
        }
        moves
    }

    /// Of all the moves in an output, those that are its answer.
    pub fn answer<'m>(&self, disks: u32, moves: &'m [Move]) -> &'m [Move] {
        self.usual_gap.map_or(moves, |gap| check::last_run(disks, moves, gap))
    }
}

/// Outputs for different towers, from the smallest up to one of four disks, which uses every pair of pegs.
fn smallest<'o, 't>(outputs: &'o [TowerOutput<'t>]) -> Vec<&'o TowerOutput<'t>> {
    let mut chosen: Vec<&TowerOutput> =
        outputs.iter().filter(|output| !output.text.trim_start().is_empty()).collect();
    if chosen.iter().any(|output| output.finished) {
        chosen.retain(|output| output.finished);
    }
    chosen.sort_by_key(|output| output.disks);
    chosen.dedup_by_key(|output| output.disks);
    chosen.truncate(chosen.partition_point(|output| output.disks < 4) + 1);
    chosen
}

fn works_backwards(choice: &Choice, sample: &Sample, configured: &[PackedToken; 3]) -> bool {
    let [wording] = &choice.wordings[..] else { return false };
    wording.is_foreign() && !choice.merit.moves_towers && {
        let mut wording = wording.clone();
        wording.backwards ^= true;
        let places = choice.hits.iter().flatten().map(|hit| hit.at).collect();
        Choice::of(&[&Usage { wording, places }], sample, configured).merit.moves_towers
    }
}
