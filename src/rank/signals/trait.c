/* How like a past item this one is described: the cosine of their vectors, for each item's nearest.
 * An item that is newer than the fit is linked, both ways, by its text. */
#include "base/memory.h"
#include "rank/item_vectors.h"
#include "rank/text_phrases.h"
#include "rank/top_items.h"

enum { MOST_LINKS = 100, FEWEST_LINKS = 40, LINKS_IN_ALL = 4 * 1000 * 1000 };
enum { LINKS_TO_NEW_ITEMS = 20 };
G_STATIC_ASSERT(MOST_LINKS + LINKS_TO_NEW_ITEMS <= MOST_ROW_LINKS);

typedef struct {
    SparseRows vectors, links;
} TraitLinks;

static void trait_links_clear(TraitLinks *state)
{
    sparse_rows_clear(&state->vectors);
    sparse_rows_clear(&state->links);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TraitLinks, trait_links_clear)

static void free_state(void *state)
{
    trait_links_clear(state);
    g_free(state);
}

static bool fit(const SignalInput *input, GByteArray *saved, fire_error **err)
{
    size_t most = CLAMP(LINKS_IN_ALL / (input->item_count + 1), FEWEST_LINKS, MOST_LINKS);
    g_auto(TraitLinks) state = {0};
    if (!item_vectors_build(&state.vectors, input, err) ||
        !item_vectors_nearest(&state.links, &state.vectors, most, NULL, input->options, err))
        return false;
    sparse_rows_save(&state.vectors, saved);
    sparse_rows_save(&state.links, saved);
    return true;
}

/* New items */

typedef struct {
    const SparseRows *fitted, *from_new, *to_new;
} LinkSets;

static size_t write_joined(void *context, size_t item, Cell *cells, int worker G_GNUC_UNUSED)
{
    const LinkSets *sets = context;
    if (sparse_row(sets->from_new, item).count)
        return sparse_row_copy(sparse_row(sets->from_new, item), cells);

    ScoredItem rows[LINKS_TO_NEW_ITEMS];
    TopItems nearest = {rows, LINKS_TO_NEW_ITEMS};
    SparseRow to_new = sparse_row(sets->to_new, item);
    for (size_t e = 0; e < to_new.count; e++)
        top_items_offer(&nearest, sparse_entry(to_new, e)->column,
                        sparse_entry(to_new, e)[1].value);
    size_t count = sparse_row_copy(sparse_row(sets->fitted, item), cells);
    for (size_t n = 0; n < nearest.count; n++, count++) {
        cells[2 * count].column = rows[n].item;
        cells[2 * count + 1].value = (float)rows[n].score;
    }
    return count;
}

static bool link_new_items(TraitLinks *state, const char *const *texts, size_t count,
                           fire_error **err)
{
    TraitLinks fitted = *state;
    g_auto(SparseRows) from_new = {0};
    g_auto(SparseRows) to_new = {0};
    SparsePlan joined = {count, 1, MOST_LINKS + LINKS_TO_NEW_ITEMS, write_joined,
                         &(LinkSets){&fitted.links, &from_new, &to_new}};
    return item_vectors_extend(&state->vectors, &fitted.vectors, texts, count, err) &&
           item_vectors_nearest(&from_new, &state->vectors, MOST_LINKS, texts, NULL, err) &&
           sparse_rows_transpose(&from_new, count, &to_new, err) &&
           sparse_rows_build(&state->links, joined, NULL, err);
}

/* An item that has a vector keeps it until the next fit, whatever its text becomes. */
static bool follow_texts(TraitLinks *state, const char *const *new_texts, size_t count,
                         fire_error **err)
{
    g_autofree const char **texts = try_new(const char *, count, err);
    bool any = false;
    for (size_t i = 0; texts && i < count; i++)
        if (new_texts[i] && *new_texts[i] && !sparse_row(&state->vectors, i).count) {
            texts[i] = new_texts[i];
            any = true;
        }
    return texts && (!any || link_new_items(state, texts, count, err));
}

static void *load(BlockReader *saved, const RankedItems *items, const char *const *new_texts,
                  fire_error **err)
{
    TraitLinks *state = g_new(TraitLinks, 1);
    *state = (TraitLinks){{items->fitted, 1}, {items->fitted, 1}};
    if (sparse_rows_load(&state->vectors, ANY_COLUMN, MOST_VECTOR_KEYS, saved, err) &&
        sparse_rows_load(&state->links, items->fitted, MOST_LINKS, saved, err) &&
        follow_texts(state, new_texts, items->count, err))
        return state;
    free_state(state);
    return NULL;
}

static const SparseRows *links_of(const void *state)
{
    return &((const TraitLinks *)state)->links;
}

/* Terms */

typedef struct {
    SparseRow item, past;
} VectorPair;

/* One phrase's part of the cosine. */
static float product_at(VectorPair vectors, uint64_t key)
{
    const Cell *past = sparse_row_find(vectors.past, short_key(key));
    const Cell *item = past ? sparse_row_find(vectors.item, short_key(key)) : NULL;
    return item ? item[1].value * past[1].value : 0;
}

/* One word is not enough: a "cable car" is no "rental car". */
static bool past_item_has(const Trait *trait, VectorPair vectors, const Traits *of_past)
{
    for (size_t t = 0; t < of_past->count; t++)
        if (of_past->rows[t].key == trait->key)
            return of_past->rows[t].tone != TRAIT_FAULT;
    return sparse_row_find(vectors.past, short_key(trait->key)) != NULL;
}

/* Sets *text, for g_free, to the shared trait with the largest part of the cosine, and returns
 * that. */
static float best_trait(VectorPair vectors, const Traits *traits, const Traits *of_past,
                        char **text)
{
    float products[MOST_TRAITS] = {0}, best = 0;
    for (size_t w = 0; w < traits->weight_count; w++)
        if (traits->weights[w].trait >= 0)
            products[traits->weights[w].trait] += product_at(vectors, traits->weights[w].key);
    for (size_t t = 0; t < traits->count; t++)
        if (products[t] > best && traits->rows[t].tone != TRAIT_FAULT &&
            past_item_has(&traits->rows[t], vectors, of_past)) {
            best = products[t];
            g_set_str(text, traits->rows[t].text);
        }
    return best;
}

/* The same among the phrases of the item's text. */
static float best_phrase(VectorPair vectors, const ItemText *item_text, char **text)
{
    const GArray *phrases = item_text->phrases;
    const Keyphrase *first = (const Keyphrase *)phrases->data;
    float best = 0;
    for (size_t p = 0; p < phrases->len; p++) {
        if (!phrase_is_showable(&first[p]) || product_at(vectors, first[p].key) == 0)
            continue;
        float product = 0;
        for (const Keyphrase *part = first; part < first + phrases->len; part++)
            if (part->passage.start >= first[p].passage.start &&
                part->passage.end <= first[p].passage.end)
                product += product_at(vectors, part->key);
        if (product > best) {
            best = product;
            g_free(*text);
            *text = phrase_words(&first[p], item_text->text);
        }
    }
    return best;
}

/* The link's part is shared between the best trait that can be named and all the others. */
static bool terms(const void *state, const ScorePart *part, ChoiceScore *score, fire_error **err)
{
    const TermSource *source = part->source;
    const SparseRows *all = &((const TraitLinks *)state)->vectors;
    VectorPair vectors = {sparse_row(all, part->item), sparse_row(all, part->past)};
    const Traits *traits = source->traits(source->source, part->items->ids[part->item], err);
    const Traits *of_past = traits ? source->traits(source->source, part->term.item, err) : NULL;
    const ItemText *item_text =
        of_past ? source->text(source->source, part->items->ids[part->item], err) : NULL;
    if (!item_text)
        return false;

    ChoiceTerm named = part->term, others = part->term;
    g_autofree char *text = NULL;
    float product = best_trait(vectors, traits, of_past, &text);
    named.in_catalog = !text;
    if (!text)
        product = best_phrase(vectors, item_text, &text);
    named.trait = text;
    named.contribution *= MIN(product / part->link[1].value, 1);
    others.contribution -= named.contribution;
    if (named.contribution >= LEAST_TERM)
        choice_score_add(score, named);
    if (others.contribution >= LEAST_TERM)
        choice_score_add(score, others);
    return true;
}

const Signal trait_signal = {
    .kind = TERM_TRAIT,
    .features = {{"cosine", 0.6f, .least = 0.15f, .value = 1},
                 {"recent cosine", 0.2f, .value = 1, .recent = true}},
    .fit = fit,
    .load = load,
    .free = free_state,
    .links = links_of,
    .terms = terms,
};
