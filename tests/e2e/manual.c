#include "tests/e2e/manual.h"

#include <string.h>

#include "tests/support/folder.h"
#include "tests/support/test.h"

void assert_names_every_flag(const char *page_path, char *help) {
    Buffer page = file_contents(page_path);
    char *unescaped = (char *)page.data;
    for (const char *from = unescaped; (*unescaped = *from); from++) unescaped += *from != '\\';
    for (char *word; (word = strsep(&help, " \n[],"));)
        if (strncmp(word, "--", 2) == 0) assert_contains((char *)page.data, word);
    buffer_free(&page);
}
