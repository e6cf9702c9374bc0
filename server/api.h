/* From a request to its reply. Safe from many threads. */
#pragma once

#include "server/guard.h"
#include "server/overload.h"

typedef struct Api Api;

typedef enum {
    WORK_TRIVIAL, /* It never waits, and does not touch the project. */
    WORK_STATUS,  /* Readiness and metrics, which matter most when the server is busy. */
    WORK_READ,
    WORK_WRITE,
    WORK_KINDS,
} Work;

/** Borrows all three. `keys` may be NULL. The server's own failures go to `options` as warnings,
 *  from many threads at once. */
Api *api_new(fire_project *project, const Keys *keys, const fire_options *options);
void api_free(Api *api);

Overload *api_overload(Api *api);

/** Whether the project can answer. It loads the model. */
bool api_is_ready(Api *api, fire_error **err);

/** A refusal that the headers alone call for, or NO_REPLY. It needs only the body's size. */
Reply api_screen(Api *api, const Request *request);

/** What api_answer would have to do. A refusal is trivial, and needs no body. */
Work api_work(const Api *api, const Request *request);

Reply api_answer(Api *api, const Request *request);

/** Instead of an answer: 503. */
Reply api_drop(Api *api, const Request *request, DropCause cause);
