#!/usr/bin/env bash
# Builds or installs one thing that the benchmark needs, and prints where it is.
set -euo pipefail
# shellcheck source=scripts/tools.sh
source "$(dirname "$0")/../scripts/tools.sh"

case $1 in
command)
    cargo build --locked --release --bin reseat
    echo "$PWD/target/release/reseat"
    ;;
inputs)
    cargo build --locked --profile quick --example bench-inputs
    echo "$PWD/target/quick/examples/bench-inputs"
    ;;
python)
    # Both bring a package named kafka, so they can't share an environment.
    need_python_packages bench/kafka-utils kafka-utils==4.1.0 openpyxl==3.1.5
    need_python_packages bench/kafka-tools kafka-tools==0.1.9 six==1.17.0
    echo "$CACHE/bench"
    ;;
kafka)
    need_program default-jdk-headless javac >/dev/null
    need_program maven mvn >/dev/null
    tools=$(tests/kafka/install.sh 4.3.2)
    echo "$tools/../libs"
    ;;
page)
    need_browsers >&2
    build_page >&2
    echo "$CHROMIUM"
    ;;
esac
