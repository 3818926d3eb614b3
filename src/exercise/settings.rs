//! `exercise.toml` as it is written. The comments on its fields become the JSON Schema.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Deserializer};

use crate::model::{ContractSettings, InputMode, Meaning};

pub const VERSION: u32 = 1;

/// The checks of `verify` that ask for better cases, and not for right marks.
pub const WAIVABLE_CHECKS: [&str; 3] = ["shortcuts", "mistakes", "fairness"];

/// A gradewright exercise.
#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
#[schemars(title = "exercise.toml")]
pub struct Settings {
    /// The version of this file's format. 1 if left out.
    pub version: Option<u32>,
    /// The built-in exercise that this one changes.
    pub extends: Option<String>,
    /// The name in results and overrides. The folder's name if left out.
    pub name: Option<String>,
    /// The name in statements and reports.
    pub title: Option<String>,
    /// Other names for it, which also mark a student's file as meant for it.
    pub aliases: Option<Words>,
    /// Full marks. 100 if left out.
    pub points: Option<f64>,
    /// Any of python, java, c, cpp, rust, javascript and matlab. All if left out.
    pub languages: Option<Words>,
    /// How an answer is judged.
    pub compare: Option<Compare>,
    /// Numbers that differ by no more than this, absolutely or relatively, are equal. `nan` never is.
    pub tolerance: Option<f64>,
    /// How a program gets its case.
    pub input: Option<InputMode>,
    /// The name under which each case also lies in the working folder.
    pub input_file: Option<String>,
    /// Whether students hand in a whole program or a bare function.
    pub form: Option<FormSetting>,
    /// The course's own files: added to each submission, replacing its copies.
    pub provided: Option<Words>,
    /// Whether the built-in's cases are used beside those in `fixtures/`.
    pub builtin_cases: Option<bool>,
    /// Gives a fixture to programs with no last newline added.
    pub exact_input: Option<bool>,
    /// A secret from which extra, hidden cases are generated.
    pub seed: Option<String>,
    /// How many hidden cases `seed` generates. 3 if left out, and 2 for Hanoi.
    pub hidden_cases: Option<usize>,
    /// No points unless every case passes.
    pub all_or_nothing: Option<bool>,
    /// A correct solution, in any of the languages, that supplies the expected outputs.
    pub reference: Option<String>,
    /// A program that reads a seed, a whole number, on standard input and prints one input.
    pub generator: Option<String>,
    /// A program that judges an answer, by the Kattis validator protocol.
    pub checker: Option<String>,
    pub puzzle: PuzzleSettings,
    pub contract: ContractSettings,
    pub code: CodeSettings,
    /// The least share of the points for a near miss: `slip` for work that one small change would give full
    /// marks, or a mistake's name for work with only that mistake.
    pub credit: BTreeMap<String, f64>,
    /// Criteria that a person marks, by name. Their points are added to the exercise's.
    pub rubric: BTreeMap<String, CriterionSettings>,
    pub build: BuildSettings,
    pub limits: LimitSettings,
    pub verify: VerifySettings,
    /// Settings for single cases, by name. A `*` in a name stands for any text.
    pub cases: BTreeMap<String, CaseSettings>,
    /// Named sets of cases.
    pub groups: BTreeMap<String, GroupSettings>,
    /// The hint for each mistake that has a solution under `solutions/wrong/`.
    pub mistakes: BTreeMap<String, String>,
    /// What wordings of output mean that the grader does not know, such as "the mouse starves" = "none".
    pub wordings: BTreeMap<String, Meaning>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Compare {
    /// By the checker, or by the built-in puzzle's rules: any valid answer passes.
    Rules,
    /// The reference's words, with any spacing.
    Tokens,
    /// The reference's output, apart from line ends and a last newline.
    Exact,
    /// The reference's numbers, with any words around them.
    Numbers,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum FormSetting {
    /// Either, by the shape of each submission.
    Auto,
    Program,
    Function,
}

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
    /// Maze and Sudoku: how much of an answer is asked for.
    pub answer: Option<Wanted>,
    /// Maze: whether every maze has a wall all round.
    pub border: Option<bool>,
    /// Maze: where the start and the finish are.
    pub ends: Option<Ends>,
    /// Maze and blobs: whether every grid has as many rows as columns.
    pub square: Option<bool>,
    /// Maze and Sudoku: whether there is always an answer.
    pub solvable: Option<bool>,
    /// Maze and blobs: the most rows and columns, such as [8, 8].
    pub size: Option<[usize; 2]>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Wanted {
    /// The path or the solution.
    Full,
    /// Only whether there is one.
    Exists,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Ends {
    /// On any two cells.
    Anywhere,
    /// On the top left and the bottom right cell, inside the border if there is one.
    Corners,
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

/// Rules for the source code.
#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct CodeSettings {
    /// Whether a solution must recurse. Required if left out.
    pub recursion: Option<RecursionSetting>,
    /// The share of the points, from 0 to 1, that code which breaks these rules can earn. 0.5 if left out.
    pub cap: Option<f64>,
    /// The name of the function that a function submission defines, or several to choose from.
    pub function: Option<Words>,
    /// Whether what that function prints is its answer. Otherwise only what the driver prints counts.
    pub function_prints: Option<bool>,
    /// Constructs that the recursive functions may not use: while, for, do, loop, goto.
    pub forbid: Option<Words>,
    /// Functions of the library that a solution may not call, such as ["sorted", "sort"].
    pub forbid_calls: Option<Words>,
    /// Modules, packages or headers that a solution may not use, such as ["itertools"].
    pub forbid_imports: Option<Words>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum RecursionSetting {
    Required,
    Optional,
}

#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a criterion such as { points = 4, description = \"Clear names\" }")]
pub struct CriterionSettings {
    /// The most that it earns.
    pub points: f64,
    /// What earns them. Markers and students both read it.
    pub description: Option<String>,
}

/// How submissions are built.
#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct BuildSettings {
    /// Extra flags for each language's compiler, such as c = ["-DSIZE=8"].
    pub flags: BTreeMap<String, Flags>,
}

/// A list of flags, or one text with spaces between them.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(untagged, expecting = "expected flags such as [\"-std=c99\", \"-lm\"]")]
pub enum Flags {
    Listed(Vec<String>),
    Spaced(String),
}

/// What `verify` asks of the exercise.
#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct VerifySettings {
    /// Checks whose faults are only reported: any of shortcuts, mistakes and fairness.
    pub waive: Option<Words>,
}

/// What one case may use.
#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct LimitSettings {
    /// CPU time, which each language multiplies by its factor. 2 if left out.
    pub cpu_seconds: Option<f64>,
    /// 512 if left out.
    pub memory_mb: Option<u64>,
    /// 8 if left out.
    pub output_mb: Option<u64>,
    /// The size of the working folder. 64 if left out.
    pub disk_mb: Option<u64>,
}

#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct CaseSettings {
    /// 1 if left out.
    pub weight: Option<f64>,
    /// Students learn its verdict and nothing else.
    pub hidden: Option<bool>,
    /// Leaves the case out.
    pub drop: Option<bool>,
}

#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct GroupSettings {
    /// The names of its cases. A `*` in a name stands for any text.
    pub cases: Words,
    /// The weight of the whole group, shared among its cases.
    pub weight: Option<f64>,
    /// The group earns nothing unless all its cases pass.
    pub all_or_nothing: bool,
}

/// A list, or one text with commas between its items.
#[derive(Debug, Clone, Default, JsonSchema)]
#[schemars(extend("type" = ["array", "string"], "items" = {"type": ["string", "integer"]}))]
pub struct Words(pub Vec<String>);

impl<'de> Deserialize<'de> for Words {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let word = |value: toml::Value| match value {
            toml::Value::String(word) => Some(word),
            toml::Value::Integer(number) => Some(number.to_string()),
            _ => None,
        };
        let words = match toml::Value::deserialize(deserializer)? {
            toml::Value::String(text) => Some(
                text.split(',').map(str::trim).filter(|word| !word.is_empty()).map(String::from).collect(),
            ),
            toml::Value::Array(items) => items.into_iter().map(word).collect(),
            _ => None,
        };
        words
            .map(Self)
            .ok_or_else(|| serde::de::Error::custom("expected a list of texts, such as [\"a\", \"b\"]"))
    }
}

/// The items of a list that may be left out.
pub fn words(setting: &Option<Words>) -> &[String] {
    setting.as_ref().map_or(&[], |words| &words.0)
}
