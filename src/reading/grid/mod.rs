//! Finding the grids in an output, whatever frames them.
//!
//! The puzzle that the program was given shows where a grid lies: its walls, or its clues. So in
//! `Row 1: | 5 3 4 | 6 7 8 | 9 1 2 | 45` the label and the sum are left out, because no other nine cells have
//! the clues in their places. Whether the grid is a right answer plays no part.

mod cells;

use std::cell::Cell;

pub use self::cells::number;
pub(super) use self::cells::{WORD, packed, spaced};
use super::lexicon::{Sense, Senses};
use super::token::senses_of;
use super::transcript::Transcript;

/// How many cells may be looked at in one output, so that none is slow to read.
const BUDGET: usize = 2_000_000;

const MOST_DRAWINGS: usize = 64;

/// What is known of a grid before it is filled in.
pub trait Pattern {
    /// Whether a letter or a space can be a cell.
    const HAS_LETTERS: bool;

    fn size(&self) -> [usize; 2];

    /// Removes from a run of characters those that cannot be cells.
    fn drop_non_cells(&self, _cells: &mut Vec<char>) {}

    /// How well these cells, numbered row by row, show the puzzle. `None` if they are something else.
    fn fit(&self, cell: &dyn Fn(usize) -> char, framing: Framing) -> Option<GridFit>;
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Framing {
    /// Its lines hold nothing else, but for a prompt.
    Alone,
    /// Its rows have a label or a frame beside them.
    Framed,
    /// Its rows have more beside them, such as another grid.
    InRows,
    /// Its cells follow one another among others, with no regard to lines.
    InStream,
}

#[derive(Debug, Clone, Copy)]
pub struct GridFit {
    /// 0 if all of the puzzle is in its place.
    pub misfit: usize,
    /// Other text could not look like this by chance.
    pub is_sure: bool,
    /// Whether it could be an answer, and is not just the puzzle or a step on the way.
    pub is_filled: bool,
}

#[derive(Debug, Clone)]
pub struct Drawing {
    /// Row by row.
    pub cells: Vec<char>,
    /// The line of output that holds each row.
    pub lines: Vec<usize>,
    pub last_line: usize,
    pub fit: GridFit,
    framing: Framing,
    /// What the words just above it mean.
    pub heading: Senses,
    /// Of two that overlap and fit as well, the one in the plainer layout is meant.
    oddity: usize,
}

impl Drawing {
    /// Whether it is headed as the puzzle that was given.
    pub fn is_the_original(&self) -> bool {
        self.heading.has(Sense::Original)
            && !self.heading.has(Sense::Path | Sense::Correction | Sense::Summary)
    }

    pub fn has(&self, line: usize) -> bool {
        (self.lines[0]..=self.last_line).contains(&line)
    }
}

/// The last few grids of an output, in order.
pub fn find<P: Pattern>(output: &Transcript, pattern: &P) -> Vec<Drawing> {
    let budget = Cell::new(BUDGET + 40 * pattern.size().iter().product::<usize>());
    let mut scan = Scan { output, pattern, found: Vec::new(), last_good: 0, budget };
    let as_spaced: Vec<Vec<char>> = output.lines.iter().map(spaced).collect();
    let as_packed: Vec<Vec<char>> = output.lines.iter().map(|line| packed(line, P::HAS_LETTERS)).collect();
    for (oddity, (lines, joins_lines)) in
        [(&as_spaced, false), (&as_packed, false), (&as_spaced, true), (&as_packed, true)]
            .into_iter()
            .enumerate()
    {
        let runs = scan.runs(lines, joins_lines);
        scan.in_rows(&runs, oddity);
        runs.iter().rev().filter(|_| joins_lines).for_each(|run| scan.in_stream(run, oddity));
    }
    if P::HAS_LETTERS {
        scan.in_columns();
    }

    let mut found = scan.found;
    found.sort_by_key(|it| (it.fit.misfit, it.framing, it.oddity, !it.fit.is_filled));
    let mut kept: Vec<Drawing> = Vec::new();
    let mut is_taken = vec![false; output.lines.last().map_or(0, |line| line.number + 1)];
    for drawing in found {
        let lines = &mut is_taken[drawing.lines[0]..=drawing.last_line];
        if !lines.contains(&true) {
            lines.fill(true);
            kept.push(drawing);
        }
    }
    kept.sort_by_key(|drawing| drawing.last_line);
    kept.drain(..kept.len().saturating_sub(MOST_DRAWINGS));
    let mut done = 0;
    for drawing in &mut kept {
        let above =
            output.lines.iter().rev().filter(|line| (done + 1..=drawing.lines[0]).contains(&line.number));
        let mut nearest =
            above.filter(|line| !line.tokens.is_empty()).take(4).map(|line| senses_of(&line.tokens));
        let telling = Sense::Original | Sense::Path | Sense::Search;
        drawing.heading = nearest.find(|senses| senses.has(telling)).unwrap_or_default();
        done = drawing.last_line;
    }
    kept
}

/// Cells with no word between them.
#[derive(Default)]
struct CellRun {
    cells: Vec<char>,
    /// The line of each.
    lines: Vec<usize>,
    is_beside_words: bool,
}

struct Scan<'a, P> {
    output: &'a Transcript<'a>,
    pattern: &'a P,
    found: Vec<Drawing>,
    /// Where the last filled grid that is sure ends.
    last_good: usize,
    budget: Cell<usize>,
}

impl<P: Pattern> Scan<'_, P> {
    /// Those that are long enough for a row. A line's end also ends a run, unless `joins_lines`.
    fn runs(&self, lines: &[Vec<char>], joins_lines: bool) -> Vec<CellRun> {
        let mut runs: Vec<CellRun> = vec![CellRun::default()];
        for (cells, line) in lines.iter().zip(&self.output.lines) {
            let has_words = cells.contains(&WORD);
            for (nth, part) in cells.split(|&cell| cell == WORD).enumerate() {
                if nth > 0 || !joins_lines {
                    runs.pop_if(|run| run.cells.len() < self.pattern.size()[1]);
                    runs.push(CellRun::default());
                }
                let mut part = part.to_vec();
                self.pattern.drop_non_cells(&mut part);
                if let Some(run) = runs.last_mut() {
                    run.lines.resize(run.lines.len() + part.len(), line.number);
                    run.is_beside_words = joins_lines || has_words;
                    run.cells.extend(part);
                }
            }
        }
        runs.pop_if(|run| run.cells.len() < self.pattern.size()[1]);
        runs
    }

    /// Whether a grid that ends on this line is too far up to matter, or the budget is spent.
    fn is_done(&self, line: usize) -> bool {
        self.budget.get() == 0 || line + 5 * self.pattern.size()[0] + 10 < self.last_good
    }

    fn try_cells(
        &mut self,
        cell: &dyn Fn(usize) -> char,
        line: &dyn Fn(usize) -> usize,
        (framing, oddity): (Framing, usize),
    ) -> bool {
        let [height, width] = self.pattern.size();
        let counted = |at: usize| {
            self.budget.set(self.budget.get().saturating_sub(1));
            cell(at)
        };
        let Some(fit) = self.pattern.fit(&counted, framing) else { return false };
        let cells: Vec<char> = (0..height * width).map(counted).collect();
        // A column of row numbers can pass for an edge of a puzzle that has few clues.
        let counts_up = |&column: &usize| {
            (1..height).all(|row| cells[column + row * width] as usize == cells[column] as usize + row)
        };
        let oddity = 3 * oddity + [0, width - 1].iter().filter(|it| counts_up(it)).count();
        let (lines, last_line) = ((0..height).map(|row| line(row * width)).collect(), line(cells.len() - 1));
        if fit.is_filled && fit.is_sure {
            self.last_good = self.last_good.max(last_line);
        }
        self.found.push(Drawing {
            cells,
            lines,
            last_line,
            fit,
            framing,
            heading: Senses::default(),
            oddity,
        });
        true
    }

    /// Each run is a row, or every second run is, where rules part the rows.
    fn in_rows(&mut self, runs: &[CellRun], oddity: usize) {
        const WIDEST_MARGIN: usize = 2;
        let [height, width] = self.pattern.size();
        for (last, gap) in (0..runs.len()).rev().flat_map(|last| [(last, 1), (last, 2)]) {
            if self.is_done(runs[last].lines[0]) {
                return;
            }
            let Some(first) = last.checked_sub(gap * (height - 1)) else { continue };
            let rows: Vec<&CellRun> = runs[first..=last].iter().step_by(gap).collect();
            let spare = rows.iter().map(|row| row.cells.len() - width).min().unwrap_or(0);
            let prompt = rows[0].cells.iter().nth_back(width);
            let is_alone = spare == 0
                && prompt.is_none_or(|&end| end.is_alphabetic() || ":?>=".contains(end))
                && rows[1..].iter().all(|row| row.cells.len() == width);
            // Lines that were joined are a row only if they hold little else.
            if spare > WIDEST_MARGIN && rows.iter().any(|row| row.lines[0] != row.lines[row.lines.len() - 1])
            {
                continue;
            }
            let is_even = rows[1..].iter().all(|row| row.cells.len() == width + spare);
            let framing = match spare {
                _ if rows[1..].iter().any(|row| row.is_beside_words) => Framing::InRows,
                _ if is_alone => Framing::Alone,
                1 | 2 if is_even => Framing::Framed,
                _ => Framing::InRows,
            };
            for (margin, from_right) in
                (0..=spare.min(WIDEST_MARGIN)).flat_map(|it| [(it, true), (it, false)])
            {
                let place = |at: usize| {
                    let row = rows[at / width];
                    (row, at % width + if from_right { row.cells.len() - width - margin } else { margin })
                };
                let cell = |at: usize| place(at).0.cells[place(at).1];
                let line = |at: usize| place(at).0.lines[place(at).1];
                if from_right || !is_alone || rows[0].cells.len() > width {
                    self.try_cells(&cell, &line, (framing, oddity + 4 * (gap - 1)));
                }
            }
        }
    }

    fn in_stream(&mut self, run: &CellRun, oddity: usize) {
        let length: usize = self.pattern.size().iter().product();
        let is_prose =
            run.cells.iter().filter(|cell| cell.is_lowercase() && !"xvo".contains(**cell)).count() > 1;
        let mut end = run.cells.len();
        while end >= length && !self.is_done(run.lines[end - 1]) {
            let is_alone =
                !is_prose && [length, 2 * length].contains(&run.cells.len()) && end.is_multiple_of(length);
            let framing = if is_alone { Framing::Alone } else { Framing::InStream };
            let (cells, lines) = (&run.cells[end - length..], &run.lines[end - length..]);
            let fits = self.try_cells(&|at| cells[at], &|at| lines[at], (framing, oddity + 8));
            end -= if fits { length } else { 1 };
        }
    }

    /// Each cell has its place on the screen, so a space is a cell too.
    fn in_columns(&mut self) {
        let [height, width] = self.pattern.size();
        let lines = &self.output.lines;
        let screen: Vec<Vec<char>> = lines.iter().map(cells::columns).collect();
        for (last, gap) in (0..lines.len()).rev().flat_map(|last| [(last, 1), (last, 2)]) {
            if self.budget.get() == 0 || lines[last].number + 3 < self.last_good {
                return;
            }
            let Some(first) = last.checked_sub(gap * (height - 1)) else { continue };
            let rows: Vec<&[char]> = screen[first..=last].iter().step_by(gap).map(Vec::as_slice).collect();
            let widest = rows.iter().skip(usize::from(height > 1)).map(|row| row.len()).max().unwrap_or(0);
            for (pitch, margin) in spacings(widest, width) {
                // A prompt pushes the first row to the right.
                let is_full = widest > pitch * (width - 1);
                let prompt = if is_full { rows[0].len().saturating_sub(widest) } else { 0 };
                let start = |row: usize| margin + if row == 0 { prompt } else { 0 };
                let cell = |at: usize| {
                    rows[at / width].get(start(at / width) + at % width * pitch).copied().unwrap_or(' ')
                };
                let is_alone = |row: usize| {
                    let (before, cells) = rows[row].split_at(start(row).min(rows[row].len()));
                    let lead = before.iter().rfind(|&&c| !cells::is_padding(c));
                    let is_spare = |(at, &c): (usize, &char)| {
                        cells::is_padding(c) || (at / pitch < width && c == cells[at - at % pitch])
                    };
                    lead.is_none_or(|&c| row == 0 && ":?>=".contains(c))
                        && cells.iter().enumerate().all(is_spare)
                };
                let framing = if (0..height).rev().all(is_alone) { Framing::Alone } else { Framing::InRows };
                self.try_cells(&cell, &|at| lines[first + at / width * gap].number, (framing, 12 + pitch));
            }
        }
    }
}

/// How many columns a cell may take, and how many may lie before the first, on lines that are this wide.
fn spacings(widest: usize, width: usize) -> Vec<(usize, usize)> {
    let mut all = Vec::new();
    for pitch in 1..=6 {
        match widest.checked_sub(pitch * (width - 1) + 1) {
            Some(spare) => all.extend(
                (0..=spare.min(8)).chain(9.max(spare.saturating_sub(2))..=spare).map(|it| (pitch, it)),
            ),
            // Every row may have ended in spaces that were trimmed.
            None => all.extend((pitch <= 2).then_some((pitch, 0))),
        }
    }
    all
}
