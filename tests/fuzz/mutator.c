/* libFuzzer's hook: half of the edits are its own, and half are the target's. */
#include "tests/fuzz/fuzz.h"
#include "tests/fuzz/mutate.h"

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t capacity);

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned seed) {
    Random random = {seed};
    Buffer edited = {0};
    if (random_below(&random, 2)) mutate_structure((Bytes){data, size}, &edited, &random);
    if (edited.size > 0 && edited.size <= capacity) {
        size = edited.size;
        memcpy(data, edited.data, size);
    } else {
        size = LLVMFuzzerMutate(data, size, capacity);
    }
    buffer_free(&edited);
    return size;
}
