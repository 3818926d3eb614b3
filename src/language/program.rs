//! The program that was chosen in a submission, ready to be built.

use crate::contract::{Binding, Contract};
use crate::exercise::{Driver, Task};
use crate::model::{FileBytes, Form, Language, Location, Source};
use crate::source::{Outline, Root};
use crate::trace::Site;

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
    /// The functions that have probes. Empty for the program as it was handed in.
    pub sites: Vec<Site>,
}

impl Program {
    pub fn form(&self) -> Form {
        match self.root {
            Root::Entry(_) => Form::Program,
            Root::Function(_) => Form::Function,
        }
    }

    /// Whether anything shows that it takes the case: it is a function, or it reads input or its arguments.
    pub fn reads_case(&self) -> bool {
        match self.root {
            Root::Entry(entry) => {
                self.outline.entries[entry].reads_input || self.outline.entries[entry].reads_arguments
            }
            Root::Function(_) => true,
        }
    }

    /// The exercise's own driver, if that calls the function.
    pub fn driver<'a>(&self, task: &'a Task) -> Option<&'a Driver> {
        task.drivers.get(&self.language).filter(|_| self.form() == Form::Function && self.binding.is_none())
    }

    /// Whether one build serves both, as it does if they differ only in the values that they are given.
    pub fn builds_like(&self, other: &Self) -> bool {
        let (ours, theirs) = (&self.contract.layout, &other.contract.layout);
        (self.root, &self.binding) == (other.root, &other.binding)
            && (&ours.arguments, &ours.file) == (&theirs.arguments, &theirs.file)
    }

    /// The file that is run, or that holds the function.
    pub fn main_file(&self) -> &Source {
        &self.sources[match self.root {
            Root::Entry(entry) => self.outline.entries[entry].file,
            Root::Function(function) => self.outline.functions[function].file,
        }]
    }
}
