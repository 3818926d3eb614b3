//! `doctor`: which languages can be graded here, and how well programs are contained.

use std::fmt::Write as _;
use std::io::Write as _;

use anstream::stdout;
use clap::builder::styling::{AnsiColor, Style};
use serde::Serialize;

use super::Exit;
use crate::grading::self_test;
use crate::language::Toolchains;
use crate::model::{Form, Language, SandboxLevel};
use crate::sandbox::{self, Proof};
use crate::text::visible;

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
    problem: Option<String>,
}

#[derive(Serialize)]
struct Installed {
    language: Language,
    /// Found, and a right program and a right function both pass with it, in the sandbox.
    ready: bool,
    version: Option<String>,
    program: Option<String>,
    install: Option<String>,
    problem: Option<String>,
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
        problem: proofs.as_ref().err().map(ToString::to_string),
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
    let mut installed =
        Installed { language, ready: false, version: None, program: None, install: None, problem: None };
    match toolchains.toolchain(language) {
        Ok(toolchain) => {
            let version = toolchain.version(toolchains.level).map_err(|error| error.to_string());
            let test = |form| self_test(language, form, toolchain, toolchains);
            let tested =
                version.clone().and_then(|_| test(Form::Program)).and_then(|()| test(Form::Function));
            installed.ready = tested.is_ok();
            installed.problem = tested.err();
            installed.version = version.ok().map(|version| version.number);
            installed.program = Some(toolchain.program.display().to_string());
        }
        Err(missing) => installed.install = Some(missing.install.clone()),
    }
    installed
}

impl Report {
    fn text(&self) -> Result<String, std::fmt::Error> {
        let mut out = format!("gradewright {}\n\n{HEADING}Languages{HEADING:#}\n", self.version);
        for language in &self.languages {
            let program = language.program.as_deref().unwrap_or_default();
            let version = language.version.as_deref().unwrap_or_default();
            let rest = match (&language.install, &language.problem) {
                (Some(install), _) => format!("not installed. To install it: {install}"),
                (_, Some(cause)) => format!("{version:<9} {program} does not run: {cause}"),
                (None, None) => format!("{version:<9} {program}"),
            };
            writeln!(out, "  {} {:<11} {}", tick(language.ready), language.language.title(), visible(&rest))?;
        }

        writeln!(out, "\n{HEADING}Sandbox: {}{HEADING:#}\n  {}", self.sandbox.id(), meaning(self.sandbox))?;
        if let Some(why) = &self.why {
            writeln!(out, "  Why not full: {}.", visible(why))?;
        }
        if let Some(problem) = &self.problem {
            writeln!(out, "  {} Not tested: {}.", tick(false), visible(problem))?;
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
