//! The mistakes that break a code rule. They cap a mark, and never raise one.

use crate::model::Mistake;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum BrokenRule {
    NotRecursive,
    ForbiddenConstruct,
    ForbiddenCall,
    ForbiddenImport,
}

impl BrokenRule {
    /// The rule that the mistake of this name breaks, if any.
    pub fn named(mistake: &str) -> Option<Self> {
        let all = [Self::NotRecursive, Self::ForbiddenConstruct, Self::ForbiddenCall, Self::ForbiddenImport];
        all.into_iter().find(|rule| rule.name() == mistake)
    }

    /// The name in results and settings.
    pub fn name(self) -> &'static str {
        match self {
            Self::NotRecursive => "not-recursive",
            Self::ForbiddenConstruct => "forbidden-construct",
            Self::ForbiddenCall => "forbidden-call",
            Self::ForbiddenImport => "forbidden-import",
        }
    }

    pub fn with_hint(self, hint: impl Into<String>) -> Mistake {
        Mistake::new(self.name(), hint)
    }
}
