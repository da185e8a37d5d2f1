// listings.h: what --print-config, --check, --list-maps and --list-rules print.
#pragma once

#include "server/host/rotation.h"

void listing_print_config(FILE *out, const Config *config);
void listing_print_rotation(FILE *out, const Rotation *rotation);
void listing_print_built_in_maps(FILE *out);
// All of docs/rules.md.
void listing_print_rules(FILE *out);
