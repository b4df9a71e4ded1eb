#include <stdio.h>

#include "client/ui/pages.h"

enum { PAIRED_LABEL_SIZE = 2 * KEY_NAME_SIZE };

static bool is_steering(const Ui *ui) {
    const Board *board = online_is_playing(ui) ? client_board(ui->online.client) : NULL;
    return board && board->phase != PHASE_DEAD;
}

static const char *two_keys(const Ui *ui, const Grid *grid, Command first, Command second,
                            char label[PAIRED_LABEL_SIZE]) {
    char one[KEY_NAME_SIZE], other[KEY_NAME_SIZE];
    snprintf(label, PAIRED_LABEL_SIZE, "%s %s", key_label(ui, grid, first, one),
             key_label(ui, grid, second, other));
    return label;
}

static Rect draw_play_keys(Ui *ui, Grid *grid, Rect notes) {
    char move[PAIRED_LABEL_SIZE], turn[PAIRED_LABEL_SIZE], wall[PAIRED_LABEL_SIZE];
    char down[KEY_NAME_SIZE], drop[KEY_NAME_SIZE];
    return draw_footer(
        ui, grid, notes,
        HINTS({two_keys(ui, grid, COMMAND_LEFT, COMMAND_RIGHT, move), "move"},
              {two_keys(ui, grid, COMMAND_ANTICLOCKWISE, COMMAND_CLOCKWISE, turn), "turn"},
              {key_label(ui, grid, COMMAND_SOFT_DROP, down), "down"},
              {key_label(ui, grid, COMMAND_DROP, drop), "drop"},
              {two_keys(ui, grid, COMMAND_LEFT_WALL, COMMAND_RIGHT_WALL, wall), "to wall"},
              {"Esc", "leave"}));
}

static Rect draw_idle_keys(Ui *ui, Grid *grid, Rect notes) {
    const ClientState *state = online_state(ui);
    bool can_ready = state->at == AT_SEAT && state->room.phase == ROOM_WAITING;
    bool is_alone = ui->online.visit.kind == VISIT_COMPUTER;
    const char *replay = state->has_result && state->result.saved ? "replay" : NULL;
    if (ui->online.stays_on_result)
        return draw_footer(ui, grid, notes, HINTS({"Enter", "lobby"}, {"V", replay}));
    return draw_footer(ui, grid, notes,
                       HINTS({"Enter", !can_ready                ? NULL
                                       : online_awaits_ready(ui) ? "rematch"
                                                                 : "not ready"},
                             {"V", replay}, {"Tab", "room"}, {"T", is_alone ? NULL : "chat"},
                             {"Esc", "leave"}));
}

/* What the player is waiting for, if anything. */
static void draw_status(Ui *ui, Grid *grid, Rect row) {
    const ClientState *state = online_state(ui);
    const RoomInfo *room = &state->room;
    bool waiting = room->phase == ROOM_WAITING;
    for (const RoomMember *other = room->members; other < room->members + room->member_count;
         other++) {
        if (other->seat == room->your_seat) continue;
        const char *news = other->flags & PLAYER_AWAY ? "is away"
                           : !waiting                 ? NULL
                           : other->flags & PLAYER_READY
                               ? (online_awaits_ready(ui) ? "is ready" : NULL)
                               : (online_awaits_ready(ui) ? NULL : "is not ready");
        if (!news) continue;
        grid_print(grid, row, ALIGN_CENTRE, PLAIN(INK_WARNING), "%s %s", other->name, news);
        return;
    }
    if (waiting && room->member_count < MIN_SEATS) {
        grid_text(grid, row, ALIGN_CENTRE, PLAIN(INK_WARNING), "Waiting for a player…");
    } else if (room->phase == ROOM_BETWEEN_ROUNDS) {
        grid_text(grid, row, ALIGN_CENTRE, PLAIN(INK_GOOD), "Next round coming…");
    } else if (room->spectators > 0) {
        grid_print(grid, row, ALIGN_CENTRE, PLAIN(INK_FAINT), "%d watching", room->spectators);
    }
}

static MatchArt art_of(const Ui *ui, const Scene *scene) {
    const ClientState *state = online_state(ui);
    MatchArt art = {.scene = scene,
                    .result = state->has_result ? &state->result : NULL,
                    .first_to = state->settings.first_to,
                    .ghost = ui->preferences.ghost};
    for (int seat = 0; seat < scene->seat_count; seat++) {
        const RoomMember *member = online_member(ui, scene->boards[seat].name);
        art.wins[seat] = art.result ? art.result->seats[seat].wins : member ? member->wins : 0;
    }
    return art;
}

static void draw(Ui *ui, Grid *grid) {
    const ClientState *state = online_state(ui);
    const Scene *scene = client_scene(ui->online.client, ui->now);
    if (!scene) return;
    MatchArt art = art_of(ui, scene);
    MatchRoom room = draw_match(grid, &art);
    if (room.notes.height <= 0) return;

    draw_link(ui, grid, room.status, room.status_align);
    if (art.result)
        draw_result(grid, room.notes, art.result,
                    state->has_set_result ? &state->set_result : NULL);
    /* The pause between rounds is too short to read the figures in. */
    if (!art.result && ui->online.has_last_result && scene->tick < -TICKS_PER_SECOND)
        draw_result(grid, room.notes, &ui->online.last_result, NULL);
    Rect rest = is_steering(ui) ? draw_play_keys(ui, grid, room.notes)
                                : draw_idle_keys(ui, grid, room.notes);
    if (rest.height > 0 && !ui->online.stays_on_result) draw_status(ui, grid, rect_row(rest, 0));
    const ChatLog *chat = &ui->online.chat;
    if (chat_stale_at(chat) <= ui->now) return;
    if (rest.height == 1) grid_fill(grid, rest, PLAIN(INK_TEXT), ' ');
    draw_chat(grid, rect_inset(rest, 0, rest.height > 1, 0, 0), chat, ui->now - CHAT_SHOWN);
    ui_wake_at(ui, chat_stale_at(chat));
}

static bool take_key(Ui *ui, const Key *key) {
    const ClientState *state = online_state(ui);
    uint32_t code = key->chord.code;
    /* A Q that is bound to a move may still be coming as the round ends. */
    bool is_move = preferences_command_of(&ui->preferences, key->chord) != COMMAND_COUNT;
    bool leaves = code == KEY_ESCAPE || (code == 'q' && !is_move);
    if (ui->online.stays_on_result && code != 'v') {
        ui->online.stays_on_result = !leaves && code != KEY_RETURN;
    } else if (leaves) {
        online_ask_to_leave(ui);
    } else if (is_steering(ui)) {
        return false; /* a stray key must not take the controls away */
    } else if (code == KEY_RETURN) {
        online_toggle_ready(ui);
    } else if (code == KEY_TAB) {
        ui->online.shows_room = true;
    } else if (code == 'v' && state->has_result) {
        download_start(ui, state->result.round_id);
    } else {
        return online_social_key(ui, key, NULL);
    }
    return true;
}

static void update(Ui *ui) {
    if (!online_state(ui)->has_result) ui_wake_at(ui, ui->now + FRAME_SPAN);
}

const Page MATCH_PAGE = {draw, take_key, update};
