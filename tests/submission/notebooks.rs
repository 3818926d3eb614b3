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
