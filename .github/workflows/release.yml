# A tag such as v1.2.3 makes a draft release. Started by hand, this only builds.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      # As root, the launcher installs the system's packages itself.
      - run: sudo env "PATH=$PATH" .ci/run
      - name: The tag names this version
        if: github.ref_type == 'tag'
        run: test "$(.venv/bin/tabard --version)" = "Tabard ${GITHUB_REF_NAME#v}"
      - run: .venv/bin/python -m build
      - uses: actions/upload-artifact@v4
        with:
          name: python
          path: dist/

  bundle:
    strategy:
      fail-fast: false
      matrix:
        # A Linux bundle may need the glibc that it was built with, so this one is old.
        os: [ubuntu-22.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - if: runner.os == 'Linux'
        run: sudo env "PATH=$PATH" python packaging/launch.py bundle
      - if: runner.os != 'Linux'
        run: python packaging/launch.py bundle
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.os }}
          path: dist/

  release:
    if: github.ref_type == 'tag'
    needs: [check, bundle]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          path: dist
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" dist/* --draft --title "Tabard ${GITHUB_REF_NAME#v}"
        env:
          GH_REPO: ${{ github.repository }}
          GH_TOKEN: ${{ github.token }}
