//! What this machine's compiler can do, learnt once a run, and the command that builds a program.

use std::sync::{Arc, Mutex, PoisonError};

use super::sources::CompiledFiles;
use crate::language::toolchain::on_path;
use crate::language::{BuildContext, BuildError, OURS, PROGRAM};
use crate::model::Language;
use crate::sandbox::{Area, End, Exit, SandboxError};

const RUNTIME: &str = ".gradewright/runtime.o";

/// Each is dropped if the compiler does not know it.
const WISHES: &[&str] = &[
    // An uninitialised variable gives the same mark every time.
    "-ftrivial-auto-var-init=zero",
    // Running off the end of a function that should return a value goes on, as it did for the student.
    "-fno-unreachable-traps",
    "-fno-strict-return",
];

/// Newer compilers reject what older ones only warn about.
const OLD_C: &[&str] = &[
    "-fcommon",
    "-Wno-implicit-function-declaration",
    "-Wno-implicit-int",
    "-Wno-int-conversion",
    "-Wno-incompatible-pointer-types",
    "-Wno-return-type",
    "-Wno-return-mismatch",
];

const LINUX_LINKING: &[&str] = &[
    "-no-pie",
    "-Wl,--wrap=getchar,--wrap=_ZNSi3getEv",
    "-Wl,--wrap=system,--wrap=sleep,--wrap=usleep,--wrap=nanosleep",
];

#[derive(Clone)]
pub struct Compiler {
    /// Those that decide what code means, and so must match a precompiled header's.
    pub flags: Vec<String>,
    /// Emptied, for the whole run, if it fails where the default linker works.
    quick_linker: Arc<Mutex<Vec<String>>>,
    runtime: Vec<u8>,
}

/// For C, then C++.
#[derive(Default)]
struct Compilers([Mutex<Option<Compiler>>; 2]);

pub fn strings(words: &[&str]) -> Vec<String> {
    words.iter().map(|&word| word.to_owned()).collect()
}

impl Compiler {
    /// Call this before any student's file is in the sandbox: what it builds is shared.
    pub fn prepare(context: &mut BuildContext) -> Result<Self, BuildError> {
        let shared = context.toolchains.shared::<Compilers>();
        let slot = &shared.0[usize::from(context.program.language == Language::Cpp)];
        let mut known = slot.lock().unwrap_or_else(PoisonError::into_inner);
        match &*known {
            Some(compiler) => context.put(RUNTIME, &compiler.runtime).map(|()| compiler.clone()),
            None => Ok(known.insert(Self::learn(context)?).clone()),
        }
    }

    fn learn(context: &mut BuildContext) -> Result<Self, BuildError> {
        let source = format!("{OURS}/runtime.c");
        context.put(&source, include_str!("runtime/runtime.c"))?;
        let mut wishes = WISHES.to_vec();
        loop {
            let rest = ["-pipe", "-w", "-fPIC", "-c", "-x", "c", &source, "-o", RUNTIME];
            let exit = context.compile(&context.tool(Area::Program, wishes.iter().chain(&rest).copied()))?;
            if exit.end == End::Exited(0) {
                break;
            }
            let (complaint, before) = (String::from_utf8_lossy(&exit.stderr), wishes.len());
            wishes.retain(|wish| !complaint.contains(wish.split('=').next().unwrap_or(wish)));
            if wishes.len() == before {
                let (compiler, why) =
                    (context.toolchain.program.display(), crate::text::excerpt(&complaint, 4));
                return Err(SandboxError(format!("{compiler} cannot compile a plain C file: {why}")).into());
            }
        }
        let runtime =
            context.sandbox.take(Area::Program, RUNTIME)?.pop().map(|(_, bytes)| bytes).unwrap_or_default();
        let mut flags = strings(&wishes);
        flags.extend(strings(&["-O0", "-pipe", "-fsigned-char", "-fdiagnostics-color=never"]));
        if cfg!(target_os = "linux") {
            // Lines only, in a version that every linker takes.
            flags.extend(strings(&["-gdwarf-4", "-g1", "-gz=none"]));
        }
        flags.extend(strings(if context.program.language == Language::C {
            OLD_C
        } else {
            &["-w", "-std=gnu++17"]
        }));
        Ok(Self { flags, quick_linker: Arc::new(Mutex::new(quick_linker())), runtime })
    }

    pub fn quick_linker(&self) -> Vec<String> {
        self.quick_linker.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    pub fn give_up_quick_linker(&self) {
        self.quick_linker.lock().unwrap_or_else(PoisonError::into_inner).clear();
    }

    pub fn build(
        &self,
        context: &mut BuildContext,
        units: &CompiledFiles,
        more: &[String],
    ) -> Result<Exit, BuildError> {
        let mut arguments = [&self.flags[..], more, &units.flags].concat();
        arguments.extend(strings(&["-x", if context.program.language == Language::C { "c" } else { "c++" }]));
        // With the dot, no name can pass for an option.
        arguments.extend(units.paths(context).map(|path| format!("./{path}")));
        arguments.extend(strings(&["-x", "none", RUNTIME, "-o", PROGRAM, "-lm"]));
        if cfg!(target_os = "linux") {
            arguments.extend(strings(LINUX_LINKING));
        } else if cfg!(windows) {
            arguments.extend(strings(&["-static", "-Wl,--stack,8388608"]));
        }
        context.compile(&context.tool(Area::Program, arguments))
    }
}

/// The default linker takes longer than compiling a small C program does.
fn quick_linker() -> Vec<String> {
    // Not mold, which does not run in the sandbox.
    let linkers: [(&str, &[&str]); 2] =
        [("ld.gold", &["-fuse-ld=gold"]), ("ld.lld", &["-fuse-ld=lld", "-Wl,--threads=1"])];
    let is_usable =
        |name: &str| cfg!(target_os = "linux") && on_path(&[name]).is_some_and(|it| it.starts_with("/usr"));
    linkers.iter().find(|(name, _)| is_usable(name)).map(|(_, flags)| strings(flags)).unwrap_or_default()
}
