//! `completions`: a script that teaches a shell the commands and flags.

use std::io::Write;

use anyhow::Result;
use clap::CommandFactory;
use clap_complete::Shell;

use super::{Cli, Exit};

/// Print a script that makes the Tab key complete commands and flags
#[derive(clap::Args)]
#[command(after_help = "Examples:
  gradewright completions bash > ~/.local/share/bash-completion/completions/gradewright
  gradewright completions zsh > ~/.zfunc/_gradewright
  gradewright completions fish > ~/.config/fish/completions/gradewright.fish
  gradewright completions powershell >> $PROFILE")]
pub struct Args {
    /// The shell to write it for
    #[arg(ignore_case = true)]
    shell: Shell,
}

pub fn run(args: Args) -> Result<Exit> {
    // The generator panics if it cannot write, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "gradewright", &mut script);
    std::io::stdout().write_all(&script)?;
    Ok(Exit::Success)
}
