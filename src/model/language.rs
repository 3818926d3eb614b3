//! The languages that students write in.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Language {
    Python,
    Java,
    C,
    Cpp,
    Rust,
    JavaScript,
    Matlab,
}

impl Language {
    pub const ALL: [Self; 7] =
        [Self::Python, Self::Java, Self::C, Self::Cpp, Self::Rust, Self::JavaScript, Self::Matlab];

    /// The name in settings, flags and JSON.
    pub fn id(self) -> &'static str {
        self.facts().0
    }

    /// The name in a sentence.
    pub fn title(self) -> &'static str {
        self.facts().1
    }

    /// The endings of its source files, the usual one first. Headers belong to no language.
    pub fn extensions(self) -> &'static [&'static str] {
        self.facts().2
    }

    fn facts(self) -> (&'static str, &'static str, &'static [&'static str]) {
        match self {
            Self::Python => ("python", "Python", &["py", "ipynb", "pyw"]),
            Self::Java => ("java", "Java", &["java"]),
            Self::C => ("c", "C", &["c"]),
            Self::Cpp => ("cpp", "C++", &["cpp", "cc", "cxx", "c++"]),
            Self::Rust => ("rust", "Rust", &["rs"]),
            Self::JavaScript => ("javascript", "JavaScript", &["js", "mjs", "cjs"]),
            Self::Matlab => ("matlab", "MATLAB", &["m", "mlx"]),
        }
    }

    pub fn of_file(path: &str) -> Option<Self> {
        let ending = path.rsplit_once('.')?.1.to_lowercase();
        Self::ALL.into_iter().find(|language| language.extensions().contains(&ending.as_str()))
    }

    /// From a name as people type it: `MATLAB`, `c++`, `js`.
    pub fn named(name: &str) -> Option<Self> {
        match name.trim().to_lowercase().as_str() {
            "octave" => Some(Self::Matlab),
            "node" | "nodejs" => Some(Self::JavaScript),
            "python3" => Some(Self::Python),
            name => Self::ALL.into_iter().find(|one| one.id() == name || one.extensions().contains(&name)),
        }
    }
}
