#!/usr/bin/env bash
# From a fresh clone to a report and a window, or to the test results, in one command.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build=$root/build/release
# shellcheck source=packaging/packages.sh
source "$root/packaging/packages.sh"

usage() {
    cat <<EOF
Usage: $0 run [RUN...]   build, write a report to build/report, and open the window where there is a display
       $0 test           build everything and run the tests

Both first install the Debian, Ubuntu or Homebrew packages that are missing. Without RUN, a bundled sample is used.
Set NSX_WARNINGS_ARE_ERRORS=ON to fail on a compiler warning.
EOF
}

# configure [CMAKE_OPTION...]. Never changes folder, so that relative RUN paths keep their meaning.
configure() {
    install_build_packages
    cmake -S "$root" --preset release -DNSX_WINDOW=ON \
        ${NSX_WARNINGS_ARE_ERRORS:+"-DNSX_WARNINGS_ARE_ERRORS=$NSX_WARNINGS_ARE_ERRORS"} "$@"
}

has_display() {
    [[ -n ${DISPLAY:-}${WAYLAND_DISPLAY:-} || $OSTYPE == darwin* ]]
}

run_programs() {
    configure
    cmake --build "$build" --target nsys-llm-explain nsys-llm-explorer
    (($# > 0)) || set -- "$build/share/nsys-llm-explorer/samples/tp1_eager.sqlite"
    "$build/bin/nsys-llm-explain" --out "$root/build/report" "$@"
    if has_display; then
        exec "$build/bin/nsys-llm-explorer" "$@"
    fi
    echo "There is no display. Where there is one, open the window with:"
    printf ' %q' "$build/bin/nsys-llm-explorer" "$@"
    echo
}

run_tests() {
    configure -DNSX_TESTS=ON
    cmake --build "$build"
    cd "$root"
    ctest --preset release
}

case ${1:-} in
run) run_programs "${@:2}" ;;
test) run_tests ;;
-h | --help) usage ;;
*)
    usage >&2
    exit 2
    ;;
esac
