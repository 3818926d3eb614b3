//! Copies of an exercise's files: what students may have, and all that another machine needs.

use toml::{Table, Value};

use super::settings::{VERSION, words};
use super::{Assignment, Exercise};
use crate::model::FileBytes;

fn file(path: impl Into<String>, text: impl Into<Vec<u8>>) -> FileBytes {
    FileBytes { path: path.into(), bytes: text.into() }
}

impl Exercise {
    /// An exercise folder that judges the public cases as this one does, with no hidden case, seed or solution.
    pub fn handout(&self) -> Vec<FileBytes> {
        let mut settings = self.portable_settings();
        for secret in ["seed", "reference", "generator", "mistakes", "cases", "groups"] {
            settings.remove(secret);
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
        public()
            .flat_map(|case| {
                [
                    file(format!("fixtures/{}.in", case.name), case.input.as_str()),
                    file(format!("fixtures/{}.out", case.name), case.expected.as_str()),
                ]
            })
            .collect()
    }
}

impl Assignment {
    pub fn refuse_if_all_hidden(&self) -> anyhow::Result<()> {
        match self.exercises.iter().find(|exercise| exercise.cases.iter().all(|case| case.hidden)) {
            Some(exercise) => anyhow::bail!(
                "every case of {} is hidden, so students would have nothing to check against. Add a public one to its fixtures folder",
                exercise.name
            ),
            None => Ok(()),
        }
    }

    /// What goes in a student's `.gradewright` folder. Extensions are private, so the deadline stays out.
    pub fn handout(&self) -> Vec<FileBytes> {
        self.gather(Exercise::handout, None)
    }

    /// A folder that grades as this assignment does, hidden cases and all.
    pub fn own_files(&self) -> Vec<FileBytes> {
        self.gather(Exercise::own_files, self.deadline_table.clone())
    }

    fn gather(&self, files_of: fn(&Exercise) -> Vec<FileBytes>, deadline: Option<Value>) -> Vec<FileBytes> {
        if self.path.is_none() {
            return self.exercises.iter().flat_map(files_of).collect();
        }
        let parts: Vec<Table> = self
            .exercises
            .iter()
            .map(|exercise| Table::from_iter([("exercise".to_owned(), exercise.name.clone().into())]))
            .collect();
        let mut settings = Table::from_iter([
            ("version".to_owned(), i64::from(VERSION).into()),
            ("title".to_owned(), self.title.clone().into()),
            ("exercises".to_owned(), parts.into()),
        ]);
        settings.extend(deadline.map(|deadline| ("deadline".to_owned(), deadline)));
        let inside = |exercise: &Exercise| {
            files_of(exercise)
                .into_iter()
                .map(|one| file(format!("{}/{}", exercise.name, one.path), one.bytes))
                .collect::<Vec<_>>()
        };
        self.exercises
            .iter()
            .flat_map(inside)
            .chain([file("assignment.toml", settings.to_string())])
            .collect()
    }
}
