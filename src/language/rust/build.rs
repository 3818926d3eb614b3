//! Compiles a Rust program, in the first edition that takes it.

use super::errors::{self, Executable};
use super::locate::linker_to_name;
use super::manifest::{Manifest, edition_before};
use super::ours::Library;
use super::{driver, harness, sources};
use crate::language::{BuildContext, BuildError, Built, Effort, OURS, PROGRAM, Program};
use crate::model::Language;
use crate::model::path::file_name;
use crate::sandbox::{Area, Command, End, Exit};

const LIBRARY: &str = ".gradewright/libstudent.rlib";
/// In the order in which they are tried when no `Cargo.toml` says. Plain `rustc` means 2015.
const EDITIONS: [&str; 3] = ["2021", "2024", "2015"];

pub fn build(context: &mut BuildContext) -> Result<Box<dyn Built>, BuildError> {
    let mut manifest = Manifest::of(context.program);
    manifest.edition = course_flags(context).0.or(manifest.edition);
    // Makes the folder that rustc writes to.
    context.put(PROGRAM, "")?;
    for library in Library::needed(context) {
        library.put(context)?;
    }
    let editions = manifest.edition.as_deref().map_or(EDITIONS.to_vec(), |edition| vec![edition]);
    let mut failures: Vec<(&str, Exit)> = Vec::new();
    for mut edition in editions {
        let mut exit = compile(context, &manifest, edition, true)?;
        // `cargo new` names the newest edition, but most code means the same in the one before.
        while let Some(older) = edition_before(edition).filter(|_| errors::lacks_the_edition(&exit)) {
            edition = older;
            exit = compile(context, &manifest, edition, true)?;
        }
        if exit.end == End::Exited(0) {
            return Ok(Box::new(Executable::new(context, command(context))));
        }
        let may_be_the_edition = errors::may_be_the_edition(&exit);
        failures.push((edition, exit));
        if failures.len() == 1 && !may_be_the_edition {
            break;
        }
    }
    let (edition, mut exit) = failures.swap_remove(0);
    let has_our_code = context.function().is_some() || !without_pauses(context.program, edition).is_empty();
    if has_our_code && context.effort == Effort::Full {
        let alone = compile(context, &manifest, edition, false)?;
        if alone.end != End::Exited(0) {
            exit = alone;
        } else if context.function().is_some() {
            return Err(errors::explain_call(context, &exit));
        }
    }
    Err(errors::explain(context, &manifest, &exit))
}

/// The edition that `build.flags.rust` names, which rustc may be told only once, and the other flags.
fn course_flags(context: &BuildContext) -> (Option<String>, Vec<String>) {
    let (mut edition, mut others) = (None, Vec::new());
    let mut flags = context.task.build_flags.get(&Language::Rust).into_iter().flatten().cloned();
    while let Some(flag) = flags.next() {
        match flag.strip_prefix("--edition=") {
            Some(named) => edition = Some(named.to_owned()),
            None if flag == "--edition" => edition = flags.next(),
            None => others.push(flag),
        }
    }
    (edition, others)
}

fn command(context: &BuildContext) -> Command {
    Command {
        argv: [&[context.path(PROGRAM)], context.arguments].concat(),
        env: context.toolchain.env.clone(),
        area: Area::Work,
        stack_bytes: crate::language::context::USUAL_STACK,
    }
}

/// What to add to the crate so that it skips short sleeps, unless it may sleep to let another thread run.
fn without_pauses(program: &Program, edition: &str) -> String {
    let mentions = |word: &str| program.sources.iter().any(|source| source.text.contains(word));
    if !cfg!(target_os = "linux") || !mentions("sleep") || mentions("spawn") || mentions("unsafe_code") {
        return String::new();
    }
    let mut support = include_str!("runtime/pauses.rs").to_owned();
    if edition == "2024" {
        support = support.replace("#[export_name", "#[unsafe(export_name").replace("sleep\"]", "sleep\")]");
    }
    format!("\nmod gradewright_pauses {{\n{support}}}\n")
}

/// Without `whole`, only checks the student's own code.
fn compile(
    context: &mut BuildContext,
    manifest: &Manifest,
    edition: &str,
    whole: bool,
) -> Result<Exit, BuildError> {
    let program = context.program;
    context.put_sources()?;
    let root = sources::crate_root(program);
    let ours = Library::needed(context);
    let declarations: String = ours.iter().map(|library| library.declaration()).collect();
    if whole {
        let added = without_pauses(program, edition) + &declarations;
        context.put(&program.sources[root].path, format!("{}{added}", program.sources[root].text))?;
        match context.binding() {
            Some(binding) => harness::add(context, binding, root, &added)?,
            None => driver::add(context, root, edition, &added)?,
        }
    }
    let (_, mut flags) = course_flags(context);
    flags.extend(ours.iter().map(|library| library.flag()));
    flags.push(format!("-Ldependency={OURS}"));
    let rustc = |context: &BuildContext, file: usize, more: &[&str]| {
        let common = ["--edition", edition, "--cap-lints=allow", "--error-format=json", "-Ccodegen-units=1"];
        let source = format!("./{}", program.sources[file].path);
        let fixed = common.iter().chain(more).copied().chain([source.as_str()]);
        context.tool(Area::Program, fixed.chain(flags.iter().map(String::as_str)))
    };
    let mut arguments = vec!["--crate-name=program".to_owned(), "-o".to_owned(), PROGRAM.to_owned()];
    let library = program.sources.iter().position(|source| file_name(&source.path) == "lib.rs");
    let is_module = |file: usize| program.outline.imported_by(root).contains(&file);
    if let Some(library) = library.filter(|&library| library != root && !is_module(library))
        && let Some(name) = manifest.library_name(program, root)
    {
        let source = &program.sources[library];
        if ours.contains(&Library::Probe) {
            context.put(&source.path, source.text.clone() + &Library::Probe.declaration())?;
        }
        let exit = context.compile(&rustc(
            context,
            library,
            &["--crate-type=rlib", "--crate-name=student", "-o", LIBRARY],
        ))?;
        if exit.end != End::Exited(0) {
            return Ok(exit);
        }
        arguments.push(format!("--extern={name}={LIBRARY}"));
    }
    if !whole {
        arguments.extend(["--crate-type=lib", "--emit=metadata"].map(String::from));
    }
    if cfg!(target_os = "linux") {
        // With no symbols and a fixed address, it is quicker both to link and to start.
        arguments.extend(["-Clink-arg=-s", "-Crelocation-model=static"].map(String::from));
    }
    if cfg!(unix) {
        // A course's flags may leave the standard library outside the program, which must then find it.
        arguments.push("-Crpath".to_owned());
    }
    if cfg!(windows) {
        let is_msvc = context.toolchain.program.to_string_lossy().contains("msvc");
        arguments.push(format!("-Clink-arg={}8388608", if is_msvc { "/STACK:" } else { "-Wl,--stack," }));
    }
    arguments.extend(linker_to_name().map(|linker| format!("-Clinker={}", linker.display())));
    context.compile(&rustc(context, root, &arguments.iter().map(String::as_str).collect::<Vec<_>>()))
}
