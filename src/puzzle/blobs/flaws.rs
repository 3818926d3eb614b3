//! CountBlobs with each of the usual mistakes built in.
//!
//! A flaw predicts a count for every grid. A fill that steps only right and down counts an `L` as one blob,
//! and its mirror image as two. A program whose counts match a flaw's is taken to have that mistake.

use std::collections::HashSet;

use super::problem::{BlobGrid, Connectivity};
use super::solve;
use crate::puzzle::Promises;
use crate::puzzle::coverage::Mutants;
use crate::puzzle::grid::{Cell, SIDES, SIDES_AND_CORNERS, Step, orders};
use crate::puzzle::mistake::MistakeKind;

#[derive(Debug, Clone, PartialEq)]
pub enum Flaw {
    /// The fill takes these steps and no others.
    Steps(Vec<Step>),
    /// The fill takes only the first of these steps that leads to a filled cell.
    OneStep([Step; 4]),
    Wraps(Wrap),
    /// Leaves out these borders, a bit for each of `SIDES`.
    Skips {
        borders: u8,
        scanning: bool,
        filling: bool,
    },
    /// The fill stops one short of these borders, though it does run along them.
    StopsShort {
        borders: u8,
    },
    /// Uses the height (axis 0) or the width (axis 1) for both.
    Square {
        axis: usize,
        scanning: bool,
        filling: bool,
    },
    /// The fill does not stop at an empty cell.
    FillsEverything,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Wrap {
    /// Index -1 is the last, as in Python. For rows, and for columns.
    Negative([bool; 2]),
    /// The same, but a cell marked as -1 is not marked as the last.
    Alias,
    /// Both ends join. For rows, and for columns.
    Round([bool; 2]),
    /// In one flat array, the end of a row (axis 1) or column (axis 0) joins the start of the next.
    Flat(usize),
}

/// Every flaw, the likeliest explanation first.
pub fn all(connectivity: Connectivity) -> Vec<Flaw> {
    let right = connectivity.steps();
    let other = connectivity.other().steps();
    let mut flaws = vec![Flaw::Steps(other.to_vec()), Flaw::Steps(Vec::new())];
    let mut subsets: Vec<Vec<Step>> = (1..=u8::MAX)
        .map(|bits| (0..8).filter(|bit| bits >> bit & 1 == 1).map(|bit| SIDES_AND_CORNERS[bit]).collect())
        .filter(|steps| steps != right && steps != other)
        .collect();
    let unlike =
        |steps: &[Step]| SIDES_AND_CORNERS.iter().filter(|s| steps.contains(s) != right.contains(s)).count();
    subsets.sort_by_key(|steps| unlike(steps));
    let axes = [[true, true], [false, true], [true, false]];
    flaws.extend(axes.map(Wrap::Negative).into_iter().chain(axes.map(Wrap::Round)).map(Flaw::Wraps));
    flaws.extend([Wrap::Alias, Wrap::Flat(1), Wrap::Flat(0)].map(Flaw::Wraps));
    for (scanning, filling) in [(true, false), (true, true), (false, true)] {
        flaws.extend((1..16).rev().map(|borders| Flaw::Skips { borders, scanning, filling }));
        flaws.extend([0, 1].map(|axis| Flaw::Square { axis, scanning, filling }));
    }
    flaws.extend(subsets.into_iter().map(Flaw::Steps));
    flaws.extend((1..16).map(|borders| Flaw::StopsShort { borders }));
    flaws.extend(orders().map(Flaw::OneStep));
    flaws.push(Flaw::FillsEverything);
    flaws
}

impl Flaw {
    pub fn mistake(&self, connectivity: Connectivity) -> MistakeKind {
        match self {
            Self::Steps(steps) if steps.is_empty() => MistakeKind::CountsCells,
            Self::Steps(steps) if *steps == SIDES || !steps.iter().any(|step| SIDES.contains(step)) => {
                MistakeKind::WrongConnectivity
            }
            Self::Steps(steps) if connectivity.steps().iter().all(|step| steps.contains(step)) => {
                MistakeKind::WrongConnectivity
            }
            Self::Steps(_) | Self::OneStep(_) => MistakeKind::MissingDirection,
            Self::Wraps(_) => MistakeKind::WrapsEdge,
            Self::Skips { .. } | Self::StopsShort { .. } => MistakeKind::SkipsBorder,
            Self::Square { .. } => MistakeKind::AssumesSquare,
            Self::FillsEverything => MistakeKind::NoBaseCase,
        }
    }

    /// The count that a program with this flaw gives, scanning row by row or column by column.
    pub fn count(&self, connectivity: Connectivity, grid: &BlobGrid, by_columns: bool) -> i64 {
        let mut left = grid.clone();
        let mut count = 0;
        let height = grid.height;
        for at in 0..grid.cells.len() {
            let cell =
                if by_columns { [at % height, at / height] } else { [at / grid.width, at % grid.width] };
            if left[cell] && !self.leaves_out(grid, cell, true) {
                count += 1;
                self.fill(connectivity, &mut left, cell);
            }
        }
        count
    }

    fn leaves_out(&self, grid: &BlobGrid, cell: Cell, in_the_scan: bool) -> bool {
        let applies = |scanning, filling| if in_the_scan { scanning } else { filling };
        match *self {
            Self::Skips { borders, scanning, filling } if applies(scanning, filling) => {
                (0..4).any(|side| borders >> side & 1 == 1 && grid.step(cell, SIDES[side]).is_none())
            }
            Self::Square { axis, scanning, filling } if applies(scanning, filling) => {
                cell[1 - axis] >= [grid.height, grid.width][axis]
            }
            _ => false,
        }
    }

    fn fill(&self, connectivity: Connectivity, left: &mut BlobGrid, first: Cell) {
        let steps = match self {
            Self::FillsEverything => return left.cells.fill(false),
            Self::Steps(steps) => steps,
            Self::OneStep(order) => &order[..],
            _ => connectivity.steps(),
        };
        let mut pending = vec![first.map(|index| index as isize)];
        let mut aliases = HashSet::new();
        while let Some(place) = pending.pop() {
            let to_fill = |left: &BlobGrid, place| {
                self.cell_at(left, place).filter(|&cell| left[cell] && !self.leaves_out(left, cell, false))
            };
            let Some(cell) = to_fill(left, place) else { continue };
            if *self != Self::Wraps(Wrap::Alias) || place.iter().all(|&index| index >= 0) {
                left[cell] = false;
            } else if !aliases.insert(place) {
                continue;
            }
            let mut next = steps.iter().rev().map(|step| [place[0] + step[0], place[1] + step[1]]);
            match self {
                Self::OneStep(_) => pending.extend(next.rfind(|&place| to_fill(left, place).is_some())),
                Self::StopsShort { borders } => pending.extend(next.filter(|place| {
                    let on = |cell, side: usize| left.step(cell, SIDES[side]).is_none();
                    let arrives = |to, side| borders >> side & 1 == 1 && on(to, side) && !on(cell, side);
                    left.step([0, 0], *place).is_some_and(|to| !(0..4).any(|side| arrives(to, side)))
                })),
                _ => pending.extend(next),
            }
        }
    }

    /// The cell that a pair of indices reaches.
    fn cell_at(&self, grid: &BlobGrid, mut place: Step) -> Option<Cell> {
        let size = [grid.height as isize, grid.width as isize];
        for axis in 0..2 {
            match *self {
                Self::Wraps(Wrap::Negative(axes)) if axes[axis] && place[axis] < 0 => {
                    place[axis] += size[axis]
                }
                Self::Wraps(Wrap::Alias) if place[axis] < 0 => place[axis] += size[axis],
                Self::Wraps(Wrap::Round(axes)) if axes[axis] => {
                    place[axis] = place[axis].rem_euclid(size[axis])
                }
                Self::Wraps(Wrap::Flat(along)) if along == axis => {
                    place[1 - axis] += place[axis].div_euclid(size[axis]);
                    place[axis] = place[axis].rem_euclid(size[axis]);
                }
                _ => {}
            }
        }
        grid.step([0, 0], place)
    }
}

pub fn mutants(connectivity: Connectivity, promises: Promises) -> Mutants<BlobGrid> {
    let mut mutants = Mutants::<BlobGrid>::new(promises);
    for flaw in all(connectivity) {
        for by_columns in [false, true] {
            let flaw = flaw.clone();
            mutants.add(flaw.mistake(connectivity), move |grid| {
                flaw.count(connectivity, grid, by_columns) != solve::count(grid, connectivity)
            });
        }
    }
    for side in SIDES {
        mutants.add(MistakeKind::OffEdge, move |grid| {
            grid.places().any(|cell| grid[cell] && grid.step(cell, side).is_none())
        });
    }
    mutants.add(MistakeKind::NoVisitedMark, move |grid| has_joined_cells(connectivity, grid));
    mutants
}

pub fn has_joined_cells(connectivity: Connectivity, grid: &BlobGrid) -> bool {
    solve::count(grid, connectivity) < grid.cells.iter().filter(|&&filled| filled).count() as i64
}
