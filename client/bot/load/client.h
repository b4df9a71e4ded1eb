/* One connection of a load run: a client, its socket, and the lag added between them. */
#pragma once

#include "client/bot/load/player.h"
#include "client/net/onward.h"

typedef struct {
    Alarm alarm;
    LoadContext *shared;
    LoadRole role;
    int number; /* among the clients of its role, in all threads */
    Transport transport;
    Client *client; /* NULL before it starts and after it stops */
    Stream *stream;
    Onward onward;
    DelayLine up, down;
    Micros join_at;     /* when to ask for its room, or NEVER */
    Micros dialled_at;  /* while its stream is not yet open; otherwise 0 */
    bool is_linked;     /* `client` has asked for a link, and has not closed it */
    bool has_failed;    /* it was refused, or has given up */
    LoadPlayer *player; /* NULL unless its role is ROLE_PLAYER */
    FeedMeter *feed;    /* NULL unless it is ROLE_SPECTATOR */
    int stats_awaited;  /* answers that the server owes on this link */
} LoadClient;

void load_client_start(LoadClient *bot);
void load_client_stop(LoadClient *bot);
/* Breaks the link as a pulled cable would. The client resumes by itself. */
void load_client_cut(LoadClient *bot);
/* Starts to load what load_client_run will touch. */
void load_client_prefetch(const LoadClient *bot);
/* Does all that is due, and sets the alarm for what is next. */
void load_client_run(LoadClient *bot);
/* Whether it is online and where its role belongs: in a seat, watching, or in the lobby. */
bool load_client_is_in_place(const LoadClient *bot);
