//! Joining shards into what one run would have given.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use super::overrides::Overrides;
use super::{Claim, Manifest, Shard, Share, marks};
use crate::{files, text};

struct ShardFolder<'a> {
    folder: &'a Path,
    manifest: Manifest,
    share: Share,
}

/// Copies the shards' records and marks into `out`, and lists them as one run.
pub fn merge(folders: &[PathBuf], out: impl FnOnce() -> Result<Claim>) -> Result<(Claim, Manifest)> {
    let (mut parts, mut unfinished) = (Vec::new(), Vec::new());
    for folder in folders {
        match Manifest::read(folder)? {
            Some(manifest) => parts.push(ShardFolder::new(folder, manifest)?),
            None => unfinished.push(folder.display().to_string()),
        }
    }
    let unfinished = (!unfinished.is_empty())
        .then(|| format!("no finished shard is in {}", text::list(&unfinished, "or")));
    let first = parts.first().with_context(|| {
        format!("{}. Give the --out folder of each `grade --shard`", unfinished.clone().unwrap_or_default())
    })?;
    parts.iter().try_for_each(|part| part.agrees_with(first))?;
    let faults: Vec<String> = gaps(&parts, first.share.shard.count).into_iter().chain(unfinished).collect();
    if !faults.is_empty() {
        bail!(
            "{}. Give each shard once, and grade any that is missing with `grade --shard`",
            faults.join("; ")
        );
    }

    let mut merged =
        Manifest { share: None, students: Vec::new(), former: Vec::new(), ..first.manifest.clone() };
    merged.refuses_signed_overrides = true;
    if let Some(part) = parts
        .iter()
        .find(|part| Overrides::read(part.folder).is_ok_and(|overrides| !overrides.entries().is_empty()))
    {
        bail!(
            "{} has overrides, which a merge would lose. Move them to overrides.csv in the merged folder",
            part.folder.display()
        );
    }
    let out = out()?;
    if out.earlier.as_ref().is_some_and(|earlier| earlier.share.is_some()) {
        bail!("{} holds a shard. Choose another folder with --out", out.folder.display());
    }
    for part in parts {
        merged.run.sandbox = merged.run.sandbox.min(part.manifest.run.sandbox);
        for row in &part.manifest.students {
            for key in row.keys() {
                let record = files::read(&key.path(part.folder, &row.student.id))?;
                files::write(&key.path(&out.folder, &row.student.id), record)?;
            }
            for handed_in in row.handed_in() {
                let [from, to] = [part.folder, &out.folder].map(|it| handed_in.path(it, &row.student.id));
                // They bear on no mark, so a shard may be sent without them.
                if from.exists() && !to.exists() {
                    files::write(&to, files::read(&from)?)?;
                }
            }
        }
        merged.students.extend(part.manifest.students);
    }
    merged.students.sort_by(|a, b| a.student.id.cmp(&b.student.id));
    merged.remember_former(out.earlier.as_ref());
    for folder in folders {
        marks::carry_over(folder, &out.folder, &merged)?;
    }
    Ok((out, merged))
}

impl<'a> ShardFolder<'a> {
    fn new(folder: &'a Path, manifest: Manifest) -> Result<Self> {
        let share = manifest.share.clone().with_context(|| {
            format!("{} is a whole run, not a shard. Merge only what `grade --shard` wrote", folder.display())
        })?;
        Ok(Self { folder, manifest, share })
    }

    fn agrees_with(&self, first: &Self) -> Result<()> {
        let (own, other) = (&self.manifest, &first.manifest);
        let differences = [
            (own.gradewright != other.gradewright, "different versions of gradewright"),
            (own.run.exercises != other.run.exercises, "different exercises or settings"),
            (own.seed != other.seed, "different seeds"),
            (own.run.reveal_hidden != other.run.reveal_hidden, "and without --reveal-hidden"),
            (own.deadline != other.deadline, "different deadlines"),
            (self.share.shard.count != first.share.shard.count, "different numbers of shards"),
            (self.share.class != first.share.class, "different lists of students"),
        ];
        if let Some((_, what)) = differences.into_iter().find(|(differs, _)| *differs) {
            bail!(
                "{} and {} were graded with {what}. Grade every shard with the same command",
                first.folder.display(),
                self.folder.display()
            );
        }
        Ok(())
    }
}

/// The shards that are missing or given twice.
fn gaps(parts: &[ShardFolder], count: usize) -> Vec<String> {
    let (mut missing, mut faults) = (Vec::new(), Vec::new());
    for shard in (1..=count).map(|index| Shard { index, count }) {
        let folders: Vec<String> = parts
            .iter()
            .filter(|part| part.share.shard == shard)
            .map(|part| part.folder.display().to_string())
            .collect();
        match folders.len() {
            0 => missing.push(shard.to_string()),
            1 => {}
            _ => faults.push(format!("shard {shard} is given twice, in {}", text::list(folders, "and"))),
        }
    }
    match missing.len() {
        0 => {}
        1 => faults.push(format!("shard {} is missing", missing[0])),
        _ => faults.push(format!("shards {} are missing", text::list(missing, "and"))),
    }
    faults
}
