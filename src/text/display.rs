//! Wording and cutting text for people to read.

/// Replaces characters that a terminal would act on with symbols. Keeps line ends and tabs.
pub fn visible(text: &str) -> String {
    text.chars().map(|c| symbol_for(c).unwrap_or(c)).collect()
}

/// What stands for a character that a terminal would act on. `None` for any other.
pub fn symbol_for(c: char) -> Option<char> {
    match c {
        '\n' | '\t' => None,
        '\0'..='\x1f' => char::from_u32(0x2400 + c as u32),
        '\x7f' => Some('␡'),
        '\u{80}'..='\u{9f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => Some('\u{fffd}'),
        '\u{2028}' | '\u{2029}' | '\u{fffe}' | '\u{ffff}' => Some('\u{fffd}'),
        _ => None,
    }
}

/// At most `width` characters, ending in `…` if any were cut.
pub fn clip(text: &str, width: usize) -> String {
    match text.char_indices().nth(width.saturating_sub(1)) {
        Some((end, _)) if text[end..].chars().nth(1).is_some() => format!("{}…", &text[..end]),
        _ => text.to_owned(),
    }
}

/// The first and last lines of `text`, `most` in all, saying how many were left out between them.
pub fn excerpt(text: &str, most: usize) -> String {
    const WIDTH: usize = 200;
    let total = text.lines().count();
    let (head, tail) = if total <= most { (total, 0) } else { (most - most / 2, most / 2) };
    let mut kept: Vec<String> = text.lines().take(head).map(|line| clip(line, WIDTH)).collect();
    if total > most {
        kept.push(format!("… {} cut …", count(total - most, "line")));
        let last: Vec<&str> = text.lines().rev().take(tail).collect();
        kept.extend(last.iter().rev().map(|line| clip(line, WIDTH)));
    }
    kept.join("\n")
}

/// `1 disk`, `3 disks`.
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// `a, b and c`, with `last` as the joining word.
pub fn list<T: AsRef<str>>(items: impl IntoIterator<Item = T>, last: &str) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.as_ref().to_owned()).collect();
    match items.split_last() {
        Some((end, rest)) if !rest.is_empty() => format!("{} {last} {end}", rest.join(", ")),
        _ => items.concat(),
    }
}

/// A score with at most two decimals and no trailing zeros.
pub fn marks(score: f64) -> String {
    format!("{score:.2}").trim_end_matches('0').trim_end_matches('.').to_owned()
}

/// The known word that `typed` is most likely a slip for.
pub fn nearest<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let typed = typed.to_lowercase();
    known
        .into_iter()
        .map(|word| (strsim::jaro_winkler(&typed, &word.to_lowercase()), word))
        .filter(|(likeness, _)| *likeness > 0.75)
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, word)| word)
}

/// "unknown setting `pints`. Did you mean `points`?", or the choices if none is near.
pub fn unknown<T: AsRef<str>>(what: &str, typed: &str, known: &[T]) -> String {
    let known = || known.iter().map(AsRef::as_ref);
    match nearest(typed, known()) {
        Some(near) => format!("unknown {what} `{typed}`. Did you mean `{near}`?"),
        None => format!("unknown {what} `{typed}`. Use one of: {}", list(known(), "or")),
    }
}

/// A word as a shell must be given it.
pub fn quoted(word: &str) -> String {
    let is_plain = |c: char| c.is_alphanumeric() || "_-+=.,/:@".contains(c) || (cfg!(windows) && c == '\\');
    match word {
        _ if !word.is_empty() && word.chars().all(is_plain) => word.to_owned(),
        _ if cfg!(windows) => format!("\"{}\"", word.replace('"', "\"\"")),
        _ => format!("'{}'", word.replace('\'', r"'\''")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cuts_say_so() {
        assert_eq!(clip("ééé", 3), "ééé");
        assert_eq!(clip("éééé", 3), "éé…");
        assert_eq!(excerpt("1\n2\n3\n4\n5\n", 2), "1\n… 3 lines cut …\n5");
    }

    #[test]
    fn escapes_become_symbols() {
        assert_eq!(visible("\x1b[2J\r\u{9b}\n"), "␛[2J␍\u{fffd}\n");
    }

    #[test]
    fn marks_drop_only_needless_zeros() {
        assert_eq!([marks(100.0), marks(0.0), marks(17.5), marks(99.99)], ["100", "0", "17.5", "99.99"]);
    }
}
