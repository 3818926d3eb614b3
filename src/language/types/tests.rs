use proptest::prelude::*;

use super::*;
use crate::model::Source;

fn short(kind: &Type) -> String {
    match kind {
        Type::List(item, storage) => format!("{storage:?}({})", short(item)),
        Type::Optional(inner) => format!("{}?", short(inner)),
        Type::Map(key, value) => format!("{{{}: {}}}", short(key), short(value)),
        Type::Tuple(items) => format!("({})", items.iter().map(short).collect::<Vec<_>>().join(", ")),
        Type::Enum(constants) => constants.join("|"),
        Type::Record(name, fields) => {
            let fields: Vec<_> =
                fields.iter().map(|(name, kind)| format!("{name}: {}", short(kind))).collect();
            format!("{name} {{{}}}", fields.join(", "))
        }
        other => format!("{other:?}"),
    }
}

#[track_caller]
fn assert_reads(language: Language, code: &str, table: &str) {
    let outline = crate::source::outline(language, &[Source { path: "file".into(), text: code.into() }]);
    let mut wrong = Vec::new();
    for line in table.lines() {
        let (written, expected) = line.trim().split_once(" => ").unwrap();
        let found = short(&parse(language, Some(written), &outline));
        if found != expected {
            wrong.push(format!("{written} => {found}"));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn c() {
    assert_reads(
        Language::C,
        "typedef char Row[9]; typedef enum { A, B } Peg; typedef enum { FALSE, TRUE } Boolean;
        typedef struct { int r, c; } Cell; typedef struct node { struct node *next; } Node;",
        "void => Nothing
        long unsigned int => Unsigned
        int64_t => Int
        unsigned char => Byte
        long double => Real
        const char* const => Pointer(Char)
        int[][9] => Pointer(Fixed(Int))
        int(*)[1 << 3] => Pointer(Fixed(Int))
        const Row*[3] => Fixed(Pointer(Fixed(Char)))
        char[static 1] => Pointer(Char)
        Peg => A|B
        Boolean => Bool
        Cell* => Pointer(Cell {r: Int, c: Int})
        Node => node {next: Pointer(Unknown)}
        void* => Unknown
        int(*)(int) => Unknown",
    );
}

#[test]
fn cpp() {
    assert_reads(
        Language::Cpp,
        "using Grid = std::vector<std::vector<char>>; namespace game { struct Move { char from, to; }; }",
        "const Grid& => Growing(Growing(Char))
        std::string[] => Pointer(Text)
        int(&)[9][9] => Fixed(Fixed(Int))
        array<array<int, 9>, 9>& => Fixed(Fixed(Int))
        optional<vector<pair<int, size_t>>> => Growing((Int, Unsigned))?
        map<string, set<int>>&& => {Text: Set(Int)}
        vector<game::Move> => Growing(game::Move {from: Char, to: Char})
        const Peg& => Any
        std::ostream& => Unknown",
    );
}

#[test]
fn java() {
    assert_reads(
        Language::Java,
        "class H { enum Peg { A, B } record Move(Peg from, Peg to) {}
        static <Name> void f(Name n) {} List<File> g() {} }",
        "char[][] => Growing(Growing(Char))
        java.util.List<int[]> => Growing(Growing(Int))
        List<? extends Integer>[] => Growing(Growing(Int))
        ArrayList => Growing(Any)
        Map<String, BigInteger> => {Text: Int}
        Set<Point> => Set(java.awt.Point {x: Int, y: Int})
        H.Move => H$Move {from: A|B, to: A|B}
        T => Any
        Name => Any
        File => Unknown",
    );
}

#[test]
fn rust() {
    assert_reads(
        Language::Rust,
        "type Board = [[u8; 9]; 9]; struct Cell(usize, usize); fn f<Peg: Copy>(p: Peg) {}",
        "() => Nothing
        &mut Board => Fixed(Fixed(Byte))
        &'a mut [Vec<char>] => Growing(Growing(Char))
        &mut Vec<(u32, String, &'static str)> => Growing((Unsigned, Text, Text))
        Result<Option<Cell>, Box<dyn Error>> => (Unsigned, Unsigned)??
        Cow<'a, str> => Text
        impl Iterator<Item = (i8, f64)> + 'a => Growing((Int, Real))
        impl std::fmt::Display + Copy => Any
        Peg => Any
        &mut impl FnMut(u8) -> u8 => Unknown",
    );
}

#[test]
fn python() {
    assert_reads(
        Language::Python,
        "class Maze: pass",
        "list[list[int]] => Growing(Growing(Int))
        typing.List[Tuple[str, str]] | None => Growing((Text, Text))?
        'Optional[dict[str, float]]' => {Text: Real}?
        tuple[int, ...] => Growing(Int)
        tuple => Any
        int | str => Any
        Maze => Any",
    );
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: prop::test_runner::RngSeed::Fixed(1),
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_reference_to_any_text_is_read_as_that_text(written in r"(int|é|[<>()\[\],;*|' ]){0,12}") {
        let read = |language, written: &str| parse(language, Some(written), &Outline::default());
        prop_assert_eq!(read(Language::Rust, &format!("&{written}")), read(Language::Rust, &written));
        prop_assert_eq!(read(Language::Cpp, &format!("const {written}")), read(Language::Cpp, &written));
    }
}
