#include "server/core/lobby/challenges.h"

#include <string.h>

#include "protocol/messages/paging.h"
#include "server/core/lobby/chat.h"
#include "server/core/lobby/join.h"

enum {
    MAX_CHALLENGES = 1024,
    OPEN_TICKS = 30 * TICKS_PER_SECOND,
    DECLINED_TICKS = 120 * TICKS_PER_SECOND,
    TIDY_TICKS = TICKS_PER_SECOND / 2,
};
static const Rate CHALLENGE_RATE = {.per_minute = 4, .burst = 5};

enum { CHALLENGER, CHALLENGED, PARTIES };

typedef struct {
    SlotId ids[PARTIES];
    LobbyPlayer shown[PARTIES]; /* as they were when it was made */
    int64_t end_tick;
    bool is_unheard; /* the challenger is muted by the other, who is told nothing */
} Challenge;

static Challenge *first_of(const Lobby *lobby) {
    return (Challenge *)(void *)lobby->challenges.data;
}

static int count_of(const Lobby *lobby) {
    return (int)(lobby->challenges.size / sizeof(Challenge));
}

static bool is_in_lobby(const Player *player) {
    return player && !player->room;
}

static LobbyPlayer describe(const Player *player) {
    LobbyPlayer shown = {.flags = player_flags(player),
                         .is_queued = player->state == STATE_QUEUED,
                         .takes_challenges = player->features & FEATURE_COMPANY};
    TEXT_COPY(shown.name, player->name);
    if (player->account) {
        shown.rating = account_rating(player->account);
        shown.flags |= account_flags(player->account);
    }
    return shown;
}

void challenges_list_players(const Lobby *lobby, const Player *asker, int page, Buffer *out) {
    const Player *listed[MAX_LISTED_PLAYERS];
    int count = 0;
    LIST_EACH(node, &lobby->players->lobby) {
        if (count == MAX_LISTED_PLAYERS) break;
        if (node != &asker->node) listed[count++] = OWNER_OF(node, Player, node);
    }
    PageSpan span = page_nearest(count, page);
    LobbyList list = {.page = span.page, .pages = span.pages, .count = span.count};
    for (int i = 0; i < span.count; i++) list.players[i] = describe(listed[span.first + i]);
    encode_players(out, &list);
}

/* NULL for one who has gone. */
static Player *player_on(const Lobby *lobby, const Challenge *challenge, int side) {
    return slots_get(&lobby->players->slots, challenge->ids[side]);
}

static Challenge *find(const Lobby *lobby, const Player *player, int side) {
    for (int i = 0; i < count_of(lobby); i++) {
        Challenge *challenge = &first_of(lobby)[i];
        if (memcmp(&challenge->ids[side], &player->id, sizeof player->id) == 0 &&
            (side == CHALLENGER || !challenge->is_unheard))
            return challenge;
    }
    return NULL;
}

static void tell(const Lobby *lobby, const Challenge *challenge, ChallengeState state) {
    for (int side = 0; side < (challenge->is_unheard ? 1 : PARTIES); side++) {
        const Player *player = player_on(lobby, challenge, side);
        if (!player || !player->channel) continue;
        ChallengeNews news = {challenge->shown[!side], side == CHALLENGER, (int32_t)state,
                              wire_deadline(challenge->end_tick)};
        encode_challenged(channel_out(player->channel), &news);
    }
}

/* The last of them takes its place. */
static void finish(Lobby *lobby, Challenge *challenge, ChallengeState state) {
    tell(lobby, challenge, state);
    *challenge = first_of(lobby)[count_of(lobby) - 1];
    lobby->challenges.size -= sizeof *challenge;
}

static bool start_duel(Lobby *lobby, Challenge *challenge, Denial *denial) {
    Player *pair[PARTIES] = {player_on(lobby, challenge, CHALLENGER),
                             player_on(lobby, challenge, CHALLENGED)};
    if (!is_in_lobby(pair[CHALLENGER]) || !is_in_lobby(pair[CHALLENGED])) {
        finish(lobby, challenge, CHALLENGE_WITHDRAWN);
        return true;
    }
    if (!lobby_may_sit(lobby, pair[CHALLENGED], denial)) return false;
    RoomSettings settings = settings_default();
    Room *room = room_create(lobby->rooms, ROOM_QUICK, "Challenge", &settings);
    if (!room)
        return DENY(denial, ERROR_LIMIT_REACHED,
                    "The server has all the rooms that it allows. Try later.");
    finish(lobby, challenge, CHALLENGE_ACCEPTED);
    for (int side = 0; side < PARTIES; side++) {
        lobby_seat(lobby, room, pair[side]);
        room->chairs[pair[side]->chair].ready = true;
    }
    return true;
}

static Digest name_of(const Lobby *lobby, const Player *player) {
    return name_map_digest(&lobby->players->by_skeleton, player->skeleton);
}

static bool has_declined(const Lobby *lobby, const Player *player, const Player *challenger) {
    Digest name = name_of(lobby, challenger);
    return lobby->context->tick < player->declined_until_tick &&
           memcmp(&name, &player->declined_name, sizeof name) == 0;
}

static bool can_be_challenged(const Lobby *lobby, const Player *player, const Player *other,
                              const char *name, Denial *denial) {
    if (!other || other == player)
        return DENY(denial, ERROR_NO_SUCH_PLAYER, "Nobody else here is called %s.", name);
    if (!is_in_lobby(other))
        return DENY(denial, ERROR_NO_SUCH_PLAYER, "%s is not in the lobby now.", other->name);
    if (!(other->features & FEATURE_COMPANY))
        return DENY(denial, ERROR_NOT_ALLOWED,
                    "%s uses an older Rensa, or a program that cannot show a challenge. Name a "
                    "room in chat instead.",
                    other->name);
    if (has_declined(lobby, other, player))
        return DENY(denial, ERROR_TOO_FAST, "%s has just declined. Wait two minutes.", other->name);
    return (!find(lobby, other, CHALLENGER) && !find(lobby, other, CHALLENGED)) ||
           DENY(denial, ERROR_NOT_ALLOWED, "%s is busy with a challenge. Wait a moment.",
                other->name);
}

static bool may_challenge(const Lobby *lobby, const Player *player, Denial *denial) {
    if (!is_in_lobby(player))
        return DENY(denial, ERROR_OUT_OF_PLACE, "Go to the lobby before you challenge someone.");
    if (find(lobby, player, CHALLENGED))
        return DENY(denial, ERROR_OUT_OF_PLACE, "First answer the challenge that you have had.");
    if (count_of(lobby) == MAX_CHALLENGES)
        return DENY(denial, ERROR_LIMIT_REACHED, "The lobby is too busy just now. Wait a moment.");
    return lobby_may_sit(lobby, player, denial) && chat_is_not_silenced(lobby, player, denial);
}

static void withdraw(Lobby *lobby, const Player *player) {
    Challenge *own = find(lobby, player, CHALLENGER);
    if (own) finish(lobby, own, CHALLENGE_WITHDRAWN);
}

bool challenges_make(Lobby *lobby, Player *player, const char *name, Denial *denial) {
    if (!name[0]) {
        withdraw(lobby, player);
        return true;
    }
    const Player *other = player_table_find(lobby->players, name);
    Challenge *theirs = other && other != player ? find(lobby, other, CHALLENGER) : NULL;
    /* Two who challenge each other have agreed. */
    if (theirs && theirs == find(lobby, player, CHALLENGED))
        return start_duel(lobby, theirs, denial);
    if (!may_challenge(lobby, player, denial) ||
        !can_be_challenged(lobby, player, other, name, denial))
        return false;
    if (!bucket_take(&player->challenge_rate, CHALLENGE_RATE, 1, lobby->context->now))
        return DENY(denial, ERROR_TOO_FAST, "You are challenging too often. Wait a moment.");
    withdraw(lobby, player);
    Challenge challenge = {.ids = {player->id, other->id},
                           .shown = {describe(player), describe(other)},
                           .end_tick = lobby->context->tick + OPEN_TICKS,
                           .is_unheard = chat_has_muted(lobby, other, player)};
    buffer_append(&lobby->challenges, &challenge, sizeof challenge);
    tell(lobby, &challenge, CHALLENGE_OPEN);
    return true;
}

bool challenges_answer(Lobby *lobby, Player *player, const ChallengeAnswer *answer,
                       Denial *denial) {
    Challenge *challenge = find(lobby, player, CHALLENGED);
    if (!challenge || strcmp(challenge->shown[CHALLENGER].name, answer->name) != 0)
        return !answer->accepts || DENY(denial, ERROR_OUT_OF_PLACE, "That challenge is over.");
    if (answer->accepts) return start_duel(lobby, challenge, denial);
    const Player *challenger = player_on(lobby, challenge, CHALLENGER);
    if (challenger) {
        player->declined_name = name_of(lobby, challenger);
        player->declined_until_tick = lobby->context->tick + DECLINED_TICKS;
    }
    finish(lobby, challenge, CHALLENGE_DECLINED);
    return true;
}

void challenges_tidy(Lobby *lobby) {
    if (lobby->context->tick % TIDY_TICKS != 0) return;
    for (int i = count_of(lobby) - 1; i >= 0; i--) {
        Challenge *challenge = &first_of(lobby)[i];
        if (!is_in_lobby(player_on(lobby, challenge, CHALLENGER)) ||
            !is_in_lobby(player_on(lobby, challenge, CHALLENGED))) {
            finish(lobby, challenge, CHALLENGE_WITHDRAWN);
        } else if (lobby->context->tick >= challenge->end_tick) {
            finish(lobby, challenge, CHALLENGE_EXPIRED);
        }
    }
}
