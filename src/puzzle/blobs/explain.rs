//! Saying what is wrong with a count, and drawing the blobs.

use super::check::Fault;
use super::problem::{BlobGrid, Connectivity};
use super::read::CountAnswer;
use super::solve;
use crate::model::{Board, Meaning, Scene, Verdict, VerdictKind};
use crate::puzzle::Attempt;
use crate::puzzle::doubt::{self, Doubt};
use crate::text::count;

pub const ADVICE: &str = "print the count on a line of its own, in the form \"Blobs: N\"";

/// Larger grids are not drawn.
const MOST_DRAWN: usize = 60;

pub fn verdict(
    attempt: &Attempt,
    connectivity: Connectivity,
    grid: &BlobGrid,
    expected: i64,
    answer: &CountAnswer,
) -> Verdict {
    let advice = if attempt.answer.is_some() { "return just the number" } else { ADVICE };
    match (answer.count, &answer.doubt, &answer.error) {
        (Some((value, line)), ..) if let Some(fault) = Fault::of(value, expected) => {
            let verdict = Verdict::wrong(fault.kind(), miscount(value, expected));
            with_drawing(Verdict { output_line: attempt.output_line(line), ..verdict }, connectivity, grid)
        }
        (Some(_), Some(doubt), _) => doubt.verdict("blob", advice),
        (Some(_), None, _) => Verdict::pass(),
        // Words alone can only be a way to say 0 or 1.
        (None, Some(Doubt::Words(quote, _)), _) if expected <= 1 => {
            let meaning = if expected == 0 { Meaning::None } else { Meaning::Answer };
            Doubt::Words(quote.clone(), meaning).verdict("blob", advice)
        }
        (None, _, Some(quote)) if attempt.answer.is_none() => doubt::error(quote, advice),
        (None, ..) => {
            let message = match attempt.answer {
                Some(given) => format!("{}, which is not a count of blobs; {advice}", given.described()),
                None => format!("printed no count of blobs; {advice}"),
            };
            Verdict::new(VerdictKind::NoAnswer, message)
        }
    }
}

fn miscount(value: i64, expected: i64) -> String {
    let counted =
        usize::try_from(value).map_or_else(|_| format!("{value} blobs"), |blobs| count(blobs, "blob"));
    match expected {
        0 => format!("counted {counted}, but there are none"),
        1 => format!("counted {counted}, but there is 1"),
        _ => format!("counted {counted}, but there are {expected}"),
    }
}

fn with_drawing(verdict: Verdict, connectivity: Connectivity, grid: &BlobGrid) -> Verdict {
    if grid.height.max(grid.width) > MOST_DRAWN {
        return verdict;
    }
    let found = solve::find_blobs(grid, connectivity.steps());
    let letters: Vec<char> = ('A'..='Z').chain('a'..='z').collect();
    let letter = |cell| match found.blob_at[cell] {
        0 => '.',
        blob => letters[(blob as usize - 1) % letters.len()],
    };
    let key = if found.sizes.is_empty() { "" } else { "One letter a blob." };
    let rows = grid.draw("", letter).lines().map(str::to_owned).collect();
    Verdict {
        drawing: Some((grid.draw(" ", letter) + key).trim_end().to_owned()),
        scene: Some(Scene::Grid {
            board: Board::Blobs,
            rows,
            path: Vec::new(),
            clues: Vec::new(),
            faults: Vec::new(),
        }),
        ..verdict
    }
}
