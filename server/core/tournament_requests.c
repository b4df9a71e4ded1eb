#include "server/core/tournament_requests.h"

#include "protocol/messages/paging.h"
#include "server/core/claims.h"
#include "server/core/fleet/listings.h"
#include "server/core/tournament/admission.h"
#include "server/core/tournament/command.h"
#include "server/core/tournament/desk.h"
#include "server/core/tournament/passes.h"
#include "server/core/tournament/table.h"
#include "server/core/tournament/view.h"

/* The burst is enough for the longest draft, three times over. */
static const Rate REQUEST_RATE = {.per_minute = 240, .burst = 120};

bool tournament_join(Server *server, Player *player, const char *pass, Denial *denial) {
    static const Rate JOIN_RATE = {.per_minute = 60, .burst = 20};
    if (!bucket_take(&player->resume_rate, JOIN_RATE, 1, server->context.now))
        return DENY(denial, ERROR_TOO_FAST, "You are asking too often. Wait a moment.");
    if (name_map_find(&server->accounts.claiming, player->skeleton))
        return DENY(denial, ERROR_TOO_FAST, "Wait for the answer to your claim.");
    Entrant *entrant = admission_find(&server->tournaments, pass, denial);
    return entrant && admission_join(entrant, player, denial);
}

bool tournament_allows_chat(const Server *server, const char *text, Denial *denial) {
    char pass[PASS_SIZE];
    /* A server that does not know the passes takes whatever looks like one for one. */
    return !pass_within(text, pass) ||
           (fleet_runs_tournaments(server->fleet) && !pass_find(&server->tournaments, pass)) ||
           DENY(denial, ERROR_BAD_MESSAGE, "That is a personal link, and everyone would see it.");
}

static bool follow(Desk *desk, const Follow *asked, Denial *denial) {
    desk_follow(desk, NULL, NULL);
    if (!asked->tournament[0]) return true;
    Tournament *tournament = table_find(desk->table, asked->tournament);
    if (!tournament)
        return DENY(denial, ERROR_NO_SUCH_TOURNAMENT, "There is no tournament '%s'.",
                    asked->tournament);
    const PassHolder *holder = pass_find(desk->table, asked->pass);
    if (asked->pass[0] && pass_role(tournament, holder) == ROLE_PUBLIC)
        return DENY(
            denial, ERROR_BAD_PASS,
            "That link does not let you run this tournament. It may have been issued again.");
    desk_follow(desk, tournament, holder);
    return true;
}

static int draft_count(const Desk *desk) {
    return (int)(desk->draft.size / sizeof(PlayerName));
}

static bool add_to_draft(Desk *desk, const Draft *draft, Denial *denial) {
    if (draft->first == 0) desk->draft.size = 0;
    desk->draft_is_broken = draft->first != draft_count(desk);
    if (desk->draft_is_broken)
        return DENY(denial, ERROR_BAD_COMMAND, "The draft has %d names, not %d.", draft_count(desk),
                    draft->first);
    desk->draft_is_broken = draft->first + draft->count > MAX_ENTRANTS;
    if (desk->draft_is_broken)
        return DENY(denial, ERROR_BAD_COMMAND, "A tournament has at most %d entrants.",
                    MAX_ENTRANTS);
    buffer_append(&desk->draft, draft->names, (size_t)draft->count * sizeof(PlayerName));
    return true;
}

static void send_answer(void *context, const CommandResult *result) {
    Desk *desk = context;
    desk->awaits_answer = false;
    Buffer *out = channel_table_out(desk->table->lobby->channels, desk_channel(desk));
    for (int first = 0; first < result->pass_count;) {
        PassRows passes = {0};
        while (passes.count < ROWS_A_MESSAGE && first < result->pass_count)
            passes.rows[passes.count++] = result->passes[first++];
        encode_passes(out, &passes);
    }
    encode_command_done(out, &result->done);
}

/* A name that the player could not take here and now would be taken from someone else. */
static bool may_sign_up(Server *server, Player *player, const char *name, Denial *denial) {
    if (!claims_may_enter(server, player, name, denial)) return false;
    return gate_spend(&server->channels.gate, &player->channel->pass, QUOTA_SIGN_UP) ||
           DENY(denial, ERROR_TOO_FAST, "Your address has signed up many names. Wait a minute.");
}

static bool run_command(Server *server, Player *player, Desk *desk,
                        const TournamentCommand *command, Denial *denial) {
    if (desk->awaits_answer)
        return DENY(denial, ERROR_TOO_FAST, "Wait for the answer to your last command.");
    if (command->verb == VERB_SIGN_UP && !may_sign_up(server, player, command->name, denial))
        return false;
    if (command->verb == VERB_CREATE && desk->draft_is_broken)
        return DENY(denial, ERROR_BAD_COMMAND,
                    "Part of the list was refused, so nothing was made.");
    EntrantNames names = {(const PlayerName *)(const void *)desk->draft.data, draft_count(desk)};
    desk->awaits_answer = true;
    if (!command_run(desk->table, command, names, false, (CommandAnswer){send_answer, desk},
                     denial))
        return desk->awaits_answer = false;
    if (command->verb == VERB_CREATE) buffer_free(&desk->draft);
    return true;
}

static bool list(Desk *desk, const AskTournaments *ask, Denial *denial) {
    const TournamentTable *table = desk->table;
    const PassHolder *holder = pass_find(table, ask->pass);
    if (ask->pass[0] && !pass_organiser(holder))
        return DENY(denial, ERROR_BAD_PASS, "That is no organiser's link. Ask the host for one.");
    TournamentList list = {.page = ask->page};
    int total = 0;
    for (int index = table_count(table) - 1; index >= 0; index--) {
        const Tournament *tournament = table_at(table, index);
        if (holder && pass_role(tournament, holder) == ROLE_PUBLIC) continue;
        if (total++ / PAGE_ITEMS != ask->page) continue;
        tournament_describe_for_list(tournament, &list.tournaments[list.count++]);
    }
    list.pages = page_count(total, PAGE_ITEMS);
    encode_tournaments(channel_out(desk_channel(desk)), &list);
    return true;
}

bool tournament_request(Server *server, Player *player, const Message *message, Denial *denial) {
    Desk *desk = desk_of(&server->tournaments, player->channel);
    if (!bucket_take(&desk->rate, REQUEST_RATE, 1, server->context.now)) {
        desk->draft_is_broken |= message->type == MESSAGE_DRAFT;
        return DENY(denial, ERROR_TOO_FAST, "You are asking too often. Wait a moment.");
    }
    switch (message->type) {
    case MESSAGE_FOLLOW: return follow(desk, &message->follow, denial);
    case MESSAGE_DRAFT: return add_to_draft(desk, &message->draft, denial);
    case MESSAGE_COMMAND: return run_command(server, player, desk, &message->command, denial);
    default:
        if (fleet_runs_tournaments(server->fleet))
            return list(desk, &message->ask_tournaments, denial);
        listings_list_tournaments(server->fleet, message->ask_tournaments.page,
                                  channel_out(player->channel));
        return true;
    }
}
