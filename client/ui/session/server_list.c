#include "client/ui/session/server_list.h"

#include <stdlib.h>

#include <SDL.h>

#include "base/text.h"

static bool passes(const ServerRow *row, const ServerFilter *filter) {
    const ServerInfo *info = &row->found.info;
    const bool is_known = row->answers && row->found.same_version;
    const bool is_shown[SHOW_COUNT] = {[SHOW_ALL] = true,
                                       [SHOW_WITH_PEOPLE] = info->players > 0,
                                       [SHOW_OPEN] = info->players < info->max_players &&
                                                     !info->needs_password,
                                       [SHOW_FAVOURITES] = row->is_favourite};
    return is_shown[filter->shown] &&
           (!filter->has_mode || (is_known && info->mode == filter->mode)) &&
           (filter->search[0] == '\0' || text_contains(info->name, filter->search) ||
            text_contains(info->map, filter->search));
}

static int32_t rank_of(const ServerRow *row) {
    if (row->nearby) {
        return 0;
    }
    return row->is_favourite ? 1 : 2 + !row->answers;
}

static int compare(const ServerRow *a, const ServerRow *b, int by_order) {
    if (rank_of(a) != rank_of(b)) {
        return rank_of(a) - rank_of(b);
    }
    return by_order != 0 ? by_order : (int)a->arrival - (int)b->arrival;
}

// A full game is the least use of all.
static int company_in(const ServerRow *row) {
    const ServerInfo *info = &row->found.info;
    return info->players < info->max_players ? (int)info->players : -1;
}

static int by_people(const void *left, const void *right) {
    const ServerRow *a = left;
    const ServerRow *b = right;
    return compare(a, b, company_in(b) - company_in(a));
}

static int by_ping(const void *left, const void *right) {
    const ServerRow *a = left;
    const ServerRow *b = right;
    return compare(a, b, (int)ceilf(a->found.ping_ms) - (int)ceilf(b->found.ping_ms));
}

static int by_name(const void *left, const void *right) {
    const ServerRow *a = left;
    const ServerRow *b = right;
    return compare(a, b, SDL_strcasecmp(a->found.info.name, b->found.info.name));
}

void server_list_arrange(ServerList *list, const ServerFilter *filter) {
    static int (*const comparisons[])(const void *, const void *) = {
        [ORDER_PEOPLE] = by_people, [ORDER_PING] = by_ping, [ORDER_NAME] = by_name};
    uint32_t kept = 0;
    for (uint32_t i = 0; i < list->count; i++) {
        list->rows[i].arrival = i;
        if (passes(&list->rows[i], filter)) {
            list->rows[kept++] = list->rows[i];
        }
    }
    list->hidden_count = list->count - kept;
    list->count = kept;
    if (filter->order != ORDER_ARRIVAL) {
        qsort(list->rows, kept, sizeof *list->rows, comparisons[filter->order]);
    }
}
