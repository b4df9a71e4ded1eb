#include "client/ui/match_art.h"

#include <stdio.h>

enum {
    WALLS = 2,
    CENTRE_LEAST = 26,
    CENTRE_MOST = 36,
    CENTRE_ROWS = 24,
    HEADER_ROWS = 2, /* the name and the tray */
    FOOTER_ROWS = 2, /* the floor and the score */
    STRIP_ROWS = 3,  /* below a crowd: the clock, and keys */
    MARGIN_WARNING_SECONDS = 10,
    FIGURE_SIZE = 32,
};

/* The largest first. A player's own board is never smaller than OWN_SCALES allow. */
static const Scale SCALES[] = {{8, 4}, {6, 3}, {4, 2}, {3, 1}, {2, 1}, {1, 1}};
enum { OWN_SCALES = 4 };

static BoardArt board_art(const MatchArt *match, int seat, Scale scale, int x, int y) {
    const Result *result = match->result;
    Verdict verdict = !result                     ? VERDICT_NONE
                      : result->winner == NO_SEAT ? VERDICT_DRAW
                      : result->winner == seat    ? VERDICT_WIN
                                                  : VERDICT_LOSE;
    return (BoardArt){.scene = match->scene,
                      .seat = seat,
                      .scale = scale,
                      .well = {x, y, FIELD_COLUMNS * scale.width, VISIBLE_ROWS * scale.height},
                      .has_sky = true,
                      .ghost = match->ghost && seat == match->scene->your_seat,
                      .verdict = verdict};
}

static void draw_player(Grid *grid, Rect row, Align align, const BoardArt *art) {
    const SceneBoard *board = &art->scene->boards[art->seat];
    Ink ink = art->seat == art->scene->your_seat ? INK_ACCENT : INK_BRIGHT;
    /* The smallest boards have their label on the floor. */
    draw_name(grid, row, align, BOLD(ink), board->name, art->scale.width > 1 ? board->flags : 0);
}

static void draw_header(Grid *grid, const BoardArt *art) {
    Rect header = rect_inset(art->well, 0, -art->scale.height - HEADER_ROWS, 0, 0);
    draw_player(grid, rect_inset(rect_row(header, 0), 0, 0, -1, 0), ALIGN_LEFT, art);
    draw_tray(grid, rect_row(header, 1), ALIGN_LEFT, art->scene->boards[art->seat].tray);
}

static void draw_clock(Grid *grid, Rect row, const MatchArt *match) {
    const Rules *rules = &match->scene->rules;
    Tick tick = match->result ? match->result->ticks : max_int(match->scene->tick, 0);
    int seconds = tick / TICKS_PER_SECOND, left = rules->margin_seconds - seconds;
    char clock[FIGURE_SIZE];
    snprintf(clock, sizeof clock, "%d:%02d", seconds / 60, seconds % 60);
    if (rules->margin_seconds > 0 && left <= 0) {
        grid_print(grid, row, ALIGN_CENTRE, BADGE(INK_DANGER), " %s MARGIN TIME x%.1f ", clock,
                   (double)rules->target_points / rules_target(rules, tick));
    } else if (rules->margin_seconds > 0 && left <= MARGIN_WARNING_SECONDS) {
        grid_print(grid, row, ALIGN_CENTRE, BOLD(INK_WARNING), "%s  margin in %d", clock, left);
    } else {
        grid_text(grid, row, ALIGN_CENTRE, PLAIN(INK_TEXT), clock);
    }
}

/* A duel: a well on each side, and everything else in the column between them. */

static Align side_align(int side) {
    return side == 0 ? ALIGN_LEFT : ALIGN_RIGHT;
}

static void draw_pair_of(Grid *grid, Rect row, const char *label, Ink ink, int left, int right) {
    grid_text(grid, row, ALIGN_CENTRE, PLAIN(INK_FAINT), label);
    grid_print(grid, row, ALIGN_LEFT, left ? BOLD(ink) : PLAIN(INK_FAINT), "%d", left);
    grid_print(grid, row, ALIGN_RIGHT, right ? BOLD(ink) : PLAIN(INK_FAINT), "%d", right);
}

static int draw_duel_previews(Grid *grid, Rect area, const BoardArt arts[2]) {
    Scale first = arts[0].scale.height > 1 ? SCALE_MEDIUM : SCALE_SMALL;
    if (arts[0].scale.height > first.height && area.width >= CENTRE_MOST - WALLS) first = SCALES[1];
    Scale second = first.height > SCALE_MEDIUM.height ? SCALE_MEDIUM : first;
    int rows = 2 * first.height, lower = area.y + rows - 2 * second.height + 1;
    int right = area.x + area.width;
    grid_text(grid, area, ALIGN_CENTRE, PLAIN(INK_FAINT), "next");
    draw_preview(grid, area.x, area.y, first, &arts[0], 0);
    draw_preview(grid, area.x + first.width + 1, lower, second, &arts[0], 1);
    draw_preview(grid, right - first.width, area.y, first, &arts[1], 0);
    draw_preview(grid, right - first.width - 1 - second.width, lower, second, &arts[1], 1);
    return rows + 1;
}

static MatchRoom draw_centre(Grid *grid, Rect area, const MatchArt *match, const BoardArt arts[2]) {
    const SceneBoard *left = &match->scene->boards[arts[0].seat];
    const SceneBoard *right = &match->scene->boards[arts[1].seat];
    int row = 0;
    for (int side = 0; side < 2 && !arts[0].has_sky; side++, row++) {
        grid_text(grid, rect_row(area, row), side_align(side), PLAIN(INK_FAINT), side ? "▶" : "◀");
        draw_player(grid, rect_inset(rect_row(area, row), 2, 0, 2, 0), side_align(side),
                    &arts[side]);
    }
    if (match->first_to > 0) {
        char label[FIGURE_SIZE];
        snprintf(label, sizeof label, "first to %d", match->first_to);
        draw_pair_of(grid, rect_row(area, row++), label, INK_WARNING, match->wins[arts[0].seat],
                     match->wins[arts[1].seat]);
    }
    grid_fill(grid, rect_row(area, row++), PLAIN(INK_FRAME), U'─');
    row += draw_duel_previews(grid, rect_row(area, row), arts);
    if (area.height >= CENTRE_ROWS) row++;
    draw_pair_of(grid, rect_row(area, row++), "score", INK_BRIGHT, left->view.score,
                 right->view.score);
    draw_pair_of(grid, rect_row(area, row++), "garbage waiting", INK_WARNING, left->tray.waiting,
                 right->tray.waiting);
    draw_pair_of(grid, rect_row(area, row++), "garbage ready", INK_DANGER, left->tray.ready,
                 right->tray.ready);
    if (!arts[0].has_sky) {
        draw_tray(grid, rect_row(area, row), ALIGN_LEFT, left->tray);
        draw_tray(grid, rect_row(area, row++), ALIGN_RIGHT, right->tray);
    }
    grid_fill(grid, rect_row(area, row), PLAIN(INK_FRAME), U'─');
    Rect clock = rect_row(area, row++);
    grid_fill(grid, rect_centred(clock, 6, 1), PLAIN(INK_TEXT), ' ');
    draw_clock(grid, clock, match);
    return (MatchRoom){rect_inset(area, 0, row, 0, 1), rect_row(area, -1), ALIGN_CENTRE};
}

static MatchRoom draw_duel(Grid *grid, const MatchArt *match) {
    const Scale *scale = SCALES;
    while (scale < SCALES + OWN_SCALES - 1 &&
           (2 * (FIELD_COLUMNS * scale->width + WALLS) + CENTRE_LEAST > grid->columns ||
            VISIBLE_ROWS * scale->height > grid->rows))
        scale++;
    int side = FIELD_COLUMNS * scale->width + WALLS, well_rows = VISIBLE_ROWS * scale->height;
    int above = HEADER_ROWS + scale->height;
    bool has_sky = above + well_rows + 1 <= grid->rows;
    if (!has_sky) above = 0;
    Rect area = rect_centred(grid_area(grid), 2 * side + CENTRE_MOST,
                             max_int(above + well_rows + 1, CENTRE_ROWS));

    int left_seat = max_int(match->scene->your_seat, 0) % MIN_SEATS;
    int top = area.y + above + max_int(area.height - above - well_rows - 1, 0) / 2;
    BoardArt arts[2] = {
        board_art(match, left_seat, *scale, area.x + 1, top),
        board_art(match, 1 - left_seat, *scale, area.x + area.width - side + 1, top)};
    for (int i = 0; i < 2; i++) {
        arts[i].has_sky = has_sky;
        draw_well(grid, &arts[i]);
        if (has_sky) draw_header(grid, &arts[i]);
    }
    return draw_centre(grid, rect_inset(area, side + 1, 0, side + 1, 0), match, arts);
}

/* A crowd: the player's own board, then the others in one row or two. */

typedef struct {
    Scale own, others; /* `own` is zero for a spectator */
    int across;        /* others in a row */
    int width, height;
} Crowd;

static bool has_previews(Scale scale) {
    return scale.width >= SCALE_SMALL.width;
}

static int slot_width(Scale scale) {
    if (scale.width == 0) return 0;
    return FIELD_COLUMNS * scale.width + WALLS + (has_previews(scale) ? scale.width + 1 : 0);
}

static int slot_height(Scale scale) {
    return HEADER_ROWS + STACK_ROWS * scale.height + FOOTER_ROWS;
}

static Crowd crowd_of(const Scene *scene, Scale own, Scale others, int lines) {
    bool playing = scene->your_seat != NO_SEAT;
    Crowd crowd = {playing ? own : (Scale){0}, others, 0, 0, 0};
    crowd.across = (scene->seat_count - playing + lines - 1) / lines;
    crowd.width = slot_width(crowd.own) + crowd.across * slot_width(others);
    crowd.height = max_int(slot_height(crowd.own), lines * slot_height(others)) + STRIP_ROWS;
    return crowd;
}

/* The smallest there is, if none fits. */
static Crowd choose_crowd(const Grid *grid, const Scene *scene) {
    for (int own = 0; own < OWN_SCALES; own++)
        for (int others = own; others < COUNT_OF(SCALES); others++)
            for (int lines = 1; lines <= 2; lines++) {
                Crowd crowd = crowd_of(scene, SCALES[own], SCALES[others], lines);
                if (crowd.width <= grid->columns && crowd.height <= grid->rows) return crowd;
            }
    return crowd_of(scene, SCALE_SMALL, SCALE_TINY, 1);
}

static void draw_slot(Grid *grid, const MatchArt *match, int seat, Scale scale, int x, int y) {
    BoardArt art = board_art(match, seat, scale, x + 1, y + HEADER_ROWS + scale.height);
    draw_well(grid, &art);
    draw_header(grid, &art);
    Rect footer = {art.well.x, art.well.y + art.well.height, art.well.width, FOOTER_ROWS};
    if (scale.width == 1)
        draw_name(grid, rect_inset(footer, -1, 0, 0, 0), ALIGN_LEFT, PLAIN(INK_TEXT), "",
                  match->scene->boards[seat].flags);
    if (match->wins[seat] > 0)
        grid_print(grid, footer, ALIGN_RIGHT, BOLD(INK_WARNING), " ★%d", match->wins[seat]);
    grid_print(grid, rect_row(footer, 1), ALIGN_RIGHT, PLAIN(INK_TEXT), "%d",
               match->scene->boards[seat].view.score);
    for (int ahead = 0; ahead < MAX_PREVIEWS && has_previews(scale); ahead++)
        draw_preview(grid, art.well.x + art.well.width + 1,
                     art.well.y + ahead * (2 * scale.height + 1), scale, &art, ahead);
}

static MatchRoom draw_crowd(Grid *grid, const MatchArt *match) {
    const Scene *scene = match->scene;
    Crowd crowd = choose_crowd(grid, scene);
    if (crowd.width > grid->columns || crowd.height > grid->rows) {
        draw_too_small(grid, crowd.width, crowd.height);
        return (MatchRoom){0};
    }
    Rect area = rect_centred(grid_area(grid), crowd.width, crowd.height + STRIP_ROWS);
    for (int seat = 0, place = 0; seat < scene->seat_count; seat++) {
        if (seat == scene->your_seat) {
            draw_slot(grid, match, seat, crowd.own, area.x, area.y);
            continue;
        }
        draw_slot(grid, match, seat, crowd.others,
                  area.x + slot_width(crowd.own) + place % crowd.across * slot_width(crowd.others),
                  area.y + place / crowd.across * slot_height(crowd.others));
        place++;
    }
    Rect strip = rect_centred(grid_area(grid), max_int(area.width, SMALLEST_COLUMNS) - WALLS, 1);
    strip.y = area.y + crowd.height - STRIP_ROWS;
    draw_clock(grid, strip, match);
    if (match->first_to > 0)
        grid_print(grid, strip, ALIGN_LEFT, PLAIN(INK_FAINT), "first to %d", match->first_to);
    Rect notes = {strip.x, strip.y + 1, strip.width, area.y + area.height - strip.y - 1};
    return (MatchRoom){notes, strip, ALIGN_RIGHT};
}

MatchRoom draw_match(Grid *grid, const MatchArt *match) {
    return match->scene->seat_count == MIN_SEATS ? draw_duel(grid, match) : draw_crowd(grid, match);
}

int match_least_columns(int seats) {
    int columns = slot_width(SCALE_SMALL) + (seats - 1) * slot_width(SCALE_TINY);
    return max_int(columns, SMALLEST_COLUMNS);
}

void draw_too_small(Grid *grid, int columns, int rows) {
    char text[GRID_TEXT_SIZE];
    snprintf(text, sizeof text, "Window too small: needs %dx%d, has %dx%d",
             max_int(columns, SMALLEST_COLUMNS), max_int(rows, SMALLEST_ROWS), grid->columns,
             grid->rows);
    int lines = grid_wrap(grid, (Rect){0, 0, grid->columns, 0}, ALIGN_LEFT, BOLD(INK_TEXT), text);
    grid_wrap(grid, rect_centred(grid_area(grid), grid->columns, lines), ALIGN_CENTRE,
              BOLD(INK_WARNING), text);
}
