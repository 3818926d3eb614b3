//! Which drawing of the maze is the answer, and which of its symbols make the path.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use super::marked::support;
use super::output::{BLANKS, MazeOutput};
use crate::puzzle::grid::Cell;
use crate::puzzle::maze::check::{Route, marks};
use crate::reading::Sense;
use crate::reading::grid::{self, Drawing};
use crate::reading::sequence::is_of_the_search;

const SIGNS: &str = "><^v→←↑↓-|+/\\─│┌┐└┘";

/// The symbols that make the path.
pub struct PathSymbols(BTreeSet<char>);

impl PathSymbols {
    /// Of the symbols that are not the background, the one that most often runs from the start to the finish.
    /// Arrows, or step numbers, count as one symbol.
    pub fn settle(outputs: &[&MazeOutput]) -> Option<Self> {
        // A list of cells can look like a narrow maze by chance, but not in many outputs.
        let is_sure = |output: &&MazeOutput| output.drawings.iter().any(|it| it.fit.is_sure);
        let with_drawings = outputs.iter().filter(|output| !output.drawings.is_empty()).count();
        // A few words that stand for several mazes, or no words at all, are no list either.
        let says_little = |output: &&&MazeOutput| {
            output.text.matches(char::is_numeric).count() < 4
                && outputs.iter().filter(|other| other.text == output.text).count() > 2
        };
        let with_answers = outputs.len() - outputs.iter().filter(says_little).count();
        if !outputs.iter().any(is_sure) && with_drawings * 3 < with_answers {
            return None;
        }
        let drawn: Vec<(&MazeOutput, &Drawing)> =
            outputs.iter().filter_map(|&it| Some((it, last_marked(it)?))).collect();
        let symbols = outputs.first()?.symbols;
        let mut added: BTreeSet<char> = BTreeSet::new();
        // No search can mark a cell that cannot be reached.
        let mut unreached: BTreeMap<char, usize> = BTreeMap::new();
        for &(output, drawing) in &drawn {
            let (maze, reachable, wall) = (&output.maze, output.maze.reachable(), output.wall_of(drawing));
            for (cell, &symbol) in maze.open.places().zip(&drawing.cells).filter(|(it, _)| !maze.is_end(*it))
            {
                added.extend(Some(symbol).filter(|&it| it != wall));
                if maze.open[cell] && !reachable[cell] {
                    *unreached.entry(symbol).or_default() += 1;
                }
            }
        }
        let blanks = [' ', symbols.open].into_iter().chain(BLANKS.chars());
        let blank = blanks.filter(|_| added.len() > 1).find(|blank| added.contains(blank));
        let background = unreached.into_iter().max_by_key(|&(_, cells)| cells).map(|(it, _)| it).or(blank);
        added.retain(|&symbol| Some(symbol) != background || symbol == symbols.path);

        let class = |test: fn(char) -> bool, fewest: usize| {
            Some(added.iter().copied().filter(|&symbol| test(symbol)).collect::<BTreeSet<char>>())
                .filter(|it| it.len() >= fewest)
        };
        let is_repeated =
            |drawing: &Drawing, symbol: char| drawing.cells.iter().filter(|&&it| it == symbol).count() > 1;
        let mut numbers = added.iter().filter(|&&symbol| grid::number(symbol).is_some());
        let are_steps = numbers.all(|&symbol| !drawn.iter().any(|(_, drawing)| is_repeated(drawing, symbol)));
        let classes = [
            class(|symbol| SIGNS.contains(symbol), 2),
            class(|symbol| grid::number(symbol).is_some(), if are_steps { 2 } else { 4 }),
        ];
        let singles =
            added.iter().filter(|&symbol| classes[1].as_ref().is_none_or(|it| !it.contains(symbol))).take(8);
        let candidates = singles
            .map(|&symbol| BTreeSet::from([symbol]))
            .chain(classes.iter().flatten().cloned())
            .map(Self);
        let merit = |choice: &Self| {
            let each = drawn.iter().map(|(output, drawing)| (output, choice.cells(output, drawing)));
            let (mut joined, mut touched, mut cells) = (0, 0, 0);
            for (output, marked) in each {
                let (joins, touches) = support(&output.maze, &marked);
                (joined, touched, cells) = (joined + joins, touched + touches, cells + marked.len());
            }
            (joined, choice.0.contains(&symbols.path), touched, Reverse(cells))
        };
        let Self(mut best) = candidates.max_by_key(merit).unwrap_or(Self([symbols.path].into()));
        // A short path has only some of the arrows, or of the numbers.
        if best.len() > 1 && best.iter().all(|&symbol| SIGNS.contains(symbol)) {
            best.extend(SIGNS.chars().take(8).filter(|&sign| Some(sign) != background));
        }
        Some(Self(best))
    }

    fn cells(&self, output: &MazeOutput, drawing: &Drawing) -> Vec<Cell> {
        let wall = output.wall_of(drawing);
        let is_marked = |&(cell, symbol): &(Cell, &char)| {
            *symbol != wall && self.0.contains(symbol) && !output.maze.is_end(cell)
        };
        output.maze.open.places().zip(&drawing.cells).filter(is_marked).map(|(cell, _)| cell).collect()
    }

    pub fn route(&self, output: &MazeOutput, drawing: &Drawing) -> Option<Route> {
        let marked = self.cells(output, drawing);
        (!marked.is_empty() || output.maze.ends_touch())
            .then(|| marks::check(&output.maze, marked, drawing.lines[0]))
    }
}

/// Whether a drawing seems to show the cells tried. A table of flags most often does.
pub fn shows_the_search(output: &MazeOutput, drawing: &Drawing) -> bool {
    let is_flags = drawing.cells.iter().all(|cell| matches!(cell, '0' | '1')) && output.symbols.wall != '0';
    is_of_the_search(drawing.heading) || (is_flags && !drawing.heading.has(Sense::Path))
}

/// The last drawing with any marks. One of the search gives way to one that is not.
pub fn last_marked<'o>(output: &'o MazeOutput) -> Option<&'o Drawing> {
    // With so few walls, other text can look like the maze by chance.
    let walls = output.maze.open.cells.iter().filter(|&&is_open| !is_open).count();
    let is_sure = |it: &Drawing| walls >= 4 || it.fit.is_sure;
    let marked = output.drawings.iter().filter(|drawing| drawing.fit.is_filled);
    marked.max_by_key(|it| (is_sure(it), !shows_the_search(output, it)))
}
