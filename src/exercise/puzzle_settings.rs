//! The `[puzzle]` table, and the puzzle that it describes.

use std::collections::BTreeMap;

use anyhow::Result;
use schemars::JsonSchema;
use serde::Deserialize;

use super::layers::Layers;
use super::settings::Words;
use crate::puzzle::Puzzle;
use crate::puzzle::blobs::Blobs;
use crate::puzzle::hanoi::Hanoi;
use crate::puzzle::maze::{Maze, Symbols};
use crate::puzzle::sudoku::Sudoku;
use crate::text;

/// The rules of a built-in puzzle.
#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct PuzzleSettings {
    /// Hanoi: the names of the first, spare and last peg.
    pub pegs: Option<Words>,
    /// Hanoi: where the tower must end.
    pub goal: Option<Goal>,
    /// Hanoi: whether only the fewest moves will do. True if left out.
    pub minimal: Option<bool>,
    /// Hanoi: the reference's line, with {disk}, {from} and {to}.
    pub line: Option<String>,
    /// Maze: the characters for wall, open, start, finish and path.
    pub symbols: Option<SymbolSettings>,
    /// Maze: whether only a shortest path will do.
    pub shortest: Option<bool>,
    /// Blobs: 4 if cells join by a side, 8 if also by a corner.
    pub connectivity: Option<u8>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Goal {
    /// On the last peg.
    Last,
    /// On either of the other two pegs.
    Any,
}

#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(
    untagged,
    expecting = "expected symbols such as { wall = \"X\", open = \" \" }, or in order as \"#.SF*\""
)]
pub enum SymbolSettings {
    /// Any of wall, open, start, finish and path.
    Named(BTreeMap<String, String>),
    /// In the order wall, open, start, finish and, if wanted, path.
    InOrder(String),
    Listed(Vec<String>),
}

#[derive(Debug, Clone)]
pub enum Kind {
    Hanoi(Hanoi),
    Maze(Maze),
    Blobs(Blobs),
    Sudoku(Sudoku),
}

impl Kind {
    pub fn puzzle(&self) -> &dyn Puzzle {
        match self {
            Self::Hanoi(puzzle) => puzzle,
            Self::Maze(puzzle) => puzzle,
            Self::Blobs(puzzle) => puzzle,
            Self::Sudoku(puzzle) => puzzle,
        }
    }
}

/// The built-in that a `[puzzle]` key is for.
pub fn owner_of(key: &str) -> &'static str {
    match key {
        "symbols" | "shortest" => "maze",
        "connectivity" => "blobs",
        _ => "hanoi",
    }
}

impl PuzzleSettings {
    pub fn resolve(&self, base: Option<&str>, layers: &Layers) -> Result<Option<Kind>> {
        let complain = |key: &str, message: &str| layers.complain(&["puzzle", key], message);
        let merged = layers.merged();
        let mut keys =
            merged.get("puzzle").and_then(toml::Value::as_table).into_iter().flat_map(toml::Table::keys);
        if let Some(key) = keys.find(|key| Some(owner_of(key)) != base) {
            let owner = owner_of(key);
            let fix = if base.is_some() {
                "Remove it".to_owned()
            } else {
                format!("Add extends = \"{owner}\" at the top")
            };
            return Err(complain(key, &format!("`{key}` is a setting of {owner} only. {fix}")));
        }
        Ok(Some(match base {
            Some("hanoi") => Kind::Hanoi(self.hanoi().map_err(|(key, message)| complain(key, message))?),
            Some("maze") => {
                let symbols = self.symbols.as_ref().map_or(Ok(Symbols::default()), SymbolSettings::resolve);
                let symbols = symbols.map_err(|message| complain("symbols", &message))?;
                Kind::Maze(Maze { symbols, shortest: self.shortest.unwrap_or(false), ..Maze::default() })
            }
            Some("blobs") => match self.connectivity.unwrap_or(4) {
                sides @ (4 | 8) => Kind::Blobs(Blobs { corners_join: sides == 8, ..Blobs::default() }),
                _ => {
                    return Err(complain(
                        "connectivity",
                        "connectivity is 4 (by a side) or 8 (also by a corner)",
                    ));
                }
            },
            Some("sudoku") => Kind::Sudoku(Sudoku::default()),
            _ => return Ok(None),
        }))
    }

    fn hanoi(&self) -> Result<Hanoi, (&'static str, &'static str)> {
        let mut hanoi = Hanoi {
            any_goal: self.goal == Some(Goal::Any),
            minimal: self.minimal.unwrap_or(true),
            ..Hanoi::default()
        };
        if let Some(Words(pegs)) = &self.pegs {
            let advice = "pegs takes three different names, made of letters or digits: the first, the spare and the last, such as [\"S\", \"A\", \"D\"]";
            let is_name = |peg: &String| {
                !peg.trim().is_empty() && peg.chars().all(|c| c.is_alphanumeric() || "_- ".contains(c))
            };
            let is_sound =
                |[a, b, c]: &[String; 3]| a != b && b != c && a != c && [a, b, c].into_iter().all(is_name);
            hanoi.pegs = pegs.clone().try_into().ok().filter(is_sound).ok_or(("pegs", advice))?;
        }
        if let Some(line) = &self.line {
            let rest = line.replace("{disk}", "").replace("{from}", "").replace("{to}", "");
            if !line.contains("{from}") || !line.contains("{to}") || rest.contains(['{', '\n']) {
                return Err((
                    "line",
                    "line is one line with {from} and {to}, and {disk} if wanted, such as \"{disk}: {from} -> {to}\"",
                ));
            }
            hanoi.line.clone_from(line);
        }
        Ok(hanoi)
    }
}

impl SymbolSettings {
    fn resolve(&self) -> Result<Symbols, String> {
        const NAMES: [&str; 5] = ["wall", "open", "start", "finish", "path"];
        let in_order = |symbols: Vec<String>| match symbols.len() {
            4 | 5 => Ok(NAMES.map(String::from).into_iter().zip(symbols).collect()),
            _ => Err("give four or five symbols, in the order wall, open, start, finish, path"),
        };
        let named: BTreeMap<String, String> = match self {
            Self::Named(named) => named.clone(),
            Self::Listed(symbols) => in_order(symbols.clone())?,
            Self::InOrder(text) if text.chars().count() > 5 => {
                in_order(text.split(',').map(String::from).collect())?
            }
            Self::InOrder(text) => in_order(text.chars().map(String::from).collect())?,
        };
        let usual = Symbols::default();
        let mut symbols = [usual.wall, usual.open, usual.start, usual.finish, usual.path];
        for (name, symbol) in &named {
            let index = NAMES
                .iter()
                .position(|known| known == name)
                .ok_or_else(|| text::unknown("symbol", name, &NAMES))?;
            let is_plain = |c: &char| (' '..='~').contains(c) && !"\"'\\".contains(*c);
            symbols[index] = symbol
                .parse()
                .ok()
                .filter(is_plain)
                .ok_or(format!("{name} must be one ASCII character, and not a quote or a backslash"))?;
        }
        if !named.contains_key("path") {
            symbols[4] = "*+o@x".chars().find(|mark| !symbols[..4].contains(mark)).unwrap_or('*');
        }
        if let Some(second) = (1..5).find(|&index| symbols[..index].contains(&symbols[index])) {
            return Err(format!(
                "`{}` stands for {} and for something else. Give each its own symbol",
                symbols[second], NAMES[second]
            ));
        }
        let [wall, open, start, finish, path] = symbols;
        Ok(Symbols { wall, open, start, finish, path })
    }
}
