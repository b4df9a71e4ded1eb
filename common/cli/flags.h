/* The command line of every program. A table of flags gives both their parsing and their help.
 *
 * A flag is `--name`, `--name VALUE` or `--name=VALUE`, before or after the operands. Its name may
 * be in any letter case, with `_` for `-`. It may not be shortened, so that a new flag never
 * changes what an old command line means. `-h` is `--help`, and `--` ends the flags.
 *
 * A database's URL is refused as an operand, and as the `text` of a flag, unless that flag's value
 * is called URL or it takes any word. */
#pragma once

#include "common/base/basics.h"

/* Reads a flag's value each time that it is given. `flag` is as it was typed, for the problem. */
typedef bool FlagReader(void *context, const char *flag, const char *value, Problem *problem);

/* A row sets exactly one of `on`, `number`, `text`, `read` and `table`. {0} ends a table. */
typedef struct Flag {
    const char *name;       /* without its dashes */
    const char *value_name; /* what the help calls the value */
    const char *help;       /* NULL leaves the flag out of the help. It may have several lines. */

    bool *on; /* for a flag that takes no value */
    int *number, low, high;
    const char **text; /* points into the command line */
    FlagReader *read;
    void *context;
    const struct Flag *table; /* the row stands for all the flags of another table */

    const char *implied_value; /* used when no value follows; NULL if one must */
    bool refuses_empty;
    /* The next word is its value even if that starts with `--`. For other flags such a word means
     * that the value was forgotten, and it has to be given as `--name=--value`. */
    bool takes_any_word;
} Flag;

/* The words that are neither flags nor their values. The caller sets `words` and `capacity`. */
typedef struct {
    const char **words;
    int capacity, count;
} Operands;

/* Reads `words`, which end with NULL and do not hold the command's own name. It stops at the first
 * mistake, so all that came before has been stored. Not for use on two threads at once. */
bool flags_read(const Flag *table, char *const *words, Operands *operands, Problem *problem);

/* Prints each flag that has a help, with its value, on standard output. */
void flags_print_help(const Flag *table);
