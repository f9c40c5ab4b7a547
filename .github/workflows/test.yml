# The make targets, on the oldest and the newest Python. `.ci/run` also runs the tests that skip here.
name: Test
on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: test-${{ github.ref }}
  cancel-in-progress: true

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        python: ["3.11", "3.14"]
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
          cache: pip
          cache-dependency-path: constraints.txt
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - run: make demo
      - run: make test
      - name: Lint, check the locks and build the manual
        if: matrix.python == '3.11'
        run: make lint check-params check-lock docs
      - uses: actions/upload-artifact@v4
        if: matrix.python == '3.11'
        with:
          name: docs
          path: build/docs
