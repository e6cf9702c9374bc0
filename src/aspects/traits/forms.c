/* No rule here trusts one sentence: each asks what share of a phrase's occurrences use it so. */
#include "aspects/traits/forms.h"
#include "aspects/traits/cues.h"

/* The usual shares count for this many of the item's own occurrences. */
enum { PRIOR = 4 };

typedef struct {
    float own[USAGES], smoothed[USAGES], usual[USAGES];
    float count;
} UsageShares;

static UsageShares shares_of(FormContext item, uint64_t key)
{
    UsageShares shares = {0};
    const Posting *posting = hash_index_find(item.own->postings, key);
    shares.count = posting ? (float)posting_usages(item.own, posting, shares.own) : 0;
    float prior = keyphrase_usages(item.usual, key, shares.usual) ? PRIOR : 0;
    for (Usage usage = 0; usage < USAGES; usage++)
        shares.smoothed[usage] = (shares.count * shares.own[usage] + prior * shares.usual[usage]) /
                                 MAX(shares.count + prior, 1);
    return shares;
}

static bool is_in_name(FormContext item, uint64_t stem)
{
    for (const Word *word = item.name->first; word < item.name->end; word++)
        if (word->stem == stem)
            return true;
    return false;
}

/* People are lazy with capitals, so it takes less than half. */
static bool is_proper(const UsageShares *shares, float least)
{
    const float *share = shares->smoothed;
    return share[USAGE_CAPITAL] >= least * (share[USAGE_CAPITAL] + share[USAGE_LOWER]);
}

/* Two uses here, since reviews also name what is far, and other reviews must use a common noun so
 * too. What is "in Times Square" is also near it. */
static bool is_place(const UsageShares *shares, bool proper)
{
    const float *usual = shares->usual;
    float inside = proper && usual[USAGE_PLACE] >= MAX(0.1f, usual[USAGE_LOCATED])
                       ? shares->own[USAGE_LOCATED]
                       : 0;
    return (shares->own[USAGE_PLACE] + inside) * shares->count >= 1.5f &&
           shares->own[USAGE_PLACE] + inside >= 0.2f && (proper || usual[USAGE_PLACE] >= 0.1f) &&
           shares->smoothed[USAGE_PLACE] + inside >= (proper ? 0.15f : 0.18f);
}

static bool is_kind(const UsageShares *head)
{
    return head->smoothed[USAGE_KIND] >= 0.13f * head->smoothed[USAGE_NOUN] ||
           (head->usual[USAGE_POINTED_AT] > 0.1f * head->usual[USAGE_NOUN] &&
            head->usual[USAGE_KIND] > 0.15f * head->usual[USAGE_NOUN]);
}

/* Reviews say "this tuner" often, and "a fine stout" far more often than "this stout". */
static bool is_kind_elsewhere(const UsageShares *head)
{
    const float *usual = head->usual;
    float least = usual[USAGE_POINTED_AT] >= 0.015f * usual[USAGE_NOUN] ? 0.09f : 0.16f;
    return usual[USAGE_NOUN] >= 0.4f && usual[USAGE_POINTED_AT] > 0 &&
           usual[USAGE_KIND] >= least * usual[USAGE_NOUN];
}

/* "My guitar" is the reviewer's, even where this item's reviews say "the guitar". */
static bool is_owned(const UsageShares *shares)
{
    return shares->smoothed[USAGE_OWNED] >= 0.25f ||
           shares->usual[USAGE_OWNED] > 0.18f * shares->usual[USAGE_NOUN];
}

static bool is_person(FormContext item, uint64_t stem)
{
    UsageShares word = shares_of(item, stem);
    return MAX(word.own[USAGE_PERSON], word.usual[USAGE_PERSON]) >= 0.1f;
}

static bool names_a_person(FormContext item, const Posting *posting)
{
    for (size_t w = 0; w < posting->length; w++)
        if (is_person(item, posting->stems[w]))
            return true;
    return false;
}

/* "Acme" or "Acme strings", for an item of that name. */
static bool starts_with_own_name(FormContext item, const Posting *posting)
{
    UsageShares word = shares_of(item, posting->stems[0]);
    return is_in_name(item, posting->stems[0]) && is_proper(&word, 0.3f);
}

/* "Aveda soap" has a name in it, and "Belgian yeast" has none. */
static bool has_name(FormContext item, const Posting *posting)
{
    for (size_t w = 0; w < posting->length; w++) {
        UsageShares word = shares_of(item, posting->stems[w]);
        const Meaning *meaning = dictionary_find(posting->stems[w]);
        if (is_proper(&word, 0.4f) &&
            !(w + 1 < posting->length && meaning && meaning->classes & ADJECTIVE))
            return true;
    }
    return false;
}

/* People take no article and have no plural. Nor have "NYC" and "BART", but "TV" does. */
static bool is_counted(const UsageShares *shares)
{
    const float *share = shares->smoothed;
    return share[USAGE_DEFINITE] + share[USAGE_INDEFINITE] + share[USAGE_PLURAL] >= 0.4f;
}

/* As "bar" is in "Skor Bar", and no surname is. */
static bool is_common(const UsageShares *word)
{
    return word->usual[USAGE_LOWER] > word->usual[USAGE_CAPITAL];
}

/* Many items have "a TV", but none has "an NYC", and only one item has "HHV rooms". */
static bool is_acronym_of_name(FormContext item, const Posting *posting, const UsageShares *head)
{
    float shares[USAGES];
    return head->own[USAGE_ACRONYM] > 0.5f &&
           (head->smoothed[USAGE_INDEFINITE] + head->smoothed[USAGE_PLURAL] < 0.15f ||
            keyphrase_usages(item.usual, posting->stems[posting->length - 1], shares) <
                3 * posting->reviews);
}

bool is_telling(FormContext item, uint64_t stem, double ratio)
{
    uint32_t number = hash_index_number(item.own->postings, stem);
    const Posting *posting = hash_index_row(item.own->postings, number);
    return posting && posting->reviews >= ratio * keyphrase_expected(item.usual, item.own, number);
}

static bool is_all_in_name(FormContext item, const Posting *posting)
{
    for (size_t w = 0; w < posting->length; w++)
        if (!is_in_name(item, posting->stems[w]))
            return false;
    return true;
}

static bool is_fit_noun(FormContext item, const Posting *posting, const UsageShares *shares,
                        Form *form)
{
    UsageShares head = shares_of(item, posting->stems[posting->length - 1]);
    bool named =
        has_name(item, posting) || form->proper || is_acronym_of_name(item, posting, &head);
    form->maybe_own_name = named && (!item.has_name || !is_common(&head));
    bool is_thing = !named || is_counted(shares) || (posting->length > 1 && is_common(&head));
    bool is_dish = item.is_venue && head.usual[USAGE_INDEFINITE] < 0.3f &&
                   !stem_is_cue(posting->stems[posting->length - 1], CUE_VENUE);
    bool is_nearby = MAX(head.usual[USAGE_PLACE], shares->usual[USAGE_PLACE]) >= 0.2f;
    return is_thing && !is_nearby && head.smoothed[USAGE_NOUN] >= 0.35f &&
           (is_dish || (!is_kind(&head) && !is_kind(shares))) && !is_owned(shares) &&
           !is_owned(&head) && shares->own[USAGE_QUALITY] < 0.2f;
}

/* A word in no list is taken for a noun, but "yeasty" mostly stands before one. */
static bool is_noun_elsewhere(FormContext item, uint64_t stem)
{
    UsageShares word = shares_of(item, stem);
    return word.usual[USAGE_NOUN] >= 0.45f;
}

static TraitFact fact_of(FormContext item, const Posting *posting, const UsageShares *shares)
{
    uint64_t last = posting->stems[posting->length - 1];
    const float *own = shares->own;
    if (shares->smoothed[USAGE_TASTED] >= 0.1f && own[USAGE_TASTED] * shares->count >= 1.5f &&
        own[USAGE_INDEFINITE] < 0.3f && shares_of(item, last).usual[USAGE_TASTED] >= 0.1f &&
        is_noun_elsewhere(item, last))
        return FACT_NOTE;
    if (own[USAGE_INCLUDED] * shares->count < 2.5f || own[USAGE_INCLUDED] < 0.2f ||
        own[USAGE_LACKED] >= 0.1f || stem_is_cue(last, CUE_SENSE))
        return FACT_NONE;
    if (shares->smoothed[USAGE_INDEFINITE] >= 0.2f)
        return FACT_HAS_ONE;
    return posting->length > 1 || own[USAGE_PLURAL] > 0.5f ? FACT_HAS_SOME : FACT_NONE;
}

static bool is_fit_place(FormContext item, const Posting *posting, const UsageShares *shares,
                         Form *form)
{
    form->form = TRAIT_PLACE;
    uint64_t head = posting->stems[posting->length - 1];
    float definite = shares->smoothed[USAGE_DEFINITE];
    form->definite = form->proper ? definite >= 0.35f || stem_is_cue(head, CUE_BUILDING)
                                  : definite >= 0.2f || is_counted(shares);
    bool anywhere = stem_is_cue(head, CUE_ANYWHERE) &&
                    !(stem_is_cue(head, CUE_BUILDING) && posting->length > 1) &&
                    (!form->proper || shares_of(item, head).usual[USAGE_CAPITAL] < 0.3f);
    /* "The Tower" and "Bourbon" are short for other names. */
    bool clipped = form->proper && posting->length == 1 && shares->usual[USAGE_NOUN] > 0 &&
                   shares->usual[USAGE_WHOLE] < 0.55f;
    return !clipped && !form->in_name && !is_kind(shares) && !is_person(item, head) && !anywhere;
}

bool form_of(FormContext item, const Candidate *candidate, Form *form)
{
    const Posting *posting = candidate->posting;
    UsageShares shares = shares_of(item, candidate->key);
    const float *own = shares.own;
    *form = (Form){.proper = is_proper(&shares, 0.55f), .in_name = is_all_in_name(item, posting)};
    bool noun = own[USAGE_WHOLE] >= 0.5f && shares.smoothed[USAGE_NOUN] >= 0.6f;
    if (own[USAGE_FOREIGN] >= 0.3f ||
        (own[USAGE_DULL] >= 0.5f && (!form->proper || posting->length == 1)))
        return false;

    if (noun && is_place(&shares, form->proper))
        return is_fit_place(item, posting, &shares, form);
    if (own[USAGE_DULL] >= 0.5f || names_a_person(item, posting) ||
        starts_with_own_name(item, posting))
        return false;
    if (noun) {
        form->form = TRAIT_NOUN;
        form->definite = true;
        form->lacked = own[USAGE_LACKED] > 0.5f;
        UsageShares head = shares_of(item, posting->stems[posting->length - 1]);
        form->is_other_kind = !item.is_venue && is_kind_elsewhere(&head);
        form->is_part = own[USAGE_DEFINITE] >= 0.6f && shares.own[USAGE_NOUN] >= 0.8f;
        form->fact = fact_of(item, posting, &shares);
        return is_fit_noun(item, posting, &shares, form);
    }
    form->form = TRAIT_QUALITY;
    return MIN(own[USAGE_QUALITY], shares.smoothed[USAGE_QUALITY]) >= 0.45f && !form->proper;
}

bool form_of_joined(FormContext item, const Candidate *candidate, Form *form)
{
    UsageShares shares = shares_of(item, candidate->key);
    form->proper = is_proper(&shares, 0.55f);
    form->lacked = false;
    form->fact = FACT_NONE;
    return shares.own[USAGE_DULL] < 0.5f &&
           !stem_is_cue(candidate->posting->stems[0], CUE_PORTION) &&
           !names_a_person(item, candidate->posting) &&
           (form->form == TRAIT_PLACE || !has_name(item, candidate->posting));
}

/* "Clip-on" says which tuner, and "sturdy" only how good it is. */
static bool says_which(const Posting *posting)
{
    for (size_t w = 0; w + 1 < posting->length; w++) {
        const Meaning *meaning = dictionary_find(posting->stems[w]);
        if ((meaning &&
             (meaning->toned & ADJECTIVE || meaning->traits & (COMPARATIVE | ATTRIBUTE))) ||
            stem_is_cue(posting->stems[w], CUE_EMPTY))
            return false;
    }
    return true;
}

bool is_kind_of_item(FormContext item, uint64_t key)
{
    const Posting *posting = hash_index_find(item.own->postings, key);
    uint64_t last = posting->stems[posting->length - 1];
    const Meaning *meaning = dictionary_find(last);
    if (posting->joined || stem_is_cue(last, CUE_PORTION) ||
        (meaning && meaning->traits & (BURDEN | ATTRIBUTE | LINKING)) || !says_which(posting))
        return false;
    UsageShares shares = shares_of(item, key), head = shares_of(item, last);
    return is_kind_elsewhere(&head) && is_kind(&head) && shares.own[USAGE_DULL] < 0.5f &&
           shares.own[USAGE_OWNED] < 0.22f && shares.own[USAGE_NOUN] >= 0.4f &&
           (posting->length == 1 ? is_common(&head) && head.own[USAGE_CAPITAL] < 0.6f &&
                                       !is_acronym_of_name(item, posting, &head)
                                 : !has_name(item, posting) && shares.own[USAGE_WHOLE] >= 0.4f) &&
           !names_a_person(item, posting);
}

bool is_proper_phrase(FormContext item, uint64_t key)
{
    UsageShares shares = shares_of(item, key);
    return is_proper(&shares, 0.55f);
}

bool is_town(FormContext item, uint64_t key)
{
    const Posting *posting = hash_index_find(item.own->postings, key);
    const Meaning *meaning = dictionary_find(key);
    if (stem_is_cue(key, CUE_ANYWHERE) ||
        stem_is_cue(posting->stems[posting->length - 1], CUE_COUNTRY) ||
        (meaning && meaning->classes & ADJECTIVE))
        return false;
    UsageShares shares = shares_of(item, key);
    const float *usual = shares.usual;
    bool acronym = usual[USAGE_ACRONYM] > 0.5f;
    bool located =
        usual[USAGE_LOCATED] >= MAX(0.06f, (acronym ? 0.3f : 0.2f) * usual[USAGE_WHOLE]) &&
        usual[USAGE_LOCATED] > usual[USAGE_PLACE];
    return (acronym || is_proper(&shares, 0.5f)) && located && usual[USAGE_WHOLE] >= 0.25f &&
           usual[USAGE_DEFINITE] < 0.3f && shares.own[USAGE_WHOLE] > 0 &&
           shares.own[USAGE_DULL] < 0.5f;
}

bool is_mostly_kind(FormContext item, uint64_t key)
{
    UsageShares shares = shares_of(item, key);
    return shares.usual[USAGE_POINTED_AT] >= 0.08f * shares.usual[USAGE_NOUN] && !is_owned(&shares);
}
