//! Proves a level by trying forbidden things, on files and listeners made for the purpose.
//!
//! The program that tries them is this one, started again. Each attempt is first made with no sandbox, since
//! one that fails there proves nothing by failing inside.

use std::io;
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::path::Path;
use std::time::Duration;

use super::{Area, Bounds, Command, End, Policy, Result, Sandbox, SandboxError, Trying};
use crate::model::SandboxLevel;

const FLAG: &str = "--try-in-sandbox";
const STOPPED: i32 = 77;
const BOUNDS: Bounds = Bounds {
    cpu: Duration::from_secs(10),
    wall: Duration::from_secs(20),
    memory_bytes: 512 << 20,
    output_bytes: 1 << 20,
};

#[derive(Debug, serde::Serialize)]
pub struct Proof {
    /// Follows "a program cannot".
    pub attempt: &'static str,
    pub stopped: bool,
}

pub(super) fn become_prober_if_asked() {
    let mut arguments = std::env::args_os().skip(1);
    if arguments.next().is_some_and(|flag| flag == FLAG) {
        let mut next = || arguments.next().unwrap_or_default().to_string_lossy().into_owned();
        std::process::exit(if attempt(&next(), &next()).is_ok() { 0 } else { STOPPED });
    }
}

fn attempt(kind: &str, target: &str) -> io::Result<()> {
    match kind {
        "read" => std::fs::read(target).map(drop),
        "write" => std::fs::OpenOptions::new().append(true).open(target).map(drop),
        "connect" => TcpStream::connect(target).map(drop),
        #[cfg(unix)]
        "connect-unix" => std::os::unix::net::UnixStream::connect(target).map(drop),
        // Signal 0 asks for permission and sends nothing.
        #[cfg(unix)]
        "signal" => {
            let pid = target.parse().ok().filter(|pid| *pid > 0).and_then(rustix::process::Pid::from_raw);
            Ok(rustix::process::test_kill_process(pid.ok_or(io::ErrorKind::InvalidInput)?)?)
        }
        _ => Err(io::ErrorKind::Unsupported.into()),
    }
}

/// Leaves out an attempt that this machine does not allow even without a sandbox.
pub fn prove(level: SandboxLevel) -> Result<Vec<Proof>> {
    let folder = tempfile::Builder::new().prefix("gradewright-").tempdir().trying("make a folder")?;
    let at = |name: &str| folder.path().join(name).display().to_string();
    for name in ["private", "tools/answers"] {
        let path = at(name);
        std::fs::create_dir_all(Path::new(&path).parent().unwrap_or(folder.path()))
            .and_then(|()| std::fs::write(&path, "secret"))
            .trying("write a file")?;
    }
    let port = TcpListener::bind((Ipv4Addr::LOCALHOST, 0));
    let address = port.as_ref().ok().and_then(|port| port.local_addr().ok());
    #[cfg(unix)]
    let _socket = std::os::unix::net::UnixListener::bind(at("socket"));
    let grader = std::process::id();
    let attempts = [
        ("read your files", "read", at("private")),
        ("read answers that lie beside a toolchain", "read", at("tools/answers")),
        ("change your files", "write", at("private")),
        ("use the network", "connect", address.map(|address| address.to_string()).unwrap_or_default()),
        ("talk to your other programs", "connect-unix", at("socket")),
        ("signal the grader", "signal", grader.to_string()),
        ("read the grader's command line", "read", format!("/proc/{grader}/cmdline")),
    ];

    let program = std::env::current_exe().trying("find this program")?;
    let open = |level| {
        let readable = vec![program.clone(), at("tools").into()];
        Sandbox::open(&Policy {
            level,
            readable,
            hidden: vec![at("tools/answers").into()],
            disk_bytes: 1 << 20,
        })
    };
    let (mut unconfined, mut confined) = (open(SandboxLevel::None)?, open(level)?);
    let mut proofs = Vec::new();
    for (attempt, kind, target) in attempts {
        let argv = vec![program.display().to_string(), FLAG.into(), kind.into(), target];
        let command = Command { argv, env: Vec::new(), area: Area::Work, stack_bytes: 8 << 20 };
        if !is_stopped(&mut unconfined, &command)? {
            proofs.push(Proof { attempt, stopped: is_stopped(&mut confined, &command)? });
        }
    }
    Ok(proofs)
}

fn is_stopped(sandbox: &mut Sandbox, command: &Command) -> Result<bool> {
    let exit = sandbox.run(command, &[], &BOUNDS)?;
    match exit.end {
        End::Exited(0) => Ok(false),
        End::Exited(STOPPED) => Ok(true),
        end => {
            let said = String::from_utf8_lossy(&exit.stderr);
            Err(SandboxError(format!("a trial program did not run in the sandbox ({end:?}) {}", said.trim())))
        }
    }
}
