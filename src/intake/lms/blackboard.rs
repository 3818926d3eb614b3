//! Blackboard: `<assignment>_<user>_attempt_<time>_<file>`, with a receipt for each attempt.

use std::collections::{BTreeMap, BTreeSet};

use jiff::civil::DateTime;

use super::{give, give_attempts, own_path, split_top};
use crate::intake::container::{Container, Item};
use crate::intake::plain::shared_start;
use crate::intake::sorted_files::SortedFiles;
use crate::intake::{Refusal, clock};
use crate::model::Timing;
use crate::text;

const MARK: &str = "_attempt_";
const TIME: &str = "2026-03-02-21-41-07";
const LARGEST_RECEIPT: u64 = 1 << 20;

/// The assignment and user together, the time, and what follows: `_<file>`, or `.txt` for the receipt.
fn parse(entry: &str) -> Option<(&str, DateTime, &str)> {
    entry.match_indices(MARK).find_map(|(start, _)| {
        let (time, rest) = entry[start + MARK.len()..].split_at_checked(TIME.len())?;
        (rest == ".txt" || rest.starts_with('_')).then_some((&entry[..start], clock::parse(time)?, rest))
    })
}

pub fn fits(entry: &str) -> bool {
    parse(entry).is_some()
}

/// Its labels follow the site's language, so only the places of its values are relied on.
#[derive(Default)]
struct Receipt(String);

impl Receipt {
    fn values(&self) -> impl Iterator<Item = &str> {
        self.0.lines().map(|line| line.split_once([':', '：']).map_or("", |(_, value)| value.trim()))
    }

    /// From `Name: Given Family (user)`.
    fn name_and_user(&self) -> Option<(&str, &str)> {
        let (name, user) =
            self.values().find(|value| !value.is_empty())?.strip_suffix(')')?.rsplit_once('(')?;
        Some((name.trim(), user))
    }

    /// The line above a file's name in the download has the student's name for it.
    fn original(&self, entry: &str) -> Option<&str> {
        let pairs = self.values().zip(self.values().skip(1));
        let original = pairs.filter(|(_, given)| *given == entry).last()?.0;
        original.rsplit(['/', '\\']).next().filter(|name| !name.is_empty() && !name.contains('\0'))
    }
}

#[derive(Default)]
struct AttemptFiles {
    receipt: Option<Item>,
    items: Vec<Item>,
}

impl AttemptFiles {
    /// Empty if there is none, or it cannot be read.
    fn read_receipt(&self, container: &Container) -> Receipt {
        let item = self.receipt.as_ref().filter(|item| item.size <= LARGEST_RECEIPT);
        let bytes = item.and_then(|item| container.read(item).ok());
        Receipt(text::decode(&bytes.unwrap_or_default()))
    }
}

/// By `<assignment>_<user>`, and then by time.
type AttemptsByName = BTreeMap<String, BTreeMap<DateTime, AttemptFiles>>;

/// The `Lab_4_` of `Lab_4_a_one`. Both the title and a user name may hold `_`, so a receipt tells where the
/// title ends. Without one, it is what all the names start with.
fn assignment_title(handed_in: &AttemptsByName, container: &Container) -> String {
    for (who, attempts) in handed_in {
        let Some(latest) = attempts.values().next_back() else { continue };
        if let Some((_, user)) = latest.read_receipt(container).name_and_user()
            && let Some(title) = who.strip_suffix(user)
            && title.ends_with('_')
        {
            return title.to_owned();
        }
    }
    let everyone: BTreeSet<&str> = handed_in.keys().map(String::as_str).collect();
    shared_start(&everyone, '_').to_owned()
}

pub fn sort(items: Vec<Item>, container: &Container, sorted: &mut SortedFiles) {
    let mut handed_in = AttemptsByName::new();
    for item in items {
        let Some((who, time, rest)) = parse(split_top(&item.path).0) else {
            sorted.leave(item);
            continue;
        };
        let attempt = handed_in.entry(who.to_owned()).or_default().entry(time).or_default();
        if rest == ".txt" { attempt.receipt = Some(item) } else { attempt.items.push(item) }
    }
    let title = assignment_title(&handed_in, container);
    for (who, attempts) in handed_in {
        let latest_receipt = attempts.values().next_back().and_then(|latest| latest.receipt.clone());
        let (mut named, mut by_time) = (None, BTreeMap::new());
        for (time, attempt) in attempts {
            let receipt = attempt.read_receipt(container);
            named = receipt.name_and_user().map(|(name, user)| (name.to_owned(), user.to_owned())).or(named);
            by_time.insert(time, under_own_names(attempt.items, &receipt));
        }
        let by_title = who.strip_prefix(&title).filter(|_| !title.is_empty());
        let by_receipt =
            named.as_ref().map(|(_, user)| user.as_str()).filter(|user| who.ends_with(&format!("_{user}")));
        let user = by_receipt.or(by_title).or(who.rsplit('_').next()).unwrap_or(&who);
        // Two assignments' downloads in one folder stay apart.
        let id = if user.is_empty() || sorted.submissions.contains_key(user) { &who } else { user };
        let submission = sorted.of(id);
        give_attempts(submission, by_time, |time| Timing::Local(*time));
        submission.student.name = named.as_ref().map(|(name, _)| name.clone());
        submission.student.lms_name = Some(who.clone());
        if submission.items.is_empty() {
            submission.receipt = latest_receipt;
            submission.refusal =
                Some(Refusal("the latest attempt has no file; its receipt may hold typed text".to_owned()));
        }
    }
}

fn under_own_names(items: Vec<Item>, receipt: &Receipt) -> Vec<Item> {
    let mut renamed = Vec::new();
    for item in items {
        let (top, below) = split_top(&item.path);
        let name = receipt.original(top).or(parse(top).map(|(.., rest)| &rest[1..])).unwrap_or(top);
        let path = own_path(name, below);
        give(&mut renamed, item, path);
    }
    renamed
}
