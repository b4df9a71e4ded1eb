/* What reaches a server other than from its clients: the admin socket's lines, a fleet's letters,
 * and tournaments that are read back. Each request is answered once, in well-formed rows. */
#include "server/admin/tournament_actions.h"
#include "server/cli/admin_listing.h"
#include "server/core/fleet/notes.h"
#include "server/host/relay.h"
#include "server/host/shared_events.h"
#include "tests/fuzz/text_database.h"
#include "tests/fuzz/world.h"

enum { OWN_EPOCH = 1, OTHER_EPOCHS = 2, MOST_STEPS = 100, MOST_JOURNALS = 4 };
enum { NOTE_HEAD_BYTES = 5, FEW_SLOTS = 64 };

/* A step's code is LINKS times one of these, plus the visitor or the other server that it is from.
 */
typedef enum {
    SEND_FRAME,
    WAIT,
    FINISH_JOBS,
    KEEP, /* some MessagePack for the next three, in a step of its own so that it can be edited */
    COMMAND, /* that, over the admin socket, with the payload's names */
    NOTE,    /* with that as its detail. The payload has its numbers, a byte each, and its key. */
    JOURNAL, /* with that as its plan */
    ADMIN_LINE,
    LETTER, /* its kind, then its body */
    ROSTER, /* a byte for each server */
    DEEDS,
} Deed;

typedef struct {
    World world;
    uv_loop_t loop;
    FleetMember member;
    Relay relay;
    TournamentDesk desk;
    Completion suspension;
    Bytes kept;
    int letters, journals, open_requests;
} Host;

typedef struct {
    Host *host;
    Buffer rows;
    bool is_relayed; /* so its rows are the other server's */
} Request;

/* The linker puts these in place of the link to the database. */
// NOLINTBEGIN(bugprone-reserved-identifier)
int32_t __wrap_link_epoch(UNUSED const FleetLink *link) {
    return OWN_EPOCH;
}

size_t __wrap_link_unsent_bytes(UNUSED FleetLink *link) {
    return 0;
}

bool __wrap_link_send(UNUSED FleetLink *link, UNUSED int32_t kind, UNUSED int32_t recipient,
                      Bytes body, UNUSED bool may_join) {
    REQUIRE(body.size > 0 && memchr(body.data, '\n', body.size));
    return body.size <= MAX_LETTER_BYTES;
}
// NOLINTEND(bugprone-reserved-identifier)

static void check_rows(Bytes rows) {
    char *text = copy_of(rows, 1), *rest = text;
    json_t *listing = json_object();
    admin_listing_start(listing);
    for (char *line; line = strsep(&rest, "\n"), rest;) {
        const char *fields[ADMIN_FIELDS];
        admin_split_line(line, fields);
        admin_listing_add(listing, fields);
        if (strcmp(fields[0], ADMIN_JSON) == 0)
            REQUIRE(json_array_append_new(json_object_get(listing, "rooms"),
                                          json_loads(fields[1], 0, NULL)) == 0);
        else
            for (int i = 0; i < ADMIN_FIELDS; i++) REQUIRE(is_printable(fields[i]));
    }
    REQUIRE(rows.size == 0 || rows.data[rows.size - 1] == '\n');
    json_decref(listing);
    free(text);
}

static void on_answered(void *context, const Problem *failure) {
    Request *request = context;
    request->host->open_requests--;
    if (!request->is_relayed) {
        REQUIRE(!failure || failure->text[0]);
        check_rows(buffer_bytes(&request->rows));
    }
    buffer_free(&request->rows);
    free(request);
}

static void ask(Host *host, Bytes text) {
    char *line = copy_of(text, 1);
    line[strcspn(line, "\n")] = '\0';
    bool is_for_tournament = is_tournament_request(line);
    Request *request = allocate(sizeof *request);
    request->host = host;
    request->is_relayed = is_for_tournament && tournament_relay_is_needed(host->desk.relay);
    host->open_requests++;
    Completion answered = {on_answered, request};
    Problem problem = {{0}};
    AdminOutcome outcome =
        is_for_tournament ? tournament_act(&host->desk, line, &request->rows, answered, &problem)
                          : admin_act(host->world.server, &host->suspension, line, &request->rows,
                                      answered, &problem);
    if (outcome != ADMIN_SAVING) on_answered(request, outcome == ADMIN_REFUSED ? &problem : NULL);
    free(line);
}

static void send_command(Host *host, Bytes names) {
    Buffer line = {0};
    buffer_printf(&line, ADMIN_TOURNAMENT "\tcommand\t");
    for (size_t i = 0; i < host->kept.size; i++) buffer_printf(&line, "%02x", host->kept.data[i]);
    buffer_append(&line, names.data, names.size);
    ask(host, buffer_bytes(&line));
    buffer_free(&line);
}

static void hear_letter(Host *host, int32_t sender, LetterKind kind, Bytes body) {
    Letter letter = {++host->letters, sender, OWN_EPOCH, kind, {copy_of(body, 0), body.size}};
    const LetterListener *listener = &host->member.listeners[kind];
    if (kind == LETTER_NEWS)
        membership_hear_news(host->world.server, sender, letter.body, host->world.now);
    else
        listener->hear(listener->context, &letter);
    free((void *)letter.body.data);
}

static Bytes payload_after(const Step *step, size_t skipped) {
    if (skipped > step->payload.size) skipped = step->payload.size;
    return (Bytes){step->payload.data + skipped, step->payload.size - skipped};
}

static void hear_note(Host *host, int32_t sender, const Step *step) {
    Note note = {.type = step_byte(step, 0) % NOTE_TYPES,
                 .kind = step_byte(step, 1) % LISTED_KINDS,
                 .slot = step_byte(step, 2) % FEW_SLOTS,
                 .flags = step_byte(step, 3) | step_byte(step, 4) % 2 * IS_COMPUTER,
                 .rank = step_byte(step, 4),
                 .detail = host->kept};
    Bytes key = payload_after(step, NOTE_HEAD_BYTES);
    text_sanitize(note.key, sizeof note.key, (const char *)key.data, key.size);
    Buffer news = {0};
    if (note.detail.size <= NOTE_DETAIL_BYTES) note_encode(&news, &note);
    hear_letter(host, sender, LETTER_NEWS, buffer_bytes(&news));
    buffer_free(&news);
}

/* Bit 0 of the first byte gives the tournaments away. In the others it leaves that server out. */
static void hear_roster(Host *host, const Step *step) {
    RosterRow rows[1 + OTHER_EPOCHS] = {{OWN_EPOCH, .has_tournaments = !(step_byte(step, 0) & 1)}};
    int count = 1;
    for (int i = 1; i <= OTHER_EPOCHS; i++)
        if (!(step_byte(step, (size_t)i) & 1))
            rows[count++] = (RosterRow){OWN_EPOCH + i, step_byte(step, (size_t)i) & 2,
                                        i == 1 && !rows[0].has_tournaments};
    membership_hear_roster(host->world.server, rows, count, host->world.now);
}

static void restore(void *server, const Journal *journal) {
    server_restore_tournament(server, journal);
}

static void read_journal(Host *host, Bytes rows) {
    char id[] = "cup0000a";
    if (host->journals == MOST_JOURNALS) return;
    id[strlen(id) - 1] = (char)('a' + host->journals++);
    load_tournament_from_text(id, host->kept, rows,
                              &(StoreLoader){host->world.server, .tournament = restore});
}

static void run_step(Host *host, const Step *step) {
    World *world = &host->world;
    int32_t sender = OWN_EPOCH + 1 + step->code % OTHER_EPOCHS;
    switch ((Deed)(step->code / LINKS % DEEDS)) {
    case SEND_FRAME: world_send_frame(world, &world->visitors[step->code % LINKS], step); break;
    case WAIT: world_wait_ticks(world, step); break;
    case FINISH_JOBS: world_finish_jobs(world, step_byte(step, 0) % 2); break;
    case KEEP: host->kept = step->payload; break;
    case COMMAND: send_command(host, step->payload); break;
    case NOTE: hear_note(host, sender, step); break;
    case JOURNAL: read_journal(host, step->payload); break;
    case ADMIN_LINE: ask(host, step->payload); break;
    case LETTER:
        hear_letter(host, sender, step_byte(step, 0) % LETTER_KINDS, payload_after(step, 1));
        break;
    default: hear_roster(host, step);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const Address INVITE = {.host = "own.example", .port = DEFAULT_PORT};
    Host host = {0};
    world_open(&host.world);
    host.world.may_hang_up_from = 0; /* a fleet sends clients on */
    Server *server = host.world.server;
    uv_loop_init(&host.loop);
    host.member = (FleetMember){.server = server, .link = (FleetLink *)&host};
    host.desk = (TournamentDesk){&host.loop, server, &INVITE, "", &host.relay.interface};
    membership_begin(server, OWN_EPOCH, &(ServerPlace){"own.example:7460"}, host.world.now);
    hear_roster(&host, &(Step){0});
    relay_open(&host.relay, &host.loop, &host.member);
    Network *network = network_create(&host.loop);
    Events *feed = events_create(network);
    SharedEvents *shared = shared_events_open(network, &host.member, feed);

    Step step;
    Bytes script = {data, size};
    for (int count = 0; count < MOST_STEPS && script_next(&script, &step); count++)
        run_step(&host, &step);

    if (host.suspension.call) host.suspension.call(host.suspension.context, NULL);
    relay_close(&host.relay);
    shared_events_close(shared);
    events_close(feed);
    network_close(network);
    uv_run(&host.loop, UV_RUN_DEFAULT);
    world_close(&host.world);
    REQUIRE(uv_loop_close(&host.loop) == 0);
    REQUIRE(host.open_requests == 0 && host.relay.open_answers == 0);
    return 0;
}
