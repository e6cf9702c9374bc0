/* An open project is a pool of connections, and a copy of what every request needs. A copy is
 * labelled with the file's model stamp or data stamp, so another process's changes need no signal.
 */
#include "project/access.h"

#include "project/pool.h"
#include "project/ranker_cache.h"
#include "project/saved_options.h"

struct fire_project {
    char *path;
    Pool *pool;
    fire_options *options;
    pthread_mutex_t writer;

    pthread_mutex_t generation_mutex;
    Generation *generation;
    int64_t model_stamp;
    GHashTable *encoders; /* By folder. A refit may change it, and callers may hold the old one. */

    pthread_mutex_t items_mutex;
    Items *items;
    Head items_head; /* When they were read. */
    ItemIndex *item_index;
    RankerCache *ranker_cache;

    pthread_mutex_t read_cache_mutex;
    ReadCache *read_cache;

    pthread_mutex_t catalog_mutex;
    SharedCatalog *catalog;
};

fire_project *project_open(const char *path, const fire_options *options, fire_error **err)
{
    if (!path)
        return fail_null(err, FIRE_BAD_INPUT, "the project's path is missing");
    Pool *pool = pool_open(path, err);
    if (!pool)
        return NULL;

    fire_project *project = g_new0(fire_project, 1);
    project->path = g_strdup(path);
    project->pool = pool;
    project->options = options_copy(options);
    for (Option option = 0; option < OPTION_COUNT; option++)
        if (option != OPT_ENCODER && option != OPT_THREADS && option != OPT_MAX_WAIT)
            options_unset(project->options, option);
    fire_options_set_rows(project->options, NULL, NULL);
    project->encoders =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)encoder_free);
    pthread_mutex_init(&project->writer, NULL);
    pthread_mutex_init(&project->generation_mutex, NULL);
    pthread_mutex_init(&project->items_mutex, NULL);
    pthread_mutex_init(&project->read_cache_mutex, NULL);
    pthread_mutex_init(&project->catalog_mutex, NULL);
    project->item_index = item_index_new();
    project->ranker_cache = ranker_cache_new();
    return project;
}

void project_free(fire_project *project)
{
    if (!project)
        return;
    items_unref(project->items);
    read_cache_unref(project->read_cache);
    ranker_cache_free(project->ranker_cache);
    item_index_free(project->item_index);
    shared_catalog_unref(project->catalog);
    generation_unref(project->generation);
    pool_free(project->pool);
    pthread_mutex_destroy(&project->catalog_mutex);
    pthread_mutex_destroy(&project->read_cache_mutex);
    pthread_mutex_destroy(&project->items_mutex);
    pthread_mutex_destroy(&project->generation_mutex);
    pthread_mutex_destroy(&project->writer);
    g_hash_table_unref(project->encoders);
    fire_options_free(project->options);
    g_free(project->path);
    g_free(project);
}

const char *project_path(const fire_project *project)
{
    return project->path;
}

const fire_options *project_options(const fire_project *project)
{
    return project->options;
}

/* Access */

typedef Transaction *BeginFn(Store *store, Head *head, fire_error **err);

/* 0 unless the project was opened with --max-wait, as a server's is. */
static gint64 write_deadline(const fire_project *project)
{
    if (!options_given(project->options, OPT_MAX_WAIT))
        return 0;
    double seconds = options_real(project->options, OPT_MAX_WAIT);
    return g_get_monotonic_time() + (gint64)(seconds * G_USEC_PER_SEC);
}

static bool take_writers_turn(fire_project *project, gint64 deadline, fire_error **err)
{
    gint64 then = g_get_real_time() + deadline - g_get_monotonic_time();
    struct timespec until = {then / G_USEC_PER_SEC, then % G_USEC_PER_SEC * 1000};
    int trouble = deadline ? pthread_mutex_timedlock(&project->writer, &until)
                           : pthread_mutex_lock(&project->writer);
    return !trouble ||
           fail(err, FIRE_BUSY, "%s is held by another writer; try again", project->path);
}

static Access *access_new(fire_project *project, BeginFn *begin, fire_error **err)
{
    bool writing = begin != store_read;
    gint64 deadline = writing ? write_deadline(project) : 0;
    if (writing && !take_writers_turn(project, deadline, err))
        return NULL;
    g_autoptr(Access) access = g_new(Access, 1);
    *access = (Access){project, pool_take(project->pool, err), .writing = writing};
    if (!access->store)
        return NULL;

    store_limit_wait(access->store, deadline);
    access->transaction = begin(access->store, &access->head, err);
    store_limit_wait(access->store, 0); /* Work that has begun is seen through. */
    return access->transaction ? g_steal_pointer(&access) : NULL;
}

Access *access_read(fire_project *project, fire_error **err)
{
    return access_new(project, store_read, err);
}

Access *access_write(fire_project *project, fire_error **err)
{
    return access_new(project, store_write, err);
}

Access *access_write_in_format(fire_project *project, fire_error **err)
{
    return access_new(project, store_write_in_format, err);
}

void access_end(Access *access)
{
    g_clear_pointer(&access->transaction, transaction_free);
    if (access->writing)
        pthread_mutex_unlock(&access->project->writer);
    access->writing = false;
}

void access_free(Access *access)
{
    if (!access)
        return;
    generation_unref(access->generation);
    access_end(access);
    if (access->store)
        pool_return(access->project->pool, access->store);
    g_free(access);
}

/* The generation */

bool access_check_fitted(const Access *access, fire_error **err)
{
    return access->head.generation ||
           fail(err, FIRE_BAD_INPUT, "no fit of %s has finished; run `fire fit` again to resume",
                access->project->path);
}

bool access_load(Access *access, fire_error **err)
{
    if (!access_check_fitted(access, err))
        return false;

    fire_project *project = access->project;
    pthread_mutex_lock(&project->generation_mutex);
    if (!project->generation || project->model_stamp != access->head.model_stamp) {
        generation_unref(project->generation);
        project->generation = generation_load(access->store, access->head.generation, err);
        project->model_stamp = access->head.model_stamp;
    }
    access->generation = project->generation ? generation_ref(project->generation) : NULL;
    pthread_mutex_unlock(&project->generation_mutex);
    return access->generation != NULL;
}

bool project_apply_saved_options(fire_project *project, fire_options *options, OptionUse use,
                                 fire_error **err)
{
    g_autoptr(Access) access = access_read(project, err);
    return access && access_load(access, err) &&
           saved_options_apply(options, access->generation->manifest, use, err);
}

Encoder *access_encoder(const Access *access)
{
    fire_project *project = access->project;
    g_autoptr(fire_options) recalled =
        generation_options(access->generation, project->options, NULL);
    const fire_options *options = recalled ? recalled : project->options;
    const char *folder =
        options_given(options, OPT_ENCODER) ? options_text(options, OPT_ENCODER) : "";

    pthread_mutex_lock(&project->generation_mutex);
    if (!g_hash_table_contains(project->encoders, folder))
        g_hash_table_insert(project->encoders, g_strdup(folder), encoder_new(options));
    Encoder *encoder = g_hash_table_lookup(project->encoders, folder);
    pthread_mutex_unlock(&project->generation_mutex);
    return encoder;
}

/* The items */

Items *access_items(Access *access, fire_error **err)
{
    fire_project *project = access->project;
    pthread_mutex_lock(&project->items_mutex);
    if (!project->items || project->items_head.data_stamp != access->head.data_stamp) {
        g_autoptr(Items) before = project->items;
        bool same_model = project->items_head.model_stamp == access->head.model_stamp;
        project->items = items_load(generation_in(access->generation, access->store),
                                    same_model ? before : NULL, err);
        project->items_head = access->head;
    }
    Items *items = project->items ? items_ref(project->items) : NULL;
    pthread_mutex_unlock(&project->items_mutex);
    return items;
}

ItemIndex *access_item_index(const Access *access)
{
    return access->project->item_index;
}

RankerCache *access_ranker_cache(const Access *access)
{
    return access->project->ranker_cache;
}

ReadCache *access_read_cache(const Access *access)
{
    fire_project *project = access->project;
    pthread_mutex_lock(&project->read_cache_mutex);
    ReadCache *cache = read_cache_follow(&project->read_cache, access->head.data_stamp);
    pthread_mutex_unlock(&project->read_cache_mutex);
    return cache;
}

SharedCatalog *access_catalog(Access *access, fire_error **err)
{
    fire_project *project = access->project;
    pthread_mutex_lock(&project->catalog_mutex);
    SharedCatalog *catalog =
        shared_catalog_follow(&project->catalog, access->store, &access->head, err);
    pthread_mutex_unlock(&project->catalog_mutex);
    return catalog;
}
