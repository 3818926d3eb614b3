//! What the calls of a failed run say of its fault.
//!
//! A run that never ends leaves a tall stack. Each whole-number argument is followed up that stack: 2, 1, 0,
//! −1, −2 has gone past 0, and rows and columns that repeat show a search that goes round in a circle.

use super::tree::{Call, CallTree, Shown};
use crate::contract::Instance;
use crate::text::list;

/// A lower stack shows no pattern that can be trusted.
const FEWEST_WAITING: usize = 40;
/// A run that was stopped with room left on its stack may only be slow. A Sudoku's search nests 82 deep.
const FEWEST_WAITING_IF_SLOW: usize = 200;
const LONGEST_CIRCLE: usize = 12;

pub struct Explanation {
    /// Part of a sentence.
    pub text: String,
    /// A few words to put beside `call`.
    pub label: String,
    /// Where it shows.
    pub call: usize,
    /// It shows as that call returns. Otherwise it shows as the call starts, and all after that is the same.
    pub is_at_return: bool,
}

/// One whole-number parameter, with its value in each waiting call.
struct Series<'a> {
    name: &'a str,
    values: Vec<i64>,
}

impl Series<'_> {
    /// The second half, by when any first steps are over.
    fn tail(&self) -> &[i64] {
        &self.values[self.values.len() / 2..]
    }

    fn stays(&self) -> bool {
        self.tail().windows(2).all(|pair| pair[0] == pair[1])
    }

    fn falls(&self) -> bool {
        !self.stays() && self.tail().is_sorted_by(|one, next| one >= next)
    }

    fn grows(&self) -> bool {
        !self.stays() && self.tail().is_sorted()
    }
}

/// For a run that had to be stopped. A recursion that is only deep or slow must not be called endless.
pub fn endless(tree: &CallTree, overflowed: bool, instance: &Instance) -> Option<Explanation> {
    let of_site = |site: usize| -> Vec<usize> {
        tree.stack.iter().copied().filter(|&call| tree.calls[call].site == site).collect()
    };
    let waiting = (0..tree.sites.len()).map(of_site).max_by_key(Vec::len)?;
    if waiting.len() < if overflowed { FEWEST_WAITING } else { FEWEST_WAITING_IF_SLOW } {
        return None;
    }
    let site = tree.site_of(waiting[0]);
    let mut all: Vec<Series> = Vec::new();
    for (parameter, name) in site.parameters.iter().enumerate() {
        let values = waiting.iter().map(|&call| tree.calls[call].number(parameter)).collect::<Option<_>>();
        all.extend(values.map(|values| Series { name, values }));
    }
    // In a tower, any number after the first names a peg or counts the moves, and has no bearing on the end.
    let is_tower = matches!(instance, Instance::Tower { .. });
    if is_tower {
        all.truncate(1);
    }
    let is_too_deep = match instance {
        Instance::Grid(grid) => waiting.len() > grid.size().iter().product::<usize>() + 1,
        _ => is_tower,
    };
    let arguments = |call: usize| &tree.calls[call].arguments;
    let is_unchanged =
        waiting[waiting.len() / 2..].windows(2).all(|pair| arguments(pair[0]) == arguments(pair[1]));

    let proof = past_zero(&all).or_else(|| circle(&all));
    let how = match (proof.is_some() || is_too_deep, overflowed) {
        (true, _) => "never stops calling itself",
        (false, true) => "called itself until the stack ran out",
        (false, false) => return None,
    };
    let (place, label) = proof
        .or_else(|| growth(&all).filter(|_| overflowed))
        .or_else(|| standstill(&all).filter(|_| is_tower || is_unchanged))?;
    let text = format!("`{}` {how}: {label}", site.name);
    Some(Explanation { text, label, call: waiting[place], is_at_return: false })
}

/// With a typographic minus sign.
fn shown(number: i64) -> String {
    number.to_string().replace('-', "−")
}

fn past_zero(all: &[Series]) -> Option<(usize, String)> {
    let series = all.iter().find(|it| it.falls() && it.values[0] >= 0 && it.tail()[0] < 0)?;
    let place = series.values.iter().position(|&value| value < 0)?;
    Some((place, format!("{} went past 0 to {}", series.name, shown(series.values[place]))))
}

fn circle(all: &[Series]) -> Option<(usize, String)> {
    let turns = |series: &Series| !series.stays() && !series.falls() && !series.grows();
    let first = all.iter().position(turns)?;
    // Arguments are paired as a row and a column, so that the whole cell is shown even if only one changes.
    let shown_with: Vec<&Series> = match &all[first / 2 * 2..] {
        [row, column, ..] if [row, column].iter().all(|it| turns(it) || it.stays()) => vec![row, column],
        // If another argument keeps rising or falling, the search is still getting somewhere.
        _ if all.iter().any(|it| it.falls() || it.grows()) => return None,
        _ => vec![&all[first]],
    };
    let states: Vec<Vec<i64>> = (0..all[first].values.len())
        .map(|place| shown_with.iter().map(|series| series.values[place]).collect())
        .collect();
    let repeats_from = |start: usize, length: usize| {
        states[start..].iter().zip(&states[start + length..]).all(|(one, other)| one == other)
    };
    let length = (2..=LONGEST_CIRCLE).find(|&length| repeats_from(states.len() / 2, length))?;
    let start = (0..).find(|&start| repeats_from(start, length))?;
    let name = |state: &Vec<i64>| match &state[..] {
        [row, column] => format!("({}, {})", shown(*row), shown(*column)),
        _ => format!("{} = {}", shown_with[0].name, shown(state[0])),
    };
    let names: Vec<String> = states[start..=start + length].iter().map(name).collect();
    Some((start + length, format!("{} calls {}", names[0], names[1..].join(", which calls "))))
}

fn growth(all: &[Series]) -> Option<(usize, String)> {
    let series = all.iter().find(|series| series.grows())?;
    let settled = series.values.windows(2).rposition(|pair| pair[0] > pair[1]).map_or(0, |place| place + 1);
    let rises = |place: &usize| *place == settled || series.values[place - 1] < series.values[*place];
    let places: Vec<usize> = (settled..series.values.len()).filter(rises).take(3).collect();
    let values: Vec<String> = places.iter().map(|&place| shown(series.values[place])).collect();
    let mut label = format!("{} keeps growing ({}, …)", series.name, values.join(", "));
    if all[0].stays() {
        label += &format!(", while {} stays {}", all[0].name, shown(all[0].tail()[0]));
    }
    Some((*places.last()?, label))
}

fn standstill(all: &[Series]) -> Option<(usize, String)> {
    if all.is_empty() || !all.iter().all(Series::stays) {
        return None;
    }
    let named = &all[..all.len().min(2)];
    let last_change = |series: &Series| series.values.windows(2).rposition(|pair| pair[0] != pair[1]);
    let place = named.iter().filter_map(last_change).max().map_or(1, |place| place + 2);
    let parts = named.iter().map(|series| format!("{} stays {}", series.name, shown(series.tail()[0])));
    Some((place, list(parts, "and")))
}

/// For a search that gave up although there is an answer: the first true that its caller did not pass on.
pub fn dropped_result(tree: &CallTree) -> Option<Explanation> {
    let text = |call: &Call| call.value.as_ref().and_then(Shown::text).map(str::to_lowercase);
    // C and MATLAB say 1 and 0, but so does a function that returns a length.
    let is_yes_or_no = |site: usize| {
        let mut values = tree.calls.iter().filter(|call| call.site == site).filter_map(text);
        values.all(|value| ["true", "false", "1", "0"].contains(&value.as_str()))
    };
    let is_true = |call: &Call| text(call).is_some_and(|value| value == "true" || value == "1");
    let is_false = |call: &Call| text(call).is_some_and(|value| value == "false" || value == "0");
    let is_dropped = |call: &Call| {
        let Some(caller) = call.caller.map(|caller| &tree.calls[caller]) else { return false };
        let gives_nothing = caller.has_returned && caller.value.is_none() && caller.site == call.site;
        // A helper that says "this cell is free" is not the search's own result.
        is_true(call)
            && (is_false(caller) || gives_nothing)
            && tree.nests_at(call.site)
            && is_yes_or_no(call.site)
    };
    let outermost = tree.calls.iter().rfind(|call| call.caller.is_none())?;
    let found = tree.calls.iter().position(is_dropped).filter(|_| !is_true(outermost))?;
    let caller = tree.calls[found].caller?;
    let value = |call: usize| tree.calls[call].value.as_ref().and_then(Shown::text).unwrap_or("nothing");
    let (given, passed_on) = (value(found), value(caller));
    Some(Explanation {
        text: format!(
            "{} returned {given}, but its caller {} then returned {passed_on}",
            tree.traced(found).label(),
            tree.traced(caller).label()
        ),
        label: format!("it was given {given}, and returns {passed_on}"),
        call: caller,
        is_at_return: true,
    })
}
