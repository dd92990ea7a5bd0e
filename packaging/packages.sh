# shellcheck shell=bash
# Sourced by the scripts that need system packages.

# install_packages PACKAGE...: installs those that are missing on Debian and Ubuntu. Elsewhere it only names them.
install_packages() {
    if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
        echo "This is not Debian or Ubuntu. If the build fails, install your system's equivalents of: $*" >&2
        return
    fi

    local package missing=()
    for package in "$@"; do
        [[ $(dpkg-query -W -f '${Status}' "$package" 2>/dev/null) == *"ok installed"* ]] || missing+=("$package")
    done
    ((${#missing[@]} > 0)) || return 0

    local as_root=(env DEBIAN_FRONTEND=noninteractive)
    if ((EUID != 0)); then
        if ! command -v sudo >/dev/null; then
            echo "Packages are missing, and there is no sudo. As root, run: apt-get install ${missing[*]}" >&2
            return 1
        fi
        as_root=(sudo "${as_root[@]}")
    fi
    echo "Installing ${missing[*]}"
    # One unreachable source fails the update, though the others may have all that is needed.
    "${as_root[@]}" apt-get update -qq || echo "Some package lists could not be updated." >&2
    "${as_root[@]}" apt-get install -y -qq --no-install-recommends "${missing[@]}"
}

install_build_packages() {
    if [[ $OSTYPE == darwin* ]]; then
        # zlib comes with macOS, and CMake fetches QCustomPlot.
        HOMEBREW_NO_INSTALL_UPGRADE=1 brew install --quiet cmake ninja ccache qtbase qttools qttranslations \
            nlohmann-json simdjson
        return
    fi
    install_packages g++ cmake ninja-build ccache qt6-base-dev libqt6sql6-sqlite qt6-qpa-plugins qt6-tools-dev \
        qt6-l10n-tools qt6-translations-l10n libqcustomplot-dev nlohmann-json3-dev libsimdjson-dev zlib1g-dev \
        libsqlite3-dev libgl-dev python3 fonts-dejavu-core
}
