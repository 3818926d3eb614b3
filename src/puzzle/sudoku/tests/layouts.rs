//! Ways in which programs print a grid.

use crate::puzzle::sudoku::problem::Board;

pub type Printer = fn(&Board) -> String;

/// `line` makes a line of each row's number, from 0, and its cells.
fn rows(grid: &Board, blank: &str, line: impl Fn(usize, Vec<String>) -> String) -> String {
    let cell = |&digit: &u8| if digit == 0 { blank.to_owned() } else { digit.to_string() };
    grid.chunks(9).enumerate().map(|(row, digits)| line(row, digits.iter().map(cell).collect())).collect()
}

fn each(grid: &Board, show: impl Fn(usize, usize, u8) -> String) -> String {
    (0..81).map(|cell| show(cell / 9, cell % 9, grid[cell])).collect()
}

fn boxed(cells: &[String], between: &str, bar: &str) -> String {
    cells.chunks(3).map(|three| three.join(between)).collect::<Vec<_>>().join(bar)
}

fn rule(row: usize, line: &str) -> &str {
    if row == 3 || row == 6 { line } else { "" }
}

/// The one layout that is left to a person: a line for each cell.
pub const LISTING: usize = 32;

pub const LAYOUTS: [Printer; 35] = [
    |g| rows(g, "0", |_, c| c.join(" ") + "\n"),
    |g| rows(g, "0", |_, c| c.concat() + "\r\n"),
    |g| rows(g, ".", |_, c| c.concat() + "\n"),
    |g| rows(g, ".", |_, c| c.concat()) + "\n",
    |g| rows(g, "0", |_, c| c.join(" ") + " ") + "\n",
    |g| rows(g, "0", |_, c| c.join("\n") + "\n"),
    |g| rows(g, "0", |_, c| c.join(",") + ",\n"),
    |g| rows(g, " ", |r, c| format!("{}{}\n", rule(r, "------+-------+------\n"), boxed(&c, " ", " | "))),
    |g| rows(g, ".", |r, c| format!("{}{}\n", rule(r, "\n"), boxed(&c, "", " "))),
    |g| rows(g, "_", |r, c| format!("{}{}\n", rule(r, "_____________________\n"), boxed(&c, "\t", "\t\t"))),
    |g| rows(g, "·", |r, c| format!("{}║ {} ║\n", rule(r, "╟───┼───╢\n"), boxed(&c, " ", " │ "))),
    |g| rows(g, "0", |r, c| format!("{}: {} :\n", rule(r, ". . . . . . . . .\n"), boxed(&c, " ", " . "))),
    |g| rows(g, "*", |_, c| format!("+---+---+\n| {} |\n", c.join(" | "))),
    |g| "    1 2 3 4 5 6 7 8 9\n".to_owned() + &rows(g, ".", |r, c| format!("{} | {}\n", r + 1, c.join(" "))),
    |g| "0 1 2 3 4 5 6 7 8\n".to_owned() + &rows(g, "0", |r, c| format!("{} | {r}\n", c.join(" "))),
    |g| rows(g, "0", |r, c| format!("{0} {1} {0}\n", r + 1, c.join(" "))) + "  1 2 3 4 5 6 7 8 9\n",
    |g| {
        "  1 2 3 4 5 6 7 8 9\n".to_owned()
            + &rows(g, "0", |r, c| format!("{} {}\n", &"ABCDEFGHI"[r..=r], c.join(" ")))
    },
    |g| rows(g, "0", |r, c| format!("Row {}: {} (sum 45)\n", r + 1, c.join(" "))),
    |g| rows(g, "0", |r, c| format!("{}. {}\n", r + 1, c.concat())),
    |g| rows(g, "0", |r, c| format!("Row {r}\n{}\n", c.join("-"))),
    |g| format!("[{}]\n", rows(g, "0", |_, c| format!("['{}'], ", c.join("', '")))),
    |g| format!("array([{}])\n", rows(g, "0", |_, c| format!(" [{}.]\n", c.join(". ")))),
    |g| rows(g, "0", |_, c| format!("[np.int64({})]\n", c.join("), np.int64("))),
    |g| rows(g, "0", |_, c| c.join(".0 ") + ".0\n"),
    |g| rows(g, "0", |_, c| c.join(".000000e+00 ") + ".000000e+00\n"),
    |g| {
        format!(
            "[\n{}]\n",
            rows(g, "0", |_, c| format!(
                "  [\n    {},\n    {}\n  ],\n",
                c[..5].join(", "),
                c[5..].join(", ")
            ))
        )
    },
    |g| {
        "│ (index) │ 0 │ 1 │ 2 │ 3 │ 4 │ 5 │ 6 │ 7 │ 8 │\n".to_owned()
            + &rows(g, "0", |r, c| format!("│ {r} │ {} │\n", c.join(" │ ")))
    },
    |g| {
        let (left, right) =
            (rows(g, "0", |_, c| c[..8].join("   ") + "\n"), rows(g, "0", |_, c| format!("  {}\n", c[8])));
        format!("grid =\n\n Columns 1 through 8:\n\n{left}\n Column 9:\n\n{right}\n")
    },
    |g| {
        rows(g, "0", |_, c| {
            format!(
                " Columns 1 through 6\n\n{}\n\n Columns 7 through 9\n\n{}\n\n",
                c[..6].join(" "),
                c[6..].join(" ")
            )
        })
    },
    |g| rows(g, "0", |r, c| format!("Row {}: {} ", r + 1, c.join(" "))) + "\n",
    |g| {
        rows(g, "0", |_, c| {
            format!("Int32Array(9) [\n  {},\n  {}\n]\n", c[..5].join(", "), c[5..].join(", "))
        })
    },
    |g| {
        each(g, |_, c, digit| {
            format!(
                "{}{}",
                char::from_u32(0xff10 + u32::from(digit)).unwrap(),
                if c == 8 { "\n" } else { "" }
            )
        })
    },
    |g| each(g, |r, c, digit| format!("({r}, {c}) = {digit}\n")),
    |g| each(g, |_, c, digit| format!("\x1b[3{}m{digit}\x1b[0m{}", c % 8, if c == 8 { '\n' } else { ' ' })),
    |g| {
        each(g, |r, c, digit| {
            let cell = if (r + c) % 2 == 0 { format!("[{digit}]") } else { format!(" {digit} ") };
            cell + if c == 8 { "\n" } else { "" }
        })
    },
];

/// Text round an answer. `{puzzle}` is the puzzle in the answer's layout.
pub const SURROUNDINGS: [(&str, &str); 12] = [
    ("", ""),
    ("Enter 9 rows of 9 digits (0 for a blank): ", "Solved in 0.0012 s with 81 guesses\n"),
    ("Row 1: Row 2: Row 3: Row 4: Row 5: Row 6: Row 7: Row 8: Row 9: ", "None\n"),
    ("Puzzle:\n{puzzle}\nResult:\n", "Press Enter to exit"),
    ("{puzzle}", ""),
    ("{puzzle}\n", "\n1234\n"),
    ("", "It was:\n{puzzle}"),
    ("9x9 Sudoku, no cheating\n", "Checked: no conflicts found\nFailed attempts: 3\n"),
    ("try 5 at 0 2\nno valid digit at 0 3, backtracking\n0 2 4\n", ""),
    ("Candidates 1 2 3 4 5 6 7 8 9\n", "Solved without backtracking: no\n"),
    ("请输入数独：", "\n"),
    ("n = 9\n", "No more solutions\n"),
];
