//! The kinds of download, and telling which one a list of names is.

use std::collections::BTreeSet;

use super::container::Item;
use super::kind::FileKind;
use super::lms::{blackboard, brightspace, canvas, gradescope, moodle};
use super::plain::{RelativeItem, folders};
use crate::model::path;

#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum DownloadLayout {
    Canvas,
    Moodle,
    Blackboard,
    Brightspace,
    Gradescope,
    /// One git clone for each student.
    Git,
    /// One folder or file for each student.
    Plain,
}

impl DownloadLayout {
    /// As `--layout` spells it.
    pub fn id(self) -> &'static str {
        self.facts().0
    }

    pub fn named(id: &str) -> Option<Self> {
        <Self as clap::ValueEnum>::from_str(id, true).ok()
    }

    /// For "recognised …": `a Canvas download`.
    pub fn description(self) -> &'static str {
        self.facts().1
    }

    fn facts(self) -> (&'static str, &'static str) {
        match self {
            Self::Canvas => ("canvas", "a Canvas download"),
            Self::Moodle => ("moodle", "a Moodle download"),
            Self::Blackboard => ("blackboard", "a Blackboard download"),
            Self::Brightspace => ("brightspace", "a Brightspace download"),
            Self::Gradescope => ("gradescope", "a Gradescope export"),
            Self::Git => ("git", "a folder of git clones"),
            Self::Plain => ("plain", "a plain folder"),
        }
    }
}

/// The layout, and the folders around the students' entries, such as `hw8/submissions/`.
/// `name` is the download's own, without its ending.
pub fn recognise(
    items: &[Item],
    told: Option<DownloadLayout>,
    name: &str,
    is_archive: bool,
) -> (DownloadLayout, String) {
    let mut wrapper = String::new();
    let mut plain = None;
    loop {
        let inside: Vec<RelativeItem> =
            items.iter().filter_map(|item| RelativeItem::within(item, &wrapper)).collect();
        let (folders, clones) = folders(inside.iter().copied());
        let lone: Vec<&str> =
            inside.iter().filter(|seen| seen.is_lone_work()).map(|seen| seen.path).collect();
        // One clone inside the only folder is that student's project.
        let are_clones = clones.len() * 2 > folders.len() && (plain.is_none() || clones.len() > 1);
        let found = named_by_lms(&inside, told).or(are_clones.then_some(DownloadLayout::Git));
        if let Some(layout) = found.filter(|&layout| told.is_none_or(|told| told == layout)) {
            return (layout, wrapper);
        }
        // The zip that a folder was unpacked from may still lie beside it.
        let only = folders
            .first()
            .filter(|_| folders.len() == 1 && lone.iter().all(|path| FileKind::of(path) != FileKind::Source));
        // One folder alone is a class of one, unless it is plainly what a class was packed in.
        let is_packing = |folder: &&&str| {
            let below = inside
                .iter()
                .filter_map(|seen| seen.top_folder())
                .filter_map(|(_, rest)| rest.split('/').next());
            let entries: BTreeSet<&str> = below.filter(|entry| !path::is_litter(entry)).collect();
            let is_named_so = **folder == name || folder.to_lowercase().ends_with("submissions");
            lone.is_empty() && (is_named_so || (is_archive && wrapper.is_empty() && entries.len() > 1))
        };
        if !only.as_ref().is_some_and(is_packing) {
            plain.get_or_insert_with(|| wrapper.clone());
        }
        match only {
            Some(folder) => wrapper = format!("{wrapper}{folder}/"),
            None => return (told.unwrap_or(DownloadLayout::Plain), plain.unwrap_or_default()),
        }
    }
}

fn named_by_lms(inside: &[RelativeItem], told: Option<DownloadLayout>) -> Option<DownloadLayout> {
    let entries: BTreeSet<&str> = inside.iter().filter_map(|seen| seen.path.split('/').next()).collect();
    let any = |fits: fn(&str) -> bool| entries.iter().any(|entry| fits(entry));
    // Canvas's names are the least distinctive, so they must be at least half of what could be work.
    let is_canvas = || {
        let work = inside.iter().filter_map(|seen| seen.entry());
        let others = work
            .filter(|entry| !canvas::fits(entry) && FileKind::of(entry) != FileKind::Document)
            .collect::<BTreeSet<_>>()
            .len();
        let own = entries.iter().filter(|entry| canvas::fits(entry)).count();
        own > 0 && (own >= others || told.is_some())
    };
    let fits = |layout: &DownloadLayout| match layout {
        DownloadLayout::Gradescope => {
            entries.contains(gradescope::METADATA)
                || (told.is_some() && any(|entry| entry.starts_with("submission_")))
        }
        DownloadLayout::Moodle => any(moodle::fits),
        DownloadLayout::Blackboard => any(blackboard::fits),
        DownloadLayout::Brightspace => any(brightspace::fits),
        DownloadLayout::Canvas => is_canvas(),
        DownloadLayout::Git | DownloadLayout::Plain => false,
    };
    let all = [
        DownloadLayout::Gradescope,
        DownloadLayout::Moodle,
        DownloadLayout::Blackboard,
        DownloadLayout::Brightspace,
        DownloadLayout::Canvas,
    ];
    all.into_iter().filter(|&layout| told.is_none_or(|told| told == layout)).find(fits)
}
