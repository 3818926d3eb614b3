//! The type that a student declared, in the same terms for every language.

#[derive(Debug, Clone, PartialEq)]
pub enum Type {
    /// Not declared, or left to the compiler: a value is passed as it is.
    Any,
    /// The result of a function that has none.
    Nothing,
    Bool,
    Int,
    /// A whole number that cannot be negative.
    Unsigned,
    /// A small number or a character, as Rust's `u8` is.
    Byte,
    Real,
    Char,
    Text,
    /// With its constants, in order.
    Enum(Vec<String>),
    List(Box<Type>, Storage),
    Tuple(Vec<Type>),
    /// A struct or a class, with its fields in order.
    Record(String, Vec<(String, Type)>),
    Map(Box<Type>, Box<Type>),
    Optional(Box<Type>),
    /// One that no value of ours can have.
    Unknown,
}

/// How a list holds its items.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Storage {
    /// It knows its length, and can be made with any.
    Growing,
    /// The same, with no order.
    Set,
    /// An array whose length is part of its type.
    Fixed,
    /// C's pointer to a first item.
    Pointer,
}

impl Type {
    pub fn list(item: Self) -> Self {
        Self::List(Box::new(item), Storage::Growing)
    }

    /// How many lists lie one inside another. Text counts as a list of characters.
    pub fn depth(&self) -> usize {
        match self {
            Self::List(item, _) => 1 + item.depth(),
            Self::Optional(inner) => inner.depth(),
            Self::Text => 1,
            _ => 0,
        }
    }

    /// The type of what its innermost list holds.
    pub fn leaf(&self) -> &Self {
        match self {
            Self::List(inner, _) | Self::Optional(inner) => inner.leaf(),
            other => other,
        }
    }

    /// The same type where any object may be null, as in Java. `has_primitives` says that its numbers,
    /// characters and booleans are not objects.
    pub fn or_null(self, has_primitives: bool) -> Self {
        let inner = |kind: Box<Self>| Box::new(kind.or_null(has_primitives));
        Self::Optional(Box::new(match self {
            Self::List(item, storage) => Self::List(inner(item), storage),
            Self::Map(key, value) => Self::Map(key, inner(value)),
            Self::Text => self,
            Self::Bool | Self::Int | Self::Real | Self::Char if !has_primitives => self,
            _ => return self,
        }))
    }

    /// Whether it is an array of C's, which does not know its own length.
    pub fn is_bare_array(&self) -> bool {
        matches!(self, Self::List(_, Storage::Fixed | Storage::Pointer))
    }

    /// Whether every part of it can be turned into a value.
    pub fn is_known(&self) -> bool {
        match self {
            Self::Unknown => false,
            Self::List(inner, _) | Self::Optional(inner) => inner.is_known(),
            Self::Tuple(items) => items.iter().all(Self::is_known),
            Self::Record(_, fields) => fields.iter().all(|(_, kind)| kind.is_known()),
            Self::Map(key, value) => key.is_known() && value.is_known(),
            _ => true,
        }
    }
}
