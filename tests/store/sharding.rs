//! `--shard`, `merge` and `--slurm`.

use crate::support::TestDir;
use crate::support::blobs::without_timings;

#[test]
fn three_merged_shards_equal_one_run() {
    require!("python");
    let dir = TestDir::new();
    dir.small_exercise("").small_class(10);
    let whole = dir.run(["grade", "hw", "class", "--out", "whole", "--format", "json"]).exits(0).json();
    let shard = |index: &str, out: &str, flags: &[&str]| {
        dir.run(
            [&["grade", "hw", "class", "--shard", index, "--out", out, "--format", "json"], flags].concat(),
        )
        .exits(0)
        .json()
    };
    let sizes = [("1/3", "a"), ("2/3", "b"), ("3/3", "c")]
        .map(|(index, out)| shard(index, out, &[])["submissions"].as_array().unwrap().len());
    assert_eq!(sizes, [4, 3, 3]);
    let merged = dir.run(["merge", "c", "a", "b", "--out", "merged", "--format", "json"]).exits(0).json();
    assert_eq!(without_timings(merged), without_timings(whole));
    for file in ["grades.csv", "index.html", "feedback/s002.txt", "feedback/s002.html"] {
        assert_eq!(dir.read(&format!("merged/{file}")), dir.read(&format!("whole/{file}")), "{file}");
    }

    dir.run(["merge", "a", "a", "c", "--out", "bad"])
        .refuses(&["shard 1/3 is given twice", "shard 2/3 is missing"]);
    dir.run(["merge", "a", "b", "whole", "--out", "bad"]).refuses(&["whole", "not a shard"]);
    shard("3/3", "c", &["--seed", "other"]);
    dir.run(["merge", "a", "b", "c", "--out", "bad"]).refuses(&["different seeds"]);
    shard("3/3", "c", &["--set", "points=5"]);
    dir.run(["merge", "a", "b", "c", "--out", "bad"]).refuses(&["different exercises"]);
    dir.write(
        "b/records/run.json",
        dir.read("b/records/run.json").replace(env!("CARGO_PKG_VERSION"), "0.0.1"),
    );
    dir.run(["merge", "a", "b", "--out", "bad"]).refuses(&["different versions"]);
    dir.run(["grade", "hw", "class", "--shard", "0/3"]).refuses(&["from 1 to N"]);
    assert!(!dir.path("bad").exists());
}

/// Stands in for Slurm: logs its options and runs each task at once, but for the one in `LOSE`.
#[cfg(unix)]
const SBATCH: &str = r#"#!/bin/sh
echo "$@" >> sbatch.log
tasks=0
for word; do case $word in --array=1-3) tasks="1 2 3";; --array=*) tasks=${word#*=};; esac; done
for task in $tasks; do [ "$task" = "$LOSE" ] || SLURM_ARRAY_TASK_ID=$task sh "$word" >> tasks.log 2>&1; done
echo "41;cluster"
"#;

#[cfg(unix)]
#[test]
fn slurm_redoes_only_the_lost_task() {
    use std::os::unix::fs::PermissionsExt;
    require!("python");
    let dir = TestDir::new();
    dir.small_exercise("").small_class(6).write("bin/sbatch", SBATCH).write("bin/squeue", "#!/bin/sh\n");
    for program in ["bin/sbatch", "bin/squeue"] {
        std::fs::set_permissions(dir.path(program), std::fs::Permissions::from_mode(0o755)).unwrap();
    }
    let path = format!("{}:{}", dir.path("bin").display(), std::env::var("PATH").unwrap());
    let submit = |lose: &str| {
        let mut command = dir.command([
            "grade",
            "hw",
            "class",
            "--out",
            "it's out",
            "--slurm",
            "3",
            "--set",
            "title=A $title",
            "--",
            "--partition=short",
        ]);
        crate::support::Run::of(command.env("PATH", &path).env("LOSE", lose)).exits(0)
    };
    assert!(submit("2").stdout.contains("squeue --jobs 41"));
    assert!(dir.read("tasks.log").contains("shard 2/3 is missing"));
    submit("none");
    let log = dir.read("sbatch.log");
    let calls: Vec<&str> = log.lines().collect();
    assert!(calls.iter().all(|call| call.contains("--partition=short")), "{log}");
    assert!(
        calls[0].contains("--array=1-3 ")
            && calls[1].contains("--dependency=afterany:41 ")
            && calls[2].contains("--array=2 "),
        "{log}"
    );
    dir.run(["grade", "hw", "class", "--out", "local"]).exits(0);
    assert_eq!(dir.read("it's out/grades.csv"), dir.read("local/grades.csv"));
    assert!(submit("none").stderr.contains("nothing was submitted"));
}
