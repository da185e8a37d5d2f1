#include "sim/content/kinds.h"

#include <stddef.h>

const char *const mode_names[] = {"coop", "deathmatch", "teams", NULL};
