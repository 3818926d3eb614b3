//! Bytes to text, in whichever encoding an editor saved them.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// Decodes UTF-8, UTF-16 or Windows-1252, drops a byte order mark, and makes every line end `\n`.
pub fn decode(bytes: &[u8]) -> String {
    let (text, _) = encoding_of(bytes).decode_with_bom_removal(bytes);
    if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text.into_owned() }
}

fn encoding_of(bytes: &[u8]) -> &'static Encoding {
    if let Some((encoding, _)) = Encoding::for_bom(bytes) {
        return encoding;
    }
    // UTF-16 without a mark: Latin text has a zero in every second byte.
    let start = &bytes[..bytes.len().min(512)];
    let zeros = |offset: usize| start.iter().skip(offset).step_by(2).filter(|&&byte| byte == 0).count();
    match (zeros(0), zeros(1)) {
        (0, odd) if odd * 3 > start.len() => UTF_16LE,
        (even, 0) if even * 3 > start.len() => UTF_16BE,
        _ if std::str::from_utf8(bytes).is_ok() => UTF_8,
        _ => WINDOWS_1252,
    }
}

#[cfg(test)]
mod tests {
    use super::decode;

    #[test]
    fn every_saved_form_gives_the_same_text() {
        let little: Vec<u8> = "é 1\r\n2\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
        let big: Vec<u8> = "\u{feff}é 1\n2\n".encode_utf16().flat_map(u16::to_be_bytes).collect();
        for bytes in [&little[..], &big, b"\xe9 1\r2\r", "\u{feff}é 1\r\n2\n".as_bytes()] {
            assert_eq!(decode(bytes), "é 1\n2\n");
        }
    }
}
