name: Tests

on: [push, pull_request]

permissions:
  contents: read

jobs:
  tests:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
        versions:
          - { python: "3.11", pandas: "pandas==2.2.*" }
          - { python: "3.14", pandas: "pandas" }
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: ${{ matrix.versions.python }}
      - name: Run the README's test command
        shell: bash
        env:
          PANDAS: ${{ matrix.versions.pandas }}
          PIP_CONSTRAINT: constraints.txt
        run: |
          echo "$PANDAS" > constraints.txt
          command=$(grep -m 1 -- '&& .venv/bin/pytest' README.md | tr -d '\r')
          if [ "$RUNNER_OS" = Windows ]; then command=${command//.venv\/bin/.venv/Scripts}; fi
          bash -c "$command"

  checks:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: .ci/run
