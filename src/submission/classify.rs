//! Sorting what was handed in: code by language, data, and the course's own files in their places.

use std::collections::BTreeMap;

use super::extract;
use crate::language::BuildError;
use crate::model::path;
use crate::model::{FileBytes, Language, Source};
use crate::text::{clip, list};

const DATA: &[&str] = &["txt", "csv", "tsv", "dat", "in", "json", "xlsx", "xls", "mat", "toml"];
/// Data is written again before every case, so there is little of it.
const MOST_DATA_FILES: usize = 32;
const MOST_DATA_BYTES: usize = 1 << 20;

/// A submission's files in one language.
#[derive(Default)]
pub(super) struct Code {
    /// The student's, then the course's.
    pub sources: Vec<Source>,
    /// How many of them are the student's.
    pub own: usize,
    pub notes: Vec<String>,
}

/// The student's files, less their copies of the course's.
pub(super) fn own_files<'a>(files: &'a [FileBytes], provided: &[FileBytes]) -> Vec<&'a FileBytes> {
    let is_replaced =
        |file: &FileBytes| provided.iter().any(|theirs| path::is_copy_of(&file.path, &theirs.path));
    files.iter().filter(|file| !is_replaced(file)).collect()
}

/// Each language in which the student wrote something.
pub(super) fn code(
    files: &[FileBytes],
    provided: &[FileBytes],
) -> Result<BTreeMap<Language, Code>, BuildError> {
    let own = own_files(files, provided);
    let mut found: BTreeMap<Language, Code> = BTreeMap::new();
    let mut unreadable = None;
    for file in &own {
        let Some(language) = Language::of_file(&file.path) else { continue };
        match extract::code(&file.path, &file.bytes) {
            Ok(mut sources) => {
                // A module that a notebook writes may have been handed in as well.
                sources
                    .retain(|source| source.path == file.path || own.iter().all(|it| it.path != source.path));
                found.entry(language).or_default().sources.append(&mut sources);
            }
            Err(why) => unreadable = unreadable.or(Some(why)),
        }
    }
    add_disguised(&mut found, &own);
    if found.is_empty() {
        return Err(no_code(files, provided, unreadable));
    }
    for (&language, code) in &mut found {
        add_headers_and_provided(code, language, &own, provided);
    }
    Ok(found)
}

/// Adds the code that was saved under the wrong ending.
fn add_disguised(found: &mut BTreeMap<Language, Code>, own: &[&FileBytes]) {
    // Beside real sources, a text file that looks like code is more likely a report that quotes it.
    let has_code = found.values().flat_map(|code| &code.sources).any(|source| !source.text.trim().is_empty());
    for file in own.iter().filter(|file| !has_code || Language::of_file(path::stem(&file.path)).is_some()) {
        let Some((language, source)) = extract::in_disguise(file) else { continue };
        let code = found.entry(language).or_default();
        if code.sources.iter().all(|other| other.path != source.path) {
            code.notes.push(format!(
                "{} was read as {}: save it as {}.",
                file.path,
                language.title(),
                source.path
            ));
            code.sources.push(source);
        }
    }
}

/// Adds the student's headers, and then the course's files, in the folder of the student's likeliest source.
fn add_headers_and_provided(code: &mut Code, language: Language, own: &[&FileBytes], provided: &[FileBytes]) {
    let is_header = |file: &str| matches!(language, Language::C | Language::Cpp) && path::is_header(file);
    for header in own.iter().filter(|file| is_header(&file.path)) {
        code.sources.extend(extract::code(&header.path, &header.bytes).unwrap_or_default());
    }
    code.own = code.sources.len();

    let paths = code.sources.iter().map(|source| source.path.as_str());
    let likeliest = paths.min_by_key(|it| (path::staleness(it), path::is_test(it), it.matches('/').count()));
    let home = path::folder(likeliest.unwrap_or_default()).to_owned();
    for file in provided {
        if Language::of_file(&file.path) == Some(language) || is_header(&file.path) {
            code.sources
                .extend(extract::code(&format!("{home}{}", file.path), &file.bytes).unwrap_or_default());
        }
    }
}

fn no_code(files: &[FileBytes], provided: &[FileBytes], unreadable: Option<String>) -> BuildError {
    let own = own_files(files, provided);
    let shown = if own.is_empty() { files.iter().collect() } else { own };
    let mut paths: Vec<String> = shown.iter().take(4).map(|file| clip(&file.path, 60)).collect();
    if shown.len() > paths.len() {
        paths.push(format!("{} more", shown.len() - paths.len()));
    }
    let is_course_code = |file: &FileBytes| {
        Language::of_file(&file.path).is_some()
            && provided.iter().any(|theirs| path::is_copy_of(&file.path, &theirs.path))
    };
    let reason = match files.iter().find(|file| is_course_code(file)) {
        Some(copy) => format!("the only code is in {}, which the course's own file replaces", copy.path),
        None => format!(
            "no source code in a language that can be graded was handed in, only {}",
            list(paths, "and")
        ),
    };
    BuildError::NeedsReview(None, unreadable.unwrap_or(reason))
}

/// The files to lay in the working folder, as a program started in `home` would find them.
pub(super) fn data(
    files: &[FileBytes],
    provided: &[FileBytes],
    sources: &[Source],
    home: &str,
) -> Vec<FileBytes> {
    let is_code = |path: &str| Language::of_file(path).is_some() || path::is_header(path);
    let is_named = |path: &str| sources.iter().any(|source| names(&source.text, path));
    let mut own = own_files(files, provided);
    own.retain(|file| {
        !is_code(&file.path) && (DATA.contains(&&*path::ending(&file.path)) || is_named(&file.path))
    });
    own.retain(|file| !runs_unasked(&file.path));
    own.sort_by_cached_key(|file| (!is_named(&file.path), !file.path.starts_with(home)));
    let mut data: Vec<FileBytes> = provided.iter().filter(|file| !is_code(&file.path)).cloned().collect();
    let mut room = MOST_DATA_BYTES;
    for file in own.into_iter().take(MOST_DATA_FILES) {
        let path = file.path.strip_prefix(home).unwrap_or(&file.path);
        if file.bytes.len() <= room && !data.iter().any(|other| path::clash(&other.path, path)) {
            room -= file.bytes.len();
            data.push(FileBytes { path: path.to_owned(), bytes: file.bytes.clone() });
        }
    }
    data
}

/// Whether code holds the name of a file, and so may open it.
pub(super) fn names(code: &str, file: &str) -> bool {
    code.contains(path::file_name(file))
}

/// Octave runs these when it finds them in its working folder.
fn runs_unasked(path: &str) -> bool {
    let ending = path::ending(path);
    matches!(path::file_name(path), "PKG_ADD" | "PKG_DEL") || ending == "oct" || ending.starts_with("mex")
}
