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
    pub has_persistent_variables: bool,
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
    let start = StartingPoint::of(program);
    let order: Vec<usize> =
        needed.iter().copied().chain((0..files.len()).filter(|at| !needed.contains(at))).collect();
    let names = public_names(program, &files, &order, start.source, start.function.is_none());
    let mut tree = OctaveTree {
        files: Vec::new(),
        folders: Vec::new(),
        public: names.keys().map(|&name| name.to_owned()).collect(),
        entry: start.function.filter(|_| matches!(program.root, Root::Entry(_))).map(String::from),
        needed,
        variables: variables.iter().map(|&name| name.to_owned()).collect(),
        has_persistent_variables: files.iter().any(MatlabFile::has_persistent_variables),
        string_use: if is_octave { StringUse::None } else { string_use },
        octave_only,
        is_balanced: used.iter().all(|file| file.is_balanced),
    };

    let is_own_function = |name: &str| functions.contains(name);
    for source in order {
        let file = &files[source];
        let mut edits = Edits::default();
        rewrite::argument_blocks(file, &mut edits);
        rewrite::newer_calls(file, is_own_function, &mut edits);
        if !is_octave {
            strings::rewrite(file, string_use > StringUse::None, is_own_function, &mut edits);
        }
        let own_names = names.iter().filter(|(_, owner)| **owner == source).map(|(name, _)| *name).collect();
        let package = package(&program.sources[source].path);
        tree.add(EditedFile { source, file, edits, package, names: own_names }, &start);
    }
    if tree.files.iter().any(|file| file.path.starts_with(&format!("{COMMON}/"))) {
        tree.folders.push(COMMON.to_owned());
    }
    tree
}

struct StartingPoint<'a> {
    source: usize,
    /// `None` for a script.
    function: Option<&'a str>,
}

impl<'a> StartingPoint<'a> {
    fn of(program: &'a Program) -> Self {
        let outline = &program.outline;
        let (source, function) = match program.root {
            Root::Entry(entry) => (outline.entries[entry].file, outline.entries[entry].function),
            Root::Function(function) => (outline.functions[function].file, Some(function)),
        };
        Self { source, function: function.map(|function| outline.functions[function].name.as_str()) }
    }
}

/// One of the student's files, with the edits that Octave needs.
struct EditedFile<'a> {
    source: usize,
    file: &'a MatlabFile<'a>,
    edits: Edits,
    /// Empty unless it lies in a package or a class's folder.
    package: String,
    /// The names that it answers to.
    names: Vec<&'a str>,
}

impl OctaveTree {
    fn add(&mut self, mut edited: EditedFile, start: &StartingPoint) {
        let EditedFile { source, file, .. } = edited;
        let is_root = source == start.source;
        let first_function = file.functions.first().map(|(name, _)| *name);
        let starts_at_inner_function =
            is_root && start.function.is_some() && start.function != first_function;
        // A file that is split gets a folder of its own, to which its functions are private.
        let is_split =
            file.is_balanced && first_function.is_some() && (file.is_script || starts_at_inner_function);
        let folder = if is_split { format!("{COMMON}-{source}") } else { COMMON.to_owned() };
        let mut write = |path: String, kept: &[Range<usize>]| {
            self.files.push(OctaveFile { path, text: edited.edits.apply(file.text, kept), source });
        };

        let mut rest: Vec<_> = std::iter::once(0..file.text.len()).collect();
        for (name, tokens) in file.functions.iter().filter(|(name, _)| is_split && is_name(name)) {
            let bytes = file.bytes(tokens);
            write(format!("{folder}/private/{name}.m"), std::slice::from_ref(&bytes));
            if file.is_script
                && let Some(last) = rest.pop()
            {
                rest.extend([last.start..bytes.start, bytes.end..last.end]);
            }
        }
        if is_root && start.function.is_none() {
            write(format!("{folder}/{MAIN}.m"), &rest);
        }
        if !edited.package.is_empty() {
            write(format!("{COMMON}/{}", edited.package), &rest);
        }
        for name in &edited.names {
            write(format!("{folder}/{name}.m"), &rest);
        }
        if is_root {
            self.folders.insert(0, folder);
        } else if !edited.names.is_empty() && !self.folders.contains(&folder) {
            self.folders.push(folder);
        }
    }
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
