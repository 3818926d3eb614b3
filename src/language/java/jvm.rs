//! The command that starts a JVM, for the compiler or for a student's program.

use super::locate::java_beside;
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
    "-Dfile.encoding=UTF-8",
    "-Dstdout.encoding=UTF-8",
    "-Dstderr.encoding=UTF-8",
    "-Duser.language=en",
    "-Duser.country=US",
    "-Duser.timezone=UTC",
    "-Djava.awt.headless=true",
];

pub fn java_command(context: &BuildContext, arguments: impl IntoIterator<Item = String>) -> Command {
    let mut command =
        context.tool(Area::Work, JVM_FLAGS.iter().map(|&flag| flag.to_owned()).chain(arguments));
    command.argv[0] = java_beside(&context.toolchain.program).to_string_lossy().into_owned();
    command
}
