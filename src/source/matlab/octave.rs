//! Rewrites Octave's own syntax as MATLAB that the grammar can parse. Every byte keeps its place, so that
//! the syntax tree's positions hold in the student's text. Only the shape of the code is kept, not its
//! meaning:
//!
//! ```text
//! if n != 0, k += 1; endif  # done
//! if n ~= 0, k =  1; end
//! ```

use super::tokens::{Kind, MatlabToken, tokens};

/// What the `do` of a `do ... until` loop becomes.
pub const DO: &str = "dO";

pub fn as_matlab(text: &str) -> String {
    let tokens = tokens(text);
    // All that is not a token is blank, which leaves out the comments.
    let mut code: Vec<u8> = text.bytes().map(|byte| if byte == b'\n' { byte } else { b' ' }).collect();
    code.push(b'\n');
    let mut done = 0;
    for (index, token) in tokens.iter().enumerate() {
        if token.start < done || token.kind == Kind::Hash {
            continue;
        }
        let is_in_brackets = token.inside.is_some() || token.kind == Kind::Close;
        join_lines(&text[done..token.start], &mut code[done..token.start], is_in_brackets);
        done = token.end();
        let plain = match (token.kind, step_at(&tokens, index)) {
            (_, Some(plain)) => {
                done += 1;
                plain.as_bytes().to_vec()
            }
            (Kind::Characters | Kind::Text, _) => plain_literal(token.text),
            (Kind::Keyword | Kind::Operator, _) => in_matlab(token.text).as_bytes().to_vec(),
            _ => token.text.as_bytes().to_vec(),
        };
        code[token.start..token.start + plain.len()].copy_from_slice(&plain);
    }
    String::from_utf8(code).unwrap_or_else(|_| format!("{text}\n"))
}

fn in_matlab(token: &str) -> &str {
    match token {
        "endif" | "endfor" | "endparfor" | "endwhile" | "endswitch" | "endfunction" | "end_try_catch"
        | "end_unwind_protect" => "end",
        "unwind_protect" => "try",
        "unwind_protect_cleanup" => "catch",
        "do" => DO,
        "until" => "dO =",
        "!" => "~",
        "!=" => "~=",
        "**" => "^",
        "+=" | "-=" | "*=" | "/=" | "^=" | "|=" | "&=" => "=",
        _ => token,
    }
}

/// If a statement such as `k++` or `++k` has its first sign at `index`, what the two signs become.
fn step_at(tokens: &[MatlabToken], index: usize) -> Option<&'static str> {
    let (first, second) = (&tokens[index], tokens.get(index + 1)?);
    if !matches!(first.text, "+" | "-") || second.text != first.text || second.start != first.end() {
        return None;
    }
    let is_edge =
        |at: usize| tokens.get(at).is_none_or(|token| matches!(token.kind, Kind::Stop | Kind::Hash));
    if is_edge(index + 2) { Some("=1") } else { is_edge(index.wrapping_sub(1)).then_some("") }
}

/// A line end between two tokens of one statement needs dots before it, which Octave lets brackets do
/// without.
fn join_lines(gap: &str, code: &mut [u8], is_in_brackets: bool) {
    let is_continued = gap.trim_start().starts_with("...");
    if !is_continued && !is_in_brackets {
        return;
    }
    let mut start = 0;
    for (end, _) in gap.match_indices('\n') {
        if start > 0 {
            // A line that holds only a comment does not end the statement.
            code[end] = b' ';
        } else if end >= 3 {
            code[end - 3..end].copy_from_slice(b"...");
        }
        start = end + 1;
    }
}

/// The literal without the escapes, inner quotes and format signs that the grammar would read into.
fn plain_literal(literal: &str) -> Vec<u8> {
    let mut bytes = literal.as_bytes().to_vec();
    let (quote, last) = (bytes[0], bytes.len() - 1);
    for byte in bytes.iter_mut().take(last).skip(1) {
        if [quote, b'\\', b'%'].contains(byte) {
            *byte = b' ';
        }
    }
    bytes
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::as_matlab;

    #[test]
    fn octave_becomes_matlab_in_place() {
        assert_eq!(as_matlab("if n != 0, k += 1; endif # é").trim_end(), "if n ~= 0, k =  1; end");
        assert_eq!(as_matlab("k++; --k; f(\"a\\\"%d\")"), "k=1;   k; f(\"a   d\")\n");
        assert_eq!(as_matlab("f(a, % b\n c)"), "f(a, ...\n c)\n");
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]
        #[test]
        fn any_text_keeps_its_length(source in r#"[a1é'"\\%#{}()\[\].,;=!+ \n]{0,60}"#) {
            prop_assert_eq!(as_matlab(&source).len(), source.len() + 1);
        }
    }
}
