"""Grades the working folder and writes the result.json that Classroom 50 reads.

For Classroom 50, copy this whole folder to CLASSROOM/autograders/ASSIGNMENT/.
--only=NAME grades one exercise of an assignment.
An argument names another exercise folder than the one beside this file.
"""

import argparse
import json
import os
import subprocess
import sys
import time
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent


def tests_of(record: dict[str, Any], scale: int) -> list[dict[str, Any]]:
    """Scores must be whole, so one test has the exercise's points and its cases have none."""
    most = round(record["max_score"] * scale)
    score = record["score"] or 0
    full = score >= record["max_score"]
    earned = most if full else min(int(score * scale + 0.5), most - 1)
    name = record["exercise"]
    tests = [{"test-name": name, "passed": full, "score": earned, "max-score": most}]
    for case in record["cases"]:
        tests.append(
            {
                "test-name": f"{name}: {case['name']}",
                "passed": case["verdict"] == "pass",
                "score": 0,
                "max-score": 0,
                "message": case["message"],
            }
        )
    return tests


def identity() -> dict[str, str]:
    """From Classroom 50's variables, or outside it from GitHub's."""

    def setting(name: str, otherwise: str) -> str:
        return os.environ.get(name) or otherwise

    now = time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime())
    repository = setting("GITHUB_REPOSITORY", "unknown/unknown")
    sha = setting("GITHUB_SHA", "unknown")
    commit = setting("COMMIT_URL", f"{setting('GITHUB_SERVER_URL', '')}/{repository}/commit/{sha}")
    return {
        "schema": "classroom50/result/v1",
        "classroom": setting("CLASSROOM", repository.partition("/")[0]),
        "assignment": setting("ASSIGNMENT", repository.partition("/")[2]),
        "assignment_type": setting("ASSIGNMENT_TYPE", "individual"),
        "owner": setting("OWNER", setting("GITHUB_ACTOR", "unknown")),
        "submission": setting("SUBMISSION_TAG", f"submit/{now.replace(':', '-')}-{sha[:7]}"),
        "commit": commit,
        "release": setting("RELEASE_URL", commit),
        "review": setting("REVIEW_URL", commit),
        "datetime": now,
    }


def main() -> int:
    parser = argparse.ArgumentParser()
    parser.add_argument("exercise", nargs="?", default=str(HERE / "exercise"))
    parser.add_argument("--only")
    args = parser.parse_args()
    result = Path("result.json")
    # One that the student committed must not stand if grading fails.
    result.unlink(missing_ok=True)
    subprocess.run(["bash", str(HERE / "setup.sh"), "."], check=True)
    command = [str(HERE / "gradewright"), "check", args.exercise, ".", "--format", "json"]
    if args.only:
        command.append(f"--only={args.only}")
    os.environ["PATH"] = f"{HERE / 'tools/bin'}:{os.environ['PATH']}"
    checked = subprocess.run(command, stdout=subprocess.PIPE, check=False)
    if checked.returncode not in (0, 1, 3):
        return 1
    records = json.loads(checked.stdout)["submissions"]
    awaited = [record for record in records if record["status"] in ("needs-review", "not-graded")]
    for record in awaited:
        # As JSON and without "#", a student's file name cannot act as a workflow command.
        reason = json.dumps(record.get("reason")).replace("#", "\\u0023")
        print(f"{record['exercise']}: your code was not judged: {reason}", file=sys.stderr)
    if awaited:
        return 1
    scale = 1 if all(float(record["max_score"]).is_integer() for record in records) else 100
    tests = [test for record in records for test in tests_of(record, scale)]
    totals = {key: sum(test[key] for test in tests) for key in ("score", "max-score")}
    result.unlink(missing_ok=True)
    result.write_text(json.dumps({**identity(), **totals, "tests": tests}, indent=2) + "\n")
    return 0


if __name__ == "__main__":
    sys.exit(main())
