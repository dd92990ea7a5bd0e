name: Build

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

defaults:
  run:
    shell: bash

jobs:
  linux:
    runs-on: ubuntu-24.04
    # The lint tools must be Debian 12's, since other versions disagree with them.
    container: debian:12
    timeout-minutes: 90
    steps:
      - name: Install git, without which the checkout is no repository
        run: |
          apt-get update -qq
          apt-get install -y -qq --no-install-recommends git ca-certificates
          git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - uses: actions/checkout@v6
      - run: NSX_WARNINGS_ARE_ERRORS=ON packaging/quickstart.sh test
      - run: .ci/lint
      - run: .ci/packages
      - run: .ci/windows --wine
      - name: Pack
        run: |
          cpack --config build/release/CPackConfig.cmake
          packaging/linux/make_tarball.sh build/release
      - uses: actions/upload-artifact@v7
        with:
          name: linux
          path: |
            build/release/packages/*.deb
            build/release/packages/*.tar.gz
          if-no-files-found: error

  macos:
    runs-on: macos-15
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v6
      - name: Build
        id: build
        run: |
          source packaging/packages.sh
          install_build_packages
          cmake --preset release
          cmake --build --preset release -- -k 0
      - run: ctest --preset release
      # A failed test fails the job, but should not hide whether the package works.
      - name: Pack, and run the package without Homebrew's libraries
        if: ${{ !cancelled() && steps.build.outcome == 'success' }}
        run: |
          packaging/macos/make_app.sh build/release
          brew uninstall --ignore-dependencies qtbase simdjson
          contents=build/release/packages/nsys-llm-explorer.app/Contents
          sample=$contents/Resources/nsys-llm-explorer/samples/tp1_eager.sqlite
          "$contents/MacOS/nsys-llm-explain" "$sample" --out build/report
          "$contents/MacOS/nsys-llm-explorer" "$sample" --screenshot build/release/packages/window.png
      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() && steps.build.outcome == 'success' }}
        with:
          name: macos
          path: |
            build/release/packages/*.zip
            build/release/packages/window.png
          if-no-files-found: error

  windows:
    runs-on: windows-2022
    # The first run builds Qt.
    timeout-minutes: 360
    env:
      VCPKG_BINARY_SOURCES: clear;files,${{ github.workspace }}\build\vcpkg-cache,readwrite
    steps:
      - uses: actions/checkout@v6
      - uses: actions/cache/restore@v5
        id: cache
        with:
          path: build/vcpkg-cache
          key: vcpkg-
          restore-keys: vcpkg-
      - name: Build the libraries and configure
        shell: cmd
        run: |
          call "C:\Program Files\Microsoft Visual Studio\2022\Enterprise\VC\Auxiliary\Build\vcvars64.bat"
          set "VCPKG_ROOT=%VCPKG_INSTALLATION_ROOT%"
          cmake --preset windows -DVCPKG_INSTALL_OPTIONS=--clean-after-build
      # Saved at once, so that a later failure does not cost another build of Qt.
      - uses: actions/cache/save@v5
        if: ${{ !cancelled() && steps.cache.outputs.cache-matched-key != format('vcpkg-{0}', hashFiles('build/vcpkg-cache/**')) }}
        with:
          path: build/vcpkg-cache
          key: vcpkg-${{ hashFiles('build/vcpkg-cache/**') }}
      - name: Build and pack
        id: build
        shell: cmd
        run: |
          call "C:\Program Files\Microsoft Visual Studio\2022\Enterprise\VC\Auxiliary\Build\vcvars64.bat"
          set "VCPKG_ROOT=%VCPKG_INSTALLATION_ROOT%"
          cmake --build --preset windows -- -k 0 && cpack --config build/windows/CPackConfig.cmake
      # Under Git's bash, which brings the gzip that some tests call.
      - run: ctest --preset windows
      - name: Run the package, with none of vcpkg's libraries on the path
        if: ${{ !cancelled() && steps.build.outcome == 'success' }}
        run: |
          cd build/windows/packages
          cmake -E tar xf nsys-llm-explorer-*.zip
          mv nsys-llm-explorer-*/ unpacked
          sample=unpacked/share/nsys-llm-explorer/samples/tp1_eager.sqlite
          unpacked/bin/nsys-llm-explain "$sample" --out report
          unpacked/bin/nsys-llm-explorer "$sample" --screenshot window.png
      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() && steps.build.outcome == 'success' }}
        with:
          name: windows
          path: |
            build/windows/packages/*.zip
            build/windows/packages/window.png
          if-no-files-found: error
