/* The candidates that are fit to show are ranked by how much they tell. Each is then taken in its
 * fullest common wording, unless it repeats one that was taken before. */
#include "aspects/traits/selection.h"

#include "aspects/people.h"
#include "aspects/traits/cues.h"
#include "aspects/traits/quote.h"
#include "aspects/traits/repeats.h"
#include "aspects/traits/spelling.h"

#include <math.h>

enum { MOST_OPTIONS = 80 };

/* How surprising a trait must be, and how many times commoner than elsewhere. */
typedef struct {
    float surprise, ratio;
} Threshold;

/* With no tone, a phrase may be anything that came up. A noun alone, such as "breakfast", is
 * mostly an aspect that all items share. */
static const Threshold TONED = {0.8f, 1.7f}, TONED_NOUN = {2, 3};
static const Threshold UNTONED = {9, 4}, UNTONED_WORD = {14, 7};

/* What is tasted in the item, comes with it or is near it describes it, with or without a tone. */
static const Threshold DESCRIPTIVE = {2.5f, 2.2f};

/* So does a noun that this share of its reviews use. */
static const double SUBJECT_SHARE = 0.4;
static const Threshold SUBJECT = {4, 6};

/* Few items have it; or more do, as they have a "jazz bar", but it is this one's main story. */
static const Threshold TELLING = {3, 6}, STRIKING = {12, 3};

/* A phrase is part of a longer one that has this share of its reviews. */
static const double PART = 0.6;

typedef struct {
    const Candidate *candidate;
    Form form;
    Trait trait; /* With no text or quote yet. */
    float merit;
    bool is_subject;
} TraitOption;

typedef struct {
    FormContext forms;
    const OpinionContext *opinions;
    const GArray *candidates;
    GArray *options; /* Of TraitOption, the best first. */
} Selection;

static bool is_bare(const TraitOption *option)
{
    return option->candidate->posting->length == 1 && option->form.form != TRAIT_PLACE;
}

static bool reaches(const Candidate *candidate, Threshold threshold)
{
    return candidate->surprise >= threshold.surprise &&
           candidate_ratio(candidate) >= threshold.ratio;
}

/* With many reviews even a common phrase is surprising, so its rarity elsewhere counts too. */
static float merit_of(const TraitOption *option)
{
    const Trait *trait = &option->trait;
    float judged = (float)(trait->praise + trait->complaints) / (float)trait->reviews;
    judged = trait->tone || trait->fact ? MAX(judged, 0.5f) : 0.5f * judged;
    float rarity = MIN(1, logf(candidate_ratio(option->candidate)) / logf(is_bare(option) ? 8 : 5));
    return trait->surprise * rarity * rarity * (judged + (is_bare(option) ? 0.15f : 0.6f)) *
           (option->form.in_name ? 0.3f : 1);
}

/* People write the item's own name whatever they think of it. */
static bool is_credible(const OpinionContext *opinions, const TraitOption *option)
{
    const Trait *trait = &option->trait;
    if (!option->form.maybe_own_name)
        return trait->people >= SEVERAL_PEOPLE;
    return trait->people >= 2 * SEVERAL_PEOPLE && tone_of_ratings(opinions, trait) == TRAIT_FAULT;
}

static bool is_worth_showing(const TraitOption *option)
{
    const Trait *trait = &option->trait;
    if ((trait->fact || (trait->form == TRAIT_PLACE && !trait->tone)) && trait->tone != TRAIT_FAULT)
        return reaches(option->candidate, DESCRIPTIVE);
    if (!trait->tone && !trait->complaints && option->is_subject)
        return reaches(option->candidate, SUBJECT);
    if (!trait->tone && is_bare(option))
        return trait->praise + trait->complaints > 0 && reaches(option->candidate, UNTONED_WORD);
    if (!trait->tone)
        return reaches(option->candidate, UNTONED);
    bool common_noun = option->candidate->posting->length == 1 && !option->form.proper &&
                       option->form.form != TRAIT_QUALITY;
    return !common_noun || reaches(option->candidate, TONED_NOUN);
}

static TraitOption option_of(const Selection *selection, const Candidate *candidate, Form form)
{
    TraitOption option = {candidate,
                          form,
                          {candidate->key, .form = form.form, .definite = form.definite,
                           .surprise = candidate->surprise, .fact = form.fact}};
    count_opinions(selection->opinions, candidate->posting, &option.trait);
    option.merit = merit_of(&option);
    option.is_subject = form.form == TRAIT_NOUN && !form.proper && form.is_part &&
                        candidate->posting->reviews >= SUBJECT_SHARE * selection->opinions->count;
    return option;
}

static int by_merit(const void *a, const void *b)
{
    const TraitOption *left = a, *right = b;
    if (left->merit != right->merit)
        return left->merit < right->merit ? 1 : -1;
    return left->candidate < right->candidate ? -1 : 1;
}

static void find_options(const Selection *selection)
{
    const GArray *candidates = selection->candidates;
    for (size_t c = 0; c < candidates->len && selection->options->len < MOST_OPTIONS; c++) {
        const Candidate *candidate = &g_array_index(candidates, Candidate, c);
        Form form;
        if (candidate->posting->reviews < SEVERAL_PEOPLE || !reaches(candidate, TONED) ||
            !form_of(selection->forms, candidate, &form))
            continue;
        TraitOption option = option_of(selection, candidate, form);
        if (is_credible(selection->opinions, &option))
            g_array_append_val(selection->options, option);
    }
    g_array_sort(selection->options, by_merit);
}

static bool extends(const Posting *whole, const Posting *part, double share)
{
    return whole->length > part->length && whole->reviews >= share * part->reviews &&
           posting_contains(whole, part);
}

/* "Pool" is better said as "rooftop pool", if a fair part of its reviews say so in that tone. */
static const TraitOption *fullest(const GArray *options, const TraitOption *option)
{
    const Posting *part = option->candidate->posting;
    for (size_t o = 0; o < options->len; o++) {
        const TraitOption *other = &g_array_index(options, TraitOption, o);
        bool keeps_tone = other->trait.tone == option->trait.tone || !option->trait.tone;
        if (extends(other->candidate->posting, part,
                    !keeps_tone         ? PART
                    : part->length == 1 ? 0.25
                                        : 0.5))
            return fullest(options, other);
    }
    return option;
}

/* The candidate that most of the phrase's uses are part of, as "pitch" is of "pitch black". */
static const Candidate *whole_of(const Selection *selection, const Posting *part)
{
    float shares[USAGES];
    for (size_t c = 0; c < selection->candidates->len; c++) {
        const Candidate *other = &g_array_index(selection->candidates, Candidate, c);
        if (!extends(other->posting, part, PART))
            continue;
        posting_usages(selection->forms.own, other->posting, shares);
        bool merely_rare = other->posting->reviews < SEVERAL_PEOPLE && shares[USAGE_NOUN] >= 0.5f;
        if (!merely_rare && shares[USAGE_DULL] < 0.5f)
            return other;
    }
    return NULL;
}

/* "Ceiling windows" become "floor to ceiling windows". False for a fragment that stays one. */
static bool complete(const Selection *selection, TraitOption *option)
{
    const Candidate *whole = whole_of(selection, option->candidate->posting);
    if (!whole || option->form.form != TRAIT_NOUN)
        return true;
    Form form = option->form;
    if (!whole->posting->joined || !form_of_joined(selection->forms, whole, &form))
        return false;
    *option = option_of(selection, whole, form);
    return is_credible(selection->opinions, option);
}

static bool is_new(FormContext forms, const Traits *traits, const Posting *const *postings)
{
    size_t last = traits->count;
    for (size_t t = 0; t < last; t++)
        if (phrases_repeat(forms, postings[t], postings[last]) ||
            spellings_repeat(traits->rows[t].text, traits->rows[last].text))
            return false;
    return true;
}

/* A room may also "have a smell". */
static bool is_welcome(const OpinionContext *opinions, const Trait *trait)
{
    return 5 * trait->complaints < trait->reviews &&
           trait->rating >= opinions->sum / opinions->count - 0.3;
}

/* Nobody chooses a beer for its "white head". An adjective with no tone must be a listed one. */
static TraitWorth worth_of(const TraitOption *option, const Trait *trait)
{
    const Candidate *candidate = option->candidate;
    const Posting *posting = candidate->posting;
    uint64_t first = posting->stems[0], last = posting->stems[posting->length - 1];
    if (trait->form == TRAIT_PLACE)
        return WORTH_MUCH;
    if (trait->fact == FACT_NOTE)
        return stem_is_cue(candidate->key, CUE_CLASS) ? WORTH_SOME : WORTH_MUCH;
    bool unlisted =
        trait->form == TRAIT_QUALITY && !trait->tone && !dictionary_find(candidate->key);
    const Meaning *head = dictionary_find(last);
    bool praised_nuisance = trait->form == TRAIT_NOUN && trait->tone == TRAIT_PRAISE &&
                            !option->form.lacked && head && head->tone < 0;
    if (unlisted || praised_nuisance || option->form.is_other_kind ||
        stem_is_cue(first, CUE_COLOR) || stem_is_cue(last, CUE_COLOR) ||
        stem_is_cue(candidate->key, CUE_EMPTY))
        return WORTH_NOTHING;
    return reaches(candidate, TELLING) || (posting->length > 1 && reaches(candidate, STRIKING))
               ? WORTH_MUCH
               : WORTH_SOME;
}

static void take(const Selection *selection, const TraitOption *option, Traits *traits,
                 const Posting **postings)
{
    const OpinionContext *opinions = selection->opinions;
    Trait *trait = &traits->rows[traits->count];
    const Posting *posting = postings[traits->count] = option->candidate->posting;
    *trait = option->trait;
    spell_trait(opinions->reviews, opinions->own, posting, &option->form, trait);
    if (trait->text && is_new(selection->forms, traits, postings)) {
        trait->quote = quote_trait(selection->forms.usual, opinions, posting, trait);
        trait->explicit = count_explicit(opinions, posting, trait);
        if (trait->fact != FACT_NOTE && !is_welcome(opinions, trait))
            trait->fact = FACT_NONE;
        trait->worth = worth_of(option, trait);
        traits->count++;
    } else {
        g_free(trait->text);
    }
}

void select_traits(FormContext forms, const OpinionContext *opinions, const GArray *candidates,
                   Traits *traits, const Posting *postings[MOST_TRAITS])
{
    g_autoptr(GArray) options = g_array_new(false, false, sizeof(TraitOption));
    Selection selection = {forms, opinions, candidates, options};
    find_options(&selection);
    traits->rows = g_new0(Trait, MIN(options->len, MOST_TRAITS));
    for (size_t o = 0; o < options->len && traits->count < MOST_TRAITS; o++) {
        const TraitOption *best = &g_array_index(options, TraitOption, o);
        TraitOption option = *fullest(options, best);
        if ((is_worth_showing(best) || is_worth_showing(&option)) && complete(&selection, &option))
            take(&selection, &option, traits, postings);
    }
}
