#include "ai/brain.h"

const char *const bot_skill_names[] = {"easy", "normal", "hard", NULL};
