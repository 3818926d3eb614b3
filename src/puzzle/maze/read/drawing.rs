//! Finding the maze in an output by the pattern of its walls, and the path among the symbols on it.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::Output;
use super::layout::{Layout, Row, WORD, is_number};
use super::lines::{self, Line};
use super::vocabulary::{Topic, Topics};
use crate::puzzle::grid::{Cell, Grid};
use crate::puzzle::maze::walk::Route;
use crate::puzzle::maze::{MazeGrid, Symbols, marks};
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
    pub fn find(plan: &MazeGrid, symbols: Symbols, lines: &[Line]) -> Self {
        let found = Self::among(plan, symbols, lines);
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
            let other = Self::among(plan, symbols, &cut(lines));
            let is_better = marked(&other).is_some_and(|other| marked(&best).is_none_or(|best| other < best));
            if is_better { other } else { best }
        })
    }

    fn among(plan: &MazeGrid, symbols: Symbols, lines: &[Line]) -> Self {
        let rows = lines.iter().map(|line| Row::new(&line.text)).collect();
        let budget = 2_000_000 + 40 * plan.open.cells.len();
        let mut scan = Scan { plan, symbols, lines, rows, end: lines.len(), budget };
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
    plan: &'a MazeGrid,
    symbols: Symbols,
    lines: &'a [Line<'a>],
    rows: Vec<Row<'a>>,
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
                let Some(first) = self.end.checked_sub(gap * (self.plan.open.height - 1)) else { continue };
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
        let Grid { height, width, .. } = self.plan.open;
        let rows: Vec<&Row> = self.rows[first..].iter().step_by(gap).take(height).collect();
        self.budget = self.budget.saturating_sub(height);
        let widest = *rows.iter().skip(usize::from(height > 1)).max_by_key(|row| row.text.len())?;
        if [self.plan.start, self.plan.finish].iter().any(|end| rows[end[0]].text.is_empty()) {
            return None;
        }
        let mut best: Option<Drawing> = None;
        for layout in Layout::all(widest, width) {
            let (drawing, cost) = self.fit(&rows, widest, layout);
            self.budget = self.budget.saturating_sub(cost);
            let better =
                drawing.filter(|drawing| best.as_ref().is_none_or(|best| drawing.misfit() < best.misfit()));
            best = better.or(best);
            // A cell that is wider than one character may show its mark in another column.
            if self.budget == 0 || (layout.pitch == 1 && best.as_ref().is_some_and(Drawing::is_perfect)) {
                break;
            }
        }
        best.map(|drawing| Drawing { line: self.lines[first].number, ..drawing })
    }

    /// The drawing that `rows` make in this layout, if they make one, and what it cost to tell.
    fn fit(&self, rows: &[&Row], widest: &Row, layout: Layout) -> (Option<Drawing>, usize) {
        let Self { plan, symbols, .. } = *self;
        let Grid { height, width, .. } = plan.open;
        let length = widest.units(layout.unit).len();
        let is_full = length > layout.pitch * (width - 1);
        let prompt = if is_full { rows[0].units(layout.unit).len().saturating_sub(length) } else { 0 };
        let split = |row: usize| layout.split(rows[row], width, if row == 0 { prompt } else { 0 });
        let symbol = |[row, column]: Cell| split(row).map_or(WORD, |(_, cells)| layout.cell(cells, column));
        let ends = [symbol(plan.start), symbol(plan.finish)];
        if ends.contains(&WORD) || ends == [' '; 2] {
            return (None, 2);
        }
        let anchors = usize::from(ends[0] == symbols.start) + usize::from(ends[1] == symbols.finish);
        let is_alone = is_full
            && (0..height)
                .rev()
                .all(|row| split(row).is_some_and(|parts| layout.accounts_for(parts, width, row == 0)));
        if anchors < 2 && !is_alone {
            let mut walls = plan.open.places().filter(|&cell| !plan.open[cell]).map(symbol);
            let Some(wall) = walls.next().filter(|&wall| wall != ' ' && !ends.contains(&wall)) else {
                return (None, 4);
            };
            if let Some(looked_at) = walls.position(|other| other != wall) {
                return (None, 4 + looked_at);
            }
        }
        let drawing = self.appraise(Grid::from_fn(height, width, symbol), anchors, is_alone, layout.pitch);
        // The wrong pitch misses the real cells, and finds blank walls between them or beyond them.
        let oversteps =
            || (1..height).filter_map(split).any(|(_, cells)| layout.skips_a_symbol(cells, width));
        (drawing.filter(|drawing| drawing.wall != ' ' || !oversteps()), plan.open.cells.len())
    }

    fn appraise(&self, symbols: Grid<char>, anchors: usize, is_alone: bool, pitch: usize) -> Option<Drawing> {
        let plan = self.plan;
        let on = |open: bool| {
            let mut counts: BTreeMap<char, usize> = BTreeMap::new();
            for cell in symbols.places().filter(|&cell| plan.open[cell] == open && !plan.is_end(cell)) {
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
            || [plan.start, plan.finish].iter().any(|&end| {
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

    pub fn route(self, output: &Output) -> Option<Route> {
        let (plan, drawings) = (&output.plan, output.drawings());
        let drawing =
            drawings.before.as_ref().filter(|_| self.before_the_search).or(drawings.last.as_ref())?;
        let is_path = |symbol: char| match self.ink {
            Ink::Only(ink) => symbol == ink,
            Ink::AllBut(others) => !others.contains(&symbol),
        };
        let cells =
            plan.open.places().filter(|&cell| !plan.is_end(cell) && drawing.symbols[cell] != drawing.wall);
        let marked: Vec<Cell> = cells.filter(|&cell| is_path(drawing.symbols[cell])).collect();
        (!marked.is_empty() || plan.ends_touch()).then(|| marks::check(plan, marked, drawing.line))
    }
}

/// The markings worth trying on a submission's drawings, the simplest first.
pub fn markings(outputs: &[&Output]) -> Vec<DrawnDialect> {
    const MOST_INKS: usize = 6;
    let drawings =
        || outputs.iter().flat_map(|output| [&output.drawings().last, &output.drawings().before]).flatten();
    let Some(Symbols { open, path, .. }) = outputs.first().map(|output| output.maze.symbols) else {
        return Vec::new();
    };
    // One symbol on every open cell is a background, whatever it looks like, unless that is all there is to go by.
    let telling = |drawing: &&Drawing| {
        drawing.inks.len() > 1 || (outputs.len() == 1 && drawing.is_marked(outputs[0].maze.symbols))
    };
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
    let has_two = outputs.iter().any(|output| output.drawings().before.is_some());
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
