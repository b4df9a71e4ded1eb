#include <stdlib.h>

#include "client/term/thinker.h"
#include "tests/support/folder.h"
#include "tests/support/test.h"

enum { AT_ONCE = 3 };

static Placement placements[AT_ONCE];

static void on_answered(void *answers, int32_t id, Placement placement) {
    ++*(int *)answers;
    placements[id] = placement;
}

static void on_judged(void *review, const ReviewTask *task) {
    assert_true(review_record(review, task));
}

TEST(thoughts_and_verdicts_that_overlap_are_the_same_as_the_loops_own) {
    Buffer file = file_contents(RENSA_SOURCE_DIR "/tests/data/replays/0.1.0-duel.rensa");
    Replay replay;
    assert_true(replay_decode(buffer_bytes(&file), &replay, NULL));
    Review review;
    review_open(&review, &replay, 1);
    uv_loop_t loop;
    uv_loop_init(&loop);

    ReviewTask *tasks = allocate(AT_ONCE * sizeof *tasks);
    Question questions[AT_ONCE];
    int answers = 0;
    for (int i = 0; i < AT_ONCE; i++) {
        assert_true(review_take_task(&review, review.timeline.first[1] / 2 + i, &tasks[i]));
        questions[i] = (Question){.id = i, .level = MAX_LEVEL, .situation = tasks[i].move.first};
        thinker_judge(&loop, &tasks[i], on_judged, &review);
        thinker_ask(&loop, &questions[i], on_answered, &answers);
    }
    uv_run(&loop, UV_RUN_DEFAULT);
    assert_int_equal(answers, AT_ONCE);
    assert_int_equal(review.judged_count, AT_ONCE);

    for (int i = 0; i < AT_ONCE; i++) {
        Placement own = question_answer(&questions[i]);
        assert_memory_equal(&placements[i], &own, sizeof own);
        review_task_run(&tasks[i]);
        assert_int_equal(review_verdict(&review, tasks[i].index)->loss, tasks[i].verdict.loss);
    }
    assert_int_equal(uv_loop_close(&loop), 0);
    free(tasks);
    review_close(&review);
    buffer_free(&file);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(thoughts_and_verdicts_that_overlap_are_the_same_as_the_loops_own),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
