//! The function that a contract asks for, as a student would declare it, before any language spells it.
//!
//! Each parameter gets the plainest type that holds its value in every case. The values `[1, 2]`, `[]` and
//! `[2.5]` give a list of reals.

use super::answer::Shape;
use super::cells::Cell;
use super::instance::Instance;
use super::operand::{Operand, Role};
use super::terms::{Contract, Place};
use crate::model::{Language, Value};

/// The plainest type that holds a value in every case.
#[derive(Debug, Clone, PartialEq)]
pub enum ValueType {
    /// No case shows one, as with the items of a list that is always empty.
    Unseen,
    Bool,
    /// A row, a column or a count.
    Index,
    Int,
    Long,
    Huge,
    Real,
    Char,
    Text,
    /// A row and a column, or a move's two pegs.
    Pair(Box<ValueType>),
    List(Box<ValueType>),
    Map(Box<ValueType>),
    /// One of this type, or nothing.
    Optional(Box<ValueType>),
    /// Values of several types.
    Mixed,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Declared {
    pub name: String,
    pub operand: Operand,
    pub value_type: ValueType,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Signature {
    pub name: String,
    pub constructor: Option<Vec<Declared>>,
    pub state: Vec<Declared>,
    pub parameters: Vec<Declared>,
    /// `None` for a function that returns nothing.
    pub returns: Option<ValueType>,
    /// The value in which it leaves its answer.
    pub changes: Option<Declared>,
    /// The size of every grid, where the function is not told it.
    pub fixed_size: Option<[usize; 2]>,
    /// Whether the call itself passes the grid's size.
    pub passes_size: bool,
}

impl ValueType {
    fn list(item: Self) -> Self {
        Self::List(Box::new(item))
    }

    fn of(value: &Value) -> Self {
        match value {
            Value::Bool(_) => Self::Bool,
            Value::Int(number) if number.bits() < 32 => Self::Int,
            Value::Int(number) if number.bits() < 64 => Self::Long,
            Value::Int(_) => Self::Huge,
            Value::Real(_) => Self::Real,
            Value::Text(_) => Self::Text,
            Value::List(items) | Value::Set(items) => Self::list(Self::of_all(items.iter())),
            Value::Map(entries) => Self::Map(Box::new(Self::of_all(entries.iter().map(|(_, value)| value)))),
            Value::Nothing => Self::Optional(Box::new(Self::Unseen)),
            Value::Other(_) => Self::Mixed,
        }
    }

    fn of_all<'a>(values: impl Iterator<Item = &'a Value>) -> Self {
        values.map(Self::of).fold(Self::Unseen, Self::joined)
    }

    fn joined(self, other: Self) -> Self {
        let width = |value_type: &Self| {
            [Self::Int, Self::Long, Self::Huge, Self::Real].iter().position(|it| it == value_type)
        };
        match (self, other) {
            (Self::Unseen, value_type) | (value_type, Self::Unseen) => value_type,
            (Self::List(one), Self::List(other)) => Self::list(one.joined(*other)),
            (Self::Map(one), Self::Map(other)) => Self::Map(Box::new(one.joined(*other))),
            (Self::Optional(one), Self::Optional(other)) => Self::Optional(Box::new(one.joined(*other))),
            (Self::Optional(one), other) | (other, Self::Optional(one)) => match one.joined(other) {
                Self::Mixed => Self::Mixed,
                value_type => Self::Optional(Box::new(value_type)),
            },
            (one, other) if one == other => one,
            (one, other) => match (width(&one), width(&other)) {
                (Some(first), Some(second)) if first > second => one,
                (Some(_), Some(_)) => other,
                _ => Self::Mixed,
            },
        }
    }

    /// Itself, and each type inside it.
    fn layers(&self) -> impl Iterator<Item = &Self> {
        std::iter::successors(Some(self), |value_type| match value_type {
            Self::Pair(inner) | Self::List(inner) | Self::Map(inner) | Self::Optional(inner) => {
                Some(&**inner)
            }
            _ => None,
        })
    }

    /// Of cells and pegs: single characters are not text.
    fn of_symbols<'a>(mut values: impl Iterator<Item = &'a Value> + Clone) -> Self {
        let value_type = Self::of_all(values.clone());
        if value_type == Self::Text && values.all(|value| value.plain().chars().count() == 1) {
            Self::Char
        } else {
            value_type
        }
    }
}

impl Signature {
    /// `instances` are cases, and `results` what a function exercise's cases return. `None` if there is no
    /// call.
    pub fn of(
        contract: &Contract,
        shape: Shape,
        instances: &[Instance],
        results: &[&Value],
        fixed_size: Option<[usize; 2]>,
    ) -> Option<Self> {
        let call = contract.call.as_ref()?;
        let types = Sorts { contract, shape, instances };
        let constructor = call.constructor.as_ref().map(|operands| types.declare(operands));
        let parameters = types.declare(&call.arguments);
        let mut state = Vec::new();
        for (name, operand) in &contract.state {
            state.push(Declared {
                name: name.clone(),
                operand: operand.clone(),
                value_type: types.of(operand),
            });
        }

        let place = contract.stated_or_usual_place(shape);
        let mut declared = parameters.iter().chain(&state).chain(constructor.iter().flatten());
        let changes = declared.find(|it| place == Place::Changed(it.operand.clone())).cloned();
        let returns = match (&place, shape) {
            (Place::Printed, _) | (Place::Changed(_), Shape::Moves | Shape::Value) => None,
            (Place::Changed(_), _) | (_, Shape::YesOrNo) => Some(ValueType::Bool),
            (_, Shape::Count) => Some(ValueType::Index),
            (_, Shape::Moves | Shape::Path) => Some(types.of(&Operand::Role(Role::List))),
            (_, Shape::Grid) => Some(types.of(&Operand::Role(Role::Grid))),
            (_, Shape::Value) => Some(ValueType::of_all(results.iter().copied())),
        };
        let name = call.names.first().cloned().unwrap_or_else(|| "solve".to_owned());
        let passes_size = contract.passes(Role::Rows);
        Some(Self { name, constructor, state, parameters, returns, changes, fixed_size, passes_size })
    }

    /// All that the function is given: by its constructor, as state and as parameters.
    pub fn declared(&self) -> impl Iterator<Item = &Declared> {
        self.constructor.iter().flatten().chain(&self.state).chain(&self.parameters)
    }

    /// Whether a value that it takes or gives has a part of such a type.
    pub(super) fn has(&self, is_wanted: impl Fn(&ValueType) -> bool) -> bool {
        self.declared()
            .map(|it| &it.value_type)
            .chain(&self.returns)
            .flat_map(ValueType::layers)
            .any(is_wanted)
    }

    /// Whether the language has a plain type for each value, and a constructor if there must be one.
    pub fn exists_in(&self, language: Language) -> bool {
        match language {
            Language::C => {
                let is_beyond_c = |value_type: &ValueType| {
                    matches!(value_type, ValueType::Mixed | ValueType::Map(_) | ValueType::Optional(_))
                };
                self.constructor.is_none() && !self.has(is_beyond_c)
            }
            Language::Cpp => !self.has(|value_type| *value_type == ValueType::Mixed),
            _ => true,
        }
    }

    /// The call for one case, in Markdown and with its grids by name: `solve(maze, 0, 0)`.
    pub fn example_call(
        &self,
        contract: &Contract,
        case: &Instance,
        language: Language,
        class: &str,
    ) -> String {
        let is_typed = matches!(language, Language::Java | Language::C | Language::Cpp | Language::Rust);
        let is_grid = |it: &Declared| it.operand.role().is_some_and(Role::is_grid);
        let shown = |it: &Declared| match contract.value(&it.operand, case) {
            _ if is_grid(it) => it.name.clone(),
            peg if it.operand.peg().is_some() && it.value_type == ValueType::Int => peg.plain(),
            letter if is_typed && it.value_type == ValueType::Char => format!("'{}'", letter.plain()),
            value => value.shown(language),
        };
        let all = |declared: &[Declared]| declared.iter().map(shown).collect::<Vec<_>>().join(", ");
        let object = self.constructor.as_ref().map(|given| match language {
            Language::Java | Language::JavaScript => format!("new {class}({}).", all(given)),
            Language::Rust => format!("{class}::new({}).", all(given)),
            _ => format!("{class}({}).", all(given)),
        });
        let call = format!("`{}{}({})`", object.unwrap_or_default(), self.name, all(&self.parameters));

        let set = self.state.iter().filter(|it| !is_grid(it));
        let set: Vec<String> = set.map(|it| format!("`{} = {}`", it.name, shown(it))).collect();
        if set.is_empty() { call } else { format!("{call}, with {},", crate::text::list(set, "and")) }
    }
}

struct Sorts<'a> {
    contract: &'a Contract,
    shape: Shape,
    instances: &'a [Instance],
}

impl Sorts<'_> {
    fn declare(&self, operands: &[Operand]) -> Vec<Declared> {
        // Two whole numbers among a grid's arguments are where the search begins.
        let mut literal_names = ["row", "col"].into_iter();
        let numbers = operands.iter().filter(|it| matches!(it, Operand::Literal(Value::Int(_)))).count();
        let has_position = numbers >= 2 && !self.contract.cells.0.is_empty();
        let mut declared = Vec::new();
        for (index, operand) in operands.iter().enumerate() {
            let position = matches!(operand, Operand::Literal(Value::Int(_)) if has_position)
                .then(|| literal_names.next())
                .flatten();
            let (name, value_type) = match (operand, position) {
                (_, Some(name)) => (name.to_owned(), ValueType::Index),
                (Operand::Role(role), _) => (self.name(*role).to_owned(), self.of(operand)),
                (Operand::Literal(_), _) => (format!("argument{}", index + 1), self.of(operand)),
                _ => (operand.to_string(), self.of(operand)),
            };
            declared.push(Declared { name, operand: operand.clone(), value_type });
        }
        declared
    }

    /// `from`, `end` and `list` are keywords or builtins in some languages.
    fn name(&self, role: Role) -> &'static str {
        match role {
            Role::From => "source",
            Role::Via => "auxiliary",
            Role::To => "destination",
            Role::Grid if self.contract.cells.get(Cell::Wall).is_some() => "maze",
            Role::StartRow => "row",
            Role::StartCol => "col",
            Role::End => "finish",
            Role::List if self.shape == Shape::Moves => "moves",
            Role::List => "path",
            Role::Blank => "solution",
            other => other.name(),
        }
    }

    fn of(&self, operand: &Operand) -> ValueType {
        let values = |operand: &Operand| -> Vec<Value> {
            self.instances.iter().map(|instance| self.contract.value(operand, instance)).collect()
        };
        let cell = || ValueType::of_symbols(self.contract.cells.0.values());
        let peg = || match self.instances.iter().find_map(|case| self.contract.first_peg_number(case)) {
            Some(_) => ValueType::Int,
            None => ValueType::of_symbols(Role::PEGS.map(|peg| values(&Operand::Role(peg))).concat().iter()),
        };
        let position = || ValueType::Pair(Box::new(ValueType::Index));
        match operand.role() {
            Some(Role::Grid) => ValueType::list(ValueType::list(cell())),
            Some(Role::Cells) => ValueType::list(cell()),
            Some(Role::Visited) => ValueType::list(ValueType::list(ValueType::Bool)),
            Some(Role::Blank) => ValueType::list(ValueType::list(ValueType::Int)),
            Some(Role::From | Role::Via | Role::To) => peg(),
            Some(Role::List) if self.shape == Shape::Moves => {
                ValueType::list(ValueType::Pair(Box::new(peg())))
            }
            Some(Role::List) => ValueType::list(position()),
            Some(Role::Start | Role::End) => position(),
            Some(Role::File) => ValueType::Text,
            Some(Role::Towers) | None => ValueType::of_all(values(operand).iter()),
            Some(_) => ValueType::Index,
        }
    }
}

impl Contract {
    /// Where a student is told to leave the answer.
    pub fn stated_or_usual_place(&self, shape: Shape) -> Place {
        self.result.clone().unwrap_or_else(|| self.usual_place(shape))
    }

    /// The same, if the contract leaves that open.
    pub fn usual_place(&self, shape: Shape) -> Place {
        let changed = |role: Role| self.passes(role).then_some(Place::Changed(Operand::Role(role)));
        match shape {
            Shape::Moves => changed(Role::List).unwrap_or(Place::Printed),
            Shape::Path | Shape::Grid => [Role::List, Role::Blank, Role::Grid, Role::Cells]
                .into_iter()
                .find_map(changed)
                .unwrap_or(Place::Returned),
            Shape::YesOrNo | Shape::Count | Shape::Value => Place::Returned,
        }
    }
}
