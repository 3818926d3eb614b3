//! What all the submissions of one run share: toolchains, and compilers that never run student code.

use std::any::{Any, TypeId};
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use super::{Missing, Start, Toolchain, adapter};
use crate::model::{Language, SandboxLevel};
use crate::sandbox::{Policy, PooledSandbox, SandboxError, SandboxPool};

pub struct Toolchains {
    pub level: SandboxLevel,
    hidden: Vec<PathBuf>,
    sandboxes: SandboxPool,
    located: [OnceLock<Result<Toolchain, Missing>>; Language::ALL.len()],
    shared: Mutex<HashMap<TypeId, Arc<dyn Any + Send + Sync>>>,
    shared_cache_dir: OnceLock<std::io::Result<tempfile::TempDir>>,
}

impl Toolchains {
    /// No program may read anything under `hidden`.
    pub fn new(level: SandboxLevel, hidden: Vec<PathBuf>) -> Self {
        Self {
            level,
            hidden,
            sandboxes: SandboxPool::default(),
            located: Default::default(),
            shared: Mutex::default(),
            shared_cache_dir: OnceLock::new(),
        }
    }

    pub fn toolchain(&self, language: Language) -> Result<&Toolchain, &Missing> {
        self.located[language as usize]
            .get_or_init(|| adapter(language).locate().ok_or_else(|| Missing::new(language)))
            .as_ref()
    }

    pub(super) fn policy(&self, toolchain: &Toolchain, disk_bytes: u64) -> Policy {
        Policy {
            level: self.level,
            readable: toolchain.readable.clone(),
            hidden: self.hidden.clone(),
            disk_bytes,
        }
    }

    /// An empty sandbox. Only a warm one may have held an earlier submission.
    pub(super) fn sandbox(&self, policy: Policy, start: Start) -> Result<PooledSandbox, SandboxError> {
        match start {
            Start::Warm => self.sandboxes.open(policy),
            Start::Cold => PooledSandbox::single_use(policy),
        }
    }

    /// A folder that the grader writes and that the sandboxes of a language that `uses_shared_cache` may
    /// read.
    /// Nothing of a student's belongs there. Removed when the run ends.
    pub(super) fn shared_cache_dir(&self) -> Result<&Path, SandboxError> {
        match self
            .shared_cache_dir
            .get_or_init(|| tempfile::Builder::new().prefix("gradewright-shared-").tempdir())
        {
            Ok(folder) => Ok(folder.path()),
            Err(error) => Err(SandboxError(format!("cannot make a temporary folder: {error}"))),
        }
    }

    /// The run's one `T`, such as a language's pool of warm compilers. Dropped when the run ends.
    pub fn shared<T: Any + Default + Send + Sync>(&self) -> Arc<T> {
        let mut shared = self.shared.lock().unwrap_or_else(PoisonError::into_inner);
        let entry = shared.entry(TypeId::of::<T>()).or_insert_with(|| Arc::new(T::default()));
        Arc::clone(entry).downcast().expect("stored under its own type")
    }
}
