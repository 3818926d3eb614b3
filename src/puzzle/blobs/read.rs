//! Finding the count in what a program printed or a function returned.

use super::problem::BlobGrid;
use crate::model::{Meaning, Value};
use crate::puzzle::Attempt;
use crate::puzzle::doubt::Doubt;
use crate::reading::number::{CaseInput, NumberReader, NumberReading};
use crate::reading::statement::{Quote, Said, StatementReader};
use crate::reading::{Transcript, Wordings};

pub struct BlobOutput<'a> {
    rows: Vec<Vec<bool>>,
    transcript: Transcript<'a>,
}

impl<'a> BlobOutput<'a> {
    pub fn new(grid: &BlobGrid, text: &'a str) -> Self {
        let rows = grid.cells.chunks(grid.width).map(<[bool]>::to_vec).collect();
        Self { rows, transcript: Transcript::new(text, 0) }
    }
}

#[derive(Default)]
pub struct CountAnswer {
    /// With its line of output.
    pub count: Option<(i64, usize)>,
    /// The numbers that it was chosen from.
    pub numbers: NumberReading,
    /// What may take the count back or, if there is none, may mean that there are no blobs.
    pub doubt: Option<Doubt>,
    pub error: Option<Quote>,
}

/// How one submission's answers are read.
pub struct CountReader {
    numbers: NumberReader,
    statements: StatementReader,
}

impl CountReader {
    pub fn settle(outputs: &[&BlobOutput], settled: &Wordings) -> Self {
        let given: Vec<_> = outputs.iter().map(|it| (&it.transcript, CaseInput::Grid(&it.rows))).collect();
        let numbers = NumberReader::settle(&given, settled);
        let answered: Vec<_> =
            given.iter().map(|&(text, grid)| (text, numbers.read(text, grid).answer.is_some())).collect();
        Self { numbers, statements: StatementReader::settle(&answered, settled) }
    }

    pub fn read(&self, attempt: &Attempt, output: &BlobOutput) -> CountAnswer {
        if let Some(value) = attempt.answer.map(|it| &it.value).filter(|it| !matches!(it, Value::Text(_))) {
            return CountAnswer { count: value.as_int().map(|count| (count, 1)), ..CountAnswer::default() };
        }
        let numbers = self.numbers.read(&output.transcript, CaseInput::Grid(&output.rows));
        let count = numbers.answer.as_ref().and_then(|it| Some((it.value.parse().ok()?, it.line)));
        let mut answer = CountAnswer { count, numbers, ..CountAnswer::default() };
        let said = match count {
            Some((_, line)) => self.statements.retraction(&output.transcript, line),
            None => self.statements.read(&output.transcript),
        };
        match (count, said) {
            (Some((0, _)), Said::No(_)) | (_, Said::Nothing) => {}
            (Some(_), Said::No(quote) | Said::Unknown(quote)) => answer.doubt = Some(Doubt::Afterword(quote)),
            (_, Said::No(quote)) if quote.is_settled => answer.count = Some((0, quote.line)),
            (_, Said::Yes(quote)) if quote.is_settled => answer.count = Some((1, quote.line)),
            (_, Said::Error(quote)) => answer.error = Some(quote),
            (_, Said::No(quote) | Said::Yes(quote) | Said::Unknown(quote)) => {
                answer.doubt = Some(Doubt::Words(quote, Meaning::None));
            }
        }
        answer
    }
}
