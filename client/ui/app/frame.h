/* What is drawn around and over a page. */
#pragma once

#include "client/ui/app/app.h"

/* The title and the footer of an ordinary page. Returns the area between them. */
Rect draw_frame(App *app, Grid *grid, const char *title, const Hint *hints);
typedef struct {
    char text[TITLE_SIZE];
} Title;

/* Such as "Rooms, page 2 of 3", or only `name` for a list of one page. `page` is from 0. */
Title paged_title(const char *name, int page, int pages);
/* The frame of a list that has pages. `choice` is what Enter does, or NULL. */
Rect draw_paged_frame(App *app, Grid *grid, const char *name, int page, int pages,
                      const char *choice);
/* At the bottom of `area`: the prompt or else the hints, and any note. Returns the area above. */
Rect draw_footer(App *app, Grid *grid, Rect area, const Hint *hints);
/* The round trip to the server, or the trouble with the connection. */
void draw_connection(App *app, Grid *grid, Rect row, Align align);
void draw_dialog(const Dialog *dialog, Grid *grid);
/* Gives `line` rows of its own from edge to edge, so that it can be selected and copied. Returns
 * how many. */
int draw_long_line(Grid *grid, int y, const char *line);
