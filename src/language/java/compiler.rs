//! Compiles with one of the run's warm compilers, or else with a fresh `javac`.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Condvar, Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::Duration;

use super::javac::{Compilation, Compiled, HEAP, take_classes};
use super::jvm::{LARGE_PAGES, java_command};
use super::ours;
use crate::language::cache::CachedFile;
use crate::language::limits::GENEROUS;
use crate::language::{BuildContext, BuildError, Start};
use crate::sandbox::{Area, End, Sandbox, SandboxError};

const DISK_BYTES: u64 = 256 << 20;
/// A compiler that is busy for longer has met a program that is hard to compile.
const LONGEST_WAIT: Duration = Duration::from_secs(3);

#[derive(Default)]
struct Shared {
    pool: Mutex<Pool>,
    returned: Condvar,
    /// Set where a compiler cannot be kept warm, as on a platform without servers.
    is_cold: AtomicBool,
    archive: OnceLock<Option<PathBuf>>,
    /// What `compile_once` has compiled, by its sources.
    compiled: Mutex<HashMap<Vec<(String, String)>, Compiled>>,
}

#[derive(Default)]
struct Pool {
    idle: Vec<Sandbox>,
    busy: usize,
    /// Workers that are waiting for one of the busy ones.
    waiting: usize,
}

/// One worker's use of a warm compiler. The compiler goes back to the pool when this is dropped.
struct Lease<'a> {
    shared: &'a Shared,
    /// `None` until one is started, and after it fails.
    compiler: Option<Sandbox>,
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// For sources that are the same for every submission.
pub fn compile_once(context: &mut BuildContext, compilation: &Compilation) -> Result<Compiled, BuildError> {
    let shared = context.toolchains.shared::<Shared>();
    if let Some(compiled) = locked(&shared.compiled).get(&compilation.sources) {
        return Ok(compiled.clone());
    }
    let compiled = compile(context, compilation)?;
    locked(&shared.compiled).insert(compilation.sources.clone(), compiled.clone());
    Ok(compiled)
}

pub fn compile(context: &mut BuildContext, compilation: &Compilation) -> Result<Compiled, BuildError> {
    let shared = context.toolchains.shared::<Shared>();
    // A warm compiler would keep a flag such as `--release` for the next exercise.
    let may_be_warm = context.start == Start::Warm && compilation.flags.is_empty();
    if may_be_warm
        && !shared.is_cold.load(Ordering::Relaxed)
        && let Some(compiled) = shared.lease().compile(context, compilation)?
    {
        return Ok(compiled);
    }
    compilation.compile_cold(context)
}

impl Shared {
    /// A new compiler takes as long to warm up as fifty programs take to compile, so two workers share one.
    fn lease(&self) -> Lease<'_> {
        let mut pool = locked(&self.pool);
        if pool.waiting < pool.busy {
            pool.waiting += 1;
            let is_none_free = |pool: &mut Pool| pool.idle.is_empty() && pool.busy > 0;
            let waited = self.returned.wait_timeout_while(pool, LONGEST_WAIT, is_none_free);
            pool = waited.unwrap_or_else(PoisonError::into_inner).0;
            pool.waiting -= 1;
        }
        pool.busy += 1;
        Lease { shared: self, compiler: pool.idle.pop() }
    }
}

impl Drop for Lease<'_> {
    fn drop(&mut self) {
        let mut pool = locked(&self.shared.pool);
        pool.busy -= 1;
        pool.idle.extend(self.compiler.take());
        self.shared.returned.notify_all();
    }
}

impl Lease<'_> {
    /// `None` if the compiler did not start, or ended. It has then judged nothing.
    fn compile(
        &mut self,
        context: &mut BuildContext,
        compilation: &Compilation,
    ) -> Result<Option<Compiled>, BuildError> {
        let mut sandbox = match self.compiler.take() {
            Some(sandbox) => sandbox,
            None => self.start(context)?,
        };
        if !sandbox.has_server() {
            self.shared.is_cold.store(true, Ordering::Relaxed);
            return Ok(None);
        }
        compilation.lay_out(&mut sandbox)?;
        let exit = sandbox.request("compile", compilation.arguments().join("\n").as_bytes(), &GENEROUS)?;
        let compiled = match exit.end {
            _ if !sandbox.has_server() => return Ok(None),
            End::Exited(0) => take_classes(&mut sandbox)?,
            _ => Compiled::Refused(crate::text::decode(&exit.stderr)),
        };
        self.compiler = Some(sandbox);
        Ok(Some(compiled))
    }

    fn start(&self, context: &mut BuildContext) -> Result<Sandbox, BuildError> {
        let ours = ours::classes(context)?;
        // An archive repays its making only in later runs, and only Linux has warm compilers.
        let is_worth_it = ours.was_cached && cfg!(target_os = "linux");
        let archive = self.shared.archive.get_or_init(|| is_worth_it.then(|| class_archive(context))?);
        let mut policy = context.toolchains.policy(context.toolchain, DISK_BYTES);
        policy.readable.extend(archive.clone());
        let mut sandbox = Sandbox::open(&policy)?;
        for (path, bytes) in ours.files.iter() {
            sandbox.put(Area::Program, path, bytes)?;
        }
        let classes = sandbox.path(Area::Program).display().to_string();
        let mut arguments =
            Vec::from_iter(archive.iter().map(|it| format!("-XX:SharedArchiveFile={}", it.display())));
        arguments.extend([HEAP, "-Xmn48m", "-Xms96m", LARGE_PAGES].map(String::from));
        arguments.extend(["-cp", &classes, "gradewright.Compiler"].map(String::from));
        sandbox.start_server(&java_command(context, arguments), &GENEROUS)?;
        Ok(sandbox)
    }
}

/// The JVM's own archive of the classes that `javac` loads, which spares a compiler a third of its start.
fn class_archive(context: &BuildContext) -> Option<PathBuf> {
    let name = format!("Java archive of {}", context.toolchain.program.display());
    let cached = CachedFile::new(&name, &context.toolchain.stamp())?;
    if !cached.path.exists() {
        // An empty file says that this JDK makes none, as those before 13 do not.
        cached.keep(&make_archive(context).ok()?);
    }
    cached.path.metadata().is_ok_and(|file| file.len() > 0).then_some(cached.path)
}

fn make_archive(context: &BuildContext) -> Result<Vec<u8>, SandboxError> {
    const ARCHIVE: &str = "javac.jsa";
    let mut sandbox = Sandbox::open(&context.toolchains.policy(context.toolchain, DISK_BYTES))?;
    let compilation = ours::compilation();
    compilation.lay_out(&mut sandbox)?;
    let mut javac = compilation.command(context);
    javac.argv.push(format!("-J-XX:ArchiveClassesAtExit={ARCHIVE}"));
    if sandbox.run(&javac, b"", &GENEROUS)?.end != End::Exited(0) {
        return Ok(Vec::new());
    }
    Ok(sandbox.take_file(Area::Work, ARCHIVE)?.unwrap_or_default())
}
