//! Choosing among the proposed contracts by their trials.

use super::showing::Showing;
use super::trial::Trials;
use crate::language::{BuildError, Program};
use crate::submission::{Candidate, Proposal, Suspicion};

pub enum Finding {
    /// The contract in force stands, and so does the result under it.
    Stands,
    /// With the promises that its contract lacks.
    Inferred(Box<Program>, Vec<String>),
    /// A person must look. The text says why.
    Doubt(String),
}

/// `program` is what was run under the contract in force.
pub fn decide(
    suspicion: Suspicion,
    program: Option<&Program>,
    trials: &mut Trials,
) -> Result<Finding, BuildError> {
    match (suspicion, program) {
        (Suspicion::Function { code, candidates }, _) => choose_function(&code, &candidates, trials),
        (Suspicion::Variants { proposals, doubt }, Some(program)) => {
            choose_variant(program, &proposals, doubt, trials)
        }
        (Suspicion::Beyond(reason), _) => Ok(Finding::Doubt(reason)),
        (Suspicion::Variants { .. }, None) => Ok(Finding::Stands),
    }
}

fn inferred(code: &Program, proposal: &Proposal) -> Finding {
    Finding::Inferred(Box::new(proposal.program(code)), proposal.lacks.clone())
}

/// The outermost function that works is the submission. One that goes wrong is not passed over for a helper of
/// its own, since its fault is the student's too.
fn choose_function(
    code: &Program,
    candidates: &[Candidate],
    trials: &mut Trials,
) -> Result<Finding, BuildError> {
    let mut faulty: Vec<&Candidate> = Vec::new();
    let mut clear: Option<(Showing, &Proposal, &Candidate)> = None;
    let mut nearest: Option<(Showing, &Proposal)> = None;
    for candidate in candidates {
        let is_rival = |chosen: &Candidate| chosen.support == candidate.support && !chosen.calls(candidate);
        let is_settled = clear.is_some_and(|(_, _, chosen)| !is_rival(chosen));
        if is_settled || faulty.iter().any(|caller| caller.calls(candidate) && !candidate.calls(caller)) {
            continue;
        }
        let Some((showing, proposal)) = trials.best(code, &candidate.proposals)? else { continue };
        let takes_every_case = proposal.lacks.is_empty();
        let is_clear = showing.is_right || (showing.is_explained && takes_every_case);
        match clear {
            Some((known, _, chosen)) if is_clear && known.is_right != showing.is_right => {
                let [one, other] = [chosen, candidate].map(|it| &code.outline.functions[it.function].name);
                let reason = format!(
                    "either `{one}` or `{other}` could be the solution, and they earn different marks"
                );
                return Ok(Finding::Doubt(reason));
            }
            None if is_clear => clear = Some((showing, proposal, candidate)),
            _ => {}
        }
        if !showing.is_right && takes_every_case && (showing.answered > 0 || showing.has_crashed) {
            faulty.push(candidate);
        }
        if nearest.is_none_or(|(known, _)| showing.passed > known.passed) {
            nearest = Some((showing, proposal));
        }
    }
    let chosen = clear.map(|(_, proposal, _)| proposal).or(nearest.map(|(_, proposal)| proposal));
    Ok(match chosen {
        Some(proposal) => inferred(code, proposal),
        None => {
            let signature = &code.outline.functions[candidates[0].function].signature;
            Finding::Doubt(format!("the grader could not work out how to give a case to `{signature}`"))
        }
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
    let is_better = |showing: Showing| showing.is_right || (showing.passed > in_force.passed + 1);
    Ok(match (best.filter(|(showing, _)| is_better(*showing)), doubt) {
        (Some((_, proposal)), _) => inferred(program, proposal),
        (None, Some(doubt)) => Finding::Doubt(format!("this code fails most cases, but {doubt}")),
        (None, None) => Finding::Stands,
    })
}
