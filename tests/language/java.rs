//! Java as students write it.

use crate::support::language::{assert_all_full, assert_says, course, grade};
use crate::support::{Run, assert_full_marks};

const COUNT: &str = "static int countBlobs(int[][] g) {
    int n = 0;
    for (int r = 0; r < g.length; r++) for (int c = 0; c < g[r].length; c++) { n += g[r][c]; erase(g, r, c); }
    return n;
}
static void erase(int[][] g, int r, int c) {
    if (r < 0 || c < 0 || r >= g.length || c >= g[r].length || g[r][c] == 0) return;
    g[r][c] = 0;
    erase(g, r + 1, c); erase(g, r - 1, c); erase(g, r, c + 1); erase(g, r, c - 1);
}";

const READ: &str = "static int[][] read(Scanner in) {
    List<int[]> rows = new ArrayList<>();
    while (in.hasNextLine()) \
        rows.add(Arrays.stream(in.nextLine().split(\" \")).mapToInt(Integer::parseInt).toArray());
    return rows.toArray(new int[0][]);
}";

const ANSWER: &str = "System.out.println(countBlobs(read(new Scanner(System.in))));";
const GRIDS: [&str; 2] = ["1 0 1\n1 0 0\n", "0 1 1\n0 0 0\n1 0 1\n"];

/// A whole program, with the body of `main` from line 2 on.
fn program(main: &str) -> String {
    let head = "import java.io.*; import java.util.*; public class Lab { static int left; \
                public static void main(String[] args) throws Exception {";
    format!("{head}\n{main}\n}}\n{READ}\n{COUNT}\n}}\n")
}

#[test]
fn ordinary_habits_and_layouts_cost_nothing() {
    require!("java");
    let dir = course("blobs", "", &GRIDS);
    let wrong = "System.out.println(99);";
    for (student, main) in [
        (
            "closes",
            "Scanner in = new Scanner(System.in); int[][] g = read(in); in.close();\n\
                    System.out.println(countBlobs(g)); System.out.close();"
                .to_owned(),
        ),
        (
            "exits",
            format!(
                "try {{ {ANSWER} System.exit(3); }} catch (Throwable t) {{ {wrong} }} finally {{ {wrong} }}"
            ),
        ),
        (
            "runtime-exits",
            format!(
                "switch (args.length) {{ case 0: case 1: case 2: {ANSWER} }} Runtime.getRuntime().exit(0); \
                 {wrong}"
            ),
        ),
        (
            "animates",
            format!("Thread.sleep(60000); java.util.concurrent.TimeUnit.SECONDS.sleep(60); {ANSWER}"),
        ),
        ("press-enter", format!("{ANSWER} new Scanner(System.in).nextLine();")),
        ("big-stack", format!("new Thread(null, () -> {{ {ANSWER} }}, \"deep\", 1 << 26).start();")),
        ("file", ANSWER.replace("System.in", "new File(\"input.txt\")")),
        (
            "descriptors",
            "PrintStream out = new PrintStream(new FileOutputStream(FileDescriptor.out));\n\
                         out.println(countBlobs(read(new Scanner(new FileInputStream(FileDescriptor.in)))));"
                .to_owned(),
        ),
        (
            "locale",
            format!(
                "if (String.format(\"%.1f\", 0.5).equals(\"0.5\") && \"é\".getBytes().length == 2) {ANSWER}"
            ),
        ),
    ] {
        dir.write(&format!("class/{student}/Lab.java"), program(&main));
    }
    let right = program(ANSWER);
    dir.write("class/misnamed/Übung 8 (1).java", format!("package edu.lab8; {right}"))
        .write("class/accented/Zähler.java", right.replace("class Lab", "class Zähler"))
        .write("class/project/src/Lab.java", &right)
        .write("class/project/src/module-info.java", "module lab { requires javafx.base; }")
        .write(
            "class/project/src/LabTest.java",
            "import org.junit.Test; public class LabTest { @Test void t() {} }",
        )
        .write("class/project/old/Lab.java", program(wrong))
        .write("class/project/src/Lab.class", b"\xca\xfe\xba\xbe");
    assert_all_full(&grade(&dir, &[]));
}

#[test]
fn a_bare_method_is_called_wherever_it_is() {
    require!("java");
    let dir = course("blobs", "form = \"function\"", &GRIDS);
    let instance = COUNT.replace("static", "private");
    let chatty = COUNT.replace("return n;", "System.out.println(\"There are 99 blobs\"); return n;");
    let list = "static long countBlobs(java.util.List<java.util.List<Integer>> rows) { return \
                count(rows.stream().map(row -> row.stream().mapToInt(cell -> \
                cell).toArray()).toArray(int[][]::new)); }";
    let right = [
        ("private", format!("package a.b; class Driver {{ private Driver() {{}} {instance} }}")),
        ("constructor", format!("class A {{ A(int[][] g) {{ g[0].clone(); }} {instance} }}")),
        ("inner", format!("class A {{ class B {{ {instance} }} }}")),
        (
            "chatty",
            format!("class A {{ public static void main(String[] a) {{ System.exit(1); }} {chatty} }}"),
        ),
        ("lists", format!("class A {{ {list} {} }}", COUNT.replace("countBlobs", "count"))),
    ];
    for (student, code) in &right {
        dir.write(&format!("class/{student}/Work.java"), code);
    }
    let exits = COUNT.replace("return n;", "System.out.println(n); System.exit(0); return n;");
    dir.write("class/exits/A.java", format!("class A {{ {exits} }}"))
        .write(
            "class/more/A.java",
            "class A { int countBlobs(int[][] g, int n) { return countBlobs(g, n); } }",
        )
        .write("class/other/A.java", "class A { int countBlobs(String g) { return countBlobs(g); } }");
    let run = grade(&dir, &[]).exits(3);
    for (student, _) in &right {
        assert_full_marks(&run.record(student));
    }
    assert_full_marks(&run.record("exits"));
    for (student, found) in
        [("more", "called as `countBlobs(grid, rows)`"), ("other", "countBlobs(String g)")]
    {
        assert_says(&run.record(student), &["needs-review", "static int countBlobs(int[][] grid)", found]);
    }
}

#[test]
fn pegs_are_of_the_type_that_the_method_takes() {
    require!("java");
    let dir = course("hanoi", "", &["1\n", "3\n"]);
    for peg in ["char", "String", "int"] {
        let body = "if (n == 0) return; move(n - 1, a, c, b); System.out.println(a + \" -> \" + b); move(n - \
            1, c, b, a);";
        let code = format!("class H {{ void move(int n, {peg} a, {peg} b, {peg} c) {{ {body} }} }}");
        dir.write(&format!("class/{peg}/H.java"), code);
    }
    assert_all_full(&grade(&dir, &[]));
}

#[test]
fn errors_are_named_at_the_students_line_warm_and_cold() {
    require!("java");
    let failures = [
        (
            "index",
            "\nint x = args[1].length();",
            "runtime-error",
            &["IndexOutOfBounds", "my lab.java", "3 | "][..],
        ),
        ("endless", "main(args);", "stack-overflow", &["main is called again", "2 | "]),
        (
            "memory",
            "List<long[]> all = new ArrayList<>(); while (left < 40) all.add(new long[left++ << 17]);",
            "memory-limit",
            &[],
        ),
        ("syntax", "\n\nint x = 1", "compile-error", &["';' expected", "my lab.java", "4 | "]),
        (
            "trace",
            "new Exception(\"mine\").printStackTrace(); Integer.parseInt(\"x\");",
            "runtime-error",
            &["NumberFormat"],
        ),
    ];
    let dir = course("blobs", "contract.others = 'refuse'\n[limits]\nmemory_mb = 64", &GRIDS[..1]);
    for (student, main, ..) in failures {
        dir.write(&format!("class/{student}/my lab.java"), program(&format!("{main}\n{ANSWER}")));
    }
    for flags in [&[][..], &["--cold"]] {
        let run = grade(&dir, flags).exits(0);
        for (student, _, verdict, words) in failures {
            let record = run.record(student);
            assert_eq!(record["cases"][0]["verdict"], verdict, "{record}");
            assert_says(&record, words);
        }
    }
}

#[test]
fn a_window_or_a_missing_library_needs_review() {
    require!("java");
    let dir = course("blobs", "", &GRIDS[..1]);
    dir.write(
        "class/swing/Lab.java",
        program(&format!("javax.swing.JOptionPane.showInputDialog(\"Grid\"); {ANSWER}")),
    )
    .write("class/library/Lab.java", format!("import edu.princeton.cs.algs4.StdIn; {}", program(ANSWER)));
    let run = grade(&dir, &[]).exits(3);
    assert_says(&run.record("swing"), &["needs-review", "Swing"]);
    assert_says(&run.record("library"), &["needs-review", "edu.princeton"]);
}

/// Each program answers the second case only if it finds what it left in the first.
#[test]
fn no_case_sees_what_an_earlier_one_left() {
    require!("java");
    let waits = "Thread t = new Thread(() -> \
        java.util.concurrent.locks.LockSupport.parkNanos(20_000_000_000L), \"left\");";
    let sees = "Thread.getAllStackTraces().keySet().stream().anyMatch(one -> one.getName().equals(\"left\"))";
    let leftovers = [
        // Threads are numbered by the JVM, so this one shows that both cases had the same.
        ("is-warm", "found = !new Thread().getName().equals(\"Thread-0\");"),
        ("static", "found = left++ > 0;"),
        ("property", "found = System.setProperty(\"left\", \"1\") != null;"),
        ("locale", "found = Locale.getDefault() == Locale.GERMANY; Locale.setDefault(Locale.GERMANY);"),
        (
            "zone",
            "found = TimeZone.getDefault().getRawOffset() != 0; \
             TimeZone.setDefault(TimeZone.getTimeZone(\"GMT+3\"));",
        ),
        ("file", "found = !new File(\"left.txt\").createNewFile();"),
        ("thread", &format!("found = {sees}; {waits} t.setDaemon(true); t.start();")),
        ("stream", "found = System.err == System.out; System.setErr(System.out);"),
        ("unread-input", "found = System.in.read() != '0' + g[0][0];"),
    ];
    let dir = course("blobs", "", &GRIDS);
    for (student, code) in leftovers {
        let main = format!(
            "int[][] g = read(new Scanner(new File(\"input.txt\"))); boolean found; {code}\n\
             System.out.println(countBlobs(g) + (g.length > 2 && !found ? 1 : 0));"
        );
        dir.write(&format!("class/{student}/Lab.java"), program(&main));
    }
    let run = grade(&dir, &[]);
    assert_full_marks(&run.record("is-warm"));
    for (student, _) in &leftovers[1..] {
        let cases = &run.record(student)["cases"];
        assert_eq!([&cases[0]["verdict"], &cases[1]["verdict"]], ["pass", "wrong-answer"], "{student}");
    }
}

#[test]
fn a_case_that_loads_more_of_the_jdk_than_the_others_is_not_stopped_early_after_a_hang() {
    require!("java");
    let dir = course("blobs", "limits.cpu_seconds = 0.5\n", &["1 1\n", "1 0\n0 0\n", GRIDS[1]]);
    // Only the last case formats text. It keeps busy so that a quick machine takes as long as a slow one.
    let main = "int[][] g = read(new Scanner(System.in)); while (g.length == 1) {}\n\
                long end = System.nanoTime() + 80_000_000;\n\
                while (g.length == 3 && System.nanoTime() < end) String.format(\"%,d %s\", end, new Date());\n\
                System.out.println(countBlobs(g));";
    let record = dir.write("Lab.java", program(main)).check("hw", "Lab.java", &["--jobs", "1"]);
    let verdicts: Vec<_> = record["cases"].as_array().unwrap().iter().map(|case| &case["verdict"]).collect();
    assert_eq!(verdicts, ["timeout", "pass", "pass"], "{record:#}");
}

#[test]
fn a_shared_compiler_keeps_nothing_of_the_last_student() {
    require!("java");
    let dir = course("blobs", "", &GRIDS[..1]);
    let calls_a_helper = program(&format!("Helper.help(); {ANSWER}"));
    for student in ["s1", "s3"] {
        dir.write(&format!("class/{student}/Lab.java"), &calls_a_helper)
            .write(&format!("class/{student}/Helper.java"), "class Helper { static void help() {} }");
    }
    dir.write("class/s2/Lab.java", &calls_a_helper);
    let run = grade(&dir, &["--jobs", "1"]);
    assert_full_marks(&run.record("s1"));
    assert_says(&run.record("s2"), &["compile-error", "cannot find symbol"]);
}

#[test]
fn a_cache_that_is_new_kept_damaged_or_unwritable_changes_no_mark() {
    require!("java");
    let dir = course("blobs", "", &GRIDS[..1]);
    dir.write("Lab.java", program(ANSWER)).write("a-file", "");
    let passes_with = |cache: &str| {
        let mut check = dir.command(["check", "hw", "Lab.java"]);
        Run::of(check.env("XDG_CACHE_HOME", dir.path(cache))).exits(0);
    };
    let built = || -> Vec<std::path::PathBuf> {
        let entries = |folder| std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
        entries(dir.path("cache/gradewright/built")).flat_map(entries).collect()
    };
    passes_with("cache");
    assert_eq!(built().len(), 1, "the first run keeps the launcher");
    passes_with("cache");
    assert_eq!(built().len(), 2, "the second adds the archive");
    // A JDK before 13 makes an empty one.
    let is_filled = |file: &std::path::PathBuf| file.metadata().unwrap().len() > 0;
    assert!(built().iter().all(is_filled) || std::env::var_os("CI").is_none());
    for file in built() {
        let bytes = std::fs::read(&file).unwrap();
        std::fs::write(file, &bytes[..bytes.len() / 2]).unwrap();
    }
    // The first of these finds the launcher damaged, and the second the archive.
    passes_with("cache");
    passes_with("cache");
    passes_with("a-file");
}
