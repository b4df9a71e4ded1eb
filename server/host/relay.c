#include "server/host/relay.h"

#include <inttypes.h>
#include <stdlib.h>

#include "common/io/ticker.h"
#include "server/admin/tournament_actions.h"
#include "server/admin/wire.h"
#include "server/web/api/relayed_reads.h"

/* A letter is a line of fields with tabs between, and then the question or the answer. A later
 * release may add fields. */
enum { FIELD_NUMBER, FIELD_TOPIC, FIELD_TICKET, FIELD_KEY };
enum { FIELD_OUTCOME = FIELD_TOPIC }; /* in an answer */

static const Micros TICKET_TIME = (RELAY_SECONDS - 1) * SECOND;

#define BUSY "The server that runs the tournaments is busy. Try again soon."
#define TOO_SLOW "The server that runs the tournaments did not answer in time. Try again soon."

typedef struct {
    Relay *relay;
    ListNode node;
    int64_t number;
    int32_t epoch;
    RelayTopic topic;
    Micros ticket; /* 0 until it has come */
    Buffer text;
    RelayReply reply;
    uv_timer_t deadline;
} Question;

/* Another server's question. */
typedef struct {
    Relay *relay;
    int32_t epoch;
    int64_t number;
    bool is_sealed;
    uint8_t key[crypto_box_PUBLICKEYBYTES];
} Asker;

/* `fields` and the result are in `copy`, and end with a NUL. */
static Bytes read_letter(const Letter *letter, Buffer *copy, const char *fields[ADMIN_FIELDS]) {
    buffer_append(copy, letter->body.data, letter->body.size);
    buffer_append(copy, "", 1);
    char *rest = (char *)copy->data;
    admin_split_line(strsep(&rest, "\n"), fields);
    size_t start = rest ? (size_t)(rest - (char *)copy->data) : letter->body.size;
    return (Bytes){copy->data + start, letter->body.size - start};
}

static int64_t number_in(const char *field) {
    return strtoll(field, NULL, 10);
}

static void free_question(uv_handle_t *deadline) {
    free(OWNER_OF(deadline, Question, deadline));
}

static void end_question(Question *question) {
    question->relay->question_count--;
    list_remove(&question->node);
    buffer_free(&question->text);
    uv_close((uv_handle_t *)&question->deadline, free_question);
}

static void fail_question(Question *question, const char *cause) {
    relay_reply_text(question->reply, RELAY_FAILED, cause);
    end_question(question);
}

static void give_up(uv_timer_t *deadline) {
    Question *question = OWNER_OF(deadline, Question, deadline);
    fail_question(question, question->ticket
                                ? "The server that runs the tournaments did not answer, "
                                  "and may or may not have acted."
                                : TOO_SLOW);
}

static void send_question(Question *question) {
    Relay *relay = question->relay;
    char key[2 * sizeof relay->public_key + 1];
    sodium_bin2hex(key, sizeof key, relay->public_key, sizeof relay->public_key);
    bool wants_ticket = question->topic == RELAY_COMMAND && !question->ticket;
    Buffer letter = {0};
    buffer_printf(&letter, "%" PRId64 "\t%d\t%" PRId64 "\t%s\n%s", question->number,
                  (int)question->topic, question->ticket, key,
                  wants_ticket ? "" : (const char *)question->text.data);
    uv_update_time(relay->loop);
    uv_timer_start(&question->deadline, give_up, RELAY_SECONDS * SECOND / MILLISECOND, 0);
    if (!member_send(relay->member, LETTER_QUESTION, question->epoch, buffer_bytes(&letter)))
        fail_question(question, "The database is too far behind. Try again soon.");
    buffer_free(&letter);
}

static bool is_needed(void *context) {
    const FleetMember *member = ((Relay *)context)->member;
    return !member->link || membership_tournament_epoch(member->server) != member_epoch(member);
}

/* Why nothing can be asked now, or NULL. */
static const char *obstacle(const Relay *relay) {
    const FleetMember *member = relay->member;
    if (!member->link) return "This server is stopping. Try another.";
    if (member->is_in_trouble || !membership_is_in_touch(member->server))
        return "The database is not answering, so the server that runs the tournaments cannot be "
               "reached from this one.";
    if (membership_tournament_epoch(member->server) == 0)
        return "The tournaments are moving to another server. Try again soon.";
    return relay->question_count == MOST_OPEN_QUESTIONS ? BUSY : NULL;
}

static void ask(void *context, RelayTopic topic, const char *text, RelayReply reply) {
    Relay *relay = context;
    const char *cause = obstacle(relay);
    if (cause) {
        relay_reply_text(reply, RELAY_FAILED, cause);
        return;
    }
    Question *question = allocate(sizeof *question);
    *question = (Question){.relay = relay,
                           .number = ++relay->last_number,
                           .epoch = membership_tournament_epoch(relay->member->server),
                           .topic = topic,
                           .reply = reply};
    buffer_printf(&question->text, "%s", text);
    uv_timer_init(relay->loop, &question->deadline);
    list_append(&relay->questions, &question->node);
    relay->question_count++;
    send_question(question);
}

static void take_answer(Question *question, int64_t outcome, Bytes answer) {
    const Relay *relay = question->relay;
    Buffer opened = {0};
    if (question->topic == RELAY_COMMAND && outcome == RELAY_ANSWERED) {
        buffer_reserve(&opened, answer.size + 1);
        if (crypto_box_seal_open(opened.data, answer.data, answer.size, relay->public_key,
                                 relay->secret_key) != 0) {
            buffer_free(&opened);
            give_up(&question->deadline);
            return;
        }
        answer = (Bytes){opened.data, answer.size - crypto_box_SEALBYTES};
    }
    bool is_known = outcome == RELAY_ANSWERED || outcome == RELAY_REFUSED;
    question->reply.call(question->reply.context, is_known ? (RelayOutcome)outcome : RELAY_FAILED,
                         answer);
    buffer_free(&opened);
    end_question(question);
}

static void hear_answer(void *context, const Letter *letter) {
    Buffer copy = {0};
    const char *fields[ADMIN_FIELDS];
    Bytes answer = read_letter(letter, &copy, fields);
    LIST_EACH(node, &((Relay *)context)->questions) {
        Question *question = OWNER_OF(node, Question, node);
        if (question->number != number_in(fields[FIELD_NUMBER])) continue;
        if (question->ticket || !fields[FIELD_TICKET][0]) {
            take_answer(question, number_in(fields[FIELD_OUTCOME]), answer);
        } else {
            question->ticket = number_in(fields[FIELD_TICKET]);
            send_question(question);
        }
        break;
    }
    buffer_free(&copy);
}

static void append_sealed(Buffer *out, Bytes text, const uint8_t *key) {
    buffer_reserve(out, out->size + text.size + crypto_box_SEALBYTES);
    if (crypto_box_seal(out->data + out->size, text.data, text.size, key) == 0)
        out->size += text.size + crypto_box_SEALBYTES;
}

static bool send_answer(const Asker *asker, RelayOutcome outcome, Bytes answer) {
    FleetMember *member = asker->relay->member;
    Buffer letter = {0};
    buffer_printf(&letter, "%" PRId64 "\t%d\n", asker->number, (int)outcome);
    if (asker->is_sealed && outcome == RELAY_ANSWERED)
        append_sealed(&letter, answer, asker->key);
    else
        buffer_append(&letter, answer.data, answer.size);
    bool is_sent =
        member->link && member_send(member, LETTER_ANSWER, asker->epoch, buffer_bytes(&letter));
    buffer_free(&letter);
    return is_sent;
}

static void on_reply(void *context, RelayOutcome outcome, Bytes answer) {
    static const char TOO_LARGE[] =
        "That is too large to pass on. Ask the server that runs the tournaments.";
    Asker *asker = context;
    if (!send_answer(asker, outcome, answer) && !asker->is_sealed)
        send_answer(asker, RELAY_FAILED, (Bytes){(const uint8_t *)TOO_LARGE, strlen(TOO_LARGE)});
    asker->relay->open_answers--;
    free(asker);
}

static void send_ticket(Relay *relay, const Letter *letter, int64_t number) {
    Buffer answer = {0};
    buffer_printf(&answer, "%" PRId64 "\t%d\t%" PRId64 "\n", number, RELAY_ANSWERED, clock_now());
    member_send(relay->member, LETTER_ANSWER, letter->sender, buffer_bytes(&answer));
    buffer_free(&answer);
}

static void serve(Relay *relay, int32_t epoch, const char *const *fields, char *text) {
    Asker *asker = allocate(sizeof *asker);
    int64_t topic = number_in(fields[FIELD_TOPIC]);
    *asker =
        (Asker){relay, epoch, number_in(fields[FIELD_NUMBER]), .is_sealed = topic == RELAY_COMMAND};
    sodium_hex2bin(asker->key, sizeof asker->key, fields[FIELD_KEY], strlen(fields[FIELD_KEY]),
                   NULL, NULL, NULL);
    RelayReply reply = {on_reply, asker};
    Server *server = relay->member->server;
    if (++relay->open_answers > MOST_OPEN_QUESTIONS || is_needed(relay) ||
        link_unsent_bytes(relay->member->link) > MAX_LETTER_BYTES)
        relay_reply_text(reply, RELAY_FAILED, BUSY);
    else if (topic == RELAY_COMMAND && number_in(fields[FIELD_TICKET]) < clock_now() - TICKET_TIME)
        relay_reply_text(reply, RELAY_FAILED, TOO_SLOW);
    else if (topic == RELAY_COMMAND || topic == RELAY_QUERY)
        tournament_act_for_other(relay->loop, server, text, reply);
    else if (topic == RELAY_ROUTE)
        relayed_reads_serve(relay->loop, server, text, reply);
    else
        relay_reply_text(reply, RELAY_FAILED, RELAY_NOT_UNDERSTOOD);
}

static void hear_question(void *relay, const Letter *letter) {
    Buffer copy = {0};
    const char *fields[ADMIN_FIELDS];
    Bytes text = read_letter(letter, &copy, fields);
    if (number_in(fields[FIELD_TOPIC]) == RELAY_COMMAND && number_in(fields[FIELD_TICKET]) == 0)
        send_ticket(relay, letter, number_in(fields[FIELD_NUMBER]));
    else
        serve(relay, letter->sender, fields, (char *)copy.data + (text.data - copy.data));
    buffer_free(&copy);
}

void relay_open(Relay *relay, uv_loop_t *loop, FleetMember *member) {
    *relay = (Relay){.interface = {relay, is_needed, ask}, .loop = loop, .member = member};
    list_init(&relay->questions);
    crypto_box_keypair(relay->public_key, relay->secret_key);
    member_listen(member, LETTER_QUESTION, &(LetterListener){relay, .hear = hear_question});
    member_listen(member, LETTER_ANSWER, &(LetterListener){relay, .hear = hear_answer});
}

void relay_close(Relay *relay) {
    LIST_EACH(node, &relay->questions) give_up(&OWNER_OF(node, Question, node)->deadline);
}
