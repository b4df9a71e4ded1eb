/* A member added to one of these must be optional, because older servers do not send it. */
#include "protocol/messages/reports.h"

#include <string.h>

#include "protocol/codec/frame.h"
#include "protocol/messages/schemas.h"

/* Bounds that keep a client's own sums from overflowing, whatever a server sends. */
enum { MOST_PIECES = 100000000, MOST_WAITING = MAX_SEATS * MOST_PIECES, MOST_POINTS = 1000000000 };

#define SEAT_IN(Type, member) EXACT_INT_IN(Type, member, 0, MAX_SEATS - 1)
#define SEAT_OR_NONE_IN(Type, member) INT_OR_IN(Type, member, NO_SEAT, MAX_SEATS - 1, NO_SEAT)
#define ROOM_PHASE_IN(Type) INT_OR_IN(Type, phase, 0, ROOM_BETWEEN_ROUNDS, ROOM_PLAYING)
#define TICK_IN(Type, member) INT_IN(Type, member, NO_TICK, LAST_TICK)
#define PIECES_IN(Type, member) INT_IN(Type, member, 0, MOST_PIECES)
#define TRAY_IN(Type) INT_IN(Type, tray.waiting, 0, MOST_WAITING), PIECES_IN(Type, tray.ready)

/* Sessions */

const Schema WELCOME_MESSAGE = {MEMBERS(COUNT_IN(Welcome, version), TEXT_IN(Welcome, name),
                                        SECRET_IN(Welcome, token), FLAGS_IN(Welcome, flags),
                                        BOOL_IN(Welcome, resumed), TEXT_IN(Welcome, link)),
                                .optional = 1};
const Schema ERROR_MESSAGE = {MEMBERS(TEXT_IN(Refusal, code), TEXT_IN(Refusal, text),
                                      BOOL_IN(Refusal, fatal), ANY_INT_IN(Refusal, about))};
const Schema NOTICE_MESSAGE = {MEMBERS(TEXT_IN(Notice, code), TEXT_IN(Notice, text))};
const Schema PING_MESSAGE = {MEMBERS(FIXED_IN(Nonce, nonce))};
const Schema TIME_MESSAGE = {
    MEMBERS(COUNT_IN(Time, tag), COUNT_IN(Time, received_ms), COUNT_IN(Time, held_ms))};
const Schema CLAIMED_MESSAGE = {MEMBERS(TEXT_IN(PlayerName, name))};
const Schema RENAMED_MESSAGE = {MEMBERS(TEXT_IN(Renamed, name), FLAGS_IN(Renamed, flags))};
const Schema CHAT_MESSAGE = {MEMBERS(TEXT_IN(Chat, name), FLAGS_IN(Chat, flags),
                                     BOOL_IN(Chat, in_room), TEXT_IN(Chat, text))};

/* Rooms */

static const Schema MEMBER_SCHEMA = {
    MEMBERS(SEAT_IN(RoomMember, seat), TEXT_IN(RoomMember, name), FLAGS_IN(RoomMember, flags),
            COUNT_IN(RoomMember, wins), ANY_INT_IN(RoomMember, rating),
            COUNT_IN(RoomMember, held_until_ms), INT_IN(RoomMember, level, 0, HIGHEST_WIRE_LEVEL)),
    .optional = 2};
const Schema ROOM_MESSAGE = {
    MEMBERS(TEXT_IN(RoomInfo, key), TEXT_IN(RoomInfo, title),
            INT_OR_IN(RoomInfo, kind, 0, ROOM_TOURNAMENT, ROOM_PUBLIC), ROOM_PHASE_IN(RoomInfo),
            SEAT_OR_NONE_IN(RoomInfo, your_seat), SEAT_OR_NONE_IN(RoomInfo, owner_seat),
            LIST_IN(RoomInfo, members, member_count, 0, MEMBER_SCHEMA),
            COUNT_IN(RoomInfo, spectators), BOOL_IN(RoomInfo, rated),
            INT_OR_IN(RoomInfo, deadline, 0, DEADLINE_OWNER, DEADLINE_NONE),
            COUNT_IN(RoomInfo, deadline_ms), TEXT_IN(RoomInfo, watch_key)),
    .optional = 3};
const Schema SETTINGS_MESSAGE = {
    MEMBERS(LIST_IN(SettingList, values, count, 0, NAMED_VALUE_SCHEMA))};
const Schema QUEUED_MESSAGE = {0};
const Schema LOBBY_MESSAGE = {MEMBERS(TEXT_IN(Notice, code), TEXT_IN(Notice, text))};

static const Schema LOBBY_PLAYER_SCHEMA = {MEMBERS(
    TEXT_IN(LobbyPlayer, name), FLAGS_IN(LobbyPlayer, flags), ANY_INT_IN(LobbyPlayer, rating),
    BOOL_IN(LobbyPlayer, is_queued), BOOL_IN(LobbyPlayer, takes_challenges))};
const Schema PLAYERS_MESSAGE = {
    MEMBERS(PAGE_IN(LobbyList, page), PAGE_IN(LobbyList, pages),
            LIST_IN(LobbyList, players, count, 0, LOBBY_PLAYER_SCHEMA))};
const Schema CHALLENGED_MESSAGE = {
    MEMBERS(RECORD_IN(ChallengeNews, other, LOBBY_PLAYER_SCHEMA), BOOL_IN(ChallengeNews, is_yours),
            INT_OR_IN(ChallengeNews, state, 0, CHALLENGE_WITHDRAWN, CHALLENGE_WITHDRAWN),
            COUNT_IN(ChallengeNews, deadline_ms))};

static const Schema QUEUED_NAME_SCHEMA = {MEMBERS(TEXT_IN(PlayerName, name)), .bare = true};
const Schema QUEUE_MESSAGE = {MEMBERS(LIST_IN(QueueList, names, count, 0, QUEUED_NAME_SCHEMA))};

int queue_place_of(const QueueList *queue, const char *name) {
    for (int i = 0; i < queue->count; i++)
        if (strcmp(queue->names[i].name, name) == 0) return i + 1;
    return 0;
}

/* Rounds */

static const Schema SEAT_SNAPSHOT_SCHEMA = {
    MEMBERS(TEXT_IN(SeatSnapshot, name), FLAGS_IN(SeatSnapshot, flags), TRAY_IN(SeatSnapshot),
            RECORD_IN(SeatSnapshot, view, VIEW_SCHEMA))};
const Schema SNAPSHOT_MESSAGE = {
    MEMBERS(COUNT_IN(Snapshot, round), TEXT_IN(Snapshot, round_id), FIXED_IN(Snapshot, seed_hash),
            COUNT_IN(Snapshot, start_ms), INT_IN(Snapshot, tick, 0, LAST_TICK),
            SEAT_OR_NONE_IN(Snapshot, your_seat), RECORD_IN(Snapshot, rules, RULES_SCHEMA),
            LIST_IN(Snapshot, seats, seat_count, MIN_SEATS, SEAT_SNAPSHOT_SCHEMA),
            INT_IN(Snapshot, hold, 0, HOLD_RETURN), INT_IN(Snapshot, go_tick, 0, LAST_TICK)),
    .optional = 2};
const Schema DIFF_MESSAGE = {0}; /* its members depend on its mask: see view.h */
const Schema GARBAGE_MESSAGE = {
    MEMBERS(SEAT_IN(Garbage, seat), TICK_IN(Garbage, tick), TRAY_IN(Garbage))};
const Schema PLACED_MESSAGE = {MEMBERS(COUNT_IN(Place, round), COUNT_IN(Place, pair),
                                       COUNT_IN(Place, column), COUNT_IN(Place, rotation))};

const Schema SEAT_RESULT_SCHEMA = {MEMBERS(
    TEXT_IN(SeatResult, name), FLAGS_IN(SeatResult, flags),
    INT_OR_IN(SeatResult, fate, 0, FATE_REMOVED, FATE_TOPPED_OUT), COUNT_IN(SeatResult, score),
    COUNT_IN(SeatResult, pairs), COUNT_IN(SeatResult, longest_chain), COUNT_IN(SeatResult, sent),
    COUNT_IN(SeatResult, offset), COUNT_IN(SeatResult, hash), COUNT_IN(SeatResult, wins))};
const Schema RESULT_MESSAGE = {MEMBERS(
    COUNT_IN(Result, round), TEXT_IN(Result, round_id), SEAT_OR_NONE_IN(Result, winner),
    INT_IN(Result, ticks, 0, ROUND_LIMIT_TICKS),
    LIST_IN(Result, seats, seat_count, MIN_SEATS, SEAT_RESULT_SCHEMA), BOOL_IN(Result, saved))};

static const Schema STANDING_SCHEMA = {
    MEMBERS(TEXT_IN(Standing, name), COUNT_IN(Standing, wins), ANY_INT_IN(Standing, rating),
            ANY_INT_IN(Standing, rating_change), INT_IN(Standing, place, 0, MAX_SEATS),
            COUNT_IN(Standing, score), COUNT_IN(Standing, sent), COUNT_IN(Standing, pairs),
            COUNT_IN(Standing, longest_chain)),
    .optional = 5};
/* message_decode works out a missing or unknown `ending` from the other members. */
const Schema SET_RESULT_MESSAGE = {
    MEMBERS(TEXT_IN(SetResult, winner), BOOL_IN(SetResult, forfeit),
            LIST_IN(SetResult, standings, count, 0, STANDING_SCHEMA), BOOL_IN(SetResult, saved),
            TEXT_IN(SetResult, set_id),
            INT_OR_IN(SetResult, ending, 0, ENDING_COUNT - 1, ENDING_COUNT)),
    .optional = 2};

const char *set_ending_text(SetEnding ending) {
    static const char *const WORDS[ENDING_COUNT] = {[ENDING_WON] = "won",
                                                    [ENDING_FORFEIT] = "forfeit",
                                                    [ENDING_ABANDONED] = "abandoned",
                                                    [ENDING_AWARDED] = "awarded",
                                                    [ENDING_VOID] = "void",
                                                    [ENDING_ABORTED] = "aborted"};
    return WORDS[ending];
}

/* Prediction */

const Schema LOCKED_MESSAGE = {
    MEMBERS(COUNT_IN(Locked, pair), INT_IN(Locked, column, 1, FIELD_COLUMNS),
            INT_IN(Locked, rotation, 0, ROTATIONS - 1), COUNT_IN(Locked, hash),
            PAIRS_IN(Locked, new_pair, 1), INT_IN(Locked, column_order, 0, COLUMN_ORDERS - 1))};

static const Schema PLANNED_LINK_SCHEMA = {
    MEMBERS(TICK_IN(struct PlannedLink, tick), PIECES_IN(struct PlannedLink, attack))};
const Schema CHAIN_MESSAGE = {
    MEMBERS(SEAT_IN(ChainNotice, seat), TICK_IN(ChainNotice, plan.ready_tick),
            LIST_IN(ChainNotice, plan.links, plan.link_count, 0, PLANNED_LINK_SCHEMA))};

static const Schema PAIR_SCHEMA = {
    MEMBERS(INT_IN(Pair, column, 1, FIELD_COLUMNS), INT_IN(Pair, row, 1, STACK_ROWS),
            INT_IN(Pair, rotation, 0, ROTATIONS - 1), INT_IN(Pair, offset, 0, ROW_UNITS - 1),
            INT_IN(Pair, landings, 0, UINT8_MAX), INT_IN(Pair, grace, 0, UINT8_MAX),
            INT_IN(Pair, wedged, 0, 1), INT_IN(Pair, quick_turns, 0, UINT8_MAX))};
static const Schema CONTROL_SCHEMA = {
    MEMBERS(RECORD_IN(Control, pair, PAIR_SCHEMA), BOOL_IN(Control, soft_drop),
            BOOL_IN(Control, drop_until_lock), BOOL_IN(Control, just_slid),
            INT_IN(Control, waiting_count, 0, CONTROL_QUEUE_SIZE), FIXED_IN(Control, waiting))};
static const Schema BOARD_SCHEMA = {
    MEMBERS(INT_IN(Board, tick, 0, LAST_TICK), EXACT_INT_IN(Board, phase, 0, PHASE_DEAD),
            TICK_IN(Board, phase_end), TICK_IN(Board, drop_tick), TICK_IN(Board, death_tick),
            SEAT_IN(Board, seat), RECORD_IN(Board, control, CONTROL_SCHEMA),
            INT_IN(Board, pair_number, 0, LAST_TICK), INT_IN(Board, link, 0, MAX_LINKS),
            INT_IN(Board, score, 0, MOST_POINTS), PIECES_IN(Board, bank), BOOL_IN(Board, all_clear),
            FIELD_IN(Board, field))};
static const Schema PARCEL_SCHEMA = {
    MEMBERS(PIECES_IN(Parcel, pieces), TICK_IN(Parcel, ready_tick))};
static const Schema BALANCE_SCHEMA = {
    MEMBERS(PIECES_IN(Balance, ready), LIST_IN(Balance, waiting, sender_count, 0, PARCEL_SCHEMA),
            TICK_IN(Balance, death_tick))};
static const Schema ENTRY_SCHEMA = {MEMBERS(EXACT_INT_IN(Entry, kind, ENTRY_ATTACK, ENTRY_DEATH),
                                            TICK_IN(Entry, tick), PIECES_IN(Entry, amount),
                                            TICK_IN(Entry, ready_tick))};
const Schema OWN_STATE_MESSAGE = {
    MEMBERS(RECORD_IN(OwnState, board, BOARD_SCHEMA), PAIRS_IN(OwnState, pairs, MAX_PREVIEWS + 1),
            INT_IN(OwnState, column_order, 0, COLUMN_ORDERS - 1),
            LIST_IN(OwnState, balances, balance_count, MIN_SEATS, BALANCE_SCHEMA),
            LIST_IN(OwnState, entries, entry_count, 0, ENTRY_SCHEMA))};

const Schema LATE_MESSAGE = {MEMBERS(COUNT_IN(Late, pair), COUNT_IN(Late, tick),
                                     COUNT_IN(Late, late_ticks), BOOL_IN(Late, applied))};

/* Lists */

const Schema ROOM_LISTING_SCHEMA = {
    MEMBERS(TEXT_IN(RoomListing, key), ROOM_PHASE_IN(RoomListing), COUNT_IN(RoomListing, players),
            COUNT_IN(RoomListing, seats), COUNT_IN(RoomListing, spectators),
            INT_OR_IN(RoomListing, rule_set, 0, RULE_SET_COUNT - 1, RULES_TSU),
            TEXT_IN(RoomListing, first_name), TEXT_IN(RoomListing, second_name),
            TEXT_IN(RoomListing, title)),
    .optional = 1};
const Schema ROOMS_MESSAGE = {MEMBERS(PAGE_IN(RoomList, page), PAGE_IN(RoomList, pages),
                                      LIST_IN(RoomList, rooms, count, 0, ROOM_LISTING_SCHEMA),
                                      COUNT_IN(RoomList, online), COUNT_IN(RoomList, queued))};

static const Schema LEADER_SCHEMA = {MEMBERS(COUNT_IN(Leader, rank), TEXT_IN(Leader, name),
                                             FLAGS_IN(Leader, flags), ANY_INT_IN(Leader, rating),
                                             COUNT_IN(Leader, deviation), COUNT_IN(Leader, wins),
                                             COUNT_IN(Leader, losses))};
const Schema LEADERS_MESSAGE = {MEMBERS(PAGE_IN(LeaderList, page), PAGE_IN(LeaderList, pages),
                                        LIST_IN(LeaderList, leaders, count, 0, LEADER_SCHEMA))};

static const Schema PAST_ROUND_SCHEMA = {MEMBERS(
    TEXT_IN(PastRound, round_id), COUNT_IN(PastRound, age_seconds),
    INT_OR_IN(PastRound, outcome, 0, OUTCOME_DRAW, OUTCOME_DRAW), TEXT_IN(PastRound, opponent),
    COUNT_IN(PastRound, players), COUNT_IN(PastRound, ticks), COUNT_IN(PastRound, score),
    ANY_INT_IN(PastRound, rating_change), BOOL_IN(PastRound, has_replay))};
const Schema HISTORY_MESSAGE = {
    MEMBERS(TEXT_IN(History, name), LIST_IN(History, rounds, count, 0, PAST_ROUND_SCHEMA))};

#define ROUNDS_IN(Type, member) INT_IN(Type, member, 0, CAREER_ROUNDS)
static const Schema ROUND_COUNTS_SCHEMA = {MEMBERS(
    ROUNDS_IN(RoundCounts, wins), ROUNDS_IN(RoundCounts, losses), ROUNDS_IN(RoundCounts, draws))};
static const Schema CAREER_POINT_SCHEMA = {
    MEMBERS(COUNT_IN(CareerPoint, age_seconds), COUNT_IN(CareerPoint, value))};
static const Schema CHAIN_ROUNDS_SCHEMA = BARE_INT(0, CAREER_ROUNDS);
static const Schema RIVAL_SCHEMA = {MEMBERS(TEXT_IN(Rival, name), FLAGS_IN(Rival, flags),
                                            RECORD_IN(Rival, duels, ROUND_COUNTS_SCHEMA))};
const Schema CAREER_MESSAGE = {MEMBERS(
    TEXT_IN(Career, name), COUNT_IN(Career, rating), RECORD_IN(Career, rounds, ROUND_COUNTS_SCHEMA),
    COUNT_IN(Career, pair_pace), COUNT_IN(Career, garbage_pace),
    LIST_IN(Career, ratings, rating_count, 0, CAREER_POINT_SCHEMA),
    LIST_IN(Career, paces, pace_count, 0, CAREER_POINT_SCHEMA),
    ARRAY_IN(Career, chains, CHAIN_ROUNDS_SCHEMA),
    LIST_IN(Career, rivals, rival_count, 0, RIVAL_SCHEMA))};

const Schema REPLAY_PART_MESSAGE = {MEMBERS(TEXT_IN(ReplayPart, round_id),
                                            EXACT_INT_IN(ReplayPart, offset, 0, MAX_REPLAY_BYTES),
                                            EXACT_INT_IN(ReplayPart, total, 0, MAX_REPLAY_BYTES),
                                            BYTES_IN(ReplayPart, bytes, REPLAY_PART_BYTES))};

static const Schema BUCKET_SCHEMA = {
    MEMBERS(COUNT_IN(LatenessBucket, limit_us), COUNT_IN(LatenessBucket, count))};
const Schema STATS_MESSAGE = {
    MEMBERS(COUNT_IN(Stats, online), COUNT_IN(Stats, rooms),
            LIST_IN(Stats, lateness, bucket_count, 0, BUCKET_SCHEMA),
            LIST_IN(Stats, own_lateness, own_count, 0, BUCKET_SCHEMA),
            LIST_IN(Stats, machine_lateness, machine_count, 0, BUCKET_SCHEMA)),
    .optional = 2};

const Schema SERVER_PLACE_SCHEMA = {
    MEMBERS(TEXT_IN(ServerPlace, address), TEXT_IN(ServerPlace, link))};
const Schema GO_TO_MESSAGE = {
    MEMBERS(RECORD_IN(GoTo, place, SERVER_PLACE_SCHEMA), COUNT_IN(GoTo, ticket),
            INT_IN(GoTo, wait_ms, 0, LONGEST_WAIT_MS),
            BYTES_IN(GoTo, again, FRAME_HEADER_BYTES + CLIENT_FRAME_LIMIT))};
const Schema SERVERS_MESSAGE = {
    MEMBERS(LIST_IN(ServerList, places, count, 0, SERVER_PLACE_SCHEMA))};
