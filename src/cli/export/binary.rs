//! Whether a gradewright binary can run on the x86-64 Linux of Gradescope and of hosted CI.

use std::path::Path;

use anyhow::{Context, Result, bail};
use regex::bytes::Regex;

use crate::files;

/// Ubuntu 22.04, which is Gradescope's usual image, has glibc 2.35.
const OLDEST_GLIBC: u32 = 35;
const FIX: &str =
    "Give --binary FILE with a static build for x86_64-unknown-linux-musl, or --install COMMAND";

/// The bytes of `given`, or of the running program.
pub fn for_linux(given: Option<&Path>) -> Result<Vec<u8>> {
    let path = match given {
        Some(path) => path.to_owned(),
        None => std::env::current_exe().with_context(|| format!("cannot find the running program. {FIX}"))?,
    };
    let bytes = files::read(&path)?;
    if !is_for_x86_64_linux(&bytes) {
        bail!("{} is not a program for x86-64 Linux, where the export will run. {FIX}", path.display());
    }
    if let Some(needed) = glibc_needed(&bytes).filter(|&needed| needed > OLDEST_GLIBC) {
        let path = path.display();
        super::print_warning(&format!(
            "{path} needs glibc 2.{needed}, so it may not start on Ubuntu 22.04. {FIX}"
        ));
    }
    Ok(bytes)
}

/// A 64-bit little-endian ELF file for System V or Linux, on machine 62.
fn is_for_x86_64_linux(bytes: &[u8]) -> bool {
    bytes.starts_with(b"\x7fELF\x02\x01")
        && matches!(bytes.get(7), Some(0 | 3))
        && bytes.get(18..20) == Some(&[62, 0])
}

/// The highest `x` of the symbol versions `GLIBC_2.x`, which the linker puts near the start of the file.
fn glibc_needed(bytes: &[u8]) -> Option<u32> {
    let version = Regex::new(r"(?-u)\x00GLIBC_2\.([0-9]+)").ok()?;
    let found = version.captures_iter(&bytes[..bytes.len().min(1 << 18)]);
    found.filter_map(|found| std::str::from_utf8(&found[1]).ok()?.parse().ok()).max()
}
