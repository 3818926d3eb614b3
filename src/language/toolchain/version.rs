//! Asks a toolchain for its version.

use std::sync::LazyLock;
use std::time::Duration;

use regex::Regex;

use super::Toolchain;
use super::paths::numbers_in;
use crate::model::{Language, SandboxLevel};
use crate::sandbox::{Area, Bounds, Command, End, Policy, Sandbox, SandboxError};
use crate::text::clip;

/// What is in brackets is the packager's: `gcc (conda-forge gcc 15.2.0-7) 15.2.0`.
static NUMBER: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"\([^)]*\)|(?:^|[ v])(\d+(?:\.\d+)*)").expect("a valid pattern"));

#[derive(Debug, Clone)]
pub struct Version {
    /// Such as `3.11.2`, or all that the tool said if that holds no number.
    pub number: String,
    pub is_clang: bool,
}

impl Version {
    fn parse(line: &str) -> Self {
        let number = NUMBER.captures_iter(line).find_map(|found| found.get(1)).map_or(line, |it| it.as_str());
        // Java 8 calls itself 1.8.
        let number = number.strip_prefix("1.").filter(|_| line.starts_with("javac")).unwrap_or(number);
        Self { number: number.to_owned(), is_clang: line.contains("clang version") }
    }

    /// Compares part by part, so that 3.10 comes after 3.9.
    pub fn is_at_least(&self, other: &str) -> bool {
        numbers_in(&self.number) >= numbers_in(other)
    }

    /// What the number is a version of.
    pub fn tool(&self, language: Language) -> &'static str {
        match language {
            Language::C | Language::Cpp if self.is_clang => "Clang",
            Language::C | Language::Cpp => "GCC",
            Language::JavaScript => "Node",
            Language::Matlab => "GNU Octave",
            Language::Python | Language::Java | Language::Rust => language.title(),
        }
    }
}

impl Toolchain {
    /// Starts the toolchain in a sandbox, the first time that it is asked.
    pub fn version(&self, level: SandboxLevel) -> Result<Version, SandboxError> {
        self.version.get_or_init(|| self.ask_version(level)).clone()
    }

    fn ask_version(&self, level: SandboxLevel) -> Result<Version, SandboxError> {
        let policy =
            Policy { level, readable: self.readable.clone(), hidden: Vec::new(), disk_bytes: 16 << 20 };
        let mut argv = vec![self.program.display().to_string()];
        argv.extend(self.version_arguments.iter().map(ToString::to_string));
        let command = Command { argv, env: self.env.clone(), area: Area::Work, stack_bytes: 8 << 20 };
        let time = Duration::from_secs(30);
        let bounds = Bounds { cpu: time, wall: time, memory_bytes: 2 << 30, output_bytes: 1 << 20 };
        let exit = Sandbox::open(&policy)?.run(&command, &[], &bounds)?;

        let said = String::from_utf8_lossy(&[exit.stdout, exit.stderr].concat()).into_owned();
        let first_line = clip(said.trim().lines().next().unwrap_or_default(), 200);
        if exit.end != End::Exited(0) {
            return Err(SandboxError(format!("it failed when asked for its version. {first_line}")));
        }
        Ok(Version::parse(&first_line))
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn each_tool_gives_its_own_number() {
        let lines = [
            ("x86_64-conda-linux-gnu-g++ (conda-forge gcc 15.2.0-7) 15.2.0", "15.2.0"),
            ("Apple clang version 17.0.0 (clang-1700.0.13.5)", "17.0.0"),
            ("javac 1.8.0_472", "8.0"),
            ("javac 25", "25"),
            ("v12.22.6", "12.22.6"),
            ("rustc 1.75.0 (82e1608df 2023-12-21)", "1.75.0"),
            ("GNU Octave (x86_64-conda-linux-gnu) version 10.3.0", "10.3.0"),
        ];
        for (line, number) in lines {
            assert_eq!(super::Version::parse(line).number, number);
        }
    }
}
