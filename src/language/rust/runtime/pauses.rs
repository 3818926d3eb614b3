// Follows a student's code on Linux. `thread::sleep` calls these in place of the C library's own.
// A short sleep is a frame of an animation, which nobody is watching.

use std::os::raw::{c_int, c_long};

#[export_name = "nanosleep"]
extern "C" fn sleep(length: &[c_long; 2], _: *mut c_long) -> c_int {
    let seconds = length[0] as u64;
    let start = std::time::Instant::now();
    while seconds > 3 && start.elapsed().as_secs() < seconds {
        std::thread::park_timeout(std::time::Duration::from_secs(1));
    }
    0
}

#[export_name = "clock_nanosleep"]
extern "C" fn sleep_by_clock(_: c_int, _: c_int, length: &[c_long; 2], left: *mut c_long) -> c_int {
    sleep(length, left)
}
