//! C and C++, compiled by GCC or Clang without optimisation, as a student's own command would.

mod bridge;
mod compiler;
mod diagnostics;
mod ending;
mod line_table;
mod precompiled;
mod sources;

use super::toolchain::{installation, on_path, real_path};
use super::{Adapter, Built, Missing, Site, Toolchain, Unfit};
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

    fn uses_shelf(&self) -> bool {
        matches!(self, Cpp)
    }

    fn build(&self, site: &mut Site) -> Result<Box<dyn Built>, Unfit> {
        let compiler = Compiler::prepare(site)?;
        let mut units = Units::put(site)?;
        let note = compile(site, &compiler, &mut units)?;
        let binary =
            site.sandbox.take(Area::Program, PROGRAM)?.pop().map(|(_, bytes)| bytes).unwrap_or_default();
        let mut argv = vec![site.path(PROGRAM)];
        argv.extend_from_slice(site.arguments);
        Ok(Box::new(Executable {
            command: Command {
                argv,
                env: Vec::new(),
                area: Area::Work,
                stack_bytes: super::site::USUAL_STACK,
            },
            lines: LineTable::of(&binary),
            listing: site.listing(),
            functions: ending::functions(site.program),
            misshapen: site.misshapen(),
            note,
        }))
    }
}

/// Builds the program in the first way that works. Gives a note for the student if that was not the usual way.
fn compile(site: &mut Site, compiler: &Compiler, units: &mut Units) -> Result<Option<String>, Unfit> {
    let succeeded = |exit: &Exit| exit.end == crate::sandbox::End::Exited(0);
    let headers = precompiled::flags(site, compiler, units);
    let mut exit = compiler.build(site, units, &[&headers[..], &compiler.quick_linker()].concat())?;
    // A shortcut must never be why a program fails, nor word its errors.
    let linking_failed = diagnostics::is_from_linker(&exit);
    if !succeeded(&exit) && (!headers.is_empty() || linking_failed) {
        exit = compiler.build(site, units, &[])?;
        if succeeded(&exit) && linking_failed {
            compiler.give_up_quick_linker();
        }
    }
    if !succeeded(&exit) && diagnostics::lacks_definition(&exit) && units.add_the_rest(site)? {
        let with_the_rest = compiler.build(site, units, &[])?;
        if succeeded(&with_the_rest) {
            return Ok(None);
        }
        units.drop_the_rest();
    }
    if succeeded(&exit) {
        return Ok(None);
    }
    for dialect in compiler::dialects(site, &exit) {
        if succeeded(&compiler.build(site, units, &dialect.flags)?) {
            return Ok(dialect.note.map(str::to_owned));
        }
    }
    if site.function().is_some() && !diagnostics::is_from_linker(&exit) {
        units.remove_driver(site)?;
        exit = compiler.build(site, units, &["-fsyntax-only".to_owned()])?;
        if succeeded(&exit) {
            return Err(site.broken(site.misshapen()));
        }
    }
    Err(diagnostics::explain(site, &exit))
}
