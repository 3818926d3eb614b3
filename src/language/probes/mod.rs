//! Makes a program report its own calls, by probes that are placed from its syntax tree.
//!
//! A probe stands where a function starts and wherever it returns, on the same line, so no line moves:
//!
//! ```text
//! function half(n) { return n / 2; }
//! function half(n) { const call = enter(0, n); return leave(call, n / 2); }
//! ```
//!
//! Probes do nothing unless `TRACE_FILE` lies in the working folder. So one build serves both to grade a
//! correct program and to trace it. They write to standard output, where `trace::CallTree` reads them, and so
//! each of the student's prints keeps its place among the calls.

mod body;
mod c;
mod java;
pub(super) mod javascript;
mod matlab;
mod python;
mod rust;
mod syntax;

use std::ops::Range;

use self::syntax::{ProbeSyntax, ProbedFunction};
use super::Program;
use super::edits::{Edits, descendants};
use crate::model::Language;
use crate::source::{self, Recursion, Root};
use crate::trace::Site;

/// In the working folder. Its length is the most calls to report, after which the program is ended.
pub(super) const TRACE_FILE: &str = ".gradewright-trace";

/// Which functions get a probe.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Reach {
    /// The required function, and those that may call themselves by the syntax tree.
    Cycles,
    All,
}

/// A copy of a program, with probes.
pub struct Probed {
    pub program: Program,
    pub reach: Reach,
    /// For each cycle of calls that runs through code without a probe, the sites that lie on it.
    pub hidden_cycles: Vec<Vec<usize>>,
    /// Whether any source differs from the student's.
    pub is_edited: bool,
}

fn syntax(language: Language) -> &'static dyn ProbeSyntax {
    match language {
        Language::Python => &python::Python,
        Language::Java => &java::Java,
        Language::C | Language::Cpp => &c::Native,
        Language::Rust => &rust::Rust,
        Language::JavaScript => &javascript::JavaScript,
        Language::Matlab => &matlab::Matlab,
    }
}

pub fn place(program: &Program, reach: Reach) -> Probed {
    let cycles = program.outline.cycles(program.root);
    let mut placer = Placer { original: program, probed: program.clone(), reach, sites: Vec::new() };
    let calls: Vec<(usize, usize)> = cycles.concat();
    let mut probed_calls = Vec::new();
    for file in program.outline.files_needed(program.root) {
        let in_file: Vec<usize> = calls.iter().filter(|call| call.0 == file).map(|call| call.1).collect();
        probed_calls.extend(placer.probe_file(file, &in_file));
    }

    let mut hidden_cycles = Vec::new();
    for cycle in &cycles {
        let probed = |call: &(usize, usize)| probed_calls.iter().find(|it| (it.file, it.at) == *call);
        if !cycle.iter().all(|call| probed(call).is_some_and(|it| it.is_direct)) {
            hidden_cycles.push(cycle.iter().filter_map(probed).map(|it| it.site).collect());
        }
    }
    let hides_output = program.language == Language::Matlab
        && program.sources.iter().any(|source| source.text.contains("evalc"));
    if hides_output || matches!(program.outline.recursion(program.root), Recursion::Unknown(_)) {
        hidden_cycles.push(Vec::new());
    }
    let Placer { mut probed, sites, .. } = placer;
    let is_edited = probed.sources != program.sources;
    probed.sites = sites;
    Probed { program: probed, reach, hidden_cycles, is_edited }
}

/// A call on a cycle, inside a function that has a probe.
struct ProbedCall {
    file: usize,
    at: usize,
    site: usize,
    /// It is not in a lambda with no name or in a constructor's initialisers, where it might recurse unseen.
    is_direct: bool,
}

struct Placer<'a> {
    original: &'a Program,
    probed: Program,
    reach: Reach,
    sites: Vec<Site>,
}

impl Placer<'_> {
    /// `calls` are the bytes at which the file makes a call on a cycle. Gives those that are in a function
    /// with a probe.
    fn probe_file(&mut self, file: usize, calls: &[usize]) -> Vec<ProbedCall> {
        let (language, source) = (self.original.language, &self.original.sources[file]);
        let required = match self.original.root {
            Root::Function(function) => Some(&self.original.outline.functions[function]),
            Root::Entry(_) => None,
        };
        let required = required.filter(|function| function.file == file);
        if self.reach == Reach::Cycles && calls.is_empty() && required.is_none() {
            return Vec::new();
        }
        let Some((tree, text)) = source::syntax_tree(language, &source.text) else { return Vec::new() };
        let syntax = syntax(language);
        let mut nodes = descendants(tree.root_node(), |_| true);
        nodes.retain(|node| node.is_named() && syntax.function_kinds().contains(&node.kind()));
        // Innermost first, so that where two functions end at one byte, the inner one is closed first.
        nodes.reverse();
        // The callback of a `map` or an `any` has no name, and its calls are those of the function around it.
        let read =
            |&node: &_| syntax.read(node, &text).filter(|it| !it.node.has_error() && !it.name.is_empty());
        let functions: Vec<ProbedFunction> = nodes.iter().filter_map(read).collect();
        let around = |at: usize| functions.iter().position(|it| it.node.byte_range().contains(&at));
        let owners: Vec<Option<usize>> = calls.iter().map(|&at| around(at)).collect();

        let (mut edits, mut probed) = (Edits::default(), Vec::new());
        for (index, function) in functions.iter().enumerate() {
            let is_required = required
                .is_some_and(|it| it.name == function.name && it.bytes.contains(&function.body.start_byte()));
            let is_wanted = self.reach == Reach::All || is_required || owners.contains(&Some(index));
            if !is_wanted {
                continue;
            }
            let site = self.sites.len();
            syntax.probe(function, site, &mut edits);
            self.sites.push(Site {
                file: source.path.clone(),
                lines: lines(&source.text, function.node.byte_range()),
                parameters: function.parameters.iter().map(|it| it.name.to_owned()).collect(),
                body: body::read(function, syntax, &self.original.outline),
                name: function.name.to_owned(),
            });
            for (&at, _) in calls.iter().zip(&owners).filter(|(_, owner)| **owner == Some(index)) {
                let innermost = nodes.iter().find(|node| node.byte_range().contains(&at));
                let is_direct = innermost == Some(&function.node) && function.body.byte_range().contains(&at);
                probed.push(ProbedCall { file, at, site, is_direct });
            }
        }
        self.apply(file, edits);
        probed
    }

    fn apply(&mut self, file: usize, mut edits: Edits) {
        if edits.is_empty() {
            return;
        }
        self.probed.sources[file].text = edits.apply_to_all(&self.original.sources[file].text);
        for function in self.probed.outline.functions.iter_mut().filter(|function| function.file == file) {
            function.bytes = edits.moved(function.bytes.start)..edits.moved(function.bytes.end);
        }
    }
}

fn lines(text: &str, bytes: Range<usize>) -> [usize; 2] {
    let before = |at: usize| text.get(..at).unwrap_or(text);
    [before(bytes.start), before(bytes.end).trim_end()].map(|text| text.matches('\n').count() + 1)
}
