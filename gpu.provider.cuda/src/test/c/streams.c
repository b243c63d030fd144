/* Streams, events and graphs. A command is carried out only when something waits for it. */
#include "double.h"
#include <time.h>

typedef struct {
    Work *first, *last;
} Queue;

struct CUstream_st {
    Object object;
    Queue queue;
    uint64_t enqueued, done;
    CUgraph capture;
    CUstreamCaptureMode mode;
    pthread_t capturer;
    CUstream next;
};

struct CUevent_st {
    Object object;
    bool timed;
    CUstream stream;
    uint64_t position;
    double milliseconds;
};

struct CUgraph_st {
    Object object;
    Queue queue;
};

struct CUgraphExec_st {
    Object object;
    Work *first;
};

/* Destroyed ones too, since their work goes on. */
static CUstream streams;

static void advance(CUstream stream, uint64_t position);

static CUresult perform(const Work *work) {
    struct timespec now;
    switch (work->what) {
    case COPY: case FILL: return move_bytes(work);
    case KERNEL: return run_kernel(work);
    case WAIT: advance(work->other, work->from); return sticky_error;
    case RECORD:
        clock_gettime(CLOCK_MONOTONIC, &now);
        work->event->milliseconds = now.tv_sec * 1e3 + now.tv_nsec / 1e6;
        break;
    case REPLAY:
        for (const Work *node = work->replayed; node; node = node->next) TRY(perform(node));
    }
    return CUDA_SUCCESS;
}

static void advance(CUstream stream, uint64_t position) {
    while (stream->done < position && !sticky_error) {
        Work *work = stream->queue.first;
        stream->queue.first = work->next;
        stream->done++;
        sticky_error = perform(work);
        free(work->launch.parameters);
        free(work);
    }
}

static CUresult finish(CUstream stream) {
    advance(stream, stream->enqueued);
    return sticky_error;
}

/* The first answer is always "not ready", and each question brings the end one command nearer. */
static CUresult poll(CUstream stream, uint64_t position) {
    if (stream->done >= position) return CUDA_SUCCESS;
    advance(stream, stream->done + 1);
    return CUDA_ERROR_NOT_READY;
}

bool has_work(CUcontext context) {
    for (CUstream stream = streams; stream; stream = stream->next)
        if (stream->object.context == context && stream->done < stream->enqueued) return true;
    return false;
}

CUresult enqueue(CUstream stream, Work work) {
    USE(stream, STREAM);
    /* A graph cannot stage pageable memory. */
    REQUIRE(!stream->capture || work.what != COPY || work.locked || (work.to & work.from) >> 60,
            STREAM_CAPTURE_UNSUPPORTED);
    Queue *queue = stream->capture ? &stream->capture->queue : &stream->queue;
    Work *kept = memcpy(malloc(sizeof work), &work, sizeof work);
    *(queue->first ? &queue->last->next : &queue->first) = kept;
    queue->last = kept;
    stream->enqueued += !stream->capture;
    return CUDA_SUCCESS;
}

#define USE_UNCAPTURED(stream) USE(stream, STREAM); REQUIRE(!stream->capture, STREAM_CAPTURE_UNSUPPORTED)

API CUresult cuCtxSynchronize(void) {
    ENTER;
    for (CUstream stream = streams; stream; stream = stream->next) {
        if (stream->object.context != current) continue;
        REQUIRE(!stream->capture, STREAM_CAPTURE_UNSUPPORTED);
        TRY(finish(stream));
    }
    return CUDA_SUCCESS;
}

API CUresult cuStreamCreate(CUstream *stream, unsigned flags) {
    ENTER;
    /* The default stream is not modelled, and so neither are streams that wait for it. */
    REQUIRE(flags == CU_STREAM_NON_BLOCKING, INVALID_VALUE);
    *stream = create(STREAM, sizeof **stream);
    (*stream)->next = streams;
    streams = *stream;
    return CUDA_SUCCESS;
}

API CUresult cuStreamDestroy(CUstream stream) {
    ENTER;
    USE_UNCAPTURED(stream);
    destroy(stream);
    return CUDA_SUCCESS;
}

API CUresult cuStreamSynchronize(CUstream stream) {
    ENTER;
    USE_UNCAPTURED(stream);
    return finish(stream);
}

API CUresult cuStreamQuery(CUstream stream) {
    ENTER;
    USE_UNCAPTURED(stream);
    return poll(stream, stream->enqueued);
}

API CUresult cuStreamWaitEvent(CUstream stream, CUevent event, unsigned flags) {
    ENTER;
    USE_UNCAPTURED(stream);
    USE_FROM_ANY_CONTEXT(event, EVENT);
    REQUIRE(flags == CU_EVENT_WAIT_DEFAULT, INVALID_VALUE);
    if (!event->stream) return CUDA_SUCCESS;
    return enqueue(stream, (Work) {.what = WAIT, .other = event->stream, .from = event->position});
}

API CUresult cuEventCreate(CUevent *event, unsigned flags) {
    ENTER;
    REQUIRE(flags <= (CU_EVENT_BLOCKING_SYNC | CU_EVENT_DISABLE_TIMING), INVALID_VALUE);
    *event = create(EVENT, sizeof **event);
    (*event)->timed = !(flags & CU_EVENT_DISABLE_TIMING);
    return CUDA_SUCCESS;
}

API CUresult cuEventDestroy(CUevent event) {
    ENTER;
    USE(event, EVENT);
    destroy(event);
    return CUDA_SUCCESS;
}

API CUresult cuEventRecord(CUevent event, CUstream stream) {
    ENTER;
    USE(event, EVENT);
    USE_UNCAPTURED(stream);
    event->stream = stream;
    event->position = stream->enqueued + 1;
    return enqueue(stream, (Work) {.what = RECORD, .event = event});
}

API CUresult cuEventQuery(CUevent event) {
    ENTER;
    USE(event, EVENT);
    return event->stream ? poll(event->stream, event->position) : CUDA_SUCCESS;
}

API CUresult cuEventSynchronize(CUevent event) {
    ENTER;
    USE(event, EVENT);
    if (event->stream) advance(event->stream, event->position);
    return sticky_error;
}

/* Drivers before 12.8 have only this symbol, so it is the one that the provider calls. */
#undef cuEventElapsedTime
API CUresult cuEventElapsedTime(float *milliseconds, CUevent start, CUevent end) {
    ENTER;
    USE(start, EVENT);
    USE(end, EVENT);
    REQUIRE(start->stream && end->stream && start->timed && end->timed, INVALID_HANDLE);
    if (start->stream->done < start->position || end->stream->done < end->position) return CUDA_ERROR_NOT_READY;
    *milliseconds = end->milliseconds - start->milliseconds;
    return CUDA_SUCCESS;
}

API CUresult cuStreamBeginCapture(CUstream stream, CUstreamCaptureMode mode) {
    ENTER;
    USE_UNCAPTURED(stream);
    /* In the global mode, what other threads of the process do would break the capture. */
    REQUIRE(mode == CU_STREAM_CAPTURE_MODE_THREAD_LOCAL || mode == CU_STREAM_CAPTURE_MODE_RELAXED, INVALID_VALUE);
    stream->capture = create(GRAPH, sizeof *stream->capture);
    stream->mode = mode;
    stream->capturer = pthread_self();
    return CUDA_SUCCESS;
}

API CUresult cuStreamEndCapture(CUstream stream, CUgraph *graph) {
    ENTER;
    USE(stream, STREAM);
    REQUIRE(stream->capture, ILLEGAL_STATE);
    REQUIRE(stream->mode == CU_STREAM_CAPTURE_MODE_RELAXED || pthread_equal(stream->capturer, pthread_self()),
            STREAM_CAPTURE_WRONG_THREAD);
    *graph = stream->capture;
    stream->capture = NULL;
    return CUDA_SUCCESS;
}

API CUresult cuGraphInstantiate(CUgraphExec *executable, CUgraph graph, unsigned long long flags) {
    ENTER;
    USE(graph, GRAPH);
    REQUIRE(flags == 0, INVALID_VALUE);
    *executable = create(EXECUTABLE, sizeof **executable);
    (*executable)->first = graph->queue.first;
    return CUDA_SUCCESS;
}

API CUresult cuGraphDestroy(CUgraph graph) {
    ENTER;
    USE(graph, GRAPH);
    destroy(graph);
    return CUDA_SUCCESS;
}

API CUresult cuGraphExecDestroy(CUgraphExec executable) {
    ENTER;
    USE(executable, EXECUTABLE);
    destroy(executable);
    return CUDA_SUCCESS;
}

API CUresult cuGraphLaunch(CUgraphExec executable, CUstream stream) {
    ENTER;
    USE(executable, EXECUTABLE);
    USE_UNCAPTURED(stream);
    return enqueue(stream, (Work) {.what = REPLAY, .replayed = executable->first});
}
