//! The sandbox on Linux, as the grader sees it: a helper process, and the folders that it made.
//!
//! The helper is this program started again. It has one thread, so it can enter namespaces, and it outlives
//! a killed grader for just long enough to end what it started and remove its folders.

mod cell;
mod family;
mod folder;
mod helper;
mod job;
mod landlock;
mod meter;
mod namespaces;
mod notifier;
mod scratch;
mod seccomp;
mod spawn;
mod streams;
mod tree;
mod view;
mod wire;

use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Stdio};

use super::{Area, Bounds, Command, Exit, HELPER_NAME, Policy, Result, SandboxError, Trying};
use folder::Folder;
use wire::{Answer, Order, Setup, Wire};

pub fn become_helper_if_asked() {
    if std::env::args_os().next().is_some_and(|name| name == HELPER_NAME) {
        helper::main();
    }
}

pub struct Sandbox {
    program: (PathBuf, Folder),
    work: (PathBuf, Folder),
    serving: bool,
    helper: Helper,
}

struct Helper {
    process: Child,
    wire: Wire,
}

impl Helper {
    fn start() -> std::io::Result<Self> {
        let (ours, theirs) = UnixStream::pair()?;
        // Its own process group, so that Ctrl-C ends the grader and leaves the helper to clean up.
        let process = std::process::Command::new("/proc/self/exe")
            .arg0(HELPER_NAME)
            .env_clear()
            .process_group(0)
            .stdin(OwnedFd::from(theirs))
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()?;
        Ok(Self { process, wire: Wire::new(ours) })
    }

    fn ask(&mut self, order: &impl serde::Serialize, stdin: &[u8]) -> Result<(Answer, [Vec<u8>; 2])> {
        self.wire.send(order, [stdin, &[]]).trying("reach its helper")?;
        match self.wire.receive().trying("hear from its helper")? {
            (Answer::Failed(why), _) => Err(SandboxError(why)),
            answer => Ok(answer),
        }
    }
}

impl Drop for Helper {
    fn drop(&mut self) {
        self.wire.hang_up();
        // It fails only if the helper has already been waited for.
        let _ = self.process.wait();
    }
}

impl Sandbox {
    pub fn open(policy: &Policy) -> Result<Self> {
        let setup = Setup::new(policy)?;
        let mut helper = Helper::start().trying("start its helper")?;
        let (Answer::Opened { top }, _) = helper.ask(&setup, &[])? else { return Err(out_of_turn()) };
        let [program, work] = helper.wire.receive_descriptors().trying("open its folders")?;
        let top = PathBuf::from(top);
        Ok(Self {
            program: (top.join(scratch::PROGRAM), Folder::from(program)),
            work: (top.join(scratch::WORK), Folder::from(work)),
            serving: false,
            helper,
        })
    }

    fn area(&self, area: Area) -> &(PathBuf, Folder) {
        match area {
            Area::Program => &self.program,
            Area::Work => &self.work,
        }
    }

    pub fn path(&self, area: Area) -> &Path {
        &self.area(area).0
    }

    pub fn folder(&self, area: Area) -> &Folder {
        &self.area(area).1
    }

    pub fn run(&mut self, command: &Command, stdin: &[u8], bounds: &Bounds) -> Result<Exit> {
        self.order(&Order::Run(command.clone(), *bounds), stdin)
    }

    pub fn start_server(&mut self, command: &Command, bounds: &Bounds) -> Result<bool> {
        self.order(&Order::Serve(command.clone(), *bounds), &[])?;
        Ok(self.serving)
    }

    pub fn request(&mut self, line: &str, stdin: &[u8], bounds: &Bounds) -> Result<Exit> {
        self.order(&Order::Request(line.to_owned(), *bounds), stdin)
    }

    pub fn has_server(&self) -> bool {
        self.serving
    }

    fn order(&mut self, order: &Order, stdin: &[u8]) -> Result<Exit> {
        self.serving = false;
        let (answer, [stdout, stderr]) = self.helper.ask(order, stdin)?;
        let Answer::Ended { end, cpu, peak_memory_bytes, serving } = answer else {
            return Err(out_of_turn());
        };
        self.serving = serving;
        Ok(Exit { end, stdout, stderr, cpu, peak_memory_bytes })
    }
}

fn out_of_turn() -> SandboxError {
    SandboxError("the sandbox's helper answered out of turn".into())
}

/// The result of a system call that returns -1 and sets `errno`.
fn checked(result: impl Into<i64>) -> std::io::Result<i64> {
    match result.into() {
        -1 => Err(std::io::Error::last_os_error()),
        value => Ok(value),
    }
}
