//! Which files go with which, among files in any languages. The outline of each language's files decides.

use std::collections::BTreeSet;
use std::path::Path;

use anyhow::Result;

use super::{classify, extract};
use crate::intake::{self, Files, Refusal};
use crate::model::{FileBytes, Language, Source, path};
use crate::source::{Outline, outline};
use crate::text;

/// What `check` grades: a folder, an archive, or one file with the files beside it that it needs.
pub fn files_at(path: &Path) -> Result<Result<Files, Refusal>> {
    let mut found = intake::read_path(path)?;
    if let Ok(Files { files, .. }) = &mut found
        && let [file] = &files[..]
        && path.is_file()
        && file.path == intake::name_of(path)
    {
        *files = with_helpers(file, path);
    }
    Ok(found)
}

fn with_helpers(file: &FileBytes, on_disk: &Path) -> Vec<FileBytes> {
    let own_text = text::decode(&file.bytes);
    let is_mentioned = |folder: &str| own_text.contains(folder);
    let own_languages = languages_of(&file.path);
    let is_same_language = |other: &str| languages_of(other).iter().any(|it| own_languages.contains(it));

    let mut code = vec![file.clone()];
    code.extend(intake::files_beside(on_disk, is_mentioned, is_same_language));
    let mut files: Vec<FileBytes> =
        Needs::of(&code).with(0).into_iter().map(|index| code[index].clone()).collect();

    let texts: Vec<String> = files.iter().map(|file| text::decode(&file.bytes)).collect();
    let is_named_data =
        |other: &str| !is_code(other) && texts.iter().any(|text| classify::names(text, other));
    files.extend(intake::files_beside(on_disk, is_mentioned, is_named_data));
    files.sort_by(|a, b| a.path.cmp(&b.path));
    files
}

/// Source code or a header, going by its name.
pub(super) fn is_code(file: &str) -> bool {
    !languages_of(file).is_empty()
}

/// A header may belong to either of two.
fn languages_of(file: &str) -> Vec<Language> {
    if path::is_header(file) {
        return vec![Language::C, Language::Cpp];
    }
    Vec::from_iter(Language::of_file(intake::source_saved_as_text(file).unwrap_or(file)))
}

/// The outlines of some files, one for each language among them.
pub(super) struct Needs {
    outlines: Vec<LanguageOutline>,
}

struct LanguageOutline {
    outline: Outline,
    /// For each outlined source, in rising order, the file that holds it. A notebook may hold several.
    files: Vec<usize>,
}

impl LanguageOutline {
    fn sources_in(&self, file: usize) -> std::ops::Range<usize> {
        self.files.partition_point(|&other| other < file)..self.files.partition_point(|&other| other <= file)
    }
}

impl Needs {
    pub fn of(files: &[FileBytes]) -> Self {
        let unambiguous = files.iter().filter(|file| !path::is_header(&file.path));
        let mut languages: BTreeSet<Language> =
            unambiguous.flat_map(|file| languages_of(&file.path)).collect();
        // A template or an inline function may be handed in as a header alone.
        if !languages.contains(&Language::C) {
            languages.insert(Language::Cpp);
        }
        let mut outlines = Vec::new();
        for language in languages {
            let (mut sources, mut holders): (Vec<Source>, Vec<usize>) = Default::default();
            for (index, file) in files.iter().enumerate() {
                if languages_of(&file.path).contains(&language) {
                    let name = intake::source_saved_as_text(&file.path).unwrap_or(&file.path);
                    sources.extend(extract::code(name, &file.bytes).unwrap_or_default());
                    holders.resize(sources.len(), index);
                }
            }
            outlines.push(LanguageOutline { outline: outline(language, &sources), files: holders });
        }
        Self { outlines }
    }

    /// `file` and the files that it needs, directly or not.
    pub fn with(&self, file: usize) -> BTreeSet<usize> {
        let mut files = BTreeSet::from([file]);
        for one in &self.outlines {
            for source in one.sources_in(file) {
                files.extend(
                    one.outline.files_that_go_with(source).into_iter().map(|source| one.files[source]),
                );
            }
        }
        files
    }

    /// The names of the functions that `file` defines.
    pub fn functions(&self, file: usize) -> Vec<&str> {
        let mut names = Vec::new();
        for one in &self.outlines {
            for source in one.sources_in(file) {
                names.extend(one.outline.functions_in(source).iter().map(|function| function.name.as_str()));
            }
        }
        names
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// What the first file needs besides itself.
    fn helpers<'a>(files: &[(&'a str, &str)]) -> Vec<&'a str> {
        let bytes = files.iter().map(|&(path, text)| FileBytes { path: path.into(), bytes: text.into() });
        Needs::of(&bytes.collect::<Vec<_>>())
            .with(0)
            .into_iter()
            .skip(1)
            .map(|index| files[index].0)
            .collect()
    }

    #[test]
    fn java_takes_the_classes_that_it_names() {
        let files = [
            (
                "A.java",
                "class A { /* Rival */ void main() { new Grid(); new Cell(\"Rival\"); } } class Cell {}",
            ),
            ("B.java", "class B { void main() {} } class Grid {}"),
            ("Cell.java", "class Cell {}"),
            ("Grid.java", "class Grid {}"),
            ("Rival.java", "class Rival {}"),
        ];
        assert_eq!(helpers(&files), ["Grid.java"]);
    }

    #[test]
    fn c_takes_headers_and_what_must_be_linked() {
        let c = [
            ("a.c", "#include \"grid.h\"\nint solve(void);\nint main() { return solve(); }"),
            ("b.c", "int solve() { return 1; } int main() {}"),
            ("grid.c", "#include \"grid.h\"\nvoid show() {}"),
            ("grid.h", "void show();"),
            ("work.c", "int solve() { return 0; }"),
        ];
        assert_eq!(helpers(&c), ["grid.c", "grid.h", "work.c"]);
        let cpp = [
            ("a.cpp", "#include \"peg.h\"\nint main() { Peg a; cout << a; }"),
            ("other.cpp", "#include \"peg.h\"\nvoid unused() {}"),
            ("peg.h", "struct Peg {}; ostream& operator<<(ostream&, Peg);"),
            ("print.cpp", "#include \"peg.h\"\nostream& operator<<(ostream& out, Peg) { return out; }"),
        ];
        assert_eq!(helpers(&cpp), ["peg.h", "print.cpp"]);
    }

    #[test]
    fn another_program_is_not_taken_for_a_name_that_the_library_has_too() {
        for (ending, own, other) in [
            (
                "cpp",
                "int main() { std::swap(a, b); swap(a, b); }",
                "namespace std {} void swap() {} int main() {}",
            ),
            ("java", "class a { void main() { new Stack(); } }", "class b { void main() {} } class Stack {}"),
            ("rs", "use std::cmp::max; fn main() { max(1, 2); }", "fn max(a: u8, b: u8) {}"),
            ("m", "disp(flip(1))", "function b()\nfunction flip(x)"),
        ] {
            let found = helpers(&[(&format!("a.{ending}"), own), (&format!("b.{ending}"), other)]).len();
            assert_eq!(found, 0, "{ending}");
        }
    }

    #[test]
    fn matlab_takes_functions_and_not_variables() {
        let files = [
            ("a.m", "maze = load('m.txt')'; findPath(maze'); % other\n"),
            ("findPath.m", "function r = findPath(m)\nshow(m)\nfunction show(m)\n"),
            ("maze.m", ""),
            ("other.m", ""),
            ("show.m", "function show(m)\n"),
        ];
        assert_eq!(helpers(&files), ["findPath.m"]);
    }

    #[test]
    fn imports_are_followed_even_in_code_that_does_not_parse() {
        let python =
            [("a.py", "from b import c\nprint('d.py'"), ("b.py.txt", ""), ("c.py", ""), ("d.py", "")];
        assert_eq!(helpers(&python), ["b.py.txt"]);
        let package =
            [("a.py", "import p.q"), ("p/__init__.py", ""), ("p/q.py", "from . import r"), ("p/r.py", "")];
        assert_eq!(helpers(&package), ["p/__init__.py", "p/q.py", "p/r.py"]);
        let script =
            [("x/a.js", "require('../b'); import('./d.js')"), ("b.js", ""), ("x/b.js", ""), ("x/d.js", "")];
        assert_eq!(helpers(&script), ["b.js", "x/d.js"]);
        assert_eq!(
            helpers(&[("a.rs", "mod b; fn c<'a>() {}"), ("b/mod.rs", ""), ("c.rs", "")]),
            ["b/mod.rs"]
        );
    }
}
