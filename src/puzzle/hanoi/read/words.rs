//! The few words whose meaning the reader needs. Moves in any other words are read by their pattern.

use std::collections::HashMap;
use std::sync::LazyLock;

use super::tokens::{PackedToken, UNSPACED_NAMES};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Sense {
    From,
    To,
    Via,
    /// Makes the `on` after it tell where a disk comes from.
    Was,
    Move,
    Disk,
    Disks,
    /// May stand between `disk` and its number.
    Filler,
    /// Labels a number that is not a disk's.
    Tally,
    /// Names the first, spare or last peg.
    Role(u8),
}

const WORDS: [(Sense, &str); 12] = [
    (
        Sense::From,
        "from frm off de del desde du depuis von vom da dal dalla van från fra z ze dari từ с со из от з 从 從 由",
    ),
    (
        Sense::To,
        "to onto into on at towards a à al alla au hacia hasta vers sur nach zu zum zur auf para ao naar till til \
         do na ke sang đến на в к до 到 至 向 へ に 로 👉",
    ),
    (Sense::Via, "via using through use über usando mediante 借助"),
    (Sense::Was, "was previously"),
    (
        Sense::Move,
        "move moves moving moved shift shifting transfer take put mueve mover mova muovi sposta déplacer déplace \
         bewege verschiebe lege",
    ),
    (
        Sense::Disk,
        "disk disc ring plate piece disco disque scheibe schijf skiva skive dysk krążek cakram piringan đĩa anillo \
         anneau диск кольцо 盘 盤 碟 판",
    ),
    (Sense::Disks, "disks discs rings plates discos dischi disques scheiben schijven"),
    (Sense::Filler, "no nr n nº num number numero número numéro nummer size of sized id 子"),
    (
        Sense::Tally,
        "step steps turn count counter total depth level lvl call calls of time ms height left remaining paso \
         passo étape etape schritt zug nivel niveau tiefe шаг",
    ),
    (
        Sense::Role(0),
        "source src start starting origin initial init begin beginning beg first one left home origen origem origine \
         inicio inicial sorgente partenza départ depart quelle anfang links linken gauche izquierda esquerda \
         sinistra bron asal kaynak левый 左 甲 源",
    ),
    (
        Sense::Role(1),
        "auxiliary auxillary auxilary auxilliary aux spare helper help temp temporary tmp buffer intermediate extra \
         middle mid center centre second two auxiliar ausiliario auxiliaire intermédiaire hilfe hilf ablage mitte \
         milieu medio meio centro midden hulp bantu средний 中 乙",
    ),
    (
        Sense::Role(2),
        "destination dest dst des target goal end final finish last third three right destino destinazione arrivo \
         arrivée arrivee ziel ende rechts rechten droite derecha direita destra doel tujuan hedef правый 右 丙",
    ),
];

static SENSES: LazyLock<HashMap<PackedToken, Vec<Sense>>> = LazyLock::new(|| {
    let spaced = WORDS.iter().flat_map(|&(sense, words)| words.split(' ').map(move |word| (word, sense)));
    let unspaced = (0..)
        .zip(UNSPACED_NAMES)
        .flat_map(|(role, names)| names.iter().map(move |&n| (n, Sense::Role(role))));
    let mut senses: HashMap<PackedToken, Vec<Sense>> = HashMap::new();
    for (word, sense) in spaced.chain(unspaced) {
        senses.entry(PackedToken::of(word)).or_default().push(sense);
    }
    senses
});

pub fn means(token: PackedToken, sense: Sense) -> bool {
    token.is_word() && SENSES.get(&token).is_some_and(|senses| senses.contains(&sense))
}

pub fn role(token: PackedToken) -> Option<u8> {
    SENSES
        .get(&token)?
        .iter()
        .find_map(|sense| if let Sense::Role(role) = sense { Some(*role) } else { None })
}

/// What the last preposition or arrow in `tokens` makes of the peg that follows: `From`, `To` or `Via`.
pub fn last_cue(tokens: &[PackedToken]) -> Option<Sense> {
    (0..tokens.len()).rev().find_map(|at| {
        let shaft =
            || matches!(tokens.get(at + 1).and_then(|next| next.as_mark()), Some('-' | '=' | '─' | '—'));
        match tokens[at].as_mark() {
            Some('←' | '⇐' | '⟵' | '⟸' | '⬅' | '◀' | '◄' | '⇦') => Some(Sense::From),
            Some('<') if shaft() => Some(Sense::From),
            Some('>' | '»' | '→' | '↦' | '⇒' | '⇢' | '⇨' | '⇾' | '▶' | '►' | '⟶' | '⟹' | '⮕' | '➔'..='➾') => {
                Some(Sense::To)
            }
            _ if at > 0 && means(tokens[at - 1], Sense::Was) && means(tokens[at], Sense::To) => {
                Some(Sense::From)
            }
            _ => [Sense::From, Sense::To, Sense::Via].into_iter().find(|&sense| means(tokens[at], sense)),
        }
    })
}
