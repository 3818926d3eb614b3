//! The cases of a function exercise: `cases.json`, which lists calls and what each must give.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use anyhow::{Context, Result, bail};
use regex::Regex;
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::value::RawValue;

use super::{Compare, Exercise};
use crate::contract::{Instance, Operand, Place};
use crate::model::{Case, Expected, FunctionCase, Order, Value};
use crate::text;

pub const CASES_FILE: &str = "cases.json";

/// What a function reference gives in place of a value, and what a `.out` file may say.
const RAISES: &str = "raises";

static NUMBER: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"-?\b[0-9]+(\.[0-9]+)?([eE][-+]?[0-9]+)?\b").expect("a valid pattern"));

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
    #[serde(default, skip_serializing_if = "Option::is_none")]
    unordered: Option<serde_json::Value>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    hidden: bool,
}

fn even_if_null<'de, D: Deserializer<'de>>(json: D) -> Result<Option<Box<RawValue>>, D::Error> {
    Box::<RawValue>::deserialize(json).map(Some)
}

impl Expected {
    /// The output that `Exercise::read_expected` reads back.
    pub fn as_output(&self) -> String {
        match self {
            Self::Returns(value) => value.to_json() + "\n",
            Self::Raises => format!("{RAISES}\n"),
        }
    }
}

impl Exercise {
    /// Whether its cases are calls of a function, and not puzzles or text.
    pub fn is_function_exercise(&self) -> bool {
        self.kind.is_none() && self.task.usual_contract().call.is_some()
    }

    /// The tolerance, if any comparison uses it. A puzzle's answers are exact.
    pub fn tolerance_in_use(&self) -> Option<f64> {
        let compares_numbers =
            matches!(self.compare, Compare::Tokens | Compare::Numbers) || self.is_function_exercise();
        self.tolerance.filter(|&tolerance| tolerance > 0.0 && compares_numbers && self.kind.is_none())
    }

    /// Whether its cases are values that a contract hands over, and not text to pass on as it is.
    pub fn has_contract(&self) -> bool {
        self.kind.is_some() || self.is_function_exercise()
    }

    /// What a `.out` file or a program's output stands for: its JSON, or else the part that is compared.
    pub fn read_expected(&self, output: &str) -> Expected {
        let said = output.trim();
        if said == RAISES {
            return Expected::Raises;
        }
        Expected::Returns(Value::from_json(said).unwrap_or_else(|_| {
            let found = NUMBER.find_iter(said).filter(|_| self.compare == Compare::Numbers);
            let numbers: Vec<Value> = found.filter_map(|it| Value::from_json(it.as_str()).ok()).collect();
            match &numbers[..] {
                [] => Value::text(said),
                [only] => only.clone(),
                _ => Value::List(numbers),
            }
        }))
    }

    /// Says what a case's call must give.
    pub fn expect(&self, case: &mut Case, expected: Expected) {
        let Some(call) = &mut case.call else { return };
        let expected = match expected {
            Expected::Returns(value) => Expected::Returns(call.order.apply(value)),
            Expected::Raises => Expected::Raises,
        };
        case.expected = match &expected {
            _ if !self.answer_may_be_printed() => expected.as_output(),
            Expected::Returns(value) => value.rebuilt(Value::List).plain() + "\n",
            Expected::Raises => String::new(),
        };
        case.empty_answer = expected.is_empty();
        call.expected = Some(expected);
    }

    fn answer_may_be_printed(&self) -> bool {
        let contract = self.task.usual_contract();
        contract.layout.input.is_some() || matches!(contract.result, None | Some(Place::Printed))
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
        let order = match &written.unordered {
            None | Some(serde_json::Value::Bool(false)) => Order::Kept,
            Some(serde_json::Value::Bool(true)) => Order::OutermostFree,
            Some(word) if *word == "all" => Order::AllFree,
            Some(other) => bail!("\"unordered\" is {other}. Write true, or \"all\" for the inner lists too"),
        };
        let is_printed = self.task.usual_contract().result == Some(Place::Printed);
        if order != Order::Kept && is_printed && self.programs.checker.is_none() {
            bail!("a printed answer is compared in its order. Remove \"unordered\", or write a checker");
        }

        let arguments = written.args.iter().map(|value| Value::from_json(value.get()));
        let arguments: Vec<Value> = arguments.collect::<Result<_, _>>()?;
        let contract = self.task.usual_contract();
        let input = match contract.layout.input {
            Some(_) => contract.program_input(&Instance::Arguments(arguments.clone())).text,
            None => format!("{}\n", Value::List(arguments.clone())),
        };
        let mut case = Case::new(&written.name, input);
        case.hidden = written.hidden;
        case.call = Some(FunctionCase { arguments, expected: None, order });
        if let Some(expected) = expected {
            self.expect(&mut case, expected);
        }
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
    let json = |value: &Value| RawValue::from_string(value.to_json()).ok();
    let mut lines = Vec::new();
    for case in cases {
        let Some(call) = &case.call else { continue };
        let returns = call.expected.as_ref().and_then(Expected::value);
        let written = WrittenCase {
            name: case.name.clone(),
            args: call.arguments.iter().filter_map(json).collect(),
            returns: returns.and_then(json),
            raises: case.should_raise(),
            unordered: match returns.map_or(call.order, Order::of) {
                Order::Kept => None,
                Order::OutermostFree => Some(true.into()),
                Order::AllFree => Some("all".into()),
            },
            hidden: case.hidden,
        };
        lines.extend(serde_json::to_string(&written));
    }
    format!("[\n  {}\n]\n", lines.join(",\n  "))
}
