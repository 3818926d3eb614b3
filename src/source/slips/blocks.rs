//! A block that is not opened, not closed or not lined up, in code that does not build.
//!
//! A compiler notices a missing `}` or `end` only at the end of the file. The margins tell where it was meant
//! to be: a line that opens a block is answered by a closing line at the same depth.

use super::code::{CodeLine, CodeLines};
use super::edit::{Edit, EditKind};
use crate::model::Language;

const MATLAB_OPENERS: [&str; 7] = ["if", "for", "while", "switch", "try", "function", "parfor"];
/// These stand at the depth of the line that opened their block.
const MIDDLES: [&str; 6] = ["elseif", "case", "otherwise", "catch", "default", "#"];

pub fn edits(code: &CodeLines) -> Vec<Edit> {
    if code.language == Language::Python {
        return margins(code);
    }
    let closer = if code.language == Language::Matlab { "end" } else { "}" };
    let mut edits = Vec::new();
    for (index, line) in code.lines.iter().enumerate() {
        if opens(code, line) {
            edits.extend(unclosed(code, index, closer));
        }
        if closes(code, line) {
            edits.extend(unopened(code, index));
        }
        // Margins may be missing or wrong.
        let lateness = (index + 1) as f32 / code.lines.len() as f32;
        let added = format!("\n{}{closer}", line.margin);
        edits.push(Edit::insert(code.end_of(line), added, EditKind::Syntax, 0.1 + lateness / 10.0));
    }
    edits
}

fn opens(code: &CodeLines, line: &CodeLine) -> bool {
    match code.language {
        Language::Matlab => MATLAB_OPENERS.contains(&line.first().text) && line.last().text != "end",
        _ => line.last().text == "{",
    }
}

fn closes(code: &CodeLines, line: &CodeLine) -> bool {
    match code.language {
        Language::Matlab => {
            ["end", "endif", "endfor", "endwhile", "endfunction"].contains(&line.first().text)
        }
        _ => line.first().text == "}",
    }
}

fn is_middle(code: &CodeLines, line: &CodeLine) -> bool {
    let first = line.first().text;
    MIDDLES.contains(&first)
        || line.last().text == ":"
        || (code.language == Language::Matlab && first == "else")
}

/// Closes the block that this line opens, if the margin comes back with no closing line.
fn unclosed(code: &CodeLines, opener: usize, closer: &str) -> Vec<Edit> {
    let line = &code.lines[opener];
    // A header may run over several lines, and end deeper than it began.
    let depth = code.lines[statement_start(code, opener)].depth();
    let is_inside = |later: &&CodeLine| later.depth() > depth || is_middle(code, later);
    let last = opener + code.lines[opener + 1..].iter().take_while(is_inside).count();
    let next = code.lines.get(last + 1);
    if next.is_some_and(|next| closes(code, next) && next.depth() == depth) {
        return Vec::new();
    }
    let weight = if last > opener { 3.95 } else { 0.5 };
    let mut edits = Vec::new();
    if let Some(next) = next.filter(|next| next.first().text == "else" && closer == "}") {
        edits.push(Edit::insert(next.first().start, "} ", EditKind::Syntax, weight));
    }
    let margin = code.lines[statement_start(code, opener)].margin;
    edits.push(Edit::insert(
        code.end_of(&code.lines[last]),
        format!("\n{margin}{closer}"),
        EditKind::Syntax,
        weight,
    ));
    if closer == "}" {
        edits.push(Edit::new(line.last().bytes(), "", EditKind::Syntax, 1.0));
    }
    edits
}

fn statement_start(code: &CodeLines, mut index: usize) -> usize {
    let surplus = |line: &CodeLine| line.count(")") as isize - line.count("(") as isize;
    let (own, mut open) = (index, surplus(&code.lines[index]));
    while open > 0 && index > 0 {
        index -= 1;
        open += surplus(&code.lines[index]);
    }
    if open == 0 { index } else { own }
}

/// Opens the block that this line closes, or removes the line, if nothing at its depth opened one.
fn unopened(code: &CodeLines, closing: usize) -> Vec<Edit> {
    let line = &code.lines[closing];
    let is_level = |earlier: &CodeLine| earlier.depth() <= line.depth() && !is_middle(code, earlier);
    let head = code.lines[..closing].iter().rposition(is_level);
    let mut edits = Vec::new();
    let mut is_answered = false;
    if let Some(head) = head {
        let header_end = &code.lines
            [(head..closing.min(head + 6)).rfind(|&it| statement_start(code, it) == head).unwrap_or(head)];
        is_answered = code.lines[head].depth() == line.depth() && opens(code, header_end);
        if !is_answered && code.language != Language::Matlab && ![";", "}"].contains(&header_end.last().text)
        {
            edits.push(Edit::insert(header_end.last().end(), " {", EditKind::Syntax, 3.98));
        }
    }
    let bytes = if line.words.len() == 1 { code.whole(line) } else { line.first().bytes() };
    let weight = if is_answered { 0.1 + code.nearness(line.number) / 2.0 } else { 3.9 };
    edits.push(Edit::new(bytes, "", EditKind::Syntax, weight));
    edits
}

/// Gives a line of Python each margin that the lines around it have.
fn margins(code: &CodeLines) -> Vec<Edit> {
    let mut edits = Vec::new();
    let is_blamed = code.said.contains("indent") || code.said.contains("outside");
    let step = code.lines.iter().map(|line| line.margin).find(|margin| !margin.is_empty()).unwrap_or("    ");
    for (index, line) in code.lines.iter().enumerate().filter(|(_, line)| code.nearness(line.number) > 0.1) {
        let above = code.lines[..index].last();
        let mut margins: Vec<String> = Vec::new();
        match above {
            Some(above) if above.last().text == ":" => margins.push(format!("{}{step}", above.margin)),
            _ => margins.extend(code.lines[..index].iter().rev().take(30).map(|it| it.margin.to_owned())),
        }
        margins.extend(code.lines.get(index + 1).map(|below| below.margin.to_owned()));
        margins.push(String::new());
        for margin in margins {
            let distance = margin.len().abs_diff(line.margin.len()) as f32;
            let weight = if is_blamed { 6.0 } else { 0.6 } * code.nearness(line.number) - distance / 100.0;
            edits.push(Edit::new(
                line.start..line.start + line.margin.len(),
                margin,
                EditKind::Syntax,
                weight,
            ));
        }
    }
    edits
}
