/* The real screens, on a host that has no files and starts nothing. */
#pragma once

#include "client/ui/ui.h"

/* `client`, or NULL, is what a visit attaches. Free it with screen_close. */
Ui *screen_open(Client *client, Micros now);
void screen_close(Ui *ui);
/* Whether a visit has the client, and so takes its messages. */
bool screen_is_attached(void);

/* Updates and draws, in a window and a look that `style` picks. Nothing that is drawn may control
 * a terminal. */
void screen_draw(Ui *ui, int style, Micros now);
