name: test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

env:
  RUSTUP_TOOLCHAIN: "1.95"

jobs:
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --component clippy,rustfmt
      - run: .ci/run

  # These targets hold the tests that are too slow for `make test`.
  slow:
    strategy:
      fail-fast: false
      matrix:
        target: [proofs, bitstreams, replays, installs]
    runs-on: ubuntu-24.04
    timeout-minutes: 360
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --component clippy,rustfmt
      - run: make ${{ matrix.target }}

  # The command builds, and its two simulators draw the same picture.
  macos:
    runs-on: macos-15
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: brew install verilator
      - run: scripts/test-simulators.sh

  windows:
    runs-on: windows-2025
    timeout-minutes: 60
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v5
      - run: rustup toolchain install $env:RUSTUP_TOOLCHAIN --profile minimal
      - uses: msys2/setup-msys2@v2
        with:
          msystem: UCRT64
          path-type: inherit
          install: diffutils mingw-w64-ucrt-x86_64-gcc mingw-w64-ucrt-x86_64-verilator
      - run: scripts/test-simulators.sh
        shell: msys2 {0}

  # The gallery and the studio go to GitHub Pages, whose source must be set to GitHub Actions.
  site:
    if: github.event_name == 'push'
    needs: test
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    permissions:
      contents: read
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.publish.outputs.page_url }}
    concurrency: pages
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: make site
      - uses: actions/upload-pages-artifact@v5
        with:
          path: out/site
      - id: publish
        uses: actions/deploy-pages@v5
