name: test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  # The README's two commands, on each system. uv follows .python-version.
  test:
    strategy:
      fail-fast: false
      matrix:
        os:
          - ubuntu-latest
          - ubuntu-24.04-arm
          - macos-latest
          - macos-15-intel
          - windows-latest
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v6
      - uses: astral-sh/setup-uv@v7
      - run: uv run graphrec demo
      - run: uv run graphrec stop
      - run: uv run --extra dev pytest
      - run: uv run --extra dev pytest -m slow
      - run: uv run --extra dev --with pandas pytest -n0 tests/test_pandas.py

  lint:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
      - uses: astral-sh/setup-uv@v7
      - run: uv run --extra dev ruff check
      - run: uv run --extra dev ruff format --check
      - run: uv run --extra dev mypy
