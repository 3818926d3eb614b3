//! One input, from the file that someone saved to a case with its answer.

use anyhow::{Result, anyhow};

use super::Exercise;
use crate::contract::Instance;
use crate::model::{Case, FunctionCase, Order};
use crate::puzzle::Puzzle;
use crate::{sheet, text};

/// A file's text, whatever saved it. A workbook becomes comma-separated text.
pub fn read_input(bytes: &[u8]) -> Result<String> {
    Ok(match sheet::workbook_rows(bytes) {
        Some(rows) => rows?.iter().map(|row| row.join(",") + "\n").collect(),
        None => text::decode(bytes),
    })
}

impl Exercise {
    /// An input in the stored form. A puzzle's may also be as the course reads it, size line and all.
    pub fn normalize(&self, input: &str) -> Result<String> {
        let Some(puzzle) = self.puzzle() else {
            let is_whole =
                input.is_empty() || input.ends_with('\n') || self.settings.exact_input == Some(true);
            return Ok(if is_whole { input.to_owned() } else { format!("{input}\n") });
        };
        let as_stored = puzzle.normalize(input);
        if !self.states_a_contract() {
            return as_stored.map_err(|cause| anyhow!(cause));
        }
        let contract = self.task.usual_contract();
        let instance = match &self.task.example {
            Instance::Tower { pegs, .. } => {
                contract.read_disks(input).map(|disks| Instance::Tower { disks, pegs: pegs.clone() })
            }
            _ => contract.read_grid(input).map(Instance::Grid),
        };
        // Where it is in neither form, the error is about the one that its characters are from.
        let stored_example = puzzle.stored(&self.task.example).unwrap_or_default();
        let has_its_characters =
            !input.trim().is_empty() && input.chars().all(|c| stored_example.contains(c));
        let looks_stored = instance.is_err() && has_its_characters;
        match instance.and_then(|instance| puzzle.stored(&instance)) {
            Ok(stored) => Ok(stored),
            Err(_) if looks_stored || as_stored.is_ok() => as_stored.map_err(|cause| anyhow!(cause)),
            Err(cause) => Err(anyhow!(cause)),
        }
    }

    /// A case's input as a file for students: in the course's words, unless they would lose a part of it.
    pub fn fixture_text(&self, case: &Case) -> String {
        if self.kind.is_none() || !self.states_a_contract() {
            return case.input.clone();
        }
        let worded = self.task.usual_contract().fixture(&self.instance(case));
        let is_whole = self.normalize(&worded).is_ok_and(|stored| stored == case.input);
        if is_whole { worded } else { case.input.clone() }
    }

    /// The reference's answer to a stored input, in the course's cells and form.
    pub fn write_answer(
        &self,
        puzzle: &dyn Puzzle,
        input: &str,
        out: &mut dyn std::io::Write,
    ) -> std::io::Result<()> {
        if self.states_a_contract() {
            return puzzle.worded_answer(input, self.task.usual_contract(), out);
        }
        puzzle.solve(input, out)
    }

    /// The puzzle, unless the author's own reference replaces its answers.
    pub fn compiled_reference(&self) -> Option<&dyn Puzzle> {
        self.puzzle().filter(|_| self.programs.reference.is_none())
    }

    /// A public case of weight 1. Its `expected` is empty if only the author's reference can supply it.
    pub fn case(&self, name: &str, input: String) -> Result<Case> {
        let mut expected = Bounded(Vec::new(), (self.task.limits.output_mb << 20) as usize);
        if let Some(puzzle) = self.compiled_reference() {
            let advice = "its answer is longer than a program may print. Use a smaller input, or raise \
                          limits.output_mb";
            self.write_answer(puzzle, &input, &mut expected).map_err(|_| anyhow!(advice))?;
        }
        let mut case = Case::new(name, input);
        if self.is_function_exercise() {
            let arguments = self.read_arguments(&case.input)?;
            case.call = Some(FunctionCase { arguments, expected: None, order: Order::Kept });
            return Ok(case);
        }
        self.answer(&mut case, text::decode(&expected.0));
        Ok(case)
    }

    /// Gives a case its expected output.
    pub fn answer(&self, case: &mut Case, expected: String) {
        let said = expected.trim().to_lowercase();
        let is_nothing = ["", "0", "none"].contains(&said.as_str()) || said.starts_with("no ");
        case.empty_answer = self.puzzle().map_or(is_nothing, |puzzle| puzzle.has_empty_answer(&case.input));
        if case.call.is_some() {
            self.expect(case, self.read_expected(&expected));
        }
        case.expected = expected;
    }
}

/// A buffer that refuses to grow past its size.
struct Bounded(Vec<u8>, usize);

impl std::io::Write for Bounded {
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        if self.0.len() + bytes.len() > self.1 {
            return Err(std::io::ErrorKind::FileTooLarge.into());
        }
        self.0.write(bytes)
    }

    fn flush(&mut self) -> std::io::Result<()> {
        Ok(())
    }
}
