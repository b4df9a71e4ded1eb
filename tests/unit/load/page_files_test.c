/* Finding the files of a page load. */
#include "client/bot/load/page_files.h"

#include <string.h>

#include "common/base/random.h"
#include "tests/support/test.h"

TEST(only_what_a_browser_fetches_at_once_is_found) {
    static PageFiles files;
    page_files_init(&files);
    assert_true(page_files_scan(
        &files, 0,
        "<link rel=\"icon\" href=\"/a/1/icon.svg\"><a href=\"/rooms\">\n"
        "<link href=\"//other.example/x.css\"><link href=\"https://other.example/y\">"
        "<link href=\"/a b\"><script nomodule src=\"/a/1/old.js\"></script>"
        "<script type=\"module\" src=\"/a/1/shell/main.js\"></script>"));
    assert_true(page_files_scan(&files, 1, "import './not_from_a_picture.js';"));
    assert_true(page_files_scan(&files, 2,
                                "import { a } from './a.js';\r\nimport {\n  b,\n} from '../b.js';\n"
                                "export * from './a.js';\nimport '../../c.js';\n"
                                "  '/quick': async () => await import('../pages/quick.js'),\n"
                                "  '/r/': async () => await import('../pages/room.js'),"));
    static const char *const FOUND[] = {"/r/load",           "/a/1/icon.svg", "/a/1/shell/main.js",
                                        "/a/1/shell/a.js",   "/a/1/b.js",     "/a/c.js",
                                        "/a/1/pages/room.js"};
    assert_int_equal(files.count, COUNT_OF(FOUND));
    for (int i = 0; i < files.count; i++) assert_string_equal(files.paths[i], FOUND[i]);
}

TEST(any_script_gives_a_bounded_list_of_safe_paths) {
    static const char *const PIECES[] = {
        "\nimport '.", "\nimport '../", "\nimport '/", "../", "./", "/", "a",
        "b",           ".js'",          ".js'",        " ",   "\r"};
    static PageFiles files;
    Random random = {1};
    page_files_init(&files);
    page_files_scan(&files, 0, "<script src=\"/a/b/c.js\">");
    bool has_room = true;
    while (has_room) {
        Buffer script = {0};
        for (int i = 0; i < 200; i++)
            buffer_printf(&script, "%s", PIECES[random_below(&random, COUNT_OF(PIECES))]);
        has_room = page_files_scan(&files, random_below(&random, files.count), (char *)script.data);
        buffer_free(&script);
    }
    assert_int_equal(files.count, MOST_PAGE_FILES);
    for (int i = 0; i < files.count; i++)
        assert_true(files.paths[i][0] == '/' && files.paths[i][1] != '/' &&
                    !strpbrk(files.paths[i], " \r\n"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_what_a_browser_fetches_at_once_is_found),
        cmocka_unit_test(any_script_gives_a_bounded_list_of_safe_paths),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
