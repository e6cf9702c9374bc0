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
    char *user, *item, *review;
    Reviews *named; /* Those whose id is `review`. */
    size_t reviews, events;
    bool found;
    bool repeated; /* The same was erased before. */
} Erasure;

static void erasure_clear(Erasure *erasure)
{
    g_free(erasure->user);
    g_free(erasure->item);
    g_free(erasure->review);
    reviews_free(erasure->named);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Erasure, erasure_clear)

/* One review may be shown under several items, but two sources may also use one id. */
static bool find_named(Store *store, Erasure *erasure, fire_error **err)
{
    const Reviews *named = erasure->named =
        store_reviews_with_id(store, erasure->review, erasure->user, erasure->item, err);
    for (size_t r = 1; named && r < named->count; r++)
        if (named->rows[r].item != named->rows[0].item &&
            !g_str_equal(named->rows[r].text, named->rows[0].text))
            return fail(err, FIRE_BAD_INPUT,
                        "different reviews of \"%s\" and of \"%s\" have the id \"%s\"; name the "
                        "item too",
                        review_item(named, 0), review_item(named, r), erasure->review);
    return named != NULL;
}

static bool erase_from_store(Store *store, Erasure *erasure, fire_error **err)
{
    if (!erasure->named)
        return store_erase(store, erasure->user, erasure->item, &erasure->events, &erasure->found,
                           err);
    erasure->found = erasure->named->count > 0;
    return !erasure->found || store_erase_reviews(store, erasure->named, erasure->review, err);
}

static bool erase_from_live(Access *access, Erasure *erasure, fire_error **err)
{
    if (!access_load(access, err))
        return false;
    Store *store = access->store;
    GenerationRef ref = generation_in(access->generation, store);
    g_autoptr(Findings) gone =
        erasure->named
            ? store_findings_of(store, ref.generation, erasure->named, ref.aspects, err)
            : store_findings(store, ref.generation, erasure->user, erasure->item, ref.aspects, err);
    if (!gone || !erase_from_store(store, erasure, err))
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
    Store *store = access->store;
    if (!store_erased_before(store, erasure->user, erasure->item, erasure->review,
                             &erasure->repeated, err) ||
        (erasure->review && !find_named(store, erasure, err)))
        return false;
    bool ok = access->head.generation ? erase_from_live(access, erasure, err)
                                      : erase_from_store(store, erasure, err);
    return ok && transaction_commit(access->transaction, err);
}

/* This runs even if nothing was found: an earlier erasure may have been cut short, or a refit may
 * have dropped the person's reviews and left their bytes. */
static bool scrub(Store *store, bool *needed, fire_error **err)
{
    if (store_needs_scrub(store, needed, err) && (!*needed || store_scrub(store, err)))
        return true;
    error_prefix(err, "the reviews are deleted, but their bytes stay until you erase again");
    return false;
}

static json_t *not_found(ErasureRequest request, bool repeated, fire_error **err)
{
    const char *why = repeated ? "; it was erased before" : "";
    if (request.review)
        return fail_null(err, FIRE_NOT_FOUND, "the project holds no %sreview with the id \"%s\"%s",
                         request.user || request.item ? "such " : "", request.review, why);
    if (request.user && request.item)
        return fail_null(err, FIRE_NOT_FOUND, "the project holds no review of \"%s\" by \"%s\"%s",
                         request.item, request.user, why);
    return fail_null(err, FIRE_NOT_FOUND, "the project holds nothing of the %s \"%s\"%s",
                     request.user ? "user" : "item", request.user ? request.user : request.item,
                     why);
}

static bool check_request(ErasureRequest request, const Erasure *erasure, fire_error **err)
{
    const char *ids[] = {request.user, request.item, request.review};
    if (!request.user && !request.item && !request.review)
        return fail(err, FIRE_BAD_INPUT, "name a user, an item or a review");
    for (size_t i = 0; i < G_N_ELEMENTS(ids); i++)
        if (ids[i] && !g_utf8_validate(ids[i], -1, NULL))
            return fail(err, FIRE_BAD_INPUT, "an id must be UTF-8");

    /* With no user left, this would go on to erase the whole item. */
    return !request.user || erasure->user ||
           fail(err, FIRE_NOT_FOUND,
                "\"%s\" is not one person: such reviews are kept with no user, and are erased by "
                "their own ids",
                request.user);
}

json_t *project_erase(fire_project *project, ErasureRequest request, fire_error **err)
{
    g_auto(Erasure) erasure = {user_id_of(request.user), item_id_of(request.item),
                               item_id_of(request.review)};
    g_autoptr(Access) access =
        check_request(request, &erasure, err) ? access_write(project, err) : NULL;
    if (!access || !delete_rows(access, &erasure, err))
        return NULL;
    access_end(access); /* Scrubbing waits for readers, and other writers need not. */
    bool scrubbed;
    if (!scrub(access->store, &scrubbed, err))
        return NULL;
    if (!erasure.found && !(erasure.repeated && scrubbed))
        return not_found(request, erasure.repeated, err);
    return json_pack("{sI so* ss}", "erased", (json_int_t)erasure.reviews, "events",
                     erasure.events ? json_integer((json_int_t)erasure.events) : NULL, "note",
                     erasure.found ? NOTE : "An earlier erasure is now finished. " NOTE);
}
