/* GThreadPool can neither bound its queue nor take a job back out of it. */
#include "server/workers.h"

#include <pthread.h>

enum { MOST_WAITING = 1024 };

typedef struct {
    void *job;
    gint64 added;
} Waiting;

struct Workers {
    JobFn *run, *give_up;
    pthread_mutex_t mutex;
    pthread_cond_t changed;
    bool stopping;
    Waiting ring[MOST_WAITING];
    size_t first, waiting;
    int started;
    pthread_t threads[];
};

static void *pop(Workers *workers)
{
    void *job = workers->ring[workers->first].job;
    workers->first = (workers->first + 1) % MOST_WAITING;
    workers->waiting--;
    return job;
}

/* NULL once the workers are to stop. */
static void *await_job(Workers *workers)
{
    pthread_mutex_lock(&workers->mutex);
    while (workers->waiting == 0 && !workers->stopping)
        pthread_cond_wait(&workers->changed, &workers->mutex);
    void *job = workers->waiting ? pop(workers) : NULL;
    pthread_mutex_unlock(&workers->mutex);
    return job;
}

static void *work(void *data)
{
    Workers *workers = data;
    for (void *job; (job = await_job(workers));)
        workers->run(job);
    return NULL;
}

Workers *workers_new(int threads, JobFn *run, JobFn *give_up, fire_error **err)
{
    g_autoptr(Workers) workers = g_malloc0(sizeof(Workers) + (size_t)threads * sizeof(pthread_t));
    workers->run = run;
    workers->give_up = give_up;
    pthread_mutex_init(&workers->mutex, NULL);
    pthread_cond_init(&workers->changed, NULL);
    for (; workers->started < threads; workers->started++) {
        int trouble = pthread_create(&workers->threads[workers->started], NULL, work, workers);
        if (trouble)
            return fail_null(err, FIRE_NO_MEMORY, "cannot start a thread: %s", g_strerror(trouble));
    }
    return g_steal_pointer(&workers);
}

void workers_free(Workers *workers)
{
    if (!workers)
        return;
    workers_expire(workers, G_MAXINT64);
    pthread_mutex_lock(&workers->mutex);
    workers->stopping = true;
    pthread_cond_broadcast(&workers->changed);
    pthread_mutex_unlock(&workers->mutex);

    for (int t = 0; t < workers->started; t++)
        pthread_join(workers->threads[t], NULL);
    pthread_cond_destroy(&workers->changed);
    pthread_mutex_destroy(&workers->mutex);
    g_free(workers);
}

bool workers_add(Workers *workers, void *job)
{
    pthread_mutex_lock(&workers->mutex);
    bool has_room = workers->waiting < MOST_WAITING;
    if (has_room)
        workers->ring[(workers->first + workers->waiting++) % MOST_WAITING] =
            (Waiting){job, g_get_monotonic_time()};
    pthread_mutex_unlock(&workers->mutex);
    pthread_cond_signal(&workers->changed);
    return has_room;
}

static void *take_expired(Workers *workers, gint64 added_before)
{
    pthread_mutex_lock(&workers->mutex);
    bool expired = workers->waiting && workers->ring[workers->first].added < added_before;
    void *job = expired ? pop(workers) : NULL;
    pthread_mutex_unlock(&workers->mutex);
    return job;
}

void workers_expire(Workers *workers, gint64 added_before)
{
    for (void *job; (job = take_expired(workers, added_before));)
        workers->give_up(job);
}
