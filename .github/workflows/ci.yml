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
  check:
    name: make ${{ matrix.targets }}
    runs-on: ubuntu-latest
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        targets:
          - lint
          - test
          - check-bigquery check-athena
          - test-bigquery
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
          # The upgrade tests run the released commit.
          fetch-depth: 0
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      # The graph's tests run a real Neo4j.
      - uses: actions/setup-java@v4
        if: matrix.targets == 'test'
        with:
          distribution: temurin
          java-version: "17"
      - run: make ${{ matrix.targets }}
        env:
          # Without it, a missing Java would skip the graph's tests in silence.
          REQUIRE_NEO4J: "1"

  install:
    name: demo on ${{ matrix.os }}, Python ${{ matrix.python }}
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest]
        python: ["3.11", "3.13"]
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-python@v5
        with:
          python-version: ${{ matrix.python }}
      - run: python -m pip install --constraint requirements.lock --editable ".[dev]"
      - run: porteira demo
      - run: python -m pytest tests/python/core tests/python/formats
