//! Weighing what an output gives, a path or "there is none", against the maze.

use super::Maze;
use super::diagnose::{self, Seen};
use super::explain;
use super::read::{Dialect, Output};
use super::walk::{Fault, Route};
use crate::puzzle::denial::{self, UsualLines};
use crate::puzzle::{Attempt, Verdicts, screen};

/// What a program answered.
pub enum Answer {
    Path(Route),
    /// "There is none", on this line and in these words. It may have marked a path all the same.
    Denial {
        line: usize,
        words: String,
        despite_a_path: bool,
    },
    /// It says on this line that there is a path, but gives none.
    ClaimOnly(usize),
    BareMaze,
    /// The maze with no symbol on it, but in enough colours to show a path.
    Painted,
    Nothing,
}

impl Answer {
    pub fn is_right(&self, output: &Output) -> bool {
        match self {
            Self::Path(route) => route.fault.is_none(),
            Self::Denial { .. } => output.fewest_steps.is_none(),
            _ => false,
        }
    }
}

/// How one submission's outputs are read.
struct Reading {
    usual_lines: UsualLines,
    /// Whether a short "no path" counts even though the program prints it with right paths too.
    always_denies: bool,
    /// Whether it counts even before a path, being all that the program says when there is none.
    never_retracts: bool,
    /// Whether it may show every path by colour alone, which is not read.
    paints: bool,
}

pub fn judge(maze: &Maze, attempts: &[Attempt]) -> Verdicts {
    let texts: Vec<_> = attempts.iter().map(|attempt| screen::text(attempt.output)).collect();
    let outputs: Vec<Output> =
        attempts.iter().zip(&texts).map(|(attempt, text)| Output::new(maze, attempt.input, text)).collect();
    let whole: Vec<&Output> = outputs
        .iter()
        .zip(attempts)
        .filter(|(_, attempt)| attempt.ran_to_the_end())
        .map(|pair| pair.0)
        .collect();
    let dialect = Dialect::settle(maze, &whole);
    let routes: Vec<Option<Route>> = outputs.iter().map(|output| dialect.route(output)).collect();

    let is_walk = |route: &Route| matches!(route.fault, None | Some(Fault::TooLong { .. }));
    let answered = outputs.iter().zip(&routes).filter(|(_, route)| route.as_ref().is_some_and(is_walk));
    let usual_lines = UsualLines::learn(answered.map(|(output, _)| output.text));
    let pathless = whole.iter().filter(|output| output.fewest_steps.is_none());
    let always_denies = pathless.clone().all(|output| usual_lines.denial(output.text).is_none());
    let never_retracts = always_denies && pathless.count() > 0;
    let is_painted = |(attempt, output): (&Attempt, &Output)| {
        let codes = || attempt.output.iter().filter(|&&byte| byte == 0x1b).count();
        output.fewest_steps.is_none_or(|steps| codes() >= steps && output.shows_the_maze())
    };
    let paints = routes.iter().all(Option::is_none) && attempts.iter().zip(&outputs).all(is_painted);
    let reading = Reading { usual_lines, always_denies, never_retracts, paints };

    let answers: Vec<Answer> =
        outputs.iter().zip(routes).map(|(output, route)| reading.answer(output, route)).collect();
    let cases = || attempts.iter().zip(&outputs).zip(&answers);
    let seen: Vec<Seen> =
        cases().map(|((attempt, output), answer)| Seen { attempt, output, answer }).collect();
    let too_long = |case: &Seen| matches!(case.fault(), Some(Fault::TooLong { .. }));
    let only_too_long =
        seen.iter().any(too_long) && seen.iter().all(|case| case.is_right() || too_long(case));
    let maze = maze.clone();
    Verdicts {
        verdicts: cases()
            .map(|((attempt, output), answer)| {
                explain::rule(output, answer, dialect, attempt.answer.is_some())
            })
            .collect(),
        mistakes: diagnose::name(&seen),
        allowed_by: only_too_long.then(|| "puzzle.shortest=false".to_owned()),
        reading: Box::new(move |attempt| {
            let text = screen::text(attempt.output);
            let output = Output::new(&maze, attempt.input, &text);
            explain::rule(
                &output,
                &reading.answer(&output, dialect.route(&output)),
                dialect,
                attempt.answer.is_some(),
            )
        }),
    }
}

impl Reading {
    fn answer(&self, output: &Output, route: Option<Route>) -> Answer {
        if self.paints && output.fewest_steps.is_some() && denial::verdict(output.text).is_none() {
            return Answer::Painted;
        }
        let is_walk = route.as_ref().is_some_and(|route| route.fault.is_none());
        let said = if is_walk { None } else { self.usual_lines.denial(output.text) };
        let said = said.or_else(|| self.always_denies.then(|| denial::verdict(output.text)).flatten());
        let whole = route.as_ref().filter(|route| route.complete);
        // Of two answers the last counts. Marks that a search left behind are not an answer, though.
        let said = said.filter(|&(line, words)| {
            whole.is_none_or(|route| {
                let left_behind = !route.ordered && route.fault.is_some();
                (denial::plainly_denies(words) && (line > route.line || left_behind || self.never_retracts))
                    || (left_behind && output.fewest_steps.is_none() && boast(output).is_none())
            })
        });
        if let Some((line, words)) = said {
            let joins = |route: &Route| matches!(route.fault, None | Some(Fault::DeadEnd(_) | Fault::Tangle));
            let despite_a_path = whole.is_some_and(joins) && output.fewest_steps.is_some();
            return Answer::Denial { line, words: words.to_owned(), despite_a_path };
        }
        route
            .map(Answer::Path)
            .or_else(|| boast(output).map(Answer::ClaimOnly))
            .unwrap_or_else(|| if output.shows_the_maze() { Answer::BareMaze } else { Answer::Nothing })
    }
}

fn boast(output: &Output) -> Option<usize> {
    let claim = denial::ends(output.text).filter(|(_, line)| denial::claims(line)).last();
    claim.map(|(offset, _)| denial::line_number(output.text, offset))
}
