//! The program that was chosen in a submission, ready to be built.

use crate::contract::{Binding, Contract};
use crate::exercise::{Driver, Task};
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
    pub contract: Contract,
    /// How the harness calls the function. `None` for a whole program, and where a driver does.
    pub binding: Option<Binding>,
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

    /// The exercise's own driver, if that calls the function.
    pub fn driver<'a>(&self, task: &'a Task) -> Option<&'a Driver> {
        task.drivers.get(&self.language).filter(|_| self.form() == Form::Function && self.binding.is_none())
    }

    /// The file that is run, or that holds the function.
    pub fn main_file(&self) -> &Source {
        &self.sources[match self.root {
            Root::Entry(entry) => self.outline.entries[entry].file,
            Root::Function(function) => self.outline.functions[function].file,
        }]
    }
}
