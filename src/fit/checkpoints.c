#include "fit/checkpoints.h"

#include "store/generations.h"
#include "store/packing.h"
#include "store/reviews.h"

enum { CHUNK_REVIEWS = 20000 };

bool checkpoint_load(Fit *fit, Stage stage, fire_error **err)
{
    fit->reused[stage] = true;
    for (Artifact a = 0; a < ARTIFACTS; a++) {
        if (artifact_specs[a].stage != stage)
            continue;
        g_clear_pointer(&fit->artifacts[a], g_bytes_unref);
        if (!store_checkpoint(fit->store, fit->keys[stage], artifact_specs[a].name,
                              &fit->artifacts[a], err))
            return false;
        fit->reused[stage] = fit->reused[stage] && fit->artifacts[a];
    }
    for (Artifact a = 0; a < ARTIFACTS && !fit->reused[stage]; a++)
        if (artifact_specs[a].stage == stage)
            g_clear_pointer(&fit->artifacts[a], g_bytes_unref);
    return true;
}

static bool save_blob(Fit *fit, Stage stage, const char *name, GBytes *bytes, fire_error **err)
{
    Head head;
    g_autoptr(Transaction) transaction = store_write(fit->store, &head, err);
    if (!transaction)
        return false;
    /* It could hold erased words, and no later fit will have the same input. */
    if (head.erasures != fit->start.erasures)
        return true;
    return store_put_checkpoint(fit->store, fit->keys[stage], name, bytes, err) &&
           transaction_commit_batch(transaction, err);
}

bool checkpoint_save(Fit *fit, Stage stage, fire_error **err)
{
    for (Artifact a = 0; a < ARTIFACTS; a++)
        if (artifact_specs[a].stage == stage &&
            !save_blob(fit, stage, artifact_specs[a].name, fit->artifacts[a], err))
            return false;
    return true;
}

static char *chunk_name(size_t first_review)
{
    return g_strdup_printf("mentions from %zu", first_review);
}

static bool load_chunks(Fit *fit, Mentions *mentions, fire_error **err)
{
    for (size_t first = 0; first < fit->reviews->count; first += CHUNK_REVIEWS) {
        g_autofree char *name = chunk_name(first);
        g_autoptr(GBytes) bytes = NULL;
        if (!store_checkpoint(fit->store, fit->keys[STAGE_MENTIONS], name, &bytes, err))
            return false;
        if (!bytes)
            return true;
        if (!unpack_range(bytes, fit->reviews, mentions, err))
            return false;
    }
    return true;
}

/* A finished fit drops the chunks, since its generation has the same mentions. */
bool checkpoint_load_mentions(Fit *fit, fire_error **err)
{
    Head head;
    g_autoptr(Transaction) transaction = store_read(fit->store, &head, err);
    if (!transaction)
        return false;

    g_autoptr(Mentions) mentions = mentions_new();
    json_int_t live_key = json_integer_value(json_object_get(fit->previous, "mentions_key"));
    if (!((uint64_t)live_key == fit->keys[STAGE_MENTIONS]
              ? store_mentions(fit->store, head.generation, fit->reviews, mentions, err)
              : load_chunks(fit, mentions, err)))
        return false;

    fit->reused[STAGE_MENTIONS] = mentions->reviews == fit->reviews->count;
    fit->mentions = fit->reused[STAGE_MENTIONS] ? g_steal_pointer(&mentions) : NULL;
    return true;
}

bool checkpoint_save_mentions(Fit *fit, fire_error **err)
{
    size_t count = fit->reviews->count;
    for (size_t first = 0; first < count; first += CHUNK_REVIEWS) {
        g_autofree char *name = chunk_name(first);
        g_autoptr(GBytes) bytes =
            pack_range(fit->mentions, first, MIN(first + CHUNK_REVIEWS, count));
        if (!save_blob(fit, STAGE_MENTIONS, name, bytes, err))
            return false;
    }
    return true;
}

json_t *checkpoint_load_note(Fit *fit, const char *name, fire_error **err)
{
    g_autoptr(GBytes) bytes = NULL;
    if (!store_checkpoint(fit->store, fit->keys[STAGE_EXTRACTOR], name, &bytes, err))
        return NULL;
    return bytes ? json_from_bytes(bytes, err) : json_null();
}

bool checkpoint_save_note(Fit *fit, const char *name, const json_t *note, fire_error **err)
{
    g_autoptr(GBytes) bytes = json_to_bytes(note);
    return save_blob(fit, STAGE_EXTRACTOR, name, bytes, err);
}
