#include "fit/merge_reviews.h"

#include "base/memory.h"
#include "base/progress.h"
#include "base/random.h"
#include "data/identity.h"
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

static bool drop_erased(Store *store, Reviews **reviews, const fire_options *options,
                        fire_error **err)
{
    g_autoptr(Reviews) all = g_steal_pointer(reviews);
    g_autofree bool *dropped = try_new(bool, all->count, err);
    size_t erased = 0;
    for (size_t r = 0; dropped && r < all->count; r++) {
        if (!store_is_erased(store, all, r, &dropped[r], err))
            return false;
        erased += dropped[r];
    }
    if (erased)
        progress_warn(options, "left out %zu %s erased from this project", erased,
                      erased == 1 ? "review that was" : "reviews that were");
    *reviews = erased ? reviews_without(all, dropped, err) : g_steal_pointer(&all);
    return dropped && *reviews;
}

/* Where a file has a version of a live review, the later of the two stays. */
static bool add_live(Reviews **reviews, const Reviews *stored, fire_error **err)
{
    size_t from_files = (*reviews)->count;
    for (size_t s = 0; s < stored->count; s++)
        if (stored->rows[s].live && !reviews_add_from(*reviews, stored, s, err))
            return false;
    if ((*reviews)->count == from_files)
        return true;

    g_autoptr(Reviews) all = g_steal_pointer(reviews);
    g_autofree size_t *replacements = reviews_find_replacements(all, from_files, err);
    *reviews = replacements ? reviews_without_replaced(all, replacements, err) : NULL;
    if (*reviews)
        reviews_make_ids_unique(*reviews);
    return *reviews;
}

Reviews *merge_reviews(Store *store, const Head *head, Reviews *read, const fire_options *options,
                       fire_error **err)
{
    g_autoptr(Reviews) reviews = read;
    g_autoptr(Reviews) stored = store_reviews(store, head->generation, err);
    if (!stored || !reviews)
        return g_steal_pointer(&stored);
    bool ok = inherit_ids(reviews, stored, err) &&
              (!head->erasures || drop_erased(store, &reviews, options, err)) &&
              add_live(&reviews, stored, err);
    return ok ? g_steal_pointer(&reviews) : NULL;
}
