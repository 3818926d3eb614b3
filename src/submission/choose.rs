//! Choosing the program in what a student handed in.

use super::classify;
use super::entry_point::Candidates;
use crate::exercise::Task;
use crate::language::{BuildError, Program};
use crate::model::{Diagnostic, FileBytes, Form, Language, Location, Source, path};
use crate::source::{EntryPoint, Function, Outline, Recursion, Root, Token, outline, tokens};
use crate::text::list;

/// Finds the language, the form and the place to start, whatever the files are called.
pub fn choose(files: &[FileBytes], task: &Task) -> Result<Program, BuildError> {
    if files.is_empty() {
        return Err(BuildError::Empty);
    }
    let attempts = classify::code(files, &task.provided)?.into_iter().map(|(language, code)| {
        let mut outline = outline(language, &code.sources);
        if matches!(language, Language::Python | Language::JavaScript) {
            add_unparsed_scripts(&mut outline, &code.sources);
        }
        let found = Candidates { task, language, code: &code, outline: &outline }.best();
        (language, code, outline, found)
    });
    let mut attempts: Vec<_> = attempts.collect();
    attempts.sort_by_cached_key(|(language, _, _, found)| {
        let found_rank = found.as_ref().ok().map(|found| found.rank.clone());
        std::cmp::Reverse((task.languages.contains(language), found_rank))
    });
    let others: Vec<String> = attempts
        .iter()
        .skip(1)
        .flat_map(|(_, code, _, found)| found.as_ref().map(|found| code.sources[found.file].path.clone()))
        .collect();
    let (language, code, mut outline, found) = attempts.swap_remove(0);
    if !task.languages.contains(&language) {
        return Err(BuildError::Broken(Some(language), not_allowed(language, &code.sources[0], task)));
    }
    let found = match (found, unparsed_files(&outline, &code.sources).first()) {
        (Ok(found), _) => found,
        (Err(diagnostic), None) => {
            let recurses = |index| outline.recursion(Root::Function(index)) == Recursion::Found;
            let loops = |index: usize| has_loop(&outline.functions[index], language, &code);
            let does_work = (0..outline.functions.len()).any(|index| recurses(index) || loops(index));
            let is_an_attempt = task.form != Some(Form::Program) && does_work;
            return Err(match is_an_attempt && task.calls_functions(language) {
                true => BuildError::Mismatch(language, diagnostic),
                false => BuildError::Broken(Some(language), diagnostic),
            });
        }
        // Only the language's own compiler may say that code is not valid.
        (Err(_), Some(&file)) => {
            let known = outline.entries.iter().position(|entry| entry.file == file);
            let root = Root::Entry(known.unwrap_or(outline.entries.len()));
            outline.entries.extend(known.is_none().then(|| whole_file(file)));
            let (unread, data) = (outline.unparsed.first().cloned(), Vec::new());
            return Ok(Program {
                language,
                sources: code.sources,
                data,
                outline,
                root,
                unread,
                sites: Vec::new(),
                contract: task.contract(language).clone(),
                binding: None,
                notes: code.notes,
            });
        }
    };

    let main = &code.sources[found.file].path;
    let mut notes = code.notes;
    let mut passed_over: Vec<&str> =
        found.rivals.iter().map(|&file| code.sources[file].path.as_str()).collect();
    passed_over.extend(others.iter().map(String::as_str));
    if !passed_over.is_empty() {
        let more = if passed_over.len() > 3 { " or others" } else { "" };
        notes.push(format!("Ran {main}, not {}{more}.", list(passed_over.iter().take(3), "or")));
    }
    notes.extend(found.note);
    let data = classify::data(files, &task.provided, &code.sources, path::folder(main));
    Ok(Program {
        language,
        sources: code.sources,
        data,
        outline,
        root: found.root,
        unread: None,
        sites: Vec::new(),
        contract: task.contract(language).clone(),
        binding: found.binding,
        notes,
    })
}

/// Whether it is the student's, and has a loop.
fn has_loop(function: &Function, language: Language, code: &classify::Code) -> bool {
    let text = code.sources[function.file].text.get(function.bytes.clone()).unwrap_or_default();
    function.file < code.own && tokens(language, text).iter().any(Token::starts_a_loop)
}

/// A syntax error may hide all that could be run. The interpreter explains it better than we can.
fn add_unparsed_scripts(outline: &mut Outline, sources: &[Source]) {
    if outline.entries.is_empty() {
        outline.entries = unparsed_files(outline, sources).into_iter().map(whole_file).collect();
    }
}

fn unparsed_files(outline: &Outline, sources: &[Source]) -> Vec<usize> {
    let index = |error: &Location| sources.iter().position(|source| source.path == error.file);
    outline.unparsed.iter().filter_map(index).collect()
}

fn whole_file(file: usize) -> EntryPoint {
    EntryPoint { file, function: None, reads_input: false, reads_arguments: false, is_imported: false }
}

fn not_allowed(language: Language, source: &Source, task: &Task) -> Diagnostic {
    let allowed = list(task.languages.iter().map(|language| language.title()), "or");
    let message =
        format!("{} is in {}, but this exercise must be written in {allowed}", source.path, language.title());
    Diagnostic { message, ..Diagnostic::default() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_submission_in_the_corpus_is_given_its_form() {
        let corpus = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/corpus");
        for row in std::fs::read_to_string(corpus.join("labels.tsv")).unwrap().lines().skip(1) {
            let [exercise, name, _, form, ..] = row.split('\t').collect::<Vec<_>>()[..] else {
                panic!("{row}")
            };
            let folder = corpus.join(exercise).join(name);
            let files = walkdir::WalkDir::new(&folder).into_iter().flatten().filter_map(|file| {
                let path = file.path().strip_prefix(&folder).ok()?.to_str()?.replace('\\', "/");
                Some(FileBytes { path, bytes: std::fs::read(file.path()).ok()? })
            });
            let files: Vec<FileBytes> = files.collect();
            let task = crate::exercise::Exercise::builtin(exercise).unwrap().task;
            let is_function = choose(&files, &task).unwrap().form() == Form::Function;
            assert_eq!(is_function, form == "function", "{exercise}/{name}");
        }
    }
}
