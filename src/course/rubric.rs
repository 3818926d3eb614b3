//! From the grader's score and the markers' rows to one score. Markers who disagree are never averaged.

use crate::model::{CASES_CRITERION, Criterion, CriterionScore, HandMark, Marking, RunExercise};
use crate::text;

pub fn marking(exercise: &RunExercise, grader_score: Option<f64>, marks: Vec<HandMark>) -> Marking {
    let cases =
        Criterion { name: CASES_CRITERION.to_owned(), points: exercise.points, description: String::new() };
    let mut cases = agreed_score(&cases, &marks);
    if !cases.disputed {
        cases.score = cases.score.or(grader_score);
    }
    let rubric = exercise.rubric.iter().map(|criterion| agreed_score(criterion, &marks)).collect();
    Marking { grader_score, cases, rubric, marks }
}

fn agreed_score(criterion: &Criterion, marks: &[HandMark]) -> CriterionScore {
    let mut given = marks.iter().filter(|mark| mark.is_about(&criterion.name)).filter_map(|mark| mark.points);
    let first = given.next();
    let disputed = given.any(|points| Some(points) != first);
    CriterionScore {
        name: criterion.name.clone(),
        description: criterion.description.clone(),
        score: first.filter(|_| !disputed),
        max_score: criterion.points,
        disputed,
    }
}

/// The score before lateness, from 0 to `full_marks`.
pub fn earned(marking: &Marking, full_marks: f64) -> Option<f64> {
    let sum = marking.sum()?;
    // Sums of tenths are not exact.
    Some(if sum > full_marks - 1e-9 { full_marks } else { sum.max(0.0) })
}

/// What markers have yet to do. `None` if that is nothing, or if the cases have no score to add it to.
pub fn awaited(marking: &Marking) -> Option<String> {
    if marking.is_disputed() {
        let disputed = marking.criteria().filter(|it| it.disputed).map(|it| &it.name);
        return Some(format!("the markers disagree on {}", text::list(disputed, "and")));
    }
    marking.cases.score?;
    let unmarked: Vec<&String> =
        marking.rubric.iter().filter(|it| it.score.is_none()).map(|it| &it.name).collect();
    (!unmarked.is_empty()).then(|| format!("not yet marked: {}", text::list(unmarked, "and")))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Of an exercise with 20 points for its cases and 4 for `style`.
    fn earned_with(grader_score: Option<f64>, rows: &[(&str, f64)]) -> Option<f64> {
        let style = Criterion { name: "style".into(), points: 4.0, description: String::new() };
        let exercise = RunExercise { points: 20.0, rubric: vec![style], ..RunExercise::default() };
        let mark = |&(criterion, points): &(&str, f64)| HandMark {
            criterion: (!criterion.is_empty()).then(|| criterion.to_owned()),
            points: Some(points),
            ..HandMark::default()
        };
        earned(&marking(&exercise, grader_score, rows.iter().map(mark).collect()), exercise.full_marks())
    }

    #[test]
    fn a_score_needs_every_criterion_agreed() {
        assert_eq!(earned_with(Some(15.0), &[("", -1.0)]), None);
        assert_eq!(earned_with(None, &[("style", 3.0)]), None);
        assert_eq!(earned_with(Some(15.0), &[("style", 3.0), ("style", 1.0)]), None);
        assert_eq!(earned_with(Some(15.0), &[("style", 3.0), ("cases", 1.0), ("cases", 2.0)]), None);
        assert_eq!(earned_with(Some(15.0), &[("style", 3.0), ("style", 3.0)]), Some(18.0));
        assert_eq!(earned_with(None, &[("style", 3.0), ("cases", 10.0)]), Some(13.0));
    }

    #[test]
    fn adjustments_add_up_within_the_points() {
        assert_eq!(earned_with(Some(15.0), &[("style", 3.0), ("", -2.0), ("", 0.5)]), Some(16.5));
        assert_eq!(earned_with(Some(1.0), &[("style", 0.0), ("", -2.0)]), Some(0.0));
        assert_eq!(earned_with(Some(20.0), &[("style", 4.0), ("", 3.0)]), Some(24.0));
        assert_eq!(earned_with(Some(19.9), &[("style", 3.9), ("", 0.2)]), Some(24.0));
    }
}
