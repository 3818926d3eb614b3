//! Joins a bare function to the exercise's driver.

use super::library;
use crate::language::{BuildContext, signature};
use crate::model::Language;
use crate::source::Function;
use crate::source::matlab::tokens;

/// Whether the function takes the driver's arguments and has the outputs that the driver asks for.
pub fn has_the_shape(context: &BuildContext, function: &Function) -> bool {
    let expected = signature::expected(context.task, Language::Matlab).unwrap_or_default();
    let Some((head, parameters)) = expected.split_once('(') else { return true };
    let outputs =
        head.split_once('=').map_or("", |(outputs, _)| outputs.trim().trim_start_matches("function "));
    let returns = function.returns.as_deref().unwrap_or_default();
    let count = |list: &str| library::words(list).count();
    let body = &context.program.main_file().text[function.bytes.clone()];
    let has_defaults = library::words(body).any(|word| tokens::is_among(word, "nargin arguments exist"));
    let (takes, given) = (function.parameters.len(), count(parameters));
    (count(returns) >= count(outputs) || returns.contains("varargout"))
        && (takes == given || takes > given && has_defaults || function.signature.contains("varargin"))
}
