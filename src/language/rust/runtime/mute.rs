// Follows the harness, or a driver's helpers.

/// Runs `call` with its output thrown away.
pub fn muted<T>(call: impl FnOnce() -> T) -> T {
    use std::io::{self, Write};
    io::stdout().flush().ok();
    let real = system::mute();
    let result = call();
    io::stdout().flush().ok();
    system::unmute(real);
    result
}

#[cfg(unix)]
mod system {
    use std::fs::File;
    use std::os::unix::io::AsRawFd;

    unsafe extern "C" {
        fn dup(descriptor: i32) -> i32;
        fn dup2(from: i32, to: i32) -> i32;
    }

    pub fn mute() -> i32 {
        let nowhere = File::create("/dev/null").unwrap();
        // SAFETY: these take and give only numbers of descriptors.
        unsafe {
            let real = dup(1);
            dup2(nowhere.as_raw_fd(), 1);
            real
        }
    }

    pub fn unmute(real: i32) {
        // SAFETY: as above.
        unsafe { dup2(real, 1) };
    }
}

#[cfg(windows)]
mod system {
    use std::fs::File;
    use std::os::windows::io::{IntoRawHandle, RawHandle};

    const OUTPUT: u32 = -11i32 as u32;

    unsafe extern "system" {
        fn GetStdHandle(which: u32) -> RawHandle;
        fn SetStdHandle(which: u32, handle: RawHandle) -> i32;
    }

    pub fn mute() -> RawHandle {
        let nowhere = File::create("NUL").unwrap().into_raw_handle();
        // SAFETY: both handles stay open until the process ends.
        unsafe {
            let real = GetStdHandle(OUTPUT);
            SetStdHandle(OUTPUT, nowhere);
            real
        }
    }

    pub fn unmute(real: RawHandle) {
        // SAFETY: as above.
        unsafe { SetStdHandle(OUTPUT, real) };
    }
}
