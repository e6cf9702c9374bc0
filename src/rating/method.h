/* Inside a model: what the two methods share, and what each supplies. */
#pragma once

#include "forest/booster.h"
#include "forest/shap.h"
#include "rating/calibration.h"
#include "rating/model.h"

/** What a model knows of one aspect. */
typedef struct {
    AspectStats stats;
    Side side;
    bool used;       /* Its columns are zero otherwise. */
    double alpha;    /* Linked: stars for each unit of an item's tone, for anyone. */
    double usual[2]; /* Paper: the means of its columns. */
} AspectParams;

/** The linked method's numbers that are not an aspect's own. */
typedef struct {
    double shrinkage[OWNERS]; /* Of the biases, in reviews. */
    double kappa;             /* Votes for each unit of a user's sway. */
    double beta;              /* Stars for each unit of match; 0 unless it held on validation. */
    double gamma;             /* Stars for each unit of a stated need's tone; likewise. */
    Calibration calibration;
} LinkedParams;

/** The paper's method's, for each sentiment. */
typedef struct {
    double weight[SENTIMENTS], stars[SENTIMENTS];
} Classes;

typedef struct Method Method;

struct Model {
    const Method *method;
    size_t aspects;
    size_t param_count; /* The same, but at least 1, since XGBoost needs a column. */
    AspectParams *params;
    double mean;          /* Of the training ratings, ... */
    bool unrated;         /* ... unless there were none. */
    uint64_t fingerprint; /* Of the training rows. */
    LinkedParams terms;
    Classes classes;
    Forest *forest;
    Shap *shap;
};

/** Rows for the trees, with each one's rating. */
typedef struct {
    size_t count;
    float *columns, *labels, *weights, *margins, *ratings;
} Sample;

struct Method {
    Capabilities capabilities;
    const char *column_kinds[3]; /* Each aspect has `width` columns, side by side. */
    int8_t monotone[3];
    size_t width;
    bool grouped;      /* Is an aspect one player in SHAP, or is each of its columns? */
    bool out_of_fold;  /* Is a training row's own review kept out of its columns? */
    size_t most_cells; /* Beyond which the trees learn from a sample. */
    Boosting boosting; /* The defaults. */

    /** Learns whatever comes before the trees, and sets the residuals. */
    bool (*prepare)(Model *model, const Corpus *corpus, const fire_options *options,
                    fire_error **err);

    /** Fills `columns`, and the row's label, weight and margin. */
    void (*describe)(const Model *model, const Pair *pair, double rating, float *columns,
                     TrainingRow *row);

    /** Learns whatever comes after the trees. May be NULL. */
    bool (*finish)(Model *model, const Sample *training, const Sample *validation,
                   fire_error **err);

    /* As in model.h. */
    Residual (*residual)(const Model *model, const Pair *pair, double rating);
    void (*predict)(const Model *model, const Pair *pairs, size_t count, Prediction *predictions);
    void (*attribute)(const Model *model, const Pair *pair, Attribution *attribution);
    double (*score_without)(const Model *model, const Pair *pair, const uint16_t *aspects,
                            size_t count);
};

extern const Method linked_method, paper_method;

/** NULL if there is none of that name. */
const Method *method_named(const char *name);

Model *model_new(const Method *method, size_t aspects);

/** Takes over `forest`, and refuses one of the wrong shape. */
bool model_set_forest(Model *model, Forest *forest, fire_error **err);
