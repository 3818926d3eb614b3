//! An instructor's whole week, from the exercise to the upload file.

use std::io::Write;

use crate::support::{Run, TestDir, repo};

const DRIVER: &str = "% Test driver for findPath
clear all
global maze
file = fopen('xmaze.txt');
maze = '';
while ~feof(file)
    maze(end + 1, :) = fgetl(file);
end
fclose(file);
[row, col] = find(maze == 'S');
if findPath(row, col)
    disp(maze)
else
    disp('There is no way out')
end
";

#[test]
fn from_a_matlab_driver_to_the_canvas_gradebook() {
    require!("matlab");
    let dir = TestDir::new();
    dir.run(["init", "maze", "hw8"]).exits(0);
    let settings = dir.read("hw8/exercise.toml")
        + "points = 20\nlanguages = [\"matlab\"]\ninput_file = \"xmaze.txt\"\nprovided = [\"TestMaze.m\"]\n\
         builtin_cases = false\n";
    dir.write("hw8/exercise.toml", &settings).write("hw8/TestMaze.m", DRIVER);
    dir.write("hw8/fixtures/xmaze.txt", "S.#.\r\n#..F\r\n")
        .write("hw8/fixtures/uphill.txt", "F#.\n.#.\n..S\n")
        .write("hw8/fixtures/hidden/exam.txt", "S...#\n###.F\n");

    dir.run(["export", "handout", "hw8", "--out", "handout"]).exits(0);
    let right = std::fs::read_to_string(repo("tests/corpus/maze/matlab-fn-global/findPath.m")).unwrap();
    let never_up = right.replace("row - 1, col", "row + 1, col");
    let check = || Run::of(dir.command(["check"]).current_dir(dir.path("handout")));
    check().exits(1);
    dir.write("handout/findPath.m", &right);
    assert!(check().exits(0).stdout.contains("20 / 20"));

    let download = |second: &str| {
        let mut zip = zip::ZipWriter::new(std::fs::File::create(dir.path("submissions.zip")).unwrap());
        let files = [
            ("one_101_9001_findPath-1.m", right.as_str()),
            ("two_LATE_102_9002_findPath-1.m", second),
            ("three_103_9003_findPath.pdf", "%PDF-1.4"),
        ];
        for (name, text) in files {
            zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
            zip.write_all(text.as_bytes()).unwrap();
        }
        zip.finish().unwrap();
        dir.run(["grade", "hw8", "submissions.zip", "--format", "json"])
    };
    let first = download(&never_up).exits(3);
    assert!(
        first.record("101")["score"] == 20.0
            && first.record("102")["score"].as_f64().unwrap() < 20.0
            && first.record("103")["status"] == "needs-review"
    );

    dir.write(
        "gradewright-results/overrides.csv",
        "student,exercise,score,comment\n103,hw8,12.5,Marked on paper\n",
    );
    assert!(download(&right).exits(0).stderr.contains("because the submission changed"));
    dir.write(
        "export.csv",
        "Student,ID,Section,Quiz 1 (7),hw8 (8)\n    Points Possible,,,5,10\n\
     One,101,A,5,\nTwo,102,A,4,\nThree,103,A,3,\nFour,104,A,2,\n",
    );
    dir.run(["gradebook", "gradewright-results", "export.csv", "--output", "upload.csv"]).exits(0);
    let upload = dir.read("upload.csv");
    assert_eq!(
        upload.lines().filter(|line| !line.contains("Points Possible")).collect::<Vec<_>>(),
        ["Student,ID,Section,hw8 (8)", "One,101,A,10", "Two,102,A,10", "Three,103,A,6.25"]
    );
}
