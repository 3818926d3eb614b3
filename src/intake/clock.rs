//! Dates as an LMS writes them for people: `Mar 2, 2026 941 PM`, `Montag, 2. März 2026, 21:41`.

use jiff::civil::DateTime;

use crate::sheet::label;

/// As `label` spells them, in English, French, Spanish, Portuguese, German, Dutch, Italian, Turkish, the
/// Scandinavian languages, Polish and Russian.
const MONTHS: [&str; 12] = [
    "january janvier enero janeiro januari gennaio ocak stycznia января",
    "february fevrier febrero fevereiro februari febbraio subat lutego февраля",
    "march mars marzo marco marz maart mrt marts marca марта",
    "april avril abril aprile nisan kwietnia апреля",
    "may mai mayo maio mei maggio mayıs maja мая",
    "june juin junio junho juni giugno haziran czerwca июня",
    "july juillet julio julho juli luglio temmuz lipca июля",
    "august aout agosto augustus agustos augusti sierpnia августа",
    "september septembre septiembre setembro settembre eylul wrzesnia сентября",
    "october octobre octubre outubro oktober ottobre ekim pazdziernika октября",
    "november novembre noviembre novembro kasım listopada ноября",
    "december decembre diciembre dezembro dezember dicembre aralık desember grudnia декабря",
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
        () if says("p") || text.contains("ÖS") => hour % 12 + 12,
        () if says("a") || text.contains("ÖÖ") => hour % 12,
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
            "2 Mart 2026, Pazartesi, 21:41",
            "2 Mart 2026, Pazartesi, 9:41 ÖS",
            "понедельник, 2 марта 2026, 21:41",
            "2026-03-02-21-41-00",
        ] {
            assert_eq!(read(text).as_deref(), Some("2026-03-02T21:41:00"), "{text}");
        }
        assert_eq!(read("Dec 1, 2026 1205 AM").as_deref(), Some("2026-12-01T00:05:00"));
        assert_eq!(read("Dec 1, 2026 1205 PM").as_deref(), Some("2026-12-01T12:05:00"));
        assert_eq!([read("03/02/2026 21:41"), read("-"), read("Feb 30, 2026 941 PM")], [None, None, None]);
    }
}
