#include "common/base/histogram.h"

enum { STEP_BITS = 3, STEPS = 1 << STEP_BITS };

static int bucket_of(int64_t value) {
    if (value < STEPS) return (int)value;
    int shift = 63 - __builtin_clzll((uint64_t)value) - STEP_BITS;
    return min_int(shift * STEPS + (int)(value >> shift), HISTOGRAM_BUCKETS - 1);
}

void histogram_add(Histogram *histogram, int64_t value) {
    if (value < 0) value = 0;
    histogram->counts[bucket_of(value)]++;
    histogram->total++;
    histogram->sum += value;
}

int64_t histogram_bucket_limit(int bucket) {
    if (bucket < STEPS) return bucket;
    return ((int64_t)(STEPS + bucket % STEPS + 1) << (bucket / STEPS - 1)) - 1;
}

int64_t histogram_percentile(const Histogram *histogram, double percent) {
    double wanted = (double)histogram->total * percent / 100;
    uint64_t seen = 0;
    for (int bucket = 0; bucket < HISTOGRAM_BUCKETS; bucket++) {
        seen += histogram->counts[bucket];
        if (seen > 0 && (double)seen >= wanted) return histogram_bucket_limit(bucket);
    }
    return 0;
}
