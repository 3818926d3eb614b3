//! Whose marks a regrade moved, and why.

use super::{ExerciseResult, Manifest};
use crate::model::Student;
use crate::text;

pub struct MarkChange {
    pub student: Student,
    pub exercise: String,
    pub before: Option<f64>,
    pub after: Option<f64>,
    pub why: String,
}

impl MarkChange {
    /// Losing a mark altogether is the largest drop.
    fn change(&self) -> f64 {
        match (self.before, self.after) {
            (Some(_), None) => f64::MIN,
            (before, after) => after.unwrap_or(0.0) - before.unwrap_or(0.0),
        }
    }

    pub fn is_lowered(&self) -> bool {
        self.change() < 0.0
    }
}

impl Manifest {
    /// The most lowered first.
    pub fn moves_since(&self, earlier: &Manifest) -> Vec<MarkChange> {
        let mut moves = Vec::new();
        for row in &earlier.students {
            for before in &row.entries {
                let after = self.entry(&row.student.id, &before.exercise);
                if after.and_then(|after| after.score) == before.score {
                    continue;
                }
                let why = match after {
                    Some(after) => {
                        let rubrics = [earlier, self]
                            .map(|run| run.run.exercise(&before.exercise).map(|exercise| &exercise.rubric));
                        why(before, after, rubrics[0] != rubrics[1])
                    }
                    None if self.row(&row.student.id).is_some() => {
                        "this exercise is no longer graded here".to_owned()
                    }
                    None => "no longer among the submissions".to_owned(),
                };
                moves.push(MarkChange {
                    student: row.student.clone(),
                    exercise: before.exercise.clone(),
                    before: before.score,
                    after: after.and_then(|after| after.score),
                    why,
                });
            }
        }
        moves.sort_by(|a, b| a.change().total_cmp(&b.change()));
        moves
    }
}

fn why(before: &ExerciseResult, after: &ExerciseResult, has_other_rubric: bool) -> String {
    let entered = |entry: &ExerciseResult| entry.seen_override.as_ref().and_then(|seen| seen.score);
    match (entered(before), entered(after)) {
        (_, Some(_)) => return "an override was entered".to_owned(),
        (Some(_), None) => return "the override was removed".to_owned(),
        (None, None) => {}
    }
    let (old, new) = (&before.key, &after.key);
    let parts = [
        ("the submission", old.submission != new.submission),
        ("the exercise", old.exercise != new.exercise),
        ("the seed", old.seed != new.seed),
        ("the toolchain", old.toolchain != new.toolchain && old.submission == new.submission),
        ("the grader", old.grader != new.grader),
    ];
    let changed: Vec<&str> =
        parts.into_iter().filter(|(_, changed)| *changed).map(|(part, _)| part).collect();
    let by_people = [
        ("the rubric", has_other_rubric),
        ("the markers' rows", !before.seen_marks.keys().eq(after.seen_marks.keys())),
    ];
    let by_people: Vec<&str> = by_people.into_iter().filter(|it| it.1).map(|it| it.0).collect();
    if !by_people.is_empty() {
        let by_grader = if before.earned == after.earned { Vec::new() } else { changed };
        format!("{} changed", text::list([by_grader, by_people].concat(), "and"))
    } else if before.earned == after.earned && !(before.earlier.is_empty() && after.earlier.is_empty()) {
        "the attempt that counts, or its lateness, changed".to_owned()
    } else if before.earned == after.earned {
        "the lateness or its penalty changed".to_owned()
    } else if changed.is_empty() {
        "it was run again, and did not behave the same".to_owned()
    } else {
        format!("{} changed", text::list(changed, "and"))
    }
}
