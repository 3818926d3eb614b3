//! The program that was chosen in a submission, ready to be built.

use crate::model::{FileBytes, Form, Language, Location, Source};
use crate::source::{Outline, Root};

#[derive(Debug, Clone)]
pub struct Program {
    pub language: Language,
    /// Every source and header in the language, the course's own too. `outline` indexes into these.
    pub sources: Vec<Source>,
    /// Small files that are not code, laid in the working folder before each case.
    pub data: Vec<FileBytes>,
    pub outline: Outline,
    /// The entry point of a program, or the required function of a function submission.
    pub root: Root,
    /// A syntax error that left us no place to start. `root` then only says which file to compile.
    pub unread: Option<Location>,
    /// Warnings for the student that cost nothing.
    pub notes: Vec<String>,
}

impl Program {
    pub fn form(&self) -> Form {
        match self.root {
            Root::Entry(_) => Form::Program,
            Root::Function(_) => Form::Function,
        }
    }

    /// The file that is run, or that holds the function.
    pub fn main_file(&self) -> &Source {
        &self.sources[match self.root {
            Root::Entry(entry) => self.outline.entries[entry].file,
            Root::Function(function) => self.outline.functions[function].file,
        }]
    }
}
