//! Finding the maze in an output by the pattern of its walls, and the path among the symbols on it.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::lines::{self, OutputLine};
use super::spacing::{DrawnRow, Spacing, WORD, is_number};
use super::vocabulary::{Topic, Topics};
use crate::puzzle::grid::{Cell, Grid};
use crate::puzzle::maze::check::{Route, marks};
use crate::puzzle::maze::problem::{MazeGrid, Symbols};
use crate::puzzle::words::tokens;

/// What people draw an empty cell with.
fn is_blank(symbol: char) -> bool {
    matches!(symbol, ' ' | '.' | '0' | '_' | '-' | '·' | '⬜' | '□' | '░' | '\u{3000}')
}

pub struct Drawing {
    symbols: Grid<char>,
    wall: char,
    /// The distinct symbols on the open cells, the ends aside.
    inks: Vec<char>,
    /// How many walls are drawn as something else.
    breaches: usize,
    /// Whether walls and open cells share a symbol, as in a mask of 0s and 1s.
    is_mask: bool,
    /// How many of the start and the finish are in their places.
    anchors: usize,
    /// Whether its lines hold nothing else.
    is_alone: bool,
    /// How wide a cell is.
    pitch: usize,
    line: usize,
    /// Whether it seems to show the cells tried, not the path.
    pub shows_the_search: bool,
}

impl Drawing {
    fn misfit(&self) -> impl Ord + use<> {
        let is_loose = self.anchors < 2 && !self.is_alone;
        let shape =
            (self.is_mask, Reverse(self.anchors), !self.is_alone, self.pitch, Reverse(self.inks.len()));
        (self.breaches, is_loose, shape)
    }

    fn is_perfect(&self) -> bool {
        self.breaches == 0 && !self.is_mask && self.is_alone
    }

    fn is_marked(&self, symbols: Symbols) -> bool {
        let is_bare = |ink: char| ink != symbols.path && (ink == symbols.open || is_blank(ink));
        self.breaches > 0 || self.inks.len() > 1 || self.inks.iter().any(|&ink| !is_bare(ink))
    }

    /// Whether other text could look like this by chance.
    fn is_doubtful(&self, symbols: Symbols) -> bool {
        let is_clean = self.breaches == 0 && self.is_alone && (!self.is_mask || is_number(self.wall));
        self.anchors < 2 && self.wall != symbols.wall && !is_clean
    }
}

#[derive(Default)]
pub struct Drawings {
    /// The last with any marks, or else the last.
    pub last: Option<Drawing>,
    /// The one before it, if the last shows the search.
    before: Option<Drawing>,
}

impl Drawings {
    pub fn find(maze: &MazeGrid, symbols: Symbols, lines: &[OutputLine]) -> Self {
        let found = Self::among(maze, symbols, lines);
        let marked =
            |found: &Self| found.last.as_ref().filter(|last| last.is_marked(symbols)).map(Drawing::misfit);
        let is_sound = found
            .last
            .as_ref()
            .is_some_and(|last| last.breaches == 0 && !last.is_mask && !last.is_doubtful(symbols));
        if (is_sound && marked(&found).is_some()) || !lines.iter().any(|line| line.text.contains(['[', '{']))
        {
            return found;
        }
        [lines::by_brackets, lines::by_quotes].into_iter().fold(found, |best, cut| {
            let other = Self::among(maze, symbols, &cut(lines));
            let is_better = marked(&other).is_some_and(|other| marked(&best).is_none_or(|best| other < best));
            if is_better { other } else { best }
        })
    }

    fn among(maze: &MazeGrid, symbols: Symbols, lines: &[OutputLine]) -> Self {
        let rows = lines.iter().map(|line| DrawnRow::new(&line.text)).collect();
        let budget = 2_000_000 + 40 * maze.open.cells.len();
        let mut scan = Scan { maze, symbols, lines, rows, end: lines.len(), budget };
        let (mut doubtful, mut bare) = (None, None);
        while let Some(drawing) = scan.next() {
            if !drawing.is_marked(symbols) {
                bare = bare.or(Some(drawing));
            } else if drawing.is_doubtful(symbols) {
                doubtful = doubtful.or(Some(drawing));
            } else {
                let before =
                    drawing.shows_the_search.then(|| scan.find(|drawing| drawing.is_marked(symbols)));
                return Self { last: Some(drawing), before: before.flatten() };
            }
        }
        Self { last: doubtful.or(bare), before: None }
    }
}

/// The drawings of one maze, from the last line up.
struct Scan<'a> {
    maze: &'a MazeGrid,
    symbols: Symbols,
    lines: &'a [OutputLine<'a>],
    rows: Vec<DrawnRow<'a>>,
    /// The lines from here on are done.
    end: usize,
    /// How many more cells may be looked at, so that no output is slow to read.
    budget: usize,
}

impl Iterator for Scan<'_> {
    type Item = Drawing;

    fn next(&mut self) -> Option<Drawing> {
        let mut best: Option<(usize, Drawing)> = None;
        // A frame or a ruler can pass for the last row, so look a little further up for a better fit.
        let mut give_up_at = 0;
        while self.end > give_up_at
            && self.budget > 0
            && !best.as_ref().is_some_and(|best| best.1.is_perfect())
        {
            self.end -= 1;
            for gap in [1, 2] {
                let Some(first) = self.end.checked_sub(gap * (self.maze.open.height - 1)) else { continue };
                let Some(drawing) = self.best_fit(first, gap) else { continue };
                if best.is_none() {
                    give_up_at = self.end.saturating_sub(3).max(first);
                }
                if best.as_ref().is_none_or(|best| drawing.misfit() < best.1.misfit()) {
                    best = Some((first, drawing));
                }
            }
        }
        let (first, mut drawing) = best?;
        self.end = if drawing.is_doubtful(self.symbols) { self.end } else { first };
        let mut above = self.lines[..first].iter().rev().take(3).map(|line| tokens(&line.text));
        let heading = above.find(|line| line.iter().any(|token| token.is_word() && token.text.len() > 2));
        let topics = Topics::of(&heading.unwrap_or_default());
        // A table of flags is most often the cells visited.
        let is_flags = drawing.wall == '0' && drawing.inks.iter().all(|ink| matches!(ink, '0' | '1'));
        drawing.shows_the_search = topics.are_of_the_search() || (is_flags && !topics.has(Topic::Path));
        Some(drawing)
    }
}

impl Scan<'_> {
    /// The best reading of every `gap`th line from `first` as the maze's rows.
    fn best_fit(&mut self, first: usize, gap: usize) -> Option<Drawing> {
        let Grid { height, width, .. } = self.maze.open;
        let rows: Vec<&DrawnRow> = self.rows[first..].iter().step_by(gap).take(height).collect();
        self.budget = self.budget.saturating_sub(height);
        let widest = *rows.iter().skip(usize::from(height > 1)).max_by_key(|row| row.text.len())?;
        if [self.maze.start, self.maze.finish].iter().any(|end| rows[end[0]].text.is_empty()) {
            return None;
        }
        let mut best: Option<Drawing> = None;
        for spacing in Spacing::all(widest, width) {
            let (drawing, cost) = self.fit(&rows, widest, spacing);
            self.budget = self.budget.saturating_sub(cost);
            let better =
                drawing.filter(|drawing| best.as_ref().is_none_or(|best| drawing.misfit() < best.misfit()));
            best = better.or(best);
            // A cell that is wider than one character may show its mark in another column.
            if self.budget == 0 || (spacing.pitch == 1 && best.as_ref().is_some_and(Drawing::is_perfect)) {
                break;
            }
        }
        best.map(|drawing| Drawing { line: self.lines[first].number, ..drawing })
    }

    /// The drawing that `rows` make in this layout, if they make one, and what it cost to tell.
    fn fit(&self, rows: &[&DrawnRow], widest: &DrawnRow, spacing: Spacing) -> (Option<Drawing>, usize) {
        let Self { maze, symbols, .. } = *self;
        let Grid { height, width, .. } = maze.open;
        let length = widest.units(spacing.unit).len();
        let is_full = length > spacing.pitch * (width - 1);
        let prompt = if is_full { rows[0].units(spacing.unit).len().saturating_sub(length) } else { 0 };
        let split = |row: usize| spacing.split(rows[row], width, if row == 0 { prompt } else { 0 });
        let symbol = |[row, column]: Cell| split(row).map_or(WORD, |(_, cells)| spacing.cell(cells, column));
        let ends = [symbol(maze.start), symbol(maze.finish)];
        if ends.contains(&WORD) || ends == [' '; 2] {
            return (None, 2);
        }
        let anchors = usize::from(ends[0] == symbols.start) + usize::from(ends[1] == symbols.finish);
        let is_alone = is_full
            && (0..height)
                .rev()
                .all(|row| split(row).is_some_and(|parts| spacing.accounts_for(parts, width, row == 0)));
        if anchors < 2 && !is_alone {
            let mut walls = maze.open.places().filter(|&cell| !maze.open[cell]).map(symbol);
            let Some(wall) = walls.next().filter(|&wall| wall != ' ' && !ends.contains(&wall)) else {
                return (None, 4);
            };
            if let Some(looked_at) = walls.position(|other| other != wall) {
                return (None, 4 + looked_at);
            }
        }
        let drawing = self.appraise(Grid::from_fn(height, width, symbol), anchors, is_alone, spacing.pitch);
        // The wrong pitch misses the real cells, and finds blank walls between them or beyond them.
        let oversteps =
            || (1..height).filter_map(split).any(|(_, cells)| spacing.skips_a_symbol(cells, width));
        (drawing.filter(|drawing| drawing.wall != ' ' || !oversteps()), maze.open.cells.len())
    }

    fn appraise(&self, symbols: Grid<char>, anchors: usize, is_alone: bool, pitch: usize) -> Option<Drawing> {
        let maze = self.maze;
        let on = |open: bool| {
            let mut counts: BTreeMap<char, usize> = BTreeMap::new();
            for cell in symbols.places().filter(|&cell| maze.open[cell] == open && !maze.is_end(cell)) {
                *counts.entry(symbols[cell]).or_default() += 1;
            }
            counts
        };
        let (on_walls, on_open) = (on(false), on(true));
        let walls: usize = on_walls.values().sum();
        let is_path = |symbol: char| symbol == self.symbols.path && on_open.contains_key(&symbol);
        let commonest = on_walls
            .iter()
            .filter(|(symbol, _)| !is_path(**symbol))
            .max_by_key(|&(&symbol, &count)| (symbol == self.symbols.wall, count));
        let (wall, intact) = commonest.map_or((self.symbols.wall, 0), |(&symbol, &count)| (symbol, count));
        let (breaches, is_mask) = (walls - intact, on_open.contains_key(&wall));
        let inks: Vec<char> = on_open.into_keys().collect();
        let is_prose = inks.iter().filter(|&&ink| ink.is_alphabetic() && !"xXvVoO".contains(ink)).count() > 1
            || [maze.start, maze.finish].iter().any(|&end| {
                symbols[end].is_lowercase() && !"xvo".contains(symbols[end]) && !inks.contains(&symbols[end])
            });
        let is_plain = inks.iter().filter(|&&ink| !is_number(ink)).count() <= 3 && !is_prose;
        let fits = match (anchors, breaches, is_mask) {
            _ if wall == WORD || inks.contains(&WORD) => false,
            (2, ..) => wall == self.symbols.wall || breaches * 2 <= walls,
            (_, 0, false) => (is_alone && (anchors > 0 || !is_prose)) || walls >= 4,
            (_, 0, true) => is_plain && (is_alone || walls >= 4) && (wall != ' ' || is_alone),
            (_, _, false) => is_alone && (wall == self.symbols.wall || (is_plain && breaches * 3 < walls)),
            (_, _, true) => is_alone && wall == '0' && inks == ['0', '1'] && breaches * 2 < walls,
        };
        fits.then_some(Drawing {
            symbols,
            wall,
            inks,
            breaches,
            is_mask,
            anchors,
            is_alone,
            pitch,
            line: 0,
            shows_the_search: false,
        })
    }
}

/// Which of the symbols on a drawing make the path.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct DrawnDialect {
    ink: Ink,
    /// Whether a drawing of the search follows that of the path.
    before_the_search: bool,
    /// Whether it could make a path out of the background or the dead ends.
    pub is_far_fetched: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Ink {
    Only(char),
    /// Arrows, lines or step numbers: all but the background and the mark for a dead end.
    AllBut([char; 2]),
}

impl DrawnDialect {
    pub fn with(symbol: char) -> Self {
        Self { ink: Ink::Only(symbol), before_the_search: false, is_far_fetched: false }
    }

    pub fn route(self, maze: &MazeGrid, drawings: &Drawings) -> Option<Route> {
        let drawing =
            drawings.before.as_ref().filter(|_| self.before_the_search).or(drawings.last.as_ref())?;
        let is_path = |symbol: char| match self.ink {
            Ink::Only(ink) => symbol == ink,
            Ink::AllBut(others) => !others.contains(&symbol),
        };
        let cells =
            maze.open.places().filter(|&cell| !maze.is_end(cell) && drawing.symbols[cell] != drawing.wall);
        let marked: Vec<Cell> = cells.filter(|&cell| is_path(drawing.symbols[cell])).collect();
        (!marked.is_empty() || maze.ends_touch()).then(|| marks::check(maze, marked, drawing.line))
    }
}

/// The dialects worth trying on a submission's drawings, the simplest first.
pub fn drawn_dialects(outputs: &[&Drawings], symbols: Symbols) -> Vec<DrawnDialect> {
    const MOST_INKS: usize = 6;
    let drawings = || outputs.iter().flat_map(|output| [&output.last, &output.before]).flatten();
    let Symbols { open, path, .. } = symbols;
    // One symbol on every open cell is a background, whatever it looks like, unless that is all there is to go by.
    let telling =
        |drawing: &&Drawing| drawing.inks.len() > 1 || (outputs.len() == 1 && drawing.is_marked(symbols));
    let mut counts: BTreeMap<char, usize> = BTreeMap::new();
    for &ink in drawings().filter(telling).flat_map(|drawing| &drawing.inks) {
        *counts.entry(ink).or_default() += 1;
    }
    let mut inks: Vec<char> = counts.keys().copied().collect();
    inks.sort_by_key(|&ink| {
        (is_number(ink) && ink != '0' && counts.len() > MOST_INKS, Reverse(counts[&ink]))
    });
    inks.truncate(MOST_INKS);
    let blank = inks.iter().copied().min_by_key(|&ink| (ink != open, !is_blank(ink), ink == '-'));
    let mut all: Vec<Ink> = inks.iter().map(|&ink| Ink::Only(ink)).collect();
    if let Some(blank) = blank.filter(|_| counts.len() > 2) {
        all.extend(inks.iter().map(|&dead_end| Ink::AllBut([blank, dead_end])));
    }
    let has_two = outputs.iter().any(|output| output.before.is_some());
    let which = [false, true].into_iter().filter(|&before| has_two || !before);
    let is_far_fetched = |ink: Ink| match ink {
        _ if counts.contains_key(&path) => true,
        Ink::Only(symbol) => is_blank(symbol),
        Ink::AllBut(_) => counts.len() <= 3,
    };
    let marking =
        |ink, before_the_search| DrawnDialect { ink, before_the_search, is_far_fetched: is_far_fetched(ink) };
    which.flat_map(|before| all.iter().map(move |&ink| marking(ink, before))).collect()
}
