//! The words, letters and arrows in which a path's moves can be given.

use super::vocabulary::DIRECTIONS;
use crate::model::Value;
use crate::puzzle::grid::{SIDES, Step};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Alphabet {
    Words,
    Arrows,
    /// For right, down, left and up.
    Letters(&'static str),
}

pub const ALPHABETS: [Alphabet; 13] = {
    use Alphabet::{Arrows, Letters, Words};
    [
        Words,
        Letters("RDLU"),
        Letters("ESWN"),
        Arrows,
        Letters(">V<^"),
        // German, Dutch, French, Spanish, Italian and Portuguese, and the keys of a game.
        Letters("RULO"),
        Letters("OSWN"),
        Letters("OZWN"),
        Letters("DBGH"),
        Letters("ESON"),
        Letters("DBEC"),
        Letters("LSON"),
        Letters("DSAW"),
    ]
};

impl Alphabet {
    /// The first alphabet in which most of a function's answers are nothing but moves.
    pub fn of(values: &[&Value]) -> Option<Self> {
        let spelled =
            |alphabet: &Self| values.iter().filter(|value| alphabet.steps_of(value).is_some()).count();
        ALPHABETS.into_iter().rev().max_by_key(spelled).filter(|best| spelled(best) * 2 > values.len())
    }

    /// The moves in a text or a list of texts, if it holds nothing else but separators.
    pub fn steps_of(self, value: &Value) -> Option<Vec<Step>> {
        let text = crate::puzzle::values::as_lines(value)?;
        let mut steps = Vec::new();
        for word in text.split(|c: char| c.is_whitespace() || c == ',').filter(|word| !word.is_empty()) {
            let signs = match self {
                Self::Words => {
                    steps.push(DIRECTIONS.get(word)?);
                    continue;
                }
                Self::Arrows => "→↓←↑",
                Self::Letters(letters) => letters,
            };
            for sign in word.chars() {
                steps.push(SIDES[signs.chars().position(|known| known == sign.to_ascii_uppercase())?]);
            }
        }
        Some(steps)
    }
}
