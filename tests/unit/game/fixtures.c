#include "tests/unit/game/fixtures.h"

#include <stdlib.h>
#include <string.h>

#include "tests/support/folder.h"

enum { MOST_CELLS = 5, GARBAGE_ONE_IN = 12 };

Field field_of(const char *text) {
    Field field;
    Problem problem;
    if (!field_parse(&field, text, &problem)) fail_msg("%s: %s", text, problem.text);
    return field;
}

static void build_wall(Field *field, int column, int height) {
    for (int row = 1; row <= height; row++) field_set(field, column, row, CELL_GARBAGE);
}

Field field_of_heights(const char *heights) {
    Field field = {0};
    for (int column = 1; column <= FIELD_COLUMNS; column++) {
        char *end;
        build_wall(&field, column, (int)strtol(heights, &end, 10));
        heights = end + 1;
    }
    return field;
}

Field random_field(Random *random, int colours, int tallest) {
    Field field = {0};
    for (int column = 1; column <= FIELD_COLUMNS; column++) {
        for (int row = random_below(random, tallest + 1); row >= 1; row--) {
            Cell colour = (Cell)(CELL_RED + random_below(random, colours));
            field_set(&field, column, row,
                      random_below(random, GARBAGE_ONE_IN) ? colour : CELL_GARBAGE);
        }
    }
    return field;
}

Field random_walls(Random *random) {
    Field field = {0};
    int lowest = random_below(random, SPAWN_ROW);
    for (int column = 1; column <= FIELD_COLUMNS; column++) {
        int tallest = column == SPAWN_COLUMN ? SPAWN_ROW - 1 : STACK_ROWS;
        build_wall(&field, column, lowest + random_below(random, tallest - lowest + 1));
        if (!random_below(random, GARBAGE_ONE_IN)) field_set(&field, column, FIELD_ROWS, CELL_RED);
    }
    return field;
}

int each_vector(const char *name, void (*check)(char **cells)) {
    Buffer file = file_contents(path_in(RENSA_SOURCE_DIR "/tests/data/vectors", name).text);
    char *rest = (char *)file.data;
    strsep(&rest, "\n");
    int count = 0;
    for (char *line; (line = strsep(&rest, "\n")) && *line; count++) {
        char *cells[MOST_CELLS];
        for (int i = 0; i < MOST_CELLS; i++) cells[i] = strsep(&line, "\t");
        check(cells);
    }
    buffer_free(&file);
    return count;
}

Reach reach_of_list(char *list) {
    Reach reach = 0;
    for (const char *item; (item = strsep(&list, ","));)
        reach |= reach_of((Placement){item[0] - '0', item[2] - '0'});
    return reach;
}
