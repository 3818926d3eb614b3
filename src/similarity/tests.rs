use regex::{Captures, Regex};

use super::*;
use crate::source::slips::known_words;

fn pairs_among(language: Language, texts: &[String]) -> BTreeMap<[usize; 2], f64> {
    let mut index = RunIndex::default();
    for text in texts {
        let source = Source { path: "file".to_owned(), text: text.clone() };
        index.add(&Fingerprint::of(&runs(language, &[source]), &HashSet::new()), LEAST_FOR_TEXTBOOK);
    }
    index.pairs()
}

/// The built-in whole program for a puzzle.
fn solution(puzzle: &str, language: Language) -> String {
    let folder = format!(
        "{}/exercises/{puzzle}/solutions/correct/{}-program",
        env!("CARGO_MANIFEST_DIR"),
        language.id()
    );
    std::fs::read_to_string(std::fs::read_dir(folder).unwrap().next().unwrap().unwrap().path()).unwrap()
}

/// With new names, comments and blank lines, and its last paragraph first.
fn disguised(text: &str, language: Language) -> String {
    let (known, words) = (known_words(language), Regex::new(r#""[^"\n]*"|[.:#]?[A-Za-z_]\w*"#).unwrap());
    let renamed = words.replace_all(text, |found: &Captures| match &found[0] {
        word if word.starts_with(['"', '.', ':', '#']) || word.len() == 1 || known.contains(word) => {
            word.to_owned()
        }
        word if text.contains(&format!(".{word}")) || text.contains(&format!("::{word}")) => word.to_owned(),
        word => format!("my_{word}"),
    });
    let comment = match language {
        Language::Python => "#",
        Language::Matlab => "%",
        _ => "//",
    };
    let (start, end) =
        renamed.rsplit_once("\n\n").filter(|_| language != Language::Java).unwrap_or((&renamed, ""));
    format!("{end}\n{start}\n").replace("\n\n", &format!("\n\n{comment} All my own work.\n\n"))
}

#[test]
fn a_disguised_copy_is_paired_with_its_original_in_every_language() {
    for language in Language::ALL {
        let mut texts: Vec<String> =
            ["blobs", "hanoi", "maze", "sudoku"].map(|it| solution(it, language)).into();
        texts.push(disguised(&texts[2], language));
        let pairs = pairs_among(language, &texts);
        assert!(
            pairs.len() == 1 && pairs.get(&[2, 4]).is_some_and(|&score| score > 0.7),
            "{language:?}: {pairs:?}"
        );
    }
}

#[test]
fn what_a_whole_class_has_pairs_nobody() {
    let text = solution("maze", Language::Python);
    assert_eq!(pairs_among(Language::Python, &vec![text; 60]), BTreeMap::new());
}
