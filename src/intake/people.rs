//! Who the rows of a roster or a gradebook are.

use std::path::Path;

use anyhow::{Result, bail};

use super::DownloadLayout;
use super::worksheet::Worksheet;
use crate::sheet::{Row, Table, label};

/// The labels of columns that hold ids, the most telling first.
const IDS: &[&str] = &[
    "id",
    "identifier",
    "studentid",
    "sid",
    "userid",
    "canvasid",
    "canvasuserid",
    "username",
    "login",
    "loginid",
    "netid",
    "user",
    "orgdefinedid",
    "studentnumber",
    "studentno",
    "idnumber",
    "number",
    "sisuserid",
    "sisid",
    "sisloginid",
    "integrationid",
    "githubusername",
    "github",
    "matrikelnummer",
    "matrikelnr",
    "anmeldename",
    "benutzername",
    "identifiant",
    "identificador",
    "numeroetudiant",
    "nomdutilisateur",
    "nombredeusuario",
    "matricula",
    "email",
    "emailaddress",
    "mail",
    "studentemail",
    "emailadresse",
    "adressedecourriel",
    "courriel",
    "direcciondecorreo",
    "correo",
];
const NAMES: &[&str] = &[
    "fullname",
    "name",
    "studentname",
    "sortablename",
    "displayname",
    "vollstandigername",
    "nomcomplet",
    "nombrecompleto",
    "nomecompleto",
    "volledigenaam",
    "nom",
    "nombre",
    "nome",
    "naam",
];
const GIVEN: &[&str] =
    &["firstname", "givenname", "first", "given", "forename", "vorname", "prenom", "voornaam"];
const FAMILY: &[&str] =
    &["lastname", "familyname", "surname", "last", "family", "nachname", "apellidos", "achternaam"];
const GROUPS: &[&str] = &[
    "groupname",
    "group",
    "teamname",
    "team",
    "gruppe",
    "groupe",
    "grupo",
    "groep",
    "gruppo",
    "grup",
    "grupp",
    "grupa",
    "группа",
];
/// Holds names in some files and ids in others.
const STUDENT: &[&str] = &["student", "students"];

pub struct People {
    pub table: Table,
    /// The LMS that exported the file, if its header shows one.
    pub lms: Option<DownloadLayout>,
    /// If it is Moodle's.
    pub worksheet: Option<Worksheet>,
    /// In the file's order. Canvas's rows about its columns are not among them.
    pub all: Vec<Person>,
    pub id_columns: Vec<usize>,
    pub name_columns: Vec<usize>,
}

#[derive(Debug, Clone)]
pub struct Person {
    /// An index into the table's rows.
    pub row: usize,
    pub line: usize,
    /// One for each id column; some may be empty.
    pub ids: Vec<String>,
    /// The id that the LMS also uses in its download.
    pub lms_id: Option<String>,
    pub name: Option<String>,
    pub group: Option<String>,
    /// From further rows of a roster that lists them once for each group.
    pub(super) more_groups: Vec<String>,
}

impl Person {
    pub fn known_ids(&self) -> impl Iterator<Item = &String> {
        self.ids.iter().filter(|id| !id.is_empty())
    }

    pub fn groups(&self) -> impl Iterator<Item = &str> {
        self.group.iter().chain(&self.more_groups).map(String::as_str)
    }

    /// For messages: `Given Family (48213)`.
    pub fn describe(&self) -> String {
        match (&self.name, self.known_ids().next()) {
            (Some(name), Some(id)) => format!("{name} ({id})"),
            (name, id) => name.as_ref().or(id).cloned().unwrap_or_default(),
        }
    }
}

impl People {
    /// A due time of this person's own, if the file is a worksheet that gives one.
    pub fn due(&self, person: &Person) -> Option<jiff::civil::DateTime> {
        self.worksheet.as_ref()?.due(&self.table.rows[person.row])
    }

    pub fn read(path: &Path) -> Result<Self> {
        let mut table = Table::read(path, |labels| {
            let is_known = |label: &&String| {
                [IDS, NAMES, GIVEN, FAMILY, STUDENT].iter().any(|known| known.contains(&label.as_str()))
            };
            labels.iter().filter(is_known).count()
        })?;
        let named = lms_of(&table);
        let worksheet = if named.is_none() { Worksheet::recognise(&mut table) } else { None };
        let lms = named.or(worksheet.as_ref().map(|_| DownloadLayout::Moodle));
        let (id_columns, mut name_columns, lms_column) = columns(&table, lms);
        // Under anonymous marking, only the status stands between the identifier and the grade.
        let has_unknown_names = worksheet.as_ref().is_some_and(|sheet| sheet.grade > 2)
            && table.column(&["identifier"]).is_none();
        if name_columns.is_empty() && has_unknown_names {
            name_columns.push(1);
        }
        let group = table.column(GROUPS);
        let section = table.column(&["section"]);
        let mut all = Vec::new();
        for (index, row) in table.rows.iter().enumerate() {
            let id = |column: usize| {
                read_id(row.get(column), lms == Some(DownloadLayout::Moodle) && Some(column) == lms_column)
            };
            let ids: Vec<String> = id_columns.iter().map(|&column| id(column)).collect();
            if let Some(id) = ids.iter().find(|id| is_rounded(id)) {
                bail!(
                    "{}, line {}: a spreadsheet has rounded the id {id}; export the file again, and do not \
                     resave it",
                    path.display(),
                    row.line
                );
            }
            let filled = |text: String| Some(text).filter(|text| !text.is_empty());
            let name = name_columns
                .iter()
                .flat_map(|&column| row.get(column).split_whitespace())
                .collect::<Vec<_>>()
                .join(" ");
            let lms_id = lms_column.map(id).and_then(filled);
            let person = Person {
                row: index,
                line: row.line,
                ids,
                lms_id,
                name: filled(name),
                group: filled(row.get(group).to_owned()),
                more_groups: Vec::new(),
            };
            // Canvas puts its rows about the columns first, in the teacher's language.
            let is_above_students =
                lms == Some(DownloadLayout::Canvas) && all.is_empty() && row.get(section).is_empty();
            let is_named = person.name.is_some() && !is_above_students && !is_about_columns(row);
            if person.known_ids().next().is_some() || is_named {
                all.push(person);
            }
        }
        Ok(Self { table, lms, worksheet, all, id_columns, name_columns })
    }
}

fn lms_of(table: &Table) -> Option<DownloadLayout> {
    let labels = table.labels();
    let has = |wanted: &[&str]| table.column(wanted).is_some();
    let has_column_id =
        |cell: &String| cell.rsplit_once('|').is_some_and(|(_, id)| id.trim().parse::<u64>().is_ok());
    match () {
        () if has(&["endoflineindicator"]) || labels.iter().any(|label| label.contains("pointsgrade")) => {
            Some(DownloadLayout::Brightspace)
        }
        () if table.header.iter().any(has_column_id) => Some(DownloadLayout::Blackboard),
        () if has(&["student", "lastname"]) && has(&["id"]) && has(&["section"]) => {
            Some(DownloadLayout::Canvas)
        }
        () => None,
    }
}

/// The columns of ids, those of the name, and the one with the LMS's own id.
fn columns(table: &Table, lms: Option<DownloadLayout>) -> (Vec<usize>, Vec<usize>, Option<usize>) {
    let mostly = |column: usize, marks: &[char]| {
        let cells = table.rows.iter().map(|row| row.get(column)).filter(|cell| !cell.is_empty());
        cells.map(|cell| if cell.contains(marks) { 1 } else { -1 }).sum::<i64>() > 0
    };
    let holds_names = |column: &usize| mostly(*column, &[' ', ',']);
    let width = table.rows.iter().map(|row| row.cells.len()).max().unwrap_or(0);
    if table.header.is_empty() {
        let name = (0..width).find(holds_names);
        let ids = (0..width).filter(|&column| {
            Some(column) != name
                && (column == 0 || (column == 1 && name == Some(0)) || mostly(column, &['@']))
        });
        return (ids.collect(), name.into_iter().collect(), None);
    }
    let mut names: Vec<usize> = match (table.column(GIVEN), table.column(FAMILY), table.column(NAMES)) {
        (Some(given), Some(family), _) | (Some(given), None, Some(family)) => vec![given, family],
        (None, Some(family), Some(given)) if !holds_names(&given) => vec![given, family],
        (given, family, whole) => whole.or(family).or(given).into_iter().collect(),
    };
    let mut ids: Vec<usize> = IDS.iter().filter_map(|&label| table.column(&[label])).collect();
    match table.column(STUDENT) {
        Some(column) if names.is_empty() && (holds_names(&column) || lms == Some(DownloadLayout::Canvas)) => {
            names.push(column)
        }
        column => ids = column.into_iter().chain(ids).collect(),
    }
    let own = match lms {
        Some(DownloadLayout::Canvas) => table.column(&["id"]),
        // In a language that we do not know, these keep their places.
        Some(DownloadLayout::Moodle) => table.column(&["identifier"]).or(Some(0)),
        Some(DownloadLayout::Blackboard) => table.column(&["username"]).or(Some(2)),
        _ => None,
    };
    if let Some(own) = own {
        ids.retain(|&column| column != own);
        ids.insert(0, own);
    }
    let is_address =
        |column: &usize| !ids.contains(column) && !names.contains(column) && mostly(*column, &['@']);
    let addresses: Vec<usize> = (0..width).filter(is_address).collect();
    ids.extend(addresses);
    (ids, names, own)
}

/// Without Brightspace's `#`, Moodle's `Participant `, or the `.0` of an id that was stored as a number.
fn read_id(cell: &str, is_participant: bool) -> String {
    let cell = if is_participant { cell.trim_start_matches(|c: char| !c.is_ascii_digit()) } else { cell };
    let whole = cell.strip_suffix(".0").filter(|whole| whole.parse::<u64>().is_ok());
    whole.unwrap_or(cell).trim_start_matches('#').to_owned()
}

/// `4.82E+11`.
fn is_rounded(id: &str) -> bool {
    id.to_uppercase().contains("E+") && id.replace(',', ".").parse::<f64>().is_ok()
}

fn is_about_columns(row: &Row) -> bool {
    row.cells.iter().any(|cell| ["pointspossible", "muted", "manualposting"].contains(&&*label(cell)))
}
