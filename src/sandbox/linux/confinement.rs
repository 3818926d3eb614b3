//! The namespaces, Landlock rules and seccomp filters of one sandbox, and starting a command under them.
//!
//! They are built once, when the sandbox opens. The rules come in two forms, since only a build may write to
//! the program's folder. So do the filters, since only a server's exits are reported to the helper.

use std::collections::BTreeMap;
use std::io;
use std::os::fd::BorrowedFd;
use std::path::Path;

use rustix::process::{Resource, Rlimit};

use super::folder::Folder;
use super::landlock::{self, Rules};
use super::namespaces;
use super::protocol::Setup;
use super::readable::{NULL_DEVICE, READABLE_DEVICES, ReadablePaths};
use super::scratch::{self, Scratch};
use super::seccomp::{self, Filter, Supervision};
use super::spawn::{Launch, Spawned, spawn};
use crate::model::SandboxLevel;
use crate::sandbox::{Area, Bounds, Command, Result, SandboxError, Trying, unix};

pub struct Confinement {
    pub scratch: Scratch,
    level: SandboxLevel,
    abi: u32,
    /// For a build and for a case.
    rules: Option<[Rules; 2]>,
    /// For a command and for a server.
    filters: Option<[Filter; 2]>,
    building: bool,
}

impl Confinement {
    pub fn build(setup: &Setup) -> Result<Self> {
        let level = setup.level;
        let confined = level != SandboxLevel::None;
        let abi = if confined { landlock::abi().min(setup.landlock_ceiling) } else { 0 };
        let filtered = confined && seccomp::is_supported();
        if level == SandboxLevel::Landlock && (abi == 0 || !filtered) {
            let lacking = if abi == 0 { "Landlock (Linux 5.13 or later has it)" } else { "seccomp" };
            return Err(SandboxError(format!("this kernel offers no {lacking}")));
        }
        let mut readable = if confined { ReadablePaths::of(setup) } else { ReadablePaths::default() };
        let scratch = if level == SandboxLevel::Full {
            let scratch = namespaces::enter(&readable, setup.disk_bytes)?;
            readable.paths = vec!["/".into()];
            scratch
        } else {
            let temporary = Path::new(&setup.temporary);
            Scratch::within(temporary, setup.disk_bytes)
                .trying(format_args!("make a folder in {}", temporary.display()))?
        };
        let rules_for = |area| rules(abi, &readable, &scratch.path, area).trying("set Landlock's rules");
        let rules = if abi > 0 { Some([rules_for(Area::Program)?, rules_for(Area::Work)?]) } else { None };
        let filters = filtered.then(|| [false, true].map(|exits| Filter::new(Supervision::Notify { exits })));
        Ok(Self { scratch, level, abi, rules, filters, building: false })
    }

    /// Empties the folders for another submission. Call it when no process is left.
    ///
    /// Under both Landlock and seccomp, a command can leave nothing else behind: it cannot change the folders
    /// themselves, nor make a socket, a key or shared memory.
    pub fn renew(&self) -> Result<()> {
        if self.rules.is_none() || self.filters.is_none() {
            return Err(SandboxError("a command may have left something behind".into()));
        }
        let Scratch { program, work, temporary, .. } = &self.scratch;
        [program, work, temporary].into_iter().try_for_each(Folder::empty).trying("empty its folders")
    }

    /// `descriptors` are the three standard ones, and for a server its two FIFOs.
    pub fn start(
        &mut self,
        command: &Command,
        bounds: &Bounds,
        descriptors: &[BorrowedFd],
    ) -> Result<Spawned> {
        let program = command.argv.first().ok_or("it is empty").trying("run a command")?;
        let building = command.area == Area::Program;
        if self.scratch.mounted && building != self.building {
            namespaces::allow_building(building).trying("protect the program's folder")?;
            self.building = building;
        }
        let mut started = self.launch(command, bounds, descriptors);
        // A process can have only one seccomp notifier, and WSL and some containers have installed theirs.
        if self.filters.is_some()
            && started.as_ref().is_err_and(|error| error.raw_os_error() == Some(libc::EBUSY))
        {
            let signals = self.level == SandboxLevel::Full || self.abi >= landlock::SCOPED_ABI;
            self.filters = Some([(); 2].map(|()| Filter::new(Supervision::Absent { signals })));
            started = self.launch(command, bounds, descriptors);
        }
        started.trying(format_args!("start {program}"))
    }

    fn launch(&self, command: &Command, bounds: &Bounds, descriptors: &[BorrowedFd]) -> io::Result<Spawned> {
        let serves = descriptors.len() > 3;
        let is_case = command.area == Area::Work;
        spawn(&Launch {
            argv: &command.argv,
            env: &self.environment(command, serves),
            folder: &self.scratch.path.join(if is_case { scratch::WORK } else { scratch::PROGRAM }),
            descriptors,
            limits: &self.limits(command, bounds, serves),
            confined: self.level != SandboxLevel::None,
            rules: self.rules.as_ref().map(|rules| &rules[usize::from(is_case)]),
            allow_memory_map: self.level == SandboxLevel::Landlock,
            filter: self.filters.as_ref().map(|filters| &filters[usize::from(serves)]),
        })
    }

    fn environment(&self, command: &Command, serves: bool) -> Vec<String> {
        let inside = |name| self.scratch.path.join(name).display().to_string();
        let home = inside(if command.area == Area::Work { scratch::WORK } else { scratch::TEMPORARY });
        let mut env = BTreeMap::from([
            ("PATH", "/usr/local/bin:/usr/bin:/bin".to_owned()),
            ("LANG", "C.UTF-8".to_owned()),
            ("HOME", home.clone()),
            ("TMPDIR", home),
        ]);
        if serves {
            env.insert("GRADEWRIGHT_REQUESTS", inside(scratch::REQUESTS));
            env.insert("GRADEWRIGHT_REPLIES", inside(scratch::REPLIES));
        }
        env.extend(command.env.iter().map(|(name, value)| (name.as_str(), value.clone())));
        env.iter().map(|(name, value)| format!("{name}={value}")).collect()
    }

    fn limits(&self, command: &Command, bounds: &Bounds, serves: bool) -> Vec<(Resource, Rlimit)> {
        let file_bytes = command.area.allowance(self.scratch.disk_bytes);
        let mut limits = unix::limits(command, bounds, file_bytes);
        // A server's time adds up over its requests.
        limits.retain(|(resource, _)| !(serves && *resource == Resource::Cpu));
        limits
    }
}

fn rules(abi: u32, readable: &ReadablePaths, top: &Path, area: Area) -> io::Result<Rules> {
    let rules = Rules::new(abi)?;
    for path in &readable.paths {
        rules.allow(path, landlock::READ)?;
    }
    for device in READABLE_DEVICES {
        rules.allow(device.as_ref(), landlock::READ_FILE)?;
    }
    for stream in [NULL_DEVICE.into(), top.join(scratch::REQUESTS), top.join(scratch::REPLIES)] {
        rules.allow(&stream, landlock::READ_AND_WRITE)?;
    }
    rules.allow(&top.join(scratch::WORK), landlock::CHANGE)?;
    if area == Area::Program {
        rules.allow(&top.join(scratch::TEMPORARY), landlock::CHANGE)?;
    }
    rules.allow(
        &top.join(scratch::PROGRAM),
        if area == Area::Program { landlock::CHANGE } else { landlock::READ },
    )?;
    Ok(rules)
}
