//! Finding a path through a maze. Placeholders: `wall`, `open`, `start`, `finish`, `path` (one character
//! each) and `length_rule` (a sentence).

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Maze {
    pub symbols: Symbols,
    /// Whether only a shortest path will do.
    pub shortest: bool,
}

/// All different, printable ASCII, and none a quote or a backslash, so that a driver can quote them.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Symbols {
    pub wall: char,
    pub open: char,
    pub start: char,
    pub finish: char,
    pub path: char,
}

impl Default for Symbols {
    fn default() -> Self {
        Self { wall: '#', open: '.', start: 'S', finish: 'F', path: '*' }
    }
}

// SKELETON
impl super::Puzzle for Maze {
    fn tidy(&self, input: &str) -> Result<String, String> {
        Ok(input.to_owned())
    }
    fn solve(&self, _: &str, _: &mut dyn std::io::Write) -> std::io::Result<()> {
        Ok(())
    }
    fn has_empty_answer(&self, _: &str) -> bool {
        false
    }
    fn generate(&self, _: &mut super::Dice) -> Vec<String> {
        Vec::new()
    }
    fn judge(&self, _: &[super::Attempt], _: crate::model::Form) -> super::Judgement {
        todo!()
    }
    fn demands(&self, _: &str) -> super::Demands {
        todo!()
    }
    fn uncaught(&self, _: &[&str]) -> Vec<(&'static str, String)> {
        todo!()
    }
    fn placeholders(&self) -> Vec<(&'static str, String)> {
        Vec::new()
    }
}
