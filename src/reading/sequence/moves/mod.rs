//! Reading a sequence of moves between three named places.
//!
//! For two disks a program prints `Moving 2 disks from L to R`, `1: L => M`, `2: L => R`, `1: M => R`.
//! Capital letters make more moves than numbers or words do, so they are the names. `name => name` recurs and
//! the first line does not, so that is a heading. The number before the colon does not count up, so it is the
//! disk. Which name is which peg is left to the caller.

mod mentions;
mod names;

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};

use self::mentions::{Mention, Names};
pub use self::names::own_words;
use crate::reading::Sense;

const MOST_WORDINGS: usize = 32;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct NamedMove<'a> {
    /// The source and the destination.
    pub ends: [&'a str; 2],
    pub disk: Option<u32>,
    pub line: usize,
}

/// The moves in each of a program's outputs.
pub type Moves<'a> = Vec<Vec<NamedMove<'a>>>;

pub struct MoveReading<'a> {
    pub moves: Moves<'a>,
    /// Other ways to read the outputs, which the words and positions make less likely but do not rule out.
    pub alternatives: Vec<Moves<'a>>,
}

/// Some mentions in each output.
type Uses<'m, 'a> = Vec<Vec<&'m Mention<'a>>>;

/// What one print statement gives: the words before the names and between them, and whether they make a
/// heading.
fn wording(mention: &Mention) -> [u64; 3] {
    [mention.lead, mention.glue, mention.is_heading.into()]
}

/// `outputs` are for different inputs, the smallest first. `usual` are the names that the exercise gives, and
/// `is_goal_first` their order where nothing in the output shows it.
pub fn read<'a>(outputs: &[&'a str], usual: &[String; 3], is_goal_first: bool) -> MoveReading<'a> {
    let names = names::settle(outputs, usual).unwrap_or_default();
    let mut all: Vec<Vec<Mention>> = outputs.iter().map(|text| mentions::find(text, &names)).collect();
    for mention in all.iter_mut().flatten().filter(|it| is_goal_first && !it.is_directed) {
        mention.ends.reverse();
    }
    let mut uses: BTreeMap<[u64; 3], Uses> = BTreeMap::new();
    for (output, mentions) in all.iter().enumerate() {
        for mention in mentions {
            uses.entry(wording(mention)).or_insert_with(|| vec![Vec::new(); all.len()])[output].push(mention);
        }
    }
    let mut ranked: Vec<Uses> = uses.into_values().collect();
    ranked.sort_by_cached_key(|uses| Reverse(claim(uses, &names)));
    ranked.truncate(MOST_WORDINGS);
    let Some(&main) = ranked.iter().flatten().flatten().next() else {
        return MoveReading { moves: vec![Vec::new(); outputs.len()], alternatives: Vec::new() };
    };

    let is_move = sort_wordings(&ranked, main);
    let whole: Uses = all.iter().map(|mentions| select(mentions, main, &is_move, &names)).collect();
    let runs: Vec<Vec<&[&Mention]>> = whole.iter().map(|moves| runs(moves)).collect();
    let moves = with_disks(final_runs(&runs).as_ref().unwrap_or(&whole));

    let last_runs: Uses = runs.iter().map(|it| it.last().copied().unwrap_or_default().to_vec()).collect();
    let may_be_moves = |uses: &&Uses| {
        uses.iter().flatten().all(|it| is_move.get(&wording(it)) != Some(&false) && !it.is_heading)
    };
    let others = [&whole, &last_runs].into_iter().chain(ranked.iter().take(4).filter(may_be_moves));
    let differs = |uses: &&Uses| uses.iter().map(Vec::len).ne(moves.iter().map(Vec::len));
    let mut alternatives: Vec<Moves> = others.filter(differs).map(with_disks).collect();
    if !main.is_directed && main.has_words_between {
        let mut reversed = moves.clone();
        reversed.iter_mut().flatten().for_each(|it| it.ends.reverse());
        alternatives.push(reversed);
    }
    MoveReading { moves, alternatives }
}

/// How strong a wording's claim is to be that of the moves. Of equals, the one that comes last.
fn claim(uses: &Uses, names: &Names) -> (usize, Option<(bool, bool, usize)>) {
    let weight = uses.iter().flatten().map(|mention| names::weight(mention, names)).sum();
    let last = uses.iter().flatten().next_back();
    (weight, last.map(|it| (it.disk[0].is_some(), it.senses.has(Sense::Disk), it.line)))
}

fn is_alike(one: &Mention, other: &Mention) -> bool {
    (one.is_directed && other.is_directed) || one.glue == other.glue
}

/// The base case may have a wording of its own, which gives moves too. A second wording of the same moves
/// gives none. A wording that never changes its names is in neither group, and is judged by where it stands.
fn sort_wordings(ranked: &[Uses], main: &Mention) -> HashMap<[u64; 3], bool> {
    let mut is_move = HashMap::from([(wording(main), true)]);
    for uses in &ranked[1..] {
        let Some(first) = uses.iter().flatten().next() else { continue };
        let repeats_main =
            uses.iter().flatten().map(|it| it.ends).eq(ranked[0].iter().flatten().map(|it| it.ends));
        let varies = uses.iter().flatten().any(|it| it.ends != first.ends);
        let is_first_move = first.glue == main.glue && uses.iter().all(|output| output.len() <= 1);
        if repeats_main && !is_first_move {
            is_move.insert(wording(first), false);
        } else if is_alike(first, main) && varies && (!first.is_heading || is_first_move) {
            is_move.insert(wording(first), true);
        }
    }
    is_move
}

/// The moves of one output: those in a wording for moves, and any lone one that is no heading or summary.
fn select<'m, 'a>(
    mentions: &'m [Mention<'a>],
    main: &Mention,
    is_move: &HashMap<[u64; 3], bool>,
    names: &Names,
) -> Vec<&'m Mention<'a>> {
    let by_wording =
        |it: &Mention| is_move.get(&wording(it)).map(|&is_move| is_move && names::is_possible(it, names));
    let could_be = |it: &Mention| is_alike(it, main) && !it.is_heading && names::weight(it, names) > 0;
    let is_known = |it: &Mention| by_wording(it) == Some(true);
    let Some((first, last)) = mentions.iter().position(is_known).zip(mentions.iter().rposition(is_known))
    else {
        return Vec::from_iter(mentions.iter().rfind(|it| could_be(it)));
    };
    let is_one = |&(at, it): &(usize, &Mention)| {
        let follows_a_prompt = it.is_prompted && (it.clause == main.clause || it.clause == it.lead);
        match by_wording(it) {
            Some(is_move) => is_move,
            None if !could_be(it) => false,
            None if it.disk[0].is_some() || (it.senses.has(Sense::Disk) && it.clause == main.clause) => true,
            None if at < first => {
                it.glue == main.glue && (follows_a_prompt || it.line == mentions[first].line)
            }
            // A summary tells where the tower came from, and where it went or should have.
            None => {
                let goes_there = it.ends[1] == mentions[last].ends[1] || it.senses.has(Sense::Summary);
                at < last || it.ends[0] != mentions[first].ends[0] || !goes_there
            }
        }
    };
    mentions.iter().enumerate().filter(is_one).map(|(_, it)| it).collect()
}

/// Runs lie further apart than the moves within them usually do.
fn runs<'r, 'm, 'a>(moves: &'r [&'m Mention<'a>]) -> Vec<&'r [&'m Mention<'a>]> {
    let mut gaps: Vec<usize> = moves.windows(2).map(|two| two[1].line - two[0].line).collect();
    gaps.sort_unstable();
    let usual = if gaps.len() > 1 { gaps[(gaps.len() - 1) / 2] } else { 1 };
    moves.chunk_by(|one, next| next.line - one.line <= usual).collect()
}

/// Where every output has the same number of runs, the last of those that change with the input. The others
/// are examples.
fn final_runs<'m, 'a>(runs: &[Vec<&[&'m Mention<'a>]>]) -> Option<Uses<'m, 'a>> {
    let several: Vec<_> = runs.iter().filter(|output| output.len() > 1).collect();
    let count = several.first()?.len();
    if several.len() < 2
        || several.len() + 1 < runs.len()
        || several.iter().any(|output| output.len() != count)
    {
        return None;
    }
    let nth =
        (0..count).rfind(|&nth| several.iter().any(|output| output[nth].len() != several[0][nth].len()))?;
    // A move or two after the answer are no example, but part of it.
    several[0][nth + 1..].iter().all(|run| run.len() >= 3).then_some(())?;
    Some(
        runs.iter()
            .map(|output| output.get(nth).or(output.last()).copied().unwrap_or_default().to_vec())
            .collect(),
    )
}

/// An unlabelled number is the disk's if it is shaped like one: a step only counts up or down, and a depth is
/// most often at its largest, but it is the smallest disk that moves most.
fn with_disks<'a>(outputs: &Uses<'_, 'a>) -> Moves<'a> {
    let longest = outputs.iter().max_by_key(|moves| moves.len()).map_or(&[][..], Vec::as_slice);
    let is_disk = |&column: &usize| {
        let values: Vec<u32> = longest.iter().filter_map(|it| it.numbers[column]).collect();
        let [least, most] = [values.iter().min(), values.iter().max()];
        let times = |value: Option<&u32>| values.iter().filter(|&it| Some(it) == value).count();
        let has_its_shape = match least == most {
            true => least == Some(&1) && !longest[0].may_be_amount,
            false => times(least) > times(most) && times(least) * 3 > values.len(),
        };
        values.len() * 10 >= longest.len() * 9 && has_its_shape
    };
    let has_labels = longest.iter().any(|it| it.disk[0].is_some());
    let column = (0..3).filter(|_| !has_labels).find(is_disk);
    let is_above = longest.iter().all(|it| it.disk[1].is_some());
    let named = |it: &&Mention<'a>| NamedMove {
        ends: it.ends,
        disk: it.disk[0].or(it.disk[1].filter(|_| is_above)).or(column.and_then(|column| it.numbers[column])),
        line: it.line,
    };
    outputs.iter().map(|moves| moves.iter().map(named).collect()).collect()
}
