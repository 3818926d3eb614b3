# Checks each push against the public cases. Written by `gradewright export github`.
name: gradewright
on:
  push:
  workflow_dispatch:
permissions:
  contents: read
jobs:
# for each exercise
  {{id}}:
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    env:
      EXERCISE: "{{name}}"
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - id: cache
        uses: actions/cache/restore@v5
        with:
          path: .github/gradewright/tools
          key: gradewright-tools-
          restore-keys: gradewright-tools-
      - name: Set up
        run: bash .github/gradewright/setup.sh .
      # Saved here, since a job that loses marks fails, and a failed job saves no cache at its end.
      - uses: actions/cache/save@v5
        if: >-
          hashFiles('.github/gradewright/tools/installed.txt') != '' &&
          !endsWith(steps.cache.outputs.cache-matched-key,
          hashFiles('.github/gradewright/tools/installed.txt'))
        with:
          path: .github/gradewright/tools
          key: gradewright-tools-${{ hashFiles('.github/gradewright/tools/installed.txt') }}
      - name: Check
        run: bash .github/gradewright/check.sh . --only="$EXERCISE" --format github
      - name: Write result.json
        if: ${{ !cancelled() }}
        run: python3 .github/gradewright/autograder.py --only="$EXERCISE"
      - uses: actions/upload-artifact@v6
        if: ${{ !cancelled() }}
        with:
          name: {{id}}
          path: result.json
          if-no-files-found: ignore
