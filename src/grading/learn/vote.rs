//! The contract that most of a class keeps.

use anyhow::Result;

use crate::model::{ContractSettings, Language, Record, UsedContract};

/// The first of those that come most often.
pub fn commonest<T: PartialEq>(items: impl Iterator<Item = T>) -> Option<T> {
    let mut tally: Vec<(T, usize)> = Vec::new();
    for item in items {
        match tally.iter_mut().find(|(known, _)| *known == item) {
            Some((_, count)) => *count += 1,
            None => tally.push((item, 1)),
        }
    }
    tally.into_iter().rev().max_by_key(|(_, count)| *count).map(|(item, _)| item)
}

/// What most of these records' contracts have in common. It states nothing if most keep the built-in one.
pub fn usual_contract<'a>(records: impl Iterator<Item = &'a Record>) -> Option<UsedContract> {
    let mut voters: Vec<(&UsedContract, Option<Language>)> =
        records.filter_map(|record| Some((record.contract.as_ref()?, record.language))).collect();
    if !commonest(voters.iter().map(|(used, _)| used.inferred))? {
        return Some(UsedContract::default());
    }

    // First the way in that most take, and then each detail among those that take it.
    let usual_way = commonest(voters.iter().map(|(used, _)| way_in(&used.settings)))?;
    voters.retain(|(used, _)| way_in(&used.settings) == usual_way);
    let &(first, language) = voters.first()?;
    let all = || voters.iter().map(|(used, _)| &used.settings);
    let mut settings = first.settings.clone();
    settings.call = commonest(all().map(|one| one.call.clone()))?;
    if all().filter(|one| one.call == settings.call).count() * 2 <= voters.len() {
        settings.call = settings.call.as_deref().map(unnamed);
    }
    settings.state = commonest(all().map(|one| one.state.clone()))?;
    settings.separator = commonest(all().map(|one| one.separator.clone()))?;
    settings.cells = commonest(all().map(|one| one.cells.clone()))?;
    if all().any(|one| one.result != settings.result) {
        settings.result = None;
    }
    if settings.base == Some(u8::from(language == Some(Language::Matlab))) {
        settings.base = None;
    }
    Some(UsedContract {
        settings,
        inferred: true,
        input_file: commonest(voters.iter().map(|(used, _)| used.input_file.clone()))?,
        asks_for_file: commonest(voters.iter().map(|(used, _)| used.asks_for_file))?,
    })
}

/// How the case gets in, whatever the function and the cells are called.
fn way_in(contract: &ContractSettings) -> ContractSettings {
    ContractSettings {
        call: contract.call.as_deref().map(unnamed),
        input: contract.input.clone(),
        arguments: contract.arguments.clone(),
        ..ContractSettings::default()
    }
}

/// `new(grid).solve()` as `new(grid).*()`.
fn unnamed(call: &str) -> String {
    let (object, method) = call.split_at(call.rfind(").").map_or(0, |dot| dot + 2));
    format!("{object}*{}", method.trim_start_matches(|c: char| c != '('))
}

/// Each as `key=value`, with the value in TOML.
pub fn as_settings(contract: &UsedContract) -> Result<Vec<String>> {
    let mut settings = Vec::new();
    if let Some(file) = &contract.input_file {
        settings.push(format!("input_file={}", serde_json::to_string(file)?));
    }
    if contract.asks_for_file {
        settings.push(r#"input="filename-on-stdin""#.to_owned());
    }
    for (key, value) in toml::Table::try_from(&contract.settings)? {
        // TOML's own printer would spread a template over several lines.
        let value = if value.is_str() { serde_json::to_string(&value)? } else { value.to_string() };
        settings.push(format!("contract.{key}={value}"));
    }
    Ok(settings)
}
