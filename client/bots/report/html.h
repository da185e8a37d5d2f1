// html.h: the report as one HTML file, which has no scripts and fetches nothing.
#pragma once

#include <stdio.h>

#include "client/bots/report/verdict.h"

void html_write(FILE *file, const Report *report, const Verdict *verdict);
