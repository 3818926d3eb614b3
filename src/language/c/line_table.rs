//! The source line of a machine address, from the DWARF 4 line table of a 64-bit little-endian ELF file.

#[derive(Default)]
pub struct LineTable(Vec<u8>);

struct Bytes<'a>(&'a [u8]);

/// The addresses from `start` up to `end` come from one line.
pub struct Span {
    pub start: u64,
    pub end: u64,
    pub file: String,
    pub line: usize,
}

impl LineTable {
    /// Empty for any other kind of file.
    pub fn of(executable: &[u8]) -> Self {
        Self(section(executable, ".debug_line").unwrap_or_default().to_vec())
    }

    /// The spans that hold any of these addresses.
    pub fn spans_at(&self, addresses: &[u64]) -> Vec<Span> {
        let (mut bytes, mut spans) = (Bytes(&self.0), Vec::new());
        while let Some(unit) = bytes.number(4).and_then(|length| bytes.take(length)) {
            read_unit(Bytes(unit), addresses, &mut spans);
        }
        spans
    }
}

fn section<'a>(elf: &'a [u8], name: &str) -> Option<&'a [u8]> {
    elf.starts_with(b"\x7fELF\x02\x01").then_some(())?;
    let from = |at: u64| Some(Bytes(elf.get(usize::try_from(at).ok()?..)?));
    let number = |at: u64, size: u64| from(at)?.number(size);
    let (table, count, names) = (number(0x28, 8)?, number(0x3c, 2)?, number(0x3e, 2)?);
    let entry = |index: u64, offset: u64, size: u64| number(table.checked_add(index * 64 + offset)?, size);
    let names = entry(names, 0x18, 8)?;
    let name_of = |index: u64| from(names.checked_add(entry(index, 0, 4)?)?)?.text();
    let index = (0..count).find(|&index| name_of(index).as_deref() == Some(name))?;
    from(entry(index, 0x18, 8)?)?.take(entry(index, 0x20, 8)?)
}

fn read_unit(mut unit: Bytes, addresses: &[u64], spans: &mut Vec<Span>) -> Option<()> {
    let version = unit.number(2).filter(|version| (2..=4).contains(version))?;
    let length = unit.number(4)?;
    let mut header = Bytes(unit.take(length)?);
    let step = header.number(1)?;
    header.take(if version == 4 { 2 } else { 1 })?;
    let line_base = i64::from(header.number(1)? as i8);
    let (line_range, opcode_base) = (header.number(1).filter(|&range| range > 0)?, header.number(1)?);
    let operands = header.take(opcode_base.checked_sub(1)?)?;
    let folders: Vec<String> =
        std::iter::from_fn(|| header.text().filter(|folder| !folder.is_empty())).collect();
    let mut files = Vec::new();
    while let Some(name) = header.text().filter(|name| !name.is_empty()) {
        let [folder, _, _] = [header.leb(false)?, header.leb(false)?, header.leb(false)?];
        let folder = folders.get((folder as usize).wrapping_sub(1));
        files.push(folder.map_or(name.clone(), |folder| format!("{folder}/{name}")));
    }

    let (mut address, mut file, mut line) = (0u64, 1i64, 1i64);
    let mut previous: Option<(u64, i64, i64)> = None;
    loop {
        let (mut is_row, mut ends) = (false, false);
        let mut advance = 0;
        match unit.number(1)? {
            opcode if opcode >= opcode_base => {
                advance = (opcode - opcode_base) / line_range * step;
                line = line.wrapping_add(line_base + ((opcode - opcode_base) % line_range) as i64);
                is_row = true;
            }
            0 => {
                let length = unit.leb(false)?;
                let mut extended = Bytes(unit.take(length as u64)?);
                match extended.number(1)? {
                    1 => (is_row, ends) = (true, true),
                    2 => address = extended.number(8)?,
                    _ => {}
                }
            }
            1 => is_row = true,
            2 => advance = (unit.leb(false)? as u64).wrapping_mul(step),
            3 => line = line.wrapping_add(unit.leb(true)?),
            4 => file = unit.leb(false)?,
            8 => advance = (255 - opcode_base) / line_range * step,
            9 => advance = unit.number(2)?,
            opcode => (0..*operands.get(opcode as usize - 1)?).try_for_each(|_| unit.leb(false).map(drop))?,
        }
        address = address.wrapping_add(advance);
        if is_row
            && let Some((start, file, line)) = previous.replace((address, file, line))
            && addresses.iter().any(|wanted| (start..address).contains(wanted))
        {
            let file = files.get((file as usize).wrapping_sub(1))?.clone();
            spans.push(Span { start, end: address, file, line: usize::try_from(line).ok()? });
        }
        if ends {
            (address, file, line, previous) = (0, 1, 1, None);
        }
    }
}

impl<'a> Bytes<'a> {
    fn take(&mut self, length: u64) -> Option<&'a [u8]> {
        self.0.split_off(..usize::try_from(length).ok()?)
    }

    fn number(&mut self, size: u64) -> Option<u64> {
        Some(self.take(size)?.iter().rev().fold(0, |number, &byte| number << 8 | u64::from(byte)))
    }

    /// A number in seven bits a byte.
    fn leb(&mut self, signed: bool) -> Option<i64> {
        let mut number = 0i64;
        for shift in (0..63).step_by(7) {
            let byte = self.number(1)? as i64;
            number |= (byte & 0x7f) << shift;
            if byte < 0x80 {
                return Some(if signed && byte & 0x40 != 0 { number | -1 << (shift + 7) } else { number });
            }
        }
        None
    }

    fn text(&mut self) -> Option<String> {
        let length = self.0.iter().position(|&byte| byte == 0)?;
        Some(String::from_utf8_lossy(&self.take(length as u64 + 1)?[..length]).into_owned())
    }
}
