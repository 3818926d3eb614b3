//! `init --from`: reads a solution or a class, and words what was learnt from it.

use std::path::Path;

use anyhow::{Context, Result, bail};

use crate::cli::grade::refuse_without_sandbox;
use crate::cli::shared::{Running, warn};
use crate::course::{Assignment, Choices};
use crate::exercise::Task;
use crate::grading::{ClassFit, Course, Learner};
use crate::intake::{Download, DownloadLayout, Refusal};
use crate::model::{FileBytes, Language};
use crate::submission::{choose, files_at};
use crate::text::{count, list};

pub struct Learnt {
    /// Lines for `exercise.toml`.
    pub settings: String,
    /// What was found, in words.
    pub account: String,
}

pub fn learn(base: &str, path: &Path, running: &Running) -> Result<Learnt> {
    let assignment = Assignment::load(base, &Choices::default())?;
    let class = submissions(path, &assignment.exercises[0].task)?;
    if class.len() > 1 && !running.no_sandbox {
        refuse_without_sandbox()?;
    }
    warn(&format!("Trying {} from {}.", count(class.len(), "submission"), path.display()));
    let toolchains = running.toolchains(&assignment, &[path])?;
    let learner = Learner { base, class: &class, toolchains: &toolchains, jobs: running.jobs(&assignment) };
    let course = learner.learn()?.with_context(|| {
        format!(
            "nothing in {} could be run as {base}, so there is nothing to learn. \
             `gradewright check {base} FILE` says why of one file. Or leave out --from, and state the \
             contract yourself",
            path.display()
        )
    })?;
    let is_one = class.len() == 1;
    Ok(Learnt { settings: settings(&course, is_one), account: account(&course, class.len()) })
}

/// A folder of files that need one another is one solution, and not a student for each file.
fn submissions(path: &Path, task: &Task) -> Result<Vec<Vec<FileBytes>>> {
    let as_one = || match files_at(path)? {
        Ok(found) => Ok(vec![found.files]),
        Err(Refusal(cause)) => bail!("{}: {cause}", path.display()),
    };
    if path.is_file() && Language::of_file(&path.to_string_lossy()).is_some() {
        return as_one();
    }
    let download = Download::open(path, None, &[])?;
    let handed_in = download.submissions.iter().filter_map(|submission| download.files(submission).ok());
    let class: Vec<Vec<FileBytes>> = handed_in.map(|it| it.files).filter(|files| !files.is_empty()).collect();
    let has_folders = path.read_dir().into_iter().flatten().flatten().any(|entry| entry.path().is_dir());
    let is_flat = download.layout == DownloadLayout::Plain && path.is_dir() && !has_folders;
    let is_linked =
        || choose(&class.concat(), task).is_ok_and(|it| it.outline.files_needed(it.root).len() > 1);
    if class.is_empty() || (is_flat && is_linked()) { as_one() } else { Ok(class) }
}

/// One solution may pass or fail for reasons of its own, so its task settings are only offered.
fn settings(course: &Course, is_one: bool) -> String {
    let mut lines = String::new();
    for table in ["", "puzzle", "contract"] {
        let mut heading = (!table.is_empty()).then(|| format!("\n[{table}]\n"));
        for setting in course.task.iter().chain(&course.contract) {
            let (name, value) = setting.split_once('=').unwrap_or_default();
            let (its_table, key) = name.split_once('.').unwrap_or(("", name));
            if its_table != table {
                continue;
            }
            let is_bare_word = value.starts_with(char::is_alphabetic) && value != "true";
            let quote = if is_bare_word { "\"" } else { "" };
            let comment = if is_one && table == "puzzle" { "# " } else { "" };
            lines.extend(heading.take());
            lines += &format!("{comment}{key} = {quote}{value}{quote}\n");
        }
    }
    lines
}

fn account(course: &Course, submissions: usize) -> String {
    let mut lines = Vec::new();
    let whose = match submissions {
        1 => "This solution is",
        _ if course.fit.keep_it * 2 > submissions => "Most of this class is",
        _ => "No one contract fits most of this class, so read the file with care. The largest part is",
    };
    lines.push(match course.contract.is_empty() {
        true => format!("{whose} written as the built-in exercise asks, so no contract is needed."),
        false => format!("{whose} {}.", course.way),
    });
    let task = list(&course.task, "and");
    match (course.task.is_empty(), submissions) {
        (true, _) => {}
        (false, 1) => lines.push(format!(
            "It passes only with {task}. If that is your task, remove the # before each under [puzzle]."
        )),
        (false, _) => {
            lines.push(format!("Most pass only with {task}. Check that this is the task that you set."))
        }
    }
    let ClassFit { keep_it, keep_another, unmarked, full_marks } = course.fit;
    if submissions > 1 {
        lines.push(format!(
            "{keep_it} of {submissions} submissions fit. Marked under a contract of their own: \
             {keep_another}. Left for a person: {unmarked}. Full marks: {full_marks}."
        ));
    }
    lines.join("\n")
}
