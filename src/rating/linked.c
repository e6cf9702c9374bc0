/* The linked method, which scores a pair in stars:
 *
 *     concern  = max(0, the user's votes for it + kappa sway)
 *     interest = (concern + 20 share) / (all the user's concern + 20) - share
 *     tone     = sum over the item's votes of (their tone - the mean tone) / (their count + 3)
 *     weight   = max(0, alpha + beta interest) + gamma stated
 *     score    = mean + user bias + item bias + sum of weight tone + trees(interest, tone, match)
 *
 * with match = max(0, interest) tone, so that the score rises with every tone. An aspect's
 * contribution is its term of the sum plus its SHAP value.
 */
#include "rating/linked.h"

#include "base/memory.h"

enum { INTEREST_PRIOR = 20, TONE_PRIOR = 3 }; /* In votes. */

static double shrunk_tone(const AspectParams *params, double votes, double tone_sum)
{
    return params->used ? (tone_sum - votes * params->stats.tone) / (votes + TONE_PRIOR) : 0;
}

double model_tone(const Model *model, const Profile *item, size_t aspect)
{
    const AspectTotals *totals = profile_totals(item, aspect);
    if (!model_capabilities(model)->has_tones)
        return 0;
    return shrunk_tone(&model->params[aspect], totals->mentions, totals->tone_sum);
}

/* A vote counts for more where the user's rating went the way of its tone. */
static double weighted_mentions_of(const AspectTotals *totals, double kappa)
{
    return MAX(0, totals->mentions + kappa * totals->tone_covariance);
}

void linked_read_interests(const Model *model, const Profile *user, double kappa, float *columns)
{
    if (!user)
        return;
    const AspectTotals *end = user->totals + user->count;
    double total = 0;
    for (const AspectTotals *totals = user->totals; totals < end; totals++)
        total += weighted_mentions_of(totals, kappa);

    const AspectTotals *totals = user->totals;
    for (size_t a = 0; a < model->aspects; a++) {
        double weighted_mentions =
            totals < end && totals->aspect == a ? weighted_mentions_of(totals++, kappa) : 0;
        double excess = weighted_mentions - total * model->params[a].stats.share;
        if (model->params[a].used)
            columns[a * LINKED_WIDTH + INTEREST] = (float)(excess / (total + INTEREST_PRIOR));
    }
}

static void set_tone(float *columns, size_t aspect, double tone)
{
    float *own = columns + aspect * LINKED_WIDTH;
    own[TONE] = (float)tone;
    own[MATCH] = MAX(0, own[INTEREST]) * own[TONE];
}

void linked_read_profiles(const Model *model, const Pair *pair, float *columns)
{
    memset(columns, 0, model_columns(model) * sizeof *columns);
    linked_read_interests(model, pair->user, model->terms.kappa, columns);
    for (size_t t = 0; pair->item && t < pair->item->count; t++) {
        const AspectTotals *totals = &pair->item->totals[t];
        set_tone(columns, totals->aspect,
                 shrunk_tone(&model->params[totals->aspect], totals->mentions, totals->tone_sum));
    }
}

double linked_common_worth(const Model *model, const float *columns)
{
    double sum = 0;
    for (size_t a = 0; a < model->aspects; a++)
        sum += model->params[a].alpha * columns[a * LINKED_WIDTH + TONE];
    return sum;
}

/* Never below 0: nobody likes an item less for being praised. */
static double weight_of(const Model *model, const float *columns, size_t aspect)
{
    double interest = columns[aspect * LINKED_WIDTH + INTEREST];
    double weight = model->params[aspect].alpha + model->terms.beta * interest;
    return MAX(0, weight);
}

bool model_has_interests(const Model *model)
{
    return model->terms.beta > 0;
}

void model_interest_worth(const Model *model, const Profile *user, float *worth)
{
    g_autofree float *columns = g_new(float, model_columns(model));
    linked_read_profiles(model, &(Pair){user}, columns);
    for (size_t a = 0; a < model->aspects; a++)
        worth[a] = (float)(weight_of(model, columns, a) - MAX(0, model->params[a].alpha));
}

static double personal_worth(const Model *model, const float *columns)
{
    double sum = 0;
    for (size_t a = 0; a < model->aspects; a++)
        sum += weight_of(model, columns, a) * columns[a * LINKED_WIDTH + TONE];
    return sum;
}

/* The supposed tone is as sure as the real one, so that supposing the truth changes nothing. */
static void assume(const Model *model, const Pair *pair, const Assumption *assumption,
                   float *columns)
{
    size_t aspect = assumption->aspect;
    if (assumption->kind == ASSUME_TONE) {
        uint32_t real = profile_totals(pair->item, aspect)->mentions;
        double votes = real ? real : TONE_PRIOR;
        set_tone(columns, aspect,
                 shrunk_tone(&model->params[aspect], votes, votes * assumption->tone));
    } else if (assumption->kind == ASSUME_MUTED) {
        set_tone(columns, aspect, 0);
    }
}

static double stated_worth(const Model *model, const Assumption *assumption, const float *columns)
{
    double tone = columns[(size_t)assumption->aspect * LINKED_WIDTH + TONE];
    return assumption->kind == ASSUME_STATED ? model->terms.gamma * tone : 0;
}

typedef struct {
    double user, item; /* The biases. */
    double common;     /* Before any assumption. */
} Biases;

/* Where interest was not shown to matter, the trees do not see it either. The item's bias comes
 * from its real tones, or it would cancel whatever is supposed. */
static Biases read_pair(const Model *model, const Pair *pair, float *columns)
{
    const LinkedParams *terms = &model->terms;
    linked_read_profiles(model, &(Pair){model_has_interests(model) ? pair->user : NULL, pair->item},
                         columns);
    double common = linked_common_worth(model, columns);
    for (size_t i = 0; i < pair->assumption_count; i++)
        assume(model, pair, &pair->assumptions[i], columns);
    return (Biases){bias_of(record_of(pair->user), 0, terms->shrinkage[OWNER_USER]),
                    bias_of(record_of(pair->item), common, terms->shrinkage[OWNER_ITEM]), common};
}

/* The score before the trees. */
static double margin_of(const Model *model, const Pair *pair, Biases biases, const float *columns)
{
    double margin = model->mean + biases.user + biases.item + personal_worth(model, columns);
    for (size_t i = 0; i < pair->assumption_count; i++)
        margin += stated_worth(model, &pair->assumptions[i], columns);
    return margin;
}

static double score_of(const Model *model, const Pair *pair, Biases biases, const float *columns)
{
    double trees = 0;
    forest_predict(model->forest, columns, 1, &trees);
    return margin_of(model, pair, biases, columns) + trees;
}

static Prediction prediction_of(const Model *model, double score)
{
    const Calibration *calibration = &model->terms.calibration;
    Prediction prediction = {score, score, calibration_sentiment(calibration, score)};
    calibration_probabilities(calibration, score, prediction.probabilities);
    return prediction;
}

static void describe(const Model *model, const Pair *pair, double rating, float *columns,
                     TrainingRow *row)
{
    row->margin = (float)margin_of(model, pair, read_pair(model, pair, columns), columns);
    row->label = (float)rating;
    row->weight = 1;
}

/* A training row's margin never saw its rating, so it adds honest evidence to the validation rows'.
 * The trees did see it, and are left out of its score. */
static bool calibrate(Model *model, const Sample *training, const Sample *validation,
                      fire_error **err)
{
    size_t count = validation->count + training->count;
    g_autofree double *trees = try_new(double, validation->count, err);
    g_autofree float *scores = try_new(float, count, err);
    g_autofree float *ratings = try_new(float, count, err);
    if (!trees || !scores || !ratings)
        return false;

    forest_predict(model->forest, validation->columns, validation->count, trees);
    for (size_t r = 0; r < validation->count; r++) {
        scores[r] = (float)(validation->margins[r] + trees[r]);
        ratings[r] = validation->ratings[r];
    }
    memcpy(scores + validation->count, training->margins, training->count * sizeof *scores);
    memcpy(ratings + validation->count, training->ratings, training->count * sizeof *ratings);
    model->terms.calibration = calibration_fit(scores, ratings, count);
    return true;
}

static Residual residual(const Model *model, const Pair *pair, double rating)
{
    g_autofree float *columns = g_new(float, model_columns(model));
    Biases biases = read_pair(model, pair, columns);
    return (Residual){(float)(rating - model->mean - biases.item - biases.common),
                      (float)(rating - model->mean - biases.user)};
}

static void predict(const Model *model, const Pair *pairs, size_t count, Prediction *predictions)
{
    g_autofree float *rows = g_new(float, model_columns(model) * count);
    g_autofree double *trees = g_new(double, count);
    for (size_t p = 0; p < count; p++) {
        float *columns = rows + p * model_columns(model);
        Biases biases = read_pair(model, &pairs[p], columns);
        predictions[p].score = margin_of(model, &pairs[p], biases, columns);
    }
    forest_predict(model->forest, rows, count, trees);
    for (size_t p = 0; p < count; p++)
        predictions[p] = prediction_of(model, predictions[p].score + trees[p]);
}

static void attribute(const Model *model, const Pair *pair, Attribution *attribution)
{
    g_autofree float *columns = g_new(float, model_columns(model));
    g_autofree double *values = g_new(double, model->param_count + 1);
    Biases biases = read_pair(model, pair, columns);
    shap_explain_output(model->shap, columns, 0, values);

    attribution->prediction = prediction_of(model, score_of(model, pair, biases, columns));
    attribution->baseline = model->mean + values[model->param_count];
    attribution->user = biases.user;
    attribution->item = biases.item;
    for (size_t a = 0; a < model->aspects; a++) {
        double tone = columns[a * LINKED_WIDTH + TONE];
        double term = weight_of(model, columns, a) * tone;
        attribution->shares[a] = (Contribution){
            term + values[a], term - model->params[a].alpha * tone, tone, model->params[a].used};
    }
    for (size_t i = 0; i < pair->assumption_count; i++) {
        Contribution *share = &attribution->shares[pair->assumptions[i].aspect];
        double worth = stated_worth(model, &pair->assumptions[i], columns);
        share->contribution += worth;
        share->personal += worth;
    }
}

static double score_without(const Model *model, const Pair *pair, const uint16_t *aspects,
                            size_t count)
{
    g_autofree float *columns = g_new(float, model_columns(model));
    Biases biases = read_pair(model, pair, columns);
    for (size_t i = 0; i < count; i++)
        set_tone(columns, aspects[i], 0);
    return score_of(model, pair, biases, columns);
}

const Method linked_method = {
    .capabilities = {"linked", .has_tones = true, .scores_stars = true, .tunes_cuts = true},
    .column_kinds = {[INTEREST] = "interest", [TONE] = "tone", [MATCH] = "match"},
    .monotone = {[TONE] = 1, [MATCH] = 1},
    .width = LINKED_WIDTH,
    .grouped = true,
    .out_of_fold = true,
    .most_cells = 30000000,
    .boosting = {.rounds = 200,
                 .max_depth = 4,
                 .eta = 0.05,
                 .min_child_weight = 50,
                 .colsample_bytree = 0.5,
                 .lambda = 50},
    .prepare = linked_fit_terms,
    .describe = describe,
    .finish = calibrate,
    .residual = residual,
    .predict = predict,
    .attribute = attribute,
    .score_without = score_without,
};
