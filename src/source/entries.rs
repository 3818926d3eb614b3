//! Where a program can start, and whether it then reads input.

use super::facts::{Facts, How, Role, Term, Use};
use super::graph::Graph;
use super::resolve::{Resolver, Spot, Value};
use super::{Entry, Function};
use crate::model::Language;

/// Calls that prepare a file without making it a program.
const PREPARATIONS: &[&str] = &["setrecursionlimit", "stack_size", "freeze", "defineProperty", "setrlimit"];

/// The library's names for reading standard input or a file. Those that need a stream, which may be
/// a string, are left out: the stream's own name tells.
fn input_words(language: Language) -> &'static [&'static str] {
    match language {
        Language::Python => &[
            "input",
            "raw_input",
            "stdin",
            "open",
            "fileinput",
            "read_text",
            "loadtxt",
            "genfromtxt",
            "read_csv",
            "fdopen",
            "__stdin__",
            "FileIO",
            "read_bytes",
            "read",
        ],
        Language::Java => {
            &["in", "File", "FileReader", "FileInputStream", "Files", "console", "readln", "showInputDialog"]
        }
        Language::C | Language::Cpp => &[
            "scanf",
            "scanf_s",
            "getchar",
            "gets",
            "gets_s",
            "read",
            "stdin",
            "cin",
            "wcin",
            "fopen",
            "fopen_s",
            "freopen",
            "fdopen",
            "ifstream",
            "fstream",
            "getchar_unlocked",
        ],
        Language::Rust => &["stdin", "read_to_string", "File", "read_line"],
        Language::JavaScript => &[
            "stdin",
            "readFileSync",
            "readFile",
            "readSync",
            "createReadStream",
            "createInterface",
            "openStdin",
            "questionInt",
            "questionFloat",
            "prompt",
            "question",
        ],
        Language::Matlab => &[
            "input",
            "fopen",
            "fgetl",
            "fgets",
            "fscanf",
            "textscan",
            "fread",
            "fileread",
            "dlmread",
            "csvread",
            "load",
            "importdata",
            "readmatrix",
            "readlines",
            "readtable",
            "readcell",
            "xlsread",
            "textread",
            "stdin",
            "scanf",
            "uigetfile",
            "inputdlg",
        ],
    }
}

/// The library's names for the program's arguments.
fn argument_words(language: Language) -> &'static [&'static str] {
    match language {
        Language::Python => &["argv", "parse_args"],
        Language::JavaScript | Language::Matlab => &["argv"],
        Language::Rust => &["args"],
        Language::Java | Language::C | Language::Cpp => &[],
    }
}

pub fn find(facts: &Facts, functions: &[Function]) -> Vec<Entry> {
    let resolver = |file: usize| Resolver::new(facts, file);
    let mut is_imported = vec![false; facts.files.len()];
    for file in (0..facts.files.len()).filter(|_| facts.files.len() > 1) {
        let by_name =
            if facts.language == Language::Matlab { resolver(file).named_by(file) } else { Vec::new() };
        resolver(file)
            .imported_by(file)
            .into_iter()
            .chain(by_name)
            .for_each(|other| is_imported[other] = true);
    }
    let mut entries = Vec::new();
    for (file, &is_imported) in is_imported.iter().enumerate() {
        let resolver = resolver(file);
        let entry = |function: Option<usize>| {
            let graph = Graph::from(&resolver, &facts.starts(file, function));
            let main =
                function.filter(|_| facts.language != Language::Matlab).map(|it| facts.function_scopes[it]);
            let uses = |words: &[&str]| graph.reached().any(|id| uses_library(&resolver, id, words));
            let reads_input = uses(input_words(facts.language))
                && (facts.language != Language::Java
                    || graph.reached().any(|id| takes_from_stream(facts, id)));
            let reads_arguments =
                uses(argument_words(facts.language)) || main.is_some_and(|id| uses_last_parameter(facts, id));
            Entry { file, function, reads_input, reads_arguments, is_imported }
        };
        let mut own =
            functions.iter().enumerate().filter(|(_, function)| function.file == file && !function.is_nested);
        match facts.language {
            Language::Python | Language::JavaScript => {
                let entry = entry(None);
                let acts = facts.starts(file, None).into_iter().any(|id| does_something(&resolver, id));
                entries.extend((acts || entry.reads_input || entry.reads_arguments).then_some(entry));
            }
            Language::Matlab => {
                let top = resolver.scope(facts.files[file].top);
                let has_variables =
                    top.bindings.keys().any(|name| !own.clone().any(|(_, it)| it.name == *name));
                if !top.uses.is_empty()
                    || has_variables
                    || (top.unread.is_some() && own.clone().next().is_none())
                {
                    entries.push(entry(None));
                } else if let Some((index, first)) =
                    own.next().filter(|(_, first)| !is_imported && first.owner.is_none())
                    && first.parameters.iter().all(|parameter| parameter.optional)
                {
                    // One that counts its arguments is a program only if it can fetch them itself.
                    entries.extend(
                        Some(entry(Some(index)))
                            .filter(|entry| first.parameters.is_empty() || entry.reads_input),
                    );
                }
            }
            language => {
                if facts.files[file].has_main && !own.clone().any(|(_, function)| function.name == "main") {
                    entries.push(Entry { reads_input: true, ..entry(None) });
                }
                entries
                    .extend(own.filter(|(_, it)| is_main(language, it)).map(|(index, _)| entry(Some(index))));
            }
        }
    }
    entries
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
        How::Call(_) if used.assigned => {
            resolver.callees(id, used).iter().any(|&(callee, _)| resolver.scope(callee).role != Role::Class)
        }
        How::Call(_) => !used.term.last_name().is_some_and(|name| PREPARATIONS.contains(&name)),
        _ => false,
    };
    resolver.scope(id).uses.iter().any(|used| !used.dead && acts(used))
}

/// Java's demos often open a `Scanner` and never read from it.
fn takes_from_stream(facts: &Facts, id: usize) -> bool {
    let verbs = [
        "next",
        "hasNext",
        "read",
        "lines",
        "tokens",
        "findAll",
        "findIn",
        "findWithin",
        "forEachRem",
        "transferTo",
        "showInput",
    ];
    let takes = |used: &Use| match &used.term {
        Term::Member(_, name) => verbs.iter().any(|verb| name.starts_with(verb)),
        term => term.last_name().is_some_and(|name| name.starts_with("read")),
    };
    facts.scopes[id].uses.iter().any(|used| !used.dead && !used.pauses && takes(used))
}

fn uses_library(resolver: &Resolver, id: usize, words: &[&str]) -> bool {
    resolver.scope(id).uses.iter().filter(|used| !used.dead && !used.pauses).any(|used| {
        let name = match &used.term {
            Term::Member(class, new) if new == "new" => match &**class {
                Term::Typed(kind) => Some(Resolver::class_in(kind)),
                _ => None,
            },
            term => term.last_name(),
        };
        let is_own = |value: &Value| matches!(value, Value::Code(_) | Value::Object(_) | Value::Guess(_));
        name.is_some_and(|name| words.contains(&name)) && {
            let values =
                resolver.values(&used.term, Spot::new(id, used.at, matches!(used.how, How::Call(_))));
            let is_variable = matches!(used.term, Term::Name(_)) && values == [Value::Unknown];
            !values.iter().any(is_own) && (!is_variable || matches!(used.how, How::Call(_)))
        }
    })
}

fn uses_last_parameter(facts: &Facts, main: usize) -> bool {
    let Some(arguments) = facts.scopes[main].parameters.last() else { return false };
    facts.scopes[main].uses.iter().any(|used| used.term == Term::name(&arguments.name))
}
