//! The modules of `runtime/`. Compiling them takes as long as Python takes to start, so a class shares their
//! bytecode.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use crate::language::limits::GENEROUS;
use crate::language::{BuildContext, BuildError, OURS, Start};
use crate::sandbox::{Area, Sandbox};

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

/// Making the bytecode takes about as long as this many programs save by it.
const SHARERS: usize = 5;

#[derive(Default)]
struct Bytecode {
    wanted: AtomicUsize,
    /// One for each of `MODULES`.
    files: OnceLock<Option<Vec<Vec<u8>>>>,
}

/// Lays out the modules, and gives the path of the launcher.
pub fn put(context: &mut BuildContext) -> Result<String, BuildError> {
    // It is loaded only after a crash, and finds our folder by its own file.
    context.put(&format!("{OURS}/grader_crash.py"), include_str!("runtime/grader_crash.py"))?;
    let shared = context.toolchains.shared::<Bytecode>();
    let is_worth_it =
        context.start == Start::Warm && shared.wanted.fetch_add(1, Ordering::Relaxed) >= SHARERS;
    let bytecode =
        is_worth_it.then(|| shared.files.get_or_init(|| compile(context))).and_then(Option::as_ref);
    let ending = if bytecode.is_some() { "c" } else { "" };
    for (index, (name, source)) in MODULES.iter().enumerate() {
        let bytes = bytecode.map_or(source.as_bytes(), |files| &files[index]);
        context.put(&format!("{OURS}/{name}{ending}"), bytes)?;
    }
    Ok(context.path(&format!("{OURS}/{}{ending}", MODULES[0].0)))
}

/// Compiles them in a sandbox of their own. Without the bytecode all is slower, and no more than that.
fn compile(context: &BuildContext) -> Option<Vec<Vec<u8>>> {
    let mut sandbox = Sandbox::open(&context.toolchains.policy(context.toolchain, 1 << 20)).ok()?;
    let mut arguments = vec!["-S", "-B", "-c", COMPILE];
    for (name, source) in MODULES {
        sandbox.put(Area::Program, name, source.as_bytes()).ok()?;
        arguments.push(name);
    }
    sandbox.run(&context.tool(Area::Program, arguments), b"", &GENEROUS).ok()?;
    let mut files = Vec::new();
    for (name, _) in MODULES {
        files.push(sandbox.take_file(Area::Program, &format!("{name}c")).ok()??);
    }
    Some(files)
}
