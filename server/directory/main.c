// sortie-directory: lists servers, introduces players to them, and relays for those who need it.
#include "base/command_line.h"
#include "base/memory.h"
#include "base/text.h"
#include "platform/program.h"
#include "server/directory/service.h"

static bool parse_bind(void *field, const char *text, Error *error) {
    return address_parse_host(text, field) ||
           error_set(error, "bind must be an IPv4 or IPv6 address such as 0.0.0.0, not '%.80s'",
                     text);
}

static bool parse_http(void *values, const char *text, Error *error) {
    DirectoryConfig *config = values;
    config->serves_http = text[0] != '\0' && !text_matches(text, "off");
    return !config->serves_http || address_parse_listening(text, &config->http) ||
           error_set(error, "http must be ADDR:PORT, such as 127.0.0.1:7471, not '%.80s'", text);
}

#define FIELD(field) OPTION_FIELD(DirectoryConfig, field)

static const OptionSpec options[] = {
    {"bind", OPTION_CUSTOM, FIELD(bind), .parse = parse_bind, .value_name = "ADDR",
     .help = "The address to listen on. By default all of them, IPv4 and IPv6."},
    {"port", OPTION_INT, FIELD(port), .max = UINT16_MAX, .default_text = "7470", .value_name = "N",
     .help = "The UDP port; 0 picks a free one."},
    {"state-dir", OPTION_TEXT, FIELD(state_dir), .value_name = "DIR",
     .help = "The folder for its key. By default $STATE_DIRECTORY, $XDG_STATE_HOME/sortie or "
             "~/.local/state/sortie."},
    {"http", OPTION_CUSTOM, .offset = 0, .parse = parse_http, .value_name = "ADDR:PORT",
     .help = "Serve /servers.json, /metrics and /healthz here; off by default."},
    {"max-servers", OPTION_INT, FIELD(limits.max_servers), .min = 1, .max = DIRECTORY_MAX_SERVERS,
     .default_text = "3000", .value_name = "N", .help = "Servers that may be registered at once."},
    {"max-relayed", OPTION_INT, FIELD(limits.max_relayed), .max = DIRECTORY_MAX_RELAYED,
     .default_text = "256", .value_name = "N", .help = "Players who may be relayed at once."},
    {"relay-rate", OPTION_INT, FIELD(limits.relay_kib_per_s), .min = 8, .max = 1024,
     .default_text = "64", .value_name = "KIB",
     .help = "What one relayed player may send, and be sent, in a second."},
    {"max-per-address", OPTION_INT, FIELD(limits.max_per_address), .min = 1,
     .max = DIRECTORY_PLACES, .default_text = "32", .value_name = "N",
     .help = "Servers and players from one address. Loopback is exempt."},
    {"log-level", OPTION_ENUM, FIELD(log_level), .choices = log_level_choices,
     .default_text = "info", .value_name = "LEVEL", .help = "The least important events to log."},
    {"duration", OPTION_FLOAT, FIELD(duration_s), .max = 1e9, .default_text = "0",
     .value_name = "SECONDS", .help = "Stop after this long; 0 for never."},
};

static const CommandLine command_line = {
    .name = "sortie-directory",
    .usage = "[OPTIONS]",
    .summary =
        "Lets Sortie servers be joined by invite with no router setup, lists those that ask to\n"
        "be, and relays for players who find no direct path. Run it on a public address.",
    .examples = "  sortie-directory --http 127.0.0.1:7471\n"
                "  sortie-server --directory games.example.org --listed\n"
                "  sortie --directory games.example.org",
    .options = {options, COUNT_OF(options)},
};

int main(int argc, char **argv) {
    argv = program_start(&argc, argv);
    DirectoryConfig config = {0};
    options_set_defaults(command_line.options, &config);
    ExitCode code = EXIT_OK;
    if (!command_line_parse(&command_line, argc, argv, &config, &code)) {
        return (int)code;
    }
    Error error;
    code = directory_service_run(&config, &error);
    if (code != EXIT_OK) {
        command_line_complain(command_line.name, &error);
    }
    return (int)code;
}
