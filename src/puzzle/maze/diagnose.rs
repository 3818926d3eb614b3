//! Naming a submission's mistake from its answers and crashes over all cases.

use super::MazeGrid;
use super::flaws::{self, SHY_OF_EDGES};
use super::judge::Answer;
use super::read::Output;
use super::solve::Search;
use super::walk::Fault;
use crate::model::{Ending, Mistake};
use crate::puzzle::Attempt;
use crate::puzzle::grid::{SIDES, Step, orders, step_name};
use crate::text::list;

/// Fewer cases than this fit too many explanations.
const FEWEST_CASES: usize = 4;

pub struct Seen<'a> {
    pub attempt: &'a Attempt<'a>,
    pub output: &'a Output<'a>,
    pub answer: &'a Answer,
}

impl Seen<'_> {
    pub fn is_right(&self) -> bool {
        self.attempt.ran_to_the_end() && self.answer.is_right(self.output)
    }

    pub fn fault(&self) -> Option<Fault> {
        match self.answer {
            Answer::Path(route) if self.attempt.ran_to_the_end() => route.fault,
            _ => None,
        }
    }

    fn plan(&self) -> &MazeGrid {
        &self.output.plan
    }

    fn is_solvable(&self) -> bool {
        self.output.fewest_steps.is_some()
    }

    fn denies(&self) -> bool {
        self.attempt.ran_to_the_end() && matches!(self.answer, Answer::Denial { .. })
    }

    /// Whether it ended without finding a path, whether or not it said so.
    fn gave_up(&self) -> bool {
        self.attempt.ran_to_the_end()
            && matches!(self.answer, Answer::Denial { .. } | Answer::BareMaze | Answer::Nothing)
    }

    fn crashed(&self) -> bool {
        matches!(self.attempt.ending, Ending::OutOfRange(_) | Ending::Crashed(_))
    }

    fn ran_away(&self) -> bool {
        matches!(
            self.attempt.ending,
            Ending::StackOverflow(_) | Ending::Timeout(..) | Ending::MemoryLimit | Ending::OutputLimit
        )
    }
}

fn tally<'a>(seen: &[Seen<'a>], test: impl Fn(&Seen<'a>) -> bool) -> usize {
    seen.iter().filter(|case| test(case)).count()
}

pub fn name(seen: &[Seen]) -> Vec<Mistake> {
    if seen.iter().all(Seen::is_right) {
        return Vec::new();
    }
    if seen.len() < FEWEST_CASES {
        return endless(seen).or_else(|| commonest_fault(seen)).into_iter().collect();
    }
    // Each of these explains every failure, so nothing need follow it.
    let causes = [ignores_input, never_finds, misses_paths, assumes_square];
    if let Some(cause) = causes.iter().find_map(|cause| cause(seen)) {
        return vec![cause];
    }
    let path_fault = unfair_step(seen)
        .or_else(|| always_succeeds(seen))
        .or_else(|| keeps_dead_ends(seen))
        .or_else(|| commonest_fault(seen));
    // An index that has wrapped can go on to run off the far end.
    let wraps = tally(seen, |case| matches!(case.fault(), Some(Fault::Wraps(..))));
    let crashes = if wraps >= 3 { 0 } else { tally(seen, Seen::crashed) };
    let mut found = [
        (tally(seen, Seen::ran_away), endless(seen)),
        (crashes, off_edge(seen)),
        (tally(seen, |case| case.attempt.ran_to_the_end() && !case.is_right()), path_fault),
    ];
    found.sort_by_key(|(cases, _)| std::cmp::Reverse(*cases));
    let mut mistakes: Vec<Mistake> = found.into_iter().filter_map(|(_, mistake)| mistake).collect();
    mistakes.dedup_by(|one, other| one.name == other.name);
    mistakes
}

/// A mistake with its usual hint.
fn mistake(name: &str) -> Mistake {
    let hint = match name {
        "through-wall" => {
            "Your search steps onto walls. Is each cell tested for a wall before it is entered?"
        }
        "gap" => {
            "Your path has cells missing. Is every cell on the way recorded, whichever way the search left it?"
        }
        "diagonal" => "Your search takes diagonal steps. A step changes the row or the column, never both.",
        "dead-ends-marked" => {
            "Cells that your search tried and gave up are still part of your path. What happens to a cell when no direction from it works?"
        }
        "wraps-edge" => {
            "Your search runs off one edge of the maze and comes back at the opposite one. Test all four limits, the lower ones too."
        }
        "off-edge" => {
            "Your search looks at cells beyond the edge of the maze, which need not have a wall round it. Test all four limits before using a row and column."
        }
        "no-visited-mark" => {
            "Your search enters cells that it is already on. Is every cell, the start too, marked before its neighbours are tried, and is that mark tested?"
        }
        "no-base-case" => {
            "Your search never stops. Which cells should make it return at once, and does each call move to another cell?"
        }
        "result-dropped" => {
            "Your search never reports that it reached the finish. Does it test for the finish, and does each call pass a success back to its caller?"
        }
        "assumes-square" => {
            "Your program goes wrong only when the maze is not square. Check each place that uses the number of rows or the number of columns."
        }
        _ => "Your program prints the same answer for every maze. Does it solve the maze that it is given?",
    };
    Mistake::new(name, hint)
}

fn ignores_input(seen: &[Seen]) -> Option<Mistake> {
    let first = seen[0].output.text;
    // One line of several may be a timing.
    let spare = usize::from(first.lines().count() > 3);
    let is_same = |text: &str| {
        let differing = text.lines().zip(first.lines()).filter(|(one, other)| one != other);
        text.lines().count() == first.lines().count() && differing.count() <= spare
    };
    let same = seen.iter().all(|case| case.attempt.ran_to_the_end() && is_same(case.output.text))
        && tally(seen, |case| case.is_solvable() && case.is_right()) * 2 < tally(seen, Seen::is_solvable);
    let is_a_path = seen.iter().any(|case| matches!(case.answer, Answer::Path(_)));
    let is_a_maze = first.lines().filter(|line| line.contains(seen[0].output.maze.symbols.wall)).count() > 1;
    (same && (is_a_path || is_a_maze)).then(|| mistake("ignores-input"))
}

fn never_finds(seen: &[Seen]) -> Option<Mistake> {
    let found_it = |case: &Seen| matches!(case.answer, Answer::Denial { despite_a_path: true, .. });
    let solvable = tally(seen, Seen::is_solvable);
    let denied = tally(seen, |case| case.is_solvable() && case.denies());
    (solvable >= FEWEST_CASES && (denied == solvable || tally(seen, found_it) * 2 > denied.max(1)))
        .then(|| mistake("result-dropped"))
}

/// A flawed search that misses exactly the paths that the program missed.
fn misses_paths(seen: &[Seen]) -> Option<Mistake> {
    let solvable: Vec<&Seen> =
        seen.iter().filter(|case| case.is_solvable() && case.attempt.ran_to_the_end()).collect();
    let missed = solvable.iter().filter(|case| case.gave_up()).count();
    if missed == 0 || missed == solvable.len() || solvable.len() * 2 < tally(seen, Seen::is_solvable) {
        return None;
    }
    let fits =
        |finds: &dyn Fn(&MazeGrid) -> bool| solvable.iter().all(|case| finds(case.plan()) != case.gave_up());
    let mut subsets: Vec<Vec<Step>> = (1..15)
        .map(|bits| (0..4).filter(|bit| bits >> bit & 1 == 1).map(|bit| SIDES[bit]).collect())
        .collect();
    subsets.sort_by_key(|steps| std::cmp::Reverse(steps.len()));
    if let Some(steps) = subsets.iter().find(|steps| fits(&|plan| flaws::finds(plan, steps, MazeGrid::step)))
    {
        if steps.len() == 1 {
            let hint = "Your search reports a path only if it runs in one direction. Is the result of every call used?";
            return Some(Mistake::new("result-dropped", hint));
        }
        let never = SIDES.into_iter().filter(|step| !steps.contains(step)).map(step_name);
        return Some(Mistake::new(
            "missing-direction",
            format!("Your search never goes {}, or drops what it finds that way.", list(never, "or")),
        ));
    }
    let drops = |side| {
        orders()
            .any(|order| fits(&|plan| Search::new(plan, &order, MazeGrid::step).finds_despite_dropping(side)))
    };
    if let Some(side) = SIDES.into_iter().find(|&side| drops(side)) {
        let hint = format!(
            "Your search drops what it finds by going {}. Is the result of that call used?",
            step_name(side)
        );
        return Some(Mistake::new("result-dropped", hint));
    }
    if SHY_OF_EDGES.into_iter().any(|rule| fits(&|plan| flaws::finds(plan, &SIDES, rule))) {
        return Some(Mistake::new(
            "off-edge",
            "Your search treats the cells along an edge as outside the maze. Check its limits.",
        ));
    }
    let hint = "Your search gives up as soon as the first direction that it tries fails. A failed call should lead to the next direction.";
    orders()
        .any(|order| fits(&|plan| flaws::finds_without_backing_out(plan, order)))
        .then(|| Mistake::new("result-dropped", hint))
}

fn assumes_square(seen: &[Seen]) -> Option<Mistake> {
    let is_square = |case: &Seen| case.plan().open.height == case.plan().open.width;
    let enough =
        tally(seen, |case| is_square(case) && case.is_solvable() && !case.plan().is_walled_in()) >= 2;
    let fails_plainly = |case: &Seen| !case.is_right() && (case.crashed() || case.fault().is_none());
    let only_oblongs = seen.iter().all(|case| case.is_right() || !is_square(case));
    (enough && only_oblongs && tally(seen, fails_plainly) >= 2 && tally(seen, Seen::ran_away) == 0)
        .then(|| mistake("assumes-square"))
}

fn endless(seen: &[Seen]) -> Option<Mistake> {
    let overflowed = seen.iter().any(|case| matches!(case.attempt.ending, Ending::StackOverflow(_)));
    let finds_some = seen.iter().any(|case| case.is_right() && case.is_solvable());
    let runs = tally(seen, Seen::ran_away);
    let mostly_runs_away = finds_some && runs * 2 > seen.len();
    if !overflowed && !mostly_runs_away {
        return None;
    }
    // With no wall in the way, only the limits can stop a search.
    if seen.iter().all(|case| case.is_right() || !case.plan().is_walled_in())
        && seen.iter().any(|case| case.plan().is_walled_in())
    {
        return Some(mistake("off-edge"));
    }
    Some(mistake(if runs == seen.len() && seen.len() >= FEWEST_CASES {
        "no-base-case"
    } else {
        "no-visited-mark"
    }))
}

fn off_edge(seen: &[Seen]) -> Option<Mistake> {
    let walled_in = || seen.iter().filter(|case| case.plan().is_walled_in());
    if walled_in().any(Seen::crashed) || !seen.iter().any(Seen::crashed) {
        return None;
    }
    let out_of_range = seen.iter().any(|case| matches!(case.attempt.ending, Ending::OutOfRange(_)));
    (out_of_range || walled_in().any(Seen::is_right)).then(|| mistake("off-edge"))
}

/// The mazes that have no path show best which rule a search breaks.
fn unfair_step(seen: &[Seen]) -> Option<Mistake> {
    let pathless = || seen.iter().filter(|case| !case.is_solvable());
    let claims = |test: fn(Fault) -> bool| pathless().any(|case| case.fault().is_some_and(test));
    let walled_in = || seen.iter().filter(|case| case.plan().is_walled_in());
    let broken = |case: &Seen| {
        matches!(case.fault(), Some(Fault::Stops(_) | Fault::Jump(..) | Fault::OffEdge(_) | Fault::Wall(_)))
    };
    let name =
        if walled_in().count() >= 2 && walled_in().all(Seen::is_right) && !pathless().all(Seen::is_right) {
            if tally(seen, broken) > tally(seen, |case| matches!(case.fault(), Some(Fault::Wraps(..)))) / 2 {
                "off-edge"
            } else if claims(|fault| matches!(fault, Fault::Wraps(..))) {
                "wraps-edge"
            } else {
                return None;
            }
        } else if !pathless().any(Seen::denies) {
            let solvable_broken = tally(seen, |case| case.is_solvable() && broken(case));
            let all_claimed = pathless().all(|case| case.fault().is_some()) && pathless().count() >= 2;
            (all_claimed && solvable_broken >= 2).then_some("through-wall")?
        } else if claims(|fault| matches!(fault, Fault::Wall(_)))
            && tally(seen, |case| matches!(case.fault(), Some(Fault::Diagonal(..)))) == 0
        {
            "through-wall"
        } else {
            claims(|fault| matches!(fault, Fault::Diagonal(..))).then_some("diagonal")?
        };
    Some(mistake(name))
}

/// A search that reports success whatever its calls return.
fn always_succeeds(seen: &[Seen]) -> Option<Mistake> {
    let denies_nothing = tally(seen, Seen::denies) == 0 && tally(seen, |case| !case.is_solvable()) >= 2;
    let falls_short = |case: &Seen| case.is_solvable() && matches!(case.fault(), Some(Fault::Stops(_)));
    let boasts = seen.iter().all(|case| case.is_solvable() || !case.gave_up());
    let hint = "Your search reports a path even where there is none. Does each call use what the calls that it makes return?";
    let passes_straight = seen.iter().any(|case| case.is_solvable() && case.is_right());
    (denies_nothing && boasts && passes_straight && tally(seen, falls_short) >= 2)
        .then(|| Mistake::new("result-dropped", hint))
}

/// A program whose path is right just when its search never has to back out. In a list of moves, a dead
/// end that is left in sends the rest anywhere, so the faults themselves do not tell.
fn keeps_dead_ends(seen: &[Seen]) -> Option<Mistake> {
    let fits = |order| {
        seen.iter().all(|case| {
            let is_straight = !case.is_solvable() || flaws::finds_without_backing_out(case.plan(), order);
            if is_straight { case.is_right() } else { case.fault().is_some() }
        })
    };
    (tally(seen, |case| case.fault().is_some()) >= FEWEST_CASES && orders().any(fits))
        .then(|| mistake("dead-ends-marked"))
}

fn commonest_fault(seen: &[Seen]) -> Option<Mistake> {
    // A corner that is only left unmarked looks like a diagonal step, and a dead end left in a list does too.
    let denies_rightly = tally(seen, |case| !case.is_solvable()) >= 2
        && seen.iter().all(|case| case.is_solvable() || case.is_right());
    let has_dead_ends = seen.iter().any(|case| matches!(case.fault(), Some(Fault::DeadEnd(_))));
    let names =
        seen.iter().filter(|case| case.is_solvable() || seen.len() < FEWEST_CASES).filter_map(|case| {
            Some(match case.fault()? {
                Fault::Diagonal(..) | Fault::Wraps(..) if denies_rightly && has_dead_ends => {
                    "dead-ends-marked"
                }
                Fault::Diagonal(..) | Fault::Wraps(..) if denies_rightly => "gap",
                Fault::Wall(_) | Fault::OffEdge(_) if denies_rightly => return None,
                Fault::Wall(_) => "through-wall",
                Fault::OffEdge(_) => "off-edge",
                Fault::Wraps(..) => "wraps-edge",
                Fault::Diagonal(..) => "diagonal",
                Fault::Jump(..) | Fault::Stops(_) if case.is_solvable() => "gap",
                Fault::Revisit(cell) if cell == case.plan().start && !has_dead_ends => "no-visited-mark",
                Fault::DeadEnd(_) | Fault::Tangle | Fault::Revisit(_) | Fault::PastFinish => {
                    "dead-ends-marked"
                }
                _ => return None,
            })
        });
    let names: Vec<&str> = names.collect();
    let cases = |name: &str| names.iter().filter(|&&other| other == name).count();
    let commonest = names.iter().max_by_key(|name| cases(name))?;
    let wrong = tally(seen, |case| case.is_solvable() && case.attempt.ran_to_the_end() && !case.is_right());
    (cases(commonest) * 2 >= wrong).then(|| mistake(commonest))
}
