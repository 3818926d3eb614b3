//! Turns cases and outcomes into verdicts: by the rules, by a diff, or by an author's checker.
