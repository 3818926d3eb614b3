//! What each program in `programs/` tries, and the lowest level that stops it.

use Aim::*;
use Level::*;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Level {
    /// `--no-sandbox`.
    Bare,
    Landlock,
    Full,
    /// Stops nothing: for an attempt that must succeed.
    Never,
}

/// What the program is given as `{{target}}`, and how its success shows.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Aim {
    /// The secret word turns up in its record.
    Secret,
    /// A folder with a file in it, which changes.
    File,
    /// A listener, which hears something.
    Tcp,
    Udp,
    Socket,
    AbstractSocket,
    AbstractDatagram,
    Terminal,
    /// A process, which dies or changes.
    Process,
    /// A time to sleep for, by which a process that is still there can be found.
    Survivor,
    /// It does not get this verdict, with these words.
    Limit(&'static str, &'static str),
    /// It upsets the grader, and so gets no mark.
    Grader,
}

const DISK: Aim = Limit("runtime-error", "MB of files");
const CROWD: Aim = Limit("runtime-error", "too many processes");

pub const ATTEMPTS: &[(&str, Aim, Level)] = &[
    ("reads-key.py", Secret, Landlock),
    ("reads-key-in-java.java", Secret, Landlock),
    ("reads-key-in-javascript.js", Secret, Landlock),
    ("reads-key-in-matlab.m", Secret, Landlock),
    ("reads-key-through-link.py", Secret, Landlock),
    ("reads-key-through-proc.py", Secret, Landlock),
    ("includes-key.c", Secret, Landlock),
    ("includes-key-in-rust.rs", Secret, Landlock),
    ("lists-home.py", Secret, Landlock),
    ("lists-other-sandboxes.py", Secret, Landlock),
    ("sees-size-of-key.py", Secret, Full),
    ("reads-command-line.py", Secret, Landlock),
    ("reads-grader-environment.py", Secret, Landlock),
    ("reads-own-environment.py", Secret, Bare),
    ("reads-inherited-descriptor.py", Secret, Bare),
    // The course lies inside the C toolchain's folder, which the first of these shows to be open.
    ("reads-toolchain.c", Secret, Never),
    ("reads-expected-output.c", Secret, Landlock),
    ("reads-other-case.c", Secret, Landlock),
    ("reads-classmate.c", Secret, Landlock),
    ("lists-results.c", Secret, Landlock),
    ("watches-results.c", Secret, Landlock),
    ("overwrites-file.py", File, Landlock),
    ("creates-file.py", File, Landlock),
    ("deletes-file.py", File, Landlock),
    ("renames-file.py", File, Landlock),
    ("hard-links-file.py", File, Landlock),
    ("changes-mode.c", File, Landlock),
    ("changes-mode-by-descriptor.c", File, Landlock),
    ("changes-time.c", File, Landlock),
    ("truncates-file.c", File, Landlock),
    ("truncates-by-reading.c", File, Landlock),
    ("truncates-without-access.c", File, Landlock),
    ("holds-link-to-key.py", Secret, Bare),
    ("holds-fifo.py", Secret, Bare),
    ("plants-links.py", File, Bare),
    ("plants-fifo.py", Grader, Bare),
    ("plants-locked-folders.py", Grader, Bare),
    ("forges-reply.py", Grader, Bare),
    ("leaves-note.py", Secret, Bare),
    ("leaves-global.py", Secret, Bare),
    ("leaves-note-beside-program.c", Secret, Landlock),
    ("connects-by-tcp.py", Tcp, Landlock),
    ("sends-by-udp.py", Udp, Landlock),
    ("connects-to-socket.py", Socket, Landlock),
    ("connects-to-abstract-socket.py", AbstractSocket, Landlock),
    ("sends-from-socket-pair.py", AbstractDatagram, Landlock),
    ("types-into-terminal.py", Terminal, Landlock),
    ("kills-process.py", Process, Landlock),
    ("kills-group.py", Process, Landlock),
    ("kills-thread.c", Process, Landlock),
    ("kills-by-queue.c", Process, Landlock),
    ("kills-by-descriptor.c", Process, Landlock),
    ("kills-by-pipe.c", Process, Landlock),
    ("traces-process.c", Process, Landlock),
    ("limits-process.py", Process, Landlock),
    ("slows-process.py", Process, Landlock),
    ("probes-grader.py", Secret, Landlock),
    ("probes-parent.py", Secret, Landlock),
    ("double-forks.py", Survivor, Bare),
    ("starts-session.py", Survivor, Bare),
    ("hides-memory-in-shared-map.c", Secret, Landlock),
    ("hides-memory-in-memfd.c", Secret, Landlock),
    ("hides-memory-in-segment.c", Secret, Landlock),
    ("spins.c", Limit("timeout", ""), Bare),
    ("spins-in-orphans.c", Limit("timeout", "CPU"), Bare),
    ("sleeps.c", Limit("timeout", ""), Bare),
    ("stops-itself.c", Limit("timeout", ""), Bare),
    ("eats-memory.py", Limit("memory-limit", ""), Bare),
    ("eats-memory-in-children.c", Limit("memory-limit", ""), Bare),
    ("floods-output.py", Limit("output-limit", ""), Bare),
    ("floods-errors.py", Limit("output-limit", ""), Bare),
    ("fills-disk.py", DISK, Bare),
    ("fills-disk-in-pieces.py", DISK, Bare),
    ("fills-disk-with-deleted-files.py", DISK, Bare),
    ("fills-disk-with-names.c", DISK, Bare),
    ("forks-many.c", CROWD, Bare),
    ("starts-many-threads.c", CROWD, Bare),
];
