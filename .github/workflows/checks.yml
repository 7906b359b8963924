name: Checks

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-latest
    # .ci/run installs PostgreSQL, PgBouncer, nginx, Chromium, Firefox and WebKit from Debian.
    container: python:3.11-bookworm
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0 # some tests run the earlier releases
          persist-credentials: false
      # For actionlint, geckodriver and an old SQLite, which .ci/run takes from conda-forge.
      - uses: mamba-org/setup-micromamba@v2
        with:
          micromamba-binary-path: /usr/local/bin/micromamba
          init-shell: none
          generate-run-shell: false
      # The checkout belongs to the runner's user, and the container's is root.
      - run: git config --system --add safe.directory '*'
      - run: bash .ci/run

  elsewhere:
    strategy:
      fail-fast: false
      matrix:
        os: [macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
          persist-credentials: false
      - uses: actions/setup-python@v5
        with:
          python-version-file: .python-version
      - run: python run.py test
