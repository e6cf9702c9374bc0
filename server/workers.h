/* A fixed number of threads, and a bounded queue of jobs for them. */
#pragma once

#include "base/error.h"

typedef struct Workers Workers;

typedef void JobFn(void *job);

/** Each job that is added goes to just one of the two functions. */
Workers *workers_new(int threads, JobFn *run, JobFn *give_up, fire_error **err);

/** Gives up the jobs that wait, and lets the others finish. */
void workers_free(Workers *workers);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Workers, workers_free)

/** False if the queue is full. */
bool workers_add(Workers *workers, void *job);

/** Gives up, on the caller's thread, the waiting jobs that were added before that time. */
void workers_expire(Workers *workers, gint64 added_before);
