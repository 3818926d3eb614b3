//! `code.forbid_calls` and `code.forbid_imports`.

use crate::support::{TestDir, assert_full_marks};

const SETTINGS: &str = r#"contract.call = "least(items)"
[code]
recursion = "optional"
forbid_calls = ["sorted", "sort", "qsort", "math.floor", "Math.floor"]
forbid_imports = ["heapq", "java.util.TreeSet", "std::collections::BTreeSet", "set"]
"#;

/// A rule, and the line that breaks it.
type Broken = Option<(&'static str, u64)>;

/// Each is a file's name, its code, and what it breaks.
fn expect(programs: &[(&str, &str, Broken)]) {
    let dir = TestDir::new();
    dir.write("least/exercise.toml", SETTINGS).write("least/statement.md", "Find the least.\n").write(
        "least/cases.json",
        r#"[{"name": "a", "args": [[3, 1, 2]], "returns": 1},
            {"name": "b", "args": [[7, 9]], "returns": 7}]"#,
    );
    for (index, (file, code, _)) in programs.iter().enumerate() {
        dir.write(&format!("class/s{index}/{file}"), code);
    }
    let run = dir.run(["grade", "least", "class", "--format", "json"]).exits(0);
    for (index, (_, code, broken)) in programs.iter().enumerate() {
        let record = run.record(&format!("s{index}"));
        let Some((mistake, line)) = broken else {
            assert_full_marks(&record);
            continue;
        };
        assert_eq!(record["score"], 50.0, "{code}");
        assert_eq!(record["mistakes"][0], *mistake, "{code}");
        assert_eq!(record["hints"][0]["location"]["line"], *line, "{code}");
    }
    assert!(
        dir.run(["show", "least"]).stdout.contains("Do not call `sorted`, `sort`, `qsort`, `math.floor` or")
    );
}

const CALL: &str = "forbidden-call";
const IMPORT: &str = "forbidden-import";

#[test]
fn the_librarys_sort_is_capped_and_a_students_own_is_not() {
    require!("python");
    let programs = [
        ("def least(a):\n    return sorted(a)[0]\n", Some((CALL, 2))),
        ("def least(a):\n    a.sort()\n    return a[0]\n", Some((CALL, 2))),
        ("order = sorted\ndef least(a):\n    return order(a)[0]\n", Some((CALL, 3))),
        ("def sort(a):\n    a.sort()\ndef least(a):\n    sort(a)\n    return a[0]\n", Some((CALL, 2))),
        (
            "# heapq\nfrom heapq import nsmallest as f\ndef least(a):\n    return f(1, a)[0]\n",
            Some((IMPORT, 2)),
        ),
        ("def sort(a):\n    return [min(a)]\ndef least(a):\n    return sort(a)[0]\n", None),
        ("def least(a):\n    sorted = [min(a)]  # not sorted(a)\n    return sorted[0]\n", None),
        ("def least(a):\n    return min(a)\ndef test(a):\n    assert least(a) == sorted(a)[0]\n", None),
    ];
    expect(&programs.map(|(code, broken)| ("least.py", code, broken)));
}

#[test]
fn an_alias_counts_and_its_namesake_does_not() {
    require!("python", "javascript");
    let helper = "def pick(a, f):\n    return f(a)\ndef test():\n    f = sorted\n";
    expect(&[
        ("l.py", &format!("def least(a):\n    return pick(a, min)\n{helper}"), None),
        (
            "l.py",
            "def g():\n    f = min\ndef least(a):\n    f = sorted\n    return f(a)[0]\n",
            Some((CALL, 5)),
        ),
        ("l.py", "from math import *\ndef least(a):\n    return floor(min(a))\n", Some((CALL, 3))),
        ("l.js", "function least(a) {\n  return Array.prototype.sort.call(a)[0];\n}\n", Some((CALL, 2))),
        ("l.js", "function least(a) {\n  return Math.min(...a.map(Math.floor));\n}\n", Some((CALL, 2))),
        (
            "l.js",
            "const own = { sort(a) { return [Math.min(...a)]; } };\n\
             function least(a) { return own.sort.call(own, a)[0]; }\n",
            None,
        ),
    ]);
}

#[test]
fn both_rules_hold_in_every_language() {
    require!(every language);
    let java =
        |body: &str| format!("import java.util.*;\nclass L {{ static int least(int[] a) {{\n{body} }} }}\n");
    let by_set = "var s = new TreeSet<Integer>(); for (int x : a) s.add(x); return s.first();";
    expect(&[
        ("L.java", &java("Arrays.sort(a); return a[0];"), Some((CALL, 3))),
        ("L.java", &java(by_set), Some((IMPORT, 1))),
        ("L.java", &java("return Arrays.stream(a).min().getAsInt();"), None),
        ("l.js", "function least(a) {\n  return a.sort((x, y) => x - y)[0];\n}\n", Some((CALL, 2))),
        ("least.m", "function m = least(a)\n  b = sort(a);\n  m = b(1);\nend\n", Some((CALL, 2))),
        ("least.m", "function m = least(a)\n  sorted = min(a);\n  m = sorted(1);\nend\n", None),
        ("l.rs", "fn least(mut a: Vec<i32>) -> i32 {\n    a.sort();\n    a[0]\n}\n", Some((CALL, 2))),
        (
            "l.rs",
            "use std::collections::{BTreeSet, HashSet};\n\
             fn least(a: Vec<i32>) -> i32 { *BTreeSet::from_iter(a).first().unwrap() }\n",
            Some((IMPORT, 1)),
        ),
        (
            "l.cpp",
            "#include <vector>\n#include <set>\n\
             int least(std::vector<int> a) { return *std::set<int>(a.begin(), a.end()).begin(); }\n",
            Some((IMPORT, 2)),
        ),
        (
            "l.c",
            "#include <stdlib.h>\nint by(const void *a, const void *b) { return *(int *)a - *(int *)b; }\n\
             int least(int a[], int n) { qsort(a, n, sizeof *a, by); return a[0]; }\n",
            Some((CALL, 3)),
        ),
    ]);
}
