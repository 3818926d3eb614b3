//! Towers of Hanoi. Placeholders: `first`, `spare`, `last` (the pegs' names), `example_move`, `goal_rule`
//! and `length_rule` (sentences), and `last_peg_last`: `1` if a bare function takes `(n, first, spare, last)`,
//! `0` if it takes `(n, first, last, spare)`.

mod check;
mod diagnose;
mod explain;
mod read;
mod solve;
#[cfg(test)]
mod tests;

use std::io::{self, Write};

pub use solve::{MOST_PRINTED, effort};

use super::{Attempt, Cost, Puzzle, SeededRng, Verdicts, screen};
use crate::contract::{Contract, Instance, Role, Shape, Vocabulary};
use crate::model::{ContractSettings, Language, Verdict, VerdictKind};
use crate::text::{clip, visible};
use check::{FIRST, LAST, Move, Replay, SPARE};
use diagnose::Seen;
use read::{Output, Reading};

/// More disks than this take Octave many seconds to print.
const MOST_QUICK: u32 = 14;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Hanoi {
    /// First, spare and last, as the reference prints them.
    pub pegs: [String; 3],
    /// Whether the tower may also end on the spare peg.
    pub any_goal: bool,
    pub minimal: bool,
    /// The reference's line, with `{disk}`, `{from}` and `{to}`.
    pub line: String,
}

impl Default for Hanoi {
    fn default() -> Self {
        let line = "Move disk {disk} from peg {from} to peg {to}".to_owned();
        Self { pegs: ["A", "B", "C"].map(String::from), any_goal: false, minimal: true, line }
    }
}

impl Puzzle for Hanoi {
    fn vocabulary(&self) -> Vocabulary {
        let roles = &[Role::Disks, Role::From, Role::Via, Role::To, Role::List, Role::File];
        Vocabulary { roles, cells: &[], answer: Shape::Moves }
    }

    fn default_contract(&self, _: Language) -> ContractSettings {
        ContractSettings {
            call: Some("*(n, from, via, to)".to_owned()),
            result: Some("printed".to_owned()),
            input: Some("{n}".to_owned()),
            ..ContractSettings::default()
        }
    }

    fn instance(&self, input: &str) -> Instance {
        Instance::Tower { disks: input.trim().parse().unwrap_or(1), pegs: self.pegs.clone() }
    }

    fn stored(&self, instance: &Instance) -> Result<String, String> {
        match instance {
            Instance::Tower { disks, .. } => self.normalize(&disks.to_string()),
            _ => self.normalize(""),
        }
    }

    fn normalize(&self, input: &str) -> Result<String, String> {
        let typed = input.trim_matches(|c: char| c.is_whitespace() || ",;\"".contains(c));
        match typed.parse::<u64>() {
            Ok(disks @ 1..) => Ok(format!("{disks}\n")),
            _ if typed.is_empty() => Err("it is empty; write the number of disks, 1 or more".to_owned()),
            _ => {
                let typed = visible(&clip(&typed.replace('\n', " "), 30));
                Err(format!("\"{typed}\" is not a number of disks; write one whole number, 1 or more"))
            }
        }
    }

    fn solve(&self, input: &str, out: &mut dyn Write) -> io::Result<()> {
        let disks = u64::from(height(input));
        if disks > MOST_PRINTED {
            return Err(io::Error::other(format!(
                "too many moves to print; use at most {MOST_PRINTED} disks"
            )));
        }
        let lines: Vec<[[String; 3]; 3]> = (1..=disks)
            .map(|disk| [0, 1, 2].map(|from| [0, 1, 2].map(|to| self.move_line(disk, from, to) + "\n")))
            .collect();
        solve::move_tower(disks, [0, 1, 2], &mut |disk, from, to| {
            out.write_all(lines[disk as usize - 1][from][to].as_bytes())
        })
    }

    fn size(&self, input: &str) -> usize {
        height(input) as usize
    }

    fn has_empty_answer(&self, _: &str) -> bool {
        false
    }

    fn generate(&self, rng: &mut SeededRng) -> Vec<String> {
        // One odd tower and one even, since they start with different moves.
        [3 + 2 * rng.below(3), 4 + 2 * rng.below(3)].map(|disks| format!("{disks}\n")).to_vec()
    }

    fn judge(&self, attempts: &[Attempt], _: &Contract) -> Verdicts {
        let texts: Vec<_> = attempts.iter().map(|attempt| screen::text(attempt.output)).collect();
        let outputs: Vec<Output> =
            attempts.iter().zip(&texts).map(|(attempt, text)| output(attempt, text)).collect();
        let (reading, moves) = Reading::settle(self, &outputs);
        let cases: Vec<Seen> = (attempts.iter().zip(moves))
            .map(|(attempt, moves)| {
                let disks = height(attempt.input);
                Seen { attempt, disks, verdict: self.rule(&reading, disks, &moves), moves }
            })
            .collect();
        let rules = self.clone();
        Verdicts {
            mistakes: diagnose::name(&cases),
            allowed_by: self.allowed_by(&reading, &cases),
            verdicts: cases.into_iter().map(|case| case.verdict).collect(),
            reading: Box::new(move |attempt| {
                rules.rule(&reading, height(attempt.input), &reading.moves(&screen::text(attempt.output)))
            }),
        }
    }

    fn cost(&self, input: &str) -> Cost {
        let disks = height(input);
        Cost {
            depth: disks as usize + 1,
            too_slow: (disks > MOST_QUICK)
                .then(|| format!("printing so many moves is slow; use at most {MOST_QUICK} disks")),
            several_answers: self.any_goal || !self.minimal,
        }
    }

    fn surviving_mutants(&self, inputs: &[&str]) -> Vec<(&'static str, String)> {
        let heights: Vec<u32> = inputs.iter().map(|input| height(input)).collect();
        let mut missed = Vec::new();
        // A slip in a recursive call's pegs can leave one or two disks right.
        if heights.iter().all(|&disks| disks < 3) {
            let allowed = |name: &str| name == "wrong-peg" || (name == "not-minimal" && !self.minimal);
            let names = diagnose::HINTS.iter().map(|&(name, _)| name).filter(|name| !allowed(name));
            missed.extend(names.map(|name| (name, 4)));
        }
        // A loop that always starts the same way reaches the last peg for every second height.
        if !self.any_goal
            && let Some(disks) = [3, 4].into_iter().find(|disks| heights.iter().all(|h| h % 2 != disks % 2))
        {
            missed.push(("wrong-peg", disks));
        }
        if heights.windows(2).all(|pair| pair[0] == pair[1]) {
            missed.push(("ignores-input", if heights.contains(&5) { 4 } else { 5 }));
        }
        if !heights.contains(&1) {
            missed.push(("no-base-case", 1));
        }
        missed.into_iter().map(|(name, disks)| (name, format!("{disks}\n"))).collect()
    }

    fn placeholders(&self) -> Vec<(&'static str, String)> {
        let [first, spare, last] = self.pegs.clone();
        let goal_rule = if self.any_goal {
            format!("The tower may end on peg {spare} or on peg {last}.")
        } else {
            format!("The tower must end on peg {last}.")
        };
        let length_rule = if self.minimal {
            "Use the fewest moves: 2ⁿ − 1 for n disks."
        } else {
            "Any number of legal moves will do."
        };
        vec![
            ("first", first),
            ("spare", spare),
            ("last", last),
            ("example_move", self.example_move()),
            ("goal_rule", goal_rule),
            ("length_rule", length_rule.to_owned()),
            ("last_peg_last", "1".to_owned()),
        ]
    }

    fn trials(&self) -> &'static [&'static str] {
        &["1\n", "2\n", "3\n"]
    }

    fn ends_on_spare(&self, trial: &Attempt) -> Option<bool> {
        let text = trial.ran_to_the_end().then(|| screen::text(trial.output))?;
        let (_, moves) = Reading::settle(self, &[output(trial, &text)]);
        // Only the pegs matter here, and the largest disk shows where the tower is bound.
        let moves: Vec<Move> = moves.concat().into_iter().map(|step| Move { disk: None, ..step }).collect();
        let disks = height(trial.input);
        let replay = Replay::of(disks, FIRST, &moves);
        let goal = [SPARE, LAST].into_iter().find(|&peg| replay.towers.pile(peg.into()).contains(&disks))?;
        Some(goal == SPARE)
    }
}

impl Hanoi {
    fn move_line(&self, disk: u64, from: usize, to: usize) -> String {
        self.line
            .replace("{disk}", &disk.to_string())
            .replace("{from}", &self.pegs[from])
            .replace("{to}", &self.pegs[to])
    }

    fn example_move(&self) -> String {
        self.move_line(1, 0, 2)
    }

    fn rule(&self, reading: &Reading, disks: u32, moves: &[Move]) -> Verdict {
        let moves = reading.answer(disks, moves);
        if reading.could_be_backwards && !moves.is_empty() {
            let message = format!(
                "cannot tell which peg each move starts from: print that one first, as in \"{}\"",
                self.example_move()
            );
            let output_line = Some(moves[0].line as usize);
            return Verdict { output_line, ..Verdict::new(VerdictKind::Undecided, "direction", message) };
        }
        explain::rule(self, disks, moves, &reading.names)
    }

    fn allowed_by(&self, reading: &Reading, cases: &[Seen]) -> Option<String> {
        if cases.iter().all(|case| case.verdict.passed())
            || !cases.iter().all(|case| case.attempt.ran_to_the_end())
        {
            return None;
        }
        let looser = [
            ("puzzle.goal=any", Self { any_goal: true, ..self.clone() }),
            ("puzzle.minimal=false", Self { minimal: false, ..self.clone() }),
        ];
        let allows =
            |rules: &Self| cases.iter().all(|case| rules.rule(reading, case.disks, &case.moves).passed());
        looser.iter().find(|(_, rules)| allows(rules)).map(|(setting, _)| (*setting).to_owned())
    }
}

/// The number of disks in a tidy input.
fn height(input: &str) -> u32 {
    input.trim().parse().unwrap_or(check::TALLEST).clamp(1, check::TALLEST)
}

fn output<'a>(attempt: &Attempt, text: &'a str) -> Output<'a> {
    Output { disks: height(attempt.input), text, finished: attempt.ran_to_the_end() }
}
