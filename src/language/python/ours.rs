//! The modules of `runtime/`. Compiling them takes as long as Python takes to start, so their bytecode is
//! kept in the user's cache.

use crate::language::cache::prebuilt;
use crate::language::limits::GENEROUS;
use crate::language::{BuildContext, BuildError, OURS, Start};
use crate::sandbox::{Area, Files, Sandbox, SandboxError};

macro_rules! modules {
    ($($name:literal),*) => {
        [$((concat!($name, ".py"), include_str!(concat!("runtime/", $name, ".py")))),*]
    };
}

/// The launcher is the first.
const MODULES: [(&str, &str); 6] = modules!(
    "grader_launch",
    "grader_probe",
    "grader_function",
    "grader_harness",
    "grader_wire",
    "grader_driver"
);

/// A name in angle brackets keeps our frames out of a student's traceback.
const COMPILE: &str = "import py_compile, sys\n\
                       for file in sys.argv[1:]: py_compile.compile(file, file + 'c', '<gradewright>')";

/// Lays out the modules, and gives the path of the launcher.
pub fn put(context: &mut BuildContext) -> Result<String, BuildError> {
    // It is loaded only after a crash, and finds our folder by its own file.
    context.put(&format!("{OURS}/grader_crash.py"), include_str!("runtime/grader_crash.py"))?;
    let recipe = || format!("{COMPILE} {MODULES:?}");
    // Without the bytecode all is slower, and no more than that.
    let bytecode = match context.start {
        Start::Warm => prebuilt(context, "Python bytecode", recipe, |context| compile(context)).ok(),
        Start::Cold => None,
    };
    let Some(bytecode) = bytecode else {
        MODULES.iter().try_for_each(|(name, source)| context.put(&format!("{OURS}/{name}"), source))?;
        return Ok(context.path(&format!("{OURS}/{}", MODULES[0].0)));
    };
    bytecode.files.iter().try_for_each(|(name, bytes)| context.put(&format!("{OURS}/{name}"), bytes))?;
    Ok(context.path(&format!("{OURS}/{}c", MODULES[0].0)))
}

/// Compiles them in a sandbox of their own.
fn compile(context: &BuildContext) -> Result<Files, BuildError> {
    let mut sandbox = Sandbox::open(&context.toolchains.policy(context.toolchain, 1 << 20))?;
    let mut arguments = vec!["-S", "-B", "-c", COMPILE];
    for (name, source) in MODULES {
        sandbox.put(Area::Program, name, source.as_bytes())?;
        arguments.push(name);
    }
    sandbox.run(&context.tool(Area::Program, arguments), b"", &GENEROUS)?;
    let mut files = sandbox.take(Area::Program, "")?;
    files.retain(|(name, _)| name.ends_with(".pyc"));
    if files.len() < MODULES.len() {
        return Err(SandboxError("Python cannot compile the grader's launcher".to_owned()).into());
    }
    Ok(files)
}
