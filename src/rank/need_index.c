#include "rank/need_index.h"

#include "base/hash_index.h"
#include "base/memory.h"
#include "rank/text_phrases.h"
#include "rank/top_items.h"

enum { MOST_WORDS = 240, MOST_MEANINGS = 2000, MOST_SAMPLED_ITEMS = 5000 };

/* A name says what an item is, and the rest of its text may only mention a thing. */
static const float SURE = 1, LIKELY = 0.7f, IN_A_FAULT = 0.3f;

/* Rows */

typedef struct {
    Cell *cells;
    size_t count;
} WordRow;

/* A fault outweighs all else. */
static void add_word(WordRow *row, uint64_t key, size_t where, float strength)
{
    Cell *entry = row->cells, *end = row->cells + row->count * (WORD_WIDTH + 1);
    while (entry < end && entry->column != short_key(key))
        entry += WORD_WIDTH + 1;
    if (entry == end) {
        if (row->count == MOST_WORDS)
            return;
        row->count++;
        memset(entry, 0, (WORD_WIDTH + 1) * sizeof *entry);
        entry->column = short_key(key);
    }
    if (strength < 0 || entry[where].value >= 0)
        entry[where].value = strength < 0 ? strength : MAX(entry[where].value, strength);
}

static void add_text(WordRow *row, const char *text, size_t where, float later_lines)
{
    g_autoptr(GArray) phrases = text_phrases(text);
    size_t first_line = text ? strcspn(text, "\n") : 0;
    for (size_t p = 0; p < phrases->len; p++) {
        const Keyphrase *phrase = &g_array_index(phrases, Keyphrase, p);
        add_word(row, phrase->key, where, phrase->passage.end <= first_line ? SURE : later_lines);
    }
}

static void add_traits(WordRow *row, const Traits *traits)
{
    add_text(row, traits->kind, WORD_IN_REVIEWS, SURE);
    for (size_t t = 0; t < traits->count; t++)
        add_word(row, traits->rows[t].key, WORD_IN_REVIEWS,
                 traits->rows[t].tone == TRAIT_FAULT ? -SURE : SURE);
    for (size_t w = 0; w < traits->weight_count; w++) {
        TraitWeight weight = traits->weights[w];
        bool in_fault = weight.trait >= 0 && traits->rows[weight.trait].tone == TRAIT_FAULT;
        add_word(row, weight.key, WORD_IN_REVIEWS,
                 in_fault ? IN_A_FAULT : MIN(0.2f + 2 * weight.weight, SURE));
    }
}

static size_t write_fitted(void *context, size_t item, Cell *cells, int worker G_GNUC_UNUSED)
{
    const SignalInput *input = context;
    WordRow row = {cells};
    if (input->traits[item])
        add_traits(&row, input->traits[item]);
    add_text(&row, input->items[item].text, WORD_IN_TEXT, LIKELY);
    return row.count;
}

static size_t write_added(void *texts, size_t item, Cell *cells, int worker G_GNUC_UNUSED)
{
    WordRow row = {cells};
    add_text(&row, ((const char *const *)texts)[item], WORD_IN_TEXT, LIKELY);
    return row.count;
}

/* Meanings */

typedef struct {
    uint32_t items;
    const char *text;
} Wording;

typedef struct {
    HashIndex *wordings; /* By short key. */
    GStringChunk *texts;
} Vocabulary;

static void count_wording(Vocabulary *vocabulary, uint64_t key, const char *text)
{
    Wording *wording = hash_index_enter(vocabulary->wordings, short_key(key));
    if (!wording->items++)
        wording->text = g_string_chunk_insert(vocabulary->texts, text);
}

static void count_wordings(Vocabulary *vocabulary, const Traits *traits, const char *text)
{
    for (size_t t = 0; traits && t < traits->count; t++)
        if (traits->rows[t].tone != TRAIT_FAULT)
            count_wording(vocabulary, traits->rows[t].key, traits->rows[t].text);
    if (traits && traits->kind)
        count_wording(vocabulary, trait_key(traits->kind), traits->kind);

    g_autoptr(GArray) phrases = text_phrases(text);
    for (size_t p = 0; p < phrases->len; p++) {
        const Keyphrase *phrase = &g_array_index(phrases, Keyphrase, p);
        g_autofree char *words = phrase_words(phrase, text);
        if (!phrase->noun_bytes)
            count_wording(vocabulary, phrase->key, words);
    }
}

static void quantise(const float *vector, size_t width, int8_t *meaning)
{
    float largest = 1e-9f;
    for (size_t d = 0; d < width; d++)
        largest = fmaxf(largest, fabsf(vector[d]));
    for (size_t d = 0; d < width; d++)
        meaning[d] = (int8_t)lrintf(vector[d] * INT8_MAX / largest);
}

static bool save_meanings(const HashIndex *wordings, Encoder *encoder, GByteArray *saved,
                          fire_error **err)
{
    g_autofree ScoredItem *rows = g_new(ScoredItem, MOST_MEANINGS);
    TopItems commonest = {rows, MOST_MEANINGS};
    for (uint32_t w = 0; w < hash_index_count(wordings); w++)
        top_items_offer(&commonest, w, ((const Wording *)hash_index_row(wordings, w))->items);
    size_t count = commonest.count, width = 0;
    g_autofree uint32_t *keys = g_new(uint32_t, count);
    g_autofree const char **texts = g_new(const char *, count);
    for (size_t k = 0; k < count; k++) {
        keys[k] = (uint32_t)hash_index_key(wordings, rows[k].item);
        texts[k] = ((const Wording *)hash_index_row(wordings, rows[k].item))->text;
    }

    g_autofree float *vectors = count ? encoder_embed(encoder, texts, count, &width, err) : NULL;
    if (count && !vectors)
        return false;
    g_autofree int8_t *meanings = g_new(int8_t, count *width);
    for (size_t k = 0; k < count; k++)
        quantise(vectors + k * width, width, meanings + k * width);
    blocks_append(saved, keys, count * sizeof *keys);
    blocks_append(saved, meanings, count * width);
    return true;
}

float need_index_similarity(const NeedIndex *words, size_t key, const float *vector)
{
    const int8_t *meaning = words->meanings + key * words->width;
    float product = 0, squares = 1e-9f;
    for (size_t d = 0; d < words->width; d++) {
        product += vector[d] * (float)meaning[d];
        squares += (float)(meaning[d] * meaning[d]);
    }
    return product / sqrtf(squares);
}

/* Saving and loading */

bool need_index_fit(const SignalInput *input, GByteArray *saved, fire_error **err)
{
    g_auto(SparseRows) rows = {0};
    SparsePlan plan = {input->item_count, WORD_WIDTH, MOST_WORDS, write_fitted, (void *)input};
    if (!sparse_rows_build(&rows, plan, input->options, err))
        return false;
    sparse_rows_save(&rows, saved);

    g_autoptr(HashIndex) wordings = hash_index_new(sizeof(Wording));
    g_autoptr(GStringChunk) texts = g_string_chunk_new(4096);
    for (size_t i = 0; i < input->item_count; i += input->item_count / MOST_SAMPLED_ITEMS + 1)
        count_wordings(&(Vocabulary){wordings, texts}, input->traits[i], input->items[i].text);
    return save_meanings(wordings, input->encoder, saved, err);
}

static bool load_meanings(NeedIndex *words, BlockReader *saved, fire_error **err)
{
    size_t size = 0;
    words->keys = blocks_next(saved, sizeof *words->keys, &words->key_count, err);
    words->meanings = words->keys ? blocks_next(saved, 1, &size, err) : NULL;
    words->width = size / MAX(words->key_count, 1);
    return words->meanings != NULL;
}

NeedIndex *need_index_load(BlockReader *saved, const RankedItems *items,
                           const char *const *new_texts, fire_error **err)
{
    g_autoptr(NeedIndex) words = g_new(NeedIndex, 1);
    *words = (NeedIndex){{items->fitted, WORD_WIDTH}, .changed = try_new(bool, items->count, err)};
    if (!words->changed || !sparse_rows_load(&words->fitted, ANY_COLUMN, MOST_WORDS, saved, err) ||
        !load_meanings(words, saved, err))
        return NULL;

    bool any = false;
    for (size_t i = 0; i < items->count; i++)
        any |= words->changed[i] = new_texts[i] != NULL;
    SparsePlan added = {items->count, WORD_WIDTH, MOST_WORDS, write_added, (void *)new_texts};
    return !any || sparse_rows_build(&words->added, added, NULL, err) ? g_steal_pointer(&words)
                                                                      : NULL;
}

void need_index_free(NeedIndex *words)
{
    if (!words)
        return;
    sparse_rows_clear(&words->added);
    g_free(words->changed);
    g_free(words);
}
