#include "edit/additions.h"

#include "base/memory.h"
#include "edit/add_events.h"
#include "edit/changes.h"
#include "edit/follow_profiles.h"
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

static bool put_findings(Store *store, Generation *generation, const Corpus *corpus,
                         fire_error **err)
{
    for (size_t r = 0; r < corpus->reviews->count; r++)
        if (!set_residual(generation_in(generation, store), generation->model, corpus, r, err) ||
            !store_put_findings(store, generation->id, corpus, r, err))
            return false;
    return true;
}

static bool reads_alike(const Review *a, const Review *b)
{
    return a->rating == b->rating && a->pros == b->pros && a->cons == b->cons &&
           g_str_equal(a->text, b->text);
}

/* Cuts the mentions of `all` down to those of `some`, which are among them and in their order. */
static void narrow_mentions(Mentions *mentions, const Reviews *all, const Reviews *some)
{
    mentions->count = mentions->reviews = 0;
    for (size_t r = 0, begin = 0, end; r < all->count && mentions->reviews < some->count;
         r++, begin = end) {
        end = mentions->first[r + 1];
        if (!reads_alike(&all->rows[r], &some->rows[mentions->reviews]))
            continue;
        for (size_t m = begin; m < end; m++)
            mentions->rows[mentions->count++] = mentions->rows[m];
        mentions->first[++mentions->reviews] = mentions->count;
    }
    g_assert(mentions->reviews == some->count);
}

/* Gives what the generation had found in them. */
static Findings *drop_reviews(GenerationRef ref, const Reviews *reviews, fire_error **err)
{
    g_autoptr(Findings) gone =
        store_findings_of(ref.store, ref.generation, reviews, ref.aspects, err);
    for (size_t r = 0; gone && r < reviews->count; r++)
        if (!traits_drop_replaced(ref, reviews, r, err))
            return NULL;
    return g_steal_pointer(&gone);
}

bool additions_record(Store *store, Generation *generation, const Reviews *added,
                      Mentions *mentions, VersionCounts *counts, fire_error **err)
{
    GenerationRef ref = generation_in(generation, store);
    g_autoptr(Reviews) changed = reviews_new();
    g_autoptr(Reviews) reviews =
        versions_choose(store, generation->id, added, changed, counts, err);
    g_autoptr(Findings) gone = reviews ? drop_reviews(ref, changed, err) : NULL;
    g_autofree Residual *residuals = gone ? try_new(Residual, reviews->count, err) : NULL;
    if (!residuals)
        return false;

    narrow_mentions(mentions, added, reviews);
    Corpus new = {reviews, mentions, residuals}, old = findings_corpus(gone);
    if (!put_reviews(store, reviews, err) || !put_findings(store, generation, &new, err) ||
        !profiles_follow_additions(ref, &new, &old, err))
        return false;
    for (size_t r = 0; r < reviews->count; r++)
        if (!reviews_add_from(changed, reviews, r, err))
            return false;
    return traits_follow_additions(store, generation, changed, err);
}

static void mark_live(Reviews *reviews)
{
    for (Review *review = reviews->rows; review < reviews->rows + reviews->count; review++) {
        review->id = review->fold = 0;
        review->part = PART_LATE;
        review->live = true;
    }
}

/* A copy of the reviews, without those that were erased. */
static Reviews *admit(const Access *access, const Reviews *offered, fire_error **err)
{
    g_autofree bool *erased = try_new(bool, offered->count, err);
    for (size_t r = 0; erased && access->head.erasures && r < offered->count; r++)
        if (!store_was_erased(access->store, offered, r, &erased[r], err))
            return NULL;
    return erased ? reviews_without(offered, erased, err) : NULL;
}

static json_t *counts_to_json(size_t offered, size_t admitted, VersionCounts versions)
{
    return json_pack("{sI sI sI so*}", "added", (json_int_t)(admitted - versions.outdated),
                     "replaced", (json_int_t)versions.replaced, "erased_before",
                     (json_int_t)(offered - admitted), "outdated",
                     versions.outdated ? json_integer((json_int_t)versions.outdated) : NULL);
}

static json_t *add_reviews(const Access *access, const Reviews *offered, Mentions *mentions,
                           fire_error **err)
{
    VersionCounts versions = {0};
    if (!offered)
        return counts_to_json(0, 0, versions);
    g_autoptr(Reviews) reviews = admit(access, offered, err);
    if (!reviews)
        return NULL;
    narrow_mentions(mentions, offered, reviews);
    return additions_record(access->store, access->generation, reviews, mentions, &versions, err)
               ? counts_to_json(offered->count, reviews->count, versions)
               : NULL;
}

static json_t *add_all(Access *access, Additions additions, Mentions *mentions, fire_error **err)
{
    GenerationRef ref = generation_in(access->generation, access->store);
    g_autoptr(json_t) counts = add_reviews(access, additions.reviews, mentions, err);
    bool ok =
        counts &&
        (!additions.events || add_events(ref, &access->head, additions.events, counts, err)) &&
        (!additions.catalog || add_catalog(ref, additions.catalog, counts, err)) &&
        store_renew_data_stamp(access->store, err) && transaction_commit(access->transaction, err);
    return ok ? g_steal_pointer(&counts) : NULL;
}

/* Reading can take long, so it holds up neither other writers nor an erasure. Sets *stamp to
 * that of the model that read them. */
static Mentions *read_texts(fire_project *project, const Reviews *reviews, int64_t *stamp,
                            fire_error **err)
{
    g_autoptr(Access) access = access_read(project, err);
    if (!access || !access_load(access, err) ||
        !generation_prepare_extraction(access->generation, access->store, err))
        return NULL;
    access_end(access);
    *stamp = access->head.model_stamp;
    return generation_extract(access->generation, NULL, reviews, access_encoder(access),
                              project_options(project), err);
}

json_t *project_add(fire_project *project, Additions additions, fire_error **err)
{
    if (additions.reviews)
        mark_live(additions.reviews);
    while (true) { /* Until the model stays the same from the reading to the writing. */
        int64_t stamp = 0;
        g_autoptr(Mentions) mentions =
            additions.reviews ? read_texts(project, additions.reviews, &stamp, err) : NULL;
        g_autoptr(Access) access =
            mentions || !additions.reviews ? access_write(project, err) : NULL;
        if (!access || !access_load(access, err))
            return NULL;
        if (!mentions || stamp == access->head.model_stamp)
            return add_all(access, additions, mentions, err);
    }
}
