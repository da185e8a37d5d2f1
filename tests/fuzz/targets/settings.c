// A server's settings file. What is accepted must be fit to send to players, and to print.
#include <string.h>

#include "protocol/message.h"
#include "server/host/config.h"
#include "tests/fuzz/checks.h"

static void check_rules_reach_clients(const Rules *rules) {
    Message message = {
        .kind = MESSAGE_ARENA,
        .arena = {.rules = *rules, .width = MAP_MIN_WIDTH, .height = MAP_MIN_HEIGHT}};
    const PackedMessage packed = message_pack(&message);
    check(message_unpack(packed.bytes, packed.size, &message));
    check(config_rules_equal(rules, &message.arena.rules));
}

static void check_settings_parse_back(const Config *config) {
    const OptionTable table = config_settings();
    Config copy = config_defaults();
    for (const OptionSpec *spec = table.specs; spec < table.specs + table.count; spec++) {
        char text[PATH_BYTES];
        char again[PATH_BYTES];
        Error error;
        if (spec->offset != offsetof(Config, maps)) {
            config_format(config, spec, text);
            check(option_parse(spec, &copy, text, &error));
            config_format(&copy, spec, again);
            check(strcmp(text, again) == 0);
        }
    }
    config_destroy(&copy);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const char path[] = "etc/fuzz.ini";
    Config config = config_defaults();
    Error error;
    if (config_parse(&config, path, data, size, &error)) {
        check(is_plain_line(config.policy.name) && is_plain_line(config.policy.motd));
        const Rules rules = rules_resolve(&config.rules);
        check_rules_reach_clients(&rules);
        check_settings_parse_back(&config);
        Address address;
        config_http_address(&config, &address);
        config_seed(&config);
        const Logger log = checking_logger();
        config_warn(&config, &log);
    } else {
        check(strncmp(error.message, path, strlen(path)) == 0);
    }
    config_destroy(&config);
    return 0;
}
