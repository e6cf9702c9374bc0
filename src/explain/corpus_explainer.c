#include "explain/corpus_explainer.h"

#include "base/memory.h"

static bool cite(void *source, Citation citation, Quote *quote, fire_error **err)
{
    (void)err;
    const CorpusExplainer *corpus_explainer = source;
    const Mentions *mentions = corpus_explainer->corpus->mentions;
    const Review *review = g_hash_table_lookup(corpus_explainer->rows, &citation.review);
    size_t row = review - corpus_explainer->corpus->reviews->rows;
    const Mention *mention = &mentions->rows[mentions->first[row] + citation.mention];
    *quote = (Quote){review->text + mention->start,
                     string_table_text(mentions->phrases, mention->feature), mention->length};
    return true;
}

static const Traits *traits_of(void *source, const char *item, fire_error **err G_GNUC_UNUSED)
{

    const CorpusExplainer *corpus_explainer = source;
    uint32_t number = string_table_find(corpus_explainer->corpus->reviews->items, item);
    return corpus_explainer->traits && number != NO_STRING ? corpus_explainer->traits->pdata[number]
                                                           : corpus_explainer->no_traits;
}

CorpusExplainer *corpus_explainer_new(const Corpus *corpus, const Aspects *aspects,
                                      const Model *model, Scope scope, int threads,
                                      fire_error **err)
{
    g_autoptr(CorpusExplainer) corpus_explainer = g_new0(CorpusExplainer, 1);
    corpus_explainer->corpus = corpus;
    corpus_explainer->scope = scope;
    corpus_explainer->no_traits = traits_new();
    corpus_explainer->explainer = (Explainer){model, aspects, cite, traits_of, corpus_explainer};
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

bool corpus_explainer_find_traits(CorpusExplainer *corpus_explainer, const KeyphraseCounts *usual,
                                  const Catalog *catalog, const fire_options *options,
                                  fire_error **err)
{
    if (!usual)
        return true;
    const Reviews *reviews = corpus_explainer->corpus->reviews;
    g_autofree bool *training = try_new(bool, reviews->count, err);
    if (!training)
        return false;
    for (size_t r = 0; r < reviews->count; r++)
        training[r] = reviews->rows[r].part == PART_TRAIN;
    corpus_explainer->traits =
        traits_find_all((TraitSource){usual, reviews, corpus_explainer->corpus->mentions, catalog},
                        corpus_explainer->scope == TRAINING_ROWS ? training : NULL, options, err);
    return corpus_explainer->traits != NULL;
}

void corpus_explainer_free(CorpusExplainer *corpus_explainer)
{
    if (!corpus_explainer)
        return;
    profiles_free(corpus_explainer->users);
    profiles_free(corpus_explainer->items);
    g_hash_table_unref(corpus_explainer->rows);
    g_clear_pointer(&corpus_explainer->traits, g_ptr_array_unref);
    traits_free(corpus_explainer->no_traits);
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
