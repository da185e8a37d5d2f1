// sortie-bench-web-loss: what TCP costs under loss. Real client cores play one match on a real
// server, half over UDP and half over WebSockets, through the same bad link.
#include <stdio.h>
#include <unistd.h>

#include "base/command_line.h"
#include "base/histogram.h"
#include "net/enet_transport.h"
#include "net/udp_path.h"
#include "tests/web/browser.h"
#include "tests/web/loss/lossy_link.h"

enum { CARRIERS = 2, WARM_UP_S = 5, FRAME_US = 4000, LATE_FRAME_US = 20000 };

typedef struct {
    float lag_ms, loss_percent, duration_s;
} Options;

static const OptionSpec specs[] = {
    {"lag", OPTION_FLOAT, OPTION_FIELD(Options, lag_ms), .max = 500, .default_text = "60",
     .value_name = "MS", .help = "The round trip."},
    {"loss", OPTION_FLOAT, OPTION_FIELD(Options, loss_percent), .max = 20, .default_text = "2",
     .value_name = "PERCENT", .help = "Of IP packets, in each direction."},
    {"duration", OPTION_FLOAT, OPTION_FIELD(Options, duration_s), .min = 1, .max = 240,
     .default_text = "60", .value_name = "SECONDS", .help = "How long to measure."},
};

static const CommandLine command_line = {
    .name = "sortie-bench-web-loss",
    .usage = "[OPTIONS]",
    .summary = "Compares UDP with WebSockets under loss, in network namespaces. It needs root.",
    .examples = "  sudo sortie-bench-web-loss --lag 60 --loss 2",
    .options = {specs, COUNT_OF(specs)},
};

typedef struct {
    const char *name;
    Histogram measures[MEASURE_COUNT];
    double frames, stalled_frames, inputs_used, inputs_lost;
} Figures;

static void record(void *context, Measure measure, double value) {
    histogram_add(&((Figures *)context)->measures[measure], value);
}

static void join(Rig *rig, Address web, Figures *figures) {
    const uint32_t number = rig->player_count++;
    const DialSetup dial = {.servers = {1, {address_with_port(web, rig->port)}}};
    Error error;
    NetPath *path = number % CARRIERS == 0
                        ? udp_path_dial(&dial.servers, false, &error)
                        : browser_path(browser_open_socket(web, ""), dial.servers.items[0]);
    require(path != NULL);
    const ClientSetup setup = {
        .name = figures->name, .identity = {{(uint8_t)number}}, .meter = {record, figures}};
    Transport *transport = enet_transport_dial_over(path, &dial, clock_now_us(), &error);
    rig->players[number] =
        (Player){.client = client_create(&setup, transport, clock_now_us()),
                 .fights = true,
                 .brain = brain_create((BrainSetup){.skill = SKILL_NORMAL, .seed = number})};
    AWAIT(rig, client_state(rig->players[number].client) >= CLIENT_PLAYING);
}

// Returns the share of the time for which this program itself was held up.
static double play(Rig *rig, double seconds) {
    const int64_t start_us = clock_now_us();
    int64_t held_us = 0;
    for (int64_t last_us = start_us; (double)(last_us - start_us) < seconds * US_PER_S;) {
        usleep(FRAME_US);
        const int64_t now_us = clock_now_us();
        held_us += now_us - last_us > LATE_FRAME_US ? now_us - last_us : 0;
        last_us = now_us;
        for (uint32_t i = 0; i < rig->player_count; i++) {
            player_update(&rig->players[i], now_us);
        }
    }
    return (double)held_us / US_PER_S / seconds;
}

static void add_counters(const Rig *rig, Figures *by_carrier, double sign) {
    for (uint32_t i = 0; i < rig->player_count; i++) {
        assert_string_equal(client_close_sentence(rig->players[i].client), "");
        const ClientStats stats = client_stats(rig->players[i].client);
        Figures *figures = &by_carrier[i % CARRIERS];
        figures->frames += sign * (double)stats.frames;
        figures->stalled_frames += sign * (double)stats.stalled_frames;
        figures->inputs_used += sign * (double)stats.inputs_used;
        figures->inputs_lost += sign * (double)stats.inputs_lost;
    }
}

static void print_row(const Options *options, const Figures *figures) {
    const Histogram *measures = figures->measures;
    printf("| %g%% | %s | %.0f; %.0f | %.0f | %.0f | %.2f%% | %.2f%% | %.1f |\n",
           (double)options->loss_percent, figures->name,
           histogram_percentile(&measures[MEASURE_RTT_MS], 0.5),
           histogram_percentile(&measures[MEASURE_RTT_MS], 0.99),
           histogram_percentile(&measures[MEASURE_INPUT_MARGIN_MS], 0.5),
           histogram_percentile(&measures[MEASURE_INTERP_DELAY_MS], 0.5),
           100 * figures->stalled_frames / figures->frames,
           100 * figures->inputs_lost / (figures->inputs_used + figures->inputs_lost),
           histogram_percentile(&measures[MEASURE_OWN_ERROR_PX], 0.99));
}

int main(int argc, char **argv) {
    Options options = {0};
    options_set_defaults(command_line.options, &options);
    ExitCode code = EXIT_OK;
    if (!command_line_parse(&command_line, argc, argv, &options, &code)) {
        return (int)code;
    }
    if (geteuid() != 0) {
        fputs("sortie-bench-web-loss: it needs root, to make network namespaces.\n", stderr);
        return EXIT_FAILED;
    }
    const TestPath folder = scratch_create();
    const TestPath root = page_write(&folder);
    const int server_device = lossy_link_enter(LINK_SERVER_IP);
    Rig *rig = rig_start(&folder, ARGS("--bind", "0.0.0.0", "--web", "0.0.0.0:0", "--web-root",
                                       root.text, "--mode", "deathmatch", "--map", "crossfire",
                                       "--set", "score-limit=0", "--set", "time-limit=0"));
    const Address web = rig_web_address(rig);
    lossy_link_start(
        server_device, lossy_link_enter(LINK_CLIENT_IP),
        (LinkQuality){.delay_ms = options.lag_ms / 2, .loss_percent = options.loss_percent});

    Figures *by_carrier = memory_alloc(CARRIERS, sizeof *by_carrier);
    by_carrier[0].name = "UDP";
    by_carrier[1].name = "WebSocket";
    while (rig->player_count < RIG_MAX_PLAYERS) {
        join(rig, web, &by_carrier[rig->player_count % CARRIERS]);
    }
    play(rig, WARM_UP_S);
    for (size_t i = 0; i < CARRIERS; i++) {
        memset(by_carrier[i].measures, 0, sizeof by_carrier[i].measures);
    }
    add_counters(rig, by_carrier, -1);
    const double held_share = play(rig, (double)options.duration_s);
    add_counters(rig, by_carrier, 1);

    puts("| Loss | Carrier | Round trip, ms: p50; p99 | Input margin, ms | Drawing delay, ms | "
         "Stalled frames | Late inputs | Own error, px: p99 |");
    for (size_t i = 0; i < CARRIERS; i++) {
        print_row(&options, &by_carrier[i]);
    }
    const bool is_conclusive = held_share < 0.002;
    printf("%s: the machine held the clients up for %.2f%% of the time.\n",
           is_conclusive ? "Conclusive" : "Inconclusive", 100 * held_share);
    rig_stop(rig);
    scratch_remove(&folder);
    free(by_carrier);
    return is_conclusive ? EXIT_OK : EXIT_INCONCLUSIVE;
}
