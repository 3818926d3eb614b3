//! Work that the grader cannot run as it was meant gets no mark, and work that is simply wrong still gets
//! one.

use serde_json::Value;

use crate::support::language::{assert_all_full, assert_says, course, grade};
use crate::support::lms::{PDF, RIGHT};
use crate::support::{Course, TestDir};

/// Each student's files, and their record for blobs.
fn graded(students: &[&[(&str, &str)]]) -> Vec<Value> {
    let dir = course("blobs", "", &["1 0 1\n", "1 1 1\n", "1 0 1 0 1\n"]);
    for (number, files) in students.iter().enumerate() {
        for (name, text) in *files {
            dir.write(&format!("class/s{number:02}/{name}"), text);
        }
    }
    grade(&dir, &[]).json()["submissions"].as_array().unwrap().clone()
}

fn all_need_review(cause: &str, students: &[&[(&str, &str)]]) {
    for record in graded(students) {
        assert!(record["status"] == "needs-review" && record["score"].is_null(), "{record:#}");
        assert!(record["reason"].as_str().unwrap().contains(cause), "{record:#}");
    }
}

#[test]
fn python_2_needs_review() {
    require!("python");
    all_need_review(
        "Python 2",
        &[
            &[("a.py", "row = input()\nprint 'Blobs:', row.count('1')\n")],
            &[("a.py", "if input():\n\tx = 1\n        print x\n")],
            &[("a.py", "try:\n    input()\nexcept EOFError, e:\n    pass\n")],
            &[("a.py", "print(raw_input().count('1'))\n")],
            &[("a.py", "try:\n    print(len(raw_input()))\nexcept:\n    print('Bad file')\n")],
            &[
                ("a.py", "import fill\nprint(fill.size(input()))\n"),
                ("fill.py", "def size(x):\n    return len(xrange(3))\n"),
            ],
            &[("a.py", "#!/usr/bin/python2\nprint(input() - 1)\n")],
        ],
    );
}

#[test]
fn a_window_needs_review_although_its_failure_is_caught() {
    require!("python", "java", "c");
    let swing = "import javax.swing.*;\npublic class A { public static void main(String[] a) {\n\
                 try { new JFrame(); } catch (Exception e) { System.out.println(\"Sorry\"); } } }";
    all_need_review(
        "window",
        &[
            &[("A.java", swing)],
            &[(
                "a.py",
                "input()\ntry:\n    import os, tkinter\n    tkinter.Tk()\nexcept Exception:\n    pass\n",
            )],
            &[(
                "a.py",
                "input()\ntry:\n    from turtle import *\n    fd(1)\nexcept Exception:\n    print('Sorry')\n",
            )],
        ],
    );
    let record =
        &graded(&[&[("a.c", "#include <raylib.h>\nint main(void) { InitWindow(9, 9, \"\"); }\n")]])[0];
    assert_eq!(record["status"], "needs-review", "{record:#}");
}

#[test]
fn a_web_page_needs_review() {
    require!("javascript");
    all_need_review(
        "browser",
        &[
            &[("index.html", "<script>alert(1)</script>")],
            &[("a.js", "<script>\nalert(prompt());\n</script>\n")],
            &[("a.js", "<script>\nfunction countBlobs(grid) {\n  return countBlobs(grid);\n}\n</script>\n")],
            &[("a.js", "prompt();\nif (typeof document === 'object') document.write(1);\n")],
            &[("a.js", "prompt();\n$('#go').click(() => {});\n")],
            &[("index.html", "<script src=a.js></script>"), ("a.js", "prompt();\nout.innerText = 2;\n")],
        ],
    );
}

#[test]
fn wrong_work_keeps_its_mark_beside_such_signs() {
    require!("python", "java");
    let point = "import java.awt.Point; // no JFrame\n\
                 public class A { public static void main(String[] a) {\n\
                 new java.util.Scanner(System.in).next(); System.out.println(\"Blobs: 9\"); } }";
    let students: &[&[(&str, &str)]] = &[
        &[("a.py", "'''\nprint the count\n'''\ninput(\n")],
        &[("a.py", "n = input()\nprint(f'{n}')\nprint n\n")],
        &[("blobs.py", "input()\nprint('Blobs: 9')\n"), ("extra.py", "import turtle\n")],
        &[("a.py", "def countBlobs(grid):\n    return 9\nif __name__ == '__main__':\n    import turtle\n")],
        &[("a.py", "def show():\n    import turtle\nprint('Blobs:', input().count('1'))\n")],
        &[("A.java", point)],
    ];
    for record in graded(students) {
        assert!(record["score"].as_f64().is_some_and(|score| score < 100.0), "{record:#}");
    }
}

#[test]
fn java_may_make_a_scanner_for_each_line() {
    require!("java");
    let dir = TestDir::new();
    dir.write("hw/exercise.toml", "code.recursion = 'optional'")
        .write("hw/fixtures/area.in", "4\n6\n")
        .write("hw/fixtures/area.out", "24\n");
    let program = |ask: &str| {
        format!(
            "import java.io.*;\nimport java.util.*;\npublic class Area {{\n\
             static BufferedReader in = new BufferedReader(new InputStreamReader(System.in));\n\
             static int ask() throws Exception {{ return {ask}; }}\n\
             public static void main(String[] a) throws Exception {{ System.out.println(ask() * ask()); }} }}"
        )
    };
    let scanners = program("new Scanner(System.in).nextInt()");
    let readers =
        program("Integer.parseInt(new BufferedReader(new InputStreamReader(System.in)).readLine())");
    let for_a_pipe = program("in.ready() ? Integer.parseInt(in.readLine()) : 0");
    dir.write("class/s1/Area.java", scanners).write("class/s2/Area.java", readers);
    dir.write("class/s3/Area.java", for_a_pipe);
    assert_all_full(&grade(&dir, &[]));
    dir.run(["check", "hw", "class/s1", "--cold"]).exits(0);
    dir.write("hw/fixtures/area.in", "4 6\n");
    assert_says(&dir.check("hw", "class/s1", &[]), &["a single Scanner"]);
}

#[test]
fn a_report_sends_to_review_only_an_exercise_that_it_names() {
    require!("python");
    let dir = Course::new("blobs").folder("hw/blobs").case("two", "1 0 1\n").create();
    dir.write(
        "hw/assignment.toml",
        "exercises = [{ exercise = 'blobs' }, { exercise = 'hanoi' }, { exercise = 'maze' }]",
    );
    let documents = ["report.pdf", "blobs.png", "Report.html", "Towers.docx", "index.html"];
    for (number, document) in documents.into_iter().enumerate() {
        dir.write(&format!("class/s{number}/blobs.py"), RIGHT)
            .write(&format!("class/s{number}/{document}"), PDF);
    }
    let records = grade(&dir, &[]).json()["submissions"].take();
    let open = records.as_array().unwrap().iter().filter(|record| record["status"] == "needs-review");
    let open: Vec<String> =
        open.map(|record| format!("{} {}", record["student"], record["exercise"])).collect();
    assert_eq!(open.join(", ").replace('"', ""), "s3 hanoi, s4 hanoi, s4 maze");
}
