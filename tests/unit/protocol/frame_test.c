#include "tests/support/test.h"

#include "common/base/random.h"
#include "tests/unit/protocol/notation.h"

static void append_frame(Buffer *out, size_t size, Random *random) {
    size_t start = frame_begin(out);
    for (size_t i = 0; i < size; i++)
        buffer_append(out, &(uint8_t){(uint8_t)random_next(random)}, 1);
    frame_end(out, start);
}

/* Reads `stream` in pieces of up to `most_bytes`, and frames each body again. */
static Buffer reframed(Bytes stream, int most_bytes, size_t limit, Random *random) {
    FrameReader reader = {0};
    Buffer out = {0};
    for (size_t at = 0; at < stream.size;) {
        int size = min_int(random_below(random, most_bytes + 1), (int)(stream.size - at));
        Bytes input = {stream.data + at, (size_t)size}, body;
        at += input.size;
        FrameStatus status;
        while ((status = frame_read(&reader, &input, limit, &body)) == FRAME_READY) {
            size_t start = frame_begin(&out);
            buffer_append(&out, body.data, body.size);
            frame_end(&out, start);
        }
        assert_int_equal(status, FRAME_INCOMPLETE);
        assert_int_equal(input.size, 0);
        assert_true(reader.partial.size < FRAME_HEADER_BYTES + limit);
    }
    frame_reader_free(&reader);
    return out;
}

TEST(the_length_is_two_bytes_big_endian) {
    Buffer out = {0};
    append_frame(&out, 0x0102, &(Random){1});
    assert_int_equal(out.size, 0x0104);
    assert_memory_equal(out.data, "\x01\x02", 2);
    buffer_free(&out);
}

TEST(any_split_of_a_stream_gives_the_same_frames) {
    static const size_t SIZES[] = {0, 1, 2, 3, 17, 255, 256, CLIENT_FRAME_LIMIT};
    for (uint64_t seed = 0; seed < 120; seed++) {
        Random random = {seed};
        Buffer stream = {0};
        for (int i = 0; i < 20; i++)
            append_frame(&stream, SIZES[random_below(&random, COUNT_OF(SIZES))], &random);
        Buffer read = reframed(buffer_bytes(&stream), 1 << seed % 13, CLIENT_FRAME_LIMIT, &random);
        assert_same_bytes(buffer_bytes(&read), buffer_bytes(&stream));
        buffer_free(&read);
        buffer_free(&stream);
    }
}

TEST(a_server_may_fill_the_length) {
    Random random = {1};
    Buffer stream = {0};
    append_frame(&stream, SERVER_FRAME_LIMIT, &random);
    Buffer read = reframed(buffer_bytes(&stream), 5000, SERVER_FRAME_LIMIT, &random);
    assert_same_bytes(buffer_bytes(&read), buffer_bytes(&stream));
    buffer_free(&read);
    buffer_free(&stream);
}

TEST(a_frame_that_is_too_large_is_refused_at_its_length) {
    static const uint8_t LENGTH[] = {0x04, 0x01};
    for (size_t first = 0; first < sizeof LENGTH; first++) {
        FrameReader reader = {0};
        Bytes head = {LENGTH, first}, tail = {LENGTH + first, sizeof LENGTH - first}, body;
        assert_int_equal(frame_read(&reader, &head, CLIENT_FRAME_LIMIT, &body), FRAME_INCOMPLETE);
        assert_int_equal(frame_read(&reader, &tail, CLIENT_FRAME_LIMIT, &body), FRAME_TOO_LARGE);
        assert_int_equal(body.size, 1025);
        frame_reader_free(&reader);
    }
}

TEST(a_frame_that_arrives_whole_is_not_copied) {
    static const uint8_t STREAM[] = {0, 2, 0x91, 3};
    FrameReader reader = {0};
    Bytes input = {STREAM, sizeof STREAM}, body;
    assert_int_equal(frame_read(&reader, &input, CLIENT_FRAME_LIMIT, &body), FRAME_READY);
    assert_ptr_equal(body.data, STREAM + 2);
    assert_int_equal(frame_read(&reader, &input, CLIENT_FRAME_LIMIT, &body), FRAME_INCOMPLETE);
    assert_int_equal(reader.partial.capacity, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_length_is_two_bytes_big_endian),
        cmocka_unit_test(any_split_of_a_stream_gives_the_same_frames),
        cmocka_unit_test(a_server_may_fill_the_length),
        cmocka_unit_test(a_frame_that_is_too_large_is_refused_at_its_length),
        cmocka_unit_test(a_frame_that_arrives_whole_is_not_copied),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
