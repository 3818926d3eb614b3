//! The helper process: builds a cell, then carries out the grader's orders until it hangs up or dies.
#![allow(unsafe_code)]

use std::io;
use std::mem::MaybeUninit;
use std::os::fd::{AsFd, FromRawFd, OwnedFd};
use std::os::unix::net::UnixStream;

use super::cell::Cell;
use super::checked;
use super::job::{Job, Post};
use super::wire::{Answer, Order, Setup, Wire};
use crate::sandbox::{Exit, Result, Trying};

pub fn main() -> ! {
    // SAFETY: the grader passes its socket as standard input, which nothing else here uses.
    let mut wire = Wire::new(unsafe { UnixStream::from_raw_fd(0) });
    let failed = serve(&mut wire).is_err_and(|error| wire.send(&Answer::Failed(error.0), [&[], &[]]).is_ok());
    std::process::exit(failed.into())
}

fn serve(wire: &mut Wire) -> Result<()> {
    let (setup, _): (Setup, _) = wire.receive().trying("read its settings")?;
    let exits = prepare().trying("prepare its helper")?;
    let mut cell = Cell::build(&setup)?;
    let top = cell.scratch.path.to_str().ok_or("its name is not UTF-8").trying("use the temporary folder")?;
    wire.send(&Answer::Opened { top: top.to_owned() }, [&[], &[]])
        .and_then(|()| wire.send_descriptors([cell.scratch.program.as_fd(), cell.scratch.work.as_fd()]))
        .trying("answer")?;

    // Declared after the cell, so that its processes end before the folders go.
    let mut server = None;
    while let Ok((order, [stdin, _])) = wire.receive() {
        let post = Post { grader: wire.as_fd(), exits: exits.as_fd() };
        match obey(order, &stdin, &mut cell, &mut server, post) {
            Ok(Exit { end, stdout, stderr, cpu, peak_memory_bytes }) => {
                let answer = Answer::Ended { end, cpu, peak_memory_bytes, serving: server.is_some() };
                wire.send(&answer, [&stdout, &stderr])
            }
            Err(error) => wire.send(&Answer::Failed(error.0), [&[], &[]]),
        }
        .trying("answer")?;
    }
    Ok(())
}

fn obey(order: Order, stdin: &[u8], cell: &mut Cell, server: &mut Option<Job>, post: Post) -> Result<Exit> {
    let serves = matches!(order, Order::Serve(..));
    let (mut job, bounds) = match order {
        Order::Run(command, bounds) | Order::Serve(command, bounds) => {
            *server = None;
            (Job::start(cell, &command, &bounds, stdin, serves)?, bounds)
        }
        Order::Request(line, bounds) => {
            let mut job = server.take().ok_or("no server is running").trying("send a request")?;
            job.request(&line, stdin).trying("send a request")?;
            (job, bounds)
        }
    };
    let exit = job.watch(&cell.scratch, &bounds, post).trying("watch a command")?;
    *server = job.is_serving().then_some(job);
    Ok(exit)
}

/// Sheds what was inherited, and returns a descriptor that is readable when a child has ended.
fn prepare() -> io::Result<OwnedFd> {
    let inherited = std::fs::read_dir("/proc/self/fd")?.flatten();
    let inherited: Vec<i32> =
        inherited.filter_map(|entry| entry.file_name().to_str()?.parse().ok()).collect();
    for descriptor in inherited.into_iter().filter(|descriptor| *descriptor > 2) {
        // SAFETY: nothing in this process owns a descriptor above 2 yet.
        unsafe { libc::close(descriptor) };
    }
    // Holds 3 and 4, so that what is handed to a server never has a number that it is to get.
    for _ in 3..=4 {
        std::mem::forget(rustix::io::fcntl_dupfd_cloexec(io::stderr(), 3)?);
    }
    rustix::process::umask(rustix::fs::Mode::RWXG | rustix::fs::Mode::RWXO);
    rustix::process::set_child_subreaper(Some(rustix::process::getpid()))?;
    // If memory runs out, the instructor's other programs should not be the ones to go. Not every system allows it.
    let _ = std::fs::write("/proc/self/oom_score_adj", "500");

    let mut signals = MaybeUninit::uninit();
    // SAFETY: the set is filled before it is read, no handler is installed, and the new descriptor has no owner.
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
