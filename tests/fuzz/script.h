/* An input as a script of steps. A step is a byte that says what to do, and a payload. Steps are
 * parted by C1 C1, which starts no MessagePack value, so that an edit to one spoils no other. */
#pragma once

#include "tests/fuzz/fuzz.h"

typedef struct {
    uint8_t code;
    Bytes payload;
} Step;

/* Advances `script`. False at its end. */
bool script_next(Bytes *script, Step *step);

/* 0 past the payload's end. */
static inline int step_byte(const Step *step, size_t index) {
    return index < step->payload.size ? step->payload.data[index] : 0;
}

/* The payload with a frame's length before it. The caller frees `data`. */
Bytes step_frame(const Step *step);
