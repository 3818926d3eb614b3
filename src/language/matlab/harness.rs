//! What calls a bare function: our harness, or the exercise's own driver.

use super::file::MatlabFile;
use super::library;
use crate::contract::{Binding, Target};
use crate::language::{BuildContext, BuildError, REPLY_FILE, REQUEST_FILE, signature};
use crate::model::Language;
use crate::source::Function;
use crate::source::matlab::tokens::{self, Kind};

/// The script that a case runs. It lies beside the student's code, and so can name a script's own functions.
pub fn script(context: &BuildContext, function: &Function) -> Result<String, BuildError> {
    let Some(binding) = context.binding() else { return context.driver(&[]) };
    let name = &function.name;
    let (constructor, called) = match &function.owner {
        Some(class) if function.is_method => {
            (format!("@(varargin) {class}(varargin{{:}})"), format!("@(varargin) {name}(varargin{{:}})"))
        }
        Some(class) => ("[]".to_owned(), format!("@(varargin) {class}.{name}(varargin{{:}})")),
        None => ("[]".to_owned(), format!("@{name}")),
    };
    // A function that prints its moves need never set the output that it declares.
    let takes_pegs = binding.slots.iter().any(|slot| slot.operand.peg().is_some());
    let unset_is_allowed_at = if takes_pegs { function.line } else { 0 };

    let restore = "gradewright_set_globals(gradewright_asked.slots);\n";
    let mut script =
        format!("gradewright_asked = gradewright_request('{REQUEST_FILE}', '{REPLY_FILE}');\n{restore}");
    for statement in set_up(context, binding) {
        let quoted =
            statement.replace('\\', "\\\\").replace('"', "\\\"").replace('\r', "").replace('\n', "\\n ");
        script += &format!("evalc(\"{quoted}\", '');\n{restore}");
    }
    let outputs = binding.outputs.len();
    script += &format!(
        "gradewright_harness(gradewright_asked, {constructor}, {called}, {outputs}, {unset_is_allowed_at});\n"
    );
    Ok(script)
}

/// The statements by which a demo script derives other globals from the state before it calls the function:
/// `global SEEN` and `SEEN = false(size(MAZE))`.
fn set_up<'a>(context: &BuildContext<'a>, binding: &Binding) -> Vec<&'a str> {
    let state: Vec<&str> = binding.slots_of(Target::Global).map(|(_, slot)| slot.name.as_str()).collect();
    if state.is_empty() {
        return Vec::new();
    }
    let sources = std::iter::once(context.program.main_file()).chain(&context.program.sources);
    let mut files = sources.map(|source| MatlabFile::new(&source.text));
    let Some(file) = files.find(|file| file.is_script && file.text.contains(&binding.function)) else {
        return Vec::new();
    };
    let (mut kept, mut has_other_globals) = (Vec::new(), false);
    for statement in file.script_statements() {
        let words = &file.tokens[statement.clone()];
        let names = || words.iter().filter(|word| word.kind == Kind::Name).map(|word| word.text);
        if names().any(|name| name == binding.function) {
            break;
        }
        let is_declaration = words[0].text == "global";
        let assigns = words.iter().any(|word| word.text == "=" && word.inside.is_none());
        let is_wanted = !state.contains(&words[0].text) && !names().any(|name| name == "input");
        has_other_globals |= is_declaration && names().any(|name| !state.contains(&name));
        if is_declaration || (assigns && is_wanted && words[0].kind != Kind::Keyword) {
            kept.push(&file.text[file.bytes(&statement)]);
        }
    }
    if has_other_globals { kept } else { Vec::new() }
}

/// Whether the function takes the arguments of the exercise's driver, if there is one, and has the outputs
/// that it asks for.
pub fn fits_driver(context: &BuildContext) -> bool {
    let Some(function) = context.function().filter(|_| context.binding().is_none()) else { return true };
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
