// Commands that change settings and rules.
#include "server/admin/command.h"

#include <string.h>

static ExitCode reply_with_rule(Command *command, const OptionSpec *spec) {
    const Rules rules = rules_resolve(&command->host->config.rules);
    char value[SHORT_TEXT_BYTES];
    option_format(spec, &rules, value, sizeof value);
    return command_reply(command, "%s = %s", spec->name, value);
}

static ExitCode reply_with_setting(Command *command, const OptionSpec *spec) {
    char value[PATH_BYTES];
    config_format(&command->host->config, spec, value);
    // Replies are logged.
    if (spec->offset == offsetof(Config, policy.password)) {
        return command_reply(command, value[0] != '\0' ? "password is set" : "password is not set");
    }
    return command_reply(command, "%s = %s", spec->name, value);
}

// Off the tick thread. The server's key never changes.
static void stretch_password(Command *command) {
    auth_stretch_password(&command->password_key, command->config.policy.password,
                          &command->host->transport->server_key);
}

static void hand_over_password(Command *command, const char *password) {
    if (password[0] != '\0' && strcmp(password, command->password_key.text) == 0) {
        server_take_password_key(command->host->server, &command->password_key);
    }
}

// With no `value`, these two only show it.
static ExitCode set_rule(Command *command, const char *name, const char *value) {
    Host *host = command->host;
    const OptionSpec *spec = options_find(rules_table(), name);
    if (spec == NULL) {
        error_set(&command->error, "there is no rule or setting '%.64s'; the nearest are %s and %s",
                  name, options_nearest(rules_table(), name),
                  options_nearest(config_settings(), name));
        return EXIT_BAD_USAGE;
    }
    if (value != NULL && !rules_choose(&host->config.rules, name, value, &command->error)) {
        return EXIT_BAD_USAGE;
    }
    host_apply_config(host);
    if (spec->offset == offsetof(Rules, difficulty)) {
        config_warn_of_difficulty(&host->config, &host->setup.log);
    }
    return reply_with_rule(command, spec);
}

static ExitCode set_setting(Command *command, const OptionSpec *spec, const char *value) {
    if (spec->offset == offsetof(Config, maps) || spec->offset == offsetof(Config, mode)) {
        error_set(&command->error, "%s has a command of its own; see help", spec->name);
        return EXIT_BAD_USAGE;
    }
    if (value != NULL && options_find(config_fixed_settings(), spec->name) != NULL) {
        error_set(&command->error, "%s changes only when the server starts", spec->name);
        return EXIT_FAILED;
    }
    if (value != NULL && !option_parse(spec, &command->host->config, value, &command->error)) {
        return EXIT_BAD_USAGE;
    }
    hand_over_password(command, command->host->config.policy.password);
    host_apply_config(command->host);
    return reply_with_setting(command, spec);
}

// Returns whether there is a value.
static bool split_assignment(const char *text, Word *name, Word *value) {
    *name = words_rest(&text);
    char *name_end = name->text + strcspn(name->text, " =");
    const char *rest = name_end + strspn(name_end, " ");
    const bool has_value = *rest != '\0';
    rest += *rest == '=';
    *value = words_rest(&rest);
    *name_end = '\0';
    return has_value;
}

static ExitCode prepare_set(Command *command) {
    Word name;
    Word value;
    split_assignment(command->arguments, &name, &value);
    const OptionSpec *setting = options_find(config_settings(), name.text);
    if (setting != NULL && setting->offset == offsetof(Config, policy.password) &&
        option_parse(setting, &command->config, value.text, &command->error)) {
        stretch_password(command);
    }
    return name.text[0] != '\0' ? EXIT_OK : command_misused(command);
}

static ExitCode run_set(Command *command) {
    Word name;
    Word value;
    const bool has_value = split_assignment(command->arguments, &name, &value);
    const OptionSpec *setting = options_find(config_settings(), name.text);
    return setting != NULL ? set_setting(command, setting, has_value ? value.text : NULL)
                           : set_rule(command, name.text, has_value ? value.text : NULL);
}

static ExitCode run_bots(Command *command) {
    Host *host = command->host;
    const Word count = words_next(&command->cursor);
    const Word skill = words_rest(&command->cursor);
    if (count.text[0] == '\0') {
        return command_misused(command);
    }
    uint32_t bots = 0;
    int32_t level = (int32_t)host->config.policy.bot_skill;
    if (!words_number(count.text, (uint32_t)host->setup.max_players, &bots)) {
        error_set(&command->error, "bots must be from 0 to max-players, which is %d, not '%.64s'",
                  host->setup.max_players, count.text);
        return EXIT_BAD_USAGE;
    }
    if (skill.text[0] != '\0' &&
        !words_choose(skill.text, "the skill", bot_skill_names, &level, &command->error)) {
        return EXIT_BAD_USAGE;
    }
    host->config.policy.bots = (int32_t)bots;
    host->config.policy.bot_skill = (BotSkill)level;
    host_apply_config(host);
    return command_reply(command, "%s bots fill the match to %u", bot_skill_names[level], bots);
}

// A pipe has been read already, and would now seem to hold no settings and no password.
static bool can_be_read_again(const char *path, Error *error) {
    return path[0] == '\0' || file_is_regular(path) ||
           error_set(error, "%s is not a file that can be read again", path);
}

// The round's map may have come from the map command, and then no setting names it.
static ExitCode note_round_map(Command *command) {
    command->map.choice = command->host->round_map.choice;
    return EXIT_OK;
}

// A failure is left for refresh_round_map, since the reload may end the round.
static void read_round_map(Command *command) {
    const MapChoice choice = command->map.choice;
    loaded_map_read(&choice, command->host->setup.max_players, 0, &command->map, &command->error);
}

static void refresh_round_map(Command *command) {
    Host *host = command->host;
    const LoadedMap *fresh = &command->map;
    if (strcmp(fresh->choice.map, host->round_map.choice.map) != 0) {
        return;
    }
    if (fresh->map.walls != NULL &&
        loaded_map_allows(fresh, server_arena(host->server)->mode, &command->error)) {
        host_refresh_round_map(host, fresh);
    } else {
        command_reply(command, "this round's map stays as it was: %s", command->error.message);
    }
}

static ExitCode prepare_reload(Command *command) {
    const HostSetup *setup = &command->host->setup;
    if (config_load(setup->arguments, &command->config, &command->error) &&
        can_be_read_again(command->config.file, &command->error) &&
        rotation_load(&command->config, setup->seed, &command->rotation, &command->error)) {
        read_round_map(command);
        stretch_password(command);
        return EXIT_OK;
    }
    error_prefix(&command->error, "the reload changed nothing: ");
    log_write(&setup->log, LOG_ERROR, "%s", command->error.message);
    return EXIT_BAD_USAGE;
}

static void keep_fixed_settings(Command *command) {
    const Config *current = &command->host->config;
    const OptionTable fixed = config_fixed_settings();
    for (const OptionSpec *spec = fixed.specs; spec < fixed.specs + fixed.count; spec++) {
        char kept[PATH_BYTES];
        char wanted[PATH_BYTES];
        config_format(current, spec, kept);
        config_format(&command->config, spec, wanted);
        if (strcmp(kept, wanted) != 0) {
            command_reply(command, "%s stays as it is until the server restarts", spec->name);
            memcpy((char *)&command->config + spec->offset, (const char *)current + spec->offset,
                   spec->size);
        }
    }
}

static void reply_with_warnings(Command *command, const SettingsWarnings *warnings) {
    for (uint32_t i = 0; settings_warning(warnings, i) != NULL; i++) {
        command_reply(command, "%s", settings_warning(warnings, i));
    }
}

static ExitCode run_reload(Command *command) {
    Host *host = command->host;
    keep_fixed_settings(command);
    // Closing a terminal sends SIGHUP too, which must not lift a password that was typed into it.
    if (command->config.file[0] == '\0') {
        command->config.policy = host->config.policy;
        command->config.rules = host->config.rules;
        command->config.votes = host->config.votes;
        command->config.allowed_only = host->config.allowed_only;
    }
    hand_over_password(command, command->config.policy.password);
    host_reconfigure(host, &command->config, &command->rotation);
    refresh_round_map(command);
    config_warn(&host->config, &host->setup.log);
    reply_with_warnings(command, &host->config.warnings);
    reply_with_warnings(command, &host->config.overrides);
    return command_reply(command, "reloaded the settings and maps");
}

static void note_reload(Host *host, bool succeeded) {
    host->reload_failures += !succeeded;
    host->last_reload_failed = !succeeded;
}

const CommandSpec setting_commands[] = {
    {"set", "NAME[=VALUE]", "Change or show a rule or a setting.", prepare_set, run_set,
     .flags = COMMAND_LOGGED},
    {"bots", "N [easy|normal|hard]", "Fill the match to N players with bots.", .run = run_bots,
     .flags = COMMAND_LOGGED},
    {"reload", "", "Read the settings file and maps again.", prepare_reload, run_reload,
     COMMAND_BARE | COMMAND_LOGGED | COMMAND_READS_DISK, note_round_map, note_reload},
    {0},
};
