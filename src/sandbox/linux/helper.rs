//! The helper process: builds the confinement, then follows the grader's instructions until it hangs up.
#![allow(unsafe_code)]

use std::io;
use std::mem::MaybeUninit;
use std::os::fd::{AsFd, FromRawFd, OwnedFd};
use std::os::unix::net::UnixStream;

use super::checked;
use super::confinement::Confinement;
use super::job::{HelperEvents, Job};
use super::protocol::{Connection, Execute, Instruction, Response, Setup};
use crate::sandbox::{Exit, Result, Trying};

/// Standard output and standard error.
type Output = [Vec<u8>; 2];

pub fn main() -> ! {
    // SAFETY: the grader passes its socket as standard input, which nothing else here uses.
    let mut connection = Connection::new(unsafe { UnixStream::from_raw_fd(0) });
    let failed = serve(&mut connection)
        .is_err_and(|error| connection.send(&Response::Failed(error.0), [&[], &[]]).is_ok());
    std::process::exit(failed.into())
}

fn serve(connection: &mut Connection) -> Result<()> {
    let (setup, _): (Setup, _) = connection.receive().trying("read its settings")?;
    let exits = prepare().trying("prepare its helper")?;
    let mut confinement = Confinement::build(&setup)?;
    let top = confinement
        .scratch
        .path
        .to_str()
        .ok_or("its name is not UTF-8")
        .trying("use the temporary folder")?;
    connection
        .send(&Response::Opened { top: top.to_owned() }, [&[], &[]])
        .and_then(|()| {
            connection
                .send_descriptors([confinement.scratch.program.as_fd(), confinement.scratch.work.as_fd()])
        })
        .trying("answer")?;

    // Declared after the confinement, so that its processes end before the folders go.
    let mut server = None;
    while let Ok((instruction, [stdin, _])) = connection.receive() {
        let helper = HelperEvents { grader: connection.as_fd(), exits: exits.as_fd() };
        let answer = match instruction {
            Instruction::Execute(what) => execute(what, &stdin, &mut confinement, &mut server, helper),
            Instruction::Renew => {
                server = None;
                confinement.renew().map(|()| (Response::Renewed, Output::default()))
            }
        };
        let (response, [stdout, stderr]) =
            answer.unwrap_or_else(|error| (Response::Failed(error.0), Output::default()));
        connection.send(&response, [&stdout, &stderr]).trying("answer")?;
    }
    Ok(())
}

fn execute(
    what: Execute,
    stdin: &[u8],
    confinement: &mut Confinement,
    server: &mut Option<Job>,
    helper: HelperEvents,
) -> Result<(Response, Output)> {
    let serves = matches!(what, Execute::Serve(..));
    let (mut job, bounds) = match what {
        Execute::Run(command, bounds) | Execute::Serve(command, bounds) => {
            *server = None;
            (Job::start(confinement, &command, &bounds, stdin, serves)?, bounds)
        }
        Execute::Request(line, bounds) => {
            let mut job = server.take().ok_or("no server is running").trying("send a request")?;
            job.request(&line, stdin).trying("send a request")?;
            (job, bounds)
        }
    };
    let Exit { end, stdout, stderr, cpu } =
        job.watch(&confinement.scratch, &bounds, helper).trying("watch a command")?;
    *server = job.is_serving().then_some(job);
    Ok((Response::Ended { end, cpu, serving: server.is_some() }, [stdout, stderr]))
}

/// Closes inherited descriptors and blocks signals. Returns a descriptor that is readable when a child ends.
fn prepare() -> io::Result<OwnedFd> {
    let inherited = std::fs::read_dir("/proc/self/fd")?.flatten();
    let inherited: Vec<i32> =
        inherited.filter_map(|entry| entry.file_name().to_str()?.parse().ok()).collect();
    for descriptor in inherited.into_iter().filter(|descriptor| *descriptor > 2) {
        // SAFETY: nothing in this process owns a descriptor above 2 yet.
        unsafe { libc::close(descriptor) };
    }
    // A server's FIFOs become its descriptors 3 and 4. Occupy those here, so that `dup2` overwrites no
    // source.
    for _ in 3..=4 {
        std::mem::forget(rustix::io::fcntl_dupfd_cloexec(io::stderr(), 3)?);
    }
    rustix::process::umask(rustix::fs::Mode::RWXG | rustix::fs::Mode::RWXO);
    rustix::process::set_child_subreaper(Some(rustix::process::getpid()))?;
    // If memory runs out, the kernel should kill us before the instructor's other programs.
    // Not every system allows this.
    let _ = std::fs::write("/proc/self/oom_score_adj", "500");

    let mut signals = MaybeUninit::uninit();
    // SAFETY: the set is filled before it is read, no handler is installed, and the new descriptor has no
    // owner.
    unsafe {
        // All are blocked: the helper ends when the grader does, and only after cleaning up.
        libc::sigfillset(signals.as_mut_ptr());
        libc::sigprocmask(libc::SIG_SETMASK, signals.as_ptr(), std::ptr::null_mut());
        for signal in 1..32 {
            libc::signal(signal, libc::SIG_DFL);
        }
        libc::sigemptyset(signals.as_mut_ptr());
        libc::sigaddset(signals.as_mut_ptr(), libc::SIGCHLD);
        let exits = checked(libc::signalfd(-1, signals.as_ptr(), libc::SFD_CLOEXEC | libc::SFD_NONBLOCK))?;
        Ok(OwnedFd::from_raw_fd(exits as i32))
    }
}
