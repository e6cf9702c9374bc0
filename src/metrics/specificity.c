#include "metrics/specificity.h"

#include "base/hash_index.h"
#include "base/random.h"

#include <math.h>

enum { RIVALS = 9, PRIOR_WORDS = 500 };

typedef struct {
    uint32_t item, count;
} ItemCount;

typedef struct {
    double total;
    GArray *items; /* Of ItemCount. */
} WordCounts;

struct ItemWords {
    HashIndex *counts; /* From a word's hash to its WordCounts. */
    double *lengths, total;
    size_t items;
};

ItemWords *item_words_new(size_t items)
{
    ItemWords *words = g_new(ItemWords, 1);
    *words = (ItemWords){hash_index_new(sizeof(WordCounts)), g_new0(double, items), 0, items};
    return words;
}

void item_words_free(ItemWords *words)
{
    if (!words)
        return;
    for (uint32_t w = 0; w < hash_index_count(words->counts); w++)
        g_array_unref(((WordCounts *)hash_index_row(words->counts, w))->items);
    hash_index_free(words->counts);
    g_free(words->lengths);
    g_free(words);
}

void item_words_add(ItemWords *words, uint32_t item, const char *text)
{
    g_auto(GStrv) tokens = g_str_tokenize_and_fold(text, NULL, NULL);
    for (char **token = tokens; *token; token++) {
        WordCounts *counts = hash_index_enter(words->counts, hash_text(0, *token));
        if (!counts->items)
            counts->items = g_array_new(false, false, sizeof(ItemCount));
        GArray *items = counts->items;
        if (items->len == 0 || g_array_index(items, ItemCount, items->len - 1).item != item)
            g_array_append_vals(items, &(ItemCount){item}, 1);
        g_array_index(items, ItemCount, items->len - 1).count++;
        counts->total++;
        words->lengths[item]++;
        words->total++;
    }
}

/* Each item's log likelihood, less a term that all share. A word that no review has says nothing.
 */
static double *score_items(const ItemWords *words, const char *sentence)
{
    double *scores = g_new0(double, words->items), known = 0;
    g_auto(GStrv) tokens = g_str_tokenize_and_fold(sentence, NULL, NULL);
    for (char **token = tokens; *token; token++) {
        const WordCounts *counts = hash_index_find(words->counts, hash_text(0, *token));
        known += counts != NULL;
        for (size_t i = 0; counts && i < counts->items->len; i++) {
            ItemCount own = g_array_index(counts->items, ItemCount, i);
            scores[own.item] += log1p(own.count * words->total / (PRIOR_WORDS * counts->total));
        }
    }
    for (size_t item = 0; item < words->items; item++)
        scores[item] -= known * log(words->lengths[item] + PRIOR_WORDS);
    return scores;
}

double specificity_of(const ItemWords *words, uint32_t item, const char *sentence)
{
    g_autofree double *scores = score_items(words, sentence);
    double below = 0, level = 0, others = (double)words->items - 1;
    for (size_t other = 0; other < words->items; other++) {
        below += scores[other] < scores[item];
        level += scores[other] == scores[item] && other != item;
    }
    if (level == 0)
        return pow(below / others, RIVALS);
    /* Ties fall at random: the mean of that power as the share beaten runs through the tied ones.
     */
    double low = below / others, high = (below + level) / others;
    return (pow(high, RIVALS + 1) - pow(low, RIVALS + 1)) / ((RIVALS + 1) * (high - low));
}
