//! Filling in a Sudoku.

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Sudoku;

// SKELETON
impl super::Puzzle for Sudoku {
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
