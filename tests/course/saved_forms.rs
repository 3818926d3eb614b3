//! Rosters, gradebooks, marks and overrides mean the same however they were saved.

use std::fs;

use crate::support::lms::{HALF, PDF, RIGHT, assert_holds, grade, setup, standings, zip};

/// The table, whose cells are separated by `|`, saved in each way. A decimal point is written `·`.
fn saved_forms(table: &str) -> Vec<(&'static str, Vec<u8>)> {
    let with = |separator: &str, decimal: &str| table.replace('|', separator).replace('·', decimal);
    let plain = with(",", ".");
    let (header, rows) = plain.split_once('\n').unwrap();
    let utf16 = format!("\u{feff}{}", with("\t", ".")).encode_utf16().flat_map(u16::to_le_bytes).collect();
    vec![
        ("plain", plain.clone().into()),
        ("semicolons and decimal commas", with(";", ",").replace('\n', "\r\n").into()),
        ("UTF-16 with tabs", utf16),
        ("Windows-1252", encoding_rs::WINDOWS_1252.encode(&plain).0.into()),
        ("upper case", format!("\u{feff}{}\n{rows}", header.to_uppercase()).into()),
        ("title and empty rows", format!("Week 8,,\n\n{}", plain.replace('\n', "\n,,\n\n")).into()),
        ("workbook", workbook(&with("|", "."))),
    ]
}

fn workbook(table: &str) -> Vec<u8> {
    let cell = |cell: &str| match cell.parse::<f64>() {
        Ok(number) => format!("<c><v>{number}</v></c>"),
        Err(_) => format!("<c t='inlineStr'><is><t>{cell}</t></is></c>"),
    };
    let rows: String = table
        .lines()
        .map(|row| format!("<row>{}</row>", row.split('|').map(cell).collect::<String>()))
        .collect();
    workbook_of(&rows)
}

fn workbook_of(rows: &str) -> Vec<u8> {
    const RELATION: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    let relation = |kind: &str, target: &str| {
        format!(
            "<Relationships><Relationship Id='r' Type='{RELATION}/{kind}' Target='{target}'/></Relationships>"
        )
    };
    zip(&[
        ("_rels/.rels", relation("officeDocument", "xl/workbook.xml").as_bytes()),
        ("xl/_rels/workbook.xml.rels", relation("worksheet", "worksheets/a.xml").as_bytes()),
        (
            "xl/workbook.xml",
            format!(
                "<workbook xmlns:r='{RELATION}'><sheets>\
            <sheet name='A' sheetId='1' r:id='r'/></sheets></workbook>"
            )
            .as_bytes(),
        ),
        ("xl/worksheets/a.xml", format!("<worksheet><sheetData>{rows}</sheetData></worksheet>").as_bytes()),
    ])
}

#[test]
fn rosters() {
    let dir = setup();
    dir.write("class/0011.pdf", PDF).write("class/two_student.pdf", PDF).write("class/guest.pdf", PDF);
    for (form, bytes) in
        saved_forms("Student ID|First name|Last name\n0011|Student|Oné\n12|Student|Two\n13|Student|Three\n")
    {
        dir.write("roster.csv", bytes);
        let run = grade(&dir, "lab", "class", &["--roster", "roster.csv"]).exits(3);
        assert_eq!(
            standings(&run),
            ["0011 needs-review", "13 missing", "guest needs-review", "two_student needs-review"],
            "{form}"
        );
        assert_eq!(run.record("0011")["name"], "Student Oné", "{form}");
        assert_holds(&run.stderr, &["guest matches no row"]);
    }
    for (roster, cause) in
        [("id\n4.82E+11\n", "line 2"), ("id\nx\n", "none of the download's"), ("who?\nx\n", "no header")]
    {
        dir.write("roster.csv", roster);
        grade(&dir, "lab", "class", &["--roster", "roster.csv"]).refuses(&["roster.csv", cause]);
    }
}

#[test]
fn a_table_past_a_limit_is_refused_by_that_limit() {
    let dir = setup();
    dir.write("class/s01.pdf", PDF).write("roster.csv", "");
    fs::File::options().write(true).open(dir.path("roster.csv")).unwrap().set_len(65 << 20).unwrap();
    grade(&dir, "lab", "class", &["--roster", "roster.csv"]).refuses(&["roster.csv", "64 MB"]);

    let stray_cell = "<row r='1'><c r='A1'><v>1</v></c></row><row r='6000'><c r='ALL6000'><v>1</v></c></row>";
    dir.write("far.xlsx", workbook_of(stray_cell));
    grade(&dir, "lab", "class", &["--roster", "far.xlsx"]).refuses(&["far.xlsx", "5 million cells"]);
    dir.run(["solve", "blobs", "far.xlsx"]).refuses(&["far.xlsx", "5 million cells"]);
}

#[test]
fn marks() {
    let dir = setup();
    let rubric = "rubric.style = { points = 4 }\n";
    dir.write("lab/exercise.toml", dir.read("lab/exercise.toml") + rubric).write("class/0011.pdf", PDF);
    let table = "student|exercise|criterion|points|comment|file|line\n0011|lab|cases|50|||\n\
                 0011|lab|Style|3·5|=très bien||\n0011|lab||-1·25|Déjà vu|a.py|12\n0011|||+2|||\n";
    for (form, bytes) in saved_forms(table) {
        dir.write("results/marks/m1.csv", bytes);
        let record = grade(&dir, "lab", "class", &[]).exits(0).record("0011");
        assert_eq!(record["score"], 54.25, "{form}");
        let said = ["=très bien", "-1.25: Déjà vu (a.py, line 12)", "Adjustment: +2"];
        assert_holds(dir.read("results/feedback/0011.txt"), &said);
    }
}

#[test]
fn overrides_and_gradebooks() {
    require!("python");
    let dir = setup();
    dir.write("class/s01.py", RIGHT).write("class/s02.py", HALF).write("class/s03.pdf", PDF);
    grade(&dir, "lab", "class", &[]).exits(3);
    for (form, bytes) in saved_forms("student|exercise|score|comment\ns03|lab|17·5|=très bien\n") {
        dir.write("results/overrides.csv", bytes);
        grade(&dir, "lab", "class", &[]).exits(0);
        assert_eq!(
            dir.read("results/grades.csv"),
            "student,name,lab,total,status,late,comment\ns01,,100,100,graded,false,\n\
             s02,,50,50,graded,false,\n\
             s03,,17.5,17.5,graded,false,'=très bien\n",
            "{form}"
        );
    }

    let export = |[a, b, c]: [&str; 3]| {
        format!(
            "Student|ID|SIS Login ID|Section|Lab (7)\nPoints Possible||||12·5\nOné|1|s01|A|{a}\n\
             Two|2|s02|A|{b}\nThree|3|s03|A|{c}\n"
        )
    };
    let expected = saved_forms(&export(["12·5", "6·25", "2·19"]));
    for (index, (form, bytes)) in saved_forms(&export(["", "1", ""])).into_iter().enumerate() {
        dir.write("export.csv", bytes).run(["gradebook", "results", "export.csv"]).exits(0);
        // The upload has neither title rows nor a workbook's form.
        let expected = &expected[if index < 5 { index } else { 0 }].1;
        assert_eq!(&fs::read(dir.path("results/upload.csv")).unwrap(), expected, "{form}");
    }
    let translated = |marks| export(marks).replace("Points Possible", "Puntos posibles").replace('·', ".");
    dir.write("export.csv", translated([""; 3])).run(["gradebook", "results", "export.csv"]).exits(0);
    assert_eq!(dir.read("results/upload.csv"), translated(["12·5", "6·25", "2·19"]));
    dir.run(["gradebook", "results", "results/grades.csv"]).refuses(&["grades.csv", "Canvas"]);
}
