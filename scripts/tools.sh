# shellcheck shell=bash
# Sourced by the other scripts. Each `need_…` reuses a tool that is there, or else installs it.

cd "$(dirname "${BASH_SOURCE[0]}")/.." || exit
CACHE=${XDG_CACHE_HOME:-$HOME/.cache}/reseat
PATH=$CACHE/bin:$CACHE/conda/bin:$PWD/tests/browser/node_modules/.bin:$PATH
TRUNK_RELEASE=0.21.14
WASM=wasm32-unknown-unknown

step() { printf '\n== %s\n' "$*" >&2; }
has() { command -v "$1" >/dev/null; }
is_version() { [[ $("$1" --version 2>/dev/null) == "$1 $2"* ]]; }

die() {
    echo "$*" >&2
    exit 1
}

# These tools only shuffle files, so an unoptimised build, which is done far sooner, is enough.
cargo_tool() {
    step "Installing $1"
    CARGO_PROFILE_DEV_DEBUG=false cargo install --locked --debug --force --root "$CACHE" "$@"
}

need_wasm_target() {
    [[ -d $(rustc --print target-libdir --target $WASM) ]] && return
    rustup target add $WASM && return
    has micromamba || die "Can't add Rust's $WASM target. Run: rustup target add $WASM"
    local rust=1.96.0
    [[ -d $CACHE/rust ]] || micromamba create -q -y -p "$CACHE/rust" -c conda-forge "rust=$rust" "rust-std-$WASM=$rust"
    PATH=$CACHE/rust/bin:$PATH
}

need_trunk() {
    is_version trunk "${TRUNK_RELEASE%.*}" && return
    if has micromamba; then
        step "Installing trunk"
        micromamba create -q -y -p "$CACHE/conda" -c conda-forge "trunk=$TRUNK_RELEASE"
    else
        cargo_tool "trunk@$TRUNK_RELEASE"
    fi
}

need_wasm_bindgen() {
    local version
    version=$(sed -n 's/^wasm-bindgen = .*"=\([0-9.]*\)".*/\1/p' Cargo.toml)
    is_version wasm-bindgen "$version" || cargo_tool "wasm-bindgen-cli@$version" --bin wasm-bindgen
}

need_page_tools() {
    has cargo || die "Install Rust first: https://rustup.rs"
    need_wasm_target
    need_trunk
    need_wasm_bindgen
    # Trunk runs offline so that it uses these tools, and then so does its Cargo.
    cargo fetch --locked --quiet
}

# need_program DEBIAN_PACKAGE COMMAND...: prints the path of the first of the commands that exists.
need_program() {
    local package=$1 name as_root=()
    shift
    for name; do command -v "$name" && return; done
    has apt-get || die "Install $package, and put it on PATH."
    step "Installing $package"
    ((EUID == 0)) || as_root=(sudo)
    "${as_root[@]}" apt-get update -qq >&2
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends "$package" >&2
    command -v "$1"
}

# need_python_packages NAME PACKAGE...: a virtual environment in $CACHE/NAME.
need_python_packages() {
    local folder=$CACHE/$1
    shift
    [[ $(cat "$folder/installed" 2>/dev/null) == "$*" ]] && return
    step "Installing $*"
    python3 -m venv --clear "$folder"
    "$folder/bin/pip" install --quiet --disable-pip-version-check "$@" >&2
    echo "$*" >"$folder/installed"
}

need_node_packages() {
    need_program npm npm >/dev/null
    local stamp=tests/browser/node_modules/.package-lock.json
    [[ $stamp -nt tests/browser/package-lock.json ]] || npm ci --prefix tests/browser --no-audit --no-fund
}

# Also compiles tests/browser, which checks its types.
need_browsers() {
    need_node_packages
    rm -rf tests/browser/build
    tsc --project tests/browser
    CHROMIUM=${CHROMIUM:-$(need_program chromium chromium chromium-browser google-chrome)}
    FIREFOX=${FIREFOX:-$(need_program firefox-esr firefox-esr firefox)}
    export CHROMIUM FIREFOX
}

build_page() {
    need_page_tools
    step "Building dist/reseat.html"
    trunk build --release --offline
}
