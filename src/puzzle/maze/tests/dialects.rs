//! Ways in which a correct program may print its answer.

use crate::puzzle::grid::{Cell, Grid, SIDES, Step};
use crate::puzzle::maze::solve::{MazeSearch, SearchEvent};
use crate::puzzle::maze::{MazeGrid, Symbols};

pub struct Solved<'a> {
    pub maze: &'a MazeGrid,
    pub path: Vec<Cell>,
    pub visited: Grid<bool>,
    pub order: [Step; 4],
}

impl Solved<'_> {
    /// `symbols` are for a wall, an open cell, a dead end, the path, the start and the finish, parted by
    /// slashes. A path of `N` is step numbers, and of `A` arrows.
    fn cells(&self, symbols: &str) -> Vec<Vec<String>> {
        let symbols: Vec<&str> = symbols.split('/').collect();
        let symbol = |cell: Cell| match self.path.iter().position(|&step| step == cell) {
            _ if cell == self.maze.start => symbols[4].to_owned(),
            _ if cell == self.maze.finish => symbols[5].to_owned(),
            Some(step) if symbols[3] == "N" => step.to_string(),
            Some(step) if symbols[3] == "A" => self.moves("> v < ^")[step].clone(),
            Some(_) => symbols[3].to_owned(),
            None => symbols[usize::from(self.maze.open[cell]) + usize::from(self.visited[cell])].to_owned(),
        };
        (0..self.visited.height)
            .map(|row| (0..self.visited.width).map(|column| symbol([row, column])).collect())
            .collect()
    }

    fn rows(&self, symbols: &str, row: impl Fn(usize, Vec<String>) -> String) -> String {
        self.cells(symbols).into_iter().enumerate().map(|(at, cells)| row(at, cells) + "\n").collect()
    }

    fn drawn(&self, symbols: &str, between: &str) -> String {
        self.rows(symbols, |_, cells| cells.join(between))
    }

    fn bare(&self) -> String {
        self.maze.draw(Symbols::default(), |_| None)
    }

    /// `%r` and `%c` count from 0, `%R` and `%C` from 1; `%n` is the step.
    fn listed<'c>(cells: impl IntoIterator<Item = &'c Cell>, form: &str, between: &str) -> String {
        let one = |(step, &[row, column]): (usize, &Cell)| {
            let values = [("%r", row), ("%c", column), ("%R", row + 1), ("%C", column + 1), ("%n", step + 1)];
            values.iter().fold(form.to_owned(), |text, (name, value)| text.replace(name, &value.to_string()))
        };
        cells.into_iter().enumerate().map(one).collect::<Vec<_>>().join(between)
    }

    fn list(&self, form: &str, between: &str) -> String {
        Self::listed(&self.path, form, between)
    }

    fn ends(&self, form: &str, between: &str) -> String {
        Self::listed(&[self.maze.start, self.maze.finish], form, between)
    }

    /// `names` are for right, down, left and up.
    fn moves(&self, names: &str) -> Vec<String> {
        let side = |two: &[Cell]| {
            let step = [0, 1].map(|axis| (two[1][axis] as isize - two[0][axis] as isize).signum());
            SIDES.iter().position(|&side| side == step).unwrap_or(0)
        };
        self.path.windows(2).map(|two| names.split(' ').nth(side(two)).unwrap().to_owned()).collect()
    }

    fn runs(&self, names: &str, run: impl Fn(usize, &str, usize) -> String) -> String {
        let moves = self.moves(names);
        moves
            .chunk_by(|one, next| one == next)
            .enumerate()
            .map(|(at, same)| run(at + 1, &same[0], same.len()))
            .collect()
    }

    fn trace(&self, enter: &str, give_up: &str) -> String {
        let events =
            MazeSearch::new(self.maze, &self.order, MazeGrid::step).filter_map(|event| match event {
                SearchEvent::Enter(cell) if self.is_lost(cell) => None,
                SearchEvent::Enter(cell) => Some(Self::listed(&[cell], enter, "")),
                SearchEvent::GiveUp(cell) => Some(Self::listed(&[cell], give_up, "")),
            });
        Self::listed(&[self.maze.start], enter, "") + &events.collect::<String>()
    }

    /// Whether a test took this cell out of the path.
    fn is_lost(&self, cell: Cell) -> bool {
        !self.path.contains(&cell)
            && MazeSearch::new(self.maze, &self.order, MazeGrid::step).finish().unwrap().contains(&cell)
    }

    fn ruler(&self, cell: impl Fn(usize) -> String) -> String {
        (0..self.visited.width).map(cell).collect()
    }

    fn in_parts(&self, symbols: &str) -> String {
        let part = |first: usize| {
            let last = (first + 13).min(self.visited.width);
            let rows = self.rows(symbols, |_, cells| {
                cells[first..last].iter().map(|cell| format!("{cell:>4}")).collect()
            });
            format!(" Columns {} through {last}:\n\n{rows}\n", first + 1)
        };
        (0..self.visited.width).step_by(13).map(part).collect()
    }
}

const PLAIN: &str = "#/././*/S/F";
const WORDS: &str = "right down left up";

fn padded(cells: Vec<String>) -> String {
    cells.iter().map(|cell| format!("{cell:>3}")).collect()
}

pub const DIALECTS: &[fn(&Solved) -> String] = &[
    |s| s.drawn(PLAIN, ""),
    |s| format!("Enter the maze: {}Done!", s.drawn("#/./x/o/o/o", "")),
    |s| format!("Before:\n{}After:\n{}* = path, x = no way through\n", s.bare(), s.drawn("#/./x/*/S/F", " ")),
    |s| format!("{}\nThe original:\n{}", s.drawn("#/./V/P/P/P", " "), s.bare()),
    |s| s.bare() + &s.drawn("#/././+/+/F", ""),
    |s| s.drawn("█/ / /·/S/F", ""),
    |s| s.rows("#/ / /./S/F", |_, cells| cells.join(" ").trim_end().to_owned()),
    |s| s.drawn("██/  /  /* /S /F ", ""),
    |s| s.drawn("###/   / x / o / S / F ", ""),
    |s| s.drawn("⬛/⬜/⬜/🟩/🚩/🏁", ""),
    |s| s.drawn("🧱/  /  /👣/S /F ", ""),
    |s| format!("Path mask:\n{}", s.drawn("0/0/0/1/1/1", " ")),
    |s| s.drawn("0/0/0/1/1/1", ""),
    |s| s.drawn("#/./././S/F", " ") + &s.drawn("0/0/0/1/1/1", " "),
    |s| s.bare() + "Path:\n" + &s.drawn("0/0/0/1/1/1", ""),
    |s| s.bare() + &s.rows("#/./x/*/*/*", |row, cells| format!("{row} {}", cells.concat())),
    |s| s.drawn("0/1/3/7/7/7", ""),
    |s| s.drawn("#/./#/*/*/F", ""),
    |s| s.drawn("#/././A/S/F", ""),
    |s| s.drawn("#/./x/A/S/F", " "),
    |s| s.rows("#/././N/S/F", |_, cells| padded(cells)),
    |s| s.rows("-1/0/0/N/99/98", |_, cells| cells.join("\t")),
    |s| format!("path =\n\n{}", s.in_parts("0/0/0/1/1/1")),
    |s| s.rows(PLAIN, |_, cells| format!("{cells:?}")),
    |s| format!("{:?}", s.cells("#/ /v/*/S/F")),
    |s| format!("{:#?}", s.cells(PLAIN)),
    |s| format!("Result: {:?}", s.drawn(PLAIN, "").lines().collect::<Vec<_>>()),
    |s| s.rows("False/False/False/True/True/True", |_, cells| format!("[{}]", cells.join(", "))),
    |s| {
        s.ruler(|column| format!("{column:>3}"))
            + "\n"
            + &s.rows(PLAIN, |row, cells| format!("{row}{}", padded(cells)))
    },
    |s| s.rows("#/./-/@/@/@", |row, cells| format!("Row {row}: {}", cells.concat())),
    |s| {
        format!(
            "+{0}+\n{1}+{0}+\n",
            s.ruler(|_| "-".into()),
            s.rows("#/ / /*/*/*", |_, cells| format!("|{}|", cells.concat()))
        )
    },
    |s| {
        format!(
            "#{0}#\n{1}#{0}#\n",
            s.ruler(|_| "#".into()),
            s.rows("#/././*/*/F", |_, cells| format!("#{}#", cells.concat()))
        )
    },
    |s| {
        s.rows("#/ / /*/S/F", |_, cells| {
            format!("| {} |\n+{}", cells.join(" | "), s.ruler(|_| "---+".into()))
        })
    },
    |s| s.rows(PLAIN, |row, cells| format!("{}    {}", s.bare().lines().nth(row).unwrap(), cells.concat())),
    |s| s.rows(PLAIN, |_, cells| cells.concat().replace('*', "\x1b[32m*\x1b[0m") + "\r\n"),
    |s| format!("Solution:\n{}Cells visited:\n{}", s.drawn(PLAIN, ""), s.drawn("#/./*/*/S/F", "")),
    |s| format!("{}{}\n=====\n{} steps, 0 ms", s.drawn(PLAIN, ""), s.list("(%r, %c)", " "), s.path.len()),
    |s| format!("Path: [{}]", s.list("(%r, %c)", ", ")),
    |s| {
        format!(
            "Maze is 5 x 7\n{}\n{}\nLength: {}",
            s.ends("End at (%R,%C)", "\n"),
            s.list("(%R,%C)", "->"),
            s.path.len()
        )
    },
    |s| format!("Path from {}: {}", s.ends("(%c, %r)", " to "), s.list("(%c, %r)", " → ")),
    |s| Solved::listed(s.path.iter().rev(), "[%r][%c]", " <- "),
    |s| {
        s.ends("[%r, %c]", " ")
            + "\nThe way:\n"
            + &Solved::listed(&s.path[1..s.path.len() - 1], "[%r, %c]", "\n")
    },
    |s| format!("Read 9 rows and 7 columns\n{}\n12 steps, 30 calls", s.list("Step %n: row %R, col %C", "\n")),
    |s| {
        format!(
            "Read {} rows and {} columns\n{}",
            s.maze.start[0] + 1,
            s.maze.start[1],
            s.list("Step %n: row %r, column %c", "\n")
        )
    },
    |s| format!("{}\n{}", s.path.len(), s.list("%r %c", "\n")),
    |s| format!("step row col\n{}", s.list("%n\t%R\t%C", "\n")),
    |s| format!("Path ({} cells): {}", s.path.len(), s.list("%r,%c", " ")),
    |s| s.list("%n. (%r,%c)", "\n"),
    |s| s.list("#%n (%r, %c)", "\n"),
    |s| s.list("%r:%c", " "),
    |s| format!("{} {}\n{}", s.visited.height, s.visited.width, s.list("%r %c", "\n")),
    |s| format!("Directions: {} ({} moves)", s.moves("R D L U").concat(), s.path.len() - 1),
    |s| s.drawn(PLAIN, "") + "Legend: # wall, * path, . not on path",
    |s| s.list("x=%c y=%r step=%n", "\n"),
    |s| format!("[\n{}\n]", s.list("  {\n    \"row\": %r,\n    \"col\": %c\n  }", ",\n")),
    |s| format!("[{}]", s.list("(np.int64(%r), np.int64(%c))", ", ")),
    |s| format!("route = [{}]", s.list("%R %C", ";")),
    |s| format!("rows: {}\ncols: {}", s.list("%R", " "), s.list("%C", " ")),
    |s| {
        s.path
            .windows(2)
            .map(|two| format!("Move from {}\n", Solved::listed(two, "(%r,%c)", " to ")))
            .collect()
    },
    |s| s.path.chunks(6).map(|some| Solved::listed(some, "(%r,%c)", " ") + "\n").collect(),
    |s| format!("Path 1: {0}\nPath 2: {0}\n2 paths", s.list("(%r,%c)", "")),
    |s| s.trace("Visiting (%r, %c)\n", "Dead end at (%r, %c), backtracking\n") + "Found the finish!",
    |s| s.trace("-> (%r, %c)\n", "backtrack\n"),
    |s| s.trace("try %r %c\n", "") + "Path:\n" + &s.list("%r %c", "\n"),
    |s| format!("Route: {}\nExplored: {}", s.list("(%r,%c)", " "), s.trace("(%r,%c) ", "")),
    |s| format!("Moves (U/D/L/R): {}\nR = right, D = down, L = left, U = up", s.moves("R D L U").concat()),
    |s| format!("{:?}", s.moves("r d l u")),
    |s| format!("From S to F: {}\nWe see no dead end", s.moves("E S W N").join(" -> ")),
    |s| {
        format!(
            "Trying right, down, left, up\nPath:\n{}\nAll right!",
            s.moves("RIGHT DOWN LEFT UP").join("\n")
        )
    },
    |s| {
        s.moves("East South West North")
            .iter()
            .enumerate()
            .map(|(at, way)| format!("Step {at}: go {way}\n"))
            .collect()
    },
    |s| s.moves(WORDS).join("-"),
    |s| {
        format!(
            "Start at {}\n{}\nArrived!",
            Solved::listed(&s.path[..1], "(%r, %c)", ""),
            s.moves("Right Down Left Up").concat()
        )
    },
    |s| format!("S -> {} -> F\nRight: 4, Down: 2", s.moves(WORDS).join(" -> ")),
    |s| {
        s.moves(WORDS)
            .iter()
            .zip(&s.path[1..])
            .map(|(way, cell)| format!("{way} to {}\n", Solved::listed([cell], "%r %c", "")))
            .collect()
    },
    |s| (1..=s.path.len()).map(|steps| Solved::listed(&s.path[..steps], "(%r, %c)", ", ") + "\n").collect(),
    |s| Solved::listed(s.path.iter().rev(), "r%Rc%C", " ") + "\nExplored 31 cells, 4 dead ends",
    |s| {
        format!(
            "Found the exit at {}\n{}",
            Solved::listed(&[s.maze.finish], "row %r, column %c", ""),
            Solved::listed(s.path.iter().rev().skip(1), "  came from row %r, column %c", "\n")
        )
    },
    |s| s.rows("##/ ./ ./N/ S/ F", |_, cells| cells.iter().map(|cell| format!("{cell:>2}")).collect()),
    |s| s.rows("#/./*/+/S/F", |_, cells| cells.join(",")),
    |s| s.rows(" / / /o/S/F", |_, cells| cells.concat().trim_end().to_owned()),
    |s| s.rows("X/-/-/P/P/P", |_, cells| cells.iter().map(|cell| format!("[{cell}]")).collect()),
    |s| s.rows("#/./,/|/S/F", |_, cells| format!("    '{}'", cells.concat())),
    |s| {
        s.rows("1/0/0/2/2/2", |row, cells| format!("{:2} | {}", row + 1, cells.join(" ")))
            + "     "
            + &s.ruler(|column| format!("{} ", column % 10))
    },
    |s| s.moves(WORDS).chunks(5).map(|some| some.join(", ") + ",\n").collect(),
    |s| format!("First go {}.", s.moves(WORDS).join(",\nthen ")),
    |s| s.drawn("#/././*/S/F", "") + "Debug\n" + &s.drawn("0/0/1/1/1/1", " "),
    |s| s.moves(WORDS).concat(),
    |s| format!("S -> {} -> F", s.moves("E S W N").join(" -> ")),
    |s| format!("S{}F", s.moves("R D L U").concat()),
    |s| s.moves(WORDS).iter().map(|way| format!("Move {way} (7 steps left)\n")).collect(),
    |s| s.list("Step %n of 99: %r,%c", "\n"),
    |s| s.list("row = %R\ncol = %C", "\n"),
    |s| s.moves("→ ↓ ← ↑").join(" "),
    |s| s.moves("> v < ^").concat(),
    |s| s.moves("derecha abajo izquierda arriba").join(" → "),
    |s| format!("Weg: {}", s.moves("R U L O").concat()),
    |s| s.moves("向右 向下 向左 向上").join("，"),
    |s| s.runs("R D L U", |_, way, times| format!("{way}{times}")),
    |s| {
        s.runs(
            "E S W N",
            |_, way, times| if times > 1 { format!("{times}{way} ") } else { format!("{way} ") },
        )
    },
    |s| s.runs(WORDS, |at, way, times| format!("{at}. {way} x{times}\n")),
    |s| s.runs(WORDS, |at, way, times| format!("{at}) Go {} {way}\n", crate::text::count(times, "step"))),
    |s| format!("Directions from F back to S:\n{}", s.moves("L U R D").into_iter().rev().collect::<String>()),
];

/// Right paths in forms that are not read.
pub const UNKNOWN_FORMS: &[fn(&Solved) -> String] = &[
    |s| s.moves("(0,1) (1,0) (0,-1) (-1,0)").join(", "),
    |s| {
        s.path
            .iter()
            .map(|[row, column]| format!("{}{} ", char::from(b'A' + *column as u8), row + 1))
            .collect()
    },
    |s| s.list("(%r, %c, %n)", "\n"),
    |s| s.path.iter().map(|[row, column]| format!("{} ", row * s.visited.width + column)).collect(),
    |s| s.moves("oikea alas vasen ylös").join(" "),
];

/// `{}` is the maze.
pub const DENIALS: &[&str] = &[
    "No path",
    "{}No Solution Found\n{}",
    "Path: None",
    "[]",
    "-1",
    "Searching from (0, 0) to (4, 5)\nThe finish can't be reached.",
    "found = 0",
    "{}Steps: 0",
    "Solvable: N",
    "Путь не найден",
    "没有路径",
    "false\n{}",
];
