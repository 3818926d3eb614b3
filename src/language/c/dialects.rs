//! Other ways to compile, which some student's own compiler takes by default.

use super::compiler::{Compiler, strings};
use super::errors::progress;
use super::sources::CompiledFiles;
use crate::language::{BuildContext, BuildError, OURS};
use crate::model::Language;
use crate::sandbox::{End, Exit};

/// Words in an error about a newer C++, or about a header that other systems include unasked.
const NEWER_OR_IMPLIED: &str = "declared|member|does not name|incomplete|c++2|C++2|no match|unknown type|\
                                expected primary|expected identifier";

/// The flags of each dialect that may mend these errors.
pub fn worth_trying(context: &BuildContext, failure: &Exit) -> Vec<Vec<String>> {
    if context.program.language == Language::C {
        return vec![strings(&["-std=gnu17"]), strings(&["-std=gnu2x", "-include", "stdbool.h"])];
    }
    let errors = String::from_utf8_lossy(&failure.stderr);
    let says = |words: &str| words.split('|').any(|word| errors.contains(word));
    let mut dialects = Vec::new();
    if says(NEWER_OR_IMPLIED) {
        let implied = format!("{OURS}/include/implied.hpp");
        dialects.push(strings(&[newest_standard(context), "-include", &implied]));
    }
    if says("ambiguous|C++17|c++17") {
        dialects.push(strings(&["-std=gnu++14"]));
    }
    dialects
}

/// Whether the errors of the `attempt` with `flags` are truer than the `best` so far. The dialect that the
/// code is written in is the one that gets furthest, or the newer of two that disagree about one line.
pub fn is_closer(context: &BuildContext, flags: &[String], attempt: &Exit, best: &Exit) -> bool {
    let listing = context.listing();
    let (line, error) = progress(&listing, attempt);
    let (best_line, best_error) = progress(&listing, best);
    let is_newer = ["-std=gnu2x", "-std=gnu++2a", "-std=gnu++2b"].contains(&flags[0].as_str());
    line > best_line || (line == best_line && is_newer && error != best_error)
}

/// C++23 where the compiler has it, or else C++20, by the names that every such compiler knows.
fn newest_standard(context: &BuildContext) -> &'static str {
    let has_23 = context
        .toolchain
        .version(context.toolchains.level)
        .is_ok_and(|version| version.is_at_least(if version.is_clang { "13" } else { "11" }));
    if has_23 { "-std=gnu++2b" } else { "-std=gnu++2a" }
}

/// A warning for a program that was built with `flags`, if it needs the headers that those imply.
pub fn note(
    context: &mut BuildContext,
    compiler: &Compiler,
    units: &CompiledFiles,
    flags: &[String],
) -> Result<Option<String>, BuildError> {
    if !flags.iter().any(|flag| flag.ends_with("implied.hpp")) {
        return Ok(None);
    }
    let alone = compiler.build(context, units, &strings(&[newest_standard(context), "-fsyntax-only"]))?;
    let note = "This compiles only on some systems. Check that it has an #include for all that it uses.";
    Ok((alone.end != End::Exited(0)).then(|| note.to_owned()))
}
