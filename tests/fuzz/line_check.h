/* The splitting of a stream into lines. An input's first four bytes give the sizes of the pieces in
 * which the rest arrives, in turn. */
#pragma once

#include "tests/fuzz/fuzz.h"

void check_exec_lines(Bytes input);
void check_admin_answer(Bytes input);
