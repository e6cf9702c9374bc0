/* Explains the pairs of a corpus in memory, with no project. */
#pragma once

#include "explain/explain.h"

typedef struct {
    const Corpus *corpus;
    Profiles *users, *items;
    Explainer explainer;
    GHashTable *rows; /* From a review's id to the review. */
    Scope scope;
    GPtrArray *traits; /* By item; NULL until they are found. */
    Traits *no_traits;
} CorpusExplainer;

/** Borrows its arguments. The reviews need distinct ids above 0. */
CorpusExplainer *corpus_explainer_new(const Corpus *corpus, const Aspects *aspects,
                                      const Model *model, Scope scope, int threads,
                                      fire_error **err);
void corpus_explainer_free(CorpusExplainer *corpus_explainer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CorpusExplainer, corpus_explainer_free)

/** Until this is called, no item has traits; nor afterwards, if `usual` is NULL. */
bool corpus_explainer_find_traits(CorpusExplainer *corpus_explainer, const KeyphraseCounts *usual,
                                  const Catalog *catalog, const fire_options *options,
                                  fire_error **err);

/** About a user (perhaps NO_STRING) and an item, by their numbers in the reviews. */
PairQuery corpus_explainer_question(const CorpusExplainer *corpus_explainer, uint32_t user,
                                    uint32_t item);
