// server_list.h: the rows of the Join screen, and which of them show in what order.
#pragma once

#include "net/discovery.h"

typedef struct {
    Endpoint endpoint;
    bool nearby;
    bool is_listed; // by the directory
    bool is_favourite;
    bool answers;
    bool ping_is_estimate;
    FoundServer found; // if it answers
    uint32_t arrival;  // its place before sorting
} ServerRow;

typedef enum { SHOW_ALL, SHOW_WITH_PEOPLE, SHOW_OPEN, SHOW_FAVOURITES, SHOW_COUNT } ServersShown;
typedef enum { ORDER_PEOPLE, ORDER_PING, ORDER_NAME, ORDER_ARRIVAL } ServerOrder;

typedef struct {
    char search[SERVER_NAME_BYTES]; // part of a name or a map
    bool has_mode;
    Mode mode;
    ServersShown shown; // SHOW_OPEN: with room, and no password
    ServerOrder order;
} ServerFilter;

typedef struct {
    uint32_t count;
    uint32_t hidden_count; // by the filter
    ServerRow *rows;
    bool is_fetching;        // the directory's list, for the first time
    Error directory_trouble; // empty if there is none
} ServerList;

// Drops the rows that the filter hides, and sorts the rest. Nearby games stay first, then
// favourites.
void server_list_arrange(ServerList *list, const ServerFilter *filter);
