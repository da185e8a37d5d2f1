// sample.h: small Tiled files for tests, made by editing a fixture's text.
#pragma once

#include "server/maps/catalog.h"
#include "tests/support/test.h"

#define FIXTURES SORTIE_SOURCE_DIR "/tests/maps/fixtures/"

// All three return text that the caller frees.
char *sample_read(const char *fixture);
// Frees `text`. Replaces the first `from`, which must be there.
char *sample_edit(char *text, const char *from, const char *to);
char *sample_repeat(const char *head, const char *piece, size_t times, const char *tail);

// Both free `text`.
Map sample_accept(char *text);
void sample_refuse(char *text, const char *cause);

// The walls, spawns and view that fixtures/source.tmx draws. Destroys the map.
void sample_assert_is_source(Map map);
