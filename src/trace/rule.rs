//! Whether a program's recursion does the work, or only stands beside a loop that does.
//!
//! The test is an experiment. A blob counter is run on two grids of one size, the first with a blob of one
//! cell and the second with a blob of ten. A recursive fill makes 4 nested calls and then 40. A function that
//! reads the rows recursively makes 4 and 4, so its calls follow only the size of the input.

use super::pattern::Pattern;
use super::tree::{CallTree, Site};
use crate::text::count;

/// What the recursion is meant to do.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Work {
    /// Search a grid. The contrasts have one size, and the first needs almost no search.
    Search,
    /// Move a tower. The contrasts are a low tower, and one that takes this many moves.
    Moves(usize),
    /// Anything. There are no contrasts, and following the input's length may be just what is asked.
    Unknown,
}

pub struct Evidence<'a> {
    pub work: Work,
    /// Runs on inputs that were made to differ only in the work that they take.
    pub contrasts: &'a [CallTree],
    /// Runs on the exercise's cases.
    pub cases: &'a [CallTree],
}

/// From the least in the student's favour to the most. A text says what was seen, as part of a sentence.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum RecursionFinding {
    NeverNests,
    Decoy(String),
    Unclear(String),
    DoesTheWork,
}

/// The finding for whichever function does best, with that function.
pub fn find<'a>(evidence: &Evidence<'a>) -> (RecursionFinding, Option<&'a Site>) {
    let runs = || evidence.contrasts.iter().chain(evidence.cases);
    let sites = runs().next().map_or(&[][..], |tree| &tree.sites);
    let mut best = (RecursionFinding::NeverNests, None);
    for (index, site) in sites.iter().enumerate() {
        if !runs().any(|tree| tree.nests_at(index)) {
            continue;
        }
        let patterns = |trees: &[CallTree]| trees.iter().map(|tree| Pattern::of(tree, index)).collect();
        let (contrasts, cases): (Vec<Pattern>, Vec<Pattern>) =
            (patterns(evidence.contrasts), patterns(evidence.cases));
        let finding = match (evidence.work, &contrasts[..]) {
            (Work::Search, [easy, harder @ ..]) if !harder.is_empty() => search(site, easy, harder, &cases),
            (Work::Moves(moves), [low, high]) => tower(site, low, high, moves),
            (Work::Unknown, _) => any_work(site, &cases),
            _ => RecursionFinding::Unclear(format!("`{}` calls itself", site.name)),
        };
        if finding > best.0 {
            best = (finding, Some(site));
        }
    }
    best
}

fn search(site: &Site, easy: &Pattern, harder: &[Pattern], cases: &[Pattern]) -> RecursionFinding {
    let name = &site.name;
    let all = || std::iter::once(easy).chain(harder).chain(cases);
    let ever_branches = all().any(|run| run.branches);
    // A fill of both colours visits every cell of any grid, and only the shape of its calls differs.
    if harder.iter().any(|run| run.branches && (run.nested, run.depth) != (easy.nested, easy.depth)) {
        return RecursionFinding::DoesTheWork;
    }
    let busier: Vec<&Pattern> = harder.iter().filter(|run| run.nested > easy.nested).collect();
    if busier.is_empty() {
        let seen = match (easy.nested, harder[0].nested) {
            (_, 0) => format!("`{name}` made no nested call on a grid that needs a long search"),
            (few, other) => format!(
                "`{name}` made {} on a grid that needs almost no search, and {other} on a grid of the same \
                 size that needs much more",
                count(few, "nested call")
            ),
        };
        // It may halve the grid and join the halves, or search only once a loop has found that it is worth
        // it.
        let joins =
            |run: &Pattern| !site.body.is_simple || (run.results != easy.results && !run.only_copies());
        let combines = harder.iter().any(|run| run.branches && joins(run));
        let searches_elsewhere = ever_branches && !easy.branches;
        return if combines || searches_elsewhere {
            RecursionFinding::Unclear(seen)
        } else {
            RecursionFinding::Decoy(seen)
        };
    }
    if all().all(|run| run.only_counts) {
        let seen = format!("`{name}` only counts, one step a call, to an end that is known before it starts");
        return if site.body.is_simple {
            RecursionFinding::Decoy(seen)
        } else {
            RecursionFinding::Unclear(seen)
        };
    }
    if ever_branches || busier.iter().any(|run| run.starts <= 2) {
        return RecursionFinding::DoesTheWork;
    }
    let seen = format!("a loop starts `{name}` again and again, and its calls never branch as a search does");
    let goes_deeper = busier.iter().any(|run| run.depth > easy.depth);
    if goes_deeper { RecursionFinding::Unclear(seen) } else { RecursionFinding::Decoy(seen) }
}

fn tower(site: &Site, low: &Pattern, high: &Pattern, moves: usize) -> RecursionFinding {
    let name = &site.name;
    let calls = count(high.nested, "nested call");
    let seen = format!("`{name}` made {calls} for a tower that takes {moves} moves");
    if high.nested <= low.nested {
        return RecursionFinding::Decoy(format!("{seen}, and {} for a much lower one", low.nested));
    }
    let (body, parameters) = (&site.body, site.parameters.len());
    let is_many = |number: usize| number >= moves / 2;
    let prints_moves = is_many(high.lines_printed());

    let has_call_per_move = !high.branches && high.starts == 1 && high.nested.abs_diff(moves) <= 1;
    let was_given_moves = !high.branches && high.largest_given == moves && body.is_simple;
    if prints_moves && (was_given_moves || (has_call_per_move && body.only_prints)) {
        return RecursionFinding::Decoy(format!(
            "`{name}` only prints a list of moves that was made before it started"
        ));
    }
    let returns_moves = is_many(high.largest_result) && high.largest_result >= 4 * low.largest_result;
    let gathers_moves = high.largest_passed >= moves && !is_many(high.largest_given);
    if returns_moves || gathers_moves {
        return RecursionFinding::DoesTheWork;
    }
    if prints_moves && high.prints.len() > 2 {
        let seen = format!("`{name}` prints one move a call, and may only be reading them from a list");
        return if has_call_per_move {
            RecursionFinding::Unclear(seen)
        } else {
            RecursionFinding::DoesTheWork
        };
    }

    // From here on no move was seen in the calls. They may still have put the moves in a variable.
    let only_computes = RecursionFinding::Decoy(format!("{seen}, but they only work out a number"));
    let makes_no_moves = RecursionFinding::Decoy(format!("{seen}, and the moves are not made in them"));
    let is_formula = body.is_simple && high.returns_numbers && parameters <= 2;
    let has_no_effect = body.is_closed && high.passes_little();
    if high.branches {
        return match (is_formula && parameters <= 1, has_no_effect) {
            (true, _) if body.is_arithmetic || has_no_effect => only_computes,
            (true, _) => RecursionFinding::Unclear(seen),
            (false, true) => makes_no_moves,
            (false, false) => RecursionFinding::DoesTheWork,
        };
    }
    let may_double_moves = body.builds_on_call && !body.is_arithmetic;
    let is_helper = high.starts > 2 && parameters <= 2 && high.returns_numbers;
    let does_too_little = body.is_simple && !is_many(high.nested) && !may_double_moves;
    if is_formula && !may_double_moves {
        only_computes
    } else if has_no_effect || is_helper || does_too_little {
        makes_no_moves
    } else {
        RecursionFinding::Unclear(seen)
    }
}

fn any_work(site: &Site, cases: &[Pattern]) -> RecursionFinding {
    if cases.iter().any(|run| run.nested != cases[0].nested) {
        return RecursionFinding::DoesTheWork;
    }
    let seen = format!("`{}` made {} in every case", site.name, count(cases[0].nested, "nested call"));
    let is_fixed = |run: &Pattern| run.arguments == cases[0].arguments && run.results == cases[0].results;
    if site.body.is_simple && cases[0].only_counts && cases.iter().all(is_fixed) {
        return RecursionFinding::Decoy(format!("{seen}, always with the same values"));
    }
    RecursionFinding::Unclear(seen)
}
