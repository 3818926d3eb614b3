//! When an assignment is due, and what lateness costs.
//!
//! With `due = "2026-03-02 23:59"`, `grace = "15m"` and `penalty_per_day = 0.1`, work that comes at 00:10 is
//! on time, at 00:20 it loses 10%, and at 00:20 of the next day 20%.

mod attempts;
mod settings;

use std::collections::{BTreeMap, HashSet};

use jiff::civil::DateTime;
use jiff::{Span, ZonedDateTime};
use serde::{Deserialize, Serialize};

pub use attempts::{AttemptRule, DatedAttempt};
pub use settings::DeadlineSettings;

use crate::intake::Download;
use crate::model::{Student, Timing};
use crate::text;

/// Each time is the last second that is on time, before any grace.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Deadline {
    due: Option<ZonedDateTime>,
    penalty: f64,
    penalty_per_day: f64,
    #[serde(default)]
    grace_seconds: i64,
    #[serde(default)]
    pub attempt: AttemptRule,
    /// From the settings, under any of a student's ids.
    extensions: BTreeMap<String, ZonedDateTime>,
    /// From the LMS, under the student's own id.
    #[serde(default)]
    granted: BTreeMap<String, ZonedDateTime>,
}

pub struct Lateness {
    /// The share of the score that is lost, from 0 to 1.
    pub penalty: f64,
    /// For the student: how late, and by which rule.
    pub explanation: String,
}

fn ids_of(student: &Student) -> impl Iterator<Item = String> {
    std::iter::once(&student.id).chain(&student.other_ids).map(|id| id.to_lowercase())
}

fn shown(time: &ZonedDateTime) -> String {
    time.strftime("%Y-%m-%d %H:%M").to_string()
}

fn percent(share: f64) -> String {
    format!("{}%", text::marks(share * 100.0))
}

impl Deadline {
    /// Takes over the extensions that the LMS granted, and returns warnings.
    /// A rule that this download cannot serve is an error now, and not at the end of the run.
    pub fn apply_to(&mut self, download: &Download) -> Result<Vec<String>, String> {
        for submission in &download.submissions {
            let student = &submission.student;
            if let Some(time) = submission.extension.and_then(|clock| self.extended_to(student, clock)) {
                self.granted.insert(student.id.clone(), time);
            }
            if !submission.is_missing() {
                self.lateness(student, &submission.timing)?;
            }
        }
        let known: HashSet<String> =
            download.submissions.iter().flat_map(|submission| ids_of(&submission.student)).collect();
        let unknown = self.extensions.keys().filter(|id| !known.contains(&id.trim().to_lowercase()));
        Ok(unknown
            .map(|id| format!("`{id}` has an extension, but no student here goes by that id."))
            .collect())
    }

    /// The end of the minute `clock`, if that is later than the time that this student has so far.
    pub fn extended_to(&self, student: &Student, clock: DateTime) -> Option<ZonedDateTime> {
        let due = self.extension(student).or(self.due.as_ref())?;
        let end = clock.date().at(clock.hour(), clock.minute(), 59, 0);
        let time = due.time_zone().to_ambiguous_zoned_datetime(end).later().ok()?;
        (time > *due).then_some(time)
    }

    fn extension(&self, student: &Student) -> Option<&ZonedDateTime> {
        let ids: Vec<String> = ids_of(student).collect();
        let stated = self.extensions.iter().filter(|(id, _)| ids.contains(&id.trim().to_lowercase()));
        stated.map(|(_, time)| time).chain(self.granted.get(&student.id)).max()
    }

    pub fn has_penalty(&self) -> bool {
        self.penalty > 0.0 || self.penalty_per_day > 0.0
    }

    /// `None` if on time. An error if the download does not tell what the rule needs.
    /// The default deadline has no time and no penalty, and only repeats the LMS's flag.
    pub fn lateness(&self, student: &Student, timing: &Timing) -> Result<Option<Lateness>, String> {
        let extension = self.extension(student);
        let (handed_in, due) = match (timing, extension.or(self.due.as_ref())) {
            (Timing::Flagged(late), _) => {
                self.refuse_rules_that_need_times()?;
                return Ok((*late && extension.is_none()).then(|| self.charge("marked late by the LMS", 0)));
            }
            (Timing::Unknown, _) if self.has_penalty() => {
                return Err(format!(
                    "the download does not say when {} handed in, so no late penalty can apply; remove it \
                     from [deadline] or, for Moodle, give the grading worksheet as --roster",
                    student.id
                ));
            }
            (_, None) if self.has_penalty() => {
                return Err("a late penalty needs a time; add `due` to [deadline]".to_owned());
            }
            (Timing::Unknown, _) | (_, None) => return Ok(None),
            (Timing::Exact(time), Some(due)) => (*time, due),
            (Timing::Local(clock), Some(due)) => {
                // Of a clock time that comes twice, the student gets the first.
                let time = due.time_zone().to_ambiguous_timestamp(*clock).earlier();
                (time.map_err(|error| error.to_string())?, due)
            }
        };
        let days = days_late(due, handed_in.as_second() - self.grace_seconds);
        if days == 0 {
            return Ok(None);
        }
        let at = shown(&handed_in.to_zoned_datetime(due.time_zone().clone()));
        let which = if extension.is_some() { "the extension to" } else { "the deadline of" };
        let grace = self.grace().map(|grace| format!(" and {grace} of grace")).unwrap_or_default();
        Ok(Some(self.charge(&format!("handed in at {at}, after {which} {}{grace}", shown(due)), days)))
    }

    fn refuse_rules_that_need_times(&self) -> Result<(), String> {
        let rule = if self.penalty_per_day > 0.0 {
            "penalty_per_day"
        } else if self.penalty > 0.0 && self.grace_seconds > 0 {
            "grace"
        } else {
            return Ok(());
        };
        Err(format!(
            "Canvas says only whether work was late, not by how much, so `{rule}` cannot apply; \
             use a flat `penalty` alone, or Canvas's own late policy"
        ))
    }

    fn charge(&self, when: &str, days: usize) -> Lateness {
        let penalty = (self.penalty + self.penalty_per_day * days as f64).min(1.0);
        let daily = format!("{} at {} a day", text::count(days, "day"), percent(self.penalty_per_day));
        let cost = match (self.penalty > 0.0, self.penalty_per_day > 0.0) {
            (false, false) => "no penalty".to_owned(),
            (true, false) => format!("{} off", percent(penalty)),
            (false, true) => format!("{} off ({daily})", percent(penalty)),
            (true, true) => format!("{} off ({}, and {daily})", percent(penalty), percent(self.penalty)),
        };
        Lateness { penalty, explanation: format!("{when}: {cost}") }
    }

    /// `15 minutes`, `2 hours`.
    fn grace(&self) -> Option<String> {
        let seconds = usize::try_from(self.grace_seconds).ok().filter(|&seconds| seconds > 0)?;
        let units = [(86_400, "day"), (3600, "hour"), (60, "minute"), (1, "second")];
        let (length, unit) = units.into_iter().find(|(length, _)| seconds % length == 0)?;
        Some(text::count(seconds / length, unit))
    }

    /// When work came in, by the clocks of the deadline's zone.
    pub fn time_of(&self, timing: &Timing) -> String {
        match (timing, &self.due) {
            (Timing::Local(clock), _) => clock.strftime("%Y-%m-%d %H:%M").to_string(),
            (Timing::Exact(time), Some(due)) => shown(&time.to_zoned_datetime(due.time_zone().clone())),
            (Timing::Exact(time), None) => time.strftime("%Y-%m-%d %H:%M UTC").to_string(),
            (Timing::Unknown | Timing::Flagged(_), _) => "an unknown time".to_owned(),
        }
    }

    /// The rules as sentences for a handout. Extensions are private, and stay out.
    pub fn describe(&self) -> Vec<String> {
        let mut rules = Vec::new();
        if let Some(due) = &self.due {
            let zone = due.time_zone().iana_name().map_or(due.strftime("UTC%:z").to_string(), str::to_owned);
            rules.push(format!("Hand in by {} {} ({zone}).", due.strftime("%A"), shown(due)));
        }
        rules.extend(self.grace().map(|grace| format!("Work up to {grace} after that counts as on time.")));
        let daily = format!("{} for each day or part of one", percent(self.penalty_per_day));
        match (self.penalty > 0.0, self.penalty_per_day > 0.0) {
            (false, false) => {}
            (true, false) => rules.push(format!("Late work loses {} of its score.", percent(self.penalty))),
            (false, true) => rules.push(format!("Late work loses {daily}.")),
            (true, true) => rules.push(format!("Late work loses {}, and {daily}.", percent(self.penalty))),
        }
        match self.attempt {
            AttemptRule::Best => {
                rules.push("If you hand in more than once, your best attempt counts.".to_owned())
            }
            AttemptRule::Latest if rules.is_empty() => {}
            AttemptRule::Latest => {
                rules.push("If you hand in more than once, your latest attempt counts.".to_owned())
            }
        }
        rules
    }
}

/// Days begun between `due` and a Unix time, by the clocks of its zone, so that a day may have 23 or 25
/// hours.
fn days_late(due: &ZonedDateTime, second: i64) -> usize {
    let is_past = |days: &i64| {
        let end = Span::new().try_days(*days).and_then(|span| due.checked_add(span));
        end.is_ok_and(|end| end.timestamp().as_second() < second)
    };
    let at_least = ((second - due.timestamp().as_second()) / 86_400 - 1).max(0);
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
    fn grace_follows_the_deadline_an_extension_and_each_day() {
        let settings = format!("{NEW_YORK}due = 2026-03-02\npenalty_per_day = 0.25\ngrace = '15m'");
        assert_eq!(penalty(&settings, local("2026-03-03 00:14:59")), None);
        assert_eq!(penalty(&settings, local("2026-03-03 00:15:00")), Some(0.25));
        assert_eq!(penalty(&settings, local("2026-03-04 00:10")), Some(0.25));
        assert_eq!(penalty(&settings, local("2026-03-04 00:20")), Some(0.5));
        let extended = format!("{settings}\nextensions = {{ 48213 = 2026-03-04 }}");
        assert_eq!(penalty(&extended, local("2026-03-05 00:10")), None);
        for (typed, told) in [("1h 30m", "90 minutes"), ("2 hours", "2 hours"), ("1d", "1 day")] {
            let deadline = resolve(&format!("{NEW_YORK}due = 2026-03-02\ngrace = '{typed}'")).unwrap();
            assert_eq!(deadline.grace().as_deref(), Some(told));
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
            ("grace = 15".into(), "grace", "\"15m\""),
            ("grace = '-5m'".into(), "grace", "\"15m\""),
            ("grace = '15m'".into(), "grace", "add `due"),
            ("penalty = 10".into(), "penalty", "0.1 for 10%"),
        ] {
            let (found, message) = resolve(&settings).unwrap_err();
            assert!(found == key && message.contains(words), "{found}: {message}");
        }
    }
}
