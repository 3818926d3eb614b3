//! `merge`: shards become one run.

use std::path::PathBuf;

use anyhow::Result;

use super::Exit;
use super::grade::USUAL_OUT;
use super::publish::publish;
use crate::report::Format;
use crate::store::{self, Claim};

/// Join the results of `grade --shard` into what one run would give
#[derive(clap::Args)]
#[command(after_help = "Example:\n  gradewright merge shard-1 shard-2 shard-3 --out results")]
pub struct Args {
    /// Each shard's results folder
    #[arg(required = true, value_name = "DIR")]
    shards: Vec<PathBuf>,
    /// The folder for the joined results
    #[arg(long, value_name = "DIR", default_value = USUAL_OUT)]
    out: PathBuf,
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

pub fn run(args: Args) -> Result<Exit> {
    let (folder, manifest) = store::merge(&args.shards, || Claim::new(&args.out))?;
    publish(&folder, manifest, args.format)
}
