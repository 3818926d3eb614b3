//! Towers of Hanoi. Placeholders: `first`, `spare`, `last` (the pegs' names), `example_move`, `goal_rule` and
//! `length_rule` (sentences), and `last_peg_last`: `1` if a bare function takes `(n, first, spare, last)`,
//! `0` if it takes `(n, first, last, spare)`.

mod check;
mod diagnose;
mod explain;
mod flaws;
mod generate;
mod judge;
mod problem;
mod read;
mod solve;
#[cfg(test)]
mod tests;

use std::io::{self, Write};

pub use solve::{MOST_PRINTED, effort};

use self::check::Goal;
use self::problem::height;
use super::{Attempt, Cost, Puzzle, SeededRng, Verdicts, example};
use crate::contract::{Contract, Instance, Place, Role, Shape, Vocabulary};
use crate::model::{ContractSettings, Language};
use crate::reading::Wordings;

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
        let roles = &[Role::Disks, Role::From, Role::Via, Role::To, Role::Towers, Role::List, Role::File];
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
        problem::parse(input).map(problem::write)
    }

    fn solve(&self, input: &str, out: &mut dyn Write) -> io::Result<()> {
        solve::write_moves(height(input).into(), |disk, from, to| self.move_line(disk, from, to), out)
    }

    fn worded_answer(&self, input: &str, contract: &Contract, out: &mut dyn Write) -> io::Result<()> {
        if example::place(contract, Shape::Moves) == Place::Printed {
            return self.solve(input, out);
        }
        let pair = |_, from: usize, to: usize| format!("({}, {})", self.pegs[from], self.pegs[to]);
        solve::write_moves(height(input).into(), pair, out)
    }

    fn size(&self, input: &str) -> usize {
        height(input) as usize
    }

    fn has_empty_answer(&self, _: &str) -> bool {
        false
    }

    fn generate(&self, rng: &mut SeededRng) -> Vec<String> {
        generate::generate(rng).map(problem::write).into()
    }

    fn judge(&self, attempts: &[Attempt], _: &Contract, settled: &Wordings) -> Verdicts {
        judge::judge(self, attempts, settled)
    }

    fn contrasts(&self) -> Vec<String> {
        vec!["3\n".to_owned(), "6\n".to_owned()]
    }

    fn cost(&self, input: &str) -> Cost {
        generate::cost(self.goal(), height(input))
    }

    fn surviving_mutants(&self, inputs: &[&str]) -> Vec<(&'static str, String)> {
        let heights: Vec<u32> = inputs.iter().map(|input| height(input)).collect();
        let survivors = flaws::survivors(self.goal(), &heights);
        survivors.into_iter().map(|(mistake, disks)| (mistake.name(), problem::write(disks))).collect()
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
        judge::ends_on_spare(self, trial)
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

    fn goal(&self) -> Goal {
        Goal { any_peg: self.any_goal, minimal: self.minimal }
    }
}
