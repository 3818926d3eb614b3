//! Where each source must lie for `javac`, whatever the student called its file.

use std::collections::HashSet;
use std::sync::LazyLock;

use regex::Regex;

use crate::language::Program;

/// The folder in which `javac` looks for a class that the listed sources turn out to need.
pub const SPARE: &str = "spare";

/// A source under the name that `javac` wants.
#[derive(Debug, Clone)]
pub struct JavaFile {
    /// An index into the program's sources.
    pub source: usize,
    pub path: String,
    /// With `/` after each of its parts.
    pub package: String,
    /// The file's name without `.java`.
    pub name: String,
    pub is_needed: bool,
}

static WORD: LazyLock<Regex> = LazyLock::new(|| {
    let skipped = r#"//[^\n]*|/\*.*?\*/|"""(?:\\.|[^\\])*?"""|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'"#;
    Regex::new(&format!(r"(?s){skipped}|(?<word>[\w$]+|[{{}}();])")).expect("a valid pattern")
});

/// A source's package, and its public type or else its first.
pub fn declared(text: &str) -> (String, Option<&str>) {
    let mut words = WORD.captures_iter(text).filter_map(|found| Some(found.name("word")?.as_str()));
    let (mut package, mut first) = (String::new(), None);
    let (mut depth, mut is_public) = (0, false);
    while let Some(word) = words.next() {
        match word {
            "{" | "(" => depth += 1,
            "}" | ")" => depth -= 1,
            _ if depth != 0 => {}
            "package" => {
                package =
                    words.by_ref().take_while(|&part| part != ";").flat_map(|part| [part, "/"]).collect();
            }
            "public" => is_public = true,
            "class" | "interface" | "enum" | "record" if is_public => return (package, words.next()),
            "class" | "interface" | "enum" | "record" => first = first.or(words.next()),
            // A method outside any class: the file itself is the class, and any type in it is a member.
            "void" => return (package, None),
            _ => {}
        }
        is_public &= !(depth == 0 && matches!(word, "}" | ";"));
    }
    (package, first)
}

fn is_name(text: &str) -> bool {
    (1..200).contains(&text.len())
        && !text.starts_with(|c: char| c.is_ascii_digit())
        && text.chars().all(|c| c.is_alphanumeric() || c == '_' || c == '$')
}

/// The sources that the program needs, its main one first, then one spare for each other class.
pub fn units(program: &Program) -> Vec<JavaFile> {
    let needed = program.outline.files_needed(program.root);
    let others = (0..program.sources.len()).filter(|source| !needed.contains(source));
    let mut taken = HashSet::new();
    let mut units = Vec::new();
    for source in needed.iter().copied().chain(others) {
        let file = &program.sources[source];
        let (mut package, name) = declared(&file.text);
        if !package.split_terminator('/').all(is_name) || package.len() > 500 {
            package.clear();
        }
        let is_needed = needed.contains(&source);
        let is_module = file.path.ends_with("module-info.java") || file.path.ends_with("package-info.java");
        let name = match name.filter(|name| is_name(name)) {
            Some(name) => name.to_owned(),
            None if is_needed && !is_module => format!("Unnamed{source}"),
            None => continue,
        };
        let is_first = taken.insert(format!("{package}{name}"));
        let path = match (is_needed, is_first) {
            (true, _) => format!("sources/{source}/{name}.java"),
            (false, true) => format!("{SPARE}/{package}{name}.java"),
            (false, false) => continue,
        };
        units.push(JavaFile { source, path, package, name, is_needed });
    }
    units
}

#[cfg(test)]
mod tests {
    use super::declared;

    #[test]
    fn the_public_type_names_the_file() {
        let text = "/* public class A */ package a.b; // class B\nclass C { \
                    public class D { char c = '{'; } }\n\
                    @Tag(E.class) public final class F { String s = \"}\"; }";
        assert_eq!(declared(text), ("a/b/".to_owned(), Some("F")));
        assert_eq!(declared("class G {} class H {}").1, Some("G"));
        assert_eq!(declared("record P(int x) {} void main() {}").1, None);
    }
}
