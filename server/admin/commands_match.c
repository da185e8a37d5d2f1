// Commands that show and steer the match.
#include "server/admin/command.h"

#include <inttypes.h>
#include <string.h>

#include "base/text.h"
#include "platform/clock.h"
#include "server/host/status.h"

static ExitCode run_status(Command *command) {
    const Host *host = command->host;
    const Arena *arena = server_arena(host->server);
    const ServerStats stats = server_stats(host->server);
    const int64_t uptime_s = (host->now_us - host->setup.started_us) / US_PER_S;
    command_add_status(command, NULL);
    command_reply(command, "name: %s", host->config.policy.name);
    command_reply(command, "address: %s", address_text(host->setup.address).text);
    if (address_port(host->setup.http_address) != 0) {
        command_reply(command, "http: %s", address_text(host->setup.http_address).text);
    }
    if (host->setup.web != NULL) {
        command_reply(command, "web: %s", web_link(host->setup.web).text);
    }
    command_reply(command, "fingerprint: %s", fingerprint_of(&host->transport->server_key).text);
    const OutreachNews outreach = outreach_news(host->setup.outreach);
    if (outreach.directory == OUTREACH_WORKS) {
        command_reply(command, "invite: %s", outreach.invite.text);
    } else if (outreach.directory == OUTREACH_FAILS) {
        command_reply(command, "invite: none, since %s", outreach.directory_trouble.message);
    }
    if (outreach.router == OUTREACH_WORKS) {
        command_reply(command, "forwarded: %s", address_text(outreach.forwarded).text);
    } else if (outreach.router == OUTREACH_FAILS) {
        command_reply(command, "forwarded: no, since %s", outreach.router_trouble.message);
    }
    command_reply(command, "mode: %s", mode_names[arena->mode]);
    command_reply(command, "map: %s (%dx%d tiles)", arena->map.name, arena->map.width,
                  arena->map.height);
    command_reply(command, "state: %s%s%s%s", status_state_name(host),
                  host->draining ? ", draining" : "",
                  host->config.policy.lock_teams ? ", teams locked" : "",
                  host->config.allowed_only ? ", allowed keys only" : "");
    if (arena->traits->has_waves) {
        command_reply(command, "wave: %u", world_status(server_world(host->server))->wave);
    }
    command_reply(command, "players: %u of %d (people %u, of whom spectators %u; bots %u)",
                  stats.people + stats.bots, host->setup.max_players, stats.people,
                  stats.spectators, stats.bots);
    command_reply(command, "uptime: %" PRId64 "d %02d:%02d:%02d", uptime_s / 86400,
                  (int)(uptime_s / 3600 % 24), (int)(uptime_s / 60 % 60), (int)(uptime_s % 60));
    return command_reply(command, "ticks: %" PRIu64 " (late %" PRIu64 "; p50 %.2f ms, p99 %.2f ms)",
                         host->stats.ticks, host->stats.late_ticks,
                         histogram_percentile(&host->stats.tick_ms, 0.5),
                         histogram_percentile(&host->stats.tick_ms, 0.99));
}

static ExitCode reply_with_round(Command *command) {
    const Arena *arena = server_arena(command->host->server);
    return command_reply(command, "playing %s on %s%s", mode_names[arena->mode], arena->map.name,
                         command->host->paused ? ", once you resume with pause off" : "");
}

// If this fails, the name may still be that of a map in the rotation, so run_map decides.
static ExitCode prepare_map(Command *command) {
    if (words_ended(command->cursor)) {
        return command_misused(command);
    }
    MapChoice choice;
    if (!map_choice_parse(words_rest(&command->cursor).text, &choice, &command->error)) {
        return EXIT_BAD_USAGE;
    }
    loaded_map_read(&choice, command->host->setup.max_players, 0, &command->map, &command->error);
    return EXIT_OK;
}

static ExitCode run_map(Command *command) {
    Host *host = command->host;
    const MapChoice *choice = &command->map.choice;
    // A name means what it means to players. A path is played as just read, under its usual name.
    const LoadedMap *named = rotation_find(&host->rotation, choice->map);
    const LoadedMap *known =
        named != NULL ? named : rotation_find_choice(&host->rotation, choice->map);
    const bool was_read = command->map.map.walls != NULL;
    const bool plays_named = named != NULL && !loaded_map_is_random(named);
    const LoadedMap *map = was_read && !plays_named ? &command->map : named;
    if (named == NULL && known != NULL) {
        text_copy(command->map.map.name, sizeof command->map.map.name, known->map.name);
    }
    const Mode mode = choice->has_mode ? choice->mode : server_arena(host->server)->mode;
    if (map == NULL || !loaded_map_allows(map, mode, &command->error)) {
        return EXIT_BAD_USAGE;
    }
    rotation_skip_to(&host->rotation, known, host->mode);
    host_play(host, map, mode);
    return reply_with_round(command);
}

static ExitCode run_next(Command *command) {
    Mode mode = command->host->mode;
    const LoadedMap *map = host_coming_map(command->host, &mode);
    host_play(command->host, map, mode);
    return reply_with_round(command);
}

static ExitCode run_maps(Command *command) {
    const Host *host = command->host;
    const Rotation *rotation = &host->rotation;
    const Arena *arena = server_arena(host->server);
    const LoadedMap *coming = host_coming_map(host, &(Mode){0});
    json_t *rows = command_json_list(command, "maps");
    for (uint32_t i = 0; i < rotation->count; i++) {
        const LoadedMap *map = &rotation->maps[i];
        if (!rotation_includes(rotation, i, host->mode)) {
            continue;
        }
        const Mode mode = loaded_map_mode(map, host->mode);
        const bool is_playing = i + 1 == rotation->next && mode == arena->mode &&
                                strcmp(map->map.name, arena->map.name) == 0;
        const bool is_next = map == coming;
        command_reply(command, "%-7s %-4s %-10s %s", is_playing ? "playing" : "",
                      is_next ? "next" : "", mode_names[mode], map->map.name);
        command_json_row(rows, "{ss ss sb sb}", "map", map->map.name, "mode", mode_names[mode],
                         "playing", is_playing, "next", is_next);
    }
    return EXIT_OK;
}

static ExitCode run_mode(Command *command) {
    if (words_ended(command->cursor)) {
        return command_misused(command);
    }
    int32_t mode = 0;
    if (!words_choose(words_rest(&command->cursor).text, "mode", mode_names, &mode,
                      &command->error)) {
        return EXIT_BAD_USAGE;
    }
    command->host->config.mode = (Mode)mode;
    host_change_mode(command->host, (Mode)mode);
    return reply_with_round(command);
}

static ExitCode run_restart(Command *command) {
    host_restart(command->host);
    return reply_with_round(command);
}

static ExitCode run_start(Command *command) {
    if (!server_is_warming_up(command->host->server)) {
        error_set(&command->error, "the match has started already");
        return EXIT_FAILED;
    }
    host_end_warm_up(command->host);
    return reply_with_round(command);
}

static ExitCode run_pause(Command *command) {
    Host *host = command->host;
    bool paused = !host->paused;
    if (!command_take_switch(command, &paused)) {
        return EXIT_BAD_USAGE;
    }
    host->paused = paused;
    server_set_paused(host->server, paused);
    return command_reply(command, paused ? "paused" : "resumed");
}

static ExitCode run_say(Command *command) {
    char text[CHAT_BYTES];
    text_clean(text, sizeof text, words_rest(&command->cursor).text, CHAT_MAX_CHARACTERS);
    if (text[0] == '\0') {
        return command_misused(command);
    }
    server_say(command->host->server, NO_INDEX, text);
    return command_reply(command, "said: %s", text);
}

static ExitCode run_drain(Command *command) {
    Host *host = command->host;
    bool draining = true;
    if (!command_take_switch(command, &draining)) {
        return EXIT_BAD_USAGE;
    }
    if (draining != host->draining) {
        server_say(host->server, NO_INDEX,
                   draining ? reason_sentence(REASON_DRAINING)
                            : "The server stays open after all.");
    }
    host->draining = draining;
    if (!draining) {
        return command_reply(command, "no longer draining");
    }
    return command_reply(command,
                         "draining: the server ends after this round, or when nobody is playing%s",
                         host->paused ? "; the round is paused" : "");
}

static ExitCode run_quit(Command *command) {
    command->host->stop_cause = "the console said quit";
    return command_reply(command, "stopping");
}

const CommandSpec match_commands[] = {
    {"status", "", "Show the match and the server's health.", .run = run_status,
     .flags = COMMAND_BARE},
    {"map", "[MODE:]MAP", "Play a built-in map, a file or random:WxH now.", .prepare = prepare_map,
     .run = run_map, .flags = COMMAND_LOGGED | COMMAND_READS_DISK},
    {"maps", "", "List the rotation.", .run = run_maps, .flags = COMMAND_BARE},
    {"next", "", "Skip to the rotation's next map.", .run = run_next,
     .flags = COMMAND_BARE | COMMAND_LOGGED},
    {"mode", "coop|deathmatch|teams|ctf|conquest", "Change the mode, on a map that suits it.",
     .run = run_mode, .flags = COMMAND_LOGGED},
    {"start", "", "End the warm-up.", .run = run_start, .flags = COMMAND_BARE | COMMAND_LOGGED},
    {"restart", "", "Start this round again.", .run = run_restart,
     .flags = COMMAND_BARE | COMMAND_LOGGED},
    {"pause", "[on|off]", "Stop or resume the match.", .run = run_pause, .flags = COMMAND_LOGGED},
    {"say", "TEXT", "Tell everyone.", .run = run_say, .flags = COMMAND_LOGGED},
    {"drain", "[off]", "Admit nobody, and end after this round.", .run = run_drain,
     .flags = COMMAND_LOGGED},
    {"quit", "", "Tell the players, save and end now.", .run = run_quit, .flags = COMMAND_BARE},
    {0},
};
