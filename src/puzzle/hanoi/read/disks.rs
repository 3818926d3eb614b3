//! Which number in a move, if any, is the disk's, as against a step, a depth or a total.

use std::ops::Range;

use super::choice::Choice;
use super::sample::Sample;
use super::tokens::PackedToken;
use super::words::{self, Sense};
use crate::puzzle::hanoi::check::Towers;

/// How many tokens from the pegs a disk's number may stand.
const REACH: usize = 16;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum DiskPosition {
    /// The nearest number after a word for "disk", on this side of the pegs.
    Before,
    Between,
    After,
    /// The same, on the line above.
    Above,
    /// A bare number, this many tokens from the first peg.
    Offset(isize),
}

#[derive(Debug, Clone)]
pub struct DiskSlot {
    place: DiskPosition,
    /// The program's words for "disk".
    labels: Vec<PackedToken>,
}

impl DiskSlot {
    /// The disk named by the move whose pegs are the first and last of `pegs`. No other move lies after `floor`.
    pub fn read(&self, tokens: &[PackedToken], pegs: Range<usize>, floor: usize) -> Option<u32> {
        let on_line = |&at: &usize| tokens.get(at).is_some_and(|&token| token != PackedToken::LINE_END);
        let labelled = |at: usize| tokens[at].number().filter(|_| self.is_labelled(tokens, at));
        let mut leftwards = (floor.max(pegs.start.saturating_sub(REACH))..pegs.start).rev();
        match self.place {
            DiskPosition::Before => leftwards.take_while(on_line).find_map(labelled),
            DiskPosition::Between => (pegs.start + 1..pegs.end - 1).find_map(labelled),
            DiskPosition::After => (pegs.end..pegs.end + REACH).take_while(on_line).find_map(labelled),
            DiskPosition::Above => leftwards
                .find(|at| !on_line(at))
                .and_then(|_| leftwards.take_while(on_line).find_map(labelled)),
            DiskPosition::Offset(offset) => {
                let at = pegs.start.checked_add_signed(offset).filter(|&at| at >= floor)?;
                let is_beside = (at..pegs.start).chain(pegs.end..at).all(|at| on_line(&at));
                tokens.get(at)?.number().filter(|_| is_beside)
            }
        }
    }

    fn is_labelled(&self, tokens: &[PackedToken], at: usize) -> bool {
        let joins = |token: PackedToken| match token.as_mark() {
            Some(mark) => "#:=-_.([<{'\"°№：【".contains(mark),
            None => words::means(token, Sense::Filler),
        };
        let mut lead = tokens[..at].iter().rev().take(5);
        lead.find(|&token| self.labels.contains(token) || !joins(*token))
            .is_some_and(|token| self.labels.contains(token))
    }
}

/// One use of a wording in the sample.
struct Use {
    pegs: Range<usize>,
    floor: usize,
    excerpt: usize,
    /// The disk that it really moves, while the moves are legal.
    moved: Option<u32>,
}

/// Where wording number `wording` of the choice names its disk.
pub fn find(choice: &Choice, wording: usize, sample: &Sample) -> Option<DiskSlot> {
    let uses = uses(choice, wording, sample);
    let mut labels: Vec<PackedToken> =
        sample.tokens.iter().copied().filter(|&token| words::means(token, Sense::Disk)).collect();
    labels.sort_unstable();
    labels.dedup();
    let column = |place: DiskPosition| {
        let slot = DiskSlot { place, labels: labels.clone() };
        let values: Vec<_> = uses
            .iter()
            .filter_map(|u| Some((u, slot.read(&sample.tokens, u.pegs.clone(), u.floor)?)))
            .collect();
        (values.len() * 3 > uses.len()).then_some((slot, values))
    };
    let is_true =
        |values: &[(&Use, u32)]| values.iter().all(|(u, value)| u.moved.is_none_or(|disk| disk == *value));

    let last = uses.last()?;
    let has_verb = |tokens: &[PackedToken]| tokens.iter().any(|&token| words::means(token, Sense::Move));
    let words_in = |tokens: &[PackedToken]| tokens.iter().filter(|token| token.is_word()).count();
    let lead = sample.lead(last.pegs.start, REACH);
    let above = sample.lead(last.pegs.start - lead.len() - 1, REACH);
    let goes_on = !has_verb(lead)
        && (has_verb(above)
            || !choice.wordings[wording].is_on_one_line() && above.len() <= 7 && words_in(above) == 1);
    let sides = [DiskPosition::Before, DiskPosition::Between, DiskPosition::After]
        .into_iter()
        .chain(goes_on.then_some(DiskPosition::Above));
    let mut labelled: Vec<_> = sides.filter_map(column).collect();
    // In "disk 1 from A to C, onto disk 2" only the first is the one that moves.
    labelled.sort_by_key(|(_, values)| (uses.len() - values.len(), !is_true(values)));
    if let Some((slot, _)) = labelled.into_iter().next() {
        return Some(slot);
    }

    let span = choice.wordings[wording].span() as isize;
    let offsets = (1..=REACH as isize).map(|back| -back).chain((1..span).chain(span + 1..span + 8));
    let mut bare: Vec<_> = offsets.map(DiskPosition::Offset).filter_map(column).collect();
    bare.retain(|(_, values)| values.len() * 10 >= uses.len() * 9 && !is_counter(values));
    let right =
        bare.iter().position(|(_, values)| is_true(values) && values.iter().any(|(u, _)| u.moved > Some(1)));
    let index =
        right.or_else(|| bare.iter().position(|(slot, values)| is_wrong_disk(slot.place, values, sample)))?;
    Some(bare.swap_remove(index).0)
}

fn uses(choice: &Choice, wording: usize, sample: &Sample) -> Vec<Use> {
    let mut uses = Vec::new();
    for (excerpt, hits) in choice.hits.iter().enumerate() {
        let (disks, mut floor) = (sample.excerpts[excerpt].disks, 0);
        let mut towers = hits.first().map(|hit| Towers::new(disks, hit.step.from));
        for hit in hits {
            let is_in_order = sample.excerpts[excerpt].cut.is_none_or(|cut| hit.at < cut);
            let moved =
                towers.as_mut().filter(|_| is_in_order).and_then(|towers| towers.play(&hit.step).ok());
            towers = moved.and(towers);
            let pegs = hit.at..hit.at + choice.wordings[hit.wording].span() + 1;
            let floor = std::mem::replace(&mut floor, pegs.end);
            uses.extend((hit.wording == wording).then_some(Use { pegs, floor, excerpt, moved }));
        }
    }
    uses
}

/// Whether the numbers only ever rise or only ever fall. Too few to tell count as such.
fn is_counter(values: &[(&Use, u32)]) -> bool {
    let steps = values
        .windows(2)
        .filter(|pair| pair[0].0.excerpt == pair[1].0.excerpt)
        .map(|pair| pair[0].1.cmp(&pair[1].1));
    steps.clone().all(std::cmp::Ordering::is_lt) || steps.clone().all(std::cmp::Ordering::is_gt)
}

/// Whether a bare number that is not the moving disk's is still meant to be. It must be a slip that students
/// make, since a depth or a height is no reason to lose marks.
fn is_wrong_disk(place: DiskPosition, values: &[(&Use, u32)], sample: &Sample) -> bool {
    let (DiskPosition::Offset(offset), Some((last, _))) = (place, values.last()) else { return false };
    let at = last.pegs.start.saturating_add_signed(offset);
    let (previous, next) = (sample.tokens[at - 1], sample.tokens[at + 1]);
    let label = sample.lead(at, 3).iter().rfind(|token| token.as_mark().is_none_or(|mark| mark == '/'));
    if label.is_some_and(|&label| words::means(label, Sense::Tally) || label == PackedToken::mark('/')) {
        return false;
    }
    let all = |due: &dyn Fn(&Use, u32) -> u32| {
        values.iter().all(|(u, value)| u.moved.is_none_or(|disk| due(u, disk) == *value))
    };
    if values.iter().filter(|(u, _)| u.moved > Some(1)).count() >= 3
        && (all(&|_, disk| disk - 1) || all(&|_, disk| disk + 1))
    {
        return true;
    }
    // "Move 1 disk" is an amount, and "1." or "1:" is a step.
    let following = sample.tokens[at + 1..].iter().take(3);
    let is_amount = following
        .into_iter()
        .any(|&token| words::means(token, Sense::Disk) || words::means(token, Sense::Disks));
    if offset > 0 || is_amount || matches!(next.as_mark(), Some('.' | ':' | ')' | ']')) {
        return false;
    }
    let always_one = values.iter().all(|(_, value)| *value == 1);
    always_one || (words::means(previous, Sense::Move) && words::means(next, Sense::From))
}
