//! Bytes to text. No other module decides what encoding something is in.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, WINDOWS_1252};

/// The text of a saved file, without its byte order mark and with `\n` for every line end.
pub fn decode(bytes: &[u8]) -> String {
    let (text, _) = encoding_of(bytes).decode_with_bom_removal(bytes);
    if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text.into_owned() }
}

/// The encoding that a file's byte order mark names, or else the one that `chardetng` finds.
pub fn encoding_of(bytes: &[u8]) -> &'static Encoding {
    if let Some((encoding, _)) = Encoding::for_bom(bytes) {
        return encoding;
    }
    // The detector would say the same, far more slowly.
    if str::from_utf8(bytes).is_ok() {
        return UTF_8;
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    detector.guess(None, Utf8Detection::Allow)
}

/// What a program printed. Programs are built and run in UTF-8, so nothing is detected. Each stray byte
/// becomes a character of its own, which keeps the columns of a maze that is drawn with `putchar(219)`.
pub fn decode_output(output: &[u8]) -> Cow<'_, str> {
    // A Windows shell saves redirected output as UTF-16.
    if let Some((encoding, _)) = Encoding::for_bom(output).filter(|&(encoding, _)| encoding != UTF_8) {
        return encoding.decode_with_bom_removal(output).0;
    }
    if let Ok(text) = str::from_utf8(output) {
        return Cow::Borrowed(text);
    }
    let mut text = String::with_capacity(output.len());
    for chunk in output.utf8_chunks() {
        text.push_str(chunk.valid());
        text.push_str(&WINDOWS_1252.decode_without_bom_handling(chunk.invalid()).0);
    }
    Cow::Owned(text)
}

#[cfg(test)]
mod tests {
    use encoding_rs::{BIG5, EUC_KR, GBK, SHIFT_JIS, WINDOWS_1251, WINDOWS_1252};

    use super::{decode, decode_output};

    #[test]
    fn marks_and_line_ends_leave_no_trace() {
        let little: Vec<u8> = "\u{feff}é 1\r\n2\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
        let big: Vec<u8> = "\u{feff}é 1\n2\n".encode_utf16().flat_map(u16::to_be_bytes).collect();
        for bytes in [&little[..], &big, "é 1\r2\r".as_bytes(), "\u{feff}é 1\r\n2\n".as_bytes()] {
            assert_eq!(decode(bytes), "é 1\n2\n");
        }
    }

    #[test]
    fn code_is_read_in_the_encoding_of_its_country() {
        for (encoding, words) in [
            (SHIFT_JIS, "手順を表示"),
            (GBK, "请输入圆盘的个数"),
            (BIG5, "請輸入圓盤的數量，成功"),
            (EUC_KR, "원판의 개수를 입력하세요"),
            (WINDOWS_1251, "Введите число дисков"),
            (WINDOWS_1252, "Déplacer le disque à côté"),
        ] {
            let code = format!("System.out.println(\"{words}\");\n");
            assert_eq!(decode(&encoding.encode(&code).0), code);
        }
    }

    #[test]
    fn a_stray_byte_in_output_spoils_nothing_else() {
        assert_eq!(decode_output(b"A \xe2\x86\x92 C \xdb\xdb.\xb0"), "A → C ÛÛ.°");
    }
}
