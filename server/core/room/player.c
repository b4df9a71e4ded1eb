#include "server/core/room/player.h"

#include <sodium.h>
#include <stdlib.h>
#include <string.h>

#include "server/core/accounts/accounts.h"

void player_table_init(PlayerTable *players, Context *context) {
    *players = (PlayerTable){0};
    context_init_name_map(context, &players->by_skeleton);
    context_init_name_map(context, &players->by_earlier_token);
    list_init(&players->lobby);
}

void player_table_free(PlayerTable *players) {
    name_map_free_all(&players->by_skeleton);
    name_map_free_all(&players->by_earlier_token);
    slots_free(&players->slots);
}

static void give_name(PlayerTable *players, Player *player, const char *name) {
    TEXT_COPY(player->name, name);
    text_skeleton(name, player->skeleton);
    name_map_add(&players->by_skeleton, player->skeleton, player);
}

static void give_up_name(PlayerTable *players, const Player *player) {
    name_map_remove(&players->by_skeleton, player->skeleton);
    players->departures[players->departure_count++ % REMEMBERED_DEPARTURES] =
        (Departure){name_map_digest(&players->by_skeleton, player->skeleton), player->peer};
}

void player_table_rename(PlayerTable *players, Player *player, const char *name) {
    give_up_name(players, player);
    give_name(players, player, name);
}

static Player *add_player(PlayerTable *players, const char *name) {
    Player *player = allocate(sizeof *player);
    give_name(players, player, name);
    player->id = slots_add(&players->slots, player);
    list_append(&players->lobby, &player->node);
    return player;
}

/* A token says where its player is, and its other 192 bits are random. */
static void issue_token(Player *player, Context *context) {
    player->token.present = true;
    context_random(context, player->token.bytes, SECRET_BYTES);
    memcpy(player->token.bytes, &player->id, sizeof player->id);
}

Player *player_table_add(PlayerTable *players, Context *context, const char *name) {
    Player *player = add_player(players, name);
    issue_token(player, context);
    return player;
}

typedef struct {
    char text[2 * TOKEN_HASH_BYTES + 1];
} HashText;

static HashText text_of_hash(const uint8_t hash[TOKEN_HASH_BYTES]) {
    HashText hex;
    sodium_bin2hex(hex.text, sizeof hex.text, hash, TOKEN_HASH_BYTES);
    return hex;
}

void hash_token(const Secret *token, uint8_t out[TOKEN_HASH_BYTES]) {
    crypto_generichash(out, TOKEN_HASH_BYTES, token->bytes, SECRET_BYTES, NULL, 0);
}

void player_token_hash(const Player *player, uint8_t out[TOKEN_HASH_BYTES]) {
    if (player->token.present) {
        hash_token(&player->token, out);
    } else {
        memcpy(out, player->earlier_token_hash, TOKEN_HASH_BYTES);
    }
}

static void add_earlier_token(PlayerTable *players, Player *player,
                              const uint8_t hash[TOKEN_HASH_BYTES]) {
    player->has_earlier_token = true;
    memcpy(player->earlier_token_hash, hash, TOKEN_HASH_BYTES);
    name_map_add(&players->by_earlier_token, text_of_hash(hash).text, player);
}

Player *player_table_take_up(PlayerTable *players, const char *name,
                             const uint8_t hash[TOKEN_HASH_BYTES]) {
    Player *player = add_player(players, name);
    add_earlier_token(players, player, hash);
    return player;
}

void player_table_keep_token(PlayerTable *players, Player *player, const Secret *token) {
    if (!token->present || player_table_find_by_token(players, token)) return;
    uint8_t hash[TOKEN_HASH_BYTES];
    hash_token(token, hash);
    add_earlier_token(players, player, hash);
    player->token = *token;
}

void player_restore_token(Player *player, Context *context, const Secret *shown) {
    uint8_t hash[TOKEN_HASH_BYTES];
    hash_token(shown, hash);
    if (shown->present && sodium_memcmp(hash, player->earlier_token_hash, sizeof hash) == 0) {
        player->token = *shown;
    } else {
        issue_token(player, context);
    }
}

static void forget_earlier_token(PlayerTable *players, Player *player) {
    if (player->has_earlier_token)
        name_map_remove(&players->by_earlier_token, text_of_hash(player->earlier_token_hash).text);
    player->has_earlier_token = false;
}

void player_table_void_token(PlayerTable *players, Context *context, Player *player) {
    forget_earlier_token(players, player);
    issue_token(player, context);
}

void player_table_make_computer(PlayerTable *players, Player *player, int level) {
    player->is_computer = true;
    player->level = (uint8_t)level;
    player->features = FEATURE_BOT;
    players->computers++;
}

void player_release_hold(Player *player) {
    if (player->held_by) player->held_by->held--;
    player->held_by = NULL;
}

void player_table_remove(PlayerTable *players, Player *player) {
    players->computers -= player->is_computer;
    player_release_hold(player);
    list_remove(&player->node);
    give_up_name(players, player);
    forget_earlier_token(players, player);
    slots_remove(&players->slots, player->id);
    buffer_free(&player->mutes);
    free(player);
}

Player *player_table_find(const PlayerTable *players, const char *name) {
    if (!text_check_name(name, NAME_COLUMNS, NULL)) return NULL;
    char skeleton[SKELETON_SIZE];
    text_skeleton(name, skeleton);
    return name_map_find(&players->by_skeleton, skeleton);
}

Player *player_table_find_by_token(const PlayerTable *players, const Secret *token) {
    if (!token->present) return NULL;
    SlotId id;
    memcpy(&id, token->bytes, sizeof id);
    Player *player = slots_get(&players->slots, id);
    if (player && player->token.present &&
        sodium_memcmp(player->token.bytes, token->bytes, SECRET_BYTES) == 0)
        return player;
    uint8_t hash[TOKEN_HASH_BYTES];
    hash_token(token, hash);
    return player_table_find_by_hash(players, hash);
}

Player *player_table_find_by_hash(const PlayerTable *players,
                                  const uint8_t hash[TOKEN_HASH_BYTES]) {
    return name_map_find(&players->by_earlier_token, text_of_hash(hash).text);
}

const Peer *player_table_last_peer(const PlayerTable *players, const char *skeleton) {
    const Player *holder = name_map_find(&players->by_skeleton, skeleton);
    if (holder) return &holder->peer;
    Digest name = name_map_digest(&players->by_skeleton, skeleton);
    size_t count = players->departure_count;
    for (size_t age = 1; age <= count && age <= REMEMBERED_DEPARTURES; age++) {
        const Departure *departure = &players->departures[(count - age) % REMEMBERED_DEPARTURES];
        if (memcmp(&departure->name, &name, sizeof name) == 0) return &departure->peer;
    }
    return NULL;
}

int32_t player_flags(const Player *player) {
    bool bot = player->features & FEATURE_BOT || (player->account && player->account->bot);
    return (bot ? PLAYER_BOT : 0) | (player->account ? PLAYER_CLAIMED : 0) |
           (player->is_computer ? PLAYER_COMPUTER : 0);
}

void player_set_state(Player *player, PlayerState state) {
    player->state = state;
    if (!player->channel) return;
    channel_set_urgency(player->channel, state == STATE_SEATED     ? URGENCY_SEATED
                                         : state == STATE_WATCHING ? URGENCY_WATCHING
                                                                   : URGENCY_IDLE);
}

static Notice notice_of(const char *code, const char *text) {
    Notice notice;
    TEXT_COPY(notice.code, code);
    TEXT_COPY(notice.text, text);
    return notice;
}

void notice_encode(Buffer *out, NoticeCode code, const char *text) {
    Notice notice = notice_of(notice_code_text(code), text);
    encode_notice(out, &notice);
}

void player_notify(Player *player, NoticeCode code, const char *text) {
    if (player->channel) notice_encode(channel_out(player->channel), code, text);
}

void player_tell_lobby(Player *player, LobbyCode code, const char *text) {
    Notice notice = notice_of(lobby_code_text(code), text);
    if (player->channel) encode_lobby(channel_out(player->channel), &notice);
}

/* An older client has no commands to offer. */
void player_greet_moderator(Player *player) {
    if (player_is_moderator(player) && player->features & FEATURE_TOLERANT)
        player_notify(player, NOTICE_MODERATION, "You are a moderator here. Type /help in chat.");
}
