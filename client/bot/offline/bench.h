/* The file that `bench` reads. */
#pragma once

#include "common/base/buffer.h"

/* Appends each Field, settled. `text` is cut up in place, and has a NUL after its `size` bytes.
 * `path` is only for the problem. */
bool bench_parse_fields(Buffer *fields, const char *path, char *text, size_t size,
                        Problem *problem);
