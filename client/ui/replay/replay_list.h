// replay_list.h: the replays in the player's folder, newest first.
#pragma once

#include "replay/bytes.h"
#include "replay/shelf.h"

typedef struct {
    char name[256];
    bool is_kept;
    bool is_described; // the next three are filled in
    char title[128], date[32], length[16];
} ListedReplay;

// Zeroed is empty.
typedef struct {
    Shelf shelf;
    uint32_t count;
    Bytes items;
} ReplayList;

void replay_list_load(ReplayList *list, const Shelf *shelf);
// Leaves it empty.
void replay_list_destroy(ReplayList *list);
// Opens the file the first time.
const ListedReplay *replay_list_at(ReplayList *list, uint32_t index);
Path replay_list_path(const ReplayList *list, uint32_t index);
bool replay_list_keep(ReplayList *list, uint32_t index, Error *error);
