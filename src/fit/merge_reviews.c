#include "fit/merge_reviews.h"

#include "base/memory.h"
#include "base/progress.h"
#include "base/random.h"
#include "store/erasure.h"
#include "store/reviews.h"

uint64_t review_digest(const Reviews *reviews, size_t row)
{
    const Review *review = &reviews->rows[row];
    uint64_t hash = hash_text(0, review->text);
    hash = hash_text(hash, string_table_text(reviews->users, review->user));
    hash = hash_text(hash, string_table_text(reviews->items, review->item));
    hash = hash_text(hash, reviews->item_names->pdata[review->item]);
    hash = hash_bytes(hash, &review->rating, sizeof review->rating);
    uint64_t numbers[] = {review->time, review->pros, review->cons, review->given_part,
                          review->live};
    return hash_bytes(hash, numbers, sizeof numbers);
}

/* A row, by something to find it with. */
typedef struct {
    uint64_t key;
    size_t row;
} Entry;

static int compare_keys(const void *a, const void *b)
{
    const Entry *x = a, *y = b;
    return (x->key > y->key) - (x->key < y->key);
}

static int compare_entries(const void *a, const void *b)
{
    const Entry *x = a, *y = b;
    return x->key != y->key ? compare_keys(a, b) : (x->row > y->row) - (x->row < y->row);
}

typedef uint64_t KeyFn(const Reviews *reviews, size_t row);

static Entry *sorted_by(KeyFn *key_of, const Reviews *reviews, fire_error **err)
{
    Entry *entries = try_new(Entry, reviews->count, err);
    for (size_t r = 0; entries && r < reviews->count; r++)
        entries[r] = (Entry){key_of(reviews, r), r};
    if (entries)
        qsort(entries, reviews->count, sizeof *entries, compare_entries);
    return entries;
}

static bool inherit_ids(Reviews *read, const Reviews *stored, fire_error **err)
{
    g_autofree Entry *new = sorted_by(review_digest, read, err);
    g_autofree Entry *old = new ? sorted_by(review_digest, stored, err) : NULL;
    for (size_t n = 0, o = 0; old && n < read->count && o < stored->count;) {
        int order = compare_keys(&new[n], &old[o]);
        if (order == 0)
            read->rows[new[n].row].id = stored->rows[old[o].row].id;
        n += order <= 0;
        o += order >= 0;
    }
    return old != NULL;
}

static uint64_t pair_key(uint32_t user, uint32_t item)
{
    return (uint64_t)user << 32 | item;
}

static uint64_t pair_of(const Reviews *reviews, size_t row)
{
    return pair_key(reviews->rows[row].user, reviews->rows[row].item);
}

/* Appends the live reviews. Where a file has the same user's review of the same item, the live one
 * takes its place, unless their dates say that the file's is later. */
static bool add_live(Reviews *reviews, const Reviews *stored, bool *dropped, fire_error **err)
{
    size_t from_files = reviews->count;
    g_autofree Entry *pairs = sorted_by(pair_of, reviews, err);
    for (size_t s = 0; pairs && s < stored->count; s++) {
        const Review *live = &stored->rows[s];
        if (!live->live)
            continue;
        uint32_t user =
            string_table_find(reviews->users, string_table_text(stored->users, live->user));
        uint32_t item =
            string_table_find(reviews->items, string_table_text(stored->items, live->item));
        const Entry *rival =
            bsearch(&(Entry){pair_key(user, item)}, pairs, from_files, sizeof *pairs, compare_keys);
        if (rival && user != NO_STRING && !dropped[rival->row]) {
            if (live->time && reviews->rows[rival->row].time > live->time)
                continue;
            dropped[rival->row] = true;
        }
        if (!reviews_add_from(reviews, stored, s, err))
            return false;
    }
    return pairs != NULL;
}

static bool mark_erased(Store *store, const Reviews *reviews, bool *dropped,
                        const fire_options *options, fire_error **err)
{
    size_t erased = 0;
    for (size_t r = 0; r < reviews->count; r++) {
        if (!store_is_erased(store, reviews, r, &dropped[r], err))
            return false;
        erased += dropped[r];
    }
    if (erased)
        progress_warn(options, "left out %zu %s erased from this project", erased,
                      erased == 1 ? "review that was" : "reviews that were");
    return true;
}

/* A copy, so that the ids of those who are left out go too. */
static Reviews *without(const Reviews *reviews, const bool *dropped, fire_error **err)
{
    g_autoptr(Reviews) kept = reviews_new();
    for (size_t r = 0; r < reviews->count; r++)
        if (!dropped[r] && !reviews_add_from(kept, reviews, r, err))
            return NULL;
    return g_steal_pointer(&kept);
}

Reviews *merge_reviews(Store *store, const Head *head, Reviews *read, const fire_options *options,
                       fire_error **err)
{
    g_autoptr(Reviews) reviews = read;
    g_autoptr(Reviews) stored = store_reviews(store, head->generation, err);
    if (!stored || !reviews)
        return g_steal_pointer(&stored);

    g_autofree bool *dropped = try_new(bool, reviews->count + stored->count, err);
    if (!dropped || !inherit_ids(reviews, stored, err) ||
        (head->erasures && !mark_erased(store, reviews, dropped, options, err)) ||
        !add_live(reviews, stored, dropped, err))
        return NULL;

    g_clear_pointer(&stored, reviews_free);
    return memchr(dropped, true, reviews->count) ? without(reviews, dropped, err)
                                                 : g_steal_pointer(&reviews);
}
