//! Joins a bare function to the harness, which reads its arguments from the request at run time.
//!
//! The generated code names no type of a parameter's: rustc infers each, and `runtime/wire.rs` reads it. For
//! `fn solve(maze: &mut [Vec<char>], row: usize) -> bool`, all that is generated is, in short:
//!
//! ```text
//! impl Call for GradewrightHarness {
//!     fn call(request: &mut Request) { let result = solve(request.take(0), request.take(1)); … }
//! }
//! ```
//!
//! Each such `impl` stands right after the item that it is about, on its last line. So it sees what is
//! private there, `main` can reach it however private the module is, and no line of the student's moves.

use std::fmt::Write;

use tree_sitter::Node;

use super::own_types::wire_impls;
use super::sources::{self, CrateItem, RENAMED_MAIN, parts};
use crate::contract::{Binding, Operand, Slot, Target, Type};
use crate::language::edits::{Edits, descendants};
use crate::language::{BuildContext, BuildError, Program, REPLY_FILE, REQUEST_FILE};
use crate::model::Value;
use crate::source::Function;

/// The type that the generated code is implemented for. It is declared in the crate's root.
const HARNESS: &str = "crate::GradewrightHarness";

/// Rewrites the sources in the sandbox so that the harness is the program.
pub fn add(
    context: &mut BuildContext,
    binding: &Binding,
    root: usize,
    after_root: &str,
) -> Result<(), BuildError> {
    let Some(function) = context.function() else { return Ok(()) };
    let program = context.program;
    let files = sources::crate_files(program, root);
    let mut items = sources::items(&files);
    // Of two with one name, the function means the nearer.
    items.sort_by_key(|item| item.file.index != function.file);
    let additions = Caller { program, function, binding, items: &items }.additions();

    for file in &files {
        let mut edits = Edits::default();
        for (item, code) in additions.iter().filter(|(item, _)| item.file.index == file.index) {
            let code = format!(" const _: () = {{ use crate::gradewright_harness as gw; {code} }};");
            edits.insert(item.node.end_byte(), code);
        }
        let mut ending = String::new();
        if file.index == root {
            for item in items.iter().filter(|item| item.file.index == root && is_main(item)) {
                let name = item.node.child_by_field_name("name").unwrap_or(item.node);
                edits.replace(name.byte_range(), RENAMED_MAIN);
            }
            ending = format!(
                "struct GradewrightHarness; fn main() {{ \
                 gradewright_harness::run::<{HARNESS}>({REQUEST_FILE:?}, {REPLY_FILE:?}); }}\n{after_root}"
            );
        }
        context.put(&program.sources[file.index].path, edits.apply_to_all(file.text) + &ending)?;
    }
    Ok(())
}

fn is_main(item: &CrateItem) -> bool {
    let is_at_the_top = item.node.parent().is_some_and(|parent| parent.kind() == "source_file");
    item.node.kind() == "function_item" && item.name() == "main" && is_at_the_top
}

struct Caller<'a> {
    program: &'a Program,
    function: &'a Function,
    binding: &'a Binding,
    items: &'a [CrateItem<'a>],
}

impl<'a> Caller<'a> {
    /// Each piece of code, with the item that it must follow.
    fn additions(&self) -> Vec<(CrateItem<'a>, String)> {
        let holds_function = |item: &&CrateItem| {
            item.file.index == self.function.file
                && item.node.byte_range().contains(&self.function.bytes.start)
        };
        // Where there is a syntax error, which rustc will report.
        let Some(&home) = self.items.iter().find(holds_function) else { return Vec::new() };

        let mut written: Vec<&str> = self.binding.slots.iter().map(|slot| slot.written.as_str()).collect();
        written.extend(self.function.returns.as_deref().filter(|_| self.binding.returns.is_known()));
        for field in self.program.outline.variables.iter().filter(|it| it.owner == self.function.owner) {
            let is_read_back = self.binding.fields.iter().any(|(name, _)| *name == field.name);
            written.extend(field.kind.as_deref().filter(|_| is_read_back));
        }
        if self.function.is_method && self.constructor().is_none() && !self.has_default(home) {
            written.push(owner(home));
        }

        let mut additions = wire_impls(self.items, &written, &self.program.outline);
        for (index, slot) in self.binding.slots_of(Target::Global) {
            let is_it = |item: &&CrateItem| item.node.kind() == "static_item" && item.name() == slot.name;
            additions.extend(self.items.iter().find(is_it).map(|&item| (item, global(index, slot))));
        }
        additions.push((home, self.call(home)));
        additions
    }

    /// Sets the state, makes the object, calls the function, and notes what came of it.
    fn call(&self, home: CrateItem) -> String {
        let Self { function, binding, .. } = self;
        let bytes = &function.bytes;
        let node = home.node.descendant_for_byte_range(bytes.start, bytes.end).unwrap_or(home.node);
        let (mut before, mut after) = (String::new(), String::new());
        for (index, slot) in binding.slots_of(Target::Global) {
            write!(before, "<Self as gw::Global<{index}>>::set(gw_request); ").ok();
            if slot.is_read_back {
                write!(after, "<Self as gw::Global<{index}>>::read_back(gw_request); ").ok();
            }
        }

        let mut callee = format!("{}::<{}>", function.name, generic_arguments(node));
        if function.is_method {
            write!(before, "let mut gw_object = gw::muted(|| {}); ", self.object(home)).ok();
            for (index, slot) in binding.slots_of(Target::Field) {
                write!(before, "gw_object.{} = {}; ", slot.name, argument(index, slot)).ok();
            }
            if !consumes_object(home, node) {
                after += &self.fields_read_back();
            }
            callee = format!("gw_object.{callee}");
        } else if home.node.kind() == "impl_item" {
            callee = format!("{}::{callee}", owner(home));
        }

        let mut result = format!("{callee}({})", self.arguments(Target::Parameter));
        let returns = function.returns.as_deref().unwrap_or_default();
        if returns.contains("Iterator") {
            result = format!("gw::collected({result})");
        }
        let noting = match &binding.returns {
            Type::Nothing => String::new(),
            kind if kind.is_known() => "gw_request.returned(&gw_result);".to_owned(),
            _ => format!("gw_request.returned(&gw::Value::Other({returns:?}));"),
        };
        format!(
            "impl gw::Call for {HARNESS} {{ fn call(gw_request: &mut gw::Request) {{ unsafe {{ \
             {before}let gw_result = {result}; {noting} {after}}} }} }}"
        )
    }

    fn arguments(&self, target: Target) -> String {
        let slots = self.binding.slots_of(target);
        slots.map(|(index, slot)| argument(index, slot)).collect::<Vec<_>>().join(", ")
    }

    fn fields_read_back(&self) -> String {
        let mut steps = String::new();
        for (index, slot) in self.binding.slots_of(Target::Field).filter(|(_, slot)| slot.is_read_back) {
            write!(steps, "gw_request.read_back({index}, &gw_object.{}); ", slot.name).ok();
        }
        for (name, _) in &self.binding.fields {
            write!(steps, "gw_request.add_field(&gw_object.{name}); ").ok();
        }
        steps
    }

    fn constructor(&self) -> Option<&'a Function> {
        let functions = &self.program.outline.functions;
        functions.iter().find(|other| other.name == "new" && other.owner == self.function.owner)
    }

    /// An expression that makes the object: by `new`, by `Default`, or else with 0 in every field.
    fn object(&self, home: CrateItem) -> String {
        let owner = owner(home);
        let Some(constructor) = self.constructor() else {
            let made = if self.has_default(home) { "by_default" } else { "zero" };
            return format!("gw::{made}::<{owner}>()");
        };
        let made = format!("{owner}::new({})", self.arguments(Target::Constructor));
        match constructor.returns.as_deref().unwrap_or_default() {
            returns if returns.contains("Result<") => format!("{made}.ok().expect(\"new returned an Err\")"),
            returns if returns.contains("Option<") => format!("{made}.expect(\"new returned None\")"),
            _ => made,
        }
    }

    /// Whether the object's type derives `Default`, or implements it.
    fn has_default(&self, home: CrateItem) -> bool {
        let gives_it = |item: &CrateItem| match item.node.kind() {
            "impl_item" => item.field(item.node, "trait").ends_with("Default") && owner(*item) == owner(home),
            "struct_item" | "enum_item" if item.name() == owner(home) => {
                let earlier = std::iter::successors(item.node.prev_sibling(), Node::prev_sibling);
                let mut attributes = earlier.take_while(|it| it.kind() == "attribute_item" || it.is_extra());
                attributes.any(|it| !it.is_extra() && item.text_of(it).contains("Default"))
            }
            _ => false,
        };
        self.items.iter().any(gives_it)
    }
}

/// The type that an `impl` is for, without its arguments.
fn owner(item: CrateItem<'_>) -> &str {
    item.field(item.node, "type").split('<').next().unwrap_or_default().trim()
}

fn consumes_object(home: CrateItem, function: Node) -> bool {
    parts(function, "parameters").first().is_some_and(|first| !home.text_of(*first).contains('&'))
}

/// A generic function is called with the harness's own values.
fn generic_arguments(function: Node) -> String {
    let Some(parameters) = function.child_by_field_name("type_parameters") else { return String::new() };
    let parameters = descendants(parameters, |node| *node == parameters);
    "gw::Value, ".repeat(parameters.iter().filter(|node| node.kind() == "type_parameter").count())
}

/// An expression for the slot's value. Only `impl Trait` and `dyn Trait` leave rustc no type to infer.
fn argument(index: usize, slot: &Slot) -> String {
    let mut kind = "_".to_owned();
    if let Some((before, _)) = slot.written.split_once("impl ").or(slot.written.split_once("dyn ")) {
        let borrow = ["&mut ", "&"].into_iter().find(|borrow| before.starts_with(borrow));
        kind = format!("{}gw::Value", borrow.unwrap_or_default());
    }
    match &slot.operand {
        Operand::Literal(Value::Nothing) => format!("gw::zero::<{kind}>()"),
        Operand::Role(role) if role.is_grid() => format!("gw_request.take_padded::<{kind}>({index})"),
        _ => format!("gw_request.take::<{kind}>({index})"),
    }
}

/// How the harness sets a `static`, and reads it afterwards.
fn global(index: usize, slot: &Slot) -> String {
    let place = match &slot.written {
        written if written.contains("Mutex<") => format!("(*{}.lock().unwrap())", slot.name),
        written if written.contains("RwLock<") => format!("(*{}.write().unwrap())", slot.name),
        _ => slot.name.clone(),
    };
    format!(
        "impl gw::Global<{index}> for {HARNESS} {{ \
         fn set(gw_request: &mut gw::Request) {{ unsafe {{ {place} = {}; }} }} \
         fn read_back(gw_request: &mut gw::Request) {{ \
         unsafe {{ gw_request.read_back({index}, &{place}); }} }} }}",
        argument(index, slot)
    )
}
