#include "aspects/traits/kind.h"

#include "aspects/traits/cues.h"
#include "aspects/traits/spelling.h"

enum { MOST_CANDIDATES = 120, FEW_REVIEWS = 10 };

/* How many times commoner than elsewhere an unusual kind is. */
static const float UNUSUAL = 2.5f;

/* A word that is in this share of all reviews, as "film" is, may be any item's kind. */
static const double USUAL_SHARE = 0.2;

/* Fewer reviews than this share may be telling of where else they went. */
static const double TOWN_SHARE = 0.15;

/* "Pop filter" stands for "filter" if it has this share of its reviews. */
static const double TYPICAL_SHARE = 0.2;

static size_t count_uses(const OpinionContext *item, const Posting *posting, Usage usage)
{
    size_t reviews = 0;
    uint32_t counted = NO_KEY;
    for (const Occurrence *at = occurrence_at(item->own, posting->last); at;
         at = occurrence_at(item->own, at->previous))
        if (at->usages & USED(usage) && at->row != counted) {
            reviews++;
            counted = at->row;
        }
    return reviews;
}

static uint64_t head_of(const Posting *posting)
{
    return posting->stems[posting->length - 1];
}

/* The reviews of a pick holder often speak of picks, but seldom call it one. Of few reviews, none
 * need call it so if nearly all of them use the word. */
static bool is_named_enough(FormContext forms, const OpinionContext *item,
                            const Candidate *candidate)
{
    const Posting *posting = candidate->posting;
    double share = posting->reviews / item->count,
           namings = (double)count_uses(item, posting, USAGE_KIND);
    if (namings < 0.12 * posting->reviews && item->count > FEW_REVIEWS)
        return false;
    if (namings >= CLAMP(item->count / 40, 2, 4))
        return share >= 0.07;
    if (share >= 0.3 && count_uses(item, posting, USAGE_POINTED_AT))
        return true;
    return item->count <= FEW_REVIEWS && share >= (namings > 0 ? 0.55 : 0.7) &&
           is_mostly_kind(forms, head_of(posting));
}

static const Candidate *unusual_kind(FormContext forms, const OpinionContext *item,
                                     const GArray *candidates)
{
    const Candidate *best = NULL;
    double most = 0;
    for (size_t c = 0; c < MIN(candidates->len, MOST_CANDIDATES); c++) {
        const Candidate *candidate = &g_array_index(candidates, Candidate, c);
        size_t namings = count_uses(item, candidate->posting, USAGE_KIND);
        double merit = (double)(namings + count_uses(item, candidate->posting, USAGE_POINTED_AT)) +
                       0.25 * candidate->posting->reviews;
        if (merit > most && is_named_enough(forms, item, candidate) &&
            candidate_ratio(candidate) >= UNUSUAL && is_kind_of_item(forms, candidate->key)) {
            best = candidate;
            most = merit;
        }
    }
    return best;
}

/* How well a phrase that the reviews use would serve; 0 if it would not. */
typedef size_t MeritFn(FormContext forms, const OpinionContext *item, uint32_t number);

/* The key of the best phrase, or 0. Ties go by key, which keeps the order of the rows out of it. */
static uint64_t best_phrase(FormContext forms, const OpinionContext *item, MeritFn *merit_of)
{
    uint64_t best = 0;
    size_t most = 0;
    for (uint32_t p = 0; p < hash_index_count(item->own->postings); p++) {
        const Posting *posting = hash_index_row(item->own->postings, p);
        uint64_t key = hash_index_key(item->own->postings, p);
        bool may_be = item->count <= FEW_REVIEWS || posting->reviews >= MAX(2, 0.08 * item->count);
        size_t merit = may_be ? merit_of(forms, item, p) : 0;
        if (merit > most || (merit == most && key < best)) {
            best = key;
            most = merit;
        }
    }
    return best;
}

/* Where most items are hotels, to use the word is enough. */
static size_t merit_as_usual_kind(FormContext forms, const OpinionContext *item, uint32_t number)
{
    const Posting *posting = hash_index_row(item->own->postings, number);
    uint64_t key = posting->stems[0];
    if (posting->length > 1 ||
        keyphrase_expected(forms.usual, item->own, number) < 0.1 * item->count ||
        !is_kind_of_item(forms, key))
        return 0;
    size_t pointed = count_uses(item, posting, USAGE_POINTED_AT);
    bool usual = keyphrase_expected(forms.usual, item->own, number) >= USUAL_SHARE * item->count;
    bool named =
        (double)pointed >= 0.15 * item->count && (pointed >= 2 || is_mostly_kind(forms, key));
    return named || (usual && is_mostly_kind(forms, key)) ? 2 * pointed + posting->reviews : 0;
}

static size_t merit_as_town(FormContext forms, const OpinionContext *item, uint32_t number)
{
    const Posting *posting = hash_index_row(item->own->postings, number);
    size_t uses = count_uses(item, posting, USAGE_LOCATED);
    if (posting->reviews < MAX(2, TOWN_SHARE * item->count) ||
        !is_town(forms, hash_index_key(item->own->postings, number)))
        return 0;
    bool abbreviated = occurrence_at(item->own, posting->last)->usages & USED(USAGE_ACRONYM);
    return (2 * uses + posting->reviews) * (abbreviated ? 1 : 3);
}

/* A place that other items' reviews know of is nobody's private words, so one review will do. */
static size_t merit_as_landmark(FormContext forms, const OpinionContext *item, uint32_t number)
{
    const Posting *posting = hash_index_row(item->own->postings, number);
    Candidate candidate = {hash_index_key(item->own->postings, number), posting};
    size_t uses = count_uses(item, posting, USAGE_PLACE);
    float shares[USAGES];
    Form form;
    bool known = uses &&
                 keyphrase_usages(forms.usual, candidate.key, shares) > posting->reviews + 2 &&
                 shares[USAGE_WHOLE] >= 0.5f && shares[USAGE_PLACE] > shares[USAGE_LOCATED];
    return known && form_of(forms, &candidate, &form) && form.form == TRAIT_PLACE && form.proper
               ? 4 * uses + 2 * posting->reviews + posting->length
               : 0;
}

/* "Tuner" is better said as "clip-on tuner". */
static uint64_t fullest(FormContext forms, const OpinionContext *item, const GArray *candidates,
                        uint64_t key)
{
    const Posting *part = hash_index_find(item->own->postings, key);
    for (size_t c = 0; c < MIN(candidates->len, MOST_CANDIDATES); c++) {
        const Candidate *whole = &g_array_index(candidates, Candidate, c);
        const Posting *posting = whole->posting;
        if (posting->length > part->length && head_of(posting) == head_of(part) &&
            posting_contains(posting, part) && posting->reviews >= TYPICAL_SHARE * part->reviews &&
            candidate_ratio(whole) >= UNUSUAL &&
            (count_uses(item, posting, USAGE_KIND) ||
             posting->reviews >= 2 * TYPICAL_SHARE * part->reviews) &&
            is_kind_of_item(forms, whole->key))
            return fullest(forms, item, candidates, whole->key);
    }
    return key;
}

static char *spell(const OpinionContext *item, uint64_t key, Usage usage)
{
    const Posting *posting = hash_index_find(item->own->postings, key);
    return posting ? spell_phrase(item->reviews, item->own, posting, usage, &(uint32_t){0}) : NULL;
}

/* "This tuner" shows best that the item is one, and "these strings" that it is several. */
static char *spell_kind(const OpinionContext *item, uint64_t key)
{
    static const Usage usages[] = {USAGE_POINTED_AT, USAGE_KIND, USAGE_NOUN};
    char *kind = NULL;
    for (size_t u = 0; u < G_N_ELEMENTS(usages) && !kind; u++)
        kind = spell(item, key, usages[u]);
    return kind;
}

static const char *last_word(const char *phrase)
{
    const char *space = strrchr(phrase, ' ');
    return space ? space + 1 : phrase;
}

/* Its last word is the kind's, which more reviews have spelled. */
static char *spell_in_full(FormContext forms, const OpinionContext *item, uint64_t full,
                           const char *kind)
{
    g_autofree char *text =
        is_proper_phrase(forms,
                         ((const Posting *)hash_index_find(item->own->postings, full))->stems[0])
            ? spell(item, full, USAGE_CAPITAL)
            : spell(item, full, USAGE_NOUN);
    return text ? g_strdup_printf("%.*s%s", (int)(last_word(text) - text), text, last_word(kind))
                : g_strdup(kind);
}

static char *spell_town(const OpinionContext *item, uint64_t key)
{
    char *town = spell(item, key, USAGE_CAPITAL);
    return town ? town : spell(item, key, USAGE_ACRONYM);
}

static char *spell_landmark(FormContext forms, const OpinionContext *item, uint64_t key)
{
    g_autofree char *name = spell(item, key, USAGE_CAPITAL);
    Form form;
    return name && form_of(forms, &(Candidate){key, hash_index_find(item->own->postings, key)},
                           &form)
               ? g_strconcat(form.definite ? "the " : "", name, NULL)
               : NULL;
}

bool kind_is_venue(const char *kind)
{
    return kind && stem_is_cue(keyphrase_key(last_word(kind)), CUE_VENUE);
}

/* A hotel may be a "resort", but is no "conference"; and a guitar only has a "tuner". */
static bool refines(FormContext forms, const OpinionContext *item, const Posting *unusual,
                    uint64_t usual)
{
    if (stem_is_cue(usual, CUE_VENUE))
        return stem_is_cue(head_of(unusual), CUE_VENUE);
    return item->count > FEW_REVIEWS || head_of(unusual) == usual ||
           count_uses(item, unusual, USAGE_POINTED_AT) >=
               count_uses(item, hash_index_find(forms.own->postings, usual), USAGE_POINTED_AT);
}

void find_kind(FormContext forms, const OpinionContext *item, const GArray *candidates,
               Traits *traits)
{
    const Candidate *unusual = unusual_kind(forms, item, candidates);
    uint64_t usual = best_phrase(forms, item, merit_as_usual_kind);

    if (unusual && usual && !refines(forms, item, unusual->posting, usual))
        unusual = NULL;
    uint64_t key = unusual ? unusual->key : usual;
    g_autofree char *kind = spell_kind(item, key);
    if (!kind)
        return;
    traits->full_kind = spell_in_full(forms, item, fullest(forms, item, candidates, key), kind);
    traits->kind = unusual ? g_steal_pointer(&kind) : NULL;
    if (!kind_is_venue(traits->full_kind))
        return;
    traits->town = spell_town(item, best_phrase(forms, item, merit_as_town));
    traits->landmark = spell_landmark(forms, item, best_phrase(forms, item, merit_as_landmark));
}
