//! Reads rustc's errors, which it writes as JSON.

use serde::Deserialize;

use super::manifest::Manifest;
use crate::language::{BuildContext, BuildError};
use crate::model::Language;
use crate::sandbox::{Exit, SandboxError};
use crate::text::{clip, count, excerpt};

/// Students use these and hand in only `main.rs`.
const POPULAR_CRATES: &[&str] =
    &["rand", "text_io", "proconio", "itertools", "regex", "colored", "anyhow", "clap"];

#[derive(Deserialize)]
struct Diagnostic {
    message: String,
    level: String,
    spans: Vec<Span>,
    children: Vec<Diagnostic>,
}

#[derive(Deserialize)]
struct Span {
    file_name: String,
    line_start: usize,
    is_primary: bool,
    label: Option<String>,
    expansion: Option<Box<Expansion>>,
}

#[derive(Deserialize)]
struct Expansion {
    span: Span,
}

fn errors(exit: &Exit) -> Vec<Diagnostic> {
    let all = exit
        .stderr
        .split(|&byte| byte == b'\n')
        .filter_map(|line| serde_json::from_slice::<Diagnostic>(line).ok());
    all.filter(|one| one.level.starts_with("error") && !one.message.starts_with("aborting due to")).collect()
}

pub fn may_be_the_edition(exit: &Exit) -> bool {
    let text = String::from_utf8_lossy(&exit.stderr);
    ["edition", "Rust 2024", "keyword", "E0782", "E0432", "E0658", "E0597"]
        .iter()
        .any(|word| text.contains(word))
}

pub fn explain(context: &BuildContext, manifest: &Manifest, exit: &Exit) -> BuildError {
    let (listing, errors) = (context.listing(), errors(exit));
    let is_missing = |name: &&str| {
        let names = |error: &Diagnostic| {
            error.message.contains(&format!("`{name}`")) || error.message.contains(&format!("`{name}::"))
        };
        errors
            .iter()
            .any(|error| names(error) && ["crate", "import"].iter().any(|word| error.message.contains(word)))
    };
    if let Some(name) = manifest
        .dependencies
        .iter()
        .map(String::as_str)
        .chain(POPULAR_CRATES.iter().copied())
        .find(is_missing)
    {
        let reason =
            format!("it uses the crate {}, and the grader has only the standard library", clip(name, 60));
        return BuildError::NeedsReview(Some(Language::Rust), reason);
    }
    let Some(first) =
        errors.first().filter(|first| !first.spans.is_empty() || !first.message.contains("link"))
    else {
        let said = errors
            .first()
            .map_or_else(|| String::from_utf8_lossy(&exit.stderr).into_owned(), |it| it.message.clone());
        return SandboxError(format!("rustc failed: {}", excerpt(&listing.strip(&said), 4))).into();
    };
    let primary = first.spans.iter().find(|span| span.is_primary);
    let mut outward =
        std::iter::successors(primary, |span| span.expansion.as_ref().map(|macro_use| &macro_use.span));
    let location = outward.find_map(|span| listing.location(&span.file_name, span.line_start));
    let mut more = Vec::new();
    for span in &first.spans {
        let Some(label) = &span.label else { continue };
        match listing.location(&span.file_name, span.line_start) {
            Some(place) if Some(&place) != location.as_ref() => more.push(format!("{label} ({place})")),
            _ => more.push(label.clone()),
        }
    }
    more.extend(
        first
            .children
            .iter()
            .filter(|child| child.level == "help")
            .map(|child| format!("help: {}", child.message)),
    );
    more.truncate(4);
    if errors.len() > 1 {
        more.push(format!("The compiler found {} after this one.", count(errors.len() - 1, "more error")));
    }
    context.broken(listing.diagnostic(&first.message, location, &excerpt(&more.join("\n"), 8)))
}
