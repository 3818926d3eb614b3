//! `[rubric]`: the criteria that a person marks.

use anyhow::Result;

use super::layers::Layers;
use super::settings::Settings;
use crate::model::{CASES_CRITERION, Criterion};
use crate::sheet::label;

/// In the instructor's order.
pub fn criteria(settings: &Settings, layers: &Layers) -> Result<Vec<Criterion>> {
    let merged = layers.merged();
    let Some(table) = merged.get("rubric").and_then(toml::Value::as_table) else { return Ok(Vec::new()) };
    let mut criteria: Vec<Criterion> = Vec::new();
    for name in table.keys() {
        let stated = &settings.rubric[name];
        let description = stated.description.clone().unwrap_or_default();
        let criterion = Criterion { name: name.clone(), points: stated.points, description };
        if let Some(fault) = fault_of(&criterion, &criteria) {
            return Err(layers.complain(&["rubric", name], &fault));
        }
        criteria.push(criterion);
    }
    Ok(criteria)
}

/// Markers type a criterion's name in any letter case, so names are compared by their labels.
fn fault_of(Criterion { name, points, .. }: &Criterion, earlier: &[Criterion]) -> Option<String> {
    if label(name).is_empty() {
        return Some("give the criterion a name with letters in it, such as `style`".to_owned());
    }
    if label(name) == CASES_CRITERION {
        return Some(format!("`{CASES_CRITERION}` stands for the grader's own points. Choose another name"));
    }
    if let Some(other) = earlier.iter().find(|other| label(&other.name) == label(name)) {
        return Some(format!("`{name}` is too like `{}`. Choose another name", other.name));
    }
    (!(0.01..=1e6).contains(points)).then(|| format!("rubric.{name}.points must be from 0.01 to 1000000"))
}
