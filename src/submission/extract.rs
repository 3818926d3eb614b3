//! Source as students save it: in a notebook, in a live script, or under the wrong ending.

use super::notebook;
use crate::language::live_script_code;
use crate::model::path;
use crate::model::{FileBytes, Language, Source};
use crate::text::decode;

/// The code in a file with a language's ending, or why there is none to be had. Only a notebook gives
/// several.
pub(super) fn code(file: &str, bytes: &[u8]) -> Result<Vec<Source>, String> {
    let alone = |text: String| vec![Source { path: file.to_owned(), text }];
    let sources = match path::ending(file).as_str() {
        "ipynb" => notebook::sources(file, bytes),
        "mlx" => live_script_code(bytes).map(alone),
        _ => plain_text(bytes).map(alone).ok_or_else(|| {
            "it is not plain text, or it is UTF-16 with no byte order mark; save the code as UTF-8".to_owned()
        }),
    };
    sources.map_err(|why| format!("{file} cannot be read: {why}"))
}

fn plain_text(bytes: &[u8]) -> Option<String> {
    let text = decode(bytes);
    // DOS editors end a file with Ctrl-Z, and an interrupted save pads it with zeros.
    let text = text.trim_end_matches(['\0', '\x1a']);
    let controls = text.chars().filter(|c| c.is_control() && !c.is_whitespace() && *c != '\x1b').count();
    let is_document = text.starts_with("%PDF-") || text.starts_with("{\\rtf");
    let is_binary = controls > 2 && controls * 50 > text.len() || text.is_empty() && bytes.len() > 4;
    (!is_document && !is_binary).then(|| text.to_owned())
}

/// The language of a source that was saved as text, and the source under that language's ending.
pub(super) fn in_disguise(file: &FileBytes) -> Option<(Language, Source)> {
    if !matches!(path::ending(&file.path).as_str(), "" | "txt" | "text" | "h" | "hpp") {
        return None;
    }
    let text = plain_text(&file.bytes)?;
    let bare = format!("{}{}", path::folder(&file.path), path::stem(&file.path));
    if let Some(language) = Language::of_file(&bare) {
        return Some((language, code(&bare, &file.bytes).ok()?.into_iter().next()?));
    }
    let language = language_of(&text)?;
    Some((language, Source { path: format!("{bare}.{}", language.extensions()[0]), text }))
}

/// Tells a language by how its lines start and end. Prose and grids have none.
fn language_of(text: &str) -> Option<Language> {
    let has = |words: &[&str]| words.iter().any(|word| text.contains(word));
    let line = |starts: &[&str], ends: &[char]| {
        let fits = |line: &str| starts.iter().any(|start| line.starts_with(start)) && line.contains(ends);
        text.lines().map(str::trim).any(fits)
    };
    // MATLAB has braces too, but closes its blocks with a word.
    let braces = has(&["{"]) && has(&["}"]) && !text.lines().any(|line| line.trim() == "end");
    Some(if line(&["def "], &[':']) && has(&["("]) || has(&["input("]) && has(&["print("]) && !has(&[";"]) {
        Language::Python
    } else if braces && line(&["fn ", "pub fn "], &['(']) {
        Language::Rust
    } else if braces && has(&["std::", "<iostream>", "using namespace", "<vector>", "vector<", "<cstd"]) {
        Language::Cpp
    } else if braces && line(&["#include"], &['<', '"']) {
        Language::C
    } else if braces && has(&["class "]) && has(&["System.", "public ", "boolean ", "[][] "]) {
        Language::Java
    } else if braces && has(&["console.log", "require(", "=>", "let ", "module.exports", "===", "var "]) {
        Language::JavaScript
    } else if line(&["function "], &['(', '=']) && !braces || has(&["disp(", "fprintf('"]) {
        Language::Matlab
    } else if braces && line(&["function "], &['(']) {
        Language::JavaScript
    } else if braces && line(&["int ", "void ", "bool "], &['(']) {
        Language::C
    } else {
        return None;
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_program_in_the_corpus_is_told_by_its_text() {
        let corpus = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/corpus");
        let folders = |folder: &std::path::Path| std::fs::read_dir(folder).into_iter().flatten().flatten();
        let mut told = 0;
        for submission in folders(&corpus).flat_map(|exercise| folders(&exercise.path())) {
            if let [file] = &folders(&submission.path()).map(|file| file.path()).collect::<Vec<_>>()[..]
                && file.is_file()
            {
                let text = decode(&std::fs::read(file).unwrap());
                assert_eq!(language_of(&text), Language::of_file(&file.to_string_lossy()), "{file:?}");
                told += 1;
            }
        }
        assert!(told > 100);
    }

    #[test]
    fn prose_and_grids_are_in_no_language() {
        assert_eq!(language_of("My function is recursive.\nI ran out of time (sorry).\n"), None);
        assert_eq!(language_of("S.#\n#.F\n"), None);
    }
}
