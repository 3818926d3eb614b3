//! Lays out a JavaScript program with our launcher, and checks its syntax.

use std::collections::BTreeMap;

use serde_json::{Map, Value, json};

use super::rewrite::Module;
use super::{errors, harness, state};
use crate::language::{BuildContext, BuildError, Built, OURS, Program, SourceListing, Start, limits};
use crate::model::{Ending, Language, Source, path};
use crate::sandbox::{Area, Command, Exit};

const SUPPLIED_PACKAGES: [&str; 2] = ["prompt-sync", "readline-sync"];
/// These would hand a case one of the server's own objects.
const NEVER_WARM: [&str; 4] = ["nodejs.util", "prepareStackTrace", "import(", "import.meta"];
/// For node's code, threads and young objects.
const OVERHEAD_BYTES: u64 = 256 << 20;

pub fn build(context: &mut BuildContext) -> Result<Box<dyn Built>, BuildError> {
    let files = Files::needed(context.program);
    put_program(context, &files)?;
    let flags = context.task.build_flags.get(&Language::JavaScript).map_or(&[][..], Vec::as_slice);
    let node = |script: &str| {
        let heap = format!("--max-old-space-size={}", context.task.limits.memory_mb);
        let mut command = context.tool(Area::Work, [heap]);
        command.argv.extend_from_slice(flags);
        command.argv.push(context.path(&format!("{OURS}/{script}")));
        command.argv.extend_from_slice(context.arguments);
        command
    };
    // Our loader binds imports once, which is too rough for ES modules that share variables.
    let is_plain =
        !files.is_es || context.function().is_some() || files.all.len() == 1 && !files.mention("require");
    // A flag may change what a server's context only imitates.
    let is_plain = is_plain && flags.is_empty();
    let can_be_warm =
        context.start == Start::Warm && is_plain && !NEVER_WARM.iter().any(|word| files.mention(word));
    let mut script = Script {
        cold: node("launch.js"),
        warm: can_be_warm.then(|| node("serve.js")),
        listing: context.listing(),
    };

    if let Some(server) = &mut script.warm {
        // Each new context would otherwise rebuild the tables of every built-in object.
        server.argv.insert(1, "--no-rehash-snapshot".to_owned());
        // Room for all the cases' contexts, so that none has to be collected.
        server.argv.insert(1, "--min-semi-space-size=16".to_owned());
    }

    // The server compiles every file before it is ready, which saves a start of node.
    let mut bounds = limits::for_server(&limits::for_case(&context.task.limits, Language::JavaScript));
    bounds.memory_bytes += OVERHEAD_BYTES;
    if let Some(server) = &script.warm {
        context.put(&format!("{OURS}/serve.js"), include_str!("runtime/serve.js"))?;
        context.put(&format!("{OURS}/context.js"), include_str!("runtime/context.js"))?;
        if !context.sandbox.has_server() && !context.sandbox.start_server(server, &bounds)? {
            script.warm = None;
        }
    }
    // Our parser reads `<script>…</script>` as JSX, so what the server compiled may have lost it as a demo.
    if script.warm.is_none() || files.mention("</") {
        files.all.iter().try_for_each(|file| errors::check(context, file.source))?;
        harness::check_driver(context)?;
    }
    if !context.fits_driver() {
        return Err(context.broken(context.signature_mismatch()));
    }
    Ok(Box::new(script))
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
    fn needed(program: &'a Program) -> Self {
        let mut all = Vec::new();
        for file in program.outline.files_needed(program.root) {
            let mut requires = BTreeMap::new();
            for import in program.outline.imports(file) {
                requires.extend(import.file.map(|other| (import.module.as_str(), &program.sources[other])));
            }
            let source = &program.sources[file];
            all.push(File { source, module: Module::parse(&source.text), requires });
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

/// Writes the sources, our launcher, and `job.json`, which tells the launcher what to run.
fn put_program(context: &mut BuildContext, files: &Files) -> Result<(), BuildError> {
    context.put_sources()?;
    context.put(
        "package.json",
        json!({ "type": if files.is_es { "module" } else { "commonjs" } }).to_string(),
    )?;
    for package in SUPPLIED_PACKAGES.into_iter().filter(|package| files.mention(package)) {
        context.put(&format!("node_modules/{package}/index.js"), include_str!("runtime/package.js"))?;
    }
    let function = context.function();
    let mut modules = Map::new();
    for file in &files.all {
        let name = function.map(|function| function.name.as_str());
        let code = match context.binding() {
            Some(binding) => {
                let text = state::rewrite(&file.source.text, binding);
                Module::parse(&text).as_common_js(file.is_es(), name, &state::globals(binding))
            }
            None => file.module.as_common_js(file.is_es(), name, &[]),
        };
        let requires: Map<_, _> = file
            .requires
            .iter()
            .map(|(name, other)| ((*name).to_owned(), context.path(&other.path).into()))
            .collect();
        modules.insert(context.path(&file.source.path), json!({ "code": code, "requires": requires }));
    }
    let bounds = limits::for_case(&context.task.limits, Language::JavaScript);
    let mut job = json!({
        "main": context.path(&files.all[0].source.path),
        "modules": Value::Object(modules),
        "longestPause": bounds.wall.as_secs_f64() * 1000.0,
        "usesReadline": files.mention("readline"),
        "usesPromises": files.mention("promises"),
    });
    let paths: Vec<&str> = files.all.iter().map(|file| file.source.path.as_str()).collect();
    harness::add(context, &paths, &mut job)?;
    let ours = [
        ("job.json", job.to_string()),
        ("package.json", json!({ "type": "commonjs" }).to_string()),
        ("launch.js", include_str!("runtime/launch.js").to_owned()),
        ("shared.js", include_str!("runtime/shared.js").to_owned()),
    ];
    ours.iter().try_for_each(|(name, text)| context.put(&format!("{OURS}/{name}"), text))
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

    fn can_reload(&self) -> bool {
        true
    }

    fn overhead_bytes(&self) -> u64 {
        OVERHEAD_BYTES
    }

    fn ending(&self, exit: &mut Exit) -> Ending {
        errors::ending(exit, &self.listing)
    }
}
