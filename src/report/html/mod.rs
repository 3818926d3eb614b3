//! The HTML report. Every page stands alone: it opens from disk and asks nothing of any network.

mod index;
mod pair;
mod student;

use anyhow::Result;
use askama::Template;
use base64::prelude::{BASE64_STANDARD, Engine};
use rust_embed::{Embed, EmbeddedFile};

pub use index::index;
pub use pair::{MOST_PAIR_PAGES, pair, pair_stem};
pub use student::{feedback, student, student_with};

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

/// What the desk adds to a page. Its scripts may talk to the server that the page came from.
pub struct Additions {
    /// Ours, with no student's text in it.
    pub markup: String,
    /// JSON, for the scripts.
    pub data: String,
    pub styles: Vec<EmbeddedFile>,
    pub scripts: Vec<EmbeddedFile>,
}

impl PageAssets {
    fn new(styles: &[&str], scripts: &[&str]) -> Self {
        Self::with(styles, scripts, None)
    }

    fn with(styles: &[&str], scripts: &[&str], additions: Option<&Additions>) -> Self {
        let mut policy = "default-src 'none'; base-uri 'none'; form-action 'none'".to_owned();
        if additions.is_some() {
            policy += "; connect-src 'self'; img-src 'self' data:";
        }
        let styles = load(styles, additions.map_or(&[], |it| &it.styles), "style-src", &mut policy);
        let scripts = load(scripts, additions.map_or(&[], |it| &it.scripts), "script-src", &mut policy);
        Self { styles, scripts, policy }
    }
}

/// The text of each asset. Adds a `directive` to `policy` that allows them by their hashes.
fn load(names: &[&str], more: &[EmbeddedFile], directive: &str, policy: &mut String) -> Vec<String> {
    let own: Vec<_> = names.iter().map(|name| Assets::get(name).expect("the asset is built in")).collect();
    if !own.is_empty() {
        *policy += &format!("; {directive}");
    }
    let mut texts = Vec::new();
    for file in own.iter().chain(more) {
        *policy += &format!(" 'sha256-{}'", BASE64_STANDARD.encode(file.metadata.sha256_hash()));
        texts.push(String::from_utf8_lossy(&file.data).into_owned());
    }
    texts
}

/// JSON that cannot end the `<script>` element that it stands in.
fn inert(json: &str) -> String {
    json.replace('<', "\\u003c")
}

/// The templates escape markup. This also makes control codes and bidirectional overrides visible.
fn render(page: &impl Template) -> Result<String> {
    Ok(visible(&page.render()?))
}
