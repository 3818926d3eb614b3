//! Copies of an assignment's files: what students may have, and all that another machine needs.

use toml::{Table, Value};

use super::Assignment;
use crate::exercise::{Exercise, VERSION};
use crate::model::FileBytes;

impl Assignment {
    pub fn refuse_if_all_hidden(&self) -> anyhow::Result<()> {
        match self.exercises.iter().find(|exercise| exercise.cases.iter().all(|case| case.hidden)) {
            Some(exercise) => anyhow::bail!(
                "every case of {} is hidden, so students would have nothing to check against. Add a public \
                 one to its fixtures folder",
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
            .in_order()
            .iter()
            .map(|exercise| Table::from_iter([("exercise".to_owned(), exercise.name.clone().into())]))
            .collect();
        let mut settings = Table::from_iter([
            ("version".to_owned(), i64::from(VERSION).into()),
            ("title".to_owned(), self.title.clone().into()),
            ("exercises".to_owned(), parts.into()),
        ]);
        settings.extend(deadline.map(|deadline| ("deadline".to_owned(), deadline)));
        let mut files = Vec::new();
        for exercise in &self.exercises {
            for file in files_of(exercise) {
                files.push(FileBytes { path: format!("{}/{}", exercise.name, file.path), ..file });
            }
        }
        files.push(FileBytes { path: "assignment.toml".into(), bytes: settings.to_string().into() });
        files
    }
}
