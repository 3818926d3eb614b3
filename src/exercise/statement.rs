//! The statement that a student is given: the author's text, and then what the settings make of it.

use super::{Compare, Exercise, fill};
use crate::contract::{Place, Shape, Signature};
use crate::model::{Case, Expected, Form, InputMode, Language, Order};
use crate::text;

impl Exercise {
    /// Markdown.
    pub fn statement(&self) -> String {
        let written = self.own.get("statement.md").or(self.inherited.get("statement.md"));
        let written = written.map_or_else(|| "# {{title}}\n".to_owned(), text::decode);
        let promises = self.puzzle().map(|puzzle| puzzle.promises().sentences().join(" "));
        let sections = [
            self.filled(&written).trim_end().to_owned(),
            promises.unwrap_or_default(),
            self.example(),
            self.what_to_hand_in(),
            self.marks(),
        ];
        sections.into_iter().filter(|section| !section.is_empty()).collect::<Vec<_>>().join("\n\n") + "\n"
    }

    /// Fills placeholders, and keeps a line that ends in `{{when:MODE}}` only under that `input` setting.
    pub(super) fn filled(&self, template: &str) -> String {
        let mode = match self.settings.input.unwrap_or_default() {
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
        let is_short = |text: &str| text.lines().count() <= 12 && text.lines().all(|line| line.len() <= 100);
        let is_showable = |case: &&Case| {
            !case.hidden && !case.empty_answer && is_short(&case.input) && is_short(&case.expected)
        };
        // The very smallest cases show too little.
        let showable: Vec<&Case> = self.cases.iter().filter(is_showable).collect();
        let Some(case) = showable.get(2.max(showable.len() / 2)).or(showable.last()) else {
            return String::new();
        };
        let is_function = self.asks_only_for_a_function();
        let signature = |&language: &Language| Some((language, self.signature(language)?));
        let example = match self.task.languages.iter().find_map(signature) {
            Some((language, signature)) if is_function && !self.task.drivers.contains_key(&language) => {
                self.example_call(case, &signature, language)
            }
            _ => self.example_run(case),
        };
        format!("## Example\n\n{example}")
    }

    /// By its settings, or because the course provides the program around the function.
    fn asks_only_for_a_function(&self) -> bool {
        self.task.languages.iter().all(|&language| !self.takes(language, Form::Program))
    }

    fn example_run(&self, case: &Case) -> String {
        let contract = self.task.usual_contract();
        let input = contract.program_input(&self.instance(case));
        let command = match contract.layout.has_fixed_arguments() {
            true => String::new(),
            false => format!("Command line:\n\n    {}\n\n", input.arguments.join(" ")),
        };
        let (input, answer) = (indented(&input.text), indented(&case.expected));
        format!("{command}Input:\n\n{input}\n\nA right answer:\n\n{answer}")
    }

    fn example_call(&self, case: &Case, signature: &Signature, language: Language) -> String {
        let (contract, instance) = (self.task.contract(language), self.instance(case));
        let call = signature.example_call(contract, &instance, language, &self.class_name());
        let gives = match (contract.stated_or_usual_place(self.shape()), &signature.changes) {
            (Place::Printed, _) => "print".to_owned(),
            (_, Some(changed)) => format!("leave in `{}`", changed.name),
            _ => "return".to_owned(),
        };
        if let Some(Expected::Returns(value)) = case.call.as_ref().and_then(|call| call.expected.as_ref()) {
            let (value, order) = Order::shown(value, language);
            return format!("{call} must {gives} `{value}`{order}.");
        }
        let lead = match contract.grid_text(&instance) {
            Some(grid) => format!("With this grid:\n\n{}\n\nthe call", indented(&grid)),
            None => "The call".to_owned(),
        };
        let must = if matches!(self.shape(), Shape::Count | Shape::YesOrNo) { "must" } else { "may" };
        format!("{lead} {call} {must} {gives}:\n\n{}", indented(&case.expected))
    }

    fn what_to_hand_in(&self) -> String {
        let task = &self.task;
        let mut callable = task.languages.clone();
        callable.retain(|language| task.signatures.contains_key(language));
        let is_only_a_function = self.asks_only_for_a_function();
        let languages = if is_only_a_function && !callable.is_empty() { &callable } else { &task.languages };
        let languages = text::list(languages.iter().map(|language| language.title()), "or");
        let mut parts = vec![format!("## What to hand in\n\nWrite it in {languages}.")];
        if !is_only_a_function {
            parts.push(self.program_terms(task.usual_contract()).join(" "));
            parts.push(self.comparison().to_owned());
        }
        if let Some(tolerance) = self.tolerance_in_use() {
            parts.push(format!(
                "A number need not be exact. It may be out by {tolerance}, or by {tolerance} times the right \
                 number, whichever is more."
            ));
        }

        if task.form != Some(Form::Program) && !callable.is_empty() {
            let lead = if is_only_a_function { "Write" } else { "You may instead write" };
            let item = |&language: &Language| {
                let declared =
                    match self.signature(language).filter(|_| !task.drivers.contains_key(&language)) {
                        Some(signature) => signature.summary(language, "`"),
                        None => format!("`{}`", task.signatures[&language]),
                    };
                format!("- {}: {declared}", language.title())
            };
            parts.push(format!("{lead} only this function, which is called once for each case:"));
            parts.push(callable.iter().map(item).collect::<Vec<_>>().join("\n"));
            // What an author's own driver passes is for their statement to say.
            if let Some(&language) = callable.iter().find(|language| !task.drivers.contains_key(language)) {
                parts.push(self.function_terms(language).join(" "));
                if language != Language::Matlab && task.languages.contains(&Language::Matlab) {
                    parts.extend(self.matlab_terms(language));
                }
            }
        }
        if !task.provided.is_empty() {
            let names = text::list(task.provided.iter().map(|file| format!("`{}`", file.path)), "and");
            parts.push(format!(
                "The course provides {names}. The grader uses its own copy, so changes to yours do not count."
            ));
        }
        parts.retain(|part| !part.is_empty());
        parts.join("\n\n")
    }

    fn comparison(&self) -> &'static str {
        match self.compare {
            Compare::Rules if self.programs.checker.is_some() => "Any right answer passes.",
            Compare::Rules => {
                "Any right answer passes. Prompts, titles and other text around it are ignored."
            }
            Compare::Numbers => "Print the answer once, and last. Prompts and words around it are ignored.",
            Compare::Tokens => {
                "Print the same words as the example and nothing else, not even a prompt. \
                 Spacing does not matter."
            }
            Compare::Exact => {
                "Print exactly what the example shows and nothing else, not even a prompt. Spacing matters."
            }
        }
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
        for (verb, names) in [("call", &self.code.forbid_calls), ("use", &self.code.forbid_imports)] {
            if !names.is_empty() {
                let names = text::list(names.iter().map(|name| format!("`{name}`")), "or");
                rules.push(format!("Do not {verb} {names}. If you do, you can earn at most {cap} points."));
            }
        }
        if let Some(share) = self.credit.slip {
            let least = text::marks(self.points * share);
            rules.push(format!(
                "If the grader finds one small change that would earn full marks, you get at \
                least {least} points."
            ));
        }
        for criterion in &self.rubric {
            let (points, name) = (text::marks(criterion.points), &criterion.name);
            let rule = format!("A person gives up to {points} more for {name}. {}", criterion.description);
            rules.push(rule.trim_end().to_owned());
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

fn indented(text: &str) -> String {
    text.lines().map(|line| format!("    {line}")).collect::<Vec<_>>().join("\n")
}
