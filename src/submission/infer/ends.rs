//! Which symbols a maze's code treats as its start and its finish, whatever they look like.
//!
//! After `if (m[r][c] == '-')` a search returns true, so `-` is the finish. After `if (m[i][j] == '+')`
//! other code notes `row = i; col = j;`, so `+` is the start.

use super::code::Code;
use super::names::Name;
use crate::contract::Cell;
use crate::model::Value;
use crate::source::Token;

/// How many tokens after a test can still be what it leads to.
const REACH: usize = 40;

/// Each symbol that is treated as one end.
pub fn by_use(code: &Code) -> Vec<(Value, Cell)> {
    let searches = code.self_calling_bodies();
    let mut ends = Vec::new();
    for (symbol, after) in searches.iter().flat_map(|body| tests(body, code)) {
        ends.extend(succeeds(after).then_some((symbol, Cell::Finish)));
    }
    for (symbol, after) in code.files().flat_map(|file| tests(file, code)) {
        if ends.iter().all(|(known, _)| *known != symbol) {
            ends.extend(noted_end(after).map(|end| (symbol, end)));
        }
    }
    ends
}

/// Each character that is looked for, with the code from there to the next test.
fn tests<'t>(tokens: &'t [Token], code: &Code) -> Vec<(Value, &'t [Token])> {
    let is_test = |token: &Token| token.is_any(&["==", "===", "indexOf", "index", "find"]);
    let mut found = Vec::new();
    for at in (0..tokens.len()).filter(|&at| is_test(&tokens[at])) {
        let rest = &tokens[at + 1..];
        let rest = if rest.first().is_some_and(|token| token.is("(")) { &rest[1..] } else { rest };
        let Some((symbol @ Value::Text(_), length)) = code.value(rest) else { continue };
        let after = rest.get(length..).unwrap_or_default();
        let reach = after.iter().take(REACH).take_while(|token| !is_test(token) && !token.is("}")).count();
        found.push((symbol, &after[..reach]));
    }
    found
}

fn succeeds(after: &[Token]) -> bool {
    let turn = after.iter().position(|token| token.is_any(&["return", "if", "else", "elif"]));
    let Some([word, value, ..]) = turn.map(|at| &after[at..]) else { return false };
    word.is("return") && value.is_any(&["true", "True"])
}

/// The end whose row and column are noted here, if both are.
fn noted_end(after: &[Token]) -> Option<Cell> {
    let copies = after.windows(3).filter(|three| three[1].is("=") && three[2].name().is_some());
    let targets: Vec<Name> =
        copies.map(|three| Name::of(&three[0].text)).filter(|it| it.axis().is_some()).collect();
    let is_finish = targets.iter().any(Name::is_end);
    (targets.len() == 2).then_some(if is_finish { Cell::Finish } else { Cell::Start })
}
