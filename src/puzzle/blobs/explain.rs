//! Comparing counts, and showing the blobs when they differ.

use super::diagnose::{self, Seen};
use super::mentions::mentions;
use super::reader::{Answer, Output, Reading};
use super::{BlobGrid, Blobs, picture, solve};
use crate::model::{Board, Scene, Verdict, VerdictKind};
use crate::puzzle::{Attempt, Verdicts, screen};
use crate::text::count as counted;

/// Larger pictures are not drawn.
const MOST_DRAWN: usize = 60;

pub fn judge(blobs: Blobs, attempts: &[Attempt]) -> Verdicts {
    let pictures: Vec<BlobGrid> = attempts.iter().map(|attempt| picture(attempt.input)).collect();
    let texts: Vec<_> = attempts.iter().map(|attempt| screen::text(attempt.output)).collect();
    let outputs: Vec<Output> =
        pictures.iter().zip(&texts).map(|(picture, text)| output(blobs, picture, text)).collect();
    let whole = outputs.iter().zip(attempts).filter(|(_, attempt)| attempt.ran_to_the_end());
    let reading = Reading::settle(&whole.map(|(output, _)| output).collect::<Vec<_>>());

    let mut verdicts = Vec::new();
    let mut seen = Vec::new();
    for ((attempt, picture), output) in attempts.iter().zip(&pictures).zip(&outputs) {
        let answer = reading.read(output);
        verdicts.push(rule(blobs, picture, output.expected, answer));
        let count = match answer {
            Answer::Count { value, .. } if attempt.ran_to_the_end() => Some(value),
            _ => None,
        };
        seen.push(Seen { picture, ending: attempt.ending, count, expected: output.expected });
    }
    let other = Blobs { corners_join: !blobs.corners_join, ..blobs };
    let fits_other = !seen.iter().all(Seen::is_right)
        && seen.iter().all(|case| case.count == Some(other.count(case.picture) as i64));
    Verdicts {
        verdicts,
        mistakes: diagnose::name(blobs, &seen),
        allowed_by: fits_other.then(|| format!("puzzle.connectivity={}", other.connectivity())),
        reading: Box::new(move |attempt| {
            let (picture, text) = (picture(attempt.input), screen::text(attempt.output));
            let output = output(blobs, &picture, &text);
            rule(blobs, &picture, output.expected, reading.read(&output))
        }),
    }
}

fn output<'a>(blobs: Blobs, picture: &BlobGrid, text: &'a str) -> Output<'a> {
    Output { text, mentions: mentions(blobs, picture, text), expected: blobs.count(picture) as i64 }
}

fn rule(blobs: Blobs, picture: &BlobGrid, expected: i64, answer: Answer) -> Verdict {
    let advice = "print it on a line of its own, in the form \"Blobs: N\"";
    match answer {
        Answer::Count { value, .. } if value == expected => Verdict::pass(),
        Answer::Count { value, line } => {
            let truth = match expected {
                0 => "there are none".to_owned(),
                1 => "there is 1".to_owned(),
                _ => format!("there are {expected}"),
            };
            let said =
                usize::try_from(value).map_or_else(|_| format!("{value} blobs"), |n| counted(n, "blob"));
            let kind = if value > expected { "too-many" } else { "too-few" };
            let verdict =
                Verdict::new(VerdictKind::WrongAnswer, kind, format!("counted {said}, but {truth}"));
            with_drawing(Verdict { output_line: Some(line), ..verdict }, blobs, picture)
        }
        Answer::Either(one, other) => {
            let message = format!("cannot tell whether the count is {one} or {other}; {advice}");
            Verdict::new(VerdictKind::Undecided, "two-counts", message)
        }
        Answer::Missing => {
            Verdict::new(VerdictKind::NoAnswer, "no-answer", format!("printed no count of blobs; {advice}"))
        }
    }
}

fn with_drawing(verdict: Verdict, blobs: Blobs, picture: &BlobGrid) -> Verdict {
    if picture.height.max(picture.width) > MOST_DRAWN {
        return verdict;
    }
    let found = solve::find_blobs(picture, blobs.steps());
    let letters: Vec<char> = ('A'..='Z').chain('a'..='z').collect();
    let letter = |cell| match found.blob_at[cell] {
        0 => '.',
        blob => letters[(blob as usize - 1) % letters.len()],
    };
    let key = if found.sizes.is_empty() { "" } else { "One letter a blob." };
    let rows = picture.draw("", letter).lines().map(str::to_owned).collect();
    Verdict {
        drawing: Some((picture.draw(" ", letter) + key).trim_end().to_owned()),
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
