/* The paper's method. Each need cluster has two columns from the user's reviews, and each feature
 * cluster two from the item's: how many mention it, and the sum of their ratings. Trees classify
 * the sentiment, and the five columns with the largest SHAP values for that class give the reasons.
 */
#include "rating/method.h"

#include <math.h>

enum { MENTIONS, RATING_SUM, WIDTH, TOP_COLUMNS = 5 };

static void read_side(const Model *model, const Profile *profile, float *columns)
{
    for (size_t t = 0; profile && t < profile->count; t++) {
        const AspectTotals *totals = &profile->totals[t];
        if (!model->params[totals->aspect].used)
            continue;
        columns[totals->aspect * WIDTH + MENTIONS] = (float)totals->mentions;
        columns[totals->aspect * WIDTH + RATING_SUM] = totals->rating_sum;
    }
}

/* A stated need counts as one more review that mentions it. No column holds a tone. */
static void assume(const Model *model, const Pair *pair, const Assumption *assumption, float *row)
{
    float *columns = row + (size_t)assumption->aspect * WIDTH;
    if (assumption->kind == ASSUME_MUTED) {
        columns[MENTIONS] = columns[RATING_SUM] = 0;
    } else if (assumption->kind == ASSUME_STATED) {
        const Profile *user = pair->user;
        columns[MENTIONS] += 1;
        columns[RATING_SUM] +=
            (float)(user && user->reviews ? user->rating_sum / user->reviews : model->mean);
    }
}

static void read_pair(const Model *model, const Pair *pair, float *columns)
{
    memset(columns, 0, model_columns(model) * sizeof *columns);
    read_side(model, pair->user, columns);
    read_side(model, pair->item, columns);
    for (size_t i = 0; i < pair->assumption_count; i++)
        assume(model, pair, &pair->assumptions[i], columns);
}

static void learn_classes(Classes *classes, const Reviews *reviews, bool balanced)
{
    double rows[SENTIMENTS] = {0};
    double stars[SENTIMENTS] = {0};
    for (const Review *review = reviews->rows; review < reviews->rows + reviews->count; review++)
        if (review->part == PART_TRAIN) {
            rows[sentiment_of(review->rating)]++;
            stars[sentiment_of(review->rating)] += review->rating;
        }
    double total = rows[NEGATIVE] + rows[NEUTRAL] + rows[POSITIVE];
    for (int s = 0; s < SENTIMENTS; s++) {
        classes->weight[s] = balanced && rows[s] ? total / (SENTIMENTS * rows[s]) : 1;
        classes->stars[s] = rows[s] ? stars[s] / rows[s] : 1.5 + 1.5 * s;
    }
}

static bool prepare(Model *model, const Corpus *corpus, const fire_options *options,
                    fire_error **err)
{
    (void)err;
    memset(corpus->residuals, 0, corpus->reviews->count * sizeof(Residual));
    learn_classes(&model->classes, corpus->reviews,
                  options_is(options, OPT_CLASS_WEIGHTS, "balanced"));
    return true;
}

static void describe(const Model *model, const Pair *pair, double rating, float *columns,
                     TrainingRow *row)
{
    read_pair(model, pair, columns);
    row->label = (float)sentiment_of(rating);
    row->weight = (float)model->classes.weight[sentiment_of(rating)];
}

static bool finish(Model *model, const Sample *training, const Sample *validation, fire_error **err)
{
    (void)validation, (void)err;
    const float *cell = training->columns;
    for (size_t r = 0; r < training->count; r++)
        for (size_t c = 0; c < model_columns(model); c++)
            model->params[c / WIDTH].usual[c % WIDTH] += *cell++ / (double)training->count;
    return true;
}

static Residual residual(const Model *model, const Pair *pair, double rating)
{
    (void)model, (void)pair, (void)rating;
    return (Residual){0};
}

static Prediction softmax(const Model *model, const double margins[SENTIMENTS])
{
    Prediction prediction = {0};
    for (Sentiment s = 0; s < SENTIMENTS; s++)
        if (margins[s] >= margins[prediction.sentiment])
            prediction.sentiment = s;
    prediction.score = margins[prediction.sentiment];

    double total = 0;
    for (int s = 0; s < SENTIMENTS; s++)
        total += prediction.probabilities[s] = exp(margins[s] - prediction.score);
    for (int s = 0; s < SENTIMENTS; s++) {
        prediction.probabilities[s] /= total;
        prediction.stars += prediction.probabilities[s] * model->classes.stars[s];
    }
    return prediction;
}

static void predict(const Model *model, const Pair *pairs, size_t count, Prediction *predictions)
{
    g_autofree float *rows = g_new(float, model_columns(model) * count);
    g_autofree double *margins = g_new(double, SENTIMENTS *count);
    for (size_t p = 0; p < count; p++)
        read_pair(model, &pairs[p], rows + p * model_columns(model));
    forest_predict(model->forest, rows, count, margins);
    for (size_t p = 0; p < count; p++)
        predictions[p] = softmax(model, margins + p * SENTIMENTS);
}

static Prediction predict_row(const Model *model, const Pair *pair, float *columns)
{
    double margins[SENTIMENTS];
    read_pair(model, pair, columns);
    forest_predict(model->forest, columns, 1, margins);
    return softmax(model, margins);
}

/* Uses up `values`. */
static void mark_top_columns(double *values, size_t count, Contribution *shares)
{
    for (int rank = 0; rank < TOP_COLUMNS; rank++) {
        size_t top = 0;
        for (size_t c = 1; c < count; c++)
            if (fabs(values[c]) > fabs(values[top]))
                top = c;
        shares[top / WIDTH].eligible |= values[top] != 0;
        values[top] = 0;
    }
}

static void attribute(const Model *model, const Pair *pair, Attribution *attribution)
{
    size_t count = model_columns(model);
    g_autofree float *columns = g_new(float, count);
    g_autofree double *values = g_new(double, count + 1);
    attribution->prediction = predict_row(model, pair, columns);
    shap_explain_output(model->shap, columns, attribution->prediction.sentiment, values);

    attribution->baseline = values[count];
    for (size_t c = 0; c < count; c++)
        attribution->shares[c / WIDTH].contribution += values[c];
    mark_top_columns(values, count, attribution->shares);
}

static double score_without(const Model *model, const Pair *pair, const uint16_t *aspects,
                            size_t count)
{
    g_autofree float *columns = g_new(float, model_columns(model));
    Sentiment given = predict_row(model, pair, columns).sentiment;
    for (size_t i = 0; i < count; i++)
        for (size_t c = 0; c < WIDTH; c++)
            columns[(size_t)aspects[i] * WIDTH + c] = (float)model->params[aspects[i]].usual[c];

    double margins[SENTIMENTS];
    forest_predict(model->forest, columns, 1, margins);
    return margins[given];
}

const Method paper_method = {
    .capabilities = {"paper"},
    .column_kinds = {"mentions", "ratings"},
    .width = WIDTH,
    .most_cells = SIZE_MAX,
    .boosting = {.classes = SENTIMENTS,
                 .rounds = 300,
                 .max_depth = 10,
                 .eta = 0.15,
                 .min_child_weight = 10,
                 .colsample_bytree = 0.7,
                 .gamma = 0.7,
                 .lambda = 1},
    .prepare = prepare,
    .describe = describe,
    .finish = finish,
    .residual = residual,
    .predict = predict,
    .attribute = attribute,
    .score_without = score_without,
};
