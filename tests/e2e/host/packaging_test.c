/* Holds the files in docker/ to what the server does, with no systemd or Docker engine. */
#include <stdio.h>
#include <string.h>
#include <sys/socket.h>
#include <sysexits.h>
#include <unistd.h>

#include "tests/e2e/process.h"

static bool systemd_restarts_after(int status) {
    Buffer unit = file_contents(RENSA_SOURCE_DIR "/docker/rensa-server.service");
    char *list = strstr((char *)unit.data, "\nRestartPreventExitStatus="), wanted[LINE_SIZE];
    assert_non_null(list);
    list[1 + strcspn(list + 1, "\n")] = '\0';
    snprintf(wanted, sizeof wanted, "%d", status);
    bool restarts = true;
    for (const char *word; (word = strsep(&list, "= "));) restarts &= strcmp(word, wanted) != 0;
    buffer_free(&unit);
    return restarts;
}

static void assert_fails_once(const char *settings, const char *cause) {
    ProcessResult result = process_run(ARGS("rensa-server", "--config", file_with(settings).text,
                                            "--data", temporary_folder().text),
                                       NULL);
    assert_contains(result.errors, cause);
    assert_false(systemd_restarts_after(result.status));
    process_result_free(&result);
}

TEST(a_server_that_cannot_start_says_why_and_is_not_restarted) {
    assert_fails_once("listen = 127.0.0.1:0\nmax_rooms = many\n", "max_rooms");
    assert_fails_once("listen = 127.0.0.1:0\ncertificate = a.pem\ncertificate_key = lost.pem\n",
                      "lost.pem");

    char address[ADDRESS_SIZE], settings[LINE_SIZE];
    int taken = bind_loopback(address);
    assert_int_equal(listen(taken, 1), 0);
    snprintf(settings, sizeof settings, "listen = %s\n", address);
    assert_fails_once(settings, "already in use");
    close(taken);
}

TEST(a_server_whose_database_is_out_of_reach_is_restarted_without_limit) {
    char address[ADDRESS_SIZE], url[LINE_SIZE];
    int unheard = bind_loopback(address);
    snprintf(url, sizeof url, "postgresql://%s/rensa", address);
    ProcessResult result = process_run(ARGS("rensa-server", "--listen", "127.0.0.1:0", "--data",
                                            temporary_folder().text, "--database", url),
                                       NULL);
    assert_int_equal(result.status, EX_TEMPFAIL);
    assert_true(systemd_restarts_after(result.status));
    process_result_free(&result);
    close(unheard);

    Buffer unit = file_contents(RENSA_SOURCE_DIR "/docker/rensa-server.service");
    assert_contains((char *)unit.data, "\nStartLimitIntervalSec=0\n");
    buffer_free(&unit);
}

/* That is what a pod of the chart is given by an empty Secret. */
TEST(an_empty_database_variable_is_refused) {
    ProcessResult result = process_run(ARGS("rensa-server", "--check-config", "/dev/null"),
                                       &(ProcessOptions){.environment = ARGS("RENSA_DATABASE=")});
    assert_int_equal(result.status, 1);
    assert_contains(result.errors, "RENSA_DATABASE is empty");
    process_result_free(&result);
}

/* Either setting makes `docker compose run load` recreate the server. */
TEST(the_load_test_does_not_depend_on_the_servers_service) {
    Buffer compose = file_contents(RENSA_SOURCE_DIR "/docker/compose.yaml");
    char *load = strstr((char *)compose.data, "\n  load:\n");
    assert_non_null(load);
    *strstr(load, "\n\n") = '\0';
    assert_null(strstr(load, "depends_on:"));
    assert_null(strstr(load, "service:server"));
    buffer_free(&compose);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_server_that_cannot_start_says_why_and_is_not_restarted),
        cmocka_unit_test(a_server_whose_database_is_out_of_reach_is_restarted_without_limit),
        cmocka_unit_test(an_empty_database_variable_is_refused),
        cmocka_unit_test(the_load_test_does_not_depend_on_the_servers_service),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
