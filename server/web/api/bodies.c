#include "server/web/api/bodies.h"

#include <string.h>

#include "protocol/messages/paging.h"
#include "server/json/career_json.h"
#include "server/json/record_json.h"
#include "server/json/values.h"

static const char *const PHASE_NAMES[] = {[ROOM_WAITING] = "waiting",
                                          [ROOM_PLAYING] = "playing",
                                          [ROOM_BETWEEN_ROUNDS] = "between_rounds"};

static json_t *room_json(const RoomInfo *room, const RoomSettings *settings) {
    json_t *names = json_array(), *wins = json_array();
    for (int i = 0; i < room->member_count; i++) {
        json_array_append_new(names, json_string(room->members[i].name));
        json_array_append_new(wins, json_integer(room->members[i].wins));
    }
    json_t *object = json_object();
    json_object_set_new(object, "key", json_string(room->key));
    json_object_set_new(object, "title", json_string(room->title));
    json_object_set_new(object, "state", json_string(PHASE_NAMES[room->phase]));
    json_object_set_new(object, "players", names);
    json_object_set_new(object, "wins", wins);
    json_object_set_new(object, "spectators", json_integer(room->spectators));
    json_object_set_new(object, "settings", settings_json(settings));
    return object;
}

json_t *rooms_json(Server *server, int page) {
    int count = public_room_count(server), end = min_int((page + 1) * PAGE_ITEMS, count);
    json_t *rooms = json_array();
    for (int index = page * PAGE_ITEMS; index < end; index++) {
        RoomInfo room;
        RoomSettings settings;
        public_describe_room(server, index, &room, &settings);
        json_array_append_new(rooms, room_json(&room, &settings));
    }
    return page_json("rooms", rooms, page, page_count(count, PAGE_ITEMS));
}

static json_t *leader_json(const Leader *leader) {
    json_t *object = json_object();
    json_object_set_new(object, "rank", json_integer(leader->rank));
    json_object_set_new(object, "name", json_string(leader->name));
    json_object_set_new(object, "rating", json_integer(leader->rating));
    json_object_set_new(object, "deviation", json_integer(leader->deviation));
    json_object_set_new(object, "settled", json_boolean(!(leader->flags & PLAYER_UNSETTLED)));
    json_object_set_new(object, "bot", json_boolean(leader->flags & PLAYER_BOT));
    json_object_set_new(object, "wins", json_integer(leader->wins));
    json_object_set_new(object, "losses", json_integer(leader->losses));
    return object;
}

static json_t *leaders_json(const LeaderList *list) {
    json_t *leaders = json_array();
    for (int i = 0; i < list->count; i++)
        json_array_append_new(leaders, leader_json(&list->leaders[i]));
    return page_json("leaders", leaders, list->page, list->pages);
}

static json_t *player_and_sets_json(const Lookup *lookup) {
    json_t *player = player_json(&lookup->player), *sets = json_array();
    for (int i = 0; i < lookup->set_count; i++)
        json_array_append_new(sets, set_json(&lookup->sets[i]));
    json_object_set_new(player, "sets", sets);
    json_object_set_new(player, "career", career_json(&lookup->career, lookup->read_at));
    return player;
}

json_t *lookup_json(const Lookup *lookup) {
    if (lookup->kind == LOOKUP_LEADERS) return leaders_json(&lookup->leaders);
    if (lookup->kind == LOOKUP_PLAYER) return player_and_sets_json(lookup);
    if (lookup->kind == LOOKUP_SET) return set_json(&lookup->sets[0]);
    ReplayName replay = replay_name(lookup->round.id);
    return round_json(&lookup->round, lookup->has_replay ? replay.text : NULL);
}

/* A tournament's room is tagged with its id, a slash and the set's label. */
static void add_tournament(json_t *object, const char *tag) {
    const char *slash = strchr(tag, '/');
    if (!slash) return;
    json_object_set_new(object, "tournament_id", json_stringn(tag, (size_t)(slash - tag)));
    json_object_set_new(object, "set", json_string(slash + 1));
}

json_t *report_json(const SetReport *report) {
    const SetRecord *set = &report->set;
    json_t *names = json_array(), *wins = json_array();
    for (int seat = 0; seat < set->player_count; seat++) {
        json_array_append_new(names, json_string(set->players[seat].name));
        json_array_append_new(wins, json_integer(set->players[seat].wins));
    }
    json_t *object = json_object();
    json_object_set_new(object, "set_id", json_string(set->id));
    json_object_set_new(object, "room", json_string(set->room));
    json_object_set_new(object, "key", text_or_null(report->room_key));
    json_object_set_new(object, "players", names);
    json_object_set_new(object, "wins", wins);
    add_tournament(object, report->tag);
    switch (report->kind) {
    case SET_STARTED:
        json_object_set_new(object, "settings", settings_json(&set->settings));
        json_object_set_new(object, "started_at", json_integer(set->started_at));
        return object;
    case ROUND_ENDED:
        json_object_set_new(object, "round_id", json_string(report->round_id));
        json_object_set_new(object, "winner", text_or_null(report->round_winner));
        json_object_set_new(object, "ticks", json_integer(report->round_ticks));
        break;
    case SET_ENDED:
        json_object_set_new(
            object, "winner",
            text_or_null(set->winner == NO_SEAT ? "" : set->players[set->winner].name));
        json_object_set_new(object, "ending", json_string(set_ending_text(set->ending)));
        break;
    }
    json_object_set_new(object, "saved", json_boolean(report->saved));
    return object;
}
