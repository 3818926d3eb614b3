//! Lays out a Python program with our launcher, and checks its syntax.

use std::path::Path;

use serde_json::json;

use super::errors::{self, advice};
use super::imports::Imports;
use super::{harness, ours};
use crate::language::crash::{Crash, CrashKind};
use crate::language::{BuildContext, BuildError, Built, SourceListing, Start, limits};
use crate::model::{Ending, Language, path};
use crate::sandbox::{Area, Command, End, Exit, SandboxError};

/// Enough for the deep recursion that `sys.setrecursionlimit` allows.
const STACK_BYTES: u64 = 64 << 20;
/// Signs of something that prints only when it is freed, such as a file that is left open.
const HOLDERS: [&str; 5] = ["open", "TextIO", "Writer", "__del__", "finally"];

pub fn build(context: &mut BuildContext) -> Result<Box<dyn Built>, BuildError> {
    for source in &context.program.sources {
        context.put(&source.path, without_coding_line(&source.text))?;
    }
    let launcher = ours::put(context)?;
    harness::put_driver(context)?;
    let script = Script::new(context, launcher);
    script.check(context)?;
    Ok(Box::new(script))
}

/// The text is UTF-8 by now, whatever its first lines say that it was saved in.
fn without_coding_line(text: &str) -> String {
    let lines = text.split_inclusive('\n').enumerate();
    let is_declaration = |number: usize, line: &str| number < 2 && line.trim_start().starts_with('#');
    lines
        .map(
            |(number, line)| {
                if is_declaration(number, line) { line.replace("coding", "CODING") } else { line.to_owned() }
            },
        )
        .collect()
}

struct Script {
    /// The interpreter and the launcher, before the launcher's own arguments.
    launcher: Command,
    /// What the launcher is to run, as a Python literal.
    job: String,
    arguments: Vec<String>,
    listing: SourceListing,
    looks_beside_itself: bool,
    raises_depth_limit: bool,
}

impl Script {
    fn new(context: &BuildContext, launcher: String) -> Self {
        let program = context.program;
        let main = &program.main_file().path;
        let imports = Imports::of(program);
        let mentions = |word: &str| imports.sources.iter().any(|source| source.text.contains(word));
        let looks_beside_itself = mentions("__file__") || mentions("sys.path[0]");
        let bounds = limits::for_case(&context.task.limits, Language::Python);
        let shown = |folder: &str| match looks_beside_itself {
            true => context.sandbox.path(Area::Work).to_string_lossy().into_owned(),
            false => context.path(folder),
        };
        let is_concurrent = imports.is_concurrent() || mentions("fork(");
        let package = imports.package.iter().flat_map(|(top, name)| [context.path(top), name.clone()]);
        let mut job = json!({
            "main": context.path(main),
            "folders": imports.folders.iter().map(|folder| context.path(folder)).collect::<Vec<_>>(),
            "helpers": imports.certain.iter().map(|source| context.path(&source.path)).collect::<Vec<_>>(),
            "own_modules": imports.own,
            "other_modules": imports.other,
            "slips": imports.slips(&program.sources, &context.task.keywords),
            "shown_main": Path::new(&shown(path::folder(main))).join(path::file_name(main)).to_string_lossy(),
            "shown_folder": shown(imports.folders[0]),
            "package": package.collect::<Vec<_>>(),
            "holds_files": u8::from(HOLDERS.iter().any(|word| mentions(word))),
            "cpu_seconds": bounds.cpu.as_secs_f64(),
            "longest_pause": if is_concurrent { 0.0 } else { bounds.wall.as_secs_f64() },
            "deepest": if mentions("setrecursionlimit") { bounds.memory_bytes >> 10 } else { 0 },
        });
        let sites = program
            .sites
            .iter()
            .map(|it| json!([context.path(&it.file), it.name, it.lines[0], it.parameters]));
        job["sites"] = sites.collect();
        harness::describe(context, &mut job);
        // `site` is slow where many packages are installed, so the launcher runs it only when one is needed.
        let mut flags = Vec::from(["-S", "-s", "-B", "-X", "utf8"].map(String::from));
        flags.extend(context.task.build_flags.get(&Language::Python).into_iter().flatten().cloned());
        flags.push(launcher);
        let mut launcher = context.tool(Area::Work, flags);
        let settings = [
            ("PYTHONHASHSEED", "0"),
            ("USER", "student"),
            // Links once in the server what each fork would otherwise link for itself.
            ("LD_BIND_NOW", "1"),
            ("MPLBACKEND", "Agg"),
            ("OPENBLAS_NUM_THREADS", "1"),
            ("OMP_NUM_THREADS", "1"),
        ];
        launcher.env.extend(settings.map(|(name, value)| (name.to_owned(), value.to_owned())));
        launcher.stack_bytes = STACK_BYTES;
        Self {
            launcher,
            job: job.to_string(),
            arguments: context.arguments.to_vec(),
            listing: context.listing(),
            looks_beside_itself,
            raises_depth_limit: mentions("setrecursionlimit"),
        }
    }

    fn command(&self, mode: &str) -> Command {
        let mut command = self.launcher.clone();
        command.argv.extend([mode.to_owned(), self.job.clone()]);
        command.argv.extend_from_slice(&self.arguments);
        command
    }

    /// Compiles the sources. The server does so before it is ready, which saves a start of the interpreter.
    fn check(&self, context: &mut BuildContext) -> Result<(), BuildError> {
        let fits = context.fits_driver();
        let bounds = limits::for_server(&limits::for_case(&context.task.limits, Language::Python));
        if fits
            && context.start == Start::Warm
            && (context.sandbox.has_server()
                || context.sandbox.start_server(&self.command("serve"), &bounds)?)
        {
            return Ok(());
        }
        let mut exit = context.compile(&self.command("check"))?;
        match Crash::take(&mut exit, &self.listing) {
            Some(crash) if crash.kind == CrashKind::Driver => Err(SandboxError(crash.message).into()),
            Some(crash) => Err(context.broken(crash.diagnostic(&self.listing, advice(&crash.message)))),
            None if exit.end != End::Exited(0) => {
                let said = String::from_utf8_lossy(&exit.stderr);
                Err(SandboxError(format!(
                    "Python did not start: {}",
                    said.trim().lines().last().unwrap_or_default()
                ))
                .into())
            }
            None if !fits => Err(context.broken(context.signature_mismatch())),
            None => Ok(()),
        }
    }
}

impl Built for Script {
    fn cold(&self) -> Command {
        self.command("run")
    }

    fn warm(&self) -> Option<Command> {
        Some(self.command("serve"))
    }

    fn can_reload(&self) -> bool {
        true
    }

    fn runs_beside_data(&self) -> bool {
        self.looks_beside_itself
    }

    fn ending(&self, exit: &mut Exit) -> Ending {
        errors::ending(exit, &self.listing, self.raises_depth_limit)
    }
}
