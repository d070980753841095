name: Tools
description: Installs the pinned Rust, and keeps what `cargo xtask` installs and builds from one run to the next.

runs:
  using: composite
  steps:
    - run: rustup toolchain install
      shell: bash
    # With it, the tasks take Trunk and wasm-opt from conda-forge, and need not compile them.
    - uses: mamba-org/setup-micromamba@v2
      with:
        init-shell: none
    - uses: Swatinem/rust-cache@v2
      with:
        cache-directories: ~/.cache/gfxlens
