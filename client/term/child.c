#include "client/term/child.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "common/base/text.h"
#include "common/io/files.h"

enum { LINE_BYTES = 1024, READ_BYTES = 4096, LINGER_MS = 5000, HANDLES = 5, ENDINGS = 3 };

typedef struct {
    uv_pipe_t pipe;
    char partial[LINE_BYTES]; /* the rest of a longer line is lost */
    size_t size;
} Reader;

struct Child {
    ChildOptions options;
    char name[NAME_SIZE];
    uv_process_t process;
    uv_pipe_t input;
    Reader output, errors;
    uv_timer_t linger;
    char last_error[LINE_BYTES], bytes[READ_BYTES];
    int endings; /* of its two streams and itself, which come in any order */
    int open_handles;
};

static void on_closed(uv_handle_t *handle) {
    Child *child = handle->data;
    if (--child->open_handles == 0) free(child);
}

static void close_handle(void *handle) {
    if (!uv_is_closing(handle)) uv_close(handle, on_closed);
}

static void release(Child *child) {
    if (child->options.held_descriptor >= 0) close(child->options.held_descriptor);
    close_handle(&child->process);
    close_handle(&child->input);
    close_handle(&child->output.pipe);
    close_handle(&child->errors.pipe);
    close_handle(&child->linger);
}

static void count_ending(Child *child) {
    if (++child->endings < ENDINGS) return;
    release(child);
    Problem cause;
    if (strncmp(child->last_error, child->name, strlen(child->name)) == 0) {
        problem_set(&cause, "%s", child->last_error);
    } else {
        problem_set(&cause, "%s stopped unexpectedly.", child->name);
    }
    if (child->options.ended) child->options.ended(child->options.context, cause.text);
}

static void on_exit_of_child(uv_process_t *process, int64_t status, int signal_number) {
    (void)status, (void)signal_number;
    Child *child = process->data;
    uv_timer_stop(&child->linger);
    close_handle(process);
    count_ending(child);
}

static void take_line(Child *child, Reader *reader) {
    char line[LINE_BYTES];
    text_sanitize(line, sizeof line, reader->partial, reader->size);
    reader->size = 0;
    if (reader == &child->errors) {
        /* Its complaints start with its name; its log does not. */
        if (strncmp(line, child->name, strlen(child->name)) == 0)
            TEXT_COPY(child->last_error, line);
    } else if (child->options.line) {
        child->options.line(child->options.context, line);
    }
}

static void give_room(uv_handle_t *handle, size_t suggested, uv_buf_t *buffer) {
    (void)suggested;
    Child *child = handle->data;
    *buffer = uv_buf_init(child->bytes, sizeof child->bytes);
}

static void on_read(uv_stream_t *stream, ssize_t size, const uv_buf_t *buffer) {
    Child *child = stream->data;
    Reader *reader = (Reader *)stream;
    for (ssize_t i = 0; i < size; i++) {
        if (buffer->base[i] == '\n') {
            take_line(child, reader);
        } else if (reader->size < sizeof reader->partial) {
            reader->partial[reader->size++] = buffer->base[i];
        }
    }
    if (size >= 0) return;
    uv_read_stop(stream);
    count_ending(child);
}

static void find_program(const char *name, char path[PATH_SIZE]) {
    size_t size = PATH_SIZE;
    char *slash = uv_exepath(path, &size) == 0 ? strrchr(path, '/') : NULL;
    if (slash) *slash = '\0';
    if (!slash || !path_join(path, path, name, NULL) || access(path, X_OK) != 0)
        text_copy(path, PATH_SIZE, name);
}

static int spawn(uv_loop_t *loop, Child *child, const char *const *arguments) {
    uv_pipe_t *pipes[] = {&child->input, &child->output.pipe, &child->errors.pipe};
    uv_stdio_container_t streams[COUNT_OF(pipes)];
    for (int i = 0; i < COUNT_OF(pipes); i++) {
        uv_pipe_init(loop, pipes[i], false);
        pipes[i]->data = child;
        streams[i].flags =
            UV_CREATE_PIPE | (i == STDIN_FILENO ? UV_READABLE_PIPE : UV_WRITABLE_PIPE);
        streams[i].data.stream = (uv_stream_t *)pipes[i];
    }
    char path[PATH_SIZE];
    find_program(arguments[0], path);
    /* Detached, so that suspending the game does not stop the server under one's guests. */
    uv_process_options_t options = {.exit_cb = on_exit_of_child,
                                    .file = path,
                                    .args = (char **)arguments,
                                    .flags = UV_PROCESS_DETACHED,
                                    .stdio_count = COUNT_OF(streams),
                                    .stdio = streams};
    return uv_spawn(loop, &child->process, &options);
}

Child *child_start(uv_loop_t *loop, const char *const *arguments, const ChildOptions *options,
                   Problem *problem) {
    Child *child = allocate(sizeof *child);
    child->options = *options;
    child->open_handles = HANDLES;
    TEXT_COPY(child->name, arguments[0]);
    uv_timer_init(loop, &child->linger);
    int error = spawn(loop, child, arguments);
    child->process.data = child->linger.data = child;
    if (error) {
        release(child);
        problem_set(problem, "Cannot run %s, which should be beside rensa or on PATH: %s.",
                    arguments[0], uv_strerror(error));
        return NULL;
    }
    uv_read_start((uv_stream_t *)&child->output.pipe, give_room, on_read);
    uv_read_start((uv_stream_t *)&child->errors.pipe, give_room, on_read);
    return child;
}

static void on_lingered(uv_timer_t *timer) {
    uv_process_kill(&((Child *)timer->data)->process, SIGKILL);
}

void child_stop(Child *child) {
    if (!child) return;
    child->options.line = NULL;
    child->options.ended = NULL;
    close_handle(&child->input);
    if (!uv_is_closing((uv_handle_t *)&child->process))
        uv_timer_start(&child->linger, on_lingered, LINGER_MS, 0);
}
