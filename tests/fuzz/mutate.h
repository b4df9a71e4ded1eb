/* Edits that keep MessagePack well formed, which libFuzzer's own seldom do. */
#pragma once

#include "common/base/buffer.h"
#include "common/base/random.h"

/* Appends `packed` with one number or flag in it changed. False, with nothing appended, unless it
 * is one array. */
bool mutate_value(Bytes packed, Buffer *out, Random *random);

/* A target that wants such edits defines this, and links to mutator.c. */
void mutate_structure(Bytes input, Buffer *out, Random *random);
