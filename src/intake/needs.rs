//! Which files a source file needs, going by the names in it. Works on code that does not compile.

use std::collections::{BTreeSet, HashSet};

use super::kind::{folder_of, name_of, source_saved_as_text, split_ending};
use super::words::Token::{Mark, Quoted, Word};
use super::words::{Token, tokens, words};
use crate::model::{FileBytes, Language};
use crate::text;

/// The names in one file.
#[derive(Default)]
pub struct Names {
    path: String,
    /// Headers count as C, and so does C++.
    family: Option<Language>,
    /// Every word outside comments and strings.
    pub words: HashSet<String>,
    /// Classes in Java; functions elsewhere.
    pub defines: HashSet<String>,
    /// Names that another file may have to define.
    uses: BTreeSet<String>,
    /// The last parts of the paths in its strings.
    pub quoted: BTreeSet<String>,
    has_main: bool,
}

pub fn family(path: &str) -> Option<Language> {
    match Language::of_file(source_saved_as_text(path).unwrap_or(path)) {
        Some(Language::Cpp) => Some(Language::C),
        None if [".h", ".hpp", ".hh", ".hxx"].contains(&&*split_ending(name_of(path)).1.to_lowercase()) => {
            Some(Language::C)
        }
        language => language,
    }
}

impl Names {
    pub fn of(file: &FileBytes) -> Self {
        let mut names = Self { path: file.path.clone(), family: family(&file.path), ..Self::default() };
        let Some(language) = names.family else { return names };
        let mut text = text::decode(&file.bytes);
        if file.path.to_lowercase().ends_with(".ipynb") {
            text = text.replace("\\n", "\n").replace('"', " ");
        }
        let tokens = tokens(language, &text);
        names.words = words(&tokens).map(str::to_owned).collect();
        for token in &tokens {
            if let Quoted(path) = token {
                names.quoted.insert(name_of(path).to_owned());
            }
        }
        let (defines, uses) = match language {
            Language::Python => (after(&tokens, &["def"]), python_imports(&tokens)),
            Language::Java => {
                (after(&tokens, &["class", "interface", "enum", "record"]), words(&tokens).collect())
            }
            Language::C | Language::Cpp => (c_functions(&tokens), words(&tokens).collect()),
            Language::Rust => (after(&tokens, &["fn"]), after(&tokens, &["mod"])),
            Language::JavaScript => (after(&tokens, &["function"]), javascript_imports(&tokens)),
            Language::Matlab => matlab_names(&tokens),
        };
        names.defines = defines.into_iter().map(str::to_owned).collect();
        names.uses = uses.into_iter().map(str::to_owned).collect();
        names.has_main = tokens.windows(2).any(|pair| pair == [Word("main"), Mark('(')]);
        names
    }

    /// Source code or a header.
    pub fn is_code(&self) -> bool {
        self.family.is_some()
    }

    fn stem(&self) -> &str {
        split_ending(name_of(&self.path)).0
    }

    /// How surely this file is what `name` means, if at all. Lower is surer.
    fn supplies(&self, name: &str) -> Option<u8> {
        let is_module_index = ["__init__", "mod", "index"].contains(&self.stem());
        let module =
            if is_module_index { name_of(folder_of(&self.path).trim_end_matches('/')) } else { self.stem() };
        match self.family? {
            Language::Python | Language::Rust | Language::JavaScript => {
                (module == name || self.stem() == name).then_some(0)
            }
            Language::Matlab if self.stem() == name => Some(0),
            Language::Java if self.stem() == name && self.defines.contains(name) => Some(0),
            // A copy that a browser or an LMS renamed: `findPath (1).m`.
            Language::Matlab => (self.stem().starts_with(name) && self.defines.contains(name)).then_some(1),
            _ => (self.defines.contains(name) && !self.has_main).then_some(1),
        }
    }
}

/// `root` and the files that it needs, directly or not, as indices into `files`.
pub fn needed_by(root: usize, files: &[Names]) -> Vec<usize> {
    let mut chosen = vec![root];
    let mut next = 0;
    while let Some(file) = chosen.get(next).map(|&index| &files[index]) {
        next += 1;
        let distance = |other: &Names| {
            folder_of(&other.path).strip_prefix(folder_of(&file.path)).map_or(usize::MAX, str::len)
        };
        let best = |rank: &dyn Fn(&Names) -> Option<u8>| {
            let ranked = files
                .iter()
                .enumerate()
                .filter_map(|(index, other)| Some((rank(other)?, distance(other), index)));
            ranked.min_by_key(|&(rank, distance, _)| (distance, rank)).map(|(.., index)| index)
        };
        let add = |chosen: &mut Vec<usize>, found: Option<usize>| {
            chosen.extend(found.filter(|index| !chosen.contains(index)))
        };
        for name in &file.quoted {
            // A program may print another's name; only `#include` and MATLAB's `run` name code in strings.
            let may_name = |other: &Names| {
                other.family.is_none()
                    || (other.family == file.family
                        && matches!(file.family, Some(Language::C | Language::Matlab)))
            };
            add(
                &mut chosen,
                best(&|other| {
                    (may_name(other) && name_of(&other.path).eq_ignore_ascii_case(name)).then_some(0)
                }),
            );
        }
        if file.family == Some(Language::C) && Language::of_file(&file.path).is_none() {
            let is_its_body = |other: &Names| {
                other.stem() == file.stem()
                    && other.family == file.family
                    && other.path != file.path
                    && !other.has_main
            };
            add(&mut chosen, best(&|other| is_its_body(other).then_some(0)));
        }
        if file.family == Some(Language::JavaScript) {
            add(&mut chosen, best(&|other| (name_of(&other.path) == "package.json").then_some(0)));
        }
        if file.family == Some(Language::Python) {
            // `from helpers import grid` may mean any file of that package.
            for (index, other) in files.iter().enumerate() {
                let package = name_of(folder_of(&other.path).trim_end_matches('/'));
                let is_inside = (1..usize::MAX).contains(&distance(other)) && file.uses.contains(package);
                add(&mut chosen, (is_inside && other.family == file.family).then_some(index));
            }
        }
        let shares_names = matches!(file.family, Some(Language::Java | Language::C));
        for name in &file.uses {
            let is_known = |&index: &usize| files[index].defines.contains(name);
            if !(shares_names && chosen.iter().any(is_known)) {
                add(&mut chosen, best(&|other| other.supplies(name).filter(|_| other.family == file.family)));
            }
        }
    }
    chosen
}

/// The words that follow any of `keywords`.
fn after<'a>(tokens: &[Token<'a>], keywords: &[&str]) -> Vec<&'a str> {
    let named = |pair: &[Token<'a>]| match pair {
        [Word(keyword), Word(name)] if keywords.contains(keyword) => Some(*name),
        _ => None,
    };
    tokens.windows(2).filter_map(named).collect()
}

fn statements<'a, 'b>(tokens: &'b [Token<'a>]) -> impl Iterator<Item = &'b [Token<'a>]> {
    tokens.split(|token| matches!(token, Mark('\n' | ';')))
}

fn python_imports<'a>(tokens: &[Token<'a>]) -> Vec<&'a str> {
    let mut modules = Vec::new();
    for statement in statements(tokens).filter(|statement| statement.contains(&Word("import"))) {
        let aliases = after(statement, &["as"]);
        // In `from helpers import solve`, a `solve.py` beside it is not meant.
        let from = after(statement, &["from"]);
        let end = statement.iter().position(|token| *token == Word("import")).filter(|_| !from.is_empty());
        modules.extend(
            words(&statement[..end.unwrap_or(statement.len())]).filter(|word| !aliases.contains(word)),
        );
    }
    modules
}

fn javascript_imports<'a>(tokens: &[Token<'a>]) -> Vec<&'a str> {
    let module = |token: &Token<'a>| match token {
        Quoted(path) if path.starts_with("./") || path.starts_with("../") => {
            Some(split_ending(name_of(path)).0)
        }
        _ => None,
    };
    tokens.iter().filter_map(module).collect()
}

/// The functions that have a body, outside any braces.
fn c_functions<'a>(tokens: &[Token<'a>]) -> Vec<&'a str> {
    let (mut names, mut depth, mut candidate) = (Vec::new(), 0usize, None);
    for pair in tokens.windows(2) {
        match pair {
            [Word(name), Mark('(')] if depth == 0 => candidate = candidate.or(Some(*name)),
            [_, Mark('{')] => {
                names.extend(candidate.take());
                depth += 1;
            }
            [_, Mark('}')] => depth = depth.saturating_sub(1),
            [_, Mark(';' | '#')] => candidate = None,
            _ => {}
        }
    }
    names
}

/// The functions defined, and the words that are neither those nor variables.
fn matlab_names<'a>(tokens: &[Token<'a>]) -> (Vec<&'a str>, Vec<&'a str>) {
    let (mut functions, mut own) = (Vec::new(), HashSet::new());
    for statement in statements(tokens) {
        let equals = statement.iter().position(|token| *token == Mark('='));
        match statement {
            [Word("function"), ..] => {
                functions.extend(words(&statement[equals.unwrap_or(0) + 1..]).next());
                own.extend(words(statement));
            }
            [Word("global" | "persistent"), ..] => own.extend(words(statement)),
            [Mark('['), ..] => own.extend(words(&statement[..equals.unwrap_or(0)])),
            [Word(name), Mark('='), ..] | [Word("for"), Word(name), ..] => own.extend([*name]),
            _ => {}
        }
    }
    (functions, words(tokens).filter(|word| !own.contains(word)).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// What the first file needs besides itself.
    fn helpers<'a>(files: &[(&'a str, &str)]) -> Vec<&'a str> {
        let names = files.iter().map(|(path, text)| {
            Names::of(&FileBytes { path: (*path).into(), bytes: text.as_bytes().into() })
        });
        needed_by(0, &names.collect::<Vec<_>>())[1..].iter().map(|&index| files[index].0).collect()
    }

    #[test]
    fn helpers_come_along_and_other_solutions_do_not() {
        let java = [
            (
                "A.java",
                "class A { /* Rival */ void main() { new Grid(); new Cell(\"Rival\"); } } class Cell {}",
            ),
            ("B.java", "class B { void main() {} } class Grid {}"),
            ("Cell.java", "class Cell {}"),
            ("Grid.java", "class Grid {}"),
            ("Rival.java", "class Rival {}"),
        ];
        assert_eq!(helpers(&java), ["Grid.java"]);
        let c = [
            ("a.c", "#include \"grid.h\"\nint solve(void);\nint main() { show(); return solve(); }"),
            ("b.c", "int solve() { return 1; } int main() {}"),
            ("grid.c", "void show() {}"),
            ("grid.h", "void show();"),
            ("work.c", "int solve() { return 0; }"),
        ];
        assert_eq!(helpers(&c), ["grid.h", "grid.c", "work.c"]);
        let matlab = [
            ("a.m", "maze = load('m.txt')'; findPath(maze'); % other\n"),
            ("findPath.m", "function r = findPath(m)\nshow(m)\nfunction show(m)\n"),
            ("m.txt", ""),
            ("maze.m", ""),
            ("other.m", ""),
            ("show.m", "function show(m)\n"),
        ];
        assert_eq!(helpers(&matlab), ["m.txt", "findPath.m"]);
        assert_eq!(
            helpers(&[("a.py", "from b import c\nprint('d.py')"), ("b.py", ""), ("c.py", ""), ("d.py", "")]),
            ["b.py"]
        );
        assert_eq!(helpers(&[("a.js", "require('./b'); c()"), ("b.js", ""), ("c.js", "")]), ["b.js"]);
        assert_eq!(
            helpers(&[("a.rs", "mod b; fn c<'a>() {}"), ("b/mod.rs", ""), ("c.rs", "")]),
            ["b/mod.rs"]
        );
    }
}
