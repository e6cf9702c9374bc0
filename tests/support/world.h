/* Planted reviews with a perfect extractor and a trained model, for testing what follows them. */
#pragma once

#include "data/planted.h"
#include "explain/corpus_explainer.h"

typedef struct {
    Planted *planted;
    Mentions *mentions;
    Aspects *aspects; /* Numbered as planted; under the paper's method, needs and then features. */
    Corpus corpus;
    fire_options *options;
    Model *model;
    CorpusExplainer *corpus_explainer; /* Of the training rows. */
} World;

/** A world whose model is not trained yet. */
World *world_new(const Plan *plan, const char *method);

/** Trains, or trains again after a change to the corpus or the options. Returns `world`. */
World *world_train(World *world);

void world_free(World *world);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(World, world_free)

/** About the user and the item of a review. */
PairQuery world_question(const World *world, size_t review);

/** The number in an id such as "u17", from 0, by which the planted truth is listed. */
size_t world_index(const char *id);
