#!/usr/bin/env bash
# Builds, tries, tests and measures jvmspec. A missing JDK or tool is installed, or else named.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")"

# Where tools go that are not installed system-wide.
readonly tools="${XDG_CACHE_HOME:-$HOME/.cache}/jvmspec"
PATH="$PATH:$tools/bin"

usage() {
    cat <<'END'
Usage: ./x COMMAND

  example           build jvmspec and run examples/Tour.java on the model
  test [ARGS]       run all tests; ARGS go to `cargo test`
  lint              check formatting, clippy, rustdoc, and the shell, JavaScript and Python scripts
  released [ARGS]   test that the files of release 0.1.0 open; JVMSPEC_RELEASED may name its binary, or it is built
  bench [ROW]...    measure beside HotSpot 25; `./x bench --help` lists the rows
END
}

fail() {
    echo "x: $*" >&2
    exit 2
}

have() {
    command -v "$1" >/dev/null
}

# apt_install PACKAGE: works for root, and for others through sudo.
apt_install() {
    local as_root=()
    have apt-get || return 1
    if ((EUID != 0)); then
        have sudo || return 1
        as_root=(sudo)
    fi
    echo "x: installing $1 with apt" >&2
    "${as_root[@]}" apt-get update -qq >&2 &&
        "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends "$1" >&2
}

# conda_install FOLDER PACKAGE
conda_install() {
    local verb=create
    have micromamba || return 1
    [[ -d $1/conda-meta ]] && verb=install
    echo "x: installing $2 from conda-forge in $1" >&2
    micromamba "$verb" -q -y -p "$1" -c conda-forge "$2" >&2
}

# need COMMAND DEBIAN_PACKAGE [CONDA_PACKAGE]
need() {
    have "$1" || apt_install "$2" || { [[ -n ${3-} ]] && conda_install "$tools" "$3"; } ||
        fail "$1 is missing: install it (on Debian and Ubuntu: apt-get install $2)"
}

# find_jdk RELEASE...: sets JAVA_HOME to the first JDK found of one of these releases.
find_jdk() {
    local home on_path="" releases
    releases=$(IFS='|' && echo "$*")
    have javac && on_path=$(dirname "$(dirname "$(readlink -f "$(command -v javac)")")")
    for home in "${JAVA_HOME-}" "$on_path" /usr/lib/jvm/* "$tools"/jdk-*/lib/jvm; do
        if [[ -x $home/bin/javac ]] && grep -Eqs "^JAVA_VERSION=\"($releases)[^0-9]" "$home/release"; then
            export JAVA_HOME=$home
            return
        fi
    done
    return 1
}

# need_jdk RELEASE...
need_jdk() {
    local release
    find_jdk "$@" && return
    for release; do
        apt_install "openjdk-$release-jdk-headless" && find_jdk "$@" && return
    done
    conda_install "$tools/jdk-$1" "openjdk=$1" && find_jdk "$@" && return
    fail "no JDK of a fitting release ($*) found: install one, for example from https://adoptium.net, and set JAVA_HOME"
}

need_rust() {
    have cargo || fail "Rust 1.95 or later is missing: install it from https://rustup.rs"
    need cc build-essential
}

# The pages of `jvmspec step --web` and `jvmspec book`, and the client of `jvmspec serve`.
lint_scripts() {
    need npm npm nodejs
    need python3 python3 python
    (cd src/web/page && npm install --no-package-lock --no-audit --no-fund --silent && npm run --silent lint)
    src/web/page/node_modules/.bin/tsc --project src/book/site/page
    src/web/page/node_modules/.bin/eslint --config src/web/page/eslint.config.js src/book/site/page
    if [[ ! -x $tools/python/bin/mypy ]]; then
        python3 -c 'import ensurepip' || apt_install python3-venv
        python3 -m venv "$tools/python"
        "$tools/python/bin/pip" install --quiet ruff mypy
    fi
    "$tools/python/bin/ruff" check --quiet --no-cache examples
    "$tools/python/bin/mypy" --strict --cache-dir=/dev/null examples/client.py
}

# Sets JVMSPEC_RELEASED to a binary of release 0.1.0, which is built once from this repository's history.
need_released() {
    local commit=e20d263 folder=$tools/release-0.1.0
    if [[ -z ${JVMSPEC_RELEASED-} ]]; then
        JVMSPEC_RELEASED=$folder/bin/jvmspec
        if [[ ! -x $JVMSPEC_RELEASED ]]; then
            git cat-file -e "$commit" || fail "commit $commit is missing: run \`git fetch --unshallow\`"
            mkdir -p "$folder/source"
            git archive "$commit" | tar -x -C "$folder/source"
            CARGO_PROFILE_RELEASE_LTO=off CARGO_PROFILE_RELEASE_CODEGEN_UNITS=16 \
                cargo install --locked --path "$folder/source" --root "$folder"
            rm -r "$folder/source"
        fi
    fi
    JVMSPEC_RELEASED=$(realpath -e "$JVMSPEC_RELEASED")
    export JVMSPEC_RELEASED
}

command=${1-help}
shift || true
case $command in
example)
    need_rust
    need_jdk 17 21 25
    cargo run --locked --release -- run examples/Tour.java
    ;;
test)
    need_rust
    need_jdk 17 21 25
    need chromium chromium
    need python3 python3 python
    need script bsdutils util-linux
    need z3 z3
    cargo test --locked --workspace "$@"
    ;;
lint)
    need_rust
    need shellcheck shellcheck shellcheck
    shellcheck x .ci/run fuzz/run slurm/fuzz.sbatch
    lint_scripts
    cargo fmt --all --check
    cargo fmt --manifest-path fuzz/Cargo.toml --check
    cargo clippy --locked --workspace --all-targets -- -D warnings
    cargo clippy --locked --package jvmspec --lib --no-default-features -- -D warnings
    RUSTDOCFLAGS='-D warnings' cargo doc --locked --workspace --no-deps
    ;;
released)
    need_rust
    need_jdk 17 21 25
    need_released
    cargo test --locked --test it -- --ignored "${@:-released::}"
    ;;
bench)
    need_rust
    need_jdk 25
    need rhino rhino
    cargo bench --locked --bench rows -- "$@"
    ;;
help | -h | --help)
    usage
    ;;
*)
    usage >&2
    exit 2
    ;;
esac
