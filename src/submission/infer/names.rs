//! What a name says of its variable: `endRow` is the finish's row, and `nCols` a size.

/// Which of a grid's two directions a name speaks of. Only the code's subscripts tell which `x` is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Axis {
    Row,
    Column,
    X,
    Y,
}

/// A name as its words, in lower case: `startRow1` is `start`, `row`, `1`.
pub struct Name<'a> {
    written: &'a str,
    words: Vec<String>,
}

const ROW: &str = "row rows r i height h line lines fila filas linha linhas zeile nrows nrow nr rownum";
const COLUMN: &str =
    "col cols column columns c j width w columna columnas coluna colunas spalte ncols ncol nc";
const SIZE: &str = "rows cols columns height width size dim dimension side lines filas columnas linhas \
                    colunas nrows ncols nrow ncol max num total count len length";
const SHORT_SIZE: &str = "n m h w nr nc sz";
pub const MEASURES: &str = "len length size strlen numel count shape sizeof";
pub const FILE: &str = "file filename fname filepath";
pub const GRID: &str = "grid maze board matrix mat map image img picture sudoku puzzle labyrinth laberinto \
                        labirinto tablero bo cells field arr";
/// What a table of the steps to a cell's neighbours is called.
pub const STEPS: &str =
    "dir dirs direction directions moves offsets offset delta deltas steps neighbours neighbors";
const START: &str = "start starting src source from begin cur curr current init initial entry entrance \
                     origin inicio pos position";
const END: &str = "end ending goal dest destination dst target exit finish final to last stop fin salida";

impl<'a> Name<'a> {
    pub fn of(written: &'a str) -> Self {
        let mut words = vec![String::new()];
        let mut previous = '_';
        for letter in written.chars() {
            let starts_word = (letter.is_uppercase() && previous.is_lowercase())
                || letter.is_ascii_digit() != previous.is_ascii_digit();
            if starts_word || !letter.is_alphanumeric() {
                words.push(String::new());
            }
            if let Some(word) = words.last_mut().filter(|_| letter.is_alphanumeric()) {
                word.extend(letter.to_lowercase());
            }
            previous = letter;
        }
        words.retain(|word| !word.is_empty());
        Self { written, words: words.into_iter().flat_map(spelt_out).collect() }
    }

    /// Whether one of its words is in a list with spaces between the words.
    pub fn has(&self, list: &str) -> bool {
        list.split_whitespace().any(|listed| self.words.iter().any(|word| word == listed))
    }

    /// Whether it has one word, which is in the list.
    pub fn is(&self, list: &str) -> bool {
        self.words.len() == 1 && self.has(list)
    }

    pub fn axis(&self) -> Option<Axis> {
        let axes = [(ROW, Axis::Row), (COLUMN, Axis::Column), ("x", Axis::X), ("y", Axis::Y)];
        axes.into_iter().find(|(list, _)| self.has(list)).map(|(_, axis)| axis)
    }

    /// `rows`, `maxCol`, `N`, `ROW`, but not `max_depth`.
    pub fn is_size(&self) -> bool {
        let is_of_grid = self.axis().is_some() || self.has("size dim dimension side");
        let is_constant = !self.written.contains(char::is_lowercase) && self.is("r c row col column");
        (self.has(SIZE) || self.has("n")) && is_of_grid || self.is(SHORT_SIZE) || is_constant
    }

    pub fn is_count_of_cases(&self) -> bool {
        self.is("t tc") || self.has("test tests testcase testcases cases")
    }

    pub fn is_start(&self) -> bool {
        self.has(START) || (self.axis().is_some() && self.has("0 1"))
    }

    pub fn is_end(&self) -> bool {
        self.has(END) || (self.axis().is_some() && self.has("2"))
    }
}

/// `sr` is the start's row, `xf` the finish's x, and `endrow` two words.
fn spelt_out(word: String) -> Vec<String> {
    let place = |letter: &str| match letter {
        "s" | "start" | "cur" | "curr" => Some("start"),
        "e" | "d" | "t" | "g" | "f" | "end" | "goal" | "dest" | "exit" | "target" | "finish" => Some("end"),
        _ => None,
    };
    for axis in ["row", "col", "r", "c", "x", "y", "i", "j"] {
        let other = word.strip_suffix(axis).or(word.strip_prefix(axis).filter(|_| "xy".contains(axis)));
        if let Some(place) = other.and_then(place).filter(|_| word != "dir") {
            return vec![place.to_owned(), axis.to_owned()];
        }
    }
    vec![word]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_read_in_any_style() {
        for name in ["endRow", "END_ROW", "er", "r2", "goalrow", "toRow"] {
            let name = Name::of(name);
            assert!(name.is_end() && name.axis() == Some(Axis::Row) && !name.is_size(), "{}", name.written);
        }
        for name in ["nCols", "num_columns", "width", "COL", "maxCol"] {
            let name = Name::of(name);
            assert!(name.is_size() && name.axis() == Some(Axis::Column), "{}", name.written);
        }
        assert!(!Name::of("max_depth").is_size() && !Name::of("col").is_size());
    }
}
