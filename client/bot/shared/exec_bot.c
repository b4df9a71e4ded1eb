#include "client/bot/shared/exec_bot.h"

#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "client/bot/shared/exec_lines.h"
#include "common/base/parse.h"
#include "common/base/text.h"

enum { INPUT, OUTPUT, LIFELINE, PIPES, HANDLES = PIPES + 2 };
enum { EXIT_GRACE_MS = 1000, QUOTE_SIZE = 81 };
/* How the shell reports on the command that it ran. */
enum { SHELL_CANNOT_RUN = 126, SHELL_CANNOT_FIND = 127, SHELL_SIGNAL_BASE = 128 };

/* Runs the command as the leader of a new session, beside a watcher. Once descriptor 3, the
 * lifeline, is closed, the watcher kills all that the command started. The kernel closes the
 * lifeline even if we are killed.
 *
 * Programs such as `timeout` make process groups of their own, so the watcher finds the session's
 * other groups in Linux's /proc. After the name in a stat file come the state, the parent, the
 * group and the session. It kills its own group last. */
static char LAUNCHER[] = "(\n"
                         "  trap '' INT TERM\n"
                         "  read -r _ <&3\n"
                         "  for file in /proc/[0-9]*/stat; do\n"
                         "    read -r line <\"$file\" || continue\n"
                         "    set -- ${line##*) }\n"
                         "    [ \"$4\" = $$ ] && [ \"$3\" != $$ ] && kill -s KILL -- \"-$3\"\n"
                         "  done\n"
                         "  kill -s KILL 0\n"
                         ") >/dev/null 2>&1 &\n"
                         "exec 3<&-\n"
                         "exec /bin/sh -c \"$1\"";

struct ExecBot {
    ExecBotHost host;
    int timeout_ms;
    uv_process_t process;
    uv_pipe_t pipes[PIPES];
    uv_timer_t timer;
    int closed_handles;
    bool has_exited, has_hung_up, has_failed, is_stopping;
    int exit_status, exit_signal;

    int version; /* 0 until its first line */
    ExecRound round;
    Situation situation; /* of the latest question */
    bool wants_answer;   /* to that question */
    bool owes_answer;
    bool owes_stale_answer; /* which is thrown away, and the latest question waits for it */
    int refusals;
    Placement answer;

    ExecLines output;
};

static void on_closed(uv_handle_t *handle) {
    ExecBot *bot = handle->data;
    if (++bot->closed_handles < HANDLES) return;
    free(bot);
}

static void close_handle(void *handle) {
    if (!uv_is_closing(handle)) uv_close(handle, on_closed);
}

static void close_all(ExecBot *bot) {
    for (int pipe = 0; pipe < PIPES; pipe++) close_handle(&bot->pipes[pipe]);
    close_handle(&bot->timer);
    if (bot->process.loop) close_handle(&bot->process);
}

static void kill_program(ExecBot *bot) {
    if (!bot->has_exited) uv_process_kill(&bot->process, SIGKILL);
    close_handle(&bot->pipes[LIFELINE]);
}

static bool is_listening(const ExecBot *bot) {
    return !bot->has_failed && !bot->is_stopping;
}

static void fail(ExecBot *bot, const Problem *problem) {
    if (!is_listening(bot)) return;
    bot->has_failed = true;
    uv_timer_stop(&bot->timer);
    close_handle(&bot->pipes[OUTPUT]);
    kill_program(bot);
    bot->host.failed(bot->host.context, problem->text);
}

static void fail_without_answer(ExecBot *bot) {
    Problem problem;
    int shell_signal = bot->exit_status - SHELL_SIGNAL_BASE;
    if (bot->exit_signal != 0)
        problem_set(&problem, "the bot was ended by signal %d (%s)", bot->exit_signal,
                    strsignal(bot->exit_signal));
    else if (bot->exit_status == SHELL_CANNOT_RUN || bot->exit_status == SHELL_CANNOT_FIND)
        problem_set(&problem, "the bot exited with status %d: its command could not be %s",
                    bot->exit_status, bot->exit_status == SHELL_CANNOT_RUN ? "run" : "found");
    else if (shell_signal > 0 && shell_signal < NSIG)
        problem_set(&problem, "the bot exited with status %d, which stands for signal %d (%s)",
                    bot->exit_status, shell_signal, strsignal(shell_signal));
    else if (bot->has_exited)
        problem_set(&problem, "the bot exited with status %d while it was needed",
                    bot->exit_status);
    else if (bot->has_hung_up)
        problem_set(&problem, "the bot closed its standard output");
    else
        problem_set(&problem,
                    "the bot gave no answer within %d ms; it must end each answer with a newline "
                    "and flush its output",
                    bot->timeout_ms);
    fail(bot, &problem);
}

static void fail_by_line(ExecBot *bot, size_t size, const char *fault) {
    char quote[QUOTE_SIZE];
    text_sanitize(quote, sizeof quote, bot->output.text, size);
    Problem problem;
    problem_set(&problem, "the bot printed a line that %s: '%s'", fault, quote);
    fail(bot, &problem);
}

static void on_timeout(uv_timer_t *timer) {
    ExecBot *bot = timer->data;
    if (bot->is_stopping)
        kill_program(bot);
    else
        fail_without_answer(bot);
}

static void start_timer(ExecBot *bot, int ms) {
    uv_update_time(bot->timer.loop); /* the caller may have been thinking */
    uv_timer_start(&bot->timer, on_timeout, (uint64_t)ms, 0);
}

static void on_written(uv_write_t *write, int status) {
    (void)status; /* a program that cannot be written to gives no answer, which is reported */
    free(write->data);
    free(write);
}

/* Takes `line`. */
static void write_line(ExecBot *bot, char *line) {
    uv_write_t *write = allocate(sizeof *write);
    write->data = line;
    uv_buf_t buffer = uv_buf_init(line, (unsigned)strlen(line));
    int status = uv_write(write, (uv_stream_t *)&bot->pipes[INPUT], &buffer, 1, on_written);
    if (status != 0) on_written(write, status);
}

static void put_question(ExecBot *bot) {
    bot->wants_answer = true;
    bot->owes_stale_answer = bot->owes_answer;
    if (bot->owes_answer || !is_listening(bot)) return;
    bot->owes_answer = true;
    start_timer(bot, bot->timeout_ms);
    write_line(bot, exec_format_state(max_int(bot->version, EXEC_FIRST_VERSION), &bot->round,
                                      &bot->situation, bot->refusals > 0 ? &bot->answer : NULL));
}

static void take_answer(ExecBot *bot, const ExecAnswer *answer) {
    bot->owes_answer = false;
    uv_timer_stop(&bot->timer);
    if (!bot->version) bot->version = max_int(answer->version, EXEC_FIRST_VERSION);
    if (!bot->wants_answer) return;
    if (bot->owes_stale_answer || answer->version) {
        put_question(bot);
        return;
    }
    bot->answer = answer->placement;
    bot->host.placed(bot->host.context, bot->situation.pair_number, bot->answer);
}

static void take_line(void *context, size_t size) {
    ExecBot *bot = context;
    if (!is_listening(bot)) return;
    if (memchr(bot->output.text, '\0', size)) {
        fail_by_line(bot, size, "is not text");
        return;
    }
    bot->output.text[size] = '\0';
    const char *text = parse_trim(bot->output.text, " \t\r");
    if (!text[0]) return;
    Problem problem;
    ExecAnswer answer;
    if (!exec_parse_answer(text, &answer, &problem))
        fail_by_line(bot, strlen(bot->output.text), problem.text);
    else if (!bot->owes_answer || bot->pipes[INPUT].write_queue_size > 0)
        fail_by_line(bot, strlen(bot->output.text), "answers no state that it has read");
    else if (answer.version && bot->version)
        fail_by_line(bot, strlen(bot->output.text), "asks for a version, as only its first may");
    else
        take_answer(bot, &answer);
}

static void take_lines(ExecBot *bot) {
    if (!exec_lines_take(&bot->output, take_line, bot)) {
        Problem fault;
        problem_set(&fault, "is longer than %d bytes", EXEC_MAX_LINE_BYTES);
        fail_by_line(bot, bot->output.size, fault.text);
    }
    if (!is_listening(bot)) bot->output.size = 0;
}

static void on_allocate(uv_handle_t *handle, size_t suggested, uv_buf_t *buffer) {
    (void)suggested;
    ExecBot *bot = handle->data;
    *buffer = uv_buf_init(bot->output.text + bot->output.size,
                          (unsigned)(sizeof bot->output.text - bot->output.size));
}

/* An exit is reported only once the output has ended too, so that its last line is read first. */
static void on_read(uv_stream_t *stream, ssize_t size, const uv_buf_t *buffer) {
    (void)buffer;
    ExecBot *bot = stream->data;
    if (size >= 0) {
        bot->output.size += (size_t)size;
        take_lines(bot);
        return;
    }
    bot->has_hung_up = true;
    uv_read_stop(stream);
    if (bot->has_exited) fail_without_answer(bot);
}

static void on_exited(uv_process_t *process, int64_t status, int signal) {
    ExecBot *bot = process->data;
    bot->has_exited = true;
    bot->exit_status = (int)status;
    bot->exit_signal = signal;
    kill_program(bot);
    if (bot->is_stopping)
        close_all(bot);
    else if (bot->has_hung_up)
        fail_without_answer(bot);
}

/* Real pipes: libuv's own are sockets, which a program cannot open as /dev/stdin. */
static int open_pipe(ExecBot *bot, int which, int *far_end) {
    int ends[2];
    if (pipe(ends) != 0) return uv_translate_sys_error(errno);
    for (int i = 0; i < COUNT_OF(ends); i++) fcntl(ends[i], F_SETFD, FD_CLOEXEC);
    bool we_write = which != OUTPUT;
    *far_end = ends[!we_write];
    return uv_pipe_open(&bot->pipes[which], ends[we_write]);
}

static int spawn(ExecBot *bot, uv_loop_t *loop, const char *command, const int far_ends[PIPES]) {
    uv_stdio_container_t descriptors[] = {
        {UV_INHERIT_FD, {.fd = far_ends[INPUT]}},
        {UV_INHERIT_FD, {.fd = far_ends[OUTPUT]}},
        {UV_INHERIT_FD, {.fd = STDERR_FILENO}},
        {UV_INHERIT_FD, {.fd = far_ends[LIFELINE]}},
    };
    uv_process_options_t options = {
        .exit_cb = on_exited,
        .file = "/bin/sh",
        .args = (char *[]){"sh", "-c", LAUNCHER, "sh", (char *)command, NULL},
        .flags = UV_PROCESS_DETACHED,
        .stdio_count = COUNT_OF(descriptors),
        .stdio = descriptors,
    };
    return uv_spawn(loop, &bot->process, &options);
}

ExecBot *exec_bot_start(uv_loop_t *loop, const char *command, int timeout_ms,
                        const ExecBotHost *host, Problem *problem) {
    ExecBot *bot = allocate(sizeof *bot);
    bot->host = *host;
    bot->timeout_ms = timeout_ms;
    int status = 0, far_ends[PIPES] = {-1, -1, -1};
    for (int pipe = 0; pipe < PIPES; pipe++) {
        uv_pipe_init(loop, &bot->pipes[pipe], 0);
        bot->pipes[pipe].data = bot;
        if (status == 0) status = open_pipe(bot, pipe, &far_ends[pipe]);
    }
    uv_timer_init(loop, &bot->timer);
    if (status == 0)
        status = spawn(bot, loop, command, far_ends);
    else
        bot->closed_handles++; /* the process's, which only spawning opens */
    for (int pipe = 0; pipe < PIPES && far_ends[pipe] >= 0; pipe++) close(far_ends[pipe]);
    bot->timer.data = bot->process.data = bot;
    if (status != 0) {
        problem_set(problem, "cannot start the bot: %s", uv_strerror(status));
        close_all(bot);
        return NULL;
    }
    uv_read_start((uv_stream_t *)&bot->pipes[OUTPUT], on_allocate, on_read);
    return bot;
}

void exec_bot_begin_round(ExecBot *bot, ExecRound round) {
    bot->round = round;
}

void exec_bot_end_round(ExecBot *bot, const Result *result, int seat) {
    bot->wants_answer = false;
    if (bot->version > EXEC_FIRST_VERSION && is_listening(bot))
        write_line(bot, exec_format_round_end(result, seat));
}

static void ask_about(ExecBot *bot, const Situation *situation, int refusals) {
    bot->situation = *situation;
    bot->refusals = refusals;
    exec_round_see(&bot->round, situation);
    put_question(bot);
}

void exec_bot_ask(ExecBot *bot, const Situation *situation) {
    ask_about(bot, situation, 0);
}

bool exec_bot_refuse(ExecBot *bot, const Situation *situation) {
    if (bot->refusals == EXEC_MAX_REFUSALS) return false;
    ask_about(bot, situation, bot->refusals + 1);
    return true;
}

void exec_bot_stop(ExecBot *bot) {
    bot->is_stopping = true;
    if (bot->has_exited) {
        close_all(bot);
        return;
    }
    close_handle(&bot->pipes[INPUT]); /* the end of its input tells it to exit */
    start_timer(bot, EXIT_GRACE_MS);
}
