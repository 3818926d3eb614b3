//! What a file is, going by its name.

use crate::model::Language;
use crate::model::path;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum FileKind {
    Source,
    /// A zip, a tar or a gzip.
    Archive,
    /// An archive of a kind that we cannot open.
    ClosedArchive,
    /// Something for a person to read or look at.
    Document,
    Compiled,
    /// Headers, data, project files.
    Other,
}

/// The file that marks a results folder.
pub const RESULTS_MARK: &str = ".gradewright-results";

const ARCHIVES: &[&str] = &["zip", "tar", "tgz", "gz"];
const CLOSED_ARCHIVES: &[&str] =
    &["rar", "7z", "bz2", "tbz2", "xz", "txz", "zst", "zipx", "sitx", "dmg", "iso"];
const DOCUMENTS: &[&str] = &[
    "pdf", "doc", "docx", "odt", "rtf", "pages", "ppt", "pptx", "xls", "xlsx", "html", "htm", "png", "jpg",
    "jpeg", "gif", "bmp", "heic", "webp", "tif", "tiff", "mp4", "mov", "mkv", "avi", "webm", "lnk", "url",
    "gdoc",
];
const COMPILED: &[&str] = &[
    "class", "jar", "exe", "o", "obj", "pyc", "dll", "so", "dylib", "pdb", "ilk", "rlib", "rmeta", "gch",
    "pch",
];

impl FileKind {
    pub fn of(path: &str) -> Self {
        let ending = split_ending(path::file_name(path)).1.trim_start_matches('.').to_lowercase();
        let ending = ending.rsplit('.').next().unwrap_or_default();
        match ending {
            _ if Language::of_file(path).is_some() => Self::Source,
            _ if ARCHIVES.contains(&ending) => Self::Archive,
            _ if CLOSED_ARCHIVES.contains(&ending) => Self::ClosedArchive,
            _ if DOCUMENTS.contains(&ending) => Self::Document,
            _ if COMPILED.contains(&ending) => Self::Compiled,
            _ => Self::Other,
        }
    }
}

/// `a.tar.gz` is `a` and `.tar.gz`, and `a.py.txt` is `a` and `.py.txt`.
pub fn split_ending(name: &str) -> (&str, &str) {
    let Some(dot) = name.rfind('.').filter(|&dot| dot > 0) else { return (name, "") };
    let is_double = |inner: &usize| {
        name[*inner..dot].eq_ignore_ascii_case(".tar") || (*inner > 0 && source_saved_as_text(name).is_some())
    };
    name.split_at(name[..dot].rfind('.').filter(is_double).unwrap_or(dot))
}

/// `maze.py`, given the `maze.py.txt` that Notepad makes of it.
pub fn source_saved_as_text(path: &str) -> Option<&str> {
    let (rest, ending) = path.rsplit_once('.')?;
    (ending.eq_ignore_ascii_case("txt") && Language::of_file(rest).is_some()).then_some(rest)
}

/// Whether a student's file lies in a folder that by its name holds a build or an environment.
pub fn is_built(path: &str) -> bool {
    const NAMES: &[&str] =
        &["build", "out", "bin", "obj", "dist", "target", "venv", "env", "debug", "release"];
    let mut parent = "";
    path::folder(path).split('/').any(|folder| {
        // Cargo keeps programs in `src/bin`.
        let is_in_src = std::mem::replace(&mut parent, folder) == "src";
        !is_in_src && NAMES.iter().any(|known| folder.eq_ignore_ascii_case(known))
    })
}

/// The paths that belong to a results folder or a virtual environment, if `path` is the file that marks one.
/// An environment's folder may hold the student's own code too.
pub fn environment_of(path: &str) -> Vec<String> {
    if path::file_name(path) == RESULTS_MARK && path != RESULTS_MARK {
        return vec![path::folder(path).trim_end_matches('/').to_owned()];
    }
    if path::file_name(path) != "pyvenv.cfg" {
        return Vec::new();
    }
    ["pyvenv.cfg", "bin", "Scripts", "lib", "lib64", "Lib", "include", "Include", "share", "etc"]
        .map(|part| format!("{}{part}", path::folder(path)))
        .into()
}
