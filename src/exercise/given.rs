//! The code that students are given, which is nobody's own work.

use super::Exercise;
use crate::model::{Form, Language, Source};
use crate::source::tokens;
use crate::text;

impl Exercise {
    /// The starters in this language, and the course's own files.
    pub fn given_code(&self, language: Language) -> Vec<Source> {
        let starters =
            [Form::Program, Form::Function].into_iter().filter_map(|form| self.starter(language, form));
        let mut files: Vec<_> = starters.flatten().chain(self.task.provided.iter().cloned()).collect();
        files.retain(|file| match Language::of_file(&file.path) {
            Some(other) => other == language,
            None => {
                matches!(language, Language::C | Language::Cpp) && crate::model::path::is_header(&file.path)
            }
        });
        files.sort_by(|a, b| (&a.path, &a.bytes).cmp(&(&b.path, &b.bytes)));
        files.dedup();
        files.into_iter().map(|file| Source { text: text::decode(&file.bytes), path: file.path }).collect()
    }

    /// Whether the student has changed nothing but comments and layout.
    pub fn is_only_starter(&self, language: Language, sources: &[Source]) -> bool {
        let words = |source: &Source| -> Vec<String> {
            tokens(language, &source.text).into_iter().map(|token| token.text).collect()
        };
        let given: Vec<Vec<String>> = self.given_code(language).iter().map(words).collect();
        sources.iter().all(|source| given.contains(&words(source)))
    }
}
