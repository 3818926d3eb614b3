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
      EXERCISE: "{{folder}}"
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - name: Set up
        run: bash .github/gradewright/setup.sh .
      - name: Check
        run: .github/gradewright/gradewright check "$EXERCISE" . --format github
      - name: Write result.json
        if: ${{ !cancelled() }}
        run: python3 .github/gradewright/autograder.py "$EXERCISE"
      - uses: actions/upload-artifact@v6
        if: ${{ !cancelled() }}
        with:
          name: {{id}}
          path: result.json
          if-no-files-found: ignore
