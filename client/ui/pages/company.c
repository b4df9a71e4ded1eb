#include "client/ui/pages/company.h"

#include <stdio.h>
#include <string.h>

#include "client/play/visit_company.h"
#include "client/ui/app/frame.h"
#include "client/ui/draw/board_art.h"
#include "client/ui/input/navigation.h"
#include "client/ui/pages/online_actions.h"

enum { PLAYER_COLUMNS = 28 };

static void draw_player(Grid *grid, Rect row, const LobbyPlayer *player) {
    Style style = player->takes_challenges ? BOLD(INK_BRIGHT) : PLAIN(INK_FAINT);
    take_column(&row, draw_name(grid, row, ALIGN_LEFT, style, player->name, player->flags) + 1);
    if (player->rating > 0)
        grid_print(grid, row, ALIGN_LEFT, PLAIN(INK_TEXT), "%d%s", player->rating,
                   player->flags & PLAYER_UNSETTLED ? "?" : "");
}

static void draw_players(App *app, Grid *grid) {
    const LobbyList *list = &app->visit.players;
    Rect body = draw_paged_frame(app, grid, "In the lobby", list->page, list->pages,
                                 list->count ? "challenge" : NULL);
    if (list->count == 0)
        grid_text(grid, body, ALIGN_LEFT, PLAIN(INK_FAINT),
                  app->visit.has_players ? "Nobody else is in the lobby." : "Asking…");
    List shown = draw_list(grid, body, *app_cursor(app), list->count);
    for (int i = shown.first; i < shown.end; i++) {
        const LobbyPlayer *player = &list->players[i];
        Rect row = draw_list_item(grid, &shown, i);
        draw_player(grid, take_column(&row, PLAYER_COLUMNS), player);
        grid_text(grid, row, ALIGN_LEFT, PLAIN(INK_FAINT),
                  !player->takes_challenges ? "cannot be challenged"
                  : player->is_queued       ? "waiting for a quick match"
                                            : "");
    }
}

static bool players_key(App *app, const Key *key) {
    const LobbyList *list = &app->visit.players;
    if (key->chord.code == KEY_RETURN && *app_cursor(app) < list->count) {
        visit_challenge(&app->visit, list->players[*app_cursor(app)].name);
    } else if (horizontal_step(key)) {
        visit_turn_players_page(&app->visit, list->page + horizontal_step(key));
    } else {
        return cursor_key(app_cursor(app), list->count, key);
    }
    return true;
}

static void update_players(App *app) {
    *app_cursor(app) = min_int(*app_cursor(app), max_int(app->visit.players.count - 1, 0));
    app_wake_at(app, visit_poll_players(&app->visit, app->now));
}

void players_open(App *app) {
    static const Page PAGE = {.draw = draw_players, .key = players_key, .update = update_players};
    app_push(app, &PAGE);
    visit_turn_players_page(&app->visit, 0);
}

static void draw_challenge(App *app, Grid *grid) {
    enum { COLUMNS = 44, ROWS = 5 };
    const ChallengeNews *challenge = &app->visit.challenge;
    Rect body = draw_frame(app, grid, "Challenge",
                           challenge->is_yours ? HINTS({"Esc", "withdraw"})
                                               : HINTS({"Enter", "accept"}, {"Esc", "decline"}));
    body = draw_box(grid, rect_centred(body, COLUMNS, ROWS), INK_WARNING,
                    challenge->is_yours ? "You have challenged" : "You are challenged by");
    draw_player(grid, rect_row(body, 0), &challenge->other);
    int seconds = visit_challenge_seconds(&app->visit, app->now);
    if (seconds >= 0)
        grid_print(grid, rect_row(body, -1), ALIGN_LEFT, PLAIN(INK_TEXT), "%s %d s to answer.",
                   challenge->is_yours ? "They have" : "You have", seconds);
    app_wake_at(app, app->now + COUNTDOWN_SPAN);
}

static bool challenge_key(App *app, const Key *key) {
    if (key->chord.code == KEY_RETURN) visit_accept_challenge(&app->visit);
    if (key->chord.code == KEY_ESCAPE) visit_drop_challenge(&app->visit);
    return true;
}

void challenge_follow(App *app) {
    static const Page PAGE = {.draw = draw_challenge, .key = challenge_key};
    const Visit *visit = &app->visit;
    bool is_open = visit_open_challenge(visit) && visit_state(visit)->link == LINK_ONLINE &&
                   (visit_state(visit)->at == AT_LOBBY || visit_state(visit)->at == AT_QUEUE);
    if (!is_open) app_close(app, &PAGE);
    if (!is_open || app_top(app) == &PAGE || app->prompt.answer || app->dialog.is_open) return;
    if (app_top(app)->interrupt) app_top(app)->interrupt(app);
    app_push(app, &PAGE);
}

void challenge_take_news(App *app) {
    const ChallengeNews *challenge = &app->visit.challenge;
    const char *name = challenge->other.name;
    if (challenge->state == CHALLENGE_OPEN && !challenge->is_yours) {
        app->host.ring();
        if (app->prompt.answer) app_note(app, INK_GOOD, "You are challenged by %s.", name);
    } else if (challenge->state == CHALLENGE_DECLINED && challenge->is_yours) {
        app_note(app, INK_WARNING, "Your challenge was declined by %s.", name);
    } else if (challenge->state == CHALLENGE_EXPIRED) {
        app_note(app, INK_WARNING,
                 challenge->is_yours ? "No answer came from %s."
                                     : "You missed a challenge from %s.",
                 name);
    } else if (challenge->state == CHALLENGE_WITHDRAWN) {
        app_note(app, INK_WARNING, "The challenge with %s is off.", name);
    }
}

static void add_computer(App *app, const char *text) {
    int level = text[0] ? text[0] - '0' : app->preferences.level;
    if (strlen(text) <= 1 && level >= 0 && level <= MAX_LEVEL) {
        visit_add_computer(&app->visit, level);
    } else {
        app_note(app, INK_WARNING, "The computer's levels are 0 to %d.", MAX_LEVEL);
    }
}

void ask_to_add_computer(App *app) {
    if (!visit_can_add_computer(&app->visit)) return;
    app_note(app, INK_TEXT, "Its levels are 0 to %d. Enter alone takes level %d.", MAX_LEVEL,
             app->preferences.level);
    app_prompt(app, "The computer's level", "", UI_LINE_SIZE, add_computer);
}

const char *queue_hint(const App *app) {
    if (!visit_can_queue(&app->visit)) return NULL;
    return visit_queue_place(&app->visit) > 0 ? "leave queue" : "join queue";
}

int draw_queue(const App *app, Grid *grid, Rect row) {
    const QueueList *queue = &app->visit.queue;
    if (!visit_state(&app->visit)->settings.winner_stays) return 0;
    int place = visit_queue_place(&app->visit);
    char label[TITLE_SIZE] = "Queue:";
    if (place > 0) snprintf(label, sizeof label, "Queue (you are number %d):", place);
    take_column(&row, grid_text(grid, row, ALIGN_LEFT, PLAIN(INK_FAINT), label));
    if (queue->count == 0) grid_text(grid, row, ALIGN_LEFT, PLAIN(INK_FAINT), " nobody yet");
    for (int i = 0; i < queue->count && row.width > 0; i++)
        take_column(&row,
                    grid_print(grid, row, ALIGN_LEFT, PLAIN(i + 1 == place ? INK_ACCENT : INK_TEXT),
                               "%s %s", i ? "," : "", queue->names[i].name));
    return 1;
}
