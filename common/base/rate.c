#include "common/base/rate.h"

#define MINUTE_NS 60000000000

bool bucket_take(Bucket *bucket, Rate rate, int amount, Micros now) {
    if (rate.per_minute <= 0) return true;
    int64_t now_ns = now * 1000, each_ns = MINUTE_NS / rate.per_minute;
    int64_t owed_ns = bucket->full_at_ns > now_ns ? bucket->full_at_ns - now_ns : 0;
    if (amount > rate.burst || (owed_ns + each_ns - 1) / each_ns > rate.burst - amount)
        return false;
    bucket->full_at_ns = now_ns + owed_ns + each_ns * amount;
    return true;
}

bool bucket_is_empty(const Bucket *bucket, Rate rate, Micros now) {
    Bucket trial = *bucket;
    return !bucket_take(&trial, rate, 1, now);
}

bool bucket_is_full(const Bucket *bucket, Micros now) {
    return bucket->full_at_ns <= now * 1000;
}
