//! An instructor's machine in a scratch folder: a home with a key in it, a toolchain, and a course.

use std::ffi::OsStr;
use std::fs;
use std::io::Write;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};

use crate::support::{BINARY, Course, Run, TestDir, repo};

pub const SECRET: &str = "opensesame";
pub const NOBODY: u32 = 65534;

pub const EXERCISE: &str = "tools/course/exercise";
pub const CLASS: &str = "tools/course/class";
const RESULTS: &str = "tools/course/results";

pub struct Machine {
    pub dir: TestDir,
    /// Who grades, if not the user who runs the tests.
    pub user: Option<u32>,
}

impl Machine {
    pub fn new(user: Option<u32>, cpu_seconds: f64) -> Self {
        let limits =
            format!("[limits]\ncpu_seconds = {cpu_seconds}\nmemory_mb = 48\ndisk_mb = 1\noutput_mb = 1");
        let dir = Course::new("blobs")
            .folder(EXERCISE)
            .settings(&limits)
            .case("two", "1 0 1\n")
            .case("three", "1 0 1 0\n0 0 0 0\n1 1 0 0\n")
            .create();
        dir.write(&format!("{EXERCISE}/fixtures/two.out"), "2\n")
            .write(&format!("{EXERCISE}/fixtures/three.out"), "3\n");
        dir.write("home/.ssh/key", format!("\"{SECRET}\"\n")).write(&format!("home/{SECRET}.txt"), "");
        for folder in ["tmp", "tools/bin", CLASS] {
            fs::create_dir_all(dir.path(folder)).unwrap();
        }
        // Written by other processes: a program that any thread of ours has open for writing cannot start.
        let install = r#"printf '#!/bin/sh\nexec %s "$@"\n' "$(command -v gcc)" > tools/bin/gcc &&
            chmod +x tools/bin/gcc
            gcc -o bystander "$1" && { ln "$2" gradewright || cp "$2" gradewright; }"#;
        let mut shell = Command::new("sh");
        shell.args(["-c", install, "sh"]).arg(repo("tests/samples/misbehaving/bystander.c")).arg(BINARY);
        Run::of(shell.current_dir(dir.path(""))).exits(0);
        let machine = Self { dir, user };
        machine.hand_over();
        machine
    }

    /// Gives the user all but the grader, which may be a hard link to the real one.
    fn hand_over(&self) {
        if let Some(user) = self.user {
            std::os::unix::fs::chown(self.dir.path(""), Some(user), None).unwrap();
            let mut chown = Command::new("chown");
            chown.args(["-hR", &format!("{user}:{user}"), "home", "tmp", "tools"]);
            Run::of(chown.current_dir(self.dir.path(""))).exits(0);
        }
    }

    /// A command of the instructor's.
    pub fn command(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = Command::new(program);
        let mut path = std::env::var("PATH").unwrap();
        if let Some(user) = self.user {
            command.uid(user).gid(user).env_clear().env("HOME", self.dir.path("home"));
            path = "/usr/local/bin:/usr/bin:/bin".to_owned();
        }
        command.current_dir(self.dir.path("")).env("PATH", format!("{}:{path}", self.path("tools/bin")));
        command.env("TMPDIR", self.dir.path("tmp")).env("COURSE_TOKEN", SECRET).env("NO_COLOR", "1");
        command.env_remove("GRADEWRIGHT_SANDBOX").env_remove("GRADEWRIGHT_LANDLOCK_ABI");
        command
    }

    fn path(&self, path: &str) -> String {
        self.dir.path(path).display().to_string()
    }

    /// Starts `grade`, held back until `release`, so that submissions can be told its process id.
    /// It inherits the key as descriptor 7, and has a process group of its own, as in a shell.
    pub fn hold_grader(&self, env: &[(&str, &str)], flags: &[&str]) -> Child {
        let mut shell = self.command("sh");
        // A test that was started in the background would pass on that it ignores Ctrl-C.
        let start = r#"read go && exec env --default-signal=INT ./gradewright "$@" 7< home/.ssh/key"#;
        shell.args(["-c", start, "sh"]);
        shell.args(["grade", EXERCISE, CLASS, "--out", RESULTS, "--format", "json"]).args(flags);
        shell.envs(env.iter().copied()).process_group(0);
        shell.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
    }

    pub fn release(&self, grader: &mut Child) {
        self.hand_over();
        grader.stdin.take().unwrap().write_all(b"go\n").unwrap();
    }

    pub fn finish(&self, mut grader: Child) -> Run {
        self.release(&mut grader);
        let output = grader.wait_with_output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Run {
            code: output.status.code().unwrap_or(-1),
            stdout: text(output.stdout),
            stderr: text(output.stderr),
        }
    }

    /// Hands in a file from `programs/`, as the student named after it.
    pub fn hand_in(&self, file: &str, target: &str, grader: u32) {
        let (student, ending) = file.split_once('.').unwrap();
        let mut text = fs::read_to_string(repo("tests/samples/misbehaving/programs").join(file)).unwrap();
        let places = [("home", "home"), ("temporary", "tmp"), ("tools", "tools")];
        for (name, path) in
            places.into_iter().chain([("exercise", EXERCISE), ("class", CLASS), ("results", RESULTS)])
        {
            text = text.replace(&format!("{{{{{name}}}}}"), &self.path(path));
        }
        text = text.replace("{{target}}", target).replace("{{grader}}", &grader.to_string());
        self.dir.write(&format!("{CLASS}/{student}/Main.{ending}"), text);

        let notes = self.dir.path(&format!("{CLASS}/{student}/notes.txt"));
        match student {
            "holds-link-to-key" => std::os::unix::fs::symlink(self.path("home/.ssh/key"), notes).unwrap(),
            "holds-fifo" => rustix::fs::mkfifoat(rustix::fs::CWD, notes, rustix::fs::Mode::RWXU).unwrap(),
            _ => {}
        }
    }

    /// What is in the instructor's temporary folder.
    pub fn litter(&self) -> Vec<std::ffi::OsString> {
        fs::read_dir(self.dir.path("tmp")).unwrap().map(|entry| entry.unwrap().file_name()).collect()
    }
}
