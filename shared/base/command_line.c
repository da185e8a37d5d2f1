#include "base/command_line.h"

#include <stdio.h>
#include <string.h>

#include "base/text.h"

enum { HELP_COLUMN = 28, HELP_WIDTH = 100 };

static void print_wrapped(const char *text, int column) {
    while (*text != '\0') {
        const int word = (int)strcspn(text, " ");
        if (column > HELP_COLUMN && column + word >= HELP_WIDTH) {
            column = printf("\n%*s", HELP_COLUMN, "") - 1;
        }
        column += printf(" %.*s", word, text);
        text += word;
        text += strspn(text, " ");
    }
    putchar('\n');
}

static void print_option(const OptionSpec *spec) {
    char flag[96];
    snprintf(flag, sizeof flag, "  --%s %s", spec->name, spec->value_name ? spec->value_name : "");
    const bool is_switch = spec->type == OPTION_BOOL;
    char range[256] = "";
    if (!is_switch) {
        option_describe_range(spec, range, sizeof range);
    }
    const bool has_range = range[0] != '\0';
    const bool has_default = !is_switch && spec->default_text && spec->default_text[0] != '\0';
    char text[1024];
    snprintf(text, sizeof text, "%s %s%s%s%s%s%s", spec->help, has_range || has_default ? "(" : "",
             range, has_range && has_default ? "; " : "", has_default ? "default " : "",
             has_default ? spec->default_text : "", has_range || has_default ? ")" : "");
    const bool fits = strlen(flag) <= HELP_COLUMN;
    printf("%s%s%*s", flag, fits ? "" : "\n", HELP_COLUMN - (fits ? (int)strlen(flag) : 0), "");
    print_wrapped(text, HELP_COLUMN);
}

static void print_help(const CommandLine *program) {
    bool has_durations = false;
    for (size_t i = 0; i < program->options.count; i++) {
        has_durations |= option_is_duration(&program->options.specs[i]);
    }
    printf("Usage: %s %s\n\n%s\n%s\nOptions:\n", program->name, program->usage, program->summary,
           has_durations ? "\nA length of time may have a unit: 250ms, 90s, 5m, 1h30m or 7d.\n"
                         : "");
    for (size_t i = 0; i < program->options.count; i++) {
        print_option(&program->options.specs[i]);
    }
    print_option(&(OptionSpec){.name = "help", .help = "Print this help."});
    print_option(&(OptionSpec){.name = "version", .help = "Print the version."});
    printf("\nExamples:\n%s\n", program->examples);
}

static void print_error(const char *name, Error error, const char *advice) {
    text_mask_controls(error.message);
    fprintf(stderr, "%s: %s%s.\n", name, error.message, advice);
}

static bool refuse_flag(const CommandLine *program, const char *name, Error *error) {
    const OptionSpec *rule = program->rules ? options_find(program->rules(), name) : NULL;
    if (rule != NULL) {
        return error_set(error, "%s is a rule of the game, so write --set %s=VALUE", rule->name,
                         rule->name);
    }
    return error_set(error, "there is no option --%s; the nearest is --%s", name,
                     options_nearest(program->options, name));
}

// Advances *index past a value that is a separate argument.
static bool take_flag(const CommandLine *program, int argc, char *const *argv, int *index,
                      void *values, Error *error) {
    const char *flag = argv[*index] + strspn(argv[*index], "-");
    char name[64];
    snprintf(name, sizeof name, "%.*s", (int)strcspn(flag, "="), flag);
    const OptionSpec *spec = options_find(program->options, name);
    if (spec == NULL) {
        return refuse_flag(program, name, error);
    }
    const char *equals = strchr(flag, '=');
    if (equals != NULL || spec->type == OPTION_BOOL) {
        return option_parse(spec, values, equals ? equals + 1 : "yes", error);
    }
    if (*index + 1 == argc || strncmp(argv[*index + 1], "--", 2) == 0) {
        return error_set(error, "--%s needs a value", spec->name);
    }
    return option_parse(spec, values, argv[++*index], error);
}

bool command_line_parse(const CommandLine *program, int argc, char *const *argv, void *values,
                        ExitCode *exit_code) {
    *exit_code = EXIT_OK;
    bool flags_ended = false;
    for (int i = 1; i < argc; i++) {
        const char *argument = argv[i];
        Error error;
        bool taken = true;
        if (flags_ended || argument[0] != '-' || argument[1] == '\0') {
            taken = program->take_argument
                        ? program->take_argument(values, argument, &error)
                        : error_set(&error, "unexpected argument '%.80s'", argument);
        } else if (strcmp(argument, "--") == 0) {
            flags_ended = true;
        } else if (strcmp(argument, "--help") == 0 || strcmp(argument, "-h") == 0) {
            print_help(program);
            return false;
        } else if (strcmp(argument, "--version") == 0) {
            printf("%s %s\n", program->name, SORTIE_VERSION);
            return false;
        } else {
            taken = take_flag(program, argc, argv, &i, values, &error);
        }
        if (!taken) {
            return command_line_refuse(program, &error, exit_code);
        }
    }
    return true;
}

void command_line_complain(const char *name, const Error *error) {
    print_error(name, *error, "");
}

bool command_line_refuse(const CommandLine *program, const Error *error, ExitCode *exit_code) {
    print_error(program->name, *error, " (see --help)");
    *exit_code = EXIT_BAD_USAGE;
    return false;
}
