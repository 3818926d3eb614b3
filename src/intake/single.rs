//! One submission named by its path, as `check` gets it.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, bail};

use super::container::{Container, Item, Storage, on_disk};
use super::unpack::{MOST_FILES, too_many_files, unpack};
use super::{Files, Refusal};
use crate::model::{FileBytes, path};
use crate::text;

/// Listing stops here, so that `check` in a home folder ends quickly.
const MOST_LISTED: usize = 100_000;
const LARGEST_NEIGHBOUR: u64 = 1 << 20;

/// The files of a folder or an archive, or one file alone.
pub fn read_path(path: &Path) -> Result<Result<Files, Refusal>> {
    let unreadable = || format!("cannot read {}", path.display());
    let facts = fs::metadata(path).with_context(unreadable)?;
    if facts.is_dir() {
        let items = Container::folder(path, &[], MOST_LISTED).with_context(unreadable)?;
        if items.len() > MOST_LISTED {
            return Ok(Err(too_many_files()));
        }
        return Ok(unpack(&Container::Folder, &items));
    }
    if !facts.is_file() {
        bail!("{} is not a file or a folder; save the program in a file, and name that", path.display());
    }
    let storage = Storage::Disk(path.canonicalize().with_context(unreadable)?);
    Ok(unpack(&Container::Folder, &[Item { path: name_of(path), size: facts.len(), storage }]))
}

/// The path that `read_path` gives to a file that it is handed alone.
pub fn name_of(file: &Path) -> String {
    text::decode(file.file_name().unwrap_or_default().as_encoded_bytes())
}

/// The `wanted` files beside `file`, and in the folders beside it that `enters` picks by name. They are
/// sorted by path. One that is large or cannot be read is passed over.
pub fn files_beside(
    file: &Path,
    enters: impl Fn(&str) -> bool,
    wanted: impl Fn(&str) -> bool,
) -> Vec<FileBytes> {
    let folder = file.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let mut items = Vec::new();
    for entry in fs::read_dir(folder).into_iter().flatten().flatten().take(MOST_LISTED) {
        let item = on_disk(&entry, "");
        if item.storage == Storage::Nothing && !path::is_litter(&item.path) && enters(&item.path) {
            for inner in Container::folder(&entry.path(), &[], MOST_FILES).unwrap_or_default() {
                items.push(Item { path: format!("{}/{}", item.path, inner.path), ..inner });
            }
        } else if Some(entry.file_name().as_os_str()) != file.file_name() {
            items.push(item);
        }
    }
    items.retain(|item| item.size <= LARGEST_NEIGHBOUR && wanted(&item.path));
    items.sort_by(|a, b| a.path.cmp(&b.path));
    let read = |item: Item| Some(FileBytes { bytes: Container::Folder.read(&item).ok()?, path: item.path });
    items.into_iter().filter_map(read).take(MOST_FILES).collect()
}
