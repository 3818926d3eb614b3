//! The reference solution: CountBlobs.

use super::problem::{BlobGrid, Connectivity};
use crate::puzzle::grid::{Cell, Grid, Step};

pub struct FoundBlobs {
    /// Each filled cell's blob, numbered from 1 in reading order. 0 for an empty cell.
    pub blob_at: Grid<u32>,
    /// How many cells each blob has.
    pub sizes: Vec<usize>,
}

pub fn count(grid: &BlobGrid, connectivity: Connectivity) -> i64 {
    find_blobs(grid, connectivity.steps()).sizes.len() as i64
}

/// Scans the grid. Each filled cell that is not yet marked starts a new blob.
pub fn find_blobs(grid: &BlobGrid, steps: &[Step]) -> FoundBlobs {
    let mut found = FoundBlobs { blob_at: grid.same_size(0), sizes: Vec::new() };
    for cell in grid.places() {
        if grid[cell] && found.blob_at[cell] == 0 {
            let blob = found.sizes.len() as u32 + 1;
            found.sizes.push(mark_blob(grid, steps, cell, blob, &mut found.blob_at));
        }
    }
    found
}

/// Marks `first` and all that joins it, and returns how many cells that is. The recursive solution's
/// pending calls wait in a list here, so that no blob is too large for the stack.
fn mark_blob(grid: &BlobGrid, steps: &[Step], first: Cell, blob: u32, blob_at: &mut Grid<u32>) -> usize {
    let mut size = 0;
    let mut pending = vec![first];
    blob_at[first] = blob;
    while let Some(cell) = pending.pop() {
        size += 1;
        for next in steps.iter().filter_map(|&step| grid.step(cell, step)) {
            if grid[next] && blob_at[next] == 0 {
                blob_at[next] = blob;
                pending.push(next);
            }
        }
    }
    size
}
