/* Every screen of the game. It takes keys, messages and the time, draws on a grid, and asks its
 * host for whatever needs a file, a socket or another program. */
#pragma once

#include "client/core/client.h"
#include "client/ui/grid.h"
#include "client/ui/preferences.h"

typedef struct Ui Ui;

enum { UI_LINE_SIZE = 1024, RECENT_SERVERS = 8, SHELF_REPLAYS = 200, SHELF_NAME_SIZE = 256 };

typedef enum { VISIT_SERVER, VISIT_COMPUTER, VISIT_HOSTING } VisitKind;
typedef enum { AIM_LOBBY, AIM_JOIN, AIM_WATCH } Aim;

typedef struct {
    char address[UI_LINE_SIZE];
    bool plain;
} Destination;

/* A stay on one server. */
typedef struct {
    VisitKind kind;
    Destination server; /* with VISIT_SERVER */
    Aim aim;
    Join join; /* its room is the one to watch, too. An invite's room fills an empty one. */
    int level; /* with VISIT_COMPUTER */
} Visit;

/* The replays on this computer, the newest first. */
typedef struct {
    char folder[UI_LINE_SIZE];
    int count;
    struct ShelfEntry {
        char file[SHELF_NAME_SIZE];
        char date[sizeof "2000-01-01 00:00"];
        char summary[SHELF_NAME_SIZE];
    } entries[SHELF_REPLAYS];
} Shelf;

typedef struct {
    void *context;
    /* Answer, at once or later, with ui_attach or ui_fail. */
    void (*visit)(void *context, const Visit *visit);
    /* Ends the visit or the attempt, and whatever was started for it. */
    void (*leave)(void *context);
    /* The line that brings a friend to a room of this server. */
    void (*invite)(void *context, const char *room, char line[UI_LINE_SIZE]);
    /* As in client/net/keyring.h. */
    bool (*claim_name)(void *context, Problem *problem);
    bool (*export_name)(void *context, char line[UI_LINE_SIZE], Problem *problem);

    /* The rest do not depend on the visit. */
    bool (*import_name)(const char *line, Problem *told); /* `told` is a sentence either way */
    bool (*save_preferences)(const Preferences *before, const Preferences *after, Problem *problem);
    int (*list_servers)(Destination servers[RECENT_SERVERS]);
    void (*list_replays)(Shelf *shelf);
    bool (*read_replay)(const char *file, Buffer *bytes, Problem *problem);
    bool (*keep_replay)(const char *round_id, Bytes bytes, Problem *problem);

    void (*copy)(const char *text); /* to the clipboard, if the terminal allows */
    void (*ring)(void);
} UiHost;

/* `complaint` is what is wrong with the settings file, or "". */
Ui *ui_create(const UiHost *host, const Preferences *preferences, const char *complaint,
              Micros now);
void ui_destroy(Ui *ui);

/* Call one of these first. The game is over when the player leaves that screen. */
void ui_open_menu(Ui *ui);
void ui_open_visit(Ui *ui, const Visit *visit);
bool ui_open_replay(Ui *ui, Bytes file, Problem *problem);

void ui_attach(Ui *ui, Client *client, const Visit *visit);
void ui_fail(Ui *ui, const char *sentence);
void ui_warn(Ui *ui, const char *sentence, Micros now);

/* These may make requests of the attached client. */
void ui_key(Ui *ui, const Key *key, Micros now);
void ui_message(Ui *ui, const Message *message, Micros now);
void ui_control(Ui *ui, const Board *board, Micros now);
/* Call it after anything has happened, and at the deadline. True if it made a request. */
bool ui_update(Ui *ui, Micros now);
void ui_draw(Ui *ui, Grid *grid, Micros now);
/* NEVER while nothing moves. */
Micros ui_deadline(const Ui *ui);

/* Whether the terminal should report releases now. It must not while text is being typed. */
bool ui_wants_releases(const Ui *ui);
const Preferences *ui_preferences(const Ui *ui);
/* NULL while the game goes on; then "", or the sentence that says why it failed. */
const char *ui_ending(const Ui *ui);
