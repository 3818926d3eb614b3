//! The object files and libraries that a course provides.

use object::{Object, ObjectSymbol};

use crate::language::{BuildContext, BuildError, OURS};
use crate::model::{FileBytes, path};

/// Where they are linked from.
pub const FOLDER: &str = "provided";

/// Writes them into the `Program` area, and gives their paths in the order in which a linker needs them.
pub fn put(context: &mut BuildContext) -> Result<Vec<String>, BuildError> {
    let mut paths = Vec::new();
    // Each library comes twice, since one may use another.
    for ending in ["o", "a", "a"] {
        for file in context.task.provided.iter().filter(|file| path::ending(&file.path) == ending) {
            let path = format!("{OURS}/{FOLDER}/{}", file.path);
            context.put(&path, &file.bytes)?;
            paths.push(path);
        }
    }
    Ok(paths)
}

/// Whether one of these files is an ELF object file that defines `main`.
pub fn have_main(files: &[FileBytes]) -> bool {
    let objects = files.iter().filter(|file| path::ending(&file.path) == "o");
    objects
        .filter_map(|file| object::File::parse(&*file.bytes).ok())
        .any(|object| object.symbols().any(|symbol| symbol.is_definition() && symbol.name() == Ok("main")))
}
