#include "server/admin/person.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "base/memory.h"
#include "base/text.h"
#include "server/host/community.h"
#include "server/host/player_search.h"

enum { MOST_READ = 1000, MOST_NAMED = 4 };

// Those whom the text could mean, one for each key.
typedef struct {
    const char *text;
    Word first;
    size_t first_length;
    bool is_key;

    uint32_t count;
    Person people[MOST_NAMED + 1];
    size_t taken; // of the text, by the first of them
} Candidates;

static Candidates candidates_at(const char *cursor) {
    Candidates found = {.text = cursor + strspn(cursor, " ")};
    found.is_key = words_start_with_key(found.text);
    cursor = found.text;
    found.first = words_next(&cursor);
    found.first_length = (size_t)(cursor - found.text);
    return found;
}

static void consider(Candidates *found, Person person) {
    const size_t length = player_match_length(found->text, person.visit.name, &person.visit.key);
    if (length == 0) {
        return;
    }
    // A name that takes up the whole line beats "Bob" followed by a reason.
    const bool is_whole = words_ended(found->text + length);
    const bool had_whole = found->count > 0 && words_ended(found->text + found->taken);
    found->count = is_whole && !had_whole ? 0 : found->count;
    bool is_new = is_whole || !had_whole;
    for (uint32_t i = 0; i < found->count; i++) {
        is_new &= !key_equal(&found->people[i].visit.key, &person.visit.key);
    }
    if (is_new && found->count < COUNT_OF(found->people)) {
        found->taken = found->count == 0 ? length : found->taken;
        found->people[found->count++] = person;
    }
}

static ExitCode refuse_to_guess(Command *command, const Candidates *found) {
    char names[sizeof command->error.message] = "";
    for (uint32_t i = 0; i < found->count; i++) {
        const Visit *visit = &found->people[i].visit;
        const size_t used = strlen(names);
        const bool was_seen = visit->seen_unix_s != 0;
        if (i == MOST_NAMED) {
            snprintf(names + used, sizeof names - used, " or others, whom seen lists");
        } else {
            snprintf(names + used, sizeof names - used, "%s%s (key %s%s%s)", i > 0 ? " or " : "",
                     visit->name, (found->is_key ? key_text : key_short_text)(&visit->key).text,
                     was_seen ? ", " : "", was_seen ? person_seen_text(visit).text : "");
        }
    }
    error_set(&command->error, "that could be %s; give the key", names);
    return EXIT_FAILED;
}

static ExitCode take(Command *command, Person person, const char *rest) {
    command->person = person;
    command->cursor = rest;
    command->is_prepared = true;
    return EXIT_OK;
}

static ExitCode take_only(Command *command, const Candidates *found) {
    return found->count == 1 ? take(command, found->people[0], found->text + found->taken)
                             : refuse_to_guess(command, found);
}

ExitCode person_check_is_connected(Command *command, const PlayerInfo *player) {
    if (!player_is_connected(player)) {
        error_set(&command->error, "%s is the server's own; the bots command sets how many play",
                  player->name);
        return EXIT_FAILED;
    }
    return EXIT_OK;
}

// By the id that the log gave them.
static ExitCode look_for_leaver(Command *command) {
    const char *rest = command->cursor;
    const Word first = words_next(&rest);
    uint32_t id = 0;
    const bool is_id = first.text[0] == '#' && words_number(first.text + 1, UINT32_MAX, &id);
    const Visit *leaver = is_id ? community_find_leaver(command->host, id) : NULL;
    return leaver != NULL ? take(command, (Person){*leaver, id}, rest) : EXIT_OK;
}

// Once Big Bob has left, "Big Bob" must not mean Big, for the reason "Bob".
static ExitCode check_no_leaver_fits_better(Command *command, const char *text) {
    const Host *host = command->host;
    text += strspn(text, " ");
    for (const Leaver *leaver = host->leavers; leaver < host->leavers + REMEMBERED_LEAVERS;
         leaver++) {
        const Visit *visit = &leaver->visit;
        if (community_remembers(host, leaver) &&
            text + player_match_length(text, visit->name, &visit->key) > command->cursor) {
            error_set(
                &command->error,
                "that could be %s (#%u) or %s (#%u), who has left; give the number with its #",
                command->person.visit.name, command->person.id, visit->name, leaver->id);
            return EXIT_FAILED;
        }
    }
    return EXIT_OK;
}

ExitCode person_look_for(Command *command) {
    if (words_ended(command->cursor)) {
        return command_misused(command);
    }
    PlayerInfo player;
    const char *text = command->cursor;
    const char *rest = text;
    const PlayerSearch outcome = player_search(command->host, &rest, &player, &command->error);
    if (outcome != PLAYER_FOUND) {
        return outcome == PLAYER_ABSENT ? look_for_leaver(command) : EXIT_FAILED;
    }
    take(command, (Person){visit_of(&player), player.id}, rest);
    const ExitCode code = check_no_leaver_fits_better(command, text);
    return code == EXIT_OK ? person_check_is_connected(command, &player) : code;
}

ExitCode person_look_for_id(Command *command) {
    const Candidates found = candidates_at(command->cursor);
    uint32_t id = 0;
    const bool is_id = words_number(found.first.text + (found.text[0] == '#'), UINT32_MAX, &id);
    if (!words_ended(found.text) && (!is_id || found.is_key)) {
        return EXIT_OK;
    }
    const ExitCode code = person_look_for(command);
    // A number may be a name too.
    if (code == EXIT_OK && command->person.id != id) {
        command->cursor = found.text;
        command->is_prepared = false;
    }
    return code;
}

static bool consider_visits(Store *store, Candidates *found, Error *error) {
    const bool is_one_word = found->is_key || found->first_length != strlen(found->first.text);
    uint32_t count = MOST_READ;
    Visit *visits = memory_alloc(count, sizeof *visits);
    const bool was_read =
        store_read_visits(store, found->is_key ? VISITS_OF_KEY : VISITS_NAMED_IN,
                          is_one_word ? found->first.text : found->text, visits, &count, error);
    for (uint32_t i = 0; was_read && i < count; i++) {
        consider(found, (Person){.visit = visits[i]});
    }
    free(visits);
    return was_read || error_prefix(error, "cannot read who has been here: ");
}

ExitCode person_recall(Command *command) {
    Candidates found = candidates_at(command->cursor);
    const bool was_read = consider_visits(command->host->setup.store, &found, &command->error);
    if (found.count > 0) {
        return take_only(command, &found);
    }
    Person stranger = {0};
    if (found.is_key && key_parse(found.first.text, &stranger.visit.key)) {
        return take(command, stranger, found.text + found.first_length);
    }
    if (was_read && found.is_key) {
        error_set(&command->error,
                  "no key that starts with %.64s has been seen; have them try to join, or give all "
                  "%d digits",
                  found.first.text, KEY_TEXT_BYTES - 1);
    } else if (was_read) {
        error_set(&command->error, "no player has the name, id or key '%.64s', and none had it",
                  found.first.text);
    }
    return EXIT_FAILED;
}

ExitCode person_find_tagged(Command *command, TagKind kind) {
    const Host *host = command->host;
    Candidates found = candidates_at(command->cursor);
    command->is_prepared = false;
    const ExitCode code = person_look_for(command);
    if (code == EXIT_BAD_USAGE ||
        (command->is_prepared &&
         store_has_tag(host->setup.store, kind, &command->person.visit.key, host->now_us))) {
        return code;
    }
    TagList tags = store_list_tags(host->setup.store, kind, host->now_us);
    for (uint32_t i = 0; i < tags.count; i++) {
        Person person = {.visit.key = tags.items[i].key};
        text_copy(person.visit.name, sizeof person.visit.name, tags.items[i].name);
        consider(&found, person);
    }
    tag_list_destroy(&tags);
    if (found.count > 0) {
        return take_only(command, &found);
    }
    if (code == EXIT_OK && !command->is_prepared) {
        error_set(&command->error, "nobody here or on that list has the name, id or key '%.64s'",
                  found.first.text);
        return EXIT_FAILED;
    }
    return code;
}

PersonLabel person_label(const Person *person) {
    const Visit *visit = &person->visit;
    const KeyText key = key_short_text(&visit->key);
    PersonLabel label;
    if (person->id != 0) {
        snprintf(label.text, sizeof label.text, "%s (#%u, key %s)", visit->name, person->id,
                 key.text);
    } else if (visit->name[0] != '\0') {
        snprintf(label.text, sizeof label.text, "%s (key %s)", visit->name, key.text);
    } else {
        snprintf(label.text, sizeof label.text, "key %s", key.text);
    }
    return label;
}

TimeText person_seen_text(const Visit *visit) {
    const int64_t ago_s = (int64_t)time(NULL) - visit->seen_unix_s;
    TimeText text;
    snprintf(text.text, sizeof text.text, "%.32s ago", time_span_text(ago_s > 0 ? ago_s : 0).text);
    return text;
}
