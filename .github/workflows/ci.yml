name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  checks:
    name: Checks and tests
    runs-on: ubuntu-latest
    timeout-minutes: 30
    container:
      # .ci/run installs Debian's programs, as root.
      image: node:20-bookworm
      # Tests wait for killed processes to be gone, and browsers need more shared memory.
      options: --init --shm-size=1g
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      # git refuses a repository of another user's, and Firefox such a home folder.
      - run: chown -R root:root "$GITHUB_WORKSPACE" "$HOME"
      - run: .ci/run

  hashes:
    name: Pinned hashes (${{ matrix.os }}, Node ${{ matrix.node }})
    runs-on: ${{ matrix.os }}
    timeout-minutes: 20
    strategy:
      fail-fast: false
      matrix:
        # The macOS runner is Arm, and the others are x64.
        os: [ubuntu-latest, macos-latest, windows-latest]
        node: [20, 24]
    defaults:
      run:
        # PowerShell would swallow the "--" below.
        shell: bash
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: ${{ matrix.node }}
          cache: npm
      - run: npm ci
      - run: npm test -- test/determinism/pinned test/determinism/threads
      - run: npm start
