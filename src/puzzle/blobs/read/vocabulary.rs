//! What the words around a number say about it.

use std::sync::LazyLock;

use crate::puzzle::words::Lexicon;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Sense {
    /// A name for a blob.
    Blob,
    /// Says that a number is a count or an answer, but not of what.
    Tally,
    /// Something else that a program may count or measure.
    Other,
    /// The 0 of "groups of 0", which are not blobs.
    Background,
    /// Makes the number a property of one blob or of some: `largest`.
    Qualifier,
    /// Adds nothing to "there are 3 blobs".
    Filler,
    /// `no`, as in "no blobs".
    Zero,
    /// `a`, as in "there is a blob".
    One,
    /// The program's own trouble, which is not a way to say 0.
    Trouble,
}

pub static SENSES: LazyLock<Lexicon<Sense>> = LazyLock::new(|| {
    Lexicon::new(&[
        (
            Sense::Blob,
            "blob* nblobs numblobs countblobs island* group groups region* component* cluster* object objects \
             shape shapes clump* patches blotch* spots areas mancha* ilha* isla* grupo* regi* componente* tache* îlot* \
             île* groupe* région* composante* amas fleck* klecks* insel* gruppe* gebiet* macchi* isol* \
             grupp* vlek* eiland* groep* plam* wysp* skvrn* leke* пят* клякс* остров* област* групп* \
             块 塊 岛 島 斑 团 域 섬 덩 롭",
        ),
        (
            Sense::Tally,
            "number num no nr count counts counted counter cnt total answer result results output amount \
             nombre número numero cantidad quantidade totale resultado résultat risultato respuesta resposta \
             réponse anzahl ergebnis aantal antal liczba počet sayısı jumlah количество число ответ \
             数 數 个 個 개 수",
        ),
        (
            Sense::Other,
            "cell* pixel* square* tile* row* col cols column* line lines width height size* area length \
             dimension* time* took elapsed ms µs us ns sec secs second* milli* micro* nano* call* depth step* \
             ones zeros zeroes filled empty visit* iteration* connectivity neighbo* direction* way density \
             percent* case test exercise assignment lab homework hw project task problem question version \
             student id celda* célula* cellule* celle* zelle* fila* linha* ligne* riga righe zeile* colun* \
             colon* spalte* tama* taille größe tiempo tempo temps zeit exerc* ejercicio aufgabe клет* строк* \
             столб* размер* 行 列 格",
        ),
        (
            Sense::Qualifier,
            "largest biggest smallest max maximum min minimum average avg mean median longest each per \
             mayor maior menor grand grande größte* kleinste* 最",
        ),
        (
            Sense::Filler,
            "the of in this that your our there is are was were has have had contains contain found find \
             detected i we it grid image picture matrix map board input file final all altogether exactly \
             only just distinct separate different connected s de der die das le la les el los em en di",
        ),
        (Sense::Zero, "none aucun* kein* nenhum* ningun* ningún nessun* geen"),
        (Sense::One, "a an single un une una uno um uma ein eine einen een"),
        (Sense::Trouble, "error* exception invalid fail* undefined nan null false cannot could unable"),
    ])
});
