//! A notebook that Jupyter runs is run.

use serde_json::{Value, json};

use crate::support::{Course, assert_full_marks};

const FUNCTION: &str = "def shift(n, a, b, c):
    if n:
        shift(n - 1, a, c, b)
        print(a, '->', c)
        shift(n - 1, b, a, c)
";
const MAIN: &str = "shift(int(input()), 'A', 'B', 'C')";

/// A notebook of one cell of prose, and then these cells of code.
fn notebook(cells: &[&str]) -> Value {
    let mut all = vec![json!({ "cell_type": "markdown", "source": "# My answer" })];
    for cell in cells {
        all.push(json!({ "cell_type": "code", "source": cell.split_inclusive('\n').collect::<Vec<_>>() }));
    }
    json!({ "cells": all })
}

fn check(notebook: &Value) -> Value {
    let dir = Course::new("hanoi").folder("exercise").case("three", "3\n").create();
    dir.write("work.ipynb", notebook.to_string()).check("exercise", "work.ipynb", &[])
}

#[test]
fn whatever_ipython_lines_it_has() {
    require!("python");
    let record = check(&notebook(&[
        "! pip install nothing \\\n  more\n%matplotlib inline\n!!echo \"it's\n?len\nlen??",
        "pip install nothing",
        "\n%%bash\nls -l",
        "try:\n    import absent\nexcept ImportError:\n    !pip install absent",
        "files = !ls\nhere = %pwd\ntwo = %time 1 + 1\n%time three = 3\n%timeit -n 1 len('')",
        "odd = (three\n%two\n!= 0)\nwall = \"\"\"\n%ab\n!cd\"\"\"\nassert odd and wall == '\\n%ab\\n!cd'",
        "from __future__ import annotations\ndef typed(x: Unknown): pass",
        "from IPython.display import clear_output, HTML\nimport IPython\nclear_output(wait=True)",
        "get_ipython().system('ls')\nIPython.display.clear_output()\ndisplay('')",
        "  indented = 1\n  assert indented",
        ">>> for _ in 'ab':\n...     pasted = 1",
        "%%writefile pegs.txt\nABC",
        "assert pasted and open('pegs.txt').read() == 'ABC\\n'",
        FUNCTION,
        &format!("%%time\n{MAIN}"),
    ]));
    assert_full_marks(&record);
}

#[test]
fn a_module_that_it_writes_can_be_imported_or_run() {
    require!("python");
    for load in ["from moves import shift", "%run moves.py"] {
        assert_full_marks(&check(&notebook(&[&format!("%%writefile moves.py\n{FUNCTION}"), load, MAIN])));
    }
}

#[test]
fn each_of_these_runs() {
    require!("python");
    let module = format!("%%writefile moves.py\n{FUNCTION}");
    let displays = FUNCTION.replace("print(a, '->', c)", "display({'text/plain': f'{a} -> {c}'}, raw=True)");
    let notebooks: [&[&str]; 8] = [
        &[&module, "%run -i moves.py", MAIN],
        &[&module, "%run moves", MAIN],
        &[FUNCTION, "%%timeit -n 1 -r1 disks = 0\nshift(disks, 'A', 'B', 'C')", MAIN],
        &["d = {}\nd[\"a\"] = !ls\nassert \"a= %d\" % 1 == 'a= 1'", FUNCTION, MAIN],
        &["rm -rf build", "time = 3", "mkdir -p out", FUNCTION, "assert time", MAIN],
        &[&displays, MAIN],
        &["from IPython.display import display", &displays, MAIN],
        &[FUNCTION, &format!("%%capture\n{MAIN}")],
    ];
    let failed: Vec<_> = notebooks.iter().filter(|cells| check(&notebook(cells))["score"] != 100.0).collect();
    assert!(failed.is_empty(), "{failed:#?}");
}

#[test]
fn one_that_fails_for_want_of_jupyter_gets_no_mark() {
    require!("python");
    let mut unexplained = Vec::new();
    for (cells, cause) in [
        (["1 + 1", "x=_"], "name '_' is not defined"),
        (["import asyncio", "await asyncio.sleep(0)"], "'await' outside function"),
        (["%%bash --out said\necho hi", "assert said"], "`%%bash --out said` is not run as Jupyter runs it"),
        (["%%capture\nshift(2, 'A', 'B', 'C')", ""], "(work.ipynb, cell 3, line 1)"),
        (["%%capture kept\nprint(1)", "assert kept.stdout"], "`%%capture kept`"),
        (["files = !ls", "files[0]"], "`files = !ls`"),
        (["!mkdir out", "import os\nos.listdir('out')"], "`!mkdir out`"),
    ] {
        let record = check(&notebook(&[FUNCTION, cells[0], cells[1], MAIN]));
        if record["status"] != "needs-review" || !record["reason"].to_string().contains(cause) {
            unexplained.push(format!("{cells:?}: {} {}", record["score"], record["reason"]));
        }
    }
    assert!(unexplained.is_empty(), "{unexplained:#?}");
}

#[test]
fn harmless_lines_excuse_no_wrong_answer() {
    require!("python");
    let wrong = FUNCTION.replace("b, a, c", "a, b, c");
    let harmless = ["%%capture\n!pip install nothing", "%matplotlib inline", "ls -l", "%%html\n<b>Hi</b>"];
    let record = check(&notebook(&[&harmless[..], &[&wrong, &format!("%%time\n{MAIN}")]].concat()));
    assert_eq!((&record["status"], &record["score"]), (&json!("graded"), &json!(0.0)));
}

#[test]
fn a_bad_cell_is_named() {
    require!("python");
    for bad in ["x = 1\nx = = 2", "x = 0\nx = 1 / x"] {
        let record = check(&notebook(&[FUNCTION, bad, MAIN]));
        assert!(record["cases"][0].to_string().contains("cell 3, line 2"), "{record:#}");
    }
    let mut damaged = notebook(&[FUNCTION, MAIN]);
    damaged["cells"][2]["source"] = json!(7);
    assert!(check(&damaged)["reason"].as_str().unwrap().contains("cell 3 is damaged"));

    let mut other_kernel = notebook(&["disp(1)"]);
    other_kernel["metadata"] = json!({ "kernelspec": { "language": "octave" } });
    assert_eq!(check(&other_kernel)["status"], "needs-review");
}
