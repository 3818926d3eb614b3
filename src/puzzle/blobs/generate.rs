//! Making cases: random ones, and smaller ones from one that failed.

use super::{BlobGrid, Blobs};
use crate::puzzle::SeededRng;
use crate::puzzle::grid::Grid;

/// A square, a wide and a tall picture. None has 200 cells, so no fill can recurse too deeply.
pub fn generate(blobs: Blobs, rng: &mut SeededRng) -> Vec<BlobGrid> {
    let side = rng.between(8, 11);
    let sizes =
        [[side, side], [rng.between(6, 9), rng.between(13, 18)], [rng.between(13, 18), rng.between(6, 9)]];
    let percent_filled = if blobs.corners_join { 30 } else { 48 };
    let mut counts = vec![0, 1, 2];
    let mut pictures = Vec::new();
    for [height, width] in sizes {
        loop {
            let picture = Grid::from_fn(height, width, |_| rng.chance(percent_filled));
            // Different counts, so that no constant answer earns much.
            let count = blobs.count(&picture);
            if !counts.contains(&count) {
                counts.push(count);
                pictures.push(picture);
                break;
            }
        }
    }
    pictures
}

/// A few tiny shapes, then the picture less some rows or columns, then less one filled cell.
pub fn smaller(picture: &BlobGrid) -> Vec<BlobGrid> {
    let mut smaller = least_shapes(picture);
    smaller.extend(picture.cuts());
    if picture.cells.len() <= 100 {
        smaller.extend(picture.places().filter(|&cell| picture[cell]).map(|cell| {
            let mut emptier = picture.clone();
            emptier[cell] = false;
            emptier
        }));
    }
    let mut seen = std::collections::HashSet::new();
    smaller.retain(|candidate| seen.insert(candidate.clone()));
    smaller
}

/// The least shapes that trip a fill which misses a direction or joins the wrong cells. Cutting alone
/// cannot reach them from a spiral, and takes many runs from anywhere.
fn least_shapes(picture: &BlobGrid) -> Vec<BlobGrid> {
    const SHAPES: [&str; 8] =
        ["11", "1\n1", "01\n11", "10\n01", "01\n10", "101\n111", "11\n01\n11", "101\n010"];
    let fits = |shape: &BlobGrid| {
        shape.height <= picture.height
            && shape.width <= picture.width
            && shape.cells.len() < picture.cells.len()
    };
    SHAPES.into_iter().map(super::picture).filter(fits).collect()
}
