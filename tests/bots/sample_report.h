// sample_report.h: reports made up for tests, and what the tester makes of them.
#pragma once

#include "client/bots/report/report_json.h"

// Ten healthy seconds, in which every round trip took `rtt_ms`. Release it with report_destroy.
Report *sample_report(uint32_t bots, double rtt_ms);
void sample_fail_bots(Report *report, uint32_t failure, uint32_t count, bool had_joined);

// `condition` may be NULL.
Conditions sample_conditions(const char *condition);
Verdict sample_judge(const Report *report, const char *condition);

// What a writer makes of the report. The caller frees it.
char *sample_text(void (*writer)(FILE *, const Report *, const Verdict *), const Report *report);
// Merges `report` into the other by way of its JSON, and destroys it.
void sample_merge(Report *into, const char *name, Report *report);
