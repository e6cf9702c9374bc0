#include "explain/evidence.h"

static const char *keep_quote(GStringChunk *strings, Quote quote)
{
    return quote.text ? g_string_chunk_insert_len(strings, quote.text, (gssize)quote.length) : NULL;
}

static bool look_up(const Explainer *explainer, Citation citation, Quote *quote, fire_error **err)
{
    return citation.review == 0 || explainer->cite(explainer->source, citation, quote, err);
}

static bool takes_praise(const AspectTotals *totals, Verdict verdict)
{
    return verdict ? verdict == PRAISE : totals->praise >= totals->complaints;
}

/* The fallback is the bare name. The aspect's usual wording could be false of this item, whose
 * noise may come from the street and not through "thin walls". */
bool evidence_of_item(const Explainer *explainer, const Profile *item, size_t aspect, Verdict tone,
                      GStringChunk *strings, ItemEvidence *evidence, fire_error **err)
{
    const AspectTotals *totals = profile_totals(item, aspect);
    bool praise = takes_praise(totals, tone);
    Citation citation = praise ? totals->best_praise : totals->best_complaint;
    Quote quote = {0};
    if (!look_up(explainer, citation, &quote, err))
        return false;

    /* One reviewer's words do not speak for the others. */
    bool typical = citation.shared > 1 || (praise ? totals->praise : totals->complaints) == 1;
    const char *feature =
        tone && typical && quote.feature ? quote.feature : explainer->aspects->rows[aspect].name;
    *evidence = (ItemEvidence){
        tone,           keep_text(strings, feature), keep_quote(strings, quote),
        totals->praise, totals->complaints,          claim_costs_nothing(item, totals)};
    return true;
}

bool evidence_of_user(const Explainer *explainer, const Profile *user, size_t aspect,
                      GStringChunk *strings, UserEvidence *evidence, fire_error **err)
{
    const AspectTotals *totals = profile_totals(user, aspect);
    bool praise = totals->best_complaint.review == 0 ||
                  (totals->best_praise.review != 0 && takes_praise(totals, UNCLEAR));
    Quote quote = {0};
    if (!look_up(explainer, praise ? totals->best_praise : totals->best_complaint, &quote, err))
        return false;
    *evidence = (UserEvidence){totals->mentions, keep_quote(strings, quote)};
    return true;
}

/* The paper's method may cite a need for never having been raised, so there it is always worded. */
Reason reason_about(const Explainer *explainer, const Pair *pair, size_t aspect,
                    GStringChunk *strings)
{
    const Aspect *about = &explainer->aspects->rows[aspect];
    Link link = claim_link(explainer->model, pair, aspect);
    const char *need = about->need ? about->need : about->name;
    return (Reason){(uint16_t)aspect, keep_text(strings, about->name),
                    link || about->side == SIDE_NEED ? keep_text(strings, need) : NULL, link};
}
