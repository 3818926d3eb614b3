//! Compiles a C or C++ program, in the first dialect that takes it.

use super::compiler::{Compiler, cannot_compile};
use super::dialects;
use super::errors::{self, Executable};
use super::harness::Harness;
use super::line_table::LineTable;
use super::precompiled;
use super::sources::{self, CompiledFiles, Extras};
use crate::language::{BuildContext, BuildError, Built, Effort, PROGRAM, Program, Start};
use crate::model::Language;
use crate::sandbox::{Area, Command, End, Exit};

pub fn build(context: &mut BuildContext) -> Result<Box<dyn Built>, BuildError> {
    let compiler = Compiler::prepare(context)?;
    if Harness::of(context).is_some_and(|harness| !harness.can_read_answer()) {
        return Err(context.broken(context.signature_mismatch()));
    }
    let note = match compile(context, &compiler) {
        Err(error @ BuildError::Broken(..)) if context.effort == Effort::Full => {
            Some(compile_as_cpp(context, &compiler, error)?)
        }
        compiled => compiled?,
    };
    let binary = context.sandbox.take_file(Area::Program, PROGRAM)?.unwrap_or_default();
    let mut argv = vec![context.path(PROGRAM)];
    argv.extend_from_slice(context.arguments);
    Ok(Box::new(Executable {
        command: Command {
            argv,
            env: context.toolchain.env.clone(),
            area: Area::Work,
            stack_bytes: crate::language::context::USUAL_STACK,
        },
        // What an unset variable holds would otherwise differ between the two.
        may_fork: cfg!(target_os = "linux") && compiler.zeroes_variables(),
        lines: LineTable(binary),
        listing: context.listing(),
        functions: errors::functions(context.program),
        signature_mismatch: context.signature_mismatch(),
        note,
    }))
}

/// Some editors and compilers take any file as C++, whatever its ending. Gives a note for the student.
fn compile_as_cpp(
    context: &mut BuildContext,
    compiler: &Compiler,
    error_as_c: BuildError,
) -> Result<String, BuildError> {
    // A driver for C is not valid C++.
    let has_driver = context.program.driver(context.task).is_some();
    let (Some(compiler), false) = (compiler.as_cpp(), has_driver) else { return Err(error_as_c) };
    let is_plainly_cpp = context.program.outline.includes_cpp_library();
    let toolchain = match context.toolchains.toolchain(Language::Cpp) {
        Ok(toolchain) => toolchain,
        Err(missing) if is_plainly_cpp => return Err(BuildError::NoToolchain(missing.clone())),
        Err(_) => return Err(error_as_c),
    };
    let program = Program { language: Language::Cpp, ..context.program.clone() };
    let sandbox = &mut *context.sandbox;
    let mut as_cpp = BuildContext { program: &program, toolchain, sandbox, start: Start::Cold, ..*context };
    match compile(&mut as_cpp, &compiler) {
        Ok(_) => {
            Ok("This does not compile as C, so it was compiled as C++. Such a file ends in .cpp.".to_owned())
        }
        Err(BuildError::Broken(_, fault)) if is_plainly_cpp => Err(context.broken(fault)),
        Err(_) => Err(error_as_c),
    }
}

fn succeeded(exit: &Exit) -> bool {
    exit.end == End::Exited(0)
}

/// Builds the program in the first way that works. Gives a note for the student if that was not the usual
/// way.
fn compile(context: &mut BuildContext, compiler: &Compiler) -> Result<Option<String>, BuildError> {
    let units = &mut CompiledFiles::put(context)?;
    let header = precompiled::header(context, compiler, units);
    let mut shortcuts = compiler.quick_linker();
    let mut exit = match &header {
        Some(header) => {
            shortcuts.extend(["-include".to_owned(), header.display().to_string()]);
            compiler.with_object(&header.with_extension("o")).build(context, units, &shortcuts)?
        }
        None => compiler.build(context, units, &shortcuts)?,
    };
    let linking_failed = errors::is_from_linker(&exit);
    if !succeeded(&exit) && !linking_failed && context.effort == Effort::FirstTry {
        return Err(errors::explain(context, &exit));
    }
    // A shortcut must never be why a program fails, nor word its errors.
    if !succeeded(&exit) && (header.is_some() || linking_failed) {
        exit = compiler.build(context, units, &[])?;
        if succeeded(&exit) && linking_failed {
            compiler.give_up_quick_linker();
        }
    }
    if !succeeded(&exit) && errors::lacks_definition(&exit) && units.add_the_rest(context)? {
        let with_the_rest = compiler.build(context, units, &[])?;
        if succeeded(&with_the_rest) {
            return Ok(None);
        }
        units.drop_the_rest();
    }
    if succeeded(&exit) {
        return Ok(None);
    }
    let mut closest = Vec::new();
    for flags in dialects::worth_trying(context, &exit) {
        let attempt = compiler.build(context, units, &flags)?;
        if succeeded(&attempt) {
            return dialects::note(context, compiler, units, &flags);
        }
        if dialects::is_closer(context, &flags, &attempt, &exit) {
            (exit, closest) = (attempt, flags);
        }
    }
    if context.function().is_some() && !errors::is_from_linker(&exit) {
        return whose_fault(context, compiler, units, closest);
    }
    Err(errors::explain(context, &exit))
}

/// Compiles a bare function alone, and then with the fixed part of the harness. If both work, all that is
/// left is that its types do not fit the call.
fn whose_fault(
    context: &mut BuildContext,
    compiler: &Compiler,
    units: &CompiledFiles,
    mut flags: Vec<String>,
) -> Result<Option<String>, BuildError> {
    flags.push("-fsyntax-only".to_owned());
    sources::put_function(context, Extras::None, "")?;
    let alone = compiler.build(context, units, &flags)?;
    if !succeeded(&alone) {
        return Err(errors::explain(context, &alone));
    }
    if context.binding().is_some() {
        sources::put_function(context, Extras::Headers, "")?;
        let exit = compiler.build(context, units, &flags)?;
        if !succeeded(&exit) {
            let said = String::from_utf8_lossy(&exit.stderr);
            let error = said.lines().find_map(|line| line.split_once("error: ")).map_or(&*said, |it| it.1);
            return Err(cannot_compile(context, "the grader's harness beside this function", error));
        }
    }
    Err(context.broken(context.signature_mismatch()))
}
