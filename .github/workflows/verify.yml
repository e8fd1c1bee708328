name: verify
on: [push, pull_request]
permissions:
  contents: read
jobs:
  verify:
    # The runner has Docker, so the suite starts a real SQL Server beside DuckDB and PostgreSQL.
    runs-on: ubuntu-latest
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        sql-server: ["2019", "2022"]
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: "17"
          cache: maven
      # The suite starts this PostgreSQL for the tests that need JIT.
      - run: sudo apt-get update && sudo apt-get install --yes --no-install-recommends postgresql
      - run: mvn --batch-mode verify -Dtck.image=mcr.microsoft.com/mssql/server:${{ matrix.sql-server }}-latest
