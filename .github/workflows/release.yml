name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  test:
    uses: ./.github/workflows/test.yml

  site:
    runs-on: ubuntu-24.04
    permissions:
      contents: read
      pages: read
    outputs:
      address: ${{ steps.pages.outputs.base_url }}/
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - id: pages
        uses: actions/configure-pages@v5
      - uses: ./.github/actions/tools
      - run: cargo xtask dist
      - name: Check that the tag has the version
        run: test -f "target/gfxlens-site-${GITHUB_REF_NAME#v}.tar.gz"
      - uses: actions/upload-artifact@v4
        with:
          name: site
          path: target/gfxlens-site-*.tar.gz

  programs:
    needs: site
    strategy:
      matrix:
        # What is built on an older Linux runs on the newer ones.
        os: [ubuntu-22.04, ubuntu-22.04-arm, macos-14]
    runs-on: ${{ matrix.os }}
    env:
      # Where the command's --link points.
      GFXLENS_SITE: ${{ needs.site.outputs.address }}
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: ./.github/actions/tools
      - run: cargo build --release --locked --package gfxlens
      - run: cargo xtask packages
      - name: Name the archives after their platform
        run: |
          version=${GITHUB_REF_NAME#v}
          platform=$(rustc --print host-tuple)
          tar -czf "target/packages/gfxlens-$version-$platform.tar.gz" LICENSE-APACHE LICENSE-MIT -C target/release gfxlens
          mv "target/packages/gfxlens-c-$version.tar.gz" "target/packages/gfxlens-c-$version-$platform.tar.gz"
      - name: Keep one copy of the npm package, which is the same everywhere
        if: matrix.os != 'ubuntu-22.04'
        run: rm target/packages/*.tgz
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.os }}
          path: |
            target/packages/*.tar.gz
            target/packages/*.tgz
            target/packages/*.whl

  release:
    needs: [test, site, programs]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          path: files
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" files/* --verify-tag --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
