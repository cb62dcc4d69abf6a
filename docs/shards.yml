name: Sharded check and proof
on: workflow_dispatch

jobs:
  build:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: cargo build --release --locked
      - uses: actions/upload-artifact@v4
        with:
          name: binary
          path: target/release/dissent

  shard:
    needs: build
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        index: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15]
    env:
      SHARD: ${{ matrix.index }}/16
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: binary
      - run: chmod +x dissent
      - run: ./dissent check --seed "$GITHUB_RUN_ID" --cases 100000000 --shard "$SHARD"
      - run: ./dissent prove square-destroyer --size 5 --shard "$SHARD"
        if: ${{ !cancelled() }}
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: corpus-${{ matrix.index }}
          path: corpus

  merge:
    needs: shard
    # A shard that has found something fails, and that is when its corpus matters.
    if: ${{ !cancelled() }}
    runs-on: ubuntu-latest
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: binary
      - uses: actions/download-artifact@v4
        with:
          pattern: corpus-*
          merge-multiple: true
          path: corpus
      - uses: actions/upload-artifact@v4
        with:
          name: merged-corpus
          path: corpus
      - run: chmod +x dissent && ./dissent prove square-destroyer --size 5 --confirm
