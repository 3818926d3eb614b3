//! The ways in which a class is graded: at which level, by whom, warm or cold.

use super::attempts::Level;
use super::machine::Machine;
use crate::support::{Run, has, lacks, report_skip};

pub const LINUX_6_8: &str = "4";

#[derive(Clone, Copy)]
pub struct Setting {
    pub level: Level,
    /// The newest Landlock ABI to use, or empty.
    pub abi: &'static str,
    pub user: Option<u32>,
    pub cold: bool,
    /// Python and C are always there. The others are slow to start.
    pub every_language: bool,
}

pub const FULL: Setting =
    Setting { level: Level::Full, abi: "", user: None, cold: false, every_language: false };
pub const LANDLOCK: Setting = Setting { level: Level::Landlock, ..FULL };
pub const BARE: Setting = Setting { level: Level::Bare, ..FULL };

impl Setting {
    pub fn id(self) -> &'static str {
        match self.level {
            Level::Full => "full",
            Level::Landlock => "landlock",
            _ => "none",
        }
    }

    pub fn env(self) -> [(&'static str, &'static str); 2] {
        let asked = if self.level == Level::Bare { "" } else { self.id() };
        [("GRADEWRIGHT_SANDBOX", asked), ("GRADEWRIGHT_LANDLOCK_ABI", self.abi)]
    }

    /// An instructor's machine with this setting. `None` if it cannot be had here, which under `CI` fails.
    pub fn machine(self, cpu_seconds: f64) -> Option<Machine> {
        if self.user.is_some() && !rustix::process::geteuid().is_root() {
            // Nothing is lost, even under `CI`: every other test then grades as an ordinary user.
            report_skip("only root can grade as another user");
            return None;
        }
        if !has("python") || !has("c") {
            return None;
        }
        let machine = Machine::new(self.user, cpu_seconds);
        // Asked of other tools, so that a sandbox that is broken cannot excuse itself.
        let (needed, question) = match self.level {
            Level::Full => {
                ("user namespaces", "unshare --user --map-root-user --pid --fork --net --mount-proc true")
            }
            Level::Landlock => {
                ("Landlock", "python3 -c 'import ctypes; exit(ctypes.CDLL(None).syscall(444, 0, 0, 1) < 1)'")
            }
            _ => return Some(machine),
        };
        if Run::of(machine.command("sh").args(["-c", question])).code != 0 {
            lacks(&format!("this machine does not offer {needed}"));
            return None;
        }
        Some(machine)
    }
}
