#include "evaluate/baselines/predictions.h"

#include "base/memory.h"
#include "base/parallel.h"
#include "rating/calibration.h"

enum { BATCH = 256 };

typedef struct {
    const EvalData *data;
    const CorpusExplainer *corpus_explainer;
    Prediction *predictions;
} PredictionJob;

static void predict_batch(void *context, size_t begin, size_t end, int worker G_GNUC_UNUSED)
{
    const PredictionJob *work = context;
    Pair pairs[BATCH];
    for (size_t t = begin; t < end; t++)
        pairs[t - begin] =
            eval_data_question(work->corpus_explainer, eval_data_test(work->data, t)).pair;
    model_predict(work->corpus_explainer->explainer.model, pairs, end - begin,
                  work->predictions + begin);
}

Prediction *predict_by_model(const EvalData *data, const CorpusExplainer *corpus_explainer,
                             fire_error **err)
{
    PredictionJob work = {data, corpus_explainer, try_new(Prediction, data->test_count, err)};
    if (work.predictions)
        parallel_for(options_threads(data->options), data->test_count, BATCH, predict_batch, &work);
    return work.predictions;
}

Prediction *predict_majority(const EvalData *data, fire_error **err)
{
    const Reviews *reviews = data->reviews;
    Prediction usual = {.stars = data->mean_rating};
    double rows = (double)reviews_count_part(reviews, PART_TRAIN);
    for (size_t r = 0; r < reviews->count; r++)
        if (reviews->rows[r].part == PART_TRAIN)
            usual.probabilities[sentiment_of(reviews->rows[r].rating)] += 1 / rows;
    for (Sentiment other = 0; other < SENTIMENTS; other++)
        if (usual.probabilities[other] > usual.probabilities[usual.sentiment])
            usual.sentiment = other;

    Prediction *predictions = try_new(Prediction, data->test_count, err);
    for (size_t t = 0; predictions && t < data->test_count; t++)
        predictions[t] = usual;
    return predictions;
}

static bool calibrate(const Reviews *reviews, const Factors *factors, Rater *rate,
                      Calibration *calibration, fire_error **err)
{
    size_t room = reviews_count_part(reviews, PART_VALIDATION), count = 0;
    g_autofree float *scores = try_new(float, room, err);
    g_autofree float *ratings = try_new(float, room, err);
    if (!scores || !ratings)
        return false;
    for (const Review *review = reviews->rows; review < reviews->rows + reviews->count; review++)
        if (review->part == PART_VALIDATION) {
            scores[count] = (float)rate(factors, review->user, review->item);
            ratings[count++] = review->rating;
        }
    *calibration = calibration_fit(scores, ratings, count);
    return true;
}

Prediction *predict_by_rater(const EvalData *data, const Factors *factors, Rater *rate,
                             fire_error **err)
{
    Calibration calibration;
    if (!calibrate(data->reviews, factors, rate, &calibration, err))
        return NULL;

    Prediction *predictions = try_new(Prediction, data->test_count, err);
    for (size_t t = 0; predictions && t < data->test_count; t++) {
        const Review *review = eval_data_test(data, t);
        double stars = rate(factors, review->user, review->item);
        predictions[t] = (Prediction){stars, stars, calibration_sentiment(&calibration, stars)};
        calibration_probabilities(&calibration, stars, predictions[t].probabilities);
    }
    return predictions;
}
