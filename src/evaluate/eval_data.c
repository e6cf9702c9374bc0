#include "evaluate/eval_data.h"

#include "base/memory.h"
#include "base/random.h"

static bool list_tests(EvalData *data, fire_error **err)
{
    const Reviews *reviews = data->reviews;
    size_t count = reviews_count_part(reviews, PART_TEST);
    if (count == 0)
        return fail(err, FIRE_BAD_INPUT, "the project has no test rows to evaluate on");
    data->tests = try_new(uint32_t, count, err);
    if (!data->tests)
        return false;

    for (size_t r = 0; r < reviews->count; r++)
        if (reviews->rows[r].part == PART_TEST)
            data->tests[data->test_count++] = (uint32_t)r;
    random_shuffle(&(Random){1}, data->tests, count);
    data->sample_size = MIN(count, (size_t)options_integer(data->options, OPT_SAMPLE));
    return true;
}

static double training_mean(const Reviews *reviews)
{
    double sum = 0;
    for (size_t r = 0; r < reviews->count; r++)
        sum += reviews->rows[r].part == PART_TRAIN ? reviews->rows[r].rating : 0;
    return sum / (double)MAX(1, reviews_count_part(reviews, PART_TRAIN));
}

EvalData *eval_data_new(Snapshot *snapshot, fire_error **err)
{
    const fire_options *options = snapshot->options;
    g_autoptr(EvalData) data = g_new(EvalData, 1);
    *data = (EvalData){
        .snapshot = snapshot,
        .encoder = snapshot_encoder(snapshot, err),
        .options = snapshot->options,
        .reviews = snapshot->corpus.reviews,
        .mentions = snapshot->corpus.mentions,
        .aspects = snapshot->aspects,
        .model = snapshot->model,
        .mean_rating = training_mean(snapshot->corpus.reviews),
    };
    if (!data->encoder || !list_tests(data, err))
        return NULL;
    for (Owner owner = 0; owner < OWNERS; owner++)
        if (!rows_by_owner(&data->training[owner],
                           (OwnerRows){data->reviews, owner, 1U << PART_TRAIN, FOLDS}, err))
            return NULL;
    data->corpus_explainer = corpus_explainer_new(&snapshot->corpus, data->aspects, data->model,
                                                  TRAINING_ROWS, options_threads(options), err);
    bool ok = data->corpus_explainer &&
              corpus_explainer_find_traits(data->corpus_explainer, snapshot->keyphrase_counts, NULL,
                                           options, err);
    return ok ? g_steal_pointer(&data) : NULL;
}

void eval_data_free(EvalData *data)
{
    if (!data)
        return;
    for (Owner owner = 0; owner < OWNERS; owner++)
        row_index_clear(&data->training[owner]);
    g_free(data->tests);
    corpus_explainer_free(data->corpus_explainer);
    snapshot_free(data->snapshot);
    g_free(data);
}

PairQuery eval_data_question(const CorpusExplainer *corpus_explainer, const Review *review)
{
    return corpus_explainer_question(corpus_explainer, review->user, review->item);
}

const Mention *eval_data_mentions(const EvalData *data, size_t row, size_t *count)
{
    const size_t *first = data->mentions->first;
    *count = first[row + 1] - first[row];
    return *count ? data->mentions->rows + first[row] : NULL;
}
