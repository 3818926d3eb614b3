//! Picking a function's answer out of what it returned and what it changed. Never by whether it is right.
//!
//! The place is chosen once for all of a function's cases: what it returned, what it printed, or a value that
//! it changed. A true or false is first split off, so `(True, path)` is the answer `path`, which was found.

use super::cells::Cell;
use super::operand::{Operand, Role};
use super::read_back::leaves;
use super::terms::{Contract, Place};
use crate::model::{CallOutcome, Language, Outcome, Value};
use crate::text::clip;

/// What kind of thing an exercise's answer is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    YesOrNo,
    Count,
    Moves,
    Path,
    Grid,
    /// Whatever a function exercise's case says.
    Value,
}

/// Where one function leaves its answers, the same in every case.
#[derive(Debug, Clone, PartialEq)]
pub struct AnswerSource {
    pub place: Place,
    shape: Shape,
    /// The function says whether it succeeded, so returning nothing means that it did not.
    says_whether: bool,
}

/// An answer that was not printed.
#[derive(Debug, Clone, PartialEq)]
pub struct Answer {
    pub value: Value,
    /// The true or false that came with it, which says whether there is an answer.
    pub found: Option<bool>,
    /// The value that the call left it in, unless it was returned.
    pub left_in: Option<Operand>,
    /// What Hanoi's first, spare and last peg were passed as.
    pub pegs: Vec<Value>,
    pub language: Language,
}

impl Answer {
    /// Whether it says that there is no path or solution.
    pub fn says_none(&self) -> bool {
        let is_blank =
            self.value.is_empty() || (self.left_in.is_none() && self.value.as_bool() == Some(false));
        self.found == Some(false) || is_blank
    }

    /// As a whole program would print it, for an author's checker or a comparison with their reference.
    pub fn as_output(&self, contract: &Contract, shape: Shape) -> String {
        match shape {
            Shape::Path if self.says_none() => "No path\n".to_owned(),
            Shape::Grid if self.says_none() => "No solution\n".to_owned(),
            Shape::YesOrNo => if self.says_none() { "No\n" } else { "Yes\n" }.to_owned(),
            Shape::Value => self.value.to_json() + "\n",
            _ => contract.rows_text(&self.value).unwrap_or_else(|| self.value.plain() + "\n"),
        }
    }

    /// `returned 7`, or `left [] in the list`.
    pub fn described(&self) -> String {
        let value = clip(&self.value.shown(self.language), 60);
        match &self.left_in {
            Some(operand) => format!("left {value} in `{operand}`"),
            // JavaScript's `undefined` is not `null`.
            None if self.value == Value::Nothing && self.language == Language::JavaScript => {
                "returned nothing".to_owned()
            }
            None => format!("returned {value}"),
        }
    }
}

impl AnswerSource {
    /// By the contract or, where that does not say, by the shape of what the function gave in these runs.
    pub fn settle(contract: &Contract, shape: Shape, outcomes: &[&Outcome]) -> Self {
        let calls: Vec<&CallOutcome> = outcomes.iter().filter_map(|outcome| outcome.call.as_ref()).collect();
        let has_printed = outcomes.iter().any(|outcome| !outcome.stdout.trim_ascii().is_empty());
        let place =
            contract.result.clone().unwrap_or_else(|| likeliest_place(contract, shape, &calls, has_printed));
        let has_flag = calls.iter().any(|call| split(call, shape).0.is_some());
        Self { place, shape, says_whether: contract.has_default_call || has_flag }
    }

    /// `None` if the answer is in what was printed. `given` is what an operand was before the call.
    pub fn answer(&self, outcome: &Outcome, given: impl Fn(&Operand) -> Value) -> Option<Answer> {
        let call = outcome.call.as_ref()?;
        let (flag, returned) = split(call, self.shape);
        let (value, found, left_in) = match &self.place {
            // A function that prints its answer may leave it to its caller to say that there is none.
            Place::Printed if flag == Some(false) && outcome.stdout.trim_ascii().is_empty() => {
                (Value::Bool(false), flag, None)
            }
            Place::Printed => return None,
            Place::Returned if returned == Value::Nothing => (flag.map_or(returned, Value::Bool), flag, None),
            Place::Returned => (returned, flag, None),
            Place::Changed(operand) => {
                let changed = call.changed.iter().find(|changed| changed.name == operand.to_string());
                let value = changed.map_or_else(|| given(operand), |changed| changed.after.clone());
                // MATLAB's only output may be the changed value itself, which is empty if there is no answer.
                let has_only_that = call.language == Language::Matlab && call.outputs == Some(Vec::new());
                let needs_flag = self.says_whether && matches!(self.shape, Shape::Path | Shape::Grid);
                let found = flag.or((needs_flag && !has_only_that).then(|| !returned.is_empty()));
                (value, found, Some(operand.clone()))
            }
        };
        Some(Answer { value, found, left_in, pegs: call.pegs.clone(), language: call.language })
    }
}

/// A function's outputs as whether it succeeded, and the rest: `(True, path)`, or MATLAB's `[grid, solved]`.
fn split(call: &CallOutcome, shape: Shape) -> (Option<bool>, Value) {
    let outputs = call.outputs.as_deref().unwrap_or_default();
    let is_collection =
        |value: &Value| value.items().is_some() || matches!(value, Value::Set(_) | Value::Nothing);
    let is_c = matches!(call.language, Language::C | Language::Cpp);
    let parts = match (outputs, shape) {
        ([], _) => return (None, Value::Nothing),
        ([only], Shape::Value) => return (None, only.clone()),
        (_, Shape::Value) => return (None, Value::List(outputs.to_vec())),
        // In C, a sum of searches is true if any of them is. A negative number may be meant as a no.
        ([number], Shape::YesOrNo) if is_c && number.as_int() > Some(1) => {
            return (Some(true), number.clone());
        }
        ([Value::List(pair)], _)
            if pair.len() == 2 && pair.iter().filter(|it| is_collection(it)).count() == 1 =>
        {
            pair
        }
        _ => outputs,
    };
    if shape == Shape::Count {
        let is_returned_whole = outputs.len() == 1;
        let count = parts.iter().find(|part| part.as_int().is_some() && !is_returned_whole);
        return (None, count.unwrap_or(&outputs[0]).clone());
    }
    // Beside moves, a number is how many there were.
    let flag = parts.iter().filter(|_| shape != Shape::Moves).find_map(Value::as_bool);
    let rest = parts.iter().find(|part| is_collection(part)).or(parts.first().filter(|_| flag.is_none()));
    (flag, rest.cloned().unwrap_or(Value::Nothing))
}

fn likeliest_place(contract: &Contract, shape: Shape, calls: &[&CallOutcome], has_printed: bool) -> Place {
    let is_an_answer = |call: &&CallOutcome| match (shape, split(call, shape)) {
        (Shape::Moves | Shape::Path | Shape::Grid, (_, value)) => {
            !value.is_empty() && matches!(value, Value::List(_) | Value::Set(_) | Value::Text(_))
        }
        (_, (flag, value)) => flag.is_some() || value != Value::Nothing,
    };
    if calls.iter().any(is_an_answer) {
        return Place::Returned;
    }

    // A search also changes its grid to keep its place, so printing counts for more than that alone.
    let changes = || calls.iter().flat_map(|call| &call.changed);
    let grid_may_hold_it =
        shape == Shape::Grid || (shape == Shape::Path && (!has_printed || marks_its_path(contract, calls)));
    let places = [
        (Role::List, matches!(shape, Shape::Moves | Shape::Path)),
        (Role::Blank, matches!(shape, Shape::Path | Shape::Grid)),
        (Role::Grid, grid_may_hold_it),
        (Role::Cells, grid_may_hold_it),
        (Role::Visited, shape == Shape::Path && !has_printed),
    ];
    let is_changed = |role: Role| changes().any(|it| it.name == role.name());
    match places.into_iter().find(|&(role, may_hold_it)| may_hold_it && is_changed(role)) {
        Some((role, _)) => Place::Changed(Operand::Role(role)),
        None if has_printed => Place::Printed,
        None => Place::Returned,
    }
}

/// Whether it leaves the course's symbol for a path or, where there is none, marks that it takes back on
/// failing.
fn marks_its_path(contract: &Contract, calls: &[&CallOutcome]) -> bool {
    let cells_left = |call: &CallOutcome| -> Vec<String> {
        call.changed.iter().flat_map(|changed| leaves(&changed.after)).map(|cell| cell.plain()).collect()
    };
    if let Some(path) = contract.cells.get(Cell::Path) {
        return calls.iter().any(|call| cells_left(call).contains(&path.plain()));
    }
    let known: Vec<String> = contract.cells.0.values().map(Value::plain).collect();
    let has_marks = |call: &CallOutcome| cells_left(call).iter().any(|cell| !known.contains(cell));
    let returning = |found: bool| calls.iter().filter(move |call| split(call, Shape::Path).0 == Some(found));
    let takes_them_back = returning(false).count() > 0 && !returning(false).any(|call| has_marks(call));
    takes_them_back && returning(true).any(|call| has_marks(call))
}
