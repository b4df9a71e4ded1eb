#include "server/json/tournament_json.h"

#include "protocol/messages/paging.h"
#include "protocol/messages/tournament_text.h"
#include "server/core/tournament/bracket/labels.h"
#include "server/json/values.h"

static json_t *number_or_null(int number) {
    return number ? json_integer(number) : json_null();
}

static json_t *name_of(const TournamentCopy *copy, int entrant) {
    return entrant >= 0 ? json_string(copy->entrants[entrant].name) : json_null();
}

static json_t *heading_json(const TournamentInfo *info) {
    return json_pack("{ss ss ss ss}", "tournament_id", info->id, "name", info->plan.title, "state",
                     tournament_state_word((TournamentState)info->state), "format",
                     FORMAT_NAMES[info->plan.bracket.format]);
}

static json_t *word_if(bool applies, const char *word) {
    return text_or_null(applies ? word : "");
}

static json_t *plan_json(const TournamentPlan *plan) {
    const BracketPlan *bracket = &plan->bracket;
    bool is_double = bracket->format == FORMAT_DOUBLE || bracket->cut_format == FORMAT_DOUBLE;
    json_t *object = json_object(), *settings = json_object();
    for (int i = 0; i < plan->settings.count; i++)
        json_object_set_new(settings, plan->settings.values[i].name,
                            json_integer(plan->settings.values[i].value));
    json_object_set_new(object, "first_to", json_integer(bracket->first_to));
    json_object_set_new(object, "groups", number_or_null(bracket->groups));
    json_object_set_new(object, "rounds", number_or_null(bracket->swiss_rounds));
    json_object_set_new(
        object, "tie_break",
        word_if(bracket->format == FORMAT_SWISS, TIE_BREAK_NAMES[bracket->tie_break]));
    json_object_set_new(object, "top_cut", number_or_null(bracket->top_cut));
    json_object_set_new(object, "cut_format",
                        word_if(bracket->top_cut > 0, FORMAT_NAMES[bracket->cut_format]));
    json_object_set_new(object, "cut_first_to", number_or_null(bracket->cut_first_to));
    json_object_set_new(object, "finals_first_to", number_or_null(bracket->finals_first_to));
    json_object_set_new(object, "grand_final",
                        word_if(is_double, GRAND_FINAL_NAMES[bracket->grand_final]));
    json_object_set_new(object, "no_show", json_integer(plan->no_show_seconds));
    json_object_set_new(object, "sign_up", json_boolean(plan->sign_up));
    json_object_set_new(object, "settings", settings);
    return object;
}

static json_t *entrant_json(const EntrantRow *row) {
    return json_pack("{ss si sb sb sb}", "name", row->name, "seed", row->index + 1, "here",
                     row->flags & ENTRANT_HERE, "checked_in", row->flags & ENTRANT_CHECKED_IN,
                     "disqualified", row->flags & ENTRANT_DISQUALIFIED);
}

static json_t *bracket_set_json(const TournamentCopy *copy, const SetRow *row) {
    const SetSide *sides = row->players;
    json_t *object = json_object();
    json_object_set_new(object, "set", json_string(row->label));
    json_object_set_new(object, "bracket", json_string(SIDE_NAMES[row->side]));
    json_object_set_new(object, "group", number_or_null(row->group));
    json_object_set_new(object, "round", json_integer(row->round));
    json_object_set_new(object, "title", json_string(row->round_title));
    json_object_set_new(object, "first_to", json_integer(row->first_to));
    json_object_set_new(
        object, "players",
        json_pack("[oo]", name_of(copy, sides[0].entrant), name_of(copy, sides[1].entrant)));
    json_object_set_new(object, "wins", json_pack("[ii]", sides[0].wins, sides[1].wins));
    json_object_set_new(object, "winner", name_of(copy, row->winner));
    json_object_set_new(object, "state", json_string(match_state_word((MatchState)row->state)));
    json_object_set_new(object, "forfeit", json_boolean(row->forfeit));
    json_object_set_new(object, "key", text_or_null(row->room));
    json_object_set_new(object, "set_id", text_or_null(row->set_id));
    return object;
}

static json_t *standing_json(const TournamentInfo *info, const EntrantRow *row) {
    const BracketStanding *standing = &row->standing;
    json_t *object = json_object();
    json_object_set_new(object, "place", number_or_null(standing->place));
    json_object_set_new(object, "name", json_string(row->name));
    json_object_set_new(object, "seed", json_integer(row->index + 1));
    if (info->plan.bracket.groups > 1)
        json_object_set_new(object, "group", json_integer(standing->group));
    if (info->plan.bracket.groups > 1 || info->plan.bracket.top_cut)
        json_object_set_new(object, "group_place", json_integer(standing->group_place));
    if (standing->group) json_object_set_new(object, "points", json_integer(standing->points));
    if (info->plan.bracket.format == FORMAT_SWISS)
        json_object_set_new(object, "tie_break", json_integer(standing->tie_break));
    json_object_set_new(object, "sets_won", json_integer(standing->sets_won));
    json_object_set_new(object, "sets_lost", json_integer(standing->sets_lost));
    json_object_set_new(object, "rounds_won", json_integer(standing->rounds_won));
    json_object_set_new(object, "rounds_lost", json_integer(standing->rounds_lost));
    json_object_set_new(object, "disqualified", json_boolean(row->flags & ENTRANT_DISQUALIFIED));
    return object;
}

/* Groups with no top cut have a winner each, and so the tournament has none. */
static int winner_of(const TournamentCopy *copy) {
    int winner = ENTRANT_NOBODY, firsts = 0;
    for (int entrant = 0; entrant < copy->info.entrant_count; entrant++) {
        if (copy->entrants[entrant].standing.place != 1) continue;
        winner = entrant;
        firsts++;
    }
    return copy->info.state == TOURNAMENT_FINISHED && firsts == 1 ? winner : ENTRANT_NOBODY;
}

json_t *standings_json(const TournamentCopy *copy) {
    const TournamentInfo *info = &copy->info;
    const EntrantRow *in_order[MAX_ENTRANTS];
    int count = info->set_count > 0 ? info->entrant_count : 0;
    for (int entrant = 0; entrant < count; entrant++)
        in_order[copy->entrants[entrant].order] = &copy->entrants[entrant];
    json_t *object = heading_json(info), *rows = json_array();
    for (int i = 0; i < count; i++) json_array_append_new(rows, standing_json(info, in_order[i]));
    json_object_set_new(object, "winner", name_of(copy, winner_of(copy)));
    json_object_set_new(object, "standings", rows);
    return object;
}

json_t *tournament_json(const TournamentCopy *copy) {
    json_t *object = standings_json(copy), *entrants = json_array(), *sets = json_array();
    for (int i = 0; i < copy->info.entrant_count; i++)
        json_array_append_new(entrants, entrant_json(&copy->entrants[i]));
    for (int i = 0; i < copy->set_count; i++)
        if (copy->sets[i].state != MATCH_SKIPPED)
            json_array_append_new(sets, bracket_set_json(copy, &copy->sets[i]));
    json_object_set_new(object, "plan", plan_json(&copy->info.plan));
    json_object_set_new(object, "entrants", entrants);
    json_object_set_new(object, "featured", text_or_null(copy->featured));
    json_object_update_new(
        object, page_json("sets", sets, copy->page, page_count(copy->info.set_count, SETS_A_PAGE)));
    return object;
}

json_t *tournament_log_json(const TournamentCopy *copy) {
    json_t *object = heading_json(&copy->info), *log = json_array();
    for (int i = 0; i < copy->info.act_count; i++) {
        const ActRow *act = &copy->acts[i];
        json_array_append_new(log, json_pack("{sI ss ss so so ss}", "at", (json_int_t)act->at,
                                             "verb", verb_word(act->verb), "by",
                                             role_word((TournamentRole)act->role), "set",
                                             text_or_null(act->set), "name",
                                             text_or_null(act->name), "text", act_text(act).text));
    }
    json_object_set_new(object, "log", log);
    return object;
}

json_t *tournament_list_json(const Server *server, int page) {
    int count = tournaments_count(server), end = min_int((page + 1) * PAGE_ITEMS, count);
    json_t *list = json_array();
    for (int index = page * PAGE_ITEMS; index < end; index++) {
        TournamentInfo info;
        tournament_describe(tournaments_at(server, index), &info);
        json_t *item = heading_json(&info);
        json_object_set_new(item, "entrants", json_integer(info.entrant_count));
        json_object_set_new(item, "sign_up", json_boolean(info.plan.sign_up));
        json_array_append_new(list, item);
    }
    return page_json("tournaments", list, page, page_count(count, PAGE_ITEMS));
}
