// sortie-server: hosts a match.
#include <errno.h>
#include <string.h>

#include "base/text.h"
#include "platform/program.h"
#include "server/admin/console.h"
#include "server/admin/parent.h"
#include "server/app/listings.h"
#include "server/app/service.h"

static ExitCode finish_listing(Error *error) {
    if (fflush(stdout) != 0 || ferror(stdout)) {
        error_set(error, "cannot write the output: %s", strerror(errno));
        return EXIT_FAILED;
    }
    return EXIT_OK;
}

static ExitCode describe(const Config *config, const Rotation *rotation, Error *error) {
    const Logger log = log_to_stderr(LOG_WARNING);
    config_warn(config, &log);
    const ExitCode code = config->check ? service_check(config, &log, error) : EXIT_OK;
    if (code != EXIT_OK) {
        return code;
    }
    const Rules rules = rules_resolve(&config->rules);
    rotation_warn(rotation, &log);
    rotation_warn_of_maps(rotation, &rules, &log);
    if (config->print_config) {
        listing_print_config(stdout, config);
    } else {
        listing_print_rotation(stdout, rotation);
    }
    return finish_listing(error);
}

static ExitCode load_and_run(Arguments arguments, Error *error) {
    Config config;
    Rotation rotation = {0};
    const bool has_config = config_load(arguments, &config, error);
    const uint64_t seed = config_seed(&config);
    const bool is_loaded = has_config && rotation_load(&config, seed, &rotation, error);
    if (is_loaded && !config.check && !config.print_config) {
        return service_run(arguments, config, rotation, seed, error);
    }
    const ExitCode code = is_loaded ? describe(&config, &rotation, error) : EXIT_BAD_USAGE;
    rotation_destroy(&rotation);
    config_destroy(&config);
    return code;
}

int main(int argc, char **argv) {
    argv = program_start(&argc, argv);
    Config flags = config_defaults();
    ExitCode code = EXIT_OK;
    const bool goes_on = command_line_parse(&config_command_line, argc, argv, &flags, &code);
    config_destroy(&flags);
    if (!goes_on) {
        return (int)code;
    }
    Error error;
    if (flags.list_maps && flags.child) {
        parent_tell_maps();
        code = finish_listing(&error);
    } else if (flags.list_maps || flags.list_rules) {
        (flags.list_maps ? listing_print_built_in_maps : listing_print_rules)(stdout);
        code = finish_listing(&error);
    } else if (flags.list_commands) {
        console_list_commands(stdout);
        code = finish_listing(&error);
    } else {
        code = load_and_run((Arguments){argc, argv}, &error);
    }
    if (code != EXIT_OK) {
        text_mask_controls(error.message);
        const size_t length = strlen(error.message);
        const bool has_stop = length > 0 && strchr(".?", error.message[length - 1]) != NULL;
        fprintf(stderr, "sortie-server: %s%s\n", error.message, has_stop ? "" : ".");
        if (flags.child) {
            parent_tell_failure(error.message);
        }
    }
    return (int)code;
}
