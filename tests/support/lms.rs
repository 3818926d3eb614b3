//! A small exercise, and downloads to grade with it.

use std::io::{Cursor, Write};

use serde_json::Value;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::support::{Course, Run, TestDir};

/// Worth 100.
pub const RIGHT: &[u8] = b"import sys
grid = [line.split() for line in sys.stdin if line.strip()]
def erase(r, c):
    if 0 <= r < len(grid) and 0 <= c < len(grid[r]) and grid[r][c] == '1':
        grid[r][c] = '0'
        for dr, dc in (0, 1), (1, 0), (0, -1), (-1, 0):
            erase(r + dr, c + dc)
        return 1
    return 0
print(sum(erase(r, c) for r in range(len(grid)) for c in range(len(grid[r]))))
";
/// Worth 50: it counts cells, which is right for one of the two cases.
pub const HALF: &[u8] = b"import sys\nprint(sys.stdin.read().count('1'))\n";
pub const PDF: &[u8] = b"%PDF-1.4\n";

/// A folder with the exercise `lab`.
pub fn setup() -> TestDir {
    Course::new("blobs")
        .folder("lab")
        .settings("code.recursion = 'optional'")
        .case("apart", "1 0 1\n0 0 0\n")
        .case("joined", "1 1 1\n0 0 1\n")
        .create()
}

pub fn zip<N: AsRef<str>>(entries: &[(N, &[u8])]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in entries {
        zip.start_file(name.as_ref(), SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

pub fn grade(dir: &TestDir, exercise: &str, download: &str, flags: &[&str]) -> Run {
    dir.run([&["grade", exercise, download, "--out", "results", "--format", "json"], flags].concat())
}

/// `student score` for each record, with the status where there is no score.
#[track_caller]
pub fn standings(run: &Run) -> Vec<String> {
    let standing = |record: &Value| {
        let mark = record["score"]
            .as_f64()
            .map_or(record["status"].as_str().unwrap().to_owned(), |score| score.to_string());
        format!("{} {mark}", record["student"].as_str().unwrap())
    };
    run.json()["submissions"].as_array().unwrap().iter().map(standing).collect()
}

#[track_caller]
pub fn assert_holds(text: impl ToString, words: &[&str]) {
    let text = text.to_string();
    for word in words {
        assert!(text.contains(word), "no {word:?} in:\n{text}");
    }
}
