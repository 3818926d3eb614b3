//! What each language calls a type, and the value of it that a starter returns.

use super::signature::ValueType;
use crate::model::Language;

pub fn type_name(value_type: &ValueType, language: Language) -> String {
    let name = |inner: &ValueType| type_name(inner, language);
    let boxed = |inner: &ValueType| match name(inner).as_str() {
        "int" => "Integer".to_owned(),
        "char" => "Character".to_owned(),
        other @ ("long" | "double" | "boolean") => other[..1].to_uppercase() + &other[1..],
        other => other.to_owned(),
    };
    match (value_type, language) {
        (ValueType::Pair(item), Language::Cpp) => format!("pair<{0}, {0}>", name(item)),
        (ValueType::Pair(item), Language::Rust) => format!("({0}, {0})", name(item)),
        (ValueType::List(item), Language::Java)
            if matches!(**item, ValueType::Pair(_) | ValueType::Mixed) =>
        {
            format!("List<{}>", name(item))
        }
        (ValueType::List(item) | ValueType::Pair(item), Language::Java) => format!("{}[]", name(item)),
        (ValueType::List(item), Language::Cpp) if **item == ValueType::Char => "string".to_owned(),
        (ValueType::List(item), Language::Cpp) => format!("vector<{}>", name(item)),
        (ValueType::List(item), Language::Rust) => format!("Vec<{}>", name(item)),
        (ValueType::List(item) | ValueType::Pair(item) | ValueType::Map(item), Language::C) => {
            format!("{}*", name(item))
        }
        (ValueType::Optional(inner), Language::Java) => boxed(inner),
        (ValueType::Optional(inner), Language::Cpp) => format!("optional<{}>", name(inner)),
        (ValueType::Optional(inner), _) => format!("Option<{}>", name(inner)),
        (ValueType::Map(value), Language::Java) => format!("Map<String, {}>", boxed(value)),
        (ValueType::Map(value), Language::Cpp) => format!("map<string, {}>", name(value)),
        (ValueType::Map(value), _) => format!("std::collections::HashMap<String, {}>", name(value)),
        _ => scalar_name(value_type, language).to_owned(),
    }
}

fn scalar_name(value_type: &ValueType, language: Language) -> &'static str {
    let [java, c, cpp, rust] = match value_type {
        ValueType::Bool => ["boolean", "bool", "bool", "bool"],
        ValueType::Index => ["int", "int", "int", "usize"],
        ValueType::Long => ["long", "long long", "long long", "i64"],
        ValueType::Huge => ["java.math.BigInteger", "unsigned long long", "unsigned long long", "i128"],
        ValueType::Real => ["double", "double", "double", "f64"],
        ValueType::Char => ["char"; 4],
        ValueType::Text => ["String", "char*", "string", "String"],
        ValueType::Mixed => ["Object", "", "", "Item"],
        _ => ["int", "int", "int", "i32"],
    };
    match language {
        Language::Java => java,
        Language::C => c,
        Language::Cpp => cpp,
        _ => rust,
    }
}

/// A value of this type that says nothing.
pub fn zero(value_type: &ValueType, language: Language) -> &'static str {
    match (value_type, language) {
        (ValueType::Bool, Language::Python) => "False",
        (ValueType::Bool, _) => "false",
        (ValueType::Real, _) => "0.0",
        (ValueType::Index | ValueType::Int | ValueType::Long | ValueType::Unseen, _) => "0",
        (_, Language::Python) => "None",
        (ValueType::Char, _) => "' '",
        (_, Language::Java | Language::JavaScript) => "null",
        (_, Language::Matlab) => "[]",
        (_, Language::C) => "0",
        (_, Language::Cpp) => "{}",
        (ValueType::List(_), Language::Rust) => "Vec::new()",
        (ValueType::Text, Language::Rust) => "String::new()",
        (ValueType::Pair(_), Language::Rust) => "(0, 0)",
        (ValueType::Optional(_), Language::Rust) => "None",
        (ValueType::Mixed, Language::Rust) => "Item::Nothing",
        (ValueType::Huge, Language::Rust) => "0",
        (_, Language::Rust) => "Default::default()",
    }
}
