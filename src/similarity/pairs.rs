//! From the fingerprints of a class to its alike pairs, in time that grows in step with the class.
//!
//! A submission is not compared with all the others. Its rarest runs lead to a few candidates, and only those
//! are scored. It is then paired with its nearest, so twenty copies of one file give 19 pairs and not 190.

use std::collections::{BTreeMap, HashMap};

use super::fingerprint::Fingerprint;

/// With this much evidence a pair is named even if each has a nearer partner.
const AMPLE_EVIDENCE: f64 = 100.0;
const MOST_PARTNERS: usize = 3;
const MOST_CANDIDATES: usize = 12;
/// How many of those who have a run are looked at, and how many for all of a submission's runs.
const MOST_HOLDERS: usize = 64;
const MOST_VISITS: usize = 5000;

/// The fingerprints of a class. Runs and submissions are numbered as they are added, which keeps it small.
#[derive(Default)]
pub struct RunIndex {
    ids: HashMap<u64, u32>,
    /// For each run, the submissions that have it.
    holders: Vec<Vec<u32>>,
    works: Vec<IndexedWork>,
}

struct IndexedWork {
    /// The runs of each view, sorted.
    runs: [Vec<u32>; 2],
    least: Likeness,
}

struct Weighed<'a> {
    index: &'a RunIndex,
    /// For each run: 1 if at most two have it, and nearly 0 if all do.
    weights: Vec<f64>,
    /// For each submission, the weight of each view.
    totals: Vec<[f64; 2]>,
}

#[derive(Clone, Copy)]
pub struct Likeness {
    /// The share of two submissions' weight that they have in common.
    pub score: f64,
    /// How much they share, counted in runs that nobody else has.
    pub evidence: f64,
}

impl Likeness {
    fn reaches(self, least: Self) -> bool {
        self.score >= least.score && self.evidence >= least.evidence
    }
}

impl RunIndex {
    /// It is paired with nothing that is less alike than `least`.
    pub fn add(&mut self, fingerprint: &Fingerprint, least: Likeness) {
        let runs = fingerprint.0.each_ref().map(|hashes| {
            let mut ids: Vec<u32> = hashes.iter().map(|&hash| self.add_run(hash)).collect();
            ids.sort_unstable();
            ids
        });
        self.works.push(IndexedWork { runs, least });
    }

    fn add_run(&mut self, hash: u64) -> u32 {
        let id = *self.ids.entry(hash).or_insert_with(|| {
            self.holders.push(Vec::new());
            self.holders.len() as u32 - 1
        });
        self.holders[id as usize].push(self.works.len() as u32);
        id
    }

    /// Each pair's numbers, with its score from 0 to 1.
    pub fn pairs(&self) -> BTreeMap<[usize; 2], f64> {
        let weighed = Weighed::new(self);
        let (mut pairs, mut shared) = (BTreeMap::new(), vec![0.0; self.works.len()]);
        // A larger class has more pairs, and so longer matches by chance.
        let by_chance = (self.works.len() as f64).sqrt();
        for work in 0..self.works.len() {
            let mut partners = Vec::new();
            for other in weighed.candidates(work, &mut shared) {
                let likeness = weighed.likeness(work, other);
                let is_enough = [work, other].iter().all(|&it| likeness.reaches(self.works[it].least));
                if is_enough && likeness.evidence > by_chance {
                    partners.push((other, likeness));
                }
            }
            partners.sort_by(|(_, a), (_, b)| {
                b.score.total_cmp(&a.score).then(b.evidence.total_cmp(&a.evidence))
            });
            for (rank, (other, likeness)) in partners.into_iter().take(MOST_PARTNERS).enumerate() {
                if rank == 0 || likeness.evidence >= AMPLE_EVIDENCE {
                    pairs.insert([work.min(other), work.max(other)], likeness.score);
                }
            }
        }
        pairs
    }
}

impl<'a> Weighed<'a> {
    fn new(index: &'a RunIndex) -> Self {
        let class = index.works.len() as f64 + 1.0;
        let weight = |holders: &Vec<u32>| 1.0 - ((holders.len().max(2) - 1) as f64).ln() / class.ln();
        let weights: Vec<f64> = index.holders.iter().map(weight).collect();
        let total = |ids: &Vec<u32>| ids.iter().map(|&id| weights[id as usize]).sum();
        let totals = index.works.iter().map(|work| work.runs.each_ref().map(total)).collect();
        Self { index, weights, totals }
    }

    /// Those who share the most of this submission's rarest runs. `shared` is all zeros, before and after.
    fn candidates(&self, work: usize, shared: &mut [f64]) -> Vec<usize> {
        let RunIndex { holders, works, .. } = self.index;
        let mut rarest: Vec<usize> = works[work].runs.iter().flatten().map(|&id| id as usize).collect();
        rarest.sort_by_key(|&id| holders[id].len());
        let (mut met, mut visits) = (Vec::new(), 0);
        for id in rarest {
            let others = holders[id].iter().map(|&other| other as usize).filter(|&other| other != work);
            for other in others.take(MOST_HOLDERS) {
                if shared[other] == 0.0 {
                    met.push(other);
                }
                shared[other] += self.weights[id];
                visits += 1;
            }
            if visits > MOST_VISITS {
                break;
            }
        }
        let size = |work: usize| self.totals[work][0] + self.totals[work][1];
        let mut ranked: Vec<(f64, usize)> = Vec::new();
        for other in met {
            ranked.push((std::mem::take(&mut shared[other]) / (size(work) + size(other)), other));
        }
        ranked.sort_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1)));
        ranked.into_iter().take(MOST_CANDIDATES).map(|(_, other)| other).collect()
    }

    /// The score is that of the view in which they are more alike.
    fn likeness(&self, first: usize, second: usize) -> Likeness {
        let mut likeness = Likeness { score: 0.0, evidence: 0.0 };
        for view in 0..2 {
            let [ours, theirs] = [first, second].map(|work| &self.index.works[work].runs[view]);
            let (mut shared, mut at) = (0.0, 0);
            for &id in ours {
                while at < theirs.len() && theirs[at] < id {
                    at += 1;
                }
                if theirs.get(at) == Some(&id) {
                    shared += self.weights[id as usize];
                }
            }
            let both = self.totals[first][view] + self.totals[second][view];
            likeness.score = likeness.score.max(2.0 * shared / both.max(1.0));
            likeness.evidence += shared;
        }
        likeness
    }
}
