/* A trained model, by either method: from two profiles to a prediction and its contributions.
 * It does not change once trained, so any number of threads may use it. */
#pragma once

#include "aspects/aspects.h"
#include "base/options.h"
#include "profile/profile.h"

/** Part of the stage's key: raise it when the same corpus would give another model. */
enum { MODEL_VERSION = 2 };

typedef struct Model Model;

typedef enum { ASSUME_STATED, ASSUME_MUTED, ASSUME_TONE } AssumptionKind;

/** Something to take as true of one aspect, whatever the profiles say. */
typedef struct {
    AssumptionKind kind;
    uint16_t aspect;
    float tone; /* For ASSUME_TONE: that of the item's reviews, from -1 to 1. */
} Assumption;

typedef struct {
    const Profile *user, *item; /* NULL if unknown. */
    const Assumption *assumptions;
    size_t assumption_count;
} Pair;

typedef struct {
    double score; /* In stars; under the paper's method, the margin of the predicted class. */
    double stars; /* The expected rating under either method, by which items are ranked. */
    Sentiment sentiment;
    double probabilities[SENTIMENTS];
} Prediction;

/** An aspect's part in a score. */
typedef struct {
    double contribution;
    double personal; /* How much of it is due to this user's interest or stated need. */
    double tone;     /* The item's, shrunk, less the aspect's mean. 0 under the paper's method. */
    bool eligible;   /* May it be cited? Under the paper's method: is it in the top five? */
} Contribution;

/** baseline + user + item + the contributions + rest = score. For g_free. */
typedef struct {
    Prediction prediction;
    double baseline, user, item, rest;
    size_t count;
    Contribution shares[]; /* For each aspect. */
} Attribution;

/** Learns from the training rows, by the options of model.def, and stops early on the validation
 *  rows. Sets the residual of every review. `booster` is NULL, or trees that were trained elsewhere
 *  on what model_each_row gives. Sets *trained, unless NULL, to the trees in XGBoost's format. */
Model *model_train(const Corpus *corpus, const Aspects *aspects, GBytes *booster,
                   const fire_options *options, GBytes **trained, fire_error **err);
void model_free(Model *model);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Model, model_free)

/* A project keeps these two. */
json_t *model_to_json(const Model *model);
GBytes *model_forest_bytes(const Model *model);
Model *model_load(const json_t *json, GBytes *forest, fire_error **err);

/** What a method can do. Other folders ask these, and never which method it is. */
typedef struct {
    const char *name;
    bool has_tones; /* Its score follows what an item's reviews say, not just what they mention. */
    bool scores_stars; /* Its score is a rating, not a class's margin, so scores can be compared. */
    bool tunes_cuts;   /* Its classes come from cut points that are tuned on the validation rows. */
} Capabilities;

const Capabilities *model_capabilities(const Model *model);

/** Those of the method that --method names. */
const Capabilities *method_capabilities(const fire_options *options);

size_t model_aspects(const Model *model);

/** False for a fit of events alone. Its predictions are then the middle of the scale, and mean
 * nothing. */
bool model_has_ratings(const Model *model);

/** The residual of a new review, given the profiles from before it. */
Residual model_residual(const Model *model, const Pair *pair, double rating);

void model_predict(const Model *model, const Pair *pairs, size_t count, Prediction *predictions);
Attribution *model_attribute(const Model *model, const Pair *pair);

/** The score with these aspects at their average, all else held. Under the paper's method it is
 *  the margin of the class that the pair was given. */
double model_score_without(const Model *model, const Pair *pair, const uint16_t *aspects,
                           size_t count);

/** What all training reviews say of an aspect. */
typedef struct {
    double share;  /* Of all votes. */
    double tone;   /* Their mean. */
    double praise; /* The share of praise among those that praise or complain. */
} AspectStats;

AspectStats model_aspect_stats(const Model *model, size_t aspect);

/** As in a Share. `item` may be NULL. */
double model_tone(const Model *model, const Profile *item, size_t aspect);

/** Whether users differ by more than their biases, in a way that model_interest_worth gives. */
bool model_has_interests(const Model *model);

/** For each aspect: the stars that this user's interest adds, before the trees, for each unit of an
 *  item's tone. Needs model_has_interests. */
void model_interest_worth(const Model *model, const Profile *user, float *worth);

/** Stars for each unit of the item's tone, when the user states the need. 0 if none was found. */
double model_stated_worth(const Model *model);

/* The rows that the trees learn from, for training elsewhere. */

size_t model_columns(const Model *model);

/** For g_strfreev. The names hold a hash of the training data, which marks a booster as theirs. */
GStrv model_column_names(const Model *model);

typedef struct {
    size_t review; /* Its row in the corpus. */
    const float *columns;
    float label, weight, margin;
} TrainingRow;

typedef bool RowSink(void *sink, const TrainingRow *row, fire_error **err);

/** Gives each training row as the trees see it, then each validation and test row. */
bool model_each_row(const Model *model, const Corpus *corpus, const fire_options *options,
                    RowSink *take, void *sink, fire_error **err);
