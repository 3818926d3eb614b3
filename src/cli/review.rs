//! `review`: the marking desk, in the browser.

use std::path::PathBuf;

use anyhow::{Context, Result};

use super::Exit;
use super::shared::{print_line, warn};
use crate::course::Choices;
use crate::review::{Desk, Server, Trials};

/// Mark by hand in the browser: the rubric, comments, and work that needs a person
#[derive(clap::Args)]
#[command(after_help = "Examples:
  gradewright review gradewright-results
  gradewright review hw8-results --marker ta1 --port 8008 --no-open

It listens on this computer only, and runs until you press Ctrl-C.")]
pub struct Args {
    /// The results folder of `grade`
    results: PathBuf,
    /// Your marks go into marks/NAME.csv [default: your user name]
    #[arg(long, value_name = "NAME")]
    marker: Option<String>,
    /// The port to listen on [default: any free one]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Only print the address, and open no browser
    #[arg(long)]
    no_open: bool,
    /// For "Try a fix": the exercise [default: where it was when the class was graded]
    #[arg(long, value_name = "EXERCISE")]
    exercise: Option<String>,
    /// For "Try a fix": the --seed that the class was graded with
    #[arg(long, value_name = "TEXT")]
    seed: Option<String>,
    /// For "Try a fix": a --set that the results do not keep, such as seed=TEXT. May be repeated
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,
    /// For "Try a fix": run programs with limits only. They can then read and change all that you can
    #[arg(long)]
    no_sandbox: bool,
}

pub fn run(args: Args) -> Result<Exit> {
    let user = || ["USER", "USERNAME"].into_iter().find_map(|name| std::env::var(name).ok());
    let marker = args.marker.or_else(user).unwrap_or_else(|| "marker".to_owned());
    let desk = Desk::open(&args.results, &marker)?;
    desk.results.warnings.iter().for_each(|warning| warn(&format!("warning: {warning}")));
    let trials = Trials {
        exercise: args.exercise,
        choices: Choices { set: args.set, seed: args.seed },
        no_sandbox: args.no_sandbox,
    };
    let server = Server::bind(args.port.unwrap_or(0))?;
    warn(&format!("Marking as {marker}. Keep this address to yourself, and press Ctrl-C to stop."));
    print_line(&server.address())?;
    if !args.no_open && open::that_detached(server.address()).is_err() {
        warn("No browser could be opened. Paste the address into one.");
    }
    server.run(desk, trials).context("the desk stopped")?;
    Ok(Exit::Success)
}
