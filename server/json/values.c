#include "server/json/values.h"

#include "server/json/record_json.h"

json_t *text_or_null(const char *text) {
    return text[0] ? json_string(text) : json_null();
}

json_t *page_json(const char *name, json_t *items, int page, int pages) {
    return json_pack("{so si si}", name, items, "page", page + 1, "pages", pages);
}

static int append_text(const char *text, size_t size, void *out) {
    buffer_append(out, text, size);
    return 0;
}

void append_json_line(Buffer *out, json_t *object) {
    json_dump_callback(object, append_text, out, RECORD_JSON_FLAGS);
    json_decref(object);
    buffer_append(out, "\n", 1);
}
