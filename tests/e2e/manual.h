/* The man pages, checked against the programs. */
#pragma once

/* Each --flag in `help`, which this cuts up, is on the page. */
void assert_names_every_flag(const char *page_path, char *help);
