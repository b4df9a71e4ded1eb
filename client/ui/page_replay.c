#include <stdio.h>

#include "client/ui/pages.h"

enum { NORMAL_SPEED = 2, SEEK_TICKS = 5 * TICKS_PER_SECOND, QUARTERS = 4, DIGITS = 10 };
static const int SPEED_QUARTERS[] = {1, 2, 4, 8, 16, 32};

static void draw_progress(Grid *grid, Rect row, const Viewer *viewer) {
    const Playback *playback = &viewer->playback;
    int seconds = playback->length / TICKS_PER_SECOND;
    row.width -= grid_print(grid, row, ALIGN_RIGHT, PLAIN(INK_FAINT), " %d:%02d", seconds / 60,
                            seconds % 60);
    grid_fill(grid, row, PLAIN(INK_FRAME), U'─');
    row.width = row.width * playback->scene.tick / max_int(playback->length, 1);
    grid_fill(grid, row, PLAIN(INK_ACCENT), U'█');
}

static void draw(Ui *ui, Grid *grid) {
    const Viewer *viewer = &ui->viewer;
    const Scene *scene = &viewer->playback.scene;
    Result result = viewer->replay.result;
    result.saved = true;
    MatchArt art = {.scene = scene, .result = playback_is_over(&viewer->playback) ? &result : NULL};
    MatchRoom room = draw_match(grid, &art);
    if (room.notes.height <= 0) return;

    grid_print(grid, room.status, room.status_align, BOLD(INK_WARNING), "%s x%g",
               viewer->paused ? "paused" : "replay",
               (double)SPEED_QUARTERS[viewer->speed] / QUARTERS);
    if (art.result) draw_result(grid, room.notes, &result, NULL);
    char whose[TITLE_SIZE];
    snprintf(whose, sizeof whose, "follow %s",
             viewer->seat == NO_SEAT ? "everyone" : scene->boards[viewer->seat].name);
    Rect rest = draw_footer(ui, grid, room.notes,
                            HINTS({"Space", viewer->paused ? "play" : "pause"}, {"←→", "seek"},
                                  {"↑↓", "speed"}, {", .", "step by pair"}, {"Tab", whose},
                                  {"0-9", "jump"}, {"Esc", "back"}));
    if (rest.height > 0) draw_progress(grid, rect_row(rest, 0), viewer);
}

static void update(Ui *ui) {
    Viewer *viewer = &ui->viewer;
    if (viewer->paused) return;
    Micros played = (ui->now - viewer->started_at) * SPEED_QUARTERS[viewer->speed] / QUARTERS;
    played = min_micros(played, ticks_to_micros(ROUND_LIMIT_TICKS));
    playback_seek(&viewer->playback, viewer->start_tick + (Tick)micros_to_ticks(played));
    viewer->paused = playback_is_over(&viewer->playback);
    ui_wake_at(ui, ui->now + ticks_to_micros(1));
}

static void change_speed(Viewer *viewer, int step) {
    viewer->speed = clamp_int(viewer->speed + step, 0, COUNT_OF(SPEED_QUARTERS) - 1);
}

static bool take_key(Ui *ui, const Key *key) {
    Viewer *viewer = &ui->viewer;
    Playback *playback = &viewer->playback;
    uint32_t code = key->chord.code;
    switch (code) {
    case ' ':
        if (playback_is_over(playback)) playback_seek(playback, 0);
        viewer->paused = !viewer->paused;
        break;
    case KEY_ARROW_LEFT: playback_seek(playback, playback->scene.tick - SEEK_TICKS); break;
    case KEY_ARROW_RIGHT: playback_seek(playback, playback->scene.tick + SEEK_TICKS); break;
    case KEY_TO_START: playback_seek(playback, 0); break;
    case KEY_TO_END: playback_seek(playback, playback->length); break;
    case '0' ... '9': playback_seek(playback, playback->length * (int)(code - '0') / DIGITS); break;
    case '+':
    case KEY_ARROW_UP: change_speed(viewer, 1); break;
    case '-':
    case KEY_ARROW_DOWN: change_speed(viewer, -1); break;
    case ',': playback_previous_pair(playback, viewer->seat), viewer->paused = true; break;
    case '.': playback_next_pair(playback, viewer->seat), viewer->paused = true; break;
    case KEY_TAB:
        viewer->seat = viewer->seat + 1 < playback->scene.seat_count ? viewer->seat + 1 : NO_SEAT;
        break;
    default: return false;
    }
    viewer->started_at = ui->now;
    viewer->start_tick = playback->scene.tick;
    return true;
}

bool ui_open_replay(Ui *ui, Bytes file, Problem *problem) {
    static const Page PAGE = {draw, take_key, update};
    Buffer copy = {0};
    Replay replay;
    buffer_append(&copy, file.data, file.size);
    if (!replay_decode(buffer_bytes(&copy), &replay, problem)) {
        buffer_free(&copy);
        return false;
    }
    Viewer *viewer = &ui->viewer;
    buffer_free(&viewer->file);
    *viewer =
        (Viewer){.file = copy, .replay = replay, .speed = NORMAL_SPEED, .started_at = ui->now};
    playback_start(&viewer->playback, &viewer->replay);
    ui_push(ui, &PAGE);
    return true;
}
