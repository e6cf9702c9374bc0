#include "evaluate/measures/item_sentences.h"

#include "base/memory.h"
#include "base/random.h"
#include "evaluate/report/report.h"
#include "metrics/diversity.h"
#include "metrics/specificity.h"
#include "write/grammar.h"
#include "write/point.h"

#include <math.h>

enum { MOST_ITEMS = 500, FEWEST_ITEMS = 10, FEWEST_REVIEWS = 5 };
static const double HELD_OUT = 0.3, WELL_RATED = 4;

/* A sample of items, with their reviews split anew: PART_TRAIN to write from, PART_TEST to score
 * by. */
typedef struct {
    const EvalData *data;
    Reviews reviews; /* Owns only its rows. */
    Corpus corpus;
    RowIndex rows;
    GArray *items;
} ItemSample;

static void item_sample_clear(ItemSample *sample)
{
    g_free(sample->reviews.rows);
    row_index_clear(&sample->rows);
    g_array_unref(sample->items);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ItemSample, item_sample_clear)

static uint32_t *sampled_rows(const ItemSample *sample, size_t number, size_t *count)
{
    uint32_t item = g_array_index(sample->items, uint32_t, number);
    *count = sample->rows.first[item + 1] - sample->rows.first[item];
    return sample->rows.rows + sample->rows.first[item];
}

static size_t held_out_of(size_t count)
{
    return (size_t)lround(HELD_OUT * (double)count);
}

static bool draw_sample(ItemSample *sample, fire_error **err)
{
    const Reviews *reviews = sample->data->reviews;
    Review *rows = sample->reviews.rows = try_new(Review, reviews->count, err);
    if (!rows || !rows_by_owner(&sample->rows,
                                (OwnerRows){reviews, OWNER_ITEM, ~(1U << PART_NONE), FOLDS}, err))
        return false;
    for (size_t r = 0; r < reviews->count; r++) {
        rows[r] = reviews->rows[r];
        rows[r].part = PART_NONE;
    }

    Random random = {1};
    for (uint32_t item = 0; item < string_table_count(reviews->items); item++)
        if (sample->rows.first[item + 1] - sample->rows.first[item] >= FEWEST_REVIEWS)
            g_array_append_val(sample->items, item);
    random_shuffle(&random, (uint32_t *)sample->items->data, sample->items->len);
    g_array_set_size(sample->items, MIN(sample->items->len, MOST_ITEMS));
    for (size_t number = 0, count; number < sample->items->len; number++) {
        uint32_t *own = sampled_rows(sample, number, &count);
        random_shuffle(&random, own, count);
        for (size_t r = 0; r < count; r++)
            rows[own[r]].part = r < held_out_of(count) ? PART_TEST : PART_TRAIN;
    }
    return true;
}

static ItemWords *held_out_words(const ItemSample *sample)
{
    ItemWords *words = item_words_new(sample->items->len);
    for (size_t number = 0, count; number < sample->items->len; number++) {
        const uint32_t *own = sampled_rows(sample, number, &count);
        for (size_t r = 0; r < held_out_of(count); r++)
            item_words_add(words, (uint32_t)number, sample->reviews.rows[own[r]].text);
    }
    return words;
}

static double score_unnamed(const ItemWords *words, size_t number, const PairQuery *query,
                            const char *text)
{
    g_autofree char *unnamed =
        mask_sentence(text, (const char *[]){query->item_name, query->item}, 2);
    return specificity_of(words, (uint32_t)number, unnamed);
}

/* The rows are shuffled, so the last is a random one of those that sentences are written from. */
static char *random_sentence(const ItemSample *sample, size_t number)
{
    size_t count;
    const uint32_t *own = sampled_rows(sample, number, &count);
    g_auto(GStrv) sentences =
        g_regex_split_simple("(?<=[.!?])\\s+|\\n", sample->reviews.rows[own[count - 1]].text, 0, 0);
    size_t found = g_strv_length(sentences);
    return g_strdup(found ? sentences[random_below(&(Random){number}, found)] : "");
}

static int by_words(const void *a, const void *b)
{
    return (int)count_words(*(char *const *)a) - (int)count_words(*(char *const *)b);
}

static void report_wording(json_t *report, GPtrArray *texts)
{
    g_ptr_array_sort(texts, by_words);
    report_set(report, "fire", "usr_items",
               unique_sentence_ratio((const char **)texts->pdata, texts->len));
    report_set(report, "fire", "median_words", (double)count_words(texts->pdata[texts->len / 2]));
    report_set(report, "fire", "most_words", (double)count_words(texts->pdata[texts->len - 1]));
}

static bool measure_sentences(json_t *report, const ItemSample *sample,
                              const CorpusExplainer *explainer, fire_error **err)
{
    g_autoptr(ItemWords) words = held_out_words(sample);
    g_autoptr(GPtrArray) texts = g_ptr_array_new_with_free_func(g_free);
    double ours = 0, real = 0;
    for (size_t number = 0; number < sample->items->len; number++) {
        PairQuery query = corpus_explainer_question(explainer, NO_STRING,
                                                    g_array_index(sample->items, uint32_t, number));
        g_autoptr(Explanation) explanation = explain_pair(&explainer->explainer, &query, err);
        if (!explanation)
            return false;
        grammar_write(explanation);
        g_autofree char *quoted = random_sentence(sample, number);
        ours += score_unnamed(words, number, &query, explanation->text);
        real += score_unnamed(words, number, &query, quoted);
        g_ptr_array_add(texts, g_strdup(explanation->text));
    }
    report_set(report, "fire", "specificity", ours / texts->len);
    report_set(report, "random_sentence", "specificity", real / texts->len);
    report_wording(report, texts);
    return true;
}

static bool measure_captions(json_t *report, const ItemSample *sample, fire_error **err)
{
    const CorpusExplainer *explainer = sample->data->corpus_explainer;
    double well_rated = 0, captioned = 0;
    for (size_t number = 0; number < sample->items->len; number++) {
        PairQuery query = corpus_explainer_question(explainer, NO_STRING,
                                                    g_array_index(sample->items, uint32_t, number));
        const Profile *item = query.pair.item;
        g_autofree char *caption = NULL;
        if (!item || item->rating_sum < WELL_RATED * item->reviews)
            continue;
        if (!grammar_caption(&explainer->explainer, &query, &caption, err))
            return false;
        well_rated++;
        captioned += caption != NULL;
    }
    report_set(report, "fire", "captioned", captioned / well_rated);
    return true;
}

bool item_sentences_measure(json_t *report, const EvalData *data, fire_error **err)
{
    g_auto(ItemSample) sample = {data, *data->reviews, data->snapshot->corpus,
                                 .items = g_array_new(false, false, sizeof(uint32_t))};
    sample.corpus.reviews = &sample.reviews;
    if (!draw_sample(&sample, err))
        return false;
    if (sample.items->len < FEWEST_ITEMS) {
        report_missing(report, "specificity", "it needs ten items with five reviews each");
        return true;
    }
    report_count(report, "samples", "items", sample.items->len);
    g_autoptr(CorpusExplainer) explainer =
        corpus_explainer_new(&sample.corpus, data->aspects, data->model, TRAINING_ROWS,
                             options_threads(data->options), err);
    return explainer &&
           corpus_explainer_find_traits(explainer, data->snapshot->keyphrase_counts, NULL,
                                        data->options, err) &&
           measure_sentences(report, &sample, explainer, err) &&
           measure_captions(report, &sample, err);
}
