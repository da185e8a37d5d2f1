# shellcheck shell=bash
# What the other scripts share: installing Debian or Ubuntu packages, and building. Source it.

SORTIE_ROOT=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

# A name that ends in ? is wanted only on releases that have such a package.
declare -A SORTIE_PACKAGES=(
    [build]="gcc libc6-dev make cmake ninja-build pkg-config libenet-dev libexpat1-dev
        libjansson-dev libmicrohttpd-dev libsodium-dev libsqlite3-dev libutf8proc-dev libzstd-dev
        libminiupnpc-dev libqrencode-dev libwebsockets-dev zlib1g-dev"
    [client]="libsdl2-dev libsdl2-image-dev libsdl2-mixer-dev libsdl2-ttf-dev libfontconfig-dev
        libfribidi-dev fonts-dejavu-core fonts-inter?"
    [test]="libcmocka-dev curl iproute2 nftables"
    [test-client]="xvfb xdotool openbox zbar-tools"
    [lint]="git clang clang-format clang-tidy shellcheck"
    [fuzz]="clang libclang-rt-dev?"
    [cross]="clang gcc-aarch64-linux-gnu libc6-dev-arm64-cross qemu-user"
    [web]="cmake ninja-build pkg-config gcc libc6-dev emscripten fonts-inter xz-utils"
    [check-ports]="chromium node-typescript nodejs curl iproute2 jq util-linux xvfb"
    [windows]="gcc libc6-dev make cmake ninja-build pkg-config gcc-mingw-w64-x86-64-posix tcl
        librsvg2-bin icoutils bzip2 xz-utils zip"
    [wine]="wine wine64 unzip fonts-dejavu-core curl iproute2 jq util-linux"
    [bench]="jq time util-linux"
    [package]="dpkg-dev file"
    [check-package]="curl git iproute2 jq man-db procps systemd desktop-file-utils util-linux"
    [check-nomad]="curl iproute2 jq util-linux"
)

say() {
    printf '%s\n' "$*" >&2
}

# Prints the packages of these groups that are neither installed nor provided.
missing_packages() {
    local present group wanted package
    present=$(dpkg-query --show --showformat '${db:Status-Status} ${Package} ${Provides}\n' |
        sed -n 's/^installed / /p' | tr ',\n' '  ')
    for group in "$@"; do
        read -ra wanted <<<"${SORTIE_PACKAGES[$group]//$'\n'/ }"
        for package in "${wanted[@]}"; do
            [[ $present != *" ${package%\?} "* ]] || continue
            if [[ $package != *\? || -n $(apt-cache policy "${package%\?}" 2>/dev/null) ]]; then
                echo "${package%\?}"
            fi
        done
    done | sort -u | xargs
}

# ensure_packages GROUP...: installs what is missing, as root or through sudo, and says so first.
ensure_packages() {
    local group missing as_root=()
    for group in "$@"; do
        if [[ -z ${SORTIE_PACKAGES[$group]-} ]]; then
            say "There is no group of packages called '$group'. There are: ${!SORTIE_PACKAGES[*]}."
            return 2
        fi
    done
    if ! command -v apt-get >/dev/null; then
        say "This is not Debian or Ubuntu, so nothing is installed for you." \
            "scripts/packages.sh lists what is needed, under: $*."
        return 0
    fi
    read -ra missing <<<"$(missing_packages "$@")"
    ((${#missing[@]} > 0)) || return 0

    local by_hand="apt-get update && apt-get install ${missing[*]}"
    if ((EUID != 0)); then
        if ! command -v sudo >/dev/null; then
            say "Some packages are missing, and there is no sudo to install them. As root, run:"
            say "  $by_hand"
            return 1
        fi
        as_root=(sudo)
    fi
    say "Installing missing packages with ${as_root[*]:+sudo }apt-get: ${missing[*]}"
    local apt=("${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -qq -y
        -o DPkg::Lock::Timeout=300)
    # One broken source fails the update, though the others may have all that we need.
    "${apt[@]}" update >&2 || true
    read -ra missing <<<"$(missing_packages "$@")"
    if ! "${apt[@]}" install --no-install-recommends "${missing[@]}" >/dev/null; then
        say "The packages could not be installed. Fix the error above, or run this as root:"
        say "  $by_hand"
        return 1
    fi
}

# build_sortie [DIR] [CMAKE_ARGS...]: configures and builds in DIR, by default the checkout's build/.
# $SORTIE_TARGETS may name the targets to build. Progress goes to stderr.
build_sortie() {
    local folder=$SORTIE_ROOT/build generator=() targets
    if (($# > 0)) && [[ $1 != -* ]]; then
        folder=$1
        shift
    fi
    # A folder that is configured already must keep its generator.
    if [[ ! -f $folder/CMakeCache.txt ]] && command -v ninja >/dev/null; then
        generator=(-G Ninja)
    fi
    read -ra targets <<<"${SORTIE_TARGETS:-all}"
    local configure=(cmake -S "$SORTIE_ROOT" -B "$folder" --log-level=WARNING "${generator[@]}" "$@")
    if ! "${configure[@]}" >&2; then
        # cmake/Enet.cmake leaves this empty if the system's ENet will not do.
        grep -qsx 'SORTIE_ENET_TAKES_OUR_SOCKETS:INTERNAL=' "$folder/CMakeCache.txt" || return
        say "Fetching ENet's source, to compile it in."
        local source
        source=$("$SORTIE_ROOT/scripts/fetch-sources" --any-version enet) &&
            "${configure[@]}" "-DSORTIE_ENET_SOURCE=$source/enet" >&2 || return
    fi
    cmake --build "$folder" --parallel "$(nproc)" --target "${targets[@]}" >&2
}
