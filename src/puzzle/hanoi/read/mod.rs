//! Reading moves out of whatever a program prints. Its wording, its pegs and the place of its disk numbers
//! are learned from its smallest outputs, and then held for all of them.

mod choice;
mod disks;
mod pegs;
mod sample;
mod tokens;
mod wording;
mod words;

use super::check::{self, Move};
use super::{Hanoi, diagnose};
use choice::Choice;
use disks::DiskSlot;
use sample::{Names, Sample};
use tokens::Token;
use wording::{Usage, Wording};

/// What a program printed for one tower.
pub struct Output<'a> {
    pub disks: u32,
    pub text: &'a str,
    pub finished: bool,
}

pub struct Reading {
    wordings: Vec<(Wording, Option<DiskSlot>)>,
    possible_names: Names,
    /// First, spare and last.
    pegs: [Token; 3],
    /// The same, as the program spells them.
    pub names: [String; 3],
    /// How many lines usually lie from one move to the next. `None`: an output is never split into runs.
    usual_gap: Option<u32>,
    /// The moves are right only if unknown words put the destination first.
    pub could_be_backwards: bool,
}

impl Reading {
    /// The reading of a program's outputs, and the moves that it finds in each.
    pub fn settle(rules: &Hanoi, outputs: &[Output]) -> (Self, Vec<Vec<Move>>) {
        let mut studied = smallest(outputs);
        let (mut reading, understood) = Self::learn(rules, &studied);
        let read =
            |reading: &Self| outputs.iter().map(|output| reading.moves(output.text)).collect::<Vec<_>>();
        let unmoved = |moves: &[Vec<Move>]| -> Vec<&Output> {
            let failed = outputs
                .iter()
                .zip(moves)
                .filter(|(o, moves)| o.finished && !check::moves_a_tower(o.disks, moves));
            failed.map(|(output, _)| output).collect()
        };
        let mut moves = read(&reading);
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
                    (reading, moves) = (second, again);
                }
            }
        }
        // Printing the runs for many towers, whatever the input, must not answer them all.
        if diagnose::same_moves(outputs.iter().zip(&moves).map(|(output, moves)| (output.disks, &moves[..])))
        {
            reading.usual_gap = None;
        }
        (reading, moves)
    }

    /// Also says whether the moves that it finds in `outputs` move their towers.
    fn learn(rules: &Hanoi, outputs: &[&Output]) -> (Self, bool) {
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
        let (pegs, names) = pegs::roles(&choice, &sample, &rules.pegs);
        let slots = (0..).map(|wording| disks::find(&choice, wording, &sample));
        let reading = Self {
            wordings: choice.wordings.iter().cloned().zip(slots).collect(),
            possible_names,
            pegs,
            names,
            usual_gap: Some(choice.usual_gap),
            could_be_backwards: works_backwards(&choice, &sample, &configured),
        };
        (reading, choice.merit.moves_towers)
    }

    /// Every move in an output.
    pub fn moves(&self, text: &str) -> Vec<Move> {
        let tokens = if self.wordings.is_empty() { Vec::new() } else { tokens::tokens(text) };
        let (mut moves, mut line, mut floor) = (Vec::new(), 0, 0);
        for (at, &token) in tokens.iter().enumerate() {
            line += u32::from(token == Token::LINE_END);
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
fn smallest<'o, 't>(outputs: &'o [Output<'t>]) -> Vec<&'o Output<'t>> {
    let mut chosen: Vec<&Output> =
        outputs.iter().filter(|output| !output.text.trim_start().is_empty()).collect();
    if chosen.iter().any(|output| output.finished) {
        chosen.retain(|output| output.finished);
    }
    chosen.sort_by_key(|output| output.disks);
    chosen.dedup_by_key(|output| output.disks);
    chosen.truncate(chosen.partition_point(|output| output.disks < 4) + 1);
    chosen
}

fn works_backwards(choice: &Choice, sample: &Sample, configured: &[Token; 3]) -> bool {
    let [wording] = &choice.wordings[..] else { return false };
    wording.is_foreign() && !choice.merit.moves_towers && {
        let mut wording = wording.clone();
        wording.backwards ^= true;
        let places = choice.hits.iter().flatten().map(|hit| hit.at).collect();
        Choice::of(&[&Usage { wording, places }], sample, configured).merit.moves_towers
    }
}
