//! What a Python program imports, so that the server can load it once for all cases.

use std::collections::BTreeSet;

use crate::model::Source;
use crate::model::path;

/// The standard modules that beginners use, and misspell.
const USUAL_MODULES: &str = "argparse collections copy dataclasses enum fileinput functools itertools math pathlib random string sys system time typing";
/// Words that students name their own files with.
const OWN_WORDS: &str = "algorithm assignment board cell common config constant disk func function grid helper homework hw \
                         input io lab lib main module my parser peg printer puzzle read reader recursion recursive \
                         setting solution solve solver stack tool tower util utilitie utility";

pub(super) struct Imports<'a> {
    /// The main file and the student's other files that it may import.
    pub sources: Vec<&'a Source>,
    /// Those others that it imports whatever happens, so that an error in one is an error in the program.
    pub certain: Vec<&'a Source>,
    /// Where modules are looked for: the main file's folder, then each above it, then wherever one was found.
    pub folders: Vec<&'a str>,
    /// The top names of the imported modules that the student wrote.
    pub own: BTreeSet<&'a str>,
    /// All other imported modules.
    pub other: BTreeSet<&'a str>,
}

impl<'a> Imports<'a> {
    pub fn of(all: &'a [Source], main: &'a Source) -> Self {
        let home = path::folder(&main.path);
        let mut folders: Vec<&str> = home.rmatch_indices('/').map(|(end, _)| &home[..=end]).collect();
        folders.push("");
        let (own, other) = Default::default();
        let mut imports = Self { sources: vec![main], certain: Vec::new(), folders, own, other };
        let mut next = 0;
        while let Some(&source) = imports.sources.get(next) {
            let is_certain = next == 0 || imports.certain.contains(&source);
            for (module, is_indented) in imported(&source.text) {
                imports.add(all, module, is_certain && !is_indented);
            }
            next += 1;
        }
        imports
    }

    fn add(&mut self, all: &'a [Source], module: &'a str, is_certain: bool) {
        let top = module.split('.').next().unwrap_or(module);
        // A `random.py` that imports `random` means the standard one.
        let others = || all.iter().filter(|source| source.path != self.sources[0].path);
        let within = |folder: &str| {
            let (file, package) = (format!("{folder}{top}.py"), format!("{folder}{top}/"));
            let found = others().filter(|source| source.path == file || source.path.starts_with(&package));
            Some(found.collect::<Vec<_>>()).filter(|found| !found.is_empty())
        };
        let Some(found) = self.folders.iter().find_map(|folder| within(folder)) else {
            // An IDE can put any folder on the path. It goes last, behind the standard modules.
            let stray = others().filter(|source| path::file_name(&source.path) == format!("{top}.py"));
            if let Some(source) = stray.min_by_key(|source| path::staleness(&source.path)) {
                self.folders.push(path::folder(&source.path));
                self.sources.push(source);
            }
            self.other.insert(module);
            return;
        };
        self.own.insert(top);
        for source in found {
            if is_certain && path::stem(&source.path) == module && !self.certain.contains(&source) {
                self.certain.push(source);
            }
            if !self.sources.contains(&source) {
                self.sources.push(source);
            }
        }
    }

    /// The other modules that, if they cannot be found, are plainly a forgotten file or a slip and not a package.
    pub fn slips(&self, all: &[Source], keywords: &[String]) -> Vec<&'a str> {
        let is_own_word = |word: &str| {
            let word = word.trim_end_matches('s');
            OWN_WORDS.split(' ').any(|own| own == word)
                || keywords
                    .iter()
                    .any(|keyword| word.starts_with(keyword.to_lowercase().trim_end_matches('s')))
        };
        let is_slip = |module: &&str| {
            let mut known = USUAL_MODULES.split(' ').chain(all.iter().map(|source| path::stem(&source.path)));
            let is_near =
                |name: &str| strsim::damerau_levenshtein(&name.to_lowercase(), &module.to_lowercase()) <= 1;
            known.any(is_near) || path::words(module).iter().any(|word| is_own_word(word))
        };
        self.other.iter().filter_map(|module| module.split('.').next()).filter(is_slip).collect()
    }

    /// Whether it may sleep to let something else run.
    pub fn is_concurrent(&self) -> bool {
        let modules = ["threading", "_thread", "multiprocessing", "concurrent", "signal"];
        self.other.iter().any(|module| modules.iter().any(|name| module.starts_with(name)))
    }
}

/// Each module that an import statement names, and whether the statement is indented.
fn imported(text: &str) -> impl Iterator<Item = (&str, bool)> {
    text.lines().flat_map(|line| {
        let code = line.split('#').next().unwrap_or_default();
        let modules = code.split([';', ':']).map(str::trim).flat_map(|statement| {
            let from = statement.strip_prefix("from ").and_then(|rest| Some(rest.split_once(" import")?.0));
            from.or(statement.strip_prefix("import ")).unwrap_or_default().split(',')
        });
        let modules = modules.filter_map(|module| module.split_whitespace().next());
        let is_indented = !line.starts_with("import ") && !line.starts_with("from ");
        modules.filter(|module| !module.starts_with('.')).map(move |module| (module, is_indented))
    })
}
