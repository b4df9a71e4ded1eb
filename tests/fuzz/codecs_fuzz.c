/* TLS records, a program's answers to `--exec`, the WebAssembly build's stand-ins, and the
 * splitting of lines. The first byte picks one. */
#include <utf8proc.h>

#include "client/bot/shared/exec_format.h"
#include "common/game/pair.h"
#include "protocol/codec/schema.h"
#include "protocol/codec/unpack.h"
#include "tests/fuzz/line_check.h"
#include "tests/fuzz/tls_check.h"

enum { MOST_VALUES = 64 };

#define STAND_IN(symbol) __typeof__(symbol) stand_in_##symbol
STAND_IN(msgpack_unpack);
STAND_IN(msgpack_zone_init);
STAND_IN(msgpack_zone_destroy);
STAND_IN(utf8proc_iterate);

/* The page's part, which decoding never asks for. */
int unicode_category(UNUSED int32_t code) {
    abort();
}

size_t unicode_normalize(UNUSED const uint8_t *text, UNUSED size_t size, UNUSED uint8_t *out) {
    abort();
}

/* As bytes, since a NaN does not equal itself. */
static Buffer packed(msgpack_object value) {
    Buffer out = {0};
    msgpack_packer packer = packer_for(&out);
    msgpack_pack_object(&packer, value);
    return out;
}

/* Whatever the library reads, the stand-in reads alike, in a zone that cannot grow. */
static void check_msgpack(Bytes bytes) {
    Unpacker library;
    msgpack_zone zone;
    msgpack_object ours, theirs;
    Problem problem = {{0}};
    size_t used = 0;
    unpacker_init(&library, MOST_VALUES);
    REQUIRE(stand_in_msgpack_zone_init(&zone, library.zone.chunk_size));
    bool is_read = stand_in_msgpack_unpack((const char *)bytes.data, bytes.size, &used, &zone,
                                           &ours) == MSGPACK_UNPACK_SUCCESS;
    if (unpacker_parse(&library, bytes, &theirs, &problem)) {
        REQUIRE(is_read);
        Buffer one = packed(ours), other = packed(theirs);
        REQUIRE(same_bytes(buffer_bytes(&one), buffer_bytes(&other)));
        buffer_free(&one), buffer_free(&other);
    } else {
        require_reason(&problem);
        REQUIRE(!is_read || strstr(problem.text, "values"));
    }
    stand_in_msgpack_zone_destroy(&zone);
    unpacker_free(&library);
}

static void check_utf8(Bytes bytes) {
    for (size_t at = 0; at < bytes.size; at++) {
        int32_t ours, theirs;
        utf8proc_ssize_t left = (utf8proc_ssize_t)(bytes.size - at);
        REQUIRE(stand_in_utf8proc_iterate(bytes.data + at, left, &ours) ==
                utf8proc_iterate(bytes.data + at, left, &theirs));
        REQUIRE(ours == theirs);
    }
}

/* A placement may be any two numbers, which are then judged. */
static void check_exec_answer(Bytes bytes) {
    char *line = copy_of(bytes, 1);
    ExecAnswer answer;
    Problem problem = {{0}};
    if (!exec_parse_answer(line, &answer, &problem)) {
        require_reason(&problem);
    } else if (answer.version) {
        REQUIRE(answer.version >= EXEC_FIRST_VERSION && answer.version <= EXEC_NEWEST_VERSION);
    } else if (placement_is_legal(answer.placement)) {
        REQUIRE(answer.placement.column >= 1 && answer.placement.column <= FIELD_COLUMNS);
        REQUIRE(answer.placement.rotation >= 0 && answer.placement.rotation < 4);
    }
    free(line);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static Check *const CHECKS[] = {check_tls,  check_exec_answer, check_msgpack,
                                    check_utf8, check_exec_lines,  check_admin_answer};
    return run_chosen_check(CHECKS, COUNT_OF(CHECKS), (Bytes){data, size});
}
