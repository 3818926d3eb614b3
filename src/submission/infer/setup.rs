//! What inference knows of the exercise, and which promises a contract would need it to make.

use super::code::Code;
use super::names::{Axis, MEASURES, Name};
use crate::contract::{Cell, Contract, Operand, Role, Vocabulary};
use crate::exercise::{Exercise, Task};
use crate::model::{Language, path};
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
        is_stated || self.replaces_typed_in_grid || code.typed_in_globals().is_empty()
    }

    /// For a function, whose `bodies` may also hold it to one size.
    pub(super) fn missing_promises(
        &self,
        contract: &Contract,
        bodies: &[&[Token]],
        code: &Code,
    ) -> Vec<String> {
        let mut missing = self.missing_for(contract, contract.function_operands().collect());
        let may_have_one_size =
            self.has_many_sizes() && !contract.passes(Role::Rows) && !self.promises.border;
        let Some([rows, cols]) = may_have_one_size.then(|| fixed_size(contract, bodies, code)).flatten()
        else {
            return missing;
        };
        if self.promises.size.is_none() {
            missing.push(format!("puzzle.size=[{rows},{cols}]"));
        }
        // An array of a fixed size is padded. Other grids get that size only under a call that is stated.
        if !matches!(code.language, Language::C | Language::Cpp | Language::Rust) {
            missing.extend(contract.call.iter().map(|call| format!("contract.call={call}")));
        }
        missing
    }

    /// Whether the puzzle has grids of more than one size, as Sudoku has not.
    fn has_many_sizes(&self) -> bool {
        self.vocabulary.cells.len() > 1
    }

    /// Whether a case must tell where its start and its finish are.
    pub(super) fn has_ends_anywhere(&self) -> bool {
        self.vocabulary.roles.contains(&Role::Start) && !self.promises.corners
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
        if self.has_ends_anywhere() && !knows_ends {
            missing.push("puzzle.ends=corners".to_owned());
        }
        if has(Role::Rows) && !has(Role::Cols) && self.has_many_sizes() && !self.promises.square {
            missing.push("puzzle.square=true".to_owned());
        }
        missing
    }
}

/// The size that the code is written for: by its constants, or by literal bounds if it never measures a grid.
fn fixed_size(contract: &Contract, bodies: &[&[Token]], code: &Code) -> Option<[i64; 2]> {
    let mut names = bodies.iter().copied().flatten().filter_map(Token::name);
    let measures = names.any(|name| Name::of(name).has(MEASURES));
    let mut sizes = [None, None];
    for tokens in bodies.iter().flat_map(|body| body.windows(3)) {
        let (left, operator, bound) = (Name::of(&tokens[0].text), &tokens[1], &tokens[2]);
        let value = code.value(&tokens[2..]).and_then(|(value, _)| value.as_int());
        let (name, size) = match bound.name() {
            Some(written) if contract.state.iter().any(|(set, _)| set == written) => continue,
            Some(written) if Name::of(written).is_size() => (Name::of(written), value),
            None if !measures && left.axis().is_some() && operator.is_any(&["<", ">="]) => (left, value),
            None if !measures && left.axis().is_some() && operator.is_any(&["<=", ">"]) => {
                (left, value.map(|last| last.saturating_add(1)))
            }
            _ => continue,
        };
        let axis = usize::from(name.axis() == Some(Axis::Column));
        sizes[axis] = sizes[axis].or(size.filter(|&size| size > 2));
    }
    let rows = sizes[0].or(sizes[1])?;
    Some([rows, sizes[1].unwrap_or(rows)])
}
