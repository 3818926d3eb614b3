//! The command that starts a JVM, for the compiler or for a student's program.

use std::path::{Path, PathBuf};

use crate::language::BuildContext;
use crate::sandbox::{Area, Command};

/// The same for every JVM, warm or cold: quick to start, and blind to the machine's locale.
pub const JVM_FLAGS: &[&str] = &[
    "-XX:+IgnoreUnrecognizedVMOptions",
    "-XX:+UseSerialGC",
    "-XX:TieredStopAtLevel=1",
    "-XX:-UsePerfData",
    "-XX:-OmitStackTraceInFastThrow",
    "-Xshare:auto",
    // Moving the archive of classes to a random address rewrites every page of it.
    "-XX:+UnlockDiagnosticVMOptions",
    "-XX:ArchiveRelocationMode=0",
    // The JVM would print its own warnings among the program's answers.
    "-Xlog:disable",
    "-XX:-PrintWarnings",
    "-Dfile.encoding=UTF-8",
    "-Dstdout.encoding=UTF-8",
    "-Dstderr.encoding=UTF-8",
    "-Duser.language=en",
    "-Duser.country=US",
    "-Duser.timezone=UTC",
    "-Djava.awt.headless=true",
];

/// Spares a warm JVM many page faults. The system may have to search for such pages, so a cold JVM, whose
/// whole start counts as the program's time, goes without.
pub const LARGE_PAGES: &str = "-XX:+UseTransparentHugePages";
/// Where Linux says whether it has such pages. A JVM that cannot read these uses none.
pub const LARGE_PAGE_SETTINGS: [&str; 2] =
    ["/sys/kernel/mm/transparent_hugepage/enabled", "/sys/kernel/mm/transparent_hugepage/hpage_pmd_size"];

pub fn java_beside(javac: &Path) -> PathBuf {
    javac.with_file_name(format!("java{}", std::env::consts::EXE_SUFFIX))
}

pub fn java_command(context: &BuildContext, arguments: impl IntoIterator<Item = String>) -> Command {
    let mut command =
        context.tool(Area::Work, JVM_FLAGS.iter().map(|&flag| flag.to_owned()).chain(arguments));
    command.argv[0] = java_beside(&context.toolchain.program).to_string_lossy().into_owned();
    command
}
