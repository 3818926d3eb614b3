//! Which part of a grid puzzle's case each parameter and global takes.
//!
//! Each receiver is scored for each role, by its type, its name and its use, and the best few ways to share
//! the roles out are kept. In `bool go(string m[], int h, int w, int r, int c)`, `m` has rows, `h` and `w`
//! are named as sizes, and `r` and `c` are indices that are stepped. So the call is
//! `go(grid, rows, cols, start_row, start_col)`.

use super::names::{FILE, GRID};
use super::receiver::Receiver;
use crate::contract::{Operand, Role, Target, Type};

/// A role for each receiver. `None` leaves a global alone, or an optional parameter out.
pub type Sharing = Vec<Option<Operand>>;

/// How many unfinished ways are carried from one receiver to the next.
const CARRIED: usize = 60;
const KEPT: usize = 3;
/// A way that scores this much less than the best is not worth a trial.
const MARGIN: i32 = 3;
/// A global is set only on better evidence than this.
const LEFT_ALONE: i32 = 4;

const VISITED: &str = "visited seen vis used checked marked explored visit visitado visitados tried";
const SOLUTION: &str = "sol solution path route result res out output ans answer trail moves steps correct";

/// The likeliest ways first. `first_index` is 0, or 1 in MATLAB.
pub fn share_out(receivers: &[Receiver], roles: &[Role], first_index: usize) -> Vec<Sharing> {
    let mut ways: Vec<(i32, Sharing)> = vec![(0, Vec::new())];
    for receiver in receivers {
        let options = options(receiver, roles, first_index);
        let mut longer = Vec::new();
        for (score, way) in &ways {
            for (merit, operand) in &options {
                let role = operand.as_ref().and_then(Operand::role);
                if let Some(bonus) = role.map_or(Some(0), |role| fit_after(role, way, receivers)) {
                    longer.push((
                        score + merit + bonus,
                        [way.as_slice(), std::slice::from_ref(operand)].concat(),
                    ));
                }
            }
        }
        longer.sort_by_key(|(score, _)| -score);
        longer.truncate(CARRIED);
        ways = longer;
    }
    ways.retain(|(_, way)| is_complete(way));
    let best = ways.first().map_or(0, |(score, _)| *score);
    ways.into_iter().filter(|(score, _)| best - score <= MARGIN).take(KEPT).map(|(_, way)| way).collect()
}

/// What a receiver could be given, each with its score.
fn options(receiver: &Receiver, roles: &[Role], first_index: usize) -> Vec<(i32, Option<Operand>)> {
    let mut options = Vec::new();
    for &role in roles {
        options.extend(score(receiver, role).map(|score| (score, Some(Operand::Role(role)))));
    }
    let is_position = receiver.usage.index_place().is_some();
    if receiver.target == Target::Global {
        options.retain(|(score, _)| *score > LEFT_ALONE);
        options.push((LEFT_ALONE, None));
    } else if let Some(value) = receiver.demo_value.clone().filter(|_| receiver.is_optional && !is_position) {
        options.push((2, Some(Operand::Literal(value))));
    } else if receiver.is_optional {
        options.push((if receiver.is_scalar() { 2 } else { 8 }, None));
    } else if let Some(value) = receiver.filler(if receiver.axis.is_some() { first_index } else { 0 }) {
        // Only a Sudoku's search starts at a place that is no part of the case.
        let is_sudoku = !roles.contains(&Role::Start) && !roles.contains(&Role::Connectivity);
        if !is_position || is_sudoku {
            options.push((1, Some(Operand::Literal(value))));
        }
    }
    options
}

/// `None` if the receiver cannot have this role.
fn score(receiver: &Receiver, role: Role) -> Option<i32> {
    let points = |evidence: &[(bool, i32)]| -> i32 {
        evidence.iter().filter(|(holds, _)| *holds).map(|(_, points)| points).sum()
    };
    let Receiver { name, usage, kind, .. } = receiver;
    let holds_flags = *kind.leaf() == Type::Bool;
    let may_have_rows = receiver.has_rows() || (receiver.is_untyped() && !receiver.is_filled());
    let is_position = usage.index_place().is_some() || usage.is_stepped;
    let on_axis = |axis: usize| receiver.is_scalar() && receiver.axis.is_none_or(|own| own == axis);
    let is_pair = match kind {
        Type::Any => usage.depth < 2 && !receiver.is_filled() && receiver.axis.is_none(),
        Type::Tuple(_) | Type::Record(..) => true,
        // `dx` and `dy` are lists of steps.
        _ => kind.depth() == 1 && *kind != Type::Text && !receiver.is_filled() && name.axis().is_none(),
    };
    let as_pair = points(&[(usage.is_unpacked || usage.depth == 1 || !receiver.is_untyped(), 3)]);
    let as_start = points(&[(name.is_start(), 4), (name.is_end(), -4), (name.is_size(), -2)]);
    let as_end = points(&[(name.is_end(), 6), (name.is_start(), -4), (name.is_size(), -2)]);

    let (is_possible, score) = match role {
        Role::Grid => (
            may_have_rows,
            points(&[
                (receiver.has_rows(), 6),
                (name.has(GRID), 3),
                (name.has(VISITED) || name.has(SOLUTION), -5),
            ]) - points(&[(holds_flags, 2), (receiver.is_filled(), 4), (is_position, 5)]),
        ),
        Role::Cells => (kind.depth() == 1 || usage.depth == 1, points(&[(true, 2), (name.has(GRID), 3)])),
        Role::Visited => (
            may_have_rows && (holds_flags || name.has(VISITED)),
            points(&[(receiver.has_rows(), 4), (name.has(VISITED), 3), (holds_flags, 2)]),
        ),
        Role::Blank => (receiver.has_rows(), points(&[(true, 4), (name.has(SOLUTION), 3)])),
        Role::List => (
            receiver.is_filled() || (!receiver.has_rows() && (name.has(SOLUTION) || name.has(VISITED))),
            points(&[(true, 3), (receiver.is_filled(), 2), (name.has(SOLUTION), 2), (!usage.is_used, -2)]),
        ),
        Role::Rows | Role::Cols => (
            // A size is an index too, in `m[rows - 1][cols - 1]`.
            on_axis(usize::from(role == Role::Cols)) && (usage.index_place().is_none() || name.is_size()),
            points(&[(name.is_size(), 5), (usage.is_bound, 2), (is_position, -3), (name.is_end(), -2)]),
        ),
        Role::StartRow | Role::StartCol => {
            (on_axis(usize::from(role == Role::StartCol)), as_start + points(&[(true, 1), (is_position, 3)]))
        }
        Role::EndRow | Role::EndCol => (
            on_axis(usize::from(role == Role::EndCol)),
            as_end + points(&[(usage.is_tested_for_equality, 2), (usage.is_stepped, -2)]),
        ),
        Role::Start => (is_pair, as_start + as_pair),
        Role::End => {
            (is_pair, as_end + as_pair - 1 + points(&[(usage.is_tested_for_equality && usage.depth == 0, 3)]))
        }
        Role::Connectivity => (name.has("connectivity conn neighbours neighbors") && receiver.is_scalar(), 5),
        Role::File => (name.has(FILE) && (receiver.is_untyped() || kind.depth() == 1), 6),
        Role::Disks | Role::From | Role::Via | Role::To | Role::Towers => (false, 0),
    };
    (is_possible && score >= 0).then_some(score)
}

/// What it adds to give `role` to the receiver after those of `way`. `None` if another has it already.
fn fit_after(role: Role, way: &Sharing, receivers: &[Receiver]) -> Option<i32> {
    let target = receivers[way.len()].target;
    let beside = way.iter().zip(receivers).filter(|(_, receiver)| receiver.target == target);
    let taken: Vec<Role> = beside.filter_map(|(operand, _)| operand.as_ref()?.role()).collect();
    let same_as = |one: Role| match one {
        Role::Cells | Role::File => Role::Grid,
        Role::Start => Role::StartRow,
        Role::End => Role::EndRow,
        other => other,
    };
    // A function may fill two lists, such as its path and the cells that it has seen.
    if role != Role::List && taken.iter().any(|&other| same_as(other) == same_as(role)) {
        return None;
    }
    let follows_its_row =
        ROW_AND_COLUMN.iter().any(|&[row, column]| role == column && taken.last() == Some(&row));
    Some(i32::from(follows_its_row))
}

const ROW_AND_COLUMN: [[Role; 2]; 3] =
    [[Role::Rows, Role::Cols], [Role::StartRow, Role::StartCol], [Role::EndRow, Role::EndCol]];

/// Whether the case gets in, and no position lacks its row or its column.
fn is_complete(way: &Sharing) -> bool {
    let has = |role: Role| way.contains(&Some(Operand::Role(role)));
    let are_paired = ROW_AND_COLUMN[1..].iter().all(|&[row, column]| has(row) == has(column));
    (has(Role::Grid) || has(Role::Cells) || has(Role::File))
        && are_paired
        && (has(Role::Rows) || !has(Role::Cols))
}
