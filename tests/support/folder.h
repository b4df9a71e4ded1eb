/* Temporary folders and whole files, for tests. Whatever goes wrong fails the test. */
#pragma once

#include "common/io/files.h"

typedef struct {
    char text[PATH_SIZE];
} Path;

/* A new, empty folder, removed with all in it when the test program ends. */
Path temporary_folder(void);
Path path_in(const char *folder, const char *name);

bool file_exists(const char *path);
/* The caller frees it. A NUL follows the last byte, so text can be used as a string. */
Buffer file_contents(const char *path);
void file_put(const char *path, const void *data, size_t size);
/* A file with these contents, alone in a temporary folder. */
Path file_of(const void *data, size_t size);
Path file_with(const char *text);
