/* The reviews' part of a vector is that of the item's traits. The text's part has its rarest
 * phrases, weighted by inverse document frequency. The two share keys, so a new item's description
 * can match another's reviews. */
#include "rank/item_vectors.h"

#include "base/hash_index.h"
#include "base/memory.h"
#include "rank/text_phrases.h"
#include "rank/top_items.h"

/* A phrase that no other item has may yet match one that is added later. */
enum { SHARED_TEXT_KEYS = 24, OWN_TEXT_KEYS = 8 };
G_STATIC_ASSERT(MOST_TRAIT_WEIGHTS + SHARED_TEXT_KEYS + OWN_TEXT_KEYS <= MOST_VECTOR_KEYS);

/* Of the items that have a key, only so many are tried as neighbours: those it weighs most in. */
enum { MOST_HOLDERS = 200 };

static const float OWN_KEY_SHARE = 0.3f;

/* Vectors */

typedef struct {
    const SignalInput *input; /* Or else: */
    const SparseRows *known;
    const char *const *texts;

    SparseRows phrases; /* Of each text. */
    HashIndex *holders; /* For each key, how many items have it, as a uint32_t. */
    size_t described;   /* How many items have any key. */
} VectorMaker;

static void vector_maker_clear(VectorMaker *maker)
{
    sparse_rows_clear(&maker->phrases);
    hash_index_free(maker->holders);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(VectorMaker, vector_maker_clear)

static size_t write_phrases(void *context, size_t item, Cell *cells, int worker G_GNUC_UNUSED)
{
    const VectorMaker *maker = context;
    g_autoptr(GArray) phrases =
        text_phrases(maker->input ? maker->input->items[item].text : maker->texts[item]);
    for (size_t p = 0; p < phrases->len; p++)
        cells[p].column = short_key(g_array_index(phrases, Keyphrase, p).key);
    return phrases->len;
}

static void count_holders(HashIndex *holders, const SparseRows *rows)
{
    for (size_t e = 0; e < rows->first[rows->count]; e++)
        ++*(uint32_t *)hash_index_enter(holders, rows->cells[e * (rows->width + 1)].column);
}

static void count_trait_holders(VectorMaker *maker)
{
    for (size_t i = 0; i < maker->input->item_count; i++) {
        const Traits *traits = maker->input->traits[i];
        for (size_t w = 0; traits && w < traits->weight_count; w++) {
            uint32_t key = short_key(traits->weights[w].key);
            if (!sparse_row_find(sparse_row(&maker->phrases, i), key))
                ++*(uint32_t *)hash_index_enter(maker->holders, key);
        }
    }
}

static size_t add_weight(Cell *cells, size_t count, uint32_t key, float weight)
{
    size_t e = 0;
    while (e < count && cells[2 * e].column != key)
        e++;
    cells[2 * e].column = key;
    cells[2 * e + 1].value = weight + (e < count ? cells[2 * e + 1].value : 0);
    return MAX(count, e + 1);
}

static size_t normalise(Cell *cells, size_t count)
{
    float squares = 0;
    for (size_t e = 0; e < count; e++)
        squares += cells[2 * e + 1].value * cells[2 * e + 1].value;
    for (size_t e = 0; e < count; e++)
        cells[2 * e + 1].value /= sqrtf(squares);
    return count;
}

static size_t write_text_part(const VectorMaker *maker, size_t item, Cell *cells)
{
    ScoredItem rows[SHARED_TEXT_KEYS + OWN_TEXT_KEYS];
    TopItems shared = {rows, SHARED_TEXT_KEYS}, own = {rows + SHARED_TEXT_KEYS, OWN_TEXT_KEYS};
    SparseRow phrases = sparse_row(&maker->phrases, item);
    for (const Cell *phrase = phrases.cells; phrase && phrase < phrases.cells + phrases.count;
         phrase++) {
        uint32_t holders = *(const uint32_t *)hash_index_find(maker->holders, phrase->column);
        double rarity = log(((double)maker->described + 1) / holders);
        top_items_offer(holders > 1 ? &shared : &own, phrase->column,
                        holders > 1 ? rarity : OWN_KEY_SHARE * rarity);
    }
    size_t count = 0;
    for (size_t k = 0; k < shared.count + own.count; k++) {
        ScoredItem key = k < shared.count ? shared.rows[k] : own.rows[k - shared.count];
        if (key.score > 0)
            count = add_weight(cells, count, key.item, (float)key.score);
    }
    return normalise(cells, count);
}

static size_t write_vector(void *context, size_t item, Cell *cells, int worker G_GNUC_UNUSED)
{
    const VectorMaker *maker = context;
    if (!maker->input && !maker->texts[item])
        return sparse_row_copy(sparse_row(maker->known, item), cells);
    size_t count = write_text_part(maker, item, cells);
    const Traits *traits = maker->input ? maker->input->traits[item] : NULL;
    for (size_t w = 0; traits && w < traits->weight_count; w++)
        count =
            add_weight(cells, count, short_key(traits->weights[w].key), traits->weights[w].weight);
    return normalise(cells, count);
}

static bool has_keys(const VectorMaker *maker, size_t item)
{
    const Traits *traits = maker->input ? maker->input->traits[item] : NULL;
    return sparse_row(&maker->phrases, item).count || (traits && traits->weight_count) ||
           (maker->known && sparse_row(maker->known, item).count);
}

static bool make_vectors(SparseRows *vectors, VectorMaker *maker, size_t count,
                         const fire_options *options, fire_error **err)
{
    maker->holders = hash_index_new(sizeof(uint32_t));
    if (!sparse_rows_build(&maker->phrases,
                           (SparsePlan){count, 0, MOST_TEXT_PHRASES, write_phrases, maker}, options,
                           err))
        return false;
    for (size_t i = 0; i < count; i++)
        maker->described += has_keys(maker, i);
    count_holders(maker->holders, &maker->phrases);
    if (maker->input)
        count_trait_holders(maker);
    else
        count_holders(maker->holders, maker->known);
    return sparse_rows_build(vectors, (SparsePlan){count, 1, MOST_VECTOR_KEYS, write_vector, maker},
                             options, err);
}

bool item_vectors_build(SparseRows *vectors, const SignalInput *input, fire_error **err)
{
    g_auto(VectorMaker) maker = {input};
    return make_vectors(vectors, &maker, input->item_count, input->options, err);
}

bool item_vectors_extend(SparseRows *vectors, const SparseRows *known, const char *const *texts,
                         size_t count, fire_error **err)
{
    g_auto(VectorMaker) maker = {NULL, known, texts};
    return make_vectors(vectors, &maker, count, NULL, err);
}

/* Neighbours */

float item_vectors_cosine(SparseRow a, SparseRow b)
{
    float sum = 0;
    for (size_t i = 0, j = 0; i < a.count && j < b.count;) {
        const Cell *left = sparse_entry(a, i), *right = sparse_entry(b, j);
        sum += left->column == right->column ? left[1].value * right[1].value : 0;
        i += left->column <= right->column;
        j += right->column <= left->column;
    }
    return sum;
}

typedef struct {
    const SparseRows *vectors;
    const char *const *only;
    size_t most;
    SparseRows numbered; /* The vectors, with the keys numbered from 0. */
    SparseRows holders;  /* By those numbers, the weightiest first. */
    float *sums;         /* Scratch space for each worker and item. */
} NeighbourFinder;

static void neighbour_finder_clear(NeighbourFinder *finder)
{
    g_free(finder->numbered.cells);
    sparse_rows_clear(&finder->holders);
    g_free(finder->sums);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(NeighbourFinder, neighbour_finder_clear)

static int by_falling_weight(const void *left, const void *right)
{
    const Cell *a = left, *b = right;
    if (a[1].value != b[1].value)
        return a[1].value < b[1].value ? 1 : -1;
    return a->column < b->column ? -1 : 1;
}

static bool index_holders(NeighbourFinder *finder, fire_error **err)
{
    const SparseRows *vectors = finder->vectors;
    size_t entries = vectors->first[vectors->count];
    finder->numbered =
        (SparseRows){vectors->count, 1, vectors->first, try_new(Cell, 2 * entries, err)};
    if (!finder->numbered.cells)
        return false;
    g_autoptr(HashIndex) keys = hash_index_new(1);
    for (size_t e = 0; e < entries; e++) {
        finder->numbered.cells[2 * e].column = hash_index_add(keys, vectors->cells[2 * e].column);
        finder->numbered.cells[2 * e + 1] = vectors->cells[2 * e + 1];
    }
    if (!sparse_rows_transpose(&finder->numbered, hash_index_count(keys), &finder->holders, err))
        return false;
    for (size_t key = 0; key < finder->holders.count; key++) {
        SparseRow row = sparse_row(&finder->holders, key);
        if (row.count > MOST_HOLDERS)
            qsort((Cell *)row.cells, row.count, 2 * sizeof(Cell), by_falling_weight);
    }
    return true;
}

/* Returns how many items it touched. */
static size_t sum_products(const NeighbourFinder *finder, size_t item, float *sums,
                           uint32_t *touched)
{
    size_t count = 0;
    SparseRow own = sparse_row(&finder->numbered, item);
    for (size_t k = 0; k < own.count; k++) {
        SparseRow holders = sparse_row(&finder->holders, sparse_entry(own, k)->column);
        for (size_t h = 0; h < MIN(holders.count, MOST_HOLDERS); h++) {
            const Cell *holder = sparse_entry(holders, h);
            touched[count] = holder->column;
            count += sums[holder->column] == 0;
            sums[holder->column] += sparse_entry(own, k)[1].value * holder[1].value;
        }
    }
    return count;
}

static size_t write_nearest(void *context, size_t item, Cell *cells, int worker)
{
    const NeighbourFinder *finder = context;
    if (finder->only && !finder->only[item])
        return 0;
    float *sums = finder->sums + (size_t)worker * finder->vectors->count;
    SparseRow own = sparse_row(finder->vectors, item);
    g_autofree uint32_t *touched = g_new(uint32_t, own.count *MOST_HOLDERS + 1);
    g_autofree ScoredItem *rows = g_new(ScoredItem, finder->most);
    TopItems nearest = {rows, finder->most};
    for (size_t t = sum_products(finder, item, sums, touched); t-- > 0; sums[touched[t]] = 0)
        if (touched[t] != item)
            top_items_offer(&nearest, touched[t], sums[touched[t]]);

    for (size_t n = 0; n < nearest.count; n++) {
        cells[2 * n].column = rows[n].item;
        cells[2 * n + 1].value =
            item_vectors_cosine(own, sparse_row(finder->vectors, rows[n].item));
    }
    return nearest.count;
}

bool item_vectors_nearest(SparseRows *nearest, const SparseRows *vectors, size_t most,
                          const char *const *only, const fire_options *options, fire_error **err)
{
    g_auto(NeighbourFinder) finder = {vectors, only, most};
    finder.sums = try_new(float, (size_t)options_threads(options) * vectors->count, err);
    return finder.sums && index_holders(&finder, err) &&
           sparse_rows_build(nearest, (SparsePlan){vectors->count, 1, most, write_nearest, &finder},
                             options, err);
}
