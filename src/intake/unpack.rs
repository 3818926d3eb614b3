//! Reads one student's files, opening their archives within fixed limits.

use std::collections::BTreeMap;
use std::io::{self, Cursor, SeekFrom};

use super::container::{Bytes, Container, Item, Storage, Unopened};
use super::kind::{FileKind, is_built, source_saved_as_text, split_ending};
use super::{Files, Refusal};
use crate::model::FileBytes;
use crate::model::path;
use crate::text;

pub const MOST_FILES: usize = 2000;
const MOST_MB: u64 = 64;
/// A larger source file is refused, and a larger file of data is left out.
const LARGEST_FILE_MB: u64 = 8;
pub const DEEPEST_ARCHIVE: usize = 3;
/// These two bound the work of opening archives, so they alone also count what is then ignored.
const MOST_ARCHIVE_MB: u64 = 512;
pub const MOST_ARCHIVE_ENTRIES: u64 = 1_000_000;

#[derive(Default)]
struct Unpacker {
    count: usize,
    size: u64,
    /// How many more bytes archives, and the tars inside gzips, may take.
    archive_room: u64,
    /// Documents and compiled programs: the cause, if there turns out to be no source.
    not_source: Vec<String>,
    notes: Vec<String>,
}

type FilesByPath = BTreeMap<String, Vec<u8>>;

/// Of items with one path, the last counts.
pub fn unpack(container: &Container, items: &[Item]) -> Result<Files, Refusal> {
    let mut unpacker = Unpacker { archive_room: MOST_ARCHIVE_MB << 20, ..Unpacker::default() };
    let files = unpacker.read_all(container, items, "", 0)?;
    let Unpacker { mut not_source, mut notes, .. } = unpacker;
    if !not_source.is_empty() && !files.iter().any(|(path, bytes)| may_be_source(path, bytes)) {
        let has_page = not_source.iter().any(|name| path::is_web_page(name));
        let of_page =
            if has_page { ". A web page cannot be run, since the grader has no browser" } else { "" };
        return Err(Refusal(format!("there is no source code, only {}{of_page}", some_of(&not_source))));
    }
    not_source.retain(|name| FileKind::of(name) != FileKind::Compiled);
    if !not_source.is_empty() {
        notes.push(format!("not source code, so not graded: {}", some_of(&not_source)));
    }
    let is_doubtful = |(path, bytes): &(&String, &Vec<u8>)| {
        FileKind::of(path) == FileKind::Other && looks_like_code(path, bytes)
    };
    let (documents, mut doubtful): (Vec<String>, Vec<String>) =
        not_source.into_iter().partition(|name| FileKind::of(name) == FileKind::Document);
    doubtful.extend(files.iter().filter(is_doubtful).map(|(path, _)| path.clone()));
    let files = files.into_iter().map(|(path, bytes)| FileBytes { path, bytes }).collect();
    Ok(Files { files, doubtful, documents, notes })
}

/// Code is also handed in as `.txt`, or with no ending.
fn may_be_source(path: &str, bytes: &[u8]) -> bool {
    let is_text =
        ["", "txt"].contains(&&*path::file_name(path).rsplit_once('.').unwrap_or_default().1.to_lowercase());
    FileKind::of(path) == FileKind::Source || (is_text && b"()=".iter().all(|mark| bytes.contains(mark)))
}

fn looks_like_code(path: &str, bytes: &[u8]) -> bool {
    const NEVER_WORK: &[&str] =
        &["md", "h", "hpp", "json", "toml", "xml", "iml", "yml", "yaml", "lock", "sln", "vcxproj", "asv"];
    let name = path::file_name(path).to_lowercase();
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
    ) -> Result<FilesByPath, Refusal> {
        let wanted = self.choose(items, within)?;
        let (mut files, mut archives) = (FilesByPath::new(), Vec::new());
        for item in wanted {
            let shown = format!("{within}{}", item.path);
            let unreadable = |error| Refusal(format!("{shown} is damaged or unreadable: {error}"));
            if FileKind::of(&item.path) == FileKind::Archive {
                let bytes = container.seekable(item).map_err(unreadable)?;
                archives.push((&item.path, self.open(&shown, bytes, depth + 1)?));
                continue;
            }
            let bytes = container.read(item).map_err(unreadable)?;
            let is_misnamed =
                |magic: &[u8]| FileKind::of(&item.path) == FileKind::Source && bytes.starts_with(magic);
            // A live script is itself a zip.
            let is_zip = is_misnamed(b"PK\x03\x04") && !item.path.to_lowercase().ends_with(".mlx");
            if is_misnamed(b"%PDF-") || is_misnamed(b"{\\rtf") {
                self.not_source.push(format!("{shown} (a document, despite its name)"));
            } else if is_zip {
                archives.push((&item.path, self.open(&shown, Box::new(Cursor::new(bytes)), depth + 1)?));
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
            item.storage != Storage::Nothing
                && matches!(FileKind::of(&item.path), FileKind::Source | FileKind::Archive)
        };
        let has_own_work = items.iter().any(|item| is_work(item) && !is_built(&item.path));
        let (mut wanted, mut built) = (Vec::new(), Vec::new());
        for item in items.iter().filter(|item| item.storage != Storage::Nothing) {
            let shown = format!("{within}{}", text::clip(&item.path, 200));
            let kind = FileKind::of(&item.path);
            if is_built(&item.path)
                && !item.escapes()
                && (has_own_work || (kind == FileKind::Other && !is_code_without_its_ending(&item.path)))
            {
                built.extend((kind == FileKind::Source).then_some(shown));
                continue;
            }
            if self.admit(item, shown)? {
                wanted.push(item);
            }
        }
        if !built.is_empty() {
            self.notes.push(format!("in a build folder, so not graded: {}", some_of(&built)));
        }
        Ok(wanted)
    }

    /// Counts one item against the limits, and says whether to read it.
    fn admit(&mut self, item: &Item, shown: String) -> Result<bool, Refusal> {
        if let Storage::Refused(why) = item.storage {
            return Err(Refusal(format!("{shown} {why}")));
        }
        self.count += 1;
        if self.count > MOST_FILES {
            return Err(too_many_files());
        }
        let kind = FileKind::of(&item.path);
        match kind {
            FileKind::Document | FileKind::Compiled => {
                self.not_source.push(shown);
                Ok(false)
            }
            FileKind::ClosedArchive => {
                Err(Refusal(format!("{shown} is a kind of archive that cannot be opened; use a .zip")))
            }
            FileKind::Archive => {
                let room = self.archive_room.checked_sub(item.size);
                self.archive_room = room.ok_or_else(|| archives_too_large(&shown))?;
                Ok(true)
            }
            FileKind::Source | FileKind::Other => {
                self.size = self.size.saturating_add(item.size);
                if self.size > MOST_MB << 20 {
                    return Err(too_large(&shown));
                }
                if item.size <= LARGEST_FILE_MB << 20 {
                    return Ok(true);
                }
                if kind == FileKind::Source {
                    return Err(Refusal(format!(
                        "{shown} is over {LARGEST_FILE_MB} MB, the limit for a source file"
                    )));
                }
                self.notes.push(format!("{shown} is over {LARGEST_FILE_MB} MB, and was left out"));
                Ok(false)
            }
        }
    }

    fn open(&mut self, shown: &str, mut bytes: Box<dyn Bytes>, depth: usize) -> Result<FilesByPath, Refusal> {
        if depth > DEEPEST_ARCHIVE {
            return Err(Refusal(format!(
                "{shown} is an archive nested more than {DEEPEST_ARCHIVE} deep, which is the limit"
            )));
        }
        if stated_entries(&mut *bytes).is_ok_and(|entries| entries > MOST_ARCHIVE_ENTRIES) {
            return Err(Refusal(format!(
                "{shown} lists more than a million files, which is the limit; leave out folders \
                 such as node_modules"
            )));
        }
        let (container, items) =
            match Container::archive(path::file_name(shown), bytes, &mut self.archive_room) {
                Ok(opened) => opened,
                Err(Unopened::TooLarge) => return Err(archives_too_large(shown)),
                Err(cause) => return Err(Refusal(format!("cannot unpack {shown}: {cause}"))),
            };
        if items.iter().any(|item| item.path == "word/document.xml") {
            self.not_source.push(format!("{shown} (a Word document, despite its name)"));
            return Ok(FilesByPath::new());
        }
        if items.iter().all(|item| item.storage == Storage::Nothing) {
            self.not_source.push(format!("{shown} (an empty archive)"));
        }
        self.read_all(&container, &items, &format!("{shown}/"), depth)
    }
}

fn is_code_without_its_ending(file: &str) -> bool {
    path::is_header(file) || source_saved_as_text(file).is_some()
}

pub fn too_many_files() -> Refusal {
    Refusal(format!("there are more than {MOST_FILES} files, which is the limit"))
}

fn archives_too_large(shown: &str) -> Refusal {
    Refusal(format!("with {shown}, the archives come to more than {MOST_ARCHIVE_MB} MB, which is the limit"))
}

fn too_large(shown: &str) -> Refusal {
    Refusal(format!("with {shown}, the files come to more than {MOST_MB} MB unpacked, which is the limit"))
}

/// How many entries a very large zip says that it has. Even listing millions would take much memory.
pub fn stated_entries(zip: &mut dyn Bytes) -> io::Result<u64> {
    // The Zip64 record that holds the count is followed by two short ones, and a comment of up to 64 KB.
    let length = zip.seek(SeekFrom::End(0))?;
    zip.seek(SeekFrom::Start(length.saturating_sub(0x10100)))?;
    let mut tail = Vec::new();
    zip.read_to_end(&mut tail)?;
    let records = tail.windows(40).filter(|record| record.starts_with(b"PK\x06\x06"));
    let counts = records.filter_map(|record| record.last_chunk().copied().map(u64::from_le_bytes));
    Ok(counts.max().unwrap_or(0))
}

/// Puts an archive's files where the archive was or, if they could mix with others, in a folder of its name.
fn add_archive(files: &mut FilesByPath, path: &str, mut inside: FilesByPath, is_alone: bool) {
    let beside = path::folder(path);
    let same_name = |name: &str| files.get(&format!("{beside}{}", path::file_name(name)));
    if inside.iter().all(|(name, bytes)| same_name(name) == Some(bytes)) {
        // The same work, both loose and zipped.
        inside.clear();
    }
    let is_free = |folder: &str| {
        inside
            .iter()
            .all(|(name, bytes)| files.get(&format!("{folder}{name}")).is_none_or(|there| there == bytes))
    };
    let stem = format!("{beside}{}/", split_ending(path::file_name(path)).0);
    let folder = match () {
        () if is_alone && is_free(beside) => beside.to_owned(),
        () if is_free(&stem) && !stem.ends_with("./") => stem,
        () => format!("{path}/"),
    };
    files.extend(inside.into_iter().map(|(name, bytes)| (format!("{folder}{name}"), bytes)));
}
