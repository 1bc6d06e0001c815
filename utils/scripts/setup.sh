# shellcheck shell=bash disable=SC2034 # the variables are for the scripts that source this file
# What the scripts share: where things are kept, Debian packages, and the standalone build.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
build=${FAST_CALENDAR_BUILD:-$root/build}
cache=${FAST_CALENDAR_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/fast-calendar}

fail() {
    echo "${0##*/}: $*" >&2
    exit 1
}

# install_packages PACKAGE...: installs those that are missing.
install_packages() {
    local package missing=() as_root=()
    command -v dpkg-query >/dev/null || fail "this needs Debian's packages; doc/install.md has other ways"
    for package; do
        [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] ||
            missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    echo "Installing missing Debian packages: ${missing[*]}" >&2
    if ((EUID != 0)); then
        command -v sudo >/dev/null || fail "there is no sudo; install the packages above as root"
        as_root=(sudo)
    fi
    "${as_root[@]}" apt-get update -qq >&2
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}

# install_build_packages [PACKAGE...]
# shellcheck disable=SC2120 # the arguments are optional
install_build_packages() {
    local for_tool
    mapfile -t for_tool < <(cut -d' ' -f2 "$root/utils/needs.txt")
    install_packages g++ cmake ninja-build libns3-dev libboost-test-dev gnuplot-nox "${for_tool[@]}" "$@"
}

# quietly COMMAND...: shows the command's output only if it fails.
quietly() {
    local output
    output=$("$@" 2>&1) || fail "$1 failed:"$'\n'"$output"
}

# configure FOLDER [OPTION...]: a folder that exists keeps the generator it was made with.
configure() {
    CMAKE_GENERATOR=Ninja quietly cmake -S "$root" -B "$@"
}

# compile FOLDER [TARGET...]
compile() {
    cmake --build "$1" --parallel "$(nproc)" ${2:+--target} "${@:2}" >&2
}
