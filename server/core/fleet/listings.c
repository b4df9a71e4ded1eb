#include "server/core/fleet/listings.h"

#include <string.h>

#include "protocol/messages/paging.h"
#include "protocol/messages/schemas.h"
#include "server/core/lobby/challenges.h"

int listings_online(const Fleet *fleet) {
    return max_int(
        directory_count(&fleet->directory, LISTED_PLAYER) - fleet->directory.computer_count, 0);
}

static void read_public_room(Fleet *fleet, int index, RoomDetail *detail) {
    directory_read_room(&fleet->directory, directory_public_room(&fleet->directory, index), detail);
}

void listings_list_room(Fleet *fleet, int index, RoomListing *listing) {
    RoomDetail detail;
    read_public_room(fleet, index, &detail);
    *listing = detail.listing;
}

void listings_describe_room(Fleet *fleet, int index, RoomInfo *info, RoomSettings *settings) {
    RoomDetail detail;
    read_public_room(fleet, index, &detail);
    *info = detail.info;
    *settings = settings_default();
    /* A later release may have settings that this one lacks. */
    for (int i = 0; i < detail.changes.count; i++)
        (void)settings_set(settings, detail.changes.values[i].name, detail.changes.values[i].value,
                           NULL);
}

static LobbyPlayer describe(Fleet *fleet, const Listed *player) {
    PlayerDetail detail;
    directory_read_player(&fleet->directory, player, &detail);
    LobbyPlayer shown = {.flags = detail.flags,
                         .rating = detail.flags & PLAYER_CLAIMED ? player->rank : 0,
                         .is_queued = player->flags & IS_QUEUED,
                         .takes_challenges = detail.features & FEATURE_COMPANY};
    TEXT_COPY(shown.name, player->key);
    return shown;
}

void listings_list_lobby(Fleet *fleet, const Player *asker, int page, Buffer *out) {
    const Listed *listed[MAX_LISTED_PLAYERS];
    int count = 0;
    LIST_EACH(node, &fleet->directory.lobby) {
        const Listed *player = OWNER_OF(node, Listed, lobby_node);
        if (count == MAX_LISTED_PLAYERS) break;
        if (!player->has_come && strcmp(player->key, asker->name) != 0) listed[count++] = player;
    }
    PageSpan span = page_nearest(count, page);
    LobbyList list = {.page = span.page, .pages = span.pages, .count = span.count};
    for (int i = 0; i < span.count; i++) list.players[i] = describe(fleet, listed[span.first + i]);
    encode_players(out, &list);
}

void listings_list_tournaments(Fleet *fleet, int page, Buffer *out) {
    const FleetServer *server = fleet_tournament_server(fleet);
    TournamentList list = {.page = page};
    int total = 0;
    for (int slot = server ? directory_slot_count(server, LISTED_TOURNAMENT) : 0; slot-- > 0;) {
        const Listed *listed = directory_at(server, LISTED_TOURNAMENT, slot);
        if (!listed || total++ / PAGE_ITEMS != page) continue;
        list.count += detail_decode(&fleet->directory.unpacker, buffer_bytes(&listed->detail),
                                    &TOURNAMENT_LISTING_SCHEMA, &list.tournaments[list.count]);
    }
    list.pages = page_count(total, PAGE_ITEMS);
    encode_tournaments(out, &list);
}

const Listed *listings_next_afar(const Fleet *fleet, ListedKind kind, ListingCursor *cursor) {
    const Directory *directory = &fleet->directory;
    for (; cursor->server < directory->server_count;
         *cursor = (ListingCursor){cursor->server + 1, 0}) {
        const FleetServer *server = directory->servers[cursor->server];
        while (server != directory->self && cursor->slot < directory_slot_count(server, kind)) {
            const Listed *listed = directory_at(server, kind, cursor->slot++);
            if (listed && !listed->has_come) return listed;
        }
    }
    return NULL;
}

Peer peer_of(const PlayerDetail *detail) {
    Peer peer = {.loopback = detail->is_loopback};
    TEXT_COPY(peer.address, detail->address);
    TEXT_COPY(peer.network, detail->network);
    return peer;
}

bool listings_find_peer(Fleet *fleet, const char *name, Peer *peer) {
    const Listed *player = fleet_find_player(fleet, name);
    if (!player) return false;
    PlayerDetail detail;
    directory_read_player(&fleet->directory, player, &detail);
    *peer = peer_of(&detail);
    return true;
}

void listings_count_reach(Fleet *fleet, const Sanction *sanction, int *affected, int *online) {
    const Directory *directory = &fleet->directory;
    *online += directory_count(directory, LISTED_PLAYER) - directory->self->counts[LISTED_PLAYER];
    /* Going through everyone is slow, and needed only for addresses. */
    if (!sanction_is_on_address(sanction->kind) && !sanction->covers[0]) {
        *affected += fleet_find_player(fleet, sanction->shown) != NULL;
        return;
    }
    ListingCursor cursor = {0};
    for (const Listed *it; (it = listings_next_afar(fleet, LISTED_PLAYER, &cursor));) {
        PlayerDetail detail;
        directory_read_player(&fleet->directory, it, &detail);
        Peer peer = peer_of(&detail);
        char skeleton[SKELETON_SIZE];
        text_skeleton(it->key, skeleton);
        *affected += sanction_applies_to(sanction, (Suspect){skeleton, &peer, false});
    }
}
