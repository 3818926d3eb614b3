//! Choosing among the proposed contracts by their trials.

use super::fit::Fit;
use super::trial::Trials;
use crate::language::{BuildError, Program};
use crate::submission::{Alternatives, Candidate, Proposal, cannot_call};

pub enum Finding {
    /// The contract in force stands, and so does the result under it.
    Stands,
    Inferred(Box<Program>, Grounds),
    /// A person must look. The text says why.
    Doubt(String),
}

/// What speaks for and against an inferred contract, before the cases are run under it.
pub struct Grounds {
    pub trials: Fit,
    /// The settings without which it cannot carry every case.
    pub lacks: Vec<String>,
}

/// A candidate under the best of its proposals.
struct Tried<'a> {
    candidate: &'a Candidate,
    proposal: &'a Proposal,
    fit: Fit,
}

impl Tried<'_> {
    /// Whether it is right, or wrong in a way that we can name.
    fn is_understood(&self) -> bool {
        self.fit.is_right || (self.fit.is_explained && self.proposal.lacks.is_empty())
    }

    /// The fault of a function that could take every case is the student's, so its helper is no way round it.
    fn rules_out(&self, other: &Candidate) -> bool {
        let is_helper = self.candidate.encloses(other);
        let is_weaker = other.support != self.candidate.support;
        (is_helper && self.proposal.lacks.is_empty()) || (self.is_understood() && (is_helper || is_weaker))
    }
}

/// `program` is what was run under the contract in force.
pub fn decide(
    alternatives: Alternatives,
    program: Option<&Program>,
    trials: &mut Trials,
) -> Result<Finding, BuildError> {
    match (alternatives, program) {
        (Alternatives::Function { code, candidates }, _) => match choose_function(&code, &candidates, trials)
        {
            Err(BuildError::Broken(_, fault)) if is_a_part(&code) => Ok(Finding::Doubt(format!(
                "the code is not written as the exercise asks, and may need imports or files from elsewhere. \
                 It does not compile alone: {fault}"
            ))),
            finding => finding,
        },
        (Alternatives::Variants { proposals, doubt }, Some(program)) => {
            choose_variant(program, &proposals, doubt, trials)
        }
        (Alternatives::Beyond(reason), _) => Ok(Finding::Doubt(reason)),
        (Alternatives::Uncallable(function), _) => Ok(Finding::Doubt(cannot_call(&function))),
        (Alternatives::Variants { .. }, None) => Ok(Finding::Stands),
    }
}

/// Whether the code is well formed but has nowhere to start, so that a course or a site may add the rest.
fn is_a_part(code: &Program) -> bool {
    code.outline.entries.is_empty() && code.outline.unparsed.is_empty()
}

fn inferred(code: &Program, proposal: &Proposal, trials: Fit) -> Finding {
    Finding::Inferred(Box::new(proposal.program(code)), Grounds { trials, lacks: proposal.lacks.clone() })
}

/// The outermost function that is understood is the submission.
fn choose_function(
    code: &Program,
    candidates: &[Candidate],
    trials: &mut Trials,
) -> Result<Finding, BuildError> {
    let mut tried: Vec<Tried> = Vec::new();
    for candidate in candidates {
        if !tried.iter().any(|earlier| earlier.rules_out(candidate))
            && let Some((fit, proposal)) = trials.best(code, &candidate.proposals)?
        {
            tried.push(Tried { candidate, proposal, fit });
        }
    }

    let function = |candidate: &Candidate| &code.outline.functions[candidate.function];
    let mut understood = tried.iter().filter(|one| one.is_understood());
    if let Some(chosen) = understood.next() {
        let Some(rival) = understood.find(|other| other.fit.is_right != chosen.fit.is_right) else {
            return Ok(inferred(code, chosen.proposal, chosen.fit));
        };
        let (one, other) = (&function(chosen.candidate).name, &function(rival.candidate).name);
        let reason =
            format!("either `{one}` or `{other}` could be the solution, and they earn different marks");
        return Ok(Finding::Doubt(reason));
    }
    let Some(likeliest) = candidates.iter().find(|candidate| candidate.is_an_attempt) else {
        return Ok(Finding::Stands);
    };
    let attempts = tried.iter().filter(|one| one.candidate.is_an_attempt);
    Ok(match attempts.rev().max_by_key(|one| one.fit.passed) {
        Some(nearest) => inferred(code, nearest.proposal, nearest.fit),
        None => Finding::Doubt(cannot_call(function(likeliest))),
    })
}

/// A variant is taken only if the program fails most trials under the one in force.
fn choose_variant(
    program: &Program,
    proposals: &[Proposal],
    doubt: Option<String>,
    trials: &mut Trials,
) -> Result<Finding, BuildError> {
    let in_force = trials.run(program.clone())?;
    if in_force.passed * 2 > trials.with_an_answer() {
        return Ok(Finding::Stands);
    }
    let best = trials.best(program, proposals)?;
    let is_better = |fit: Fit| (fit.is_right && fit.passed > 0) || (fit.passed > in_force.passed + 1);
    Ok(match (best.filter(|(fit, _)| is_better(*fit)), doubt) {
        (Some((fit, proposal)), _) => inferred(program, proposal, fit),
        (None, Some(doubt)) => Finding::Doubt(format!("this code fails most cases, but {doubt}")),
        (None, None) => Finding::Stands,
    })
}
