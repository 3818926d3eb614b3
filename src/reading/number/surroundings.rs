//! What stands around a number on its line, by which it may be no part of a list of answers.

use crate::reading::lexicon::Sense;
use crate::reading::token::Token;
use crate::reading::transcript::Line;

pub struct NumberAt<'a> {
    pub line: &'a Line<'a>,
    /// Among the line's tokens.
    pub at: usize,
}

impl NumberAt<'_> {
    pub fn text(&self) -> &str {
        self.line.tokens[self.at].text
    }

    /// Whether one of the two tokens before it, or the one after it, has this sense.
    pub fn is_beside(&self, sense: Sense) -> bool {
        let mut near = self.line.tokens.iter().take(self.at + 2).skip(self.at.saturating_sub(2));
        near.any(|token| token.means(sense))
    }

    /// As the 1 of `Enter a number from 1:` is.
    pub fn is_in_a_prompt(&self) -> bool {
        let before = self.line.tokens[..self.at].iter().rev().take(20);
        before.take_while(|token| !token.is(":?>")).any(|token| token.means(Sense::Prompt))
    }

    /// As the 3 of `f(3) = 6` or of `3. 6` is.
    pub fn is_a_label(&self) -> bool {
        let mut after = self.line.tokens[self.at + 1..].iter().take(2);
        after.any(|token| token.is(":=") || (self.at == 0 && token.is(".)")))
    }

    pub fn is_among_words(&self) -> bool {
        self.line.tokens[self.at.saturating_sub(1)..].iter().take(3).any(Token::is_word)
    }
}
