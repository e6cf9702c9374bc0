#include "explain/corpus_explainer.h"

static bool cite(void *source, Citation citation, Quote *quote, fire_error **err)
{
    (void)err;
    const CorpusExplainer *corpus_explainer = source;
    const Mentions *mentions = corpus_explainer->corpus->mentions;
    const Review *review = g_hash_table_lookup(corpus_explainer->rows, &citation.review);
    size_t row = review - corpus_explainer->corpus->reviews->rows;
    const Mention *mention = &mentions->rows[mentions->first[row] + citation.mention];
    *quote = (Quote){g_strndup(review->text + mention->start, mention->length),
                     g_strdup(string_table_text(mentions->phrases, mention->need)),
                     g_strdup(string_table_text(mentions->phrases, mention->feature))};
    return true;
}

CorpusExplainer *corpus_explainer_new(const Corpus *corpus, const Aspects *aspects,
                                      const Model *model, Scope scope, int threads,
                                      fire_error **err)
{
    g_autoptr(CorpusExplainer) corpus_explainer = g_new0(CorpusExplainer, 1);
    corpus_explainer->corpus = corpus;
    corpus_explainer->explainer = (Explainer){model, aspects, cite, corpus_explainer};
    corpus_explainer->rows = g_hash_table_new(g_int64_hash, g_int64_equal);
    for (size_t r = 0; r < corpus->reviews->count; r++) {
        Review *review = &corpus->reviews->rows[r];
        g_hash_table_insert(corpus_explainer->rows, &review->id, review);
    }
    corpus_explainer->users = profiles_build(corpus, OWNER_USER, scope, threads, err);
    corpus_explainer->items = profiles_build(corpus, OWNER_ITEM, scope, threads, err);
    return corpus_explainer->users && corpus_explainer->items ? g_steal_pointer(&corpus_explainer)
                                                              : NULL;
}

void corpus_explainer_free(CorpusExplainer *corpus_explainer)
{
    if (!corpus_explainer)
        return;
    profiles_free(corpus_explainer->users);
    profiles_free(corpus_explainer->items);
    g_hash_table_unref(corpus_explainer->rows);
    g_free(corpus_explainer);
}

PairQuery corpus_explainer_question(const CorpusExplainer *corpus_explainer, uint32_t user,
                                    uint32_t item)
{
    const Reviews *reviews = corpus_explainer->corpus->reviews;
    return (PairQuery){
        string_table_text(reviews->users, user),
        string_table_text(reviews->items, item),
        g_ptr_array_index(reviews->item_names, item),
        {profiles_get(corpus_explainer->users, user), profiles_get(corpus_explainer->items, item)},
    };
}
