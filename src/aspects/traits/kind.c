#include "aspects/traits/kind.h"

#include "aspects/traits/cues.h"
#include "aspects/traits/phrase_search.h"
#include "aspects/traits/spelling.h"
#include "text/english.h"

enum { MOST_CANDIDATES = 120, PRIOR_USES = 3 };
enum { VENUE_WEIGHT = 4 }; /* "This restaurant" outweighs "this burger". */

/* How many times commoner than elsewhere an unusual kind is. */
static const float UNUSUAL = 2.5f;

/* A word that is this share of all reviews' phrases, as "hotel" or "film" is, may be any item's
 * kind. Diners say "place" more than "restaurant". */
static const double USUAL_RATE = 0.005, VENUE_RATE = 0.001;

/* "Pop filter" stands for "filter" if it has this share of its reviews. */
static const double TYPICAL_SHARE = 0.2;

static uint64_t head_of(const Posting *posting)
{
    return posting->stems[posting->length - 1];
}

/* The reviews of a pick holder often speak of picks, but seldom call it one. Of few reviews, one
 * that calls it so is enough if most of them use the word. */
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
    if (share >= 0.3 && count_uses(item, posting, USAGE_POINTED_AT) &&
        is_mostly_kind(forms, head_of(posting)))
        return true;
    return item->count <= FEW_REVIEWS && namings > 0 &&
           (double)count_uses(item, posting, USAGE_NOUN) >= 0.55 * item->count &&
           is_mostly_kind(forms, head_of(posting));
}

/* A "brown ale" is a kind, and a "brown beer" is not. */
static bool is_only_colored(FormContext forms, const Posting *posting)
{
    return posting->length > 1 && stem_is_cue(posting->stems[0], CUE_COLOR) &&
           !is_telling(forms, head_of(posting), 2);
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
        if (merit > most && !is_only_colored(forms, candidate->posting) &&
            is_named_enough(forms, item, candidate) && candidate_ratio(candidate) >= UNUSUAL &&
            is_kind_of_item(forms, candidate->key)) {
            best = candidate;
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
    bool usual =
        keyphrase_expected(forms.usual, item->own, number) >=
        (stem_is_cue(key, CUE_VENUE) ? VENUE_RATE : USUAL_RATE) * (double)item->own->amount;
    bool named =
        (double)pointed >= 0.15 * item->count &&
        (pointed >= 2 || (2 * posting->reviews >= item->count && is_mostly_kind(forms, key)));
    size_t weight = stem_is_cue(key, CUE_VENUE) ? VENUE_WEIGHT : 1;
    return named || (usual && is_mostly_kind(forms, key))
               ? weight * (2 * pointed + posting->reviews)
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
            posting_contains(posting, part) && !is_only_colored(forms, posting) &&
            posting->reviews >= TYPICAL_SHARE * part->reviews &&
            candidate_ratio(whole) >= UNUSUAL &&
            (count_uses(item, posting, USAGE_KIND) ||
             posting->reviews >= 2 * TYPICAL_SHARE * part->reviews) &&
            is_kind_of_item(forms, whole->key))
            return fullest(forms, item, candidates, whole->key);
    }
    return key;
}

/* "These strings" are several, but one who likes "these mixers" bought one. */
static char *spell_kind(FormContext forms, const OpinionContext *item, uint64_t key)
{
    const Posting *posting = hash_index_find(item->own->postings, key);
    if (!posting)
        return NULL;
    float own[USAGES], usual[USAGES];
    float uses = (float)posting_usages(item->own, posting, own);
    keyphrase_usages(forms.usual, key, usual);
    bool several = uses * own[USAGE_PLURAL] + PRIOR_USES * usual[USAGE_PLURAL] >=
                   0.55f * (uses * own[USAGE_NOUN] + PRIOR_USES * usual[USAGE_NOUN]);
    char *kind = several ? spell_key(item, key, USAGE_PLURAL)
                         : spell_phrase(item->reviews, item->own, posting, USAGE_NOUN,
                                        USED(USAGE_PLURAL), &(uint32_t){0});
    return kind ? kind : spell_key(item, key, USAGE_NOUN);
}

/* Its last word is `head`, which more reviews have spelled. */
static char *spell_in_full(FormContext forms, const OpinionContext *item, uint64_t full,
                           const char *head)
{
    g_autofree char *text =
        is_proper_phrase(forms,
                         ((const Posting *)hash_index_find(item->own->postings, full))->stems[0])
            ? spell_key(item, full, USAGE_CAPITAL)
            : spell_key(item, full, USAGE_NOUN);
    return text ? g_strdup_printf("%.*s%s", (int)(text_last_word(text) - text), text, head)
                : g_strdup(head);
}

static bool is_called_a_place(const OpinionContext *item)
{
    const Posting *place = hash_index_find(item->own->postings, keyphrase_key("place"));
    return place && (double)count_uses(item, place, USAGE_POINTED_AT) >= MAX(2, 0.08 * item->count);
}

/* A hotel may be a "resort", but a restaurant is no "burger"; and a guitar only has a "tuner". */
static bool refines(FormContext forms, const OpinionContext *item, const Posting *unusual,
                    uint64_t usual)
{
    if (stem_is_cue(usual, CUE_VENUE) || is_called_a_place(item))
        return stem_is_cue(head_of(unusual), CUE_VENUE);
    return !usual || item->count > FEW_REVIEWS || head_of(unusual) == usual ||
           count_uses(item, unusual, USAGE_POINTED_AT) >=
               count_uses(item, hash_index_find(forms.own->postings, usual), USAGE_POINTED_AT);
}

void find_kind(FormContext forms, const OpinionContext *item, const GArray *candidates,
               Traits *traits)
{
    const Candidate *unusual = unusual_kind(forms, item, candidates);
    uint64_t usual = best_phrase(forms, item, merit_as_usual_kind, 0);

    if (unusual && !refines(forms, item, unusual->posting, usual))
        unusual = NULL;
    if (!stem_is_cue(usual, CUE_VENUE) && is_called_a_place(item))
        usual = 0;
    uint64_t key = unusual ? unusual->key : usual;
    g_autofree char *head = spell_kind(forms, item, unusual ? head_of(unusual->posting) : usual);
    if (!head)
        return;
    traits->full_kind = spell_in_full(forms, item, fullest(forms, item, candidates, key), head);
    traits->kind = unusual ? spell_in_full(forms, item, key, head) : NULL;
}
