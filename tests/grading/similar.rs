//! Pairs of submissions that are unusually alike.

use serde_json::json;

use crate::support::{TestDir, repo};

fn read(path: &str) -> String {
    std::fs::read_to_string(repo(path)).unwrap()
}

#[test]
fn a_copy_is_shown_to_the_instructor_alone_and_a_shared_starter_is_no_copy() {
    require!("python");
    let dir = TestDir::new();
    let original = read("exercises/demo-class/s20/maze.py");
    let copy = original.replace("maze", "lab").replace("row", "y").replace("\n\n", "\n\n# </pre><script>\n");
    dir.write("class/original/maze.py", &original).write("class/copy/lab.py", copy);
    dir.copy(&repo("exercises/demo-class/s03"), "class/other");
    for student in ["idle-1", "idle-2"] {
        dir.run(["new", "maze", "--lang", "python", &format!("class/{student}")]).exits(0);
    }
    let run = dir.run(["grade", "maze", "class", "--out", "r", "--format", "json"]);
    assert_eq!(
        (&run.record("copy")["flags"], &run.record("other")["flags"]),
        (&json!(["similar"]), &json!([]))
    );

    let pairs = dir.run(["similar", "r", "--format", "json"]).exits(0).json()["pairs"].take();
    assert_eq!(pairs.as_array().unwrap().len(), 1, "{pairs}");
    assert_eq!(
        (&pairs[0]["students"], &pairs[0]["exercise"]),
        (&json!(["copy", "original"]), &json!("maze"))
    );
    assert!(dir.run(["similar", "r"]).stdout.contains("maze  copy and original"));
    assert!(dir.read("r/index.html").contains("href=\"similar/pair-1.html\""));
    let page = dir.read("r/similar/pair-1.html");
    assert!(page.contains("not proof") && page.contains("class=\"shared\"") && !page.contains("<script>"));
    for feedback in ["r/feedback/copy.txt", "r/feedback/copy.html"] {
        assert!(!dir.read(feedback).contains("classmate"));
    }

    for shard in ["1", "2"] {
        dir.run(["grade", "maze", "class", "--shard", &format!("{shard}/2"), "--out", shard]);
    }
    dir.run(["merge", "1", "2", "--out", "merged"]);
    assert_eq!(dir.read("merged/similar/pair-1.html"), page);

    std::fs::remove_dir_all(dir.path("class/copy")).unwrap();
    dir.run(["grade", "maze", "class", "--out", "r"]);
    assert!(!dir.path("r/similar/pair-1.html").exists());
    assert_eq!(dir.run(["similar", "r"]).exits(0).stdout, "No two submissions are unusually alike.\n");
    dir.run(["similar", "class"]).refuses(&["holds no finished results"]);
}
