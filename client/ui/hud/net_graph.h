// net_graph.h: the last few seconds of the connection, and its figures.
#pragma once

#include "client/ui/hud/hud_context.h"

enum { NET_GRAPH_SAMPLES = 100 };

typedef struct {
    int64_t at_us;
    ClientStats stats;
    uint64_t frames_drawn;
} NetSample;

// Zeroed is empty.
typedef struct {
    uint32_t total;
    uint64_t frames_drawn;
    NetSample ring[NET_GRAPH_SAMPLES];
} NetGraph;

// Call every frame, shown or not, so that it has a past to show.
void net_graph_sample(NetGraph *graph, const HudContext *context);
void net_graph_draw(const NetGraph *graph, const HudContext *context);
