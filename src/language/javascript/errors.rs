//! Syntax errors, and how a run of a JavaScript program ended.

use crate::language::crash::{self, Crash};
use crate::language::{BuildContext, BuildError, SourceListing};
use crate::model::{Ending, Source};
use crate::sandbox::{Area, End, Exit, SandboxError};

/// Has node say whether the file is valid.
pub fn check(context: &mut BuildContext, source: &Source) -> Result<(), BuildError> {
    let exit = context.compile(&context.tool(Area::Work, ["--check", &context.path(&source.path)]))?;
    let said = String::from_utf8_lossy(&exit.stderr);
    if exit.end == End::Exited(0) {
        return Ok(());
    }
    let Some(message) =
        said.lines().rfind(|line| line.starts_with("SyntaxError") || line.starts_with("RangeError"))
    else {
        return Err(SandboxError(format!(
            "node did not start: {}",
            said.trim().lines().next().unwrap_or_default()
        ))
        .into());
    };
    let listing = context.listing();
    let location = said.lines().find_map(|line| {
        let (file, number) = line.rsplit_once(':')?;
        listing.location(file, number.parse::<usize>().ok()?.min(source.text.lines().count()))
    });
    Err(context.broken(listing.diagnostic(message, location, "")))
}

pub fn ending(exit: &mut Exit, listing: &SourceListing) -> Ending {
    if let Some(crash) = Crash::take(exit, listing) {
        return crash.ending(listing, "");
    }
    let said = String::from_utf8_lossy(&exit.stderr).to_lowercase();
    let says = |words: &[&str]| words.iter().any(|word| said.contains(word));
    let has_aborted = matches!(exit.end, End::Signalled(_) | End::Exited(134));
    match exit.end {
        _ if has_aborted
            && says(&[
                "out of memory",
                "bad_alloc",
                "invalid size error",
                "allocation failed",
                "fatal process oom",
            ]) =>
        {
            exit.stderr.clear();
            Ending::MemoryLimit
        }
        End::Exited(status) => Ending::Finished(status),
        End::Signalled(signal) => crash::by_signal(signal),
        End::OverLimit(_) => unreachable!("the runner names a limit itself"),
    }
}
