//! One input that a submission is tried on.

#[derive(Debug, Clone, PartialEq)]
pub struct Case {
    pub name: String,
    /// In the puzzle's canonical form, with LF line ends and a last newline.
    pub input: String,
    /// What the reference prints.
    pub expected: String,
    pub weight: f64,
    pub group: Option<String>,
    /// Students learn its verdict and nothing else.
    pub hidden: bool,
    /// The answer is "there is none" or 0, so it counts only if some other case passes.
    pub empty_answer: bool,
}
