//! `check` in an assignment's handout, and the CI jobs that are exported with it.

use std::fs;
use std::os::unix::fs::PermissionsExt;

use serde_json::Value;

use super::export::{export_linked, script_of, shell};
use super::handout::{ORDER, handout};
use crate::support::lms::{HALF, assert_holds};
use crate::support::{Course, Run, TestDir, repo};

/// Right for Hanoi and, in Java, for the maze. Half right for blobs. Sudoku's starter is untouched.
fn solve(dir: &TestDir) {
    dir.write("clone/hanoi/hanoi.py", include_str!("../samples/towers.py"))
        .write("clone/blobs/blobs.py", HALF);
    dir.copy(&repo("exercises/maze/solutions/correct/java-program"), "clone/maze");
}

fn scores(run: &Run) -> Vec<(String, f64)> {
    let score =
        |record: &Value| (record["exercise"].as_str().unwrap().to_owned(), record["score"].as_f64().unwrap());
    run.json()["submissions"].as_array().unwrap().iter().map(score).collect()
}

fn check(dir: &TestDir, folder: &str, arguments: &[&str]) -> Run {
    Run::of(dir.command([&["check", "--no-shrink"], arguments].concat()).current_dir(dir.path(folder)))
}

#[test]
fn each_ci_job_and_a_check_in_each_folder_give_the_marks_of_the_whole_check() {
    require!("python", "java", "matlab");
    let dir = handout();
    solve(&dir);
    let whole = scores(&check(&dir, "clone", &["--format", "json"]));
    assert_eq!(whole.iter().map(|(_, score)| *score).collect::<Vec<_>>(), [5.0, 10.0, 10.0, 0.0]);
    let of = |name: &str| whole.iter().find(|(exercise, _)| exercise == name).unwrap().clone();
    assert_eq!(scores(&check(&dir, "clone/maze", &["--format", "json"])), [of("maze")]);
    assert_eq!(scores(&check(&dir, "clone", &["blobs", "--format", "json"])), [of("blobs")]);
    assert_eq!(scores(&check(&dir, "clone/hanoi", &["hanoi.py", "--format", "json"])), [of("hanoi")]);
    check(&dir, "clone", &["--only", "mase"]).refuses(&["Did you mean `maze`"]);

    export_linked(&dir, &["github", "hw", "--out", "clone"]);
    export_linked(&dir, &["gitlab", "hw", "--out", "clone"]);
    let (steps, jobs) = script_of(&dir.read("clone/.github/workflows/gradewright.yml"), "run: ");
    let (script, gitlab_jobs) = script_of(&dir.read("clone/.gitlab-ci.yml"), "- ");
    assert!(jobs == ORDER && gitlab_jobs == ORDER);
    for job in jobs {
        let run = |script: &str| Run::of(shell(&dir, "clone", script).env("EXERCISE", &job));
        let score = of(&job).1;
        run(&steps[0]).exits(0);
        assert_holds(
            run(&steps[1]).exits(i32::from(score < 10.0)).stdout,
            &[&format!("{job}: {score} / 10")],
        );
        run(&steps[2]).exits(0);
        let result: Value = serde_json::from_str(&dir.read("clone/result.json")).unwrap();
        assert_eq!([&result["score"], &result["max-score"]], [score, 10.0], "{job}");
        fs::remove_file(dir.path("clone/result.json")).unwrap();
        run(&script.join("\n")).exits(i32::from(score < 10.0));
        let junit = dir.read("clone/.gitlab/gradewright/junit.xml");
        assert_holds(junit, &[&format!("name=\"score\" value=\"{score}\"")]);
    }

    let container: Value = serde_json::from_str(&dir.read("clone/.devcontainer/devcontainer.json")).unwrap();
    let path = container["remoteEnv"]["PATH"].as_str().unwrap();
    let path = path.replace("${containerWorkspaceFolder}", "$PWD").replace("${containerEnv:PATH}", "$PATH");
    let created = container["postCreateCommand"].as_str().unwrap();
    let typed = format!("{created}; export PATH=\"{path}\"; cd hanoi; gradewright check");
    assert_holds(Run::of(&mut shell(&dir, "clone", &typed)).exits(0).stdout, &["hanoi: 10 / 10"]);
}

#[test]
fn setup_replaces_a_toolchain_that_is_too_old_and_only_once() {
    let dir =
        Course::new("hanoi").settings("languages = ['javascript', 'c', 'java']").case("two", "2\n").create();
    export_linked(&dir, &["gitlab", "hw", "--out", "clone"]);
    // What Ubuntu 22.04 answers, a new Java, and an installer that leaves a new Node.js and C compiler.
    let installer = "echo \"$@\" >> \"$HOME/asked\"; cd .gitlab/gradewright; mkdir -p tools/bin
        echo 'echo v22.1.0' > tools/bin/node; echo 'echo gcc 14.2.0' > tools/bin/gcc; chmod +x tools/bin/*";
    let programs = [
        ("node", "echo v12.22.9"),
        ("gcc", "echo 'gcc (Ubuntu 11.4.0-1ubuntu1~22.04) 11.4.0'"),
        ("javac", "echo javac 21"),
        ("micromamba", installer),
    ];
    for (name, script) in programs {
        let path = format!("home/bin/{name}");
        dir.write(&path, format!("#!/bin/sh\n{script}\n"));
        fs::set_permissions(dir.path(&path), fs::Permissions::from_mode(0o755)).unwrap();
    }
    for _ in 0..2 {
        Run::of(&mut shell(&dir, "clone", "PATH=$HOME/bin:$PATH bash .gitlab/gradewright/setup.sh")).exits(0);
    }
    let asked = dir.read("home/asked");
    assert!(asked.lines().count() == 1 && asked.ends_with("conda-forge gcc>=13 nodejs>=20\n"), "{asked}");
}
