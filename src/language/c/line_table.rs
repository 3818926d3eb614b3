//! The source line of a machine address, from the DWARF line table of an ELF file.

use gimli::{Dwarf, EndianSlice, NativeEndian};
use object::{Object, ObjectSection};

/// A compiled program.
pub struct LineTable(pub Vec<u8>);

/// The code at `addresses` comes from one line.
pub struct Span {
    pub addresses: std::ops::Range<u64>,
    pub file: String,
    pub line: u64,
}

impl LineTable {
    /// The spans that hold any of these addresses. There are none in any other kind of file.
    pub fn spans_at(&self, wanted: &[u64]) -> Vec<Span> {
        self.read(wanted).unwrap_or_default()
    }

    fn read(&self, wanted: &[u64]) -> anyhow::Result<Vec<Span>> {
        let elf = object::File::parse(&*self.0)?;
        let dwarf = Dwarf::load(|section| {
            let bytes = elf.section_by_name(section.name()).map_or(Ok(&[][..]), |section| section.data());
            bytes.map(|bytes| EndianSlice::new(bytes, NativeEndian))
        })?;
        let mut spans = Vec::new();
        let mut units = dwarf.units();
        while let Some(header) = units.next()? {
            let unit = dwarf.unit(header)?;
            let Some(program) = unit.line_program.clone() else { continue };
            let mut rows = program.rows();
            // A row's line lasts until the address of the next row.
            let mut last: Option<gimli::LineRow> = None;
            while let Some((header, &next)) = rows.next_row()? {
                let Some(row) = last.replace(next).filter(|row| !row.end_sequence()) else { continue };
                let addresses = row.address()..next.address();
                let is_wanted = wanted.iter().any(|address| addresses.contains(address));
                let (true, Some(entry), Some(line)) = (is_wanted, row.file(header), row.line()) else {
                    continue;
                };
                let mut file = dwarf.attr_string(&unit, entry.path_name())?.to_string_lossy().into_owned();
                if let Some(folder) = entry.directory(header) {
                    file = format!("{}/{file}", dwarf.attr_string(&unit, folder)?.to_string_lossy());
                }
                spans.push(Span { addresses, file, line: line.get() });
            }
        }
        Ok(spans)
    }
}
