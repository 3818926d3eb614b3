//! A function exercise's verdict: what the call gave, held against what its case says, as values.

use crate::contract::Answer;
use crate::model::{Ending, Language, Order, Outcome, Value, Verdict, VerdictKind};
use crate::reading::number;
use crate::text::clip;

/// A longer value is shown under the message, not in it.
const LONGEST_IN_LINE: usize = 40;

/// A call that never returned gets its verdict from the way that it ended.
pub fn judge(wanted: &Value, answer: &Answer, outcome: &Outcome, tolerance: Option<f64>) -> Verdict {
    let Some(call) = outcome.call.as_ref().filter(|call| call.outputs.is_some()) else {
        return Verdict::new(VerdictKind::NoAnswer, "returned nothing");
    };
    let comparison = Comparison { language: answer.language, tolerance };
    // MATLAB's caller takes only as many outputs as it wants.
    let first_output = call.outputs.as_ref().filter(|outputs| outputs.len() > 1).map(|outputs| &outputs[0]);
    if [&answer.value].into_iter().chain(first_output).any(|got| comparison.is_same(wanted, got)) {
        return Verdict::pass();
    }

    let (wanted, order) = Order::shown(wanted, answer.language);
    let got = answer.value.shown(answer.language);
    let should = if answer.left_in.is_some() { "leave" } else { "return" };
    let (shown, gave) = (clip(&call.shown, 80), answer.described());
    let message = format!("{shown} {gave}, but it should {should} {}{order}", clip(&wanted, 60));
    let drawing = (wanted.len().max(got.len()) > LONGEST_IN_LINE)
        .then(|| format!("expected: {}\nyours:    {}", clip(&wanted, 600), clip(&got, 600)));
    Verdict { drawing, ..Verdict::new(VerdictKind::WrongAnswer, message) }
}

/// For a case that must raise an error, whatever was printed. `answer` is what a function gave in its place.
pub fn judge_raising(outcome: &Outcome, answer: Option<&Answer>) -> Verdict {
    if has_raised(outcome) {
        return Verdict::pass();
    }
    let message = match &outcome.call {
        Some(call) if call.outputs.is_none() => {
            return Verdict::new(VerdictKind::NoAnswer, "returned nothing");
        }
        Some(call) => {
            let gave = answer.map_or_else(|| "returned as usual".to_owned(), Answer::described);
            format!("{} {gave}, but it should raise an error", clip(&call.shown, 80))
        }
        None => "ended as usual, but it should raise an error or exit with a status other than 0".to_owned(),
    };
    Verdict::new(VerdictKind::WrongAnswer, message)
}

fn has_raised(outcome: &Outcome) -> bool {
    match (&outcome.ending, &outcome.call) {
        // A bad pointer ends C++ too, but is no exception.
        (Ending::Crashed(fault) | Ending::OutOfRange(fault), Some(call)) => {
            !matches!(call.language, Language::C | Language::Cpp) || fault.message.starts_with("uncaught")
        }
        (Ending::Crashed(_) | Ending::OutOfRange(_), None) => true,
        (Ending::Finished(status), None) => *status != 0,
        // Its types refuse the arguments.
        (Ending::NoReturn(_), _) => true,
        (Ending::Finished(_), Some(call)) => match call.outputs.as_deref() {
            // It ends the program, as C must.
            None => true,
            // Rust's way is to return an `Err` or `None`.
            Some([output, ..]) => {
                call.language == Language::Rust && (output.is_err() || *output == Value::Nothing)
            }
            Some([]) => false,
        },
        _ => false,
    }
}

/// Equality, as far as a language can tell two values apart.
#[derive(Clone, Copy)]
struct Comparison {
    language: Language,
    tolerance: Option<f64>,
}

impl Comparison {
    fn is_same(self, wanted: &Value, got: &Value) -> bool {
        let is_matlab = self.language == Language::Matlab;
        match (wanted, got) {
            (Value::Int(wanted), Value::Int(got)) => wanted == got,
            // The last digits of a fraction depend on the order of the sums.
            (Value::Real(wanted), Value::Int(_) | Value::Real(_)) if self.tolerance.is_none() => {
                let got = got.to_string().parse().unwrap_or(f64::NAN);
                let scale = if *wanted == 0.0 { 1.0 } else { wanted.abs() };
                *wanted == got || (wanted - got).abs() / scale <= 1e-9
            }
            (Value::Int(_) | Value::Real(_), Value::Int(_) | Value::Real(_)) => {
                self.is_same_number(wanted, got)
            }
            (Value::Bool(wanted), _) if is_matlab => got.as_bool() == Some(*wanted),
            // In C, any number but 0 is true.
            (Value::Bool(wanted), Value::Int(_)) if matches!(self.language, Language::C | Language::Cpp) => {
                *wanted == (got.as_int() != Some(0))
            }
            (Value::List(wanted), Value::List(got)) if wanted.len() == got.len() => {
                wanted.iter().zip(got).all(|(wanted, got)| self.is_same(wanted, got))
            }
            (Value::Set(wanted), Value::List(got) | Value::Set(got)) if wanted.len() == got.len() => {
                are_paired(wanted, got, |a, b| self.is_same(a, b))
            }
            (Value::Set(wanted), _) if is_matlab => self.is_same(&Value::List(wanted.clone()), got),
            (Value::Map(wanted), Value::Map(got)) => are_paired(wanted, got, |wanted, got| {
                // JSON has only text for keys.
                wanted.0.plain() == got.0.plain() && self.is_same(&wanted.1, &got.1)
            }),
            // A struct stands where a language without tuples would have one.
            (Value::List(wanted), Value::Map(got))
                if matches!(self.language, Language::C | Language::Cpp | Language::Java | Language::Rust) =>
            {
                !got.is_empty() && self.is_same(&Value::List(wanted.clone()), &fields_in_order(got))
            }
            // MATLAB has one empty value, and a list of one item is that item.
            (Value::Nothing | Value::Text(_) | Value::List(_), Value::Text(_) | Value::List(_))
                if is_matlab && wanted.is_empty() =>
            {
                got.is_empty()
            }
            (Value::List(wanted), _) if is_matlab && wanted.len() == 1 => self.is_same(&wanted[0], got),
            _ => wanted == got,
        }
    }

    fn is_same_number(self, wanted: &Value, got: &Value) -> bool {
        let exact = |value: &Value| match value {
            Value::Real(real) if real.fract() == 0.0 => format!("{real:.0}"),
            _ => value.to_string(),
        };
        number::is_same(&exact(wanted), &exact(got), self.tolerance)
    }
}

/// Whether each wanted item has an item of its own among those that were given, in any order.
fn are_paired<T>(wanted: &[T], got: &[T], is_same: impl Fn(&T, &T) -> bool) -> bool {
    let mut left: Vec<&T> = got.iter().collect();
    wanted.len() == got.len()
        && wanted.iter().all(|wanted| {
            let place = left.iter().position(|got| is_same(wanted, got));
            place.map(|place| left.swap_remove(place)).is_some()
        })
}

fn fields_in_order(fields: &[(Value, Value)]) -> Value {
    Value::List(fields.iter().map(|(_, value)| value.clone()).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn is_same(language: Language, wanted: &str, got: &str) -> bool {
        let [wanted, got] = [wanted, got].map(|json| Value::from_json(json).unwrap());
        Comparison { language, tolerance: None }.is_same(&wanted, &got)
    }

    #[test]
    fn a_value_is_right_only_as_itself() {
        let differing = [
            ("9", r#"[-1, 9, "wrong", 7]"#),
            ("9", r#""9""#),
            ("9", "[9]"),
            ("9", "9.5"),
            ("9.094947017729282e-13", "0"),
            ("1e-20", "2e-20"),
            ("1e999", "1e300"),
            ("1", "true"),
            ("true", "1"),
            ("[]", "null"),
            ("[1, 2]", "[2, 1]"),
            ("15511210043330985984000000", "1.5511210043330986e25"),
        ];
        for (wanted, got) in differing {
            assert!(!is_same(Language::Python, wanted, got), "{wanted} and {got}");
        }
        for (wanted, got) in [
            ("9", "9.0"),
            ("0.0", "1e-17"),
            ("1e999", "1e999"),
            ("0.3", "0.30000000000000004"),
            (r#"{"a": [1]}"#, r#"{"a": [1]}"#),
        ] {
            assert!(is_same(Language::Python, wanted, got), "{wanted} and {got}");
        }
    }

    #[test]
    fn matlab_is_not_held_to_differences_that_it_cannot_make() {
        for (wanted, got) in
            [("[9]", "9"), ("[[1, 2]]", "[1, 2]"), ("null", "[]"), (r#""""#, "[]"), ("true", "1")]
        {
            assert!(is_same(Language::Matlab, wanted, got), "{wanted} and {got}");
        }
        assert!(!is_same(Language::Matlab, "[]", "0"));
    }
}
