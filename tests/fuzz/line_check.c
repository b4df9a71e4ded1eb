#include "tests/fuzz/line_check.h"

#include <sys/socket.h>
#include <unistd.h>

#include "client/bot/shared/exec_lines.h"
#include "server/cli/admin_call.h"

enum { SIZES = 4, MOST_PACKETS = 64, RUN_BYTES = 1024 };

static size_t piece_size(Bytes input, int number, size_t most) {
    size_t size = 1 + (size_t)input.data[number % SIZES];
    return size < most ? size : most;
}

typedef struct {
    ExecLines lines;
    Buffer taken;
} Listener;

static void take_line(void *context, size_t size) {
    Listener *listener = context;
    char *line = listener->lines.text;
    REQUIRE(size <= EXEC_MAX_LINE_BYTES && !memchr(line, '\n', size));
    buffer_append(&listener->taken, line, size + 1);
    memset(line, '\n', size + 1); /* as a taker may */
}

/* Every whole line arrives, up to the first that is too long. So that short inputs reach the limit,
 * the byte 0xff stands for a run. */
void check_exec_lines(Bytes input) {
    Buffer text = {0};
    for (size_t at = SIZES; at < input.size && text.size < 4 * EXEC_MAX_LINE_BYTES; at++)
        for (int left = input.data[at] == 0xff ? RUN_BYTES : 1; left > 0; left--)
            buffer_append(&text, input.data + at, 1);
    size_t whole = 0, end = 0;
    for (; end < text.size && end - whole <= EXEC_MAX_LINE_BYTES; end++)
        if (text.data[end] == '\n') whole = end + 1;

    Listener listener = {0};
    ExecLines *lines = &listener.lines;
    bool fits = true;
    size_t at = 0;
    for (int number = 0; fits && at < text.size; number++) {
        size_t room = sizeof lines->text - lines->size, left = text.size - at;
        size_t size = piece_size(input, number, room < left ? room : left);
        REQUIRE(size > 0);
        memcpy(lines->text + lines->size, text.data + at, size);
        lines->size += size, at += size;
        fits = exec_lines_take(lines, take_line, &listener);
    }
    REQUIRE(fits == (end - whole <= EXEC_MAX_LINE_BYTES));
    REQUIRE(same_bytes(buffer_bytes(&listener.taken), (Bytes){text.data, whole}));
    buffer_free(&text), buffer_free(&listener.taken);
}

static void take_row(void *rows, const char *const fields[ADMIN_FIELDS]) {
    for (int i = 0; i < ADMIN_FIELDS; i++) {
        REQUIRE(!strpbrk(fields[i], "\t\n"));
        buffer_printf(rows, "%s\t", fields[i]);
    }
}

/* The rows and the outcome. Each packet is one read, and the last has all that is left. */
static Buffer hear(Bytes input, int packets) {
    int ends[2];
    REQUIRE(socketpair(AF_UNIX, SOCK_SEQPACKET, 0, ends) == 0);
    for (size_t at = SIZES, size; at < input.size; at += size) {
        size = --packets > 0 ? piece_size(input, packets, input.size - at) : input.size - at;
        REQUIRE(send(ends[0], input.data + at, size, MSG_DONTWAIT) == (ssize_t)size);
    }
    close(ends[0]);
    Buffer heard = {0};
    Problem problem = {{0}};
    bool is_done = admin_read_answer(ends[1], take_row, &heard, &problem);
    close(ends[1]);
    REQUIRE(!is_done || memmem(input.data + SIZES, input.size - SIZES, "ok", strlen("ok")));
    buffer_printf(&heard, "\n%d %s", is_done, problem.text);
    return heard;
}

void check_admin_answer(Bytes input) {
    if (input.size > BUFSIZ) return; /* a packet must fit one read */
    Buffer whole = hear(input, 1), split = hear(input, MOST_PACKETS);
    REQUIRE(same_bytes(buffer_bytes(&whole), buffer_bytes(&split)));
    buffer_free(&whole), buffer_free(&split);
}
