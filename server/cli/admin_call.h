/* The caller's end of the admin socket. */
#pragma once

#include <jansson.h>

#include "server/admin/wire.h"

typedef void AdminRowTaker(void *context, const char *const fields[ADMIN_FIELDS]);

/* Sends a request, which is a whole line, to the server that runs on the folder `data`, and gives
 * `take` each row of its answer. False if it refused, or could not be reached. */
bool admin_call(const char *data, Bytes request, AdminRowTaker *take, void *context,
                Problem *problem);

/* The end of admin_call: reads until the server hangs up, and then gives `take` the rows. */
bool admin_read_answer(int connection, AdminRowTaker *take, void *context, Problem *problem);

/* Prints the report as one line. A failure, unless it is NULL, adds `ok` and `error` to it. */
void admin_print_json(json_t *report, const Problem *failure);
