/* The leaderboard, and a player's history. */
#include <stdio.h>

#include "client/ui/pages.h"

enum { RANK_COLUMNS = 6, NAME_WIDTH = 22, FIGURE_COLUMNS = 8 };
enum { MINUTE = 60, HOUR = 60 * MINUTE, DAY = 24 * HOUR };

static void draw_cell(Grid *grid, Rect *row, Style style, const char *text) {
    grid_text(grid, take_column(row, FIGURE_COLUMNS), ALIGN_RIGHT, style, text);
}

static void draw_number(Grid *grid, Rect *row, Style style, int number) {
    grid_print(grid, take_column(row, FIGURE_COLUMNS), ALIGN_RIGHT, style, "%d", number);
}

/* Draws the headings of a table of `count` rows, and returns the room for them. */
static Rect draw_table(Grid *grid, Rect body, int indent, const char *const *headings, int count,
                       const char *if_empty) {
    Rect row = rect_inset(draw_item(grid, body, false), indent, 0, 0, 0);
    for (; count > 0 && *headings; headings++) draw_cell(grid, &row, PLAIN(INK_FAINT), *headings);
    if (count == 0) grid_wrap(grid, body, ALIGN_LEFT, PLAIN(INK_FAINT), if_empty);
    return rect_inset(body, 0, 1, 0, 0);
}

static void draw_leaders(Ui *ui, Grid *grid) {
    static const char *const HEADINGS[] = {"rating", "+/-", "won", "lost", NULL};
    const LeaderList *list = &ui->online.leaders;
    char title[TITLE_SIZE] = "Leaderboard";
    if (list->pages > 1)
        snprintf(title, sizeof title, "Leaderboard, page %d of %d", list->page + 1, list->pages);
    Rect body = draw_frame(ui, grid, title,
                           HINTS({"Enter", list->count ? "history" : NULL},
                                 {"←→", list->pages > 1 ? "page" : NULL}, {"Esc", "back"}));
    body = draw_table(grid, body, RANK_COLUMNS + NAME_WIDTH, HEADINGS, list->count,
                      ui->online.has_leaders
                          ? "Nobody is rated yet. Duels between claimed names are rated."
                          : "Asking…");
    List shown = draw_list(grid, body, *ui_cursor(ui), list->count);
    for (int i = shown.first; i < shown.end; i++) {
        const Leader *leader = &list->leaders[i];
        Rect row = draw_list_item(grid, &shown, i);
        grid_print(grid, take_column(&row, RANK_COLUMNS), ALIGN_LEFT, PLAIN(INK_WARNING), "%d",
                   leader->rank);
        draw_name(grid, take_column(&row, NAME_WIDTH), ALIGN_LEFT, BOLD(INK_BRIGHT), leader->name,
                  leader->flags);
        draw_number(grid, &row, BOLD(INK_ACCENT), leader->rating);
        draw_number(grid, &row, PLAIN(INK_FAINT), leader->deviation);
        draw_number(grid, &row, PLAIN(INK_TEXT), leader->wins);
        draw_number(grid, &row, PLAIN(INK_TEXT), leader->losses);
    }
}

static bool leaders_key(Ui *ui, const Key *key) {
    const LeaderList *list = &ui->online.leaders;
    int page = list->page + sideways(key);
    if (key->chord.code == KEY_RETURN && *ui_cursor(ui) < list->count) {
        history_open(ui, list->leaders[*ui_cursor(ui)].name);
    } else if (page != list->page && page >= 0 && page < list->pages) {
        *ui_cursor(ui) = 0;
        online_request(ui, MESSAGE_ASK_LEADERS, &(AskPage){page});
    } else {
        return list_key(ui_cursor(ui), list->count, key);
    }
    return true;
}

void leaders_open(Ui *ui) {
    static const Page PAGE = {draw_leaders, leaders_key, NULL};
    ui_push(ui, &PAGE);
    ui->online.has_leaders = false;
    ui->online.leaders = (LeaderList){0};
    online_request(ui, MESSAGE_ASK_LEADERS, &(AskPage){0});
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

    int seconds = round->ticks / TICKS_PER_SECOND, age = round->age_seconds;
    snprintf(text, sizeof text, "%d:%02d", seconds / MINUTE, seconds % MINUTE);
    draw_cell(grid, &row, PLAIN(INK_TEXT), round->ticks ? text : "forfeit");
    snprintf(text, sizeof text, "%+d", round->rating_change);
    draw_cell(grid, &row, PLAIN(INK_ACCENT), round->rating_change ? text : "");
    snprintf(text, sizeof text, "%d %s",
             age / (age >= DAY    ? DAY
                    : age >= HOUR ? HOUR
                                  : MINUTE),
             age >= DAY    ? "d"
             : age >= HOUR ? "h"
                           : "min");
    draw_cell(grid, &row, PLAIN(INK_FAINT), text);
    if (round->has_replay) draw_cell(grid, &row, PLAIN(INK_GOOD), "replay");
}

static void draw_history(Ui *ui, Grid *grid) {
    static const char *const HEADINGS[] = {"score", "length", "rating", "ago", NULL};
    const History *history = &ui->online.history;
    bool has_replay = *ui_cursor(ui) < history->count && history->rounds[*ui_cursor(ui)].has_replay;
    char title[TITLE_SIZE];
    snprintf(title, sizeof title, "Recent rounds of %s", history->name);
    Rect body = draw_frame(ui, grid, title,
                           HINTS({"Enter", has_replay ? "save and watch" : NULL}, {"Esc", "back"}));
    body = draw_table(grid, body, RANK_COLUMNS + NAME_WIDTH, HEADINGS, history->count,
                      ui->online.has_history ? "No rounds yet." : "Asking…");
    List shown = draw_list(grid, body, *ui_cursor(ui), history->count);
    for (int i = shown.first; i < shown.end; i++)
        draw_past_round(grid, draw_list_item(grid, &shown, i), &history->rounds[i]);
}

static bool history_key(Ui *ui, const Key *key) {
    const History *history = &ui->online.history;
    if (key->chord.code != KEY_RETURN && key->chord.code != 'v')
        return list_key(ui_cursor(ui), history->count, key);
    if (*ui_cursor(ui) < history->count)
        download_start(ui, history->rounds[*ui_cursor(ui)].round_id);
    return true;
}

void history_open(Ui *ui, const char *name) {
    static const Page PAGE = {draw_history, history_key, NULL};
    PlayerName player;
    TEXT_COPY(player.name, name);
    ui_push(ui, &PAGE);
    ui->online.has_history = false;
    ui->online.history.count = 0;
    TEXT_COPY(ui->online.history.name, player.name);
    online_request(ui, MESSAGE_ASK_HISTORY, &player);
}
