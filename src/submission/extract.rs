//! Source as students save it: in a notebook, in a live script, or under the wrong ending.

use serde_json::Value;

use crate::language::live_script_code;
use crate::model::path;
use crate::model::{FileBytes, Language, Source};
use crate::text::decode;

/// The code in a file with a language's ending, or why there is none to be had.
pub(super) fn code(file: &FileBytes) -> Result<Source, String> {
    let text = match path::ending(&file.path).as_str() {
        "mlx" => live_script_code(&file.bytes),
        "ipynb" => notebook_code(&file.bytes).ok_or_else(|| "it is not a notebook".to_owned()),
        _ => plain_text(&file.bytes).ok_or_else(|| "it is not plain text".to_owned()),
    };
    let text = text.map_err(|why| format!("{} cannot be read: {why}", file.path))?;
    Ok(Source { path: file.path.clone(), text })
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

/// The code cells in order, with what only a notebook understands turned into comments.
fn notebook_code(bytes: &[u8]) -> Option<String> {
    let notebook: Value = serde_json::from_str(&decode(bytes)).ok()?;
    let mut code = String::new();
    for cell in notebook["cells"].as_array()?.iter().filter(|cell| cell["cell_type"] == "code") {
        let text: String = match &cell["source"] {
            Value::Array(lines) => lines.iter().filter_map(Value::as_str).collect(),
            other => other.as_str()?.to_owned(),
        };
        let is_python =
            !text.starts_with("%%") || text.starts_with("%%time") || text.starts_with("%%capture");
        for line in text.lines() {
            let bare = line.trim_start();
            let indent = &line[..line.len() - bare.len()];
            let is_magic = bare.starts_with("%%")
                || bare.strip_prefix(['%', '!']).is_some_and(|rest| rest.starts_with(char::is_alphabetic));
            code += &match bare.strip_prefix("%time ") {
                _ if !is_python => format!("# {line}\n"),
                Some(statement) => format!("{indent}{statement}\n"),
                None if is_magic && indent.is_empty() => format!("# {line}\n"),
                None => format!("{line}\n"),
            };
        }
    }
    Some(code)
}

/// The language of a source that was saved as text, and the source under that language's ending.
pub(super) fn in_disguise(file: &FileBytes) -> Option<(Language, Source)> {
    if !matches!(path::ending(&file.path).as_str(), "" | "txt" | "text" | "h" | "hpp") {
        return None;
    }
    let text = plain_text(&file.bytes)?;
    let bare = format!("{}{}", path::folder(&file.path), path::stem(&file.path));
    if let Some(language) = Language::of_file(&bare) {
        return Some((language, code(&FileBytes { path: bare, bytes: file.bytes.clone() }).ok()?));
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
    } else if braces && has(&["std::", "<iostream>", "using namespace", "<vector>", "vector<"]) {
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
