//! A mark reaches each student who earned it: in a group, with an extension, or under another id.

use super::round_trips::{feedback_names, gradebook};
use crate::support::lms::{HALF, PDF, RIGHT, assert_holds, grade, setup, standings};

#[test]
fn canvas_groups() {
    require!("python");
    let dir = setup();
    dir.write("download/red_1_48213_9907741_blobs.py", RIGHT)
        .write("download/blue_1_48215_9907742_blobs.py", HALF);
    assert_eq!(standings(&grade(&dir, "lab", "download", &[])), ["48213 100", "48215 50"]);
    let export = "Student,ID,Section,Lab (7)\nOne,48213,A,\nTwo,48214,A,ex\nThree,48215,A,\nFour,48216,A,7\n\
                  Five,48217,A,\n";
    assert_holds(gradebook(&dir, export, &["--missing", "zero"]).stderr, &["Five (48217) may be in a group"]);
    assert_eq!(dir.read("upload.csv"), "Student,ID,Section,Lab (7)\nOne,48213,A,100\nThree,48215,A,50\n");

    dir.write(
        "groups.csv",
        "name,canvas_user_id,user_id,login_id,sections,group_name,canvas_group_id,group_id\n\
         One,48213,11,s1,A,Red_1,5,\nTwo,48214,12,s2,A,Red_1,5,\nThree,48215,13,s3,A,Blue_1,6,\n\
         Four,48216,14,s4,A,Blue_1,6,\nFive,48217,15,s5,A,Green_1,7,\n",
    );
    let run = grade(&dir, "lab", "download", &["--roster", "groups.csv"]);
    assert_eq!(standings(&run), ["48213 100", "48214 100", "48215 50", "48216 50", "48217 missing"]);
    // Canvas takes the first two numbers for the user and the file.
    assert_eq!(
        feedback_names(&dir),
        ["red_n1_48213_9907741_feedback.txt", "blue_n1_48215_9907742_feedback.txt"]
    );
    let run = gradebook(&dir, export, &["--missing", "zero"]).exits(0);
    assert_holds(
        run.stderr,
        &["Excused", "Two (48214) has ex, and earns 100", "Four (48216) has 7, and earns 50"],
    );
    assert_eq!(
        dir.read("upload.csv"),
        "Student,ID,Section,Lab (7)\nOne,48213,A,100\nThree,48215,A,50\nFour,48216,A,50\nFive,48217,A,0\n"
    );

    // A column of groups shares out only work that came under a group's name.
    dir.write("alone/one_48213_9907741_blobs.py", RIGHT).write("folders/Blue_1/blobs.py", RIGHT);
    let marked = |download| {
        let mut standings = standings(&grade(&dir, "lab", download, &["--roster", "groups.csv"]));
        standings.retain(|standing| !standing.ends_with("missing"));
        standings
    };
    assert_eq!(marked("alone"), ["48213 100"]);
    assert_eq!(marked("folders"), ["13 100", "14 100"]);
}

#[test]
fn a_number_that_starts_a_file_s_name_is_not_taken_for_canvas_s() {
    require!("python");
    let dir = setup();
    dir.write("small/oneann_213_215_20231234_ex.py", RIGHT)
        .write("small/twobob_215_216_20231235_ex.py", HALF);
    assert_eq!(standings(&grade(&dir, "lab", "small", &[])), ["213 100", "215 50"]);
    dir.write("near/oneann_48213_9907741_9912345_ex.py", RIGHT)
        .write("near/twobob_48214_9912000_ex.py", HALF);
    assert_eq!(standings(&grade(&dir, "lab", "near", &[])), ["48213 100", "48214 50"]);

    // This one looks just like the work of a group `oneann_13`, so no mark goes by the guess.
    dir.write("alike/oneann_13_215_9000_ex.py", RIGHT);
    assert_holds(grade(&dir, "lab", "alike", &[]).stderr, &["is a guess", "oneann_13_215_9000_ex.py"]);
    let export = "Student,ID,Section,Lab (7)\n\"One, Ann\",13,A,\n\"Two, Bob\",215,A,\n";
    assert_holds(gradebook(&dir, export, &["--missing", "zero"]).exits(3).stderr, &["matches several rows"]);
    assert_eq!(dir.read("upload.csv"), "Student,ID,Section,Lab (7)\n");
    let run = grade(&dir, "lab", "alike", &["--roster", "export.csv"]);
    assert_eq!(standings(&run), ["13 100", "215 missing"]);
    assert!(!run.stderr.contains("guess"));
}

#[test]
fn one_canvas_group_among_individuals_keeps_everyone_from_a_zero() {
    require!("python");
    let dir = setup();
    let export = "Student,ID,Section,Lab (7)\n\"One, Ann\",101,A,\n\"Two, Bob\",102,A,\n\
                  \"Three, Cy\",103,A,\n\"Four, Di\",104,A,\n";
    dir.write("roster.csv", export);
    for (name, is_group) in [("red", true), ("threeandfour", true), ("threecy", false)] {
        for entry in ["oneann_101_9001", "twobob_LATE_102_9002", &format!("{name}_103_9003")] {
            dir.write(&format!("{name}/{entry}_blobs.py"), RIGHT);
        }
        for flags in [&[][..], &["--roster", "roster.csv"]] {
            grade(&dir, "lab", name, flags);
            let run = gradebook(&dir, export, &["--missing", "zero"]).exits(0);
            assert_eq!(run.stderr.contains(&format!("may be in a group, such as {name}")), is_group);
            assert_eq!(dir.read("upload.csv").contains("104,A,0"), !is_group, "{name} {flags:?}");
        }
    }
}

#[test]
fn a_student_s_own_id_is_no_group_s_name() {
    require!("python");
    let dir = setup();
    dir.write("class/1/blobs.py", RIGHT).write("class/9/blobs.py", RIGHT);
    dir.write("roster.csv", "id,group\n1,1\n2,1\n3,9\n");
    let run = grade(&dir, "lab", "class", &["--roster", "roster.csv"]);
    assert_eq!(standings(&run), ["1 100", "2 missing", "3 missing", "9 100"]);
    assert_holds(run.stderr, &["the work of 1 has the name of the group 1, but is not shared"]);
}

#[test]
fn a_student_whom_several_groups_claim_waits_for_an_override_of_their_own() {
    require!("python");
    let dir = setup();
    dir.write("class/Red/blobs.py", RIGHT).write("class/Blue/blobs.py", HALF);
    dir.write("roster.csv", "id,group\ns1,Red\ns2,Red\ns2,Blue\ns3,Lab A\ns3,Blue\ns4,Red\n");
    let run = grade(&dir, "lab", "class", &["--roster", "roster.csv"]);
    assert_eq!(standings(&run), ["s1 100", "s2 needs-review", "s3 50", "s4 100"]);
    assert_holds(run.stderr, &["s2 gets no mark", "Blue and Red", "The work of Red goes to s1 and s4."]);
    dir.write("results/overrides.csv", "student,score\ns1,80\ns2,70\n");
    let run = grade(&dir, "lab", "class", &["--roster", "roster.csv"]);
    assert_eq!(standings(&run), ["s1 80", "s2 70", "s3 50", "s4 100"]);

    dir.write("twice/red_101_9001_blobs.py", RIGHT).write("twice/red_102_9002_blobs.py", HALF);
    dir.write("roster.csv", "id,group\n101,Red\n102,Red\n103,Red\n")
        .write("results/overrides.csv", "student,score\n");
    let run = grade(&dir, "lab", "twice", &["--roster", "roster.csv"]);
    assert_eq!(standings(&run), ["101 100", "102 50", "103 needs-review"]);
    assert_holds(run.stderr, &["Red (under 101) and Red (under 102)"]);
}

#[test]
fn lateness_is_read_from_an_afternoon_or_a_month_in_any_language() {
    require!("python");
    let dir = setup();
    dir.write(
        "hw/assignment.toml",
        "exercises = [{ exercise = '../lab' }]\n[deadline]\ndue = 2026-10-02T12:00:00\n\
         zone = 'UTC'\npenalty = 0.5",
    );
    let times = [
        "2026년 10월 2일 오후 941",
        "2026年10月2日 下午941",
        "2026年10月2日 午後941",
        "2. listopada 2026. 0941",
    ];
    for (id, time) in (1..).zip(times) {
        dir.write(&format!("download/{id}-77 - Student - {time}/blobs.py"), RIGHT);
    }
    assert_eq!(standings(&grade(&dir, "hw", "download", &[])), ["1 50", "2 50", "3 50", "4 100"]);
}

#[test]
fn a_moodle_worksheet_is_read_in_any_language_with_its_extensions() {
    require!("python");
    let dir = setup();
    dir.write(
        "hw/assignment.toml",
        "exercises = [{ exercise = '../lab' }]\n[deadline]\ndue = 2026-03-02\nzone = 'UTC'\npenalty = 0.5",
    );
    for folder in ["S One_1", "S Two_2", "S Three_3", "S Four_4"] {
        dir.write(&format!("download/{folder}_assignsubmission_file/blobs.py"), RIGHT);
    }
    let languages = [
        (
            "Identifier;Full name;Status;Allow submissions from;Due date;Cut-off date;Grade;Maximum Grade;\
             Grade can be changed;Last modified (submission);Online text;Last modified (grade);Feedback \
             comments",
            ["Participant ", "Extension granted until:", "Monday, # March 2026, 9:41 PM"],
        ),
        (
            "ID;Vollständiger Name;Status;Abgabebeginn;Fällig;Letzte Abgabe;Bewertung;Bestwertung;Änderbar;\
             Zuletzt geändert (Abgabe);Texteingabe online;Zuletzt geändert (Bewertung);Feedback als \
             Kommentar",
            ["Teilnehmer/in", "Verlängert bis:", "Montag, #. März 2026, 21:41"],
        ),
        (
            "Kimlik;Tam ad;Durum;Başlangıç;Son tarih;Kapanış;Not;En yüksek not;Not değiştirilebilir;\
             Son düzenleme (gönderim);Metin;Son düzenleme (not);Yorumlar",
            ["Katılımcı", "Ek süre:", "# Mart 2026, Pazartesi, 21:41"],
        ),
    ];
    for (header, [participant, granted, time]) in languages {
        let day = |day: &str| time.replace('#', day);
        let row = |(number, name, extension, due): (u8, &str, &str, &str)| {
            let status = if extension.is_empty() {
                "OK".to_owned()
            } else {
                format!("OK - {granted} {}", day(extension))
            };
            let (from, due, cut_off, handed_in) = (day("1"), day(due), day("20"), day("4"));
            format!(
                "{participant}{number};{name};{status};{from};{due};{cut_off};;20,00;Y;{handed_in};typed;-;\
                 stale\n"
            )
        };
        let sheet = |extension| {
            let rows = [
                (1, "S One", "4", "2"),
                (2, "S Two", "3", "2"),
                (3, "S Three", "", "5"),
                (4, "S Four", extension, "2"),
            ];
            format!("{header}\n{}", rows.map(row).concat())
        };
        dir.write("sheet.csv", sheet(""));
        let run = grade(&dir, "hw", "download", &["--roster", "sheet.csv"]);
        assert_eq!(standings(&run), ["1 100", "2 50", "3 100", "4 50"], "{header}");
        assert_holds(&run.record("2")["deductions"], &["after the extension to 2026-03-03 21:41"]);

        assert_holds(
            gradebook(&dir, sheet("9"), &[]).exits(3).stderr,
            &["given an extension since", "4 (S Four)"],
        );
        let upload = dir.read("upload.csv");
        let marks: Vec<&str> = upload.lines().skip(1).map(|row| row.split(';').nth(6).unwrap()).collect();
        assert_eq!(marks, ["20", "10", "20"], "{upload}");
        assert!(
            !upload.contains("typed") && !upload.contains("stale") && upload.ends_with(";-\n"),
            "{upload}"
        );
    }
}

#[test]
fn an_override_goes_by_any_id_that_only_one_student_has() {
    let dir = setup();
    dir.write("class/011.pdf", PDF).write("class/012.pdf", PDF).write("class/013.pdf", PDF);
    dir.write("roster.csv", "id,email,name\n011,a@example.edu,Twin\n012,b@example.edu,Twin\n013,,Other\n");
    let graded = |rows: &str| {
        dir.write("results/overrides.csv", format!("student,score\n{rows}"));
        grade(&dir, "lab", "class", &["--roster", "roster.csv"])
    };
    assert_eq!(standings(&graded("11,1\nB@example.edu,2\nother,3\n")), ["011 1", "012 2", "013 3"]);
    graded("Twin,1\n").refuses(&["could be 011 or 012"]);
    graded("011,1\na@example.edu,2\n").refuses(&["already has an override"]);
}
