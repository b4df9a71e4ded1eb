#include "server/core/round/frame_queue.h"

#include <stdalign.h>
#include <string.h>

/* Holds the steering of a stall, and a lock with a long chain. */
enum { BYTES_PER_SEAT = 512 };

void frame_queue_init(FrameQueue *frames, int seats) {
    *frames = (FrameQueue){0};
    buffer_reserve(&frames->bytes, (size_t)seats * BYTES_PER_SEAT);
}

void frame_queue_free(FrameQueue *frames) {
    buffer_free(&frames->bytes);
}

static QueuedFrame *frame_at(const FrameQueue *frames, size_t offset) {
    return (QueuedFrame *)(void *)(frames->bytes.data + offset);
}

static size_t span_of(const QueuedFrame *queued) {
    size_t spare = alignof(QueuedFrame) - 1;
    return sizeof *queued + ((queued->size + spare) & ~spare);
}

Buffer *frame_queue_begin(FrameQueue *frames, Topic topic, int seat, Tick tick, Audience audience) {
    frames->open = frames->bytes.size;
    QueuedFrame queued = {tick, 0, (uint8_t)topic, (uint8_t)seat, audience};
    buffer_append(&frames->bytes, &queued, sizeof queued);
    return &frames->bytes;
}

void frame_queue_end(FrameQueue *frames) {
    QueuedFrame *queued = frame_at(frames, frames->open);
    queued->size = (uint16_t)(frames->bytes.size - frames->open - sizeof *queued);
    size_t end = frames->open + span_of(queued);
    buffer_reserve(&frames->bytes, end);
    frames->bytes.size = end;
}

QueuedFrame *frame_queue_next(const FrameQueue *frames, const QueuedFrame *queued) {
    size_t offset =
        queued ? (size_t)((const uint8_t *)queued - frames->bytes.data) + span_of(queued) : 0;
    return offset < frames->bytes.size ? frame_at(frames, offset) : NULL;
}

void frame_queue_forget(FrameQueue *frames, Tick tick) {
    size_t kept = 0;
    for (size_t offset = 0, span; offset < frames->bytes.size; offset += span) {
        const QueuedFrame *queued = frame_at(frames, offset);
        span = span_of(queued);
        if (queued->tick <= tick) continue;
        if (kept != offset) memmove(frame_at(frames, kept), queued, span);
        kept += span;
    }
    frames->bytes.size = kept;
}
