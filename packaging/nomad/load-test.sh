# shellcheck shell=bash
# The tasks of load-test.nomad.hcl. Nodes share no disk, so they meet through Nomad's variables.
#
#   load-test.sh work FLAGS...     Runs bots together with the other workers, and posts the report.
#   load-test.sh merge FLAGS...    Waits for every report, and prints them merged.
set -euo pipefail

# The agent's own socket, which takes the task's identity and needs no TLS settings.
export NOMAD_ADDR=unix://$NOMAD_SECRETS_DIR/api.sock
run=sortie-load-test/${NOMAD_META_run:?}
results=$NOMAD_ALLOC_DIR/data

post() {
    nomad var put -force -out none "$run/$1" value=- >/dev/null
}

fetch() {
    nomad var get -item value "$run/$1"
}

posted() {
    nomad var list -out terse "$run/$1" 2>/dev/null | grep "^$run/" || true
}

# await_workers KIND SECONDS
await_workers() {
    local deadline=$((SECONDS + $2)) count
    while count=$(posted "$1" | wc -l) && ((count < WORKERS)); do
        if ((SECONDS >= deadline)); then
            echo "Only $count of $WORKERS workers posted '$1' within $2 s." >&2
            return 1
        fi
        sleep 1
    done
}

# A variable holds 64 KiB, so the report goes in parts, and then their count. A count of 0 spares
# the merge its wait.
post_report() {
    local part count=0
    if [[ -s $results/report.json ]]; then
        gzip -9 <"$results/report.json" | base64 -w 0 | split -b 48K - "$NOMAD_TASK_DIR/part."
        for part in "$NOMAD_TASK_DIR"/part.*; do
            post "part/$NOMAD_ALLOC_INDEX/$count" <"$part"
            count=$((count + 1))
        done
    fi
    printf '%s' "$count" | post "report/$NOMAD_ALLOC_INDEX"
}

fetch_report() {
    local part count
    count=$(fetch "report/$1")
    if ((count == 0)); then
        echo "Worker $1 has no report; its log says why." >&2
        return 1
    fi
    for ((part = 0; part < count; part++)); do
        fetch "part/$1/$part"
    done | base64 -d | gunzip
}

work() {
    local worker ready latest=0
    trap post_report EXIT
    printf '%s' "$EPOCHSECONDS" | post "ready/$NOMAD_ALLOC_INDEX"
    await_workers ready "$WAIT_S"
    for ((worker = 0; worker < WORKERS; worker++)); do
        ready=$(fetch "ready/$worker")
        latest=$((ready > latest ? ready : latest))
    done
    "$SORTIE_BOTS" --start-at $((latest + 10)) --duration "$DURATION_S" --wait 10 \
        --seed $((NOMAD_ALLOC_INDEX + 1)) --report "$results/report.json" "$@"
}

forget_run() {
    posted "" | xargs -r -n 1 nomad var purge >/dev/null
}

merge() {
    local worker reports=() status=0
    trap forget_run EXIT
    await_workers report $((2 * WAIT_S + DURATION_S))
    for ((worker = 0; worker < WORKERS; worker++)); do
        reports+=("$results/worker-$worker.json")
        fetch_report "$worker" >"${reports[-1]}"
    done
    "$SORTIE_BOTS" --report "$results/report.json" --html "$results/report.html" "$@" \
        --merge "${reports[@]}" >&2 || status=$?
    cat "$results/report.json"
    return "$status"
}

case ${1-} in
work | merge) "$@" ;;
*) echo "Usage: load-test.sh work|merge FLAGS..." >&2 && exit 2 ;;
esac
