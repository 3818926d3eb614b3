//! What `[cases]` and `[groups]` say of each case: its weight, its group, and whether it is hidden or
//! dropped.

use std::collections::BTreeMap;

use anyhow::Result;

use super::Exercise;
use crate::model::Case;
use crate::text;

/// Whether `name` fits a pattern in which `*` stands for any text. No sign stands for one character.
fn fits(pattern: &str, name: &str) -> bool {
    wildmatch::WildMatchPattern::<'*', '\0'>::new(pattern).matches(name)
}

impl Exercise {
    pub(super) fn arrange(&self, mut cases: Vec<Case>) -> Result<Vec<Case>> {
        let names: Vec<String> = cases.iter().map(|case| case.name.clone()).collect();
        self.apply_case_settings(&mut cases, &names)?;
        self.apply_groups(&mut cases, &names)?;
        if cases.iter().all(|case| case.weight == 0.0) {
            let message = "the exercise has no case that counts. Put an input in its fixtures folder, such \
                           as fixtures/small.in, or list a function's calls in cases.json";
            return Err(self.layers.complain(&["builtin_cases"], message));
        }
        Ok(cases)
    }

    fn apply_case_settings(&self, cases: &mut Vec<Case>, names: &[String]) -> Result<()> {
        // Patterns first, so that a case's own name has the last word.
        let mut single: Vec<_> = self.settings.cases.iter().collect();
        single.sort_by_key(|(pattern, _)| !pattern.contains('*'));
        let mut dropped = BTreeMap::new();
        for (pattern, settings) in single {
            self.require_a_match(&["cases", pattern], pattern, names)?;
            let weight = self.weight(&["cases", pattern, "weight"], settings.weight)?;
            for case in cases.iter_mut().filter(|case| fits(pattern, &case.name)) {
                case.weight = weight.unwrap_or(case.weight);
                case.hidden = settings.hidden.unwrap_or(case.hidden);
                dropped.extend(settings.drop.map(|drop| (case.name.clone(), drop)));
            }
        }
        cases.retain(|case| dropped.get(&case.name) != Some(&true));
        Ok(())
    }

    fn apply_groups(&self, cases: &mut [Case], names: &[String]) -> Result<()> {
        for (name, group) in &self.settings.groups {
            let (key, patterns) = (["groups", name, "cases"], &group.cases.0);
            for pattern in patterns {
                self.require_a_match(&key, pattern, names)?;
            }
            let is_member = |case: &&mut Case| patterns.iter().any(|pattern| fits(pattern, &case.name));
            let members: Vec<&mut Case> = cases.iter_mut().filter(is_member).collect();
            let total: f64 = members.iter().map(|case| case.weight).sum();
            let weight = self.weight(&["groups", name, "weight"], group.weight)?;
            let share = weight.filter(|_| total > 0.0).map_or(1.0, |weight| weight / total);
            for case in members {
                if let Some(other) = case.group.replace(name.clone()) {
                    let message = format!(
                        "`{}` is already in the group `{other}`. A case can be in one group only",
                        case.name
                    );
                    return Err(self.layers.complain(&key, &message));
                }
                case.weight *= share;
            }
        }
        Ok(())
    }

    fn require_a_match(&self, key: &[&str], pattern: &str, names: &[String]) -> Result<()> {
        if names.iter().any(|name| fits(pattern, name)) {
            return Ok(());
        }
        Err(self.layers.complain(key, &text::unknown("case", pattern, names)))
    }

    fn weight(&self, key: &[&str], weight: Option<f64>) -> Result<Option<f64>> {
        if weight.is_some_and(|weight| !(0.0..=1e6).contains(&weight)) {
            return Err(self.layers.complain(key, "a weight is a number from 0 to 1000000"));
        }
        Ok(weight)
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_star_stands_for_any_text() {
        assert!(super::fits("hampton*", "hampton") && super::fits("*-é*s", "3-édisks"));
        assert!(!super::fits("hampton", "hampton-reversed") && !super::fits("a*b", "abc"));
    }
}
