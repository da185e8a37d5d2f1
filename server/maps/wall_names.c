#include "server/maps/wall_names.h"

#include <ctype.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "platform/file.h"

enum { LONGEST_NAME = 80 };

// Each may also end in "s". docs/maps.md lists them.
static const char *const wall_words[] = {
    "wall",     "collision", "colision",   "collide",    "collider", "collidable",
    "solid",    "obstacle",  "barrier",    "block",      "blocked",  "blocker",
    "blocking", "platform",  "impassable", "unwalkable", "boundary", "boundaries"};
static const char *const filler_words[] = {"layer", "tile", "object", "shape",  "rect", "box",
                                           "boxes", "map",  "mask",   "static", "is"};

static bool is_listed(const char *word, size_t length, const char *const *list, size_t count) {
    const bool is_plural = tolower((unsigned char)word[length - 1]) == 's';
    for (size_t i = 0; i < count; i++) {
        const size_t listed = strlen(list[i]);
        if ((listed == length || (is_plural && listed == length - 1)) &&
            text_starts_match(word, list[i], listed)) {
            return true;
        }
    }
    return false;
}

static bool is_letter(char character) {
    return isalpha((unsigned char)character) || (unsigned char)character >= 0x80;
}

// A word ends with its letters, or where "camelCase" starts another.
static size_t word_length(const char *text, size_t limit) {
    size_t length = 0;
    while (length < limit && is_letter(text[length]) &&
           !(length > 0 && islower((unsigned char)text[length - 1]) &&
             isupper((unsigned char)text[length]))) {
        length++;
    }
    return length;
}

typedef enum { NAME_UNRELATED, NAME_MENTIONS_WALLS, NAME_MEANS_WALLS } NameMeaning;

static NameMeaning meaning_of(const char *name, size_t size) {
    bool has_wall_word = false;
    bool has_other_word = false;
    for (size_t at = 0; size <= LONGEST_NAME && at < size;) {
        const size_t length = word_length(name + at, size - at);
        if (length > 0 && is_listed(name + at, length, wall_words, COUNT_OF(wall_words))) {
            has_wall_word = true;
        } else if (length > 0) {
            has_other_word |= !is_listed(name + at, length, filler_words, COUNT_OF(filler_words));
        }
        at += length > 0 ? length : 1;
    }
    if (!has_wall_word) {
        return NAME_UNRELATED;
    }
    return has_other_word ? NAME_MENTIONS_WALLS : NAME_MEANS_WALLS;
}

static bool has_label(const json_t *node, NameMeaning meaning) {
    static const char *const keys[] = {"name", "class", "type"};
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        const char *label = document_text(node, keys[i]);
        if (meaning_of(label, strlen(label)) == meaning) {
            return true;
        }
    }
    const char *template_name = path_last_part(document_text(node, "template"));
    return meaning_of(template_name, strcspn(template_name, ".")) == meaning;
}

static bool is_wall_property(const char *name, const json_t *node, const char *value_key) {
    return document_is_true(node, value_key) && meaning_of(name, strlen(name)) == NAME_MEANS_WALLS;
}

bool wall_names_mark_properties(json_t *properties) {
    for (size_t i = 0; i < json_array_size(properties); i++) {
        const json_t *property = json_array_get(properties, i);
        if (is_wall_property(document_text(property, "name"), property, "value")) {
            return true;
        }
    }
    for (void *at = json_object_iter(properties); at != NULL;
         at = json_object_iter_next(properties, at)) {
        if (is_wall_property(json_object_iter_key(at), properties, json_object_iter_key(at))) {
            return true;
        }
    }
    return false;
}

bool wall_names_mark(const json_t *node) {
    return has_label(node, NAME_MEANS_WALLS) ||
           wall_names_mark_properties(json_object_get(node, "properties"));
}

bool wall_names_mention(const json_t *node) {
    return has_label(node, NAME_MENTIONS_WALLS);
}
