//! The files that a student starts from: the author's own, or ones that are made from the contract.

use std::collections::BTreeSet;

use super::{Exercise, builtin_names};
use crate::contract::{Instance, Signature, comment_mark};
use crate::model::{Expected, FileBytes, Form, Language, Value};
use crate::text;

impl Exercise {
    /// The function that the contract asks for, if it can be declared in this language.
    pub fn signature(&self, language: Language) -> Option<Signature> {
        // One puzzle shows every type. A function's cases may each show a part.
        let cases = || self.cases.iter().filter_map(|case| case.call.as_ref());
        let returning = || cases().filter(|call| call.expected != Some(Expected::Raises));
        let mut instances: Vec<Instance> =
            returning().map(|call| Instance::Arguments(call.arguments.clone())).collect();
        instances.push(self.task.example.clone());
        let results: Vec<&Value> = cases().filter_map(|call| call.expected.as_ref()?.value()).collect();

        let promises = self.puzzle().map(|puzzle| puzzle.promises());
        let is_fixed =
            promises.is_some_and(|promises| promises.exact_size) || self.base.as_deref() == Some("sudoku");
        let fixed_size = match &self.task.example {
            Instance::Grid(grid) if is_fixed => Some(grid.size()),
            _ => None,
        };
        let signature =
            Signature::of(self.task.contract(language), self.shape(), &instances, &results, fixed_size);
        signature.filter(|signature| signature.exists_in(language))
    }

    /// The files that a student starts from, with the course's own. `None` if there is no such starter.
    pub fn starter(&self, language: Language, form: Form) -> Option<Vec<FileBytes>> {
        let mut files = self.written_starter(language, form).or_else(|| self.made_starter(language, form))?;
        let is_for_language =
            |file: &&FileBytes| Language::of_file(&file.path).is_none_or(|other| other == language);
        for provided in self.task.provided.iter().filter(is_for_language) {
            files.retain(|file| file.path != provided.path);
            files.push(provided.clone());
        }
        Some(files)
    }

    /// A built-in's starters are written for its own contract, and so serve no other.
    fn written_starter(&self, language: Language, form: Form) -> Option<Vec<FileBytes>> {
        let start = format!(
            "starters/{}/{}/",
            language.id(),
            if form == Form::Program { "program" } else { "function" }
        );
        let (builtin, instructors) = self.folders();
        let builtin = (!self.states_a_contract()).then_some(builtin);
        let mut starters = instructors.into_iter().chain(builtin).map(|folder| folder.under(&start));
        let fill = |file: &FileBytes| FileBytes {
            path: self.filled(&file.path),
            bytes: self.filled(&text::decode(&file.bytes)).into(),
        };
        Some(starters.find(|files| !files.is_empty())?.iter().map(fill).collect())
    }

    /// The exercise's name as that of a file, in any language.
    fn file_stem(&self) -> String {
        let name = self.base.as_ref().unwrap_or(&self.name).to_lowercase();
        let stem: String = name.chars().map(|c| if c.is_ascii_alphanumeric() { c } else { '_' }).collect();
        if stem.starts_with(|c: char| c.is_ascii_alphabetic()) { stem } else { "solution".to_owned() }
    }

    /// The class of a starter that has one.
    pub(super) fn class_name(&self) -> String {
        let stem = self.file_stem();
        stem[..1].to_uppercase() + &stem[1..]
    }

    fn made_starter(&self, language: Language, form: Form) -> Option<Vec<FileBytes>> {
        let (stem, class) = (self.file_stem(), self.class_name());
        let mut comment = vec![self.title.replace(char::is_control, " ")];

        let (stem, text) = match form {
            Form::Function => {
                let signature = self.signature(language)?;
                comment.extend(wrapped(&self.function_terms(language)));
                let text = signature.starter(language, &class, &comment);
                match language {
                    Language::Matlab if signature.constructor.is_none() => (signature.name, text),
                    Language::Matlab | Language::Java => (class, text),
                    _ => (stem, text),
                }
            }
            Form::Program if self.base.is_some() || self.task.contract(language).layout.input.is_some() => {
                comment.extend(wrapped(&self.program_terms(self.task.contract(language))));
                let text = empty_program(language, &class, &comment);
                match language {
                    Language::Java => (class, text),
                    Language::Matlab => (format!("{stem}_main"), text),
                    _ => (stem, text),
                }
            }
            Form::Program => return None,
        };
        Some(vec![FileBytes { path: format!("{stem}.{}", language.extensions()[0]), bytes: text.into() }])
    }

    /// The form to start a student on: a function where that is required or the course has its own driver.
    pub fn usual_form(&self, language: Language) -> Form {
        let has_driver =
            self.task.provided.iter().any(|file| Language::of_file(&file.path) == Some(language));
        let has_starter = |form| self.starter(language, form).is_some();
        let is_function = has_starter(Form::Function) && (has_driver || !has_starter(Form::Program));
        self.task.form.unwrap_or(if is_function { Form::Function } else { Form::Program })
    }

    /// Whether a submission may take this form. A course's own driver leaves only the function to write.
    pub fn takes(&self, language: Language, form: Form) -> bool {
        form == self.usual_form(language)
            || (self.task.form.is_none() && self.usual_form(language) == Form::Program)
    }

    /// Drops each starter that is there whole and untouched, as in a handout with several, unless no other
    /// code is left.
    pub fn without_untouched_starters(&self, files: Vec<FileBytes>) -> Vec<FileBytes> {
        let languages: BTreeSet<Language> =
            files.iter().filter_map(|file| Language::of_file(&file.path)).collect();
        let mut untouched = BTreeSet::new();
        for language in languages {
            for form in [Form::Program, Form::Function] {
                let mut starter = self.starter(language, form).unwrap_or_default();
                starter.retain(|file| !self.task.provided.contains(file));
                untouched.extend(whole_copies(&starter, &files));
            }
        }
        if untouched.is_empty() {
            return files;
        }
        let others: Vec<String> =
            builtin_names().into_iter().filter(|name| !self.task.keywords.contains(name)).collect();
        let is_work = |file: &FileBytes| {
            let is_for_another = others.iter().any(|name| file.path.to_lowercase().contains(name));
            let is_provided = self.task.provided.iter().any(|provided| provided.bytes == file.bytes);
            !is_for_another && !is_provided && Language::of_file(&file.path).is_some()
        };
        let rest = files.iter().enumerate().filter(|(index, _)| !untouched.contains(index));
        let rest: Vec<FileBytes> = rest.map(|(_, file)| file.clone()).collect();
        if rest.iter().any(is_work) { rest } else { files }
    }
}

/// The indices of the `files` that make up an exact copy of all of `starter`, in any folder.
fn whole_copies(starter: &[FileBytes], files: &[FileBytes]) -> Vec<usize> {
    let Some(first) = starter.first() else { return Vec::new() };
    let mut copies = Vec::new();
    for folder in files.iter().filter_map(|file| file.path.strip_suffix(&first.path)) {
        let index_of = |wanted: &FileBytes| {
            let path = format!("{folder}{}", wanted.path);
            files.iter().position(|file| file.path == path && file.bytes == wanted.bytes)
        };
        let indices: Option<Vec<usize>> = starter.iter().map(index_of).collect();
        copies.extend(indices.unwrap_or_default());
    }
    copies
}

/// Sentences as lines of a comment.
fn wrapped(sentences: &[String]) -> Vec<String> {
    const WIDTH: usize = 90;
    let mut lines: Vec<String> = Vec::new();
    for word in sentences.iter().flat_map(|sentence| sentence.split_whitespace()) {
        match lines.last_mut() {
            Some(line) if line.len() + word.len() < WIDTH => *line += &format!(" {word}"),
            _ => lines.push(word.to_owned()),
        }
    }
    lines
}

fn empty_program(language: Language, class: &str, comment: &[String]) -> String {
    let mark = comment_mark(language);
    let todo = format!("{mark} TODO: read the input, solve it with recursion, and print the answer.");
    let program = match language {
        Language::Python => format!("{todo}\nprint()"),
        Language::JavaScript => format!("{todo}\nconsole.log();"),
        Language::Matlab => format!("{todo}\ndisp('')"),
        Language::Java => {
            format!(
                "public class {class} {{\n    public static void main(String[] args) {{\n        \
                 {todo}\n    }}\n}}"
            )
        }
        Language::C => format!("#include <stdio.h>\n\nint main(int argc, char **argv) {{\n    {todo}\n}}"),
        Language::Cpp => format!("#include <iostream>\n\nint main(int argc, char **argv) {{\n    {todo}\n}}"),
        Language::Rust => format!("fn main() {{\n    {todo}\n}}"),
    };
    let comment: String = comment.iter().map(|line| format!("{mark} {line}\n")).collect();
    format!("{comment}\n{program}\n")
}
