/* The replays kept on this computer, and fetching one from a server. */
#include <string.h>

#include "client/ui/pages.h"

static void draw(Ui *ui, Grid *grid) {
    const Shelf *shelf = &ui->shelf;
    Rect body = draw_frame(ui, grid, "Replays",
                           HINTS({"Enter", shelf->count ? "watch" : NULL}, {"Esc", "back"}));
    grid_text(grid, rect_row(body, -1), ALIGN_LEFT, PLAIN(INK_FAINT), shelf->folder);
    body.height -= 2;
    if (shelf->count == 0)
        grid_wrap(grid, body, ALIGN_LEFT, PLAIN(INK_TEXT),
                  "No replays yet. Press V after a round to save one, or choose a round in a "
                  "player's history. They are kept in the folder below.");
    List shown = draw_list(grid, body, *ui_cursor(ui), shelf->count);
    for (int i = shown.first; i < shown.end; i++) {
        const struct ShelfEntry *entry = &shelf->entries[i];
        Rect row = draw_list_item(grid, &shown, i);
        grid_text(grid, take_column(&row, sizeof entry->date + 1), ALIGN_LEFT, PLAIN(INK_FAINT),
                  entry->date);
        grid_text(grid, row, ALIGN_LEFT, PLAIN(INK_BRIGHT), entry->summary);
    }
}

static bool take_key(Ui *ui, const Key *key) {
    if (key->chord.code != KEY_RETURN || ui->shelf.count == 0)
        return list_key(ui_cursor(ui), ui->shelf.count, key);
    Buffer file = {0};
    Problem problem;
    const char *name = ui->shelf.entries[*ui_cursor(ui)].file;
    if (!ui->host.read_replay(name, &file, &problem) ||
        !ui_open_replay(ui, buffer_bytes(&file), &problem))
        ui_dialog(ui, "Cannot play it", problem.text, NULL);
    buffer_free(&file);
    return true;
}

void shelf_open(Ui *ui) {
    static const Page PAGE = {draw, take_key, NULL};
    ui_push(ui, &PAGE);
    ui->host.list_replays(&ui->shelf);
}

static void ask_for_rest(Ui *ui) {
    const Download *download = &ui->online.download;
    AskReplay ask = {.offset = (int32_t)download->bytes.size};
    TEXT_COPY(ask.round_id, download->round_id);
    online_request(ui, MESSAGE_ASK_REPLAY, &ask);
}

void download_start(Ui *ui, const char *round_id) {
    Download *download = &ui->online.download;
    if (strcmp(download->round_id, round_id) == 0) return;
    TEXT_COPY(download->round_id, round_id);
    download->bytes.size = 0;
    ui_note(ui, INK_FAINT, "Fetching the replay");
    ask_for_rest(ui);
}

static void finish(Ui *ui, const char *round_id, Bytes file) {
    const ClientState *state = online_state(ui);
    Problem problem;
    Replay replay;
    if (!replay_decode(file, &replay, &problem)) {
        ui_note(ui, INK_WARNING, "%s", problem.text);
        return;
    }
    if (ui->host.keep_replay(round_id, file, &problem)) {
        ui_note(ui, INK_GOOD, "Saved under Replays.");
    } else {
        ui_note(ui, INK_WARNING, "Not saved: %s", problem.text);
    }
    bool is_in_set = state->at == AT_SEAT && state->room.phase != ROOM_WAITING;
    if (!is_in_set) ui_open_replay(ui, file, &problem);
}

void download_take(Ui *ui, const ReplayPart *part) {
    Download *download = &ui->online.download;
    size_t size = download->bytes.size;
    if (!download->round_id[0] || strcmp(download->round_id, part->round_id) != 0 ||
        (size_t)part->offset != size)
        return;
    buffer_append(&download->bytes, part->bytes.data, part->bytes.size);
    if (part->bytes.size > 0 &&
        download->bytes.size < (size_t)min_int(part->total, MAX_REPLAY_BYTES)) {
        ask_for_rest(ui);
        return;
    }
    download->round_id[0] = '\0';
    finish(ui, part->round_id, buffer_bytes(&download->bytes));
}
