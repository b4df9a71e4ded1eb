/* Rate limits: a bucket that holds `burst` and refills by `per_minute`. */
#pragma once

#include "common/base/basics.h"

typedef struct {
    int per_minute; /* 0 for no limit */
    int burst;
} Rate;

/* A zeroed Bucket is full. */
typedef struct {
    int64_t full_at_ns;
} Bucket;

/* Takes `amount` if the bucket holds it. */
bool bucket_take(Bucket *bucket, Rate rate, int amount, Micros now);
bool bucket_is_empty(const Bucket *bucket, Rate rate, Micros now);
bool bucket_is_full(const Bucket *bucket, Micros now);
