// Makes a program its own server on Linux. It forks for each request, before any of the student's code has
// run. That spares each case the loading of the libraries.

use std::fs::File;
use std::io::{Read, Write};
use std::os::raw::c_int;
use std::os::unix::io::FromRawFd;
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;

const REQUESTS: c_int = 3;
const REPLIES: c_int = 4;

extern "C" {
    fn fork() -> c_int;
    fn waitpid(child: c_int, status: *mut c_int, options: c_int) -> c_int;
}

#[used]
#[link_section = ".init_array"]
static BEFORE_MAIN: extern "C" fn() = serve_if_asked;

/// Returns at once in a cold run, and otherwise only in a fork.
extern "C" fn serve_if_asked() {
    if std::env::var_os("GRADEWRIGHT_REQUESTS").is_none() {
        return;
    }
    std::env::remove_var("GRADEWRIGHT_REQUESTS");
    std::env::remove_var("GRADEWRIGHT_REPLIES");
    // SAFETY: a server is started with these two open, and nothing else owns them.
    let (mut requests, mut replies) = unsafe { (File::from_raw_fd(REQUESTS), File::from_raw_fd(REPLIES)) };
    let mut reply = "ready\n".to_owned();
    while replies.write_all(reply.as_bytes()).is_ok() && requests.read(&mut [0; 32]).unwrap_or(0) > 0 {
        // SAFETY: before `main` there is only one thread.
        match unsafe { fork() } {
            0 => return,
            child => reply = how_it_ended(child),
        }
    }
    std::process::exit(0);
}

fn how_it_ended(child: c_int) -> String {
    let mut status = 0;
    // SAFETY: `status` outlives the call.
    if child < 0 || unsafe { waitpid(child, &mut status, 0) } < 0 {
        std::process::abort();
    }
    let status = ExitStatus::from_raw(status);
    match status.signal() {
        Some(signal) => format!("signal {}\n", signal),
        None => format!("exit {}\n", status.code().unwrap_or(0)),
    }
}
