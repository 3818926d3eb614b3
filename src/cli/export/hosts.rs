//! The files with which GitHub, GitLab and Gradescope run gradewright.

use std::collections::BTreeSet;

use super::bundle::Bundle;
use crate::course::Assignment;
use crate::exercise::{Exercise, Programs, fill};
use crate::model::{FileBytes, Language};

/// How the host gets gradewright.
pub enum Installer {
    Binary(Vec<u8>),
    Command(String),
}

pub fn github(assignment: &Assignment, installer: Installer) -> Bundle {
    const HOME: &str = ".github/gradewright/";
    let mut bundle = kit(HOME, assignment, assignment.handout(), installer);
    bundle.offer(".devcontainer/devcontainer.json", include_str!("files/devcontainer.json"));
    bundle.add(format!("{HOME}autograder.py"), include_str!("files/autograder.py"));
    bundle.add(".github/workflows/gradewright.yml", pipeline(include_str!("files/github.yml"), assignment));
    bundle
}

pub fn gitlab(assignment: &Assignment, installer: Installer) -> Bundle {
    const HOME: &str = ".gitlab/gradewright/";
    let mut bundle = kit(HOME, assignment, assignment.handout(), installer);
    bundle.add(".gitlab-ci.yml", pipeline(include_str!("files/gitlab.yml"), assignment));
    bundle
}

pub fn gradescope(assignment: &Assignment, seed: Option<&str>, installer: Installer) -> Bundle {
    let mut bundle = kit("", assignment, assignment.own_files(), installer);
    bundle.add("run_autograder", include_str!("files/run_autograder"));
    if let Some(seed) = seed {
        bundle.add("exercise/seed.txt", seed);
    }
    bundle
}

/// A folder that stands alone: `exercise/`, a `setup.sh` that installs what it needs, and a `check.sh`.
fn kit(home: &str, assignment: &Assignment, exercise: Vec<FileBytes>, installer: Installer) -> Bundle {
    let mut bundle = Bundle::new(home);
    bundle.add_under(&format!("{home}exercise/"), exercise);
    let ids =
        |languages: BTreeSet<Language>| languages.iter().map(|it| it.id()).collect::<Vec<_>>().join(" ");
    let students = assignment.exercises.iter().flat_map(|exercise| exercise.task.languages.iter().copied());
    let values = [
        ("students", ids(students.collect())),
        ("authors", ids(assignment.exercises.iter().flat_map(authors).collect())),
    ];
    bundle.add(format!("{home}setup.sh"), fill(include_str!("files/setup.sh"), &values));
    bundle.add(format!("{home}check.sh"), include_str!("files/check.sh"));
    if !home.is_empty() {
        // A commit from Windows must not give the scripts or the cases other line ends.
        bundle.add(format!("{home}.gitattributes"), "* -text\n");
        bundle.add(format!("{home}.gitignore"), "/tools/\n/junit.xml\n");
    }
    match installer {
        Installer::Binary(bytes) => bundle.add(format!("{home}gradewright"), bytes),
        Installer::Command(command) => bundle.add(format!("{home}install.sh"), command + "\n"),
    }
    bundle
}

/// The languages of the checker, the generator and the reference.
fn authors(exercise: &Exercise) -> impl Iterator<Item = Language> {
    let Programs { reference, generator, checker } = &exercise.programs;
    [reference, generator, checker]
        .into_iter()
        .flatten()
        .flatten()
        .filter_map(|file| Language::of_file(&file.path))
}

/// Repeats what follows the template's marker line for each exercise.
fn pipeline(template: &str, assignment: &Assignment) -> String {
    let (head, job) = template.split_once("# for each exercise\n").unwrap_or((template, ""));
    let mut ids = BTreeSet::new();
    let jobs = assignment.in_order().into_iter().map(|exercise| {
        let plain = |c: char| if c.is_ascii_alphanumeric() { c.to_ascii_lowercase() } else { '-' };
        let mut id = format!("check-{}", exercise.name.chars().map(plain).collect::<String>());
        while !ids.insert(id.clone()) {
            id.push('-');
        }
        // The placeholders stand in double quotes, where YAML escapes as JSON does.
        let name = serde_json::Value::from(exercise.name.as_str()).to_string();
        fill(job, &[("id", id.as_str()), ("name", &name[1..name.len() - 1])])
    });
    head.to_owned() + &jobs.collect::<String>()
}
