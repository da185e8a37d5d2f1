// Commands for the lists of keys: mutes, moderators, and whom a closed server lets in.
#include "server/admin/command.h"

#include <string.h>

#include "base/text.h"
#include "platform/clock.h"
#include "server/admin/person.h"
#include "server/host/community.h"

static const struct {
    const char *command;      // that has add, remove and list
    const char *field;        // in JSON
    const char *state, *none; // what a key with the tag is, and what an empty list says
} tag_words[TAG_KIND_COUNT] = {
    [TAG_MUTED] = {"", "mutes", "muted", "nobody is muted"},
    [TAG_MODERATOR] = {"moderator", "moderators", "a moderator", "nobody is a moderator"},
    [TAG_ALLOWED] = {"allow", "allowed", "on the allowed list", "nobody is on the allowed list"},
};

static ExitCode list_tags(Command *command, TagKind kind) {
    const int64_t now_us = clock_now_us();
    TagList tags = store_list_tags(command->host->setup.store, kind, now_us);
    json_t *rows = command_json_list(command, tag_words[kind].field);
    if (tags.count == 0) {
        command_print(command, "%s", tag_words[kind].none);
    }
    for (uint32_t i = 0; i < tags.count; i++) {
        const Tag *tag = &tags.items[i];
        const KeyText key = key_text(&tag->key);
        command_print(command, "%s %s%s%s", key.text, tag->name, kind == TAG_MUTED ? ", " : "",
                      kind == TAG_MUTED ? term_text(tag->term, now_us).text : "");
        command_json_row(rows, "{ss ss so}", "key", key.text, "name", tag->name, "expires_unix_s",
                         command_json_expiry(tag->term));
    }
    tag_list_destroy(&tags);
    return EXIT_OK;
}

// ---- Mutes ----

static ExitCode lift_mute(Command *command) {
    const Person *person = &command->person;
    return community_untag(command->host, TAG_MUTED, &person->visit.key, &command->error)
               ? command_reply(command, "unmuted %s", person_label(person).text)
               : EXIT_FAILED;
}

static ExitCode run_mute(Command *command) {
    const char *after_person = command->cursor;
    bool muted = true;
    int64_t seconds = TERM_FOR_EVER;
    // In place of a term there may be a switch: on, off, or 0 for off.
    const bool is_zero = strcmp(words_rest(&after_person).text, "0") == 0;
    if ((!is_zero && !command_take_term(command, &seconds)) ||
        (seconds == TERM_FOR_EVER && !command_take_switch(command, &muted))) {
        return EXIT_BAD_USAGE;
    }
    if (!words_ended(command->cursor)) {
        return command_misused(command);
    }
    if (!muted) {
        return lift_mute(command);
    }
    const Person *person = &command->person;
    return community_tag(command->host, TAG_MUTED, &person->visit, seconds, &command->error)
               ? command_reply(command, "muted %s %s", person_label(person).text,
                               term_text(term_start(seconds, 0), 0).text)
               : EXIT_FAILED;
}

static ExitCode run_unmute(Command *command) {
    const ExitCode code = person_find_tagged(command, TAG_MUTED);
    if (code != EXIT_OK) {
        return code;
    }
    bool muted = false;
    return command_take_switch(command, &muted) && !muted ? lift_mute(command)
                                                          : command_misused(command);
}

static ExitCode prepare_mutes(Command *command) {
    return list_tags(command, TAG_MUTED);
}

// ---- Moderators and the allowed list ----

typedef enum { VERB_ADD, VERB_REMOVE, VERB_LIST, VERB_UNKNOWN } Verb;

static Verb take_verb(const char **cursor) {
    static const char *const verbs[] = {"add", "remove", "list"};
    const Word word = words_next(cursor);
    Verb verb = VERB_ADD;
    while (verb < VERB_UNKNOWN && !text_matches(word.text, verbs[verb])) {
        verb++;
    }
    return verb;
}

static Verb verb_of(const Command *command) {
    const char *arguments = command->arguments;
    return take_verb(&arguments);
}

static TagKind kind_of(const Command *command) {
    return text_matches(command->spec->name, tag_words[TAG_MODERATOR].command) ? TAG_MODERATOR
                                                                               : TAG_ALLOWED;
}

static ExitCode look_at_list(Command *command) {
    const Verb verb = take_verb(&command->cursor);
    if (verb == VERB_UNKNOWN || (verb == VERB_LIST && !words_ended(command->cursor))) {
        return command_misused(command);
    }
    command->is_prepared = verb == VERB_REMOVE;
    return verb == VERB_ADD ? person_look_for_id(command) : EXIT_OK;
}

static ExitCode prepare_list(Command *command) {
    return verb_of(command) == VERB_ADD ? person_recall(command)
                                        : list_tags(command, kind_of(command));
}

static ExitCode run_list(Command *command) {
    Host *host = command->host;
    const Verb verb = verb_of(command);
    const TagKind kind = kind_of(command);
    const Person *person = &command->person;
    const ExitCode code = verb == VERB_REMOVE ? person_find_tagged(command, kind) : EXIT_OK;
    if (code != EXIT_OK || verb == VERB_LIST) {
        return code;
    }
    if (!words_ended(command->cursor)) {
        return command_misused(command);
    }
    if (verb == VERB_REMOVE &&
        !store_has_tag(host->setup.store, kind, &person->visit.key, host->now_us)) {
        error_set(&command->error, "%s is not %s", person_label(person).text,
                  tag_words[kind].state);
        return EXIT_FAILED;
    }
    const bool is_done =
        verb == VERB_ADD ? community_tag(host, kind, &person->visit, TERM_FOR_EVER, &command->error)
                         : community_untag(host, kind, &person->visit.key, &command->error);
    return is_done ? command_reply(command, "%s is %s %s", person_label(person).text,
                                   verb == VERB_ADD ? "now" : "no longer", tag_words[kind].state)
                   : EXIT_FAILED;
}

const CommandSpec tag_commands[] = {
    {"mute", "PLAYER [TERM]", "Hide their chat and stop them calling votes, by default for ever.",
     person_recall, run_mute, COMMAND_LOGGED | COMMAND_SAVED | COMMAND_READS_DISK,
     .look = person_look_for},
    {"unmute", "PLAYER", "Let them speak again.", .run = run_unmute,
     .flags = COMMAND_LOGGED | COMMAND_SAVED},
    {"mutes", "", "List the mutes in force.", .prepare = prepare_mutes, .flags = COMMAND_BARE},
    {"moderator", "add|remove|list [KEY]",
     "Who may kick, mute, ban, and change map and teams from the game's menu.", prepare_list,
     run_list, COMMAND_LOGGED | COMMAND_SAVED | COMMAND_READS_DISK, .look = look_at_list},
    {"allow", "add|remove|list [KEY]", "Who may join while allowed-only is set.", prepare_list,
     run_list, COMMAND_LOGGED | COMMAND_SAVED | COMMAND_READS_DISK, .look = look_at_list},
    {0},
};
