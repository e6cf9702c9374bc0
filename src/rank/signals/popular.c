/* How many people have chosen the item, as a logarithm. */
#include "base/memory.h"
#include "rank/signal.h"

typedef struct {
    float strength;  /* Of all its choices. */
    uint32_t people; /* Who did more than look at it. */
} Popularity;

static bool fit(const SignalInput *input, GByteArray *saved, fire_error **err)
{
    g_autofree Popularity *of_item = try_new(Popularity, input->item_count, err);
    if (!of_item)
        return false;
    for (size_t c = 0; c < choices_count(input->choices); c++) {
        const Choice *choice = &input->choices->rows[c];
        of_item[choice->item].strength += choice_strength(choice);
        of_item[choice->item].people += choice->action != PAST_VIEWED;
    }
    blocks_append(saved, of_item, input->item_count * sizeof *of_item);
    return true;
}

static void *load(BlockReader *saved, const RankedItems *items,
                  const char *const *new_texts G_GNUC_UNUSED, fire_error **err)
{
    return (void *)blocks_expect(saved, sizeof(Popularity), items->fitted, err);
}

static Popularity popularity_of(const Popularity *of_item, const RankedItems *items, size_t item)
{
    return item < items->fitted ? of_item[item] : (Popularity){0};
}

static void score_items(const void *state, const RankedItems *items, size_t first, size_t count,
                        float features[][SIGNAL_FEATURES])
{
    for (size_t i = 0; i < count; i++)
        features[i][0] = log1pf(popularity_of(state, items, first + i).strength);
}

static bool terms(const void *state, const ScorePart *part, ChoiceScore *score,
                  fire_error **err G_GNUC_UNUSED)
{
    ChoiceTerm term = part->term;
    term.people = popularity_of(state, part->items, part->item).people;
    choice_score_add(score, term);
    return true;
}

const Signal popular_signal = {
    .kind = TERM_POPULAR,
    .features = {{"choices", 0.3f, .least = 0.01f}},
    .fit = fit,
    .load = load,
    .score_items = score_items,
    .terms = terms,
};
