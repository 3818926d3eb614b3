//! The file to upload: the LMS's own export, cut down to one assignment and to the rows that get a mark.
//!
//! Any other row or column could undo something. Canvas reads an empty cell as "remove the mark", and a mark
//! that is copied from the export would replace one that was entered since.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::Path;

use anyhow::{Context, Result, bail};

use super::export::{Column, Export};
use super::write::write;
use crate::course::Deadline;
use crate::intake::{self, DownloadLayout, Pairing, Participants, Person, describe, pair, resembles};
use crate::model::{Marking, Marks, Record, Status, Student};
use crate::sheet::{self, label};
use crate::text;

/// What an LMS writes for a student who need not do the assignment.
const EXCUSED: [&str; 4] = ["ex", "excused", "exempt", "exempted"];

/// What the cell of a student who handed in nothing gets.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Missing {
    /// Stays as it was.
    #[default]
    Keep,
    /// A zero, if it is empty.
    Zero,
}

pub struct Upload {
    pub bytes: Vec<u8>,
    /// What was filled in, as a sentence.
    pub summary: String,
    /// The students whom the instructor should know about.
    pub notices: BTreeMap<Notice, Vec<String>>,
    pub participants: Participants,
}

/// In the order in which they are told.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Notice {
    Unplaced,
    Extended,
    Unmarked,
    Excused,
    Replaced,
    StaleOverride,
    StaleMarks,
    EarlierAttempt,
    Absent,
    GivenZero,
    Spared,
}

impl Notice {
    pub fn heading(self) -> &'static str {
        match self {
            Self::Unplaced => {
                "Not placed: enter these by hand, or grade again with a --roster that has their ids"
            }
            Self::Extended => {
                "Marked late, but given an extension since: grade again with this file as --roster"
            }
            Self::Unmarked => "No mark yet, so left as they were (give one in marks/ or overrides.csv)",
            Self::Excused => "Excused in the LMS, so left as they were",
            Self::Replaced => "The upload replaces a mark that is in the LMS",
            Self::StaleOverride => "The submission changed after its override was entered",
            Self::StaleMarks => "The submission changed after it was marked",
            Self::EarlierAttempt => "An earlier attempt earns more than the latest, which counts",
            Self::Absent => "No work found, so left as they were (--missing zero fills in the empty ones)",
            Self::GivenZero => "No work found, so given 0",
            Self::Spared => "No work found, but not given 0",
        }
    }
}

/// A student who handed in, or was given a mark all the same.
struct StudentTotal {
    student: Student,
    total: Option<f64>,
    /// Late, with no override in place of the penalty.
    is_late: bool,
    notices: Vec<Notice>,
}

/// The assignment's column while it is being filled in.
struct Filling<'a> {
    export: &'a Export,
    column: &'a Column,
    /// The run's points.
    out_of: f64,
    /// The LMS's points, if the file gives them.
    scaled_to: Option<f64>,
    /// By row of the table.
    marks: HashMap<usize, f64>,
    notices: BTreeMap<Notice, Vec<String>>,
}

impl Upload {
    pub fn new(
        marks: &dyn Marks,
        deadline: &Deadline,
        path: &Path,
        column: Option<&str>,
        missing: Missing,
    ) -> Result<Self> {
        let run = marks.run();
        let export = Export::read(path)?;
        let column = export.choose(column, run).with_context(|| path.display().to_string())?;
        let works = works(marks)?;
        let students: Vec<&Student> = works.iter().map(|work| &work.student).collect();
        let layout = DownloadLayout::named(&run.layout).unwrap_or(DownloadLayout::Plain);
        let pairings = pair(layout, &students, &export.people);
        if let Some(student) = students.first().filter(|_| pairings.iter().all(|one| *one == Pairing::None)) {
            bail!(
                "no student of these results, such as {}, has a row in {}. Check that it is this course's \
                 and this assignment's; export it with names, or grade again with a --roster that has both \
                 names and ids",
                describe(student),
                path.display()
            );
        }

        let mut filling = Filling {
            export: &export,
            column,
            out_of: run.full_marks(),
            scaled_to: None,
            marks: HashMap::new(),
            notices: BTreeMap::new(),
        };
        for (work, pairing) in works.iter().zip(&pairings) {
            filling.place(work, pairing, deadline).with_context(|| path.display().to_string())?;
        }
        let summary = filling.summary();
        filling.fill_the_rest(missing, layout, &students, &pairings);
        Ok(Self {
            bytes: write(&export, column, &filling.marks)?,
            summary,
            notices: filling.notices,
            participants: intake::participants(&students, &pairings, &export.people),
        })
    }

    /// Whether every mark found its row.
    pub fn is_complete(&self) -> bool {
        ![Notice::Unplaced, Notice::Extended].iter().any(|notice| self.notices.contains_key(notice))
    }
}

impl Filling<'_> {
    fn note(&mut self, notice: Notice, line: String) {
        self.notices.entry(notice).or_default().push(line);
    }

    fn place(&mut self, work: &StudentTotal, pairing: &Pairing, deadline: &Deadline) -> Result<()> {
        let (people, who) = (&self.export.people, describe(&work.student));
        if let Some(complaint) = pairing.complaint(people) {
            self.note(Notice::Unplaced, format!("{who} {complaint}"));
            return Ok(());
        }
        let Some(total) = work.total else {
            self.note(Notice::Unmarked, who);
            return Ok(());
        };
        let members: Vec<&Person> = pairing.rows().iter().map(|&person| &people.all[person]).collect();
        let due = members.iter().filter_map(|person| people.due(person)).max();
        let is_extended = due.is_some_and(|due| deadline.extended_to(&work.student, due).is_some());
        if work.is_late && deadline.has_penalty() && is_extended {
            self.note(Notice::Extended, who);
            return Ok(());
        }
        for person in members {
            let row = &people.table.rows[person.row];
            let (points, cell) = (self.column.points(row)?, row.get(self.column.index));
            self.scaled_to = self.scaled_to.or(points);
            let mark = points.map_or(total, |points| scale(total, self.out_of, points));
            let change = format!(
                "{} has {}, and earns {}",
                person.describe(),
                text::clip(cell, 20),
                text::marks(mark)
            );
            if EXCUSED.contains(&label(cell).as_str()) {
                self.note(Notice::Excused, change);
                continue;
            }
            if sheet::number(cell).is_some_and(|before| text::marks(before) != text::marks(mark)) {
                self.note(Notice::Replaced, change);
            }
            self.marks.insert(person.row, mark);
        }
        work.notices.iter().for_each(|&notice| self.note(notice, who.clone()));
        Ok(())
    }

    /// The rows for which there is no work.
    fn fill_the_rest(
        &mut self,
        missing: Missing,
        layout: DownloadLayout,
        students: &[&Student],
        pairings: &[Pairing],
    ) {
        let people = &self.export.people;
        let claimed: HashSet<usize> = pairings.iter().flat_map(Pairing::rows).copied().collect();
        let paired = || students.iter().copied().zip(pairings);
        let lost: Vec<&Student> =
            paired().filter(|(_, pairing)| pairing.rows().is_empty()).map(|(student, _)| student).collect();
        // Canvas lists a group's work under the group's name and one member's id.
        let group = paired()
            .filter(|_| layout == DownloadLayout::Canvas)
            .find_map(|(student, pairing)| intake::unknown_group(student, pairing, people));
        for (_, person) in people.all.iter().enumerate().filter(|(person, _)| !claimed.contains(person)) {
            let (who, cell) = (person.describe(), people.table.rows[person.row].get(self.column.index));
            if let Some(group) = group {
                let advice = "grade again with a --roster of the groups";
                self.note(Notice::Spared, format!("{who} may be in a group, such as {group}: {advice}"));
            } else if missing == Missing::Keep {
                self.note(Notice::Absent, who);
            } else if let Some(student) = lost.iter().find(|student| resembles(student, person)) {
                self.note(Notice::Spared, format!("{who} may be {}", describe(student)));
            } else if !["", "-"].contains(&cell) && sheet::number(cell) != Some(0.0) {
                self.note(Notice::Spared, format!("{who} already has \"{}\"", text::clip(cell, 20)));
            } else {
                self.marks.insert(person.row, 0.0);
                self.note(Notice::GivenZero, who);
            }
        }
    }

    fn summary(&self) -> String {
        let out_of = text::marks(self.out_of);
        let scale = match self.scaled_to {
            Some(points) if points != self.out_of => {
                format!("scaled from {out_of} to {} points", text::marks(points))
            }
            Some(_) => format!("out of {out_of}"),
            None => format!("out of {out_of}, since the file does not give its points"),
        };
        format!("{} in the column \"{}\", {scale}", text::count(self.marks.len(), "mark"), self.column.title)
    }
}

fn works(marks: &dyn Marks) -> Result<Vec<StudentTotal>> {
    let mut works = Vec::new();
    for records in marks.students() {
        let records = records?;
        let Some(first) = records.iter().find(|record| record.status != Status::Missing) else { continue };
        let overrides = || records.iter().filter_map(|record| record.overridden.as_ref());
        let mut notices = Vec::new();
        if overrides().any(|entered| entered.stale) {
            notices.push(Notice::StaleOverride);
        }
        if records.iter().filter_map(|record| record.marking.as_ref()).any(Marking::is_stale) {
            notices.push(Notice::StaleMarks);
        }
        if records.iter().any(|record| record.earlier_attempt.is_some()) {
            notices.push(Notice::EarlierAttempt);
        }
        let is_late = records.iter().any(|record| {
            record.late && record.overridden.as_ref().is_none_or(|entered| entered.score.is_none())
        });
        works.push(StudentTotal {
            student: first.student.clone(),
            total: Record::total(&records),
            is_late,
            notices,
        });
    }
    Ok(works)
}

/// Never rounds up to full marks.
fn scale(total: f64, out_of: f64, points: f64) -> f64 {
    // Sums of hundredths are not exact.
    let is_full = (total - out_of).abs() < 1e-6;
    if is_full { points } else { Record::rounded(total * points / out_of, points) }
}
