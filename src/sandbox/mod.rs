//! Runs commands under limits and says how they ended. It knows no puzzle and no language.
//! `docs/sandbox.md` says what each level stops.
//!
//! A sandbox has two folders, or areas. To grade a C program, the caller opens a sandbox, `put`s the source
//! in `Area::Program`, and `run`s the compiler there. Then, for each case, it `reset`s `Area::Work` and
//! `run`s the program in it. A runtime that is slow to start can instead stay as a server, which gets one
//! `request` for each case.
// Some of this is needed only where there is a real sandbox.
#![cfg_attr(not(target_os = "linux"), allow(dead_code))]

mod capture;
mod level;
mod pool;
mod proof;
mod stopwatch;
#[cfg(all(test, unix))]
mod tests;
#[cfg(unix)]
mod unix;

#[cfg_attr(
    all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64")),
    path = "linux/mod.rs"
)]
#[cfg_attr(
    not(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64"))),
    path = "portable/mod.rs"
)]
mod platform;

use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::model::SandboxLevel;
pub use level::available;
pub use pool::{PooledSandbox, SandboxPool};
pub use proof::{Proof, prove};

/// A failure of the grader or the machine. It never costs a student marks.
#[derive(Debug, Clone, thiserror::Error)]
#[error("{0}")]
pub struct SandboxError(pub String);

pub type Result<T> = std::result::Result<T, SandboxError>;

/// Turns an error of the system into the grader's own, saying what was being tried.
trait Trying<T> {
    fn trying(self, to: impl std::fmt::Display) -> Result<T>;
}

impl<T, E: std::fmt::Display> Trying<T> for std::result::Result<T, E> {
    fn trying(self, to: impl std::fmt::Display) -> Result<T> {
        self.map_err(|error| SandboxError(format!("the sandbox could not {to}: {error}")))
    }
}

/// The `argv[0]` of a helper process, by which it knows that it is one.
#[cfg(unix)]
const HELPER_NAME: &str = "gradewright-sandbox";
/// The most processes that a command may have at once.
const MAX_PROCESSES: usize = 64;
/// The most files and folders that an area may hold.
const MAX_FILES: u64 = 4096;
/// What a build may write, however small the limit for a case is.
const BUILD_BYTES: u64 = 512 << 20;

/// Called first thing in `main`. Never returns if this process was started as a sandbox's helper.
pub fn become_helper_if_asked() {
    proof::become_prober_if_asked();
    platform::become_helper_if_asked();
}

/// The unit tests do not run our `main`, so this makes the same check before theirs starts.
#[cfg(all(test, unix))]
#[allow(unsafe_code)]
#[used]
// SAFETY: these sections hold functions to call at start-up, which this is.
#[cfg_attr(target_vendor = "apple", unsafe(link_section = "__DATA,__mod_init_func"))]
#[cfg_attr(not(target_vendor = "apple"), unsafe(link_section = ".init_array"))]
static ASK_IN_TESTS: extern "C" fn() = {
    extern "C" fn ask() {
        become_helper_if_asked();
    }
    ask
};

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Policy {
    pub level: SandboxLevel,
    /// The toolchain's files and folders. The system's libraries and programs are readable anyway.
    pub readable: Vec<PathBuf>,
    /// Never readable, even under a readable folder: submissions, results, the exercise.
    /// Only a `readable` path that lies inside one of these is still open.
    pub hidden: Vec<PathBuf>,
    pub disk_bytes: u64,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Area {
    /// The sources and what is built from them. Read-only while cases run.
    Program,
    /// A case's working folder, and its `HOME` and `TMPDIR`. Emptied by `reset`.
    Work,
}

impl Area {
    /// How much a command that starts here may write, when a case may write `disk_bytes`.
    fn allowance(self, disk_bytes: u64) -> u64 {
        match self {
            Self::Program => disk_bytes.max(BUILD_BYTES),
            Self::Work => disk_bytes,
        }
    }
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Command {
    /// The first is an absolute path.
    pub argv: Vec<String>,
    /// Added to a fixed environment: `PATH`, `HOME`, `TMPDIR` and a UTF-8 locale.
    pub env: Vec<(String, String)>,
    /// The working folder. Only a command that starts in `Program` may write there.
    pub area: Area,
    pub stack_bytes: u64,
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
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
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum End {
    Exited(i32),
    /// Linux's number for the signal, on every platform.
    Signalled(i32),
    OverLimit(Limit),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Limit {
    Cpu,
    Wall,
    Memory,
    Output,
    Disk,
    Processes,
}

/// Files by their paths.
pub type Files = Vec<(String, Vec<u8>)>;

/// Holds one submission at a time. Dropping it ends all that it started and removes its folders.
pub struct Sandbox(platform::Sandbox);

impl Sandbox {
    pub fn open(policy: &Policy) -> Result<Self> {
        platform::Sandbox::open(policy).map(Self)
    }

    /// The absolute path of an area, as commands see it.
    pub fn path(&self, area: Area) -> &Path {
        self.0.path(area)
    }

    /// Writes a file, and the folders above it.
    pub fn put(&mut self, area: Area, path: &str, bytes: &[u8]) -> Result<()> {
        let names = names_in(path)?;
        let (file, folders) = names.split_last().ok_or("it has no name").trying("write a file")?;
        self.0.folder(area).put(folders, file, bytes).trying(format_args!("write {path}"))
    }

    /// The plain files at or under `path` (`""` for all), with paths from the area's top. Follows no link.
    pub fn take(&mut self, area: Area, path: &str) -> Result<Files> {
        let mut files = self.0.folder(area).take(&names_in(path)?).trying(format_args!("read {path}"))?;
        files.sort();
        Ok(files)
    }

    /// The contents of one file, if it is there.
    pub fn take_file(&mut self, area: Area, path: &str) -> Result<Option<Vec<u8>>> {
        Ok(self.take(area, path)?.pop().map(|(_, bytes)| bytes))
    }

    /// Empties the working folder.
    pub fn reset(&mut self) -> Result<()> {
        self.0.folder(Area::Work).empty().trying("empty its working folder")
    }

    /// Runs a command to its end, and ends whatever it started. Stops the server first, if one runs.
    /// Standard input is a plain file.
    pub fn run(&mut self, command: &Command, stdin: &[u8], bounds: &Bounds) -> Result<Exit> {
        self.0.run(command, stdin, bounds)
    }

    /// Starts a runtime that stays for many requests, and waits for it to say `ready`.
    /// False if it does not, or if this platform has no servers: the caller then uses `run`.
    ///
    /// It reads a line at a time from descriptor 3 and answers on descriptor 4. Both are FIFOs, which it may
    /// also open by the paths in `GRADEWRIGHT_REQUESTS` and `GRADEWRIGHT_REPLIES`.
    pub fn start_server(&mut self, command: &Command, bounds: &Bounds) -> Result<bool> {
        self.0.start_server(command, bounds)
    }

    /// Puts `stdin` behind the server's descriptor 0, rewound, sends it one line, and collects its
    /// descriptors 1 and 2 until it answers `exit N` or `signal N`, or ends. `bounds` apply to this request
    /// alone.
    /// Every process but the server is then ended; over a limit, so is the server, unless it was only a
    /// fork that ran out of time.
    pub fn request(&mut self, line: &str, stdin: &[u8], bounds: &Bounds) -> Result<Exit> {
        self.0.request(line, stdin, bounds)
    }

    pub fn has_server(&self) -> bool {
        self.0.has_server()
    }

    /// Ends every process and empties both areas. False unless that is sure to leave it as good as new.
    fn renew(&mut self) -> bool {
        self.0.renew()
    }
}

/// The parts of a path that stays inside its area.
fn names_in(path: &str) -> Result<Vec<&str>> {
    let names: Vec<&str> = path.split('/').filter(|name| !["", "."].contains(name)).collect();
    let leaves = |name: &&str| *name == ".." || (cfg!(windows) && name.contains(['\\', ':']));
    if path.starts_with('/') || names.iter().any(leaves) {
        return Err(SandboxError(format!("{path} lies outside the sandbox")));
    }
    Ok(names)
}
