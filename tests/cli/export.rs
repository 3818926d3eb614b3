//! `export`, with the exported scripts run as their hosts run them, and the commands of docs/ci.md.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::support::{BINARY, Course, Run, TestDir, repo};
use serde_json::Value;

const RIGHT: &str = include_str!("../samples/towers.py");

/// The exercise `hw8`, and `week`, an assignment of it and another. Only Python, so nothing is installed.
fn setup() -> TestDir {
    let dir = Course::new("hanoi")
        .folder("hw8")
        .settings("languages = ['python']\npoints = 10")
        .case("one", "1\n")
        .case("three", "3\n")
        .case("hidden/secret-name", "7\n")
        .create();
    dir.write("hw8/solutions/correct/secret-solution.py", RIGHT)
        .write(
            "week/it's $2/exercise.toml",
            "extends = 'blobs'\nlanguages = ['python']\nseed = 'secret-seed'\n",
        )
        .write("week/assignment.toml", "exercises = [{ exercise = '../hw8' }, { exercise = \"it's $2\" }]\n");
    dir
}

/// Exports with an install command that links the binary under test, which is too large to copy often.
pub fn export_linked(dir: &TestDir, arguments: &[&str]) {
    let install =
        format!("mkdir -p \"$HOME/.local/bin\" && ln -sf '{BINARY}' \"$HOME/.local/bin/gradewright\"");
    dir.run([&["export"], arguments, &["--install", &install]].concat()).exits(0);
}

pub fn shell(dir: &TestDir, folder: &str, script: &str) -> Command {
    let mut command = Command::new("bash");
    command.args(["-e", "-c", script]).current_dir(dir.path(folder));
    command.env("HOME", dir.path("home")).env_remove("GITHUB_STEP_SUMMARY");
    command
}

/// Every file's path and text.
fn contents(folder: &Path) -> String {
    let entries = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let text = |path: &Path| String::from_utf8_lossy(&fs::read(path).unwrap()).into_owned();
    entries
        .map(
            |path| {
                if path.is_dir() { contents(&path) } else { format!("{}\n{}", path.display(), text(&path)) }
            },
        )
        .collect()
}

/// The commands of a pipeline's first job, and each job's exercise.
pub fn script_of(pipeline: &str, lead: &str) -> (Vec<String>, Vec<String>) {
    let after = |start: &str| -> Vec<String> {
        pipeline.lines().filter_map(|line| Some(line.trim().strip_prefix(start)?.to_owned())).collect()
    };
    let exercises: Vec<String> =
        after("EXERCISE: ").iter().map(|it| serde_json::from_str(it).unwrap()).collect();
    (after(lead).into_iter().take(3).collect(), exercises)
}

#[test]
fn what_students_get_has_no_hidden_case_seed_or_solution() {
    let dir = setup();
    dir.run(["export", "handout", "week", "--out", "public"]).exits(0);
    export_linked(&dir, &["github", "week", "--out", "public"]);
    export_linked(&dir, &["gitlab", "week", "--out", "public"]);
    let public = contents(&dir.path("public"));
    assert!(public.contains("hw8/README.md") && public.contains("hw8/cases/three.out"));
    for secret in ["secret-", "disk 7", "move(n - 1"] {
        assert!(!public.contains(secret), "{secret}");
    }
}

#[test]
fn a_bare_check_works_in_a_handout() {
    require!("python");
    let dir = setup();
    dir.run(["export", "handout", "hw8"]).exits(0);
    let check = || Run::of(dir.command(["check", "--format", "json"]).current_dir(dir.path("hw8-handout")));
    let starter = check().exits(1).json()["submissions"][0].take();
    assert_eq!(starter["score"], 0.0);
    dir.write(&format!("hw8-handout/{}", starter["entry"].as_str().unwrap()), RIGHT);
    assert_eq!(check().exits(0).json()["submissions"][0]["cases"].as_array().unwrap().len(), 2);
}

#[test]
fn a_second_export_removes_its_own_old_files_and_spares_everything_else() {
    let dir = setup();
    let export = |flags: &[&str]| dir.run([&["export", "handout", "hw8", "--out", "public"], flags].concat());
    export(&[]).exits(0);
    dir.write("public/notes.txt", "mine");
    export(&["--set", "cases.three.hidden=true"]).exits(0);
    assert!(!contents(&dir.path("public")).contains("three."));

    dir.write("public/README.md", "mine");
    export(&[]).refuses(&["README.md", "--force"]);
    assert!(dir.read("public/README.md") == "mine" && !dir.path("public/cases/three.in").exists());
    export(&["--force"]).exits(0);
    assert!(dir.read("public/README.md").contains("gradewright check"));
    assert_eq!(dir.read("public/notes.txt"), "mine");

    dir.write("submissions.zip", "precious");
    dir.run(["export", "handout", "hw8", "--out", "submissions.zip"]).refuses(&["not an export"]);
    assert_eq!(dir.read("submissions.zip"), "precious");
    dir.run(["export", "handout", "hw8", "--out", "."]).refuses(&["holds the exercise itself"]);
    dir.run(["export", "handout", "hw8", "--lang", "java"]).refuses(&["Java", "--lang python"]);
}

#[test]
fn a_binary_that_cannot_run_on_the_host_is_refused_or_warned_of() {
    let dir = setup();
    dir.write("windows.exe", "MZ\0\0");
    dir.run(["export", "gradescope", "hw8", "--binary", "windows.exe"]).refuses(&["x86-64 Linux", "musl"]);
    let header = &fs::read(BINARY).unwrap()[..64];
    for (needs, is_warned) in [("2.35", false), ("2.39", true)] {
        dir.write("built", [header, format!("\0GLIBC_2.4\0GLIBC_{needs}\0").as_bytes()].concat());
        let run = dir.run(["export", "gradescope", "hw8", "--binary", "built"]).exits(0);
        assert_eq!(run.stderr.contains("glibc 2.39"), is_warned, "{run:?}");
    }
}

#[test]
fn the_gradescope_zips_own_scripts_grade_a_submission() {
    require!("python");
    let dir = setup();
    dir.run(["export", "gradescope", "hw8", "--out", "autograder.zip"]).exits(0);
    dir.write("autograder/submission/towers.py", RIGHT.replace("if n:", "if 0 < n < 5:"));
    // Python's unzip drops file modes, as a host's may.
    let build =
        "python3 -m zipfile -e ../autograder.zip source; cp source/run_autograder .; chmod +x run_autograder
        bash source/setup.sh";
    Run::of(&mut shell(&dir, "autograder", build)).exits(0);
    let run = || {
        Run::of(&mut shell(&dir, "autograder", "./run_autograder")).exits(0);
        serde_json::from_str::<Value>(&dir.read("autograder/results/results.json")).unwrap()
    };
    let results = run();
    assert_eq!(results["score"], 6.67, "{results:#}");
    assert_eq!([&results["tests"][2]["visibility"], &results["tests"][2]["status"]], ["hidden", "failed"]);

    dir.write("autograder/source/exercise/exercise.toml", "broken");
    let results = run();
    assert!(results["score"] == 0 && results["output"].as_str().unwrap().contains("not judged"));
}

#[test]
fn the_github_job_annotates_and_yields_the_result_that_classroom_50_reads() {
    require!("python");
    let dir = setup();
    export_linked(&dir, &["github", "hw8", "--out", "clone"]);
    dir.write("clone/towers.py", RIGHT.replace("if n:", "if 0 < n < 3:"));
    let (steps, exercises) = script_of(&dir.read("clone/.github/workflows/gradewright.yml"), "run: ");
    let step = |index: usize| Run::of(shell(&dir, "clone", &steps[index]).env("EXERCISE", &exercises[0]));
    step(0).exits(0);
    assert!(step(1).exits(1).stdout.contains("\n::error file=towers.py,title=hw8%3A three::"));
    step(2).exits(0);
    let result = || serde_json::from_str::<Value>(&dir.read("clone/result.json")).unwrap();
    assert_eq!([&result()["score"], &result()["max-score"]], [5, 10]);

    let variables =
        [("CLASSROOM", "cs2"), ("ASSIGNMENT", "hw8"), ("OWNER", "s017"), ("SUBMISSION_TAG", "submit/1")];
    dir.write("clone/towers.py", RIGHT);
    let classroom = "mv .github/gradewright ../bundle; python3 ../bundle/autograder.py";
    Run::of(shell(&dir, "clone", classroom).envs(variables)).exits(0);
    let result = result();
    let keys: Vec<&str> = result.as_object().unwrap().keys().map(String::as_str).collect();
    assert_eq!(
        keys.join(" "),
        "schema classroom assignment assignment_type owner submission commit release review datetime score \
         max-score tests"
    );
    assert_eq!([&result["classroom"], &result["owner"], &result["submission"]], ["cs2", "s017", "submit/1"]);
    let sum = |key: &str| {
        result["tests"].as_array().unwrap().iter().map(|it| it[key].as_u64().unwrap()).sum::<u64>()
    };
    assert_eq!([sum("score"), sum("max-score"), result["score"].as_u64().unwrap()], [10, 10, 10]);

    fs::rename(dir.path("clone/towers.py"), dir.path("clone/towers.pdf")).unwrap();
    Run::of(&mut shell(&dir, "clone", "python3 ../bundle/autograder.py")).exits(1);
    assert!(!dir.path("clone/result.json").exists());
}

#[test]
fn the_gitlab_pipeline_has_a_job_for_each_exercise() {
    require!("python");
    let dir = setup();
    export_linked(&dir, &["gitlab", "week", "--out", "clone"]);
    dir.write("clone/hanoi.py", RIGHT).write("clone/blobs.py", "print(input())\n");
    let (script, exercises) = script_of(&dir.read("clone/.gitlab-ci.yml"), "- ");
    assert_eq!(exercises.len(), 2);
    for (exercise, code) in exercises.iter().zip([0, 1]) {
        Run::of(shell(&dir, "clone", &script.join("\n")).env("EXERCISE", exercise)).exits(code);
        assert_eq!(dir.read("clone/.gitlab/gradewright/junit.xml").contains("<failure"), code == 1);
    }
}

#[test]
fn our_workflows_and_the_exported_one_pass_actionlint() {
    require!("actionlint");
    let dir = setup();
    export_linked(&dir, &["github", "week", "--out", "clone"]);
    let exported = dir.path("clone/.github/workflows/gradewright.yml");
    assert_eq!(fs::read_to_string(&exported).unwrap().matches("runs-on:").count(), 2);
    let ours = fs::read_dir(repo(".github/workflows")).unwrap().map(|entry| entry.unwrap().path());
    Run::of(Command::new("actionlint").arg(exported).args(ours)).exits(0);
}

#[test]
fn our_workflow_verifies_every_built_in() {
    let workflow = fs::read_to_string(repo(".github/workflows/ci.yml")).unwrap();
    let jobs = workflow.lines().find(|line| line.trim().starts_with("exercise: [")).unwrap();
    for folder in fs::read_dir(repo("exercises")).unwrap().map(|entry| entry.unwrap().path()) {
        let name = folder.file_name().unwrap().to_str().unwrap();
        assert!(jobs.contains(name) || !folder.join("exercise.toml").is_file(), "{name}");
    }
}

#[test]
fn the_commands_in_the_manual_work() {
    require!("python");
    let dir = setup();
    dir.write("work/towers.py", RIGHT).write("submissions/s017/towers.py", RIGHT);
    dir.write("gradewright-linux", &fs::read(BINARY).unwrap()[..64]);
    for page in ["docs/ci.md", "docs/report.md"] {
        let text = fs::read_to_string(repo(page)).unwrap();
        let commands: Vec<&str> =
            text.lines().filter_map(|line| line.trim_start().strip_prefix("gradewright ")).collect();
        assert!(!commands.is_empty(), "{page}");
        for command in commands {
            Run::of(&mut shell(&dir, "", &format!("'{BINARY}' {command}"))).exits(0);
        }
    }
}
