//! Reads one student's files, opening their archives within fixed limits.

use std::collections::BTreeMap;
use std::io::Cursor;

use super::container::{Container, Item, Place, Unopened};
use super::kind::{Kind, folder_of, is_built, name_of, split_ending};
use super::needs::family;
use super::{Files, Refusal};
use crate::model::FileBytes;
use crate::text;

pub const MOST_FILES: usize = 2000;
const MOST_MB: u64 = 64;
/// A larger source file is refused, and a larger file of data is left out.
pub const LARGEST_FILE_MB: u64 = 8;
const DEEPEST_ARCHIVE: usize = 3;

#[derive(Default)]
struct Unpacker {
    count: usize,
    size: u64,
    /// How much more gzips may unpack to, counting what is then left out.
    gzip_room: u64,
    /// Documents and compiled programs: the cause, if there turns out to be no source.
    not_source: Vec<String>,
    notes: Vec<String>,
}

type Folder = BTreeMap<String, Vec<u8>>;

/// Of items with one path, the last counts.
pub fn unpack(container: &Container, items: &[Item]) -> Result<Files, Refusal> {
    let mut unpacker = Unpacker { gzip_room: MOST_MB << 20, ..Unpacker::default() };
    let files = unpacker.read_all(container, items, "", 0)?;
    let Unpacker { mut not_source, mut notes, .. } = unpacker;
    if !not_source.is_empty() && !files.iter().any(|(path, bytes)| may_be_source(path, bytes)) {
        return Err(Refusal(format!("there is no source code, only {}", some_of(&not_source))));
    }
    not_source.retain(|name| Kind::of(name) != Kind::Compiled);
    if !not_source.is_empty() {
        notes.push(format!("not source code, so not graded: {}", some_of(&not_source)));
    }
    let is_doubtful =
        |(path, bytes): &(&String, &Vec<u8>)| Kind::of(path) == Kind::Other && looks_like_code(path, bytes);
    let doubtful = not_source
        .into_iter()
        .chain(files.iter().filter(is_doubtful).map(|(path, _)| path.clone()))
        .collect();
    let files = files.into_iter().map(|(path, bytes)| FileBytes { path, bytes }).collect();
    Ok(Files { files, doubtful, notes })
}

/// Code is also handed in as `.txt`, or with no ending.
fn may_be_source(path: &str, bytes: &[u8]) -> bool {
    let is_text =
        ["", "txt"].contains(&&*name_of(path).rsplit_once('.').unwrap_or_default().1.to_lowercase());
    Kind::of(path) == Kind::Source || (is_text && b"()=".iter().all(|mark| bytes.contains(mark)))
}

fn looks_like_code(path: &str, bytes: &[u8]) -> bool {
    const NEVER_WORK: &[&str] =
        &["md", "h", "hpp", "json", "toml", "xml", "iml", "yml", "yaml", "lock", "sln", "vcxproj", "asv"];
    let name = name_of(path).to_lowercase();
    let is_aside = NEVER_WORK.contains(&name.rsplit('.').next().unwrap_or_default()) || name.contains("make");
    !is_aside
        && b"()".iter().all(|mark| bytes.contains(mark))
        && bytes.iter().any(|byte| b"=;".contains(byte))
}

/// The first few names, and how many more there are.
pub fn some_of(names: &[String]) -> String {
    let shown = names.iter().take(5).map(|name| text::clip(name, 120));
    text::list(shown.chain((names.len() > 5).then(|| format!("{} more", names.len() - 5))), "and")
}

impl Unpacker {
    /// `within` names the archives around these items, for messages.
    fn read_all(
        &mut self,
        container: &Container,
        items: &[Item],
        within: &str,
        depth: usize,
    ) -> Result<Folder, Refusal> {
        let wanted = self.choose(items, within)?;
        let (mut files, mut archives) = (Folder::new(), Vec::new());
        for item in wanted {
            let shown = format!("{within}{}", item.path);
            let bytes = container
                .read(item)
                .map_err(|error| Refusal(format!("{shown} is damaged or unreadable: {error}")))?;
            let is_misnamed = |magic: &[u8]| Kind::of(&item.path) == Kind::Source && bytes.starts_with(magic);
            // A live script is itself a zip.
            let is_zip = is_misnamed(b"PK\x03\x04") && !item.path.to_lowercase().ends_with(".mlx");
            if is_misnamed(b"%PDF-") || is_misnamed(b"{\\rtf") {
                self.not_source.push(format!("{shown} (a document, despite its name)"));
            } else if is_zip || Kind::of(&item.path) == Kind::Archive {
                archives.push((&item.path, self.open(&shown, bytes, depth + 1)?));
            } else if files.insert(item.path.clone(), bytes).is_some() {
                self.notes.push(format!("{shown} is there twice; the later one was taken"));
            }
        }
        let is_alone = archives.len() == 1;
        for (path, inside) in archives {
            add_archive(&mut files, path, inside, is_alone);
        }
        Ok(files)
    }

    /// The items to read. Applies the limits by their stated sizes, before any is read.
    fn choose<'a>(&mut self, items: &'a [Item], within: &str) -> Result<Vec<&'a Item>, Refusal> {
        let is_work = |item: &Item| {
            item.place != Place::Nothing && matches!(Kind::of(&item.path), Kind::Source | Kind::Archive)
        };
        let has_own_work = items.iter().any(|item| is_work(item) && !is_built(&item.path));
        let (mut wanted, mut built) = (Vec::new(), Vec::new());
        for item in items.iter().filter(|item| item.place != Place::Nothing) {
            let shown = format!("{within}{}", text::clip(&item.path, 200));
            let kind = Kind::of(&item.path);
            if is_built(&item.path)
                && !item.escapes()
                && (has_own_work || (kind == Kind::Other && family(&item.path).is_none()))
            {
                built.extend((kind == Kind::Source).then_some(shown));
                continue;
            }
            if let Place::Refused(why) = item.place {
                return Err(Refusal(format!("{shown} {why}")));
            }
            self.count += 1;
            if self.count > MOST_FILES {
                return Err(Refusal(format!("there are more than {MOST_FILES} files, which is the limit")));
            }
            match kind {
                Kind::Document | Kind::Compiled => self.not_source.push(shown),
                Kind::ClosedArchive => {
                    return Err(Refusal(format!(
                        "{shown} is a kind of archive that cannot be opened; use a .zip"
                    )));
                }
                Kind::Source | Kind::Archive | Kind::Other => {
                    self.size = self.size.saturating_add(item.size);
                    if self.size > MOST_MB << 20 {
                        return Err(too_large(&shown));
                    }
                    if kind == Kind::Archive || item.size <= LARGEST_FILE_MB << 20 {
                        wanted.push(item);
                    } else if kind == Kind::Source {
                        return Err(Refusal(format!(
                            "{shown} is over {LARGEST_FILE_MB} MB, the limit for a source file"
                        )));
                    } else {
                        self.notes.push(format!("{shown} is over {LARGEST_FILE_MB} MB, and was left out"));
                    }
                }
            }
        }
        if !built.is_empty() {
            self.notes.push(format!("in a build folder, so not graded: {}", some_of(&built)));
        }
        Ok(wanted)
    }

    fn open(&mut self, shown: &str, bytes: Vec<u8>, depth: usize) -> Result<Folder, Refusal> {
        if depth > DEEPEST_ARCHIVE {
            return Err(Refusal(format!(
                "{shown} is an archive nested more than {DEEPEST_ARCHIVE} deep, which is the limit"
            )));
        }
        if has_countless_entries(&bytes) {
            return Err(Refusal(format!("{shown} holds more than {MOST_FILES} files, which is the limit")));
        }

        let (container, items) =
            match Container::archive(name_of(shown), Box::new(Cursor::new(bytes)), &mut self.gzip_room) {
                Ok(opened) => opened,
                Err(Unopened::TooLarge) => return Err(too_large(shown)),
                Err(cause) => return Err(Refusal(format!("cannot unpack {shown}: {cause}"))),
            };
        if items.iter().any(|item| item.path == "word/document.xml") {
            self.not_source.push(format!("{shown} (a Word document, despite its name)"));
            return Ok(Folder::new());
        }
        if items.iter().all(|item| item.place == Place::Nothing) {
            self.not_source.push(format!("{shown} (an empty archive)"));
        }
        self.read_all(&container, &items, &format!("{shown}/"), depth)
    }
}

fn too_large(shown: &str) -> Refusal {
    Refusal(format!("with {shown}, the files come to more than {MOST_MB} MB unpacked, which is the limit"))
}

/// Whether a zip's last record says "too many entries to count here". Even listing those takes much memory.
fn has_countless_entries(zip: &[u8]) -> bool {
    // Some programs write that of any zip, but each entry takes at least 46 bytes.
    zip.len() > 46 * 0xffff && {
        let last = zip.windows(22).rev().take(0x10000).find(|record| record.starts_with(b"PK\x05\x06"));
        last.is_some_and(|last| last[10..12] == [0xff, 0xff])
    }
}

/// Puts an archive's files where the archive was or, if they could mix with others, in a folder of its name.
fn add_archive(files: &mut Folder, path: &str, mut inside: Folder, is_alone: bool) {
    let beside = folder_of(path);
    let same_name = |name: &str| files.get(&format!("{beside}{}", name_of(name)));
    if inside.iter().all(|(name, bytes)| same_name(name) == Some(bytes)) {
        // The same work, both loose and zipped.
        inside.clear();
    }
    let is_free = |folder: &str| {
        inside
            .iter()
            .all(|(name, bytes)| files.get(&format!("{folder}{name}")).is_none_or(|there| there == bytes))
    };
    let stem = format!("{beside}{}/", split_ending(name_of(path)).0);
    let folder = match () {
        () if is_alone && is_free(beside) => beside.to_owned(),
        () if is_free(&stem) && !stem.ends_with("./") => stem,
        () => format!("{path}/"),
    };
    files.extend(inside.into_iter().map(|(name, bytes)| (format!("{folder}{name}"), bytes)));
}
