#include "server/core/link/channel.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/prefetch.h"
#include "server/core/link/downgrade.h"

enum {
    PING_BYTES = 4096,
    BEHIND_BYTES = 32 * 1024,
    LAST_WORD_BYTES = 512, /* of the backlog, kept for a ping and the closing error */
    BATCH_WRITES = 8,
    FIRST_QUESTIONS = 8,
    BURST_SECONDS = 4,
};

/* How long an answer about the time may wait to share a write. A client sets its clock by its first
 * few, and the first release's was promised the shorter wait for all. */
static const Micros HOLDS[HOLD_SPANS] = {200 * MILLISECOND, 800 * MILLISECOND};

void channel_table_init(ChannelTable *channels, Context *context) {
    *channels = (ChannelTable){.context = context};
    gate_init(&channels->gate, context);
    for (int urgency = 0; urgency < URGENCY_COUNT; urgency++) {
        list_init(&channels->unsent[urgency]);
        list_init(&channels->due[urgency]);
    }
    for (int span = 0; span < HOLD_SPANS; span++) list_init(&channels->holding[span]);
    list_init(&channels->broadcasts);
    list_init(&channels->closing);
    list_init(&channels->waiting);
}

void channel_table_free(ChannelTable *channels) {
    gate_free(&channels->gate);
    slots_free(&channels->slots);
    buffer_pool_free(&channels->buffers);
    buffer_free(&channels->discard);
}

static void move_to(Channel *channel, ListNode *list) {
    list_remove(&channel->node);
    list_append(list, &channel->node);
    channel->holding = false;
}

static void queue_for_writing(Channel *channel, ListNode *list) {
    prefetch(channel->host_link, LINK_BYTES);
    move_to(channel, list);
}

/* Its buffer, with all that its broadcast has said so far. */
static Buffer *open_out(Channel *channel) {
    if (!channel->out.data) channel->out = buffer_pool_take(&channel->channels->buffers);
    if (broadcast_owes(&channel->subscription))
        broadcast_take(&channel->subscription, channel->behind ? TRACK_ESSENTIAL : TRACK_ALL,
                       &channel->out);
    return &channel->out;
}

Buffer *channel_table_out(ChannelTable *channels, Channel *channel) {
    if (!channel || channel->closing) {
        channels->discard.size = 0;
        return &channels->discard;
    }
    if (channel->holding || !node_is_listed(&channel->node))
        queue_for_writing(channel, &channels->unsent[channel->urgency]);
    return open_out(channel);
}

void channel_send_later(Channel *channel, Bytes frames) {
    if (!channel->closing) buffer_append(open_out(channel), frames.data, frames.size);
}

void channel_set_urgency(Channel *channel, Urgency urgency) {
    bool is_queued = node_is_listed(&channel->node) && !channel->holding && !channel->closing;
    if (is_queued && urgency == URGENCY_SEATED)
        move_to(channel, &channel->channels->unsent[urgency]);
    channel->urgency = urgency;
}

static void take_broadcast(Channel *channel) {
    if (broadcast_owes(&channel->subscription)) channel_out(channel);
}

void channel_unsubscribe(Channel *channel) {
    take_broadcast(channel);
    broadcast_leave(&channel->subscription);
}

void channel_subscribe(Channel *channel, Broadcast *broadcast) {
    if (!channel) return;
    channel_unsubscribe(channel);
    if (!channel->closing) broadcast_join(broadcast, &channel->subscription);
}

void channel_table_broadcast(ChannelTable *channels, Broadcast *broadcast, Bytes all,
                             Bytes essential) {
    broadcast_add(broadcast, all, essential);
    if (!node_is_listed(&broadcast->node)) list_append(&channels->broadcasts, &broadcast->node);
}

static void encode_refusal(Context *context, Buffer *out, ErrorCode code, const char *text,
                           MessageType about, bool fatal) {
    Refusal refusal = {.fatal = fatal, .about = (int32_t)about};
    TEXT_COPY(refusal.code, error_code_text(code));
    text_sanitize(refusal.text, sizeof refusal.text, text, strlen(text));
    encode_error(out, &refusal);
    context->metrics.refusals[code]++;
}

void channel_refuse(Channel *channel, MessageType about, const Denial *denial) {
    if (!channel) return;
    encode_refusal(channel->channels->context, channel_out(channel), denial->code,
                   denial->problem.text, about, false);
}

static void write_out(Context *context, void *host_link, const Buffer *out) {
    for (size_t at = 0; at < out->size; at += frame_size(out->data + at))
        context->metrics.messages_out++;
    context->metrics.writes_out++;
    context->metrics.bytes_out += out->size;
    context->host.send(context->host.context, host_link, buffer_bytes(out));
}

static void log_refusal(Context *context, const Peer *peer, ErrorCode code) {
    CORE_LOG(context, LEVEL_INFO, "connection_closed", TEXT_DETAIL("address", peer->address),
             TEXT_DETAIL("cause", error_code_text(code)));
}

/* A newcomer may hold a seat's token, so whoever has waited longest without showing one makes way.
 */
static void make_room_to_wait(ChannelTable *channels, const Pass *newcomer) {
    bool within_address = gate_address_has_too_many_waiting(newcomer);
    if (!within_address && !gate_has_too_many_waiting(&channels->gate)) return;
    LIST_EACH(node, &channels->waiting) {
        Channel *oldest = OWNER_OF(node, Channel, waiting_node);
        if (oldest->closing || (within_address && oldest->pass.network != newcomer->network))
            continue;
        channel_close(oldest, oldest->pass.objection, gate_objection_text(&oldest->pass));
        return;
    }
}

Channel *channel_open(ChannelTable *channels, void *host_link, const Peer *peer) {
    Context *context = channels->context;
    Pass pass;
    if (!gate_enter(&channels->gate, peer, &pass)) {
        Buffer *out = context_scratch(context);
        encode_refusal(context, out, pass.objection, gate_objection_text(&pass), MESSAGE_NONE,
                       true);
        log_refusal(context, peer, pass.objection);
        write_out(context, host_link, out);
        context->host.close(context->host.context, host_link);
        return NULL;
    }
    Channel *channel = allocate(sizeof *channel);
    *channel = (Channel){.round_trip_ms = -1,
                         .channels = channels,
                         .host_link = host_link,
                         .urgency = URGENCY_IDLE,
                         .heard_tick = context->tick,
                         .pass = pass,
                         .peer = *peer};
    channel->number = channels->opened++;
    channel->id = slots_add(&channels->slots, channel);
    buffer_pool_fit(&channels->buffers, channels->slots.count);
    if (!pass.admitted) {
        make_room_to_wait(channels, &pass);
        list_append(&channels->waiting, &channel->waiting_node);
    }
    return channel;
}

void channel_admit(Channel *channel) {
    if (channel->pass.admitted) return;
    gate_admit(&channel->channels->gate, &channel->pass);
    list_remove(&channel->waiting_node);
}

static void downgrade_if_older(Channel *channel) {
    Context *context = channel->channels->context;
    if (!(channel->features & FEATURE_TOLERANT))
        downgrade_frames(&channel->out, channel->features, context_scratch(context),
                         &context->unpacker);
}

static bool backlog_is_full(const Channel *channel) {
    return channel->sent + (int64_t)channel->out.size - channel->acknowledged >
           SEND_BACKLOG_BYTES - LAST_WORD_BYTES;
}

void channel_close(Channel *channel, ErrorCode code, const char *text) {
    if (channel->closing) return;
    Context *context = channel->channels->context;
    Buffer *out = open_out(channel);
    if (backlog_is_full(channel)) out->size = 0;
    encode_refusal(context, out, code, text, MESSAGE_NONE, true);
    if (code != ERROR_DRAINING) log_refusal(context, &channel->peer, code);
    channel_hang_up(channel);
}

void channel_hang_up(Channel *channel) {
    channel_unsubscribe(channel);
    channel->closing = true;
    move_to(channel, &channel->channels->closing);
}

void channel_lose(Channel *channel) {
    channel->host_link = NULL;
    channel_hang_up(channel);
}

void channel_free(Channel *channel) {
    ChannelTable *channels = channel->channels;
    Context *context = channels->context;
    if (channel->host_link) {
        downgrade_if_older(channel);
        if (channel->out.size > 0) write_out(context, channel->host_link, &channel->out);
        context->host.close(context->host.context, channel->host_link);
    }
    list_remove(&channel->node);
    list_remove(&channel->waiting_node);
    gate_leave(&channels->gate, &channel->pass);
    slots_remove(&channels->slots, channel->id);
    frame_reader_free(&channel->reader);
    buffer_pool_give_back(&channels->buffers, &channel->out);
    buffer_pool_fit(&channels->buffers, channels->slots.count);
    free(channel);
}

/* The nonce cannot be guessed, so an answer shows that all before it was read. */
static void add_ping(Channel *channel, Buffer *out) {
    context_random(channel->channels->context, &channel->ping, sizeof channel->ping);
    encode_ping(out, &channel->ping);
    channel->has_ping = true;
    channel->pinged_at = channel->channels->context->now;
    channel->sent_at_ping = channel->sent + (int64_t)out->size;
}

void channel_ping(Channel *channel) {
    if (!channel->has_ping) add_ping(channel, channel_out(channel));
}

bool channel_take_pong(Channel *channel, const Nonce *nonce) {
    if (!channel->has_ping || memcmp(nonce, &channel->ping, sizeof *nonce) != 0) return false;
    take_broadcast(channel);
    bool was_behind = channel->behind;
    channel->acknowledged = channel->sent_at_ping;
    channel->round_trip_ms =
        (int32_t)((channel->channels->context->now - channel->pinged_at) / MILLISECOND);
    channel->has_ping = channel->behind = false;
    return was_behind;
}

static void answer_question(Channel *channel, Buffer *out) {
    const Context *context = channel->channels->context;
    Micros held = min_micros(context->now - channel->asked_at, 60 * SECOND);
    encode_time(out, &(Time){channel->question_tag, wire_clock(channel->asked_at - context->origin),
                             (int32_t)(held / MILLISECOND)});
    channel->has_question = false;
}

void channel_ask_time(Channel *channel, int32_t tag) {
    if (channel->has_question) answer_question(channel, channel_out(channel));
    channel->has_question = true;
    channel->question_tag = tag;
    channel->asked_at = channel->channels->context->now;
    if (channel->urgency == URGENCY_IDLE) {
        channel_out(channel);
    } else if (!node_is_listed(&channel->node)) {
        bool is_patient =
            channel->questions >= FIRST_QUESTIONS && channel->features & FEATURE_TOLERANT;
        move_to(channel, &channel->channels->holding[is_patient]);
        channel->holding = true;
    }
    channel->questions++;
}

static Rate per_second(int amount, int smallest_burst) {
    amount = min_int(amount, INT_MAX / 60);
    return (Rate){amount * 60, max_int(amount * BURST_SECONDS, smallest_burst)};
}

bool channel_charge(Channel *channel, size_t frame_bytes) {
    const Context *context = channel->channels->context;
    Rate bytes =
        per_second(context->limits.bytes_per_second, FRAME_HEADER_BYTES + CLIENT_FRAME_LIMIT);
    Rate messages = per_second(context->limits.messages_per_second, 1);
    return bucket_take(&channel->rates.bytes, bytes, (int)frame_bytes, context->now) &&
           bucket_take(&channel->rates.messages, messages, 1, context->now);
}

static void flush(Channel *channel) {
    Buffer *out = open_out(channel);
    downgrade_if_older(channel);
    if (channel->has_question) answer_question(channel, out);
    if (backlog_is_full(channel)) {
        channel_close(channel, ERROR_TOO_SLOW,
                      "You have left too much unread. Read what is sent, and answer each ping.");
        return;
    }
    int64_t unread = channel->sent + (int64_t)out->size - channel->acknowledged;
    bool falls_behind = !channel->behind && unread > BEHIND_BYTES;
    channel->behind |= falls_behind;
    if (falls_behind || (!channel->has_ping && unread > PING_BYTES)) add_ping(channel, out);

    if (out->size > 0) write_out(channel->channels->context, channel->host_link, out);
    channel->sent += (int64_t)out->size;
    buffer_pool_give_back(&channel->channels->buffers, out);
}

static void flush_list(const ServerHost *host, ListNode *list, int most) {
    for (ListNode *node; most > 0 && (node = list_take(list)); most--) {
        if (host->expect_send && !list_is_empty(list))
            host->expect_send(host->context, OWNER_OF(list->next, Channel, node)->host_link);
        flush(OWNER_OF(node, Channel, node));
    }
}

void channel_table_flush(ChannelTable *channels) {
    for (int span = 0; span < HOLD_SPANS; span++) {
        LIST_EACH(node, &channels->holding[span]) {
            Channel *channel = OWNER_OF(node, Channel, node);
            if (channels->context->now - channel->asked_at < HOLDS[span]) break;
            channel_out(channel);
        }
    }
    for (int urgency = 0; urgency < URGENCY_COUNT; urgency++)
        list_append_all(&channels->due[urgency], &channels->unsent[urgency]);
    flush_list(&channels->context->host, &channels->due[URGENCY_SEATED], INT_MAX);
}

/* The broadcasts take turns, so a crowd in one room does not keep another's few waiting. */
static void call_readers(ChannelTable *channels) {
    for (int called = 0; called < BATCH_WRITES && !list_is_empty(&channels->broadcasts);) {
        Broadcast *broadcast = OWNER_OF(list_take(&channels->broadcasts), Broadcast, node);
        BroadcastReader *reader = broadcast_next_owed(broadcast);
        if (!reader) continue;
        list_append(&channels->broadcasts, &broadcast->node);
        Channel *channel = OWNER_OF(reader, Channel, subscription);
        if (channel->holding || !node_is_listed(&channel->node))
            queue_for_writing(channel, &channels->due[URGENCY_WATCHING]);
        open_out(channel);
        called++;
    }
}

void channel_table_write_more(ChannelTable *channels) {
    const ServerHost *host = &channels->context->host;
    call_readers(channels);
    flush_list(host, &channels->due[URGENCY_WATCHING], 2 * BATCH_WRITES);
    flush_list(host, &channels->due[URGENCY_IDLE], BATCH_WRITES);
}

bool channel_table_has_more(const ChannelTable *channels) {
    return !list_is_empty(&channels->broadcasts) ||
           !list_is_empty(&channels->due[URGENCY_WATCHING]) ||
           !list_is_empty(&channels->due[URGENCY_IDLE]);
}
