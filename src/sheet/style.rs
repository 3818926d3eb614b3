//! How a CSV file was saved, so that another can be saved the same way.

use anyhow::Result;
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

#[derive(Debug, Clone, Copy)]
pub struct Style {
    pub separator: u8,
    pub quotes_all: bool,
    encoding: &'static Encoding,
    has_byte_order_mark: bool,
    has_crlf: bool,
}

impl Default for Style {
    fn default() -> Self {
        Self {
            separator: b',',
            quotes_all: false,
            encoding: UTF_8,
            has_byte_order_mark: false,
            has_crlf: false,
        }
    }
}

impl Style {
    pub(super) fn of(bytes: &[u8], separator: u8, header: &str) -> Self {
        let encoding = crate::text::encoding_of(bytes);
        Self {
            separator,
            quotes_all: header
                .split(char::from(separator))
                .all(|cell| cell.starts_with('"') || cell.ends_with('"')),
            encoding,
            has_byte_order_mark: Encoding::for_bom(bytes).is_some(),
            has_crlf: encoding.decode(bytes).0.contains("\r\n"),
        }
    }

    /// The same in an encoding that holds any text, with the mark by which Excel knows it.
    pub fn in_unicode(self) -> Self {
        let encoding = if self.has_byte_order_mark { self.encoding } else { UTF_8 };
        Self { encoding, has_byte_order_mark: true, ..self }
    }

    pub fn write<'a>(&self, rows: impl IntoIterator<Item = &'a Vec<String>>) -> Result<Vec<u8>> {
        let mut writer = csv::WriterBuilder::new()
            .delimiter(self.separator)
            .quote_style(if self.quotes_all { csv::QuoteStyle::Always } else { csv::QuoteStyle::Necessary })
            .terminator(if self.has_crlf { csv::Terminator::CRLF } else { csv::Terminator::Any(b'\n') })
            .from_writer(Vec::from(if self.has_byte_order_mark { "\u{feff}" } else { "" }));
        for row in rows {
            writer.write_record(row)?;
        }
        let text = String::from_utf8(writer.into_inner()?)?;
        // encoding_rs reads UTF-16 but does not write it.
        Ok(match self.encoding {
            encoding if encoding == UTF_16LE => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            encoding if encoding == UTF_16BE => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            encoding => encoding.encode(&text).0.into_owned(),
        })
    }
}
