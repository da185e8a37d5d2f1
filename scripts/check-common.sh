# shellcheck shell=bash
# What the scripts that run the real programs share. Source it.

# shellcheck source=scripts/packages.sh
source "$(dirname "${BASH_SOURCE[0]}")/packages.sh"

fail() {
    say "FAILED: $*"
    exit 1
}

# check CLAIM COMMAND...
check() {
    "${@:2}" || fail "$1"
    echo "ok: $1"
}

# eventually CLAIM COMMAND...: the same, but tries for up to three minutes.
eventually() {
    local deadline=$((SECONDS + 180))
    until "${@:2}" 2>/dev/null; do
        ((SECONDS < deadline)) || "${@:2}" || fail "$1"
        sleep 1
    done
    echo "ok: $1"
}

# holds FILTER [FILE]: whether a jq filter is true of the JSON. Empty input is not.
holds() {
    [[ $(jq "$@") == true ]]
}

# write_page DIR: stands in for the browser client, so that these checks need no Emscripten.
write_page() {
    install -d -m 755 "$1"
    install -m 644 <(echo "The page") "$1/index.html"
}

# serves_page HOST:PORT
serves_page() {
    [[ $(curl -fsS --noproxy '*' --max-time 10 "http://$1/") == "The page" ]]
}

# can_play ADDRESS [FLAGS...]: only that bots joined and stayed, since speed is not checked here.
can_play() {
    local file report
    file=$(mktemp)
    sortie-bots "$@" --count 2 --duration 1 --wait 20 --report "$file" &>/dev/null || true
    report=$(<"$file")
    rm "$file"
    holds '.joined == 2 and .dropped == 0' <<<"$report"
}

# Runs a command as root with a network, mounts and processes of its own. So it can reach nothing
# outside, and all that it starts ends with it.
isolated() {
    local as_root=()
    if ((EUID != 0)); then
        say "This check makes namespaces, which takes root: using sudo."
        as_root=(sudo)
    fi
    "${as_root[@]}" unshare --net --mount --pid --mount-proc --kill-child "$@"
}
