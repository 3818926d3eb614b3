//! A tiny exercise and small programs for it, for tests that are about the class and not the puzzle.

use super::{Course, TestDir};

/// Counts blobs in Python. `DIRECTIONS` is replaced to make it right or wrong.
const BLOBS: &str = "import sys
cells = {(r, c) for r, row in enumerate(sys.stdin) for c, cell in enumerate(row.split()) if cell == '1'}
def flood(r, c):
    if (r, c) in cells:
        cells.remove((r, c))
        for dr, dc in DIRECTIONS:
            flood(r + dr, c + dc)
count = 0
while cells:
    flood(*min(cells))
    count += 1
print(count)
";

pub fn right() -> String {
    BLOBS.replace("DIRECTIONS", "(0, 1), (1, 0), (0, -1), (-1, 0)")
}

pub fn joins_corners() -> String {
    BLOBS.replace("DIRECTIONS", "[(a, b) for a in (-1, 0, 1) for b in (-1, 0, 1)]")
}

pub fn never_goes_up() -> String {
    BLOBS.replace("DIRECTIONS", "(0, 1), (1, 0), (0, -1)")
}

impl TestDir {
    /// The exercise `hw`: blobs with two cases, of which `joins_corners` fails one. `more` is added to its
    /// settings.
    pub fn small_exercise(&self, more: &str) -> &Self {
        let course = Course::new("blobs").settings(more);
        course.case("apart", "1 0 1 0 1\n").case("corner", "1 0 0\n0 1 1\n").write_to(self);
        self
    }

    /// `class/s000.py` and on, all different; every third joins corners.
    pub fn small_class(&self, size: usize) -> &Self {
        for number in 0..size {
            let code = if number % 3 == 2 { joins_corners() } else { right() };
            self.write(&format!("class/s{number:03}.py"), format!("# {number}\n{code}"));
        }
        self
    }
}

/// Results with every timing removed.
pub fn without_timings(mut results: serde_json::Value) -> serde_json::Value {
    for record in results["submissions"].as_array_mut().unwrap() {
        for case in record["cases"].as_array_mut().unwrap() {
            case.as_object_mut().unwrap().remove("cpu_seconds");
        }
    }
    results
}
