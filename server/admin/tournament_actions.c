#include "server/admin/tournament_actions.h"

#include <sodium.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/address_text.h"
#include "common/base/parse.h"
#include "protocol/codec/unpack.h"
#include "protocol/messages/message.h"
#include "server/admin/wire.h"
#include "server/json/tournament_document.h"
#include "server/json/tournament_json.h"
#include "server/json/values.h"

enum { COMMAND_BYTES = 2048, COMMAND_VALUES = 256, LAST_PAGE = 1000000 };

_Static_assert(2 * COMMAND_BYTES + (MAX_ENTRANTS + 1) * NAME_SIZE < ADMIN_REQUEST_BYTES,
               "a whole list of entrants fits a request");

/* A request whose answer comes later. */
typedef struct {
    const TournamentDesk *desk;
    Buffer *rows;
    Completion answered;
} Pending;

void tournament_request_write(Buffer *out, const TournamentCommand *command,
                              const PlayerName *names, int count) {
    Buffer packed = {0};
    msgpack_packer packer = packer_for(&packed);
    schema_pack(&packer, &COMMAND_MESSAGE, command, PACK_ALL);
    char hex[2 * COMMAND_BYTES + 1];
    buffer_printf(out, ADMIN_TOURNAMENT "\tcommand\t%s",
                  sodium_bin2hex(hex, sizeof hex, packed.data, packed.size));
    for (int i = 0; i < count; i++) buffer_printf(out, "\t%s", names[i].name);
    buffer_printf(out, "\n");
    buffer_free(&packed);
}

static bool read_command(const char *hex, TournamentCommand *command, Problem *problem) {
    uint8_t packed[COMMAND_BYTES];
    size_t size;
    if (!hex || sodium_hex2bin(packed, sizeof packed, hex, strlen(hex), NULL, &size, NULL) != 0)
        return problem_set(problem, "the request is malformed");
    Unpacker unpacker;
    unpacker_init(&unpacker, COMMAND_VALUES);
    msgpack_object value;
    bool is_read = unpacker_parse(&unpacker, (Bytes){packed, size}, &value, problem) &&
                   schema_read(&COMMAND_MESSAGE, &value, command, READ_STRICTLY, problem);
    unpacker_free(&unpacker);
    return is_read;
}

static json_t *link_json(const TournamentDesk *desk, TournamentPage page, const char *tournament,
                         const char *pass) {
    char link[INVITE_SIZE];
    address_format_tournament_link(desk->link_base, page, tournament, pass, link);
    return text_or_null(link);
}

static json_t *passes_json(const TournamentDesk *desk, const CommandResult *result) {
    json_t *entrants = json_array();
    for (int i = 0; i < result->pass_count; i++) {
        const PassRow *row = &result->passes[i];
        Address address = *desk->invite;
        TEXT_COPY(address.room, row->pass);
        char invite[INVITE_SIZE];
        address_format_invite(&address, invite);
        json_array_append_new(entrants, json_pack("{ss si ss so}", "name", row->name, "seed",
                                                  row->seed, "invite", invite, "link",
                                                  link_json(desk, PAGE_TOURNAMENT,
                                                            result->done.tournament, row->pass)));
    }
    return entrants;
}

static json_t *result_json(const TournamentDesk *desk, const CommandResult *result) {
    const CommandDone *done = &result->done;
    json_t *object =
        json_pack("{sb ss sb}", "ok", true, "command", verb_word(done->verb), "saved", done->saved);
    if (done->tournament[0]) {
        json_object_set_new(object, "tournament_id", json_string(done->tournament));
        json_object_set_new(object, "link", link_json(desk, PAGE_TOURNAMENT, done->tournament, ""));
    }
    if (done->verb == VERB_ORGANISER)
        json_object_set_new(object, "organiser_link",
                            link_json(desk, PAGE_ORGANISER, "", done->pass));
    else if (done->pass[0])
        json_object_set_new(object, "referee_link",
                            link_json(desk, PAGE_REFEREE, done->tournament, done->pass));
    if (result->pass_count > 0 || done->verb == VERB_CREATE)
        json_object_set_new(object, "entrants", passes_json(desk, result));
    if (done->verb != VERB_REOPEN) return object;
    json_t *undone = json_array();
    for (int i = 0; i < done->undone_count; i++)
        json_array_append_new(undone, json_string(done->undone[i].label));
    json_object_update_new(object, json_pack("{sb so si}", "dry_run", done->dry_run, "undone",
                                             undone, "undone_total", done->undone_total));
    return object;
}

static Pending *pending_copy(const Pending *pending) {
    return memcpy(allocate(sizeof *pending), pending, sizeof *pending);
}

static void finish(Pending *pending) {
    pending->answered.call(pending->answered.context, NULL);
    free(pending);
}

static void put_json_row(Buffer *rows, json_t *object) {
    buffer_printf(rows, ADMIN_JSON "\t");
    append_json_line(rows, object);
}

static void on_result(void *context, const CommandResult *result) {
    Pending *pending = context;
    put_json_row(pending->rows, result_json(pending->desk, result));
    finish(pending);
}

static void on_written(void *context, Bytes document) {
    Pending *pending = context;
    buffer_printf(pending->rows, ADMIN_JSON "\t");
    buffer_append(pending->rows, document.data, document.size);
    finish(pending);
}

static bool start_command(const Pending *request, char *fields, Problem *problem) {
    TournamentCommand command = {0};
    if (!read_command(strsep(&fields, "\t"), &command, problem)) return false;
    PlayerName names[MAX_ENTRANTS];
    int count = 0;
    for (; fields; count++) {
        const char *name = strsep(&fields, "\t");
        if (count == MAX_ENTRANTS || strlen(name) >= NAME_SIZE)
            return problem_set(problem, "the request has too many names, or too long a name");
        TEXT_COPY(names[count].name, name);
    }
    Pending *pending = pending_copy(request);
    if (tournaments_command(request->desk->server, &command, (EntrantNames){names, count},
                            (CommandAnswer){on_result, pending}, problem))
        return true;
    free(pending);
    return false;
}

static bool start_document(const Pending *request, const char *what, const char *id, int page,
                           Problem *problem) {
    DocumentOrder order = {.page = page, .written = on_written};
    if (strcmp(what, "standings") == 0)
        order.kind = DOCUMENT_STANDINGS;
    else if (strcmp(what, "log") == 0)
        order.kind = DOCUMENT_LOG;
    else if (strcmp(what, "show") != 0)
        return problem_set(problem, "the running server does not know this command");
    const Tournament *tournament = tournaments_find(request->desk->server, id);
    if (!tournament)
        return problem_set(problem, "There is no tournament '%s'.", text_quotable(id).text);
    order.context = pending_copy(request);
    tournament_document_start(request->desk->loop, tournament, order);
    return true;
}

bool is_tournament_request(const char *line) {
    return strncmp(line, ADMIN_TOURNAMENT "\t", sizeof ADMIN_TOURNAMENT) == 0;
}

static void on_relayed(void *context, RelayOutcome outcome, Bytes answer) {
    Pending *pending = context;
    Problem failure;
    if (outcome == RELAY_ANSWERED)
        buffer_append(pending->rows, answer.data, answer.size);
    else
        text_sanitize(failure.text, sizeof failure.text, (const char *)answer.data, answer.size);
    pending->answered.call(pending->answered.context, outcome == RELAY_ANSWERED ? NULL : &failure);
    free(pending);
}

/* The question is this server's invite and link, since the host chose it, and then the request. */
static void pass_on(const Pending *request, const char *line) {
    static const char COMMAND[] = ADMIN_TOURNAMENT "\tcommand\t";
    const TournamentDesk *desk = request->desk;
    char invite[INVITE_SIZE];
    address_format_invite(desk->invite, invite);
    Buffer question = {0};
    buffer_printf(&question, "%s\t%s\t%s", invite, desk->link_base, line);
    desk->relay->ask(desk->relay->context,
                     strncmp(line, COMMAND, strlen(COMMAND)) == 0 ? RELAY_COMMAND : RELAY_QUERY,
                     (const char *)question.data, (RelayReply){on_relayed, pending_copy(request)});
    buffer_free(&question);
}

AdminOutcome tournament_act(const TournamentDesk *desk, char *line, Buffer *rows,
                            Completion answered, Problem *problem) {
    const Pending request = {desk, rows, answered};
    if (tournament_relay_is_needed(desk->relay)) {
        pass_on(&request, line);
        return ADMIN_SAVING;
    }
    char *rest = line + sizeof ADMIN_TOURNAMENT;
    const char *what = strsep(&rest, "\t");
    if (strcmp(what, "command") == 0)
        return start_command(&request, rest, problem) ? ADMIN_SAVING : ADMIN_REFUSED;

    enum { ID, PAGE };
    const char *fields[ADMIN_FIELDS];
    admin_split_line(rest, fields);
    int page;
    if (!parse_int("the page", fields[PAGE], 1, LAST_PAGE, &page, problem)) return ADMIN_REFUSED;
    if (strcmp(what, "list") != 0)
        return start_document(&request, what, fields[ID], page - 1, problem) ? ADMIN_SAVING
                                                                             : ADMIN_REFUSED;
    put_json_row(rows, tournament_list_json(desk->server, page - 1));
    return ADMIN_DONE;
}

/* A request that another server has passed on. */
typedef struct {
    TournamentDesk desk;
    Address invite;
    char link_base[INVITE_SIZE];
    Buffer rows;
    RelayReply reply;
} Errand;

static void end_errand(void *context, const Problem *failure) {
    Errand *errand = context;
    if (failure)
        relay_reply_text(errand->reply, RELAY_REFUSED, failure->text);
    else
        errand->reply.call(errand->reply.context, RELAY_ANSWERED, buffer_bytes(&errand->rows));
    buffer_free(&errand->rows);
    free(errand);
}

void tournament_act_for_other(uv_loop_t *loop, Server *server, char *question, RelayReply reply) {
    Errand *errand = allocate(sizeof *errand);
    errand->desk = (TournamentDesk){loop, server, &errand->invite, errand->link_base, NULL};
    errand->reply = reply;
    const char *invite = strsep(&question, "\t"), *link_base = strsep(&question, "\t");
    Problem problem = {"the request is malformed"};
    AdminOutcome outcome = ADMIN_REFUSED;
    if (question && is_tournament_request(question) &&
        address_parse(invite, &errand->invite, &problem)) {
        TEXT_COPY(errand->link_base, link_base);
        outcome = tournament_act(&errand->desk, question, &errand->rows,
                                 (Completion){end_errand, errand}, &problem);
    }
    if (outcome != ADMIN_SAVING) end_errand(errand, outcome == ADMIN_REFUSED ? &problem : NULL);
}
