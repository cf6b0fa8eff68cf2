# shellcheck shell=bash
# What every stage begins with.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
root=$PWD
tools=$root/target/tools
export CARGO_INCREMENTAL=0 CARGO_PROFILE_DEV_DEBUG=0

# Installs those of Debian's packages that are missing.
need_packages() {
    [[ $(dpkg-query -W -f '${db:Status-Status}\n' "$@" 2>&1 | sort -u) == installed ]] && return
    local as_root=()
    [[ $(id -u) == 0 ]] || as_root=(sudo)
    # Stages that run side by side take turns.
    flock .ci "${as_root[@]}" sh -c \
        'apt-get update -qq && apt-get install -qq -y --no-install-recommends "$@"' - "$@" >/dev/null
}

# Installs packages from conda-forge into $tools/NAME: need_conda NAME PACKAGE...
need_conda() {
    [[ -d $tools/$1/conda-meta ]] ||
        flock .ci micromamba create -q -y -p "$tools/$1" -c conda-forge "${@:2}"
}

need_node() {
    command -v npm >/dev/null || need_packages npm
}

# Several stages would each compile CaDiCaL.
use_ccache() {
    need_packages ccache
    export PATH=/usr/lib/ccache:$PATH
}

# Whether the Rust on the path has the standard library for this target.
has_target() {
    [[ -d $(rustc --print target-libdir --target "$1") ]]
}

# Makes sure that it has. Where rustup cannot fetch the target, conda-forge's Rust takes its place.
need_target() {
    has_target "$1" || timeout 60 rustup target add "$1" 2>/dev/null || {
        need_conda rust rust=1.96.0 rust-src=1.96.0 \
            rust-std-{wasm32-unknown-unknown,x86_64-pc-windows-msvc}=1.96.0
        export PATH=$tools/rust/bin:$PATH
    }
}

# Moves to a new folder outside the checkout, which is removed at the end.
go_outside() {
    outside=$(mktemp -d)
    trap 'rm -rf "$outside"' EXIT
    cd "$outside"
}

# The binary, Chromium, and the programs that read what the studio writes.
need_browser_tests() {
    need_packages chromium ffmpeg zbar-tools fonts-dejavu-core
    need_node
    use_ccache
    cargo test --quiet --no-run
    npm ci --silent --no-audit --no-fund
}
