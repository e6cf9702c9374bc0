#include "rating/pairs.h"

#include "base/progress.h"

typedef struct {
    const Walk *walk;
    const Corpus *corpus;
    const fire_options *options;
    PairSink *take;
    void *sink;
    size_t total[PART_LATE], credit[PART_LATE];
} Walker;

size_t walk_count(const Walk *walk, const Corpus *corpus, Part part)
{
    size_t count = reviews_count_part(corpus->reviews, part);
    return MIN(count, walk->most);
}

static bool comes_now(const Walk *walk, const Review *review, int fold)
{
    if (review->part == PART_TRAIN)
        return fold == (walk->out_of_fold ? review->fold : FOLDS);
    return fold == FOLDS &&
           (review->part == PART_VALIDATION || (review->part == PART_TEST && walk->with_test));
}

/* Bresenham's rule: of a part's rows, exactly walk_count pass. */
static bool is_sampled(Walker *walker, Part part)
{
    walker->credit[part] += MIN(walker->total[part], walker->walk->most);
    if (walker->credit[part] < walker->total[part])
        return false;
    walker->credit[part] -= walker->total[part];
    return true;
}

static bool walk_fold(Walker *walker, int fold, fire_error **err)
{
    const Corpus *corpus = walker->corpus;
    int threads = options_threads(walker->options);
    g_autoptr(Profiles) users = profiles_without_fold(corpus, OWNER_USER, fold, threads, err);
    g_autoptr(Profiles) items = profiles_without_fold(corpus, OWNER_ITEM, fold, threads, err);
    if (!users || !items)
        return false;

    for (Part part = PART_TRAIN; part <= PART_TEST; part++)
        for (size_t r = 0; r < corpus->reviews->count; r++) {
            const Review *review = &corpus->reviews->rows[r];
            if (review->part != part || !comes_now(walker->walk, review, fold) ||
                !is_sampled(walker, part))
                continue;
            Pair pair = {profiles_get(users, review->user), profiles_get(items, review->item)};
            if (!walker->take(walker->sink, r, &pair, err))
                return false;
        }
    return true;
}

bool walk_pairs(const Walk *walk, const Corpus *corpus, const fire_options *options, PairSink *take,
                void *sink, fire_error **err)
{
    Walker walker = {walk, corpus, options, take, sink};
    for (Part part = PART_TRAIN; part <= PART_TEST; part++)
        walker.total[part] = reviews_count_part(corpus->reviews, part);

    for (int fold = walk->out_of_fold ? 0 : FOLDS; fold <= FOLDS; fold++)
        if (!walk_fold(&walker, fold, err) ||
            !progress_report(options, "building profiles", fold + 1, FOLDS + 1, err))
            return false;
    return true;
}
