#include "base/histogram.h"

#include <math.h>

#include <jansson.h>

enum { BUCKETS_PER_DOUBLING = 64, UNITS_PER_VALUE = 1000 };

void histogram_add(Histogram *histogram, double value) {
    const double units = fmin(fmax(value, 0) * UNITS_PER_VALUE + 0.5, UINT32_MAX);
    uint32_t leading = (uint32_t)units;
    uint32_t doublings = 0;
    for (; leading >= 2 * BUCKETS_PER_DOUBLING; leading /= 2) {
        doublings++;
    }
    const double counted = floor(units) / UNITS_PER_VALUE;
    histogram->buckets[doublings * BUCKETS_PER_DOUBLING + leading]++;
    histogram->count++;
    histogram->sum += counted;
    histogram->max = fmax(histogram->max, counted);
}

void histogram_merge(Histogram *into, const Histogram *other) {
    for (uint32_t bucket = 0; bucket < HISTOGRAM_BUCKETS; bucket++) {
        into->buckets[bucket] += other->buckets[bucket];
    }
    into->count += other->count;
    into->sum += other->sum;
    into->max = fmax(into->max, other->max);
}

double histogram_bucket_top(uint32_t bucket) {
    const uint32_t row = bucket / BUCKETS_PER_DOUBLING;
    const uint32_t doublings = row > 0 ? row - 1 : 0;
    const uint64_t leading = bucket - doublings * BUCKETS_PER_DOUBLING;
    return (double)(((leading + 1) << doublings) - 1) / UNITS_PER_VALUE;
}

double histogram_percentile(const Histogram *histogram, double share) {
    const double wanted = share * (double)histogram->count;
    uint64_t seen = 0;
    for (uint32_t bucket = 0; bucket < HISTOGRAM_BUCKETS; bucket++) {
        seen += histogram->buckets[bucket];
        if (seen > 0 && (double)seen >= wanted) {
            return fmin(histogram_bucket_top(bucket), histogram->max);
        }
    }
    return histogram->max;
}

static json_t *percentile_json(const Histogram *histogram, double share) {
    return histogram->count > 0 ? json_real(histogram_percentile(histogram, share)) : json_null();
}

json_t *histogram_summary_json(const Histogram *histogram) {
    return json_pack("{sI so so so so}", "count", (json_int_t)histogram->count, "p50",
                     percentile_json(histogram, 0.5), "p95", percentile_json(histogram, 0.95),
                     "p99", percentile_json(histogram, 0.99), "max", percentile_json(histogram, 1));
}
