/* One request, from its first line to the last byte of its reply. These are libmicrohttpd's hooks,
 * and their `data` is the Exchanges. */
#pragma once

#include "server/api.h"
#include "server/linger.h"
#include "server/workers.h"

#include <microhttpd.h>

/** What all exchanges share. Only the event loop's thread changes it. */
typedef struct {
    Api *api;
    Workers *workers[WORK_KINDS]; /* None for WORK_TRIVIAL. */
    Lingering lingering;
    size_t under_way;
    bool draining; /* Each reply closes its connection. */
} Exchanges;

/** The connection's socket context must be a Connection. */
void *exchange_begin(void *data, const char *target, struct MHD_Connection *peer);

enum MHD_Result exchange_advance(void *data, struct MHD_Connection *peer, const char *url,
                                 const char *method, const char *version, const char *chunk,
                                 size_t *size, void **state);

void exchange_end(void *data, struct MHD_Connection *peer, void **state,
                  enum MHD_RequestTerminationCode ending);

/* The workers' jobs. */
void exchange_answer(void *job);
void exchange_give_up(void *job);
