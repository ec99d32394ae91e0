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
          - { os: ubuntu-latest, python: "3.11" }
          - { os: ubuntu-latest, python: "3.14" }
          # The other environments drive Chromium and Node, and install into POSIX folders.
          - { os: macos-latest, python: "3.13", only: "-e core,neither,rat,swarms,both" }
          - { os: windows-latest, python: "3.12", only: "-e core,neither,rat,swarms,both" }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    env:
      MEEPLUG_SKIP_NOTHING: "1"
    steps:
      - run: git config --global core.autocrlf false # saves and packs are compared byte for byte
      - uses: actions/checkout@v4
      - uses: astral-sh/setup-uv@v6
      - run: uv python install 3.11 3.12 3.13 3.14
      - run: uvx --python ${{ matrix.python }} tox -p 2 ${{ matrix.only }}
