// parent.h: under --child, tells the program that started the server how things stand.
#pragma once

#include <stdint.h>

#include "server/outreach/outreach.h"
#include "server/web/web.h"

void parent_tell_port(uint16_t port);
void parent_tell_link(const Web *web);
void parent_tell_outreach(const OutreachNews *news);
// Takes a console reply, whose last line is the cause.
void parent_tell_refusal(const char *reply);
void parent_tell_failure(const char *cause);
void parent_tell_maps(void);
