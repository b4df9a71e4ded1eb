/* What a network program does about its file descriptors before anything else. */
#pragma once

/* Ignores SIGPIPE, and opens /dev/null as any closed standard stream, so that no socket or
 * database is given its number. */
void descriptors_prepare(void);

/* Raises the limit on open descriptors as far as the system allows, and returns it. */
int descriptors_raise_limit(void);

/* Grows the table of descriptors to `count` now. Each time that Linux doubles it in a program with
 * threads, the call that needed it waits some milliseconds. */
void descriptors_make_room(int count);
