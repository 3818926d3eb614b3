//! Python through the binary. `src/language/python/tests.rs` holds warm runs against cold ones.

use crate::support::language::{assert_all_full, course, grade};
use crate::support::{Run, TestDir, assert_full_marks, repo};

const CASE: [&str; 2] = ["--case", "3-disks"];

fn solution() -> String {
    std::fs::read_to_string(repo("exercises/hanoi/solutions/correct/python-program/hanoi.py")).unwrap()
}

#[test]
fn habits_of_the_console_cost_no_mark() {
    require!("python");
    let animated = solution().replace("    print(", "    os.system('cls')\n    time.sleep(1)\n    print(");
    let dir = TestDir::new();
    dir.write("a.py", format!("import os, time\n{animated}input('Press Enter to exit')"));
    assert_full_marks(&dir.check("hanoi", "a.py", &[]));
    assert_full_marks(&dir.check("hanoi", "a.py", &[&CASE[..], &["--cold"]].concat()));
}

#[test]
fn a_file_in_a_package_imports_its_neighbours() {
    require!("python");
    let function =
        "def hanoi(n, a, b, c):\n    if n: hanoi(n - 1, a, c, b); say(a, c); hanoi(n - 1, b, a, c)\n";
    let layouts = [
        ("solve.py", ".out", "out.py"),
        ("hw.3/towers/solve.py", ".out", "hw.3/towers/out.py"),
        ("towers/steps/solve.py", "..out", "towers/out.py"),
        ("towers/towers.py", "towers.out", "towers/out.py"),
    ];
    let dir = course("hanoi", "", &["3\n"]);
    for (number, (main, module, helper)) in layouts.iter().enumerate() {
        for (form, start) in [("function", ""), ("program", "hanoi(int(input()), 'A', 'B', 'C')")] {
            dir.write(
                &format!("class/{form}{number}/{main}"),
                format!("from {module} import say\n{function}{start}"),
            );
            dir.write(&format!("class/{form}{number}/{helper}"), "def say(a, c): print(a, '->', c)");
        }
    }
    assert_all_full(&grade(&dir, &[]));
}

#[test]
fn long_signatures_are_shown_whole() {
    require!("python");
    let dir = TestDir::new();
    dir.write(
        "a.py",
        "def hanoi(number_of_disks, source_peg, auxiliary_peg, destination_peg, all_the_pegs): pass",
    );
    let shown = dir.run(["check", "hanoi", "a.py"]).stdout;
    assert!(shown.contains("found:") && shown.contains("all_the_pegs)"), "{shown}");
}

#[test]
fn a_missing_package_is_never_a_zero() {
    require!("python");
    let dir = TestDir::new();
    let record =
        dir.write("a.py", format!("import not_a_package\n{}", solution())).check("hanoi", "a.py", &CASE);
    assert!(record["status"] == "needs-review" && record["score"].is_null(), "{record:#}");
    assert!(record["reason"].as_str().unwrap().contains("not_a_package"), "{record:#}");
}

#[test]
fn an_error_shows_the_students_line_and_nothing_of_ours() {
    require!("python");
    let dir = TestDir::new();
    dir.write("a.py", "def hanoi(n, a, b, c):\n    hanoi(n - 1, a, c, b)\n");
    let shown = dir.run([&["check", "hanoi", "a.py"], &CASE[..]].concat()).exits(1).stdout;
    assert_eq!(shown.matches("2 | hanoi(n - 1, a, c, b)").count(), 1, "{shown}");
    assert!(
        shown.contains("a.py, line 2") && !shown.contains("grader_") && !shown.contains("driver"),
        "{shown}"
    );
}

#[cfg(unix)]
#[test]
fn a_virtual_environment_is_used_with_its_packages() {
    require!("python");
    let dir = TestDir::new();
    let made = std::process::Command::new("python3")
        .args(["-m", "venv", "--without-pip"])
        .arg(dir.path("env"))
        .status();
    assert!(made.unwrap().success());
    let library = std::fs::read_dir(dir.path("env/lib")).unwrap().next().unwrap().unwrap().path();
    std::fs::write(library.join("site-packages/course_package.py"), "").unwrap();
    dir.write("work/a.py", format!("import course_package\n{}", solution()));
    let mut check = dir.command([&["check", "hanoi", "work"], &CASE[..]].concat());
    Run::of(check.env("PATH", dir.path("env/bin"))).exits(0);
}

#[cfg(unix)]
#[test]
fn pyenvs_choice_is_read_from_its_files_and_a_path_there_is_refused() {
    require!("python");
    let real =
        Run::of(std::process::Command::new("python3").args(["-c", "import sys; print(sys.executable)"]));
    let dir = TestDir::new();
    // Neither can be run: only the chosen version can.
    dir.write(".pyenv/shims/python3", "").write(".pyenv/versions/3.99.2/bin/python3", "");
    dir.write("planted/bin/python3", "")
        .write(".python-version", "../../planted\n")
        .write(".pyenv/version", "3.99\n");
    std::fs::create_dir_all(dir.path(".pyenv/versions/3.99.10/bin")).unwrap();
    std::os::unix::fs::symlink(real.stdout.trim(), dir.path(".pyenv/versions/3.99.10/bin/python3")).unwrap();
    dir.write("work/a.py", solution());
    let mut check = dir.command([&["check", "hanoi", "work"], &CASE[..]].concat());
    Run::of(check.env("PATH", dir.path(".pyenv/shims")).env_remove("PYENV_VERSION")).exits(0);
}

#[cfg(target_os = "linux")]
#[test]
fn without_python_nothing_is_judged_and_the_install_command_is_given() {
    let dir = TestDir::new();
    dir.write("a.py", solution());
    let run = Run::of(dir.command(["check", "hanoi", "a.py"]).env("PATH", dir.path("empty"))).exits(3);
    assert!(
        run.stdout.lines().any(|line| line.contains("sudo ") && line.contains(" python")),
        "{}",
        run.stdout
    );
}

#[test]
fn the_launchers_shared_bytecode_changes_nothing_that_a_student_sees() {
    require!("python");
    let dir = course("blobs", "", &["1 0 1\n"]);
    let crashes = "def count_blobs(grid):\n    return count_blobs(grid[1][0])\n";
    dir.write("class/s0/a.py", crashes).write("class/s9/a.py", crate::support::blobs::right());
    // A cold run gets the launcher's source.
    let [run, cold] = [grade(&dir, &[]), grade(&dir, &["--cold"])];
    let [first, last] = [&run, &cold].map(|run| {
        let case = run.record("s0")["cases"][0].take();
        ["verdict", "message", "detail", "location", "stderr"].map(|key| case[key].clone())
    });
    assert!(first[1].as_str().unwrap().contains("IndexError"), "{first:?}");
    assert_eq!(first, last);
    assert_eq!(run.record("s9")["recursion"], "observed");

    Run::of(dir.command(["check", "hw", "class/s9"]).env("XDG_CACHE_HOME", dir.path("cache"))).exits(0);
    let built = std::fs::read_dir(dir.path("cache/gradewright/built"));
    assert_eq!(built.expect("the bytecode is kept").count(), 1);
}
