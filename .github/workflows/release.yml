# A tag such as v1.2.3 makes a draft release with a binary and a wheel for each platform.
name: Release
on:
  push:
    tags: ["v*"]
  workflow_dispatch:
permissions:
  contents: read
jobs:
  build:
    name: ${{ matrix.target }}
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    strategy:
      matrix:
        include:
          - { os: ubuntu-24.04, target: x86_64-unknown-linux-musl }
          - { os: ubuntu-24.04-arm, target: aarch64-unknown-linux-musl }
          - { os: macos-latest, target: aarch64-apple-darwin }
          - { os: macos-latest, target: x86_64-apple-darwin }
          - { os: windows-latest, target: x86_64-pc-windows-msvc }
    env:
      TARGET: ${{ matrix.target }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v6
      - name: Install the tools
        run: |
          rustup update stable
          rustup target add "$TARGET"
          pipx install maturin
      - name: Install musl, for a static binary
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          sudo apt-get install -y musl-tools
          echo "CC_${TARGET//-/_}=musl-gcc" >> "$GITHUB_ENV"
      - name: Build the binary and the wheel
        run: |
          # A static binary suits both kinds of Linux wheel.
          tags=()
          if [[ $RUNNER_OS == Linux ]]; then tags=(--compatibility manylinux2014 musllinux_1_1); fi
          maturin build --release --locked --bindings bin --target "$TARGET" --out dist "${tags[@]}"
          cargo build --release --locked --target "$TARGET"
      - name: Pack the binary
        run: |
          mkdir pack
          cp README.md LICENSE pack
          if [[ $RUNNER_OS == Windows ]]; then
            cp "target/$TARGET/release/gradewright.exe" pack
            (cd pack && 7z a "../dist/gradewright-$TARGET.zip" ./*)
          else
            cp "target/$TARGET/release/gradewright" pack
            tar -czf "dist/gradewright-$TARGET.tar.gz" -C pack gradewright README.md LICENSE
          fi
      - name: Run it
        if: matrix.target != 'x86_64-apple-darwin'
        run: pack/gradewright demo
      - uses: actions/upload-artifact@v6
        with:
          name: ${{ matrix.target }}
          path: dist

  publish:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          merge-multiple: true
      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          sha256sum gradewright-* > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --draft --generate-notes gradewright-* SHA256SUMS
