#include "server/store/postgres/url.h"

#include <libpq-fe.h>
#include <string.h>

#include "common/base/text.h"

static bool is_secret(const PQconninfoOption *option) {
    return option->dispchar[0] != '\0';
}

/* A password with a bare @, / or ? in it, or after the wrong separator, is read as part of another
 * value, which libpq and the database quote in their errors. */
static bool may_hold_a_password(const PQconninfoOption *option) {
    const char *key = option->keyword, *value = option->val;
    if (!value || !value[0] || is_secret(option)) return false;
    if (strcmp(key, "port") == 0) return value[strspn(value, "0123456789,")] != '\0';
    if (strcmp(key, "host") == 0 || strcmp(key, "dbname") == 0) {
        bool is_abstract_socket = key[0] == 'h' && value[0] == '@';
        if (strpbrk(value + is_abstract_socket, "@=")) return true;
    }
    return text_may_hold_password(value) || (strcmp(key, "user") == 0 && strpbrk(value, "?=:;"));
}

/* Only the first @ before the path ends a password. Any other may be where one was meant to end. */
static bool has_stray_at(const char *url) {
    size_t scheme = strspn(url, "postgresql");
    if (strncmp(url + scheme, "://", strlen("://")) != 0) return false;
    const char *rest = url + scheme + strlen("://");
    rest += strcspn(rest, "@/?");
    return *rest && strchr(rest + 1, '@');
}

bool postgres_url_check(const char *url, Problem *problem) {
    if (strlen(url) >= DATABASE_URL_SIZE)
        return problem_set(problem, "the URL is longer than %d bytes", DATABASE_URL_SIZE - 1);
    PQconninfoOption *options = PQconninfoParse(url, NULL);
    bool is_good = options != NULL && !has_stray_at(url);
    for (const PQconninfoOption *option = options; is_good && option->keyword; option++)
        is_good = !may_hold_a_password(option);
    PQconninfoFree(options);
    return is_good ||
           problem_set(problem,
                       "the URL should be like postgresql://USER:PASSWORD@HOST:PORT/NAME, with "
                       "only options that libpq knows. In a password or any other value, "
                       "write @ as %%40, / as %%2F, ? as %%3F and %% as %%25");
}

static void show_value(const char *value, Buffer *out) {
    const char *quote = value[0] && !strpbrk(value, " \t\n\v\f\r") ? "" : "'";
    buffer_printf(out, "%s", quote);
    for (; *value; value++) buffer_printf(out, "%s%c", strchr("'\\", *value) ? "\\" : "", *value);
    buffer_printf(out, "%s", quote);
}

void postgres_url_show(const char *url, Buffer *out) {
    PQconninfoOption *options = PQconninfoParse(url, NULL);
    const char *gap = "";
    buffer_printf(out, "%s", gap);
    for (const PQconninfoOption *option = options; option && option->keyword; option++) {
        if (!option->val) continue;
        buffer_printf(out, "%s%s=", gap, option->keyword);
        show_value(is_secret(option) ? "***" : option->val, out);
        gap = " ";
    }
    PQconninfoFree(options);
}
