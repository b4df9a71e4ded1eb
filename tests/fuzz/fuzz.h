/* What the fuzz targets share. Each *_fuzz.c is one target. */
#pragma once

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/buffer.h"
#include "common/base/text.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

#define UNUSED __attribute__((unused))

#define REQUIRE(condition)                                                      \
    do {                                                                        \
        if (condition) break;                                                   \
        fprintf(stderr, "%s:%d: not so: %s\n", __FILE__, __LINE__, #condition); \
        abort();                                                                \
    } while (0)

/* A copy in a block of its own, so that a read past its end is seen. The caller frees it. */
static inline void *copy_of(Bytes bytes, size_t zeros_after) {
    void *copy = allocate(bytes.size + zeros_after > 0 ? bytes.size + zeros_after : 1);
    return bytes.size > 0 ? memcpy(copy, bytes.data, bytes.size) : copy;
}

static inline bool same_bytes(Bytes a, Bytes b) {
    return a.size == b.size && (a.size == 0 || memcmp(a.data, b.data, a.size) == 0);
}

static inline bool is_printable(const char *text) {
    return text_check(text, strlen(text), NULL);
}

/* Every refusal gives a reason, and one that is fit to print. */
static inline void require_reason(const Problem *problem) {
    REQUIRE(problem->text[0] && is_printable(problem->text));
}

typedef void Check(Bytes input);

/* For a target with several parsers: the first byte picks the one that is given the rest. */
static inline int run_chosen_check(Check *const *checks, int count, Bytes input) {
    if (input.size > 0) checks[input.data[0] % count]((Bytes){input.data + 1, input.size - 1});
    return 0;
}
