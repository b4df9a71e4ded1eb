/* Giving the terminal back when a signal ends the program. The signal then takes its course, so a
 * seat is left to be resumed rather than given up. */
#pragma once

enum { RESCUE_TEXT_SIZE = 256 };

/* Notes the terminal's modes as they are now. */
void rescue_install(void);
/* `text` undoes all that has been sent to the terminal. */
void rescue_arm(const char *text);
void rescue_disarm(void);
