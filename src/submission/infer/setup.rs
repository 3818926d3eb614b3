//! What inference knows of the exercise, and which promises a contract would need it to make.

use super::code::Code;
use super::names::{Axis, Name};
use crate::contract::{Cell, Contract, Operand, Role, Vocabulary};
use crate::exercise::{Exercise, Task};
use crate::model::path;
use crate::puzzle::{Promises, Puzzle};
use crate::source::Token;

pub struct Setup<'a> {
    pub task: &'a Task,
    pub vocabulary: Vocabulary,
    promises: &'a Promises,
    /// A grid that is typed into a global may be replaced by the case. Only an instructor may decide so.
    pub replaces_typed_in_grid: bool,
}

impl<'a> Setup<'a> {
    pub fn new(exercise: &'a Exercise, task: &'a Task) -> Self {
        Self {
            task,
            vocabulary: exercise.puzzle().map_or(Vocabulary::FUNCTION, Puzzle::vocabulary),
            promises: exercise.puzzle().map_or(&Promises::NONE, Puzzle::promises),
            replaces_typed_in_grid: false,
        }
    }

    pub(super) fn is_provided(&self, file: &str) -> bool {
        self.task.provided.iter().any(|theirs| path::is_copy_of(file, &theirs.path))
    }

    pub(super) fn may_set_global_grid(&self, code: &Code) -> bool {
        let mut state = self.task.contract(code.language).state.iter();
        let is_stated = state.any(|(_, operand)| operand.role() == Some(Role::Grid));
        is_stated || self.replaces_typed_in_grid || !code.has_typed_in_global()
    }

    /// For a function, whose `bodies` may also hold it to one size.
    pub(super) fn missing_promises(
        &self,
        contract: &Contract,
        bodies: &[&[Token]],
        code: &Code,
    ) -> Vec<String> {
        let mut missing = self.missing_for(contract, contract.function_operands().collect());
        let is_told = |name: &str| contract.state.iter().any(|(set, _)| set == name);
        let mut sizes = [None, None];
        for pair in bodies
            .iter()
            .flat_map(|body| body.windows(2))
            .filter(|pair| pair[0].is_any(&["<", ">=", "==", "("]))
        {
            let Some(written) = pair[1].name().filter(|name| !is_told(name)) else { continue };
            let (name, value) = (Name::of(written), code.constants.get(written).and_then(|it| it.as_int()));
            let axis = usize::from(name.axis() == Some(Axis::Column));
            sizes[axis] = sizes[axis].or(value.filter(|_| name.is_size()));
        }
        let has_sizes = self.vocabulary.cells.len() > 1 && !contract.passes(Role::Rows);
        if let [Some(rows), cols] = sizes
            && has_sizes
            && self.promises.size.is_none()
        {
            missing.push(format!("puzzle.size=[{rows},{}]", cols.unwrap_or(rows)));
        }
        missing
    }

    pub(super) fn missing_program_promises(&self, contract: &Contract) -> Vec<String> {
        self.missing_for(contract, contract.layout.operands().collect())
    }

    fn missing_for(&self, contract: &Contract, operands: Vec<&Operand>) -> Vec<String> {
        let has = |role: Role| operands.contains(&&Operand::Role(role));
        let knows =
            |cell: Cell, roles: [Role; 2]| contract.cells.get(cell).is_some() || roles.into_iter().any(has);
        let knows_ends = knows(Cell::Start, [Role::Start, Role::StartRow])
            && knows(Cell::Finish, [Role::End, Role::EndRow]);
        let mut missing = Vec::new();
        if self.vocabulary.roles.contains(&Role::Start) && !knows_ends && !self.promises.corners {
            missing.push("puzzle.ends=corners".to_owned());
        }
        if has(Role::Rows) && !has(Role::Cols) && self.vocabulary.cells.len() > 1 && !self.promises.square {
            missing.push("puzzle.square=true".to_owned());
        }
        missing
    }
}
