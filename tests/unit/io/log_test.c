#include "common/io/log.h"

#include <fcntl.h>
#include <string.h>
#include <unistd.h>

#include "common/io/descriptors.h"
#include "tests/support/folder.h"
#include "tests/support/test.h"

static void assert_line(LogFormat format, const char *expected) {
    Event event = {LEVEL_INFO,
                   "joined",
                   {TEXT_DETAIL("name", "a\" b=\n\033\xFF連"), TEXT_DETAIL("room", "den"),
                    TEXT_DETAIL("note", ""), NUMBER_DETAIL("seat", -2)}};
    Buffer line = {0};
    log_format(&line, format, &event, 86400007);
    buffer_append(&line, "", 1);
    assert_string_equal((char *)line.data, expected);
    buffer_free(&line);
}

TEST(any_text_stays_one_value_on_one_line) {
    assert_line(LOG_TEXT, "1970-01-02T00:00:00.007Z info joined name=\"a\\\" b=???連\" room=den "
                          "note=\"\" seat=-2\n");
    assert_line(LOG_JSON,
                "{\"time\":\"1970-01-02T00:00:00.007Z\",\"level\":\"info\",\"event\":\"joined\","
                "\"name\":\"a\\\" b=???連\",\"room\":\"den\",\"note\":\"\",\"seat\":-2}\n");
}

TEST(a_flood_is_counted_and_hides_no_other_event) {
    Path path = path_in(temporary_folder().text, "log");
    int file = open(path.text, O_WRONLY | O_CREAT, FILE_PRIVATE);
    Log *log = log_open(file, &(LogOptions){LOG_TEXT, LEVEL_INFO, .lines_per_minute = 1});
    for (int i = 0; i < 100; i++) LOG(log, LEVEL_INFO, "flood", NUMBER_DETAIL("n", i));
    LOG(log, LEVEL_DEBUG, "quiet", NUMBER_DETAIL("n", 0));
    LOG(log, LEVEL_ERROR, "other", NUMBER_DETAIL("n", 0));
    assert_int_equal(log_dropped(log), 99);
    log_close(log);

    /* A starved thread may outlast log_close. */
    Buffer text = {0};
    for (int i = 0; i < 6000 && !(text.size && strstr((char *)text.data, "count=99\n")); i++) {
        usleep(10000);
        assert_int_equal(file_read(path.text, LOG_QUEUE_BYTES, &text, NULL), FILE_READ);
    }
    assert_non_null(strstr((char *)text.data, "warning lines_dropped of=flood count=99\n"));
    assert_non_null(strstr((char *)text.data, "error other n=0\n"));
    assert_null(strstr((char *)text.data, "flood n=1"));
    assert_null(strstr((char *)text.data, "quiet"));
    buffer_free(&text);
    close(file);
}

TEST(a_blocked_reader_holds_up_neither_logging_nor_closing) {
    enum { LINES = 40000 };
    descriptors_prepare();
    int ends[2];
    assert_int_equal(pipe(ends), 0);
    Log *log = log_open(ends[1], &(LogOptions){0});
    for (int i = 0; i < LINES; i++) LOG(log, LEVEL_INFO, "flood", NUMBER_DETAIL("n", i));
    assert_between(log_dropped(log), LINES / 2, LINES - 1);
    log_close(log);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_text_stays_one_value_on_one_line),
        cmocka_unit_test(a_flood_is_counted_and_hides_no_other_event),
        cmocka_unit_test(a_blocked_reader_holds_up_neither_logging_nor_closing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
