//! The words that name a direction, or say what a list of cells is.

use std::sync::LazyLock;

use crate::puzzle::grid::{DOWN, LEFT, RIGHT, Step, UP};
use crate::puzzle::words::{Lexicon, Token};

pub static DIRECTIONS: LazyLock<Lexicon<Step>> = LazyLock::new(|| {
    Lexicon::new(&[
        (
            RIGHT,
            "right rightward* east eastward* droite est derecha este direita leste destra rechts ost osten oost \
             höger øst høyre prawo wschód vpravo doprava sağ sağa kanan phải вправо направо восток 右 东 東 른 동",
        ),
        (
            DOWN,
            "down downward* south southward* bas sud abajo sur baixo sul giù giu basso sotto unten runter süd \
             süden sued omlaag beneden zuid ner ned dół południe dolů aşağı bawah xuống вниз юг 下 南 래 남",
        ),
        (
            LEFT,
            "left leftward* west westward* gauche ouest izquierda oeste esquerda sinistra ovest links westen \
             vänster venstre lewo zachód vlevo doleva sol sola kiri trái влево налево запад 左 西 왼 서",
        ),
        (
            UP,
            "up upward* north northward* haut nord arriba norte cima su alto sopra oben hoch rauf norden omhoog \
             boven noord upp opp góra górę północ nahoru yukarı atas lên вверх север 上 北 위 북",
        ),
        ([-1, 1], "northeast upright"),
        ([1, 1], "southeast downright"),
        ([1, -1], "southwest downleft"),
        ([-1, -1], "northwest upleft"),
    ])
});

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Topic {
    Path,
    /// The cells that were tried, which are not the path.
    Search,
    /// Leaving a cell that led nowhere.
    Retreat,
    /// Not entering a cell after all.
    Refusal,
    Backwards,
}

static TOPICS: LazyLock<Lexicon<Topic>> = LazyLock::new(|| {
    Lexicon::new(&[
        (
            Topic::Path,
            "path route solution solved answer chemin camino ruta caminho percorso weg pfad lösung путь",
        ),
        (
            Topic::Search,
            "visit* explor* tried trying try searched seen checked checking order trace besucht* bezocht посещ*",
        ),
        (
            Topic::Retreat,
            "back backtrack* backing backed dead undo* retreat* stuck leaving leave pop popped unmark* \
             abandon* giving retour impasse retroce* volviendo voltando zurück sackgasse",
        ),
        (Topic::Refusal, "wall blocked bounds outside off already invalid skip* cannot"),
        (Topic::Backwards, "backward* revers* invers* rückwärts"),
    ])
});

/// The topics that a stretch of words touches.
#[derive(Debug, Clone, Copy, Default)]
pub struct Topics(u8);

impl Topics {
    pub fn of(tokens: &[Token]) -> Self {
        let topics = tokens.iter().filter(|token| token.is_word()).filter_map(|word| TOPICS.get(word.text));
        Self(topics.fold(0, |all, topic| all | 1 << topic as u8))
    }

    pub fn has(self, topic: Topic) -> bool {
        self.0 >> topic as u8 & 1 == 1
    }

    /// Whether they head something other than the path.
    pub fn are_of_the_search(self) -> bool {
        (self.has(Topic::Search) || self.has(Topic::Retreat)) && !self.has(Topic::Path)
    }
}

/// Tells one wording from another. Directions and single letters vary within a wording, so they are left out.
pub fn wording<'a>(tokens: impl IntoIterator<Item = &'a Token<'a>>) -> u64 {
    let words = tokens.into_iter().filter(|token| token.is_word() && token.text.len() > 1);
    let fixed = words.filter(|word| DIRECTIONS.get(word.text).is_none());
    // A plural is the same word.
    let bytes = fixed.flat_map(|word| word.text.trim_end_matches('s').bytes());
    bytes.fold(0, |hash, byte| hash.wrapping_mul(131).wrapping_add(u64::from(byte.to_ascii_lowercase())))
}
