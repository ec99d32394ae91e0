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
          - { os: ubuntu-latest }
          # The other environments drive Chromium and Node, and install into POSIX folders.
          - { os: macos-latest, only: "-e core,neither,rat,swarms,both" }
          - { os: windows-latest, only: "-e core,neither,rat,swarms,both" }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    env:
      MEEPLUG_SKIP_NOTHING: "1"
    steps:
      - run: git config --global core.autocrlf false # saves and packs are compared byte for byte
      - uses: actions/checkout@v4
      - uses: astral-sh/setup-uv@v6
      - uses: actions/setup-node@v4
        with: { node-version: 26 }
      - run: uv python install 3.14 3.15
      - run: uvx tox -p 2 ${{ matrix.only }}
