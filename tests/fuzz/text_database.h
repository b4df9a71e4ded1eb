/* A database whose rows are given as text, so that any column can hold anything. */
#pragma once

#include "server/store/backend.h"

/* Reads one tournament back as the store does. Each line of `rows` is one of its journal, with tabs
 * between the columns that follow its number. An empty column is null. */
void load_tournament_from_text(const char *id, Bytes plan, Bytes rows, const StoreLoader *loader);
