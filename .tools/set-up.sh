# What the project's scripts share. They source it, and it finds `root`, the top of the checkout.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
jobs=$(getconf _NPROCESSORS_ONLN)

build_packages=(g++ cmake make pkgconf libfmt-dev libutf8proc-dev libgumbo-dev
                libncurses-dev libcli11-dev nlohmann-json3-dev)
test_packages=(doctest-dev libmpfr-dev tmux)

# Installs those of the named Debian packages that are missing. Elsewhere it only names them.
install_packages() {
    if ! command -v dpkg-query >/dev/null || ! command -v apt-get >/dev/null; then
        echo "This is not Debian, so nothing is installed. You need your system's form of: $*" >&2
        return
    fi
    local package missing=() as_root=()
    for package; do
        [[ $(dpkg-query -W -f='${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] ||
            missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    if ((EUID != 0)); then
        if ! command -v sudo >/dev/null; then
            echo "There is no sudo. As root, run: apt-get install ${missing[*]}" >&2
            exit 1
        fi
        as_root=(sudo)
    fi
    echo "Installing ${missing[*]}" >&2
    "${as_root[@]}" apt-get update -qq </dev/null >&2
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends "${missing[@]}" </dev/null >&2
}

# Under sudo only the packages need root: the build and the memory stay the user's own.
leave_sudo() {
    if ((EUID == 0)) && [[ ${SUDO_USER:-root} != root && $(stat -c %U "$root") == "$SUDO_USER" ]]; then
        exec sudo -H -u "$SUDO_USER" -- "$0" "$@"
    fi
}

# Builds build/hp32, and says nothing if it is up to date.
build_program() {
    [[ -x $root/build/hp32 ]] || echo "Building hp32, which takes a minute or two." >&2
    local log
    if ! log=$({ [[ -f $root/build/cmake_install.cmake ]] ||
                     cmake -S "$root" -B "$root/build" -DHP32_TESTS=OFF; } 2>&1 &&
               cmake --build "$root/build" --target hp32 --parallel "$jobs" 2>&1); then
        echo "$log" >&2
        exit 1
    fi
}

# Runs the script on standard input, which may import TypeScript, with the page's packages.
run_typescript() {
    local packages=$root/keypad/web/node_modules script=$root/build/web/script.cjs
    "$packages/.bin/esbuild" --bundle --platform=node --packages=external --sourcemap \
        --log-level=warning --outfile="$script"
    NODE_PATH=$packages node --enable-source-maps --test-reporter=spec "$script" "$@"
}
