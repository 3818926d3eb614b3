//! Towers of Hanoi. Placeholders: `first`, `spare`, `last` (the pegs' names), `example_move`, `goal_rule`
//! and `length_rule` (sentences), and `last_peg_last`: `1` if a bare function takes `(n, first, spare, last)`,
//! `0` if it takes `(n, first, last, spare)`.

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Hanoi {
    /// First, spare and last, as the reference prints them.
    pub pegs: [String; 3],
    /// Whether the tower may also end on the spare peg.
    pub any_goal: bool,
    pub minimal: bool,
    /// The reference's line, with `{disk}`, `{from}` and `{to}`.
    pub line: String,
}

impl Default for Hanoi {
    fn default() -> Self {
        let line = "Move disk {disk} from peg {from} to peg {to}".to_owned();
        Self { pegs: ["A", "B", "C"].map(String::from), any_goal: false, minimal: true, line }
    }
}

// SKELETON
impl super::Puzzle for Hanoi {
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
