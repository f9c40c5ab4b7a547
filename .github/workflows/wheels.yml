# One wheel per platform, for every Python from 3.11, and the source archive. Nothing is published.
name: Wheels
on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  wheel:
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, ubuntu-24.04-arm, macos-latest, windows-latest]
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - run: pipx run cibuildwheel==4.3.5 --output-dir dist
        env:
          CIBW_BUILD: cp311-* cp314-* # the second only tests the wheel of the first
          CIBW_ARCHS: auto64
          CIBW_ARCHS_MACOS: arm64 x86_64
          # The kernel is optional, so a wheel builds even if the compiler fails.
          CIBW_TEST_COMMAND: >-
            python -c "import hashlang, hashlang.detector.model._kernel;
            assert hashlang.detect('fmt.Println(len(os.Args))').language == 'Go'"
      - uses: actions/upload-artifact@v4
        with:
          name: wheels-${{ matrix.os }}
          path: dist/*.whl

  source:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - run: pipx run build --sdist
      - uses: actions/upload-artifact@v4
        with:
          name: source
          path: dist/*.tar.gz
