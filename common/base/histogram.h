/* Counts of values from 0 to 2^24, in buckets at most an eighth as wide as their value. */
#pragma once

#include "common/base/basics.h"

enum { HISTOGRAM_BUCKETS = 176 };

typedef struct {
    uint64_t counts[HISTOGRAM_BUCKETS];
    uint64_t total;
    int64_t sum;
} Histogram;

/* Values outside the range count in the first or last bucket. */
void histogram_add(Histogram *histogram, int64_t value);
/* The largest value that counts in `bucket`. */
int64_t histogram_bucket_limit(int bucket);
/* An upper bound on the value below which `percent` of the values lie; 0 when empty. */
int64_t histogram_percentile(const Histogram *histogram, double percent);
