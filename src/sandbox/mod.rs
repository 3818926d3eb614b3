//! Runs commands under limits and says how they ended. Knows no puzzle and no language.
#![allow(unused_variables)] // SKELETON

use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::model::SandboxLevel;

/// The grader's own trouble. Never a student's fault.
#[derive(Debug, Clone, thiserror::Error)]
#[error("{0}")]
pub struct SandboxError(pub String);

pub type Result<T> = std::result::Result<T, SandboxError>;

/// Called first thing in `main`. Never returns if this process was started as a sandbox's helper.
pub fn become_helper_if_asked() {}

/// The best level that this machine allows, and why it is no better.
pub struct Availability {
    pub level: SandboxLevel,
    pub why: String,
}

/// Honours `GRADEWRIGHT_SANDBOX`; an unknown or impossible value there is an error.
pub fn available() -> Result<Availability> {
    Ok(Availability { level: SandboxLevel::None, why: String::new() })
}

#[derive(Debug, Clone)]
pub struct Policy {
    pub level: SandboxLevel,
    /// The toolchain's files and folders. The system's libraries and programs are readable anyway.
    pub readable: Vec<PathBuf>,
    /// Never readable, even under a readable folder: submissions, results, the exercise.
    pub hidden: Vec<PathBuf>,
    pub disk_bytes: u64,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Area {
    /// The sources and what is built from them. Read-only while cases run.
    Program,
    /// A case's working folder, and its `HOME` and `TMPDIR`. Emptied by `reset`.
    Work,
}

#[derive(Debug, Clone)]
pub struct Command {
    /// The first is an absolute path.
    pub argv: Vec<String>,
    /// Added to a fixed environment: `PATH`, `HOME`, `TMPDIR` and a UTF-8 locale.
    pub env: Vec<(String, String)>,
    /// The working folder. Only a command that starts in `Program` may write there.
    pub area: Area,
    pub stack_bytes: u64,
}

#[derive(Debug, Clone, Copy)]
pub struct Bounds {
    /// Of all its processes and threads together.
    pub cpu: Duration,
    /// Catches only a program that sleeps or blocks: time spent waiting for a core does not count.
    pub wall: Duration,
    pub memory_bytes: u64,
    pub output_bytes: u64,
}

#[derive(Debug, Clone)]
pub struct Exit {
    pub end: End,
    pub stdout: Vec<u8>,
    /// The start and the end of it, if it is long.
    pub stderr: Vec<u8>,
    pub cpu: Duration,
    pub peak_memory_bytes: u64,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum End {
    Exited(i32),
    /// Linux's number for the signal, on every platform.
    Signalled(i32),
    OverLimit(Limit),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Limit {
    Cpu,
    Wall,
    Memory,
    Output,
    Disk,
    Processes,
}

/// Opened once for a submission. Dropping it ends all that it started and removes its folders.
pub struct Sandbox {}

impl Sandbox {
    pub fn open(policy: &Policy) -> Result<Self> {
        todo!()
    }

    /// The absolute path of an area, as commands see it.
    pub fn path(&self, area: Area) -> &Path {
        todo!()
    }

    /// Writes a file, and the folders above it.
    pub fn put(&mut self, area: Area, path: &str, bytes: &[u8]) -> Result<()> {
        todo!()
    }

    /// The plain files at or under `path` (`""` for all), with paths from the area's top. Follows no link.
    pub fn take(&mut self, area: Area, path: &str) -> Result<Vec<(String, Vec<u8>)>> {
        todo!()
    }

    /// Empties the working folder.
    pub fn reset(&mut self) -> Result<()> {
        todo!()
    }

    /// Runs a command to its end, and ends whatever it started. Stops the server first, if one runs.
    /// Standard input is a plain file.
    pub fn run(&mut self, command: &Command, stdin: &[u8], bounds: &Bounds) -> Result<Exit> {
        todo!()
    }

    /// Starts a runtime that stays for many requests, and waits for it to say `ready`.
    /// False if it does not, or if this platform has no servers: the caller then uses `run`.
    ///
    /// It reads a line at a time from descriptor 3 and answers on descriptor 4. Both are FIFOs, which it may
    /// also open by the paths in `GRADEWRIGHT_REQUESTS` and `GRADEWRIGHT_REPLIES`.
    pub fn start_server(&mut self, command: &Command, bounds: &Bounds) -> Result<bool> {
        todo!()
    }

    /// Puts `stdin` behind the server's descriptor 0, rewound, sends it one line, and collects its descriptors
    /// 1 and 2 until it answers `exit N` or `signal N`, or ends. `bounds` apply to this request alone.
    /// Every process but the server is then ended; over a limit, the server is too.
    pub fn request(&mut self, line: &str, stdin: &[u8], bounds: &Bounds) -> Result<Exit> {
        todo!()
    }

    pub fn has_server(&self) -> bool {
        todo!()
    }
}
