//! Where to start: which entry point or function, of all that one language's files offer.

use std::cmp::Reverse;

use super::classify::Code;
use crate::contract::Binding;
use crate::exercise::Task;
use crate::language::{Binder, signature};
use crate::model::path;
use crate::model::{Diagnostic, Form, Language};
use crate::source::{Function, Outline, Recursion, Root};

/// Signs in a source's text that it reads standard input.
const READERS: &[&str] = &[
    "input(",
    "input (",
    "stdin",
    "System.in",
    "scanf",
    "cin",
    "getchar",
    "open(0",
    "Sync(0",
    "prompt",
    "question",
];

pub(super) struct Candidates<'a> {
    pub task: &'a Task,
    pub language: Language,
    pub code: &'a Code,
    pub outline: &'a Outline,
}

pub(super) struct Found {
    pub root: Root,
    pub binding: Option<Binding>,
    pub file: usize,
    pub rank: Rank,
    /// Other files that could have been run.
    pub rivals: Vec<usize>,
    pub note: Option<String>,
}

/// How likely a root is to be the one that the student meant. An earlier field outweighs all later ones.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Rank {
    is_course_driver: bool,
    freshness: Reverse<usize>,
    is_not_test: bool,
    mentions_exercise: bool,
    /// An entry point that reads its input, or a function that the driver can call.
    takes_case: bool,
    is_named_for_exercise: bool,
    is_not_imported: bool,
    recurses: bool,
    parses: bool,
    version: (bool, u32),
    is_main: bool,
    depth: Reverse<usize>,
}

impl Candidates<'_> {
    pub fn best(&self) -> Result<Found, Diagnostic> {
        let entries: Vec<Root> = (0..self.outline.entries.len()).map(Root::Entry).collect();
        let functions = self.named_functions();
        let entry = entries.iter().rev().map(|&root| (self.rank(root), root)).max_by(|a, b| a.0.cmp(&b.0));
        let function =
            functions.iter().rev().map(|&index| (self.rank(Root::Function(index)), index)).max_by_key(
                |(rank, index)| {
                    let function = &self.outline.functions[*index];
                    let likeness = signature::likeness(self.task, self.language, function);
                    let name = Reverse(signature::name_rank(self.task, function));
                    (
                        rank.freshness,
                        rank.takes_case,
                        rank.is_not_test,
                        rank.recurses,
                        name,
                        likeness,
                        rank.clone(),
                    )
                },
            );
        let mut note = None;
        let (rank, root) = match (self.task.form, entry, function) {
            (_, Some(entry), _) if entry.0.is_course_driver && !self.has_stated_call() => entry,
            (Some(Form::Program), Some(entry), _) | (None, Some(entry), None) => entry,
            (Some(Form::Function), _, Some((rank, index))) | (None, None, Some((rank, index))) => {
                (rank, Root::Function(index))
            }
            (None, Some(entry), Some((rank, index))) => {
                if self.is_program(&entry, &rank, index) {
                    let has_arguments =
                        matches!(entry.1, Root::Entry(index) if self.outline.entries[index].reads_arguments);
                    let is_ignored =
                        !entry.0.takes_case && !has_arguments && !self.outline.functions[index].is_nested;
                    note = is_ignored.then(|| self.why_not_called(index));
                    entry
                } else {
                    (rank, Root::Function(index))
                }
            }
            _ => return Err(self.nowhere_to_start()),
        };
        let mut binding = None;
        if let Root::Function(index) = root
            && !self.task.drivers.contains_key(&self.language)
            && self.task.calls_functions(self.language)
        {
            let function = &self.outline.functions[index];
            let mismatch = || {
                signature::signature_mismatch(
                    self.task,
                    self.language,
                    &self.code.sources,
                    self.outline,
                    Some(function),
                )
            };
            binding = Some(self.binding(function).ok_or_else(mismatch)?);
        }
        let needed = self.outline.files_needed(root);
        let others = entries.into_iter().chain(functions.into_iter().map(Root::Function));
        let mut rivals: Vec<usize> = others.map(|other| self.file(other)).collect();
        rivals.retain(|file| !needed.contains(file) && *file < self.code.own);
        rivals.sort_unstable();
        rivals.dedup();
        Ok(Found { root, binding, file: self.file(root), rank, rivals, note })
    }

    fn has_stated_call(&self) -> bool {
        let contract = self.task.contract(self.language);
        self.task.form == Some(Form::Function) && contract.call.is_some() && !contract.has_default_call
    }

    /// How the harness would call `function`, if it can.
    pub fn binding(&self, function: &Function) -> Option<Binding> {
        let Self { task, language, code, outline } = *self;
        let binder = Binder { language, sources: &code.sources, outline, example: &task.example };
        binder.bind(task.contract(language), function)
    }

    fn takes_call(&self, function: &Function) -> bool {
        match self.task.drivers.contains_key(&self.language) {
            true => signature::fits(self.task, self.language, function),
            false => self.binding(function).is_some(),
        }
    }

    /// The student's functions that have one of the required names.
    fn named_functions(&self) -> Vec<usize> {
        if self.task.form != Some(Form::Function) && !self.task.calls_functions(self.language) {
            return Vec::new();
        }
        let functions = self.outline.functions.iter().enumerate();
        let named = functions.filter(|(_, function)| {
            function.file < self.code.own && signature::name_rank(self.task, function).is_some()
        });
        named.map(|(index, _)| index).collect()
    }

    /// With both an entry point and the function there, whether to run the entry point.
    fn is_program(&self, (entry, root): &(Rank, Root), function: &Rank, index: usize) -> bool {
        let file = self.outline.functions[index].file;
        let uses_it = self.outline.files_needed(*root).contains(&file);
        let is_apart = self.file(*root) != file;
        if entry.freshness < function.freshness || !uses_it && !entry.mentions_exercise && function.takes_case
        {
            return false;
        }
        if !function.takes_case {
            return true;
        }
        if is_apart && !entry.is_not_test && function.is_not_test {
            // A test that reads files of its own is a demo.
            let text = &self.code.sources[self.file(*root)].text;
            let mut readers = READERS.iter().copied().chain([&*self.task.input_file]);
            return entry.takes_case && readers.any(|reader| text.contains(reader));
        }
        entry.takes_case && (uses_it || entry.is_named_for_exercise) && !self.reads_only_a_sample(*root)
    }

    /// Whether it names a data file of its own, and shows no sign of reading the case.
    fn reads_only_a_sample(&self, root: Root) -> bool {
        let needed = self.outline.files_needed(root);
        let says = |word: &&str| needed.iter().any(|&file| self.code.sources[file].text.contains(word));
        self.task.contract(self.language).layout.reads_stdin_only()
            && [".txt\"", ".txt'", ".csv\"", ".csv'"].iter().any(says)
            && !READERS.iter().any(says)
            && !says(&&*self.task.input_file)
    }

    fn why_not_called(&self, index: usize) -> String {
        let expected = signature::expected(self.task, self.language).unwrap_or_default();
        format!(
            "This was run as a whole program, but it seems to read no input. To have your function called \
             instead, write `{expected}` in place of `{}`.",
            self.outline.functions[index].signature
        )
    }

    fn file(&self, root: Root) -> usize {
        match root {
            Root::Entry(index) => self.outline.entries[index].file,
            Root::Function(index) => self.outline.functions[index].file,
        }
    }

    fn rank(&self, root: Root) -> Rank {
        let Self { task, outline, code, .. } = self;
        let file = self.file(root);
        let path = &code.sources[file].path;
        let needed = outline.files_needed(root);
        let has_keyword = |text: &str| {
            let text = signature::plain_name(text);
            task.keywords.iter().any(|word| text.contains(signature::plain_name(word).trim_end_matches('s')))
        };
        let is_named_for_exercise = needed.iter().any(|&file| has_keyword(&code.sources[file].path));
        let mut functions = needed.iter().flat_map(|&file| outline.functions_in(file));
        let has_function = functions.any(|function| signature::name_rank(task, function).is_some());
        let (takes_case, is_imported) = match root {
            Root::Entry(index) => {
                let entry = &outline.entries[index];
                let reads_name =
                    entry.reads_arguments && !task.contract(self.language).layout.arguments.is_empty();
                (entry.reads_input || reads_name, entry.is_imported)
            }
            Root::Function(index) => (self.takes_call(&outline.functions[index]), false),
        };
        // A library of the course's may have a demo of its own.
        let is_library = is_imported && needed.iter().all(|&file| file >= code.own);
        Rank {
            is_course_driver: file >= code.own && !is_library,
            freshness: Reverse(if file < code.own {
                path::staleness(path)
            } else {
                usize::from(is_library) * 9
            }),
            is_not_test: !path::is_test(path),
            mentions_exercise: is_named_for_exercise
                || has_function
                || needed.iter().any(|&file| has_keyword(&code.sources[file].text)),
            takes_case,
            is_named_for_exercise,
            is_not_imported: !is_imported,
            recurses: outline.recursion(root) != Recursion::Absent,
            parses: outline.unparsed.iter().all(|error| error.file != *path),
            version: path::version(path),
            is_main: matches!(
                path::stem(path).to_lowercase().as_str(),
                "main" | "__main__" | "index" | "app"
            ),
            depth: Reverse(path.matches('/').count()),
        }
    }

    fn nowhere_to_start(&self) -> Diagnostic {
        let Self { task, language, code, outline } = *self;
        let own = &code.sources[..code.own];
        if own.iter().all(|source| source.text.trim().is_empty()) {
            return Diagnostic { message: format!("{} is empty", own[0].path), ..Diagnostic::default() };
        }
        let entry_point = match language {
            Language::Python | Language::JavaScript => "no code outside a function",
            Language::Matlab => "no script",
            Language::Java => "no main method",
            Language::C | Language::Cpp | Language::Rust => "no main function",
        };
        let takes_function =
            task.form != Some(Form::Program) && signature::expected(task, language).is_some();
        if !takes_function && task.form != Some(Form::Function) {
            let detail = "This exercise needs a whole program, which reads the input and prints the answer.";
            let message = format!("there is nothing to run: {entry_point}");
            return Diagnostic { message, location: None, detail: detail.to_owned() };
        }
        let wanted = signature::plain_name(task.functions.first().map_or("", String::as_str));
        let functions = outline.functions.iter().rev().filter(|function| function.file < code.own);
        let nearest = functions.filter(|function| function.name != "main").max_by_key(|function| {
            let likeness = strsim::jaro_winkler(&wanted, &signature::plain_name(&function.name));
            (likeness > 0.85, self.takes_call(function), (likeness * 100.0) as u32)
        });
        let mut diagnostic =
            signature::signature_mismatch(task, language, &code.sources, self.outline, nearest);
        if task.form.is_none() {
            diagnostic.message += &format!(", and {entry_point} to run instead");
        }
        diagnostic
    }
}
