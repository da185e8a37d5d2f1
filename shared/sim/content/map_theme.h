// map_theme.h: the looks that a map may ask for. They change nothing in play.
#pragma once

typedef enum {
    THEME_BY_MODE, // the map names none
    THEME_MEADOW,
    THEME_DESERT,
    THEME_TUNDRA,
    THEME_DEPOT,
    THEME_FURNACE,
    THEME_CASTLE,
    THEME_COUNT
} MapTheme;

extern const char *const map_theme_names[THEME_COUNT];
