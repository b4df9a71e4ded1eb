/* A timeline as plots for the HTML report. Only the lines are SVG, stretched to fit, so that the
 * text around them keeps its size on a phone. */
#pragma once

#include "client/bot/load/timeline.h"
#include "common/base/buffer.h"

extern const char PLOT_STYLE[];

/* Appends a <figure> for each plot that has something to show. */
void plots_write(Buffer *out, const Timeline *timeline);
