//! `doctor`: which languages can be graded here, and how well programs are contained.

use std::fmt::Write as _;
use std::io::Write as _;
use std::sync::LazyLock;
use std::time::Duration;

use anstream::stdout;
use clap::builder::styling::{AnsiColor, Style};
use regex::Regex;
use serde::Serialize;

use super::Exit;
use crate::language::{Toolchain, Toolchains};
use crate::model::{Language, SandboxLevel};
use crate::sandbox::{self, Area, Bounds, Command, End, Policy, Proof, Sandbox};
use crate::text::{clip, visible};

const GOOD: Style = AnsiColor::Green.on_default();
const BAD: Style = AnsiColor::Red.on_default();
const HEADING: Style = Style::new().bold();

/// Report the languages that are installed, and test the sandbox
#[derive(clap::Args)]
#[command(after_help = "Examples:
  gradewright doctor
  GRADEWRIGHT_SANDBOX=landlock gradewright doctor --format json")]
pub struct Args {
    /// How to print the report
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Text,
    Json,
}

#[derive(Serialize)]
struct Report {
    schema: u32,
    version: &'static str,
    languages: Vec<Installed>,
    sandbox: SandboxLevel,
    /// Why the level is not `full`.
    why: Option<String>,
    proofs: Vec<Proof>,
    /// Why the level could not be tested.
    diagnostic: Option<String>,
}

#[derive(Serialize)]
struct Installed {
    language: Language,
    /// Found, and it runs in the sandbox.
    ready: bool,
    version: Option<String>,
    program: Option<String>,
    install: Option<String>,
    diagnostic: Option<String>,
}

pub fn run(args: Args) -> anyhow::Result<Exit> {
    let available = sandbox::available()?;
    let toolchains = &Toolchains::new(available.level, Vec::new());
    let (languages, proofs) = std::thread::scope(|scope| {
        let looks = Language::ALL.map(|language| scope.spawn(move || look_for(language, toolchains)));
        let proofs = sandbox::prove(available.level);
        (looks.map(|look| look.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))), proofs)
    });
    let report = Report {
        schema: 1,
        version: env!("CARGO_PKG_VERSION"),
        languages: languages.into(),
        sandbox: available.level,
        why: Some(available.why).filter(|why| !why.is_empty()),
        diagnostic: proofs.as_ref().err().map(ToString::to_string),
        proofs: proofs.unwrap_or_default(),
    };
    let text = match args.format {
        Format::Text => report.text()?,
        Format::Json => serde_json::to_string_pretty(&report)? + "\n",
    };
    match stdout().write_all(text.as_bytes()) {
        Err(error) if error.kind() != std::io::ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(Exit::Success),
    }
}

fn look_for(language: Language, toolchains: &Toolchains) -> Installed {
    let toolchain = toolchains.toolchain(language);
    let version = toolchain.ok().map(|toolchain| version_of(toolchain, toolchains.level));
    Installed {
        language,
        ready: matches!(version, Some(Ok(_))),
        program: toolchain.ok().map(|toolchain| toolchain.program.display().to_string()),
        install: toolchain.err().map(|missing| missing.install.clone()),
        diagnostic: version.as_ref().and_then(|version| version.as_ref().err()).map(ToString::to_string),
        version: version.and_then(Result::ok),
    }
}

/// Asked inside the sandbox, which shows that the toolchain runs there.
fn version_of(toolchain: &Toolchain, level: SandboxLevel) -> anyhow::Result<String> {
    static NUMBER: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"\b\d+(\.\d+)+|\bv\d+(\.\d+)+").expect("valid"));
    let policy =
        Policy { level, readable: toolchain.readable.clone(), hidden: Vec::new(), disk_bytes: 16 << 20 };
    let program = toolchain.program.display().to_string();
    let argv =
        [program].into_iter().chain(toolchain.version_arguments.iter().map(ToString::to_string)).collect();
    let command = Command { argv, env: Vec::new(), area: Area::Work, stack_bytes: 8 << 20 };
    let time = Duration::from_secs(30);
    let bounds = Bounds { cpu: time, wall: time, memory_bytes: 2 << 30, output_bytes: 1 << 20 };
    let exit = Sandbox::open(&policy)?.run(&command, &[], &bounds)?;

    let said = String::from_utf8_lossy(&[exit.stdout, exit.stderr].concat()).into_owned();
    let first_line = clip(said.lines().map(str::trim).find(|line| !line.is_empty()).unwrap_or_default(), 200);
    anyhow::ensure!(exit.end == End::Exited(0), "it failed when asked for its version. {first_line}");
    Ok(NUMBER
        .find(&first_line)
        .map_or(&*first_line, |number| number.as_str().trim_start_matches('v'))
        .to_owned())
}

impl Report {
    fn text(&self) -> Result<String, std::fmt::Error> {
        let mut out = format!("gradewright {}\n\n{HEADING}Languages{HEADING:#}\n", self.version);
        for language in &self.languages {
            let program = language.program.as_deref().unwrap_or_default();
            let rest = match (&language.version, &language.install, &language.diagnostic) {
                (Some(version), ..) => format!("{version:<9} {program}"),
                (_, Some(install), _) => format!("not installed. To install it: {install}"),
                (.., diagnostic) => {
                    format!("{program} does not run: {}", diagnostic.as_deref().unwrap_or_default())
                }
            };
            writeln!(out, "  {} {:<11} {}", tick(language.ready), language.language.title(), visible(&rest))?;
        }

        writeln!(out, "\n{HEADING}Sandbox: {}{HEADING:#}\n  {}", self.sandbox.id(), meaning(self.sandbox))?;
        if let Some(why) = &self.why {
            writeln!(out, "  Why not full: {}.", visible(why))?;
        }
        if let Some(diagnostic) = &self.diagnostic {
            writeln!(out, "  {} Not tested: {}.", tick(false), visible(diagnostic))?;
        } else {
            writeln!(out, "\n  Tried just now, on files made for the purpose:")?;
        }
        for Proof { attempt, stopped } in &self.proofs {
            writeln!(
                out,
                "  {} a program {} {attempt}",
                tick(*stopped),
                if *stopped { "cannot" } else { "can" }
            )?;
        }
        if self.sandbox == SandboxLevel::None {
            writeln!(
                out,
                "\n  `check` runs your own code, so that is fine. `grade` refuses without --no-sandbox:"
            )?;
            writeln!(out, "  grade other people's code on Linux, or in a Linux container.")?;
        } else if self.proofs.iter().any(|proof| !proof.stopped) {
            writeln!(
                out,
                "\n  {BAD}The sandbox does not hold here. Do not grade other people's code with it.{BAD:#}"
            )?;
        }
        Ok(out)
    }
}

fn meaning(level: SandboxLevel) -> &'static str {
    match level {
        SandboxLevel::Full => {
            "A program sees only its own files and its toolchain, in namespaces of its own."
        }
        SandboxLevel::Landlock => {
            "A program can open only its own files and its toolchain. It can tell that other files exist."
        }
        SandboxLevel::None => "Time, memory and output are limited, but a program can do whatever you can.",
    }
}

fn tick(good: bool) -> String {
    if good { format!("{GOOD}✓{GOOD:#}") } else { format!("{BAD}✗{BAD:#}") }
}
