#include "client/ui/pages/tournament_list.h"

#include "client/play/visit_tournament.h"
#include "client/ui/app/frame.h"
#include "client/ui/draw/tournament_art.h"
#include "client/ui/input/navigation.h"
#include "client/ui/pages/tournament.h"
#include "protocol/messages/tournament_text.h"

enum { STATE_COLUMNS = 11, DETAIL_COLUMNS = 34 };

static void draw_listing(Grid *grid, Rect row, const TournamentListing *listing) {
    bool is_open = listing->state == TOURNAMENT_OPEN;
    bool is_live = is_open || listing->state == TOURNAMENT_RUNNING;
    grid_text(grid, take_column(&row, row.width - STATE_COLUMNS - DETAIL_COLUMNS), ALIGN_LEFT,
              BOLD(is_live ? INK_BRIGHT : INK_TEXT), listing->title);
    grid_print(grid, take_column(&row, STATE_COLUMNS), ALIGN_LEFT,
               PLAIN(is_live ? INK_GOOD : INK_FAINT), " %s",
               is_open && listing->sign_up
                   ? "sign up"
                   : tournament_state_word((TournamentState)listing->state));
    grid_print(grid, row, ALIGN_LEFT, PLAIN(INK_FAINT), "%3d entrants · %s", listing->entrants,
               format_name(listing->format));
}

static void draw(App *app, Grid *grid) {
    const TournamentList *list = &app->visit.tournaments;
    Rect body = draw_paged_frame(app, grid, "Tournaments", list->page, list->pages,
                                 list->count ? "open" : NULL);
    if (list->count == 0)
        grid_text(grid, body, ALIGN_LEFT, PLAIN(INK_FAINT),
                  app->visit.has_tournaments ? "This server has no tournaments yet." : "Asking…");
    List shown = draw_list(grid, body, *app_cursor(app), list->count);
    for (int i = shown.first; i < shown.end; i++)
        draw_listing(grid, draw_list_item(grid, &shown, i), &list->tournaments[i]);
}

static bool take_key(App *app, const Key *key) {
    const TournamentList *list = &app->visit.tournaments;
    int page = list->page + horizontal_step(key);
    if (key->chord.code == KEY_RETURN && *app_cursor(app) < list->count) {
        tournament_open(app, list->tournaments[*app_cursor(app)].id);
    } else if (page != list->page && page >= 0 && page < list->pages) {
        visit_ask_tournaments(&app->visit, page, "");
        *app_cursor(app) = 0;
    } else {
        return cursor_key(app_cursor(app), list->count, key);
    }
    return true;
}

void tournament_list_open(App *app) {
    static const Page PAGE = {.draw = draw, .key = take_key};
    app_push(app, &PAGE);
    visit_ask_tournaments(&app->visit, 0, "");
}
