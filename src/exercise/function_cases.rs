//! The cases of a function exercise: `cases.json`, which lists calls and what each must give.

use std::collections::BTreeMap;

use anyhow::{Context, Result, bail};
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::value::RawValue;

use super::Exercise;
use crate::contract::{Instance, Operand, Place};
use crate::model::{Case, Expected, FunctionCase, Value};
use crate::text;

pub const CASES_FILE: &str = "cases.json";

/// What a function reference gives in place of a value, and what a `.out` file may say.
const RAISES: &str = "raises";

/// One item of `cases.json`. Values stay as they are written, so that a long number keeps its digits.
#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
struct WrittenCase {
    name: String,
    args: Vec<Box<RawValue>>,
    #[serde(default, deserialize_with = "even_if_null", skip_serializing_if = "Option::is_none")]
    returns: Option<Box<RawValue>>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    raises: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    hidden: bool,
}

fn even_if_null<'de, D: Deserializer<'de>>(json: D) -> Result<Option<Box<RawValue>>, D::Error> {
    Box::<RawValue>::deserialize(json).map(Some)
}

impl Expected {
    /// From a reference's output: JSON, or else text.
    pub fn of_output(output: &str) -> Self {
        match output.trim() {
            RAISES => Self::Raises,
            said => Self::Returns(Value::from_json(said).unwrap_or_else(|_| Value::text(said))),
        }
    }

    /// The output that `of_output` reads back.
    pub fn as_output(&self) -> String {
        match self {
            Self::Returns(value) => format!("{value}\n"),
            Self::Raises => format!("{RAISES}\n"),
        }
    }
}

impl Exercise {
    /// Whether its cases are calls of a function, and not puzzles or text.
    pub fn is_function_exercise(&self) -> bool {
        self.kind.is_none() && self.task.usual_contract().call.is_some()
    }

    /// Whether its cases are values that a contract hands over, and not text to pass on as it is.
    pub fn has_contract(&self) -> bool {
        self.kind.is_some() || self.is_function_exercise()
    }

    /// The names of the arguments that each case gives, in their order.
    fn argument_names(&self) -> Vec<&str> {
        let operands = self.task.usual_contract().function_operands();
        let named = operands.filter_map(|operand| match operand {
            Operand::Argument(index, name) => Some((*index, name.as_str())),
            _ => None,
        });
        named.collect::<BTreeMap<_, _>>().into_values().collect()
    }

    /// The arguments that an input in text stands for.
    pub(super) fn read_arguments(&self, input: &str) -> Result<Vec<Value>> {
        let (contract, names) = (self.task.usual_contract(), self.argument_names());
        let arguments = contract.read_arguments(input).filter(|arguments| arguments.len() == names.len());
        arguments.with_context(|| match &contract.layout.input {
            Some(template) => format!("it is not laid out as \"{}\"", template.to_string().escape_debug()),
            None => format!("write the arguments as a JSON list: [{}]", names.join(", ")),
        })
    }

    /// Each case in the file, and whether it says what the call must give.
    pub(super) fn function_cases(&self, bytes: &[u8]) -> Result<BTreeMap<String, (Case, bool)>> {
        if !self.is_function_exercise() {
            bail!(
                "it lists calls of a function, but exercise.toml has none. Add [contract] with \
                 call = \"name(x)\""
            );
        }
        let json = text::decode(bytes);
        let written: Vec<WrittenCase> =
            serde_json::from_str(&json).map_err(|error| explain(&error, &json))?;
        let mut cases = BTreeMap::new();
        for one in written {
            let case = self.function_case(&one).with_context(|| format!("the case \"{}\"", one.name))?;
            let is_answered = one.raises || one.returns.is_some();
            if cases.insert(one.name.clone(), (case, is_answered)).is_some() {
                bail!("two cases are called \"{}\". Rename one of them", one.name);
            }
        }
        Ok(cases)
    }

    fn function_case(&self, written: &WrittenCase) -> Result<Case> {
        let names = self.argument_names();
        if written.name.trim().is_empty() || written.name.contains(char::is_control) {
            bail!("give it a plain name on one line");
        }
        if written.args.len() != names.len() {
            let (given, wanted) = (text::count(written.args.len(), "argument"), names.join(", "));
            bail!("it has {given}, but the call takes {}. Write \"args\": [{wanted}]", names.len());
        }
        let expected = match (&written.returns, written.raises) {
            (Some(_), true) => bail!("it has both \"returns\" and \"raises\". Remove one"),
            (Some(value), false) => Some(Expected::Returns(Value::from_json(value.get())?)),
            (None, true) => Some(Expected::Raises),
            (None, false) if self.programs.reference.is_some() || self.programs.checker.is_some() => None,
            (None, false) => {
                bail!("it has no \"returns\". Add it, or name a solution with reference = \"FILE\"")
            }
        };

        let arguments = written.args.iter().map(|value| Value::from_json(value.get()));
        let arguments: Vec<Value> = arguments.collect::<Result<_, _>>()?;
        let contract = self.task.usual_contract();
        let input = match contract.layout.input {
            Some(_) => contract.program_input(&Instance::Arguments(arguments.clone())).text,
            None => format!("{}\n", Value::List(arguments.clone())),
        };
        let mut case = Case::new(&written.name, input);
        case.hidden = written.hidden;
        let may_be_printed = contract.layout.input.is_some() || contract.result == Some(Place::Printed);
        case.expected = match &expected {
            Some(Expected::Returns(value)) if may_be_printed => format!("{}\n", value.plain()),
            Some(expected) if !may_be_printed => expected.as_output(),
            _ => String::new(),
        };
        case.empty_answer = expected.as_ref().is_some_and(Expected::is_empty);
        case.call = Some(FunctionCase { arguments, expected });
        Ok(case)
    }
}

/// The line at fault, with the cause and the fix.
fn explain(error: &serde_json::Error, json: &str) -> anyhow::Error {
    let number = error.line();
    let line = json.lines().nth(number.saturating_sub(1)).unwrap_or_default();
    let rest = line.get(error.column().saturating_sub(1)..).unwrap_or_default();
    let said = error.to_string();
    let cause = said.rsplit_once(" at line ").map_or(&*said, |(cause, _)| cause);
    let cause = cause.replace("a sequence", "a list in square brackets").replace("field `", "key `");

    let fix = if cause == "trailing comma" {
        "Remove the comma after the last item"
    } else if rest.starts_with(['\'', '“', '”']) {
        "Put text in straight double quotes"
    } else if ["True", "False", "None"].iter().any(|word| rest.starts_with(word)) {
        "JSON writes true, false and null"
    } else {
        r#"Write a list such as [{ "name": "small", "args": [2, 3], "returns": 5 }]"#
    };
    anyhow::anyhow!("line {number}: {cause}. {fix}\n    {}", text::clip(line.trim(), 100))
}

/// These cases as a `cases.json`.
pub(super) fn written<'a>(cases: impl Iterator<Item = &'a Case>) -> String {
    let json = |value: &Value| RawValue::from_string(value.to_string()).ok();
    let mut lines = Vec::new();
    for case in cases {
        let Some(call) = &case.call else { continue };
        let written = WrittenCase {
            name: case.name.clone(),
            args: call.arguments.iter().filter_map(json).collect(),
            returns: match &call.expected {
                Some(Expected::Returns(value)) => json(value),
                _ => None,
            },
            raises: call.expected == Some(Expected::Raises),
            hidden: case.hidden,
        };
        lines.extend(serde_json::to_string(&written));
    }
    format!("[\n  {}\n]\n", lines.join(",\n  "))
}
