//! JavaScript, run by node: cold as it is, and warm in a new context for each case.

mod rewrite;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

use serde_json::{Map, Value, json};

use super::crash::{self, Crash};
use super::toolchain::on_path;
use super::{
    Adapter, BuildContext, BuildError, Built, Missing, SourceListing, Start, Toolchain, limits, signature,
};
use crate::model::path;
use crate::model::{Ending, Language, Source};
use crate::sandbox::{Area, Command, End, Exit, SandboxError};
use rewrite::Module;

/// Our files' folder. No student's source lies in one whose name starts with a dot.
const OURS: &str = ".gradewright";
const SUPPLIED_PACKAGES: [&str; 2] = ["prompt-sync", "readline-sync"];
/// These would hand a case one of the server's own objects.
const NEVER_WARM: [&str; 4] = ["nodejs.util", "prepareStackTrace", "import(", "import.meta"];
/// For node's code, threads and young objects.
const OVERHEAD_BYTES: u64 = 256 << 20;

pub struct JavaScript;

impl Adapter for JavaScript {
    fn locate(&self) -> Result<Toolchain, Missing> {
        let node = on_path(&["node", "nodejs"]).ok_or_else(|| Missing::new(Language::JavaScript))?;
        Ok(Toolchain::at(&node, &["--version"]))
    }

    fn time_factor(&self) -> f64 {
        1.5
    }

    fn build(&self, context: &mut BuildContext) -> Result<Box<dyn Built>, BuildError> {
        let files = Files::needed(&context.program.sources, context.program.main_file());
        put_program(context, &files)?;
        let node = |script: &str| {
            let heap = format!("--max-old-space-size={}", context.task.limits.memory_mb);
            let mut command = context.tool(Area::Work, [heap, context.path(&format!("{OURS}/{script}"))]);
            command.argv.extend_from_slice(context.arguments);
            command
        };
        // Our loader binds imports once, which is too rough for ES modules that share variables.
        let is_plain =
            !files.is_es || context.function().is_some() || files.all.len() == 1 && !files.mention("require");
        let can_be_warm =
            context.start == Start::Warm && is_plain && !NEVER_WARM.iter().any(|word| files.mention(word));
        let mut script = Script {
            cold: node("launch.js"),
            warm: can_be_warm.then(|| node("serve.js")),
            listing: context.listing(),
        };

        // The server compiles every file before it is ready, which saves a start of node.
        let mut bounds = limits::for_server(&limits::for_case(&context.task.limits, Language::JavaScript));
        bounds.memory_bytes += OVERHEAD_BYTES;
        if let Some(server) = &script.warm {
            context.put(&format!("{OURS}/serve.js"), include_str!("serve.js"))?;
            context.put(&format!("{OURS}/context.js"), include_str!("context.js"))?;
            if !context.sandbox.start_server(server, &bounds)? {
                script.warm = None;
            }
        }
        if script.warm.is_none() {
            files.all.iter().try_for_each(|file| check(context, file.source))?;
            check_driver(context)?;
        }
        if context
            .function()
            .is_some_and(|function| !signature::fits(context.task, Language::JavaScript, function))
        {
            return Err(context.broken(context.signature_mismatch()));
        }
        Ok(Box::new(script))
    }
}

/// The main file, then those that it loads.
struct Files<'a> {
    all: Vec<File<'a>>,
    is_es: bool,
}

struct File<'a> {
    source: &'a Source,
    module: Module<'a>,
    /// The student's files that it loads, by the name that it gives them.
    requires: BTreeMap<&'a str, &'a Source>,
}

impl<'a> Files<'a> {
    fn needed(sources: &'a [Source], main: &'a Source) -> Self {
        let (mut queue, mut all) = (vec![main], Vec::new());
        while let Some(&source) = queue.get(all.len()) {
            let module = Module::parse(&source.text);
            let found = module
                .requires()
                .into_iter()
                .filter_map(|name| Some((name, resolve(sources, source, name)?)));
            let requires: BTreeMap<_, _> = found.collect();
            for &other in requires.values() {
                if !queue.contains(&other) {
                    queue.push(other);
                }
            }
            all.push(File { source, module, requires });
        }
        Self { is_es: all[0].is_es(), all }
    }

    fn mention(&self, word: &str) -> bool {
        self.all.iter().any(|file| file.source.text.contains(word))
    }
}

impl File<'_> {
    fn is_es(&self) -> bool {
        path::ending(&self.source.path) == "mjs" || self.module.is_es()
    }
}

/// The student's file that `from` means by `name`.
fn resolve<'a>(sources: &'a [Source], from: &Source, name: &str) -> Option<&'a Source> {
    if !name.starts_with('.') {
        return None;
    }
    let mut parts = Vec::new();
    for part in path::folder(&from.path).split('/').chain(name.split('/')) {
        match part {
            "" | "." => {}
            ".." => drop(parts.pop()?),
            _ => parts.push(part),
        }
    }
    let paths = ["", ".js", "/index.js"].map(|ending| format!("{}{ending}", parts.join("/")));
    // Windows and macOS forgive the wrong letter case.
    let exact = paths.iter().find_map(|path| sources.iter().find(|source| source.path == *path));
    exact.or_else(|| {
        paths.iter().find_map(|path| sources.iter().find(|source| source.path.eq_ignore_ascii_case(path)))
    })
}

/// Writes the sources, our launcher, and `job.json`, which tells the launcher what to run.
fn put_program(context: &mut BuildContext, files: &Files) -> Result<(), BuildError> {
    context.put_sources()?;
    context.put(
        "package.json",
        json!({ "type": if files.is_es { "module" } else { "commonjs" } }).to_string(),
    )?;
    for package in SUPPLIED_PACKAGES.into_iter().filter(|package| files.mention(package)) {
        context.put(&format!("node_modules/{package}/index.js"), include_str!("package.js"))?;
    }
    let function = context.function();
    let mut modules = Map::new();
    for file in &files.all {
        let code = file.module.as_common_js(file.is_es(), function.map(|function| function.name.as_str()));
        let requires: Map<_, _> = file
            .requires
            .iter()
            .map(|(name, other)| ((*name).to_owned(), context.path(&other.path).into()))
            .collect();
        modules.insert(context.path(&file.source.path), json!({ "code": code, "requires": requires }));
    }
    let driver = function.map(|_| context.path(&format!("{OURS}/driver.js")));
    if let Some(driver) = &driver {
        modules.insert(driver.clone(), json!({ "code": context.driver(&[])?, "requires": {} }));
    }
    let job = json!({
        "main": context.path(&files.all[0].source.path),
        "modules": Value::Object(modules),
        "driver": driver,
        "function": function.map(|function| &function.name),
        "owner": function.and_then(|function| function.owner.as_ref()),
        "isAsync": function.is_some_and(|function| function.signature.contains("async")),
        "functionPrints": context.function_prints(),
        "longestPause": limits::for_case(&context.task.limits, Language::JavaScript).wall.as_secs_f64() * 1000.0,
        "usesReadline": files.mention("readline"),
        "usesPromises": files.mention("promises"),
    });
    let ours = [
        ("job.json", job.to_string()),
        ("package.json", json!({ "type": "commonjs" }).to_string()),
        ("launch.js", include_str!("launch.js").to_owned()),
        ("shared.js", include_str!("shared.js").to_owned()),
    ];
    ours.iter().try_for_each(|(name, text)| context.put(&format!("{OURS}/{name}"), text))
}

/// Has node say whether the file is valid.
fn check(context: &mut BuildContext, source: &Source) -> Result<(), BuildError> {
    let exit = context.compile(&context.tool(Area::Work, ["--check", &context.path(&source.path)]))?;
    let said = String::from_utf8_lossy(&exit.stderr);
    if exit.end == End::Exited(0) {
        return Ok(());
    }
    let Some(message) =
        said.lines().rfind(|line| line.starts_with("SyntaxError") || line.starts_with("RangeError"))
    else {
        return Err(SandboxError(format!(
            "node did not start: {}",
            said.trim().lines().next().unwrap_or_default()
        ))
        .into());
    };
    let listing = context.listing();
    let location = said.lines().find_map(|line| {
        let (file, number) = line.rsplit_once(':')?;
        listing.location(file, number.parse::<usize>().ok()?.min(source.text.lines().count()))
    });
    Err(context.broken(listing.diagnostic(message, location, "")))
}

/// A fault in the exercise's driver must cost no student a mark.
fn check_driver(context: &mut BuildContext) -> Result<(), BuildError> {
    if context.function().is_none() {
        return Ok(());
    }
    let driver = Source { path: format!("{OURS}/driver.js"), text: context.driver(&[])? };
    context.put(&driver.path, &driver.text)?;
    check(context, &driver).map_err(|build_error| match build_error {
        BuildError::Broken(_, diagnostic) => {
            SandboxError(format!("the exercise's JavaScript driver is not valid: {}", diagnostic.message))
                .into()
        }
        other => other,
    })
}

struct Script {
    cold: Command,
    warm: Option<Command>,
    listing: SourceListing,
}

impl Built for Script {
    fn cold(&self) -> Command {
        self.cold.clone()
    }

    fn warm(&self) -> Option<Command> {
        self.warm.clone()
    }

    fn needs_cold(&self, exit: &Exit) -> bool {
        exit.stderr.ends_with(b"\x1egradewright\ncold\n\n")
    }

    fn overhead_bytes(&self) -> u64 {
        OVERHEAD_BYTES
    }

    fn ending(&self, exit: &mut Exit) -> Ending {
        if let Some(crash) = Crash::take(exit, &self.listing) {
            return crash.ending(&self.listing, "");
        }
        let said = String::from_utf8_lossy(&exit.stderr).to_lowercase();
        let says = |words: &[&str]| words.iter().any(|word| said.contains(word));
        let has_aborted = matches!(exit.end, End::Signalled(_) | End::Exited(134));
        match exit.end {
            _ if has_aborted
                && says(&[
                    "out of memory",
                    "bad_alloc",
                    "invalid size error",
                    "allocation failed",
                    "fatal process oom",
                ]) =>
            {
                exit.stderr.clear();
                Ending::MemoryLimit
            }
            End::Exited(status) => Ending::Finished(status),
            End::Signalled(signal) => crash::by_signal(signal),
            End::OverLimit(_) => unreachable!("the runner names a limit itself"),
        }
    }
}
