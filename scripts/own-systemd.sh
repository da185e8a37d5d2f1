# shellcheck shell=bash
# A real systemd for check-package, which knows only the units that it is given and so cannot touch
# the machine. Source it, and use it only as root, over that check's throwaway /usr, /etc and /var.

# Runs as process 1 of namespaces of its own, and becomes systemd.
become_systemd() {
    local folder target units=/run/units
    for folder in /run /tmp /mnt; do
        mount -t tmpfs tmpfs "$folder"
    done
    cp -a /dev/{null,zero,full,random,urandom,tty} /mnt
    ln -s pts/ptmx /mnt/ptmx
    ln -s /var/log/own-systemd.log /mnt/console
    mount --move /mnt /dev
    mount --bind -o ro /proc/sys /proc/sys
    mount -t sysfs -o ro sysfs /sys
    mount -t cgroup2 cgroup2 /sys/fs/cgroup

    mkdir -p "$units/service.d"
    cp "$@" "$units"
    for target in sysinit basic default; do
        printf '[Unit]\nDefaultDependencies=no\n' >"$units/$target.target"
    done
    printf '[Service]\nStandardOutput=append:/var/log/own-systemd.log\n' >"$units/service.d/log.conf"
    exec env -i container=sortie SYSTEMD_UNIT_PATH=$units SYSTEMD_GENERATOR_PATH=/run/none \
        SYSTEMD_ENVIRONMENT_GENERATOR_PATH=/run/none /lib/systemd/systemd --log-target=null
}

# Runs a command where systemctl reaches that systemd.
beside_systemd() {
    nsenter --target "$(pgrep --parent "$systemd_job")" --mount --pid "$@"
}

# start_systemd UNIT_FILE...
start_systemd() {
    local root
    root=$(findmnt --noheadings --first-only --types cgroup2 --output TARGET) ||
        fail "systemd needs a cgroup2 mount."
    # It manages every group that it can see, so it is shown only a new one.
    systemd_group=$(mktemp -d "$root$(sed -n 's/^0:://p' /proc/self/cgroup)/sortie-check.XXX")
    (
        echo "$BASHPID" >"$systemd_group/cgroup.procs"
        chmod 755 "$systemd_group"
        exec unshare --cgroup --ipc --uts --mount --pid --mount-proc --kill-child \
            bash -ec "$(declare -f become_systemd); become_systemd \"\$@\"" - "$@"
    ) </dev/null &>>/var/log/own-systemd.log &
    systemd_job=$!
    trap 'tail -n 40 /var/log/own-systemd.log >&2; stop_systemd' EXIT
    eventually "systemd runs" beside_systemd systemctl --quiet is-active default.target
}

stop_systemd() {
    trap - EXIT
    kill -KILL "$systemd_job"
    wait "$systemd_job" 2>/dev/null || true
    eventually "systemd is gone" find "$systemd_group" -depth -type d -delete
}
