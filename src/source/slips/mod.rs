//! The small edits that might mend a program, each with how likely it is to. Nothing here runs anything.
//!
//! Take `if row > len(grid): return`, which crashed with an index out of range. `operators` offers `>=` for
//! `>`, with a high weight since indices start at 0, and `<` with a low one. `operands` offers `col` for
//! `row` and `len(grid) - 1`. The named mistake `off-edge` then favours the edits of the kind `Bound`.
//!
//! Code that does not build has no sound tree. There `punctuation`, `blocks` and `names` work on its words,
//! starting from the line of the complaint.

mod blocks;
mod code;
mod edit;
mod names;
mod operands;
mod operators;
mod punctuation;
mod returns;
mod rewrites;
mod statements;
mod syntax;
#[cfg(test)]
mod tests;

use std::collections::HashSet;
use std::ops::Range;

pub use code::ErrorMessage;
pub use edit::{Change, Edit};
pub use names::known_words;

use super::read;
use crate::model::{Language, Source};
use crate::puzzle::MistakeKind;
use code::CodeLines;
use edit::EditKind;
use syntax::SyntaxTree;

/// A longer file is data or a library, and would take seconds to parse for each edit.
const MOST_BYTES: usize = 60_000;
/// An edit of at least this weight is tried even if our grammar rejects the result.
const SURE: f32 = 4.0;

/// What is known of how a program fails.
#[derive(Default)]
pub struct Symptoms {
    /// The compiler's words, or those of the first crash.
    pub complaint: Option<ErrorMessage>,
    pub builds: bool,
    /// The names of its mistakes.
    pub mistakes: Vec<String>,
    /// The names of the functions that never run.
    pub unreached: Vec<String>,
    /// Only a function is called, so the code outside any function hardly matters.
    pub is_function: bool,
}

/// The edits of one file, likeliest first. No two give the same text.
pub fn edits(language: Language, source: &Source, symptoms: &Symptoms) -> Vec<Edit> {
    if source.text.len() > MOST_BYTES {
        return Vec::new();
    }
    let Some((tree, _)) = read::syntax_tree(language, &source.text) else { return Vec::new() };
    let syntax = SyntaxTree::new(language, source, tree.root_node());
    let code = CodeLines::new(language, source, symptoms.complaint.as_ref(), syntax.first_error());

    let mut of_meaning = rewrites::of_meaning(&code);
    of_meaning.extend(operators::edits(&syntax));
    of_meaning.extend(operands::edits(&syntax));
    of_meaning.extend(statements::edits(&syntax));
    for edit in &mut of_meaning {
        edit.weight *= match symptoms.builds {
            true => relevance(edit, &code, &syntax, symptoms),
            false => code.nearness(code.line_at(edit.bytes.start)) / 2.0,
        };
    }

    let mut all = of_meaning;
    // A compiler would have caught a misspelt name.
    if !symptoms.builds || matches!(language, Language::Python | Language::JavaScript | Language::Matlab) {
        all.extend(names::edits(&code));
    }
    all.extend(rewrites::for_complaint(&code));
    if !symptoms.builds {
        all.extend(punctuation::edits(&code));
        all.extend(blocks::edits(&code));
    }
    all.sort_by(|a, b| b.weight.total_cmp(&a.weight));
    let mut seen = HashSet::new();
    all.retain(|edit| edit.smallest(&source.text).is_some_and(|smallest| seen.insert(smallest)));
    all
}

/// Whether the edited text is worth a build. Parsing costs a hundredth of one.
pub fn may_build(language: Language, edit: &Edit, edited: &str) -> bool {
    edit.weight >= SURE || parses(language, edited)
}

fn parses(language: Language, text: &str) -> bool {
    read::syntax_tree(language, text).is_some_and(|(tree, _)| !tree.root_node().has_error())
}

/// How much an edit's place and kind fit the way in which a program that builds fails.
fn relevance(edit: &Edit, code: &CodeLines, syntax: &SyntaxTree, symptoms: &Symptoms) -> f32 {
    let mut factor = match syntax.function_at(edit.bytes.start) {
        Some(function) if symptoms.unreached.contains(&function.name) => 0.1,
        Some(function) if function.is_recursive => 1.5,
        Some(function) if function.name == "main" => 0.6,
        Some(_) => 1.0,
        None if symptoms.is_function => 0.2,
        None => 0.6,
    };
    if repeats_a_call(edit, syntax) {
        factor /= 10.0;
    }
    if code.blamed == Some(code.line_at(edit.bytes.start)) {
        factor *= 2.5;
    }
    if symptoms.mistakes.iter().any(|mistake| usual_causes(mistake).contains(&edit.kind)) {
        factor *= 2.5;
    }
    factor
}

/// Whether an edit makes a recursive call the same as another, or as the call that it is in.
fn repeats_a_call(edit: &Edit, syntax: &SyntaxTree) -> bool {
    let is_around = |call: &&Range<usize>| call.start < edit.bytes.start && edit.bytes.end < call.end;
    let Some(call) = syntax.recursive_calls.iter().rfind(is_around) else { return false };
    let part = |bytes: Range<usize>| syntax.source.get(bytes).unwrap_or_default();
    let edited = [part(call.start..edit.bytes.start), &edit.text, part(edit.bytes.end..call.end)].concat();
    let stands_still = syntax.function_at(call.start).is_some_and(|function| {
        edited.replace(' ', "").ends_with(&format!("({})", function.parameters.join(",")))
    });
    stands_still || syntax.recursive_calls.iter().any(|other| part(other.clone()) == edited)
}

/// The kinds of edit that most often mend a program with this mistake.
fn usual_causes(mistake: &str) -> &'static [EditKind] {
    use MistakeKind::*;
    let Some(mistake) = MistakeKind::named(mistake) else { return &[] };
    match mistake {
        OffEdge | WrapsEdge | SkipsBorder | DigitRange => &[EditKind::Bound],
        AssumesSquare | NoRowCheck | NoColumnCheck | NoBoxCheck => &[EditKind::Name],
        MissingDirection | Diagonal | Gap | WrongConnectivity | WrongDisk => &[EditKind::Step],
        NoBaseCase => &[EditKind::Step, EditKind::Return],
        ResultDropped => &[EditKind::Return],
        WrongPeg | EmptyPeg | LargerOnSmaller => &[EditKind::Order],
        Unfinished | NotMinimal => &[EditKind::Bound, EditKind::Return],
        NoVisitedMark | NoUndo | DeadEndsMarked | ThroughWall => &[EditKind::Value],
        IgnoresInput | CountsCells | ClueChanged => &[],
    }
}
