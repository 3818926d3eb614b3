//! A folder, a zip or a tar as a list of names, whose files are read one at a time.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use flate2::read::MultiGzDecoder;
use unicode_normalization::UnicodeNormalization;
use zip::ZipArchive;

use super::kind::{RESULTS_MARK, environment_of, split_ending};
use crate::model::path;
use crate::text;

const DEEPEST_FOLDER: usize = 40;

#[derive(Debug, Clone)]
pub struct Item {
    /// With `/` between folders.
    pub path: String,
    /// As its folder or archive states it.
    pub size: u64,
    pub storage: Storage,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Storage {
    Disk(PathBuf),
    ZipEntry(usize),
    TarOffset(u64),
    /// An empty folder, or clutter such as `.git`: it only shows that its parent is there.
    Nothing,
    /// Never read. Completes a sentence that starts with the path.
    Refused(&'static str),
}

const LINK: Storage = Storage::Refused("is a link, and links are not followed; hand in the file itself");
const SPECIAL: Storage = Storage::Refused("is not an ordinary file");
const ESCAPES: Storage = Storage::Refused("has a path that leads out of its archive");
const UNREADABLE: Storage = Storage::Refused("cannot be read; check its permissions");

impl Item {
    pub fn escapes(&self) -> bool {
        self.storage == ESCAPES
    }
}

pub trait Bytes: Read + Seek + Send {}
impl<T: Read + Seek + Send> Bytes for T {}

pub enum Container {
    Folder,
    Zip(Mutex<ZipArchive<Box<dyn Bytes>>>),
    Tar(Mutex<Box<dyn Bytes>>),
}

#[derive(Debug, thiserror::Error)]
pub enum Unopened {
    #[error("it is larger than the limit when unpacked")]
    TooLarge,
    #[error("it is a {0} archive, which cannot be opened; use a .zip")]
    Closed(&'static str),
    #[error("it is damaged, or not an archive ({0})")]
    Damaged(#[from] io::Error),
}

impl Container {
    /// Lists a folder, stopping soon after `most` items. Links are listed, and never followed.
    pub fn folder(root: &Path, skip: &[&Path], most: usize) -> io::Result<Vec<Item>> {
        let skip: Vec<PathBuf> = skip.iter().filter_map(|path| path.canonicalize().ok()).collect();
        let mut items = Vec::new();
        walk(&root.canonicalize()?, "", &skip, most, &mut items)?;
        Ok(normalize(items))
    }

    /// Lists an archive, whose kind is told by its content. What a gzip unpacks to is taken from `room`.
    pub fn archive(
        name: &str,
        mut bytes: Box<dyn Bytes>,
        room: &mut u64,
    ) -> Result<(Self, Vec<Item>), Unopened> {
        let start = peek(&mut bytes)?;
        for (magic, kind) in
            [(&b"Rar!"[..], "RAR"), (b"7z\xbc\xaf", "7-Zip"), (b"\xfd7zXZ", "xz"), (b"BZh", "bzip2")]
        {
            if start.starts_with(magic) {
                return Err(Unopened::Closed(kind));
            }
        }
        if start.starts_with(b"\x1f\x8b") {
            let mut plain = tempfile::spooled_tempfile(1 << 20);
            let size = io::copy(&mut MultiGzDecoder::new(bytes).take(*room + 1), &mut plain)?;
            *room = room.checked_sub(size).ok_or(Unopened::TooLarge)?;
            if is_tar(&peek(&mut plain)?) {
                return Self::tar(Box::new(plain));
            }
            let item = Item { path: split_ending(name).0.to_owned(), size, storage: Storage::TarOffset(0) };
            return Ok((Self::Tar(Mutex::new(Box::new(plain))), vec![item]));
        }
        if is_tar(&start) { Self::tar(bytes) } else { Ok(Self::zip(bytes).map_err(io::Error::other)?) }
    }

    fn zip(bytes: Box<dyn Bytes>) -> zip::result::ZipResult<(Self, Vec<Item>)> {
        let archive = ZipArchive::new(bytes)?;
        let mut items = Vec::new();
        for index in 0..archive.len() {
            let entry = archive.by_index_data(index)?;
            // macOS writes UTF-8 without saying so.
            let name = std::str::from_utf8(entry.name_raw()).map(Into::into).or_else(|_| entry.name())?;
            let storage = match () {
                () if entry.is_symlink() => LINK,
                () if entry.is_dir() => Storage::Nothing,
                () if entry.encrypted() => Storage::Refused("is locked with a password"),
                () => Storage::ZipEntry(index),
            };
            items.extend(archived(&name, entry.size(), storage));
        }
        Ok((Self::Zip(Mutex::new(archive)), normalize(items)))
    }

    fn tar(mut bytes: Box<dyn Bytes>) -> Result<(Self, Vec<Item>), Unopened> {
        let mut items = Vec::new();
        for entry in tar::Archive::new(&mut bytes).entries_with_seek()? {
            let entry = entry?;
            let storage = match entry.header().entry_type() {
                tar::EntryType::Regular | tar::EntryType::Continuous => {
                    Storage::TarOffset(entry.raw_file_position())
                }
                tar::EntryType::Directory => Storage::Nothing,
                tar::EntryType::XGlobalHeader => continue,
                tar::EntryType::Symlink | tar::EntryType::Link => LINK,
                _ => SPECIAL,
            };
            items.extend(archived(&text::decode(&entry.path_bytes()), entry.size(), storage));
        }
        Ok((Self::Tar(Mutex::new(bytes)), normalize(items)))
    }

    /// Reads no more than the size that the item states, and fails if that was untrue.
    pub fn read(&self, item: &Item) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.stream(item, |file| file.read_to_end(&mut bytes))?;
        if bytes.len() as u64 != item.size {
            return Err(io::Error::other("it is not the size that it states"));
        }
        Ok(bytes)
    }

    /// Opens an item that may be too large to hold in memory, such as an archive.
    pub fn seekable(&self, item: &Item) -> io::Result<Box<dyn Bytes>> {
        if let Storage::Disk(path) = &item.storage {
            return Ok(Box::new(io::BufReader::new(open_plain(path)?)));
        }
        let mut copy = tempfile::spooled_tempfile(1 << 20);
        if self.stream(item, |file| io::copy(file, &mut copy))? != item.size {
            return Err(io::Error::other("it is not the size that it states"));
        }
        Ok(Box::new(io::BufReader::new(copy)))
    }

    pub fn stream<T>(&self, item: &Item, read: impl FnOnce(&mut dyn Read) -> io::Result<T>) -> io::Result<T> {
        let one_more = item.size.saturating_add(1);
        match (self, &item.storage) {
            (_, Storage::Disk(path)) => read(&mut open_plain(path)?.take(one_more)),
            (Self::Zip(archive), &Storage::ZipEntry(index)) => {
                let mut archive = archive.lock().unwrap_or_else(PoisonError::into_inner);
                read(&mut archive.by_index(index)?.take(one_more))
            }
            (Self::Tar(archive), &Storage::TarOffset(offset)) => {
                let mut archive = archive.lock().unwrap_or_else(PoisonError::into_inner);
                archive.seek(SeekFrom::Start(offset))?;
                read(&mut (&mut *archive).take(item.size))
            }
            _ => Err(io::Error::other("it is not a file")),
        }
    }
}

/// Opens a file that was listed as ordinary, even if a link or a pipe has since taken its place.
fn open_plain(path: &Path) -> io::Result<File> {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::custom_flags(&mut options, libc::O_NOFOLLOW | libc::O_NONBLOCK);
    options.read(true).open(path)
}

fn peek(bytes: &mut (impl Read + Seek)) -> io::Result<Vec<u8>> {
    let mut start = Vec::new();
    bytes.rewind()?;
    bytes.by_ref().take(512).read_to_end(&mut start)?;
    bytes.rewind()?;
    Ok(start)
}

/// By its checksum, since the oldest tars have no magic.
fn is_tar(start: &[u8]) -> bool {
    start.len() == 512 && {
        let mut header = tar::Header::from_byte_slice(start).clone();
        let stated = header.cksum().ok();
        header.set_cksum();
        stated == header.cksum().ok()
    }
}

fn archived(name: &str, size: u64, storage: Storage) -> Option<Item> {
    let parts: Vec<&str> = name.split(['/', '\\']).filter(|part| !["", "."].contains(part)).collect();
    // On Windows, a drive anywhere in a path starts it afresh.
    let has_drive = parts
        .iter()
        .any(|part| matches!(part.as_bytes(), [letter, b':', ..] if letter.is_ascii_alphabetic()));
    if name.starts_with(['/', '\\']) || has_drive || parts.contains(&"..") || name.contains('\0') {
        return (!parts.is_empty()).then(|| Item { path: name.replace('\\', "/"), size, storage: ESCAPES });
    }
    let (parts, storage) = match parts.iter().position(|part| path::is_litter(part)) {
        Some(clutter) => (&parts[..=clutter], Storage::Nothing),
        None => (&parts[..], storage),
    };
    (!parts.is_empty()).then(|| Item { path: parts.join("/").nfc().collect(), size, storage })
}

/// One entry of a folder. A folder is `Storage::Nothing`.
pub fn on_disk(entry: &fs::DirEntry, prefix: &str) -> Item {
    let name: String = text::decode(entry.file_name().as_encoded_bytes()).nfc().collect();
    let (size, storage) = match entry.metadata() {
        _ if path::is_litter(&name) => (0, Storage::Nothing),
        Err(_) => (0, UNREADABLE),
        Ok(facts) if facts.is_symlink() => (0, LINK),
        Ok(facts) if facts.is_dir() => (0, Storage::Nothing),
        Ok(facts) if facts.is_file() => (facts.len(), Storage::Disk(entry.path())),
        Ok(_) => (0, SPECIAL),
    };
    Item { path: format!("{prefix}{name}"), size, storage }
}

fn walk(folder: &Path, prefix: &str, skip: &[PathBuf], most: usize, items: &mut Vec<Item>) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let (mut item, path) = (on_disk(&entry, prefix), entry.path());
        if items.len() > most || skip.contains(&path) {
            continue;
        }
        if item.storage == Storage::Nothing && !path::is_litter(&item.path[prefix.len()..]) {
            let holds = |name: &str| path.join(name).symlink_metadata().is_ok();
            if holds(RESULTS_MARK) || (path.ends_with("target") && holds("CACHEDIR.TAG")) {
                continue;
            }
            let before = items.len();
            if prefix.matches('/').count() >= DEEPEST_FOLDER {
                item.storage = Storage::Refused("lies in too many folders");
            } else if walk(&path, &format!("{}/", item.path), skip, most, items).is_err() {
                item.storage = UNREADABLE;
            } else if items.len() > before {
                continue;
            }
        }
        items.push(item);
    }
    Ok(())
}

/// Sorts by path, and leaves only a trace of each virtual environment.
fn normalize(mut items: Vec<Item>) -> Vec<Item> {
    let environments: HashSet<String> = items.iter().flat_map(|item| environment_of(&item.path)).collect();
    for item in items.iter_mut().filter(|item| !environments.is_empty() && item.storage != ESCAPES) {
        let mut ends = item.path.match_indices('/').map(|(end, _)| end).chain([item.path.len()]);
        if ends.any(|end| environments.contains(&item.path[..end])) {
            item.storage = Storage::Nothing;
        }
    }
    items.sort_by(|a, b| a.path.cmp(&b.path));
    items.dedup_by(|a, b| a.path == b.path && a.storage == Storage::Nothing);
    items.shrink_to_fit();
    items
}
