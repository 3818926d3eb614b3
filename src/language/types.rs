//! Reads a type as a student wrote it, in any language, into a `Type`.
//!
//! Each step takes off the outermost layer and reads the rest again. In C, `const Row*[3]` is a fixed array
//! of `Row*`, which is a pointer to `Row`, which the outline says is a name for `char[9]`.

mod library;
#[cfg(test)]
mod tests;

use crate::contract::{Storage, Type};
use crate::model::Language;
use crate::source::{Definition, Outline, TypeDefinition};

/// Words that say nothing about the values which a type holds.
const QUALIFIERS: &[&str] = &[
    "const",
    "volatile",
    "restrict",
    "__restrict",
    "__restrict__",
    "register",
    "struct",
    "enum",
    "class",
    "typename",
    "final",
    "mut",
];
/// Bounds the work on types that nest without end, or that each hold many of the next.
const MOST_STEPS: usize = 500;

pub fn parse(language: Language, written: Option<&str>, outline: &Outline) -> Type {
    let is_cpp = language == Language::C && outline.includes_cpp_library();
    let language = if is_cpp { Language::Cpp } else { language };
    let mut parser = Parser { language, outline, open: Vec::new(), steps: 0 };
    written.map_or(Type::Any, |written| parser.parse(written))
}

struct Parser<'a> {
    language: Language,
    outline: &'a Outline,
    /// The student's own types that are being read, from the outermost in.
    open: Vec<&'a TypeDefinition>,
    steps: usize,
}

impl<'a> Parser<'a> {
    fn parse(&mut self, written: &str) -> Type {
        self.steps += 1;
        if self.steps > MOST_STEPS {
            return Type::Unknown;
        }
        let written = without_words(written, QUALIFIERS);
        match self.language {
            Language::C | Language::Cpp => self.c(written.trim()),
            Language::Java => self.java(written.trim()),
            Language::Rust => self.rust(written.trim()),
            Language::Python => self.python(written.trim()),
            Language::JavaScript | Language::Matlab => Type::Any,
        }
    }

    fn c(&mut self, written: &str) -> Type {
        let list = |item: Type, storage: Storage| match item {
            Type::Nothing => Type::Unknown,
            item => Type::List(Box::new(item), storage),
        };
        if let Some((base, inside, rest)) = bracketed(written, &['(', '[']) {
            if base.trim() == "decltype" {
                return Type::Any;
            }
            // A pointer to a function.
            if rest.trim_start().starts_with('(') {
                return Type::Unknown;
            }
            let item = self.parse(&format!("{base}{rest}"));
            return match (written[base.len()..].starts_with('['), inside.trim()) {
                (true, "") | (false, "*") => list(item, Storage::Pointer),
                // `a[static 1]` gives only the least size.
                (true, size) if size.starts_with("static ") => list(item, Storage::Pointer),
                (true, _) => list(item, Storage::Fixed),
                (false, "&") => item,
                // A function.
                (false, _) => Type::Unknown,
            };
        }
        if let Some(item) = written.strip_suffix('*') {
            return list(self.parse(item), Storage::Pointer);
        }
        self.unless_reference(written.strip_suffix('&'), written)
    }

    fn java(&mut self, written: &str) -> Type {
        if let Some(item) = written.strip_suffix("[]").or(written.strip_suffix("...")) {
            return Type::list(self.parse(item));
        }
        match written.split_once(' ') {
            Some((annotation, rest)) if annotation.starts_with('@') => self.parse(rest),
            Some(("?", bound)) => self.parse(&without_words(bound, &["extends", "super"])),
            None if written == "?" => Type::Any,
            _ => self.named(written),
        }
    }

    fn rust(&mut self, written: &str) -> Type {
        if written.starts_with('\'') {
            return written.split_once(' ').map_or(Type::Unknown, |(_lifetime, rest)| self.parse(rest));
        }
        if let Some(bounds) = written.strip_prefix("impl ").or(written.strip_prefix("dyn ")) {
            return self.named(split(bounds, '+').first().unwrap_or(&""));
        }
        match bracketed(written, &['(', '[']) {
            Some(("", inside, _)) if written.starts_with('[') => match split(inside, ';')[..] {
                [item] => Type::list(self.parse(item)),
                [item, _] => Type::List(Box::new(self.parse(item)), Storage::Fixed),
                _ => Type::Unknown,
            },
            Some(("", inside, _)) if inside.trim().is_empty() => Type::Nothing,
            Some(("", inside, _)) => Type::Tuple(self.each(inside)),
            _ => self.unless_reference(written.strip_prefix('&'), written),
        }
    }

    fn python(&mut self, written: &str) -> Type {
        let written = written.trim_matches(['"', '\'']);
        match split(written, '|')[..] {
            [inner, "None"] | ["None", inner] => Type::Optional(Box::new(self.parse(inner))),
            [_] => self.named(written),
            _ => Type::Any,
        }
    }

    fn unless_reference(&mut self, referred_to: Option<&str>, written: &str) -> Type {
        match referred_to {
            Some(inner) => self.parse(inner),
            None => self.named(written),
        }
    }

    /// The types of a list with commas between them. `Item = T` counts as `T`, and a lifetime not at all.
    fn each(&mut self, list: &str) -> Vec<Type> {
        let mut kinds = Vec::new();
        for written in split(list, ',') {
            if self.language != Language::Rust || !written.starts_with('\'') {
                kinds.push(self.parse(split(written, '=').last().unwrap_or(&"")));
            }
        }
        kinds
    }

    /// A name, perhaps with a path before it and arguments after it.
    fn named(&mut self, written: &str) -> Type {
        let (path, arguments, _) = bracketed(written, &['<', '[']).unwrap_or((written, "", ""));
        let path = path.trim();
        let name = path.rsplit([':', '.']).next().unwrap_or(path).trim();
        if let Some(primitive) = library::primitive(self.language, name) {
            return primitive;
        }
        let is_librarys = ["std::", "java."].iter().any(|start| path.starts_with(start));
        if let Some(definition) = self.definition(name).filter(|_| !is_librarys) {
            return self.defined(definition);
        }
        let is_open_ended = arguments.ends_with("...");
        let arguments = self.each(arguments);
        let name = if is_open_ended { "list" } else { name };
        library::class(self.language, name, arguments).unwrap_or_else(|| self.undefined(name))
    }

    /// Of two with one name, that which is not already being read: `struct Cell` in
    /// `typedef struct Cell Cell`.
    fn definition(&self, name: &str) -> Option<&'a TypeDefinition> {
        let types = self.outline.types.iter();
        let named = types.filter(|one| one.name == name && one.definition != Definition::Namespace);
        named.min_by_key(|one| self.is_open(one))
    }

    fn is_open(&self, definition: &TypeDefinition) -> bool {
        self.open.iter().any(|open| std::ptr::eq(*open, definition))
    }

    fn defined(&mut self, definition: &'a TypeDefinition) -> Type {
        let is_python = self.language == Language::Python;
        if self.is_open(definition) {
            return if is_python { Type::Any } else { Type::Unknown };
        }
        self.open.push(definition);
        let kind = match &definition.definition {
            Definition::Alias(written) => self.parse(written),
            _ if is_python => Type::Any,
            Definition::Variants => Type::Any,
            Definition::Enum(constants) if self.is_home_made_bool(constants) => Type::Bool,
            Definition::Enum(constants) => Type::Enum(constants.clone()),
            Definition::Record | Definition::Namespace => self.record(definition),
        };
        self.open.pop();
        kind
    }

    /// C's `typedef enum { FALSE, TRUE } Boolean`.
    fn is_home_made_bool(&self, constants: &[String]) -> bool {
        self.language == Language::C && constants.join(" ").eq_ignore_ascii_case("false true")
    }

    fn record(&mut self, definition: &TypeDefinition) -> Type {
        let mut fields = Vec::new();
        for field in &self.outline.variables {
            let is_its_own = field.file == definition.file && field.owner.as_ref() == Some(&definition.path);
            if field.is_instance && is_its_own {
                let kind = field.kind.as_deref().map_or(Type::Any, |written| self.parse(written));
                fields.push((field.name.clone(), kind));
            }
        }
        // Rust's `struct Cell(usize, usize)` is a tuple, and `struct Grid(Vec<Row>)` is what it holds.
        match &fields[..] {
            [(name, kind)] if name == "0" => kind.clone(),
            [(name, _), ..] if name == "0" => Type::Tuple(fields.into_iter().map(|(_, kind)| kind).collect()),
            _ => Type::Record(definition.path.clone(), fields),
        }
    }

    /// A name that neither the student nor the library defines is a generic parameter, if it looks like one.
    fn undefined(&self, name: &str) -> Type {
        let is_capitalised = name.starts_with(char::is_uppercase);
        let is_generic = match self.language {
            Language::Python => true,
            Language::C => false,
            Language::Cpp => is_capitalised && name != "FILE",
            _ => is_capitalised && (name.len() <= 2 || self.is_declared_generic(name)),
        };
        if is_generic { Type::Any } else { Type::Unknown }
    }

    /// `Peg` in `fn hanoi<Peg: Copy>(…)`, or in `static <Peg> void hanoi(…)`.
    fn is_declared_generic(&self, name: &str) -> bool {
        self.outline.functions.iter().any(|function| {
            let head = function.signature.split('(').next().unwrap_or_default();
            let Some((before, generics, _)) = bracketed(head, &['<']) else { return false };
            let is_declaration = self.language == Language::Rust || !before.ends_with(char::is_alphanumeric);
            is_declaration
                && split(generics, ',').iter().any(|one| one.split([':', ' ']).next() == Some(name))
        })
    }
}

/// `text` without these whole words.
pub fn without_words(text: &str, words: &[&str]) -> String {
    let is_between_words = |c: char| !c.is_alphanumeric() && c != '_';
    let mut kept = String::new();
    for piece in text.split_inclusive(is_between_words) {
        let word = piece.trim_end_matches(is_between_words);
        kept += if words.contains(&word) { &piece[word.len()..] } else { piece };
    }
    kept
}

/// The characters that no brackets enclose, the outermost brackets among them, each with its place.
fn outermost(text: &str) -> Vec<(usize, char)> {
    let mut found = Vec::new();
    let mut open = Vec::new();
    for (at, c) in text.char_indices() {
        if matches!((open.last(), c), (Some('('), ')') | (Some('['), ']') | (Some('<'), '>')) {
            open.pop();
        }
        if open.is_empty() {
            found.push((at, c));
        }
        // In an array's size, `<<` is a shift.
        let is_shift = text[at..].starts_with("<<") || text[..at].ends_with('<');
        if matches!(c, '(' | '[') || (c == '<' && !is_shift) {
            open.push(c);
        }
    }
    found
}

/// What comes before, inside and after the first outermost brackets that open with one of `openers`.
pub fn bracketed<'a>(text: &'a str, openers: &[char]) -> Option<(&'a str, &'a str, &'a str)> {
    let mut rest = outermost(text).into_iter().skip_while(|(_, c)| !openers.contains(c));
    let (open, _) = rest.next()?;
    let (close, _) = rest.next().filter(|(_, c)| ")]>".contains(*c))?;
    Some((&text[..open], &text[open + 1..close], &text[close + 1..]))
}

/// The parts of `text` between the separators that no brackets enclose.
fn split(text: &str, separator: char) -> Vec<&str> {
    let mut parts = Vec::new();
    let mut start = 0;
    for (at, _) in outermost(text).into_iter().filter(|&(_, c)| c == separator) {
        parts.push(text[start..at].trim());
        start = at + 1;
    }
    parts.push(text[start..].trim());
    parts.retain(|part| !part.is_empty());
    parts
}
