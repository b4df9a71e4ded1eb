/* Stored records as the JSON objects that docs/storage.md describes. The caller frees each. */
#pragma once

#include <jansson.h>

#include "server/core/base/records.h"

/* How they are written: on one line, with ratings to eight digits. */
#define RECORD_JSON_FLAGS (JSON_COMPACT | JSON_REAL_PRECISION(8))

/* Where an export keeps a round's replay. */
typedef struct {
    char text[sizeof "replays/.rensa" + ROUND_ID_SIZE];
} ReplayName;

ReplayName replay_name(const char *round_id);

json_t *settings_json(const RoomSettings *settings);
json_t *player_json(const StoredPlayer *player);
json_t *set_json(const StoredSet *set);
/* `replay` says where the round's replay is, or is NULL. */
json_t *round_json(const StoredRound *round, const char *replay);
