//! The copy of an exercise's files that students may have.

use toml::Table;

use super::Exercise;
use super::function_cases::{self, CASES_FILE};
use super::settings::words;
use crate::model::{FileBytes, path};
use crate::puzzle::MistakeKind;

fn file(path: impl Into<String>, text: impl Into<Vec<u8>>) -> FileBytes {
    FileBytes { path: path.into(), bytes: text.into() }
}

impl Exercise {
    /// An exercise folder that judges the public cases as this one does, with no hidden case, seed or
    /// solution.
    pub fn handout(&self) -> Vec<FileBytes> {
        let mut settings = self.portable_settings();
        for secret in
            ["seed", "hidden_cases", "reference", "generator", "mistakes", "cases", "groups", "verify"]
        {
            settings.remove(secret);
        }
        // Without the author's wrong solutions, their mistakes are never named.
        if let Some(credit) = settings.get_mut("credit").and_then(toml::Value::as_table_mut) {
            credit.retain(|name, _| {
                !self.settings.mistakes.contains_key(name) || MistakeKind::named(name).is_some()
            });
        }
        let mut files = Vec::new();
        let has_builtin_cases = self.path.is_none()
            && self.seed.is_none()
            && self.settings.cases.is_empty()
            && self.settings.groups.is_empty();
        if !has_builtin_cases {
            settings.insert("builtin_cases".into(), false.into());
            files.extend(self.public_cases(&mut settings));
        }
        if self.path.is_some() {
            let named = words(&self.settings.provided)
                .iter()
                .chain(&self.settings.checker)
                .map(|path| path.trim_start_matches("./").trim_end_matches('/'));
            let shared: Vec<&str> =
                ["statement.md", "drivers", "starters"].into_iter().chain(named).collect();
            let is_shared = |path: &str| {
                shared.iter().any(|start| {
                    path.strip_prefix(start).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
                })
            };
            files.extend(
                self.own.all().filter(|(path, _)| is_shared(path)).map(|(path, bytes)| file(path, bytes)),
            );
        }
        files.push(file("exercise.toml", settings.to_string()));
        files
    }

    /// The instructor's own public inputs that are data files, such as `xmaze.txt`, as they are on disk. One
    /// whose name another file has too keeps its folders.
    pub fn data_files(&self) -> Vec<FileBytes> {
        let mut fixtures = self.own_fixtures();
        fixtures.retain(|(case, fixture)| {
            self.path.is_some() && !case.hidden && path::ending(fixture.path) != "in"
        });
        let mut files = Vec::new();
        for (_, fixture) in &fixtures {
            let name = path::file_name(fixture.path);
            let below = fixture.path.strip_prefix("fixtures/").unwrap_or(fixture.path);
            let alike =
                fixtures.iter().filter(|(_, other)| path::file_name(other.path).eq_ignore_ascii_case(name));
            let place = if alike.count() == 1 { name } else { below };
            let is_taken =
                self.task.provided.iter().any(|it| path::clash(&it.path, place) && it.bytes != fixture.bytes);
            files.push(file(if is_taken { fixture.path } else { place }, fixture.bytes));
        }
        files
    }

    /// The public cases as fixtures, with their weights and groups written into `settings`.
    fn public_cases(&self, settings: &mut Table) -> Vec<FileBytes> {
        let public = || self.cases.iter().filter(|case| !case.hidden);
        // Where only hidden cases earn points, the public ones must count for something in a check.
        let is_weighted = public().any(|case| case.weight > 0.0);
        let weights: Table = public()
            .filter(|case| is_weighted && case.weight != 1.0)
            .map(|case| {
                (case.name.clone(), Table::from_iter([("weight".to_owned(), case.weight.into())]).into())
            })
            .collect();
        let mut groups = Table::new();
        for (name, group) in &self.settings.groups {
            let members: Vec<String> = public()
                .filter(|case| case.group.as_ref() == Some(name))
                .map(|case| case.name.clone())
                .collect();
            if !members.is_empty() {
                groups.insert(
                    name.clone(),
                    Table::from_iter([
                        ("cases".to_owned(), members.into()),
                        ("all_or_nothing".to_owned(), group.all_or_nothing.into()),
                    ])
                    .into(),
                );
            }
        }
        for (key, table) in
            [("cases", weights), ("groups", groups)].into_iter().filter(|(_, table)| !table.is_empty())
        {
            settings.insert(key.into(), table.into());
        }
        if self.is_function_exercise() {
            return vec![file(CASES_FILE, function_cases::written(public()))];
        }
        public()
            .flat_map(|case| {
                [
                    file(format!("fixtures/{}.in", case.name), self.fixture_text(case)),
                    file(format!("fixtures/{}.out", case.name), case.expected.as_str()),
                ]
            })
            .collect()
    }
}
