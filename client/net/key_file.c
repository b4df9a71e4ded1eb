#include "client/net/key_file.h"

#include <string.h>

static const char BASE64URL[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";

static bool take_line(void *pin, const char *word, const char *value) {
    size_t digits = strspn(value, BASE64URL);
    if (strcmp(word, "pin") != 0 || digits != PIN_SIZE - 1 || value[digits]) return false;
    memcpy(pin, value, PIN_SIZE);
    return true;
}

static const KeptFormat FORMAT = {"key", take_line};

bool key_file_read(const char *folder, char pin[PIN_SIZE], Problem *problem) {
    char path[PATH_SIZE];
    pin[0] = '\0';
    return path_join(path, folder, KEY_FILE_NAME, problem) &&
           kept_read(&FORMAT, path, pin, problem);
}

bool key_file_write(const char *folder, const char *pin, Problem *problem) {
    char path[PATH_SIZE];
    Buffer text = {0};
    kept_append_header(&text, &FORMAT);
    kept_append(&text, "pin", pin);
    bool written = path_join(path, folder, KEY_FILE_NAME, problem) &&
                   file_write(path, buffer_bytes(&text), FILE_PRIVATE, problem);
    buffer_free(&text);
    return written;
}
