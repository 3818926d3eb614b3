//! Reading the moves that a function returned or left in a list.
//!
//! A move is `(from, to)`, `(disk, from, to)`, an object with such fields, or two letters. Its pegs are those
//! that the function was passed. One that was passed none may use the exercise's names or any usual ones, so
//! `[[1, 2], [1, 3], [2, 3]]` moves two disks from the first peg to the last.

use crate::contract::Answer;
use crate::model::Value;
use crate::puzzle::hanoi::check::Move;
use crate::puzzle::hanoi::problem::NO_PEG;
use crate::puzzle::values::{field, symbol};

/// A move whose pegs are still names.
pub struct NamedMove {
    pegs: [String; 2],
    disk: Option<u32>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum NotMoves {
    /// Sentences, which are read as output is.
    Text,
    /// Objects whose fields are not known.
    Unclear,
    Other,
}

pub struct ValueReader {
    /// The first, spare and last peg.
    pub names: [String; 3],
}

impl ValueReader {
    /// `None` if no answer is a list of moves, or if some are sentences.
    pub fn settle(given: &[&Answer], usual: &[String; 3]) -> Option<Self> {
        let lists: Vec<_> = given.iter().map(|answer| parts(&answer.value)).collect();
        if lists.iter().any(|list| matches!(list, Err(NotMoves::Text))) {
            return None;
        }
        let mut used: Vec<&String> = lists.iter().flatten().flatten().flat_map(|step| &step.pegs).collect();
        used.sort_unstable();
        used.dedup();
        if used.is_empty() {
            return None;
        }

        let passed: Vec<String> = given[0].pegs.iter().map(symbol).collect();
        let mut families: Vec<[String; 3]> = passed.try_into().into_iter().collect();
        families.push(usual.clone());
        families.extend(super::pegs::families().map(|names| names.map(String::from)));
        families.push(["left", "middle", "right"].map(String::from));
        families.push(["source", "auxiliary", "destination"].map(String::from));
        let unknown_names = |reader: &Self| used.iter().filter(|name| reader.peg(name) == NO_PEG).count();
        families.into_iter().map(|names| Self { names }).min_by_key(unknown_names)
    }

    pub fn moves(&self, value: &Value) -> Result<Vec<Move>, NotMoves> {
        let numbered = |(line, step): (u32, NamedMove)| {
            let [from, to] = step.pegs.map(|name| self.peg(&name));
            Move { from, to, disk: step.disk, line }
        };
        Ok((1..).zip(parts(value)?).map(numbered).collect())
    }

    fn peg(&self, name: &str) -> u8 {
        let exact = self.names.iter().position(|known| known == name);
        let peg = exact.or_else(|| self.names.iter().position(|known| known.eq_ignore_ascii_case(name)));
        peg.map_or(NO_PEG, |peg| peg as u8)
    }
}

/// The moves in a list. MATLAB gives a list of one move as that move.
pub fn parts(value: &Value) -> Result<Vec<NamedMove>, NotMoves> {
    let is_peg = |item: &Value| {
        item.as_int().is_some() || item.as_text().is_some_and(|text| text.chars().count() == 1)
    };
    // Two letters are a move, and a longer word is a peg's name.
    let is_name = |item: &Value| {
        item.as_text().is_some_and(|text| text.chars().count() > 2 && text.chars().all(char::is_alphabetic))
    };
    let is_one_move = |items: &[Value]| match items {
        [from, to] | [Value::Int(_), from, to] if is_name(from) && is_name(to) => true,
        _ => !items.is_empty() && items.iter().all(is_peg),
    };
    match value {
        Value::List(items) if !is_one_move(items) => items.iter().map(named_move).collect(),
        Value::List(_) | Value::Text(_) if !value.is_empty() => Ok(vec![named_move(value)?]),
        _ => Err(NotMoves::Other),
    }
}

fn named_move(item: &Value) -> Result<NamedMove, NotMoves> {
    match item {
        Value::List(parts) => in_order(&parts.iter().collect::<Vec<_>>()).ok_or(NotMoves::Other),
        Value::Text(text) => match text.chars().collect::<Vec<_>>()[..] {
            [from, to] => Ok(NamedMove { pegs: [from, to].map(String::from), disk: None }),
            _ => Err(NotMoves::Text),
        },
        Value::Map(fields) => {
            let values: Vec<&Value> = fields.iter().map(|(_, value)| value).collect();
            by_name(fields).or_else(|| in_order(&values)).ok_or(NotMoves::Unclear)
        }
        Value::Other(_) => Err(NotMoves::Unclear),
        _ => Err(NotMoves::Other),
    }
}

fn in_order(parts: &[&Value]) -> Option<NamedMove> {
    match *parts {
        [from, to] => between(from, to, None),
        // Only where the pegs are not numbers can the disk be told to come last.
        [from, to, disk] if disk.as_int().is_some() && to.as_int().is_none() => between(from, to, Some(disk)),
        [disk, from, to] => between(from, to, Some(disk)),
        _ => None,
    }
}

fn by_name(fields: &[(Value, Value)]) -> Option<NamedMove> {
    let from = field(fields, &["from", "frm", "source", "src", "start", "origin"])?;
    let to = field(fields, &["to", "target", "destination", "dest", "dst", "end"])?;
    between(from, to, field(fields, &["disk", "disc", "n", "size"]))
}

fn between(from: &Value, to: &Value, disk: Option<&Value>) -> Option<NamedMove> {
    let name = |peg: &Value| (peg.as_int().is_some() || peg.as_text().is_some()).then(|| symbol(peg));
    let disk = match disk {
        Some(disk) => Some(symbol(disk).parse().ok()?),
        None => None,
    };
    Some(NamedMove { pegs: [name(from)?, name(to)?], disk })
}
