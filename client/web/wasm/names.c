/* Names, rooms and links as people type and paste them, for client/web/online/typed.js. Each reader
 * returns NULL for text that it refuses. */
#include <string.h>

#include "client/core/name_line.h"
#include "client/web/wasm/online.h"
#include "common/base/address_text.h"
#include "common/base/name_text.h"

/* The name may be empty. */
EXPORT(read_name) const Bytes *read_name(const char *text) {
    static char name[NAME_SIZE];
    bool is_name =
        name_read(text, name, NULL) && (!name[0] || text_check_name(name, NAME_COLUMNS, NULL));
    return is_name ? boundary_give_text(name) : NULL;
}

/* No room is named by dots alone, and a browser would drop "." or ".." from its path. */
EXPORT(read_room) const Bytes *read_room(const char *text) {
    static char room[ROOM_NAME_SIZE];
    return room_read(text, room, NULL) && room[strspn(room, ".")] ? boundary_give_text(room) : NULL;
}

EXPORT(is_watch_link) bool is_watch_link(const char *text) {
    Address address;
    return address_parse(text, &address, NULL) && address.watches;
}

EXPORT(write_link) const Bytes *write_link(const char *base, const char *room, bool watches) {
    static char link[INVITE_SIZE];
    address_format_link(base, room, watches, link);
    return boundary_give_text(link);
}

EXPORT(read_name_line) const Bytes *read_name_line(const char *text, const char *origin) {
    static Json json;
    NameLine line;
    if (!name_line_parse(text, &line, NULL)) return NULL;
    char server[ENDPOINT_SIZE];
    address_format(&line.server, server);
    json_open(&json, NULL, '{');
    json_text(&json, "name", line.name);
    json_text(&json, "server", server);
    json_bool(&json, "is_for_here", name_line_is_for(&line, origin));
    json_open(&json, "secret", '[');
    for (int i = 0; i < SECRET_BYTES; i++) json_int(&json, NULL, line.secret.bytes[i]);
    json_close(&json, ']');
    json_close(&json, '}');
    json.published.size = 0; /* so that it is given even when it is the same as the last */
    return json_publish(&json);
}

EXPORT(write_name_line)
const Bytes *write_name_line(const char *origin, const char *name, const uint8_t *secret,
                             size_t size) {
    static char text[NAME_LINE_SIZE];
    NameLine line = {.secret = secret_from_page(secret, size)};
    if (!address_parse(origin, &line.server, NULL)) return NULL;
    TEXT_COPY(line.name, name);
    name_line_format(&line, text);
    return boundary_give_text(text);
}
