//! A Jupyter notebook as a Python program.
//!
//! The code cells are joined in order. What only IPython understands is replaced by the Python that matters
//! to the answer, and each line is tagged, so that an error that quotes it also names its cell:
//!
//! ```text
//! !pip install numpy          pass  # cell 1, line 1
//! %time moves = solve(3)      moves = solve(3)  # cell 1, line 2
//! rest = (moves               rest = (moves  # cell 1, line 3
//!     % 2)                        % 2)  # cell 1, line 4
//! ```

use std::sync::LazyLock;

use regex::Regex;
use serde_json::Value;

use crate::model::{Source, path};
use crate::text::{clip, decode};

/// Cell magics whose body is Python that runs.
const RUNS_ITS_BODY: &[&str] = &["time", "timeit", "capture", "prun", "debug", "python", "python3"];
/// Magics that IPython also takes without their `%`.
const AUTOMAGICS: &[&str] = &[
    "pip",
    "conda",
    "cd",
    "ls",
    "pwd",
    "cat",
    "mkdir",
    "clear",
    "reset",
    "who",
    "whos",
    "matplotlib",
    "load_ext",
];
/// Stands for what a notebook's screen provides: any attribute of it, and any call of it, gives itself again.
const DOES_NOTHING: &str =
    "type('Nothing', (), dict.fromkeys(['__getattr__', '__call__'], lambda it, *_, **__: it))()";

fn pattern(pattern: &str) -> Regex {
    Regex::new(pattern).expect("a valid pattern")
}

/// `%time f()` or `x = %time f()`, with the assignment and the statement.
static TIMED: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"^([A-Za-z0-9_.,\[\]() ]+= *)?%(?:time|prun) +(?:--?[a-z-]+ +)*(.+)$"));
/// `files = !ls` or `here = %pwd`, with the assignment.
static CAPTURED: LazyLock<Regex> = LazyLock::new(|| pattern(r"^([A-Za-z0-9_.,\[\]() ]+= *)[!%]"));
/// `len?`, `np.*load*??`.
static HELP: LazyLock<Regex> = LazyLock::new(|| pattern(r"^[A-Za-z0-9_.*\[\]]+\?\??$"));
/// A prompt that was pasted in with the code.
static PROMPT: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"^(?:>>>|\.\.\.|In \[[0-9]+\]:| *\.{3,}:)(?: |$)"));

/// The notebook's program, then each module that it saves with `%%writefile`.
pub(super) fn sources(notebook_path: &str, bytes: &[u8]) -> Result<Vec<Source>, String> {
    let notebook: Value = serde_json::from_str(&decode(bytes))
        .map_err(|error| format!("it is not a notebook, or is damaged at line {}", error.line()))?;
    let cells = notebook["cells"].as_array().ok_or("it is not a notebook")?;
    let language = notebook["metadata"]["kernelspec"]["language"].as_str().unwrap_or("python");
    if !language.to_lowercase().contains("python") {
        return Err(format!(
            "its cells are in {}, not Python; save the code as a source file",
            clip(language, 20)
        ));
    }
    let mut program = String::new();
    let mut modules: Vec<Source> = Vec::new();
    for (number, cell) in (1..).zip(cells).filter(|(_, cell)| cell["cell_type"] == "code") {
        let text =
            cell_text(cell).ok_or_else(|| format!("cell {number} is damaged: its source is not text"))?;
        let (first_line, body) = text.trim_start().split_once('\n').unwrap_or((text.trim_start(), ""));
        let words: Vec<&str> = first_line.strip_prefix("%%").unwrap_or_default().split_whitespace().collect();
        match words[..] {
            ["writefile" | "file", .., name] if name.ends_with(".py") => {
                let path = format!("{}{}", path::folder(notebook_path), path::file_name(name));
                let earlier = modules.extract_if(.., |module| module.path == path).next();
                let appends = words.contains(&"-a") || words.contains(&"--append");
                let start = earlier.filter(|_| appends).map(|module| module.text).unwrap_or_default();
                modules.push(Source { path, text: format!("{start}{body}\n") });
            }
            // The case, or a file that was handed in, is not written over.
            ["writefile" | "file", .., name] => {
                let (name, body) = (Value::from(path::file_name(name)), Value::from(format!("{body}\n")));
                let file = format!("__import__('pathlib').Path({name})");
                program += &format!("_ = {file}.exists() or {file}.write_text({body})  # cell {number}\n");
            }
            [magic, ..] if !RUNS_ITS_BODY.contains(&magic) => {}
            _ => program += &python_of_cell(&text, number),
        }
    }
    let main = Source { path: notebook_path.to_owned(), text: prelude(&program) + &program };
    Ok([vec![main], modules].concat())
}

fn cell_text(cell: &Value) -> Option<String> {
    let text: String = match &cell["source"] {
        Value::Array(lines) => lines.iter().map(Value::as_str).collect::<Option<_>>()?,
        Value::Null => String::new(),
        text => text.as_str()?.to_owned(),
    };
    Some(text)
}

/// What every notebook has without asking, if this one uses it.
fn prelude(program: &str) -> String {
    let mut lines = String::new();
    if program.contains("from __future__ import annotations") {
        lines += "from __future__ import annotations\n";
    }
    for (name, value) in [("display", "print"), ("get_ipython", DOES_NOTHING)] {
        if program.contains(&format!("{name}(")) && !program.contains(&format!("def {name}(")) {
            lines += &format!("{name} = {value}\n");
        }
    }
    lines
}

fn python_of_cell(text: &str, cell: usize) -> String {
    let first_line = text.lines().find(|line| !line.trim().is_empty()).unwrap_or_default();
    // IPython drops the indentation of a cell's first line from all of them, and the prompts if it has one.
    let margin = &first_line[..first_line.len() - first_line.trim_start().len()];
    let has_prompts = PROMPT.is_match(first_line.trim_start());
    let is_one_line = text.trim().lines().count() == 1;

    let mut python = String::new();
    let mut state = LineState::default();
    let mut magic_continues = false;
    for (number, line) in (1..).zip(text.lines()) {
        let line = line.strip_prefix(margin).unwrap_or(line);
        let mut line = if has_prompts { PROMPT.replace(line, "").into_owned() } else { line.to_owned() };
        if magic_continues {
            magic_continues = line.ends_with('\\');
            line.clear();
        } else if state.is_between_statements()
            && let Some(replacement) = python_of_statement(line.trim(), is_one_line)
        {
            magic_continues = line.ends_with('\\') && !replacement.ends_with('\\');
            line = format!("{}{replacement}", &line[..line.len() - line.trim_start().len()]);
        }
        state.read(&line);
        python += &line;
        if state.allows_a_comment() && !line.trim().is_empty() {
            python += &format!("  # cell {cell}, line {number}");
        }
        python.push('\n');
    }
    python
}

/// What takes the place of a statement that plain Python could not run.
fn python_of_statement(statement: &str, is_whole_cell: bool) -> Option<String> {
    if let Some(timed) = TIMED.captures(statement) {
        return Some(format!("{}{}", timed.get(1).map_or("", |target| target.as_str()), &timed[2]));
    }
    if let Some(captured) = CAPTURED.captures(statement) {
        return Some(format!("{}[]", &captured[1]));
    }
    let words: Vec<&str> = statement.split_whitespace().collect();
    let is_name = |word: &str| !word.is_empty() && word.chars().all(|c| c.is_alphanumeric() || c == '_');
    let is_screen = |module: &str| module.starts_with("IPython") || module.starts_with("google.colab");
    match words[..] {
        ["%run", script, ..] if is_name(path::stem(script)) && statement.contains(".py") => {
            Some(format!("from {} import *", path::stem(script)))
        }
        ["from", "__future__", ..] => Some(format!("pass  # {statement}")),
        ["from", module, "import", ..] | ["import", module, ..] if is_screen(module) => stand_ins(statement),
        [magic] if is_whole_cell && AUTOMAGICS.contains(&magic) => Some("pass".to_owned()),
        [magic, next, ..] if is_whole_cell && AUTOMAGICS.contains(&magic) && !next.contains(['=', '(']) => {
            Some("pass".to_owned())
        }
        _ if statement.starts_with(['%', '!', '?', '/', ',', ';']) || HELP.is_match(statement) => {
            Some("pass".to_owned())
        }
        _ => None,
    }
}

/// Assignments in place of an import of what only a notebook has. `None` if its names go on to another line.
fn stand_ins(import: &str) -> Option<String> {
    let names = import.split('#').next()?.split_once("import ")?.1.trim();
    if names.ends_with(['(', ',', '\\']) {
        return None;
    }
    let mut assignments = Vec::new();
    for item in names.trim_matches(['(', ')']).replace('*', "display, clear_output").split(',') {
        // `a.b as c` binds `c`, and `a.b` binds `a`.
        let name = item.split_whitespace().last()?.split('.').next()?;
        let prints = name == "display" && import.starts_with("from IPython.");
        assignments.push(format!("{name} = {}", if prints { "print" } else { DOES_NOTHING }));
    }
    Some(assignments.join("; "))
}

/// What is still open at the end of a line of Python.
#[derive(Default)]
struct LineState {
    brackets: usize,
    /// The quotes that will close the string.
    string: Option<&'static str>,
    ends_in_backslash: bool,
}

impl LineState {
    fn is_between_statements(&self) -> bool {
        self.brackets == 0 && self.allows_a_comment()
    }

    fn allows_a_comment(&self) -> bool {
        self.string.is_none() && !self.ends_in_backslash
    }

    fn read(&mut self, line: &str) {
        let mut rest = line.as_bytes();
        self.ends_in_backslash = false;
        while let Some(&byte) = rest.first() {
            let mut length = 1;
            match (self.string, byte) {
                (_, b'\\') => (self.ends_in_backslash, length) = (rest.len() == 1, rest.len().min(2)),
                (Some(quotes), _) if rest.starts_with(quotes.as_bytes()) => {
                    (self.string, length) = (None, quotes.len())
                }
                (None, b'"' | b'\'') => {
                    self.string =
                        ["\"\"\"", "'''", "\"", "'"].into_iter().find(|it| rest.starts_with(it.as_bytes()));
                    length = self.string.map_or(1, str::len);
                }
                (None, b'#') => break,
                (None, b'(' | b'[' | b'{') => self.brackets += 1,
                (None, b')' | b']' | b'}') => self.brackets = self.brackets.saturating_sub(1),
                _ => {}
            }
            rest = &rest[length..];
        }
        // Only a string in triple quotes outlasts its line unasked.
        self.string = self.string.filter(|quotes| quotes.len() == 3 || self.ends_in_backslash);
    }
}
