//! C and C++, compiled by GCC or Clang without optimisation, as a student's own command would.

mod bridge;
mod compiler;
mod diagnostics;
mod ending;
mod line_table;
mod precompiled;
mod sources;

use super::toolchain::{installation, on_path, real_path};
use super::{Adapter, BuildContext, BuildError, Built, Missing, Toolchain};
use crate::model::Language;
use crate::sandbox::{Area, Command, Exit};
use compiler::Compiler;
use ending::Executable;
use line_table::LineTable;
use sources::Units;

/// The folder of our own files in the `Program` area.
const OURS: &str = ".gradewright";
const PROGRAM: &str = if cfg!(windows) { ".gradewright/program.exe" } else { ".gradewright/program" };

pub enum Native {
    C,
    Cpp,
}

pub use Native::{C, Cpp};

impl Adapter for Native {
    fn locate(&self) -> Result<Toolchain, Missing> {
        let (language, names) = match self {
            C => (Language::C, ["gcc", "clang", "cc"]),
            Cpp => (Language::Cpp, ["g++", "clang++", "c++"]),
        };
        let found = on_path(&names).ok_or_else(|| Missing::new(language))?;
        let mut toolchain = Toolchain::at(&found, &["--version"]);
        // Clang links as C or as C++ by the name that it is called by.
        if language == Language::Cpp && !real_path(&found).to_string_lossy().contains("++") {
            toolchain.readable.extend(installation(&found));
            toolchain.program = found;
        }
        Ok(toolchain)
    }

    fn time_factor(&self) -> f64 {
        1.0
    }

    fn uses_shared_cache(&self) -> bool {
        matches!(self, Cpp)
    }

    fn build(&self, context: &mut BuildContext) -> Result<Box<dyn Built>, BuildError> {
        let compiler = Compiler::prepare(context)?;
        let mut units = Units::put(context)?;
        let note = compile(context, &compiler, &mut units)?;
        let binary =
            context.sandbox.take(Area::Program, PROGRAM)?.pop().map(|(_, bytes)| bytes).unwrap_or_default();
        let mut argv = vec![context.path(PROGRAM)];
        argv.extend_from_slice(context.arguments);
        Ok(Box::new(Executable {
            command: Command {
                argv,
                env: Vec::new(),
                area: Area::Work,
                stack_bytes: super::context::USUAL_STACK,
            },
            lines: LineTable::of(&binary),
            listing: context.listing(),
            functions: ending::functions(context.program),
            signature_mismatch: context.signature_mismatch(),
            note,
        }))
    }
}

/// Builds the program in the first way that works. Gives a note for the student if that was not the usual way.
fn compile(
    context: &mut BuildContext,
    compiler: &Compiler,
    units: &mut Units,
) -> Result<Option<String>, BuildError> {
    let succeeded = |exit: &Exit| exit.end == crate::sandbox::End::Exited(0);
    let headers = precompiled::flags(context, compiler, units);
    let mut exit = compiler.build(context, units, &[&headers[..], &compiler.quick_linker()].concat())?;
    // A shortcut must never be why a program fails, nor word its errors.
    let linking_failed = diagnostics::is_from_linker(&exit);
    if !succeeded(&exit) && (!headers.is_empty() || linking_failed) {
        exit = compiler.build(context, units, &[])?;
        if succeeded(&exit) && linking_failed {
            compiler.give_up_quick_linker();
        }
    }
    if !succeeded(&exit) && diagnostics::lacks_definition(&exit) && units.add_the_rest(context)? {
        let with_the_rest = compiler.build(context, units, &[])?;
        if succeeded(&with_the_rest) {
            return Ok(None);
        }
        units.drop_the_rest();
    }
    if succeeded(&exit) {
        return Ok(None);
    }
    for dialect in compiler::dialects(context, &exit) {
        if succeeded(&compiler.build(context, units, &dialect.flags)?) {
            return Ok(dialect.note.map(str::to_owned));
        }
    }
    if context.function().is_some() && !diagnostics::is_from_linker(&exit) {
        units.remove_driver(context)?;
        exit = compiler.build(context, units, &["-fsyntax-only".to_owned()])?;
        if succeeded(&exit) {
            return Err(context.broken(context.signature_mismatch()));
        }
    }
    Err(diagnostics::explain(context, &exit))
}
