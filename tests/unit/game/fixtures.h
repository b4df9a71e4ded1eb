/* Fields and vector files, for tests of the game and of its players. */
#pragma once

#include "common/ai/steer.h"
#include "common/base/random.h"
#include "tests/support/test.h"

Field field_of(const char *text);
/* Garbage up to each height, given as in "0,12,0,0,3,0". */
Field field_of_heights(const char *heights);
/* Columns of random heights up to `tallest`, with some garbage. Groups may be ready to pop. */
Field random_field(Random *random, int colours, int tallest);
/* Jagged walls of garbage, some of them into row 14, with the spawn free. */
Field random_walls(Random *random);

#define assert_field(field, text)           \
    do {                                    \
        char actual_[FIELD_TEXT_SIZE];      \
        field_format(field, actual_);       \
        assert_string_equal(actual_, text); \
    } while (0)

/* Calls `check` with the cells of each line of a file in tests/data/vectors. Returns the count. */
int each_vector(const char *name, void (*check)(char **cells));
/* From a list such as "1:0,3:2". */
Reach reach_of_list(char *list);
