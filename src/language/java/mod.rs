//! Java: one `javac` for many students, one JVM for a submission, and one class loader for a case.

mod class_file;
mod compiler;
mod errors;
mod layout;

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use self::class_file::ClassFile;
use self::compiler::{Compiled, Files};
use self::errors::Crashes;
use self::layout::Unit;
use super::toolchain::{all_on_path, installation, real_path};
use super::{Adapter, BuildContext, BuildError, Built, Missing, Toolchain, shims, signature};
use crate::model::{Ending, Language};
use crate::sandbox::{Area, Command, Exit};
use crate::source::{Function, Root};

/// The same for every JVM, warm or cold: quick to start, and blind to the machine's locale.
const JVM_FLAGS: &[&str] = &[
    "-XX:+IgnoreUnrecognizedVMOptions",
    "-XX:+UseSerialGC",
    "-XX:TieredStopAtLevel=1",
    "-XX:-UsePerfData",
    "-XX:-OmitStackTraceInFastThrow",
    "-Xshare:auto",
    // Moving the archive of classes to a random address rewrites every page of it.
    "-XX:+UnlockDiagnosticVMOptions",
    "-XX:ArchiveRelocationMode=0",
    "-Dfile.encoding=UTF-8",
    "-Dstdout.encoding=UTF-8",
    "-Dstderr.encoding=UTF-8",
    "-Duser.language=en",
    "-Duser.country=US",
    "-Duser.timezone=UTC",
    "-Djava.awt.headless=true",
];

/// For a student's JVM, which seldom lives long enough to repay fresh memory or early compiling.
const SHORT_RUN_FLAGS: [&str; 3] = ["-Xms32m", "-Xmn4m", "-XX:CompileThresholdScaling=5"];

/// A driver is loaded afresh for each case like the student's classes, in a package that none of them has.
const DRIVER_PACKAGE: &str = "gradewright.driver";

pub struct Java;

impl Adapter for Java {
    fn locate(&self) -> Result<Toolchain, Missing> {
        let javac = all_on_path(&["javac"]).find_map(|javac| in_a_jdk(&javac));
        let mut toolchain = Toolchain::at(&javac.ok_or_else(|| Missing::new(Language::Java))?, &["-version"]);
        // Linux distributions keep a JDK's settings elsewhere, behind links.
        let home = toolchain.program.ancestors().nth(2).unwrap_or(Path::new("")).to_owned();
        for file in ["conf/net.properties", "jre/lib/net.properties"].map(|file| real_path(&home.join(file)))
        {
            if file.is_file() && !file.starts_with(&home) {
                toolchain.readable.extend(installation(&file));
            }
        }
        Ok(toolchain)
    }

    fn time_factor(&self) -> f64 {
        2.0
    }

    fn build(&self, context: &mut BuildContext) -> Result<Box<dyn Built>, BuildError> {
        let units = layout::units(context.program);
        let driver = context.function().map(|_| context.driver(&[])).transpose()?;
        let driver =
            driver.map(|text| format!("package {DRIVER_PACKAGE}; import gradewright.Student; {text}"));
        let driver_class = driver.as_deref().and_then(|text| layout::declared(text).1).unwrap_or("Driver");
        let ours = compiler::ours(
            context,
            driver.as_deref().map(|text| (format!("ours/{driver_class}.java"), text)),
        )?;
        let mut classes = compile(context, &units)?;
        if context.function().is_some_and(|function| !has_the_parameters(context, function)) {
            return Err(context.broken(context.signature_mismatch()));
        }
        let files = source_files(context, &units, &classes);
        let owner = owner(context, &units, &classes);

        for (path, bytes) in ours.iter() {
            if path.starts_with(&DRIVER_PACKAGE.replace('.', "/")) {
                classes.push((path.clone(), bytes.clone()));
            } else {
                context.put(&format!("runtime/{path}"), bytes)?;
            }
        }
        let is_warm = put_hooked(context, &classes)?;

        let heap = context.task.limits.memory_mb.max(32);
        let mut flags = Vec::from(SHORT_RUN_FLAGS.map(String::from));
        flags.push(format!("-Xmx{heap}m"));
        let work = context.sandbox.path(Area::Work).display();
        flags.extend([format!("-Djava.io.tmpdir={work}"), format!("-Duser.home={work}")]);
        let mut main_class = owner.clone();
        if let Some(function) = context.function() {
            main_class = format!("{DRIVER_PACKAGE}.{driver_class}");
            flags.push(format!("-Dgradewright.class={owner}"));
            flags.push(format!("-Dgradewright.function={}", function.name));
            flags.push(format!("-Dgradewright.prints={}", context.function_prints()));
        }
        let launch = |start: &str| {
            let ours = [
                "-cp",
                &context.path("runtime"),
                "gradewright.Launcher",
                start,
                &context.path("classes"),
                &main_class,
            ];
            java_command(
                context,
                flags.iter().cloned().chain(ours.map(String::from)).chain(context.arguments.to_vec()),
            )
        };
        let crashes =
            Crashes { listing: context.listing(), files, signature_mismatch: context.signature_mismatch() };
        Ok(Box::new(Launch { cold: launch("cold"), warm: is_warm.then(|| launch("warm")), crashes }))
    }
}

/// The `javac` inside a JDK that this one stands for. macOS and Oracle's installer put stand-ins on `PATH`.
fn in_a_jdk(javac: &Path) -> Option<PathBuf> {
    let javac = real_path(javac);
    let has_home = |javac: &Path| javac.ancestors().nth(2).is_some_and(|home| home.join("lib").is_dir());
    if cfg!(target_os = "macos") && javac.starts_with("/usr/bin") {
        return Some(Path::new(&shims::ask(Path::new("/usr/libexec/java_home"), &[])?).join("bin/javac"));
    }
    (cfg!(windows) || has_home(&javac)).then_some(javac).filter(|javac| java_beside(javac).is_file())
}

fn java_beside(javac: &Path) -> PathBuf {
    javac.with_file_name(format!("java{}", std::env::consts::EXE_SUFFIX))
}

/// Where `/proc` is closed, the loader cannot find the JDK's libraries from the program's own path.
fn environment(context: &BuildContext) -> Vec<(String, String)> {
    let home = context.toolchain.program.ancestors().nth(2).filter(|_| cfg!(target_os = "linux"));
    home.map(|home| ("LD_LIBRARY_PATH".to_owned(), home.join("lib").display().to_string()))
        .into_iter()
        .collect()
}

fn java_command(context: &BuildContext, arguments: impl IntoIterator<Item = String>) -> Command {
    let mut command =
        context.tool(Area::Work, JVM_FLAGS.iter().map(|&flag| flag.to_owned()).chain(arguments));
    command.argv[0] = java_beside(&context.toolchain.program).to_string_lossy().into_owned();
    command.env = environment(context);
    command
}

fn compile(context: &mut BuildContext, units: &[Unit]) -> Result<Files, BuildError> {
    let program = context.program;
    let files = |is_needed: bool| -> Vec<(&str, &str)> {
        let units = units.iter().filter(|unit| unit.is_needed == is_needed);
        units.map(|unit| (unit.path.as_str(), program.sources[unit.source].text.as_str())).collect()
    };
    match compiler::compile(context, &files(true), &files(false))? {
        Compiled::Classes(classes) => Ok(classes),
        Compiled::Refused(messages) => Err(errors::refused(context, units, &messages)),
    }
}

/// Whether the function, or an overload of it, takes as many arguments as the driver passes.
fn has_the_parameters(context: &BuildContext, function: &Function) -> bool {
    let overloads = context.program.outline.functions.iter();
    let mut overloads =
        overloads.filter(|other| other.name == function.name && other.owner == function.owner);
    overloads.any(|overload| signature::fits(context.task, Language::Java, overload))
}

fn class_name(path: &str) -> String {
    path.trim_end_matches(".class").replace('/', ".")
}

/// The class that holds `main` or the function.
fn owner(context: &BuildContext, units: &[Unit], classes: &Files) -> String {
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

fn source_files(context: &BuildContext, units: &[Unit], classes: &Files) -> HashMap<String, String> {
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

    fn overhead_bytes(&self) -> u64 {
        384 << 20
    }

    fn ending(&self, exit: &mut Exit) -> Ending {
        self.crashes.ending(exit)
    }
}
