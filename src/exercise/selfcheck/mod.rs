//! `selfcheck.m`, with which a student who has only MATLAB tries a function on the public cases.
//!
//! The file is the `.m` files of this folder joined together: three that find and call the function, one
//! whose `make_judge` knows the puzzle's rules, and a generated `the_task` with the contract and the cases.
//! For `call = "solve(grid, 1)"` that function says `task.operands = {'grid', '1'}`, and gives each case
//! `values = {[0, 1; 1, 0], 1}`.

mod literal;

use self::literal::{argument, joined, nested_cells, text};
use super::{Exercise, PuzzleKind};
use crate::contract::{Cell, Contract, GridInstance, Instance, Operand, Role, Shape};
use crate::model::{Case, Expected, FileBytes, Form, Language, Value};

pub const SELFCHECK_FILE: &str = "selfcheck.m";

/// In the help text of `selfcheck.m`.
const MARK: &[u8] = b"Written by gradewright, which passes over this file";

/// A name, and its value as MATLAB source.
type Field = (&'static str, String);

/// Whether a file that was handed in is the handout's own, under any name.
pub fn is_selfcheck(file: &FileBytes) -> bool {
    let start = &file.bytes[..file.bytes.len().min(1000)];
    start.starts_with(b"function passed = selfcheck(") && start.windows(MARK.len()).any(|words| words == MARK)
}

impl Exercise {
    /// `None` unless students may hand in a MATLAB function that the contract calls and no author's program
    /// judges.
    pub fn selfcheck(&self) -> Option<String> {
        let contract = self.task.contract(Language::Matlab);
        let call = contract.call.as_ref()?;
        let is_called = self.task.languages.contains(&Language::Matlab)
            && self.takes(Language::Matlab, Form::Function)
            && !self.task.drivers.contains_key(&Language::Matlab);
        let has_own_rules =
            self.programs.checker.is_some() || (self.kind.is_some() && self.compiled_reference().is_none());
        if !is_called || has_own_rules {
            return None;
        }

        let mut slots: Vec<(&str, &str, &Operand)> = Vec::new();
        slots.extend(call.constructor.iter().flatten().map(|operand| ("constructor", "", operand)));
        slots.extend(contract.state.iter().map(|(name, operand)| ("state", name.as_str(), operand)));
        slots.extend(call.arguments.iter().map(|operand| ("parameter", "", operand)));
        let cells = |items: String| format!("{{{items}}}");
        let recursion = if self.code.needs_recursion { "that you use recursion, " } else { "" };
        let mut fields = vec![
            ("names", cells(joined(&call.names, |name| text(name)))),
            ("signature", text(self.task.signatures.get(&Language::Matlab)?)),
            ("targets", cells(joined(&slots, |slot| text(slot.0)))),
            ("variables", cells(joined(&slots, |slot| text(slot.1)))),
            ("operands", cells(joined(&slots, |slot| text(&slot.2.to_string())))),
            ("result", text(&contract.result.as_ref().map(ToString::to_string).unwrap_or_default())),
            ("unchecked", text(&format!("Grading also checks {recursion}the time, and any hidden cases."))),
            ("cases", cells(String::new())),
        ];
        let (rules, settings) = self.rules(contract);
        fields.extend(settings);

        let mut task = format!("function task = the_task()\n{}", assignments("task", &fields));
        for case in self.cases.iter().filter(|case| !case.hidden) {
            let instance = self.instance(case);
            let values = joined(&slots, |slot| slot_value(contract, slot.2, &instance));
            let shown = shown(contract, &instance);
            let mut fields =
                vec![("name", text(&case.name)), ("shown", text(&shown)), ("values", cells(values))];
            if contract.passes(Role::File) {
                fields.push(("input", text(&contract.program_input(&instance).text)));
            }
            fields.extend(self.facts(case, &instance, contract)?);
            task += &format!("\n{}  task.cases{{end + 1}} = one;\n", assignments("one", &fields));
        }
        let shared =
            [include_str!("selfcheck.m"), include_str!("find_student.m"), include_str!("call_student.m")];
        Some(format!("{}\n{rules}\n{task}end\n", shared.join("\n")))
    }

    /// The source of `make_judge`, and the settings that it reads.
    fn rules(&self, contract: &Contract) -> (&'static str, Vec<Field>) {
        match &self.kind {
            _ if self.shape() == Shape::YesOrNo => (include_str!("existence.m"), Vec::new()),
            Some(PuzzleKind::Hanoi(hanoi)) => {
                let settings = vec![
                    ("pegs", format!("{{{}}}", joined(&hanoi.pegs, |peg| text(peg)))),
                    ("any_goal", hanoi.any_goal.to_string()),
                    ("minimal", hanoi.minimal.to_string()),
                    ("takes_either_order", contract.has_default_call.to_string()),
                ];
                (include_str!("hanoi.m"), settings)
            }
            Some(PuzzleKind::Maze(maze)) => {
                let mut symbols = Vec::from_iter(contract.cells.get(Cell::Path).cloned());
                symbols.extend(contract.has_default_call.then(|| Value::text("*")));
                let settings = vec![
                    ("shortest", maze.shortest.to_string()),
                    ("base", contract.base.to_string()),
                    ("path_symbols", format!("{{{}}}", joined(&symbols, argument))),
                ];
                (include_str!("maze.m"), settings)
            }
            Some(PuzzleKind::Blobs(_)) => (include_str!("blobs.m"), Vec::new()),
            Some(PuzzleKind::Sudoku(_)) => (include_str!("sudoku.m"), Vec::new()),
            None => {
                let tolerance = self.tolerance.map_or(Value::Nothing, Value::Real);
                (include_str!("values.m"), vec![("tolerance", argument(&tolerance))])
            }
        }
    }

    /// What the rules must know of a case.
    fn facts(&self, case: &Case, instance: &Instance, contract: &Contract) -> Option<Vec<Field>> {
        let solvable = ("is_solvable", (!case.empty_answer).to_string());
        Some(match (&self.kind, instance) {
            _ if self.shape() == Shape::YesOrNo => vec![solvable],
            (_, Instance::Tower { disks, .. }) => vec![("disks", disks.to_string())],
            (Some(PuzzleKind::Maze(_)), Instance::Grid(grid)) => {
                let place =
                    |cell| grid.find(cell).map(|[row, column]| format!("[{}, {}]", row + 1, column + 1));
                vec![
                    ("grid", slot_value(contract, &Operand::Role(Role::Grid), instance)),
                    ("open", matrix(grid, |cell| u8::from(cell != Cell::Wall)) + " == 1"),
                    ("start", place(Cell::Start)?),
                    ("finish", place(Cell::Finish)?),
                ]
            }
            (Some(PuzzleKind::Sudoku(_)), Instance::Grid(grid)) => {
                let digit = |cell| if let Cell::Digit(digit) = cell { digit } else { 0 };
                vec![("clues", matrix(grid, digit)), solvable]
            }
            (Some(_), _) => {
                let answer = self.case(&case.name, case.input.clone()).ok()?.expected;
                vec![("count", answer.chars().filter(char::is_ascii_digit).collect())]
            }
            (None, _) => {
                let expected = case.call.as_ref()?.expected.as_ref()?;
                vec![
                    ("raises", (*expected == Expected::Raises).to_string()),
                    ("returns", nested_cells(expected.value().unwrap_or(&Value::Nothing))),
                    ("printed", text(&expected.value().map(Value::plain).unwrap_or_default())),
                ]
            }
        })
    }
}

/// The case, as the student is shown it. Only a trial run tells which pegs a function is given.
fn shown(contract: &Contract, instance: &Instance) -> String {
    if let Instance::Tower { disks, .. } = instance {
        return format!("n = {disks}\n");
    }
    contract.grid_text(instance).unwrap_or_else(|| {
        let Some(call) = &contract.call else { return String::new() };
        let name = call.names.first().map_or("solve", String::as_str);
        let arguments = joined(&call.arguments, |it| contract.value(it, instance).shown(Language::Matlab));
        format!("{name}({arguments})\n")
    })
}

fn slot_value(contract: &Contract, operand: &Operand, instance: &Instance) -> String {
    argument(&contract.value(operand, instance))
}

fn matrix(grid: &GridInstance, number: impl Fn(Cell) -> u8) -> String {
    let row = |cells: &Vec<Cell>| Value::List(cells.iter().map(|&cell| Value::int(number(cell))).collect());
    argument(&Value::List(grid.rows.iter().map(row).collect()))
}

fn assignments(record: &str, fields: &[Field]) -> String {
    fields.iter().map(|(name, value)| format!("  {record}.{name} = {value};\n")).collect()
}
