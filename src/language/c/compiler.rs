//! What this machine's compiler can do, learnt once a run, and the command that builds a program.

use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

use super::objects;
use super::sources::{CompiledFiles, HARNESS_HEADERS};
use crate::language::toolchain::on_path;
use crate::language::{BuildContext, BuildError, OURS, PROGRAM};
use crate::model::Language;
use crate::sandbox::{Area, End, Exit, SandboxError};

const RUNTIME: &str = ".gradewright/runtime.o";
const RUNTIME_SOURCE: &str = concat!(
    include_str!("runtime/runtime.c"),
    include_str!("runtime/probe.c"),
    include_str!("runtime/serve.c"),
    include_str!("runtime/start.c"),
);
const HARNESS: &str = ".gradewright/harness.o";
const HARNESS_PARTS: &[(&str, &str)] = &[
    ("wire.h", include_str!("runtime/harness/wire.h")),
    ("values.h", include_str!("runtime/harness/values.h")),
];

/// An uninitialised variable gives the same mark every time.
const ZERO_VARIABLES: &str = "-ftrivial-auto-var-init=zero";

/// Each is dropped if the compiler does not know it.
const OPTIONAL_FLAGS: &[&str] = &[
    ZERO_VARIABLES,
    // Running off the end of a function that should return a value goes on, as it did for the student.
    "-fno-unreachable-traps",
    "-fno-strict-return",
];

/// Newer compilers reject what older ones only warn about.
const OLD_C: &[&str] = &[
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

/// The compiler as one build uses it.
#[derive(Clone)]
pub struct Compiler {
    language: Language,
    known: Known,
    pub course_flags: Vec<String>,
    /// Ours and the course's, in the `Program` area.
    objects: Vec<String>,
    /// One of the course's objects has a `main`, which must give way to ours.
    has_second_main: bool,
    /// No harness or driver is compiled with it, so every warning is the student's.
    is_whole_program: bool,
}

/// What is the same for every build.
#[derive(Clone)]
struct Known {
    optional_flags: Vec<String>,
    /// Emptied, for the whole run, if it fails where the default linker works.
    quick_linker: Arc<Mutex<Vec<String>>>,
    runtime: Vec<u8>,
    /// Compiled when the first bare function needs it.
    harness: Option<Vec<u8>>,
}

/// For C, then C++.
#[derive(Default)]
struct Compilers([Mutex<Option<Known>>; 2]);

pub fn strings(words: &[&str]) -> Vec<String> {
    words.iter().map(|&word| word.to_owned()).collect()
}

impl Known {
    fn learn(context: &mut BuildContext) -> Result<Self, BuildError> {
        let mut optional_flags = strings(OPTIONAL_FLAGS);
        loop {
            match compile_ours(context, &optional_flags, RUNTIME_SOURCE, RUNTIME)? {
                Ok(runtime) => {
                    let quick_linker = Arc::new(Mutex::new(quick_linker()));
                    return Ok(Self { optional_flags, quick_linker, runtime, harness: None });
                }
                Err(complaint) => {
                    let before = optional_flags.len();
                    optional_flags.retain(|flag| !complaint.contains(flag.split('=').next().unwrap_or(flag)));
                    if optional_flags.len() == before {
                        return Err(cannot_compile(context, "a plain C file", &complaint));
                    }
                }
            }
        }
    }
}

/// The object file of some C of ours, or the compiler's complaint.
fn compile_ours(
    context: &mut BuildContext,
    flags: &[String],
    text: &str,
    object: &str,
) -> Result<Result<Vec<u8>, String>, BuildError> {
    let source = object.replace(".o", ".c");
    context.put(&source, text)?;
    let rest = strings(&["-pipe", "-w", "-fPIC", "-c", "-x", "c", &source, "-o", object]);
    let exit = context.compile(&context.tool(Area::Program, [flags, &rest].concat()))?;
    if exit.end != End::Exited(0) {
        return Ok(Err(String::from_utf8_lossy(&exit.stderr).into_owned()));
    }
    Ok(Ok(context.sandbox.take_file(Area::Program, object)?.unwrap_or_default()))
}

fn compile_harness(context: &mut BuildContext) -> Result<Vec<u8>, BuildError> {
    for (name, text) in HARNESS_HEADERS.iter().chain(HARNESS_PARTS) {
        context.put(&format!("{OURS}/{name}"), text)?;
    }
    let compiled = compile_ours(context, &[], include_str!("runtime/harness/harness.c"), HARNESS)?;
    compiled.map_err(|complaint| cannot_compile(context, "the grader's harness", &complaint))
}

pub fn cannot_compile(context: &BuildContext, what: &str, complaint: &str) -> BuildError {
    let (compiler, why) = (context.toolchain.program.display(), crate::text::excerpt(complaint, 4));
    SandboxError(format!("{compiler} cannot compile {what}: {}", context.listing().strip(&why))).into()
}

impl Compiler {
    /// Call this before any student's file is in the sandbox: what it builds is shared.
    pub fn prepare(context: &mut BuildContext) -> Result<Self, BuildError> {
        let language = context.program.language;
        let course_flags = context.task.build_flags.get(&language).cloned().unwrap_or_default();
        refuse_sanitizers(&course_flags, language)?;
        let shared = context.toolchains.shared::<Compilers>();
        let slot = &shared.0[usize::from(language == Language::Cpp)];
        let mut slot = slot.lock().unwrap_or_else(PoisonError::into_inner);
        let known = match &mut *slot {
            Some(known) => known,
            None => slot.insert(Known::learn(context)?),
        };
        context.put(RUNTIME, &known.runtime)?;
        let mut objects = strings(&[RUNTIME]);
        if context.binding().is_some() {
            let harness = match &known.harness {
                Some(harness) => harness,
                None => known.harness.insert(compile_harness(context)?),
            };
            context.put(HARNESS, harness)?;
            objects.push(HARNESS.to_owned());
        }
        objects.extend(objects::put(context)?);
        Ok(Self {
            language,
            known: known.clone(),
            course_flags,
            objects,
            is_whole_program: context.function().is_none(),
            has_second_main: context.function().is_some() && objects::have_main(&context.task.provided),
        })
    }

    /// For C files that are tried as C++. `None` if the course's flags hold them to being C.
    pub fn as_cpp(&self) -> Option<Self> {
        let is_strict =
            |flag: &String| ["-std", "-ansi", "-pedantic", "-Werror"].iter().any(|it| flag.starts_with(it));
        let is_allowed = self.language == Language::C && !self.course_flags.iter().any(is_strict);
        is_allowed.then(|| Self { language: Language::Cpp, ..self.clone() })
    }

    /// Those of ours that decide what code means, and so must match a precompiled header's.
    pub fn flags(&self) -> Vec<String> {
        let mut flags = self.known.optional_flags.clone();
        flags.extend(strings(&["-O0", "-pipe", "-fsigned-char", "-fdiagnostics-color=never"]));
        if cfg!(target_os = "linux") {
            // Lines only, in a version that every linker takes.
            flags.extend(strings(&["-gdwarf-4", "-g1", "-gz=none"]));
        }
        let minds_warnings = self.course_flags.iter().any(|flag| flag.starts_with("-Werror"));
        // A `-Wno-` flag beats a later `-Wall`, so it would pass what the course's own build refuses.
        let is_strict = self.is_whole_program && self.course_flags.iter().any(|flag| flag == "-Werror");
        if self.language == Language::C && !is_strict {
            flags.extend(strings(OLD_C));
        }
        flags.extend(strings(match self.language {
            Language::C => &["-fcommon"],
            _ if minds_warnings => &["-std=gnu++17"],
            _ => &["-w", "-std=gnu++17"],
        }));
        flags
    }

    pub fn zeroes_variables(&self) -> bool {
        let mut flags = self.known.optional_flags.iter().chain(&self.course_flags);
        flags
            .rfind(|flag| flag.starts_with("-ftrivial-auto-var-init"))
            .is_some_and(|flag| flag == ZERO_VARIABLES)
    }

    /// Links this object too. It comes last, so that the student's variables lie as they would without it.
    pub fn with_object(&self, object: &Path) -> Self {
        let mut compiler = self.clone();
        compiler.objects.push(object.display().to_string());
        compiler
    }

    pub fn quick_linker(&self) -> Vec<String> {
        self.known.quick_linker.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    pub fn give_up_quick_linker(&self) {
        self.known.quick_linker.lock().unwrap_or_else(PoisonError::into_inner).clear();
    }

    pub fn build(
        &self,
        context: &mut BuildContext,
        units: &CompiledFiles,
        more: &[String],
    ) -> Result<Exit, BuildError> {
        let mut arguments = [&self.flags()[..], more, &units.flags].concat();
        if !context.program.sites.is_empty() {
            // After any precompiled header, which must come first.
            context.put(&format!("{OURS}/probe.h"), include_str!("runtime/probe.h"))?;
            arguments.extend(["-include".to_owned(), format!("{OURS}/probe.h")]);
        }
        arguments.extend(strings(&["-x", if self.language == Language::C { "c" } else { "c++" }]));
        // With the dot, no name can pass for an option.
        arguments.extend(units.paths(context).map(|path| format!("./{path}")));
        arguments.extend(strings(&["-x", "none"]));
        if !more.iter().any(|flag| flag == "-fsyntax-only") {
            arguments.extend_from_slice(&self.objects);
        }
        // Last, so that they overrule ours, and so that a library follows what uses it.
        arguments.extend_from_slice(&self.course_flags);
        arguments.extend(strings(&["-o", PROGRAM, "-lm"]));
        if self.has_second_main {
            arguments.push("-Wl,--allow-multiple-definition".to_owned());
        }
        if cfg!(target_os = "linux") {
            arguments.extend(strings(LINUX_LINKING));
        } else if cfg!(windows) {
            arguments.extend(strings(&["-static", "-Wl,--stack,8388608"]));
        }
        context.compile(&context.tool(Area::Program, arguments))
    }
}

/// These reserve terabytes as they start. Linux counts that against our limit, so every program would crash.
fn refuse_sanitizers(course_flags: &[String], language: Language) -> Result<(), SandboxError> {
    let lists = course_flags.iter().filter_map(|flag| flag.strip_prefix("-fsanitize="));
    let is_greedy = |name: &&str| ["address", "hwaddress", "leak", "memory", "thread"].contains(name);
    match lists.flat_map(|list| list.split(',')).find(is_greedy) {
        Some(name) if cfg!(target_os = "linux") => Err(SandboxError(format!(
            "-fsanitize={name} cannot run under a memory limit. Take it out of `build.flags.{}`",
            language.id()
        ))),
        _ => Ok(()),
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
