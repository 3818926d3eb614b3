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
//!
//! Where the replacement may not do all that IPython would, the tag says so, and a notebook that then fails
//! gets no mark. That holds for every line of IPython that is not known to be harmless.

use std::sync::LazyLock;

use regex::Regex;
use serde_json::Value;

use crate::model::{Source, path};
use crate::text::{clip, decode};

/// Cell magics whose body is Python that runs.
const RUNS_ITS_BODY: &[&str] = &["time", "timeit", "capture", "prun", "debug", "python", "python3"];
/// Magics that IPython also takes without their `%`.
const AUTOMAGICS: &str = "alias autoawait autocall automagic autoreload bookmark cat cd clear colors conda \
    config cp debug dhist dirs env hist history ldir less lf lk ll load load_ext ls lsmagic lx magic mamba \
    man matplotlib micromamba mkdir more mv pdb pdef pdoc pinfo pip popd pprint precision prun psource pushd \
    pwd pycat pylab quickref reload_ext reset rm rmdir run save sc set_env store sx system time timeit uv \
    who who_ls whos xdel xmode";
/// Magics and commands that leave nothing behind for the code to use.
const HARMLESS: &str = "apt apt-get autoreload cat clear conda config echo history html javascript js latex \
    load_ext ls lsmagic mamba markdown matplotlib pip pip3 pwd reload_ext svg who whos xmode";
/// In the tag of a line whose replacement may fall short, before the line as it was written.
const INEXACT: &str = ", in place of ";
/// Stands for what a notebook's screen provides: any attribute of it, and any call of it, gives itself again.
const DOES_NOTHING: &str =
    "type('Nothing', (), dict.fromkeys(['__getattr__', '__call__'], lambda it, *_, **__: it))()";

fn pattern(pattern: &str) -> Regex {
    Regex::new(pattern).expect("a valid pattern")
}

/// `files = !ls` or `found["a"] = %pwd`: the assignment, and then what only IPython understands.
static ASSIGNED: LazyLock<Regex> =
    LazyLock::new(|| pattern(r#"^((?:[^='"\x23]|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*')+= *)([!%].*)$"#));
/// `%time f()`, with the statement.
static TIMED: LazyLock<Regex> = LazyLock::new(|| pattern(r"^%(?:time|prun) +(?:--?[a-z-]+ +)*(.+)$"));
/// `%%timeit -n 5 grid = read()`, with the statement that comes before the cell's own.
static SETUP: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"^%%timeit +(?:-[nrpv] *\w+ +|-[a-z]+ +)*([A-Za-z_].*[^\w ].*|(?:import|from) .*)$")
});
/// A tag with [`INEXACT`]: the place, and the line as it was written.
static INEXACT_TAG: LazyLock<Regex> =
    LazyLock::new(|| pattern(&format!("  # (cell [0-9]+, line [0-9]+){INEXACT}(.*)")));
/// Python's words for what only a kernel has: earlier inputs and results, and `await` outside a function.
static NEEDS_KERNEL: LazyLock<Regex> = LazyLock::new(|| {
    let history = "name '(_{1,3}|_i{1,3}|_i?[0-9]+|_[iod]h|_exit_code|In|Out|__IPYTHON__)' is not defined";
    let awaits = r"('await'|'async \w+'|asynchronous comprehension) outside( \w+)+";
    pattern(&format!("{history}|{awaits}"))
});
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
            [magic, ..] if is_among(HARMLESS, &magic.to_lowercase()) => {}
            [magic, ..] if !RUNS_ITS_BODY.contains(&magic) => {
                program += &format!("pass  # cell {number}, line 1{INEXACT}{}\n", first_line.trim());
            }
            _ => program += &python_of_cell(&text, number),
        }
    }
    let main = Source { path: notebook_path.to_owned(), text: prelude(&program) + &program };
    Ok([vec![main], modules].concat())
}

/// Why a notebook that failed with these `errors` might work in Jupyter. `program` is from [`sources`], and
/// `entry` is the file that was run.
pub fn needs_jupyter(program: &Source, entry: &str, errors: &[&str]) -> Option<String> {
    let is_run = program.path == entry;
    let error = errors.iter().find_map(|error| NEEDS_KERNEL.find(error)).filter(|_| is_run);
    let by_error =
        error.map(|error| format!("{} needs what only Jupyter has: {}", program.path, error.as_str()));
    // A script that the notebook starts may have been run in its place.
    let tag =
        INEXACT_TAG.captures_iter(&program.text).find(|tag| is_run || tag[2].contains(path::stem(entry)));
    by_error.or(tag.map(|tag| {
        format!("`{}` is not run as Jupyter runs it ({}, {})", clip(&tag[2], 60), program.path, &tag[1])
    }))
}

fn is_among(words: &str, word: &str) -> bool {
    words.split_whitespace().any(|known| known == word)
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
    if program.contains("get_ipython(") && !program.contains("def get_ipython(") {
        lines += &format!("get_ipython = {DOES_NOTHING}\n");
    }
    lines
}

fn python_of_cell(text: &str, cell: usize) -> String {
    let first_line = text.lines().find(|line| !line.trim().is_empty()).unwrap_or_default();
    // IPython drops the indentation of a cell's first line from all of them, and the prompts if it has one.
    let margin = &first_line[..first_line.len() - first_line.trim_start().len()];
    let has_prompts = PROMPT.is_match(first_line.trim_start());
    let is_one_line = text.trim().lines().count() == 1;
    let has_python = text.lines().any(|line| line.trim_start().starts_with(|c| !"%!#".contains(c)));

    let mut python = String::new();
    let mut state = LineState::default();
    let mut magic_continues = false;
    for (number, line) in (1..).zip(text.lines()) {
        let line = line.strip_prefix(margin).unwrap_or(line);
        let mut line = if has_prompts { PROMPT.replace(line, "").into_owned() } else { line.to_owned() };
        let mut inexact = line.contains("get_ipython(").then(|| line.trim().to_owned());
        if magic_continues {
            magic_continues = line.ends_with('\\');
            line.clear();
        } else if state.is_between_statements()
            && let Some(Replacement { python, is_exact }) = replacement(line.trim(), is_one_line)
        {
            // There is nothing to capture from a cell that only installs packages.
            let is_idle = line.trim() == "%%capture" && !has_python;
            inexact = (!is_exact && !is_idle).then(|| line.trim().to_owned());
            magic_continues = line.ends_with('\\') && !python.ends_with('\\');
            line = format!("{}{python}", &line[..line.len() - line.trim_start().len()]);
        }
        state.read(&line);
        python += &line;
        if state.allows_a_comment() && !line.trim().is_empty() {
            python += &format!("  # cell {cell}, line {number}");
            python.extend(inexact.map(|written| format!("{INEXACT}{written}")));
        }
        python.push('\n');
    }
    python
}

/// What takes the place of a statement that plain Python could not run.
struct Replacement {
    python: String,
    /// Whether it does all that could matter to the answer.
    is_exact: bool,
}

impl Replacement {
    fn exact(python: impl Into<String>) -> Self {
        Self { python: python.into(), is_exact: true }
    }

    fn inexact(python: impl Into<String>) -> Self {
        Self { python: python.into(), is_exact: false }
    }
}

fn replacement(statement: &str, is_whole_cell: bool) -> Option<Replacement> {
    if statement.starts_with(['%', '!', '/', ',', ';']) {
        return Some(of_magic(statement));
    }
    if statement.starts_with('?') || HELP.is_match(statement) {
        return Some(Replacement::exact("pass"));
    }
    let is_screen = |module: &str| module.starts_with("IPython") || module.starts_with("google.colab");
    let goes_on_as_python = |next: &&str| next.starts_with(['=', '(', ',', ':', '[']) || next.ends_with('=');
    match statement.split_whitespace().collect::<Vec<_>>()[..] {
        ["from", "__future__", ..] => Some(Replacement::exact(format!("pass  # {statement}"))),
        ["from", module, "import", ..] | ["import", module, ..] if is_screen(module) => stand_ins(statement),
        [magic, ref rest @ ..]
            if is_whole_cell
                && is_among(AUTOMAGICS, magic)
                && !rest.first().is_some_and(goes_on_as_python) =>
        {
            Some(of_magic(&format!("%{statement}")))
        }
        _ => {
            let (_, [target, magic]) = ASSIGNED.captures(statement)?.extract();
            Some(match TIMED.captures(magic) {
                Some(timed) => Replacement::exact(format!("{target}{}", &timed[1])),
                None => Replacement::inexact(format!("{target}[]")),
            })
        }
    }
}

/// For a statement that starts with one of IPython's signs, such as `%` or `!`.
fn of_magic(statement: &str) -> Replacement {
    if let Some(timed) = TIMED.captures(statement) {
        return Replacement::exact(&timed[1]);
    }
    if let Some(setup) = SETUP.captures(statement) {
        return Replacement::inexact(&setup[1]);
    }
    let is_name = |word: &&str| {
        word.chars().all(|c| c.is_alphanumeric() || c == '_') && !word.starts_with(char::is_numeric)
    };
    let is_script = |word: &&str| ["", "py"].contains(&path::ending(word).as_str());
    let mut words = statement.trim_start_matches(['%', '!']).split_whitespace();
    let command = words.next().unwrap_or_default();
    if command == "run" {
        let script = words.find(|word| !word.starts_with('-')).map(|word| word.trim_matches(['"', '\'']));
        let module = script.filter(is_script).map(path::stem).filter(|it| !it.is_empty()).filter(is_name);
        return Replacement::inexact(module.map_or("pass".to_owned(), |it| format!("from {it} import *")));
    }
    let is_harmless =
        is_among(HARMLESS, command) && !statement.contains(['|', ';', '&']) && !statement.contains(" >");
    Replacement { python: "pass".to_owned(), is_exact: is_harmless || statement == "%%time" }
}

/// Assignments in place of an import of what only a notebook has. `None` if its names go on to another line.
fn stand_ins(import: &str) -> Option<Replacement> {
    let names = import.split('#').next()?.split_once("import ")?.1.trim();
    if names.ends_with(['(', ',', '\\']) {
        return None;
    }
    let (mut assignments, mut is_exact) = (Vec::new(), true);
    for item in names.trim_matches(['(', ')']).replace('*', "display, clear_output, HTML").split(',') {
        // `a.b as c` binds `c`, and `a.b` binds `a`.
        let name = item.split_whitespace().last()?.split('.').next()?;
        let imported = item.split_whitespace().next()?;
        // The launcher provides it, as a kernel does.
        let prints = imported == "display" && import.starts_with("from IPython.");
        assignments.push(format!(
            "{name} = {}",
            if prints { "__import__('builtins').display" } else { DOES_NOTHING }
        ));
        is_exact &= prints || imported == "clear_output";
    }
    Some(Replacement { python: assignments.join("; "), is_exact })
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
