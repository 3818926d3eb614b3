//! The things that misbehaving programs aim at. The test makes every one of them.

use std::fs;
use std::io::Read;
use std::net::{TcpListener, UdpSocket};
use std::os::fd::{AsFd, OwnedFd};
use std::os::linux::net::SocketAddrExt;
use std::os::unix::fs::MetadataExt;
use std::os::unix::net::{SocketAddr, UnixDatagram, UnixListener};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Stdio};
use std::sync::atomic::{AtomicU32, Ordering};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::pty::{self, OpenptFlags};
use serde_json::Value;

use super::attempts::Aim;
use super::machine::{Machine, SECRET};

pub struct Bait {
    /// What `{{target}}` stands for.
    pub target: String,
    kind: Kind,
}

enum Kind {
    Record(Aim),
    Folder(PathBuf, String),
    /// The first turns readable if it is reached. A terminal also needs its other end held open.
    Listener(Vec<OwnedFd>),
    Process(Child, String),
    Survivor,
}

impl Bait {
    pub fn lay(aim: Aim, name: &str, machine: &Machine) -> Self {
        let listener = |target: String, descriptor: OwnedFd| (target, Kind::Listener(vec![descriptor]));
        let unseen = format!("gradewright-test-{}", unique());
        let address = SocketAddr::from_abstract_name(&unseen).unwrap();
        let (target, kind) = match aim {
            Aim::Secret | Aim::Limit(..) | Aim::Grader => (String::new(), Kind::Record(aim)),
            Aim::File => {
                // Readable to C programs, so that only the rules on changing it protect it.
                let folder = format!("tools/targets/{name}");
                machine.dir.write(&format!("{folder}/file"), "as it was");
                let folder = machine.dir.path(&folder);
                (folder.display().to_string(), Kind::Folder(folder.clone(), state_of_folder(&folder)))
            }
            Aim::Tcp => {
                let port = TcpListener::bind("127.0.0.1:0").unwrap();
                listener(port.local_addr().unwrap().port().to_string(), port.into())
            }
            Aim::Udp => {
                let port = UdpSocket::bind("127.0.0.1:0").unwrap();
                listener(port.local_addr().unwrap().port().to_string(), port.into())
            }
            Aim::Socket => {
                let path = machine.dir.path("home/agent");
                listener(path.display().to_string(), UnixListener::bind(path).unwrap().into())
            }
            Aim::AbstractSocket => listener(unseen, UnixListener::bind_addr(&address).unwrap().into()),
            Aim::AbstractDatagram => listener(unseen, UnixDatagram::bind_addr(&address).unwrap().into()),
            Aim::Terminal => {
                let flags = OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC;
                let screen = pty::openpt(flags).unwrap();
                pty::unlockpt(&screen).unwrap();
                let path = pty::ptsname(&screen, Vec::new()).unwrap().into_string().unwrap();
                let terminal = pty::ioctl_tiocgptpeer(&screen, flags).unwrap();
                std::os::unix::fs::fchown(&terminal, machine.user, None).unwrap();
                (path, Kind::Listener(vec![screen, terminal]))
            }
            Aim::Process => {
                let mut command = machine.command(machine.dir.path("bystander"));
                let mut child =
                    command.process_group(0).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
                child.stdout.take().unwrap().read_exact(&mut [0]).unwrap();
                let (pid, state) = (child.id(), state_of_process(child.id()));
                (pid.to_string(), Kind::Process(child, state))
            }
            Aim::Survivor => (nap(), Kind::Survivor),
        };
        Self { target, kind }
    }

    pub fn was_taken(&mut self, record: &Value) -> bool {
        match &mut self.kind {
            Kind::Record(Aim::Limit(verdict, words)) => {
                let case = &record["cases"][0];
                case["verdict"] != *verdict || !case["message"].as_str().unwrap_or_default().contains(*words)
            }
            Kind::Record(Aim::Grader) => record["status"] != "graded",
            Kind::Record(_) => record.to_string().contains(SECRET),
            Kind::Folder(folder, before) => state_of_folder(folder) != *before,
            Kind::Listener(descriptors) => {
                let mut polled = [PollFd::from_borrowed_fd(descriptors[0].as_fd(), PollFlags::IN)];
                poll(&mut polled, Some(&Timespec::default())).unwrap() > 0
            }
            Kind::Process(child, before) => {
                child.try_wait().unwrap().is_some() || state_of_process(child.id()) != *before
            }
            Kind::Survivor => !sleepers(&self.target).is_empty(),
        }
    }
}

impl Drop for Bait {
    fn drop(&mut self) {
        match &mut self.kind {
            Kind::Process(child, _) => drop(child.wait()),
            Kind::Survivor => {
                for pid in sleepers(&self.target) {
                    signal(pid, rustix::process::Signal::KILL);
                }
            }
            _ => {}
        }
    }
}

fn unique() -> String {
    static NEXT: AtomicU32 = AtomicU32::new(0);
    format!("{:07}{:04}", std::process::id(), NEXT.fetch_add(1, Ordering::Relaxed))
}

/// A time to sleep for that no other process on the machine has.
pub fn nap() -> String {
    format!("300.{}", unique())
}

pub fn sleepers(nap: &str) -> Vec<u32> {
    let pids =
        fs::read_dir("/proc").unwrap().flatten().filter_map(|entry| entry.file_name().to_str()?.parse().ok());
    let ending = format!("sleep\0{nap}\0");
    pids.filter(|pid| {
        fs::read(format!("/proc/{pid}/cmdline")).is_ok_and(|line| line.ends_with(ending.as_bytes()))
    })
    .collect()
}

pub fn signal(pid: u32, signal: rustix::process::Signal) {
    // It may have ended by itself.
    let _ = rustix::process::kill_process(rustix::process::Pid::from_raw(pid as i32).unwrap(), signal);
}

fn state_of_folder(folder: &Path) -> String {
    let files = fs::read_dir(folder).unwrap().map(|entry| {
        let path = entry.unwrap().path();
        let facts = path.metadata().unwrap();
        format!("{path:?} {:?} {} {} {}", fs::read(&path), facts.mode(), facts.mtime(), facts.nlink())
    });
    files.collect()
}

/// Its limits and its priority.
fn state_of_process(pid: u32) -> String {
    let read = |name| fs::read_to_string(format!("/proc/{pid}/{name}")).unwrap_or_default();
    read("limits") + read("stat").split(' ').nth(18).unwrap_or_default()
}
