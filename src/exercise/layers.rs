//! Settings from a built-in, a file and `--set`, merged; and errors that show the line at fault.

use std::ops::Range;

use anyhow::{Error, Result, anyhow, bail};
use serde::de::DeserializeOwned;
use toml::de::{DeTable, DeValue};
use toml::{Table, Value};

use super::settings::{Settings, VERSION};
use crate::text::unknown;

/// One source of settings.
#[derive(Debug, Clone)]
pub struct Layer {
    /// The file's name, or the flag as it was typed.
    origin: String,
    /// Empty for a flag.
    text: String,
    pub table: Table,
}

impl Layer {
    /// Reads a file, which must make a `T` by itself.
    pub fn of_file<T: DeserializeOwned>(origin: &str, text: String) -> Result<(Self, T)> {
        let mut layer = Self { origin: origin.to_owned(), text, table: Table::new() };
        layer.table = toml::from_str(&layer.text).map_err(|error| layer.explain(&error))?;
        // Before any other complaint, since a newer format may have keys that are unknown here.
        if let Some(version) =
            layer.table.get("version").and_then(Value::as_integer).filter(|&version| version > VERSION.into())
        {
            let message = format!(
                "this is format version {version}, and this gradewright reads up to {VERSION}. \
                 Upgrade gradewright"
            );
            return Err(layer.complain(&["version"], &message));
        }
        let settings = toml::from_str(&layer.text).map_err(|error| layer.explain(&error))?;
        Ok((layer, settings))
    }

    /// Reads one `--set KEY=VALUE`. A value needs no quotes.
    pub fn of_flag(flag: &str) -> Result<Self> {
        let origin = format!("--set {flag}");
        let Some((key, value)) = flag.split_once('=') else {
            bail!("{origin}: write it as KEY=VALUE, such as --set points=20");
        };
        let nest = |value: Value| {
            key.trim()
                .rsplit('.')
                .fold(value, |inner, name| Value::Table(Table::from_iter([(name.to_owned(), inner)])))
        };
        let mut first_error = None;
        let typed = value.trim().parse::<Value>().ok();
        for nested in typed.into_iter().chain([Value::String(value.to_owned())]).map(nest) {
            match (nested.clone().try_into::<Settings>(), nested) {
                (Ok(_), Value::Table(table)) => return Ok(Self { origin, text: String::new(), table }),
                (result, _) => first_error = first_error.or(result.err()),
            }
        }
        bail!("{origin}: {}", first_error.map_or_else(String::new, |error| in_plain_words(error.message())))
    }

    fn explain(&self, error: &toml::de::Error) -> Error {
        self.point(error.span(), &in_plain_words(error.message()))
    }

    /// An error about the value at `key`. An array's items are numbered from 0.
    pub fn complain(&self, key: &[&str], message: &str) -> Error {
        let span = DeTable::parse(&self.text).ok().and_then(|root| {
            let root = DeValue::Table(root.into_inner());
            let (mut value, mut span) = (&root, None);
            for name in key {
                let Some(inner) = value.get(*name).or_else(|| value.get(name.parse::<usize>().ok()?)) else {
                    break;
                };
                (value, span) = (inner.get_ref(), Some(inner.span()));
            }
            span
        });
        self.point(span, message)
    }

    fn point(&self, span: Option<Range<usize>>, message: &str) -> Error {
        let Some((before, span)) = span.and_then(|span| Some((self.text.get(..span.start)?, span))) else {
            return anyhow!("{}: {message}", self.origin);
        };
        let start = before.rfind('\n').map_or(0, |end| end + 1);
        let line = self.text[start..].lines().next().unwrap_or_default();
        let number = before.matches('\n').count() + 1;
        let marked = self.text.get(span).and_then(|marked| marked.lines().next()).unwrap_or_default();
        let carets = format!(
            "{}{}",
            " ".repeat(before[start..].chars().count()),
            "^".repeat(marked.chars().count().max(1))
        );
        let fix = if self.table.is_empty() { syntax_fix(line) } else { "" };
        anyhow!(
            "{}, line {number}: {message}{fix}\n    {}\n    {carets}",
            self.origin,
            line.replace('\t', " ")
        )
    }

    fn sets(&self, key: &[&str]) -> bool {
        let (first, rest) = key.split_first().unwrap_or((&"", &[]));
        self.table
            .get(*first)
            .and_then(|value| rest.iter().try_fold(value, |value, name| value.get(name)))
            .is_some()
    }
}

/// The slips of word processors and of other countries' habits.
fn syntax_fix(line: &str) -> &'static str {
    let value = line.split_once('=').map_or("", |(_, value)| value.trim());
    if line.contains(['“', '”', '‘', '’', '„']) {
        ". Use straight quotes (\"), not curly ones"
    } else if line.contains('\u{a0}') {
        ". The line has a non-breaking space: type its spaces again"
    } else if value.contains(',') && value.chars().all(|c| c.is_ascii_digit() || c == ',') {
        ". Write a decimal point, not a comma"
    } else if !line.contains(['=', '[']) {
        ". Write a setting as key = value, and start a comment with #"
    } else {
        ""
    }
}

/// Rewords serde's "unknown field `x`, expected one of `a`, `b`", adding the nearest known word.
fn in_plain_words(message: &str) -> String {
    let message = message.trim();
    let containers =
        [("a sequence", "a list in square brackets"), ("a map", "a table such as { name = value }")];
    for (serdes, plain) in containers {
        if let Some(start) = message.strip_suffix(serdes) {
            return format!("{start}{plain}");
        }
    }
    let what = match message.split_once(" `").map(|(start, _)| start) {
        Some("unknown field") => "setting",
        Some("unknown variant") => "value",
        _ => {
            let names = [
                ("f64", "a number"),
                ("u64", "a whole number"),
                ("u32", "a whole number"),
                ("u8", "a whole number"),
                ("a boolean", "true or false"),
            ];
            return names.iter().fold(message.to_owned(), |message, (rust, plain)| {
                message.replace(&format!("expected {rust}"), &format!("expected {plain}"))
            });
        }
    };
    let mut quoted = message.split('`').skip(1).step_by(2);
    let typed = quoted.next().unwrap_or_default();
    let known: Vec<&str> = quoted.collect();
    match table_of(typed).filter(|_| what == "setting" && !known.contains(&typed)) {
        Some(place) => format!("unknown setting `{typed}` here. It belongs {place}"),
        None => unknown(what, typed, &known),
    }
}

/// Where a key that is in the wrong table belongs.
fn table_of(key: &str) -> Option<String> {
    let is_known = |path: &str| match toml::from_str::<Settings>(&format!("{path} = 0")) {
        Ok(_) => true,
        Err(error) => error.message().starts_with("invalid") || error.message().starts_with("expected"),
    };
    if !key.chars().all(|c| c.is_ascii_lowercase() || c == '_') {
        return None;
    }
    let table = ["puzzle", "contract", "code", "limits"]
        .into_iter()
        .find(|table| is_known(&format!("{table}.{key}")));
    table
        .map(|table| format!("under [{table}], as {table}.{key}"))
        .or_else(|| is_known(key).then(|| "at the top of exercise.toml, before any [table]".to_owned()))
}

/// Later layers win.
#[derive(Debug, Clone, Default)]
pub struct Layers {
    pub builtin: Option<Layer>,
    /// The instructor's file, then the flags.
    pub own: Vec<Layer>,
}

impl Layers {
    pub fn merged(&self) -> Table {
        merge(self.builtin.iter().chain(&self.own))
    }

    /// What the instructor set, without the built-in's settings.
    pub fn instructors(&self) -> Table {
        merge(self.own.iter())
    }

    /// Whether the instructor set this, and not the built-in that the exercise extends.
    pub fn is_own(&self, key: &[&str]) -> bool {
        self.own.iter().any(|layer| layer.sets(key))
    }

    /// An error on the line that set `key`.
    pub fn complain(&self, key: &[&str], message: &str) -> Error {
        let mut layers = self.builtin.iter().chain(&self.own);
        match layers.clone().rfind(|layer| layer.sets(key)).or(self.own.first()).or(layers.next()) {
            Some(layer) => layer.complain(key, message),
            None => anyhow!("{message}"),
        }
    }
}

fn merge<'a>(layers: impl Iterator<Item = &'a Layer>) -> Table {
    fn overlay(below: &mut Table, above: &Table) {
        for (key, value) in above {
            match (below.get_mut(key), value) {
                (Some(Value::Table(below)), Value::Table(above)) => overlay(below, above),
                _ => drop(below.insert(key.clone(), value.clone())),
            }
        }
    }
    let mut merged = Table::new();
    layers.for_each(|layer| overlay(&mut merged, &layer.table));
    merged
}
