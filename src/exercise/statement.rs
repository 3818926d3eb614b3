//! What a student is given: the statement and the starters, both following the settings.

use std::collections::BTreeSet;

use super::{Compare, Exercise, builtin_names, fill};
use crate::model::{FileBytes, Form, InputMode, Language};
use crate::text;

impl Exercise {
    /// The author's text, then an example and the rules that the settings make. Markdown.
    pub fn statement(&self) -> String {
        let written = self.own.get("statement.md").or(self.inherited.get("statement.md"));
        let written = written.map_or_else(|| "# {{title}}\n".to_owned(), text::decode);
        let sections = [self.filled(written.trim_end()), self.example(), self.how_it_runs(), self.marks()];
        sections.into_iter().filter(|section| !section.is_empty()).collect::<Vec<_>>().join("\n\n") + "\n"
    }

    /// The files that a student starts from, with the course's own. `None` if there is no such starter.
    pub fn starter(&self, language: Language, form: Form) -> Option<Vec<FileBytes>> {
        let form = if form == Form::Program { "program" } else { "function" };
        let start = format!("starters/{}/{form}/", language.id());
        let files = [&self.own, &self.inherited]
            .into_iter()
            .map(|folder| folder.under(&start))
            .find(|files| !files.is_empty())?;
        let mut files: Vec<FileBytes> = files
            .iter()
            .map(|file| FileBytes {
                path: self.filled(&file.path),
                bytes: self.filled(&text::decode(&file.bytes)).into(),
            })
            .collect();
        for provided in self
            .task
            .provided
            .iter()
            .filter(|file| Language::of_file(&file.path).is_none_or(|other| other == language))
        {
            files.retain(|file| file.path != provided.path);
            files.push(provided.clone());
        }
        Some(files)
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

    /// Drops each starter that is there whole and untouched, as in a handout with several, unless no other code is left.
    pub fn without_untouched_starters(&self, files: Vec<FileBytes>) -> Vec<FileBytes> {
        let mut untouched = vec![false; files.len()];
        let languages: BTreeSet<Language> =
            files.iter().filter_map(|file| Language::of_file(&file.path)).collect();
        for starter in languages
            .into_iter()
            .flat_map(|language| [Form::Program, Form::Function].map(|form| self.starter(language, form)))
            .flatten()
        {
            let own: Vec<&FileBytes> =
                starter.iter().filter(|file| !self.task.provided.contains(file)).collect();
            let place = |folder: &str, wanted: &FileBytes| {
                files.iter().position(|file| {
                    file.path.strip_prefix(folder) == Some(&wanted.path) && file.bytes == wanted.bytes
                })
            };
            for folder in files.iter().filter_map(|file| file.path.strip_suffix(&own.first()?.path)) {
                let places: Option<Vec<usize>> = own.iter().map(|wanted| place(folder, wanted)).collect();
                places.into_iter().flatten().for_each(|place| untouched[place] = true);
            }
        }
        if !untouched.contains(&true) {
            return files;
        }
        let others: Vec<String> =
            builtin_names().into_iter().filter(|name| !self.task.keywords.contains(name)).collect();
        let is_work = |(file, untouched): (&FileBytes, &bool)| {
            let is_for_another = others.iter().any(|name| file.path.to_lowercase().contains(name));
            let is_provided = self.task.provided.iter().any(|provided| provided.bytes == file.bytes);
            !untouched && !is_for_another && !is_provided && Language::of_file(&file.path).is_some()
        };
        if !files.iter().zip(&untouched).any(is_work) {
            return files;
        }
        files.into_iter().zip(untouched).filter(|(_, untouched)| !untouched).map(|(file, _)| file).collect()
    }

    /// Fills placeholders, and keeps a line that ends in `{{when:MODE}}` only under that `input` setting.
    fn filled(&self, template: &str) -> String {
        let mode = match self.task.input {
            InputMode::Stdin => "stdin}}",
            InputMode::Argument => "argument}}",
            InputMode::FilenameOnStdin => "filename-on-stdin}}",
        };
        let keep = |line: &str| match line.split_once("{{when:") {
            Some((kept, rest)) => rest.starts_with(mode).then(|| format!("{}\n", kept.trim_end())),
            None => Some(line.to_owned()),
        };
        let mut values = self.task.placeholders.clone();
        values.extend(self.task.functions.first().map(|name| ("function".to_owned(), name.clone())));
        fill(&template.split_inclusive('\n').filter_map(keep).collect::<String>(), &values)
    }

    fn example(&self) -> String {
        let lines = |text: &str| text.lines().count();
        let showable = || {
            self.cases.iter().filter(|case| {
                !case.hidden && !case.empty_answer && lines(&case.input) <= 12 && lines(&case.expected) <= 12
            })
        };
        // The very smallest cases show too little.
        let Some(case) = showable().take(3).last() else { return String::new() };
        let indent =
            |text: &str| text.lines().map(|line| format!("    {line}")).collect::<Vec<_>>().join("\n");
        format!(
            "## Example\n\nInput:\n\n{}\n\nA right answer:\n\n{}",
            indent(&case.input),
            indent(&case.expected)
        )
    }

    fn how_it_runs(&self) -> String {
        let task = &self.task;
        let file = &task.input_file;
        let mut parts = vec![format!(
            "## What to hand in\n\nWrite it in {}.",
            text::list(task.languages.iter().map(|language| language.title()), "or")
        )];
        if task.form != Some(Form::Function) {
            parts.push(match task.input {
                InputMode::Stdin => format!(
                    "A program gets one case on standard input. The same text is in the file `{file}`."
                ),
                InputMode::Argument => {
                    format!("A program gets one case in the file `{file}`, whose name is its first argument.")
                }
                InputMode::FilenameOnStdin => format!(
                    "A program gets one case in the file `{file}`, whose name it reads from standard input."
                ),
            });
        }
        parts.push(match self.compare {
            Compare::Rules if self.programs.checker.is_some() => "Any right answer passes.",
            Compare::Rules => "Any right answer passes. Prompts, titles and other text around it are ignored.",
            Compare::Numbers => "Print the answer in the same place in every case. Words around it are ignored.",
            Compare::Tokens => "Print the same words as the example and nothing else, not even a prompt. Spacing does not matter.",
            Compare::Exact => "Print exactly what the example shows and nothing else, not even a prompt. Spacing matters.",
        }.to_owned());
        let signatures = task.languages.iter().filter_map(|language| {
            Some(format!("- {}: `{}`", language.title(), task.drivers.get(language)?.signature))
        });
        let signatures: Vec<String> = signatures.collect();
        if task.form != Some(Form::Program) && !signatures.is_empty() {
            let lead = if task.form.is_some() {
                "Write only this function"
            } else {
                "You may instead write only this function"
            };
            parts.push(format!("{lead}, which the grader calls for each case:\n\n{}", signatures.join("\n")));
        }
        if !task.provided.is_empty() {
            let names = text::list(task.provided.iter().map(|file| format!("`{}`", file.path)), "and");
            parts.push(format!(
                "The course provides {names}. The grader uses its own copy, so changes to yours do not count."
            ));
        }
        parts.join("\n\n")
    }

    fn marks(&self) -> String {
        let hidden = self.cases.iter().filter(|case| case.hidden).count();
        let hidden = if hidden > 0 { format!(", {hidden} of them hidden") } else { String::new() };
        let cap = text::marks(self.points * self.code.cap);
        let mut rules = vec![format!(
            "{} points over {}{hidden}.",
            text::marks(self.points),
            text::count(self.cases.len(), "case")
        )];
        if !self.all_or_nothing.is_empty() {
            rules.push(format!("All or nothing: {}.", text::list(&self.all_or_nothing, "and")));
        }
        if self.code.needs_recursion {
            rules.push(format!("Use recursion. Without it you can earn at most {cap} points."));
        }
        if !self.code.forbid.is_empty() {
            let words = text::list(self.code.forbid.iter().map(|word| format!("`{word}`")), "or");
            rules.push(format!(
                "Do not use {words} inside a recursive function. With it you can earn at most {cap} points."
            ));
        }
        let limits = self.task.limits;
        rules.push(format!(
            "Each case may use {} s of CPU time (more in slower languages) and {} MB of memory.",
            text::marks(limits.cpu_seconds),
            limits.memory_mb
        ));
        format!("## Marks\n\n- {}", rules.join("\n- "))
    }
}
