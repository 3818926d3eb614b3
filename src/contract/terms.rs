//! A contract with every setting settled, and the whole program's side of it.

use super::call::Call;
use super::cells::{Cell, Cells};
use super::instance::{GridInstance, Instance};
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

    pub fn program_input(&self, instance: &Instance) -> ProgramInput {
        let Layout { input, separator, arguments, stdin, file } = &self.layout;
        let value = |operand: &Operand| self.value(operand, instance);
        let text = match (input, instance) {
            (Some(template), _) => {
                let text = template.fill(separator, value);
                if text.ends_with('\n') { text } else { text + "\n" }
            }
            (None, Instance::Text(text)) => text.clone(),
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

    /// The arguments of a function exercise that a whole program's input stands for.
    pub fn read_arguments(&self, input: &str) -> Option<Vec<Value>> {
        let Some(template) = &self.layout.input else {
            return Value::from_json(input).ok()?.as_list().map(<[Value]>::to_vec);
        };
        let mut arguments = std::collections::BTreeMap::new();
        for (operand, text) in template.fields(input.trim_end())? {
            if let Operand::Argument(index, _) = operand {
                arguments.insert(*index, Value::from_json(text).unwrap_or_else(|_| Value::text(text)));
            }
        }
        Some(arguments.into_values().collect())
    }

    /// The number of disks in an input that is laid out as the course's programs read it.
    pub fn read_disks(&self, input: &str) -> Option<u64> {
        let fields = self.layout.input.as_ref()?.fields(input)?;
        fields.iter().find(|(operand, _)| operand.role() == Some(Role::Disks))?.1.parse().ok()
    }

    /// The grid in an input that is laid out as the course's programs read it. Its size must be as it says.
    pub fn read_grid(&self, input: &str) -> Option<GridInstance> {
        let fields = self.layout.input.as_ref()?.fields(input)?;
        let field = |role: Role| Some(fields.iter().find(|(operand, _)| operand.role() == Some(role))?.1);
        let number = |role: Role| field(role)?.parse::<usize>().ok();

        let mut rows = self.read_rows(field(Role::Grid).or(field(Role::Cells))?)?;
        if self.layout.separator == "\n" || field(Role::Grid).is_none() {
            let cells = rows.concat();
            let width = number(Role::Cols).or(number(Role::Rows)).unwrap_or(cells.len().isqrt());
            rows = cells.chunks(width.max(1)).map(<[Cell]>::to_vec).collect();
        }
        let mut grid = GridInstance { rows, connectivity: 0 };
        let [height, width] = grid.size();
        let is_as_stated = number(Role::Rows).is_none_or(|rows| rows == height)
            && number(Role::Cols).is_none_or(|cols| cols == width);
        if !is_as_stated || grid.rows.iter().any(|row| row.len() != width) {
            return None;
        }

        let ends = [
            (Cell::Start, Role::Start, [Role::StartRow, Role::StartCol]),
            (Cell::Finish, Role::End, [Role::EndRow, Role::EndCol]),
        ];
        for (cell, pair, apart) in ends {
            let indices: Vec<usize> = match field(pair) {
                Some(pair) => pair.split_whitespace().flat_map(str::parse).collect(),
                None => apart.into_iter().filter_map(number).collect(),
            };
            if let [row, col] = indices[..] {
                let row = grid.rows.get_mut(row.checked_sub(self.base)?)?;
                *row.get_mut(col.checked_sub(self.base)?)? = cell;
            }
        }
        Some(grid)
    }

    fn read_rows(&self, text: &str) -> Option<Vec<Vec<Cell>>> {
        let separator = self.layout.separator.as_str();
        let row = |line: &str| -> Option<Vec<Cell>> {
            let words: Vec<String> = match separator {
                "" => line.chars().map(String::from).collect(),
                _ if separator.trim().is_empty() => line.split_whitespace().map(String::from).collect(),
                _ => line.split(separator.trim()).map(|word| word.trim().to_owned()).collect(),
            };
            words.iter().map(|word| self.cells.written_as(word)).collect()
        };
        text.lines().filter(|line| !line.is_empty()).map(row).collect()
    }
}
