//! Compiles a C or C++ program, in the first dialect that takes it.

use super::compiler::Compiler;
use super::dialects;
use super::errors::{self, Executable};
use super::line_table::LineTable;
use super::precompiled;
use super::sources::CompiledFiles;
use crate::language::{BuildContext, BuildError, Built, PROGRAM};
use crate::sandbox::{Area, Command, Exit};

pub fn build(context: &mut BuildContext) -> Result<Box<dyn Built>, BuildError> {
    let compiler = Compiler::prepare(context)?;
    let mut units = CompiledFiles::put(context)?;
    let note = compile(context, &compiler, &mut units)?;
    let binary =
        context.sandbox.take(Area::Program, PROGRAM)?.pop().map(|(_, bytes)| bytes).unwrap_or_default();
    let mut argv = vec![context.path(PROGRAM)];
    argv.extend_from_slice(context.arguments);
    Ok(Box::new(Executable {
        command: Command {
            argv,
            env: context.toolchain.env.clone(),
            area: Area::Work,
            stack_bytes: crate::language::context::USUAL_STACK,
        },
        lines: LineTable(binary),
        listing: context.listing(),
        functions: errors::functions(context.program),
        signature_mismatch: context.signature_mismatch(),
        note,
    }))
}

/// Builds the program in the first way that works. Gives a note for the student if that was not the usual
/// way.
fn compile(
    context: &mut BuildContext,
    compiler: &Compiler,
    units: &mut CompiledFiles,
) -> Result<Option<String>, BuildError> {
    let succeeded = |exit: &Exit| exit.end == crate::sandbox::End::Exited(0);
    let headers = precompiled::flags(context, compiler, units);
    let mut exit = compiler.build(context, units, &[&headers[..], &compiler.quick_linker()].concat())?;
    // A shortcut must never be why a program fails, nor word its errors.
    let linking_failed = errors::is_from_linker(&exit);
    if !succeeded(&exit) && (!headers.is_empty() || linking_failed) {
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
        units.remove_driver(context)?;
        closest.push("-fsyntax-only".to_owned());
        exit = compiler.build(context, units, &closest)?;
        if succeeded(&exit) {
            return Err(context.broken(context.signature_mismatch()));
        }
    }
    Err(errors::explain(context, &exit))
}
