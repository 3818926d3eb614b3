//! Choosing the wordings that are the program's moves, as against its headings, traces and pictures.
//! The choice is blind to which peg is which: that follows from their names.

use super::pegs;
use super::sample::{Excerpt, Sample};
use super::tokens::PackedToken;
use super::wording::{Usage, Wording};
use crate::puzzle::hanoi::check::{self, Move, Replay};
use crate::puzzle::hanoi::problem::NO_PEG;

/// Bounds the work on an output that is all noise.
const MOST_UNIONS: usize = 2_000;

/// A move in the sample.
#[derive(Clone, Copy)]
pub struct Hit {
    /// Where its first peg stands.
    pub at: usize,
    /// Which of the choice's wordings it has.
    pub wording: usize,
    /// With its pegs numbered as in `Choice::names`.
    pub step: Move,
}

pub struct Choice {
    pub wordings: Vec<Wording>,
    /// The three commonest peg names, or fewer.
    pub names: Vec<PackedToken>,
    /// For each excerpt.
    pub hits: Vec<Vec<Hit>>,
    /// How many lines usually lie from one move to the next.
    pub usual_gap: u32,
    pub merit: Merit,
}

/// How well a choice explains the sample. Earlier fields outweigh later ones.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Merit {
    /// It moves every tower of two disks or more, which does not happen by chance.
    pub moves_towers: bool,
    /// If so, how many it moves with no part of the output set aside.
    moves_whole: usize,
    /// It goes between three names at most.
    pub plausible: bool,
    /// It comes more than once in an output.
    recurs: bool,
    /// Its names are a known family, or words such as `source`.
    well_known: bool,
    /// Nearly every move is between two of the three names, and neither end is just a word of the sentence.
    sound: bool,
    on_one_line: bool,
    /// It is not like `hanoi(3, A, C, B)`.
    no_trace: bool,
    directed: bool,
    uses_three_pegs: bool,
    familiarity: u8,
    right_lengths: bool,
    legal_moves: usize,
    legal_outputs: usize,
    moves: usize,
    closeness: std::cmp::Reverse<usize>,
    last_place: usize,
}

impl Choice {
    pub fn of(usages: &[&Usage], sample: &Sample, configured: &[PackedToken; 3]) -> Self {
        let mut places: Vec<(usize, usize)> = usages
            .iter()
            .enumerate()
            .flat_map(|(index, usage)| usage.places.iter().map(move |&at| (at, index)))
            .collect();
        places.sort_unstable();
        places.dedup_by(|next, last| next.0 <= last.0 + usages[last.1].wording.span());
        let ends = |&(at, index): &(usize, usize)| usages[index].wording.pegs(&sample.tokens, at);
        let names = commonest(places.iter().flat_map(ends));
        let mut hits = vec![Vec::new(); sample.excerpts.len()];
        for place @ &(at, wording) in &places {
            let [from, to] = ends(place).map(|name| pegs::number(&names, name));
            hits[sample.excerpt_of(at)].push(Hit {
                at,
                wording,
                step: Move { from, to, disk: None, line: sample.lines[at] },
            });
        }
        let mut gaps: Vec<u32> =
            hits.iter().flat_map(|hits| hits.windows(2)).map(|h| h[1].step.line - h[0].step.line).collect();
        gaps.sort_unstable();
        // One gap alone may be the one between two runs.
        let usual_gap = if gaps.len() > 1 { gaps[(gaps.len() - 1) / 2] } else { 1 };
        let wordings = usages.iter().map(|usage| usage.wording.clone()).collect();
        let mut choice = Self { wordings, names, hits, usual_gap, merit: Merit::default() };
        choice.merit = choice.weigh(sample, pegs::familiarity(&choice.names, configured, sample));
        choice
    }

    pub fn steps(&self, excerpt: usize) -> Vec<Move> {
        self.hits[excerpt].iter().map(|hit| hit.step).collect()
    }

    fn weigh(&self, sample: &Sample, familiarity: u8) -> Merit {
        let all = || self.hits.iter().flatten();
        let moves = all().count();
        let sound = all()
            .filter(|hit| hit.step.from.max(hit.step.to) != NO_PEG && hit.step.from != hit.step.to)
            .count();
        let directed = self.wordings.iter().all(|wording| wording.directed) && familiarity > 0;
        let is_peg = |end: fn(&Move) -> u8| {
            let first = all().next().map(|hit| end(&hit.step));
            let name = first.and_then(|peg| self.names.get(usize::from(peg)));
            moves == 1
                || all().any(|hit| Some(end(&hit.step)) != first)
                || name.is_some_and(|&name| pegs::is_usual(name))
        };
        let mut merit = Merit {
            plausible: familiarity > 0 && if directed { sound * 3 >= moves } else { sound * 10 >= moves * 9 },
            sound: sound * 10 >= moves * 9 && is_peg(|step| step.from) && is_peg(|step| step.to),
            right_lengths: true,
            well_known: familiarity >= 2,
            no_trace: all().filter(|hit| is_in_call(sample.lead(hit.at, 12))).count() * 4 <= moves,
            recurs: self.hits.iter().any(|hits| hits.len() > 1)
                && sample.excerpts.iter().any(|e| e.disks > 1),
            directed,
            on_one_line: self.wordings.iter().all(Wording::is_on_one_line),
            uses_three_pegs: self.names.len() == 3 && sample.excerpts.iter().any(|excerpt| excerpt.disks > 1),
            familiarity,
            moves,
            closeness: std::cmp::Reverse(self.wordings.iter().map(Wording::span).sum()),
            last_place: all().last().map_or(0, |hit| hit.at),
            ..Merit::default()
        };
        let (mut tall, mut moved, mut whole) = (0, 0, 0);
        for (index, excerpt) in sample.excerpts.iter().enumerate() {
            let (steps, disks) = (self.steps(index), excerpt.disks);
            let is_whole = match excerpt.cut {
                Some(cut) => {
                    has_best_ends(excerpt, &steps, self.hits[index].partition_point(|hit| hit.at < cut))
                }
                None => check::moves_a_tower(disks, &steps),
            };
            let is_moved =
                is_whole || check::moves_a_tower(disks, check::last_run(disks, &steps, self.usual_gap));
            tall += usize::from(disks > 1);
            moved += usize::from(disks > 1 && is_moved);
            whole += usize::from(is_whole);
            merit.right_lengths &= steps.len() == check::fewest_moves(disks);
            let legal = steps.first().map_or(0, |first| Replay::of(disks, first.from, &steps).legal);
            merit.legal_moves += legal;
            merit.legal_outputs += usize::from(legal > 0 && legal == steps.len());
        }
        if tall > 0 && moved == tall {
            (merit.moves_towers, merit.moves_whole, merit.plausible) = (true, whole, true);
        }
        merit
    }
}

/// The best choice: one wording, or two or three together, as when the base case has its own.
pub fn best(usages: &[Usage], sample: &Sample, configured: &[PackedToken; 3]) -> Option<Choice> {
    let choose = |parts: &[&Usage]| Choice::of(parts, sample, configured);
    let mut singles: Vec<(Choice, &Usage)> = usages.iter().map(|usage| (choose(&[usage]), usage)).collect();
    singles.retain(|(choice, _)| choice.merit.plausible);
    singles.sort_by_key(|(choice, _)| std::cmp::Reverse(choice.merit));
    let mut unions = Vec::new();
    if singles.first()?.0.merit.moves_whole < sample.excerpts.len() {
        let due = sample.excerpts.iter().map(|e| check::fewest_moves(e.disks)).fold(0, usize::saturating_add);
        let moves = |index: usize| singles[index].0.merit.moves;
        let union = |parts: &[usize]| {
            let union = choose(&parts.iter().map(|&index| singles[index].1).collect::<Vec<_>>());
            let are_moves = union.merit.directed && parts.iter().all(|&index| singles[index].0.merit.sound);
            (union.merit.moves_towers || are_moves).then_some(union)
        };
        let likely = singles.len().min(32);
        for (one, two) in (0..likely).flat_map(|one| (one + 1..singles.len()).map(move |two| (one, two))) {
            // The count proves nothing if the output is cut or not the shortest, so the likeliest are all tried.
            if moves(one) + moves(two) == due || two < 8 {
                unions.push(union(&[one, two]));
            }
            let thirds = (two + 1..likely).filter(|&three| moves(one) + moves(two) + moves(three) == due);
            unions.extend(thirds.map(|three| union(&[one, two, three])));
            if unions.len() > MOST_UNIONS {
                break;
            }
        }
    }

    let candidates =
        unions.into_iter().flatten().chain(singles.into_iter().take(1).map(|(choice, _)| choice));
    candidates.max_by_key(|choice| choice.merit)
}

fn is_in_call(lead: &[PackedToken]) -> bool {
    let bracket = lead.iter().rposition(|token| matches!(token.as_mark(), Some('(' | ')')));
    bracket.is_some_and(|at| lead[at] == PackedToken::mark('(') && at > 0 && lead[at - 1].is_word())
}

fn commonest(names: impl Iterator<Item = PackedToken>) -> Vec<PackedToken> {
    let mut names: Vec<PackedToken> = names.collect();
    names.sort_unstable();
    let mut groups: Vec<&[PackedToken]> = names.chunk_by(|one, next| one == next).collect();
    groups.sort_by_key(|group| std::cmp::Reverse(group.len()));
    groups.iter().take(3).map(|group| group[0]).collect()
}

/// Whether the first `head` steps open the shortest solution and the others close it.
fn has_best_ends(excerpt: &Excerpt, steps: &[Move], head: usize) -> bool {
    let fewest = check::fewest_moves(excerpt.disks);
    let numbers =
        (1..=head).chain((0..steps.len() - head).rev().map(|left| fewest.saturating_sub(left).max(1)));
    let orders = [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];
    head >= 3
        && steps.len() <= fewest
        && orders.iter().any(|order: &[u8; 3]| {
            let best = |number: usize| {
                check::best_move(excerpt.disks, number as u64).map(|peg| order[usize::from(peg)])
            };
            steps.iter().zip(numbers.clone()).all(|(step, number)| [step.from, step.to] == best(number))
        })
}
