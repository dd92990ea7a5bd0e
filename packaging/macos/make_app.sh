#!/usr/bin/env bash
# Makes the .app, which holds both programs, the samples and every library, and a .zip of it.
set -euo pipefail

here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
if (($# != 1)) || [[ ! -x $1/bin/nsys-llm-explorer ]]; then
    echo "Usage: $0 BUILD_FOLDER" >&2
    echo "The folder must hold both programs, built with Homebrew's libraries. The .app goes to its packages/." >&2
    exit 2
fi
build=$(cd "$1" && pwd)
version=$(sed -n 's/^CMAKE_PROJECT_VERSION:STATIC=//p' "$build/CMakeCache.txt")
app=$build/packages/nsys-llm-explorer.app
contents=$app/Contents
archive=$build/packages/nsys-llm-explorer-$version-macos-$(uname -m).zip

rm -rf "$app" "$archive"
cmake --install "$build" --prefix "$contents" >/dev/null
mv "$contents/bin" "$contents/MacOS"
mv "$contents/share" "$contents/Resources"
sed "s/@VERSION@/$version/" "$here/Info.plist" >"$contents/Info.plist"
cp "$here/qt.conf" "$here/../../resources/icons/nsys-llm-explorer.icns" "$contents/Resources"
mkdir "$contents/Resources/translations"
cp "$(qmake -query QT_INSTALL_TRANSLATIONS)/qtbase_zh_CN.qm" "$contents/Resources/translations"

# Homebrew's libraries name each other through @rpath, which leads nowhere once they are copied.
macdeployqt "$app" "-executable=$contents/MacOS/nsys-llm-explain" "-libpath=$(brew --prefix)/lib"
# Rewriting those names breaks their signatures, and Apple silicon runs no code with a broken one.
codesign --force --deep --sign - "$app"
ditto -c -k --keepParent "$app" "$archive"
echo "Wrote $app and $archive"
