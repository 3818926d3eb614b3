//! The `[deadline]` table, as an instructor writes it.

use std::collections::BTreeMap;

use jiff::civil::{Date, DateTime};
use jiff::fmt::temporal::Pieces;
use jiff::tz::{AmbiguousOffset, TimeZone};
use jiff::{Span, SpanRelativeTo, ZonedDateTime};
use schemars::JsonSchema;
use serde::Deserialize;
use toml::Value;

use super::{AttemptRule, Deadline};
use crate::text;

/// The `[deadline]` table of `assignment.toml`.
#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct DeadlineSettings {
    /// When work is due, such as "2026-03-02 23:59". That whole minute is on time; a date alone means its
    /// end.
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
    /// How long after its due time work still counts as on time, such as "15m" or "1h 30m".
    #[schemars(with = "Option<String>")]
    grace: Option<Value>,
    /// Which of a student's attempts counts: "latest", or the one that earns the most after lateness.
    #[serde(default)]
    attempt: AttemptRule,
    /// Other due times, each under any of a student's ids.
    #[serde(default)]
    #[schemars(with = "BTreeMap<String, String>")]
    extensions: BTreeMap<String, Value>,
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
        let grace_seconds = self.grace.as_ref().map_or(Ok(0), seconds).map_err(|why| ("grace", why))?;
        if due.is_none() && grace_seconds > 0 {
            return Err((
                "grace",
                "grace is counted from `due`; add `due = \"2026-03-02 23:59\"`".to_owned(),
            ));
        }
        let zone = zone.as_ref().or(due.as_ref().map(ZonedDateTime::time_zone));
        let extension = |(id, time): (&String, _)| match moment(time, zone) {
            Ok(time) => Ok((id.clone(), time)),
            Err(why) => Err(("extensions", format!("the extension of {id}: {why}"))),
        };
        let extensions = self.extensions.iter().map(extension).collect::<Result<_, _>>()?;
        Ok(Deadline {
            due,
            penalty: self.penalty,
            penalty_per_day: self.penalty_per_day,
            grace_seconds,
            attempt: self.attempt,
            extensions,
            granted: BTreeMap::new(),
        })
    }
}

fn seconds(value: &Value) -> Result<i64, String> {
    let span = value.as_str().and_then(|typed| typed.trim().parse::<Span>().ok());
    let duration = span.and_then(|span| span.to_duration(SpanRelativeTo::days_are_24_hours()).ok());
    duration
        .map(|duration| duration.as_secs())
        .filter(|seconds| (0..=366 * 86_400).contains(seconds))
        .ok_or_else(|| {
            format!("cannot read {value} as a length of time; write it like \"15m\" or \"1h 30m\"")
        })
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
