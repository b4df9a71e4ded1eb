#include "server/core/room/room_show.h"

#include "server/core/room/room_queue.h"
#include "server/core/round/show.h"

/* A change in the number of spectators is told at most this often, and so is any change that a
 * delayed feed must queue. Otherwise either could cost a message on every tick. */
enum { SPECTATOR_NEWS_TICKS = TICKS_PER_SECOND };

static void encode_room_settings(const Room *room, Buffer *out) {
    SettingList list;
    room_list_settings(room, &list);
    encode_settings(out, &list);
}

static void encode_room_info(const Room *room, int your_seat, bool with_settings, Buffer *out) {
    if (with_settings) encode_room_settings(room, out);
    RoomInfo info;
    room_describe(room, your_seat, &info);
    if (your_seat == NO_SEAT && room->watch_key[0]) TEXT_COPY(info.key, room->watch_key);
    encode_room(out, &info);
}

static void tell_chair(Room *room, int seat) {
    Chair *chair = &room->chairs[seat];
    if (!chair->player || !channel_keeps_up(chair->player->channel)) return;
    encode_room_info(room, seat, chair->owes_settings, channel_out(chair->player->channel));
    chair->owes_settings = false;
}

void room_tell_spectators(Room *room, Bytes frames) {
    if (!room->feed) return;
    feed_add(room->feed, frames, room_delay_ticks(room));
    room_wake(room);
}

void room_tell_changes(Room *room) {
    Context *context = room->rooms->context;
    bool spectators_are_due = context->tick >= room->spectators_tick;
    if (!room->changed && !(room->spectators_are_behind && spectators_are_due)) return;
    for (int seat = 0; seat < MAX_SEATS; seat++) tell_chair(room, seat);
    room->changed = false;
    room->spectators_are_behind = room->feed && !spectators_are_due &&
                                  (room_delay_ticks(room) > 0 || feed_is_holding_back(room->feed));
    if (room->spectators_are_behind || !room->feed) return;

    Buffer *frames = context_scratch(context);
    encode_room_info(room, NO_SEAT, room->spectators_need_settings, frames);
    room_tell_spectators(room, buffer_bytes(frames));
    room->spectators_need_settings = false;
    room->spectators_tick = context->tick + SPECTATOR_NEWS_TICKS;
}

/* The queue is not delayed, since those in it must know when their turn is near. */
bool room_tell_queue(Room *room) {
    RoomQueue *queue = room->queue;
    Context *context = room->rooms->context;
    if (!queue->has_changed) return false;
    if (context->tick < queue->quiet_until_tick) return true;
    queue->has_changed = false;
    queue->quiet_until_tick = context->tick + SPECTATOR_NEWS_TICKS;
    Buffer *frame = context_scratch(context);
    room_queue_encode(queue, frame);
    for (const Chair *chair = room->chairs; chair < room->chairs + MAX_SEATS; chair++)
        if (chair->player && channel_keeps_up(chair->player->channel))
            channel_send(chair->player->channel, buffer_bytes(frame));
    if (room->feed)
        channel_table_broadcast(room->rooms->channels, feed_broadcast(room->feed),
                                buffer_bytes(frame), (Bytes){0});
    return false;
}

static void encode_public_snapshot(const Room *room, int delay_seconds, Buffer *out) {
    Snapshot snapshot;
    live_round_snapshot(room->live, NO_SEAT, &snapshot);
    snapshot.start_ms = wire_clock(snapshot.start_ms * MILLISECOND + delay_seconds * SECOND);
    encode_snapshot(out, &snapshot);
}

/* A round with a delay has a feed from its start, so any round shown here has no delay to keep. */
static void open_feed(Room *room, bool with_round) {
    Context *context = room->rooms->context;
    room->feed = feed_create(context);
    Buffer *frames = context_scratch(context);
    encode_room_info(room, NO_SEAT, true, frames);
    if (with_round) {
        encode_public_snapshot(room, 0, frames);
        if (room_result_is_current(room))
            buffer_append(frames, room->result_frames.data, room->result_frames.size);
    }
    feed_add(room->feed, buffer_bytes(frames), 0);
    feed_release(room->feed);
}

void room_open_feed(Room *room) {
    if (!room->feed) open_feed(room, false);
}

void room_tell_round_start(Room *room) {
    if (room_delay_ticks(room) > 0) room_open_feed(room);
    if (!room->feed) return;
    Buffer *frames = context_scratch(room->rooms->context);
    encode_public_snapshot(room, room->settings.spectator_delay, frames);
    room_tell_spectators(room, buffer_bytes(frames));
}

static void explain_hold(const Room *room, Player *player) {
    static const char *const TEXTS[] = {
        [HOLD_NONE] = "Play goes on in 3 seconds.",
        [HOLD_REFEREE] = "The referee has paused this set.",
        [HOLD_LINK] = "This set is paused, as a player has lost their connection.",
        [HOLD_RETURN] = "This set is paused until every player is back."};
    const char *stopping = "The server is stopping. This set is kept, and will go on from here.";
    player_notify(player, NOTICE_HELD, room->is_put_away ? stopping : TEXTS[room->live->hold]);
}

void room_explain_hold(Room *room) {
    for (const Chair *chair = room->chairs; chair < room->chairs + MAX_SEATS; chair++)
        if (chair->player) explain_hold(room, chair->player);
}

void room_add_spectator(Room *room, Player *player) {
    list_append(&room->spectators, &player->node);
    room->spectator_count++;
    room->rooms->spectators++;
    room->spectators_are_behind = true;
    room_wake(room);
    player->room = room;
    player_set_state(player, STATE_WATCHING);
    if (!room->feed) open_feed(room, room->live != NULL);
    channel_subscribe(player->channel, feed_broadcast(room->feed));
    room_show_all(room, player);
}

void room_run_feed(Room *room) {
    if (!room->feed || feed_is_empty(room->feed)) return;
    FeedNews news = feed_release(room->feed);
    if (news.all.size == 0) return;
    channel_table_broadcast(room->rooms->channels, feed_broadcast(room->feed), news.all,
                            news.results);
}

void room_end_feed(Room *room) {
    room_run_feed(room);
    if (!room->feed || feed_is_empty(room->feed)) return;
    feed_skip_delay(room->feed);
    Buffer *frames = context_scratch(room->rooms->context);
    feed_catch_up(room->feed, frames);
    channel_table_broadcast(room->rooms->channels, feed_broadcast(room->feed), buffer_bytes(frames),
                            buffer_bytes(frames));
}

void room_show_all(Room *room, Player *player) {
    Channel *channel = player->channel;
    if (!channel_keeps_up(channel)) return;
    if (player->state == STATE_WATCHING) {
        feed_catch_up(room->feed, channel_out(channel));
    } else {
        Chair *chair = &room->chairs[player->chair];
        chair->owes_settings = true;
        tell_chair(room, player->chair);
        if (chair->round_seat != NO_SEAT) live_round_show_state(room->live, chair->round_seat);
    }
    if (room->queue) room_queue_encode(room->queue, channel_out(channel));
}

void room_resume(Room *room, Player *player) {
    Chair *chair = &room->chairs[player->chair];
    bool took_part = player->state == STATE_SEATED && chair->round_seat != NO_SEAT;
    if (player->state == STATE_WATCHING)
        channel_subscribe(player->channel, feed_broadcast(room->feed));
    if (!took_part) {
        /* A set that was called off has left no round, and the player may have missed why. */
        bool missed_ending = player->state == STATE_SEATED && !room->live && chair->was_in_set;
        room_show_all(room, player);
        if (missed_ending) channel_send(player->channel, buffer_bytes(&room->result_frames));
        return;
    }
    live_round_attach(room->live, chair->round_seat, player->channel, player_predicts(player));
    /* The result of an earlier round comes before the present one's snapshot, as it did for all. */
    Bytes result_frames = buffer_bytes(&room->result_frames);
    if (!room_result_is_current(room)) channel_send(player->channel, result_frames);
    room_show_all(room, player);
    if (room_result_is_current(room)) channel_send(player->channel, result_frames);
    if (room->live->hold) explain_hold(room, player);
}

void room_describe_for_list(const Room *room, RoomListing *listing) {
    *listing = (RoomListing){.phase = (int32_t)room_phase(room),
                             .seats = room->settings.seats,
                             .spectators = room->spectator_count,
                             .rule_set = room->settings.rules.set};
    TEXT_COPY(listing->key, room->key);
    if (room_traits(room)->key_mark) TEXT_COPY(listing->title, room->title);
    for (const Chair *chair = room->chairs; chair < room->chairs + MAX_SEATS; chair++) {
        /* Between sets the computer gives way to a person, so its seat counts as free. */
        if (chair->player && chair->player->is_computer && !room->set) continue;
        if (!chair->player || ++listing->players > 2) continue;
        text_copy(listing->players == 1 ? listing->first_name : listing->second_name, NAME_SIZE,
                  chair->player->name);
    }
}

void room_describe_for_public(const Room *room, RoomInfo *info) {
    if (room->feed && (room_delay_ticks(room) > 0 || feed_is_holding_back(room->feed)))
        feed_describe_room(room->feed, info);
    else
        room_describe(room, NO_SEAT, info);
    info->spectators = room->spectator_count;
}
