#include "server/cli/admin_call.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/time.h>
#include <unistd.h>

#include "common/base/text.h"

static bool explain_unreachable(const char *data, Problem *problem) {
    if (errno == ENOENT || errno == ECONNREFUSED)
        return problem_set(problem, "no server is running on %s: is --data right?", data);
    if (errno == EACCES)
        return problem_set(problem, "only the user who runs the server on %s may do this", data);
    return problem_set(problem, "cannot reach the server on %s: %s", data, strerror(errno));
}

static bool dial(int connection, const char *data, Problem *problem) {
    struct timeval patience = {.tv_sec = ADMIN_PATIENCE_SECONDS};
    setsockopt(connection, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
    setsockopt(connection, SOL_SOCKET, SO_SNDTIMEO, &patience, sizeof patience);
    int folder = open(data, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (folder < 0) return explain_unreachable(data, problem);
    struct sockaddr_un address;
    bool connected = admin_address(data, folder, &address, problem) &&
                     (connect(connection, (struct sockaddr *)&address, sizeof address) == 0 ||
                      explain_unreachable(data, problem));
    close(folder);
    return connected;
}

static bool take_rows(char *text, AdminRowTaker *take, void *context, Problem *problem) {
    for (char *end; (end = strchr(text, '\n')); text = end + 1) {
        *end = '\0';
        const char *fields[ADMIN_FIELDS];
        admin_split_line(text, fields);
        if (strcmp(fields[0], "ok") == 0) return true;
        if (strcmp(fields[0], "error") == 0) return problem_set(problem, "%s", fields[1]);
        take(context, fields);
    }
    return problem_set(problem, "the server did not answer, and may or may not have acted");
}

bool admin_read_answer(int connection, AdminRowTaker *take, void *context, Problem *problem) {
    Buffer answer = {0};
    char chunk[BUFSIZ];
    for (ssize_t size; (size = read(connection, chunk, sizeof chunk)) > 0;)
        buffer_append(&answer, chunk, (size_t)size);
    buffer_append(&answer, "", 1);
    bool done = take_rows((char *)answer.data, take, context, problem);
    buffer_free(&answer);
    return done;
}

bool admin_call(const char *data, Bytes request, AdminRowTaker *take, void *context,
                Problem *problem) {
    int connection = socket(AF_UNIX, SOCK_STREAM, 0);
    if (connection < 0) return explain_unreachable(data, problem);
    bool done = dial(connection, data, problem);
    if (done) {
        /* A failure to send shows as a missing answer. */
        send(connection, request.data, request.size, MSG_NOSIGNAL);
        done = admin_read_answer(connection, take, context, problem);
    }
    close(connection);
    return done;
}

void admin_print_json(json_t *report, const Problem *failure) {
    if (failure) {
        char cause[sizeof failure->text];
        text_sanitize(cause, sizeof cause, failure->text, strlen(failure->text));
        json_object_set_new(report, "ok", json_false());
        json_object_set_new(report, "error", json_string(cause));
    }
    json_dumpf(report, stdout, JSON_COMPACT);
    putchar('\n');
}
