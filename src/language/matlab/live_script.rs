//! The code of a `.mlx` live script, which is a zip around a word-processor document.

use std::io::{Cursor, Read};
use std::sync::LazyLock;

use regex::Regex;

const MOST_BYTES: u64 = 16 << 20;

/// A paragraph's start, its style, or a run of its text.
static PART: LazyLock<Regex> = LazyLock::new(|| {
    let style = r#"<w:pStyle\s[^>]*?w:val=["'](?<style>[^"']*)"#;
    let text = r"<w:t(?:\s[^>]*[^/>])?>(?<text>(?:<!\[CDATA\[.*?\]\]>|[^<])*)";
    Regex::new(&format!(r"(?s)<w:p[\s>]|{style}|{text}")).expect("a valid pattern")
});

/// Its code paragraphs in order, so that lines are numbered as the Live Editor numbers them.
pub fn live_script_code(bytes: &[u8]) -> Result<String, String> {
    let damaged = |cause: &dyn std::fmt::Display| {
        format!("it is not a live script that can be read ({cause}). Save it as a .m file instead")
    };
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(|error| damaged(&error))?;
    let entry = archive.by_name("matlab/document.xml").map_err(|error| damaged(&error))?;
    let mut document = Vec::new();
    entry.take(MOST_BYTES + 1).read_to_end(&mut document).map_err(|error| damaged(&error))?;
    if document.len() as u64 > MOST_BYTES {
        return Err(damaged(&"its text is over 16 MB"));
    }
    Ok(code_of(&crate::text::decode(&document)))
}

fn code_of(document: &str) -> String {
    let mut code = String::new();
    // A paragraph may list a second style for older versions. The first one counts.
    let mut is_code = None;
    for part in PART.captures_iter(document) {
        match (part.name("style"), part.name("text")) {
            (Some(style), _) => is_code = is_code.or(Some(style.as_str() == "code")),
            (_, Some(text)) if is_code == Some(true) => push_text(&mut code, text.as_str()),
            (_, Some(_)) => {}
            _ if is_code.take() == Some(true) => code.push('\n'),
            _ => {}
        }
    }
    if is_code == Some(true) {
        code.push('\n');
    }
    code
}

fn push_text(code: &mut String, mut xml: &str) {
    while !xml.is_empty() {
        let (escaped, rest) = xml.split_once("<![CDATA[").unwrap_or((xml, ""));
        let (literal, rest) = rest.split_once("]]>").unwrap_or((rest, ""));
        code.push_str(&quick_xml::escape::unescape(escaped).unwrap_or(escaped.into()));
        code.push_str(literal);
        xml = rest;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keeps_code_and_drops_prose() {
        let paragraph = |style: &str, text: &str| {
            format!(r#"<w:p><w:pPr><w:pStyle w:val="{style}"/></w:pPr><w:r><w:t>{text}</w:t></w:r></w:p>"#)
        };
        let document = paragraph("code", "<![CDATA[a = 1 < 2;\ndisp('</w:t><w:p>')]]>")
            + &paragraph("text", "Now b.")
            + &paragraph("code", "b = a &amp;&amp; a;");
        assert_eq!(code_of(&document), "a = 1 < 2;\ndisp('</w:t><w:p>')\nb = a && a;\n");
    }

    #[test]
    fn other_bytes_are_refused_with_the_fix() {
        assert!(live_script_code(b"x = 1").unwrap_err().contains("Save it as a .m file"));
    }
}
