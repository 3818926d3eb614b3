//! One marker's file. An edit keeps the other rows, the marker's own columns and the separator.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use super::columns::{HEADER, MarkColumns, MarkRow, likeness};
use crate::files;
use crate::sheet::{Row, Style, Table};

pub struct MarkSheet {
    /// The file's name, without its ending.
    pub marker: String,
    pub path: PathBuf,
    /// The file's content. `None` while there are edits to save.
    saved: Option<Vec<u8>>,
    header: Vec<String>,
    style: Style,
    /// Each row, with what it enters.
    rows: Vec<(Row, Option<MarkRow>)>,
}

impl MarkSheet {
    pub fn empty(path: &Path) -> Self {
        Self {
            marker: path.file_stem().unwrap_or_default().to_string_lossy().into_owned(),
            path: path.to_owned(),
            saved: None,
            header: Vec::new(),
            style: Style::default(),
            rows: Vec::new(),
        }
    }

    pub fn parse(path: &Path, bytes: Vec<u8>) -> Result<Self> {
        let shown = path.display();
        let Table { header, rows, style } =
            Table::parse(&bytes, likeness).with_context(|| format!("cannot read {shown}"))?;
        let columns = MarkColumns::of(&header, style.separator.into());
        let mut sheet = Self { saved: Some(bytes), header, style, ..Self::empty(path) };
        for row in rows {
            if !columns.has_the_needed() {
                bail!(
                    "{shown}, line {}: no header above it has `student`, `criterion` and `points`; put \
                     `{HEADER}` first",
                    row.line
                );
            }
            let entered = columns.read(&row).with_context(|| format!("{shown}, line {}", row.line))?;
            sheet.rows.push((row, entered));
        }
        Ok(sheet)
    }

    pub fn is_saved_as(&self, path: &Path, bytes: &[u8]) -> bool {
        self.path == path && self.saved.as_deref() == Some(bytes)
    }

    /// The rows that enter something, each with its line.
    pub fn entries(&self) -> impl Iterator<Item = (usize, &MarkRow)> {
        self.rows.iter().filter_map(|(row, entered)| Some((row.line, entered.as_ref()?)))
    }

    /// Takes out the rows on the `dropped` lines, and puts `added` at the end. Nothing is written yet.
    pub fn edit(&mut self, dropped: &[usize], added: &[MarkRow]) -> Result<()> {
        let is_text =
            |ending: &std::ffi::OsStr| ["csv", "tsv"].iter().any(|it| ending.eq_ignore_ascii_case(it));
        if !self.path.extension().is_some_and(is_text) {
            bail!("{} is a workbook, which is only read. Save it as CSV in its place", self.path.display());
        }
        self.saved = None;
        let columns = MarkColumns::completed(&mut self.header, self.style.separator.into());
        self.rows.retain(|(row, _)| !dropped.contains(&row.line));
        for entered in added {
            let row = Row { line: 0, cells: columns.write(entered) };
            let read_back = columns.read(&row)?;
            self.rows.push((row, read_back));
        }
        let mut line = 2;
        for (row, _) in &mut self.rows {
            row.cells.resize(self.header.len(), String::new());
            row.line = line;
            line += 1 + row.cells.iter().map(|cell| cell.matches('\n').count()).sum::<usize>();
        }
        Ok(())
    }

    /// Returns once the file is on disk.
    pub fn save(&mut self) -> Result<()> {
        let rows = self.rows.iter().map(|(row, _)| &row.cells);
        let bytes = self.style.in_unicode().write(std::iter::once(&self.header).chain(rows))?;
        files::write_durably(&self.path, &bytes)?;
        self.saved = Some(bytes);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::HandMark;

    fn parse(text: &str) -> Result<MarkSheet> {
        MarkSheet::parse(Path::new("m1.csv"), text.into())
    }

    #[test]
    fn a_doubtful_row_is_an_error_on_its_line() {
        for (row, expected) in [
            ("s1,hw,style,3,5,,", "`3,5` may be"),
            ("s1,hw,,-1,5", "`-1,5` may be"),
            ("s1,hw,style,3/4,,,", "the points `3/4`"),
            ("s1,hw,,-2,long, and slow.", "`and slow.` is not a file's name"),
            ("s1,hw,,-2,long,a.py,3-5", "the line `3-5`"),
            ("s1,hw,,-2,long,a.py,3,more", "it has more cells"),
            ("s1,hw,-2", "it has -2 where the criterion belongs"),
            ("s1;hw;style;3", "its cells are not separated"),
            (",hw,style,3,,,", "it names no student"),
        ] {
            let error = format!("{:#}", parse(&format!("{HEADER}\n{row}\n")).err().unwrap());
            assert!(error.starts_with(&format!("m1.csv, line 2: {expected}")), "{error}");
        }
        assert!(parse("student,points\ns1,3\n").err().unwrap().to_string().contains("no header"));
    }

    #[test]
    fn an_edit_keeps_what_was_typed_and_reads_back_as_it_was_entered() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("m1.csv");
        let typed = b"Student;Mine;Criterion;Points\r\ns1;caf\xe9 cr\xe8me;style;2,5\r\ns2;;style;1\r\n";
        let mut sheet = MarkSheet::parse(&path, typed.to_vec()).unwrap();
        let comment = "=1+1; \"λ\"\nand more".to_owned();
        let mark = HandMark { points: Some(-0.5), comment: comment.clone(), ..HandMark::default() };
        let added = MarkRow { student: "s3".into(), mark, ..MarkRow::default() };
        sheet.edit(&[3], &[added.clone(), added]).unwrap();
        sheet.save().unwrap();

        let saved = std::fs::read_to_string(&path).unwrap();
        assert!(saved.contains("s1;café crème;style;2,5;") && saved.contains(";-0,5;;\"'=1+1;"), "{saved}");
        let read_back = MarkSheet::parse(&path, saved.into()).unwrap();
        assert_eq!(Vec::from_iter(read_back.entries()), Vec::from_iter(sheet.entries()));
        assert_eq!(read_back.entries().last().unwrap().1.mark.comment, comment);
    }
}
