/* How well the item meets the needs that were stated. Nobody's past choices came with needs, so the
 * weight cannot be fitted. It is large enough that they lead the order. */
#include "rank/needs.h"
#include "rank/text_phrases.h"

static void *load(BlockReader *saved, const RankedItems *items, const char *const *new_texts,
                  fire_error **err)
{
    return need_index_load(saved, items, new_texts, err);
}

static void free_state(void *words)
{
    need_index_free(words);
}

typedef struct {
    PairScorer scorer;
    const Needs *needs;
    const NeedIndex *words;
    const RankedItems *items;
} NeedScorer;

static double estimate_pair(const PairScorer *scorer, uint32_t item)
{
    const NeedScorer *own = (const NeedScorer *)scorer;
    return needs_met(own->needs, own->words, own->items, item, NULL);
}

static double score_pair(PairScorer *scorer, uint32_t item)
{
    return estimate_pair(scorer, item);
}

static double ceiling_of_pair(const PairScorer *scorer, uint32_t item)
{
    const NeedScorer *own = (const NeedScorer *)scorer;
    return needs_ceiling(own->needs, own->items, item);
}

static PairScorer *pair_scorer(const void *words, const RankedItems *items, const Person *person)
{
    if (!person->needs)
        return NULL;
    NeedScorer own = {{estimate_pair, score_pair, {needs_bound(person->needs)}, ceiling_of_pair},
                      person->needs,
                      words,
                      items};
    return g_memdup2(&own, sizeof own);
}

/* Terms */

static const char *trait_with(const Traits *traits, uint32_t key)
{
    for (size_t t = 0; t < traits->count; t++)
        if (short_key(traits->rows[t].key) == key)
            return traits->rows[t].text;
    for (size_t w = 0; w < traits->weight_count; w++)
        if (short_key(traits->weights[w].key) == key && traits->weights[w].trait >= 0)
            return traits->rows[traits->weights[w].trait].text;
    return NULL;
}

/* For g_free, or NULL. */
static char *phrase_with(const ItemText *text, uint32_t key)
{
    const GArray *phrases = text->phrases;
    for (size_t p = 0; p < phrases->len; p++)
        if (short_key(g_array_index(phrases, Keyphrase, p).key) == key)
            return phrase_words(&g_array_index(phrases, Keyphrase, p), text->text);
    return NULL;
}

/* Words that are not fit to show, or not kept, are given as the person's own. */
static ChoiceTerm term_of(const NeedMatch *match, const Traits *traits, const ItemText *text,
                          GStringChunk *texts)
{
    ChoiceTerm term = {TERM_NEED,
                       match->share,
                       .need = match->need,
                       .matched = match->words,
                       .source = match->source,
                       .aspect = match->aspect};
    g_autofree char *phrase =
        match->source == NEED_IN_CATALOG ? phrase_with(text, match->key) : NULL;
    if (match->source == NEED_IN_TRAIT)
        term.trait = trait_with(traits, match->key);
    if (traits->kind && short_key(trait_key(traits->kind)) == match->key)
        term.matched = traits->kind;
    if (phrase || term.trait)
        term.matched = phrase ? g_string_chunk_insert(texts, phrase) : term.trait;
    return term;
}

static void merge_term(GArray *terms, ChoiceTerm term)
{
    for (size_t t = 0; t < terms->len; t++) {
        ChoiceTerm *earlier = &g_array_index(terms, ChoiceTerm, t);
        if (earlier->need == term.need && g_str_equal(earlier->matched, term.matched)) {
            earlier->contribution += term.contribution;
            return;
        }
    }
    g_array_append_val(terms, term);
}

static bool terms(const void *words, const ScorePart *part, ChoiceScore *score, fire_error **err)
{
    const TermSource *source = part->source;
    const Traits *traits = source->traits(source->source, part->items->ids[part->item], err);
    const ItemText *text =
        traits ? source->text(source->source, part->items->ids[part->item], err) : NULL;
    if (!text)
        return false;

    g_autoptr(GArray) matches = g_array_new(false, false, sizeof(NeedMatch));
    g_autoptr(GArray) merged = g_array_new(false, false, sizeof(ChoiceTerm));
    needs_met(part->person->needs, words, part->items, part->item, matches);
    for (size_t m = 0; m < matches->len; m++)
        merge_term(merged,
                   term_of(&g_array_index(matches, NeedMatch, m), traits, text, score->texts));
    for (size_t t = 0; t < merged->len; t++) {
        ChoiceTerm term = g_array_index(merged, ChoiceTerm, t);
        term.contribution *= part->weight;
        if (fabs(term.contribution) >= LEAST_TERM)
            choice_score_add(score, term);
    }
    return true;
}

const Signal need_signal = {
    .kind = TERM_NEED,
    .features = {{"met", 40, .absolute = true}},
    .fixed = true,
    .fit = need_index_fit,
    .load = load,
    .free = free_state,
    .pair_scorer = pair_scorer,
    .terms = terms,
};
