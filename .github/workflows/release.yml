# Builds the packages of all three systems for a tag such as v1.0.0, and drafts a release with them.
name: release
on:
  push:
    tags: ["v*"]
permissions:
  contents: read
jobs:
  package:
    strategy:
      fail-fast: false
      matrix:
        include:
          # The oldest Ubuntu with WebKitGTK 4.1, so that the binaries also run on later ones.
          - {name: linux, runner: ubuntu-22.04, target: package}
          - {name: windows, runner: ubuntu-24.04, target: package-windows}
          - {name: macos, runner: macos-15, target: package-macos}
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-go@v5
        with: {go-version: 1.26.x, check-latest: true}
      - uses: actions/setup-node@v4
        with: {node-version: 22}
      - name: Check that the tag is the version in wails.json
        run: test "$GITHUB_REF_NAME" = "v$(node -p 'require("./wails.json").info.productVersion')"
      - run: yes | make ${{ matrix.target }}
      - name: Run an example
        if: matrix.name != 'windows'
        run: |
          build/bin/schedlab-cli run --example first-decision
          cp build/bin/schedlab-cli "build/bin/schedlab-cli-${{ matrix.name }}-$(go env GOARCH)"
      - name: Name the console binary
        if: matrix.name == 'windows'
        run: cp build/bin/windows/schedlab-cli.exe build/bin/schedlab-cli-windows-amd64.exe
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.name }}
          path: |
            build/bin/schedlab[-_][0-9]*
            build/bin/schedlab-cli-*
  try-windows:
    needs: package
    runs-on: windows-2022
    steps:
      - uses: actions/download-artifact@v4
        with: {name: windows}
      - run: ./schedlab-cli-windows-amd64.exe run --example first-decision
  draft:
    needs: try-windows
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with: {merge-multiple: true}
      - run: sha256sum schedlab* >SHA256SUMS && gh release create "$GITHUB_REF_NAME" --draft --repo "$GITHUB_REPOSITORY" ./*
        env:
          GH_TOKEN: ${{ github.token }}
