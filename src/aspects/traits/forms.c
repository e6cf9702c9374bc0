/* No rule here trusts one sentence: each asks what share of a phrase's occurrences use it so. */
#include "aspects/traits/forms.h"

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

static bool is_place(const UsageShares *shares)
{
    return shares->own[USAGE_PLACE] * shares->count >= 1.5f &&
           shares->smoothed[USAGE_PLACE] >= 0.2f;
}

static bool is_kind(const UsageShares *head)
{
    return head->smoothed[USAGE_KIND] >= 0.15f * head->smoothed[USAGE_NOUN];
}

/* Whether any word of it is a person's name, or a capitalised word of the item's. */
static bool has_private_name(FormContext item, const Posting *posting)
{
    for (size_t w = 0; w < posting->length; w++) {
        UsageShares word = shares_of(item, posting->stems[w]);
        if (MAX(word.own[USAGE_PERSON], word.usual[USAGE_PERSON]) >= 0.1f ||
            (is_in_name(item, posting->stems[w]) && is_proper(&word, 0.3f)))
            return true;
    }
    return false;
}

static bool is_all_in_name(FormContext item, const Posting *posting)
{
    for (size_t w = 0; w < posting->length; w++)
        if (!is_in_name(item, posting->stems[w]))
            return false;
    return true;
}

/* A proper noun that is no place is a brand, a person or the item itself. */
static bool is_fit_noun(FormContext item, const Posting *posting, const UsageShares *shares)
{
    UsageShares head = shares_of(item, posting->stems[posting->length - 1]);
    return !is_proper(&head, 0.4f) && !is_kind(&head) && !is_kind(shares) &&
           shares->smoothed[USAGE_OWNED] < 0.25f;
}

bool form_of(FormContext item, const Candidate *candidate, Form *form)
{
    const Posting *posting = candidate->posting;
    UsageShares shares = shares_of(item, candidate->key);
    const float *own = shares.own;
    *form = (Form){.proper = is_proper(&shares, 0.55f), .in_name = is_all_in_name(item, posting)};
    bool noun = own[USAGE_WHOLE] >= 0.5f && shares.smoothed[USAGE_NOUN] >= 0.6f;
    if (own[USAGE_FOREIGN] >= 0.3f || (own[USAGE_DULL] >= 0.5f && !form->proper))
        return false;

    if (noun && is_place(&shares)) {
        form->form = TRAIT_PLACE;
        form->definite = !form->proper || own[USAGE_DEFINITE] >= 0.5f;
        return !form->in_name && !is_kind(&shares);
    }
    if (own[USAGE_DULL] >= 0.5f || has_private_name(item, posting))
        return false;
    if (noun) {
        form->form = TRAIT_NOUN;
        form->definite = true;
        form->lacked = own[USAGE_LACKED] > 0.5f;
        return is_fit_noun(item, posting, &shares);
    }
    form->form = TRAIT_QUALITY;
    return own[USAGE_QUALITY] >= 0.4f && !form->proper;
}
