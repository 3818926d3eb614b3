//! A case as a file in a course's own words, and reading such a file back.
//!
//! With `input = "{rows} {cols}\n{grid}"` and `cells = { wall = 1, open = 0, start = 2, finish = 3 }`, the
//! file `2 2`, `20`, `13` is the maze `S.` over `#F`. The size line may be left out, and a spreadsheet's
//! commas may stand between the cells.

use std::collections::BTreeMap;

use super::cells::Cell;
use super::instance::{GridInstance, Instance};
use super::operand::{Operand, Role};
use super::terms::Contract;
use crate::model::Value;
use crate::{sheet, text};

/// The text of each value in a file.
type Fields<'t> = BTreeMap<Role, &'t str>;

impl Contract {
    /// A program's input, with letters on a maze's ends where only the call would say where they are.
    pub fn fixture(&self, instance: &Instance) -> String {
        let has = |role: Role, operands: &[&Operand]| operands.iter().any(|it| it.role() == Some(role));
        let in_file: Vec<&Operand> = self.layout.input.iter().flat_map(|input| input.operands()).collect();
        let elsewhere: Vec<&Operand> = self.function_operands().chain(self.layout.operands()).collect();

        let mut lettered = self.clone();
        for (cell, symbol) in self.cells.fixture_symbols() {
            let Some((_, pair, [row, _])) = Role::ENDS.into_iter().find(|(end, ..)| *end == cell) else {
                continue;
            };
            let is_told = |operands: &[&Operand]| has(pair, operands) || has(row, operands);
            if is_told(&elsewhere) && !is_told(&in_file) {
                lettered.cells.0.entry(cell).or_insert(Value::Text(symbol));
            }
        }
        lettered.program_input(instance).text
    }

    /// The arguments of a function exercise that a whole program's input stands for.
    pub fn read_arguments(&self, input: &str) -> Option<Vec<Value>> {
        let Some(template) = &self.layout.input else {
            return Value::from_json(input).ok()?.as_list().map(<[Value]>::to_vec);
        };
        let mut arguments = BTreeMap::new();
        for (operand, text) in template.words(input).or_else(|| template.fields(input.trim_end()))? {
            if let Operand::Argument(index, _) = operand {
                arguments.insert(*index, Value::from_json(text).unwrap_or_else(|_| Value::text(text)));
            }
        }
        Some(arguments.into_values().collect())
    }

    pub fn read_disks(&self, input: &str) -> Result<u64, String> {
        let disks = self.fields(input.trim())?.get(&Role::Disks).and_then(|disks| disks.parse().ok());
        disks.ok_or_else(|| "it has no number of disks; give a whole number".to_owned())
    }

    /// The error names the row, the cause and the fix.
    pub fn read_grid(&self, input: &str) -> Result<GridInstance, String> {
        let laid_out = self.fields(input).and_then(|fields| self.grid_of(&fields));
        laid_out.or_else(|cause| self.grid_of(&[(Role::Grid, input)].into()).map_err(|_| cause))
    }

    fn fields<'t>(&self, input: &'t str) -> Result<Fields<'t>, String> {
        let Some(template) = &self.layout.input else { return Ok(Fields::new()) };
        let Some(fields) = template.fields(input) else {
            return Err(format!("it is not laid out as \"{}\"", template.to_string().escape_debug()));
        };
        Ok(fields.into_iter().filter_map(|(operand, text)| Some((operand.role()?, text))).collect())
    }

    fn grid_of(&self, fields: &Fields) -> Result<GridInstance, String> {
        let number = |role: Role| fields.get(&role)?.parse::<usize>().ok();
        let written = fields.get(&Role::Grid).or(fields.get(&Role::Cells));
        let mut rows = self.read_rows(written.ok_or("it has no grid")?)?;
        let is_a_column = self.layout.separator == "\n" && rows.iter().all(|row| row.len() == 1);
        if is_a_column || !fields.contains_key(&Role::Grid) {
            let cells = rows.concat();
            let by_rows = number(Role::Rows).and_then(|rows| cells.len().checked_div(rows));
            let width = number(Role::Cols).or(by_rows).unwrap_or(cells.len().isqrt());
            rows = cells.chunks(width.max(1)).map(<[Cell]>::to_vec).collect();
        }

        let mut grid = GridInstance { rows, connectivity: 0 };
        let [height, width] = grid.size();
        if let Some(row) = grid.rows.iter().position(|row| row.len() != width) {
            let cells = text::count(grid.rows[row].len(), "cell");
            return Err(format!("row {} has {cells}, but row 1 has {width}; make them alike", row + 1));
        }
        for (role, size) in [(Role::Rows, height), (Role::Cols, width)] {
            if let Some(stated) = fields.get(&role).filter(|_| number(role) != Some(size)) {
                let (what, stated) = (role.meaning(), text::clip(stated, 20));
                return Err(format!("it gives {what} as {stated}, but the grid has {size}; correct one"));
            }
        }
        self.place_ends(&mut grid, fields)?;
        Ok(grid)
    }

    fn place_ends(&self, grid: &mut GridInstance, fields: &Fields) -> Result<(), String> {
        for (cell, pair, apart) in Role::ENDS {
            let name = cell.name();
            let words: Vec<&str> = match fields.get(&pair) {
                Some(pair) => pair.split_whitespace().collect(),
                None => apart.iter().filter_map(|role| fields.get(role).copied()).collect(),
            };
            if let [row, col] = words[..] {
                let index = |word: &str| word.parse::<usize>().ok()?.checked_sub(self.base);
                let place = index(row).and_then(|row| grid.rows.get_mut(row)?.get_mut(index(col)?));
                let Some(place) = place.filter(|place| **place != Cell::Wall) else {
                    let (row, col, base) = (text::clip(row, 20), text::clip(col, 20), self.base);
                    return Err(format!(
                        "the {name}, at row {row} and column {col}, is not on an open cell; count from {base}"
                    ));
                };
                *place = cell;
            }
            let count = grid.rows.iter().flatten().filter(|other| **other == cell).count();
            if let Some(symbol) = self.cells.get(cell).filter(|_| count != 1) {
                return Err(format!("it needs one {name}, and has {count}; mark one cell {symbol}"));
            }
        }
        Ok(())
    }

    fn read_rows(&self, text: &str) -> Result<Vec<Vec<Cell>>, String> {
        let symbols = self.cells.fixture_symbols();
        let cell_of = |word: &str| {
            // A spreadsheet leaves a space empty.
            let found = symbols.iter().find(|(_, symbol)| symbol == word || symbol.trim() == word);
            found.map(|(cell, _)| *cell)
        };
        let mut words = self.cut_as_laid_out(text);
        if words.iter().flatten().any(|word| cell_of(word).is_none()) {
            let blanks: Vec<&str> = symbols.iter().map(|(_, symbol)| symbol.as_str()).collect();
            let saved = sheet::grid(text, &blanks)?;
            words = saved.iter().map(|row| row.iter().map(|word| word.to_string()).collect()).collect();
        }

        let mut rows = Vec::new();
        for (row, words) in (1..).zip(&words) {
            let mut cells = Vec::new();
            for (column, word) in (1..).zip(words) {
                cells.push(cell_of(word).ok_or_else(|| {
                    let known = text::list(symbols.iter().map(|(_, symbol)| format!("\"{symbol}\"")), "and");
                    let word = text::clip(word, 20);
                    format!("row {row}, column {column} of the grid holds \"{word}\"; use only {known}")
                })?);
            }
            rows.push(cells);
        }
        // Editors trim the spaces that end a line.
        if let Some(space) = cell_of(" ") {
            let width = rows.iter().map(Vec::len).max().unwrap_or(0);
            for row in &mut rows {
                row.resize(width, space);
            }
        }
        Ok(rows)
    }

    fn cut_as_laid_out(&self, text: &str) -> Vec<Vec<String>> {
        let separator = self.layout.separator.as_str();
        let cut = |line: &str| -> Vec<String> {
            match separator {
                "" => line.chars().map(String::from).collect(),
                _ if separator.trim().is_empty() => line.split_whitespace().map(String::from).collect(),
                _ => line.split(separator.trim()).map(|word| word.trim().to_owned()).collect(),
            }
        };
        text.lines().filter(|line| !line.is_empty()).map(cut).collect()
    }
}
