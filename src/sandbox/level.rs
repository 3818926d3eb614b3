//! Choosing the level, by trying each from the best down.

use std::sync::OnceLock;

use super::{Policy, Result, Sandbox, SandboxError};
use crate::model::SandboxLevel;

const LEVEL_VARIABLE: &str = "GRADEWRIGHT_SANDBOX";

/// The best level that this machine allows, and why it is no better.
#[derive(Debug, Clone)]
pub struct Availability {
    pub level: SandboxLevel,
    /// Empty at `full`.
    pub why: String,
}

/// Honours `GRADEWRIGHT_SANDBOX`; an unknown or impossible value there is an error.
pub fn available() -> Result<Availability> {
    static FOUND: OnceLock<Result<Availability>> = OnceLock::new();
    FOUND.get_or_init(find).clone()
}

/// The newest Landlock ABI to use. Linux 6.8 has 4, and 0 is a kernel without Landlock.
pub(super) fn landlock_ceiling() -> Result<u32> {
    const CEILING: &str = "GRADEWRIGHT_LANDLOCK_ABI";
    match setting(CEILING).as_str() {
        "" => Ok(u32::MAX),
        text => text.parse().map_err(|_| {
            SandboxError(format!("{CEILING} is \"{text}\". Set it to a whole number such as 4, or unset it"))
        }),
    }
}

fn setting(name: &str) -> String {
    std::env::var_os(name).unwrap_or_default().to_string_lossy().trim().to_lowercase()
}

fn find() -> Result<Availability> {
    landlock_ceiling()?;
    let asked = setting(LEVEL_VARIABLE);
    if asked.is_empty() {
        return Ok(best());
    }
    let levels = [SandboxLevel::Full, SandboxLevel::Landlock, SandboxLevel::None];
    let Some(level) = levels.into_iter().find(|level| level.id() == asked) else {
        return Err(SandboxError(format!(
            "{LEVEL_VARIABLE} is \"{asked}\". Set it to full, landlock or none, or unset it"
        )));
    };
    try_out(level).map_err(|error| {
        SandboxError(format!(
            "{LEVEL_VARIABLE} asks for {asked}, but {error}. Unset it to get the best level here"
        ))
    })?;
    let why =
        if level == SandboxLevel::Full { String::new() } else { format!("{LEVEL_VARIABLE} asks for it") };
    Ok(Availability { level, why })
}

fn best() -> Availability {
    let mut reasons = Vec::new();
    let works = |level: &SandboxLevel| try_out(*level).map_err(|error| reasons.push(error.0)).is_ok();
    let level = [SandboxLevel::Full, SandboxLevel::Landlock].into_iter().find(works);
    reasons.dedup();
    Availability { level: level.unwrap_or(SandboxLevel::None), why: reasons.join("; ") }
}

fn try_out(level: SandboxLevel) -> Result<()> {
    Sandbox::open(&Policy { level, readable: Vec::new(), hidden: Vec::new(), disk_bytes: 1 << 20 }).map(drop)
}
