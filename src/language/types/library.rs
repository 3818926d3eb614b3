//! The types that each language and its library name.

use crate::contract::{Storage, Type};
use crate::model::Language;

/// A type whose name keeps its meaning whatever the student defines.
pub fn primitive(language: Language, name: &str) -> Option<Type> {
    use Language::{Java, Python, Rust};
    Some(match (language, name) {
        (Language::C | Language::Cpp, _) => return c_primitive(name),
        (Java, "void") | (Python, "None") => Type::Nothing,
        (Java, "boolean") | (Rust | Python, "bool") => Type::Bool,
        (Java, "short" | "int" | "long") | (Python, "int") => Type::Int,
        (Rust, "i8" | "i16" | "i32" | "i64" | "i128" | "isize") => Type::Int,
        (Rust, "u16" | "u32" | "u64" | "u128" | "usize") => Type::Unsigned,
        (Java, "byte") | (Rust, "u8") => Type::Byte,
        (Java, "float" | "double") | (Rust, "f32" | "f64") | (Python, "float") => Type::Real,
        (Java | Rust, "char") => Type::Char,
        (Rust | Python, "str") => Type::Text,
        _ => return None,
    })
}

/// C's words for a number come in any order: `long unsigned int`.
fn c_primitive(name: &str) -> Option<Type> {
    let has = |wanted: &[&str]| name.split_whitespace().any(|word| wanted.contains(&word));
    let sized = name.strip_suffix("_t").unwrap_or_default();
    Some(match name {
        "void" => Type::Nothing,
        "auto" => Type::Any,
        "bool" | "_Bool" => Type::Bool,
        "char" | "wchar_t" | "char16_t" | "char32_t" => Type::Char,
        "uint8_t" | "int8_t" => Type::Byte,
        _ if has(&["char"]) => Type::Byte,
        _ if has(&["float", "double"]) => Type::Real,
        _ if has(&["unsigned", "size_t"]) || sized.starts_with("uint") => Type::Unsigned,
        _ if has(&["int", "long", "short", "signed", "ssize_t", "ptrdiff_t", "__int128"]) => Type::Int,
        _ if sized.starts_with("int") && sized.ends_with(|c: char| c.is_ascii_digit()) => Type::Int,
        _ => return None,
    })
}

/// A type of the library's with these arguments. One that is left out, as in Java's raw `List`, is `Any`.
pub fn class(language: Language, name: &str, arguments: Vec<Type>) -> Option<Type> {
    use Language::{C, Cpp, Java, Python, Rust};
    let argument = |place: usize| Box::new(arguments.get(place).cloned().unwrap_or(Type::Any));
    let list = |storage: Storage| Type::List(argument(0), storage);
    Some(match (language, name) {
        // As in cs50.h.
        (C, "string") => Type::List(Box::new(Type::Char), Storage::Pointer),
        (Cpp, "string" | "string_view") | (Rust, "String") => Type::Text,
        (Java, "String" | "StringBuilder" | "StringBuffer" | "CharSequence") => Type::Text,
        (C | Cpp, "uint" | "ulong" | "ushort") => Type::Unsigned,

        (Java, "Void") => Type::Nothing,
        (Java, "Boolean") => Type::Bool,
        (Java, "Short" | "Integer" | "Long" | "BigInteger") => Type::Int,
        (Java, "Byte") => Type::Byte,
        (Java, "Float" | "Double") => Type::Real,
        (Java, "Character") => Type::Char,
        (Java, "Object" | "Number" | "Comparable") => Type::Any,
        (Java, "Point") => {
            Type::Record("java.awt.Point".to_owned(), ["x", "y"].map(|it| (it.to_owned(), Type::Int)).into())
        }
        (Rust, "Display" | "Debug" | "ToString" | "Copy" | "Clone") => Type::Any,
        (Rust, "Box" | "Cow" | "AsRef" | "Into" | "Mutex" | "RwLock") => *argument(0),

        (Cpp, "vector" | "deque" | "list")
        | (Java, "List" | "ArrayList" | "LinkedList" | "Vector" | "Stack" | "Collection" | "Iterable")
        | (Java, "Deque" | "ArrayDeque" | "Queue")
        | (Rust, "Vec" | "VecDeque" | "LinkedList" | "Iterator")
        | (Python, "list" | "List" | "Sequence" | "MutableSequence") => list(Storage::Growing),
        (Cpp, "array") => list(Storage::Fixed),
        (Cpp, "set" | "unordered_set")
        | (Java, "Set" | "HashSet" | "LinkedHashSet" | "TreeSet" | "SortedSet")
        | (Rust, "HashSet" | "BTreeSet")
        | (Python, "set" | "Set" | "frozenset" | "FrozenSet") => list(Storage::Set),
        (Cpp, "map" | "unordered_map")
        | (Java, "Map" | "HashMap" | "LinkedHashMap" | "TreeMap" | "SortedMap")
        | (Rust, "HashMap" | "BTreeMap")
        | (Python, "dict" | "Dict" | "Mapping") => Type::Map(argument(0), argument(1)),
        (Cpp, "optional") | (Java | Python, "Optional") | (Rust, "Option" | "Result") => {
            Type::Optional(argument(0))
        }
        (Cpp, "pair" | "tuple") | (Java, "Entry" | "SimpleEntry") | (Python, "tuple" | "Tuple")
            if !arguments.is_empty() =>
        {
            Type::Tuple(arguments)
        }
        _ => return None,
    })
}
