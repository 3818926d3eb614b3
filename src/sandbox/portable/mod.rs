//! Level `none` for macOS, Windows and the rest: it enforces limits and ends whole process trees, but
//! confines nothing and has no servers.

mod folder;
#[cfg_attr(unix, path = "group.rs")]
#[cfg_attr(windows, path = "job_object.rs")]
mod tree;

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use super::capture::{Capture, Stream};
use super::stopwatch::Stopwatch;
use super::{Area, Bounds, Command, End, Exit, Limit, MAX_PROCESSES, Policy, Result, SandboxError, Trying};
use crate::model::SandboxLevel;
use folder::Folder;
pub use tree::become_helper_if_asked;
use tree::{ProcessTree, Watchdog};

/// What compilers and runtimes need of the user's environment to find their own parts.
const INHERITED: [&str; 15] = [
    "PATH",
    "DEVELOPER_DIR",
    "SDKROOT",
    "SystemRoot",
    "SystemDrive",
    "windir",
    "ComSpec",
    "PATHEXT",
    "ProgramData",
    "ProgramFiles",
    "ProgramFiles(x86)",
    "PROCESSOR_ARCHITECTURE",
    "NUMBER_OF_PROCESSORS",
    "LIB",
    "INCLUDE",
];
const HOMES: &[&str] =
    if cfg!(windows) { &["HOME", "TMPDIR", "TEMP", "TMP", "USERPROFILE"] } else { &["HOME", "TMPDIR"] };

/// What a tree of processes has used so far.
#[derive(Default, Clone, Copy)]
struct Usage {
    cpu: Duration,
    peak_bytes: u64,
    processes: usize,
    /// Held up by the machine, not by itself.
    waiting: bool,
}

pub struct Sandbox {
    program: Folder,
    work: Folder,
    temporary: Folder,
    /// Files, not pipes: nothing has to read them meanwhile, and no leftover process can keep us waiting.
    streams: [PathBuf; 3],
    disk_bytes: u64,
    watchdog: Watchdog,
    _top: tempfile::TempDir,
}

impl Sandbox {
    pub fn open(policy: &Policy) -> Result<Self> {
        if policy.level != SandboxLevel::None {
            return Err(SandboxError("programs can be contained only on Linux (x86-64 or Arm64)".into()));
        }
        let top =
            tempfile::Builder::new().prefix("gradewright-").tempdir().trying("make a temporary folder")?;
        // Programs print real paths, and macOS reaches its temporary folder through a link.
        let path =
            if cfg!(unix) { top.path().canonicalize().trying("find its folder")? } else { top.path().into() };
        let make = |name| Folder::make(path.join(name)).trying("make a temporary folder");
        Ok(Self {
            program: make("program")?,
            work: make("work")?,
            temporary: make("tmp")?,
            streams: ["stdin", "stdout", "stderr"].map(|name| path.join(name)),
            disk_bytes: policy.disk_bytes,
            watchdog: Watchdog::start(&path).trying("start its helper")?,
            _top: top,
        })
    }

    pub fn folder(&self, area: Area) -> &Folder {
        match area {
            Area::Program => &self.program,
            Area::Work => &self.work,
        }
    }

    pub fn path(&self, area: Area) -> &Path {
        self.folder(area).path()
    }

    pub fn run(&mut self, command: &Command, stdin: &[u8], bounds: &Bounds) -> Result<Exit> {
        let program = command.argv.first().ok_or("it is empty").trying("run a command")?;
        let process = self.prepare(command, stdin).trying("store a command's input")?;
        let capture = Capture::new(bounds.output_bytes);
        let file_bytes = command.area.allowance(self.disk_bytes).max(capture.limit(Stream::Err));
        let mut tree = ProcessTree::start(process, command, bounds, file_bytes, &mut self.watchdog)
            .trying(format_args!("start {program}"))?;

        let (start, mut stopwatch) = (Instant::now(), Stopwatch::default());
        let (mut usage, mut stopped) = (Usage::default(), None);
        while stopped.is_none() && !tree.ends_within(tree::PERIOD) {
            tree.measure(&mut usage);
            stopwatch.advance(start.elapsed(), usage.cpu, || usage.waiting);
            let slept = (stopwatch.counted > bounds.wall).then_some(Limit::Wall);
            stopped = self.exceeded(command.area, bounds, &capture, usage).or(slept);
        }
        let end = tree.finish(&mut usage, &mut self.watchdog).trying(format_args!("end {program}"))?;
        let end = stopped
            .or_else(|| self.exceeded(command.area, bounds, &capture, usage))
            .map_or(end, End::OverLimit);
        let (stdout, stderr) = self.collect(capture).trying("read a command's output")?;
        Ok(Exit { end, stdout, stderr, cpu: usage.cpu })
    }

    fn prepare(&self, command: &Command, stdin: &[u8]) -> io::Result<std::process::Command> {
        let [input, output, errors] = &self.streams;
        std::fs::write(input, stdin)?;
        let home = if command.area == Area::Work { &self.work } else { &self.temporary };
        let mut process = std::process::Command::new(&command.argv[0]);
        process.args(&command.argv[1..]).current_dir(self.path(command.area)).env_clear();
        process.envs(INHERITED.iter().filter_map(|name| Some((name, std::env::var_os(name)?))));
        // A compiler's own libraries lie beside it, and it need not be on the user's `PATH`.
        let beside = Path::new(&command.argv[0]).parent().map(Path::to_owned);
        let path = std::env::var_os("PATH").unwrap_or_default();
        if let Ok(path) = std::env::join_paths(beside.into_iter().chain(std::env::split_paths(&path))) {
            process.env("PATH", path);
        }
        process.envs(HOMES.iter().map(|name| (name, home.path())));
        process.env("LANG", if cfg!(target_vendor = "apple") { "en_US.UTF-8" } else { "C.UTF-8" });
        process.envs(command.env.iter().map(|(name, value)| (name, value)));
        process.stdin(File::open(input)?).stdout(File::create(output)?).stderr(File::create(errors)?);
        Ok(process)
    }

    fn outputs(&self) -> [(Stream, &Path); 2] {
        [(Stream::Out, &self.streams[1]), (Stream::Err, &self.streams[2])]
    }

    fn exceeded(&self, area: Area, bounds: &Bounds, capture: &Capture, usage: Usage) -> Option<Limit> {
        // Asked of the open file: Windows is slow to update a folder's listing.
        let length = |path| File::open(path).and_then(|file| file.metadata()).map_or(0, |file| file.len());
        let limits = [
            (
                Limit::Output,
                self.outputs().iter().any(|(stream, path)| length(path) > capture.limit(*stream)),
            ),
            (Limit::Processes, usage.processes > MAX_PROCESSES),
            (Limit::Memory, usage.peak_bytes > bounds.memory_bytes),
            (Limit::Disk, self.folder(area).holds_more_than(area.allowance(self.disk_bytes))),
            (Limit::Cpu, usage.cpu > bounds.cpu),
        ];
        limits.into_iter().find_map(|(limit, exceeded)| exceeded.then_some(limit))
    }

    fn collect(&self, mut capture: Capture) -> io::Result<(Vec<u8>, Vec<u8>)> {
        for (stream, path) in self.outputs() {
            let mut bytes = Vec::new();
            File::open(path)?.take(capture.limit(stream)).read_to_end(&mut bytes)?;
            capture.add(stream, &bytes);
        }
        Ok(capture.finish())
    }

    pub fn start_server(&mut self, _: &Command, _: &Bounds) -> Result<bool> {
        Ok(false)
    }

    pub fn request(&mut self, _: &str, _: &[u8], _: &Bounds) -> Result<Exit> {
        Err("no server is running").trying("send a request")
    }

    pub fn has_server(&self) -> bool {
        false
    }

    pub fn renew(&mut self) -> bool {
        false
    }
}
