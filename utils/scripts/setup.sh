# shellcheck shell=bash disable=SC2034 # the variables are for the scripts that source this file
# What the scripts share: where things are kept, Debian packages, and the standalone build.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
build=${FAST_CALENDAR_BUILD:-$root/build}
cache=${FAST_CALENDAR_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/fast-calendar}
elsewhere="doc/install.md says how to get what is missing without root."

# CMake looks in an active conda environment only if it is told to.
if [[ -n ${CONDA_PREFIX:-} && ${CONDA_DEFAULT_ENV:-} != base ]]; then
    export CMAKE_PREFIX_PATH=${CMAKE_PREFIX_PATH:+$CMAKE_PREFIX_PATH:}$CONDA_PREFIX
fi

fail() {
    echo "${0##*/}: $*" >&2
    exit 1
}

can_install() {
    command -v apt-get >/dev/null &&
        { ((EUID == 0)) || { command -v sudo >/dev/null && may_use_sudo; }; }
}

# Asks for no password, since a refused sudo is reported to a cluster's administrators.
may_use_sudo() {
    [[ " $(id -nG) " =~ \ (sudo|admin|wheel)\  ]] || sudo -nv 2>/dev/null
}

# install_packages PACKAGE...: installs those that are missing, where it can. Elsewhere they may be
# present in another form, and the step that lacks one names it.
install_packages() {
    local package missing=() as_root=()
    for package; do
        [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] ||
            missing+=("$package")
    done
    ((${#missing[@]})) && can_install || return 0
    echo "Installing missing Debian packages: ${missing[*]}" >&2
    ((EUID == 0)) || as_root=(sudo)
    # The lock makes scripts that run side by side take turns.
    flock "$root/utils/needs.txt" "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive sh -c \
        'apt-get update -qq && apt-get install -y -qq --no-install-recommends "$@"' apt "${missing[@]}" >&2 ||
        echo "Could not install them; going on with what is here" >&2
}

# require PROGRAM...
require() {
    local program missing=()
    for program; do
        command -v "$program" >/dev/null || missing+=("$program")
    done
    ((${#missing[@]} == 0)) || fail "these programs are missing: ${missing[*]}. $elsewhere"
}

# install_build_packages [PACKAGE...]
# shellcheck disable=SC2120 # the arguments are optional
install_build_packages() {
    local for_tool
    mapfile -t for_tool < <(sed '/^#/d; s/ .*//' "$root/utils/needs.txt")
    install_packages cmake ninja-build libns3-dev libboost-test-dev gnuplot-nox sqlite3 "${for_tool[@]}" "$@"
    local compiler=${CXX:-c++}
    require cmake "${compiler%% *}"
}

# quietly COMMAND...: shows the command's output only if it fails.
quietly() {
    local output
    output=$("$@" 2>&1) || fail "$1 failed:"$'\n'"$output"
}

# configure FOLDER [OPTION...]: a folder that exists keeps the generator it was made with.
# Sets switched_off to the lines that say what the build leaves out, and why.
configure() {
    local output generator=Ninja
    command -v ninja >/dev/null || generator="Unix Makefiles"
    output=$(CMAKE_GENERATOR=$generator cmake -S "$root" -B "$@" 2>&1) || fail "cmake failed:"$'\n'"$output"
    switched_off=$(sed -n 's/^-- fast-calendar: //p' <<<"$output")
}

# require_parts PATTERN: fails if the last configure switched off a part whose name matches.
require_parts() {
    local reasons
    if reasons=$(grep -E "^($1) (is|are) off" <<<"${switched_off:-}"); then
        fail "$reasons"$'\n'"$elsewhere"
    fi
}

# compile FOLDER [TARGET...]
compile() {
    local target
    for target in "${@:2}"; do
        require_parts "${target/#fast-calendar-tool/the tool}"
    done
    cmake --build "$1" --parallel "$(nproc)" ${2:+--target} "${@:2}" >&2
}
