//! The manual's commands work as they are written.

use crate::support::blobs::right;
use crate::support::{TestDir, repo};

/// Follows a page: saves each block whose fence names a file, and runs each `gradewright` line of each `sh`
/// block.
fn follow(page: &str, dir: &TestDir) -> Vec<i32> {
    let text = std::fs::read_to_string(repo(page)).unwrap();
    let (mut codes, mut folder) = (Vec::new(), dir.path(""));
    for block in text.split("```").skip(1).step_by(2) {
        let (fence, body) = block.split_once('\n').unwrap();
        if let Some((_, name)) = fence.split_once(" title=") {
            dir.write(folder.join(name).to_str().unwrap(), body);
        }
        for line in body.lines().filter(|line| fence == "sh" && !line.contains("--watch")) {
            match line.split(" #").next().unwrap().split_whitespace().collect::<Vec<_>>()[..] {
                ["cd", to] => folder = folder.join(to),
                ["gradewright", ref arguments @ ..] => {
                    let run = crate::support::Run::of(dir.command(arguments).current_dir(&folder));
                    assert!(run.code < 2, "{line}\n{run:#?}");
                    codes.push(run.code);
                }
                _ => panic!("{page} has a line that this test cannot run: {line}"),
            }
        }
    }
    codes
}

#[test]
fn the_students_page() {
    require!("python");
    let codes = follow("docs/students.md", &TestDir::new());
    assert!(codes.len() >= 6 && codes.contains(&1));
}

#[test]
fn the_instructors_page() {
    require!("python");
    let dir = TestDir::new();
    dir.write("submissions/one_101_9001_blobs.py", right())
        .write("grades-export.csv", "Student,ID,Section,hw8 (8)\nOne,101,A,\n");
    assert!(follow("docs/instructors.md", &dir).iter().all(|&code| code == 0));
    assert!(dir.read("upload.csv").contains("One,101,A,18"));
}

#[test]
fn the_page_on_inference() {
    require!("python");
    let dir = TestDir::new();
    assert_eq!(follow("docs/inference.md", &dir), [0]);
    let note = dir.check("hanoi", "tower.py", &[])["notes"][0].take();
    assert!(std::fs::read_to_string(repo("docs/inference.md")).unwrap().contains(note.as_str().unwrap()));
}

#[test]
fn the_page_on_slips() {
    require!("python");
    let dir = TestDir::new();
    assert_eq!(follow("docs/slips.md", &dir), [1, 0]);
    let (feedback, said) = (dir.read("gradewright-results/feedback/s1.txt"), "One small change on line 5 of");
    assert!(feedback.contains(said) && feedback.contains("85 / 100"), "{feedback}");
}

#[test]
fn the_page_on_traces() {
    require!("python");
    let dir = TestDir::new();
    assert_eq!(follow("docs/trace.md", &dir), [1, 1]);
    let page = std::fs::read_to_string(repo("docs/trace.md")).unwrap();
    let tree = page.split("```text\n").nth(1).unwrap().split("```").next().unwrap();
    let printed = dir.run(["check", "hanoi", "towers.py", "--trace"]).stdout;
    assert!(printed.contains(tree), "{printed}");
}

#[test]
fn the_page_on_marking() {
    require!("python");
    let dir = TestDir::new();
    dir.write("submissions/s1/blobs.py", right()).write("submissions/s2.pdf", "%PDF-1.4");
    assert_eq!(follow("docs/marking.md", &dir), [0]);
    let grades = dir.read("gradewright-results/grades.csv");
    assert!(grades.contains("s1,,23,23,graded") && grades.contains("s2,,15,15,graded"), "{grades}");
}

#[test]
fn the_authors_page() {
    require!("python");
    let dir = TestDir::new();
    dir.write(
        "submissions/s1.py",
        "def f(done, left):\n    left or print(done)\n    for c in \
     sorted(set(left)):\n        f(done + c, left.replace(c, '', 1))\nf('', input())\n",
    );
    assert!(follow("docs/exercises.md", &dir).iter().all(|&code| code == 0));
    assert!(dir.read("gradewright-results/feedback/s1.txt").contains("100 / 100"));
    assert!(dir.read("permutations/exercise.toml").lines().count() <= 10);
}

#[test]
fn the_page_on_contracts() {
    require!("python", "java", "javascript", "c", "matlab");
    let dir = TestDir::new();
    let codes = follow("docs/contract.md", &dir);
    assert!(codes.len() >= 9 && codes.iter().all(|&code| code == 0), "{codes:?}");

    dir.write("hw/exercise.toml", "extends = \"maze\"\n[contract]\ncall = \"solve(grid, 0, 0)\"\n");
    let error = dir.run(["show", "hw"]).exits(2).stderr;
    assert!(std::fs::read_to_string(repo("docs/contract.md")).unwrap().contains(&error), "{error}");
}

#[test]
fn every_command_has_an_example_and_a_line_in_the_reference() {
    let (dir, reference) = (TestDir::new(), std::fs::read_to_string(repo("docs/commands.md")).unwrap());
    let help = dir.run(["--help"]).exits(0).stdout;
    let lines =
        help.lines().skip_while(|line| *line != "Commands:").skip(1).take_while(|line| !line.is_empty());
    let commands: Vec<&str> = lines
        .filter_map(|line| line.strip_prefix("  ")?.split(' ').next())
        .filter(|name| !["", "help"].contains(name))
        .collect();
    assert!(commands.len() > 10);
    for command in commands {
        assert!(dir.run([command, "--help"]).exits(0).stdout.contains("Example"), "{command}");
        assert!(reference.contains(&format!("| `{command}")), "{command}");
    }
}
