/* Fits the linked method's linear terms, on rows whose profiles never saw them.
 * The order matters. Were the item's bias first, it would absorb the aspects and leave no reason.
 */
#include "base/memory.h"
#include "base/random.h"
#include "profile/votes.h"
#include "rating/biases.h"
#include "rating/linked.h"
#include "rating/pairs.h"
#include "rating/ridge.h"

#include <math.h>

/* An effect is believed if it is this many standard errors above 0. */
static const double CLEAR_ON_TRAINING = 3;
static const double HOLDS_ON_VALIDATION = 0.5;

static const double SHARING = 2; /* See scale_of. */

static const double kappas[] = {0, 0.5, 1, 2, 4};

/* What a rating may have a slope on: own_topics_tone, then the sum of interest * tone under each
 * kappa. */
enum { OF_STATED, OF_MATCH, EFFECTS = OF_MATCH + G_N_ELEMENTS(kappas) };

typedef struct {
    const Review *review;
    const float *columns;
    Record user, item;
    double effects[EFFECTS];
    double common; /* linked_common_worth, once alpha is known. */
} Row;

typedef struct {
    const Model *model;
    const Corpus *corpus;
    Row *rows;
    float *columns;
    size_t count;
} Rows;

/* A review's topics stand in for stated needs. This is the item's tone on them, less its tone on as
 * many topics drawn at random: otherwise long reviews of good items would pass for an effect. */
static double own_topics_tone(const Rows *rows, size_t review, const float *columns)
{
    double usual = 0;
    for (size_t a = 0; a < rows->model->aspects; a++)
        usual += rows->model->params[a].stats.share * columns[a * LINKED_WIDTH + TONE];

    Vote votes[MAX_ASPECTS];
    size_t count = votes_of(rows->corpus->mentions, review, OWNER_USER, votes);
    double sum = 0;
    for (size_t v = 0; v < count; v++)
        sum += columns[votes[v].aspect * LINKED_WIDTH + TONE] - usual;
    return sum;
}

static bool keep_row(void *sink, size_t review, const Pair *pair, fire_error **err)
{
    (void)err;
    Rows *rows = sink;
    float *columns = rows->columns + rows->count * model_columns(rows->model);
    linked_read_profiles(rows->model, pair, columns);

    Row row = {&rows->corpus->reviews->rows[review],
               columns,
               record_of(pair->user),
               record_of(pair->item),
               {[OF_STATED] = own_topics_tone(rows, review, columns)}};
    for (size_t k = 0; k < G_N_ELEMENTS(kappas) && pair->user; k++) {
        linked_read_interests(rows->model, pair->user, kappas[k], columns);
        for (const float *own = columns; own < columns + model_columns(rows->model);
             own += LINKED_WIDTH)
            row.effects[OF_MATCH + k] += own[INTEREST] * own[TONE];
    }
    rows->rows[rows->count++] = row;
    return true;
}

/* The prior on alpha. Aspects matter alike until the ratings say otherwise, and more the more they
 * are talked about: alpha = scale * (own weight + SHARING * a weight that all share). Else a rare
 * aspect that happens to go with good items would outweigh the one that it stands in for. */
static double scale_of(const Model *model, size_t aspect)
{
    return sqrt(model->params[aspect].stats.share);
}

static void add_to_ridge(Ridge *ridge, const Rows *rows, const Row *row, float *inputs)
{
    const Model *model = rows->model;
    double shared = 0;
    for (size_t a = 0; a < model->aspects; a++) {
        inputs[a] = (float)(scale_of(model, a) * row->columns[a * LINKED_WIDTH + TONE]);
        shared += SHARING * inputs[a];
    }
    inputs[model->aspects] = (float)shared;

    /* Items are held out whole: alpha must say something of items in general. */
    const char *item = string_table_text(rows->corpus->reviews->items, row->review->item);
    double target = row->review->rating - model->mean - bias_of(row->user, 0, USUAL_SHRINKAGE);
    ridge_add(ridge, inputs, target, hash_text(0, item));
}

static bool fit_alpha(Model *model, Rows *rows, fire_error **err)
{
    g_autoptr(Ridge) ridge = ridge_new(model->aspects + 1, err);
    g_autofree float *inputs = g_new(float, model->aspects + 1);
    g_autofree double *weights = g_new(double, model->aspects + 1);
    if (!ridge)
        return false;
    for (const Row *row = rows->rows; row < rows->rows + rows->count; row++)
        if (row->review->part == PART_TRAIN)
            add_to_ridge(ridge, rows, row, inputs);

    ridge_solve(ridge, weights);
    for (size_t a = 0; a < model->aspects; a++)
        if (model->params[a].used)
            model->params[a].alpha =
                scale_of(model, a) * (weights[a] + SHARING * weights[model->aspects]);
    for (Row *row = rows->rows; row < rows->rows + rows->count; row++)
        row->common = linked_common_worth(model, row->columns);
    return true;
}

/* The rating, less the mean and the biases. */
static double beyond_biases(const Model *model, const Row *row)
{
    const double *shrinkage = model->terms.shrinkage;
    return row->review->rating - model->mean - bias_of(row->user, 0, shrinkage[OWNER_USER]) -
           bias_of(row->item, row->common, shrinkage[OWNER_ITEM]);
}

static double squared_error(const Model *model, const Rows *rows)
{
    double sum = 0;
    for (const Row *row = rows->rows; row < rows->rows + rows->count; row++) {
        double error = beyond_biases(model, row) - row->common;
        sum += error * error;
    }
    return sum;
}

/* Tries 0.7 to 64 reviews. With one review for each user all tie, and the usual one stays. */
static void fit_shrinkage(Model *model, const Rows *rows, Owner owner)
{
    double *shrinkage = &model->terms.shrinkage[owner];
    double best = *shrinkage;
    double least = squared_error(model, rows);
    for (int step = -1; step <= 12; step++) {
        *shrinkage = exp2(step / 2.0);
        double error = squared_error(model, rows);
        if (error < least) {
            least = error;
            best = *shrinkage;
        }
    }
    *shrinkage = best;
}

/* Sums for a slope through the origin, with White's standard error. */
typedef struct {
    double xx, xy, xyxy;
} Slope;

static double errors_above_zero(Slope slope)
{
    return slope.xyxy > 0 ? slope.xy / sqrt(slope.xyxy) : 0;
}

/* Of what the biases and alpha leave. */
static Slope slope_on(const Model *model, const Rows *rows, Part part, size_t effect)
{
    Slope slope = {0};
    for (const Row *row = rows->rows; row < rows->rows + rows->count; row++) {
        if (row->review->part != part)
            continue;
        double x = row->effects[effect];
        double y = beyond_biases(model, row) - row->common;
        slope.xx += x * x;
        slope.xy += x * y;
        slope.xyxy += x * y * x * y;
    }
    return slope;
}

/* 0 if it may be chance. */
static double proven_slope(const Model *model, const Rows *rows, size_t effect)
{
    Slope training = slope_on(model, rows, PART_TRAIN, effect);
    bool proven =
        errors_above_zero(training) > CLEAR_ON_TRAINING &&
        errors_above_zero(slope_on(model, rows, PART_VALIDATION, effect)) > HOLDS_ON_VALIDATION;
    return proven ? training.xy / training.xx : 0;
}

static void fit_interest(Model *model, const Rows *rows)
{
    size_t best = 0;
    double clearest = 0;
    for (size_t k = 0; k < G_N_ELEMENTS(kappas); k++) {
        double errors = errors_above_zero(slope_on(model, rows, PART_TRAIN, OF_MATCH + k));
        if (errors > clearest) {
            clearest = errors;
            best = k;
        }
    }
    model->terms.kappa = kappas[best];
    model->terms.beta = proven_slope(model, rows, OF_MATCH + best);
}

bool linked_fit_terms(Model *model, const Corpus *corpus, const fire_options *options,
                      fire_error **err)
{
    size_t width = model_columns(model);
    Walk walk = {.out_of_fold = true, .most = model->method->most_cells / width};
    size_t count =
        walk_count(&walk, corpus, PART_TRAIN) + walk_count(&walk, corpus, PART_VALIDATION);
    g_autofree Row *kept = try_new(Row, count, err);
    g_autofree float *columns = try_new(float, width *count, err);
    Rows rows = {model, corpus, kept, columns};
    if (!kept || !columns || !residuals_fit(corpus, model->mean, err) ||
        !walk_pairs(&walk, corpus, options, keep_row, &rows, err) || !fit_alpha(model, &rows, err))
        return false;

    model->terms = (LinkedParams){.shrinkage = {USUAL_SHRINKAGE, USUAL_SHRINKAGE}};
    fit_shrinkage(model, &rows, OWNER_ITEM);
    fit_shrinkage(model, &rows, OWNER_USER);
    model->terms.gamma = proven_slope(model, &rows, OF_STATED);
    fit_interest(model, &rows);
    return true;
}
