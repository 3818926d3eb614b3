//! Sharing a class out among machines.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::model::Digest;

/// `--shard I/N`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shard {
    /// From 1.
    pub index: usize,
    pub count: usize,
}

/// A shard, and the class that it was cut from.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Share {
    pub shard: Shard,
    /// A digest of every student's id.
    pub class: String,
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(typed: &str) -> Result<Self, String> {
        let parse = |(index, count): (&str, &str)| {
            Some(Self { index: index.trim().parse().ok()?, count: count.trim().parse().ok()? })
        };
        let shard = typed
            .split_once('/')
            .and_then(parse)
            .filter(|shard| (1..=shard.count).contains(&shard.index) && shard.count <= 100_000);
        shard.ok_or_else(|| "write it as I/N, with I from 1 to N, such as 2/8".to_owned())
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.count)
    }
}

impl Shard {
    pub fn of_class(self, ids: &[&str]) -> Share {
        let mut class = Digest::new();
        for id in ids {
            class.add(id);
        }
        Share { shard: self, class: class.finish() }
    }

    /// The shard, from 1, of each id. The id decides, unless that shard is full: so shares differ by one at
    /// most, and a student who hands in later moves few others.
    pub fn deal(ids: &[&str], count: usize) -> Vec<usize> {
        let lot = |id: &str| {
            blake3::hash(id.as_bytes()).as_bytes()[..8]
                .iter()
                .fold(0, |lot, &byte| lot << 8 | u64::from(byte))
        };
        let mut lots: Vec<(u64, usize)> =
            ids.iter().enumerate().map(|(place, id)| (lot(id), place)).collect();
        lots.sort_unstable();
        let mut room: Vec<usize> =
            (0..count).map(|shard| ids.len() / count + usize::from(shard < ids.len() % count)).collect();
        let mut dealt = vec![0; ids.len()];
        for (lot, place) in lots {
            let wanted = (lot % count as u64) as usize;
            let shard = (wanted..count).chain(0..wanted).find(|&shard| room[shard] > 0).unwrap_or(wanted);
            room[shard] -= 1;
            dealt[place] = shard + 1;
        }
        dealt
    }
}

#[cfg(test)]
mod tests {
    use super::Shard;

    #[test]
    fn shares_are_even_and_a_newcomer_moves_few() {
        let ids: Vec<String> = (0..1001).map(|number| format!("s{number}")).collect();
        let ids: Vec<&str> = ids.iter().map(String::as_str).collect();
        for count in [1, 3, 7, 2000] {
            let dealt = Shard::deal(&ids, count);
            let sizes: Vec<usize> =
                (1..=count).map(|shard| dealt.iter().filter(|&&one| one == shard).count()).collect();
            assert!(sizes.iter().max().unwrap() - sizes.iter().min().unwrap() <= 1, "{sizes:?}");
        }
        let (before, after) = (Shard::deal(&ids[1..], 7), Shard::deal(&ids, 7));
        assert!(before.iter().zip(&after[1..]).filter(|(before, after)| before != after).count() <= 7);
    }
}
