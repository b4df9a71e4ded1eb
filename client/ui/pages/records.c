#include "client/ui/pages/records.h"

#include <stdio.h>

#include "client/play/visit_lobby.h"
#include "client/ui/app/frame.h"
#include "client/ui/draw/board_art.h"
#include "client/ui/input/navigation.h"
#include "client/ui/pages/career.h"
#include "client/ui/pages/online_actions.h"

enum { RANK_COLUMNS = 6, NAME_WIDTH = 22, FIGURE_COLUMNS = 8 };
enum { MINUTE = 60, HOUR = 60 * MINUTE, DAY = 24 * HOUR };

static void draw_cell(Grid *grid, Rect *row, Style style, const char *text) {
    grid_text(grid, take_column(row, FIGURE_COLUMNS), ALIGN_RIGHT, style, text);
}

static void draw_number(Grid *grid, Rect *row, Style style, int number) {
    grid_print(grid, take_column(row, FIGURE_COLUMNS), ALIGN_RIGHT, style, "%d", number);
}

/* Draws the headings of a table of `count` rows, and returns the area for the rows. */
static Rect draw_table(Grid *grid, Rect body, int indent, const char *const *headings, int count,
                       const char *if_empty) {
    Rect row = rect_inset(draw_item(grid, body, false), indent, 0, 0, 0);
    for (; count > 0 && *headings; headings++) draw_cell(grid, &row, PLAIN(INK_FAINT), *headings);
    if (count == 0) grid_wrap(grid, body, ALIGN_LEFT, PLAIN(INK_FAINT), if_empty);
    return rect_inset(body, 0, 1, 0, 0);
}

/* The mark goes in the next column's margin, so that the digits stay in line. */
static void draw_rating(Grid *grid, Rect *row, const Leader *leader) {
    bool is_unsettled = leader->flags & PLAYER_UNSETTLED;
    draw_number(grid, row, is_unsettled ? PLAIN(INK_TEXT) : BOLD(INK_ACCENT), leader->rating);
    if (is_unsettled) grid_text(grid, *row, ALIGN_LEFT, PLAIN(INK_WARNING), "?");
}

static bool has_unsettled(const LeaderList *list) {
    for (int i = 0; i < list->count; i++)
        if (list->leaders[i].flags & PLAYER_UNSETTLED) return true;
    return false;
}

static void draw_leaders(App *app, Grid *grid) {
    static const char *const HEADINGS[] = {"rating", "+/-", "won", "lost", NULL};
    const LeaderList *list = &app->visit.leaders;
    Rect body = draw_frame(app, grid, paged_title("Leaderboard", list->page, list->pages).text,
                           HINTS({"Enter", list->count ? "history" : NULL},
                                 {"F", list->count ? "figures" : NULL},
                                 {"←→", list->pages > 1 ? "page" : NULL}, {"Esc", "back"}));
    if (has_unsettled(list)) {
        grid_text(grid, rect_row(body, -1), ALIGN_LEFT, PLAIN(INK_FAINT),
                  "A ? marks a rating that rests on too few sets to be sure.");
        body.height--;
    }
    body = draw_table(grid, body, RANK_COLUMNS + NAME_WIDTH, HEADINGS, list->count,
                      app->visit.has_leaders
                          ? "Nobody is rated yet. Duels between claimed names are rated."
                          : "Asking…");
    List shown = draw_list(grid, body, *app_cursor(app), list->count);
    for (int i = shown.first; i < shown.end; i++) {
        const Leader *leader = &list->leaders[i];
        Rect row = draw_list_item(grid, &shown, i);
        grid_print(grid, take_column(&row, RANK_COLUMNS), ALIGN_LEFT, PLAIN(INK_WARNING), "%d",
                   leader->rank);
        draw_name(grid, take_column(&row, NAME_WIDTH), ALIGN_LEFT, BOLD(INK_BRIGHT), leader->name,
                  leader->flags);
        draw_rating(grid, &row, leader);
        draw_number(grid, &row, PLAIN(INK_FAINT), leader->deviation);
        draw_number(grid, &row, PLAIN(INK_TEXT), leader->wins);
        draw_number(grid, &row, PLAIN(INK_TEXT), leader->losses);
    }
}

static bool leaders_key(App *app, const Key *key) {
    const LeaderList *list = &app->visit.leaders;
    if (key->chord.code == KEY_RETURN && *app_cursor(app) < list->count) {
        history_open(app, list->leaders[*app_cursor(app)].name);
    } else if (key->chord.code == 'f' && *app_cursor(app) < list->count) {
        career_open(app, list->leaders[*app_cursor(app)].name);
    } else if (visit_turn_leaders_page(&app->visit, list->page + horizontal_step(key))) {
        *app_cursor(app) = 0;
    } else {
        return cursor_key(app_cursor(app), list->count, key);
    }
    return true;
}

void leaders_open(App *app) {
    static const Page PAGE = {.draw = draw_leaders, .key = leaders_key};
    app_push(app, &PAGE);
    visit_ask_leaders(&app->visit);
}

static void write_age(char text[TITLE_SIZE], int seconds) {
    if (seconds >= DAY) {
        snprintf(text, TITLE_SIZE, "%d d", seconds / DAY);
    } else if (seconds >= HOUR) {
        snprintf(text, TITLE_SIZE, "%d h", seconds / HOUR);
    } else {
        snprintf(text, TITLE_SIZE, "%d min", seconds / MINUTE);
    }
}

static void draw_past_round(Grid *grid, Rect row, const PastRound *round) {
    static const char *const OUTCOMES[] = {"lost", "won", "drew"};
    static const Ink INKS[] = {INK_DANGER, INK_GOOD, INK_TEXT};
    grid_text(grid, take_column(&row, RANK_COLUMNS), ALIGN_LEFT, BOLD(INKS[round->outcome]),
              OUTCOMES[round->outcome]);
    char text[TITLE_SIZE] = "";
    if (round->players > MIN_SEATS) snprintf(text, sizeof text, " +%d", round->players - MIN_SEATS);
    grid_print(grid, take_column(&row, NAME_WIDTH), ALIGN_LEFT, PLAIN(INK_BRIGHT), "%s%s",
               round->opponent, text);
    draw_number(grid, &row, PLAIN(INK_TEXT), round->score);

    int seconds = round->ticks / TICKS_PER_SECOND;
    snprintf(text, sizeof text, "%d:%02d", seconds / MINUTE, seconds % MINUTE);
    draw_cell(grid, &row, PLAIN(INK_TEXT), round->ticks ? text : "forfeit");
    snprintf(text, sizeof text, "%+d", round->rating_change);
    draw_cell(grid, &row, PLAIN(INK_ACCENT), round->rating_change ? text : "");
    write_age(text, round->age_seconds);
    draw_cell(grid, &row, PLAIN(INK_FAINT), text);
    if (round->has_replay) draw_cell(grid, &row, PLAIN(INK_GOOD), "replay");
}

/* Of a page of one set's rounds. A player's history has none. */
typedef struct {
    char label[SET_LABEL_SIZE];
    AskSet asked;
} SetPage;

static bool has_older_rounds(const App *app) {
    return app_page_state(app) && app->visit.history.count == PAGE_ITEMS;
}

static void draw_history(App *app, Grid *grid) {
    const SetPage *set = app_page_state(app);
    static const char *const HEADINGS[] = {"score", "length", "rating", "ago", NULL};
    const History *history = &app->visit.history;
    bool has_replay =
        *app_cursor(app) < history->count && history->rounds[*app_cursor(app)].has_replay;
    char title[TITLE_SIZE];
    snprintf(title, sizeof title, "Recent rounds of %s", history->name);
    if (set)
        snprintf(title, sizeof title, "Rounds of %s%s%s", set->label,
                 history->name[0] ? ", for " : "", history->name);
    bool has_pages = set && (set->asked.page > 0 || has_older_rounds(app));
    Rect body = draw_frame(app, grid, title,
                           HINTS({"Enter", has_replay ? "save and watch" : NULL},
                                 {"G", has_replay ? "review" : NULL},
                                 {"F", history->name[0] ? "figures" : NULL},
                                 {"←→", has_pages ? "page" : NULL}, {"Esc", "back"}));
    body = draw_table(grid, body, RANK_COLUMNS + NAME_WIDTH, HEADINGS, history->count,
                      app->visit.has_history ? "No rounds yet." : "Asking…");
    List shown = draw_list(grid, body, *app_cursor(app), history->count);
    for (int i = shown.first; i < shown.end; i++)
        draw_past_round(grid, draw_list_item(grid, &shown, i), &history->rounds[i]);
}

static bool history_key(App *app, const Key *key) {
    const History *history = &app->visit.history;
    uint32_t code = key->chord.code;
    if (code == 'f' && history->name[0]) {
        career_open(app, history->name);
        return true;
    }
    if (code != KEY_RETURN && code != 'v' && code != 'g')
        return cursor_key(app_cursor(app), history->count, key);
    if (*app_cursor(app) < history->count && history->rounds[*app_cursor(app)].has_replay)
        fetch_replay(app, history->rounds[*app_cursor(app)].round_id, replay_use_of(code));
    return true;
}

void history_open(App *app, const char *name) {
    static const Page PAGE = {.draw = draw_history, .key = history_key};
    app_push(app, &PAGE);
    visit_ask_history(&app->visit, name);
}

static bool set_rounds_key(App *app, const Key *key) {
    SetPage *set = app_page_state(app);
    int step = horizontal_step(key);
    if (!(step < 0 && set->asked.page > 0) && !(step > 0 && has_older_rounds(app)))
        return history_key(app, key);
    set->asked.page += step;
    *app_cursor(app) = 0;
    visit_ask_set(&app->visit, &set->asked);
    return true;
}

void set_rounds_open(App *app, const char *label, const char *set_id) {
    static const Page PAGE = {
        .draw = draw_history, .key = set_rounds_key, .state_size = sizeof(SetPage)};
    SetPage *set = app_push(app, &PAGE);
    TEXT_COPY(set->label, label);
    TEXT_COPY(set->asked.set_id, set_id);
    visit_ask_set(&app->visit, &set->asked);
}
