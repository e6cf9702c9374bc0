#include "evaluate/measures/refits.h"

#include "aspects/clustering.h"
#include "base/memory.h"
#include "base/random.h"
#include "evaluate/baselines/predictions.h"
#include "evaluate/explanations.h"
#include "evaluate/measures/accuracy.h"
#include "evaluate/report/report.h"

enum { TOP_REASONS = 3 };

/* The study's corpus, with mentions and residuals that can be changed. */
typedef struct {
    Mentions mentions; /* Owns its rows, and borrows the rest. */
    Corpus corpus;
    fire_options *options;
    const fire_options *outer;
    const char *stage;
    Model *model;
    CorpusExplainer *corpus_explainer;
} Refit;

static void refit_clear(Refit *refit)
{
    corpus_explainer_free(refit->corpus_explainer);
    model_free(refit->model);
    fire_options_free(refit->options);
    g_free(refit->corpus.residuals);
    g_free(refit->mentions.rows);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Refit, refit_clear)

/* Its warnings would read as if they were about the real model. */
static bool show_refit(void *data, const char *stage, size_t done, size_t total,
                       const char *note G_GNUC_UNUSED)
{
    const Refit *refit = data;
    return !stage || options_notify(refit->outer, refit->stage, done, total, stage);
}

static bool refit_start(Refit *refit, const EvalData *data, const char *stage, fire_error **err)
{
    *refit = (Refit){*data->mentions, .options = options_copy(data->options),
                     .outer = data->options, .stage = stage};
    fire_options_set_progress(refit->options, show_refit, refit);
    refit->mentions.rows = try_new(Mention, data->mentions->count, err);
    refit->corpus =
        (Corpus){data->reviews, &refit->mentions, try_new(Residual, data->reviews->count, err)};
    for (size_t m = 0; refit->mentions.rows && m < data->mentions->count; m++)
        refit->mentions.rows[m] = data->mentions->rows[m];
    return refit->mentions.rows && refit->corpus.residuals;
}

static bool refit_train(Refit *refit, const Aspects *aspects, fire_error **err)
{
    refit->model = model_train(&refit->corpus, aspects, NULL, refit->options, NULL, err);
    if (refit->model)
        refit->corpus_explainer =
            corpus_explainer_new(&refit->corpus, aspects, refit->model, TRAINING_ROWS,
                                 options_threads(refit->options), err);
    return refit->corpus_explainer != NULL;
}

/* The placebo */

/* Within one part, so that nothing of a held-out row reaches training. Tones stay where they were:
 * the placebo still knows how well each item is spoken of. */
static bool shuffle_aspects(Mentions *mentions, const Reviews *reviews, Part part, fire_error **err)
{
    g_autofree Mention **drawn = try_new(Mention *, mentions->count, err);
    Random random = {part};
    size_t count = 0;
    for (size_t r = 0; drawn && r < reviews->count; r++)
        for (size_t m = mentions->first[r]; m < mentions->first[r + 1]; m++) {
            Mention *mention = &mentions->rows[m], was = *mention;
            if (reviews->rows[r].part != part ||
                (was.user_aspect == NO_ASPECT && was.item_aspect == NO_ASPECT))
                continue;
            drawn[count++] = mention;
            Mention *other = drawn[random_below(&random, count)];
            mention->user_aspect = other->user_aspect;
            mention->item_aspect = other->item_aspect;
            other->user_aspect = was.user_aspect;
            other->item_aspect = was.item_aspect;
        }
    return drawn != NULL;
}

bool refit_placebo(json_t *report, const EvalData *data, const Prediction *ours, fire_error **err)
{
    g_auto(Refit) refit = {0};
    if (!refit_start(&refit, data, "fitting the placebo", err) ||
        !shuffle_aspects(&refit.mentions, data->reviews, PART_TRAIN, err) ||
        !shuffle_aspects(&refit.mentions, data->reviews, PART_VALIDATION, err) ||
        !refit_train(&refit, data->aspects, err))
        return false;
    g_autofree Prediction *predictions = predict_by_model(data, refit.corpus_explainer, err);
    return predictions && accuracy_measure(report, "placebo", data, predictions, ours, err);
}

/* Stability */

static bool cluster_again(Refit *refit, const EvalData *data, Aspects **aspects, fire_error **err)
{
    g_autofree char *seed =
        g_strdup_printf("%" G_GINT64_FORMAT, options_integer(data->options, OPT_SEED) ^ 1);
    if (!options_set(refit->options, OPT_SEED, seed, err))
        return false;
    g_autoptr(Clustering) clustering = clustering_learn(
        data->reviews, &refit->mentions, data->encoder, refit->options, aspects, err);
    return clustering && clustering_assign(clustering, &refit->mentions, data->encoder, err);
}

/* For each new aspect, the study's aspect that has most of its mentions. */
static uint16_t *match_aspects(const EvalData *data, const Mentions *again, size_t count,
                               fire_error **err)
{
    size_t known = data->aspects->count;
    g_autofree uint32_t *shared = try_new(uint32_t, count *known, err);
    if (!shared)
        return NULL;
    for (size_t m = 0; m < again->count; m++)
        for (Owner owner = 0; owner < OWNERS; owner++) {
            uint16_t now = mention_aspect(&again->rows[m], owner);
            uint16_t was = mention_aspect(&data->mentions->rows[m], owner);
            if (now != NO_ASPECT && was != NO_ASPECT)
                shared[now * known + was]++;
        }

    uint16_t *matches = g_new0(uint16_t, count + 1);
    for (size_t now = 0; now < count; now++)
        for (size_t was = 0; was < known; was++)
            if (shared[now * known + was] > shared[now * known + matches[now]])
                matches[now] = (uint16_t)was;
    return matches;
}

static size_t top_reasons(const Explanation *explanation, uint16_t aspects[TOP_REASONS])
{
    size_t count = MIN(TOP_REASONS, explanation->reasons.count);
    for (size_t r = 0; r < count; r++)
        aspects[r] = explanation->reasons.rows[r].aspect;
    return count;
}

/* The reasons that both seeds give, over the longer of the two lists; rows with none don't count.
 */
static double overlap_of(const GPtrArray *before, const GPtrArray *after, const uint16_t *matches)
{
    double sum = 0, rows = 0;
    for (size_t t = 0; t < after->len; t++) {
        uint16_t was[TOP_REASONS], now[TOP_REASONS];
        size_t had = top_reasons(before->pdata[t], was);
        size_t has = top_reasons(after->pdata[t], now);
        for (size_t w = 0; w < had; w++) {
            bool stays = false;
            for (size_t n = 0; n < has; n++)
                stays |= matches[now[n]] == was[w];
            sum += stays / (double)MAX(had, has);
        }
        rows += had + has > 0;
    }
    return sum / rows;
}

bool refit_other_seed(json_t *report, const EvalData *data, const GPtrArray *explanations,
                      fire_error **err)
{
    g_autoptr(Aspects) aspects = NULL;
    g_auto(Refit) refit = {0};
    if (!refit_start(&refit, data, "fitting with another seed", err) ||
        !cluster_again(&refit, data, &aspects, err) || !refit_train(&refit, aspects, err))
        return false;

    g_autoptr(GPtrArray) again =
        explanations_of(data, refit.corpus_explainer, data->sample_size, err);
    g_autofree uint16_t *matches = match_aspects(data, &refit.mentions, aspects->count, err);
    if (again && matches)
        report_set(report, "fire", "stability", overlap_of(explanations, again, matches));
    return again && matches;
}
