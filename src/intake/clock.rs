//! Dates as an LMS writes them for people: `Mar 2, 2026 941 PM`, `Montag, 2. März 2026, 21:41`.

use jiff::civil::DateTime;

use crate::sheet::label;

/// In English, French, Spanish, Portuguese, German, Dutch and Italian, without accents.
const MONTHS: [&str; 12] = [
    "january janvier enero janeiro januari gennaio",
    "february fevrier febrero fevereiro februari febbraio",
    "march mars marzo marco marz maart mrt",
    "april avril abril aprile",
    "may mai mayo maio mei maggio",
    "june juin junio junho juni giugno",
    "july juillet julio julho juli luglio",
    "august aout agosto augustus",
    "september septembre septiembre setembro settembre",
    "october octobre octubre outubro oktober ottobre",
    "november novembre noviembre novembro",
    "december decembre diciembre dezembro dezember dicembre",
];

/// `None` unless the month is certain: named, or after the year.
pub fn parse(text: &str) -> Option<DateTime> {
    let numbers: Vec<&str> =
        text.split(|c: char| !c.is_ascii_digit()).filter(|part| !part.is_empty()).collect();
    let words: Vec<String> =
        text.split(|c: char| !c.is_alphabetic()).map(label).filter(|word| !word.is_empty()).collect();
    // The last, since a weekday may look like one: `mar.` is Tuesday in French.
    let (year, month, day, time) = match (words.iter().rev().find_map(|word| month(word)), &numbers[..]) {
        (Some(month), [day, year, time @ ..]) if year.len() == 4 => (year, month, day, time),
        (None, [year, month, day, time @ ..]) if year.len() == 4 => (year, month.parse().ok()?, day, time),
        _ => return None,
    };
    let (hour, minute, second) = match *time {
        [packed] if (3..=4).contains(&packed.len()) => {
            (&packed[..packed.len() - 2], &packed[packed.len() - 2..], "0")
        }
        [hour, minute] => (hour, minute, "0"),
        [hour, minute, second] => (hour, minute, second),
        _ => return None,
    };
    let hour: i8 = hour.parse().ok()?;
    let says = |half: &str| {
        words.iter().any(|word| word == &format!("{half}m"))
            || words.windows(2).any(|pair| pair == [half, "m"])
    };
    let hour = match () {
        () if says("p") => hour % 12 + 12,
        () if says("a") => hour % 12,
        () => hour,
    };
    DateTime::new(
        year.parse().ok()?,
        month,
        day.parse().ok()?,
        hour,
        minute.parse().ok()?,
        second.parse().ok()?,
        0,
    )
    .ok()
}

fn month(word: &str) -> Option<i8> {
    let is_short_for = |names: &str| word.len() >= 3 && names.split(' ').any(|name| name.starts_with(word));
    MONTHS.into_iter().zip(1..).find(|(names, _)| is_short_for(names)).map(|(_, number)| number)
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_date_is_read_in_any_certain_form() {
        let read = |text| super::parse(text).map(|time| time.to_string());
        for text in [
            "Mar 2, 2026 941 PM",
            "March 2, 2026 0941 PM",
            "Monday, 2 March 2026, 9:41 PM",
            "Montag, 2. März 2026, 21:41",
            "2 de marzo de 2026 9_41 p. m.",
            "2 mars 2026 21 h 41",
            "2026-03-02-21-41-00",
        ] {
            assert_eq!(read(text).as_deref(), Some("2026-03-02T21:41:00"), "{text}");
        }
        assert_eq!(read("Dec 1, 2026 1205 AM").as_deref(), Some("2026-12-01T00:05:00"));
        assert_eq!(read("Dec 1, 2026 1205 PM").as_deref(), Some("2026-12-01T12:05:00"));
        assert_eq!([read("03/02/2026 21:41"), read("-"), read("Feb 30, 2026 941 PM")], [None, None, None]);
    }
}
