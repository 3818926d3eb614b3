//! Finding the grid that counts among a program's cells. The clues show where a grid starts, so labels,
//! rulers and stray numbers cannot shift it. A grid is never passed over for breaking a rule.

use super::cells::CellStream;
use crate::puzzle::sudoku::problem::{Board, Unit};

/// A grid as a program gave it.
#[derive(Debug, Clone, Copy)]
pub struct GivenGrid {
    pub board: Board,
    /// The line of output that holds each cell, from 1.
    pub lines: [usize; 81],
}

impl GivenGrid {
    pub fn is_complete(&self) -> bool {
        !self.board.contains(&0)
    }
}

/// The last complete grid, or else the last that has blanks.
pub fn last_grid(text: &str, clues: &Board) -> Option<GivenGrid> {
    let cells = CellStream::of(text);
    let page = Page {
        rows: rows(&cells),
        cells: &cells,
        clues,
        given: (0..81).filter(|&c| clues[c] != 0).collect(),
    };
    let complete = |board: &Board| !board.contains(&0);
    let keeping = [page.in_rows(complete), page.between_words(complete), page.in_stream(complete)];
    // A table of figures after the answer, such as the tries for each cell, is not a second answer.
    let is_answered = keeping.iter().any(Option::is_some);
    let strangers = [page.stranger_in_rows(complete), page.stranger_in_stream()]
        .map(|grid| grid.filter(|grid| !is_answered || page.could_be_meant(&grid.board)));
    let begun = |board: &Board| board != clues;
    keeping
        .into_iter()
        .chain(strangers)
        .flatten()
        .reduce(|best, next| if next.lines[0] > best.lines[80] { next } else { best })
        .or_else(|| page.in_listing(&cells.assigned))
        .or_else(|| page.in_listing(&cells.runs.iter().map(|run| run.cells.end - 1).collect::<Vec<_>>()))
        .or_else(|| page.in_rows(begun))
        .or_else(|| page.in_rows(|_| true))
        .or_else(|| page.in_stream(begun))
        .or_else(|| page.in_stream(|_| true))
        .or_else(|| page.stranger_in_rows(|_| true))
}

/// A line with nine cells or more.
struct DigitRow<'a> {
    values: &'a [u8],
    line: usize,
    after_heading: bool,
}

fn rows(cells: &CellStream) -> Vec<DigitRow<'_>> {
    let (mut rows, mut after_heading) = (Vec::<DigitRow>::new(), false);
    for run in &cells.runs {
        after_heading |= run.after_heading;
        if run.cells.len() >= 9 {
            let line = run.line as usize;
            after_heading |= rows.pop_if(|row| row.line == line).is_some_and(|row| row.after_heading);
            rows.push(DigitRow {
                values: cells.in_run(run),
                line,
                after_heading: std::mem::take(&mut after_heading),
            });
        }
    }
    // A row that reads 1 to 9 is a ruler only if its block has a row too many.
    let is_ruler = |row: &DigitRow| counts_up(row.values[row.values.len() - 9..].iter().copied());
    let has_extra = |block: &[DigitRow]| block.len() > 9 && !block.len().is_multiple_of(9);
    let mut kept = Vec::new();
    for mut block in rows.chunk_by(|_, next| !next.after_heading) {
        if has_extra(block) && is_ruler(&block[0]) {
            block = &block[1..];
        }
        if has_extra(block) && is_ruler(&block[block.len() - 1]) {
            block = &block[..block.len() - 1];
        }
        kept.extend(block.iter().enumerate().map(|(at, row)| DigitRow { after_heading: at == 0, ..*row }));
    }
    kept
}

fn counts_up(mut values: impl Iterator<Item = u8>) -> bool {
    values.next().is_some_and(|first| first <= 1 && values.zip(first + 1..).all(|(value, due)| value == due))
}

/// Where a row's nine cells lie among the numbers on its line.
#[derive(Clone, Copy)]
enum Margin {
    Right(usize),
    Left(usize),
}

impl Margin {
    /// Most likely first. Prompts and labels come before a row, but a label or a sum may also follow it.
    fn choices(rows: &[DigitRow]) -> &'static [Self] {
        let labelled = |label: fn(&[u8]) -> u8| counts_up(rows.iter().map(|row| label(row.values)));
        match rows[8].values.len() {
            9 => &[Self::Right(0)],
            10 if labelled(|row| row[0]) => &[Self::Right(0)],
            _ if labelled(|row| row[row.len() - 1]) => &[Self::Right(1), Self::Right(0)],
            _ => &[Self::Right(0), Self::Right(1), Self::Left(0), Self::Left(1)],
        }
    }

    fn cell(self, rows: &[DigitRow], cell: usize) -> u8 {
        let values = rows[cell / 9].values;
        let spare = values.len() - 9;
        let start = match self {
            Self::Right(margin) => spare.saturating_sub(margin),
            Self::Left(margin) => spare.min(margin),
        };
        values[start + cell % 9]
    }

    fn grid(self, rows: &[DigitRow]) -> GivenGrid {
        let board = std::array::from_fn(|cell| self.cell(rows, cell));
        GivenGrid { board, lines: std::array::from_fn(|cell| rows[cell / 9].line) }
    }
}

struct Page<'a> {
    cells: &'a CellStream,
    rows: Vec<DigitRow<'a>>,
    clues: &'a Board,
    /// The cells that hold a clue.
    given: Vec<usize>,
}

impl Page<'_> {
    fn keeps_clues(&self, value: impl Fn(usize) -> u8) -> bool {
        self.given.iter().all(|&cell| value(cell) == self.clues[cell])
    }

    /// Whether a grid that loses clues is still like a Sudoku: it keeps half of them, or its rows and its
    /// columns hold six different digits on average.
    fn could_be_meant(&self, board: &Board) -> bool {
        let kept = self.given.iter().filter(|&&cell| board[cell] == self.clues[cell]).count();
        kept * 2 >= self.given.len()
            || [Unit::Row, Unit::Column].iter().all(|unit| unit.clashes(board).count() <= 3 * 9)
    }

    /// The last nine rows that hold the clues.
    fn in_rows(&self, wanted: impl Fn(&Board) -> bool) -> Option<GivenGrid> {
        self.among(&self.rows, wanted)
    }

    /// The same, where words and not line ends part the rows: `DigitRow 1: ... DigitRow 2: ...`.
    fn between_words(&self, wanted: impl Fn(&Board) -> bool) -> Option<GivenGrid> {
        let stretches = self.cells.runs.chunk_by(|_, next| !next.after_word).map(|runs| {
            let last = &runs[runs.len() - 1];
            let values = &self.cells.values[runs[0].cells.start as usize..last.cells.end as usize];
            DigitRow { values, line: last.line as usize, after_heading: false }
        });
        self.among(&stretches.filter(|row| row.values.len() >= 9).collect::<Vec<_>>(), wanted)
    }

    fn among(&self, rows: &[DigitRow], wanted: impl Fn(&Board) -> bool) -> Option<GivenGrid> {
        rows.windows(9).rev().find_map(|rows| {
            let margins = Margin::choices(rows).iter();
            let keeping = margins.filter(|margin| self.keeps_clues(|cell| margin.cell(rows, cell)));
            keeping.map(|margin| margin.grid(rows)).find(|grid| wanted(&grid.board))
        })
    }

    /// The last 81 cells that hold the clues, however they are spread over lines.
    fn in_stream(&self, wanted: impl Fn(&Board) -> bool) -> Option<GivenGrid> {
        let start = self.last_start(&self.cells.values, wanted)?;
        Some(self.gather(|cell| start + cell))
    }

    /// The same among some of the cells only, for a listing such as `(1, 3) = 4`.
    fn in_listing(&self, listed: &[u32]) -> Option<GivenGrid> {
        let values: Vec<u8> = listed.iter().map(|&at| self.cells.values[at as usize]).collect();
        let start = self.last_start(&values, |board| !board.contains(&0))?;
        Some(self.gather(|cell| listed[start + cell] as usize))
    }

    fn last_start(&self, values: &[u8], wanted: impl Fn(&Board) -> bool) -> Option<usize> {
        values
            .array_windows()
            .rposition(|board: &Board| self.keeps_clues(|cell| board[cell]) && wanted(board))
    }

    fn gather(&self, index: impl Fn(usize) -> usize) -> GivenGrid {
        let board = std::array::from_fn(|cell| self.cells.values[index(cell)]);
        GivenGrid { board, lines: std::array::from_fn(|cell| self.cells.line_of(index(cell))) }
    }

    /// The last nine rows that have the shape of a grid, whatever they hold.
    fn stranger_in_rows(&self, wanted: impl Fn(&Board) -> bool) -> Option<GivenGrid> {
        let blocks = self.rows.chunk_by(|_, next| !next.after_heading).rev();
        blocks.flat_map(|block| block.rchunks_exact(9)).find_map(|rows| {
            let width = rows[8].values.len();
            let even = width <= 11 && rows[1..].iter().all(|row| row.values.len() == width);
            // An echo that shows its blanks as spaces can leave a label and eight digits.
            let short = width == 9 && counts_up(rows.iter().map(|row| row.values[0])) && {
                let clues_of = |row: usize| self.clues[row * 9..][..9].iter().filter(|&&clue| clue != 0);
                (0..9).all(|row| clues_of(row).eq(&rows[row].values[1..]))
            };
            (even && !short).then(|| Margin::choices(rows)[0].grid(rows)).filter(|grid| wanted(&grid.board))
        })
    }

    /// The last complete grid among cells that stand together in a multiple of 81.
    fn stranger_in_stream(&self) -> Option<GivenGrid> {
        let mut stretches = self.cells.runs.chunk_by(|_, next| !next.after_word).rev();
        stretches.find_map(|runs| {
            let (start, last) = (runs[0].cells.start as usize, &runs[runs.len() - 1].cells);
            let end = last.end as usize;
            let whole = (end - start).is_multiple_of(81) || last.len() == 81;
            (whole && !self.cells.values[end - 81..end].contains(&0))
                .then(|| self.gather(|cell| end - 81 + cell))
        })
    }
}
