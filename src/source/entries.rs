//! Where a program can start, and whether it then reads input.
//!
//! A Python file that ends in `print(solve(read()))` is an entry point, since its top level calls something.
//! It reads input if `read`, or anything else that it reaches, uses a name such as `input` in the library's
//! sense.

use std::collections::HashSet;

use super::facts::{Facts, How, ScopeRole, Term, Use};
use super::graph::Graph;
use super::resolve::{Referent, Resolver, SearchIn, UseSite};
use super::{EntryPoint, Function, functions_of};
use crate::model::Language;

/// Calls that prepare a file without making it a program.
const PREPARATIONS: &[&str] = &["setrecursionlimit", "stack_size", "freeze", "defineProperty", "setrlimit"];

/// The library's names for reading standard input or a file. Those that need a stream, which may be
/// a string, are left out: the stream's own name tells.
fn input_words(language: Language) -> &'static str {
    match language {
        Language::Python => {
            "input raw_input stdin open fileinput read_text loadtxt genfromtxt read_csv fdopen \
             __stdin__ FileIO read_bytes read"
        }
        Language::Java => "in File FileReader FileInputStream Files console readln showInputDialog",
        Language::C | Language::Cpp => {
            "scanf scanf_s getchar gets gets_s read stdin cin wcin fopen fopen_s freopen fdopen \
             ifstream fstream getchar_unlocked"
        }
        Language::Rust => "stdin read_to_string File read_line",
        Language::JavaScript => {
            "stdin readFileSync readFile readSync createReadStream createInterface openStdin questionInt \
             questionFloat prompt question"
        }
        Language::Matlab => {
            "input fopen fgetl fgets fscanf textscan fread fileread dlmread csvread load importdata \
             readmatrix readlines readtable readcell xlsread textread stdin scanf uigetfile inputdlg"
        }
    }
}

/// The library's names for the program's arguments.
fn argument_words(language: Language) -> &'static str {
    match language {
        Language::Python => "argv parse_args",
        Language::JavaScript | Language::Matlab => "argv",
        Language::Rust => "args",
        Language::Java | Language::C | Language::Cpp => "",
    }
}

pub fn find(facts: &Facts, functions: &[Function]) -> Vec<EntryPoint> {
    let mut imported = HashSet::new();
    for file in 0..facts.files.len() {
        imported.extend(facts.imported_by(file));
        if facts.language == Language::Matlab && facts.files.len() > 1 {
            imported.extend(Resolver::new(facts, file).named_by(file, SearchIn::Any));
        }
    }
    let mut entries = Vec::new();
    for file in 0..facts.files.len() {
        let own = functions_of(functions, file).map(|index| (index, &functions[index]));
        let search = FileSearch {
            resolver: Resolver::new(facts, file),
            file,
            functions: own.filter(|(_, function)| !function.is_nested).collect(),
            is_imported: imported.contains(&file),
        };
        match facts.language {
            Language::Python | Language::JavaScript => entries.extend(search.script()),
            Language::Matlab => entries.extend(search.matlab_program()),
            Language::Java | Language::C | Language::Cpp | Language::Rust => entries.extend(search.mains()),
        }
    }
    entries
}

/// The search for one file's entry points.
struct FileSearch<'a> {
    resolver: Resolver<'a>,
    file: usize,
    /// Its outermost functions, each with its index in the outline.
    functions: Vec<(usize, &'a Function)>,
    is_imported: bool,
}

impl FileSearch<'_> {
    fn script(&self) -> Option<EntryPoint> {
        let entry = self.entry(None);
        let top = self.resolver.facts.starts(self.file, None);
        let acts = top.into_iter().any(|id| does_something(&self.resolver, id));
        (acts || entry.reads_input || entry.reads_arguments).then_some(entry)
    }

    fn matlab_program(&self) -> Option<EntryPoint> {
        let top = self.resolver.scope(self.resolver.facts.files[self.file].top);
        let names: HashSet<&String> = self.functions.iter().map(|(_, function)| &function.name).collect();
        let has_variables = top.bindings.keys().any(|name| !names.contains(name));
        let is_unparsed = top.unread.is_some() && self.functions.is_empty();
        if !top.uses.is_empty() || has_variables || is_unparsed {
            return Some(self.entry(None));
        }
        let &(index, first) = self.functions.first()?;
        let needs_arguments = first.parameters.iter().any(|parameter| !parameter.optional);
        if self.is_imported || first.owner.is_some() || needs_arguments {
            return None;
        }
        // One that counts its arguments is a program only if it can fetch them itself.
        let entry = self.entry(Some(index));
        (first.parameters.is_empty() || entry.reads_input).then_some(entry)
    }

    fn mains(&self) -> Vec<EntryPoint> {
        let facts = self.resolver.facts;
        let mut entries = Vec::new();
        let is_parsed = self.functions.iter().any(|(_, function)| function.name == "main");
        if facts.files[self.file].has_main && !is_parsed {
            entries.push(EntryPoint { reads_input: true, ..self.entry(None) });
        }
        for &(index, function) in &self.functions {
            if is_main(facts.language, function) {
                entries.push(self.entry(Some(index)));
            }
        }
        entries
    }

    fn entry(&self, function: Option<usize>) -> EntryPoint {
        let (resolver, facts) = (&self.resolver, self.resolver.facts);
        let graph = Graph::from(resolver, &facts.starts(self.file, function));
        let uses_any = |words: &str| {
            let words: Vec<&str> = words.split_whitespace().collect();
            graph.reached().any(|id| uses_library(resolver, id, &words))
        };
        let mut reads_input = uses_any(input_words(facts.language));
        if facts.language == Language::Java {
            reads_input &= graph.reached().any(|id| takes_from_stream(facts, id));
        }
        let mut reads_arguments = uses_any(argument_words(facts.language));
        if let Some(main) = function.filter(|_| facts.language != Language::Matlab) {
            reads_arguments |= uses_last_parameter(facts, facts.function_scopes[main]);
        }
        EntryPoint { file: self.file, function, reads_input, reads_arguments, is_imported: self.is_imported }
    }
}

fn is_main(language: Language, function: &Function) -> bool {
    let takes_strings = |kind: &String| kind.contains("String") && kind.ends_with([']', '.']);
    match (language, &function.parameters[..]) {
        (Language::Java, []) => function.name == "main",
        (Language::Java, [arguments]) => {
            function.name == "main" && arguments.kind.as_ref().is_some_and(takes_strings)
        }
        (Language::Java, _) => false,
        _ => matches!(&*function.name, "main" | "_tmain") && function.owner.is_none(),
    }
}

/// Top-level code that only defines things and gives them values is a library.
fn does_something(resolver: &Resolver, id: usize) -> bool {
    let acts = |used: &Use| match used.how {
        How::Call(_) if used.assigned => resolver
            .callees(id, used)
            .iter()
            .any(|&(callee, _)| resolver.scope(callee).role != ScopeRole::Class),
        How::Call(_) => !used.term.last_name().is_some_and(|name| PREPARATIONS.contains(&name)),
        _ => false,
    };
    resolver.scope(id).uses.iter().any(|used| !used.dead && acts(used))
}

/// Java's demos often open a `Scanner` and never read from it.
fn takes_from_stream(facts: &Facts, id: usize) -> bool {
    let verbs = "next hasNext read lines tokens findAll findIn findWithin forEachRem transferTo showInput";
    let takes = |used: &Use| match &used.term {
        Term::Member(_, name) => verbs.split(' ').any(|verb| name.starts_with(verb)),
        term => term.last_name().is_some_and(|name| name.starts_with("read")),
    };
    facts.scopes[id].uses.iter().any(|used| !used.dead && !used.pauses && takes(used))
}

/// Whether the scope `id` uses one of `words` in the library's sense, and not for something of the student's.
fn uses_library(resolver: &Resolver, id: usize, words: &[&str]) -> bool {
    for used in resolver.scope(id).uses.iter().filter(|used| !used.dead && !used.pauses) {
        let name = match &used.term {
            Term::Member(class, new) if new == "new" => match &**class {
                Term::Typed(kind) => Some(Resolver::class_in(kind)),
                _ => None,
            },
            term => term.last_name(),
        };
        if !name.is_some_and(|name| words.contains(&name)) {
            continue;
        }
        let is_called = matches!(used.how, How::Call(_));
        let referents = resolver.referents(&used.term, UseSite::new(id, used.at, is_called));
        let is_own = referents
            .iter()
            .any(|it| matches!(it, Referent::Code(_) | Referent::Object(_) | Referent::Guess(_)));
        let is_variable = matches!(used.term, Term::Name(_)) && referents == [Referent::Unknown];
        if !is_own && (is_called || !is_variable) {
            return true;
        }
    }
    false
}

fn uses_last_parameter(facts: &Facts, main: usize) -> bool {
    let Some(arguments) = facts.scopes[main].parameters.last() else { return false };
    facts.scopes[main].uses.iter().any(|used| used.term == Term::name(&arguments.name))
}
