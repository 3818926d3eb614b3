//! The HTML report. Every page stands alone: it opens from disk and asks nothing of any network.

mod index;
mod student;

use anyhow::Result;
use askama::Template;
use rust_embed::{Embed, EmbeddedFile};

pub use index::index;
pub use student::{feedback, student};

use crate::text::visible;

#[derive(Embed)]
#[folder = "src/report/html/assets"]
struct Assets;

/// A page's styles and scripts, with a content security policy that allows these and nothing else.
struct Shell {
    styles: Vec<String>,
    scripts: Vec<String>,
    policy: String,
}

impl Shell {
    fn new(styles: &[&str], scripts: &[&str]) -> Self {
        let load = |names: &[&str]| -> Vec<EmbeddedFile> {
            names.iter().map(|name| Assets::get(name).expect("the asset is built in")).collect()
        };
        let (styles, scripts) = (load(styles), load(scripts));
        let allow = |directive: &str, files: &[EmbeddedFile]| -> String {
            let hashes =
                files.iter().map(|file| format!(" 'sha256-{}'", base64(&file.metadata.sha256_hash())));
            if files.is_empty() {
                String::new()
            } else {
                format!("; {directive}{}", hashes.collect::<String>())
            }
        };
        let texts = |files: &[EmbeddedFile]| {
            files.iter().map(|file| String::from_utf8_lossy(&file.data).into_owned()).collect()
        };
        let allowed = allow("style-src", &styles) + &allow("script-src", &scripts);
        let policy = format!("default-src 'none'; base-uri 'none'; form-action 'none'{allowed}");
        Self { styles: texts(&styles), scripts: texts(&scripts), policy }
    }
}

/// The templates escape markup. This shows what is left: control codes, and marks that reorder text.
fn render(page: &impl Template) -> Result<String> {
    Ok(visible(&page.render()?))
}

fn base64(bytes: &[u8]) -> String {
    const DIGITS: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    let mut text = String::new();
    for chunk in bytes.chunks(3) {
        let bits = (0..3).fold(0, |bits, index| bits << 8 | usize::from(*chunk.get(index).unwrap_or(&0)));
        let digit = |index: usize| char::from(DIGITS[bits >> (18 - 6 * index) & 63]);
        text.extend((0..4).map(|index| if index <= chunk.len() { digit(index) } else { '=' }));
    }
    text
}

#[cfg(test)]
mod tests {
    #[test]
    fn base64_pads_a_short_last_group() {
        assert_eq!(
            ["foobar", "fooba", "foob"].map(|it| super::base64(it.as_bytes())),
            ["Zm9vYmFy", "Zm9vYmE=", "Zm9vYg=="]
        );
    }
}
