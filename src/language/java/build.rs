//! Compiles a Java program, and lays out its classes with our launcher.

use std::collections::{HashMap, HashSet};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::time::Duration;

use super::class_file::ClassFile;
use super::errors::{self, Crashes};
use super::javac::{Compilation, Compiled, PATH_SEPARATOR};
use super::jvm::{LARGE_PAGES, java_command};
use super::layout::{self, JavaFile};
use super::{compiler, harness, ours, state};
use crate::language::{BuildContext, BuildError, Built};
use crate::model::{Ending, Language, path};
use crate::sandbox::{Area, Command, Exit, Files, SandboxError};
use crate::source::Root;

/// For a student's JVM, which seldom lives long enough to repay fresh memory or early compiling.
const SHORT_RUN_FLAGS: [&str; 3] = ["-Xms32m", "-Xmn4m", "-XX:CompileThresholdScaling=5"];

pub fn build(context: &mut BuildContext) -> Result<Box<dyn Built>, BuildError> {
    let runtime = ours::classes(context)?.files;
    let units = layout::units(context.program);
    let mut student = compilation(context, &units);
    let is_probe = |(path, _): &(String, Vec<u8>)| path == "gradewright/Probe.class";
    if !context.program.sites.is_empty() {
        student.classes.extend(runtime.iter().filter(|class| is_probe(class)).cloned());
    }
    student.classes = compile(context, &units, &mut student)?;
    // The launcher's own copy is the one that knows whether to trace.
    student.classes.retain(|class| !is_probe(class));
    let files = source_files(context, &units, &student.classes);
    let owner = owner(context, &units, &student.classes);
    let main = harness::main_class(context, &runtime, &student, &owner)?;

    for (path, bytes) in runtime.iter() {
        context.put(&format!("runtime/{path}"), bytes)?;
    }
    let is_warm = put_hooked(context, &[student.classes, main.added].concat())?;
    let mut class_path = vec![context.path("classes")];
    for (path, bytes) in &student.jars {
        context.put(path, bytes)?;
        class_path.push(context.path(path));
    }

    let heap = context.task.limits.memory_mb.max(32);
    let mut flags = Vec::from(SHORT_RUN_FLAGS.map(String::from));
    flags.push(format!("-Xmx{heap}m"));
    let work = context.sandbox.path(Area::Work).display();
    flags.extend([format!("-Djava.io.tmpdir={work}"), format!("-Duser.home={work}")]);
    flags.extend(student.flags.into_iter().filter(|flag| flag == "--enable-preview"));
    if let Some(function) = context.function() {
        flags.push(format!("-Dgradewright.class={owner}"));
        flags.push(format!("-Dgradewright.function={}", function.name));
        flags.push(format!("-Dgradewright.prints={}", context.function_prints()));
    } else if expects_a_keyboard(context) {
        flags.push("-Dgradewright.keyboard=true".to_owned());
    }
    let mut warm_flags = flags.clone();
    warm_flags.push(LARGE_PAGES.to_owned());
    if context.function().is_none() && mentions(context, "Scanner(") {
        warm_flags.push("-Dgradewright.scanner=true".to_owned());
    }
    let launch = |start: &str, flags: Vec<String>| {
        let ours = [
            "-cp",
            &context.path("runtime"),
            "gradewright.Launcher",
            start,
            &class_path.join(PATH_SEPARATOR),
            &main.name,
        ];
        java_command(context, flags.into_iter().chain(ours.map(String::from)).chain(main.arguments.clone()))
    };
    let crashes =
        Crashes { listing: context.listing(), files, signature_mismatch: context.signature_mismatch() };
    let warm = is_warm.then(|| launch("warm", warm_flags));
    Ok(Box::new(Launch { cold: launch("cold", flags), warm, crashes }))
}

/// Whether input may come a line at a time. Code that asks how much is ready, or reads a block, wants it all.
fn expects_a_keyboard(context: &BuildContext) -> bool {
    !["available(", "ready(", ".read("].iter().any(|text| mentions(context, text))
}

/// Whether a file that the program needs holds this text.
fn mentions(context: &BuildContext, text: &str) -> bool {
    let program = context.program;
    let needed = program.outline.files_needed(program.root);
    needed.iter().any(|&file| program.sources[file].text.contains(text))
}

/// The student's sources, with the course's jars, classes and flags.
fn compilation(context: &BuildContext, units: &[JavaFile]) -> Compilation {
    let mut compilation = Compilation::default();
    compilation.flags.extend(context.task.build_flags.get(&Language::Java).into_iter().flatten().cloned());
    for unit in units {
        let list = if unit.is_needed { &mut compilation.sources } else { &mut compilation.optional_sources };
        list.push((unit.path.clone(), context.program.sources[unit.source].text.clone()));
    }
    for file in &context.task.provided {
        let ending = path::ending(&file.path);
        if ending == "jar" {
            // A warm compiler keeps a jar open, so one name must always mean the same contents.
            let hash = BuildHasherDefault::<DefaultHasher>::default().hash_one(&file.bytes);
            compilation.jars.push((format!("jars/{hash:x}.jar"), file.bytes.clone()));
        } else if ending == "class"
            && let Some(name) = ClassFile::parse(&file.bytes).and_then(|class| class.name())
        {
            compilation.classes.push((format!("{name}.class"), file.bytes.clone()));
        }
    }
    compilation
}

/// Errors are those of the code as it was written. It is then compiled again if the case sets its state.
fn compile(
    context: &mut BuildContext,
    units: &[JavaFile],
    compilation: &mut Compilation,
) -> Result<Files, BuildError> {
    let classes = match compiler::compile(context, compilation)? {
        Compiled::Classes(classes) => classes,
        Compiled::Refused(messages) => return Err(errors::refused(context, units, &messages)),
    };
    let mut is_rewritten = false;
    for (_, text) in compilation.sources.iter_mut().chain(&mut compilation.optional_sources) {
        if let Some(rewritten) = context.binding().and_then(|binding| state::rewrite(text, binding)) {
            (*text, is_rewritten) = (rewritten, true);
        }
    }
    if !is_rewritten {
        return Ok(classes.to_vec());
    }
    compilation.flags.retain(|flag| flag != "-Werror");
    match compiler::compile(context, compilation)? {
        Compiled::Classes(classes) => Ok(classes.to_vec()),
        Compiled::Refused(messages) => {
            let said = messages.lines().next().and_then(|line| line.split_once("error: "));
            let said = said.map_or("", |(_, error)| error);
            Err(SandboxError(format!("the grader could not put the case's state into this code: {said}"))
                .into())
        }
    }
}

fn class_name(path: &str) -> String {
    path.trim_end_matches(".class").replace('/', ".")
}

/// The class that holds `main` or the function.
fn owner(context: &BuildContext, units: &[JavaFile], classes: &Files) -> String {
    let outline = &context.program.outline;
    let function = match context.program.root {
        Root::Function(function) => Some(function),
        Root::Entry(entry) => outline.entries[entry].function,
    };
    let named = function.and_then(|function| outline.functions[function].owner.clone());
    let compiled = named.filter(|name| classes.iter().any(|(path, _)| class_name(path) == *name));
    let of_the_file = || units.first().map(|unit| class_name(&format!("{}{}", unit.package, unit.name)));
    compiled.or_else(of_the_file).unwrap_or_default()
}

fn source_files(context: &BuildContext, units: &[JavaFile], classes: &Files) -> HashMap<String, String> {
    let file_of = |(path, bytes): &(String, Vec<u8>)| {
        let name = ClassFile::parse(bytes)?.source_file()?.strip_suffix(".java")?;
        let package = &path[..path.rfind('/').map_or(0, |slash| slash + 1)];
        let unit = units.iter().find(|unit| unit.package == package && unit.name == name)?;
        Some((class_name(path), context.program.sources[unit.source].path.clone()))
    };
    classes.iter().filter_map(file_of).collect()
}

/// Lays out the classes, and says whether all of them can run warm.
fn put_hooked(context: &mut BuildContext, classes: &Files) -> Result<bool, BuildError> {
    let own: HashSet<&str> = classes.iter().map(|(path, _)| path.trim_end_matches(".class")).collect();
    let mut is_warm = true;
    for (path, bytes) in classes {
        let class = ClassFile::parse(bytes);
        let hooked = class.as_ref().and_then(ClassFile::hooked);
        is_warm &=
            hooked.is_some() && class.is_some_and(|class| class.can_run_warm(|name| own.contains(name)));
        context.put(&format!("classes/{path}"), hooked.as_ref().unwrap_or(bytes))?;
    }
    Ok(is_warm)
}

struct Launch {
    cold: Command,
    warm: Option<Command>,
    crashes: Crashes,
}

impl Built for Launch {
    fn cold(&self) -> Command {
        self.cold.clone()
    }

    fn warm(&self) -> Option<Command> {
        self.warm.clone()
    }

    fn can_reload(&self) -> bool {
        true
    }

    fn overhead_bytes(&self) -> u64 {
        384 << 20
    }

    /// The first stream, record and `printf` together have been seen to take half of this.
    fn loading_time(&self) -> Duration {
        Duration::from_millis(150)
    }

    fn ending(&self, exit: &mut Exit) -> Ending {
        self.crashes.ending(exit)
    }
}
