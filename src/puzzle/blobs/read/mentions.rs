//! The numbers in an output, each with what the words around it make of it.

use super::sentence::{Mention, Rank, Sentence};
use crate::puzzle::blobs::problem::{BlobGrid, Connectivity};
use crate::puzzle::denial;
use crate::puzzle::words::{Token, tokens};

struct TokenLine<'a> {
    offset: usize,
    text: &'a str,
    tokens: Vec<Token<'a>>,
}

impl<'a> TokenLine<'a> {
    fn new(offset: usize, text: &'a str) -> Self {
        Self { offset, text, tokens: tokens(text) }
    }
}

/// Every number that is not part of a grid or a long list, line by line.
pub fn mentions(connectivity: Connectivity, grid: &BlobGrid, text: &str) -> Vec<Mention> {
    const LONGEST: usize = 4096;
    let mut lines: Vec<TokenLine> = denial::ends(text)
        .flat_map(|(offset, line)| {
            let head = line.floor_char_boundary(LONGEST);
            let tail = line.floor_char_boundary(line.len().saturating_sub(LONGEST)).max(head);
            [&line[..head], &line[tail..]].map(|part| TokenLine::new(offset, part))
        })
        .filter(|line| !line.tokens.is_empty())
        .collect();
    end_the_echo(grid, &mut lines);
    let in_grid = grid_lines(grid, &lines);
    let mut found = Vec::new();
    for (at, line) in lines.iter().enumerate() {
        let has_words = line.tokens.iter().any(Token::is_word);
        if in_grid[at] && !has_words {
            continue;
        }
        // A label may stand on the line above its number.
        let above = lines[..at].iter().rev().take(2).find(|line| line.tokens.iter().any(|t| !t.is("-=*~|+")));
        let label =
            above.filter(|above| !has_words && is_label(&above.tokens)).map_or(&[][..], |line| &line.tokens);
        if let Some(columns) =
            table_row(label, &line.tokens).filter(|_| label.last().is_some_and(|last| !last.is(":=")))
        {
            for (heading, number) in columns {
                found.extend(Sentence::new(connectivity, heading, number).mentions(line.offset));
            }
            continue;
        }
        let cells = line.tokens.iter().filter(|token| is_cell(token)).count();
        let sentence = Sentence::new(connectivity, if cells > 2 { &[] } else { label }, &line.tokens);
        let on_line = sentence.mentions(line.offset);
        found.extend(on_line.filter(|mention| !in_grid[at] || mention.rank == Rank::Stated));
    }
    found
}

/// Breaks the line after an echo of the grid that has no line end of its own, so that the count which
/// follows is not taken for one more cell.
fn end_the_echo(grid: &BlobGrid, lines: &mut Vec<TokenLine>) {
    /// A count can look like a smaller grid by chance.
    const FEWEST_CELLS: usize = 4;
    if grid.cells.len() < FEWEST_CELLS {
        return;
    }
    let (upper, last_row) = grid.cells.split_at(grid.cells.len() - grid.width);
    let echo = (grid.height - 1..lines.len()).rev().find_map(|at| {
        let end = end_of_row(lines[at].text, last_row, upper.is_empty())?;
        let mut above = lines[at + 1 - grid.height..at].iter().zip(upper.chunks(grid.width));
        let goes_on = lines[at].text[end..].contains(char::is_alphanumeric);
        let is_echoed = |(line, cells): (&TokenLine, &[bool])| {
            row(&line.tokens, grid.width).is_some_and(|drawn| drawn == cells)
        };
        // A row's number before its cells can make them seem to end early.
        let ends_in_them = at > 0
            && !upper.is_empty()
            && lines[at - 1].tokens.len() == lines[at].tokens.len()
            && is_echoed((&lines[at], last_row));
        (goes_on && !ends_in_them && above.all(is_echoed)).then_some((at, end))
    });
    if let Some((at, end)) = echo {
        let TokenLine { offset, text, .. } = lines[at];
        lines[at] = TokenLine::new(offset, &text[..end]);
        lines.insert(at + 1, TokenLine::new(offset, &text[end..]));
    }
}

/// Where these cells end, if the line opens with them.
fn end_of_row(line: &str, cells: &[bool], may_prompt: bool) -> Option<usize> {
    let symbols = line.char_indices().filter(|(_, symbol)| symbol.is_alphanumeric());
    let mut symbols = symbols.skip_while(|(_, symbol)| may_prompt && !symbol.is_ascii_digit());
    cells.iter().try_fold(0, |_, &filled| {
        let (at, symbol) = symbols.next()?;
        (symbol == if filled { '1' } else { '0' }).then_some(at + 1)
    })
}

fn is_label(line: &[Token]) -> bool {
    line.iter().any(Token::is_word)
        && (line.last().is_some_and(|last| last.is(":="))
            || line.iter().all(|token| token.number().is_none()))
}

/// Each number of a row with the heading of its column, if there is one heading for each.
fn table_row<'t, 'a>(
    headings: &'t [Token<'a>],
    row: &'t [Token<'a>],
) -> Option<Vec<(&'t [Token<'a>], &'t [Token<'a>])>> {
    let is_ruled = headings.iter().any(|token| token.is("|,"));
    let columns = headings.chunk_by(|one, next| is_ruled && !one.is("|,") && !next.is("|,"));
    let columns: Vec<_> = columns.filter(|column| column[0].is_word()).collect();
    let numbers: Vec<_> = row.chunks(1).filter(|token| token[0].number().is_some()).collect();
    (columns.len() > 1 && columns.len() == numbers.len()).then(|| columns.into_iter().zip(numbers).collect())
}

/// Which lines redraw the grid: as it came, wiped, or with its blobs labelled.
fn grid_lines(grid: &BlobGrid, lines: &[TokenLine]) -> Vec<bool> {
    let BlobGrid { height, width, .. } = *grid;
    let rows: Vec<Option<Vec<bool>>> = lines.iter().map(|line| row(&line.tokens, width)).collect();
    let mut in_grid = vec![false; lines.len()];
    let mut first = 0;
    while grid.cells.len() > 1 && first + height <= lines.len() {
        let block = &rows[first..first + height];
        let drawn = || block.iter().flatten().flatten().copied();
        let wordless = |line: &TokenLine| !line.tokens.iter().any(Token::is_word);
        let whole =
            block.iter().all(Option::is_some) && lines[first + 1..first + height].iter().all(wordless);
        if whole && (drawn().eq(grid.cells.iter().copied()) || drawn().all(|filled| !filled)) {
            in_grid[first..first + height].fill(true);
            first += height;
        } else {
            first += 1;
        }
    }
    in_grid
}

fn is_cell(token: &Token) -> bool {
    token.number().is_some() || (token.spaced && token.is(".-·"))
}

/// The last `width` cells of a line, as filled or not.
fn row(line: &[Token], width: usize) -> Option<Vec<bool>> {
    let numbers = line.iter().rev().take_while(|token| !token.is_word()).filter(|token| is_cell(token));
    let last = numbers.clone().next()?;
    if width > 1 && last.text.len() == width && last.text.bytes().all(|byte| byte.is_ascii_digit()) {
        return Some(last.text.bytes().map(|digit| digit != b'0').collect());
    }
    let mut cells: Vec<bool> =
        numbers.take(width).map(|token| token.number().is_some_and(|value| value != 0)).collect();
    cells.reverse();
    (cells.len() == width).then_some(cells)
}
