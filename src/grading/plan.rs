//! What one run of `grade` is to do, worked out before any program runs.

use std::collections::HashSet;

use anyhow::{Result, anyhow, bail};

use crate::course::Assignment;
use crate::exercise::{Exercise, Fingerprint};
use crate::intake::{Download, Submission};
use crate::model::{Run, SandboxLevel, Timing};
use crate::store::marks::{self, MarkSheets};
use crate::store::{self, Claim, Manifest, Shard, StudentIndex, StudentResult};

/// Whom a run grades.
#[derive(Debug, Clone, Copy)]
pub enum Selection<'a> {
    Everyone,
    Shard(Shard),
    /// These, as they were typed. The others keep their results.
    Students(&'a [String]),
}

pub struct Plan<'a> {
    pub download: &'a Download,
    /// One for each exercise.
    pub fingerprints: Vec<Fingerprint>,
    /// The whole class's run as it will be stored, with its students but not yet their results.
    pub manifest: Manifest,
}

impl<'a> Plan<'a> {
    pub fn new(
        assignment: &Assignment,
        download: &'a Download,
        sandbox: SandboxLevel,
        reveal_hidden: bool,
    ) -> Self {
        let fingerprints = assignment.fingerprints();
        let ungraded = |submission: &Submission| StudentResult {
            student: submission.student.clone(),
            timing: Timing::Unknown,
            entries: Vec::new(),
        };
        let aliases = assignment
            .exercises
            .iter()
            .map(|exercise| (exercise.name.clone(), exercise.task.keywords.clone()));
        let given = |exercise: &Exercise| {
            let code =
                exercise.task.languages.iter().map(|&language| (language, exercise.given_code(language)));
            (exercise.name.clone(), code.collect())
        };
        let manifest = Manifest {
            gradewright: env!("CARGO_PKG_VERSION").to_owned(),
            run: Run {
                layout: download.layout.id().to_owned(),
                unassigned: download.unassigned.clone(),
                ..assignment.run(&fingerprints, sandbox, reveal_hidden)
            },
            seed: Manifest::seed_digest(&fingerprints),
            aliases: aliases.collect(),
            deadline: assignment.deadline.clone(),
            share: None,
            students: download.submissions.iter().map(ungraded).collect(),
            left_out: Vec::new(),
            former: Vec::new(),
            participants: download.participants.clone(),
            given: assignment.exercises.iter().map(given).collect(),
            refuses_signed_overrides: true,
            origin: None,
        };
        Self { download, fingerprints, manifest }
    }

    /// The submissions that `selection` asks for.
    pub fn chosen(&self, selection: Selection) -> Result<Vec<&'a Submission>> {
        let all = &self.download.submissions;
        match selection {
            Selection::Everyone => Ok(all.iter().collect()),
            Selection::Shard(shard) => {
                let dealt = all.iter().zip(Shard::deal(&self.download.ids(), shard.count));
                Ok(dealt
                    .filter(|(_, index)| *index == shard.index)
                    .map(|(submission, _)| submission)
                    .collect())
            }
            Selection::Students(typed) => {
                let students = StudentIndex::new(all.iter().map(|submission| &submission.student));
                let mut named = HashSet::new();
                for typed in typed {
                    named.insert(&students.find(typed).map_err(|cause| anyhow!("--student: {cause}"))?.id);
                }
                Ok(all.iter().filter(|submission| named.contains(&submission.student.id)).collect())
            }
        }
    }

    /// Stops the run now, and not at its end, if it would spoil `folder` or if an entered row has a slip.
    pub fn check(&mut self, selection: Selection, folder: &Claim) -> Result<()> {
        let (shown, earlier) = (folder.folder.display(), folder.earlier.as_ref());
        match (selection, earlier) {
            (Selection::Shard(_), Some(earlier)) if earlier.share.is_none() => bail!(
                "{shown} holds a whole class's results, which one shard would replace. \
                 Give each shard its own --out"
            ),
            (Selection::Students(_), Some(earlier)) if !self.has_settings_of(earlier) => bail!(
                "the exercise or the seed is not what the rest of the class in {shown} was graded with. \
                 Use the same, or leave out --student to regrade everyone"
            ),
            (Selection::Students(_), Some(earlier))
                if earlier.deadline.attempt != self.manifest.deadline.attempt =>
            {
                bail!("`attempt` has changed, which bears on the whole class. Leave out --student")
            }
            _ => {}
        }
        self.manifest.remember_former(earlier);
        store::check_overrides(&folder.folder, &self.manifest, earlier)?;
        marks::place(&MarkSheets::read(&folder.folder)?, &self.manifest, earlier)?;
        Ok(())
    }

    fn has_settings_of(&self, earlier: &Manifest) -> bool {
        earlier.run.exercises == self.manifest.run.exercises && earlier.seed == self.manifest.seed
    }

    /// The run to store, once the chosen students are `graded`.
    pub fn finish(
        &self,
        selection: Selection,
        graded: Vec<StudentResult>,
        earlier: Option<&Manifest>,
    ) -> Manifest {
        let mut manifest = self.manifest.clone();
        let ids = self.download.ids();
        match selection {
            Selection::Everyone => manifest.students = graded,
            Selection::Shard(shard) => {
                (manifest.students, manifest.share) = (graded, Some(shard.of_class(&ids)))
            }
            Selection::Students(_) => {
                let kept = earlier.map_or(&[][..], |earlier| &earlier.students);
                manifest.join(graded, kept, !self.download.has_roster);
                if let Some(earlier) = earlier.filter(|_| !self.download.has_roster) {
                    manifest.participants.clone_from(&earlier.participants);
                }
                manifest.left_out =
                    ids.into_iter().filter(|id| manifest.row(id).is_none()).map(String::from).collect();
            }
        }
        manifest
    }
}
