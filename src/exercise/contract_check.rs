//! Refuses a puzzle's contract under which a right program would fail, since a whole class would fail by it.
//!
//! A maze's `call = "solve(rows, cols)"` is refused, for example, because the maze itself never gets in.

use crate::contract::{Cell, Contract, Operand, Place, Role, Shape};
use crate::model::{ContractSettings, Value};
use crate::puzzle::Puzzle;

/// The error is the key under `[contract]` that is at fault, with the cause and the fix.
type Checked = Result<(), (&'static str, String)>;

pub struct ContractCheck<'a> {
    pub contract: &'a Contract,
    /// The part of it that the instructor wrote.
    pub stated: &'a ContractSettings,
    pub puzzle: &'a dyn Puzzle,
    /// Whether it is for bare functions. If not, it is for whole programs.
    pub is_function: bool,
}

impl ContractCheck<'_> {
    pub fn check(&self) -> Checked {
        let reads_file = self.is_function && self.gives(&[Role::File]);
        if !reads_file {
            self.case_gets_in()?;
            self.rows_can_be_told()?;
            self.ends_are_told()?;
        }
        self.pegs_differ()?;
        self.pegs_are_enough()?;
        self.cells_can_be_read()?;
        self.answer_gets_out()
    }

    fn gives(&self, roles: &[Role]) -> bool {
        let is_one = |operand: &Operand| operand.role().is_some_and(|role| roles.contains(&role));
        match self.is_function {
            true => self.contract.function_operands().any(is_one),
            false => self.contract.layout.operands().any(is_one),
        }
    }

    /// The key that says what a submission is given.
    fn key(&self) -> &'static str {
        match self.is_function {
            true if self.stated.call.is_some() => "call",
            false if self.stated.input.is_some() => "input",
            _ => "cells",
        }
    }

    fn case_gets_in(&self) -> Checked {
        let has_grid = self.puzzle.vocabulary().roles.contains(&Role::Grid);
        let case = if has_grid { Role::Grid } else { Role::Disks };
        if self.gives(&[case, Role::Cells]) {
            return Ok(());
        }
        let name = case.name();
        let fix = match self.is_function {
            true => format!("Put `{name}` in the call or the state"),
            false => format!("Put `{{{name}}}` in the input"),
        };
        Err((self.key(), format!("no program could know its case. {fix}")))
    }

    /// Cells that come all in one row, or one a line, do not show where the grid's rows end.
    fn rows_can_be_told(&self) -> Checked {
        let is_a_column = !self.is_function && self.contract.layout.separator == "\n";
        let has_rows = !is_a_column && self.gives(&[Role::Grid, Role::Visited, Role::Blank]);
        let promises = self.puzzle.promises();
        let is_sudoku = self.puzzle.vocabulary().cells.contains(&Cell::Blank);
        let has_one_size = is_sudoku || (promises.size.is_some() && !self.contract.tells_size());
        let is_told = has_rows || has_one_size || promises.square || self.gives(&[Role::Rows, Role::Cols]);
        if is_told || !self.gives(&[Role::Grid, Role::Cells]) {
            return Ok(());
        }
        let message = "no program could tell where a row ends. Pass rows and cols, or promise \
                       puzzle.square = true or a puzzle.size";
        let key = if is_a_column && self.stated.input.is_none() { "separator" } else { self.key() };
        Err((key, message.to_owned()))
    }

    fn ends_are_told(&self) -> Checked {
        if !self.puzzle.vocabulary().roles.contains(&Role::Start) || self.puzzle.promises().corners {
            return Ok(());
        }
        let promise = "promise puzzle.ends = \"corners\"";
        for (cell, pair, [row, col]) in Role::ENDS {
            let is_passed = self.gives(&[pair]) || (self.gives(&[row]) && self.gives(&[col]));
            let (name, row, col) = (cell.name(), row.name(), col.name());
            if !is_passed && self.contract.cells.get(cell).is_none() {
                let message = format!(
                    "nothing tells a program where the {name} is. Give it a symbol with cells.{name}, pass \
                     {row} and {col}, or {promise}"
                );
                return Err((self.key(), message));
            }
            if !is_passed && cell == Cell::Start && self.passes_first_cell() {
                let message = format!(
                    "this always starts in the first cell, but a maze may start anywhere. Pass {row} and \
                     {col}, or {promise}"
                );
                return Err(("call", message));
            }
        }
        Ok(())
    }

    /// As `solve(grid, 0, 0)` does.
    fn passes_first_cell(&self) -> bool {
        let is_first = |operand: &Operand| {
            [0, 1].into_iter().any(|index| *operand == Operand::Literal(Value::int(index)))
        };
        let mut pairs = self.contract.call.iter().flat_map(|call| call.arguments.windows(2));
        pairs.any(|pair| pair[0] == pair[1] && is_first(&pair[0]))
    }

    fn pegs_differ(&self) -> Checked {
        let arguments = self.contract.call.iter().flat_map(|call| &call.arguments);
        for peg in Role::PEGS {
            if arguments.clone().filter(|operand| operand.role() == Some(peg)).count() > 1 {
                let message =
                    format!("`{}` is passed twice. The three pegs are from, via and to", peg.name());
                return Err(("call", message));
            }
        }
        Ok(())
    }

    /// Two pegs imply the third, and with none a program uses the statement's.
    fn pegs_are_enough(&self) -> Checked {
        if Role::PEGS.iter().filter(|peg| self.gives(&[**peg])).count() != 1 {
            return Ok(());
        }
        Err((self.key(), "one peg does not say where the tower goes. Pass both from and to".to_owned()))
    }

    fn cells_can_be_read(&self) -> Checked {
        let (cells, separator) = (&self.contract.cells, &self.contract.layout.separator);
        let is_stated = |cell: Cell| self.stated.cells.iter().any(|all| all.contains_key(cell.name()));
        let is_text = |cell: Cell| cells.get(cell).is_some_and(|value| value.as_text().is_some());
        for [one, other] in [[Cell::Wall, Cell::Open], [Cell::Filled, Cell::Empty]] {
            if self.is_function && is_text(one) != is_text(other) && is_stated(one) != is_stated(other) {
                let (one, other) = (one.name(), other.name());
                return Err((
                    "cells",
                    format!("the grid would mix numbers and text. Give both {one} and {other}"),
                ));
            }
        }
        if self.is_function {
            return Ok(());
        }
        let given = cells.0.iter().filter(|(cell, _)| **cell != Cell::Path);
        for (cell, symbol) in given.map(|(cell, value)| (cell.name(), value.plain())) {
            if separator.is_empty() && symbol.chars().count() != 1 {
                let message =
                    format!("{cell} is not one character, so a row needs a separator. Add separator = \" \"");
                return Err(("cells", message));
            }
            if *separator == symbol && self.stated.separator.is_some() {
                let message =
                    format!("no program could tell this from the {cell} cell. Use another, or \"\"");
                return Err(("separator", message));
            }
        }
        Ok(())
    }

    fn answer_gets_out(&self) -> Checked {
        let Some(Place::Changed(operand)) = &self.contract.result else { return Ok(()) };
        let (cells, shape) = (&self.contract.cells, self.puzzle.vocabulary().answer);
        let is_the_grid = operand.holds_cells();
        let can_hold_it = match shape {
            Shape::Count => false,
            Shape::Grid => is_the_grid || operand.role() == Some(Role::Blank),
            _ => true,
        };
        if !can_hold_it {
            let message =
                format!("`{operand}` cannot hold this puzzle's answer. Use \"returned\" or \"printed\"");
            return Err(("result", message));
        }
        if shape == Shape::Path && is_the_grid && cells.get(Cell::Path) == cells.get(Cell::Open) {
            return Err((
                "cells",
                "a path could not be told from the open cells. Give it its own value".to_owned(),
            ));
        }
        Ok(())
    }
}
