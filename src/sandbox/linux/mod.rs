//! The sandbox on Linux. This file is the grader's side: it starts a helper process and talks to it.
//!
//! The helper is this program started again. It has one thread, so it can enter namespaces, and it outlives
//! a killed grader for just long enough to end what it started and remove its folders.
//!
//! One `run` goes like this:
//!
//! 1. The grader sends an `Execute::Run` (`protocol`), which the helper's loop receives (`helper`).
//! 2. The helper starts the command (`spawn`) under the namespaces, Landlock rules and seccomp filter that it
//!    built when the sandbox opened (`confinement`).
//! 3. It collects the output (`streams`), rules on forks and signals (`notifier`, `process_tree`) and samples
//!    CPU time and memory (`meter`), until the command ends or exceeds a limit (`job`).
//! 4. It ends every process that is left, and sends a `Response::Ended`.

mod confinement;
mod folder;
mod helper;
mod job;
mod landlock;
mod meter;
mod namespaces;
mod notifier;
mod process_tree;
mod procfs;
mod protocol;
mod readable;
mod scratch;
mod seccomp;
mod spawn;
mod streams;

use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Stdio};

use super::{Area, Bounds, Command, Exit, HELPER_NAME, Policy, Result, SandboxError, Trying};
use folder::Folder;
use protocol::{Connection, Execute, Instruction, Response, Setup};

/// At level `landlock` each command adds a rule, so a sandbox slows with age.
const MOST_RENEWALS: usize = 50;
/// More input and output raises the helper's peak memory, which hides a later command's. See `own_peak`.
const MOST_HELD_BYTES: usize = 1 << 20;

pub fn become_helper_if_asked() {
    if std::env::args_os().next().is_some_and(|name| name == HELPER_NAME) {
        helper::main();
    }
}

pub struct Sandbox {
    program: (PathBuf, Folder),
    work: (PathBuf, Folder),
    serving: bool,
    renewals_left: usize,
    helper: Helper,
}

struct Helper {
    process: Child,
    connection: Connection,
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
        Ok(Self { process, connection: Connection::new(ours) })
    }

    fn ask(&mut self, instruction: &impl serde::Serialize, stdin: &[u8]) -> Result<(Response, [Vec<u8>; 2])> {
        self.connection.send(instruction, [stdin, &[]]).trying("reach its helper")?;
        match self.connection.receive().trying("hear from its helper")? {
            (Response::Failed(why), _) => Err(SandboxError(why)),
            answer => Ok(answer),
        }
    }
}

impl Drop for Helper {
    fn drop(&mut self) {
        self.connection.hang_up();
        // It fails only if the helper has already been waited for.
        let _ = self.process.wait();
    }
}

impl Sandbox {
    pub fn open(policy: &Policy) -> Result<Self> {
        let setup = Setup::new(policy)?;
        let mut helper = Helper::start().trying("start its helper")?;
        let (Response::Opened { top }, _) = helper.ask(&setup, &[])? else {
            return Err(unexpected_response());
        };
        let [program, work] = helper.connection.receive_descriptors().trying("open its folders")?;
        let top = PathBuf::from(top);
        Ok(Self {
            program: (top.join(scratch::PROGRAM), Folder::from(program)),
            work: (top.join(scratch::WORK), Folder::from(work)),
            serving: false,
            renewals_left: MOST_RENEWALS,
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
        self.execute(Execute::Run(command.clone(), *bounds), stdin)
    }

    pub fn start_server(&mut self, command: &Command, bounds: &Bounds) -> Result<bool> {
        self.execute(Execute::Serve(command.clone(), *bounds), &[])?;
        Ok(self.serving)
    }

    pub fn request(&mut self, line: &str, stdin: &[u8], bounds: &Bounds) -> Result<Exit> {
        self.execute(Execute::Request(line.to_owned(), *bounds), stdin)
    }

    pub fn has_server(&self) -> bool {
        self.serving
    }

    pub fn renew(&mut self) -> bool {
        let Some(left) = self.renewals_left.checked_sub(1) else { return false };
        (self.renewals_left, self.serving) = (left, false);
        matches!(self.helper.ask(&Instruction::Renew, &[]), Ok((Response::Renewed, _)))
    }

    fn execute(&mut self, what: Execute, stdin: &[u8]) -> Result<Exit> {
        self.serving = false;
        let (answer, [stdout, stderr]) = self.helper.ask(&Instruction::Execute(what), stdin)?;
        let Response::Ended { end, cpu, serving } = answer else {
            return Err(unexpected_response());
        };
        self.serving = serving;
        if stdin.len() + stdout.len() + stderr.len() > MOST_HELD_BYTES {
            self.renewals_left = 0;
        }
        Ok(Exit { end, stdout, stderr, cpu })
    }
}

fn unexpected_response() -> SandboxError {
    SandboxError("the sandbox's helper sent an unexpected response".into())
}

/// The result of a system call that returns -1 and sets `errno`.
fn checked(result: impl Into<i64>) -> std::io::Result<i64> {
    match result.into() {
        -1 => Err(std::io::Error::last_os_error()),
        value => Ok(value),
    }
}
