//! Joining a contract's call to one of the student's functions, by the types that it declares.
//!
//! For `new(grid).solve()` and
//! `class Solver { char[][] maze; Solver(String[] rows) {…} boolean solve() {…} }`, the binding has one slot,
//! the constructor's `rows` as a list of texts, and one field to read back, `maze`.

use super::signature::plain_name;
use super::types;
use crate::contract::{
    Binding, Call, Contract, Instance, Operand, Place, Role, Slot, Storage, Target, Type, Variant,
};
use crate::model::{Language, Source, Value};
use crate::source::{Definition, Function, Outline, Variable};

const JAVA_PRIMITIVES: &[&str] = &["boolean", "byte", "char", "short", "int", "long", "float", "double"];

/// One submission's code, and a case with which to try its types.
#[derive(Clone, Copy)]
pub struct Binder<'a> {
    pub language: Language,
    pub sources: &'a [Source],
    pub outline: &'a Outline,
    pub example: &'a Instance,
}

impl Binder<'_> {
    /// `None` if the function cannot take the call.
    pub fn bind(&self, contract: &Contract, function: &Function) -> Option<Binding> {
        let call = contract.call.as_ref().filter(|_| !function.is_nested && !function.is_constructor)?;
        let mut slots = self.constructor(contract, call, function)?;
        for (name, operand) in &contract.state {
            match self.state(name, operand, function) {
                Some(slot) => slots.push(slot),
                // Code that declares no such size or position does not use it.
                None if !operand.can_change() && self.variable(name, function).is_none() => {}
                None => return None,
            }
        }
        slots.extend(self.parameters(contract, &call.arguments, function, Target::Parameter)?);

        let returns = types::parse(self.language, function.returns.as_deref(), self.outline);
        let mut binding = Binding {
            language: self.language,
            function: function.name.clone(),
            fields: Vec::new(),
            returns: if self.language == Language::Rust && function.returns.is_none() {
                Type::Nothing
            } else {
                returns
            },
            outputs: Vec::new(),
            slots,
        };
        if self.language == Language::Matlab {
            let names = function.returns.iter().flat_map(|names| names.split(','));
            binding.outputs =
                names.map(|name| name.trim().to_owned()).filter(|name| !name.is_empty()).collect();
            binding.returns = Type::Any;
        }
        for slot in &mut binding.slots {
            slot.is_read_back = match &contract.result {
                Some(place) => *place == Place::Changed(slot.operand.clone()),
                // A set holds the cells that a search has seen, and not its path.
                None => slot.operand.can_change() && !matches!(slot.kind, Type::List(_, Storage::Set)),
            };
        }
        if binding.slots_of(Target::Constructor).any(|(_, slot)| slot.is_read_back) {
            binding.fields = self.list_fields(function);
        }

        let gives_nothing = match self.language {
            Language::Matlab => binding.outputs.is_empty(),
            Language::Python => false,
            _ => binding.returns == Type::Nothing,
        };
        let lacks_result = contract.result == Some(Place::Returned) && gives_nothing;
        (!lacks_result && self.takes_example(contract, &binding)).then_some(binding)
    }

    fn takes_example(&self, contract: &Contract, binding: &Binding) -> bool {
        let mut variants = binding.peg_forms(contract, self.example).into_iter();
        variants.any(|pegs| {
            let variant = Variant { pegs, ..Variant::default() };
            binding.values(contract, self.example, variant).is_ok()
        })
    }

    /// The slots of the first constructor that takes what the contract gives it.
    fn constructor(&self, contract: &Contract, call: &Call, function: &Function) -> Option<Vec<Slot>> {
        let is_constructor = |other: &&Function| {
            let is_new = self.language == Language::Rust && other.name == "new";
            other.owner == function.owner && (other.is_constructor || is_new)
        };
        let mut constructors: Vec<&Function> = self.outline.functions.iter().filter(is_constructor).collect();
        constructors.sort_by_key(|constructor| required(constructor));
        match (&call.constructor, constructors.first()) {
            (Some(operands), _) if !operands.is_empty() => constructors.iter().find_map(|constructor| {
                let slots = self.parameters(contract, operands, constructor, Target::Constructor)?;
                slots.iter().all(|slot| self.can_take(contract, slot)).then_some(slots)
            }),
            (_, Some(simplest)) if function.is_method => {
                Some(self.guess_constructor(contract, call, simplest))
            }
            _ => Some(Vec::new()),
        }
    }

    /// A method needs an object although the contract makes none. Each parameter of the constructor gets the
    /// first argument of the call that it can take.
    fn guess_constructor(&self, contract: &Contract, call: &Call, constructor: &Function) -> Vec<Slot> {
        let guess = |index: usize| {
            let slot = |operand: &Operand| self.parameter(constructor, index, operand, Target::Constructor);
            let fitting = call.arguments.iter().map(slot).find(|slot| self.can_take(contract, slot));
            fitting.unwrap_or_else(|| slot(&Operand::Literal(Value::Nothing)))
        };
        (0..required(constructor)).map(guess).collect()
    }

    fn can_take(&self, contract: &Contract, slot: &Slot) -> bool {
        slot.operand.peg().is_some() || slot.value(contract, self.example, Variant::default()).is_some()
    }

    fn parameters(
        &self,
        contract: &Contract,
        operands: &[Operand],
        function: &Function,
        target: Target,
    ) -> Option<Vec<Slot>> {
        let takes = |count: usize| {
            let is_enough = count >= required(function) || self.counts_its_arguments(function);
            is_enough && (count <= function.parameters.len() || function.is_variadic)
        };
        let with_sizes = self.with_sizes(contract, operands, function);
        let operands = [operands, &with_sizes].into_iter().find(|operands| takes(operands.len()))?;
        let slot = |(index, operand)| self.parameter(function, index, operand, target);
        Some(operands.iter().enumerate().map(slot).collect())
    }

    /// MATLAB lets a caller leave out arguments, which works if the function looks for that.
    fn counts_its_arguments(&self, function: &Function) -> bool {
        let body = self.sources[function.file].text.get(function.bytes.clone()).unwrap_or_default();
        let mut words = body.split(|c: char| !c.is_alphanumeric());
        self.language == Language::Matlab
            && words.any(|word| ["nargin", "arguments", "exist"].contains(&word))
    }

    /// An array of C's does not know its size, so the size may follow it although the contract leaves it out.
    fn with_sizes(&self, contract: &Contract, operands: &[Operand], function: &Function) -> Vec<Operand> {
        let mut all = Vec::new();
        for operand in operands {
            let kind = self.parameter(function, all.len(), operand, Target::Parameter).kind;
            let is_text = *kind.leaf() == Type::Char && kind.depth() == 1;
            all.push(operand.clone());
            match operand {
                _ if !kind.is_bare_array() || self.language == Language::Rust => {}
                _ if operand.holds_cells() && !contract.passes(Role::Rows) => {
                    all.extend([Role::Rows, Role::Cols].map(Operand::Role));
                }
                Operand::Argument(index, _) if !is_text => all.push(Operand::Length(*index)),
                _ => {}
            }
        }
        all
    }

    fn parameter(&self, function: &Function, index: usize, operand: &Operand, target: Target) -> Slot {
        let declared = function.parameters.get(index);
        let name = declared.map(|parameter| parameter.name.clone()).filter(|name| !name.is_empty());
        let name = name.unwrap_or_else(|| format!("argument{}", index + 1));
        let written = declared.and_then(|parameter| parameter.kind.as_deref());
        let mut slot = Slot { owner: function.owner.clone(), ..self.slot(name, written, operand, target) };
        // With no type to go by, only a set has things put into it with `add`.
        let is_added_to = || self.sources[function.file].text.contains(&format!("{}.add(", slot.name));
        if slot.kind == Type::Any && operand.role() == Some(Role::List) && is_added_to() {
            slot.kind = Type::List(Box::new(Type::Any), Storage::Set);
        }
        slot
    }

    fn slot(&self, name: String, written: Option<&str>, operand: &Operand, target: Target) -> Slot {
        let mut kind = types::parse(self.language, written, self.outline);
        // Only a function exercise's case can hold null.
        if self.language == Language::Java && matches!(operand, Operand::Argument(..)) {
            let written = written.unwrap_or_default();
            kind = kind.or_null(types::without_words(written, JAVA_PRIMITIVES) != written);
        }
        Slot {
            operand: operand.clone(),
            target,
            name,
            owner: None,
            written: written.filter(|_| self.has_types()).unwrap_or_default().to_owned(),
            kind,
            is_read_back: false,
        }
    }

    /// Whether the language holds a value to its declared type.
    fn has_types(&self) -> bool {
        matches!(self.language, Language::Java | Language::C | Language::Cpp | Language::Rust)
    }

    fn state(&self, name: &str, operand: &Operand, function: &Function) -> Option<Slot> {
        let Some(variable) = self.variable(name, function) else {
            // Only the demo that is not run, or the course's own script, may have made it.
            let is_a_global = matches!(self.language, Language::Python | Language::JavaScript);
            return is_a_global.then(|| self.slot(name.to_owned(), None, operand, Target::Global));
        };
        if variable.is_constant && matches!(self.language, Language::C | Language::Cpp | Language::Rust) {
            return None;
        }
        let target = if variable.is_instance { Target::Field } else { Target::Global };
        let slot = self.slot(variable.name.clone(), variable.kind.as_deref(), operand, target);
        Some(Slot { owner: variable.owner.clone(), ..slot })
    }

    /// The variable that the function would mean by this name, which may differ in letter case.
    fn variable(&self, name: &str, function: &Function) -> Option<&Variable> {
        let is_in_reach = |variable: &&Variable| {
            plain_name(variable.name.trim_start_matches('#')) == plain_name(name)
                && (!variable.is_instance || function.is_method && variable.owner == function.owner)
        };
        let distance = |variable: &&Variable| {
            (variable.name != name, variable.owner != function.owner, variable.file != function.file)
        };
        self.outline.variables.iter().filter(is_in_reach).min_by_key(distance)
    }

    fn list_fields(&self, function: &Function) -> Vec<(String, Type)> {
        let is_record = |owner: &String| {
            self.outline.types.iter().any(|kind| kind.path == *owner && kind.definition == Definition::Record)
        };
        if !self.has_types() || !function.owner.as_ref().is_some_and(is_record) {
            return Vec::new();
        }
        let mut fields = Vec::new();
        for field in self.outline.variables.iter().filter(|it| it.is_instance && it.owner == function.owner) {
            let kind = types::parse(self.language, field.kind.as_deref(), self.outline);
            if kind.is_known() && kind.depth() > 0 {
                fields.push((field.name.clone(), kind));
            }
        }
        fields
    }
}

fn required(function: &Function) -> usize {
    function.parameters.iter().filter(|parameter| !parameter.optional).count()
}
