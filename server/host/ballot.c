#include "server/host/ballot.h"

#include <stdlib.h>
#include <string.h>

// Voices are kept in order of address, so that a tally is one pass over both lists.
bool ballot_cast(Ballot *ballot, uint32_t host, bool yes) {
    uint32_t at = 0;
    while (at < ballot->count && ballot->voices[at].host < host) {
        at++;
    }
    if (ballot->count == MAX_PLAYERS || (at < ballot->count && ballot->voices[at].host == host)) {
        return false;
    }
    memmove(&ballot->voices[at + 1], &ballot->voices[at], (ballot->count - at) * sizeof(Voice));
    ballot->voices[at] = (Voice){host, yes};
    ballot->count++;
    return true;
}

// By address, and then those playing first.
static int compare_voters(const void *left, const void *right) {
    const Voter *a = left;
    const Voter *b = right;
    return a->host != b->host ? (a->host > b->host) - (a->host < b->host)
                              : b->is_playing - a->is_playing;
}

Tally ballot_tally(const Ballot *ballot, Voter *present, uint32_t count) {
    qsort(present, count, sizeof *present, compare_voters);
    Tally tally = {0};
    const Voice *voice = ballot->voices;
    const Voice *end = ballot->voices + ballot->count;
    for (uint32_t i = 0; i < count; i++) {
        if (i > 0 && present[i].host == present[i - 1].host) {
            continue;
        }
        while (voice < end && voice->host < present[i].host) {
            voice++;
        }
        const bool has_voted = voice < end && voice->host == present[i].host;
        tally.electorate += has_voted || present[i].is_playing;
        tally.yes += has_voted && voice->yes;
        tally.no += has_voted && !voice->yes;
    }
    return tally;
}
