//! How a run of a Python program ended.

use crate::language::SourceListing;
use crate::language::crash::{self, Crash};
use crate::model::{Diagnostic, Ending};
use crate::sandbox::{End, Exit};

pub fn ending(exit: &mut Exit, listing: &SourceListing, raises_depth_limit: bool) -> Ending {
    match (Crash::take(exit, listing), exit.end) {
        (Some(crash), _) => crash.ending(listing, advice(&crash.message)),
        (None, End::Exited(status)) => Ending::Finished(status),
        (None, End::Signalled(11)) if raises_depth_limit => {
            let message = "the recursion went deeper than the stack allows".to_owned();
            Ending::StackOverflow(Diagnostic { message, ..Diagnostic::default() })
        }
        (None, End::Signalled(signal)) => crash::by_signal(signal),
        (None, End::OverLimit(_)) => unreachable!("the runner names a limit itself"),
    }
}

/// What a beginner needs beside Python's own words.
pub fn advice(message: &str) -> &'static str {
    let says = |words: &str| message.contains(words);
    if says("Missing parentheses in call to") {
        "This is Python 2, and programs are run with Python 3: write print(...) with parentheses."
    } else if says("'raw_input' is not defined") {
        "This is Python 2, and programs are run with Python 3: write input() for raw_input()."
    } else if says("'xrange' is not defined") {
        "This is Python 2, and programs are run with Python 3: write range() for xrange()."
    } else if message.starts_with("TabError") {
        "Indent with spaces only, or with tabs only."
    } else if message.starts_with("ModuleNotFoundError") {
        "Check the name's spelling. If it is a file of your own, hand it in too."
    } else if message.starts_with("EOFError") {
        "The program asked for more input than there is."
    } else {
        ""
    }
}
