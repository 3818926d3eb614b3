//! The puzzle that the `[puzzle]` table describes.

use std::collections::BTreeMap;

use anyhow::Result;

use super::layers::Layers;
use super::settings::{Ends, Goal, PuzzleSettings, SymbolSettings, Wanted, Words};
use crate::puzzle::blobs::{Blobs, Connectivity};
use crate::puzzle::hanoi::Hanoi;
use crate::puzzle::maze::{Maze, Symbols};
use crate::puzzle::sudoku::Sudoku;
use crate::puzzle::{Promises, Puzzle};
use crate::text;

#[derive(Debug, Clone)]
pub enum PuzzleKind {
    Hanoi(Hanoi),
    Maze(Maze),
    Blobs(Blobs),
    Sudoku(Sudoku),
}

impl PuzzleKind {
    pub fn puzzle(&self) -> &dyn Puzzle {
        match self {
            Self::Hanoi(puzzle) => puzzle,
            Self::Maze(puzzle) => puzzle,
            Self::Blobs(puzzle) => puzzle,
            Self::Sudoku(puzzle) => puzzle,
        }
    }

    /// For a course whose programs are not told a grid's size, and so may take the promised size for granted.
    pub(super) fn hold_to_exact_size(&mut self) {
        if let Self::Maze(Maze { promises, .. }) | Self::Blobs(Blobs { promises, .. }) = self {
            promises.hold_to_exact_size();
        }
    }
}

/// The built-ins that a `[puzzle]` key is for.
pub fn owners_of(key: &str) -> &'static [&'static str] {
    match key {
        "pegs" | "goal" | "minimal" | "line" => &["hanoi"],
        "symbols" | "shortest" | "border" | "ends" => &["maze"],
        "connectivity" => &["blobs"],
        "answer" | "solvable" => &["maze", "sudoku"],
        "square" | "size" => &["maze", "blobs"],
        _ => &[],
    }
}

/// The key that is at fault, and what to do about it.
type BadSetting = (&'static str, String);

impl PuzzleSettings {
    pub fn resolve(&self, base: Option<&str>, layers: &Layers) -> Result<Option<PuzzleKind>> {
        let complain = |key: &str, message: &str| layers.complain(&["puzzle", key], message);
        let merged = layers.merged();
        let mut keys =
            merged.get("puzzle").and_then(toml::Value::as_table).into_iter().flat_map(toml::Table::keys);
        if let Some(key) = keys.find(|key| base.is_none_or(|base| !owners_of(key).contains(&base))) {
            let owners = owners_of(key);
            let fix = match (base, owners.first()) {
                (None, Some(owner)) => format!("Add extends = \"{owner}\" at the top"),
                _ => "Remove it".to_owned(),
            };
            return Err(complain(
                key,
                &format!("`{key}` is a setting of {} only. {fix}", text::list(owners, "and")),
            ));
        }
        self.kind(base).map_err(|(key, message)| complain(key, &message))
    }

    fn kind(&self, base: Option<&str>) -> Result<Option<PuzzleKind>, BadSetting> {
        let promises = self.promises()?;
        Ok(Some(match base {
            Some("hanoi") => PuzzleKind::Hanoi(self.hanoi()?),
            Some("maze") => {
                let symbols = self.symbols.as_ref().map_or(Ok(Symbols::default()), SymbolSettings::resolve);
                let symbols = symbols.map_err(|message| ("symbols", message))?;
                PuzzleKind::Maze(Maze { symbols, shortest: self.shortest.unwrap_or(false), promises })
            }
            Some("blobs") => PuzzleKind::Blobs(Blobs { connectivity: self.connectivity()?, promises }),
            Some("sudoku") => PuzzleKind::Sudoku(Sudoku { promises }),
            _ => return Ok(None),
        }))
    }

    fn connectivity(&self) -> Result<Connectivity, BadSetting> {
        match self.connectivity {
            None | Some(4) => Ok(Connectivity::Four),
            Some(8) => Ok(Connectivity::Eight),
            Some(_) => Err(("connectivity", "connectivity is 4 (by a side) or 8 (also by a corner)".into())),
        }
    }

    fn promises(&self) -> Result<Promises, BadSetting> {
        let mut promises = Promises {
            only_existence: self.answer == Some(Wanted::Exists),
            border: self.border == Some(true),
            corners: self.ends == Some(Ends::Corners),
            square: self.square == Some(true),
            solvable: self.solvable == Some(true),
            size: self.size,
            exact_size: false,
        };
        if promises.only_existence && promises.solvable {
            let message = "if there is always an answer, answer = \"exists\" is always yes. Remove one";
            return Err(("solvable", message.into()));
        }
        if promises.only_existence && self.shortest == Some(true) {
            let message = "answer = \"exists\" asks for no path, so none can be the shortest. Remove one";
            return Err(("shortest", message.into()));
        }
        if let Some([rows, columns]) = self.size {
            let least = if promises.border { 5 } else { 3 };
            if rows.min(columns) < least {
                let message = format!("so small a grid has too few cases. Allow at least [{least}, {least}]");
                return Err(("size", message));
            }
            if promises.square {
                promises.size = Some([rows.min(columns); 2]);
            }
        }
        Ok(promises)
    }

    fn hanoi(&self) -> Result<Hanoi, BadSetting> {
        let mut hanoi = Hanoi {
            any_goal: self.goal == Some(Goal::Any),
            minimal: self.minimal.unwrap_or(true),
            ..Hanoi::default()
        };
        if let Some(Words(pegs)) = &self.pegs {
            let advice = "pegs takes three different names, made of letters or digits: the first, the spare \
                          and the last, such as [\"S\", \"A\", \"D\"]";
            let is_name = |peg: &String| {
                !peg.trim().is_empty() && peg.chars().all(|c| c.is_alphanumeric() || "_- ".contains(c))
            };
            let is_sound =
                |[a, b, c]: &[String; 3]| a != b && b != c && a != c && [a, b, c].into_iter().all(is_name);
            hanoi.pegs = pegs.clone().try_into().ok().filter(is_sound).ok_or(("pegs", advice.to_owned()))?;
        }
        if let Some(line) = &self.line {
            let rest = line.replace("{disk}", "").replace("{from}", "").replace("{to}", "");
            if !line.contains("{from}") || !line.contains("{to}") || rest.contains(['{', '\n']) {
                let advice = "line is one line with {from} and {to}, and {disk} if wanted, such as \
                              \"{disk}: {from} -> {to}\"";
                return Err(("line", advice.to_owned()));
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
        let mut symbols = Symbols::default().in_order();
        for (name, symbol) in &named {
            let index = NAMES
                .iter()
                .position(|known| known == name)
                .ok_or_else(|| text::unknown("symbol", name, &NAMES))?;
            symbols[index] = Symbols::character(symbol)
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
        Ok(Symbols::from(symbols))
    }
}
