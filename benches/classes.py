"""Made-up classes for the benchmarks: distinct programs for each puzzle, language and form."""

from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent
BINARY = HERE.parent / "target/release/gradewright"
PUZZLES = ["blobs", "hanoi", "maze", "sudoku"]
# The CountBlobs programs of `programs/`. Those of the other puzzles, and all bare functions, are the exercises' own.
PROGRAMS = {
    "java": "Blobs.java",
    "javascript": "blobs.js",
    "matlab": "blobs.m",
    "python": "blobs.py",
    "cpp": "blobs.cpp",
    "rust": "blobs.rs",
    "c": "blobs.c",
}
COMMENTS = {"python": "#", "matlab": "%"}
# The text before which a CountBlobs program gets a loop that never ends on an oblong grid, and that loop.
HANGS = {
    "python": ("count = 0", "while len(grid) != len(grid[0]):\n    pass\n"),
    "java": ("int count = 0;", "while (grid.size() != grid.get(0).length) {}\n"),
}


@dataclass(frozen=True)
class Kind:
    """What a class hands in."""

    language: str
    puzzle: str = "blobs"
    form: str = "program"
    # One in three is wrong, and one in twenty hangs.
    is_mixed: bool = False

    def template(self) -> Path:
        if (self.puzzle, self.form) == ("blobs", "program"):
            return HERE / "programs" / PROGRAMS[self.language]
        [file] = (HERE.parent / f"exercises/{self.puzzle}/solutions/correct/{self.language}-{self.form}").iterdir()
        return file

    def source(self) -> str:
        text = self.template().read_text()
        if self.language == "matlab" and self.form == "program" and self.puzzle != "blobs":
            return for_octave(text)
        return text


def for_octave(script: str) -> str:
    """The other sides run plain Octave, which needs a script's functions first, and lacks two of MATLAB's."""
    commands, keyword, functions = script.partition("function ")
    commands = commands.replace("readmatrix", "dlmread").replace("splitlines", "strsplit")
    return f"1;\n{keyword}{functions}\n{commands}"


def write_class(folder: Path, kind: Kind, size: int, hangs: bool = True) -> int:
    """Writes a folder for each student, and returns how many are correct. A wrong program never goes up."""
    template = kind.source()
    correct = 0
    for number in range(size):
        source = template.replace("STUDENT", str(number))
        source += f"{COMMENTS.get(kind.language, '//')} {number}\n"
        if kind.is_mixed and hangs and number % 20 == 0:
            anchor, loop = HANGS[kind.language]
            source = source.replace(anchor, loop + anchor)
        elif kind.is_mixed and number % 3 == 1:
            source = source.replace("r - 1", "r + 1")
        else:
            correct += 1
        student = folder / f"s{number:05}"
        student.mkdir(parents=True)
        (student / kind.template().name).write_text(source)
    return correct
