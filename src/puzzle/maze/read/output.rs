//! One case's output, with the drawings of its maze, which are found by the pattern of the walls.

use std::collections::BTreeMap;

use crate::puzzle::grid::Grid;
use crate::puzzle::maze::check::{Fault, Route};
use crate::puzzle::maze::problem::{MazeGrid, Symbols};
use crate::puzzle::maze::{Maze, solve};
use crate::reading::grid::{self, Drawing, Framing, GridFit, Pattern};
use crate::reading::{Line, Transcript};

pub struct MazeOutput<'a> {
    pub rules: &'a Maze,
    /// As the program was given them.
    pub symbols: Symbols,
    pub maze: MazeGrid,
    pub fewest_steps: Option<usize>,
    pub text: &'a str,
    pub(super) transcript: Transcript<'a>,
    pub(super) drawings: Vec<Drawing>,
}

impl<'a> MazeOutput<'a> {
    pub fn new(rules: &'a Maze, symbols: Symbols, input: &str, text: &'a str) -> Self {
        let maze = rules.read(input);
        let transcript = Transcript::new(text, maze.open.cells.len());
        let drawings = grid::find(&transcript, &Walls { maze: &maze, symbols });
        Self { rules, symbols, fewest_steps: solve::fewest_steps(&maze), maze, text, transcript, drawings }
    }

    /// The lines after `line` that are not rows of the maze. Its drawings count only if the program `draws`.
    pub(super) fn lines_after(&self, line: usize, draws: bool) -> impl Iterator<Item = &Line<'a>> {
        let wall = Some(self.symbols.wall).filter(char::is_ascii_punctuation);
        let is_a_row = move |it: &Line| {
            self.drawings.iter().any(|drawing| draws && drawing.has(it.number))
                || it.text.chars().filter(|&c| Some(c) == wall).count() > 2
        };
        self.transcript.lines.iter().filter(move |it| it.number > line && !is_a_row(it))
    }

    /// The symbol on the walls of a drawing.
    pub(super) fn wall_of(&self, drawing: &Drawing) -> char {
        let walls = Walls { maze: &self.maze, symbols: self.symbols };
        let [on_walls, on_open] =
            [false, true].map(|are_open| walls.tally(&|at| drawing.cells[at], are_open));
        walls.wall(&on_walls, &on_open).0
    }

    /// Where only a shortest path will do, faults one that is longer and has no other fault.
    pub(super) fn hold_to_length(&self, mut route: Route) -> Route {
        let steps = if route.ordered { route.cells.len() - 1 } else { route.cells.len() + 1 };
        if let Some(fewest) = self.fewest_steps.filter(|&fewest| self.rules.shortest && steps > fewest)
            && matches!(route.fault, None | Some(Fault::Unsettled))
        {
            route.fault = Some(Fault::TooLong { steps, fewest });
        }
        route
    }
}

/// What people draw an empty cell with, the likeliest first.
pub const BLANKS: &str = " .0_-⬜□░\u{3000}·";

struct Walls<'a> {
    maze: &'a MazeGrid,
    symbols: Symbols,
}

impl Walls<'_> {
    fn ends(&self) -> [usize; 2] {
        [self.maze.start, self.maze.finish].map(|[row, column]| row * self.maze.open.width + column)
    }

    /// The symbols on the open cells or on the walls, the ends aside.
    fn tally(&self, cell: &dyn Fn(usize) -> char, are_open: bool) -> BTreeMap<char, usize> {
        let (mut counts, ends) = (BTreeMap::new(), self.ends());
        for at in (0..self.maze.open.cells.len())
            .filter(|at| self.maze.open.cells[*at] == are_open && !ends.contains(at))
        {
            *counts.entry(cell(at)).or_default() += 1;
        }
        counts
    }

    /// The symbol for a wall, and how many walls have it.
    fn wall(&self, on_walls: &BTreeMap<char, usize>, on_open: &BTreeMap<char, usize>) -> (char, usize) {
        let others = on_walls
            .iter()
            .filter(|(symbol, _)| **symbol != self.symbols.path || !on_open.contains_key(symbol));
        let commonest = others.max_by_key(|&(&symbol, &count)| (symbol == self.symbols.wall, count));
        commonest.map_or((self.symbols.wall, 0), |(&symbol, &count)| (symbol, count))
    }
}

impl Pattern for Walls<'_> {
    const HAS_LETTERS: bool = true;

    fn size(&self) -> [usize; 2] {
        self.maze.open.size()
    }

    fn fit(&self, cell: &dyn Fn(usize) -> char, framing: Framing) -> Option<GridFit> {
        let (symbols, Grid { cells: is_open, .. }) = (self.symbols, &self.maze.open);
        let ends = self.ends().map(cell);
        let anchors = usize::from(ends[0] == symbols.start) + usize::from(ends[1] == symbols.finish);
        let is_alone = framing == Framing::Alone;
        if ends == [' '; 2] || (framing == Framing::InStream && anchors < 2) {
            return None;
        }
        if anchors < 2 && !is_alone {
            // Among other text, only walls that are all alike show a maze.
            let mut walls = (0..is_open.len()).filter(|&at| !is_open[at]).map(cell);
            let first = walls.next().filter(|&wall| wall != ' ' && !ends.contains(&wall))?;
            let is_telling = first == symbols.wall && !first.is_alphanumeric();
            ((is_telling || framing == Framing::Framed) && walls.all(|wall| wall == first)).then_some(())?;
        }
        let (on_walls, on_open) = (self.tally(cell, false), self.tally(cell, true));
        let (walls, (wall, intact)) = (on_walls.values().sum::<usize>(), self.wall(&on_walls, &on_open));
        let (breaches, is_mask) = (walls - intact, on_open.contains_key(&wall));
        let is_letter = |symbol: &char| symbol.is_alphabetic() && !"xXvVoO".contains(*symbol);
        let is_prose = on_open.keys().filter(|it| is_letter(it)).count() > 1
            || ends.iter().any(|end| is_letter(end) && end.is_lowercase() && !on_open.contains_key(end));
        let is_plain =
            on_open.keys().filter(|&&symbol| grid::number(symbol).is_none()).count() <= 3 && !is_prose;
        let is_a_rule = walls == 0 && anchors == 0 && "=-~_".contains(ends[0]);
        let fits = match (anchors, breaches, is_mask) {
            // A wrong spacing finds blank walls between the real cells.
            _ if wall == ' ' && symbols.wall != ' ' && (!is_alone || anchors == 0) => false,
            (2, ..) => (wall == symbols.wall && framing != Framing::InStream) || breaches * 2 <= walls,
            (_, 0, false) => (is_alone && (anchors > 0 || !is_prose) && !is_a_rule) || walls >= 4,
            (_, 0, true) => is_plain && (is_alone || walls >= 4),
            (_, _, false) => {
                is_alone
                    && ((wall == symbols.wall && intact * 3 >= walls) || (is_plain && breaches * 3 < walls))
            }
            (_, _, true) => {
                is_alone
                    && wall == '0'
                    && on_open.len() == 2
                    && on_open.contains_key(&'1')
                    && breaches * 2 < walls
            }
        };
        let is_bare =
            |symbol: char| symbol != symbols.path && (symbol == symbols.open || BLANKS.contains(symbol));
        let is_filled = breaches > 0 || on_open.len() > 1 || on_open.keys().any(|&symbol| !is_bare(symbol));
        let is_loose = anchors < 2 && !is_alone;
        // An empty line looks like a row of blank walls, so any other reading of the lines is likelier.
        let breaches = if wall == ' ' && symbols.wall != ' ' { breaches + walls } else { breaches };
        fits.then_some(GridFit {
            misfit: 16 * breaches + 8 * usize::from(is_loose) + 4 * usize::from(is_mask) + 2 - anchors,
            is_sure: wall != ' '
                && (anchors > 0 || (is_alone && walls >= 4 && !is_mask && !wall.is_numeric())),
            is_filled,
        })
    }
}
