#include "edit/changes.h"

#include "data/ids.h"
#include "edit/erase_phrases.h"
#include "edit/follow_traits.h"
#include "project/access.h"
#include "store/erasure.h"
#include "store/generations.h"
#include "store/reviews.h"

#define NOTE                                                                                      \
    "The booster and the other weights were trained with these reviews, and forget them only at " \
    "the next fit."

typedef struct {
    char *user, *item;
    size_t reviews;
    bool found;
} Erasure;

static void erasure_clear(Erasure *erasure)
{
    g_free(erasure->user);
    g_free(erasure->item);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Erasure, erasure_clear)

static bool erase_from_live(Access *access, Erasure *erasure, fire_error **err)
{
    if (!access_load(access, err))
        return false;
    Store *store = access->store;
    GenerationRef ref = generation_in(access->generation, store);
    g_autoptr(Findings) gone =
        store_findings(store, ref.generation, erasure->user, erasure->item, ref.aspects, err);
    if (!gone || !store_erase(store, erasure->user, erasure->item, &erasure->found, err))
        return false;

    erasure->reviews = gone->reviews->count;
    return !erasure->found ||
           (store_refresh_profiles(ref, gone->reviews, err) &&
            traits_follow_deletions(store, access->generation, gone->reviews, err) &&
            erase_phrases(store, ref.generation, gone->mentions->phrases, err) &&
            store_set_live(store, ref.generation, err));
}

/* Even before a fit has finished, the file may hold reviews and an LLM's answers. */
static bool delete_rows(Access *access, Erasure *erasure, fire_error **err)
{
    bool ok = access->head.generation
                  ? erase_from_live(access, erasure, err)
                  : store_erase(access->store, erasure->user, erasure->item, &erasure->found, err);
    return ok && transaction_commit(access->transaction, err);
}

/* This runs even if nothing was found: an earlier erasure may have been cut short, or a refit may
 * have dropped the person's reviews and left their bytes. */
static bool scrub(Store *store, fire_error **err)
{
    bool needed;
    if (store_needs_scrub(store, &needed, err) && (!needed || store_scrub(store, err)))
        return true;
    error_prefix(err, "the reviews are deleted, but their bytes stay until you erase again");
    return false;
}

static bool not_found(const char *user, const char *item, fire_error **err)
{
    if (user && item)
        return fail(err, FIRE_NOT_FOUND, "the project holds no review of \"%s\" by \"%s\"", item,
                    user);
    return fail(err, FIRE_NOT_FOUND, "the project holds nothing of the %s \"%s\"",
                user ? "user" : "item", user ? user : item);
}

json_t *project_erase(fire_project *project, const char *user, const char *item, fire_error **err)
{
    if (!user && !item)
        return fail_null(err, FIRE_BAD_INPUT, "name a user, an item, or both for one review");
    if (!g_utf8_validate(user ? user : "", -1, NULL) ||
        !g_utf8_validate(item ? item : "", -1, NULL))
        return fail_null(err, FIRE_BAD_INPUT, "an id must be UTF-8");

    /* With no user left, this would go on to erase the whole item. */
    g_auto(Erasure) erasure = {user_id_of(user), item_id_of(item)};
    if (user && !erasure.user)
        return fail_null(err, FIRE_NOT_FOUND,
                         "\"%s\" is not one person: such reviews are kept with no user", user);

    g_autoptr(Access) access = access_write(project, err);
    if (!access || !delete_rows(access, &erasure, err))
        return NULL;
    access_end(access); /* Scrubbing waits for readers, and other writers need not. */
    if (!scrub(access->store, err))
        return NULL;
    if (!erasure.found) {
        not_found(user, item, err);
        return NULL;
    }
    return json_pack("{sI ss}", "erased", (json_int_t)erasure.reviews, "note", NOTE);
}
