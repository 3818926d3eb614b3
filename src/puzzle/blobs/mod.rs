//! Counting the blobs in a grid. Placeholders: `connectivity` (4 or 8) and `joining_rule` (a sentence).

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Blobs {
    /// Whether cells that touch only at a corner join.
    pub corners_join: bool,
}

// SKELETON
impl super::Puzzle for Blobs {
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
