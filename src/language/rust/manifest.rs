//! What a handed-in `Cargo.toml` says. Cargo itself is never run.

use toml::{Table, Value};

use crate::language::Program;
use crate::model::path::file_name;

const EDITIONS: &[&str] = &["2015", "2018", "2021", "2024"];

#[derive(Default)]
pub struct Manifest {
    pub edition: Option<String>,
    /// As code names them.
    pub dependencies: Vec<String>,
    name: Option<String>,
}

impl Manifest {
    /// Says nothing if there is none that can be read.
    pub fn of(program: &Program) -> Self {
        let file = program.data.iter().find(|file| file_name(&file.path) == "Cargo.toml");
        let Some(table) = file.and_then(|file| crate::text::decode(&file.bytes).parse::<Table>().ok()) else {
            return Self::default();
        };
        let text = |section: &str, key: &str| table.get(section)?.get(key)?.as_str();
        let in_code = |name: &str| name.replace('-', "_");
        let dependencies =
            table.get("dependencies").and_then(Value::as_table).into_iter().flat_map(Table::keys);
        Self {
            edition: text("package", "edition")
                .filter(|edition| EDITIONS.contains(edition))
                .map(str::to_owned),
            dependencies: dependencies.map(|name| in_code(name)).collect(),
            name: text("lib", "name").or(text("package", "name")).map(in_code),
        }
    }

    /// The name by which the program uses its package's library, if it does.
    pub fn library_name(&self, program: &Program, root: usize) -> Option<String> {
        let text = &program.sources[root].text;
        let imported =
            text.lines().filter_map(|line| Some(line.trim().strip_prefix("use ")?.split_once("::")?.0));
        let is_module = |name: &str| text.contains(&format!("mod {name}"));
        let mut others = imported
            .filter(|name| !["std", "core", "crate", "self", "super"].contains(name) && !is_module(name));
        let name = self.name.as_deref().or_else(|| others.next())?;
        let is_word = name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
        (is_word && program.sources.iter().any(|source| source.text.contains(&format!("{name}::"))))
            .then(|| name.to_owned())
    }
}

pub fn edition_before(edition: &str) -> Option<&'static str> {
    EDITIONS.windows(2).find(|pair| pair[1] == edition).map(|pair| pair[0])
}
