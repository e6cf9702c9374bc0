/* The paper's protocol: a random 8:1:1 split that leaves every user and item in training. Where
 * most users wrote once, that would hold out few rows, and only the regulars'. Then users, and at
 * last items too, may be held out whole. Under --split time, the latest rows are held out. */
#include "data/split.h"

#include "base/memory.h"
#include "base/random.h"

enum { LEAST_REVIEWS = 10, MOST_TEST_FOLDS = 20 };

/* Who must keep a row in training. */
typedef enum { KEEP_USERS_AND_ITEMS, KEEP_ITEMS, KEEP_NOBODY } Keep;

typedef struct {
    uint64_t key; /* The same for one user's copies of a text, which form a group. */
    size_t row;
} Entry;

typedef struct {
    Reviews *reviews;
    Entry *entries; /* The training rows, shuffled by group. */
    size_t count;
    size_t *of_user, *of_item; /* Training rows. */
} Split;

static void split_clear(Split *split)
{
    g_free(split->entries);
    g_free(split->of_user);
    g_free(split->of_item);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Split, split_clear)

/* Anonymous reviews are counted in a place of their own, after the users. */
static size_t *user_count(const Split *split, const Review *review)
{
    return &split->of_user[MIN(review->user, string_table_count(split->reviews->users))];
}

static void count_training(Split *split)
{
    const Reviews *reviews = split->reviews;
    memset(split->of_user, 0, (string_table_count(reviews->users) + 1) * sizeof *split->of_user);
    memset(split->of_item, 0, string_table_count(reviews->items) * sizeof *split->of_item);
    for (const Review *review = reviews->rows; review < reviews->rows + reviews->count; review++)
        if (review->part == PART_TRAIN) {
            ++*user_count(split, review);
            split->of_item[review->item]++;
        }
}

/* Dropping a user can take an item below the least, and so on. An anonymous review is its writer's
 * only one, unless the set has no users at all. */
static void drop_rare(Split *split, size_t least)
{
    Reviews *reviews = split->reviews;
    size_t of_anonymous = string_table_count(reviews->users) ? 1 : least;
    for (bool dropped = least > 1; dropped;) {
        count_training(split);
        dropped = false;
        for (Review *review = reviews->rows; review < reviews->rows + reviews->count; review++) {
            size_t of_user = review->user == NO_STRING ? of_anonymous : *user_count(split, review);
            if (review->part == PART_TRAIN && MIN(of_user, split->of_item[review->item]) < least) {
                review->part = PART_NONE;
                dropped = true;
            }
        }
    }
}

static int by_key(const void *left, const void *right)
{
    const Entry *a = left, *b = right;
    if (a->key != b->key)
        return a->key < b->key ? -1 : 1;
    return a->row < b->row ? -1 : a->row > b->row;
}

static size_t group_end(const Split *split, size_t begin)
{
    size_t end = begin + 1;
    while (end < split->count && split->entries[end].key == split->entries[begin].key)
        end++;
    return end;
}

/* A text finds its copies, but has no say in their place: so changing a held-out text moves no row.
 */
static void shuffle_groups(Split *split, uint64_t seed)
{
    const Reviews *reviews = split->reviews;
    split->count = 0;
    for (size_t r = 0; r < reviews->count; r++) {
        const Review *review = &reviews->rows[r];
        bool alone = review->user == NO_STRING || !*review->text;
        if (review->part == PART_TRAIN)
            split->entries[split->count++] = (Entry){
                alone ? hash_number(0, r) : hash_text(hash_number(1, review->user), review->text),
                r};
    }
    qsort(split->entries, split->count, sizeof *split->entries, by_key);

    for (size_t begin = 0, end; begin < split->count; begin = end) {
        end = group_end(split, begin);
        uint64_t key = UINT64_MAX;
        for (size_t e = begin; e < end; e++) {
            const Review *review = &reviews->rows[split->entries[e].row];
            uint64_t who = review->user == NO_STRING
                               ? hash_number(seed, split->entries[e].row)
                               : hash_text(seed, string_table_text(reviews->users, review->user));
            key = MIN(key, hash_text(who, string_table_text(reviews->items, review->item)));
        }
        for (size_t e = begin; e < end; e++)
            split->entries[e].key = key;
    }
    qsort(split->entries, split->count, sizeof *split->entries, by_key);
}

static Review *review_at(const Split *split, size_t entry)
{
    return &split->reviews->rows[split->entries[entry].row];
}

static bool can_spare(const Split *split, size_t begin, size_t end, Keep keep)
{
    for (size_t e = begin; e < end; e++) {
        const Review *review = review_at(split, e);
        if (keep <= KEEP_ITEMS && split->of_item[review->item] <= 1)
            return false;
        if (keep == KEEP_USERS_AND_ITEMS && review->user != NO_STRING &&
            *user_count(split, review) <= end - begin)
            return false;
    }
    return true;
}

/* Starts afresh, and returns whether it met the quotas with most rows having had a chance. */
static bool hold_out(Split *split, Keep keep, size_t validation, size_t test)
{
    for (size_t e = 0; e < split->count; e++)
        review_at(split, e)->part = PART_TRAIN;
    count_training(split);

    size_t seen = 0, wanted = validation + test;
    for (size_t end; seen < split->count && validation + test > 0; seen = end) {
        end = group_end(split, seen);
        size_t *quota = test > validation ? &test : &validation;
        if (end - seen > *quota || !can_spare(split, seen, end, keep))
            continue;
        *quota -= end - seen;
        for (size_t e = seen; e < end; e++) {
            Review *review = review_at(split, e);
            review->part = quota == &test ? PART_TEST : PART_VALIDATION;
            --*user_count(split, review);
            split->of_item[review->item]--;
        }
    }
    return validation + test == 0 && seen <= 3 * wanted + LEAST_REVIEWS / 2;
}

static int by_time(const void *left, const void *right, void *reviews)
{
    const Review *rows = ((const Reviews *)reviews)->rows;
    int64_t a = rows[((const Entry *)left)->row].time, b = rows[((const Entry *)right)->row].time;
    return (a > b) - (a < b);
}

/* The sort is stable, so rows of one time stay shuffled. Rows with no time count as the oldest. */
static bool hold_out_latest(Split *split, size_t validation, size_t test, fire_error **err)
{
    g_sort_array(split->entries, split->count, sizeof *split->entries, by_time, split->reviews);
    size_t first = split->count - validation - test, undated = 0;
    while (undated < split->count && !review_at(split, undated)->time)
        undated++;
    if (undated > split->count / 2)
        return fail(err, FIRE_BAD_INPUT,
                    "--split time needs dates, but %zu of %zu reviews have none; --time-column "
                    "names their column",
                    undated, split->count);
    for (size_t e = first; e < split->count; e++)
        review_at(split, e)->part = e < first + validation ? PART_VALIDATION : PART_TEST;
    qsort(split->entries, split->count, sizeof *split->entries, by_key);
    return true;
}

static void hold_out_at_random(Split *split, size_t validation, size_t test)
{
    for (Keep keep = KEEP_USERS_AND_ITEMS; keep <= KEEP_NOBODY; keep++)
        if (hold_out(split, keep, validation, test))
            return;
}

static bool read_fold(const char *fold, guint64 *k, guint64 *n, fire_error **err)
{
    g_auto(GStrv) numbers = g_strsplit(fold, "/", 2);
    return (g_strv_length(numbers) == 2 &&
            g_ascii_string_to_unsigned(numbers[1], 10, 2, MOST_TEST_FOLDS, n, NULL) &&
            g_ascii_string_to_unsigned(numbers[0], 10, 1, *n, k, NULL)) ||
           fail(err, FIRE_BAD_INPUT,
                "--fold is \"%s\", expected K/N as in 2/5, with N from 2 to %d", fold,
                MOST_TEST_FOLDS);
}

/* Deals the shuffled groups in turn, so that over the N folds each row is tested exactly once. */
static bool hold_out_fold(Split *split, bool given, const fire_options *options, fire_error **err)
{
    if (given || !options_is(options, OPT_SPLIT, "random"))
        return fail(err, FIRE_BAD_INPUT, "--fold does not go with %s",
                    given ? "a split column; add --split-column none" : "--split time");
    guint64 k = 0, n = 0;
    if (!read_fold(options_text(options, OPT_FOLD), &k, &n, err))
        return false;
    for (size_t begin = 0, end, dealt = 0; begin < split->count; begin = end, dealt++) {
        end = group_end(split, begin);
        for (size_t e = begin; dealt % n == k - 1 && e < end; e++)
            review_at(split, e)->part = PART_TEST;
    }
    shuffle_groups(split, (uint64_t)options_integer(options, OPT_SPLIT_SEED));
    return true;
}

/* A split by time can part a group. */
static void deal_folds(const Split *split)
{
    size_t dealt = 0;
    for (size_t begin = 0, end; begin < split->count; begin = end) {
        end = group_end(split, begin);
        bool trains = false;
        for (size_t e = begin; e < end; e++)
            if (review_at(split, e)->part == PART_TRAIN) {
                review_at(split, e)->fold = dealt % FOLDS;
                trains = true;
            }
        dealt += trains;
    }
}

/* Puts every row in training, or in the part that its file gave. Returns whether any was given. */
static bool start_parts(Reviews *reviews)
{
    bool given = false;
    for (Review *review = reviews->rows; review < reviews->rows + reviews->count; review++) {
        given |= review->given_part != PART_NONE;
        review->part = review->given_part != PART_NONE ? review->given_part : PART_TRAIN;
        review->fold = 0;
    }
    return given;
}

static bool check_learnable(const Reviews *reviews, size_t least, fire_error **err)
{
    size_t kept = 0;
    bool varied = false;
    float rating = 0;
    for (const Review *review = reviews->rows; review < reviews->rows + reviews->count; review++)
        if (review->part != PART_NONE) {
            varied |= kept++ && review->rating != rating;
            rating = review->rating;
        }
    if (kept < LEAST_REVIEWS && reviews->count >= LEAST_REVIEWS)
        return fail(err, FIRE_BAD_INPUT,
                    "too few reviews: --min-reviews %zu leaves %zu of %zu, and a fit needs %d",
                    least, kept, reviews->count, LEAST_REVIEWS);
    if (reviews->count < LEAST_REVIEWS)
        return fail(
            err, FIRE_BAD_INPUT,
            "too few reviews: found %zu, and a fit needs at least %d (a few hundred to be useful)",
            reviews->count, LEAST_REVIEWS);
    if (reviews_count_part(reviews, PART_TRAIN) < LEAST_REVIEWS / 2)
        return fail(err, FIRE_BAD_INPUT,
                    "too few reviews to learn from: the split column marks %zu as train",
                    reviews_count_part(reviews, PART_TRAIN));
    return varied ||
           fail(err, FIRE_BAD_INPUT,
                "the ratings are all the same (%g), so there is nothing to learn; include "
                "the reviews with other ratings",
                rating);
}

static bool split_reviews(Reviews *reviews, bool must_teach, const fire_options *options,
                          fire_error **err)
{
    g_auto(Split) split = {reviews, try_new(Entry, reviews->count, err), 0,
                           try_new(size_t, string_table_count(reviews->users) + 1, err),
                           try_new(size_t, string_table_count(reviews->items), err)};
    if (!split.entries || !split.of_user || !split.of_item)
        return false;

    bool given = start_parts(reviews);
    size_t least = given ? 1 : (size_t)options_integer(options, OPT_MIN_REVIEWS);
    drop_rare(&split, least);
    if (must_teach && !check_learnable(reviews, least, err))
        return false;

    shuffle_groups(&split, (uint64_t)options_integer(options, OPT_SPLIT_SEED));
    size_t tenth = must_teach || split.count >= LEAST_REVIEWS ? (split.count + 5) / 10 : 0;
    if (options_given(options, OPT_FOLD) && !hold_out_fold(&split, given, options, err))
        return false;

    /* A given split stands, except that training needs validation rows to stop by. */
    size_t validation = reviews_count_part(reviews, PART_VALIDATION) ? 0 : tenth;
    size_t test = given || options_given(options, OPT_FOLD) ? 0 : tenth;
    if (options_is(options, OPT_SPLIT, "random"))
        hold_out_at_random(&split, validation, test);
    else if (!hold_out_latest(&split, validation, test, err))
        return false;
    deal_folds(&split);
    return true;
}

bool reviews_split(Reviews *reviews, const fire_options *options, fire_error **err)
{
    return split_reviews(reviews, true, options, err);
}

bool reviews_split_any(Reviews *reviews, const fire_options *options, fire_error **err)
{
    return split_reviews(reviews, false, options, err);
}
