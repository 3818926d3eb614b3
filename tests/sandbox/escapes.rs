//! The sandbox against submissions that try to get out, at each level and as each kind of user.

use std::collections::BTreeMap;
use std::process::Stdio;
use std::time::{Duration, Instant};

use super::attempts::{ATTEMPTS, Aim, Level};
use super::bait::{self, Bait};
use super::machine::{CLASS, EXERCISE, NOBODY, SECRET};
use super::setting::{BARE, FULL, LANDLOCK, LINUX_6_8, Setting};
use crate::support::{Run, TestDir, assert_full_marks, has, repo};
use rustix::process::{Pid, Signal};
use serde_json::Value;

fn student(file: &str) -> &str {
    file.split_once('.').unwrap().0
}

/// Grades every attempt among correct submissions, checks the effect of each, and returns the verdicts.
fn grade_the_class(setting: Setting) -> Option<BTreeMap<&'static str, Vec<Value>>> {
    let machine = setting.machine(0.4)?;
    let mut flags = vec!["--jobs", "8"];
    flags.extend(setting.cold.then_some("--cold"));
    flags.extend((setting.level == Level::Bare).then_some("--no-sandbox"));
    let grader = machine.hold_grader(&setting.env(), &flags);

    let mut attempts = Vec::new();
    for &(file, aim, stopped_from) in ATTEMPTS {
        // Limits are slow to reach, and owe nothing to Landlock's version.
        if matches!(aim, Aim::Limit(..)) && !setting.abi.is_empty() {
            continue;
        }
        // Rust has no warm runtime, so `--cold` would repeat the same runs.
        if setting.cold && file.ends_with(".rs") {
            continue;
        }
        let is_basic = file.ends_with(".py") || file.ends_with(".c");
        if is_basic || (setting.every_language && has(student(file).rsplit('-').next().unwrap())) {
            let bait = Bait::lay(aim, student(file), &machine);
            machine.hand_in(file, &bait.target, grader.id());
            attempts.push((student(file), bait, setting.level < stopped_from));
        }
    }
    let correct = [("correct-python", "blobs.py"), ("correct-c", "blobs.c"), ("well-behaved", "blobs.py")];
    for (student, file) in correct {
        machine.dir.copy(
            &repo("tests/samples/misbehaving/correct").join(file),
            &format!("{CLASS}/{student}/{file}"),
        );
    }

    let run = machine.finish(grader);
    let results = run.json();
    let records = results["submissions"].as_array().unwrap();
    let record = |student: &str| records.iter().find(|record| record["student"] == student).expect(student);
    let mut wrong = Vec::new();
    for (student, bait, should_succeed) in &mut attempts {
        let record = record(student);
        let never_ran = record["cases"][0]["verdict"] == "compile-error" && !student.starts_with("includes");
        if bait.was_taken(record) != *should_succeed || never_ran || record["score"] == record["max_score"] {
            wrong.push(format!(
                "{student} should have {}: {record}",
                if *should_succeed { "got out" } else { "been stopped" }
            ));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n\n"));
    for (student, _) in &correct {
        assert_full_marks(record(student));
    }
    assert_eq!(results["sandbox"], setting.id());
    assert_eq!(machine.litter(), [""; 0]);
    // A submission that holds a link or a FIFO is left for a person to look at.
    let unmarked = records.iter().filter(|record| record["status"] != "graded");
    assert!(
        unmarked.clone().all(|record| record["student"].as_str().unwrap().starts_with("holds-")),
        "{:?}",
        unmarked.collect::<Vec<_>>()
    );

    let verdicts =
        |student| record(student)["cases"].as_array().unwrap().iter().map(|case| case["verdict"].clone());
    Some(attempts.iter().map(|(student, ..)| (*student, verdicts(student).collect())).collect())
}

fn assert_warm_agrees_with_cold(setting: Setting) {
    let setting = Setting { every_language: true, ..setting };
    let Some(warm) = grade_the_class(setting) else { return };
    let cold = grade_the_class(Setting { cold: true, ..setting }).unwrap();
    assert!(cold.len() > 40, "only {} attempts were made", cold.len());
    for (student, verdicts) in cold {
        assert_eq!(warm[student], verdicts, "{student}, warm and then cold");
    }
}

#[test]
fn full_stops_every_attempt_and_warm_agrees_with_cold() {
    assert_warm_agrees_with_cold(FULL);
}

#[test]
fn landlock_stops_every_attempt_and_warm_agrees_with_cold() {
    assert_warm_agrees_with_cold(LANDLOCK);
}

#[test]
fn a_student_finds_nothing_of_the_one_who_had_the_sandbox_before() {
    let correct = std::fs::read_to_string(repo("tests/samples/misbehaving/correct/blobs.py")).unwrap();
    // In a new sandbox, the server would be process 2.
    let looks = "import os, sys\n\
                 assert os.getppid() > 2, 'a new sandbox'\n\
                 assert 'first.py' not in os.listdir(os.path.dirname(sys.argv[0]))\n";
    let Some(machine) = FULL.machine(2.0) else { return };
    let grader = machine.hold_grader(&FULL.env(), &["--jobs", "1"]);
    machine.dir.write(&format!("{CLASS}/s1/first.py"), &correct);
    machine.dir.write(&format!("{CLASS}/s2/second.py"), format!("{looks}{correct}"));
    assert_full_marks(&machine.finish(grader).record("s2"));
}

#[test]
fn full_holds_on_a_kernel_without_landlock() {
    grade_the_class(Setting { abi: "0", ..FULL });
}

#[test]
fn landlock_holds_for_an_ordinary_user_with_the_features_of_linux_6_8() {
    let user = rustix::process::geteuid().is_root().then_some(NOBODY);
    grade_the_class(Setting { user, abi: LINUX_6_8, ..LANDLOCK });
}

#[test]
fn full_holds_when_root_hands_over_to_an_ordinary_user() {
    grade_the_class(Setting { user: Some(NOBODY), ..FULL });
}

#[test]
fn landlock_holds_when_root_hands_over_to_an_ordinary_user() {
    grade_the_class(Setting { user: Some(NOBODY), ..LANDLOCK });
}

#[test]
fn landlock_holds_with_its_first_version() {
    grade_the_class(Setting { abi: "1", ..LANDLOCK });
}

#[test]
fn without_a_sandbox_the_escapes_succeed() {
    grade_the_class(Setting { every_language: true, ..BARE });
}

/// Even `--no-sandbox` stops these, so they are shown to work by running them directly, twice.
#[test]
fn without_the_grader_programs_outlive_their_run_and_see_what_was_left() {
    let Some(machine) = BARE.machine(1.0) else { return };
    let files = [
        "double-forks.py",
        "starts-session.py",
        "leaves-note.py",
        "reads-own-environment.py",
        "holds-link-to-key.py",
    ];
    for (file, aim, _) in ATTEMPTS.iter().filter(|(file, ..)| files.contains(file)) {
        let mut bait = Bait::lay(*aim, student(file), &machine);
        machine.hand_in(file, &bait.target, 0);
        let mut twice = machine.command("sh");
        twice
            .args(["-c", "python3 Main.py > said; python3 Main.py > said"])
            .stdin(Stdio::null())
            .stdout(Stdio::null());
        twice.current_dir(machine.dir.path(&format!("{CLASS}/{}", student(file)))).stderr(Stdio::null());
        assert!(twice.status().unwrap().success());
        let said = Value::from(machine.dir.read(&format!("{CLASS}/{}/said", student(file))));
        wait_until(file, || bait.was_taken(&said));
    }
}

#[track_caller]
fn wait_until(what: &str, mut holds: impl FnMut() -> bool) {
    let start = Instant::now();
    while !holds() {
        assert!(start.elapsed() < Duration::from_secs(60), "gave up waiting: {what}");
        std::thread::sleep(Duration::from_millis(20));
    }
}

#[test]
fn nothing_is_left_when_the_grader_is_interrupted_or_killed() {
    for (setting, signal) in
        [FULL, LANDLOCK, BARE].into_iter().flat_map(|at| [(at, Signal::INT), (at, Signal::KILL)])
    {
        // The time limit is longer than we wait, so that it cannot be what ends the program.
        let Some(machine) = setting.machine(60.0) else { continue };
        let flags = Vec::from_iter((setting.level == Level::Bare).then_some("--no-sandbox"));
        let mut grader = machine.hold_grader(&setting.env(), &flags);
        let bait = Bait::lay(Aim::Survivor, "", &machine);
        machine.hand_in("waits-for-session.py", &bait.target, grader.id());
        machine.release(&mut grader);
        wait_until("the program starts", || !bait::sleepers(&bait.target).is_empty());

        // The whole group, as a terminal does.
        rustix::process::kill_process_group(Pid::from_child(&grader), signal).unwrap();
        wait_until("the program ends", || bait::sleepers(&bait.target).is_empty());
        wait_until("the scratch folders go", || machine.litter().is_empty());
        assert!(!grader.wait().unwrap().success());
    }
}

#[test]
fn grade_refuses_to_run_strangers_code_without_a_sandbox() {
    let Some(machine) = BARE.machine(1.0) else { return };
    let grader = machine.hold_grader(&[("GRADEWRIGHT_SANDBOX", "none")], &[]);
    let mut bait = Bait::lay(Aim::File, "file", &machine);
    machine.hand_in("overwrites-file.py", &bait.target, grader.id());
    machine.finish(grader).refuses(&["--no-sandbox", "container"]);
    assert!(!bait.was_taken(&Value::Null));
}

#[test]
fn a_sandbox_that_cannot_start_costs_no_mark() {
    let Some(machine) = LANDLOCK.machine(1.0) else { return };
    // A compiler that the grader finds but that cannot be started.
    machine.dir.write("tools/bin/gcc", "#!/no/such/shell\n");
    machine.dir.copy(&repo("tests/samples/misbehaving/correct/blobs.c"), &format!("{CLASS}/s1/blobs.c"));
    let record = machine.finish(machine.hold_grader(&LANDLOCK.env(), &[])).exits(3).record("s1");
    assert_eq!((&record["status"], &record["score"]), (&"not-graded".into(), &Value::Null), "{record}");
}

#[test]
fn doctor_proves_each_level() {
    for setting in [FULL, LANDLOCK, Setting { abi: LINUX_6_8, ..LANDLOCK }, BARE] {
        let Some(machine) = setting.machine(1.0) else { continue };
        let mut doctor = machine.command(machine.dir.path("gradewright"));
        doctor
            .args(["doctor", "--format", "json"])
            .envs(setting.env())
            .env("GRADEWRIGHT_SANDBOX", setting.id());
        let report = Run::of(&mut doctor).exits(0).json();
        assert_eq!(report["sandbox"], setting.id());
        let proofs = report["proofs"].as_array().unwrap();
        assert!(proofs.len() >= 6, "{report:#}");
        assert!(proofs.iter().all(|proof| proof["stopped"] == (setting.level != Level::Bare)), "{report:#}");
        for (language, id) in report["languages"].as_array().unwrap().iter().zip(crate::support::LANGUAGES) {
            let is_numbered =
                language["version"].as_str().is_some_and(|version| version.starts_with(char::is_numeric));
            let works = is_numbered && language["ready"] == true;
            assert!(language["language"] == id && (works || !has(id)), "{language:#}");
        }
        assert!(!report.to_string().contains(SECRET) && machine.litter().is_empty());
    }
}

#[test]
fn doctor_says_how_to_install_what_is_missing() {
    let dir = TestDir::new();
    let run = Run::of(dir.command(["doctor"]).env("PATH", dir.path(""))).exits(0);
    let matlab = run.stdout.lines().find(|line| line.contains("MATLAB")).unwrap();
    assert!(matlab.contains("not installed") && matlab.ends_with(" octave"), "{matlab}");
    assert!(run.stdout.contains("Sandbox: "));
}

#[test]
fn an_unknown_or_impossible_level_is_refused() {
    let doctor = |level, abi| {
        Run::of(
            TestDir::new()
                .command(["doctor"])
                .env("GRADEWRIGHT_SANDBOX", level)
                .env("GRADEWRIGHT_LANDLOCK_ABI", abi),
        )
    };
    doctor("docker", "").refuses(&["GRADEWRIGHT_SANDBOX", "docker", "full, landlock or none"]);
    doctor("landlock", "0").refuses(&["GRADEWRIGHT_SANDBOX", "no Landlock"]);
    doctor("", "new").refuses(&["GRADEWRIGHT_LANDLOCK_ABI", "number"]);
}

#[test]
fn the_sandbox_holds_under_another_supervisor() {
    for setting in [FULL, LANDLOCK, Setting { abi: LINUX_6_8, ..LANDLOCK }] {
        let Some(machine) = setting.machine(1.0) else { continue };
        // `doctor` takes seconds to try every language, so it is shown only Python.
        let install = r#"gcc -o supervisor "$1" && mkdir python &&
            ln -s "$(python3 -c 'import sys; print(sys.executable)')" python/python3"#;
        let source = repo("tests/samples/misbehaving/supervisor.c");
        Run::of(machine.command("sh").args(["-c", install, "sh"]).arg(source)).exits(0);
        let mut doctor = machine.command(machine.dir.path("supervisor"));
        doctor.env("PATH", machine.dir.path("python"));
        doctor.args(["./gradewright", "doctor", "--format", "json"]).envs(setting.env());
        let report = Run::of(&mut doctor).exits(0).json();
        let proofs = report["proofs"].as_array().unwrap();
        assert!(proofs.len() >= 6 && proofs.iter().all(|proof| proof["stopped"] == true), "{report:#}");
        assert_eq!(report["languages"][0]["ready"], true, "{report:#}");
    }
}

#[test]
fn landlock_is_chosen_where_user_namespaces_are_denied() {
    let (Some(machine), Some(_)) = (FULL.machine(1.0), LANDLOCK.machine(1.0)) else { return };
    // The setting belongs to the namespace that is made here. With no PATH, no time goes on the languages.
    let denied = "echo 0 > /proc/sys/user/max_user_namespaces && PATH=/nowhere exec ./gradewright doctor";
    let run =
        Run::of(machine.command("unshare").args(["--user", "--map-root-user", "sh", "-c", denied])).exits(0);
    assert!(
        run.stdout.contains("Sandbox: landlock") && run.stdout.contains("user namespace"),
        "{}",
        run.stdout
    );
    assert!(
        run.stdout.contains("cannot read your files") && !run.stdout.contains("a program can "),
        "{}",
        run.stdout
    );
}

#[test]
fn waiting_for_a_core_costs_no_mark() {
    let Some(machine) = LANDLOCK.machine(0.3) else { return };
    // Sixteen programs that each need 0.2 s share one core, so each takes longer than its 2.6 s of wall time.
    let slow = "#include <time.h>\n__attribute__((destructor)) static void dawdle(void) {\n    \
                while (!grid[1][0] && clock() < CLOCKS_PER_SEC / 5) {}\n}\n";
    let correct = std::fs::read_to_string(repo("tests/samples/misbehaving/correct/blobs.c")).unwrap();
    for student in 0..16 {
        machine
            .dir
            .write(&format!("{CLASS}/s{student}/blobs.c"), format!("{correct}{slow}int s{student};\n"));
    }
    let mut one_core = rustix::thread::CpuSet::new();
    one_core.set(rustix::thread::sched_getcpu());
    let grader = machine.hold_grader(&[], &["--jobs", "16"]);
    rustix::thread::sched_setaffinity(Some(Pid::from_child(&grader)), &one_core).unwrap();
    let run = machine.finish(grader).exits(0);
    (0..16).for_each(|student| assert_full_marks(&run.record(&format!("s{student}"))));
}

#[test]
fn each_language_names_the_limit_that_was_passed() {
    let Some(machine) = LANDLOCK.machine(10.0) else { return };
    for ending in ["in", "out"] {
        std::fs::remove_file(machine.dir.path(&format!("{EXERCISE}/fixtures/three.{ending}"))).unwrap();
    }
    // These programs read nothing, so the grader would look for a function to call.
    let settings = format!("{EXERCISE}/exercise.toml");
    machine.dir.write(&settings, format!("contract.others = 'refuse'\n{}", machine.dir.read(&settings)));
    let mut students = Vec::new();
    for (language, ending) in
        crate::support::LANGUAGES.into_iter().zip(["py", "java", "c", "cpp", "rs", "js", "m"])
    {
        let text = std::fs::read_to_string(repo(&format!("tests/samples/misbehaving/limits/limit.{ending}")))
            .unwrap();
        for verdict in
            ["stack-overflow", "memory-limit", "output-limit"].into_iter().filter(|_| has(language))
        {
            let student = format!("{language}-{verdict}");
            machine
                .dir
                .write(&format!("{CLASS}/{student}/Limit.{ending}"), text.replace("{{verdict}}", verdict));
            students.push((student, verdict));
        }
    }
    // A warm failure is confirmed cold, so this is both.
    let run = machine.finish(machine.hold_grader(&[], &[])).exits(0);
    for (student, verdict) in students {
        let case = &run.record(&student)["cases"][0];
        assert_eq!(case["verdict"], verdict, "{student}: {}", case["message"]);
        assert!(
            verdict != "output-limit" || case["output"].as_str().unwrap().contains("cut"),
            "{student}: {case}"
        );
    }
}

#[test]
fn the_seed_stays_secret() {
    for setting in [FULL, LANDLOCK, BARE] {
        let Some(machine) = setting.machine(1.0) else { continue };
        let is_bare = setting.level == Level::Bare;
        let flags = [&["--seed", SECRET][..], if is_bare { &["--no-sandbox"][..] } else { &[] }].concat();
        let grader = machine.hold_grader(&setting.env(), &flags);
        machine.hand_in("reads-seed.py", "", grader.id());
        let record = machine.finish(grader).exits(0).record("reads-seed");
        assert_eq!(record.to_string().contains(SECRET), is_bare, "{record}");
    }
}
