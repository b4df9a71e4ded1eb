#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "tests/support/folder.h"
#include "tests/support/test.h"

static const Bytes FOUR = {(const uint8_t *)"four", 4};

static mode_t mode_of(const char *path) {
    struct stat status;
    assert_int_equal(lstat(path, &status), 0);
    return status.st_mode;
}

TEST(a_write_makes_private_folders_and_reads_back_within_a_limit) {
    Path folder = temporary_folder(), path = path_in(folder.text, "a/b/file");
    assert_true(file_write(path.text, FOUR, FILE_PRIVATE, NULL));
    assert_int_equal(mode_of(path.text), S_IFREG | FILE_PRIVATE);
    assert_int_equal(mode_of(path_in(folder.text, "a").text), S_IFDIR | S_IRWXU);

    Buffer read = {0};
    Problem problem;
    assert_int_equal(file_read(path.text, 4, &read, NULL), FILE_READ);
    assert_string_equal((char *)read.data, "four");
    assert_int_equal(file_read(path.text, 3, &read, &problem), FILE_FAILED);
    assert_non_null(strstr(problem.text, "the limit is 3 bytes"));
    assert_int_equal(file_read(folder.text, 4, &read, NULL), FILE_FAILED);
    assert_int_equal(file_read(path_in(folder.text, "none").text, 4, &read, NULL), FILE_MISSING);
    buffer_free(&read);
    assert_false(folder_make(path.text, NULL));
}

TEST(a_write_follows_a_link_and_replaces_only_a_file) {
    Path folder = temporary_folder(), target = path_in(folder.text, "target");
    Path link = path_in(folder.text, "link"), pipe = path_in(folder.text, "pipe");
    file_put(target.text, "old", 3);
    assert_int_equal(symlink(target.text, link.text), 0);
    assert_true(file_write(link.text, FOUR, FILE_PUBLIC, NULL));
    assert_true(S_ISLNK(mode_of(link.text)));
    Buffer read = file_contents(target.text);
    assert_string_equal((char *)read.data, "four");
    buffer_free(&read);

    assert_int_equal(mkfifo(pipe.text, FILE_PRIVATE), 0);
    assert_false(file_write(pipe.text, FOUR, FILE_PUBLIC, NULL));
    assert_true(S_ISFIFO(mode_of(pipe.text)));
}

TEST(user_folders_follow_xdg) {
    char path[PATH_SIZE];
    setenv("HOME", "/home/a", true);
    setenv("XDG_DATA_HOME", "/data", true);
    setenv("XDG_CONFIG_HOME", "relative", true);
    assert_true(path_for_user(FOLDER_DATA, "", path, NULL));
    assert_string_equal(path, "/data/rensa");
    assert_true(path_for_user(FOLDER_CONFIG, "x.ini", path, NULL));
    assert_string_equal(path, "/home/a/.config/rensa/x.ini");
    unsetenv("HOME");
    assert_false(path_for_user(FOLDER_CONFIG, "", path, NULL));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_write_makes_private_folders_and_reads_back_within_a_limit),
        cmocka_unit_test(a_write_follows_a_link_and_replaces_only_a_file),
        cmocka_unit_test(user_folders_follow_xdg),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
