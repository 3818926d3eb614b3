"""Made-up classes for the benchmarks: distinct CountBlobs programs in each language."""

from pathlib import Path

HERE = Path(__file__).resolve().parent
BINARY = HERE.parent / "target/release/gradewright"
PROGRAMS = {
    "java": "Blobs.java",
    "javascript": "blobs.js",
    "matlab": "blobs.m",
    "python": "blobs.py",
    "cpp": "blobs.cpp",
    "rust": "blobs.rs",
    "c": "blobs.c",
}


def write_class(folder: Path, language: str, size: int, has_wrong: bool) -> int:
    """Writes a folder for each student, and returns how many are correct. A wrong one never goes up."""
    template = (HERE / "programs" / PROGRAMS[language]).read_text()
    wrong = range(4, size, 5) if has_wrong else range(0)
    for number in range(size):
        source = template.replace("STUDENT", str(number))
        student = folder / f"s{number:05}"
        student.mkdir(parents=True)
        (student / PROGRAMS[language]).write_text(source.replace("r - 1", "r + 1") if number in wrong else source)
    return size - len(wrong)
