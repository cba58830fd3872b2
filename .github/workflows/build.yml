name: Build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

env:
  CARGO_INCREMENTAL: "0"
  RUSTUP_TOOLCHAIN: "1.95"

jobs:
  build:
    name: ${{ matrix.system }}
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        include:
          # The oldest Ubuntu on offer, so that the binary runs on older C libraries too.
          - { system: linux-x86_64, runner: ubuntu-22.04, program: flaneur }
          - { system: windows-x86_64, runner: windows-latest, program: flaneur.exe }
          - { system: macos-arm64, runner: macos-latest, program: flaneur }
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4

      - name: Install Rust
        run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --component clippy,rustfmt

      - name: Run every check and test
        if: runner.os == 'Linux'
        run: scripts/test

      # These runners have no OpenGL 3.3, so the tests that draw are left to Linux.
      - name: Run the lints, and the tests that need no window
        if: runner.os != 'Linux'
        run: |
          npm ci --prefix scripts/readers --ignore-scripts
          cargo clippy --locked --all-targets -- --deny warnings
          cargo test --locked --no-fail-fast --lib --test cli --test export --test sturdy -- --skip render::

      - name: Package
        env:
          PACKAGE: flaneur-${{ matrix.system }}
          PROGRAM: ${{ matrix.program }}
        run: |
          cargo build --locked --release
          mkdir "$PACKAGE"
          cp -R "target/release/$PROGRAM" README.md CHANGELOG.md LICENSE-APACHE LICENSE-MIT docs "$PACKAGE"
          tar -czf "$PACKAGE.tar.gz" "$PACKAGE"

      - uses: actions/upload-artifact@v4
        with:
          name: flaneur-${{ matrix.system }}
          path: flaneur-${{ matrix.system }}.tar.gz
          if-no-files-found: error
