# shellcheck shell=bash
# Running the Windows programs under Wine. Source it after packages.sh.
#
# Wine's server makes every socket, so call wine_start inside the network namespace that the
# programs are to use, and wine_stop before leaving it. Install first: `ensure_packages wine`.

export WINEPREFIX=${SORTIE_WINE_PREFIX:-$SORTIE_ROOT/build-wine}
export WINEDEBUG=-all
# No offers to download Mono and Gecko, and no entries in the desktop's menu.
export WINEDLLOVERRIDES="mscoree,mshtml,winemenubuilder.exe="

# wine_exec PROGRAM.exe ARGS... &: for a job, whose $! is then the program. Wine reads paths in the
# locale's encoding, and with no sound card it would keep the window black for seconds.
wine_exec() {
    LC_ALL=C.UTF-8 SDL_AUDIODRIVER=dummy exec wine "$@"
}

# wine_run PROGRAM.exe ARGS...
wine_run() {
    (wine_exec "$@")
}

# Makes the prefix if there is none, and starts Wine's services. Left to start with the first
# program, they would keep its output open after it had ended.
wine_start() {
    mkdir -p "$WINEPREFIX"
    LC_ALL=C.UTF-8 wineserver --persistent </dev/null >/dev/null 2>&1
    wine_run wineboot </dev/null >/dev/null 2>&1
}

# Ends every program in the prefix.
wine_stop() {
    wineserver --kill || true
    wineserver --wait
}
