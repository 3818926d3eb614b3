//! Generates the code that tells the harness's runtime how the student's types lie in memory.
//!
//! The sizes are left to the compiler, so macros and typedefs need no reading here. In C, a `char[R][C]` at
//! `g` is `gradewright_array(sizeof(g), gradewright_array(sizeof(g[0]), GRADEWRIGHT_PLAIN(g[0][0])))`. C++
//! works that out with templates, which only need to be told of the student's own structs and enums.

use std::collections::BTreeSet;

use crate::contract::{Storage, Type};
use crate::model::Language;
use crate::source::{Definition, Outline};

pub struct Descriptors<'a> {
    pub language: Language,
    pub outline: &'a Outline,
    /// The course's cells are numbers, so an enum travels as its value, and not as its constant's place.
    pub enums_are_numbers: bool,
}

impl Descriptors<'_> {
    /// An expression for the type of `place`.
    pub fn of(&self, place: &str, kind: &Type) -> String {
        if self.language == Language::Cpp {
            return format!("::gradewright::type_at(&{place})");
        }
        match kind {
            Type::List(item, storage) => {
                let item = self.of(&format!("{place}[0]"), item);
                match storage {
                    Storage::Fixed => format!("gradewright_array(sizeof({place}), {item})"),
                    _ => format!("gradewright_pointer({item})"),
                }
            }
            Type::Record(_, fields) => {
                let field = |name: &str, kind: &Type| self.of(&format!("{place}.{name}"), kind);
                record(&format!("__typeof__({place})"), fields, field)
            }
            Type::Enum(constants) if !self.enums_are_numbers => enumeration(place, "", constants),
            Type::Bool => format!("gradewright_plain(GRADEWRIGHT_BOOL, sizeof({place}))"),
            _ => format!("GRADEWRIGHT_PLAIN({place})"),
        }
    }

    /// For C++: an overload of `describe` for each of the student's structs and enums within these types.
    pub fn overloads<'t>(&self, kinds: impl Iterator<Item = &'t Type>) -> String {
        let mut bodies = BTreeSet::new();
        for kind in kinds {
            self.add_overloads(kind, &mut bodies);
        }
        let mut code = String::new();
        // A template, so that its body is compiled only once all the overloads are declared.
        for (path, body) in bodies {
            code += &format!(
                "template <class gradewright_t> \
                 ::gradewright::If<::std::is_same<gradewright_t, ::{path}>::value>\n\
                 describe(::gradewright::Tag<gradewright_t>, ::gradewright::Top) {{ return {body}; }}\n"
            );
        }
        format!("namespace gradewright {{\n{code}}}\n")
    }

    fn add_overloads(&self, kind: &Type, bodies: &mut BTreeSet<(String, String)>) {
        match kind {
            Type::List(inner, _) | Type::Optional(inner) => self.add_overloads(inner, bodies),
            Type::Tuple(items) => items.iter().for_each(|item| self.add_overloads(item, bodies)),
            Type::Map(key, value) => [key, value].iter().for_each(|it| self.add_overloads(it, bodies)),
            Type::Record(path, fields) if kind.is_known() => {
                let field = |name: &str, _: &Type| {
                    format!("::gradewright::type_of<decltype(gradewright_t::{name})>()")
                };
                bodies.insert((path.clone(), record("gradewright_t", fields, field)));
                for (_, field) in fields {
                    self.add_overloads(field, bodies);
                }
            }
            Type::Enum(constants) if !self.enums_are_numbers => {
                let definition = Definition::Enum(constants.clone());
                for named in self.outline.types.iter().filter(|it| it.definition == definition) {
                    let body = enumeration("gradewright_t", "gradewright_t::", constants);
                    bodies.insert((named.path.clone(), body));
                }
            }
            _ => {}
        }
    }
}

fn record(written: &str, fields: &[(String, Type)], field: impl Fn(&str, &Type) -> String) -> String {
    let mut code = format!("gradewright_plain(GRADEWRIGHT_RECORD, sizeof({written}))");
    for (name, kind) in fields {
        code = format!(
            "gradewright_field({code}, __builtin_offsetof({written}, {name}), {})",
            field(name, kind)
        );
    }
    code
}

fn enumeration(sized: &str, scope: &str, constants: &[String]) -> String {
    let mut code = format!("gradewright_plain(GRADEWRIGHT_ENUM, sizeof({sized}))");
    for constant in constants {
        code = format!("gradewright_constant({code}, (long){scope}{constant})");
    }
    code
}
