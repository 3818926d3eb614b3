//! Generates the `main` that calls a bare function. It holds no case's values, so it is compiled only once.
//!
//! For `int depth(char *text)` in C it is, in short:
//!
//! ```c
//! gradewright_read_request(…);
//! __typeof__(char*) *gradewright_0 = gradewright_allocate(sizeof *gradewright_0);
//! gradewright_set(0, gradewright_0, gradewright_pointer(GRADEWRIGHT_PLAIN((*gradewright_0)[0])), 0);
//! gradewright_before_call();
//! __auto_type gradewright_result = depth((void *)*gradewright_0);
//! gradewright_returned(&gradewright_result, GRADEWRIGHT_PLAIN(gradewright_result), -1, 1);
//! gradewright_after_call(0);
//! ```
//!
//! It follows the student's code in the same file, so `static` hides nothing and their macros give the sizes
//! of arrays. Those macros must not harm it, so it has no names but theirs and ones that start `gradewright`.

use super::descriptors::Descriptors;
use super::scope::{self, words};
use crate::contract::{Binding, Contract, Place, Role, Slot, Storage, Target, Type};
use crate::language::types::{bracketed, without_words};
use crate::language::{BuildContext, Program, REPLY_FILE, REQUEST_FILE};
use crate::model::{Language, Value};
use crate::source::Function;

const OBJECT: &str = "gradewright_object";

pub struct Harness<'a> {
    program: &'a Program,
    contract: &'a Contract,
    binding: &'a Binding,
    function: &'a Function,
    descriptors: Descriptors<'a>,
    /// Each slot's value in a public case, before any conversion.
    examples: Vec<Value>,
}

impl<'a> Harness<'a> {
    /// `None` for a whole program, and where the exercise's own driver calls the function.
    pub fn of(context: &BuildContext<'a>) -> Option<Self> {
        let (program, binding, function) = (context.program, context.binding()?, context.function()?);
        let contract = &program.contract;
        let has_grid = contract.function_operands().any(|it| it.role().is_some_and(Role::is_grid));
        let descriptors = Descriptors {
            language: program.language,
            outline: &program.outline,
            enums_are_numbers: has_grid && !contract.cells.are_text(),
        };
        let example = |slot: &Slot| contract.value(&slot.operand, &context.task.example);
        let examples = binding.slots.iter().map(example).collect();
        Some(Self { program, contract, binding, function, descriptors, examples })
    }

    /// An array does not say how many items the function put in it, unless they make a string.
    pub fn can_read_answer(&self) -> bool {
        let holds_answer = |slot: &&Slot| self.contract.result == Some(Place::Changed(slot.operand.clone()));
        !self.binding.slots.iter().filter(holds_answer).any(|slot| {
            let is_string = *slot.kind.leaf() == Type::Char && slot.kind.depth() == 1;
            slot.operand.role() == Some(Role::List) && slot.kind.is_bare_array() && !is_string
        })
    }

    /// Whether it names what a class may have made private.
    pub fn reaches_into_classes(&self) -> bool {
        self.function.owner.is_some()
            || self.binding.slots.iter().any(|slot| slot.owner.is_some())
            || self.descriptors.overloads(self.types()).contains("describe")
    }

    fn types(&self) -> impl Iterator<Item = &Type> {
        let fields = self.binding.fields.iter().map(|(_, kind)| kind);
        self.binding.slots.iter().map(|slot| &slot.kind).chain(fields).chain([&self.binding.returns])
    }

    fn is_cpp(&self) -> bool {
        self.program.language == Language::Cpp
    }

    pub fn code(&self) -> String {
        let steps: String = self.steps().iter().map(|step| format!("    {step}\n")).collect();
        // `signed` stands for `int`, which may be a macro.
        if !self.is_cpp() {
            return format!("signed main(void) {{\n{steps}    return 0;\n}}\n");
        }
        let run = format!("{}static void gradewright_run() {{\n{steps}}}\n", self.template_arguments());
        let (scope, name) = scope::enclose(self.program, self.function, &run);
        let overloads = self.descriptors.overloads(self.types());
        format!("{overloads}{scope}signed main() {{ {name}::gradewright_run(); }}\n")
    }

    fn steps(&self) -> Vec<String> {
        let flush = if self.is_cpp() { "::gradewright::flush_output();" } else { "" };
        let mut steps = vec![format!("gradewright_read_request(\"{REQUEST_FILE}\", \"{REPLY_FILE}\");")];
        steps.extend(self.set_state(Target::Global));
        if self.has_object() {
            steps.extend(self.make_arguments(Target::Constructor));
            steps.push(self.construct());
            // A constructor may have put a demo's values back.
            steps.extend(self.set_state(Target::Global));
            steps.extend(self.set_state(Target::Field));
        }
        steps.extend(self.make_arguments(Target::Parameter));
        steps.push(format!("{flush} gradewright_before_call();"));
        steps.push(self.call());
        steps.push(format!("{flush} gradewright_after_call({});", self.binding.fields.len()));
        for (name, kind) in &self.binding.fields {
            let place = format!("{OBJECT}->{name}");
            let like = self.slot_like(kind, |slot| slot.target == Target::Constructor && slot.is_read_back);
            steps.push(format!(
                "gradewright_write_field(&{place}, {}, {like});",
                self.descriptors.of(&place, kind)
            ));
        }
        steps.push("gradewright_send_reply();".to_owned());
        steps
    }

    fn has_object(&self) -> bool {
        self.function.is_method || self.binding.slots_of(Target::Constructor).next().is_some()
    }

    fn set_state(&self, target: Target) -> Vec<String> {
        self.binding.slots_of(target).map(|(index, _)| self.set(index)).collect()
    }

    fn set(&self, index: usize) -> String {
        let place = self.place(index);
        let descriptor = self.descriptors.of(&place, &self.binding.slots[index].kind);
        format!("gradewright_set({index}, &{place}, {descriptor}, {});", self.flags(index))
    }

    fn make_arguments(&self, target: Target) -> Vec<String> {
        let mut steps = Vec::new();
        for (index, slot) in self.binding.slots_of(target) {
            if self.same_object(index).is_none() {
                let (held, name) = (self.held_type(index), format!("gradewright_{index}"));
                steps.push(format!("{held} *{name} = ({held} *)gradewright_allocate(sizeof({held}));"));
                steps.push(self.set(index));
            }
            // As `n` does in `int n, int grid[n][n]`.
            let names_it = |(later, other): (usize, &Slot)| {
                later > index
                    && other.written.split_once('[').is_some_and(|it| words(it.1).any(|it| it == slot.name))
            };
            if !self.is_cpp() && self.binding.slots_of(target).any(names_it) {
                steps.push(format!("__auto_type {} = {};", slot.name, self.place(index)));
            }
        }
        steps
    }

    /// The variable that holds a slot's value.
    fn place(&self, index: usize) -> String {
        let slot = &self.binding.slots[index];
        match (slot.target, &slot.owner) {
            (Target::Field, _) => format!("{OBJECT}->{}", slot.name),
            (Target::Global, Some(owner)) => format!("::{owner}::{}", slot.name),
            (Target::Global, None) if self.is_cpp() => format!("::{}", slot.name),
            (Target::Global, None) => slot.name.clone(),
            _ => self.same_object(index).map_or(format!("(*gradewright_{index})"), |first| self.place(first)),
        }
    }

    /// An earlier slot that has the same value and can be passed in this one's place, so that a function may
    /// use either name for it.
    fn same_object(&self, index: usize) -> Option<usize> {
        let shape = |slot: &Slot| {
            let written = without_words(&slot.written, &["const", "std"]).replace([' ', '&', ':'], "");
            // An array is passed as a pointer, whatever its first size.
            let parts =
                written.split_once('[').and_then(|(item, rest)| Some((item, rest.split_once(']')?.1)));
            parts.map_or(written.clone(), |(item, rest)| format!("{item}*{rest}"))
        };
        let slot = &self.binding.slots[index];
        let is_same = |other: &Slot| other.operand == slot.operand && shape(other) == shape(slot);
        self.binding.slots[..index].iter().position(is_same).filter(|_| slot.operand.can_change())
    }

    /// The type of the variable that holds an argument.
    fn held_type(&self, index: usize) -> String {
        let Slot { written, kind, .. } = &self.binding.slots[index];
        if self.is_cpp() {
            let written = if written.is_empty() { &self.deduced_type(index) } else { written };
            return format!("::gradewright::Held<{written}>");
        }
        // These may stand between the brackets of a parameter, but of no variable.
        let written = without_words(written, &["static", "const", "restrict", "__restrict", "register"]);
        let written = written.split('[').map(str::trim_start).collect::<Vec<_>>().join("[");
        match (kind, bracketed(&written, &['(', '['])) {
            (Type::List(_, Storage::Pointer), Some((item, _, rest))) => {
                format!("__typeof__({item}(*){rest})")
            }
            _ => format!("__typeof__({written})"),
        }
    }

    /// Gives each parameter of a function template a meaning, from the first slot that uses it.
    fn template_arguments(&self) -> String {
        let mut code = String::new();
        for parameter in scope::template_parameters(self.program, self.function) {
            let uses_it = |slot: &Slot| words(&slot.written).any(|word| word == parameter.name);
            let Some(index) = self.binding.slots.iter().position(uses_it) else { continue };
            code += &if parameter.is_type {
                format!("typedef {} {};\n", self.deduced_type(index), parameter.name)
            } else {
                let size = self.examples[index].items().map_or(1, |items| items.len());
                format!("static const ::std::size_t {} = {size};\n", parameter.name)
            };
        }
        code
    }

    /// A type for the part of a slot that the function leaves to the compiler.
    fn deduced_type(&self, index: usize) -> String {
        let slot = &self.binding.slots[index];
        let mut value = &self.examples[index];
        for _ in 0..slot.kind.depth() {
            value = value.as_list().and_then(<[Value]>::first).unwrap_or(&Value::Nothing);
        }
        let is_letter = |slot: &Value| slot.as_text().is_some_and(|text| text.len() == 1);
        let mut pegs =
            self.binding.slots.iter().zip(&self.examples).filter(|it| it.0.operand.peg().is_some());
        let has_letters = slot.operand.role().is_some() && pegs.all(|(_, name)| is_letter(name));
        cpp_type(value, has_letters)
    }

    fn flags(&self, index: usize) -> &'static str {
        let slot = &self.binding.slots[index];
        let role = slot.operand.role();
        let is_told_size = [Role::Rows, Role::Cols]
            .map(|role| self.binding.slots.iter().any(|slot| slot.operand.role() == Some(role)));
        // For a function that is told the size, walls beyond the grid would only hide a wrong bounds check.
        if matches!(role, Some(Role::Grid | Role::Cells)) && is_told_size != [true; 2] {
            "GRADEWRIGHT_COUNTED | GRADEWRIGHT_PADDED"
        } else if role != Some(Role::List) && list_depth(&self.examples[index]) >= slot.kind.depth().max(1) {
            "GRADEWRIGHT_COUNTED"
        } else {
            "0"
        }
    }

    fn arguments(&self, target: Target) -> String {
        let argument = |(index, slot): (usize, &Slot)| match self.place(index) {
            place if slot.written.ends_with("&&") => format!("::gradewright::moved({place})"),
            // C does not let a `char **` pass for a `const char **`.
            place if !self.is_cpp() && slot.kind.is_bare_array() => format!("(void *){place}"),
            place => place,
        };
        self.binding.slots_of(target).map(argument).collect::<Vec<_>>().join(", ")
    }

    /// The object's memory starts as zeros, so the mark is the same every time.
    fn construct(&self) -> String {
        let class = format!("::{}", self.function.owner.as_deref().unwrap_or_default());
        let arguments = self.arguments(Target::Constructor);
        format!("auto {OBJECT} = ::new (gradewright_allocate(sizeof({class}))) {class}({arguments});")
    }

    fn call(&self) -> String {
        let name = &self.function.name;
        let callee = match &self.function.owner {
            _ if self.function.is_method => format!("{OBJECT}->{name}"),
            Some(owner) => format!("::{owner}::{name}"),
            None if self.is_cpp() => format!("::{name}"),
            None => name.clone(),
        };
        let call = format!("{callee}({})", self.arguments(Target::Parameter));
        let returns = &self.binding.returns;
        if *returns == Type::Nothing || self.contract.result == Some(Place::Printed) {
            return format!("(void){call};");
        }
        let like = self.slot_like(returns, |slot| slot.operand.role().is_some_and(Role::is_grid));
        let is_answer = u8::from(!matches!(self.contract.result, Some(Place::Changed(_))));
        if self.is_cpp() {
            return format!("{call}, ::gradewright::Returned{{{like}, {is_answer}}};");
        }
        let descriptor = self.descriptors.of("gradewright_result", returns);
        format!(
            "__auto_type gradewright_result = {call};\n    \
             gradewright_returned(&gradewright_result, {descriptor}, {like}, {is_answer});"
        )
    }

    /// The first of the `wanted` slots of which a value of this type could be a copy, or -1.
    fn slot_like(&self, kind: &Type, wanted: impl Fn(&Slot) -> bool) -> String {
        // Only behind a pointer does a wrong guess read memory that is not there.
        let is_sized = !has_pointer(kind);
        let is_like = |slot: &Slot| wanted(slot) && (is_sized || slot.kind.depth() == kind.depth());
        self.binding.slots.iter().position(is_like).map_or("-1".to_owned(), |index| index.to_string())
    }
}

fn has_pointer(kind: &Type) -> bool {
    matches!(kind, Type::List(item, storage) if *storage == Storage::Pointer || has_pointer(item))
}

/// How many lists lie one inside another at the start of `value`.
fn list_depth(value: &Value) -> usize {
    value.as_list().map_or(0, |items| 1 + items.first().map_or(0, list_depth))
}

/// The type in which a C++ course would pass this value. `has_letters` says that its texts are characters.
fn cpp_type(value: &Value, has_letters: bool) -> String {
    match value {
        Value::Bool(_) => "bool".to_owned(),
        Value::Real(_) => "double".to_owned(),
        Value::Text(text) if has_letters && text.len() == 1 => "char".to_owned(),
        Value::Text(_) => "::std::string".to_owned(),
        Value::List(items) => match cpp_type(items.first().unwrap_or(&Value::Nothing), has_letters) {
            item if item == "char" => "::std::string".to_owned(),
            item => format!("::std::vector<{item}>"),
        },
        _ => "long long".to_owned(),
    }
}
