// rules.h: rules for a test, written as a host would set them.
#pragma once

#include "sim/content/rules.h"

// "name=value name=value", or NULL for the defaults.
Rules test_rules(const char *assignments);
