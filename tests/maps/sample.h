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

// A 20x12 map with 32 px tiles, round this XML or these JSON fields. The JSON may use ' for ".
char *sample_tmx(const char *content);
char *sample_tmj(const char *fields);

// All three free `text`.
Map sample_accept_with_warnings(char *text, MapWarnings *warnings);
Map sample_accept(char *text);
void sample_refuse(char *text, const char *cause);

// A picture has # for a wall and / between rows, and leaves out open tiles and rows at their ends.
// Destroys the map.
void sample_assert_walls(Map map, const char *picture);
// There is one warning, which has this in it; or none, if it is empty.
void sample_assert_warns(const MapWarnings *warnings, const char *part);

// The walls, spawns and view that fixtures/source.tmx draws. Destroys the map.
void sample_assert_is_source(Map map);
