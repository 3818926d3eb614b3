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

/// Where `/proc` is closed, the loader cannot find the JDK's libraries from the program's own path.
pub fn environment(context: &BuildContext) -> Vec<(String, String)> {
    let home = context.toolchain.program.ancestors().nth(2).filter(|_| cfg!(target_os = "linux"));
    home.map(|home| ("LD_LIBRARY_PATH".to_owned(), home.join("lib").display().to_string()))
        .into_iter()
        .collect()
}

pub fn java_command(context: &BuildContext, arguments: impl IntoIterator<Item = String>) -> Command {
    let mut command =
        context.tool(Area::Work, JVM_FLAGS.iter().map(|&flag| flag.to_owned()).chain(arguments));
    command.argv[0] = java_beside(&context.toolchain.program).to_string_lossy().into_owned();
    command.env = environment(context);
    command
}
