#include "evaluate/measures/lists.h"

#include "base/memory.h"
#include "base/parallel.h"
#include "base/progress.h"
#include "evaluate/report/report.h"
#include "metrics/ranking.h"
#include "rank/rating_order.h"

enum { LIST_LENGTH = 10, MOST_SCORED_PAIRS = 2 * 1000 * 1000, MOST_RIVALS = 200 };

typedef enum { BY_FIRE, BY_POPULARITY, BY_FACTORS, RANKERS } Ranker;

static const char *const ranker_names[RANKERS] = {"fire", "popular", "mf"};

static double baseline_score(const EvalData *data, const Factors *factors, Ranker ranker,
                             uint32_t user, uint32_t item)
{
    size_t reviews = 0;
    rows_of(&data->training[OWNER_ITEM], item, &reviews);
    return ranker == BY_POPULARITY ? (double)reviews : factors_rate(factors, user, item);
}

/* Lists */

typedef struct {
    uint32_t user;
    double ndcg[RANKERS], hit[RANKERS];
    fire_error *error;
} Reader;

typedef struct {
    const EvalData *data;
    const Factors *factors;
    const RowIndex *tests;
    Reader *readers;
} Listing;

typedef enum { UNSEEN, SEEN, LIKED } Mark;

/* The items that one user could be shown. */
typedef struct {
    uint8_t *marks; /* For every item. */
    uint32_t *items;
    const Profile **profiles;
    size_t count, liked;
} Candidates;

static void shelf_clear(Candidates *candidates)
{
    g_free(candidates->marks);
    g_free(candidates->items);
    g_free(candidates->profiles);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Candidates, shelf_clear)

static void mark_items(Candidates *candidates, const Listing *listing, uint32_t user)
{
    const Review *reviews = listing->data->reviews->rows;
    size_t count = 0;
    const uint32_t *rows = rows_of(&listing->data->training[OWNER_USER], user, &count);
    for (size_t r = 0; r < count; r++)
        candidates->marks[reviews[rows[r]].item] = SEEN;

    rows = rows_of(listing->tests, user, &count);
    for (size_t r = 0; r < count; r++)
        if (sentiment_of(reviews[rows[r]].rating) == POSITIVE) {
            candidates->marks[reviews[rows[r]].item] = LIKED;
            candidates->liked++;
        }
}

static bool fill_shelf(Candidates *candidates, const Listing *listing, uint32_t user,
                       fire_error **err)
{
    size_t items = string_table_count(listing->data->reviews->items);
    candidates->marks = try_new(uint8_t, items, err);
    candidates->items = try_new(uint32_t, items, err);
    candidates->profiles = try_new(const Profile *, items, err);
    if (!candidates->marks || !candidates->items || !candidates->profiles)
        return false;

    mark_items(candidates, listing, user);
    for (uint32_t item = 0; item < items; item++) {
        const Profile *profile = profiles_get(listing->data->corpus_explainer->items, item);
        if (profile && candidates->marks[item] != SEEN) {
            candidates->items[candidates->count] = item;
            candidates->profiles[candidates->count++] = profile;
        }
    }
    return true;
}

static void rank_by_baseline(const Listing *listing, Ranker ranker, uint32_t user,
                             const Candidates *candidates, uint32_t best[static LIST_LENGTH + 1])
{
    double scores[LIST_LENGTH + 1];
    for (uint32_t s = 0; s < candidates->count; s++) {
        double score =
            baseline_score(listing->data, listing->factors, ranker, user, candidates->items[s]);
        size_t place = MIN(s, LIST_LENGTH);
        for (; place > 0 && scores[place - 1] < score; place--) {
            scores[place] = scores[place - 1];
            best[place] = best[place - 1];
        }
        scores[place] = score;
        best[place] = s;
    }
}

static void serve_reader(void *context, size_t number, size_t end G_GNUC_UNUSED,
                         int worker G_GNUC_UNUSED)
{
    const Listing *listing = context;
    Reader *reader = &listing->readers[number];
    g_auto(Candidates) candidates = {0};
    if (!fill_shelf(&candidates, listing, reader->user, &reader->error))
        return;

    Pair pair = {.user = profiles_get(listing->data->corpus_explainer->users, reader->user)};
    size_t length = MIN(LIST_LENGTH, candidates.count);
    for (Ranker ranker = 0; ranker < RANKERS; ranker++) {
        uint32_t best[LIST_LENGTH + 1] = {0};
        if (ranker != BY_FIRE)
            rank_by_baseline(listing, ranker, reader->user, &candidates, best);
        else if (!rank_items(listing->data->model, &pair, candidates.profiles, candidates.count,
                             length, best, &reader->error))
            return;

        bool hits[LIST_LENGTH] = {false};
        for (size_t place = 0; place < length; place++)
            hits[place] = candidates.marks[candidates.items[best[place]]] == LIKED;
        reader->ndcg[ranker] = ranking_ndcg(hits, LIST_LENGTH, candidates.liked);
        reader->hit[ranker] = ranking_hit(hits, LIST_LENGTH);
    }
}

/* Users with a positive test row. With many items, fewer of them. */
static GArray *choose_readers(const EvalData *data)
{
    size_t most =
        MIN(data->sample_size, MOST_SCORED_PAIRS / string_table_count(data->reviews->items) + 1);
    GArray *readers = g_array_new(FALSE, FALSE, sizeof(Reader));
    g_autoptr(GHashTable) chosen = g_hash_table_new(NULL, NULL);
    for (size_t t = 0; t < data->test_count && readers->len < most; t++) {
        const Review *review = eval_data_test(data, t);
        if (review->user != NO_STRING && sentiment_of(review->rating) == POSITIVE &&
            g_hash_table_add(chosen, GUINT_TO_POINTER(review->user)))
            g_array_append_vals(readers, &(Reader){.user = review->user}, 1);
    }
    return readers;
}

static void report_readers(json_t *report, const Reader *readers, size_t count)
{
    g_autofree double *ndcgs = g_new(double, count);
    g_autofree double *hits = g_new(double, count);
    for (Ranker ranker = 0; ranker < RANKERS; ranker++) {
        for (size_t r = 0; r < count; r++) {
            ndcgs[r] = readers[r].ndcg[ranker];
            hits[r] = readers[r].hit[ranker];
        }
        report_set_interval(report, ranker_names[ranker], "ndcg", bootstrap_mean(ndcgs, count));
        report_set_interval(report, ranker_names[ranker], "hit_rate", bootstrap_mean(hits, count));
    }
    report_count(report, "samples", "users", count);
}

bool lists_measure(json_t *report, const EvalData *data, const Factors *factors, fire_error **err)
{
    g_autoptr(GArray) readers = choose_readers(data);
    if (readers->len == 0) {
        report_missing(report, "ndcg", "no positive test review has a user");
        return true;
    }
    g_auto(RowIndex) tests = {0};
    if (!progress_report(data->options, "ranking items", 0, 0, err) ||
        !rows_by_owner(&tests, (OwnerRows){data->reviews, OWNER_USER, 1U << PART_TEST, FOLDS}, err))
        return false;

    Listing listing = {data, factors, &tests, (Reader *)readers->data};
    parallel_for(options_threads(data->options), readers->len, 1, serve_reader, &listing);
    bool ok = true;
    for (size_t r = 0; r < readers->len; r++)
        if (listing.readers[r].error)
            ok = error_propagate(err, listing.readers[r].error);
    if (ok)
        report_readers(report, listing.readers, readers->len);
    return ok;
}

/* Pairs */

typedef struct {
    uint32_t user;
    float rating;
    double scores[RANKERS];
} Rated;

static int by_user(const void *a, const void *b, void *unused G_GNUC_UNUSED)
{
    uint32_t x = ((const Rated *)a)->user, y = ((const Rated *)b)->user;
    return (x > y) - (x < y);
}

/* A tie is half right. A row meets few rivals, so that the cost stays linear. */
static double share_in_order(const Rated *rows, size_t count, Ranker ranker)
{
    double right = 0, pairs = 0;
    for (size_t a = 0; a < count && rows[a].user != NO_STRING; a++)
        for (size_t b = a + 1; b < MIN(count, a + MOST_RIVALS) && rows[b].user == rows[a].user;
             b++) {
            double truth = rows[a].rating - rows[b].rating;
            double agreement = truth * (rows[a].scores[ranker] - rows[b].scores[ranker]);
            if (truth != 0) {
                right += (agreement > 0) + 0.5 * (agreement == 0);
                pairs++;
            }
        }
    return right / pairs;
}

bool lists_measure_pairs(json_t *report, const EvalData *data, const Factors *factors,
                         const Prediction *ours, fire_error **err)
{
    g_autofree Rated *rows = try_new(Rated, data->test_count, err);
    if (!rows)
        return false;
    for (size_t t = 0; t < data->test_count; t++) {
        const Review *review = eval_data_test(data, t);
        rows[t] = (Rated){review->user, review->rating, {[BY_FIRE] = ours[t].stars}};
        for (Ranker ranker = BY_POPULARITY; ranker < RANKERS; ranker++)
            rows[t].scores[ranker] =
                baseline_score(data, factors, ranker, review->user, review->item);
    }
    g_sort_array(rows, data->test_count, sizeof *rows, by_user, NULL);
    for (Ranker ranker = 0; ranker < RANKERS; ranker++)
        report_set(report, ranker_names[ranker], "pair_order",
                   share_in_order(rows, data->test_count, ranker));
    return true;
}
