#include "client/ui/app/frame.h"

#include <stdio.h>

enum {
    PAGE_COLUMNS = 96,
    PAGE_ROWS = 32,
    CONNECTION_COLUMNS = 22,
    LIST_COLUMNS = 40,
    DIALOG_COLUMNS = 60,
    QUESTION_COLUMNS = 28, /* it fits between the wells of a duel */
    SLOW_ROUND_TRIP_MS = 150,
};
#define LATE_SHOWN (3 * SECOND)

void draw_connection(App *app, Grid *grid, Rect row, Align align) {
    if (!app->visit.client) return;
    const ClientState *state = visit_state(&app->visit);
    if (link_as_shown(state) == LINK_RECONNECTING) {
        grid_text(grid, row, align, BADGE(INK_DANGER), " Reconnecting… ");
    } else if (state->late_at != 0 && app->now < state->late_at + LATE_SHOWN) {
        grid_print(grid, row, align, BADGE(INK_WARNING), " Late input · %d ms ",
                   max_int(state->round_trip_ms, 0));
        app_wake_at(app, state->late_at + LATE_SHOWN);
    } else if (state->round_trip_ms >= 0) {
        grid_print(grid, row, align,
                   PLAIN(state->round_trip_ms > SLOW_ROUND_TRIP_MS ? INK_WARNING : INK_FAINT),
                   state->round_trip_ms ? "ping %d ms" : "ping <1 ms", state->round_trip_ms);
    }
}

static Rect without_height(Rect area) {
    area.height = 0;
    return area;
}

/* Takes rows off the bottom of `area`. */
static Rect take_rows(Rect *area, int rows) {
    rows = clamp_int(rows, 0, area->height);
    area->height -= rows;
    return (Rect){area->x, area->y + area->height, area->width, rows};
}

Rect draw_footer(App *app, Grid *grid, Rect area, const Hint *hints) {
    const Note *note = &app->note;
    int note_rows = 0;
    if (app->now < note->until)
        note_rows = grid_wrap(grid, without_height(area), ALIGN_LEFT, PLAIN(note->ink), note->text);

    if (app->prompt.answer) {
        Rect row = take_rows(&area, 1);
        take_column(&row,
                    grid_print(grid, row, ALIGN_LEFT, BOLD(INK_ACCENT), "%s: ", app->prompt.label));
        draw_editor(grid, row, &app->prompt.editor);
    } else {
        /* A narrow column reads best as a table, unless its rows are needed for something else. */
        bool as_list = area.width < LIST_COLUMNS &&
                       chat_log_stale_at(&app->visit.chat) <= app->now &&
                       draw_hint_list(grid, without_height(area), hints) + note_rows < area.height;
        int (*draw)(Grid *, Rect, const Hint *) = as_list ? draw_hint_list : draw_hints;
        int rows = min_int(draw(grid, without_height(area), hints), area.height - note_rows);
        draw(grid, take_rows(&area, rows), hints);
    }
    grid_wrap(grid, take_rows(&area, note_rows), ALIGN_LEFT, PLAIN(note->ink), note->text);
    return area;
}

Rect draw_frame(App *app, Grid *grid, const char *title, const Hint *hints) {
    Rect area = rect_centred(grid_area(grid), PAGE_COLUMNS, PAGE_ROWS), bar = rect_row(area, 0);
    grid_fill(grid, bar, ON(INK_TEXT, INK_PANEL), ' ');
    bar = rect_inset(bar, 1, 0, 1, 0);
    draw_connection(app, grid, bar, ALIGN_RIGHT);
    for (Cell cell = CELL_RED; cell <= CELL_PURPLE; cell++)
        grid_put(grid, take_column(&bar, 1).x, bar.y, BOLD(ink_of_cell(cell)),
                 (uint32_t) "RENSA"[cell - CELL_RED]);
    grid_text(grid, rect_inset(bar, 2, 0, CONNECTION_COLUMNS, 0), ALIGN_LEFT, BOLD(INK_BRIGHT),
              title);

    Rect body = draw_footer(app, grid, rect_inset(area, 1, 2, 1, 0), hints);
    draw_divider(grid, take_rows(&body, 1), NULL);
    return body;
}

Title paged_title(const char *name, int page, int pages) {
    Title title;
    TEXT_COPY(title.text, name);
    if (pages > 1)
        snprintf(title.text, sizeof title.text, "%s, page %d of %d", name, page + 1, pages);
    return title;
}

Rect draw_paged_frame(App *app, Grid *grid, const char *name, int page, int pages,
                      const char *choice) {
    return draw_frame(app, grid, paged_title(name, page, pages).text,
                      HINTS({"Enter", choice}, {"←→", pages > 1 ? "page" : NULL}, {"Esc", "back"}));
}

void draw_dialog(const Dialog *dialog, Grid *grid) {
    enum { EDGES = 4, OTHER_ROWS = 4 };
    int width = dialog->confirmed ? QUESTION_COLUMNS : DIALOG_COLUMNS;
    int rows =
        grid_wrap(grid, (Rect){0, 0, width - EDGES, 0}, ALIGN_LEFT, PLAIN(INK_TEXT), dialog->text);
    Rect inside = draw_box(grid, rect_centred(grid_area(grid), width, rows + OTHER_ROWS),
                           INK_WARNING, dialog->title);
    grid_wrap(grid, inside, ALIGN_LEFT, PLAIN(INK_TEXT), dialog->text);
    draw_hints(grid, rect_row(inside, -1),
               dialog->confirmed ? HINTS({"Enter", "yes"}, {"Esc", "no"}) : HINTS({"Enter", "OK"}));
}

int draw_long_line(Grid *grid, int y, const char *line) {
    Rect area = {0, y, grid->columns, 0};
    area.height = grid_wrap(grid, area, ALIGN_LEFT, BOLD(INK_BRIGHT), line);
    return grid_wrap(grid, area, area.height > 1 ? ALIGN_LEFT : ALIGN_CENTRE, BOLD(INK_BRIGHT),
                     line);
}
