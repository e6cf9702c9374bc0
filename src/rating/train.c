/* Training, in the order that both methods follow: norms, the method's own terms, then trees. */
#include "base/memory.h"
#include "base/random.h"
#include "profile/votes.h"
#include "rating/method.h"
#include "rating/pairs.h"

typedef struct {
    double votes, tone, praise, complaints;
} Count;

static Owner owner_of(Side side)
{
    return side == SIDE_NEED ? OWNER_USER : OWNER_ITEM;
}

/* Counts the votes that go to the owner's side, and returns a hash of them. */
static uint64_t count_votes(const Model *model, const Mentions *mentions, size_t review,
                            Owner owner, Count *counts)
{
    Vote votes[MAX_ASPECTS];
    size_t count = votes_of(mentions, review, owner, votes);
    uint64_t hash = owner;
    for (const Vote *vote = votes; vote < votes + count; vote++) {
        const AspectParams *params = &model->params[vote->aspect];
        if (owner_of(params->side) != owner)
            continue;
        Count *total = &counts[vote->aspect];
        total->votes++;
        total->tone += vote->tone;
        total->praise += verdict_of(vote->tone) == PRAISE;
        total->complaints += verdict_of(vote->tone) == FAULT;
        if (params->used)
            hash = hash_bytes(hash, vote, sizeof *vote);
    }
    return hash;
}

static uint64_t hash_review(const Reviews *reviews, const Review *review)
{
    uint64_t hash = hash_text(review->fold, string_table_text(reviews->users, review->user));
    hash = hash_text(hash, string_table_text(reviews->items, review->item));
    return hash_bytes(hash, &review->rating, sizeof review->rating);
}

static void set_norms(Model *model, const Count *counts)
{
    double votes[OWNERS] = {0};
    for (size_t a = 0; a < model->aspects; a++)
        votes[owner_of(model->params[a].side)] += counts[a].votes;
    for (size_t a = 0; a < model->aspects; a++) {
        const Count *count = &counts[a];
        model->params[a].stats = (AspectStats){
            .share = count->votes / MAX(1, votes[owner_of(model->params[a].side)]),
            .tone = count->tone / MAX(1, count->votes),
            .praise = (count->praise + 1) / (count->praise + count->complaints + 2),
        };
    }
}

/* The fingerprint is a sum, so the order of the rows does not matter. */
static void survey(Model *model, const Corpus *corpus)
{
    g_autofree Count *counts = g_new0(Count, model->param_count);
    double rows = 0;
    for (size_t r = 0; r < corpus->reviews->count; r++) {
        const Review *review = &corpus->reviews->rows[r];
        if (review->part != PART_TRAIN)
            continue;
        uint64_t hash = hash_review(corpus->reviews, review);
        for (Owner owner = 0; owner < OWNERS; owner++)
            hash = hash_number(hash, count_votes(model, corpus->mentions, r, owner, counts));
        model->fingerprint += hash;
        model->mean += review->rating;
        rows++;
    }
    model->unrated = rows == 0;
    model->mean = model->unrated ? 3 : model->mean / rows;
    set_norms(model, counts);
}

typedef struct {
    const Model *model;
    const Reviews *reviews;
    float *columns;
    RowSink *take;
    void *sink;
} Describer;

static bool describe(void *context, size_t review, const Pair *pair, fire_error **err)
{
    const Describer *d = context;
    TrainingRow row = {review, d->columns};
    d->model->method->describe(d->model, pair, d->reviews->rows[review].rating, d->columns, &row);
    return d->take(d->sink, &row, err);
}

static bool each_row(const Model *model, const Walk *walk, const Corpus *corpus,
                     const fire_options *options, RowSink *take, void *sink, fire_error **err)
{
    g_autofree float *columns = g_new(float, model_columns(model));
    Describer describer = {model, corpus->reviews, columns, take, sink};
    return walk_pairs(walk, corpus, options, describe, &describer, err);
}

bool model_each_row(const Model *model, const Corpus *corpus, const fire_options *options,
                    RowSink *take, void *sink, fire_error **err)
{
    Walk walk = {model->method->out_of_fold, .with_test = true, .most = SIZE_MAX};
    return each_row(model, &walk, corpus, options, take, sink, err);
}

typedef struct {
    const Reviews *reviews;
    size_t columns;
    Sample training, validation;
} Samples;

static void samples_clear(Samples *samples)
{
    g_free(samples->training.columns);
    g_free(samples->validation.columns);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Samples, samples_clear)

/* One block, which starts at `columns`. */
static bool sample_reserve(Sample *sample, size_t rows, size_t columns, fire_error **err)
{
    sample->columns = try_new(float, (columns + 4) * rows, err);
    if (!sample->columns)
        return false;
    sample->labels = sample->columns + rows * columns;
    sample->weights = sample->labels + rows;
    sample->margins = sample->weights + rows;
    sample->ratings = sample->margins + rows;
    return true;
}

static bool keep_row(void *sink, const TrainingRow *row, fire_error **err)
{
    (void)err;
    Samples *samples = sink;
    const Review *review = &samples->reviews->rows[row->review];
    Sample *sample = review->part == PART_TRAIN ? &samples->training : &samples->validation;
    size_t at = sample->count++;
    memcpy(sample->columns + at * samples->columns, row->columns, samples->columns * sizeof(float));
    sample->labels[at] = row->label;
    sample->weights[at] = row->weight;
    sample->margins[at] = row->margin;
    sample->ratings[at] = review->rating;
    return true;
}

static bool gather(Samples *samples, const Model *model, const Corpus *corpus,
                   const fire_options *options, fire_error **err)
{
    size_t columns = samples->columns;
    Walk walk = {model->method->out_of_fold, .most = model->method->most_cells / columns};
    return sample_reserve(&samples->training, walk_count(&walk, corpus, PART_TRAIN), columns,
                          err) &&
           sample_reserve(&samples->validation, walk_count(&walk, corpus, PART_VALIDATION), columns,
                          err) &&
           each_row(model, &walk, corpus, options, keep_row, samples, err);
}

static double given_or(const fire_options *options, Option option, double fallback)
{
    return options_given(options, option) ? options_real(options, option) : fallback;
}

static Boosting boosting_for(const Method *method, const fire_options *options)
{
    Boosting b = method->boosting;
    b.rounds = (int)given_or(options, OPT_ROUNDS, b.rounds);
    b.max_depth = (int)given_or(options, OPT_MAX_DEPTH, b.max_depth);
    b.eta = given_or(options, OPT_ETA, b.eta);
    b.min_child_weight = given_or(options, OPT_MIN_CHILD_WEIGHT, b.min_child_weight);
    b.colsample_bytree = given_or(options, OPT_COLSAMPLE_BYTREE, b.colsample_bytree);
    b.gamma = given_or(options, OPT_MIN_SPLIT_LOSS, b.gamma);
    b.patience = (int)options_integer(options, OPT_PATIENCE);
    b.seed = (uint64_t)options_integer(options, OPT_SEED);
    return b;
}

static Examples examples_of(const Sample *sample, const Model *model)
{
    return (Examples){sample->columns, sample->count, model_columns(model), sample->labels,
                      .margins = model->method->boosting.classes ? NULL : sample->margins};
}

/* The validation rows go unweighted: they stand for the rows to come. */
static GBytes *grow_trees(const Model *model, const Samples *samples, const fire_options *options,
                          fire_error **err)
{
    g_auto(GStrv) names = model_column_names(model);
    g_autofree int8_t *monotone = g_new(int8_t, samples->columns);
    for (size_t c = 0; c < samples->columns; c++)
        monotone[c] = model->method->monotone[c % model->method->width];

    Boosting boosting = boosting_for(model->method, options);
    boosting.monotone = boosting.classes ? NULL : monotone;
    boosting.names = (const char *const *)names;
    Examples training = examples_of(&samples->training, model);
    Examples validation = examples_of(&samples->validation, model);
    training.weights = samples->training.weights;
    return booster_train(&training, &validation, &boosting, options, err);
}

static bool plant(Model *model, GBytes *booster, fire_error **err)
{
    Forest *forest = forest_from_booster(booster, err);
    if (!forest || !model_set_forest(model, forest, err))
        return false;

    g_auto(GStrv) names = model_column_names(model);
    for (size_t c = 0; names[c]; c++) {
        const char *found = forest_column_name(forest, c);
        if (g_strcmp0(found, names[c]) != 0)
            return fail(err, FIRE_BAD_INPUT,
                        "the booster was made for other columns: it has %s where this project has "
                        "%s; train it on what `fire export PROJECT columns` writes now",
                        found ? found : "no name", names[c]);
    }
    return true;
}

static Model *untrained(const Corpus *corpus, const Aspects *aspects, const fire_options *options)
{
    Model *model = model_new(method_named(options_text(options, OPT_METHOD)), aspects->count);
    for (size_t a = 0; a < aspects->count; a++) {
        model->params[a].side = aspects->rows[a].side;
        model->params[a].used = aspects->rows[a].citable;
    }
    survey(model, corpus);
    return model;
}

Model *model_train(const Corpus *corpus, const Aspects *aspects, GBytes *booster,
                   const fire_options *options, GBytes **trained, fire_error **err)
{
    g_autoptr(Model) model = untrained(corpus, aspects, options);
    const Method *method = model->method;
    if (model->unrated && !method->capabilities.scores_stars)
        return fail_null(err, FIRE_BAD_INPUT, "--method %s needs reviews to learn from",
                         method->capabilities.name);
    g_auto(Samples) samples = {corpus->reviews, model_columns(model)};
    if (!method->prepare(model, corpus, options, err) ||
        !gather(&samples, model, corpus, options, err))
        return NULL;

    g_autoptr(GBytes) trees =
        booster ? g_bytes_ref(booster) : grow_trees(model, &samples, options, err);
    if (!trees || !plant(model, trees, err))
        return NULL;
    if (method->finish && !method->finish(model, &samples.training, &samples.validation, err))
        return NULL;

    if (trained)
        *trained = g_steal_pointer(&trees);
    return g_steal_pointer(&model);
}
