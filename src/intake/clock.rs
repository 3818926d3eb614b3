//! Dates as an LMS writes them for people: `Mar 2, 2026 941 PM`, `Montag, 2. März 2026, 21:41`.

use std::sync::LazyLock;

use jiff::civil::DateTime;
use regex::Regex;

use crate::sheet::label;

static NUMBER: LazyLock<Regex> = LazyLock::new(|| Regex::new("[0-9]+").expect("a valid pattern"));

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

/// Apart from the others, since `listopada` is October here and November in Polish.
const CROATIAN_MONTHS: [&str; 12] = [
    "sijecnja sijecanj",
    "veljace veljaca",
    "ozujka ozujak",
    "travnja travanj",
    "svibnja svibanj",
    "lipnja lipanj",
    "srpnja srpanj",
    "kolovoza",
    "rujna rujan",
    "listopada",
    "studenoga studeni",
    "prosinca prosinac",
];
const CROATIAN_DAYS: &str = "ponedjeljak utorak srijeda cetvrtak petak subota nedjelja";

/// The halves of the day, in English, Turkish, Greek, Arabic, Korean, Chinese and Japanese.
const BEFORE_NOON: &str = "am öö πμ ص 오전 새벽 아침 上午 早上 凌晨 清晨 午夜 午前";
const AFTER_NOON: &str = "pm ös μμ م 오후 저녁 下午 中午 傍晚 晚上 午後";

/// `None` unless the month is certain: named, or after the year.
pub fn parse(text: &str) -> Option<DateTime> {
    let numbers: Vec<&str> =
        text.split(|c: char| !c.is_ascii_digit()).filter(|part| !part.is_empty()).collect();
    // What stands before each number, and after the last.
    let gaps: Vec<&str> = NUMBER.split(text).collect();
    let (year, month, day, time) = match &numbers[..] {
        [day, year, time @ ..] if year.len() == 4 => (year, named_month(text, &gaps)?, day, time),
        [year, month, day, time @ ..] if year.len() == 4 => (year, month.parse().ok()?, day, time),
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
    let around_time = [gaps[numbers.len() - time.len()], gaps[numbers.len()]];
    let says =
        |half: &str| around_time.iter().any(|gap| half.split(' ').any(|marker| has_marker(gap, marker)));
    let hour = match () {
        () if says(AFTER_NOON) => hour % 12 + 12,
        () if says(BEFORE_NOON) => hour % 12,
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

fn words(text: &str) -> Vec<String> {
    // An accent may be a character of its own.
    let parts = text.split(|c: char| !c.is_alphabetic() && !('\u{300}'..='\u{36f}').contains(&c));
    parts.map(label).filter(|word| !word.is_empty()).collect()
}

fn has_marker(text: &str, marker: &str) -> bool {
    // Korean, Chinese and Japanese need no space around a word.
    if marker.starts_with(|c: char| c >= '\u{3000}') {
        return label(text).contains(&label(marker));
    }
    let (words, marker) = (words(text), label(marker));
    words.contains(&marker) || words.windows(2).any(|letters| letters.concat() == marker)
}

/// The month next to the day. A weekday may look like one: `mar.` is Tuesday in French, and `Paz` Sunday in
/// Turkish.
fn named_month(text: &str, gaps: &[&str]) -> Option<i8> {
    let near_day = words(gaps[1]).into_iter().chain(words(gaps[0]).pop());
    let mut readings = near_day.map(|word| (month(&word, MONTHS), month(&word, CROATIAN_MONTHS)));
    let (usual, croatian) = readings.find(|reading| *reading != (None, None))?;
    // Croatian puts a dot after the day and the year, and Polish after neither.
    let has_weekday = words(text).iter().any(|word| CROATIAN_DAYS.split(' ').any(|day| day == word));
    if has_weekday || gaps[2].starts_with('.') {
        return croatian.or(usual);
    }
    usual.filter(|_| croatian.is_none() || !gaps[1].starts_with('.'))
}

/// The only month whose name starts so.
fn month(word: &str, months: [&str; 12]) -> Option<i8> {
    let is_short_for = |names: &str| word.len() >= 3 && names.split(' ').any(|name| name.starts_with(word));
    let mut found = months.into_iter().zip(1..).filter(|(names, _)| is_short_for(names));
    found.next().filter(|_| found.next().is_none()).map(|(_, number)| number)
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
            "2026년 3월 2일, 월요일, 오후 9:41",
            "2026年03月2日 星期一 下午9:41",
            "2026年3月2日 晚上9:41",
            "2026年 03月 2日(月曜日) 午後 09:41",
            "2026年3月2日 午後9時41分",
            "2026-03-02 9:41 μ.μ.",
            "2 Mar 2026 Paz 21:41",
            "mar. 2 mars 2026, 21:41",
            "ponedjeljak, 2. ožujka 2026., 21:41",
        ] {
            assert_eq!(read(text).as_deref(), Some("2026-03-02T21:41:00"), "{text}");
        }
        assert_eq!(read("Dec 1, 2026 1205 AM").as_deref(), Some("2026-12-01T00:05:00"));
        assert_eq!(read("Dec 1, 2026 1205 PM").as_deref(), Some("2026-12-01T12:05:00"));
        assert_eq!([read("03/02/2026 21:41"), read("-"), read("Feb 30, 2026 941 PM")], [None, None, None]);
        for text in ["2026년 12월 1일 오전 12:05", "2026年12月1日 上午12:05", "2026年12月1日 午前0:05"]
        {
            assert_eq!(read(text).as_deref(), Some("2026-12-01T00:05:00"), "{text}");
        }
    }

    #[test]
    fn a_word_that_names_two_months_is_read_only_where_the_language_shows() {
        for (text, month) in [
            ("petak, 2. listopada 2026, 21:41", Some(10)),
            ("2. listopada 2026. 21:41", Some(10)),
            ("2. lip 2026. 21:41", Some(6)),
            ("poniedziałek, 2 listopada 2026, 21:41", Some(11)),
            ("2 lip 2026 21:41", Some(7)),
            ("2. listopada 2026, 21:41", None),
            ("2 jui 2026, 21:41", None),
        ] {
            assert_eq!(super::parse(text).map(|time| time.month()), month, "{text}");
        }
    }
}
