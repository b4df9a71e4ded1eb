#include "client/ui/pages/lobby.h"

#include <stdio.h>

#include "client/play/room_rules.h"
#include "client/play/visit_lobby.h"
#include "client/play/visit_room.h"
#include "client/ui/app/frame.h"
#include "client/ui/input/navigation.h"
#include "client/ui/pages/chat.h"
#include "client/ui/pages/company.h"
#include "client/ui/pages/entrant.h"
#include "client/ui/pages/help.h"
#include "client/ui/pages/last_set.h"
#include "client/ui/pages/name.h"
#include "client/ui/pages/records.h"
#include "client/ui/pages/tournament.h"
#include "client/ui/pages/tournament_list.h"
#include "client/ui/practice/practice_page.h"
#include "common/base/name_text.h"

enum { KEY_COLUMNS = ROOM_NAME_COLUMNS + 1, SEATS_COLUMNS = 5, STATE_COLUMNS = 9 };

/* The cursor is 0 on the quick match, and then on each room. */
static const RoomListing *chosen_room(App *app) {
    *app_cursor(app) = min_int(*app_cursor(app), app->visit.rooms.count);
    return *app_cursor(app) > 0 ? &app->visit.rooms.rooms[*app_cursor(app) - 1] : NULL;
}

static bool has_free_seat(const RoomListing *room) {
    return listing_status(room) == LISTING_OPEN;
}

static void draw_quick_match(App *app, Grid *grid, Rect row) {
    const RoomList *list = &app->visit.rooms;
    bool queued = visit_state(&app->visit)->at == AT_QUEUE;
    row = draw_item(grid, row, !chosen_room(app));
    grid_text(grid, row, ALIGN_LEFT, BOLD(queued ? INK_WARNING : INK_BRIGHT),
              queued ? "Looking for an opponent…" : "Quick match");
    if (app->visit.has_rooms && list->online <= 1)
        grid_text(grid, row, ALIGN_RIGHT, PLAIN(INK_TEXT), "nobody else is online yet");
    if (app->visit.has_rooms && list->online > 1)
        grid_print(grid, row, ALIGN_RIGHT, PLAIN(INK_TEXT), "%d waiting · %d online", list->queued,
                   list->online);
}

static void draw_listing(Grid *grid, Rect row, const RoomListing *room) {
    static const char *const STATUSES[] = {
        [LISTING_OPEN] = "open", [LISTING_FULL] = "full", [LISTING_PLAYING] = "playing"};
    bool is_open = has_free_seat(room);
    grid_text(grid, take_column(&row, min_int(KEY_COLUMNS, row.width / 4)), ALIGN_LEFT,
              BOLD(INK_TEXT), listing_title(room));
    grid_print(grid, take_column(&row, SEATS_COLUMNS), ALIGN_CENTRE, PLAIN(INK_TEXT), "%d/%d",
               room->players, room->seats);
    grid_text(grid, take_column(&row, STATE_COLUMNS), ALIGN_LEFT,
              PLAIN(is_open ? INK_GOOD : INK_WARNING), STATUSES[listing_status(room)]);
    grid_text(grid, take_column(&row, STATE_COLUMNS - 1), ALIGN_LEFT, PLAIN(INK_FAINT),
              rule_set_name(room->rule_set));
    char watching[TITLE_SIZE] = "";
    if (room->spectators > 0) snprintf(watching, sizeof watching, " %d watching", room->spectators);
    row.width -= grid_text(grid, row, ALIGN_RIGHT, PLAIN(INK_FAINT), watching);
    grid_print(grid, row, ALIGN_LEFT, PLAIN(INK_TEXT), "%s%s%s", room->first_name,
               room->second_name[0] ? " vs " : "", room->second_name);
}

static void draw_rooms(App *app, Grid *grid, Rect area) {
    const RoomList *list = &app->visit.rooms;
    draw_divider(grid, area, paged_title("Rooms", list->page, list->pages).text);
    area = rect_inset(area, 0, 1, 0, 0);
    if (app->visit.has_rooms && list->count == 0)
        grid_text(grid, draw_item(grid, area, false), ALIGN_LEFT, PLAIN(INK_FAINT),
                  "No rooms yet. Press N to make one.");
    List shown = draw_list(grid, area, *app_cursor(app) - 1, list->count);
    for (int i = shown.first; i < shown.end; i++)
        draw_listing(grid, draw_list_item(grid, &shown, i), &list->rooms[i]);
}

static void draw(App *app, Grid *grid) {
    const ClientState *state = visit_state(&app->visit);
    const RoomListing *room = chosen_room(app);
    bool queued = state->at == AT_QUEUE;
    char title[TITLE_SIZE];
    snprintf(title, sizeof title, "Lobby · you are %s", state->name);
    const char *action = room     ? (has_free_seat(room) ? "join" : "watch")
                         : queued ? NULL
                                  : "play now";
    Rect body = draw_frame(
        app, grid, title,
        HINTS({"Enter", action}, {"S", queued ? "practise meanwhile" : "practise"},
              {"C", "challenge"}, {"W", "watch"}, {"N", "new room or code"}, {"P", "private room"},
              {"←→", app->visit.rooms.pages > 1 ? "page" : NULL}, {"T", "chat"}, {"M", "mute"},
              {"E", "tournaments"}, {"B", bracket_hint(app)}, {"L", "leaders"}, {"H", "history"},
              {"F", figures_hint(app)}, {"I", "your name"},
              {"Esc", queued ? "stop looking" : "leave"}));

    int entry_rows = draw_entry(app, grid, body);
    if (entry_rows > 0) body = rect_inset(body, 0, entry_rows + 1, 0, 0);
    int chat_rows = body.height / 3;
    draw_quick_match(app, grid, rect_row(body, 0));
    draw_rooms(app, grid, rect_inset(body, 0, 2, 0, chat_rows));
    draw_chat_panel(app, grid, rect_inset(body, 0, body.height - chat_rows, 0, 0));
}

static void join_by_name(App *app, const char *room) {
    Join join = {0};
    TEXT_COPY(join.room, room);
    if (room[0]) visit_join(&app->visit, &join, app->now);
}

static void join_as_typed(App *app, const char *text) {
    char room[ROOM_NAME_SIZE];
    Problem problem;
    if (room_read(text, room, &problem))
        join_by_name(app, room);
    else
        app_note(app, INK_WARNING, "%s", problem.text);
}

static void watch(App *app, const RoomListing *room) {
    visit_watch(&app->visit, room ? room->key : "");
}

static void enter(App *app, const RoomListing *room) {
    if (room && has_free_seat(room)) {
        join_by_name(app, room->key);
    } else if (room) {
        watch(app, room);
    } else if (visit_state(&app->visit)->at != AT_QUEUE) {
        visit_join(&app->visit, &(Join){0}, app->now);
    }
}

static void back_out(App *app) {
    if (visit_state(&app->visit)->at == AT_QUEUE) {
        visit_leave_room(&app->visit);
    } else if (app->plan.kind == VISIT_HOSTING) {
        app_dialog(app, "Stop hosting?", "Everyone on your server will be disconnected.",
                   app_close_top);
    } else {
        app_close_top(app);
    }
}

static bool take_key(App *app, const Key *key) {
    switch (key->chord.code) {
    case KEY_RETURN: enter(app, chosen_room(app)); break;
    case 'w': watch(app, chosen_room(app)); break;
    case 'n': app_prompt(app, "Room name, or +code", "", UI_LINE_SIZE, join_as_typed); break;
    case 'p': visit_join(&app->visit, &(Join){.make_private = true}, app->now); break;
    case 'c': players_open(app); break;
    case 's': practice_page_open(app, &(Setup){0}); break;
    case 'e': tournament_list_open(app); break;
    case 'l': leaders_open(app); break;
    case 'h': history_open(app, visit_state(&app->visit)->name); break;
    case 'i': name_open(app); break;
    case '?': help_open(app); break;
    case 'q':
    case KEY_ESCAPE: back_out(app); break;
    default:
        if (chat_key(app, key, NULL) || last_set_key(app, key) || bracket_key(app, key)) break;
        if (horizontal_step(key))
            visit_turn_rooms_page(&app->visit, app->visit.rooms.page + horizontal_step(key));
        return cursor_key(app_cursor(app), app->visit.rooms.count + 1, key);
    }
    return true;
}

static void update(App *app) {
    app_wake_at(app, visit_poll_rooms(&app->visit, app->now));
}

const Page LOBBY_VIEW = {.draw = draw, .key = take_key, .update = update};
