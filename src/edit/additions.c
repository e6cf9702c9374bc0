#include "edit/additions.h"

#include "base/memory.h"
#include "edit/changes.h"
#include "edit/follow_traits.h"
#include "project/access.h"
#include "store/erasure.h"
#include "store/reviews.h"

static bool set_residual(GenerationRef ref, const Model *model, const Corpus *corpus, size_t row,
                         fire_error **err)
{
    const Reviews *reviews = corpus->reviews;
    const Review *review = &reviews->rows[row];
    g_autofree Profile *user = NULL;
    g_autofree Profile *item = NULL;
    if (!store_profile(ref, OWNER_USER, string_table_text(reviews->users, review->user), &user,
                       NULL, err) ||
        !store_profile(ref, OWNER_ITEM, string_table_text(reviews->items, review->item), &item,
                       NULL, err))
        return false;
    corpus->residuals[row] = model_residual(model, &(Pair){user, item}, review->rating);
    return true;
}

/* Those that came during a fit are in the store already. */
static bool put_reviews(Store *store, Reviews *reviews, fire_error **err)
{
    bool stored = reviews->count && reviews->rows[0].id;
    if (!store_number_reviews(store, reviews, err))
        return false;
    for (size_t r = 0; r < reviews->count; r++)
        if (stored ? !store_put_review_details(store, &reviews->rows[r], err)
                   : !store_put_review(store, reviews, r, err))
            return false;
    return true;
}

static bool put_findings(Store *store, Generation *generation, const Reviews *reviews,
                         Encoder *encoder, const fire_options *options, fire_error **err)
{
    g_autoptr(Mentions) mentions =
        generation_extract(generation, store, reviews, encoder, options, err);
    g_autofree Residual *residuals = mentions ? try_new(Residual, reviews->count, err) : NULL;
    if (!residuals)
        return false;

    Corpus corpus = {reviews, mentions, residuals};
    for (size_t r = 0; r < reviews->count; r++)
        if (!set_residual(generation_in(generation, store), generation->model, &corpus, r, err) ||
            !store_put_findings(store, generation->id, &corpus, r, err))
            return false;
    return true;
}

bool additions_record(Store *store, Generation *generation, const Reviews *added, Encoder *encoder,
                      const fire_options *options, VersionCounts *counts, fire_error **err)
{
    g_autoptr(Reviews) changed = reviews_new();
    g_autoptr(Reviews) reviews =
        versions_replace(store, generation->id, added, changed, counts, err);
    if (!reviews || !put_reviews(store, reviews, err) ||
        !put_findings(store, generation, reviews, encoder, options, err))
        return false;

    for (size_t r = 0; r < reviews->count; r++)
        if (!reviews_add_from(changed, reviews, r, err))
            return false;
    return store_refresh_profiles(generation_in(generation, store), changed, err) &&
           traits_follow_additions(store, generation, changed, err);
}

/* A copy of the reviews, as live ones, without those that were erased. */
static Reviews *admit(const Access *access, const Reviews *offered, fire_error **err)
{
    g_autoptr(Reviews) reviews = reviews_new();
    for (size_t r = 0; r < offered->count; r++) {
        bool erased = false;
        if (access->head.erasures && !store_was_erased(access->store, offered, r, &erased, err))
            return NULL;
        if (erased)
            continue;
        if (!reviews_add_from(reviews, offered, r, err))
            return NULL;
        Review *review = &reviews->rows[reviews->count - 1];
        review->id = review->fold = 0;
        review->part = PART_LATE;
        review->live = true;
    }
    return g_steal_pointer(&reviews);
}

static json_t *counts_to_json(size_t offered, size_t admitted, VersionCounts versions)
{
    return json_pack("{sI sI sI so*}", "added", (json_int_t)(admitted - versions.outdated),
                     "replaced", (json_int_t)versions.replaced, "erased_before",
                     (json_int_t)(offered - admitted), "outdated",
                     versions.outdated ? json_integer((json_int_t)versions.outdated) : NULL);
}

json_t *project_add(fire_project *project, const Reviews *offered, fire_error **err)
{
    g_autoptr(Access) access = access_write(project, err);
    if (!access || !access_load(access, err))
        return NULL;

    g_autoptr(Reviews) reviews = admit(access, offered, err);
    VersionCounts versions = {0};
    if (!reviews ||
        !additions_record(access->store, access->generation, reviews, access_encoder(access),
                          project_options(project), &versions, err) ||
        !store_renew_data_stamp(access->store, err) ||
        !transaction_commit(access->transaction, err))
        return NULL;
    return counts_to_json(offered->count, reviews->count, versions);
}
