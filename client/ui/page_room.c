#include <stdio.h>
#include <string.h>

#include "client/ui/pages.h"

enum { RULES_COLUMNS = 24, STATUS_COLUMNS = 10, RATING_COLUMNS = 5, MARKS_COLUMNS = 6 };
enum { FEWEST_RULE_ROWS = 5, SPARE_ROWS = 8 };

static const RoomMember *chosen_member(Ui *ui) {
    const RoomInfo *room = &online_state(ui)->room;
    *ui_cursor(ui) = clamp_int(*ui_cursor(ui), 0, max_int(room->member_count - 1, 0));
    return room->member_count > 0 ? &room->members[*ui_cursor(ui)] : NULL;
}

static bool can_remove(Ui *ui) {
    const RoomInfo *room = &online_state(ui)->room;
    const RoomMember *member = chosen_member(ui);
    return member && room->your_seat != NO_SEAT && room->your_seat == room->owner_seat &&
           member->seat != room->your_seat && ui->online.visit.kind != VISIT_COMPUTER;
}

static bool has_invite(const Ui *ui) {
    return online_state(ui)->room.kind != ROOM_QUICK && ui->online.visit.kind != VISIT_COMPUTER;
}

static void draw_status(Grid *grid, Rect cell, const RoomInfo *room, const RoomMember *member) {
    if (member->flags & PLAYER_AWAY) {
        grid_text(grid, cell, ALIGN_RIGHT, PLAIN(INK_DANGER), "away");
    } else if (room->phase != ROOM_WAITING) {
        grid_print(grid, cell, ALIGN_RIGHT, PLAIN(INK_WARNING), "★%d", member->wins);
    } else if (member->flags & PLAYER_READY) {
        grid_text(grid, cell, ALIGN_RIGHT, BADGE(INK_GOOD), " READY ");
    } else {
        grid_text(grid, cell, ALIGN_RIGHT, PLAIN(INK_FAINT), "not ready");
    }
}

static void draw_member(Ui *ui, Grid *grid, Rect row, const RoomMember *member) {
    const RoomInfo *room = &online_state(ui)->room;
    draw_status(grid, row, room, member);
    row.width -= STATUS_COLUMNS;
    grid_print(grid, take_column(&row, 2), ALIGN_LEFT, PLAIN(INK_FAINT), "%d", member->seat + 1);
    Ink ink = member->seat == room->your_seat ? INK_ACCENT : INK_BRIGHT;
    take_column(&row, draw_name(grid, row, ALIGN_LEFT, BOLD(ink), member->name, member->flags) + 1);
    if (member->rating > 0)
        grid_print(grid, take_column(&row, RATING_COLUMNS), ALIGN_LEFT, PLAIN(INK_TEXT), "%d",
                   member->rating);
    if (member->seat == room->owner_seat)
        grid_text(grid, take_column(&row, MARKS_COLUMNS), ALIGN_LEFT, PLAIN(INK_FAINT), "owner");
    if (chat_is_muted(&ui->online.chat, member->name))
        grid_text(grid, row, ALIGN_LEFT, PLAIN(INK_WARNING), "muted");
}

static void draw_players(Ui *ui, Grid *grid, Rect area) {
    const ClientState *state = online_state(ui);
    char title[TITLE_SIZE] = "Players";
    if (state->room.spectators > 0)
        snprintf(title, sizeof title, "Players, and %d watching", state->room.spectators);
    draw_rule(grid, area, title);
    for (int i = 0; i < state->settings.seats && i + 1 < area.height; i++) {
        bool is_taken = i < state->room.member_count;
        Rect row = draw_item(grid, rect_row(area, i + 1), is_taken && i == *ui_cursor(ui));
        if (is_taken) draw_member(ui, grid, row, &state->room.members[i]);
        if (!is_taken) grid_text(grid, row, ALIGN_LEFT, PLAIN(INK_FAINT), "· free seat");
    }
}

/* Whatever is unusual comes first, in colour. */
static void draw_rules(Grid *grid, Rect area, const RoomSettings *settings) {
    RoomSettings usual = settings_default();
    draw_rule(grid, area, "Rules");
    int used = 1;
    for (int unusual = 1; unusual >= 0; unusual--)
        for (const Setting *each = SETTINGS; each < SETTINGS + SETTING_COUNT; each++) {
            bool differs = settings_get(settings, each) != settings_get(&usual, each);
            if (differs != unusual || used >= area.height || (!differs && each == SETTINGS))
                continue;
            char text[TITLE_SIZE];
            Rect row = rect_row(area, used++);
            row.width -=
                1 + grid_text(grid, row, ALIGN_RIGHT, PLAIN(differs ? INK_WARNING : INK_TEXT),
                              rule_text(settings, each, text));
            grid_text(grid, row, ALIGN_LEFT, PLAIN(INK_FAINT), each->label);
        }
}

static int draw_invite(Ui *ui, Grid *grid, Rect area) {
    const RoomInfo *room = &online_state(ui)->room;
    char line[UI_LINE_SIZE], title[2 * TITLE_SIZE] = "Send a friend this line";
    if (room->kind == ROOM_PRIVATE)
        snprintf(title, sizeof title, "Send a friend this line, or the code %s", room->key);
    ui->host.invite(ui->host.context, room->key, line);
    draw_rule(grid, area, title);
    return 1 + draw_long_line(grid, area.y + 1, line);
}

static const char *what_next(const Ui *ui) {
    const ClientState *state = online_state(ui);
    if (state->room.phase != ROOM_WAITING) return "A set is under way.";
    if (online_awaits_ready(ui)) return "Press Enter when you are ready.";
    return state->room.member_count < state->settings.seats ? "Waiting for players to join…"
                                                            : "Waiting for everyone to be ready…";
}

/* A round does not wait for a window that is too narrow, so that is said before it starts. */
static void draw_advice(const Ui *ui, Grid *grid, Rect row) {
    const ClientState *state = online_state(ui);
    int least = match_least_columns(state->settings.seats);
    if (state->at == AT_SEAT && grid->columns < least) {
        grid_print(grid, row, ALIGN_LEFT, BOLD(INK_DANGER), "Widen the window to %d columns.",
                   least);
    } else {
        grid_text(grid, row, ALIGN_LEFT, BOLD(INK_WARNING), what_next(ui));
    }
}

static void draw(Ui *ui, Grid *grid) {
    const ClientState *state = online_state(ui);
    const RoomInfo *room = &state->room;
    bool can_ready = state->at == AT_SEAT && room->phase == ROOM_WAITING;
    char title[2 * TITLE_SIZE];
    snprintf(title, sizeof title, "%s%s%s", state->at == AT_STANDS ? "Watching " : "", room->title,
             room->rated ? " · rated" : "");
    Rect body = draw_frame(
        ui, grid, title,
        HINTS({"Enter", !can_ready                ? NULL
                        : online_awaits_ready(ui) ? "ready"
                                                  : "not ready"},
              {"Tab", state->has_round ? "boards" : NULL}, {"R", "rules"},
              {"C", has_invite(ui) ? "copy" : NULL}, {"T", "chat"}, {"M", "mute"}, {"H", "history"},
              {"X", can_remove(ui) ? "remove" : NULL}, {"I", "name"}, {"Esc", "leave"}));

    Rect top = {body.x, body.y, body.width, 2 + max_int(state->settings.seats, FEWEST_RULE_ROWS)};
    Rect players = take_column(&top, top.width - RULES_COLUMNS - 2);
    draw_players(ui, grid, players);
    draw_advice(ui, grid, rect_inset(rect_row(players, -1), 3, 0, 0, 0));
    draw_rules(grid, rect_inset(top, 2, 0, 0, 0), &state->settings);
    int gap = body.height >= top.height + SPARE_ROWS;
    body = rect_inset(body, 0, top.height + gap, 0, 0);
    if (has_invite(ui)) body = rect_inset(body, 0, draw_invite(ui, grid, body) + gap, 0, 0);
    draw_rule(grid, body, "Chat");
    draw_chat(grid, rect_inset(body, 1, 1, 0, 0), &ui->online.chat, 0);
}

static void remove_chosen(Ui *ui) {
    PlayerName player;
    TEXT_COPY(player.name, ui->online.chosen_name);
    online_request(ui, MESSAGE_KICK, &player);
}

static void ask_to_remove(Ui *ui) {
    char text[2 * TITLE_SIZE];
    if (!can_remove(ui)) return;
    TEXT_COPY(ui->online.chosen_name, chosen_member(ui)->name);
    snprintf(text, sizeof text, "Send %s back to the lobby?", ui->online.chosen_name);
    ui_dialog(ui, "Remove a player", text, remove_chosen);
}

static bool take_key(Ui *ui, const Key *key) {
    const ClientState *state = online_state(ui);
    const RoomMember *member = chosen_member(ui);
    bool is_other = member && strcmp(member->name, state->name) != 0;
    char line[UI_LINE_SIZE];
    switch (key->chord.code) {
    case KEY_RETURN: online_toggle_ready(ui); break;
    case KEY_TAB: ui->online.shows_room = false; break;
    case 'r': rules_open(ui); break;
    case 'x': ask_to_remove(ui); break;
    case 'h': history_open(ui, member ? member->name : state->name); break;
    case 'i': name_open(ui); break;
    case '?': ui_push(ui, &HELP_PAGE); break;
    case 'c':
        ui->host.invite(ui->host.context, state->room.key, line);
        if (has_invite(ui)) ui_copy(ui, line);
        break;
    case 'q':
    case KEY_ESCAPE: online_ask_to_leave(ui); break;
    default:
        return online_social_key(ui, key, is_other ? member->name : NULL) ||
               list_key(ui_cursor(ui), state->room.member_count, key);
    }
    return true;
}

const Page ROOM_PAGE = {draw, take_key, NULL};
