//! `[credit]`: the least that a near miss earns.

use std::collections::BTreeMap;

use anyhow::Result;

use super::broken_rule::BrokenRule;
use super::layers::Layers;
use super::settings::Settings;
use crate::puzzle::MistakeKind;
use crate::text;

/// Shares of the points, from 0 to 1.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Credit {
    /// For work that one slip keeps from full marks.
    pub slip: Option<f64>,
    /// For work whose only mistake has this name.
    pub mistakes: BTreeMap<String, f64>,
}

impl Credit {
    pub(super) fn new(settings: &Settings, layers: &Layers) -> Result<Self> {
        let mut known = vec!["slip"];
        known.extend(MistakeKind::ALL.map(MistakeKind::name));
        known.extend(settings.mistakes.keys().map(String::as_str));
        for (name, share) in &settings.credit {
            let fault = if BrokenRule::named(name).is_some() {
                format!("{name} breaks a code rule. Set what such work can earn with code.cap")
            } else if !known.contains(&name.as_str()) {
                text::unknown("mistake", name, &known)
            } else if !(0.0..1.0).contains(share) {
                format!("credit.{name} is a share of the points, such as 0.85. It must be less than 1")
            } else {
                continue;
            };
            return Err(layers.complain(&["credit", name], &fault));
        }
        let mut mistakes = settings.credit.clone();
        Ok(Self { slip: mistakes.remove("slip"), mistakes })
    }
}
