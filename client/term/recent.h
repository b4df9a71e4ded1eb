/* The servers last visited, in rensa/recent.ini under XDG_STATE_HOME. */
#pragma once

#include "client/ui/ui.h"

/* The latest first. Lines that cannot be read are passed over. */
int recent_list(Destination servers[RECENT_SERVERS]);
/* It is kept without its room or pin: the keyring has its key. */
bool recent_add(const Destination *server, Problem *problem);
