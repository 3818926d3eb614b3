//! The ways in which a program might word a move. Each starts as two places that could hold pegs, with what
//! stands between them. It then grows to each side for as long as that sets some of its uses apart from the
//! others, as a heading's "Moving 3 disks from A to C" is set apart from "Move disk 3 from A to C".

use std::collections::BTreeMap;

use super::sample::{Names, Sample};
use super::tokens::PackedToken;
use super::words::{self, Sense};

/// The most tokens from one peg to the other.
const LONGEST_CORE: usize = 24;
/// The most tokens that count to either side of the pegs.
const REACH: usize = 14;

#[derive(Debug, Clone)]
pub struct Wording {
    /// What comes before the first peg, nearest first.
    before: Vec<PackedToken>,
    /// From the first peg to the second.
    core: Vec<PackedToken>,
    after: Vec<PackedToken>,
    /// Whether it names the destination first.
    pub backwards: bool,
    /// Whether a preposition or an arrow joins the pegs.
    pub directed: bool,
}

/// A wording, with the places in the sample where its first peg stands.
#[derive(Clone)]
pub struct Usage {
    pub wording: Wording,
    pub places: Vec<usize>,
}

impl Wording {
    /// How far the second peg stands from the first.
    pub fn span(&self) -> usize {
        self.core.len() - 1
    }

    pub fn is_on_one_line(&self) -> bool {
        !self.core.contains(&PackedToken::LINE_END)
    }

    /// Whether words whose meaning is unknown, and nothing else, show the direction.
    pub fn is_foreign(&self) -> bool {
        !self.directed && self.core.iter().any(|token| token.is_word())
    }

    /// The source and the destination of the move whose first peg is at `at`.
    pub fn pegs(&self, tokens: &[PackedToken], at: usize) -> [PackedToken; 2] {
        let (first, second) = (tokens[at], tokens[at + self.span()]);
        if self.backwards { [second, first] } else { [first, second] }
    }

    pub fn is_at(&self, tokens: &[PackedToken], at: usize, names: &Names) -> bool {
        let Some(core) = tokens.get(at..at + self.core.len()) else { return false };
        let fits = |(&due, &token): (&PackedToken, &PackedToken)| match due {
            PackedToken::ANY_NUMBER | PackedToken::ANY_NAME => names.mask(token) == due,
            _ => token == due,
        };
        // The middle is mostly plain words, which are the quickest to rule out.
        self.core[1..].iter().zip(&core[1..]).all(fits)
            && fits((&self.core[0], &core[0]))
            && self.before.iter().zip(tokens[..at].iter().rev()).all(fits)
            && self.after.iter().zip(&tokens[at + core.len()..]).all(fits)
    }
}

/// Every wording that the sample uses at least `fewest` times. `backwards` is the order of the pegs where
/// nothing in the output shows it.
pub fn usages(sample: &Sample, fewest: usize, backwards: bool) -> Vec<Usage> {
    let masks: Vec<PackedToken> = (0..sample.tokens.len()).map(|at| sample.mask(at)).collect();
    let slots: Vec<usize> = (0..masks.len()).filter(|&at| sample.is_slot(at)).collect();
    let mut cores: BTreeMap<&[PackedToken], Vec<usize>> = BTreeMap::new();
    for (index, &first) in slots.iter().enumerate() {
        let near = |&&second: &&usize| {
            second - first <= LONGEST_CORE && sample.lines[second] - sample.lines[first] <= 2
        };
        for &second in slots[index + 1..].iter().take(5).take_while(near) {
            cores.entry(&masks[first..=second]).or_default().push(first);
        }
    }
    let grower = Grower { sample, masks: &masks, fewest };
    let mut usages = Vec::new();
    for (core, places) in cores.into_iter().filter(|(_, places)| places.len() >= fewest) {
        let wording = Wording {
            before: Vec::new(),
            core: core.to_vec(),
            after: Vec::new(),
            backwards,
            directed: false,
        };
        let mut leftwards = Vec::new();
        grower.grow(Usage { wording, places }, Side::Before, &mut leftwards);
        leftwards.into_iter().for_each(|usage| grower.grow(usage, Side::After, &mut usages));
    }
    // Of wordings that find the same moves the loosest is kept, which came first.
    let mut seen = std::collections::HashSet::new();
    usages.retain(|usage| seen.insert((usage.wording.span(), usage.places.clone())));
    usages.into_iter().filter_map(|usage| interpreted(usage, sample)).collect()
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Side {
    Before,
    After,
}

struct Grower<'a> {
    sample: &'a Sample<'a>,
    masks: &'a [PackedToken],
    fewest: usize,
}

impl Grower<'_> {
    fn grow(&self, mut usage: Usage, side: Side, found: &mut Vec<Usage>) {
        found.push(usage.clone());
        let span = usage.wording.span();
        loop {
            let grown = usage.wording.side(side);
            let distance = grown.len() + 1;
            if usage.places.len() <= self.fewest
                || distance > REACH
                || grown.last() == Some(&PackedToken::LINE_END)
            {
                return;
            }
            let next = |at: usize| {
                self.masks[if side == Side::Before { at - distance } else { at + span + distance }]
            };
            let first = next(usage.places[0]);
            if usage.places.iter().all(|&at| next(at) == first) {
                grown.push(first);
                continue;
            }
            let mut groups: BTreeMap<PackedToken, Vec<usize>> = BTreeMap::new();
            usage.places.iter().for_each(|&at| groups.entry(next(at)).or_default().push(at));
            for (token, places) in groups.into_iter().filter(|(_, places)| places.len() >= self.fewest) {
                if token == PackedToken::LINE_END && side == Side::Before && self.is_full_sentence(places[0])
                {
                    continue;
                }
                let mut wording = usage.wording.clone();
                wording.side(side).push(token);
                self.grow(Usage { wording, places }, side, found);
            }
            return;
        }
    }

    /// A line that opens with `Move disk 1` is a move even after a prompt, so nothing may set it apart.
    fn is_full_sentence(&self, at: usize) -> bool {
        let lead = self.sample.lead(at, REACH);
        lead.first().is_some_and(|&first| words::means(first, Sense::Move))
            && lead.iter().any(|t| t.number().is_some())
    }
}

impl Wording {
    fn side(&mut self, side: Side) -> &mut Vec<PackedToken> {
        if side == Side::Before { &mut self.before } else { &mut self.after }
    }
}

/// Settles the direction from the words alone. `None` if they show that the two places are not a move's ends.
fn interpreted(mut usage: Usage, sample: &Sample) -> Option<Usage> {
    let (tokens, span) = (&sample.tokens, usage.wording.span());
    let at = usage.places[usage.places.len() / 2];
    // Peg A is not the Spanish for "to".
    let fixed = |place: usize| {
        let varies = || {
            usage
                .places
                .iter()
                .any(|&other| tokens.get((other + place).wrapping_sub(at)) != Some(&tokens[place]))
        };
        let is_peg =
            sample.mask(place) == PackedToken::ANY_NAME && (sample.spellings[place] == "A" || varies());
        if is_peg { PackedToken::ANY_NAME } else { tokens[place] }
    };
    let lead = &(at - sample.lead(at, 5).len()..at).map(fixed).collect::<Vec<_>>();
    let between = &(at + 1..at + span).map(fixed).collect::<Vec<_>>();
    let is_via = |at: usize| {
        words::means(tokens[at - 1], Sense::Via)
            || (!sample.is_slot(at - 1) && words::means(tokens[at - 2], Sense::Via))
    };
    let labelled = |tokens: &[PackedToken]| tokens.iter().rev().find_map(|&token| words::role(token));
    (usage.wording.directed, usage.wording.backwards) =
        match (words::last_cue(lead), words::last_cue(between)) {
            (_, Some(Sense::Via)) => return None,
            _ if is_via(at) || is_disk_number(sample, at) => return None,
            (Some(Sense::From), None) => (true, false),
            (first, Some(Sense::From)) => (true, first != Some(Sense::From)),
            (_, Some(_)) => (true, false),
            _ => match (labelled(lead), labelled(between)) {
                (Some(first @ (0 | 2)), Some(second)) if first + second == 2 => (true, first == 2),
                _ => (false, usage.wording.backwards),
            },
        };
    // Reading past a peg would let "from A to B, spare C" count as a move from A to C.
    let is_peg =
        |token: PackedToken| usage.places.iter().any(|&at| tokens[at] == token || tokens[at + span] == token);
    let skips_a_peg = (1..span).any(|offset| {
        let mut values = usage.places.iter().map(|&at| tokens[at + offset]);
        values.clone().any(|value| value != tokens[at + offset])
            && !is_via(at + offset)
            && !words::means(tokens[at + offset - 1], Sense::Disk)
            && values.all(is_peg)
    });
    // Nor does a move start at the destination of the line before.
    let starts_at_an_end = !usage.wording.is_on_one_line()
        && !usage.wording.backwards
        && words::last_cue(lead) == Some(Sense::To)
        && (at - lead.len()..at)
            .any(|at| sample.mask(at) == usage.wording.core[0] && sample.spellings[at] != "a");
    (!skips_a_peg && !starts_at_an_end && !is_heading(&usage, sample) && !is_article(&usage, sample))
        .then_some(usage)
}

/// Whether the number is the 2 of `disk 2 from`. In `disk 1 to 3` it may well be a peg.
fn is_disk_number(sample: &Sample, at: usize) -> bool {
    let tokens = &sample.tokens;
    tokens[at].number().is_some()
        && words::means(tokens[at - 1], Sense::Disk)
        && words::means(tokens[at + 1], Sense::From)
}

/// Whether one peg is always a capital and the other a small letter, as in `de A para o`.
fn is_article(usage: &Usage, sample: &Sample) -> bool {
    usage.places.iter().all(|&at| {
        let letters = [at, at + usage.wording.span()].map(|at| sample.spellings[at].as_bytes());
        matches!(letters, [[b'A'..=b'Z'], [b'a'..=b'z']] | [[b'a'..=b'z'], [b'A'..=b'Z']])
    })
}

/// Whether it always follows `3 disks`, and so tells of a whole tower and not of a move.
fn is_heading(usage: &Usage, sample: &Sample) -> bool {
    usage.places.iter().all(|&at| {
        let clause =
            sample.lead(at, 5).rsplit(|token| matches!(token.as_mark(), Some(':' | '?' | ')'))).next();
        let mut pairs = clause.unwrap_or_default().array_windows();
        usage.places.len() <= sample.excerpts.len()
            && pairs.any(|[number, word]| number.number().is_some() && words::means(*word, Sense::Disks))
    })
}
