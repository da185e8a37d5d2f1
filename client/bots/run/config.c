#include "client/bots/run/config.h"

#include <stdlib.h>
#include <string.h>

#include "base/command_line.h"
#include "base/memory.h"
#include "base/text.h"
#include "client/bots/run/machine.h"
#include "client/bots/run/start.h"

enum { DEFAULT_COUNT = 8, BOTS_PER_THREAD = 500 };

static bool parse_condition(void *field, const char *text, Error *error) {
    return conditions_add(field, text, error);
}

static bool parse_start(void *field, const char *text, Error *error) {
    return start_parse_time(text, machine_unix_s(), field, error);
}

// clang-format off
static const OptionSpec options[] = {
    {"count", OPTION_INT, OPTION_FIELD(Config, plan.count), .min = 1, .max = MAX_BOTS,
     .value_name = "N",
     .help = "How many bots play: 8 unless given. With --find-limit, the most to try: 4000."},
    {"ramp", OPTION_FLOAT, OPTION_FIELD(Config, plan.ramp_s), .max = 3600, .value_name = "SECONDS",
     .help = "Spread the joins over this long. Unless given, 200 join a second, over at least 1 s."},
    {"duration", OPTION_FLOAT, OPTION_FIELD(Config, plan.duration_s), .min = 0.5, .max = 86400,
     .default_text = "10", .value_name = "SECONDS",
     .help = "Measure for this long once all have joined."},
    {"find-limit", OPTION_BOOL, OPTION_FIELD(Config, plan.find_limit),
     .help = "Add bots in steps, each with its ramp and duration, until something gives way."},
    {"step", OPTION_INT, OPTION_FIELD(Config, plan.step), .min = 1, .max = MAX_BOTS,
     .value_name = "N",
     .help = "Bots that each step adds. Unless given, a quarter more, and at least 8."},
    IMPAIRMENT_OPTIONS(Config, plan.impairment),
    {"churn", OPTION_FLOAT, OPTION_FIELD(Config, plan.churn_per_s), .max = 1000,
     .default_text = "0", .value_name = "N",
     .help = "This many bots leave and join again each second of the duration."},
    {"hold-fire", OPTION_BOOL, OPTION_FIELD(Config, plan.hold_fire), .help = "Bots never shoot."},
    {"bot-skill", OPTION_ENUM, OPTION_FIELD(Config, plan.skill), .choices = bot_skill_names,
     .default_text = "normal", .value_name = "SKILL", .help = "How well the bots play."},
    {"wait", OPTION_FLOAT, OPTION_FIELD(Config, wait_s), .max = 3600, .default_text = "0",
     .value_name = "SECONDS", .help = "Wait up to this long for the server to come up."},
    {"start-at", OPTION_CUSTOM, OPTION_FIELD(Config, start_unix_s), .parse = parse_start,
     .value_name = "TIME",
     .help = "Start then, together with other machines: seconds since 1970, 14:00:30 or "
             "2030-01-31T14:00:30Z."},
    {"name", OPTION_TEXT, OPTION_FIELD(Config, name), .value_name = "TEXT",
     .help = "Every bot asks for this name."},
    {"password", OPTION_TEXT, OPTION_FIELD(Config, password), .value_name = "TEXT",
     .help = "The server's password. It may also come from SORTIE_PASSWORD."},
    {"fingerprint", OPTION_CUSTOM, OPTION_FIELD(Config, fingerprint), .parse = fingerprint_parse_option,
     .value_name = "TEXT", .help = "Join only the server with this key."},
    {"seed", OPTION_INT, OPTION_FIELD(Config, plan.seed), .max = INT32_MAX, .value_name = "N",
     .help = "Seeds the bots' choices and the bad network. Random unless given."},
    {"threads", OPTION_INT, OPTION_FIELD(Config, plan.threads), .min = 1, .max = MAX_THREADS,
     .value_name = "N",
     .help = "Threads that run bots. Unless given, one per 500 bots, and at most one per core."},
    {"require", OPTION_CUSTOM, OPTION_FIELD(Config, conditions), .parse = parse_condition,
     .value_name = "CONDITION",
     .help = "Fail unless this holds of a report field, such as 'rtt_ms.p99<50', 'limit>=200' or "
             "'rtt_ms.p99<1.2*baseline'. Repeatable."},
    {"baseline", OPTION_TEXT, OPTION_FIELD(Config, baseline_path), .value_name = "FILE",
     .help = "Compare with this earlier JSON report."},
    {"report", OPTION_TEXT, OPTION_FIELD(Config, report_path), .value_name = "FILE",
     .help = "Write the report as JSON."},
    {"html", OPTION_TEXT, OPTION_FIELD(Config, html_path), .value_name = "FILE",
     .help = "Write the report as a self-contained page of charts."},
    {"merge", OPTION_BOOL, OPTION_FIELD(Config, merge),
     .help = "Instead of running, combine the JSON reports that follow, or judge one again."},
};
// clang-format on

static bool take_argument(void *values, const char *text, Error *error) {
    Config *config = values;
    if (config->argument_count == MAX_PARTS) {
        return error_set(error, "at most %d reports can be merged at once", MAX_PARTS);
    }
    config->arguments[config->argument_count++] = text;
    return true;
}

static const CommandLine command_line = {
    .name = "sortie-bots",
    .usage = "[OPTIONS] HOST[:PORT]|INVITE\n       sortie-bots [OPTIONS] --merge FILE...",
    .summary =
        "Load-tests a Sortie server with bots that are full clients, and tells what players would\n"
        "feel. Exits 0 if every bot joined and played, none desynced, the server kept its pace\n"
        "and every condition holds; 1 if not; 3 if the tester itself could not keep up.",
    .examples = "  sortie-bots localhost --count 30 --duration 20 --html report.html\n"
                "  sortie-bots localhost --lag 150 --jitter 20 --loss 5 --require "
                "'stall_share<0.01'\n"
                "  sortie-bots localhost --find-limit --require 'server_tick_ms.p99<16.7'\n"
                "  sortie-bots --merge east.json west.json --report all.json\n"
                "  sortie-bots --merge new.json --baseline old.json --html change.html",
    .options = {options, COUNT_OF(options)},
    .take_argument = take_argument,
};

static void fill_in_plan(Plan *plan) {
    if (plan->count == 0) {
        plan->count = plan->find_limit ? MAX_PLAYERS : DEFAULT_COUNT;
    }
    if (plan->threads == 0) {
        const int32_t wanted = min_int((plan->count - 1) / BOTS_PER_THREAD + 1, MAX_THREADS);
        plan->threads = min_int(wanted, (int32_t)machine_cores());
    }
    if (plan->seed < 0) {
        auth_random(&plan->seed, sizeof plan->seed);
        plan->seed &= INT32_MAX;
    }
}

static bool check_run(Config *config, Error *error) {
    if (config->argument_count == 0) {
        return error_set(error, "name the server to test, as HOST[:PORT] or [IPV6]:PORT");
    }
    if (config->argument_count > 1) {
        return error_set(error, "unexpected argument '%.80s'; a run tests one server",
                         config->arguments[1]);
    }
    const char *extension = strrchr(config->arguments[0], '.');
    if (extension != NULL && text_matches(extension, ".json")) {
        return error_set(error, "'%.80s' is no server; to read a report, add --merge",
                         config->arguments[0]);
    }
    if (config->plan.step > 0 && !config->plan.find_limit) {
        return error_set(error, "--step needs --find-limit");
    }
    fill_in_plan(&config->plan);
    return endpoint_parse_server(config->arguments[0], &config->target, error);
}

static bool check_merge(const Config *config, Error *error) {
    if (config->plan.find_limit || config->plan.count > 0) {
        return error_set(error, "--merge runs no bots, so it takes no --count or --find-limit");
    }
    return config->argument_count > 0 || error_set(error, "--merge needs the reports to combine");
}

bool config_parse(Config *config, int argc, char *const *argv, ExitCode *exit_code) {
    *config = (Config){.plan = {.ramp_s = -1, .seed = -1}};
    options_set_defaults(command_line.options, config);
    const char *password = getenv("SORTIE_PASSWORD");
    text_copy(config->password, sizeof config->password, password ? password : "");
    if (!command_line_parse(&command_line, argc, argv, config, exit_code)) {
        return false;
    }
    Error error;
    const bool is_sound = config->merge ? check_merge(config, &error) : check_run(config, &error);
    return is_sound || command_line_refuse(&command_line, &error, exit_code);
}
