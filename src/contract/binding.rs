//! A contract's call, joined to one student's function: the request for the harness, and its reply.
//!
//! The request is one list: whether the function's prints are kept, and a list for each `Slot` with its
//! target, name, owner, written type, value, padding, the earlier slot that is the same object, and whether
//! it is read back. The reply is the word `returned` and three lists: the function's outputs, each slot as it
//! is afterwards, and the object's other fields. Or it is one word, `mismatch` or `too-small`.

use super::convert::{from_type, grid_to_type, to_type};
use super::instance::{Instance, piles};
use super::operand::{Operand, Role};
use super::read_back::changed;
use super::terms::{Contract, Place};
use super::types::{Storage, Type};
use super::wire;
use crate::model::{CallOutcome, Language, Value};
use crate::text::clip;

#[derive(Debug, Clone, PartialEq)]
pub struct Binding {
    pub language: Language,
    /// As the student spells it.
    pub function: String,
    /// The constructor's parameters, then the state, then the function's parameters.
    pub slots: Vec<Slot>,
    /// The fields of the object that may hold its own copy of a value that it was constructed with.
    pub fields: Vec<(String, Type)>,
    pub returns: Type,
    /// The names of a MATLAB function's outputs.
    pub outputs: Vec<String>,
}

/// A parameter or a variable of the student's, and what goes into it.
#[derive(Debug, Clone, PartialEq)]
pub struct Slot {
    pub operand: Operand,
    pub target: Target,
    pub name: String,
    /// The class or namespace of a variable.
    pub owner: Option<String>,
    /// Its type as the student wrote it.
    pub written: String,
    pub kind: Type,
    /// Whether its value after the call may be the answer.
    pub is_read_back: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Target {
    Constructor,
    /// A global variable or a static field.
    Global,
    /// A field of the object.
    Field,
    Parameter,
}

/// What a function's types leave open, and only a run can tell.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Variant {
    pub pegs: PegForm,
    /// The function takes the last peg before the spare one.
    pub swaps_pegs: bool,
    /// A grid of characters whose type is not declared is passed with each row as one text.
    pub rows_as_text: bool,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum PegForm {
    /// The exercise's names, or letters or constants in their place.
    #[default]
    Names,
    FromOne,
    FromZero,
}

/// Why a harness could not make the call.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum CallFailure {
    Mismatch,
    /// A fixed array of the student's cannot hold the case.
    TooSmall,
}

impl Slot {
    /// Its value for this case, in the form that its type takes.
    pub fn value(&self, contract: &Contract, instance: &Instance, variant: Variant) -> Option<Value> {
        match (self.operand.peg(), instance) {
            (Some(peg), Instance::Tower { pegs, .. }) => {
                let peg = if variant.swaps_pegs { [0, 2, 1][peg] } else { peg };
                self.peg(peg, pegs, variant.pegs)
            }
            (_, Instance::Tower { disks, .. }) if self.operand.role() == Some(Role::Towers) => {
                // The piles are found by whatever the pegs are passed as.
                self.converted(&match variant.pegs {
                    PegForm::Names => contract.value(&self.operand, instance),
                    PegForm::FromOne => Value::Map((1..=3).map(Value::int).zip(piles(*disks)).collect()),
                    PegForm::FromZero => Value::List(piles(*disks).into()),
                })
            }
            _ if variant.rows_as_text && self.may_take_text(contract) => {
                let is_flat = self.operand.role() == Some(Role::Cells);
                let kind = if is_flat { Type::Text } else { Type::list(Type::Text) };
                let grid = contract.value(&self.operand, instance);
                Some(grid_to_type(&grid, &kind).unwrap_or(grid))
            }
            _ => self.converted(&contract.value(&self.operand, instance)),
        }
    }

    /// Whether its type leaves open if a row of the grid is a list of characters or one text.
    fn may_take_text(&self, contract: &Contract) -> bool {
        let holds_cells = self.operand.holds_cells();
        holds_cells && contract.cells.are_text() && *self.kind.leaf() == Type::Any
    }

    fn converted(&self, value: &Value) -> Option<Value> {
        let converted = match &self.operand {
            // What a constructor takes beside the case is left at nothing, which a harness makes 0.
            Operand::Literal(Value::Nothing) => Some(Value::Nothing),
            Operand::Role(Role::Grid | Role::Visited | Role::Blank) if self.is_flat() => {
                let cells = value.as_list()?.iter().filter_map(Value::items).flatten();
                grid_to_type(&Value::List(cells.collect()), &self.kind)
            }
            Operand::Role(role) if role.is_grid() => grid_to_type(value, &self.kind),
            _ => to_type(value, &self.kind),
        };
        converted.or_else(|| self.is_only_a_hint().then(|| value.clone()))
    }

    /// Whether a grid is declared with all its cells in one row.
    fn is_flat(&self) -> bool {
        // Outside C, a function that wants the grid so is given `cells`.
        let may_be = self.kind.is_bare_array() || self.operand.role() != Some(Role::Grid);
        may_be && self.kind.depth() == 1 && *self.kind.leaf() != Type::Any
    }

    /// Python does not enforce its annotations, and students get them wrong.
    fn is_only_a_hint(&self) -> bool {
        self.written.is_empty()
    }

    fn peg(&self, peg: usize, names: &[String; 3], form: PegForm) -> Option<Value> {
        let all_fit = |values: [Value; 3]| {
            let mut converted = values.iter().map(|value| to_type(value, &self.kind));
            converted.clone().all(|value| value.is_some()).then(|| converted.nth(peg)).flatten().flatten()
        };
        let from = |first: usize| all_fit([first, first + 1, first + 2].map(Value::int));
        let as_number = |name: &String| name.parse::<u64>().map_or(Value::Nothing, Value::int);
        match (form, &self.kind) {
            // It holds a peg's disks, not the letters of its name.
            (_, Type::List(item, _)) if **item == Type::Byte => None,
            (PegForm::FromOne, _) => from(1),
            (PegForm::FromZero, _) => from(0),
            (PegForm::Names, Type::Enum(_)) => all_fit(names.each_ref().map(Value::text)).or_else(|| from(0)),
            (PegForm::Names, Type::Int | Type::Unsigned | Type::Real) => {
                all_fit(names.each_ref().map(as_number))
            }
            (PegForm::Names, _) => all_fit(names.each_ref().map(Value::text))
                .or_else(|| all_fit(["A", "B", "C"].map(Value::text))),
        }
    }
}

impl Binding {
    pub fn slots_of(&self, target: Target) -> impl Iterator<Item = (usize, &Slot)> {
        self.slots.iter().enumerate().filter(move |(_, slot)| slot.target == target)
    }

    /// The forms of peg that the function's types allow, the likeliest first. One, if it takes no pegs.
    pub fn peg_forms(&self, contract: &Contract, instance: &Instance) -> Vec<PegForm> {
        let pegs = || self.slots.iter().filter(|slot| slot.operand.peg().is_some());
        let fits = |form: &PegForm| {
            let variant = Variant { pegs: *form, ..Variant::default() };
            pegs().all(|slot| slot.value(contract, instance, variant).is_some())
        };
        let mut forms = vec![PegForm::Names, PegForm::FromOne, PegForm::FromZero];
        forms.retain(fits);
        // A course that calls its pegs 1, 2 and 3 more likely means numbers than digits.
        let numbered = contract.first_peg_number(instance);
        forms.sort_by_key(|form| {
            !matches!((form, numbered), (PegForm::FromOne, Some(1)) | (PegForm::FromZero, Some(0)))
        });
        if pegs().all(|slot| matches!(slot.kind, Type::Enum(_))) {
            forms.truncate(1);
        }
        forms
    }

    /// Whether `Variant::rows_as_text` is worth a try. A puzzle's own call passes lists, and MATLAB a matrix.
    pub fn may_take_text(&self, contract: &Contract) -> bool {
        let is_open = !contract.has_default_call && self.language != Language::Matlab;
        is_open && self.slots.iter().any(|slot| slot.may_take_text(contract))
    }

    /// The value of each slot, or the first slot that cannot take its value.
    pub fn values(
        &self,
        contract: &Contract,
        instance: &Instance,
        variant: Variant,
    ) -> Result<Vec<Value>, &Slot> {
        self.slots.iter().map(|slot| slot.value(contract, instance, variant).ok_or(slot)).collect()
    }

    pub fn request(&self, contract: &Contract, values: &[Value], keeps_prints: bool) -> String {
        let mut slots = Vec::new();
        for (index, (slot, value)) in self.slots.iter().zip(values).enumerate() {
            let target = match slot.target {
                Target::Constructor => "constructor",
                Target::Global => "global",
                Target::Field => "field",
                Target::Parameter => "parameter",
            };
            let holds_cells = slot.operand.holds_cells();
            let padding = holds_cells.then(|| to_type(&contract.cells.padding(), slot.kind.leaf())).flatten();
            let is_same = |other: &Slot| (&other.operand, &other.kind) == (&slot.operand, &slot.kind);
            let same_as = self.slots[..index].iter().position(is_same).filter(|_| slot.operand.can_change());
            slots.push(Value::List(vec![
                Value::text(target),
                Value::text(&slot.name),
                Value::text(slot.owner.as_deref().unwrap_or_default()),
                Value::text(&slot.written),
                value.clone(),
                padding.unwrap_or(Value::Nothing),
                same_as.map_or(Value::Nothing, Value::int),
                Value::Bool(slot.is_read_back),
            ]));
        }
        let mut words = String::new();
        wire::write(&Value::List(vec![Value::Bool(keeps_prints), Value::List(slots)]), &mut words);
        words
    }

    /// The call as it stands before any reply.
    pub fn unanswered(&self, values: &[Value]) -> CallOutcome {
        let passed = |(slot, value): (&Slot, &Value)| {
            from_type(value.clone(), &slot.kind, slot.operand.peg().is_some())
        };
        let slots = || self.slots.iter().zip(values);
        let shown = |target: Target| {
            let argument = |(slot, value): (&Slot, &Value)| match slot.operand.role() {
                Some(role) if role.is_grid() => slot.name.clone(),
                _ => clip(&shown_argument(passed((slot, value)), &slot.kind).shown(self.language), 200),
            };
            slots().filter(|(slot, _)| slot.target == target).map(argument).collect::<Vec<_>>().join(", ")
        };
        let object = match self.slots_of(Target::Constructor).next() {
            Some((_, slot)) => {
                let class = slot.owner.as_deref().and_then(|path| path.rsplit(['.', '$']).next());
                let says_new = matches!(self.language, Language::Java | Language::JavaScript);
                let keyword = if says_new && class.is_some() { "new " } else { "" };
                format!("{keyword}{}({}).", class.unwrap_or("new"), shown(Target::Constructor))
            }
            None => String::new(),
        };
        let peg = |peg: usize| slots().find(|(slot, _)| slot.operand.peg() == Some(peg)).map(passed);
        CallOutcome {
            shown: format!("{object}{}({})", self.function, shown(Target::Parameter)),
            language: self.language,
            pegs: (0..3).filter_map(peg).collect(),
            outputs: None,
            changed: Vec::new(),
        }
    }

    /// Fills in what the harness replied. A reply that is missing or cut short leaves the call unanswered.
    pub fn read_reply(
        &self,
        reply: &str,
        contract: &Contract,
        instance: &Instance,
        call: &mut CallOutcome,
    ) -> Result<(), CallFailure> {
        let mut words = reply.split_whitespace();
        match words.next() {
            Some("mismatch") => return Err(CallFailure::Mismatch),
            Some("too-small") => return Err(CallFailure::TooSmall),
            _ => {}
        }
        let mut list = || match wire::read(&mut words) {
            Some(Value::List(items)) => Some(items),
            _ => None,
        };
        let (Some(outputs), Some(after), Some(fields)) = (list(), list(), list()) else { return Ok(()) };

        let is_text = contract.cells.are_text() || call.pegs.iter().any(|peg| peg.as_text().is_some());
        // Nothing holds a Python function to its annotation.
        let returns = if self.language == Language::Python { &Type::Any } else { &self.returns };
        let mut outputs: Vec<Value> =
            outputs.into_iter().map(|output| from_type(output, returns, is_text)).collect();
        if self.language == Language::Rust {
            self.read_result(&mut outputs, instance);
        }
        let untyped = std::iter::repeat(&Type::Any);
        let field_kinds = self.fields.iter().map(|(_, kind)| kind).chain(untyped);
        let fields: Vec<Value> = fields
            .into_iter()
            .zip(field_kinds)
            .map(|(field, kind)| from_type(field, kind, is_text))
            .collect();

        for (slot, after) in self.slots.iter().zip(after).filter(|(slot, _)| slot.is_read_back) {
            let holds_text = is_text && !matches!(slot.operand.role(), Some(Role::Visited | Role::Blank));
            let kind = if holds_text || *slot.kind.leaf() != Type::Char { &slot.kind } else { &Type::Any };
            let mut places = vec![from_type(after, kind, holds_text)];
            if self.language == Language::Matlab && slot.target == Target::Parameter {
                let is_result = contract.result == Some(Place::Changed(slot.operand.clone()));
                places.splice(..0, self.take_output(slot, is_result, &mut outputs));
            }
            if slot.target == Target::Constructor {
                places.extend(fields.iter().cloned());
            }
            let before = contract.value(&slot.operand, instance);
            call.changed.extend(changed(&slot.operand, &before, places, contract));
        }
        call.outputs = Some(outputs);
        Ok(())
    }

    /// Rust's harness writes `Ok(())` as true, and names an `Err`. To a puzzle an `Err` says that there is no
    /// answer. To a function exercise it is an error raised, and `Ok(())` is no result at all.
    fn read_result(&self, outputs: &mut Vec<Value>, instance: &Instance) {
        let is_puzzle = !matches!(instance, Instance::Arguments(_));
        let gives_only_success = self.returns == Type::Optional(Box::new(Type::Nothing));
        match &mut outputs[..] {
            [output] if is_puzzle && (output.is_err() || *output == Value::Nothing) => {
                *output = if gives_only_success { Value::Bool(false) } else { Value::Nothing };
            }
            [Value::Bool(true)] if !is_puzzle && gives_only_success => outputs.clear(),
            _ => {}
        }
    }

    /// MATLAB passes by value, so a changed value is the output of the same name, or else the first array.
    fn take_output(&self, slot: &Slot, is_result: bool, outputs: &mut Vec<Value>) -> Option<Value> {
        if !is_result {
            return None;
        }
        let named = self.outputs.iter().position(|name| *name == slot.name);
        let place = named.or_else(|| outputs.iter().position(|output| output.items().is_some()));
        place.filter(|&place| place < outputs.len()).map(|place| outputs.remove(place))
    }
}

/// C's array of characters is shown as the text that it holds.
fn shown_argument(value: Value, kind: &Type) -> Value {
    match (kind, value.as_list()) {
        (Type::List(item, Storage::Pointer | Storage::Fixed), Some(letters)) if **item == Type::Char => {
            // Each letter stands for one byte of UTF-8.
            let letters: String = letters.iter().filter_map(Value::as_text).collect();
            let bytes: Vec<u8> = letters.chars().map(|letter| letter as u8).collect();
            Value::text(String::from_utf8_lossy(&bytes))
        }
        _ => value,
    }
}
