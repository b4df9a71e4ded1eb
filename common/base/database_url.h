/* Tells a database's URL from other text, since one may hold a password. */
#pragma once

#include <stdbool.h>

/* In either of libpq's forms, and as other tools spell it, such as postgresql+psycopg://. */
bool has_database_url(const char *text);
/* Whether it has `password=`, as a part of one may. */
bool has_password_option(const char *text);
