//! Sorting what was handed in: code by language, data, and the course's own files in their places.

use std::collections::BTreeMap;

use super::extract;
use crate::language::BuildError;
use crate::model::path;
use crate::model::{FileBytes, Language, Source};
use crate::text::{clip, list};

const HEADERS: &[&str] = &["h", "hpp", "hh", "hxx", "inl", "tpp", "inc"];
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

/// The student's files, less clutter and their copies of the course's.
pub(super) fn own_files<'a>(files: &'a [FileBytes], provided: &[FileBytes]) -> Vec<&'a FileBytes> {
    let is_replaced =
        |file: &FileBytes| provided.iter().any(|theirs| path::is_copy_of(&file.path, &theirs.path));
    files.iter().filter(|file| !path::is_clutter(&file.path) && !is_replaced(file)).collect()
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
        match extract::code(file) {
            Ok(source) => found.entry(language).or_default().sources.push(source),
            Err(why) => unreadable = unreadable.or(Some(why)),
        }
    }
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
    if found.is_empty() {
        return Err(no_code(files, provided, unreadable));
    }
    for (&language, code) in &mut found {
        let is_header = |path: &str| {
            matches!(language, Language::C | Language::Cpp) && HEADERS.contains(&&*path::ending(path))
        };
        code.sources
            .extend(own.iter().filter(|file| is_header(&file.path)).flat_map(|file| extract::code(file)));
        code.own = code.sources.len();
        let paths = code.sources.iter().map(|source| source.path.as_str());
        let likeliest =
            paths.min_by_key(|path| (path::staleness(path), path::is_test(path), path.matches('/').count()));
        let home = path::folder(likeliest.unwrap_or_default()).to_owned();
        let theirs = provided
            .iter()
            .filter(|file| Language::of_file(&file.path) == Some(language) || is_header(&file.path));
        let placed = theirs
            .flat_map(extract::code)
            .map(|source| Source { path: format!("{home}{}", source.path), ..source });
        code.sources.extend(placed);
    }
    Ok(found)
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
    let is_code = |path: &str| Language::of_file(path).is_some() || HEADERS.contains(&&*path::ending(path));
    let is_named = |path: &str| sources.iter().any(|source| source.text.contains(path::file_name(path)));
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

/// Octave runs these when it finds them in its working folder.
fn runs_unasked(path: &str) -> bool {
    let ending = path::ending(path);
    matches!(path::file_name(path), "PKG_ADD" | "PKG_DEL") || ending == "oct" || ending.starts_with("mex")
}
