//! `overrides.csv`: the marks and comments that the instructor enters.

use std::collections::HashMap;
use std::path::Path;

use anyhow::{Context, Result, bail};

use super::typed;
use crate::sheet::{self, Row, Table};
use crate::text;

/// The first line of the file, with its line end.
pub const HEADER: &str = "student,exercise,score,comment\n";

const STUDENT: &[&str] = &["student", "studentid", "id", "students"];
const EXERCISE: &[&str] = &["exercise", "exercises"];
const SCORE: &[&str] = &["score", "mark", "grade", "points", "scores", "marks"];
const COMMENT: &[&str] = &["comment", "comments", "feedback", "note"];

#[derive(Debug, Clone, Default)]
pub struct Overrides {
    entries: Vec<OverrideLine>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct OverrideLine {
    pub line: usize,
    pub student: String,
    pub exercise: Option<String>,
    /// `None` where only a comment was entered.
    pub score: Option<f64>,
    /// The score was typed with `+` or `-`.
    pub signed: bool,
    /// What was entered for the whole assignment, once `score` is one exercise's share of that.
    pub total: Option<f64>,
    pub comment: String,
}

struct OverrideColumns {
    student: usize,
    exercise: Option<usize>,
    score: usize,
    comment: Option<usize>,
    count: usize,
    separator: char,
}

impl Overrides {
    /// Reads the results folder's file. Having none is the same as an empty one.
    pub fn read(folder: &Path) -> Result<Self> {
        let path = folder.join("overrides.csv");
        if !path.exists() {
            return Ok(Self::default());
        }
        let table = Table::read(&path, |labels| {
            let has = |known: &[&str]| labels.iter().any(|label| known.contains(&label.as_str()));
            if has(STUDENT) {
                [EXERCISE, SCORE, COMMENT].into_iter().filter(|known| has(known)).count()
            } else {
                0
            }
        })?;
        Self::of(&table).with_context(|| path.display().to_string())
    }

    pub fn entries(&self) -> &[OverrideLine] {
        &self.entries
    }

    fn of(table: &Table) -> Result<Self> {
        let Some(first) = table.rows.first() else { return Ok(Self::default()) };
        let (Some(student), Some(score)) = (table.column(STUDENT), table.column(SCORE)) else {
            bail!(
                "line {} has no header with `student` and `score` above it; put `{}` first",
                first.line,
                HEADER.trim_end()
            );
        };
        let columns = OverrideColumns {
            student,
            exercise: table.column(EXERCISE),
            score,
            comment: table.column(COMMENT),
            count: typed::width(&table.header),
            separator: table.style.separator.into(),
        };
        let mut entries: Vec<OverrideLine> = Vec::new();
        let mut seen = HashMap::new();
        for row in &table.rows {
            let Some(entry) = columns.entry(row).with_context(|| format!("line {}", row.line))? else {
                continue;
            };
            let key = (entry.student.clone(), entry.exercise.as_deref().map(str::to_lowercase));
            match seen.get(&key).map(|&index: &usize| &entries[index]) {
                Some(earlier) if (earlier.score, &earlier.comment) == (entry.score, &entry.comment) => {}
                Some(earlier) => bail!(
                    "lines {} and {} are both for {}; keep one",
                    earlier.line,
                    entry.line,
                    entry.student
                ),
                None => {
                    seen.insert(key, entries.len());
                    entries.push(entry);
                }
            }
        }
        Ok(Self { entries })
    }
}

impl OverrideColumns {
    /// `None` for a row that enters nothing.
    fn entry(&self, row: &Row) -> Result<Option<OverrideLine>> {
        let (student, typed) = (row.get(self.student), row.get(self.score));
        if self.student != self.score + 1 {
            typed::refuse_decimal_comma(row, self.score, self.separator)?;
        }
        typed::refuse_other_separator(row, self.separator)?;
        let last = row.cells.iter().rposition(|cell| !cell.trim().is_empty()).unwrap_or(0);
        let comment = match self.comment {
            // A comment typed with commas in it, and no quotes.
            Some(column) if column + 1 == self.count && last > column => {
                row.cells[column..=last].join(&self.separator.to_string()).trim().to_owned()
            }
            _ if last >= self.count => return Err(typed::too_many_cells(self.separator)),
            column => row.get(column).to_owned(),
        };
        if typed.is_empty() && comment.is_empty() {
            if sheet::number(row.get(self.exercise)).is_some() && row.cells.len() < self.count {
                bail!("it has {} where the exercise belongs, and no score", row.get(self.exercise));
            }
            return Ok(None);
        }
        if student.is_empty() {
            bail!("it names no student");
        }
        let score = sheet::number(typed);
        if score.is_none() && !typed.is_empty() {
            bail!(
                "the score `{}` is not a plain number; write the points, such as 17.5",
                text::clip(typed, 40)
            );
        }
        let exercise = Some(row.get(self.exercise).to_owned()).filter(|exercise| !exercise.is_empty());
        let (line, student) = (row.line, student.to_owned());
        let signed = typed.starts_with(['+', '＋']) || score.is_some_and(f64::is_sign_negative);
        Ok(Some(OverrideLine { line, student, exercise, score, signed, total: None, comment }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Result<Vec<OverrideLine>, String> {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("overrides.csv"), text).unwrap();
        Overrides::read(folder.path())
            .map(|overrides| overrides.entries)
            .map_err(|error| format!("{error:#}"))
    }

    #[test]
    fn every_saved_form_gives_the_same_entry() {
        for text in [
            "student,exercise,score,comment\ns01,maze,17.5,late, but fine\n",
            "\u{feff}Week 8;;;\r\n\r\nStudent;Exercise;Score;Comment\r\n;;;\r\n\
             s01;maze;17,5;late, but fine\r\ns02;maze;;\r\n",
            "COMMENT\tSCORE\tSTUDENT\tEXERCISE\n\"late, but fine\"\t 17.50 \ts01\tmaze",
        ] {
            let entries = read(text).unwrap();
            let [OverrideLine { student, exercise, score, comment, .. }] = &entries[..] else {
                panic!("{entries:?}")
            };
            assert_eq!(
                (&**student, exercise.as_deref(), *score, &**comment),
                ("s01", Some("maze"), Some(17.5), "late, but fine")
            );
        }
    }

    #[test]
    fn a_doubtful_row_is_an_error_on_its_line() {
        for (rows, expected) in [
            ("\ns01,maze,17,5", "line 3: `17,5` may be"),
            ("s01,maze,17/20,", "line 2: the score `17/20`"),
            ("s01;maze;17;fine", "line 2: its cells are not separated"),
            (",maze,17,", "line 2: it names no student"),
            ("s01,17", "line 2: it has 17 where the exercise belongs"),
            ("s01,maze,17,\ns01,Maze,18,", "lines 2 and 3"),
        ] {
            let error = read(&format!("{HEADER}{rows}\n")).unwrap_err();
            assert!(error.contains(expected) && error.contains("overrides.csv"), "{error}");
        }
        assert!(read("s01,maze,17,\n").unwrap_err().contains("no header"));
    }
}
