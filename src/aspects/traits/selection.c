/* The candidates that are fit to show are ranked by how much they tell. Each is then taken in its
 * fullest common wording, unless it repeats one that was taken before. */
#include "aspects/traits/selection.h"

#include "aspects/people.h"
#include "aspects/traits/quote.h"
#include "aspects/traits/spelling.h"

#include <math.h>

enum { MOST_OPTIONS = 80 };
static const float LEAST_SURPRISE = 1.5f, LEAST_MERIT = 2, LEAST_RATIO = 1.7f;

typedef struct {
    const Candidate *candidate;
    Form form;
    Trait trait; /* With no text or quote yet. */
    float merit;
} TraitOption;

/* One word alone may be anything that came up, unless reviews judge it or their ratings turn on it.
 * With many reviews, even a common word is surprising, so it also counts how rare it is elsewhere.
 */
static float merit_of(const TraitOption *option)
{
    const Trait *trait = &option->trait;
    float judged = (float)(trait->praise + trait->complaints) / (float)trait->reviews;
    judged = trait->tone ? MAX(judged, 0.5f) : 0.5f * judged;
    bool bare = option->candidate->posting->length == 1 && trait->form != TRAIT_PLACE;
    float ratio = (float)trait->reviews / option->candidate->expected;
    float rarity = MIN(1, logf(ratio) / logf(bare ? 10 : 4));
    return trait->surprise * rarity * (judged + (bare ? 0.15f : 0.8f)) *
           (option->form.in_name ? 0.3f : 1);
}

/* People write the item's own name whatever they think of it. */
static bool is_credible(const OpinionContext *opinions, const TraitOption *option)
{
    return option->trait.people >= SEVERAL_PEOPLE &&
           (!option->form.maybe_own_name ||
            tone_of_ratings(opinions, &option->trait) == TRAIT_FAULT);
}

static int by_merit(const void *a, const void *b)
{
    const TraitOption *left = a, *right = b;
    if (left->merit != right->merit)
        return left->merit < right->merit ? 1 : -1;
    return left->candidate < right->candidate ? -1 : 1;
}

static GArray *find_options(FormContext forms, const OpinionContext *opinions,
                            const GArray *candidates)
{
    GArray *options = g_array_new(false, false, sizeof(TraitOption));
    for (size_t c = 0; c < candidates->len && options->len < MOST_OPTIONS; c++) {
        const Candidate *candidate = &g_array_index(candidates, Candidate, c);
        TraitOption option = {candidate};
        if (candidate->posting->reviews < SEVERAL_PEOPLE || candidate->surprise < LEAST_SURPRISE ||
            (float)candidate->posting->reviews < LEAST_RATIO * candidate->expected ||
            !form_of(forms, candidate, &option.form))
            continue;
        option.trait =
            (Trait){candidate->key, .form = option.form.form, .definite = option.form.definite,
                    .surprise = candidate->surprise, .aspect = NO_ASPECT};
        count_opinions(opinions, candidate->posting, &option.trait);
        option.merit = merit_of(&option);
        if (is_credible(opinions, &option))
            g_array_append_val(options, option);
    }
    g_array_sort(options, by_merit);
    return options;
}

/* "Pool" is better said as "rooftop pool", if a fair part of its reviews say so. */
static const TraitOption *fullest(const GArray *options, const TraitOption *option)
{
    const Posting *part = option->candidate->posting;
    double least = (part->length == 1 ? 0.25 : 0.5) * part->reviews;
    for (size_t o = 0; o < options->len; o++) {
        const TraitOption *other = &g_array_index(options, TraitOption, o);
        const Posting *whole = other->candidate->posting;
        if (whole->length > part->length && whole->reviews >= least &&
            posting_contains(whole, part))
            return fullest(options, other);
    }
    return option;
}

static uint64_t head_of(const Posting *posting)
{
    return posting->stems[posting->length - 1];
}

/* Whether the item's reviews are about that noun far more than others are. */
static bool is_telling_noun(FormContext forms, uint64_t stem)
{
    uint32_t number = hash_index_number(forms.own->postings, stem);
    const Posting *posting = hash_index_row(forms.own->postings, number);
    float shares[USAGES];
    return posting && posting->reviews >= 2 * keyphrase_expected(forms.usual, forms.own, number) &&
           posting_usages(forms.own, posting, shares) && shares[USAGE_NOUN] >= 0.1f;
}

/* "Wine hour" repeats "free wine", but "room service" does not repeat "small rooms". */
static bool repeats(FormContext forms, const Posting *a, const Posting *b)
{
    if (head_of(a) == head_of(b) || posting_contains(a, b) || posting_contains(b, a))
        return true;
    for (size_t i = 0; i < a->length; i++)
        for (size_t j = 0; j < b->length; j++)
            if (a->stems[i] == b->stems[j] && is_telling_noun(forms, a->stems[i]))
                return true;
    return false;
}

/* Whether one starts as the other does: "roof top" and "rooftop", "smoke" and "smoky". */
static bool is_spelled_alike(const char *a, const char *b)
{
    size_t shared = 0;
    for (;; a++, b++, shared++) {
        a += strspn(a, " -");
        b += strspn(b, " -");
        if (!*a || g_ascii_tolower(*a) != g_ascii_tolower(*b))
            return shared >= 4 && MIN(strlen(a), strlen(b)) <= 1;
    }
}

static bool is_new(FormContext forms, const Traits *traits, const Posting *const *postings)
{
    size_t last = traits->count;
    for (size_t t = 0; t < last; t++)
        if (repeats(forms, postings[t], postings[last]) ||
            is_spelled_alike(traits->rows[t].text, traits->rows[last].text))
            return false;
    return true;
}

void select_traits(FormContext forms, const OpinionContext *opinions, const GArray *candidates,
                   Traits *traits, const Posting *postings[MOST_TRAITS])
{
    g_autoptr(GArray) options = find_options(forms, opinions, candidates);
    traits->rows = g_new0(Trait, MIN(options->len, MOST_TRAITS));
    for (size_t o = 0; o < options->len && traits->count < MOST_TRAITS; o++) {
        const TraitOption *option = &g_array_index(options, TraitOption, o);
        if (option->merit < LEAST_MERIT)
            break;
        option = fullest(options, option);
        Trait *trait = &traits->rows[traits->count];
        const Posting *posting = postings[traits->count] = option->candidate->posting;
        *trait = option->trait;
        spell_trait(opinions->reviews, forms.own, posting, &option->form, trait);
        if (trait->text && is_new(forms, traits, postings)) {
            trait->quote = quote_trait(opinions, posting, trait->tone);
            traits->count++;
        } else {
            g_free(trait->text);
        }
    }
}
