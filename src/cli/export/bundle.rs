//! The files of an export, written as a folder or a zip without losing anybody's work.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result, bail};
use serde::{Deserialize, Serialize};
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use crate::files;
use crate::model::FileBytes;
use crate::text::list;

const ZIP_COMMENT: &str = "gradewright export";

pub struct Bundle {
    files: BTreeMap<String, Vec<u8>>,
    /// The files that give way to somebody else's of the same name.
    offered: BTreeSet<String>,
    /// Where a folder keeps the list of what was written into it.
    receipt: String,
}

/// Lets the next export replace and remove its own files, such as a case that has since been hidden.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Receipt {
    version: u32,
    /// Each file's hash.
    files: BTreeMap<String, String>,
}

/// Git may change a text's line ends, which is nobody's edit.
fn hash(bytes: &[u8]) -> String {
    let text = std::str::from_utf8(bytes).ok().map(|text| text.replace("\r\n", "\n"));
    blake3::hash(text.as_ref().map_or(bytes, |text| text.as_bytes())).to_hex()[..16].to_owned()
}

fn is_program(bytes: &[u8]) -> bool {
    bytes.starts_with(b"#!") || bytes.starts_with(b"\x7fELF")
}

impl Bundle {
    /// `home` is the folder that only this kind of export writes to.
    pub fn new(home: &str) -> Self {
        Self { files: BTreeMap::new(), offered: BTreeSet::new(), receipt: format!("{home}exported.json") }
    }

    pub fn add(&mut self, path: impl Into<String>, bytes: impl Into<Vec<u8>>) {
        self.files.insert(path.into(), bytes.into());
    }

    /// Adds a file that a repository may well have its own version of, which then stays.
    pub fn offer(&mut self, path: &str, bytes: impl Into<Vec<u8>>) {
        self.offered.insert(path.to_owned());
        self.add(path, bytes);
    }

    pub fn add_under(&mut self, start: &str, files: Vec<FileBytes>) {
        for file in files {
            self.add(format!("{start}{}", file.path), file.bytes);
        }
    }

    pub fn len(&self) -> usize {
        self.files.len()
    }

    pub fn write_folder(&self, folder: &Path, force: bool) -> Result<()> {
        let receipt = folder.join(&self.receipt);
        let earlier =
            fs::read(&receipt).ok().and_then(|bytes| serde_json::from_slice::<Receipt>(&bytes).ok());
        let earlier = earlier.unwrap_or_default().files;
        let hashes: BTreeMap<_, _> =
            self.files.iter().map(|(path, bytes)| (path.clone(), hash(bytes))).collect();
        let on_disk = |path: &str| fs::read(folder.join(path)).ok().map(|bytes| hash(&bytes));
        let is_foreign = |path: &&String| {
            on_disk(path).is_some_and(|found| found != hashes[*path] && earlier.get(*path) != Some(&found))
        };
        let (declined, mut foreign): (Vec<&String>, Vec<&String>) =
            self.files.keys().filter(is_foreign).partition(|path| self.offered.contains(*path));
        foreign.truncate(5);
        if !foreign.is_empty() && !force {
            bail!(
                "{} already has its own {}. Nothing was written. Choose another --out, or replace with \
                 --force",
                folder.display(),
                list(foreign, "and")
            );
        }
        for (path, bytes) in &self.files {
            if declined.contains(&path) && !force {
                super::print_warning(&format!("{path} is your own, so it stays. --force would replace it"));
                continue;
            }
            files::write_with(&folder.join(path), |out| {
                #[cfg(unix)]
                if is_program(bytes) {
                    out.get_ref().set_permissions(std::os::unix::fs::PermissionsExt::from_mode(0o755))?;
                }
                Ok(out.write_all(bytes)?)
            })?;
        }
        for (path, written) in earlier.iter().filter(|(path, _)| !hashes.contains_key(*path)) {
            let is_inside =
                Path::new(path).components().all(|it| matches!(it, std::path::Component::Normal(_)));
            match on_disk(path).filter(|_| is_inside) {
                Some(found) if found == *written || force => remove(folder, path)?,
                Some(_) => super::print_warning(&format!(
                    "{path} is no longer exported, but was changed, so it stays"
                )),
                None => {}
            }
        }
        files::write(&receipt, serde_json::to_string_pretty(&Receipt { version: 1, files: hashes })? + "\n")
    }

    pub fn write_zip(&self, path: &Path, force: bool) -> Result<()> {
        let is_ours = |file| ZipArchive::new(file).is_ok_and(|zip| zip.comment() == ZIP_COMMENT.as_bytes());
        if !force && fs::File::open(path).is_ok_and(|file| !is_ours(file)) {
            bail!(
                "{} exists and is not an export. Choose another --out, or replace it with --force",
                path.display()
            );
        }
        files::write_with(path, |out| {
            let mut zip = ZipWriter::new(out);
            zip.set_comment(ZIP_COMMENT)?;
            for (name, bytes) in &self.files {
                let mode = if is_program(bytes) { 0o755 } else { 0o644 };
                zip.start_file(
                    name,
                    SimpleFileOptions::default().compression_level(Some(1)).unix_permissions(mode),
                )?;
                zip.write_all(bytes)?;
            }
            zip.finish()?;
            Ok(())
        })
    }
}

/// Removes a file, and the folders that this leaves empty.
fn remove(folder: &Path, path: &str) -> Result<()> {
    let file = folder.join(path);
    fs::remove_file(&file).with_context(|| format!("cannot remove {}", file.display()))?;
    for above in file.ancestors().skip(1).take(path.matches('/').count()) {
        if fs::remove_dir(above).is_err() {
            break;
        }
    }
    Ok(())
}
