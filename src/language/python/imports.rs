//! What a Python program imports, so that the server can load it once for all cases.

use std::collections::BTreeSet;

use crate::language::Program;
use crate::model::Source;
use crate::model::path;
use crate::source::Import;

/// The standard modules that beginners use, and misspell.
const USUAL_MODULES: &str = "argparse collections copy dataclasses enum fileinput functools itertools math \
    pathlib random string sys system time typing";
/// Words that students name their own files with.
const OWN_WORDS: &str = "algorithm assignment board cell common config constant disk func function grid \
    helper homework hw input io lab lib main module my parser peg printer puzzle read reader recursion \
    recursive setting solution solve solver stack tool tower util utilitie utility";

pub(super) struct Imports<'a> {
    /// The main file and the student's other files that it may import.
    pub sources: Vec<&'a Source>,
    /// Those others that it imports whatever happens, so that an error in one is an error in the program.
    pub certain: Vec<&'a Source>,
    /// Where modules are looked for: the main file's folder, then each above it, then wherever one was found.
    pub folders: Vec<&'a str>,
    /// For a main file with relative imports: the folder that is their top package, and the dotted name of
    /// its own below that.
    pub package: Option<(&'a str, String)>,
    /// The top names of the imported modules that the student wrote.
    pub own: BTreeSet<&'a str>,
    /// All other imported modules.
    pub other: BTreeSet<String>,
}

impl<'a> Imports<'a> {
    pub fn of(program: &'a Program) -> Self {
        let needed = program.outline.files_needed(program.root);
        let around: Vec<&str> = path::folders_around(&program.main_file().path).collect();
        let mut imports = Self {
            sources: needed.iter().map(|&file| &program.sources[file]).collect(),
            certain: Vec::new(),
            folders: around.clone(),
            package: None,
            own: BTreeSet::new(),
            other: BTreeSet::new(),
        };
        let mut certain = BTreeSet::from([needed[0]]);
        for &file in &needed {
            for import in program.outline.imports(file).iter().filter(|import| !import.is_relative) {
                // A `random.py` that imports `random` means the standard one.
                let target = import.file.filter(|&target| target != needed[0]);
                let found = target
                    .and_then(|target| Some((target, search_folder(&program.sources[target], import)?)));
                match found {
                    Some((target, folder)) if around.contains(&folder) => {
                        imports.own.insert(top_name(&import.module));
                        // `towers/towers.py` would hide the package `towers`, were its folder on the path.
                        let twin = format!("{}{}.py", around[0], top_name(&import.module));
                        if folder != around[0] && program.sources.iter().any(|source| source.path == twin) {
                            imports.folders.retain(|&other| other != around[0]);
                        }
                        let is_certain = import.is_unconditional && certain.contains(&file);
                        if is_certain && !import.module.contains('/') && certain.insert(target) {
                            imports.certain.push(&program.sources[target]);
                        }
                        continue;
                    }
                    // An IDE can put any folder on the path. It goes last, behind the standard modules.
                    Some((_, folder)) if !imports.folders.contains(&folder) => imports.folders.push(folder),
                    _ => {}
                }
                if !import.is_implied {
                    imports.other.insert(import.module.replace('/', "."));
                }
            }
        }
        if program.outline.imports(needed[0]).iter().any(|import| import.is_relative) {
            // No package has a dot in its name.
            let has_dot = |folder: &&&str| path::file_name(folder.trim_end_matches('/')).contains('.');
            let top = around.iter().find(has_dot).map_or("", |folder| folder);
            imports.package = Some((top, around[0][top.len()..].replace('/', ".")));
        }
        imports.other.retain(|module| !imports.own.contains(top_name(module)));
        imports
    }

    /// The other modules that, if they cannot be found, are plainly a forgotten file or a slip and not a
    /// package.
    pub fn slips(&self, all: &[Source], keywords: &[String]) -> Vec<&str> {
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
        self.other.iter().map(|module| top_name(module)).filter(is_slip).collect()
    }

    /// Whether it may sleep to let something else run.
    pub fn is_concurrent(&self) -> bool {
        let modules = ["threading", "_thread", "multiprocessing", "concurrent", "signal"];
        self.other.iter().any(|module| modules.iter().any(|name| module.starts_with(name)))
    }
}

fn top_name(module: &str) -> &str {
    module.split(['/', '.']).next().unwrap_or(module)
}

/// The folder that must be on Python's path for `import` to find `source`.
fn search_folder<'a>(source: &'a Source, import: &Import) -> Option<&'a str> {
    let module = source.path.strip_suffix(".py")?;
    module
        .strip_suffix(&import.module)
        .or_else(|| module.strip_suffix("/__init__")?.strip_suffix(&import.module))
}
