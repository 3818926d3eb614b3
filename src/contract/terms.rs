//! A contract with every setting settled, and the whole program's side of it.

use super::call::Call;
use super::cells::Cells;
use super::instance::Instance;
use super::layout::{Layout, ProgramInput, Stdin};
use super::operand::{Operand, Role};
use crate::model::Value;

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Contract {
    /// `None` where only whole programs are taken.
    pub call: Option<Call>,
    /// Globals and fields, by name.
    pub state: Vec<(String, Operand)>,
    /// `None` leaves it to be worked out from what the function does.
    pub result: Option<Place>,
    pub cells: Cells,
    /// The number of the first row and column.
    pub base: usize,
    pub layout: Layout,
    /// The call is a puzzle's own. Hanoi's last two pegs may then come in either order, and a function that
    /// changes a grid must also return whether it succeeded.
    pub has_default_call: bool,
}

/// Where a function's answer is.
#[derive(Debug, Clone, PartialEq)]
pub enum Place {
    Returned,
    Printed,
    Changed(Operand),
}

impl std::fmt::Display for Place {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Returned => f.write_str("returned"),
            Self::Printed => f.write_str("printed"),
            Self::Changed(operand) => write!(f, "{operand}"),
        }
    }
}

impl Contract {
    pub fn value(&self, operand: &Operand, instance: &Instance) -> Value {
        instance.value(operand, &self.cells, self.base, &self.layout.file)
    }

    /// All that a function is given: by its constructor, as arguments and as state.
    pub fn function_operands(&self) -> impl Iterator<Item = &Operand> {
        self.call.iter().flat_map(Call::operands).chain(self.state.iter().map(|(_, operand)| operand))
    }

    /// Whether a function is given this value.
    pub fn passes(&self, role: Role) -> bool {
        self.function_operands().any(|operand| operand.role() == Some(role))
    }

    /// Whether a function or a program is given the number of rows or of columns.
    pub fn tells_size(&self) -> bool {
        let mut operands = self.function_operands().chain(self.layout.operands());
        operands.any(|operand| matches!(operand.role(), Some(Role::Rows | Role::Cols)))
    }

    /// 0 or 1, if the call is the course's own and its pegs are numbered from there.
    pub(super) fn first_peg_number(&self, instance: &Instance) -> Option<usize> {
        let Instance::Tower { pegs, .. } = instance else { return None };
        let is_first = |first: &usize| *pegs == [0, 1, 2].map(|peg| (first + peg).to_string());
        [0, 1].into_iter().find(is_first).filter(|_| !self.has_default_call)
    }

    pub fn program_input(&self, instance: &Instance) -> ProgramInput {
        let Layout { input, separator, arguments, stdin, file } = &self.layout;
        let value = |operand: &Operand| self.value(operand, instance);
        let text = match (input, instance) {
            (_, Instance::Text(text)) => text.clone(),
            (Some(template), _) => {
                let text = template.fill(separator, value);
                if text.ends_with('\n') { text } else { text + "\n" }
            }
            (None, _) => String::new(),
        };
        let stdin = match stdin {
            Stdin::Case => text.clone(),
            Stdin::FileName => format!("{file}\n"),
            Stdin::Nothing => String::new(),
        };
        let arguments = arguments.iter().map(|template| template.fill(separator, value)).collect();
        ProgramInput { text, stdin, arguments }
    }

    /// The case's grid in the course's cells, one row a line.
    pub fn grid_text(&self, instance: &Instance) -> Option<String> {
        self.rows_text(&self.value(&Operand::Role(Role::Grid), instance))
    }

    /// A list of rows, one a line, if `grid` is one. Characters stand side by side, and numbers apart.
    pub fn rows_text(&self, grid: &Value) -> Option<String> {
        let is_packed = self.cells.are_text() && self.layout.separator.is_empty();
        let mut text = String::new();
        for row in grid.as_list().filter(|rows| !rows.is_empty())? {
            let cell = |cell: &Value| match cell {
                Value::Bool(truth) => u8::from(*truth).to_string(),
                other => other.plain(),
            };
            let cells: Vec<String> = row.items()?.iter().map(cell).collect();
            text += &(cells.join(if is_packed { "" } else { " " }) + "\n");
        }
        Some(text)
    }
}
