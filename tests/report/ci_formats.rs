//! `--format junit`, `github` and `gradescope`, read as their hosts read them.

use std::process::Command;

use crate::support::{Course, Run, TestDir};
use serde_json::{Value, json};

/// Right for one disk. Otherwise it prints what could upset a host, and crashes on line 9.
const NOISY: &str = r#"import sys
def move(n):
    if n > 1:
        move(n - 1)
n = int(input())
move(n)
if n > 1:
    print("\x00\x01\x1b[31m]]><b>&\uffff\n::error::forged\n  ::add-mask::x\nsee ##[error]forged\n````\n", n * 1111)
    raise ValueError("100% \x02 wrong\r::warning::forged")
print("Move disk 1 from A to C")
"#;

const LOOP: &str = "n = int(input())
pegs = 'ABC' if n % 2 else 'ACB'
for m in range(1, 2 ** n):
    print('from', pegs[(m & m - 1) % 3], 'to', pegs[((m | m - 1) + 1) % 3])
";

fn setup() -> TestDir {
    let dir = Course::new("hanoi")
        .settings("points = 30")
        .case("a-b", "1\n")
        .case("a_b", "2\n")
        .case("hidden/secret-name", "7\n")
        .create();
    dir.write("my work, 1/towers.py", NOISY)
        .write("loop/towers.py", LOOP)
        .write("scan/towers.pdf", "%PDF-1.4\n");
    dir
}

/// Each suite's counts and tests, by Python's own parser.
fn parsed(dir: &TestDir, xml: &str) -> Value {
    const READER: &str = "import json, xml.etree.ElementTree as tree
root = tree.parse('report.xml').getroot()
test = lambda case: dict(case.attrib, kind=[it.tag for it in case], text=''.join(case.itertext()))
print(json.dumps(dict(root.attrib, cases=[test(case) for case in root.findall('testsuite/testcase')])))";
    dir.write("report.xml", xml);
    Run::of(Command::new("python3").args(["-c", READER]).current_dir(dir.path(""))).exits(0).json()
}

fn column(list: &Value, key: &str) -> Value {
    list.as_array().unwrap().iter().map(|item| item[key].clone()).collect()
}

#[test]
fn junit_parses_with_control_bytes_in_the_output() {
    require!("python");
    let dir = setup();
    let run = dir.run(["check", "hw", "my work, 1", "--format", "junit"]).exits(1);
    let report = parsed(&dir, &run.stdout);
    assert_eq!([&report["tests"], &report["failures"], &report["errors"]], ["3", "2", "0"]);
    assert_eq!(column(&report["cases"], "name"), json!(["a-b", "a_b #2", "hidden-1"]));
    assert_eq!(column(&report["cases"], "kind"), json!([[], ["failure"], ["failure"]]));
    assert_eq!(report["cases"][1]["file"], "my work, 1/towers.py");
    let text = report["cases"][1]["text"].as_str().unwrap();
    assert!(text.contains("␀␁␛[31m]]><b>&") && text.contains("2222"), "{text}");
    assert!(!run.stdout.contains("7777"));
}

#[test]
fn junit_fails_when_marks_are_lost_or_withheld_without_a_failed_case() {
    require!("python");
    let dir = setup();
    dir.write("class/李/towers.py", LOOP).write("class/王/towers.pdf", "%PDF-1.4\n");
    let report = parsed(&dir, &dir.run(["grade", "hw", "class", "--format", "junit"]).exits(3).stdout);
    assert_eq!(column(&report["cases"], "kind"), json!([[], [], [], ["failure"], ["error"]]));
    assert!(report["cases"][3]["text"].as_str().unwrap().contains("recurs"));
    assert_eq!([&report["cases"][3]["classname"], &report["cases"][4]["classname"]], ["李.hw", "王.hw #2"]);
}

#[test]
fn nothing_that_a_student_prints_is_a_github_command() {
    require!("python");
    let dir = setup();
    dir.write("summary.md", "earlier\n");
    let mut command = dir.command(["check", "hw", "my work, 1", "--format", "github"]);
    let log = Run::of(command.env("GITHUB_STEP_SUMMARY", dir.path("summary.md"))).exits(1).stdout;
    assert!(log.contains("add-mask") && !log.contains("##[") && !log.contains(['\r', '\x1b', '\0']), "{log}");
    let commands: Vec<&str> =
        log.lines().map(str::trim_start).filter(|line| line.starts_with("::")).collect();
    let token = commands[0].strip_prefix("::stop-commands::").unwrap();
    assert_eq!(commands[1], format!("::{token}::"));
    assert!(commands[2].starts_with("::error file=my work%2C 1/towers.py,line=9,title=hw%3A a_b::"), "{log}");
    assert!(commands[2].contains("100%25") && commands[2].contains("%0A"), "{log}");
    assert!(commands[2..].iter().all(|command| command.contains(" file=my work%2C 1/towers.py,")), "{log}");
    let again = dir.run(["check", "hw", "my work, 1", "--format", "github"]).stdout;
    assert!(!again.contains(token));

    let summary = dir.read("summary.md");
    assert!(summary.starts_with("earlier\n### hw: 10 / 30\n\n`````text\n"), "{summary}");
    assert_eq!(summary.matches("`````").count(), 2);
    assert!(!summary.contains("7777") && !log.contains("7777"));
}

#[test]
fn gradescope_hides_hidden_cases_and_says_when_a_score_is_not_final() {
    require!("python");
    let dir = setup();
    let run = dir.run(["check", "hw", "my work, 1", "--format", "gradescope", "--reveal-hidden"]).exits(1);
    let results = run.json();
    assert_eq!([&results["score"], &results["output_format"]], [&json!(10.0), &json!("text")]);
    assert_eq!(column(&results["tests"], "score"), json!([10.0, 0.0, 0.0]));
    assert_eq!(column(&results["tests"], "status"), json!(["passed", "failed", "failed"]));
    assert_eq!(column(&results["tests"], "visibility"), json!(["visible", "visible", "hidden"]));
    assert!(
        run.stdout.contains("2222") && !run.stdout.contains("7777") && !run.stdout.contains("secret-name")
    );

    assert_eq!(dir.run(["check", "hw", "loop", "--format", "gradescope"]).exits(1).json()["score"], 15.0);
    let results = dir.run(["check", "hw", "scan", "--format", "gradescope"]).exits(3).json();
    assert_eq!(results["score"], 0.0);
    assert!(results["output"].as_str().unwrap().starts_with("This score is not final"));
    assert_eq!(column(&results["tests"], "name"), json!(["hw: not judged"]));
    assert_eq!(column(&results["tests"], "score"), json!([0.0]));
}

#[test]
fn no_format_lets_a_students_text_act_in_a_log() {
    require!("python");
    let dir = setup();
    dir.write("class/::error::s1/towers.py", NOISY).write("class/s2/##[error]mine.pdf", "%PDF-1.4\n");
    dir.write("in.txt", "1\n").write("out.txt", "::error::forged ##[error]forged ##vso[task.complete]\n");
    let commands: [&[&str]; 3] =
        [&["check", "hw", "my work, 1"], &["grade", "hw", "class"], &["judge", "hanoi", "in.txt", "out.txt"]];
    for command in commands {
        for format in ["text", "json", "junit", "gradescope"] {
            let run = dir.run([command, &["--format", format]].concat());
            let log = run.stdout + &run.stderr;
            let is_live = |line: &str| {
                line.trim_start().starts_with("::") || line.contains("##[") || line.contains("##vso[")
            };
            assert!(log.contains("error") && !log.lines().any(is_live), "{command:?} {format}:\n{log}");
        }
    }
    // A parser gets the text back as it was.
    let printed = "see ##[error]forged";
    assert!(dir.check("hw", "my work, 1", &[])["cases"][1]["output"].as_str().unwrap().contains(printed));
    let report = parsed(&dir, &dir.run(["check", "hw", "my work, 1", "--format", "junit"]).stdout);
    assert!(report["cases"][1]["text"].as_str().unwrap().contains(printed));
}

#[test]
fn control_characters_stay_text_in_every_format_and_file() {
    const CONTROLS: &str = "a\rb\x1b[2J\x07\x08\x0c\x7f\u{85}\u{9b}\u{202e}\u{2028}z";
    require!("python");
    let dir = setup();
    let escaped: String = CONTROLS.chars().map(|c| format!("\\u{:04x}", u32::from(c))).collect();
    dir.write("class/s1/a.py", format!("input()\nprint('{escaped}')\nraise ValueError('{escaped}')\n"));
    dir.write(&format!("class/{CONTROLS}/{CONTROLS}.pdf"), "%PDF-1.4\n");
    dir.write("in.txt", "1\n").write("out.txt", format!("Move {CONTROLS} 1 from A to {CONTROLS}\n"));
    let assert_is_text = |what: &str, text: &str| {
        let is_live = |c: &char| !c.is_ascii_graphic() && CONTROLS.contains(*c);
        assert_eq!(text.chars().find(is_live), None, "{what}: {text:?}");
    };
    let commands: [&[&str]; 3] = [
        &["check", "hw", "class/s1", "--no-shrink"],
        &["grade", "hw", "class", "--out", "out"],
        &["judge", "hanoi", "in.txt", "out.txt"],
    ];
    for command in commands {
        for format in ["text", "json", "junit", "github", "gradescope"] {
            let run = dir.run([command, &["--format", format]].concat());
            assert_ne!(run.code, 2, "{run:#?}");
            assert_is_text(&format!("{command:?} {format}"), &(run.stdout + &run.stderr));
        }
    }
    let pages = ["index.html", "students/s1.html", "feedback/s1.html", "feedback/s1.txt"];
    for file in pages.into_iter().chain(["results.json", "grades.csv"]) {
        assert_is_text(file, &dir.read(&format!("out/{file}")));
    }
    // A parser gets the text back as it was.
    let message = dir.check("hw", "class/s1", &[])["cases"][0]["message"].take();
    assert!(message.as_str().unwrap().ends_with(CONTROLS), "{message}");
}

#[test]
fn a_checkers_message_for_judges_reaches_only_the_instructor() {
    require!("python");
    let dir = TestDir::new();
    let checker =
        "import sys\nopen(sys.argv[3] + 'judgemessage.txt', 'w').write('the key is 7')\nsys.exit(43)\n";
    dir.write("ex/exercise.toml", "checker = 'checker.py'\n").write("ex/checker.py", checker);
    dir.write("ex/fixtures/a.in", "1\n")
        .write("ex/fixtures/a.out", "1\n")
        .write("class/s1/a.py", "print(2)\n");
    for format in ["text", "json", "junit", "github", "gradescope"] {
        let said =
            dir.run(["check", "ex", "class/s1", "--reveal-hidden", "--format", format]).exits(1).stdout;
        assert!(said.contains("did not accept") && !said.contains("the key"), "{said}");
    }
    dir.run(["grade", "ex", "class", "--out", "out", "--reveal-hidden"]).exits(0);
    for (file, is_told) in [
        ("results.json", true),
        ("students/s1.html", true),
        ("feedback/s1.html", false),
        ("feedback/s1.txt", false),
    ] {
        assert_eq!(dir.read(&format!("out/{file}")).contains("the key is 7"), is_told, "{file}");
    }
}

#[test]
fn judge_speaks_every_format() {
    require!("python");
    let dir = setup();
    dir.write("in.txt", "1\n").write("out.txt", "Move disk 1 from B to C\n");
    let judge = |format| dir.run(["judge", "hanoi", "in.txt", "out.txt", "--format", format]).exits(1);
    assert_eq!(parsed(&dir, &judge("junit").stdout)["failures"], "1");
    assert_eq!(judge("gradescope").json()["score"], 0.0);
    assert!(judge("github").stdout.contains("\n::error title="));
}

#[test]
fn completions_know_the_commands_in_each_shell() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        let script = TestDir::new().run(["completions", shell]).exits(0).stdout;
        assert!(script.contains("gradebook") && script.contains("reveal-hidden"), "{shell}");
    }
}
