//! `solve`: the reference solution's output.

use std::io::{IsTerminal, Read, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail};

use super::Exit;
use super::shared::{Running, print, print_line, warn};
use crate::contract::Contract;
use crate::course::{Assignment, Choices};
use crate::exercise::{PuzzleKind, read_input};
use crate::puzzle::maze::Maze;
use crate::puzzle::{hanoi, sudoku};
use crate::{files, grading};

const FRAME: Duration = Duration::from_millis(60);

/// Print the reference solution's answer to an input
#[derive(clap::Args)]
#[command(after_help = "Examples:
  echo 3 | gradewright solve hanoi
  echo 64 | gradewright solve hanoi --count
  gradewright solve maze my-maze.txt --trace")]
pub struct Args {
    /// A built-in exercise, or a folder with an exercise.toml
    exercise: String,
    /// The input: text, .csv or .xlsx [default: standard input]
    file: Option<PathBuf>,
    /// Hanoi: say how many moves it takes, and how long, instead of printing them
    #[arg(long)]
    count: bool,
    /// Maze: show the maze after each step, animated on a terminal
    #[arg(long)]
    trace: bool,
    #[command(flatten)]
    choices: Choices,
    #[command(flatten, next_help_heading = "For the exercise's own programs")]
    running: Running,
}

/// A file's bytes, or standard input's for `-`, and the name to give it in an error.
pub fn read(path: &Path) -> Result<(Vec<u8>, String)> {
    if path != Path::new("-") {
        return Ok((files::read(path)?, path.display().to_string()));
    }
    if std::io::stdin().is_terminal() {
        warn(&format!(
            "Type the input, then press {}.",
            if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" }
        ));
    }
    let mut bytes = Vec::new();
    std::io::stdin().read_to_end(&mut bytes).context("cannot read standard input")?;
    Ok((bytes, "standard input".to_owned()))
}

pub fn run(args: Args) -> Result<Exit> {
    let assignment = Assignment::load(&args.exercise, &args.choices)?;
    let needs_sandbox = assignment.exercises.iter().any(|exercise| exercise.compiled_reference().is_none());
    let toolchains = needs_sandbox.then(|| args.running.toolchains(&assignment, &[])).transpose()?;
    let exercise = assignment.into_only()?;
    if args.count && !matches!(exercise.kind, Some(PuzzleKind::Hanoi(_))) {
        bail!("--count is for hanoi only. Leave it out");
    }
    if args.trace && !matches!(exercise.kind, Some(PuzzleKind::Maze(_))) {
        bail!("--trace is for maze only. Leave it out");
    }
    let (bytes, name) = read(args.file.as_deref().unwrap_or("-".as_ref()))?;
    let text = read_input(&bytes).context(name.clone())?;
    let inputs = match (&exercise.kind, text.trim().parse::<u64>()) {
        (Some(PuzzleKind::Hanoi(_)), Ok(disks @ 1..)) if args.count || disks > hanoi::MOST_PRINTED => {
            if !args.count {
                warn(&format!("More than {} disks take too many moves to print.", hanoi::MOST_PRINTED));
            }
            print_line(hanoi::effort(disks).trim_end())?;
            return Ok(Exit::Success);
        }
        (Some(PuzzleKind::Sudoku(_)), _) => sudoku::split(&text),
        _ => vec![text],
    };
    let normalize = |(index, input): (usize, &String)| {
        exercise.normalize(input).with_context(|| {
            if inputs.len() > 1 { format!("{name}, puzzle {}", index + 1) } else { name.clone() }
        })
    };
    let inputs = inputs.iter().enumerate().map(normalize).collect::<Result<Vec<_>>>()?;
    print(|out| {
        for (index, input) in inputs.iter().enumerate() {
            out.write_all(if index > 0 { b"\n" } else { b"" })?;
            match (&exercise.kind, exercise.compiled_reference(), &toolchains) {
                (Some(PuzzleKind::Maze(maze)), ..) if args.trace => {
                    trace(maze, input, exercise.task.usual_contract(), out)?;
                    exercise.write_answer(maze, input, out)?;
                }
                (_, Some(puzzle), _) => exercise.write_answer(puzzle, input, out)?,
                (_, None, Some(toolchains)) => out.write_all(
                    grading::reference_outputs(
                        &exercise,
                        &[&exercise.case(&name, input.clone())?],
                        toolchains,
                    )?
                    .concat()
                    .as_bytes(),
                )?,
                (_, None, None) => {}
            }
        }
        Ok(())
    })?;
    Ok(Exit::Success)
}

fn trace(maze: &Maze, input: &str, contract: &Contract, out: &mut dyn Write) -> std::io::Result<()> {
    let is_animated = std::io::stdout().is_terminal();
    maze.trace(input, contract, &mut |frame| {
        if !is_animated {
            return writeln!(out, "{}\n", frame.trim_end_matches('\n'));
        }
        // Straight to the terminal: NO_COLOR would strip the codes that clear it.
        writeln!(std::io::stdout(), "\x1b[H\x1b[2J{}\n", frame.trim_end_matches('\n'))?;
        std::thread::sleep(FRAME);
        Ok(())
    })
}
