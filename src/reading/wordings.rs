//! The wordings whose meaning an instructor has settled, in the `[wordings]` table.

use std::collections::BTreeMap;

use super::token::tokens;
use super::transcript::template;
use crate::model::Meaning;

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Wordings(BTreeMap<String, Meaning>);

impl Wordings {
    /// Letter case, punctuation and the values of numbers do not matter. `{}` is the number that is meant.
    pub fn new(settled: &BTreeMap<String, Meaning>) -> Self {
        let key = |text: &str| {
            let parts: Vec<String> = text.split("{}").map(|part| template(&tokens(part))).collect();
            parts.join(" {} ").split_whitespace().collect::<Vec<_>>().join(" ")
        };
        Self(settled.iter().map(|(text, &meaning)| (key(text), meaning)).collect())
    }

    pub fn get(&self, template: &str) -> Option<Meaning> {
        self.0.get(template).copied()
    }
}
