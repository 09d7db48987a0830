# Installs the newest compiler from conda-forge in `tools`, or in HP32_NEWEST. Scripts source it.
source "$(dirname "${BASH_SOURCE[0]}")/../.tools/set-up.sh"

tools=${HP32_NEWEST:-$root/build-newest-tools}
if [[ ! -x $tools/bin/clang-tidy ]]; then
    command -v micromamba >/dev/null || { echo "This needs micromamba on the path." >&2; exit 1; }
    # clang-tidy is held at one version, as each new one brings new checks.
    micromamba create -y -q -p "$tools" -c conda-forge \
        clangxx clang-tools=22 compiler-rt libcxx libcxx-devel lld fmt
fi

# The other libraries are the system's.
debian=(--no-default-config --sysroot=/ --gcc-toolchain=/usr --target="$(g++ -dumpmachine)")
