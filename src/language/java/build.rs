//! Compiles a Java program, and lays out its classes with our launcher.

use std::collections::{HashMap, HashSet};

use super::class_file::ClassFile;
use super::compiler::{self, Compiled, Files};
use super::errors::{self, Crashes};
use super::harness::{self, DRIVER_PACKAGE, has_the_parameters};
use super::jvm::java_command;
use super::layout::{self, JavaFile};
use crate::language::{BuildContext, BuildError, Built};
use crate::model::Ending;
use crate::sandbox::{Area, Command, Exit};
use crate::source::Root;

/// For a student's JVM, which seldom lives long enough to repay fresh memory or early compiling.
const SHORT_RUN_FLAGS: [&str; 3] = ["-Xms32m", "-Xmn4m", "-XX:CompileThresholdScaling=5"];

pub fn build(context: &mut BuildContext) -> Result<Box<dyn Built>, BuildError> {
    let units = layout::units(context.program);
    let (ours, driver_class) = harness::compile(context)?;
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

fn compile(context: &mut BuildContext, units: &[JavaFile]) -> Result<Files, BuildError> {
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

    fn overhead_bytes(&self) -> u64 {
        384 << 20
    }

    fn ending(&self, exit: &mut Exit) -> Ending {
        self.crashes.ending(exit)
    }
}
