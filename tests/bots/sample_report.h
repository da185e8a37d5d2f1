// sample_report.h: reports made up for tests, and what the tester makes of them.
#pragma once

#include "client/bots/report/report_json.h"

// Ten healthy seconds, in which every round trip took `rtt_ms`. Release it with report_destroy.
Report *sample_report(uint32_t bots, double rtt_ms);
void sample_fail_bots(Report *report, uint32_t failure, uint32_t count, bool had_joined);

// Moves this share of the bots' time from the round to something else.
Report *sample_spend(Report *report, Activity activity, double share);

// `condition` may be NULL.
Conditions sample_conditions(const char *condition);
Verdict sample_judge(const Report *report, const char *condition);

// What a writer makes of the report. The caller frees it.
char *sample_text(void (*writer)(FILE *, const Report *, const Verdict *), const Report *report);
// The report as read back from its JSON. Destroys the original.
Report *sample_reread(const char *name, Report *report);
// Merges reports that were read, and destroys them.
#define SAMPLE_MERGE(...) sample_merge((Report *[]){__VA_ARGS__, NULL})
Report *sample_merge(Report *const *reports);

double sample_figure(const Report *report, const char *name);
