name: CI
on:
  push:
    branches: [main]
  pull_request:
permissions:
  contents: read
jobs:
  build:
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v6
      - run: rustup update stable
      - run: cargo build --release --locked
      - uses: actions/upload-artifact@v6
        with:
          name: gradewright
          path: target/release/gradewright

  exercise:
    name: verify ${{ matrix.exercise }}
    needs: build
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    strategy:
      fail-fast: false
      matrix:
        exercise: [hanoi, maze, blobs, sudoku, ackermann, queens]
    steps:
      - uses: actions/download-artifact@v7
        with:
          name: gradewright
      - name: Install Octave, the one language that the runner lacks
        run: sudo apt-get update && sudo apt-get install -y --no-install-recommends octave
      - run: chmod +x gradewright && ./gradewright doctor
      - run: ./gradewright verify ${{ matrix.exercise }}

  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v6
      - name: Install what the tests need
        run: |
          rustup update stable
          sudo apt-get update
          sudo apt-get install -y --no-install-recommends octave
          go install github.com/rhysd/actionlint/cmd/actionlint@v1.7.7
          echo "$(go env GOPATH)/bin" >> "$GITHUB_PATH"
      - name: Allow user namespaces, so that the full sandbox is tested too
        run: sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
      - run: .ci/run

  other-systems:
    name: demo on ${{ matrix.os }}
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        os: [macos-latest, windows-latest]
    steps:
      - uses: actions/checkout@v6
      - run: rustup update stable
      - run: cargo run --locked -- demo
