#include "aspects/traits.h"

#include "aspects/excerpts/excerpt.h"
#include "aspects/traits/consensus.h"
#include "aspects/traits/kind.h"
#include "aspects/traits/selection.h"
#include "aspects/traits/venue.h"
#include "base/parallel.h"
#include "base/progress.h"
#include "base/row_index.h"

#include <math.h>

enum { LONGEST_NAME = 200, ITEMS_AT_ONCE = 256 };

static int by_key(const void *a, const void *b)
{
    uint64_t left = ((const TraitWeight *)a)->key, right = ((const TraitWeight *)b)->key;
    return (left > right) - (left < right);
}

static int32_t trait_holding(const Traits *traits, const Posting *const *shown, const Posting *part)
{
    for (size_t t = 0; t < traits->count; t++)
        if (posting_contains(shown[t], part))
            return (int32_t)t;
    return -1;
}

static void set_weights(Traits *traits, const GArray *candidates, const Posting *const *shown)
{
    traits->weights = g_new0(TraitWeight, MOST_TRAIT_WEIGHTS);
    float total = 0;
    for (size_t c = 0; c < candidates->len && traits->weight_count < MOST_TRAIT_WEIGHTS; c++) {
        const Candidate *candidate = &g_array_index(candidates, Candidate, c);
        if (candidate->posting->length > 2 || candidate->posting->joined ||
            candidate->surprise <= 0)
            continue;
        traits->weights[traits->weight_count++] = (TraitWeight){
            candidate->key, candidate->surprise, trait_holding(traits, shown, candidate->posting)};
        total += candidate->surprise;
    }
    for (size_t w = 0; w < traits->weight_count; w++)
        traits->weights[w].weight = sqrtf(traits->weights[w].weight / total);
    qsort(traits->weights, traits->weight_count, sizeof(TraitWeight), by_key);
}

static bool are_of_one_item(const Reviews *reviews, const uint32_t *rows, size_t count)
{
    for (size_t r = 1; r < count; r++)
        if (reviews->rows[rows[r]].item != reviews->rows[rows[0]].item)
            return false;
    return count > 0;
}

/* The item's name and brand, for g_free. With no name, its id may be a slug of one. */
static char *name_and_brand(TraitSource source, uint32_t item, bool *has_name)
{
    const char *id = string_table_text(source.reviews->items, item), *brand = NULL;
    const char *name = source.catalog ? catalog_item_name(source.catalog, id) : NULL;
    name = name ? name : source.reviews->item_names->pdata[item];
    *has_name = name != NULL;
    if (source.catalog)
        brand = catalog_value(source.catalog, string_table_find(source.catalog->items, id),
                              catalog_find_attribute(source.catalog, "brand"));
    return g_strdelimit(g_strjoin(" ", name ? name : id, brand, NULL), "-_", ' ');
}

Traits *traits_find(TraitSource source, const uint32_t *rows, size_t count, fire_error **err)
{
    g_autoptr(Occurrences) own = occurrences_new();
    g_autoptr(Words) scratch = words_new();
    OpinionContext opinions = {source.reviews, source.mentions, own, rows, scratch, (double)count};
    for (size_t r = 0; r < count; r++) {
        const Review *review = &source.reviews->rows[rows[r]];
        if (!occurrences_add(own, rows[r], review->text, err))
            return NULL;
        opinions.sum += review->rating;
        opinions.squares += (double)review->rating * review->rating;
    }

    Traits *traits = traits_new();
    traits->reviews = count;
    g_autoptr(GArray) candidates = candidates_find(source.usual, own);
    const Posting *shown[MOST_TRAITS] = {0};
    if (source.mentions) {
        g_autoptr(Words) name = words_new();
        FormContext forms = {source.usual, own, name};
        g_autofree char *text =
            are_of_one_item(source.reviews, rows, count)
                ? name_and_brand(source, source.reviews->rows[rows[0]].item, &forms.has_name)
                : g_strdup("");
        words_read(name, text, strnlen(text, LONGEST_NAME));
        find_kind(forms, &opinions, candidates, traits);
        forms.is_venue = kind_is_venue(traits->full_kind);
        select_traits(forms, &opinions, candidates, traits, shown);
        find_consensus(forms, &opinions, traits);
        if (forms.is_venue)
            describe_venue(forms, &opinions, traits);
        find_excerpts(forms, &opinions, candidates, traits);
    }
    set_weights(traits, candidates, shown);
    return traits;
}

typedef struct {
    TraitSource source;
    uint32_t *rows; /* Item i has rows[first[i]] up to rows[first[i + 1]]. */
    const uint32_t *first;
    Traits **found;
    fire_error *errors[ITEMS_AT_ONCE];
} ItemBatch;

static int latest_first(const void *a, const void *b, void *reviews)
{
    const Review *rows = ((const Reviews *)reviews)->rows;
    const Review *left = &rows[*(const uint32_t *)a], *right = &rows[*(const uint32_t *)b];
    if (left->time != right->time)
        return left->time < right->time ? 1 : -1;
    return (left->id < right->id) - (left->id > right->id);
}

static void find_for_items(void *context, size_t begin, size_t end, int worker G_GNUC_UNUSED)
{
    ItemBatch *batch = context;
    for (size_t i = begin; i < end; i++) {
        uint32_t *rows = batch->rows + batch->first[i];
        size_t count = batch->first[i + 1] - batch->first[i];
        g_sort_array(rows, count, sizeof *rows, latest_first, (void *)batch->source.reviews);
        batch->found[i] =
            traits_find(batch->source, rows, MIN(count, MOST_TRAIT_REVIEWS), &batch->errors[i]);
    }
}

typedef struct {
    const Reviews *reviews;
    const bool *chosen;
} ChosenRows;

static uint32_t item_if_chosen(const void *context, size_t row)
{
    const ChosenRows *rows = context;
    const Review *review = &rows->reviews->rows[row];
    return (rows->chosen ? rows->chosen[row] : review->part != PART_NONE) ? review->item
                                                                          : NO_STRING;
}

GPtrArray *traits_find_all(TraitSource source, const bool *chosen, const fire_options *options,
                           fire_error **err)
{
    size_t items = string_table_count(source.reviews->items);
    g_auto(RowIndex) index = {0};
    if (!row_index_build(&index, source.reviews->count, items, item_if_chosen,
                         &(ChosenRows){source.reviews, chosen}, err))
        return NULL;

    g_autoptr(GPtrArray) all = g_ptr_array_new_full(items, (GDestroyNotify)traits_free);
    g_ptr_array_set_size(all, (int)items);
    for (size_t done = 0; done < items;) {
        size_t count = MIN(items - done, ITEMS_AT_ONCE);
        ItemBatch batch = {source, index.rows, index.first + done, (Traits **)all->pdata + done};
        parallel_for(options_threads(options), count, 1, find_for_items, &batch);
        bool ok = true;
        for (size_t i = 0; i < count; i++)
            ok &= !batch.errors[i] || error_propagate(err, batch.errors[i]);
        done += count;
        if (!ok || !progress_report(options, "finding traits", done, items, err))
            return NULL;
    }
    return g_steal_pointer(&all);
}

GArray *traits_match(const char *text, const uint64_t *keys, size_t count)
{
    GArray *matches = g_array_new(false, false, sizeof(TraitMatch));
    g_autoptr(KeyphraseReader) reader = keyphrase_reader_new();
    size_t found = 0;
    const Keyphrase *phrases = keyphrases_read(reader, text, &found);
    for (size_t p = 0; p < found; p++)
        for (uint32_t k = 0; k < count; k++)
            if (phrases[p].key == keys[k]) {
                TraitMatch match = {k, phrases[p].passage.start, phrases[p].passage.end};
                g_array_append_val(matches, match);
            }
    return matches;
}

uint64_t trait_key(const char *phrase)
{
    return keyphrase_key(phrase);
}
