//! Finding a Python 3 interpreter, without starting one where its files tell enough.

use std::path::{Path, PathBuf};

use crate::language::Toolchain;
use crate::language::toolchain::{all_on_path, ask, installation, is_script, real_path};

const VERSION: &[&str] = &["--version"];

pub fn locate() -> Option<Toolchain> {
    let names: &[&str] = if cfg!(windows) { &["python", "py", "python3"] } else { &["python3", "python"] };
    let program = all_on_path(names).find_map(behind)?;
    let mut toolchain = Toolchain::at(&program, VERSION);
    // An installation's packages, which `module load` lists here. A folder of one's own is never passed on.
    toolchain.inherit("PYTHONPATH");
    // A virtual environment is known by the path of its link, so that link is what must be run.
    let environment = program.ancestors().nth(2).filter(|folder| folder.join("pyvenv.cfg").is_file());
    if let Some(environment) = environment {
        let environment = real_path(environment);
        let settings = std::fs::read_to_string(environment.join("pyvenv.cfg")).unwrap_or_default();
        let home =
            settings.lines().filter_map(|line| line.split_once('=')).find(|(key, _)| key.trim() == "home");
        // Its parts only: a course folder may itself be the environment.
        toolchain.readable.retain(|folder| *folder != environment);
        let parts = ["bin", "lib", "lib64", "pyvenv.cfg"].map(|part| environment.join(part));
        toolchain.readable.extend(parts.into_iter().filter(|part| part.exists()));
        toolchain
            .readable
            .extend(home.iter().flat_map(|(_, home)| installation(&Path::new(home.trim()).join("python"))));
        toolchain.program = environment.join(program.strip_prefix(program.ancestors().nth(2)?).ok()?);
    }
    Some(toolchain)
}

/// The interpreter that `program` starts, if it starts a Python 3.
fn behind(program: PathBuf) -> Option<PathBuf> {
    // Windows has `py` and a `python` that only opens the Store; macOS has one that stands in for Xcode's.
    let is_launcher = cfg!(windows) && !program.with_file_name("python3.dll").is_file()
        || cfg!(target_os = "macos") && program.starts_with("/usr/bin");
    let may_be_old = cfg!(unix) && !real_path(&program).file_name()?.to_string_lossy().starts_with("python3");
    if !is_script(&program) && !is_launcher && !may_be_old {
        return Some(program);
    }
    let question =
        "import sys; assert sys.version_info[0] == 3; sys.stdout.buffer.write(sys.executable.encode())";
    ask(&program, &["-c", question]).map(PathBuf::from)
}
