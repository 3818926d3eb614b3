//! How a case gets into a program, and how its answer gets out. Pure: no files, no processes.
//!
//! A puzzle turns a case into an `Instance`. For a whole program, the contract's `Layout` writes that as
//! input and a command line. For a function, a `Binding` converts each value to the type that the student
//! declared, the language's harness makes the call, and an `AnswerSource` picks the answer out of the reply.
//!
//! Take `call = "solve(grid, 0, 0)"` with `cells = { wall = 1, open = 0, path = 2 }`, and a student who wrote
//! `boolean solve(int[][] m, int r, int c)`. The maze `S.` over `#F` is passed as `[[0, 0], [1, 0]]`. The
//! reply says that `true` was returned and that the grid is now `[[2, 2], [1, 2]]`, and the puzzle checks
//! the cells that hold 2.

mod answer;
mod binding;
mod call;
mod cells;
mod convert;
mod fixture;
mod instance;
mod layout;
mod operand;
mod read_back;
mod settings;
mod signature;
mod spelling;
mod terms;
mod type_names;
mod types;
mod wire;

pub use answer::{Answer, AnswerSource, Shape};
pub use binding::{Binding, CallFailure, PegForm, Slot, Target, Variant};
pub use call::Call;
pub use cells::{Cell, Cells};
pub use instance::{GridInstance, Instance};
pub use layout::{Layout, ProgramInput, Stdin, Template};
pub use operand::{Operand, Role};
pub use settings::Vocabulary;
pub use signature::{Declared, Signature};
pub use spelling::comment_mark;
pub use terms::{Contract, Place};
pub use types::{Storage, Type};
