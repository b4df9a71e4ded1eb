#include "server/core/queries.h"
#include "protocol/messages/paging.h"

#include <string.h>

#include "server/core/fleet/listings.h"
#include "server/core/lobby/challenges.h"
#include "server/core/outage.h"
#include "server/core/room/room_show.h"

enum { MAX_OPEN_QUESTIONS = 4 };
/* The burst is enough to ask for every part of the largest replay without a pause. */
static const Rate QUESTION_RATE = {.per_minute = 300, .burst = 150};

static int count_online(const Server *server) {
    return server->fleet ? listings_online(server->fleet) : player_table_online(&server->players);
}

static void list_rooms(Server *server, int page, Buffer *out) {
    Fleet *fleet = server->fleet;
    PageSpan span = page_nearest(server_listed_rooms(server), page);
    RoomList list = {.page = span.page,
                     .pages = span.pages,
                     .online = count_online(server),
                     .queued = fleet ? fleet->directory.queued_count : server->lobby.queue.count};
    for (int index = span.first; list.count < span.count; index++) {
        RoomListing *listing = &list.rooms[list.count++];
        if (fleet)
            listings_list_room(fleet, index, listing);
        else
            room_describe_for_list(room_table_listed(&server->rooms, index), listing);
    }
    encode_rooms(out, &list);
}

static void list_players(Server *server, const Player *asker, int page, Buffer *out) {
    if (server->fleet)
        listings_list_lobby(server->fleet, asker, page, out);
    else
        challenges_list_players(&server->lobby, asker, page, out);
}

static int32_t list_buckets(const Histogram *lateness, LatenessBucket *out) {
    int32_t count = 0;
    for (int bucket = 0; bucket < HISTOGRAM_BUCKETS; bucket++)
        if (lateness->counts[bucket] > 0)
            out[count++] = (LatenessBucket){(int32_t)histogram_bucket_limit(bucket),
                                            (int32_t)(lateness->counts[bucket] & INT32_MAX)};
    return count;
}

static void give_stats(Server *server, Buffer *out) {
    Stats stats = {.online = player_table_online(&server->players),
                   .rooms = server->rooms.slots.count};
    const ServerMetrics *metrics = &server->context.metrics;
    stats.bucket_count = list_buckets(&metrics->tick_lateness_us, stats.lateness);
    stats.own_count = list_buckets(&metrics->own_lateness_us, stats.own_lateness);
    stats.machine_count = list_buckets(&metrics->machine_lateness_us, stats.machine_lateness);
    encode_stats(out, &stats);
}

static void take_answer(void *context, const Job *job) {
    Server *server = context;
    Player *player = slots_get(&server->players.slots, job->owner);
    if (!player) return;
    player->open_questions--;
    MessageType asked = job->kind == JOB_READ_REPLAY    ? MESSAGE_ASK_REPLAY
                        : job->kind == JOB_READ_HISTORY ? MESSAGE_ASK_HISTORY
                        : job->kind == JOB_READ_CAREER  ? MESSAGE_ASK_CAREER
                        : job->kind == JOB_READ_SET     ? MESSAGE_ASK_SET
                                                        : MESSAGE_ASK_LEADERS;
    if (job->status != JOB_DONE) {
        Denial denial;
        (void)(job->status == JOB_NOT_FOUND
                   ? DENY(&denial, ERROR_NO_SUCH_REPLAY, "The server has no replay of that round.")
                   : DENY(&denial, ERROR_STORAGE, "The server could not read its records."));
        channel_refuse(player->channel, asked, &denial);
        return;
    }
    Buffer *out = channel_table_out(&server->channels, player->channel);
    if (asked == MESSAGE_ASK_LEADERS) encode_leaders(out, &job->leaders);
    if (asked == MESSAGE_ASK_HISTORY) encode_history(out, &job->history);
    if (asked == MESSAGE_ASK_CAREER) encode_career(out, &job->career);
    if (asked == MESSAGE_ASK_SET) encode_history(out, &job->set_rounds.history);
    if (asked != MESSAGE_ASK_REPLAY) return;
    ReplayPart part = job->part;
    part.bytes = buffer_bytes(&job->bytes);
    encode_replay_part(out, &part);
    TEXT_COPY(player->next_part.round_id, part.round_id);
    player->next_part.offset = part.offset + (int32_t)part.bytes.size;
}

static Job *new_job(Server *server, const Player *player, JobKind kind) {
    Job *job = context_new_job(&server->context, kind, player->id);
    job->done = take_answer;
    job->context = server;
    return job;
}

/* The asker's own, if none is given. NULL for one that no player can have. */
static const char *name_asked(const Player *player, const char *asked, Denial *denial) {
    const char *name = asked[0] ? asked : player->name;
    if (text_check_name(name, NAME_COLUMNS, NULL)) return name;
    (void)DENY(denial, ERROR_BAD_NAME, "No player can have that name.");
    return NULL;
}

static Job *career_job(Server *server, const Player *player, const char *asked, Denial *denial) {
    const char *name = name_asked(player, asked, denial);
    if (!name) return NULL;
    Job *job = new_job(server, player, JOB_READ_CAREER);
    TEXT_COPY(job->career.name, name);
    return job;
}

static Job *history_job(Server *server, const Player *player, const char *asked, Denial *denial) {
    const char *name = name_asked(player, asked, denial);
    if (!name) return NULL;
    char skeleton[SKELETON_SIZE];
    text_skeleton(name, skeleton);
    const Account *account = accounts_find(&server->accounts, skeleton);
    Job *job = new_job(server, player, JOB_READ_HISTORY);
    job->claimed = account && account->has_secret;
    TEXT_COPY(job->history.name, job->claimed ? account->name : name);
    return job;
}

static Job *replay_job(Server *server, const Player *player, const AskReplay *ask, Denial *denial) {
    /* Any part that is not the next of a download under way begins another. */
    bool continues = ask->offset > 0 && ask->offset == player->next_part.offset &&
                     strcmp(ask->round_id, player->next_part.round_id) == 0;
    if (!continues && !gate_spend(&server->channels.gate, &player->channel->pass, QUOTA_DOWNLOAD)) {
        (void)DENY(denial, ERROR_TOO_FAST, "Your address has fetched many replays. Wait a minute.");
        return NULL;
    }
    Job *job = new_job(server, player, JOB_READ_REPLAY);
    TEXT_COPY(job->part.round_id, ask->round_id);
    job->part.offset = ask->offset;
    return job;
}

static bool ask_store(Server *server, Player *player, const Message *message, Denial *denial) {
    if (player->open_questions >= MAX_OPEN_QUESTIONS)
        return DENY(denial, ERROR_TOO_FAST, "Wait for the answers to what you have asked.");
    if (!outage_allows(server, "Records cannot be read", denial)) return false;
    if (server->context.open_reads >= MAX_OPEN_READS)
        return DENY(denial, ERROR_STORAGE, "The server's disk is busy. Try again soon.");
    Job *job;
    if (message->type == MESSAGE_ASK_HISTORY) {
        job = history_job(server, player, message->ask_history.name, denial);
    } else if (message->type == MESSAGE_ASK_CAREER) {
        job = career_job(server, player, message->ask_career.name, denial);
    } else if (message->type == MESSAGE_ASK_SET) {
        job = new_job(server, player, JOB_READ_SET);
        job->set_rounds.asked = message->ask_set;
    } else if (message->type == MESSAGE_ASK_REPLAY) {
        job = replay_job(server, player, &message->ask_replay, denial);
        player->next_part.offset = 0;
    } else {
        job = new_job(server, player, JOB_READ_LEADERS);
        job->leaders.page = message->ask_leaders.page;
    }
    if (!job) return false;
    player->open_questions++;
    context_submit(&server->context, job);
    return true;
}

bool queries_ask(Server *server, Player *player, const Message *message, Denial *denial) {
    if (!bucket_take(&player->question_rate, QUESTION_RATE, 1, server->context.now))
        return DENY(denial, ERROR_TOO_FAST, "You are asking too often. Wait a moment.");
    switch (message->type) {
    case MESSAGE_ASK_ROOMS:
        list_rooms(server, message->ask_rooms.page, channel_out(player->channel));
        return true;
    case MESSAGE_ASK_PLAYERS:
        list_players(server, player, message->ask_players.page, channel_out(player->channel));
        return true;
    case MESSAGE_ASK_STATS: give_stats(server, channel_out(player->channel)); return true;
    case MESSAGE_RESYNC:
        if (player->room) room_show_all(player->room, player);
        return true;
    default: return ask_store(server, player, message, denial);
    }
}
