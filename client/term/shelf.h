/* Replays kept in rensa/replays under XDG_DATA_HOME. */
#pragma once

#include "client/ui/ui.h"

/* The SHELF_REPLAYS newest. One that cannot be read is listed with the cause. */
void shelf_list(Shelf *shelf);
bool shelf_read(const char *file, Buffer *bytes, Problem *problem);
bool shelf_keep(const char *round_id, Bytes bytes, Problem *problem);
