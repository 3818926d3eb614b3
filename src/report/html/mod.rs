//! The HTML report. Every page stands alone: it opens from disk and asks nothing of any network.

mod index;
mod pair;
mod student;

use anyhow::Result;
use askama::Template;
use base64::prelude::{BASE64_STANDARD, Engine};
use rust_embed::Embed;

pub use index::index;
pub use pair::{MOST_PAIR_PAGES, pair, pair_stem};
pub use student::{feedback, student};

use crate::text::visible;

#[derive(Embed)]
#[folder = "src/report/html/assets"]
struct Assets;

/// A page's styles and scripts, with a content security policy that allows these and nothing else.
struct PageAssets {
    styles: Vec<String>,
    scripts: Vec<String>,
    policy: String,
}

impl PageAssets {
    fn new(styles: &[&str], scripts: &[&str]) -> Self {
        let mut policy = "default-src 'none'; base-uri 'none'; form-action 'none'".to_owned();
        let styles = load(styles, "style-src", &mut policy);
        let scripts = load(scripts, "script-src", &mut policy);
        Self { styles, scripts, policy }
    }
}

/// The text of each asset. Adds a `directive` to `policy` that allows them by their hashes.
fn load(names: &[&str], directive: &str, policy: &mut String) -> Vec<String> {
    if !names.is_empty() {
        *policy += &format!("; {directive}");
    }
    let mut texts = Vec::new();
    for name in names {
        let file = Assets::get(name).expect("the asset is built in");
        *policy += &format!(" 'sha256-{}'", BASE64_STANDARD.encode(file.metadata.sha256_hash()));
        texts.push(String::from_utf8_lossy(&file.data).into_owned());
    }
    texts
}

/// The templates escape markup. This also makes control codes and bidirectional overrides visible.
fn render(page: &impl Template) -> Result<String> {
    Ok(visible(&page.render()?))
}
