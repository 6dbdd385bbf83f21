name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  everything:
    runs-on: ubuntu-latest
    timeout-minutes: 25
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-java@v5
        with: {distribution: temurin, java-version: 17, cache: maven}
      - uses: mamba-org/setup-micromamba@v2
      - run: bash .ci/run

  # The process tests drive bash and Linux's /proc. Elsewhere: the unit tests, the package, the drill and the Action.
  platforms:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
        java: [17, 25]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 20
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: ${{ matrix.java }}
          cache: maven
      - run: mvn -B --no-transfer-progress package
      - run: bin/mulligan drill
      - if: runner.os == 'Windows'
        shell: cmd
        run: bin\mulligan.cmd run -- java -version
      - id: action
        uses: ./
        with:
          delay: 100ms
          cache: false
          run: |
            [ "$MULLIGAN_ATTEMPT" = 2 ] || { echo "HTTP 503 Service Unavailable"; exit 1; }
      - run: test "$ATTEMPTS" = 2
        env:
          ATTEMPTS: ${{ steps.action.outputs.attempts }}
