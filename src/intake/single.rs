//! One submission named by its path, as `check` gets it.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, bail};

use super::container::{Container, Item, Place, on_disk};
use super::kind::{Kind, is_clutter, name_of};
use super::needs::{Names, family, needed_by};
use super::unpack::{MOST_FILES, unpack};
use super::{Files, Refusal};
use crate::model::FileBytes;
use crate::text;

/// Listing stops here, so that `check` in a home folder ends quickly. Build folders count toward it.
const MOST_LISTED: usize = 100_000;
const LARGEST_HELPER: u64 = 1 << 20;

/// What `check` grades: one file with the helpers beside it, a folder, or an archive.
pub fn files_at(path: &Path) -> Result<Result<Files, Refusal>> {
    let unreadable = || format!("cannot read {}", path.display());
    let facts = fs::metadata(path).with_context(unreadable)?;
    if facts.is_dir() {
        let items = Container::folder(path, &[], MOST_LISTED).with_context(unreadable)?;
        if items.len() > MOST_LISTED {
            return Ok(Err(Refusal(format!("there are more than {MOST_FILES} files, which is the limit"))));
        }
        return Ok(unpack(&Container::Folder, &items));
    }
    if !facts.is_file() {
        bail!("{} is not a file or a folder; save the program in a file, and name that", path.display());
    }
    let name = text::decode(path.file_name().unwrap_or_default().as_encoded_bytes());
    let place = Place::Disk(path.canonicalize().with_context(unreadable)?);
    let mut found = unpack(&Container::Folder, &[Item { path: name.clone(), size: facts.len(), place }]);
    if let Ok(Files { files, .. }) = &mut found
        && matches!(&files[..], [file] if file.path == name)
    {
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        add_helpers(files, folder);
    }
    Ok(found)
}

/// Adds to the one file what it needs from its folder. A neighbour that cannot be read is passed over.
fn add_helpers(files: &mut Vec<FileBytes>, folder: &Path) {
    let own = files[0].path.clone();
    let mut names = vec![Names::of(&files[0])];
    let mut items = Vec::new();
    for entry in fs::read_dir(folder).into_iter().flatten().flatten().take(MOST_LISTED) {
        let item = on_disk(&entry, "");
        let is_named = || names[0].words.contains(&item.path) || mentions_folder(&files[0], &item.path);
        if item.place == Place::Nothing && !is_clutter(&item.path) && is_named() {
            let inside = Container::folder(&entry.path(), &[], MOST_FILES).unwrap_or_default();
            items.extend(
                inside
                    .into_iter()
                    .map(|inner| Item { path: format!("{}/{}", item.path, inner.path), ..inner }),
            );
        } else {
            items.push(item);
        }
    }
    items.retain(|item| {
        matches!(item.place, Place::Disk(_)) && item.size <= LARGEST_HELPER && item.path != own
    });
    items.sort_by(|a, b| a.path.cmp(&b.path));
    let (code, data): (Vec<_>, Vec<_>) = items.iter().partition(|item| family(&item.path).is_some());
    let mut add = |item: &Item, names: &mut Vec<Names>| {
        if let Ok(bytes) = Container::Folder.read(item) {
            let file = FileBytes { path: item.path.clone(), bytes };
            names.push(Names::of(&file));
            files.push(file);
        }
    };
    for item in code.into_iter().filter(|item| family(&item.path) == family(&own)).take(MOST_FILES) {
        add(item, &mut names);
    }
    for item in data.into_iter().filter(|item| Kind::of(&item.path) == Kind::Other) {
        if item.path == "package.json" || names.iter().any(|file| file.quoted.contains(name_of(&item.path))) {
            add(item, &mut names);
        }
    }
    let needed = needed_by(0, &names);
    *files = needed.into_iter().map(|index| files[index].clone()).collect();
    files.sort_by(|a, b| a.path.cmp(&b.path));
}

fn mentions_folder(file: &FileBytes, folder: &str) -> bool {
    text::decode(&file.bytes).contains(&format!("{folder}/"))
}
