name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 135
    env:
      CACHED: |
        ~/.cache/wallslide
        ~/.cargo/registry
    steps:
      - uses: actions/checkout@v7
      - run: rustup toolchain install 1.95 --profile minimal && rustup default 1.95
      - id: cache
        uses: actions/cache/restore@v5
        with:
          path: ${{ env.CACHED }}
          key: build-${{ runner.os }}-${{ hashFiles('**/Cargo.lock') }}-passed
          restore-keys: build-${{ runner.os }}-
      - run: .ci/run
        # Shorter than the job's limit, so that there is time to save the cache.
        timeout-minutes: 120
        env:
          # Ubuntu's Chromium is a snap, which cannot read the tests' files.
          CHROMIUM: /usr/bin/google-chrome
      # A run that fails or times out saves what it has built too, under a key of its own.
      - if: ${{ !cancelled() && steps.cache.outputs.cache-hit != 'true' }}
        uses: actions/cache/save@v5
        with:
          path: ${{ env.CACHED }}
          key: build-${{ runner.os }}-${{ hashFiles('**/Cargo.lock') }}-${{ job.status == 'success' && 'passed' || github.run_id }}
