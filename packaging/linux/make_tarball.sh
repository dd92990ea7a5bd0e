#!/usr/bin/env bash
# Packs both programs with every library, to run from any folder without root.
set -euo pipefail
shopt -s inherit_errexit

here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
# shellcheck source=packaging/packages.sh
source "$here/../packages.sh"

if (($# != 1)) || [[ ! -x $1/bin/nsys-llm-explorer ]]; then
    echo "Usage: $0 BUILD_FOLDER" >&2
    echo "The folder must hold both programs, built on Debian or Ubuntu. The archive goes to its packages/." >&2
    exit 2
fi
build=$1
install_packages patchelf

version=$(sed -n 's/^CMAKE_PROJECT_VERSION:STATIC=//p' "$build/CMakeCache.txt")
name=nsys-llm-explorer-$version-linux-$(uname -m)
staging=$(mktemp -d)
trap 'rm -rf "$staging"' EXIT
prefix=$staging/$name
programs=("$prefix"/libexec/nsys-llm-{explain,explorer})
bundled_files=()

# bundle FOLDER FILE...: copies system files into the archive, and remembers them for the licence notices.
bundle() {
    install -D -m 644 -t "$prefix/$1" "${@:2}"
    bundled_files+=("${@:2}")
}

install_programs() {
    cmake --install "$build" --prefix "$prefix" --strip >/dev/null
    mkdir "$prefix/libexec"
    mv "$prefix"/bin/nsys-llm-{explain,explorer} "$prefix/libexec"
    cp "$here/tarball/qt.conf" "$prefix/libexec"
}

bundle_run_time_files() {
    local plugins
    plugins=$(qmake6 -query QT_INSTALL_PLUGINS)
    bundle lib/plugins/platforms "$plugins"/platforms/libq{xcb,offscreen}.so
    bundle lib/plugins/sqldrivers "$plugins/sqldrivers/libqsqlite.so"
    bundle share/translations "$(qmake6 -query QT_INSTALL_TRANSLATIONS)/qtbase_zh_CN.qm"
    bundle share/fonts /usr/share/fonts/truetype/dejavu/DejaVuSans{,-Bold,Mono}.ttf
    cp "$here/tarball/fonts.conf" "$prefix/share/fonts"
}

bundle_libraries() {
    local needed library
    needed=$(ldd "${programs[@]}" "$prefix"/lib/plugins/*/*.so | awk '$2 == "=>" { print $3 }' | sort -u)
    while IFS= read -r library; do
        # glibc must match its loader, so it lies apart, where only the bundled loader looks.
        if [[ $library =~ /lib(c|m|dl|rt|pthread|resolv)\.so ]]; then
            bundle lib/glibc "$library"
        else
            bundle lib "$library"
        fi
    done <<<"$needed"
    install "$(patchelf --print-interpreter "${programs[0]}")" "$prefix/libexec/ld.so"
}

# RPATH, unlike RUNPATH, wins over the LD_LIBRARY_PATH that a cluster's modules set, and is inherited by the libraries
# that a file loads.
point_at_bundled_libraries() {
    patchelf --force-rpath --set-rpath "\$ORIGIN/../lib" "${programs[@]}"
    patchelf --force-rpath --set-rpath "\$ORIGIN/../.." "$prefix"/lib/plugins/*/*.so
    patchelf --remove-rpath "$prefix"/lib/libQ*.so*
}

owning_packages() {
    local path
    realpath "$@" | while IFS= read -r path; do
        # dpkg knows some files only by their names from before /lib was merged into /usr.
        dpkg-query --search "$path" 2>/dev/null || dpkg-query --search "${path#/usr}"
    done | cut -d: -f1 | sort -u
}

copy_notices() {
    local notices=$prefix/share/doc/bundled packages package
    packages=$(owning_packages "${bundled_files[@]}")
    for package in $packages; do
        install -D -m 644 "/usr/share/doc/$package/copyright" "$notices/$package.copyright"
        dpkg-query --show -f '${Package}: source package ${source:Package} ${source:Version}\n' "$package" \
            >>"$notices/sources.txt"
    done
    # The notices refer to these for the licences' full texts.
    cp -rL /usr/share/common-licenses "$notices"
}

newest_glibc_symbol() {
    objdump -p "${programs[@]}" "$prefix"/lib/*.so* "$prefix"/lib/plugins/*/*.so |
        sed -nE 's/.* GLIBC_([0-9.]+)$/\1/p' | sort -V | tail -n 1
}

write_launchers() {
    local glibc program
    glibc=$(newest_glibc_symbol)
    for program in "$prefix"/bin/nsys-llm-{explain,explorer}; do
        sed "s/@GLIBC@/$glibc/" "$here/tarball/launcher" >"$program"
        chmod 755 "$program"
    done
}

install_programs
bundle_run_time_files
bundle_libraries
point_at_bundled_libraries
write_launchers
copy_notices
mkdir -p "$build/packages"
tar -C "$staging" --owner=0 --group=0 --sort=name -czf "$build/packages/$name.tar.gz" "$name"
echo "Wrote $build/packages/$name.tar.gz"
