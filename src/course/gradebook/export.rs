//! A gradebook as each LMS exports it: which columns name a student, and which hold marks.

use std::path::Path;

use anyhow::{Result, bail};

use crate::intake::{DownloadLayout, People};
use crate::model::Run;
use crate::sheet::{self, Row, Table, label};
use crate::text;

pub struct Export {
    pub people: People,
    pub lms: DownloadLayout,
    /// The columns that go into the upload besides the assignment's.
    pub kept: Vec<usize>,
    pub assignments: Vec<Column>,
}

#[derive(Clone)]
pub struct Column {
    pub index: usize,
    /// Without what the LMS adds to it.
    pub title: String,
    id: Option<String>,
    points: Points,
}

#[derive(Clone)]
enum Points {
    /// As it is written; empty if the file does not say.
    Stated(String),
    /// Moodle repeats them on each row.
    InColumn(usize),
}

impl Export {
    pub fn read(path: &Path) -> Result<Self> {
        let people = People::read(path)?;
        let (table, shown) = (&people.table, path.display());
        let (lms, (kept, assignments)) = match people.lms {
            Some(lms @ DownloadLayout::Canvas) => (lms, canvas(table)),
            Some(lms @ DownloadLayout::Blackboard) => (lms, blackboard(&people)),
            Some(lms @ DownloadLayout::Brightspace) => (lms, brightspace(table)),
            Some(lms @ DownloadLayout::Moodle) => (lms, moodle(&people)),
            _ => bail!(
                "{shown} has the header of no gradebook that can be uploaded. Give one of these, as it was \
                 downloaded:\n  \
                 Canvas: the gradebook export (Student, ID, …, Section)\n  \
                 Moodle: the assignment's grading worksheet (Identifier, …, Grade), with no cell or column \
                 changed\n  \
                 Blackboard: the Grade Center download (Username, and a column with |id)\n  \
                 Brightspace: the grades export with points (…, End-of-Line Indicator)"
            ),
        };
        if !people.id_columns.iter().any(|column| kept.contains(column)) {
            bail!(
                "{shown} has no column of ids, by which the LMS knows a student; export it with the user \
                 name or id"
            );
        }
        if assignments.is_empty() {
            bail!(
                "{shown} has no column for an assignment's points; create the assignment in the LMS, then \
                 export again"
            );
        }
        Ok(Self { people, lms, kept, assignments })
    }

    /// The column that was asked for, or else the only one, or the one titled as the run is.
    pub fn choose(&self, wanted: Option<&str>, run: &Run) -> Result<&Column> {
        let header = |column: &Column| self.people.table.header[column.index].trim();
        let all = |fits: &dyn Fn(&Column) -> bool| {
            self.assignments.iter().filter(|column| fits(column)).collect::<Vec<_>>()
        };
        let tries = match wanted.map(str::trim) {
            Some(wanted) => vec![
                all(&|column| header(column) == wanted || column.title == wanted),
                all(&|column| column.id.as_deref() == Some(wanted)),
                all(&|column| [header(column), &column.title].map(label).contains(&label(wanted))),
                // Whole words, so that `Lab 1` is not `Lab 10`.
                all(&|column| {
                    format!(" {} ", header(column).to_lowercase().replace(':', " "))
                        .contains(&format!(" {} ", wanted.to_lowercase()))
                }),
                // A worksheet is one assignment's, and does not have its name.
                all(&|_| self.lms == DownloadLayout::Moodle),
            ],
            None => {
                let own =
                    run.exercises.iter().filter(|_| run.exercises.len() == 1).map(|exercise| &exercise.name);
                let titles: Vec<String> = own.chain([&run.title]).map(|title| label(title)).collect();
                vec![
                    all(&|_| self.assignments.len() == 1),
                    all(&|column| titles.contains(&label(&column.title))),
                ]
            }
        };
        let found = tries.into_iter().find(|found| !found.is_empty()).unwrap_or_default();
        let diagnostic = match (&found[..], wanted) {
            ([column], _) => return Ok(column),
            ([], Some(wanted)) => format!("no column is named \"{wanted}\""),
            (_, Some(wanted)) => format!("several columns are named \"{wanted}\""),
            (_, None) => "it is not plain which column is this assignment's".to_owned(),
        };
        let choices: String =
            self.assignments.iter().map(|column| format!("\n  {}", header(column))).collect();
        bail!("{diagnostic}. Give --column the title or the id of one of these:{choices}")
    }

    /// Whether the file writes `17,5`.
    pub fn has_decimal_comma(&self, column: &Column) -> bool {
        let marks = self.people.table.rows.iter().flat_map(|row| {
            self.assignments.iter().map(|other| row.get(other.index)).chain([column.stated_points(row)])
        });
        let mut numbers = marks.filter(|cell| sheet::number(cell).is_some());
        numbers.find_map(|cell| cell.chars().rfind(|c| ",.".contains(*c))) == Some(',')
    }
}

impl Column {
    fn stated_points<'a>(&'a self, row: &'a Row) -> &'a str {
        match &self.points {
            Points::Stated(points) => points,
            Points::InColumn(column) => row.get(*column),
        }
    }

    /// Full marks in the LMS, if the file gives them.
    pub fn points(&self, row: &Row) -> Result<Option<f64>> {
        let stated = self.stated_points(row);
        match sheet::number(stated) {
            None if !stated.is_empty() => {
                bail!(
                    "cannot read \"{}\" as the points of {}; write them as a plain number",
                    text::clip(stated, 40),
                    self.title
                )
            }
            points => Ok(points.filter(|&points| points > 0.0)),
        }
    }
}

type IdsAndMarks = (Vec<usize>, Vec<Column>);

/// `Student, ID, …, Section, Lab 4 (77120)`, above a row of `Points Possible`.
fn canvas(table: &Table) -> IdsAndMarks {
    const IDENTITY: &[&str] = &[
        "student",
        "lastname",
        "firstname",
        "id",
        "sisuserid",
        "sisloginid",
        "integrationid",
        "rootaccount",
        "section",
    ];
    let labels = table.labels();
    let (kept, others): (Vec<usize>, Vec<usize>) =
        (0..labels.len()).partition(|&index| IDENTITY.contains(&&*labels[index]));
    let points = canvas_points_row(table, &kept, &others);
    let mut assignments = Vec::new();
    for index in others {
        let (title, id) = canvas_title_and_id(table.header[index].trim());
        if id.is_some() || may_be_an_assignment(&labels[index]) {
            let points = Points::Stated(points.map_or("", |row| row.get(index)).to_owned());
            assignments.push(Column { index, title: title.to_owned(), id: id.map(str::to_owned), points });
        }
    }
    // Beside columns with an id, one without is the teacher's own notes.
    if assignments.iter().any(|column| column.id.is_some()) {
        assignments.retain(|column| {
            column.id.is_some()
                || matches!(&column.points, Points::Stated(points) if sheet::number(points).is_some())
        });
    }
    (kept, assignments)
}

/// The row `Points Possible`. In another language, it is the row of numbers above the first student.
fn canvas_points_row<'t>(table: &'t Table, identity: &[usize], others: &[usize]) -> Option<&'t Row> {
    let is_named_so = |row: &&Row| identity.iter().any(|&index| label(row.get(index)) == "pointspossible");
    let has_numbers = |row: &&Row| others.iter().any(|&index| sheet::number(row.get(index)).is_some());
    let ids = [table.column(&["id"]), table.column(&["section"])];
    let is_no_student = |row: &&Row| ids.iter().all(|&column| row.get(column).is_empty());
    let by_place = table.rows.iter().take_while(is_no_student).find(has_numbers);
    table.rows.iter().find(is_named_so).or(by_place)
}

/// `Lab 4 (77120)`.
fn canvas_title_and_id(header: &str) -> (&str, Option<&str>) {
    match header.strip_suffix(')').and_then(|rest| rest.rsplit_once('(')) {
        Some((title, id)) if id.parse::<u64>().is_ok() => (title.trim(), Some(id)),
        _ => (header, None),
    }
}

/// Not Canvas's notes, nor a total such as `Current Score`.
fn may_be_an_assignment(label: &str) -> bool {
    let is_total = ["current", "final", "override"].iter().any(|word| label.contains(word))
        && ["score", "points", "grade"].iter().any(|word| label.ends_with(word));
    !(label.is_empty() || label == "notes" || is_total)
}

/// `Last Name, First Name, Username, …, Lab 4 [Total Pts: 20 Score] |664001`.
fn blackboard(people: &People) -> IdsAndMarks {
    let column = |(index, header): (usize, &String)| {
        let (rest, id) = header.rsplit_once('|').filter(|(_, id)| id.trim().parse::<u64>().is_ok())?;
        let (title, facts) = rest.rsplit_once('[').unwrap_or((rest, ""));
        // Only a calculated column is out of "up to" some points.
        (!facts.to_lowercase().contains("up to")).then(|| Column {
            index,
            title: title.trim().to_owned(),
            id: Some(id.trim().to_owned()),
            points: Points::Stated(first_number(facts)),
        })
    };
    let assignments: Vec<Column> = people.table.header.iter().enumerate().filter_map(column).collect();
    let kept = people.id_columns.iter().chain(&people.name_columns).copied();
    (
        kept.filter(|&index| people.table.header.get(index).is_some_and(|header| !header.contains('|')))
            .collect(),
        assignments,
    )
}

/// `OrgDefinedId, Username, Lab 4 Points Grade <Numeric MaxPoints:20>, End-of-Line Indicator`.
fn brightspace(table: &Table) -> IdsAndMarks {
    let column = |(index, header): (usize, &String)| {
        let lower = header.to_ascii_lowercase();
        let end = lower.rfind(" points grade")?;
        let points = lower[end..].split_once("maxpoints:").map(|(_, rest)| first_number(rest));
        Some(Column {
            index,
            title: header[..end].trim().to_owned(),
            id: None,
            points: Points::Stated(points.unwrap_or_default()),
        })
    };
    let kept = ["orgdefinedid", "username"].into_iter().filter_map(|label| table.column(&[label]));
    (kept.collect(), table.header.iter().enumerate().filter_map(column).collect())
}

/// The grading worksheet of one assignment.
fn moodle(people: &People) -> IdsAndMarks {
    let Some(worksheet) = &people.worksheet else { return IdsAndMarks::default() };
    let title = people.table.header[worksheet.grade].trim().to_owned();
    let points = worksheet.maximum.map_or(Points::Stated(String::new()), Points::InColumn);
    (worksheet.kept.clone(), vec![Column { index: worksheet.grade, title, id: None, points }])
}

fn first_number(text: &str) -> String {
    let from_digit = text.chars().skip_while(|c| !c.is_ascii_digit());
    from_digit.take_while(|c| c.is_ascii_digit() || ",.".contains(*c)).collect()
}
