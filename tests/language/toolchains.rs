//! A toolchain that is broken, old or installed out of the way costs no student a mark.
#![cfg(target_os = "linux")]

use std::os::unix::fs::PermissionsExt;
use std::process::Command;

use serde_json::Value;

use crate::support::language::{assert_says, course, grade};
use crate::support::{Run, TestDir, assert_full_marks, repo};

/// An exercise that asks for the square root of 200, and takes `expected`.
fn square_root(expected: &str) -> TestDir {
    let dir = TestDir::new();
    dir.write("hw/exercise.toml", "title = 'Root'\n[code]\nrecursion = 'optional'\n");
    dir.write("hw/statement.md", "Print the root.\n");
    dir.write("hw/fixtures/a.in", "200\n").write("hw/fixtures/a.out", expected);
    dir
}

/// A command that finds its tools in the folder's `apps/tool/bin` first, and has a cache of its own.
fn with_tool(dir: &TestDir, arguments: &[&str]) -> Command {
    let mut command = dir.command(arguments);
    let path = format!("{}:{}", dir.path("apps/tool/bin").display(), std::env::var("PATH").unwrap());
    command.env("PATH", path).env("XDG_CACHE_HOME", dir.path("cache"));
    command
}

fn write_script(dir: &TestDir, name: &str, text: &str) {
    let path = format!("apps/tool/bin/{name}");
    dir.write(&path, format!("#!/bin/sh\n{text}\n"));
    std::fs::set_permissions(dir.path(&path), std::fs::Permissions::from_mode(0o755)).unwrap();
}

fn check_hanoi(dir: &TestDir, solution: &str) -> Command {
    dir.copy(&repo(&format!("exercises/hanoi/solutions/correct/{solution}")), "work");
    with_tool(dir, &["check", "hanoi", "work", "--format", "json"])
}

fn record(command: &mut Command) -> Value {
    Run::of(command).json()["submissions"][0].take()
}

#[test]
fn a_toolchain_that_runs_nothing_gives_no_mark_and_no_tick() {
    let dir = TestDir::new();
    let node =
        "case $1 in --version) echo v9.1.0;; --check) ;; *) echo 'Error: no engine' >&2; exit 1;; esac";
    write_script(&dir, "node", node);
    let record = record(&mut check_hanoi(&dir, "javascript-program"));
    assert_eq!((&record["status"], &record["score"]), (&"not-graded".into(), &Value::Null));
    assert_says(&record, &["Node 9.1.0", "Error: no engine"]);

    let mut doctor = with_tool(&dir, &["doctor", "--format", "json"]);
    let report = Run::of(doctor.env("PATH", dir.path("apps/tool/bin"))).json();
    let languages = report["languages"].as_array().unwrap();
    let node = languages.iter().find(|it| it["language"] == "javascript").unwrap();
    assert_eq!(node["ready"], false);
    assert!(node["problem"].as_str().unwrap().contains("no engine"), "{node}");
}

#[test]
fn a_pass_is_remembered_until_the_toolchain_changes() {
    require!("c");
    let dir = TestDir::new();
    write_script(&dir, "gcc", "exec /usr/bin/cc \"$@\"");
    let noted_at = || {
        let notes: Vec<_> = std::fs::read_dir(dir.path("cache/gradewright/self-tests")).unwrap().collect();
        assert_eq!(notes.len(), 1);
        notes[0].as_ref().unwrap().metadata().unwrap().modified().unwrap()
    };
    assert_full_marks(&record(&mut check_hanoi(&dir, "c-program")));
    let first = noted_at();
    assert_full_marks(&record(&mut check_hanoi(&dir, "c-program")));
    assert_eq!(noted_at(), first);

    write_script(&dir, "gcc", "exec /usr/bin/cc -nostdinc \"$@\"");
    assert_eq!(record(&mut check_hanoi(&dir, "c-program"))["status"], "not-graded");
}

#[test]
fn a_compiler_finds_its_libraries_in_other_installations() {
    require!("c");
    let dir = TestDir::new();
    dir.write("dep.c", "int dep(void) { return 0; }");
    let front = "int dep(void), execv(); int main(int c, char **v) {
                     return dep() + execv(*v = \"/usr/bin/cc\", v); }";
    dir.write("front.c", front).write("apps/dep/lib/.keep", "").write("apps/tool/bin/.keep", "");
    let cc = |arguments: &str| {
        let mut cc = Command::new("cc");
        Run::of(cc.args(arguments.split(' ')).arg("-std=gnu99").current_dir(dir.path(""))).exits(0);
    };
    cc("-shared -fPIC dep.c -o apps/dep/lib/libdep.so");

    // As `module load` leaves it, then as Spack does.
    let libraries = dir.path("apps/dep/lib");
    cc("front.c -Lapps/dep/lib -ldep -o apps/tool/bin/gcc");
    assert_full_marks(&record(check_hanoi(&dir, "c-program").env("LD_LIBRARY_PATH", &libraries)));
    cc(&format!("front.c -Lapps/dep/lib -ldep -Wl,-rpath,{} -o apps/tool/bin/gcc", libraries.display()));
    assert_full_marks(&record(&mut check_hanoi(&dir, "c-program")));
}

/// Right programs that print 14, with the tool and the version that each needs. `@` is where a `;` or a `)`
/// can be left out.
const NEWER: &[(&str, &str, &str)] = &[
    ("a.py", "Python 3.12", "d = {'k': 14}\nprint(f'{d['k']}')\nx = (1@)\n"),
    ("a.py", "Python 3.12", "from itertools import batched\nprint(14@)\n"),
    ("a.js", "Node 21", "Object.groupBy([], (x) => x);\nconsole.log(14@);\n"),
    (
        "a.c",
        "GCC 13",
        "#include <stdio.h>\nint main() {\nconstexpr int n = 14;\n\n\nprintf(\"%d\", n)@;\n}\n",
    ),
    (
        "a.cpp",
        "GCC 14",
        "#include <print>\n#include <span>\nint main() {\nstd::span<int> s;\n\
         std::println(\"14\");\nint n = 1@;\n}\n",
    ),
    (
        "A.java",
        "Java 25",
        "import module java.base;\nclass A {\nvoid main() {\nIO.println(14);\nint n = 1@;\n}\n}\n",
    ),
];

#[test]
fn newer_code_goes_to_a_person_and_a_plain_syntax_error_does_not() {
    require!("python", "javascript", "c", "cpp", "java");
    let dir = square_root("14\n");
    for (number, (file, _, text)) in NEWER.iter().enumerate() {
        dir.write(&format!("class/right{number}/{file}"), text.replace('@', ""));
        dir.write(&format!("class/wrong{number}/{file}"), text.replace("@;", "").replace("@)", ""));
    }
    let run = grade(&dir, &[]);
    for (number, (_, needed, _)) in NEWER.iter().enumerate() {
        let right = run.record(&format!("right{number}"));
        // The installed toolchain may be new enough.
        if right["score"] != 100.0 {
            assert_eq!(right["status"], "needs-review", "{right}");
            assert_says(&right, &[&format!("needs {needed}"), "this machine has"]);
        }
        let wrong = run.record(&format!("wrong{number}"));
        assert_eq!(wrong["cases"][0]["verdict"], "compile-error", "{wrong}");
    }
}

#[test]
fn matlab_shows_its_own_digits() {
    require!("matlab");
    let lines = [
        ("x = sqrt(input(''))", "x = 14.1421"),
        ("disp([x 0.5]), disp(100 * x), disp(7)", "14.1421 0.5000\n1.4142e+03\n7"),
        ("format long, format compact, disp(x)", "14.142135623730951"),
        ("format bank, disp(x), format, x", "14.14\nx = 14.1421"),
    ];
    let dir = square_root(&lines.map(|(_, shown)| shown).join("\n"));
    dir.write("root.m", lines.map(|(code, _)| code).join("\n"));
    assert_full_marks(&dir.check("hw", "root.m", &[]));
}

#[test]
fn matlab_errors_are_told_at_their_cause() {
    require!("matlab");
    let dir = course("blobs", "", &["1\n"]);
    let function = |body: &str| format!("function total = countBlobs(grid)\n{body}\nend\n");
    dir.write("class/bracket/countBlobs.m", function("total = max(1, 2\nif total\nend"));
    dir.write("class/unset/countBlobs.m", function("if isempty(grid)\ntotal = countBlobs(1);\nend"));
    let run = grade(&dir, &[]);
    assert_says(&run.record("bracket"), &["2 | total = max(1, 2", "never closed"]);
    assert_says(&run.record("unset"), &["countBlobs ended without setting its result `total`"]);
}
