/* What the writers of JSON share. */
#pragma once

#include <jansson.h>

#include "common/base/buffer.h"

json_t *text_or_null(const char *text);
/* One page of a list, under `name`. `page` is from 0. */
json_t *page_json(const char *name, json_t *items, int page, int pages);

/* Appends the object as one line, and frees it. */
void append_json_line(Buffer *out, json_t *object);
