//! Naming a submission's mistake from its answers and crashes over all cases.

mod hints;

use hints::Hint;

use super::check::Fault;
use super::flaws::{self, SHY_OF_EDGES, WRAPPING, WRAPPING_BOTH_WAYS};
use super::problem::MazeGrid;
use super::read::{MazeOutput, PathAnswer};
use super::solve::{Rule, Search};
use crate::model::{Ending, Mistake};
use crate::puzzle::grid::{Cell, SIDES, SIDES_AND_CORNERS, Step, orders, step_name};
use crate::puzzle::mistake::MistakeKind;
use crate::puzzle::{Attempt, Promises};
use crate::text::list;

/// Fewer cases than this fit too many explanations.
const FEWEST_CASES: usize = 4;

pub struct MazeRun<'a> {
    pub attempt: &'a Attempt<'a>,
    pub output: &'a MazeOutput<'a>,
    pub answer: &'a PathAnswer,
}

impl MazeRun<'_> {
    pub fn is_right(&self) -> bool {
        self.attempt.ran_to_the_end() && self.answer.is_right(self.output)
    }

    pub fn fault(&self) -> Option<Fault> {
        match self.answer {
            PathAnswer::Path(route) if self.attempt.ran_to_the_end() => route.fault,
            _ => None,
        }
    }

    fn maze(&self) -> &MazeGrid {
        &self.output.maze
    }

    fn is_solvable(&self) -> bool {
        self.output.fewest_steps.is_some()
    }

    fn denies(&self) -> bool {
        self.attempt.ran_to_the_end() && matches!(self.answer, PathAnswer::Denial { .. })
    }

    /// Whether it ended without finding a path, whether or not it said so.
    fn gave_up(&self) -> bool {
        self.attempt.ran_to_the_end()
            && matches!(self.answer, PathAnswer::Denial { .. } | PathAnswer::BareMaze | PathAnswer::Nothing)
    }

    fn crashed(&self) -> bool {
        self.attempt.crashed()
    }

    fn ran_away(&self) -> bool {
        self.attempt.ran_away()
    }

    fn claims(&self) -> bool {
        self.attempt.ran_to_the_end() && matches!(self.answer, PathAnswer::Claim(_))
    }
}

fn tally<'a>(runs: &[MazeRun<'a>], test: impl Fn(&MazeRun<'a>) -> bool) -> usize {
    runs.iter().filter(|case| test(case)).count()
}

pub fn name(runs: &[MazeRun], promises: &Promises) -> Vec<Mistake> {
    if runs.iter().all(MazeRun::is_right) {
        return Vec::new();
    }
    if runs.len() < FEWEST_CASES {
        return endless(runs, promises).or_else(|| commonest_fault(runs)).into_iter().collect();
    }
    // Each of these explains every failure, so nothing need follow it.
    let causes = [ignores_input, never_finds, misses_paths, crashes_beside_start];
    let cause = causes.iter().find_map(|cause| cause(runs)).or_else(|| assumes_square(runs, promises));
    if let Some(cause) = cause {
        return vec![cause];
    }
    let path_fault = false_claims(runs, promises)
        .or_else(|| reenters_start(runs))
        .or_else(|| unfair_step(runs))
        .or_else(|| always_succeeds(runs))
        .or_else(|| keeps_dead_ends(runs))
        .or_else(|| commonest_fault(runs));
    // An index that has wrapped can go on to run off the far end.
    let wraps = tally(runs, |case| matches!(case.fault(), Some(Fault::Wraps(..))));
    let crashes = if wraps >= 3 { 0 } else { tally(runs, MazeRun::crashed) };
    let mut found = [
        (tally(runs, MazeRun::ran_away), endless(runs, promises)),
        (crashes, off_edge(runs)),
        (tally(runs, |case| case.attempt.ran_to_the_end() && !case.is_right()), path_fault),
    ];
    found.sort_by_key(|(cases, _)| std::cmp::Reverse(*cases));
    let mut mistakes: Vec<Mistake> = found.into_iter().filter_map(|(_, mistake)| mistake).collect();
    mistakes.dedup_by(|one, other| one.name == other.name);
    mistakes
}

fn ignores_input(runs: &[MazeRun]) -> Option<Mistake> {
    if let Some(first) = runs[0].attempt.answer {
        let is_same = |case: &MazeRun| case.attempt.answer.is_some_and(|answer| answer.value == first.value);
        let is_a_path = matches!(runs[0].answer, PathAnswer::Path(_));
        return (is_a_path && runs.iter().all(is_same)).then(|| hints::IGNORES_INPUT.mistake());
    }
    let first = runs[0].output.text;
    // One line of several may be a timing.
    let spare = usize::from(first.lines().count() > 3);
    let is_same = |text: &str| {
        let differing = text.lines().zip(first.lines()).filter(|(one, other)| one != other);
        text.lines().count() == first.lines().count() && differing.count() <= spare
    };
    let same = runs.iter().all(|case| case.attempt.ran_to_the_end() && is_same(case.output.text))
        && tally(runs, |case| case.is_solvable() && case.is_right()) * 2 < tally(runs, MazeRun::is_solvable);
    let is_a_path = runs.iter().any(|case| matches!(case.answer, PathAnswer::Path(_)));
    let is_a_maze = first.lines().filter(|line| line.contains(runs[0].output.symbols.wall)).count() > 1;
    (same && (is_a_path || is_a_maze)).then(|| hints::IGNORES_INPUT.mistake())
}

fn never_finds(runs: &[MazeRun]) -> Option<Mistake> {
    let found_it = |case: &MazeRun| matches!(case.answer, PathAnswer::Denial { despite_a_path: true, .. });
    let solvable = tally(runs, MazeRun::is_solvable);
    let denied = tally(runs, |case| case.is_solvable() && case.denies());
    (solvable >= FEWEST_CASES && (denied == solvable || tally(runs, found_it) * 2 > denied.max(1)))
        .then(|| hints::RESULT_DROPPED.mistake())
}

/// A flawed search that misses exactly the paths that the program missed.
fn misses_paths(runs: &[MazeRun]) -> Option<Mistake> {
    let solvable: Vec<&MazeRun> =
        runs.iter().filter(|case| case.is_solvable() && case.attempt.ran_to_the_end()).collect();
    let missed = solvable.iter().filter(|case| case.gave_up()).count();
    if missed == 0 || missed == solvable.len() || solvable.len() * 2 < tally(runs, MazeRun::is_solvable) {
        return None;
    }
    let fits =
        |finds: &dyn Fn(&MazeGrid) -> bool| solvable.iter().all(|case| finds(case.maze()) != case.gave_up());
    let mut subsets: Vec<Vec<Step>> = some_sides().collect();
    subsets.sort_by_key(|steps| std::cmp::Reverse(steps.len()));
    if let Some(steps) = subsets.iter().find(|steps| fits(&|maze| flaws::finds(maze, steps, MazeGrid::step)))
    {
        if steps.len() == 1 {
            let hint = "Your search reports a path only if it runs in one direction. Is the result of \
                        every call used?";
            return Some(MistakeKind::ResultDropped.with_hint(hint));
        }
        let never = SIDES.into_iter().filter(|step| !steps.contains(step)).map(step_name);
        return Some(MistakeKind::MissingDirection.with_hint(format!(
            "Your search never goes {}, or drops what it finds that way.",
            list(never, "or")
        )));
    }
    let drops = |side| {
        orders()
            .any(|order| fits(&|maze| Search::new(maze, &order, MazeGrid::step).finds_despite_dropping(side)))
    };
    if let Some(side) = SIDES.into_iter().find(|&side| drops(side)) {
        let hint = format!(
            "Your search drops what it finds by going {}. Is the result of that call used?",
            step_name(side)
        );
        return Some(MistakeKind::ResultDropped.with_hint(hint));
    }
    if SHY_OF_EDGES.into_iter().any(|rule| fits(&|maze| flaws::finds(maze, &SIDES, rule))) {
        return Some(MistakeKind::OffEdge.with_hint(
            "Your search treats the cells along an edge as outside \
                                                    the maze. Check its limits.",
        ));
    }
    let hint = "Your search gives up as soon as the first direction that it tries fails. A failed call \
                should lead to the next direction.";
    orders()
        .any(|order| fits(&|maze| flaws::finds_without_backing_out(maze, order)))
        .then(|| MistakeKind::ResultDropped.with_hint(hint))
}

/// Each choice of one, two or three sides.
fn some_sides() -> impl Iterator<Item = Vec<Step>> {
    (1..15).map(|bits| (0..4).filter(|bit| bits >> bit & 1 == 1).map(|bit| SIDES[bit]).collect())
}

/// A program that crashes just when the start is on certain edges. Those mazes may all be oblong by chance.
fn crashes_beside_start(runs: &[MazeRun]) -> Option<Mistake> {
    let fits = |sides: Vec<Step>| {
        runs.iter().all(|case| {
            let is_on_edge =
                sides.iter().any(|&side| case.maze().open.step(case.maze().start, side).is_none());
            if is_on_edge { case.crashed() } else { case.is_right() }
        })
    };
    (tally(runs, MazeRun::crashed) >= 3 && some_sides().any(fits)).then(|| edge_hint(runs).mistake())
}

fn assumes_square(runs: &[MazeRun], promises: &Promises) -> Option<Mistake> {
    let is_square = |case: &MazeRun| case.maze().open.height == case.maze().open.width;
    // A program that steps off the edge passes the mazes that are walled in, square or not.
    let tests_limits = |case: &MazeRun| promises.border || !case.maze().is_walled_in();
    let enough = tally(runs, |case| is_square(case) && case.is_solvable() && tests_limits(case)) >= 2;
    let fails_plainly = |case: &MazeRun| !case.is_right() && (case.crashed() || case.fault().is_none());
    let only_oblongs = runs.iter().all(|case| case.is_right() || !is_square(case));
    (enough && only_oblongs && tally(runs, fails_plainly) >= 2 && tally(runs, MazeRun::ran_away) == 0)
        .then(|| hints::ASSUMES_SQUARE.mistake())
}

fn endless(runs: &[MazeRun], promises: &Promises) -> Option<Mistake> {
    let overflowed = runs.iter().any(|case| matches!(case.attempt.ending, Ending::StackOverflow(_)));
    let finds_some = runs.iter().any(|case| case.is_right() && case.is_solvable());
    let stopped = tally(runs, MazeRun::ran_away);
    let mostly_runs_away = finds_some && stopped * 2 > runs.len();
    if !overflowed && !mostly_runs_away {
        return None;
    }
    // With no wall in the way, only the limits can stop a search.
    if runs.iter().all(|case| case.is_right() || !case.maze().is_walled_in())
        && runs.iter().any(|case| case.maze().is_walled_in())
    {
        return Some(edge_hint(runs).mistake());
    }
    if stopped < runs.len() || runs.len() < FEWEST_CASES {
        return Some(hints::NO_VISITED_MARK.mistake());
    }
    // Promises may leave no case that a search with a base case but no marks would finish.
    let tells_apart = |order| runs.iter().any(|case| flaws::ends_without_marking(case.maze(), order));
    (*promises == Promises::NONE || orders().all(tells_apart)).then(|| hints::NO_BASE_CASE.mistake())
}

/// For failures only where no wall surrounds the maze. Where a space is an open cell, a program that loses a
/// row's outer spaces as it reads fails on those same mazes.
fn edge_hint(runs: &[MazeRun]) -> Hint {
    let may_read_spaces = |case: &MazeRun| case.attempt.answer.is_none() && case.output.symbols.open == ' ';
    if runs.iter().all(may_read_spaces) { hints::OFF_EDGE_OR_SPACES } else { hints::OFF_EDGE }
}

fn off_edge(runs: &[MazeRun]) -> Option<Mistake> {
    let walled_in = || runs.iter().filter(|case| case.maze().is_walled_in());
    if walled_in().any(MazeRun::crashed) || !runs.iter().any(MazeRun::crashed) {
        return None;
    }
    let out_of_range = runs.iter().any(|case| matches!(case.attempt.ending, Ending::OutOfRange(_)));
    (out_of_range || walled_in().any(MazeRun::is_right)).then(|| edge_hint(runs).mistake())
}

/// Where only a yes or a no is given: a flawed search that says yes to exactly the same mazes.
fn false_claims(runs: &[MazeRun], promises: &Promises) -> Option<Mistake> {
    let answered: Vec<&MazeRun> = runs.iter().filter(|case| case.claims() || case.denies()).collect();
    let false_claims = answered.iter().filter(|case| case.claims() && !case.is_solvable()).count();
    if !promises.only_existence || false_claims == 0 || answered.len() * 2 < runs.len() {
        return None;
    }
    if answered.iter().all(|case| case.claims()) && false_claims >= 2 {
        let hint = "Your search reports a path in every maze, even where there is none. Does it stop at a wall, \
                    and does each call use what the calls that it makes return?";
        return Some(MistakeKind::ResultDropped.with_hint(hint));
    }
    let fits = |steps: &[Step], rule: Rule| {
        answered.iter().all(|case| flaws::finds(case.maze(), steps, rule) == case.claims())
    };
    let corners = &SIDES_AND_CORNERS[4..];
    let takes_a_corner =
        corners.iter().any(|&corner| fits(&[&SIDES[..], &[corner]].concat(), MazeGrid::step));
    let is_diagonal = takes_a_corner || fits(&SIDES_AND_CORNERS, MazeGrid::step);
    let wraps = WRAPPING.into_iter().chain(WRAPPING_BOTH_WAYS).any(|rule| fits(&SIDES, rule));
    match (is_diagonal, wraps) {
        (true, false) => Some(hints::DIAGONAL.mistake()),
        (false, true) => Some(hints::WRAPS_EDGE.mistake()),
        _ => None,
    }
}

/// A program whose marks are those of a search that never marks the start. They look like a dead end that
/// was left marked, but the search never gave those cells up.
fn reenters_start(runs: &[MazeRun]) -> Option<Mistake> {
    let mut faulty: Vec<(&MazeGrid, Vec<Cell>)> = Vec::new();
    for case in runs.iter().filter(|case| case.fault().is_some()) {
        let PathAnswer::Path(route) = case.answer else { continue };
        let mut marked = route.cells.clone();
        marked.retain(|&cell| !case.maze().is_end(cell));
        marked.sort_unstable();
        faulty.push((case.maze(), marked));
    }
    let explained_by = |search: fn(&MazeGrid, [Step; 4]) -> Option<Vec<Cell>>| {
        let fits = |maze, marked| orders().any(|order| search(maze, order).as_ref() == Some(marked));
        faulty.iter().filter(|(maze, marked)| fits(maze, marked)).count()
    };
    let explained = explained_by(flaws::marks_with_start_unmarked);
    (explained * 2 > faulty.len() && explained > explained_by(flaws::marks_never_removed))
        .then(|| hints::REENTERS_START.mistake())
}

/// The mazes that have no path show best which rule a search breaks.
fn unfair_step(runs: &[MazeRun]) -> Option<Mistake> {
    let pathless = || runs.iter().filter(|case| !case.is_solvable());
    let claims = |test: fn(Fault) -> bool| pathless().any(|case| case.fault().is_some_and(test));
    let walled_in = || runs.iter().filter(|case| case.maze().is_walled_in());
    let broken = |case: &MazeRun| {
        matches!(case.fault(), Some(Fault::Stops(_) | Fault::Jump(..) | Fault::OffEdge(_) | Fault::Wall(_)))
    };
    let name = if walled_in().count() >= 2
        && walled_in().all(MazeRun::is_right)
        && !pathless().all(MazeRun::is_right)
    {
        if tally(runs, broken) > tally(runs, |case| matches!(case.fault(), Some(Fault::Wraps(..)))) / 2 {
            edge_hint(runs)
        } else if claims(|fault| matches!(fault, Fault::Wraps(..))) {
            hints::WRAPS_EDGE
        } else {
            return None;
        }
    } else if !pathless().any(MazeRun::denies) {
        let solvable_broken = tally(runs, |case| case.is_solvable() && broken(case));
        let all_claimed = pathless().all(|case| case.fault().is_some()) && pathless().count() >= 2;
        (all_claimed && solvable_broken >= 2).then_some(hints::THROUGH_WALL)?
    } else if claims(|fault| matches!(fault, Fault::Wall(_)))
        && tally(runs, |case| matches!(case.fault(), Some(Fault::Diagonal(..)))) == 0
    {
        hints::THROUGH_WALL
    } else {
        claims(|fault| matches!(fault, Fault::Diagonal(..))).then_some(hints::DIAGONAL)?
    };
    Some(name.mistake())
}

/// A search that reports success whatever its calls return.
fn always_succeeds(runs: &[MazeRun]) -> Option<Mistake> {
    let denies_nothing = tally(runs, MazeRun::denies) == 0 && tally(runs, |case| !case.is_solvable()) >= 2;
    let falls_short = |case: &MazeRun| case.is_solvable() && matches!(case.fault(), Some(Fault::Stops(_)));
    let never_gives_up = runs.iter().all(|case| case.is_solvable() || !case.gave_up());
    let hint = "Your search reports a path even where there is none. Does each call use what the calls \
                that it makes return?";
    let passes_straight = runs.iter().any(|case| case.is_solvable() && case.is_right());
    (denies_nothing && never_gives_up && passes_straight && tally(runs, falls_short) >= 2)
        .then(|| MistakeKind::ResultDropped.with_hint(hint))
}

/// A program whose path is right just when its search never has to back out. In a list of moves, a dead
/// end that is left in sends the rest anywhere, so the faults themselves do not tell.
fn keeps_dead_ends(runs: &[MazeRun]) -> Option<Mistake> {
    let fits = |order| {
        runs.iter().all(|case| {
            let is_straight = !case.is_solvable() || flaws::finds_without_backing_out(case.maze(), order);
            if is_straight { case.is_right() } else { case.fault().is_some() }
        })
    };
    (tally(runs, |case| case.fault().is_some()) >= FEWEST_CASES && orders().any(fits))
        .then(|| hints::DEAD_ENDS_MARKED.mistake())
}

fn commonest_fault(runs: &[MazeRun]) -> Option<Mistake> {
    // A corner that is only left unmarked looks like a diagonal step, and a dead end left in a list does too.
    let denies_rightly = tally(runs, |case| !case.is_solvable()) >= 2
        && runs.iter().all(|case| case.is_solvable() || case.is_right());
    let has_dead_ends = runs.iter().any(|case| matches!(case.fault(), Some(Fault::DeadEnd(_))));
    let names =
        runs.iter().filter(|case| case.is_solvable() || runs.len() < FEWEST_CASES).filter_map(|case| {
            Some(match case.fault()? {
                Fault::Diagonal(..) | Fault::Wraps(..) if denies_rightly && has_dead_ends => {
                    hints::DEAD_ENDS_MARKED
                }
                Fault::Diagonal(..) | Fault::Wraps(..) if denies_rightly => hints::GAP,
                Fault::Wall(_) | Fault::OffEdge(_) if denies_rightly => return None,
                Fault::Wall(_) => hints::THROUGH_WALL,
                Fault::OffEdge(_) | Fault::Outside => hints::OFF_EDGE,
                Fault::Wraps(..) => hints::WRAPS_EDGE,
                Fault::Diagonal(..) => hints::DIAGONAL,
                Fault::Jump(..) | Fault::Stops(_) if case.is_solvable() => hints::GAP,
                Fault::Revisit(cell) if cell == case.maze().start && !has_dead_ends => hints::NO_VISITED_MARK,
                Fault::DeadEnd(_) | Fault::Tangle | Fault::Revisit(_) | Fault::PastFinish => {
                    hints::DEAD_ENDS_MARKED
                }
                _ => return None,
            })
        });
    let names: Vec<Hint> = names.collect();
    let cases = |name: Hint| names.iter().filter(|&&other| other == name).count();
    let commonest = *names.iter().max_by_key(|&&name| cases(name))?;
    let wrong = tally(runs, |case| case.is_solvable() && case.attempt.ran_to_the_end() && !case.is_right());
    (cases(commonest) * 2 >= wrong).then(|| commonest.mistake())
}
