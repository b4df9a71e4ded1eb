/* When the protocol gains something, add its line here. A new message, code or ending does not
 * compile until it has one, and tests/unit/growth fails on a wider range or a longer list or
 * text. New members need no line, because optional members are always left out. */
#include "server/core/link/downgrade.h"

#include <string.h>

#include "protocol/codec/unicode_15.h"
#include "protocol/replay/replay.h"

_Static_assert(CELL_PURPLE == 5 && CELL_GARBAGE == 6 && ACTION_COUNT == 7,
               "the released client exits on a new colour, kind of cell or action");

enum { RELEASED_FLAGS = PLAYER_BOT | PLAYER_CLAIMED | PLAYER_READY | PLAYER_AWAY };
enum { RELEASED_MARKS = 4 }; /* the most on one letter */

typedef enum { SEND_AS_IT_IS, REWRITE, LEAVE_OUT } Treatment;

#define AS_CASE(TYPE, number, Struct, name) case MESSAGE_##TYPE:

static Treatment treatment_of(MessageType type) {
    switch (type) {
    case MESSAGE_DIFF:
    case MESSAGE_GARBAGE:
    case MESSAGE_PLACED:
    case MESSAGE_PING:
    case MESSAGE_TIME:
    case MESSAGE_LOCKED:
    case MESSAGE_CHAIN:
    case MESSAGE_OWN_STATE:
    case MESSAGE_LATE:
    case MESSAGE_QUEUED: return SEND_AS_IT_IS;

    case MESSAGE_WELCOME:
    case MESSAGE_ERROR:
    case MESSAGE_ROOM:
    case MESSAGE_SETTINGS:
    case MESSAGE_LOBBY:
    case MESSAGE_SNAPSHOT:
    case MESSAGE_RESULT:
    case MESSAGE_SET_RESULT:
    case MESSAGE_NOTICE:
    case MESSAGE_CHAT:
    case MESSAGE_CLAIMED:
    case MESSAGE_ROOMS:
    case MESSAGE_LEADERS:
    case MESSAGE_HISTORY:
    case MESSAGE_STATS:
    case MESSAGE_REPLAY_PART: return REWRITE;

    /* A message that the release lacked belongs here, unless an older one can stand for it. */
    case MESSAGE_RENAMED:
    case MESSAGE_CAREER:
    case MESSAGE_TOURNAMENT:
    case MESSAGE_ENTRANTS:
    case MESSAGE_BRACKET:
    case MESSAGE_ACTS:
    case MESSAGE_LINKS:
    case MESSAGE_ENTRANT:
    case MESSAGE_PASSES:
    case MESSAGE_COMMAND_DONE:
    case MESSAGE_TOURNAMENTS:
    case MESSAGE_PLAYERS:
    case MESSAGE_CHALLENGED:
    case MESSAGE_GO_TO:
    case MESSAGE_SERVERS:
    case MESSAGE_QUEUE:
    case MESSAGE_NONE:
    case MESSAGE_TYPE_LIMIT: REQUESTS(AS_CASE) break;
    }
    return LEAVE_OUT;
}

/* The same text always comes out the same, so a name still matches from one message to the next. */
static CharacterFate released_character(const Spelling *before, int32_t code) {
    if (character_shapes(code)) return CHARACTER_DROP;
    if (!unicode_15_assigns(code)) return CHARACTER_REPLACE;
    bool is_too_many = character_is_mark(code) && before->marks >= RELEASED_MARKS;
    return is_too_many ? CHARACTER_DROP : CHARACTER_KEEP;
}

/* Returns whether it changed. */
static bool rewrite_text(char *text, size_t capacity) {
    return !characters_copy(text, capacity, text, strlen(text), released_character);
}

/* The release will not open a replay with such characters either. One of several parts cannot be
 * rewritten, as the last part holds the checksum: there the client says so, and carries on. */
static void rewrite_replay(ReplayPart *part, Buffer *file) {
    Replay replay;
    bool is_whole = part->offset == 0 && part->bytes.size == (size_t)part->total;
    if (!is_whole || !replay_decode(part->bytes, &replay, NULL)) return;
    bool has_changed = rewrite_text(replay.room, sizeof replay.room);
    for (int seat = 0; seat < replay.result.seat_count; seat++)
        has_changed |= rewrite_text(replay.result.seats[seat].name, NAME_SIZE);
    if (!has_changed) return;
    replay_encode(&replay, file);
    part->bytes = buffer_bytes(file);
    part->total = (int32_t)file->size;
}

static NoticeCode released_notice_code(NoticeCode code) {
    switch (code) {
    case NOTICE_ABORTED: return NOTICE_ABANDONED;
    case NOTICE_HELD:
    case NOTICE_NOT_RATED:
    case NOTICE_RULES_IGNORED:
    case NOTICE_MODERATION:
    case NOTICE_REFEREE:
    case NOTICE_NEXT_SET:
    case NOTICE_RECORDS_AWAY:
    case NOTICE_RECORDS_BACK:
    case NOTICE_NOT_SAVED_YET:
    case NOTICE_GAVE_WAY:
    case NOTICE_NEW_OWNER: return NOTICE_ANNOUNCEMENT;
    case NOTICE_DRAINING:
    case NOTICE_ABANDONED:
    case NOTICE_MUTED:
    case NOTICE_ANNOUNCEMENT:
    case NOTICE_SEAT_LOST:
    case NOTICE_CODE_COUNT: break;
    }
    return code;
}

/* The released client asks for its room again after `resumed` and `opponent_left`. After any other
 * code it stays in the lobby, and the released bot exits. */
static LobbyCode released_lobby_code(LobbyCode code) {
    switch (code) {
    case LOBBY_GAVE_WAY: return LOBBY_KICKED;
    case LOBBY_LEFT:
    case LOBBY_RESUMED:
    case LOBBY_KICKED:
    case LOBBY_ROOM_CLOSED:
    case LOBBY_NOT_CONFIRMED:
    case LOBBY_OPPONENT_LEFT:
    case LOBBY_DRAINING:
    case LOBBY_CODE_COUNT: break;
    }
    return code;
}

static void rewrite_notice(Notice *notice) {
    for (NoticeCode code = 0; code < NOTICE_CODE_COUNT; code++) {
        if (!notice_code_is(notice->code, code)) continue;
        TEXT_COPY(notice->code, notice_code_text(released_notice_code(code)));
        return;
    }
}

static void rewrite_lobby(Notice *notice) {
    for (LobbyCode code = 0; code < LOBBY_CODE_COUNT; code++) {
        if (!lobby_code_is(notice->code, code)) continue;
        TEXT_COPY(notice->code, lobby_code_text(released_lobby_code(code)));
        return;
    }
}

static void rewrite_settings(SettingList *list) {
    int kept = 0;
    for (int i = 0; i < list->count; i++)
        if (strcmp(list->values[i].name, "winner_stays") != 0)
            list->values[kept++] = list->values[i];
    list->count = kept;
}

/* For a set that nobody won, the release sent only the notice `abandoned`. */
static bool rewrite_set_result(SetResult *result) {
    switch ((SetEnding)result->ending) {
    case ENDING_WON:
    case ENDING_FORFEIT: return true;
    case ENDING_AWARDED: result->forfeit = true; return true;
    case ENDING_ABANDONED:
    case ENDING_VOID:
    case ENDING_ABORTED:
    case ENDING_COUNT: break;
    }
    return false;
}

/* False when the message is to be left out. It may be left pointing into `storage`. */
static bool rewrite(Message *message, int32_t features, Buffer *storage) {
    schema_filter_texts(message_schema((MessageType)message->type), message_members(message),
                        released_character);
    switch (message->type) {
    case MESSAGE_NOTICE: rewrite_notice(&message->notice); break;
    case MESSAGE_LOBBY: rewrite_lobby(&message->lobby); break;
    case MESSAGE_SETTINGS: rewrite_settings(&message->settings); break;
    case MESSAGE_SET_RESULT: return rewrite_set_result(&message->set_result);
    case MESSAGE_REPLAY_PART: rewrite_replay(&message->replay_part, storage); break;
    case MESSAGE_WELCOME: message->welcome.flags &= RELEASED_FLAGS; break;
    case MESSAGE_CHAT: message->chat.flags &= RELEASED_FLAGS; break;
    case MESSAGE_ROOM:
        if (message->room.kind == ROOM_TOURNAMENT) message->room.kind = ROOM_PUBLIC;
        for (int i = 0; i < message->room.member_count; i++)
            message->room.members[i].flags &= RELEASED_FLAGS;
        break;
    case MESSAGE_SNAPSHOT:
        /* The released client goes on predicting its board until it sees another round's id. */
        if (message->snapshot.hold && features & FEATURE_PREDICTS)
            message->snapshot.round_id[0] = '\0';
        for (int i = 0; i < message->snapshot.seat_count; i++)
            message->snapshot.seats[i].flags &= RELEASED_FLAGS;
        break;
    case MESSAGE_RESULT:
        for (int i = 0; i < message->result.seat_count; i++)
            message->result.seats[i].flags &= RELEASED_FLAGS;
        break;
    case MESSAGE_LEADERS:
        for (int i = 0; i < message->leaders.count; i++)
            message->leaders.leaders[i].flags &= RELEASED_FLAGS;
        break;
    default: break;
    }
    return true;
}

static void downgrade_frame(Bytes frame, int32_t features, Buffer *out, Unpacker *unpacker) {
    Treatment treatment = treatment_of(message_type_of_own(frame.data));
    Message message;
    Buffer storage = {0};
    if (treatment == SEND_AS_IT_IS) {
        buffer_append(out, frame.data, frame.size);
    } else if (treatment == REWRITE && message_decode_own(unpacker, frame, &message) &&
               rewrite(&message, features, &storage)) {
        message_encode_required(out, (MessageType)message.type, message_members(&message));
    }
    buffer_free(&storage);
}

void downgrade_frames(Buffer *frames, int32_t features, Buffer *scratch, Unpacker *unpacker) {
    size_t kept = 0;
    while (kept < frames->size &&
           treatment_of(message_type_of_own(frames->data + kept)) == SEND_AS_IT_IS)
        kept += frame_size(frames->data + kept);
    if (kept == frames->size) return;

    scratch->size = 0;
    for (size_t at = kept; at < frames->size; at += frame_size(frames->data + at))
        downgrade_frame((Bytes){frames->data + at, frame_size(frames->data + at)}, features,
                        scratch, unpacker);
    frames->size = kept;
    buffer_append(frames, scratch->data, scratch->size);
}
