/* Stands in for libFuzzer in an ordinary build: runs a target on each file in a folder. */
#include <dirent.h>

#include "tests/fuzz/fuzz.h"
#include "tests/support/folder.h"

int main(int count, char **arguments) {
    DIR *folder = count == 2 ? opendir(arguments[1]) : NULL;
    if (!folder) {
        fprintf(stderr, "Usage: %s FOLDER\n", arguments[0]);
        return 2;
    }
    int inputs = 0;
    for (struct dirent *entry; (entry = readdir(folder));) {
        if (entry->d_name[0] == '.') continue;
        fprintf(stderr, "%s\n", entry->d_name);
        Buffer file = file_contents(path_in(arguments[1], entry->d_name).text);
        uint8_t *input = copy_of(buffer_bytes(&file), 0);
        LLVMFuzzerTestOneInput(input, file.size);
        free(input);
        buffer_free(&file);
        inputs++;
    }
    closedir(folder);
    REQUIRE(inputs > 0);
    return 0;
}
