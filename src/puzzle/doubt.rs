//! The verdict on an output that a person must read, with what the student should print to avoid that.

use crate::model::{Meaning, Verdict, VerdictKind, Wording};
use crate::reading::statement::Quote;

#[derive(Debug, Clone)]
pub enum Doubt {
    /// These words may have this meaning.
    Words(Quote, Meaning),
    /// These words follow the answer, and may take it back.
    Afterword(Quote),
    /// Something on this line may be a second answer.
    SecondAnswer(usize),
    /// The output may hold an answer, in a form that is not known.
    Form,
}

impl Doubt {
    /// `thing` is what there may be one of, and `advice` says what to print.
    pub fn verdict(&self, thing: &str, advice: &str) -> Verdict {
        let (message, line, wording) = match self {
            Self::Words(quote, meaning) => {
                let one = if *meaning == Meaning::None { "no" } else { "a" };
                let message =
                    format!("whether \"{}\" means that there is {one} {thing}; {advice}", quote.words);
                (message, Some(quote.line), Some((quote, *meaning)))
            }
            Self::Afterword(quote) => {
                let message = format!("whether \"{}\" takes back the answer; leave it out", quote.words);
                (message, Some(quote.line), Some((quote, Meaning::Other)))
            }
            Self::SecondAnswer(line) => (
                "which of two answers is meant; print only one, and print it last".to_owned(),
                Some(*line),
                None,
            ),
            Self::Form => (format!("what the output gives as the {thing}; {advice}"), None, None),
        };
        let wording = wording.map(|(quote, meaning)| Wording { text: quote.wording.clone(), meaning });
        Verdict {
            output_line: line,
            wordings: Vec::from_iter(wording),
            ..Verdict::new(VerdictKind::Undecided, format!("cannot tell {message}"))
        }
    }
}

/// The verdict on an output that has an error where its answer should be.
pub fn error(quote: &Quote, advice: &str) -> Verdict {
    let message = format!("printed \"{}\", which is not an answer; {advice}", quote.words);
    Verdict { output_line: Some(quote.line), ..Verdict::new(VerdictKind::NoAnswer, message) }
}
