#include "server/json/tournament_document.h"

#include <stdlib.h>

#include "common/io/thread_pool.h"
#include "protocol/messages/paging.h"
#include "server/json/standings_csv.h"
#include "server/json/tournament_json.h"
#include "server/json/values.h"

typedef struct {
    uv_work_t work;
    DocumentOrder order;
    TournamentCopy copy;
    Buffer text;
} Document;

static void copy_sets(const Tournament *tournament, int page, TournamentCopy *copy) {
    int total = copy->info.set_count;
    int first = page < page_count(total, SETS_A_PAGE) ? page * SETS_A_PAGE : total;
    copy->page = page;
    copy->set_count = min_int(total - first, SETS_A_PAGE);
    copy->sets = allocate((size_t)(copy->set_count + 1) * sizeof *copy->sets);
    for (int i = 0; i < copy->set_count; i++)
        tournament_describe_set(tournament, first + i, &copy->sets[i]);
    if (copy->info.featured == NO_SET) return;
    SetRow featured;
    tournament_describe_set(tournament, copy->info.featured, &featured);
    TEXT_COPY(copy->featured, featured.label);
}

static void copy_log(const Tournament *tournament, TournamentCopy *copy) {
    copy->acts = allocate((size_t)(copy->info.act_count + 1) * sizeof *copy->acts);
    for (int i = 0; i < copy->info.act_count; i++)
        tournament_describe_act(tournament, i, &copy->acts[i]);
}

static void write_text(uv_work_t *work) {
    Document *document = work->data;
    const TournamentCopy *copy = &document->copy;
    DocumentKind kind = document->order.kind;
    json_t *object = kind == DOCUMENT_WHOLE ? tournament_json(copy)
                     : kind == DOCUMENT_LOG ? tournament_log_json(copy)
                                            : standings_json(copy);
    if (kind == DOCUMENT_STANDINGS_CSV) {
        standings_csv(object, &document->text);
        json_decref(object);
    } else {
        append_json_line(&document->text, object);
    }
}

static void hand_over(uv_work_t *work, int status) {
    (void)status;
    Document *document = work->data;
    document->order.written(document->order.context, buffer_bytes(&document->text));
    buffer_free(&document->text);
    free(document->copy.sets);
    free(document->copy.acts);
    free(document);
}

void tournament_document_start(uv_loop_t *loop, const Tournament *tournament, DocumentOrder order) {
    Document *document = allocate(sizeof *document);
    document->work.data = document;
    document->order = order;
    tournament_describe(tournament, &document->copy.info);
    if (order.kind == DOCUMENT_LOG)
        copy_log(tournament, &document->copy);
    else
        tournament_describe_entrants(tournament, document->copy.entrants);
    if (order.kind == DOCUMENT_WHOLE) copy_sets(tournament, order.page, &document->copy);
    thread_pool_queue(loop, &document->work, write_text, hand_over);
}
