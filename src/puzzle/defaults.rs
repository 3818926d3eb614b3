//! What the default contracts of the grid puzzles have in common.

use crate::contract::Cell;
use crate::model::{ContractSettings, Language, Scalar};

/// A function is given `call` and changes the grid or returns its answer. A program reads the grid alone.
pub fn grid_contract(
    call: &str,
    result: &str,
    cells: &[(Cell, Scalar)],
    separator: &str,
    language: Language,
) -> ContractSettings {
    ContractSettings {
        call: Some(call.to_owned()),
        result: Some(result.to_owned()),
        cells: Some(cells.iter().map(|(cell, value)| (cell.name().to_owned(), value.clone())).collect()),
        base: Some(u8::from(language == Language::Matlab)),
        input: Some("{grid}".to_owned()),
        separator: Some(separator.to_owned()),
        ..ContractSettings::default()
    }
}
