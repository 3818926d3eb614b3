//! `grade`: a whole class.

mod args;
mod slurm;

use std::time::Instant;

use anyhow::{Result, bail};
use indicatif::{ProgressBar, ProgressStyle};

pub use args::{Args, USUAL_OUT};

use super::Exit;
use super::publish::publish;
use super::shared::{self, warn};
use crate::course::Assignment;
use crate::grading::verify::refuse_stale_outputs;
use crate::grading::{Class, Event, Plan};
use crate::intake::{Download, Submission};
use crate::language::Toolchains;
use crate::model::SandboxLevel;
use crate::store::{Claim, StudentResult};
use crate::{sandbox, text};

pub fn run(args: Args) -> Result<Exit> {
    shared::refuse_swapped("grade", &args.exercise, &args.submissions)?;
    let mut assignment = Assignment::load(&args.exercise, &args.choices)?;
    let download = args.download(&mut assignment)?;
    if let Some(count) = args.slurm {
        return slurm::submit(&args, count.get(), &assignment, &download);
    }
    if !args.running.no_sandbox {
        refuse_without_sandbox()?;
    }
    let folder = Claim::new(&args.out)?;
    let toolchains = args.toolchains(&assignment)?;
    grade(&args, assignment, &download, &folder, &toolchains)
}

pub fn refuse_without_sandbox() -> Result<()> {
    let available = sandbox::available()?;
    if available.level == SandboxLevel::None {
        bail!(
            "there is no sandbox here ({}).\n\
             Without one, a student's program can read and change all that you can: your gradebook, your \
             keys, the other submissions.\n\
             Grade in a Linux container instead, with a Linux build of gradewright and the class's compilers \
             in its image:\n    \
             docker run --rm --network none -v \"$PWD\":/course -w /course IMAGE gradewright grade …\n\
             Or accept the risk with --no-sandbox",
            available.why.trim_end_matches('.')
        );
    }
    Ok(())
}

pub fn grade(
    args: &Args,
    assignment: Assignment,
    download: &Download,
    folder: &Claim,
    toolchains: &Toolchains,
) -> Result<Exit> {
    let assignment = shared::complete(assignment, toolchains)?;
    for exercise in &assignment.exercises {
        refuse_stale_outputs(exercise, toolchains)?;
    }
    let selection = args.selection();
    let mut plan = Plan::new(&assignment, download, toolchains.level, args.reveal_hidden);
    plan.manifest.origin = Some(args.origin(&assignment));
    let chosen = plan.chosen(selection)?;
    plan.check(selection, folder)?;
    let class = Class {
        plan: &plan,
        graders: &args.graders(&assignment, toolchains),
        folder: &folder.folder,
        reuse: args.reuse(),
        jobs: args.running.jobs(&assignment),
    };
    let graded = with_progress(&class, &chosen)?;
    publish(folder, plan.finish(selection, graded, folder.earlier.as_ref()), args.format)
}

fn with_progress(class: &Class, submissions: &[&Submission]) -> Result<Vec<StudentResult>> {
    let began = Instant::now();
    let bar = ProgressBar::new(submissions.len() as u64);
    bar.set_style(ProgressStyle::with_template("Grading {bar:30} {pos}/{len}, about {eta} left")?);
    let mut unchanged = 0;
    let rows = class.grade(submissions, |Event::Graded { reused }| {
        unchanged += usize::from(reused);
        bar.inc(1);
    });
    bar.finish_and_clear();
    let rows = rows?;
    let unchanged_note =
        if unchanged > 0 { format!("; {unchanged} unchanged and not run again") } else { String::new() };
    warn(&format!(
        "Graded {} in {:.1} s{unchanged_note}.",
        text::count(rows.len() - unchanged, "student"),
        began.elapsed().as_secs_f64()
    ));
    Ok(rows)
}
