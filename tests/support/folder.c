#include "tests/support/folder.h"

#include "tests/support/test.h"

#include <errno.h>
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { WALK_DESCRIPTORS = 16 };

/* Holds every temporary folder, so that one handler can remove them all at exit. */
static Path root;

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk) {
    (void)status, (void)kind, (void)walk;
    remove(path);
    return 0;
}

static void remove_root(void) {
    nftw(root.text, remove_entry, WALK_DESCRIPTORS, FTW_DEPTH | FTW_PHYS);
}

static Path make_folder(const char *parent, const char *pattern) {
    Path path = path_in(parent, pattern);
    if (!mkdtemp(path.text)) fail_msg("cannot make %s: %s", path.text, strerror(errno));
    return path;
}

Path temporary_folder(void) {
    if (!root.text[0]) {
        const char *parent = getenv("TMPDIR");
        root = make_folder(parent && *parent ? parent : "/tmp", "rensa-test-XXXXXX");
        atexit(remove_root);
    }
    return make_folder(root.text, "XXXXXX");
}

Path path_in(const char *folder, const char *name) {
    Path path;
    assert_true(snprintf(path.text, sizeof path.text, "%s/%s", folder, name) < PATH_SIZE);
    return path;
}

bool file_exists(const char *path) {
    return access(path, F_OK) == 0;
}

Buffer file_contents(const char *path) {
    Buffer contents = {0};
    FILE *file = fopen(path, "rbe");
    if (!file) {
        fail_msg("cannot read %s: %s", path, strerror(errno));
        abort();
    }
    char chunk[BUFSIZ];
    for (size_t size; (size = fread(chunk, 1, sizeof chunk, file)) > 0;)
        buffer_append(&contents, chunk, size);
    fclose(file);
    buffer_append(&contents, "", 1);
    contents.size--;
    return contents;
}

void file_put(const char *path, const void *data, size_t size) {
    FILE *file = fopen(path, "wbe");
    assert_non_null(file);
    assert_int_equal(fwrite(data, 1, size, file), size);
    assert_int_equal(fclose(file), 0);
}

Path file_of(const void *data, size_t size) {
    Path path = path_in(temporary_folder().text, "file");
    file_put(path.text, data, size);
    return path;
}

Path file_with(const char *text) {
    return file_of(text, strlen(text));
}
