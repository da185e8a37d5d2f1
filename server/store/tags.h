// tags.h: what the host has said of a key: it is muted, moderates, or may join a closed server.
#pragma once

#include "server/store/player_key.h"
#include "server/store/term.h"

typedef enum { TAG_MUTED, TAG_MODERATOR, TAG_ALLOWED, TAG_KIND_COUNT } TagKind;

enum { TAGS_MAX = 10000 }; // of each kind

typedef struct {
    TagKind kind;
    PlayerKey key;
    char name[NAME_BYTES]; // when it was made; it may be empty
    Term term;
} Tag;

// Of one kind, in the order of their keys. Zeroed is empty.
typedef struct {
    Tag *items;
    uint32_t count, capacity;
} TagList;

// Replaces any tag of that key. False if the list holds TAGS_MAX others that are in force.
bool tag_list_set(TagList *list, const Tag *tag, int64_t now_us);
void tag_list_remove(TagList *list, const PlayerKey *key);
// NULL unless the key has one in force.
const Tag *tag_list_find(const TagList *list, const PlayerKey *key, int64_t now_us);
// Replaces the list with one just read. Tags that it already knew keep their ends.
void tag_list_refresh(TagList *list, TagList fresh);
void tag_list_destroy(TagList *list);
