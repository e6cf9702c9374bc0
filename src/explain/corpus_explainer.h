/* Explains the pairs of a corpus in memory, with no project. */
#pragma once

#include "explain/explain.h"

typedef struct {
    const Corpus *corpus;
    Profiles *users, *items;
    Explainer explainer;
    GHashTable *rows; /* From a review's id to the review. */
} CorpusExplainer;

/** Borrows its arguments. The reviews need distinct ids above 0. */
CorpusExplainer *corpus_explainer_new(const Corpus *corpus, const Aspects *aspects,
                                      const Model *model, Scope scope, int threads,
                                      fire_error **err);
void corpus_explainer_free(CorpusExplainer *corpus_explainer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CorpusExplainer, corpus_explainer_free)

/** About a user (perhaps NO_STRING) and an item, by their numbers in the reviews. */
PairQuery corpus_explainer_question(const CorpusExplainer *corpus_explainer, uint32_t user,
                                    uint32_t item);
