//! `grade --slurm`: a job array of shards, and a merge that waits for it.

use std::ffi::OsStr;
use std::path::{Path, PathBuf, absolute};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, bail};

use super::args::Args;
use crate::cli::Exit;
use crate::cli::publish::publish;
use crate::cli::shared::{print_line, warn};
use crate::course::Assignment;
use crate::grading::{Class, Plan, Selection};
use crate::intake::Download;
use crate::report::Format;
use crate::store::{self, Claim, Manifest, Shard};
use crate::text::quoted;
use crate::{files, text};

pub fn submit(args: &Args, count: usize, assignment: &Assignment, download: &Download) -> Result<Exit> {
    let claim = Claim::new(&args.out)?;
    let home = absolute(args.out.join("shards"))?;
    refuse_while_queued(&home)?;
    let count = count.min(download.submissions.len().max(1));
    let folders: Vec<PathBuf> = (1..=count).map(|index| home.join(format!("{index}-of-{count}"))).collect();
    let toolchains = args.toolchains(assignment)?;
    let graders = args.graders(assignment, &toolchains);
    let mut plan = Plan::new(assignment, download, toolchains.level, args.reveal_hidden);
    plan.check(Selection::Everyone, &claim)?;
    let mut open = Vec::new();
    for (folder, index) in folders.iter().zip(1..) {
        // Where the nodes' toolchains are not this machine's, the shard is submitted and reuses its records.
        let class = Class { plan: &plan, graders: &graders, folder, reuse: args.reuse(), jobs: 1 };
        if !class.holds(Shard { index, count })? {
            open.push(index);
        }
    }
    if open.is_empty() {
        warn("Every shard is already graded, so nothing was submitted.");
        let (claim, manifest) = store::merge(&folders, || Ok(claim))?;
        return publish(&claim, manifest, args.format);
    }
    // An outdated shard must not be merged in the place of a task that is lost.
    open.iter().try_for_each(|index| Manifest::withdraw(&folders[index - 1]))?;
    drop(claim);

    let out = absolute(&args.out)?;
    let shard = format!(
        "--shard \"$SLURM_ARRAY_TASK_ID\"/{count} --out {}/\"$SLURM_ARRAY_TASK_ID\"-of-{count}",
        word(&home)
    );
    let grade = script(&home, "grade.sh", &format!("grade {shard} {}", grade_words(args).join(" ")))?;
    let merge = script(
        &home,
        "merge.sh",
        &format!("merge --out {} {}", word(&out), folders.iter().map(word).collect::<Vec<_>>().join(" ")),
    )?;
    let log = |name: &str| format!("--output={}/{name}", home.display().to_string().replace('%', "%%"));
    let array = sbatch(
        &["--job-name=gradewright".into(), log("shard-%a.log")],
        &args.sbatch,
        &format!("--array={}", ranges(&open)),
        &grade,
    )?;
    files::write(&home.join("jobs.txt"), &array)?;
    let merging = sbatch(
        &["--job-name=gradewright-merge".into(), log("merge.log")],
        &args.sbatch,
        &format!("--dependency=afterany:{array}"),
        &merge,
    )?;
    files::write(&home.join("jobs.txt"), format!("{array},{merging}"))?;

    if args.format == Format::Json {
        print_line(
            &serde_json::json!({"schema": 1, "shards": open, "array_job": array, "merge_job": merging})
                .to_string(),
        )?;
    } else {
        print_line(&format!(
            "Submitted {} of {} as job {array}, and their merge as job {merging}.\n  \
             Follow them:  squeue --jobs {array},{merging}\n  \
             Then read:    {}\n\
             The results will be in {}. If a task is lost, run this command again: it redoes only what is \
             missing.",
            open.len(),
            text::count(count, "shard"),
            home.join("merge.log").display(),
            out.display(),
        ))?;
    }
    Ok(Exit::Success)
}

fn refuse_while_queued(home: &Path) -> Result<()> {
    let Ok(jobs) = std::fs::read_to_string(home.join("jobs.txt")) else { return Ok(()) };
    let jobs = jobs.trim();
    let asked = Command::new("squeue")
        .args(["--noheader", "--format=%i", &format!("--jobs={jobs}")])
        .stdin(Stdio::null())
        .output();
    if asked.is_ok_and(|asked| asked.status.success() && !asked.stdout.trim_ascii().is_empty()) {
        bail!(
            "the jobs {jobs} are still working on these results. Wait for them, or end them with `scancel \
             {}`",
            jobs.replace(',', " ")
        );
    }
    Ok(())
}

fn word(text: impl AsRef<OsStr>) -> String {
    quoted(&text.as_ref().to_string_lossy())
}

/// The user's own arguments, for each task.
fn grade_words(args: &Args) -> Vec<String> {
    let running = &args.running;
    let switches = [
        ("--shrink", args.shrink),
        ("--slips", args.slips),
        ("--reveal-hidden", args.reveal_hidden),
        ("--cold", running.cold),
        ("--no-cache", running.no_cache),
        ("--no-sandbox", running.no_sandbox),
    ];
    let mut words: Vec<String> =
        switches.into_iter().filter(|(_, is_on)| *is_on).map(|(flag, _)| flag.to_owned()).collect();
    words.extend(args.layout.map(|layout| format!("--layout={}", layout.id())));
    words.extend(args.roster.iter().map(|roster| format!("--roster={}", roster.display())));
    words.extend(running.jobs.map(|jobs| format!("--jobs={jobs}")));
    words.extend(args.choices.seed.iter().map(|seed| format!("--seed={seed}")));
    words.extend(args.choices.set.iter().map(|flag| format!("--set={flag}")));
    words.extend([args.exercise.clone(), args.submissions.display().to_string()]);
    words.iter().map(word).collect()
}

fn script(home: &Path, name: &str, arguments: &str) -> Result<PathBuf> {
    let (here, program) = (word(std::env::current_dir()?), word(std::env::current_exe()?));
    let path = home.join(name);
    files::write(&path, format!("#!/bin/sh\ncd {here} || exit 2\nexec {program} {arguments}\n"))?;
    Ok(path)
}

/// Submits a script and returns the job's id. The user's options win over `usual`, and `needed` over theirs.
fn sbatch(usual: &[String], users: &[String], needed: &str, script: &Path) -> Result<String> {
    let mut command = Command::new("sbatch");
    command.args(usual).args(users).args(["--parsable", needed]).arg(script).stdin(Stdio::null());
    let answer = command.output().context(
        "cannot run sbatch. Use --slurm on a cluster's login node, or --shard to share the work out yourself",
    )?;
    let printed = String::from_utf8_lossy(&answer.stdout);
    let id = printed
        .lines()
        .last()
        .and_then(|line| line.split(';').next())
        .map(str::trim)
        .filter(|id| id.parse::<u64>().is_ok());
    match id {
        Some(id) if answer.status.success() => Ok(id.to_owned()),
        _ => bail!(
            "sbatch refused the job: {}\n\
             Give it the options that it needs after --, as in `-- --partition=short`",
            String::from_utf8_lossy(&answer.stderr).trim()
        ),
    }
}

/// `1-3,7` for 1, 2, 3 and 7.
fn ranges(indexes: &[usize]) -> String {
    let range = |run: &[usize]| {
        if run.len() > 1 { format!("{}-{}", run[0], run[run.len() - 1]) } else { run[0].to_string() }
    };
    indexes.chunk_by(|a, b| a + 1 == *b).map(range).collect::<Vec<_>>().join(",")
}
