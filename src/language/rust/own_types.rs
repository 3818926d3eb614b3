//! Teaches the harness to read and write the student's own structs and enums.
//!
//! `struct Move { from: char, to: char }` travels as the list of its fields, and `struct Disk(u8)` as its one
//! field. `enum Peg { A, B, C }` travels as a constant's place. An enum whose variants hold values, such as
//! `enum Item { Number(i32), List(Vec<Item>) }`, travels as the value alone, and is read as the first variant
//! that can hold it.

use tree_sitter::Node;

use super::sources::{CrateItem, parts};
use crate::language::types;
use crate::model::Language;
use crate::source::Outline;

/// Each struct and enum that these written types lead to, with its `impl` of `Wire`.
pub fn wire_impls<'a>(
    items: &[CrateItem<'a>],
    written: &[&str],
    outline: &Outline,
) -> Vec<(CrateItem<'a>, String)> {
    let is_known = |written: &str| types::parse(Language::Rust, Some(written), outline).is_known();
    let is_type = |item: &CrateItem| matches!(item.node.kind(), "struct_item" | "enum_item" | "type_item");
    let mut unreached: Vec<CrateItem> = items.iter().copied().filter(is_type).collect();
    let mut waiting = written.to_vec();
    let mut impls = Vec::new();
    while let Some(written) = waiting.pop() {
        let names: Vec<&str> = written.split(|c: char| !c.is_alphanumeric() && c != '_').collect();
        for item in unreached.extract_if(.., |item| names.contains(&item.name())) {
            if item.node.kind() == "type_item" {
                waiting.push(item.field(item.node, "type"));
                continue;
            }
            let variants = variants(item);
            let kinds = || variants.iter().flat_map(|variant| &variant.fields).map(|(_, kind)| *kind);
            if kinds().all(is_known) && !variants.is_empty() {
                waiting.extend(kinds());
                impls.push((item, wire_impl(item, &variants)));
            }
        }
    }
    impls
}

/// One way to make a value of a type. A struct has only one.
struct Variant<'a> {
    /// `Self`, or `Self::Number`.
    path: String,
    /// Each one's name or place, and its type.
    fields: Vec<(String, &'a str)>,
    is_transparent: bool,
}

fn variants(item: CrateItem<'_>) -> Vec<Variant<'_>> {
    if item.node.kind() == "struct_item" {
        return vec![variant(item, item.node, "Self".to_owned())];
    }
    let nodes = parts(item.node, "body").into_iter().filter(|node| node.kind() == "enum_variant");
    nodes.map(|node| variant(item, node, format!("Self::{}", item.field(node, "name")))).collect()
}

fn variant<'a>(item: CrateItem<'a>, node: Node<'a>, path: String) -> Variant<'a> {
    let mut fields = Vec::new();
    for field in parts(node, "body").into_iter().filter(|field| field.kind() == "field_declaration") {
        fields.push((item.field(field, "name").to_owned(), item.field(field, "type")));
    }
    if let Some(body) = node.child_by_field_name("body") {
        for (place, kind) in body.children_by_field_name("type", &mut body.walk()).enumerate() {
            fields.push((place.to_string(), item.text_of(kind)));
        }
    }
    let is_transparent = matches!(&fields[..], [(name, _)] if name == "0");
    Variant { path, fields, is_transparent }
}

impl Variant<'_> {
    /// `Self { x: …, y: … }`, which is also how a tuple's or a unit's fields may be written.
    fn with_fields(&self, value: impl Fn(usize) -> String) -> String {
        let fields = self.fields.iter().enumerate();
        let fields: Vec<String> =
            fields.map(|(place, (name, _))| format!("{name}: {}", value(place))).collect();
        format!("{} {{ {} }}", self.path, fields.join(", "))
    }

    /// An expression that reads it from `gw_value`, and may leave by `?`.
    fn reading(&self) -> String {
        let count = self.fields.len();
        if count == 0 {
            return format!("{{ gw::read::<()>(gw_value, gw_slot)?; {} {{}} }}", self.path);
        }
        self.with_fields(|place| match self.is_transparent {
            true => "gw::read(gw_value, gw_slot)?".to_owned(),
            false => format!("gw::read(gw_value.part({place}, {count})?, gw_slot)?"),
        })
    }

    fn writing(&self) -> String {
        let count = self.fields.len();
        let mut steps = match count {
            0 => "gw::write(&(), gw_words);".to_owned(),
            _ if self.is_transparent => String::new(),
            _ => format!("gw::word('l', &{count}, gw_words);"),
        };
        steps.extend((0..count).map(|place| format!("gw::write(gw_{place}, gw_words);")));
        steps
    }
}

fn wire_impl(item: CrateItem, variants: &[Variant]) -> String {
    let is_plain_enum = item.node.kind() == "enum_item" && variants.iter().all(|it| it.fields.is_empty());
    let (mut tries, mut arms) = (String::new(), String::new());
    for (place, variant) in variants.iter().enumerate() {
        let (reading, writing) = match is_plain_enum {
            true => (
                format!("{{ gw::expect_place({place}, gw_value, gw_slot)?; {} {{}} }}", variant.path),
                format!("gw::word('i', &{place}, gw_words);"),
            ),
            false => (variant.reading(), variant.writing()),
        };
        tries += &format!("|gw_value, gw_slot| gw::made({reading}), ");
        arms += &format!("{} => {{ {writing} }} ", variant.with_fields(|place| format!("gw_{place}")));
    }
    format!(
        "{} {{ \
         fn read(gw_value: gw::Value, gw_slot: &mut gw::Slot) -> gw::Made<Self> {{ \
         gw::first_that_fits(&[{tries}], gw_value, gw_slot) }} \
         fn write(&self, gw_words: &mut gw::Words) {{ match self {{ {arms}}} }} }}",
        header(item)
    )
}

/// `impl<'a, T: Copy> gw::Wire for Move<'a, T> where 'a: 'static, T: gw::Wire,`.
fn header(item: CrateItem) -> String {
    let (mut declared, mut names, mut bounds) = (Vec::new(), Vec::new(), String::new());
    for parameter in parts(item.node, "type_parameters").into_iter().filter(|node| !node.is_extra()) {
        let name = item.field(parameter, "name");
        match parameter.kind() {
            "lifetime_parameter" => bounds += &format!("{name}: 'static, "),
            "type_parameter" => bounds += &format!("{name}: gw::Wire, "),
            _ => {}
        }
        declared.push(item.text_of(parameter).replace('\n', " "));
        names.push(name);
    }
    format!("impl<{}> gw::Wire for {}<{}> where {bounds}", declared.join(", "), item.name(), names.join(", "))
}
