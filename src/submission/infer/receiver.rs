//! A parameter or a global that could be given part of a case, with all that the code says of it.

use super::code::Code;
use super::names::{Axis, Name};
use super::usage::Usage;
use crate::contract::{Target, Type};
use crate::language::types;
use crate::model::Value;
use crate::source::{Function, Token, Variable};

pub struct Receiver<'a> {
    pub written: &'a str,
    pub name: Name<'a>,
    pub target: Target,
    pub kind: Type,
    pub is_optional: bool,
    pub usage: Usage,
    /// What the student's own demo gives it, if that is a literal.
    pub demo_value: Option<Value>,
    /// 0 for a row and 1 for a column, if its name or its use tells.
    pub axis: Option<usize>,
}

impl<'a> Receiver<'a> {
    pub fn parameters(function: &'a Function, target: Target, bodies: &[&[Token]], code: &Code) -> Vec<Self> {
        let mut receivers = Vec::new();
        for (place, parameter) in function.parameters.iter().enumerate() {
            receivers.push(Self {
                target,
                is_optional: parameter.optional,
                demo_value: code.demo_value(function, place),
                ..Self::new(&parameter.name, parameter.kind.as_deref(), bodies, code)
            });
        }
        receivers
    }

    pub fn variable(variable: &'a Variable, bodies: &[&[Token]], code: &Code) -> Self {
        Self::new(&variable.name, variable.kind.as_deref(), bodies, code)
    }

    fn new(written: &'a str, kind: Option<&str>, bodies: &[&[Token]], code: &Code) -> Self {
        let (name, usage) = (Name::of(written), Usage::of(written, bodies, code));
        let is_x_second = || Usage::of("x", bodies, code).index_place() == Some(1);
        let named_axis = name.axis().map(|axis| match axis {
            Axis::Row => 0,
            Axis::Column => 1,
            Axis::X => usize::from(is_x_second()),
            Axis::Y => usize::from(!is_x_second()),
        });
        Self {
            written,
            target: Target::Global,
            kind: types::parse(code.language, kind, code.outline),
            is_optional: false,
            demo_value: None,
            axis: usage.index_place().or(named_axis),
            name,
            usage,
        }
    }

    pub fn is_untyped(&self) -> bool {
        matches!(self.kind, Type::Any)
    }

    /// Whether it is a list of rows, by its type or else by its subscripts.
    pub fn has_rows(&self) -> bool {
        let holds_cells = !matches!(self.kind.leaf(), Type::Record(..) | Type::Tuple(_) | Type::Unknown);
        // A row may be one text, or each cell may be.
        let is_table = self.kind.depth() == 2 || (self.kind.depth() == 3 && *self.kind.leaf() == Type::Text);
        (is_table && holds_cells) || (*self.kind.leaf() == Type::Any && self.usage.depth >= 2)
    }

    /// Whether things are added to it.
    pub fn is_filled(&self) -> bool {
        self.usage.has_member("append push push_back emplace_back add insert addLast addFirst unshift extend")
    }

    /// Whether it could be one number.
    pub fn is_scalar(&self) -> bool {
        match self.kind {
            Type::Any => self.usage.depth == 0 && self.usage.members.is_empty() && !self.usage.is_unpacked,
            Type::Int | Type::Unsigned | Type::Byte | Type::Real => true,
            _ => false,
        }
    }

    /// What it gets if it has no part in the case: what the demo gives it, or else nothing much.
    pub fn filler(&self, first_index: usize) -> Option<Value> {
        self.demo_value.clone().or(match self.kind {
            Type::Bool => Some(Value::Bool(false)),
            Type::Text => Some(Value::text("")),
            _ => self.is_scalar().then(|| Value::int(first_index)),
        })
    }
}
