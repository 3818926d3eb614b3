//! When an assignment is due, and what lateness costs.

use std::collections::BTreeMap;

use jiff::civil::{Date, DateTime};
use jiff::fmt::temporal::Pieces;
use jiff::tz::{AmbiguousOffset, TimeZone};
use jiff::{Span, Timestamp, ZonedDateTime};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use toml::Value;

use crate::model::{Student, Timing};
use crate::text;

/// The `[deadline]` table of `assignment.toml`.
#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct DeadlineSettings {
    /// When work is due, such as "2026-03-02 23:59". That whole minute is on time; a date alone means its end.
    #[schemars(with = "Option<String>")]
    due: Option<Value>,
    /// The time zone of these times and of the LMS's, such as "America/New_York".
    zone: Option<String>,
    /// The share of its score that late work loses, from 0 to 1. None if left out.
    #[serde(default)]
    penalty: f64,
    /// The share lost besides for each day, or part of one, that work is late.
    #[serde(default)]
    penalty_per_day: f64,
    /// Other due times, each under any of a student's ids.
    #[serde(default)]
    #[schemars(with = "BTreeMap<String, String>")]
    extensions: BTreeMap<String, Value>,
}

/// Each time is the last second that is on time.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Deadline {
    due: Option<ZonedDateTime>,
    penalty: f64,
    penalty_per_day: f64,
    extensions: BTreeMap<String, ZonedDateTime>,
}

pub struct Lateness {
    /// The share of the score that is lost, from 0 to 1.
    pub penalty: f64,
    /// For the student: how late, and by which rule.
    pub explanation: String,
}

impl DeadlineSettings {
    /// The error is the key at fault and what to do about it.
    pub fn resolve(&self) -> Result<Deadline, (&'static str, String)> {
        for (key, share) in [("penalty", self.penalty), ("penalty_per_day", self.penalty_per_day)] {
            if !(0.0..=1.0).contains(&share) {
                return Err((
                    key,
                    format!("`{key}` is a share of the score, from 0 to 1: write 0.1 for 10%"),
                ));
            }
        }
        let zone = self.zone.as_deref().map(zone_named).transpose().map_err(|why| ("zone", why))?;
        let due = self
            .due
            .as_ref()
            .map(|due| moment(due, zone.as_ref()))
            .transpose()
            .map_err(|why| ("due", why))?;
        if due.is_none() && self.penalty_per_day > 0.0 {
            return Err((
                "penalty_per_day",
                "days late are counted from `due`; add `due = \"2026-03-02 23:59\"`".to_owned(),
            ));
        }
        let zone = zone.as_ref().or(due.as_ref().map(ZonedDateTime::time_zone));
        let extension = |(id, time): (&String, _)| match moment(time, zone) {
            Ok(time) => Ok((id.clone(), time)),
            Err(why) => Err(("extensions", format!("the extension of {id}: {why}"))),
        };
        let extensions = self.extensions.iter().map(extension).collect::<Result<_, _>>()?;
        Ok(Deadline { due, penalty: self.penalty, penalty_per_day: self.penalty_per_day, extensions })
    }
}

fn zone_named(name: &str) -> Result<TimeZone, String> {
    // `EST` is a zone, but one without summer time, which is seldom what is meant.
    let is_abbreviation = !name.contains('/') && !name.eq_ignore_ascii_case("UTC");
    TimeZone::get(name.trim()).ok().filter(|_| !is_abbreviation).ok_or_else(|| {
        let known: Vec<String> = jiff::tz::db().available().map(|zone| zone.to_string()).collect();
        let places = known.iter().map(String::as_str).filter(|zone| zone.contains('/'));
        let by_city = places.clone().find(|zone| {
            zone.to_lowercase().ends_with(&format!("/{}", name.to_lowercase().replace(' ', "_")))
        });
        let example = by_city
            .or(text::nearest(name, places).filter(|_| !is_abbreviation))
            .unwrap_or("America/New_York");
        format!(
            "\"{name}\" is not the name of a place's time zone; write one such as \"{example}\", or \"UTC\""
        )
    })
}

fn moment(value: &Value, zone: Option<&TimeZone>) -> Result<ZonedDateTime, String> {
    let typed = value.as_str().map_or_else(|| value.to_string(), |typed| typed.trim().to_owned());
    let pieces = Pieces::parse(&typed)
        .map_err(|_| format!("cannot read {typed} as a time; write it like \"2026-03-02 23:59\""))?;
    let has_seconds = typed.get(16..17) == Some(":");
    let clock = match pieces.time() {
        None => end_of(pieces.date()),
        Some(time) => {
            pieces.date().at(time.hour(), time.minute(), if has_seconds { time.second() } else { 59 }, 0)
        }
    };
    let out_of_range = |_| format!("{typed} is out of range");
    if let Some(offset) = pieces.to_numeric_offset() {
        let time = clock.to_zoned_datetime(TimeZone::fixed(offset)).map_err(out_of_range)?;
        return Ok(zone.map_or(time.clone(), |zone| time.with_time_zone(zone.clone())));
    }
    let zone =
        zone.ok_or(format!("{typed} needs a time zone; add a line such as `zone = \"America/New_York\"`"))?;
    let time = zone.to_ambiguous_zoned_datetime(clock);
    match time.offset() {
        AmbiguousOffset::Unambiguous { .. } => time.unambiguous().map_err(out_of_range),
        AmbiguousOffset::Gap { .. } => {
            Err(format!("the clocks skip {typed} in that zone; choose another time"))
        }
        AmbiguousOffset::Fold { .. } => Err(format!(
            "the clocks pass {typed} twice in that zone; choose another time, or add its offset from UTC"
        )),
    }
}

fn end_of(date: Date) -> DateTime {
    date.at(23, 59, 59, 0)
}

fn is_known_as(student: &Student, id: &str) -> bool {
    std::iter::once(&student.id)
        .chain(&student.other_ids)
        .any(|known| known.to_lowercase() == id.trim().to_lowercase())
}

impl Deadline {
    /// `None` if on time. An error if the download does not tell what the rule needs.
    /// The default deadline has no time and no penalty, and only repeats the LMS's flag.
    pub fn lateness(&self, student: &Student, timing: &Timing) -> Result<Option<Lateness>, String> {
        let extension =
            self.extensions.iter().filter(|(id, _)| is_known_as(student, id)).map(|(_, time)| time).max();
        let has_penalty = self.penalty > 0.0 || self.penalty_per_day > 0.0;
        let (handed_in, due) = match (timing, extension.or(self.due.as_ref())) {
            (Timing::Flagged(_), _) if self.penalty_per_day > 0.0 => {
                return Err(
                    "Canvas says only whether work was late, not by how much, so `penalty_per_day` cannot \
                            apply; use a flat `penalty`, or Canvas's own late policy"
                        .to_owned(),
                );
            }
            (Timing::Flagged(late), _) => {
                return Ok((*late && extension.is_none()).then(|| self.charge("marked late by the LMS", 0)));
            }
            (Timing::Unknown, _) if has_penalty => {
                return Err(format!(
                    "the download does not say when {} handed in, so no late penalty can apply; remove it from \
                     [deadline] or, for Moodle, give the grading worksheet as --roster",
                    student.id
                ));
            }
            (_, None) if has_penalty => {
                return Err("a late penalty needs a time; add `due` to [deadline]".to_owned());
            }
            (Timing::Unknown, _) | (_, None) => return Ok(None),
            (Timing::Exact(time), Some(due)) => (*time, due),
            (Timing::Local(clock), Some(due)) => {
                // Of a clock time that comes twice, the student gets the first.
                (
                    due.time_zone()
                        .to_ambiguous_timestamp(*clock)
                        .earlier()
                        .map_err(|error| error.to_string())?,
                    due,
                )
            }
        };
        let days = days_late(due, handed_in);
        let shown = |time: &ZonedDateTime| time.strftime("%Y-%m-%d %H:%M").to_string();
        let (at, by) = (shown(&handed_in.to_zoned_datetime(due.time_zone().clone())), shown(due));
        let which = if extension.is_some() { "the extension to" } else { "the deadline of" };
        Ok((days > 0).then(|| self.charge(&format!("handed in at {at}, after {which} {by}"), days)))
    }

    /// The ids under `extensions` that none of these students has.
    pub fn unknown_extensions<'a>(&self, students: impl Iterator<Item = &'a Student> + Clone) -> Vec<&str> {
        let is_unknown = |id: &&str| !students.clone().any(|student| is_known_as(student, id));
        self.extensions.keys().map(String::as_str).filter(is_unknown).collect()
    }

    fn charge(&self, when: &str, days: usize) -> Lateness {
        let penalty = (self.penalty + self.penalty_per_day * days as f64).min(1.0);
        let percent = |share: f64| format!("{}%", text::marks(share * 100.0));
        let daily = format!("{} at {} a day", text::count(days, "day"), percent(self.penalty_per_day));
        let cost = match (self.penalty > 0.0, self.penalty_per_day > 0.0) {
            (false, false) => "no penalty".to_owned(),
            (true, false) => format!("{} off", percent(penalty)),
            (false, true) => format!("{} off ({daily})", percent(penalty)),
            (true, true) => format!("{} off ({}, and {daily})", percent(penalty), percent(self.penalty)),
        };
        Lateness { penalty, explanation: format!("{when}: {cost}") }
    }
}

/// Days begun since `due`, by the clocks of its zone, so that a day may have 23 or 25 hours.
fn days_late(due: &ZonedDateTime, handed_in: Timestamp) -> usize {
    let is_past = |days: &i64| {
        let end = Span::new().try_days(*days).and_then(|span| due.checked_add(span));
        end.is_ok_and(|end| end.timestamp().as_second() < handed_in.as_second())
    };
    let at_least = ((handed_in.as_second() - due.timestamp().as_second()) / 86_400 - 1).max(0);
    at_least as usize + (at_least..).take_while(is_past).count()
}

#[cfg(test)]
mod tests {
    use super::*;

    const NEW_YORK: &str = "zone = 'America/New_York'\n";

    fn resolve(settings: &str) -> Result<Deadline, (&'static str, String)> {
        toml::from_str::<DeadlineSettings>(settings).unwrap().resolve()
    }

    fn penalty(settings: &str, timing: Timing) -> Option<f64> {
        let student =
            Student { id: "48213".into(), other_ids: vec!["S01@example.edu".into()], ..Student::default() };
        let stored = serde_json::to_string(&resolve(settings).unwrap()).unwrap();
        let deadline: Deadline = serde_json::from_str(&stored).unwrap();
        deadline.lateness(&student, &timing).unwrap().map(|late| late.penalty)
    }

    fn local(clock: &str) -> Timing {
        Timing::Local(clock.parse().unwrap())
    }

    #[test]
    fn each_begun_day_counts_across_a_change_of_the_clocks() {
        for due in ["'2026-10-31 23:59'", "2026-10-31", "2026-10-31T23:59:59", "2026-11-01T03:59:59Z"] {
            let settings = format!("{NEW_YORK}due = {due}\npenalty_per_day = 0.25");
            assert_eq!(penalty(&settings, local("2026-10-31 23:59:59")), None, "{due}");
            assert_eq!(penalty(&settings, local("2026-11-01 00:00:00")), Some(0.25));
            assert_eq!(penalty(&settings, local("2026-11-01 23:59:30")), Some(0.25));
            assert_eq!(penalty(&settings, Timing::Exact("2026-11-02T05:00:00Z".parse().unwrap())), Some(0.5));
            assert_eq!(penalty(&settings, local("2027-11-01 12:00")), Some(1.0));
        }
    }

    #[test]
    fn an_extension_goes_by_any_id() {
        let settings = format!(
            "{NEW_YORK}due = 2026-03-02\npenalty = 0.5\nextensions = {{ 's01@example.edu' = 2026-03-04 }}"
        );
        assert_eq!(penalty(&settings, local("2026-03-04 22:00")), None);
        assert_eq!(penalty(&settings, local("2026-03-05 00:00")), Some(0.5));
        assert_eq!(penalty(&settings, Timing::Flagged(true)), None);
        assert_eq!(penalty("penalty = 0.5", Timing::Flagged(true)), Some(0.5));
        assert_eq!(penalty("", Timing::Flagged(true)), Some(0.0));
    }

    #[test]
    fn doubtful_settings_name_their_key() {
        for (settings, key, words) in [
            (format!("{NEW_YORK}due = '2026-03-08 02:30'"), "due", "skip"),
            (format!("{NEW_YORK}due = '2026-11-01 01:30'"), "due", "twice"),
            (format!("{NEW_YORK}due = '03/02/2026'"), "due", "cannot read"),
            ("due = '2026-03-02 12:00'".into(), "due", "needs a time zone"),
            ("zone = 'EST'".into(), "zone", "America/New_York"),
            ("zone = 'Berlin'".into(), "zone", "Europe/Berlin"),
            ("penalty = 10".into(), "penalty", "0.1 for 10%"),
        ] {
            let (found, message) = resolve(&settings).unwrap_err();
            assert!(found == key && message.contains(words), "{found}: {message}");
        }
    }
}
