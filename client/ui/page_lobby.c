#include <stdio.h>

#include "client/ui/pages.h"

enum { KEY_COLUMNS = ROOM_NAME_COLUMNS + 1, SEATS_COLUMNS = 5, STATE_COLUMNS = 9 };
#define ROOMS_INTERVAL (3 * SECOND)

/* The cursor is 0 on the quick match, and then on each room. */
static const RoomListing *chosen_room(Ui *ui) {
    *ui_cursor(ui) = min_int(*ui_cursor(ui), ui->online.rooms.count);
    return *ui_cursor(ui) > 0 ? &ui->online.rooms.rooms[*ui_cursor(ui) - 1] : NULL;
}

static bool has_free_seat(const RoomListing *room) {
    return room->phase == ROOM_WAITING && room->players < room->seats;
}

static void draw_quick_match(Ui *ui, Grid *grid, Rect row) {
    const RoomList *list = &ui->online.rooms;
    bool queued = online_state(ui)->at == AT_QUEUE;
    row = draw_item(grid, row, !chosen_room(ui));
    grid_text(grid, row, ALIGN_LEFT, BOLD(queued ? INK_WARNING : INK_BRIGHT),
              queued ? "Looking for an opponent…" : "Quick match");
    if (ui->online.has_rooms)
        grid_print(grid, row, ALIGN_RIGHT, PLAIN(INK_TEXT), "%d waiting · %d online", list->queued,
                   list->online);
}

static void draw_listing(Grid *grid, Rect row, const RoomListing *room) {
    bool is_open = has_free_seat(room);
    grid_text(grid, take_column(&row, min_int(KEY_COLUMNS, row.width / 4)), ALIGN_LEFT,
              BOLD(INK_TEXT), room->key);
    grid_print(grid, take_column(&row, SEATS_COLUMNS), ALIGN_CENTRE, PLAIN(INK_TEXT), "%d/%d",
               room->players, room->seats);
    grid_text(grid, take_column(&row, STATE_COLUMNS), ALIGN_LEFT,
              PLAIN(is_open ? INK_GOOD : INK_WARNING),
              is_open                       ? "open"
              : room->phase == ROOM_WAITING ? "full"
                                            : "playing");
    grid_text(grid, take_column(&row, STATE_COLUMNS - 1), ALIGN_LEFT, PLAIN(INK_FAINT),
              RULE_SETS[room->rule_set].name);
    char watching[TITLE_SIZE] = "";
    if (room->spectators > 0) snprintf(watching, sizeof watching, " %d watching", room->spectators);
    row.width -= grid_text(grid, row, ALIGN_RIGHT, PLAIN(INK_FAINT), watching);
    grid_print(grid, row, ALIGN_LEFT, PLAIN(INK_TEXT), "%s%s%s", room->first_name,
               room->second_name[0] ? " vs " : "", room->second_name);
}

static void draw_rooms(Ui *ui, Grid *grid, Rect area) {
    const RoomList *list = &ui->online.rooms;
    char title[TITLE_SIZE] = "Rooms";
    if (list->pages > 1)
        snprintf(title, sizeof title, "Rooms, page %d of %d", list->page + 1, list->pages);
    draw_rule(grid, area, title);
    area = rect_inset(area, 0, 1, 0, 0);
    if (ui->online.has_rooms && list->count == 0)
        grid_text(grid, draw_item(grid, area, false), ALIGN_LEFT, PLAIN(INK_FAINT),
                  "No rooms yet. Press N to make one.");
    List shown = draw_list(grid, area, *ui_cursor(ui) - 1, list->count);
    for (int i = shown.first; i < shown.end; i++)
        draw_listing(grid, draw_list_item(grid, &shown, i), &list->rooms[i]);
}

static void draw(Ui *ui, Grid *grid) {
    const ClientState *state = online_state(ui);
    const RoomListing *room = chosen_room(ui);
    bool queued = state->at == AT_QUEUE;
    char title[TITLE_SIZE];
    snprintf(title, sizeof title, "Lobby · you are %s", state->name);
    const char *action = room     ? (has_free_seat(room) ? "join" : "watch")
                         : queued ? NULL
                                  : "play now";
    Rect body =
        draw_frame(ui, grid, title,
                   HINTS({"Enter", action}, {"W", "watch"}, {"N", "new room or code"},
                         {"P", "private room"}, {"←→", ui->online.rooms.pages > 1 ? "page" : NULL},
                         {"T", "chat"}, {"M", "mute"}, {"L", "leaders"}, {"H", "history"},
                         {"I", "your name"}, {"Esc", queued ? "stop looking" : "leave"}));

    int chat_rows = body.height / 3;
    draw_quick_match(ui, grid, rect_row(body, 0));
    draw_rooms(ui, grid, rect_inset(body, 0, 2, 0, chat_rows));
    Rect chat = rect_inset(body, 0, body.height - chat_rows, 0, 0);
    draw_rule(grid, chat, "Chat");
    draw_chat(grid, rect_inset(chat, 1, 1, 0, 0), &ui->online.chat, 0);
}

static void join_by_name(Ui *ui, const char *room) {
    Join join = {0};
    TEXT_COPY(join.room, room);
    if (room[0]) online_join(ui, &join);
}

static void watch(Ui *ui, const RoomListing *room) {
    client_watch(ui->online.client, room ? room->key : "");
    ui->has_requested = true;
}

static void enter(Ui *ui, const RoomListing *room) {
    if (room && has_free_seat(room)) {
        join_by_name(ui, room->key);
    } else if (room) {
        watch(ui, room);
    } else if (online_state(ui)->at != AT_QUEUE) {
        online_join(ui, &(Join){0});
    }
}

static void back_out(Ui *ui) {
    if (online_state(ui)->at == AT_QUEUE) {
        online_leave_room(ui);
    } else if (ui->online.visit.kind == VISIT_HOSTING) {
        ui_dialog(ui, "Stop hosting?", "Everyone on your server will be disconnected.", online_end);
    } else {
        online_end(ui);
    }
}

static void turn_page(Ui *ui, int step) {
    RoomList *list = &ui->online.rooms;
    list->page = clamp_int(list->page + step, 0, max_int(list->pages - 1, 0));
    ui->online.rooms_due_at = 0;
}

static bool take_key(Ui *ui, const Key *key) {
    switch (key->chord.code) {
    case KEY_RETURN: enter(ui, chosen_room(ui)); break;
    case 'w': watch(ui, chosen_room(ui)); break;
    case 'n': ui_prompt(ui, "Room name, or +code", "", ROOM_NAME_SIZE, join_by_name); break;
    case 'p': online_join(ui, &(Join){.make_private = true}); break;
    case 'l': leaders_open(ui); break;
    case 'h': history_open(ui, online_state(ui)->name); break;
    case 'i': name_open(ui); break;
    case '?': ui_push(ui, &HELP_PAGE); break;
    case 'q':
    case KEY_ESCAPE: back_out(ui); break;
    default:
        if (sideways(key)) turn_page(ui, sideways(key));
        return online_social_key(ui, key, NULL) ||
               list_key(ui_cursor(ui), ui->online.rooms.count + 1, key);
    }
    return true;
}

static void update(Ui *ui) {
    Online *online = &ui->online;
    if (online_state(ui)->link != LINK_ONLINE) return;
    if (ui->now >= online->rooms_due_at) {
        online->rooms_due_at = ui->now + ROOMS_INTERVAL;
        int page = clamp_int(online->rooms.page, 0, max_int(online->rooms.pages - 1, 0));
        online_request(ui, MESSAGE_ASK_ROOMS, &(AskPage){page});
    }
    ui_wake_at(ui, online->rooms_due_at);
}

const Page LOBBY_PAGE = {draw, take_key, update};
