#include "client/ui/hud/net_graph.h"

enum { SAMPLES_PER_S = 10, GRAPH_WIDTH = 324, PLOT_HEIGHT = 60, FIGURE_ROW = 21 };

static const NetSample *sample_at(const NetGraph *graph, uint32_t age) {
    return &graph->ring[(graph->total - 1 - min_uint(age, graph->total - 1)) % NET_GRAPH_SAMPLES];
}

void net_graph_sample(NetGraph *graph, const HudContext *context) {
    if (graph->total == 0 ||
        context->now_us - sample_at(graph, 0)->at_us >= US_PER_S / SAMPLES_PER_S) {
        graph->ring[graph->total++ % NET_GRAPH_SAMPLES] =
            (NetSample){context->now_us, client_stats(context->client), graph->frames_drawn};
    }
}

// A bar for each sample's round trip, red where the picture had to wait for a snapshot.
static void draw_plot(const NetGraph *graph, Canvas *canvas, Rect plot) {
    const uint32_t bars = min_uint(graph->total, NET_GRAPH_SAMPLES) - 1;
    float top_ms = 50;
    for (uint32_t age = 0; age < bars; age++) {
        top_ms = max_float(top_ms, 50 * ceilf(sample_at(graph, age)->stats.rtt_ms / 40));
    }
    canvas_rect(canvas, plot, color_fade(COLOR_BLACK, 0.35F));
    const float pitch = rect_size(plot).x / (NET_GRAPH_SAMPLES - 1);
    for (uint32_t age = 0; age < bars; age++) {
        const ClientStats *stats = &sample_at(graph, age)->stats;
        const ClientStats *before = &sample_at(graph, age + 1)->stats;
        const bool stalled = stats->stalled_frames != before->stalled_frames;
        const float height = max_float(PLOT_HEIGHT * stats->rtt_ms / top_ms, 2);
        const float left = plot.max.x - pitch * (float)(age + 1);
        if (stalled) {
            canvas_rect(canvas, rect_at(left, plot.min.y, pitch, PLOT_HEIGHT),
                        color_fade(THEME_DANGER, 0.6F));
        }
        canvas_rect(canvas, rect_at(left, plot.max.y - height, pitch - 1, height), THEME_GOOD);
    }
    canvas_textf(canvas, (Vec2){plot.min.x + 5, plot.min.y + 11},
                 style_shadowed(style_plain(14, THEME_INK, ALIGN_LEFT)), "%.0f ms", (double)top_ms);
}

void net_graph_draw(const NetGraph *graph, const HudContext *context) {
    if (graph->total == 0) {
        return;
    }
    const NetSample *now = sample_at(graph, 0);
    const NetSample *then = sample_at(graph, SAMPLES_PER_S);
    const float span_s = max_float(seconds_between(then->at_us, now->at_us), 0.001F);
    const TransportTotals *traffic = &now->stats.traffic;
    const struct {
        const char *label, *unit;
        float value;
        int decimals;
    } figures[] = {
        {"Ping", " ms", now->stats.rtt_ms, 0},
        {"Jitter", " ms", now->stats.jitter_ms, 0},
        {"Loss", "%", now->stats.loss_percent, 1},
        {"Updates", "/s", (float)(now->stats.snapshots - then->stats.snapshots) / span_s, 0},
        {"Margin", " ms", now->stats.input_margin_ms, 0},
        {"Delay", " ms", now->stats.interp_delay_ms, 0},
        {"In", " kB/s", (float)(traffic->bytes_in - then->stats.traffic.bytes_in) / span_s / 1e3F,
         1},
        {"Out", " kB/s",
         (float)(traffic->bytes_out - then->stats.traffic.bytes_out) / span_s / 1e3F, 1},
        {"Frames", "/s", (float)(now->frames_drawn - then->frames_drawn) / span_s, 0},
        {"Desyncs", "", (float)now->stats.desyncs, 0},
    };
    const uint32_t rows = SDL_arraysize(figures) / 2;
    const Rect plate =
        rect_at(HUD_MARGIN, 216, GRAPH_WIDTH, PLOT_HEIGHT + FIGURE_ROW * (float)rows + 28);
    theme_plate(context->canvas, plate);
    Rect area = rect_grow(plate, -12);
    draw_plot(graph, context->canvas, rect_take_row(&area, PLOT_HEIGHT, 8));
    for (uint32_t i = 0; i < SDL_arraysize(figures); i++) {
        const Rect cell =
            rect_column(rect_take_row(&area, FIGURE_ROW, i % 2 ? 0 : -FIGURE_ROW), i % 2, 2, 18);
        canvas_text(context->canvas, rect_left(cell, 0), style_plain(15, THEME_MUTED, ALIGN_LEFT),
                    figures[i].label);
        canvas_textf(context->canvas, rect_right(cell, 0), style_bold(15, THEME_INK, ALIGN_RIGHT),
                     "%.*f%s", figures[i].decimals, (double)figures[i].value, figures[i].unit);
    }
}
