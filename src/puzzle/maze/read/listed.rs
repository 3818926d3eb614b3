//! Reading a path that is printed as cells or as directions, under one convention for all cases.
//!
//! Only the conventions are settled by which paths are right: counting from 0 or 1, row or column first, from
//! which end, and whose letters the directions are. Each makes as good a path as another.

use super::CellNames;
use super::output::MazeOutput;
use crate::puzzle::grid::{Position, Step};
use crate::puzzle::maze::check::walk::{self, position};
use crate::puzzle::maze::check::{Fault, Route};
use crate::reading::sequence::directions::{Alphabet, alphabets};
use crate::reading::sequence::{Sequence, cells};
use crate::reading::{Line, Sense};

/// An output, and those of its lines that may hold a list.
pub type Listing<'o> = (&'o MazeOutput<'o>, Vec<&'o Line<'o>>);

/// A path, and the list that it was read from.
pub struct Listed {
    pub route: Route,
    pub last_line: usize,
    pub is_trace: bool,
    pub has_loose_end: bool,
}

#[derive(Debug, Clone, Copy)]
pub enum Notation {
    Cells {
        base: isize,
        column_first: bool,
        is_reversed: bool,
    },
    /// With `is_reversed`, the last move comes first, and with a `sign` of -1 the moves lead back to the
    /// start.
    Directions {
        alphabet: Alphabet,
        is_reversed: bool,
        sign: isize,
    },
}

impl Notation {
    /// One for cells and one for directions, each with how many outputs have such a list.
    pub fn settle(listings: &[Listing]) -> Vec<(Self, usize)> {
        let lists: Vec<_> = listings.iter().map(|(_, lines)| cells::read(lines)).collect();
        let mut as_cells = Vec::new();
        for is_reversed in [false, true] {
            let orders = [(0, false), (1, false), (0, true), (1, true)];
            as_cells.extend(
                orders.map(|(base, column_first)| (Self::Cells { base, column_first, is_reversed }, &lists)),
            );
        }

        let spelled: Vec<(Alphabet, Vec<_>)> =
            alphabets().map(|it| (it, listings.iter().map(|(_, lines)| it.read(lines)).collect())).collect();
        let length =
            |lists: &[Option<Sequence<Step>>]| lists.iter().flatten().map(|it| it.items.len()).sum::<usize>();
        let most = spelled.iter().map(|(_, lists)| length(lists)).max();
        let mut words = listings.iter().flat_map(|(_, lines)| lines).flat_map(|line| &line.tokens);
        let orders = if words.any(|word| word.means(Sense::Backwards)) { 3 } else { 1 };
        let mut as_directions = Vec::new();
        for (alphabet, lists) in spelled.iter().filter(|(_, lists)| Some(length(lists)) == most) {
            for &(is_reversed, sign) in &[(false, 1), (true, 1), (true, -1)][..orders] {
                as_directions.push((Self::Directions { alphabet: *alphabet, is_reversed, sign }, lists));
            }
        }

        let merit = |&(notation, lists): &(Self, &Vec<Option<Sequence<Position>>>)| -> usize {
            let each = listings
                .iter()
                .zip(lists)
                .filter_map(|((output, _), list)| notation.follow(output, list.as_ref()?));
            each.map(|listed| plausibility(&listed.route)).sum()
        };
        let best =
            [as_cells, as_directions].into_iter().filter_map(|all| all.into_iter().rev().max_by_key(merit));
        best.map(|(notation, lists)| (notation, lists.iter().flatten().count())).collect()
    }

    pub fn read(self, (output, lines): &Listing) -> Option<Listed> {
        let list = match self {
            Self::Cells { .. } => cells::read(lines),
            Self::Directions { alphabet, .. } => alphabet.read(lines),
        };
        self.follow(output, &list?)
    }

    fn follow(self, output: &MazeOutput, list: &Sequence<Position>) -> Option<Listed> {
        let maze = &output.maze;
        let mut items = list.items.clone();
        // A program may repeat the size that it has read.
        if list.has_loose_end && items[0].0 == position(maze.open.size()) {
            items.remove(0);
        }
        if let Self::Cells { is_reversed: true, .. } | Self::Directions { is_reversed: true, .. } = self {
            items.reverse();
        }
        let mut here = position(maze.start);
        for (item, _) in &mut items {
            here = match self {
                Self::Cells { base, column_first: false, .. } => [item[0] - base, item[1] - base],
                Self::Cells { base, .. } => [item[1] - base, item[0] - base],
                Self::Directions { sign, .. } => [here[0] + sign * item[0], here[1] + sign * item[1]],
            };
            *item = here;
        }
        let route = match self {
            Self::Cells { .. } if list.is_trace => {
                // A trace names the walls that it tries, and may go on as the calls return.
                items.retain(|&(cell, _)| maze.step([0, 0], cell).is_some());
                let finish = items.iter().position(|&(cell, _)| cell == position(maze.finish));
                items.truncate(finish.map_or(items.len(), |at| at + 1));
                walk::check_with_any_ends(maze, items)?
            }
            Self::Cells { .. } => walk::check_with_any_ends(maze, items)?,
            Self::Directions { .. } => walk::check(maze, &items),
        };
        Some(Listed {
            route: output.hold_to_length(route),
            last_line: list.last_line(),
            is_trace: list.is_trace,
            has_loose_end: list.has_loose_end,
        })
    }

    pub fn cell_names(self) -> CellNames {
        match self {
            Self::Cells { base, column_first, .. } => CellNames::Pairs { base, column_first },
            Self::Directions { .. } => CellNames::Words,
        }
    }
}

/// Wrong paths count too, or a lucky case or two could hide what the program means.
fn plausibility(route: &Route) -> usize {
    match route.fault {
        None | Some(Fault::TooLong { .. }) => 10,
        Some(Fault::WrongStart) => 1,
        _ => 2 + 2 * usize::from(route.complete) + usize::from(route.cells.len() > 2),
    }
}
