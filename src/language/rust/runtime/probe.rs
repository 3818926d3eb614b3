// What the probes in a student's functions call. `trace/tree.rs` describes the events.

use std::fmt::Debug;
use std::io::Write;

/// Negative until the trace file has been looked for.
static mut MOST_CALLS: i64 = -1;
static mut CALLS: i64 = 0;

pub fn is_on() -> bool {
    // SAFETY: threads that race here can only garble a trace.
    unsafe {
        if MOST_CALLS < 0 {
            MOST_CALLS = match std::fs::metadata(".gradewright-trace") {
                Ok(file) => file.len() as i64,
                Err(_) => 0,
            };
        }
        MOST_CALLS > 0
    }
}

/// Its number, or 0 if nothing is reported.
pub struct Call(pub i64);

pub fn enter(site: i64, arguments: &[&dyn Debug]) -> Call {
    // SAFETY: as above.
    let (call, most_calls) = unsafe {
        CALLS += 1;
        (CALLS, MOST_CALLS)
    };
    if call > most_calls {
        print!("\x1e!");
        end_event();
        std::process::exit(0);
    }
    print!("\x1e>{}\x1f{}", call, site);
    for argument in arguments {
        print!("\x1f{:?}", argument);
    }
    end_event();
    Call(call)
}

fn end_event() {
    print!("\x1d");
    let _ = std::io::stdout().flush();
}

impl Call {
    pub fn leave(&self, value: &dyn Debug) {
        print!("\x1e<{}\x1f{:?}", self.0, value);
        end_event();
    }
}

impl Drop for Call {
    fn drop(&mut self) {
        if self.0 != 0 && !std::thread::panicking() {
            print!("\x1e<{}", self.0);
            end_event();
        }
    }
}

/// A method call on `&Value` finds `Printable` first, and `Unprintable` only if that does not fit.
pub struct Value<'a, T: 'a>(pub &'a T);

pub trait Printable {
    fn gradewright_shown(&self) -> &dyn Debug;
}

impl<'a, T: Debug> Printable for Value<'a, T> {
    fn gradewright_shown(&self) -> &dyn Debug {
        self.0
    }
}

pub trait Unprintable {
    fn gradewright_shown(&self) -> &dyn Debug {
        &"?"
    }
}

impl<'a, 'b, T> Unprintable for &'b Value<'a, T> {}
