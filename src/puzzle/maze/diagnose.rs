//! The mistakes that a submission's paths and crashes may point to.
//!
//! `name` lists the suspects in order, the likeliest first. A program that claims a path
//! where there is none, and cuts a corner to make it, is named `diagonal` by `unfair_step`.

use super::check::Fault;
use super::flaws::{self, SHY_OF_EDGES, WRAPPING, WRAPPING_BOTH_WAYS};
use super::problem::MazeGrid;
use super::read::{MazeOutput, PathAnswer};
use super::solve::{MazeSearch, Rule};
use crate::model::Mistake;
use crate::puzzle::diagnose::{self, FEWEST_CASES, PuzzleRun, count};
use crate::puzzle::grid::{Cell, SIDES, SIDES_AND_CORNERS, Step, orders, step_name};
use crate::puzzle::mistake::MistakeKind::{self, *};
use crate::puzzle::{Attempt, Promises};
use crate::text::list;

pub struct MazeRun<'a> {
    pub attempt: &'a Attempt<'a>,
    pub output: &'a MazeOutput<'a>,
    pub answer: &'a PathAnswer,
}

impl PuzzleRun for MazeRun<'_> {
    fn attempt(&self) -> &Attempt<'_> {
        self.attempt
    }

    fn has_right_answer(&self) -> bool {
        self.answer.is_right(self.output)
    }
}

impl MazeRun<'_> {
    pub fn fault(&self) -> Option<Fault> {
        match self.answer {
            PathAnswer::Path(route) if self.is_finished() => route.fault,
            _ => None,
        }
    }

    fn maze(&self) -> &MazeGrid {
        &self.output.maze
    }

    pub fn is_solvable(&self) -> bool {
        self.output.fewest_steps.is_some()
    }

    fn denies(&self) -> bool {
        self.is_finished() && matches!(self.answer, PathAnswer::Denial { .. })
    }

    /// Whether it ended without finding a path, whether or not it said so.
    fn gave_up(&self) -> bool {
        self.denies()
            || (self.is_finished() && matches!(self.answer, PathAnswer::BareMaze | PathAnswer::Nothing))
    }

    pub fn claims(&self) -> bool {
        self.is_finished() && matches!(self.answer, PathAnswer::Claim(_))
    }
}

const OFF_EDGE_OR_SPACES: &str = "Your program goes wrong on mazes that have no wall round them. Does your \
    search test all four limits before it uses a row and column, and are the spaces at the ends of a row \
    kept when the maze is read?";

type Suspect<'a> = diagnose::Suspect<'a, MazeRun<'a>>;

pub fn name(runs: &[MazeRun], promises: &Promises) -> Vec<Mistake> {
    if runs.len() < FEWEST_CASES {
        return diagnose::name(runs, &[&|| commonest_fault(runs)]);
    }
    // A program that steps off the edge passes the mazes that are walled in, square or not.
    let size = |run: &MazeRun| {
        let tells = run.is_solvable() && (promises.border || !run.maze().is_walled_in());
        let is_square = run.maze().open.height == run.maze().open.width;
        (if run.passed() { tells } else { is_square || run.fault().is_none() })
            .then(|| run.maze().open.size())
    };
    let mut named = diagnose::name(
        runs,
        &[
            &|| ignores_input(runs),
            &|| never_finds(runs),
            &|| misses_paths(runs),
            &|| crashes_beside_start(runs),
            &|| Suspect::assumes_square(runs, size, 2),
            &|| endless(runs, promises),
            &|| false_claims(runs, promises),
            &|| reenters_start(runs),
            &|| unfair_step(runs),
            &|| off_edge(runs),
            &|| always_succeeds(runs),
            &|| keeps_dead_ends(runs),
            &|| commonest_fault(runs),
        ],
    );
    // Where a space is an open cell, a program that loses a row's outer spaces fails on the same mazes.
    if runs.iter().all(|run| run.attempt.answer.is_none() && run.output.symbols.open == ' ') {
        for mistake in named.iter_mut().filter(|mistake| mistake.name == OffEdge.name()) {
            mistake.hint = OFF_EDGE_OR_SPACES.to_owned();
        }
    }
    named
}

/// A mistake that shows in the paths, with its usual hint.
fn in_paths<'a>(kind: MistakeKind) -> Suspect<'a> {
    let hint = match kind {
        ThroughWall => "Your path goes through walls. Is each cell tested for a wall before it is entered?",
        Gap => {
            "Your path has cells missing. Is every cell on the way recorded, whichever way the search left \
             it?"
        }
        Diagonal => "Your search takes diagonal steps. A step changes the row or the column, never both.",
        DeadEndsMarked => {
            "Cells that your search tried and gave up are still part of your path. What happens to a cell \
             when no direction from it works?"
        }
        WrapsEdge => {
            "Your search runs off one edge of the maze and comes back at the opposite one. Test all four \
             limits, the lower ones too."
        }
        OffEdge => {
            "Your search looks at cells beyond the edge of the maze, which need not have a wall round it. \
             Test all four limits before using a row and column."
        }
        _ => {
            "Your search enters cells that it is already on. Is every cell, the start too, marked before its \
             neighbours are tried, and is that mark tested?"
        }
    };
    let is_at_an_edge =
        move |run: &MazeRun| matches!(kind, OffEdge | WrapsEdge) && !run.maze().is_walled_in();
    let suspect = Suspect::new(kind, hint)
        .answers(move |run| run.fault().is_some() || run.claims() || is_at_an_edge(run));
    // An index that has wrapped can go on to run off the far end.
    suspect.endings(move |run| is_at_an_edge(run) && (run.indexed_out_of_range() || run.hit_a_limit()))
}

fn ignores_input<'a>(runs: &[MazeRun<'a>]) -> Option<Suspect<'a>> {
    let first = &runs[0];
    // One line of several may be a timing.
    let spare = usize::from(first.output.text.lines().count() > 3);
    let is_same = |run: &MazeRun| {
        let differing =
            run.output.text.lines().zip(first.output.text.lines()).filter(|(one, other)| one != other);
        run.attempt.answer.map(|it| &it.value) == first.attempt.answer.map(|it| &it.value)
            && run.output.text.lines().count() == first.output.text.lines().count()
            && differing.count() <= spare
    };
    // A maze of its own may be in symbols of its own.
    let widths: Vec<usize> = first.output.text.lines().map(str::len).collect();
    let shows_one = runs.iter().any(|run| matches!(run.answer, PathAnswer::Path(_)))
        || widths.windows(3).any(|rows| rows[0] > 2 && rows.iter().all(|&width| width == rows[0]))
        || first.output.text.lines().filter(|line| line.contains(first.output.symbols.wall)).count() > 1;
    let hint = "Your program gives the same answer for every maze. Does it solve the maze that it is given?";
    Suspect::same_answer(runs, |run| (shows_one && is_same(run)).then_some(()), hint)
}

fn never_finds<'a>(runs: &[MazeRun]) -> Option<Suspect<'a>> {
    let found_it = count(runs, |run| matches!(run.answer, PathAnswer::Denial { despite_a_path: true, .. }));
    let denied = count(runs, |run| run.is_solvable() && run.denies());
    let hint = if found_it * 2 > denied.max(1) {
        "Your search gets to the finish, but then says that there is no path. Does it stop there, and does \
         each call pass a success back to its caller?"
    } else if denied >= FEWEST_CASES && denied == count(runs, MazeRun::is_solvable) {
        "Your search finds no path in any maze. Follow it on a small one: may it enter the start, does it \
         know the finish when it gets there, and does each call pass a success back to its caller?"
    } else {
        return None;
    };
    Some(Suspect::new(ResultDropped, hint).answers(MazeRun::denies))
}

/// A flawed search that misses exactly the paths that the program missed.
fn misses_paths<'a>(runs: &[MazeRun]) -> Option<Suspect<'a>> {
    let solvable: Vec<&MazeRun> = runs.iter().filter(|run| run.is_solvable() && run.is_finished()).collect();
    let missed = solvable.iter().filter(|run| run.gave_up()).count();
    if missed == 0 || missed == solvable.len() || solvable.len() * 2 < count(runs, MazeRun::is_solvable) {
        return None;
    }
    let fits =
        |finds: &dyn Fn(&MazeGrid) -> bool| solvable.iter().all(|run| finds(run.maze()) != run.gave_up());
    let mut subsets: Vec<Vec<Step>> = some_sides().collect();
    subsets.sort_by_key(|steps| std::cmp::Reverse(steps.len()));
    let drops = |&side: &Step| {
        orders().any(|order| {
            fits(&|maze| MazeSearch::new(maze, &order, MazeGrid::step).finds_despite_dropping(side))
        })
    };
    let suspect = match subsets.iter().find(|steps| fits(&|maze| flaws::finds(maze, steps, MazeGrid::step))) {
        Some(steps) if steps.len() == 1 => Suspect::new(
            ResultDropped,
            "Your search reports a path only if it runs in one direction. Is the result of every call used?",
        ),
        Some(steps) => {
            let never = list(SIDES.into_iter().filter(|step| !steps.contains(step)).map(step_name), "or");
            Suspect::new(
                MissingDirection,
                format!("Your search never goes {never}, or drops what it finds that way."),
            )
        }
        None if let Some(side) = SIDES.into_iter().find(drops).map(step_name) => Suspect::new(
            ResultDropped,
            format!("Your search drops what it finds by going {side}. Is the result of that call used?"),
        ),
        None if SHY_OF_EDGES.into_iter().any(|rule| fits(&|maze| flaws::finds(maze, &SIDES, rule))) => {
            Suspect::new(
                OffEdge,
                "Your search treats the cells along an edge as outside the maze. Check its limits.",
            )
        }
        None if orders().any(|order| fits(&|maze| flaws::finds_without_backing_out(maze, order))) => {
            Suspect::new(
                ResultDropped,
                "Your search gives up as soon as the first direction that it tries fails. A failed call \
                 should lead to the next direction.",
            )
        }
        None => return None,
    };
    Some(suspect.answers(MazeRun::gave_up))
}

/// Each choice of one, two or three sides.
fn some_sides() -> impl Iterator<Item = Vec<Step>> {
    (1..15).map(|bits| (0..4).filter(|bit| bits >> bit & 1 == 1).map(|bit| SIDES[bit]).collect())
}

/// A program that crashes just when the start is on certain edges. Those mazes may all be oblong by chance.
fn crashes_beside_start<'a>(runs: &[MazeRun]) -> Option<Suspect<'a>> {
    let crashed = |run: &MazeRun| !run.is_finished() && !run.hit_a_limit();
    let fits = |sides: Vec<Step>| {
        let is_on_edge =
            |maze: &MazeGrid| sides.iter().any(|&side| maze.open.step(maze.start, side).is_none());
        runs.iter().all(|run| if is_on_edge(run.maze()) { crashed(run) } else { run.passed() })
    };
    (count(runs, crashed) >= 3 && some_sides().any(fits)).then(|| in_paths(OffEdge).endings(crashed))
}

fn endless<'a>(runs: &[MazeRun], promises: &Promises) -> Option<Suspect<'a>> {
    let stopped = count(runs, MazeRun::hit_a_limit);
    let finds_some = runs.iter().any(|run| run.passed() && run.is_solvable());
    if !(runs.iter().any(MazeRun::overflowed) || (finds_some && stopped * 2 > runs.len())) {
        return None;
    }
    // With no wall in the way, only the limits can stop a search.
    let mut walled_in = runs.iter().filter(|run| run.maze().is_walled_in()).peekable();
    if walled_in.peek().is_some() && walled_in.all(MazeRun::passed) {
        // A few such mazes may also be the only ones with a loop, or the largest.
        let open_edged = count(runs, |run| !run.maze().is_walled_in());
        return (stopped * 3 > open_edged).then(|| in_paths(OffEdge));
    }
    if stopped < runs.len() {
        return Some(in_paths(NoVisitedMark).answers(|_| false).endings(MazeRun::hit_a_limit));
    }
    // Promises may leave no case that a search with a base case but no marks would finish.
    let tells_apart = |order| runs.iter().any(|run| flaws::ends_without_marking(run.maze(), order));
    let hint = "Your search never stops. Which cells should make it return at once, and does each call move \
                to another cell?";
    (*promises == Promises::NONE || orders().all(tells_apart)).then(|| Suspect::endless(NoBaseCase, hint))
}

/// A program that indexes out of range, but never in a maze that has a wall round it.
fn off_edge<'a>(runs: &[MazeRun]) -> Option<Suspect<'a>> {
    let is_safe_inside = runs.iter().all(|run| !run.indexed_out_of_range() || !run.maze().is_walled_in());
    (is_safe_inside && runs.iter().any(MazeRun::indexed_out_of_range))
        .then(|| in_paths(OffEdge).answers(|_| false))
}

/// Where only a yes or a no is given: a flawed search that says yes to exactly the same mazes.
fn false_claims<'a>(runs: &[MazeRun], promises: &Promises) -> Option<Suspect<'a>> {
    let answered: Vec<&MazeRun> = runs.iter().filter(|run| run.claims() || run.denies()).collect();
    let false_claims = count(runs, |run| run.claims() && !run.is_solvable());
    if !promises.only_existence || false_claims == 0 {
        return None;
    }
    if answered.iter().all(|run| run.claims()) && false_claims >= 2 {
        let hint = "Your search reports a path in every maze, even where there is none. Does it stop at a \
                    wall, and does each call use what the calls that it makes return?";
        return Some(Suspect::new(ResultDropped, hint).answers(MazeRun::claims));
    }
    let fits = |steps: &[Step], rule: Rule| {
        answered.iter().all(|run| flaws::finds(run.maze(), steps, rule) == run.claims())
    };
    let takes = |&corner: &Step| fits(&[&SIDES[..], &[corner]].concat(), MazeGrid::step);
    let is_diagonal = SIDES_AND_CORNERS[4..].iter().any(takes) || fits(&SIDES_AND_CORNERS, MazeGrid::step);
    let wraps = WRAPPING.into_iter().chain(WRAPPING_BOTH_WAYS).any(|rule| fits(&SIDES, rule));
    (is_diagonal != wraps).then(|| in_paths(if wraps { WrapsEdge } else { Diagonal }))
}

/// A program whose marks are those of a search that never marks the start. They look like a dead end that was
/// left marked, but the search never gave those cells up.
fn reenters_start<'a>(runs: &[MazeRun]) -> Option<Suspect<'a>> {
    let mut faulty: Vec<(&MazeGrid, Vec<Cell>)> = Vec::new();
    for run in runs.iter().filter(|run| run.fault().is_some()) {
        let PathAnswer::Path(route) = run.answer else { continue };
        let mut marked = route.cells.clone();
        marked.retain(|&cell| !run.maze().is_end(cell));
        marked.sort_unstable();
        faulty.push((run.maze(), marked));
    }
    let explained_by = |search: fn(&MazeGrid, [Step; 4]) -> Option<Vec<Cell>>| {
        count(&faulty, |(maze, marked)| orders().any(|order| search(maze, order).as_ref() == Some(marked)))
    };
    let explained = explained_by(flaws::marks_with_start_unmarked);
    let hint = "Your search steps back onto the start and sets out again, so its first try stays in your \
                path. What keeps it from entering the start a second time?";
    (explained * 2 > faulty.len() && explained > explained_by(flaws::marks_never_removed))
        .then(|| Suspect::new(NoVisitedMark, hint).answers(|run| run.fault().is_some()))
}

/// The mazes that have no path show best which rule a search breaks.
fn unfair_step<'a>(runs: &[MazeRun]) -> Option<Suspect<'a>> {
    let pathless = || runs.iter().filter(|run| !run.is_solvable());
    let claims = |test: fn(Fault) -> bool| pathless().any(|run| run.fault().is_some_and(test));
    let faults = |test: fn(Fault) -> bool| count(runs, |run| run.fault().is_some_and(test));
    let is_broken =
        |fault| matches!(fault, Fault::Stops(_) | Fault::Jump(..) | Fault::OffEdge(_) | Fault::Wall(_));
    let wraps = |fault| matches!(fault, Fault::Wraps(..));
    let is_diagonal = |fault| matches!(fault, Fault::Diagonal(..));
    let walled_in = || runs.iter().filter(|run| run.maze().is_walled_in());
    let kind = if walled_in().count() >= 2
        && walled_in().all(MazeRun::passed)
        && !pathless().all(MazeRun::passed)
    {
        if faults(is_broken) > faults(wraps) / 2 { Some(OffEdge) } else { claims(wraps).then_some(WrapsEdge) }
    } else if !pathless().any(MazeRun::denies) {
        let all_claimed = pathless().all(|run| run.fault().is_some()) && pathless().count() >= 2;
        let arrives = |run: &MazeRun| matches!(run.answer, PathAnswer::Path(route) if route.complete);
        let broken = count(runs, |run| run.is_solvable() && run.fault().is_some_and(is_broken));
        (all_claimed && broken >= 2 && pathless().any(arrives)).then_some(ThroughWall)
    } else if claims(|fault| matches!(fault, Fault::Wall(_))) && faults(is_diagonal) == 0 {
        Some(ThroughWall)
    } else {
        claims(is_diagonal).then_some(Diagonal)
    };
    kind.map(in_paths)
}

/// A search that reports success whatever its calls return.
fn always_succeeds<'a>(runs: &[MazeRun]) -> Option<Suspect<'a>> {
    let falls_short = |run: &MazeRun| run.is_solvable() && matches!(run.fault(), Some(Fault::Stops(_)));
    let fits = count(runs, |run| !run.is_solvable() && !run.gave_up()) >= 2
        && runs.iter().all(|run| !run.denies() && (run.is_solvable() || !run.gave_up()))
        && runs.iter().any(|run| run.is_solvable() && run.passed())
        && count(runs, falls_short) >= 2;
    let hint = "Your search reports a path even where there is none. Does each call use what the calls that \
                it makes return?";
    fits.then(|| Suspect::new(ResultDropped, hint))
}

/// A program whose path is right just when its search never has to back out. In a list of moves, a dead
/// end that is left in sends the rest anywhere, so the faults themselves do not tell.
fn keeps_dead_ends<'a>(runs: &[MazeRun]) -> Option<Suspect<'a>> {
    let fits = |order| {
        runs.iter().all(|run| {
            let is_straight = !run.is_solvable() || flaws::finds_without_backing_out(run.maze(), order);
            if is_straight { run.passed() } else { run.fault().is_some() }
        })
    };
    (count(runs, |run| run.fault().is_some()) >= FEWEST_CASES && orders().any(fits))
        .then(|| in_paths(DeadEndsMarked))
}

fn commonest_fault<'a>(runs: &[MazeRun]) -> Option<Suspect<'a>> {
    // A corner that is only left unmarked looks like a diagonal step, and a dead end left in a list does too.
    let denies_rightly = count(runs, |run| !run.is_solvable()) >= 2
        && runs.iter().all(|run| run.is_solvable() || run.passed());
    let has_dead_ends = runs.iter().any(|run| matches!(run.fault(), Some(Fault::DeadEnd(_))));
    let shown = move |run: &MazeRun| match run.fault()? {
        Fault::Diagonal(..) | Fault::Wraps(..) if denies_rightly => {
            Some(if has_dead_ends { DeadEndsMarked } else { Gap })
        }
        Fault::Wall(_) | Fault::OffEdge(_) if denies_rightly => None,
        Fault::Wall(_) => Some(ThroughWall),
        Fault::OffEdge(_) | Fault::Outside => Some(OffEdge),
        Fault::Wraps(..) => Some(WrapsEdge),
        Fault::Diagonal(..) => Some(Diagonal),
        Fault::Jump(..) | Fault::Stops(_) => run.is_solvable().then_some(Gap),
        Fault::Revisit(cell) if cell == run.maze().start && !has_dead_ends => Some(NoVisitedMark),
        Fault::DeadEnd(_) | Fault::Tangle | Fault::Revisit(_) | Fault::PastFinish => Some(DeadEndsMarked),
        _ => None,
    };
    let kind =
        runs.iter().filter_map(shown).max_by_key(|&kind| count(runs, |run| shown(run) == Some(kind)))?;
    Some(in_paths(kind).answers(move |run| shown(run) == Some(kind)))
}
