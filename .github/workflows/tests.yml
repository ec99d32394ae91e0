name: tests

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  tox:
    strategy:
      fail-fast: false
      matrix:
        include:
          - os: ubuntu-latest
          # `full` drives Chromium and Node, and installs into POSIX folders.
          - os: macos-latest
            only: -e py311-both,py314-core
          - os: windows-latest
            only: -e py311-both,py314-core
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - run: git config --global core.autocrlf false # saves and packs are compared byte for byte
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0 # some tests install an earlier release from the history
      - uses: astral-sh/setup-uv@v6
      - run: uv python install 3.11 3.12 3.13 3.14
      - run: uvx tox -p 2 ${{ matrix.only }}
