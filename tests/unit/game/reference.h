/* Popping, scoring and falling done the plain way, cell by cell, with tables of its own. */
#pragma once

#include "common/game/chain.h"

Chain reference_resolve(Field *field, RuleSetId set, int pop_size);
