//! Each LMS: a download with its awkward cases is graded, and every cell of the upload is checked.

use std::fs;

use crate::support::lms::{HALF, PDF, RIGHT, assert_holds, grade, setup, standings, zip};
use crate::support::{Run, TestDir};

const CALLER: &[u8] = b"import solver\n";

pub fn gradebook(dir: &TestDir, export: impl AsRef<[u8]>, flags: &[&str]) -> Run {
    dir.write("export.csv", export);
    dir.run([&["gradebook", "results", "export.csv", "--output", "upload.csv"], flags].concat())
}

/// A sheet without the rows that hold any of these words.
fn without(sheet: &str, words: &[&str]) -> String {
    sheet.split_inclusive('\n').filter(|row| !words.iter().any(|word| row.contains(word))).collect()
}

pub fn feedback_names(dir: &TestDir) -> Vec<String> {
    let zip = ::zip::ZipArchive::new(fs::File::open(dir.path("results/feedback.zip")).unwrap()).unwrap();
    zip.file_names().map(|name| name.unwrap().into_owned()).collect()
}

#[test]
fn canvas() {
    require!("python");
    let dir = setup();
    let packed = zip(&[("hw/blobs.py", RIGHT), ("__MACOSX/hw/._blobs.py", b"\0")]);
    let entries: [(&str, &[u8]); 12] = [
        ("onetwin_101_9001_main-1.py", CALLER),
        ("onetwin_101_9002_solver-2.py", RIGHT),
        ("onetwin_101_9003_report.pdf", PDF),
        ("onetwin_LATE_102_9004_a_12_34_b.py", HALF),
        ("twoé_103_9005_hw-1.zip", &packed),
        ("three_104_9006_blobs.pdf", PDF),
        ("four_105_9007_hw.zip", &packed[..packed.len() / 2]),
        ("five_106_text.html", b"<p>print(1)</p>"),
        ("dropped_199_9008_blobs.py", RIGHT),
        ("__MACOSX/._onetwin_101_9001_main-1.py", b"\0"),
        ("notes.txt", b"mine"),
        ("../outside.py", RIGHT),
    ];
    dir.write("submissions.zip", zip(&entries));
    let run = grade(&dir, "lab", "submissions.zip", &[]).exits(3);
    assert_holds(&run.stderr, &["Canvas"]);
    assert_eq!(
        standings(&run),
        [
            "101 100",
            "102 50",
            "103 100",
            "104 needs-review",
            "105 needs-review",
            "106 needs-review",
            "199 100"
        ]
    );
    assert_eq!((&run.record("101")["late"], &run.record("102")["late"]), (&false.into(), &true.into()));
    assert_holds(&run.record("101")["notes"], &["report.pdf", "solver-2.py was read as solver.py"]);
    assert_holds(&run.record("104")["reason"], &["blobs.pdf"]);
    assert_holds(&run.record("105")["reason"], &["hw.zip", "damaged"]);
    assert_holds(&run.json()["unassigned"], &["notes.txt", "../outside.py"]);
    assert_eq!(
        feedback_names(&dir)[..2],
        ["onetwin_101_9003_feedback.txt", "onetwin_LATE_102_9004_feedback.txt"]
    );
    assert_eq!(feedback_names(&dir).len(), 6);

    dir.write("results/overrides.csv", "student,exercise,score,comment\n105,lab,99.99,seen in person\n");
    let export = "Student,ID,SIS User ID,SIS Login ID,Section,Lab 3 (77119),Lab 4 (77120),Current Score\n\
                  \x20   Points Possible,,,,,10.00,15.00,(read only)\n\
                  \"One, Twin\",102,101,b,A,9,,90\n\
                  \"One, Twin\",101,0102,a,A,8,3,80\n\
                  =two+é,103,,,A,7,,70\n\
                  Three,104,,,A,6,2.50,60\n\
                  Four,105,,,A,,,\n\
                  Five,106,,,A,,,\n\
                  Six,107,,,B,5,,50\n\
                  Seven,108,,,B,5,EX,50\n";
    gradebook(&dir, export, &[]).refuses(&["--column", "Lab 3 (77119)", "Lab 4 (77120)"]);
    let run = gradebook(&dir, export, &["--column", "lab 4", "--missing", "zero"]).exits(3);
    assert_holds(
        &run.stderr,
        &["199 (dropped) matches no row", "104 (three)", "Seven (108) already has \"EX\""],
    );
    assert_eq!(
        dir.read("upload.csv"),
        "Student,ID,SIS User ID,SIS Login ID,Section,Lab 4 (77120)\n\
         \x20   Points Possible,,,,,15.00\n\
         \"One, Twin\",102,101,b,A,7.5\n\
         \"One, Twin\",101,0102,a,A,15\n\
         '=two+é,103,,,A,15\n\
         Four,105,,,A,14.99\n\
         Six,107,,,B,0\n"
    );
    dir.run(["gradebook", "results", "export.csv", "--output", "./export.csv"]).refuses(&["inputs"]);
    assert_eq!(dir.read("export.csv"), export);
}

#[test]
fn moodle() {
    require!("python");
    let dir = setup();
    let entries: [(&str, &[u8]); 7] = [
        ("Lab 4/Twin One_701_assignsubmission_file/src/blobs.py", RIGHT),
        ("Lab 4/Twin One_702_assignsubmission_file_/blobs.py", HALF),
        ("Lab 4/Student Two_703_assignsubmission_file_my_blobs.py", RIGHT),
        ("Lab 4/Student Two_703_assignsubmission_onlinetext/onlinetext.html", b"<p>Done</p>"),
        ("Lab 4/Student Three_704_assignsubmission_file/blobs.rar", b"Rar!\x1a\x07\0"),
        // 705 is a group here, and somebody else in the worksheet.
        ("Lab 4/Team A_705_assignsubmission_file/blobs.py", HALF),
        ("Lab 4/.DS_Store", b"\0"),
    ];
    dir.write("download.zip", zip(&entries));
    let run = grade(&dir, "lab", "download.zip", &[]).exits(3);
    assert_holds(&run.stderr, &["Moodle"]);
    assert_eq!(standings(&run), ["701 100", "702 50", "703 100", "704 needs-review", "705 50"]);
    assert_holds(&run.record("704")["reason"], &["blobs.rar"]);
    // Moodle would give the group's feedback to the participant 705.
    assert!(!dir.path("results/feedback.zip").exists());

    let sheet = |comments: [&str; 2], [a, b, c, d]: [&str; 4]| {
        let [header, comment] = comments;
        format!(
            "\u{feff}Identifier,Full name,Group,Grade,Maximum Grade,Last modified (grade){header}\n\
             Participant 701,Twin One,,{a},25.00,-{comment}\n\
             Participant 702,Twin One,,{b},25.00,-{comment}\n\
             Participant 703,Student Two,,{c},25.00,\"Monday, 2 March 2026, 9:41 PM\"{comment}\n\
             Participant 704,Student Three,,4.00,25.00,-{comment}\n\
             Participant 705,Student Four,,,25.00,-{comment}\n\
             Participant 706,Student Five,Team A,{d},25.00,-{comment}\n\
             Participant 707,Student Six,Team A,{d},25.00,-{comment}\n"
        )
    };
    gradebook(&dir, sheet([",Feedback comments", ",old"], ["", "", "1.00", ""]), &[]).exits(0);
    let filled = sheet(["", ""], ["25", "12.5", "25", "12.5"]);
    assert_eq!(dir.read("upload.csv"), without(&filled, &["704", "705"]));
    let names = feedback_names(&dir);
    let participants: Vec<&str> = names.iter().map(|name| name.split('_').nth(1).unwrap()).collect();
    assert_eq!(participants, ["701", "702", "703", "704", "706", "707"]);
    assert_eq!(names[1], "Twin One_702_assignsubmission_file/feedback.html");
    grade(&dir, "lab", "download.zip", &["--roster", "export.csv"]).exits(3);
    assert_eq!(feedback_names(&dir), names);
    grade(&dir, "lab", "download.zip", &[]).exits(3);
    assert!(!dir.path("results/feedback.zip").exists());

    let german = |feedback: &str, mark: &str| {
        format!(
            "ID;Vollständiger Name;Bewertung;Bestwertung;Zuletzt geändert (Abgabe);Zuletzt geändert \
             (Bewertung){feedback}\r\n\
             Teilnehmer/in702;Twin One;{mark};25,00;-;-{feedback}\r\n\
             Teilnehmer/in705;Student Four;;25,00;-;-{feedback}\r\n"
        )
    };
    let run = gradebook(&dir, german(";Feedback", ""), &[]).exits(3);
    assert_holds(&run.stderr, &["705 (Team A) matches no row"]);
    assert_eq!(dir.read("upload.csv"), without(&german("", "12,5"), &["705"]));
}

#[test]
fn blackboard() {
    require!("python");
    let dir = setup();
    let attempt = |user: &str, time: &str, name: &str, files: &[(&str, &str, &[u8])]| {
        let prefix = format!("download/Lab_4_{user}_attempt_2026-03-{time}");
        let mut receipt = format!("Name: {name} ({user})\r\nAssignment: Lab_4\r\n\r\nFiles:\r\n");
        for (original, given, bytes) in files {
            receipt +=
                &format!("\tOriginal filename: {original}\r\n\tFilename: {}_{given}\r\n\r\n", &prefix[9..]);
            dir.write(&format!("{prefix}_{given}"), bytes);
        }
        dir.write(&format!("{prefix}.txt"), receipt);
    };
    attempt("s_01", "01-10-00-00", "Twin One", &[("old.py", "old.py", HALF)]);
    attempt(
        "s_01",
        "02-21-41-07",
        "Twin One",
        &[("main.py", "main.py", CALLER), ("solver.py", "solver281.py", RIGHT)],
    );
    attempt("s02", "01-09-00-00", "Twin One", &[("a.py", "a.py", RIGHT)]);
    attempt("s02", "01-19-00-00", "Twin One", &[("a.py", "a.py", HALF)]);
    attempt("s03", "01-09-00-00", "Student Two", &[("a.docx", "a.docx", b"PK")]);
    attempt("s04", "01-09-00-00", "Student Three", &[]);
    dir.write("download/Lab_4_s_05_attempt_2026-03-01-09-00-00_a.py", RIGHT);
    let run = grade(&dir, "lab", "download", &[]).exits(3);
    assert_holds(&run.stderr, &["Blackboard"]);
    assert_eq!(standings(&run), ["s02 50", "s03 needs-review", "s04 needs-review", "s_01 100", "s_05 100"]);
    assert_eq!(run.record("s02")["name"], "Twin One");
    assert_holds(&run.record("s_01")["notes"], &["latest of 2 attempts", "old.py"]);

    let utf16 = |rows: &[&str]| -> Vec<u8> {
        let lines: String =
            rows.iter().map(|row| format!("\"{}\"\r\n", row.replace(';', "\"\t\""))).collect();
        format!("\u{feff}{lines}").encode_utf16().flat_map(u16::to_le_bytes).collect()
    };
    let export = utf16(&[
        "Last Name;First Name;Username;Last Access;Total [Total Pts: up to 20 Score] |664000;Lab_4 [Total \
         Pts: 20 Score] |664001",
        "One;Twin;S02;2026-03-02;1;Needs Grading",
        "One;Twin;s_01;2026-03-02;1;",
        "Twö;Student;s03;2026-03-02;1;Needs Grading",
        "Three;Student;s04;2026-03-02;1;",
        "Four;Student;s_05;2026-03-02;1;",
        "Five;Student;s06;2026-03-02;1;",
    ]);
    gradebook(&dir, export, &[]).exits(0);
    let expected = utf16(&[
        "Last Name;First Name;Username;Lab_4 [Total Pts: 20 Score] |664001",
        "One;Twin;S02;10",
        "One;Twin;s_01;20",
        "Four;Student;s_05;20",
    ]);
    assert_eq!(fs::read(dir.path("upload.csv")).unwrap(), expected);
}

#[test]
fn brightspace() {
    require!("python");
    let dir = setup();
    let entries: [(&str, &[u8]); 8] = [
        ("201-553 - Student One - Mar 2, 2026 1141 AM/blobs.py", HALF),
        ("201-553 - Student One - Mar 2, 2026 941 PM/blobs.py", RIGHT),
        ("201-553 - Student One - Feb 27, 2026 1159 PM/blobs.py", HALF),
        ("202-553 - Student Twó - Mar 2, 2026 0941 PM - lab - blobs.py", HALF),
        ("203-553 - Twin Three - Mar 2, 2026 941 PM/blobs.py", RIGHT),
        ("204-553 - Twin Three - Mar 2, 2026 941 PM/blobs.py", HALF),
        ("205-553 - s05 Student Four - Mar 2, 2026 941 PM/blobs.py", RIGHT),
        ("index.html", b"<html>"),
    ];
    dir.write("download.zip", zip(&entries));
    let run = grade(&dir, "lab", "download.zip", &[]).exits(0);
    assert_holds(&run.stderr, &["Brightspace"]);
    assert_eq!(standings(&run), ["201 100", "202 50", "203 100", "204 50", "205 100"]);

    // The download's 201 is not the export's.
    let export = "OrgDefinedId,Username,Last Name,First Name,Quiz Points Grade <Numeric MaxPoints:5>,\
                  Lab Points Grade <Numeric MaxPoints:30 Weight:10>,End-of-Line Indicator\n\
                  #0011,#s01,One,Student,5,,#\n\
                  #0012,#s02,Two,Student,5,,#\n\
                  #0013,#s03,Three,Twin,5,,#\n\
                  #0014,#s04,Three,Twin,5,1,#\n\
                  #0015,#s05,Renamed,Student,5,,#\n\
                  #201,#s06,Five,Student,5,,#\n";
    let run = gradebook(&dir, export, &["--missing", "zero"]).exits(3);
    assert_holds(&run.stderr, &["203 (Twin Three) matches several rows (lines 4 and 5)", "204 (Twin Three)"]);
    assert_eq!(
        dir.read("upload.csv"),
        "OrgDefinedId,Username,Lab Points Grade <Numeric MaxPoints:30 Weight:10>,End-of-Line Indicator\n\
         #0011,#s01,30,#\n#0012,#s02,15,#\n#0015,#s05,30,#\n#201,#s06,0,#\n"
    );
    gradebook(&dir, "OrgDefinedId,Lab Points Grade,End-of-Line Indicator\n#201,,#\n", &[])
        .refuses(&["--roster"]);
}

#[test]
fn gradescope() {
    require!("python");
    let dir = setup();
    let metadata = "---\nsubmission_11:\n  :submitters:\n  - :name: Student One\n    :sid: '0011'\n    \
                    :email: s01@example.edu\n  \
                    - :name: Student Two\n    :email: s02@example.edu\n  :created_at: 2026-03-02 \
                    21:41:07.000000000 Z\n\
                    submission_12:\n  :submitters:\n  - :name: Student Three\n    :sid: '0011'\n    :email: \
                    s03@example.edu\n";
    let entries: [(&str, &[u8]); 3] = [
        ("assignment_9_export/submission_metadata.yml", metadata.as_bytes()),
        ("assignment_9_export/submission_11/blobs.py", RIGHT),
        ("assignment_9_export/submission_12/blobs.py", HALF),
    ];
    dir.write("export.zip", zip(&entries));
    let run = grade(&dir, "lab", "export.zip", &[]).exits(0);
    assert_holds(&run.stderr, &["Gradescope"]);
    assert_eq!(standings(&run), ["0011 100", "s02@example.edu 100", "s03@example.edu 50"]);

    let sheet = |[a, b, c, d]: [&str; 4]| {
        format!(
            "Student,ID,SIS User ID,SIS Login ID,Section,Lab (7)\n\"Uno, Student\",1,11,,A,{a}\n\
             \"Two, Student\",2,12,s02,A,{b}\n\
             \"Three, Other\",3,13,other,A,{c}\n\"Four, Pupil\",4,14,s04,A,{d}\n"
        )
    };
    let run = gradebook(&dir, sheet([""; 4]), &["--missing", "zero"]).exits(3);
    assert_holds(&run.stderr, &["Three, Other (3) may be s03@example.edu"]);
    assert_eq!(dir.read("upload.csv"), without(&sheet(["100", "100", "", "0"]), &["Other"]));
}
