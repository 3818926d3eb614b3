//! `init --from` learns a course's contract and task from its class, or from one solution.

use crate::support::{TestDir, assert_full_marks, repo};

fn sample(path: &str) -> String {
    let folder = repo("tests/samples/calling").join(path);
    let mut files = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    std::fs::read_to_string(files.find(|file| file.extension().unwrap() == "py").unwrap()).unwrap()
}

#[test]
fn a_class_gives_the_contract_and_the_task() {
    require!("python");
    let dir = TestDir::new();
    let joins_corners = sample("blobs/wrong-joins-corners");
    dir.write("class/s1.py", &joins_corners)
        .write("class/s2.py", joins_corners.replace("wipe", "clear"))
        .write("class/s3.py", joins_corners.replace("tally", "count_all"))
        .write("class/s4.py", sample("blobs/own-name-with-demo"));
    let said = dir.run(["init", "blobs", "hw", "--from", "class"]).exits(0).stdout;
    for words in ["called as `tally(grid)`", "puzzle.connectivity=8", "3 of 4 submissions fit"] {
        assert!(said.contains(words), "{said}");
    }

    let run = dir.run(["grade", "hw", "class", "--format", "json"]).exits(0);
    assert_full_marks(&run.record("s1"));
    assert!(run.record("s1")["contract"]["inferred"].is_null());
    assert_eq!(run.record("s4")["mistakes"][0], "wrong-connectivity");
}

#[test]
fn one_solution_gives_the_contract_and_only_offers_the_task() {
    require!("python");
    let dir = TestDir::new();
    dir.write("mine.py", sample("blobs/wrong-joins-corners"));
    dir.run(["init", "blobs", "hw", "--from", "mine.py"]).exits(0);
    let settings = dir.read("hw/exercise.toml");
    assert!(settings.contains("\ncall = \"tally(grid)\"\n"), "{settings}");
    assert!(settings.contains("\n# connectivity = 8\n"), "{settings}");
}

#[test]
fn the_file_that_a_course_reads_is_learnt() {
    require!("python");
    let dir = TestDir::new();
    dir.write("mine.py", sample("blobs/reads-named-file"));
    dir.run(["init", "blobs", "hw", "--from", "mine.py"]).exits(0);
    let record = dir.check("hw", "mine.py", &[]);
    assert_full_marks(&record);
    assert!(record["contract"]["inferred"].is_null(), "{}", dir.read("hw/exercise.toml"));
}

#[test]
fn nothing_is_written_when_nothing_can_be_learnt() {
    require!("python");
    let dir = TestDir::new();
    dir.write("mine.py", "print('soon')\n");
    dir.run(["init", "blobs", "hw", "--from", "mine.py"]).refuses(&["mine.py", "nothing to learn"]);
    dir.run(["init", "blobs", "hw", "--from", "absent"]).refuses(&["absent"]);
    assert!(!dir.path("hw").exists());
}
