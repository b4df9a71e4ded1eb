#include "common/game/field.h"

#include <ctype.h>
#include <string.h>

#include "common/base/random.h"

static const char CELL_LETTERS[] = ".RGBYP#";

void field_settle(Field *field) {
    field_collapse(field, ~field_occupied(field));
}

uint64_t field_hash(const Field *field, uint64_t hash) {
    for (int column = 1; column <= FIELD_COLUMNS; column++) {
        uint64_t bits = 0;
        for (int plane = 0; plane < FIELD_PLANES; plane++)
            bits = bits << 16 | field->planes[plane][column];
        hash = hash_mix(hash, bits);
    }
    return hash;
}

char cell_letter(Cell cell) {
    return CELL_LETTERS[cell];
}

static bool parse_row(Field *field, int row, const char *text, size_t length, Problem *problem) {
    for (size_t i = 0; i < length; i++) {
        unsigned char given = (unsigned char)text[i];
        const char *letter = strchr(CELL_LETTERS, toupper(given));
        if (!letter && given > ' ' && given <= '~')
            return problem_set(problem, "row %d has '%c', which is not one of %s", row, given,
                               CELL_LETTERS);
        if (!letter)
            return problem_set(problem, "row %d has the byte 0x%02X, which is not one of %s", row,
                               given, CELL_LETTERS);
        if (i < FIELD_COLUMNS) field_set(field, (int)i + 1, row, (Cell)(letter - CELL_LETTERS));
    }
    if (length == FIELD_COLUMNS) return true;
    return problem_set(problem, "row %d has %zu cells, not %d", row, length, FIELD_COLUMNS);
}

bool field_parse(Field *field, const char *text, Problem *problem) {
    int rows = 1;
    for (const char *at = text; *at && rows <= FIELD_ROWS; at++) rows += *at == '/';
    if (rows > FIELD_ROWS) return problem_set(problem, "a field has at most %d rows", FIELD_ROWS);

    *field = (Field){0};
    for (int row = rows; row >= 1; row--) {
        size_t length = strcspn(text, "/");
        if (!parse_row(field, row, text, length, problem)) return false;
        text += length + 1;
    }
    return true;
}

void field_format(const Field *field, char text[FIELD_TEXT_SIZE]) {
    int top = FIELD_ROWS;
    while (top > 1 && !mask_any(field_occupied(field) & ~mask_of_rows(top - 1))) top--;
    for (int row = top; row >= 1; row--) {
        for (int column = 1; column <= FIELD_COLUMNS; column++)
            *text++ = cell_letter(field_get(field, column, row));
        *text++ = row > 1 ? '/' : '\0';
    }
}
