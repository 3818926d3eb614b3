//! The sandbox's contract, at each level that this machine has. `tests/sandbox/` tries to break out.

use super::*;

const BOUNDS: Bounds = Bounds {
    cpu: Duration::from_secs(20),
    wall: Duration::from_secs(30),
    memory_bytes: 512 << 20,
    output_bytes: 1 << 20,
};

const SERVES: bool = cfg!(target_os = "linux");

/// Runs each request as a shell command, in a fork.
const SERVER: &str =
    r#"echo starting; echo ready >&4; while read -r line <&3; do (eval "$line"); echo "exit $?" >&4; done"#;

fn at_each_level(test: impl Fn(&mut Sandbox)) {
    under_each_policy(|policy| test(&mut Sandbox::open(&policy).unwrap()));
}

fn under_each_policy(test: impl Fn(Policy)) {
    let available = available().unwrap();
    let best = available.level;
    if cfg!(target_os = "linux") && std::env::var_os("CI").is_some() {
        assert_eq!(best, SandboxLevel::Full, "CI must test every level, but {}", available.why);
    }
    for level in [SandboxLevel::None, SandboxLevel::Landlock, SandboxLevel::Full] {
        if level <= best {
            println!("at level {}", level.id());
            test(Policy { level, readable: Vec::new(), hidden: Vec::new(), disk_bytes: 1 << 20 });
        }
    }
}

fn shell(script: &str, area: Area) -> Command {
    let argv = ["/bin/sh", "-c", script].map(String::from).into();
    Command { argv, env: Vec::new(), area, stack_bytes: 8 << 20 }
}

#[track_caller]
fn assert_prints(exit: Result<Exit>, text: &str) {
    let exit = exit.unwrap();
    let errors = String::from_utf8_lossy(&exit.stderr);
    assert_eq!((&*String::from_utf8_lossy(&exit.stdout), exit.end), (text, End::Exited(0)), "{errors}");
}

#[test]
fn a_command_gets_its_input_and_files() {
    at_each_level(|sandbox| {
        sandbox.put(Area::Work, "a/b.txt", b"file\n").unwrap();
        let command =
            shell("cat /dev/stdin a/b.txt >> /dev/stdout; echo made > c; ln -s c d; mkfifo e", Area::Work);
        assert_prints(sandbox.run(&command, b"input\n", &BOUNDS), "input\nfile\n");
        let files = [("a/b.txt".to_owned(), b"file\n".to_vec()), ("c".to_owned(), b"made\n".to_vec())];
        assert_eq!(sandbox.take(Area::Work, "").unwrap(), files);
        assert_eq!(sandbox.take(Area::Work, "a").unwrap(), files[..1]);
        assert_eq!(sandbox.take(Area::Work, "d").unwrap(), []);
        sandbox.reset().unwrap();
        assert_prints(sandbox.run(&shell("ls -A", Area::Work), b"", &BOUNDS), "");
        assert!(sandbox.put(Area::Work, "../out", b"").is_err());
    });
}

#[test]
fn a_program_that_cannot_start_is_our_error() {
    at_each_level(|sandbox| {
        let command = Command { argv: vec!["/no/such/program".into()], ..shell("", Area::Work) };
        assert!(sandbox.run(&command, b"", &BOUNDS).unwrap_err().0.contains("/no/such/program"));
        let killed = sandbox.run(&shell("kill -ABRT $$", Area::Work), b"", &BOUNDS);
        assert_eq!(killed.unwrap().end, End::Signalled(6));
    });
}

#[test]
fn each_limit_is_named_cold_and_warm() {
    let brief = Duration::from_millis(100);
    let trials = [
        ("i=0; while [ $i -lt 9000000 ]; do i=$((i+1)); done", Bounds { cpu: brief, ..BOUNDS }, Limit::Cpu),
        ("sleep 20", Bounds { wall: brief, ..BOUNDS }, Limit::Wall),
        (
            "dd if=/dev/zero of=/dev/null bs=40000000 count=100",
            Bounds { memory_bytes: 20 << 20, ..BOUNDS },
            Limit::Memory,
        ),
        ("head -c 2000000 /dev/zero", BOUNDS, Limit::Output),
        ("for f in a b c; do head -c 500000 /dev/zero > $f; done", BOUNDS, Limit::Disk),
        ("for i in $(seq 80); do sleep 20 & done; wait", BOUNDS, Limit::Processes),
    ];
    at_each_level(|sandbox| {
        for (script, bounds, limit) in &trials {
            let cold = sandbox.run(&shell(script, Area::Work), b"", bounds).unwrap();
            assert_eq!(cold.end, End::OverLimit(*limit), "cold: {script}");
            sandbox.reset().unwrap();
            assert_eq!(sandbox.start_server(&shell(SERVER, Area::Work), &BOUNDS).unwrap(), SERVES);
            if !SERVES {
                continue;
            }
            assert_eq!(
                sandbox.request(script, b"", bounds).unwrap().end,
                End::OverLimit(*limit),
                "warm: {script}"
            );
            assert_eq!(sandbox.has_server(), matches!(limit, Limit::Cpu | Limit::Wall), "{script}");
            if sandbox.has_server() {
                // It is not charged for the fork before it.
                let next = Bounds { cpu: brief * 3 / 4, ..BOUNDS };
                assert_prints(sandbox.request("echo next", b"", &next), "next\n");
            }
            sandbox.reset().unwrap();
        }
    });
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "no servers here")]
fn requests_share_nothing_but_the_server() {
    at_each_level(|sandbox| {
        assert!(sandbox.start_server(&shell(SERVER, Area::Work), &BOUNDS).unwrap());
        assert_prints(sandbox.request("head -c 4", b"long unread input", &BOUNDS), "long");
        assert_prints(sandbox.request("cat", b"short", &BOUNDS), "short");
        assert_prints(sandbox.request("setsid sleep 20 & echo $! > pid", b"", &BOUNDS), "");
        assert_prints(sandbox.request("kill -0 $(cat pid) || echo gone", b"", &BOUNDS), "gone\n");
        assert_prints(
            sandbox.request(&format!("echo long # {}", "x".repeat(70_000)), b"", &BOUNDS),
            "long\n",
        );
        assert_eq!(sandbox.request("exit 3", b"", &BOUNDS).unwrap().end, End::Exited(3));
        assert!(sandbox.has_server());
    });
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "no servers here")]
fn a_server_that_dies_or_talks_nonsense_is_dropped() {
    at_each_level(|sandbox| {
        assert!(!sandbox.start_server(&shell("exit 0", Area::Work), &BOUNDS).unwrap());
        assert!(sandbox.request("", b"", &BOUNDS).is_err());

        let dies = shell("echo ready >&4; read line <&3; echo so far; exit 7", Area::Work);
        assert!(sandbox.start_server(&dies, &BOUNDS).unwrap());
        let exit = sandbox.request("", b"", &BOUNDS).unwrap();
        assert_eq!(
            (exit.end, &*exit.stdout, sandbox.has_server()),
            (End::Exited(7), &b"so far\n"[..], false)
        );

        assert!(sandbox.start_server(&shell(SERVER, Area::Work), &BOUNDS).unwrap());
        let exit = sandbox.request("echo pass > $GRADEWRIGHT_REPLIES", b"", &BOUNDS).unwrap();
        assert_eq!((exit.end, sandbox.has_server()), (End::Signalled(9), false));
    });
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "no servers here")]
fn a_server_that_itself_runs_out_of_time_is_dropped() {
    let brief = Bounds { cpu: Duration::from_millis(100), ..BOUNDS };
    let spins = "i=0; while [ $i -lt 9000000 ]; do i=$((i+1)); done";
    at_each_level(|sandbox| {
        for beside in ["", "sleep 20 &"] {
            let server = shell(&format!("echo ready >&4; read line <&3; {beside} {spins}"), Area::Work);
            assert!(sandbox.start_server(&server, &BOUNDS).unwrap());
            let end = sandbox.request("", b"", &brief).unwrap().end;
            assert_eq!((end, sandbox.has_server()), (End::OverLimit(Limit::Cpu), false), "{beside}");
        }
    });
}

#[test]
fn nothing_outlives_its_run() {
    at_each_level(|sandbox| {
        let leaves = shell("sleep 20 & echo $! > pid", Area::Work);
        assert_prints(sandbox.run(&leaves, b"", &BOUNDS), "");
        // Where orphans are not ours to wait for, one may linger as a zombie.
        let looks = "for i in $(seq 100); do kill -0 $(cat pid) || exec echo gone; sleep 0.1; done";
        assert_prints(sandbox.run(&shell(looks, Area::Work), b"", &BOUNDS), "gone\n");
    });
}

#[test]
fn a_build_may_write_more_than_a_case_and_what_it_makes_can_run() {
    at_each_level(|sandbox| {
        let script =
            "head -c 3000000 /dev/zero > $TMPDIR/large; printf '#!/bin/sh\\necho built' > a; chmod +x a";
        assert_prints(sandbox.run(&shell(script, Area::Program), b"", &BOUNDS), "");
        let argv = vec![sandbox.path(Area::Program).join("a").display().to_string()];
        assert_prints(sandbox.run(&Command { argv, ..shell("", Area::Work) }, b"", &BOUNDS), "built\n");
    });
}

#[test]
fn a_large_output_is_not_charged_to_the_next_command() {
    at_each_level(|sandbox| {
        let roomy = Bounds { output_bytes: 64 << 20, ..BOUNDS };
        let exit = sandbox.run(&shell("head -c 30000000 /dev/zero", Area::Work), b"", &roomy).unwrap();
        assert_eq!((exit.end, exit.stdout.len()), (End::Exited(0), 30_000_000));
        drop(exit);
        let tight = Bounds { memory_bytes: if SERVES { 25 << 20 } else { BOUNDS.memory_bytes }, ..BOUNDS };
        assert_prints(sandbox.run(&shell("echo small", Area::Work), b"", &tight), "small\n");
    });
}

/// Tells one sandbox from another: its working folder's place, and at `full` a command's process id.
fn identity(sandbox: &mut Sandbox) -> (PathBuf, bool) {
    let is_first_command = sandbox.run(&shell("echo $$", Area::Work), b"", &BOUNDS).unwrap().stdout == b"2\n";
    (sandbox.path(Area::Work).to_owned(), is_first_command)
}

/// Whether a pool hands out the sandbox that `earlier` has had. Whichever it hands out must be empty.
fn is_reused(policies: [&Policy; 2], earlier: impl Fn(&mut Sandbox)) -> bool {
    let pool = SandboxPool::default();
    let mut first = pool.open(policies[0].clone()).unwrap();
    let (folder, _) = identity(&mut first);
    earlier(&mut first);
    drop(first);

    let mut second = pool.open(policies[1].clone()).unwrap();
    // A process that lived on would write meanwhile. Any command would end it, so none is run before this.
    std::thread::sleep(Duration::from_millis(200));
    assert_eq!(second.take(Area::Work, "").unwrap(), []);
    let is_same = identity(&mut second) == (folder, false);
    assert_prints(second.run(&shell("ls -A; ls -A ../program", Area::Work), b"", &BOUNDS), "");
    is_same
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "no servers here")]
fn a_sandbox_that_is_used_again_holds_nothing_of_the_last_submission() {
    let leaves_things = |sandbox: &mut Sandbox| {
        let build = "mkdir -p a/b; echo secret > a/b/c; ln -s a/b/c ../work/link";
        assert_prints(sandbox.run(&shell(build, Area::Program), b"", &BOUNDS), "");
        let keeps_writing = "echo ready >&4; i=0; while [ $i -lt 900000 ]; do : > tick; i=$((i+1)); done";
        assert!(sandbox.start_server(&shell(keeps_writing, Area::Work), &BOUNDS).unwrap());
    };
    under_each_policy(|policy| {
        let is_confined = policy.level != SandboxLevel::None;
        assert_eq!(is_reused([&policy; 2], leaves_things), is_confined);
    });
}

#[test]
fn a_sandbox_is_not_used_again_under_another_policy_or_after_a_large_output() {
    let roomy = Bounds { output_bytes: 64 << 20, ..BOUNDS };
    let floods = |sandbox: &mut Sandbox| {
        sandbox.run(&shell("head -c 30000000 /dev/zero", Area::Work), b"", &roomy).unwrap();
    };
    under_each_policy(|policy| {
        assert!(!is_reused([&policy, &Policy { disk_bytes: 2 << 20, ..policy.clone() }], |_| {}));
        assert!(!is_reused([&policy; 2], floods));
    });
}
