// histogram.h: a distribution that adds up exactly, so percentiles are never averaged.
//
// Values are counted in thousandths: exactly below 0.128, and within 1/64 above.
#pragma once

#include <stdint.h>

enum { HISTOGRAM_BUCKETS = 1728 };

// Zeroed is empty.
typedef struct {
    uint64_t count;
    double sum;
    double max;
    uint64_t buckets[HISTOGRAM_BUCKETS];
} Histogram;

void histogram_add(Histogram *histogram, double value);
void histogram_merge(Histogram *into, const Histogram *other);
// The value that `share` of the samples do not exceed, rounded up to its bucket's top; 0 if empty.
double histogram_percentile(const Histogram *histogram, double share);
// The largest value that a bucket counts.
double histogram_bucket_top(uint32_t bucket);

// A new Jansson object with count, p50, p95, p99 and max. With no samples, all but count are null.
struct json_t *histogram_summary_json(const Histogram *histogram);
