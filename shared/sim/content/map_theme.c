#include "sim/content/map_theme.h"

const char *const map_theme_names[THEME_COUNT] = {
    [THEME_BY_MODE] = "",      [THEME_MEADOW] = "meadow", [THEME_DESERT] = "desert",
    [THEME_TUNDRA] = "tundra", [THEME_DEPOT] = "depot",   [THEME_FURNACE] = "furnace",
    [THEME_CASTLE] = "castle",
};
