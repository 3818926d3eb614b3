//! Lays a submission out as Octave needs it: each function in a file of its own name.
//!
//! Octave can call a script's functions only after it has run past them, and MATLAB puts them last. So a
//! script `hw8.m` that ends with a function `move` becomes `code-0/gradewright_main.m` and
//! `code-0/private/move.m`. In each, the other's lines are left blank, so that every line keeps its number.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use super::file::MatlabFile;
use super::rewrite;
use super::strings::{self, StringUse};
use crate::language::Program;
use crate::language::edits::Edits;
use crate::source::Root;
use crate::source::matlab::tokens::is_name;

/// The script that a case runs: the student's own, or the driver.
pub const MAIN: &str = "gradewright_main";
const COMMON: &str = "code";

/// A file for Octave.
pub struct OctaveFile {
    pub path: String,
    pub text: String,
    /// An index into the program's sources.
    pub source: usize,
}

pub struct OctaveTree {
    pub files: Vec<OctaveFile>,
    /// For Octave's path. The first is where `MAIN` lies, or belongs.
    pub folders: Vec<String>,
    /// The functions and scripts that can be called from anywhere.
    pub public: HashSet<String>,
    /// The name to call, where the program starts at a function.
    pub entry: Option<String>,
    pub needed: Vec<usize>,
    pub variables: HashSet<String>,
    pub string_use: StringUse,
    /// Something that MATLAB would reject: its source, what it is, and its line.
    pub octave_only: Option<(usize, String, usize)>,
    pub is_balanced: bool,
}

pub fn lay_out(program: &Program) -> OctaveTree {
    let files: Vec<MatlabFile> = program.sources.iter().map(|source| MatlabFile::new(&source.text)).collect();
    let needed = program.outline.files_needed(program.root);
    let used: Vec<&MatlabFile> = needed.iter().map(|&source| &files[source]).collect();
    let functions: HashSet<&str> =
        files.iter().flat_map(|file| &file.functions).map(|(name, _)| *name).collect();
    let variables: HashSet<&str> = used.iter().flat_map(|file| file.variables()).collect();
    let own_names = &functions | &variables;
    let octave_only = needed.iter().find_map(|&source| {
        files[source].octave_only(&own_names).map(|(what, line)| (source, what.to_owned(), line))
    });
    let string_use = strings::string_use(&used);
    // Code written for Octave means Octave's strings, unless it adds them: that is never meant as a sum.
    let is_octave = octave_only.is_some() && !used.iter().any(|file| strings::needs_objects(file));
    let mut layout = OctaveTree {
        files: Vec::new(),
        folders: Vec::new(),
        public: HashSet::new(),
        entry: None,
        needed: needed.clone(),
        variables: variables.iter().map(|&name| name.to_owned()).collect(),
        string_use: if is_octave { StringUse::None } else { string_use },
        octave_only,
        is_balanced: used.iter().all(|file| file.is_balanced),
    };

    let (root, called) = match program.root {
        Root::Entry(entry) => (program.outline.entries[entry].file, program.outline.entries[entry].function),
        Root::Function(function) => (program.outline.functions[function].file, Some(function)),
    };
    let called = called.map(|function| program.outline.functions[function].name.as_str());
    let order: Vec<usize> =
        needed.iter().copied().chain((0..files.len()).filter(|at| !needed.contains(at))).collect();
    let names = public_names(program, &files, &order, root, called.is_none());
    layout.public = names.keys().map(|&name| name.to_owned()).collect();
    layout.entry = called.filter(|_| matches!(program.root, Root::Entry(_))).map(String::from);

    for source in order {
        let file = &files[source];
        let mut edits = Edits::default();
        rewrite::argument_blocks(file, &mut edits);
        rewrite::newer_calls(file, |name| functions.contains(name), &mut edits);
        if !is_octave {
            strings::rewrite(file, string_use > StringUse::None, |name| functions.contains(name), &mut edits);
        }
        // A script's functions are private to its folder. So are those of a file whose inner function is
        // wanted.
        let is_first =
            called.is_none_or(|called| file.functions.first().is_some_and(|(name, _)| *name == called));
        let is_split =
            file.is_balanced && !file.functions.is_empty() && (file.is_script || source == root && !is_first);
        let folder = if is_split { format!("{COMMON}-{source}") } else { COMMON.to_owned() };
        let mut lay = |path: String, kept: &[Range<usize>]| {
            layout.files.push(OctaveFile { path, text: edits.apply(file.text, kept), source });
        };

        let mut rest = Vec::from_iter(std::iter::once(0..file.text.len()));
        for (name, tokens) in file.functions.iter().filter(|(name, _)| is_split && is_name(name)) {
            let bytes = file.bytes(tokens);
            lay(format!("{folder}/private/{name}.m"), std::slice::from_ref(&bytes));
            if file.is_script
                && let Some(last) = rest.pop()
            {
                rest.extend([last.start..bytes.start, bytes.end..last.end]);
            }
        }
        if source == root && called.is_none() {
            lay(format!("{folder}/{MAIN}.m"), &rest);
        }
        let package = package(&program.sources[source].path);
        if !package.is_empty() {
            lay(format!("{COMMON}/{package}"), &rest);
        }
        for name in names.iter().filter(|(_, owner)| **owner == source).map(|(name, _)| name) {
            lay(format!("{folder}/{name}.m"), &rest);
        }
        if source == root {
            layout.folders.insert(0, folder);
        } else if !layout.folders.contains(&folder) && names.values().any(|&owner| owner == source) {
            layout.folders.push(folder);
        }
    }
    if layout.files.iter().any(|file| file.path.starts_with(&format!("{COMMON}/"))) {
        layout.folders.push(COMMON.to_owned());
    }
    layout
}

/// The part of a path from its first `+package` or `@class` folder on.
fn package(path: &str) -> String {
    path.split('/').skip_while(|part| !part.starts_with(['+', '@'])).collect::<Vec<_>>().join("/")
}

/// Which source answers to each name. MATLAB goes by the file's name, but an LMS may have changed that, so a
/// function also answers to the name that it declares.
fn public_names<'a>(
    program: &'a Program,
    files: &[MatlabFile<'a>],
    order: &[usize],
    root: usize,
    root_is_script: bool,
) -> HashMap<&'a str, usize> {
    let needed = program.outline.files_needed(program.root);
    let mut claims = Vec::new();
    for &source in order {
        let (path, file) = (&program.sources[source].path, &files[source]);
        if source == root && root_is_script || !package(path).is_empty() {
            continue;
        }
        let stem = path.rsplit('/').next().and_then(|name| name.rsplit_once('.')).map(|(stem, _)| stem);
        let declared =
            file.class.or(file.functions.first().filter(|_| !file.is_script).map(|(name, _)| *name));
        let rank = |is_declared| (source != root, !needed.contains(&source), file.is_script, is_declared);
        claims.extend(stem.filter(|_| file.class.is_none()).map(|stem| (rank(false), stem, source)));
        claims.extend(declared.map(|declared| (rank(true), declared, source)));
    }
    claims.sort_by_key(|(rank, ..)| *rank);
    let mut names = HashMap::new();
    for (_, name, source) in claims.into_iter().filter(|(_, name, _)| is_name(name)) {
        names.entry(name).or_insert(source);
    }
    names
}
