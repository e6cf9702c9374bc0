#include "explain/profile_summary.h"

#include "explain/evidence.h"

typedef struct {
    const Explainer *explainer;
    const Profile *profile;
    const Attribution *attribution; /* An item's, for a stranger. */
    GStringChunk *strings;
} ProfileSummary;

typedef json_t *Details(const ProfileSummary *summary, const AspectTotals *totals,
                        fire_error **err);

static int by_mentions(const void *a, const void *b)
{
    const AspectTotals *first = a;
    const AspectTotals *second = b;
    if (first->mentions != second->mentions)
        return first->mentions > second->mentions ? -1 : 1;
    return first->aspect < second->aspect ? -1 : 1;
}

static json_t *totals_to_json(const Aspect *aspect, const AspectTotals *totals)
{
    json_t *phrases = json_array();
    for (char **phrase = aspect->phrases; phrase && *phrase; phrase++)
        json_array_append_new(phrases, json_string(*phrase));
    return json_pack("{si ss si si si so sb}", "aspect", (int)totals->aspect, "name", aspect->name,
                     "mentions", (int)totals->mentions, "praise", (int)totals->praise, "complaints",
                     (int)totals->complaints, "phrases", phrases, "citable", aspect->citable);
}

static json_t *summarise(ProfileSummary *summary, Details *details, fire_error **err)
{
    g_autoptr(GStringChunk) strings = summary->strings = g_string_chunk_new(1024);
    size_t count = summary->profile->count;
    g_autofree Profile *sorted = g_memdup2(summary->profile, profile_size(summary->profile));
    qsort(sorted->totals, count, sizeof(AspectTotals), by_mentions);

    g_autoptr(json_t) array = json_array();
    for (const AspectTotals *totals = sorted->totals; totals < sorted->totals + count; totals++) {
        json_t *more = details(summary, totals, err);
        if (!more)
            return NULL;
        json_t *row = totals_to_json(&summary->explainer->aspects->rows[totals->aspect], totals);
        json_object_update_new(row, more);
        json_array_append_new(array, row);
    }
    return g_steal_pointer(&array);
}

/* Fixed is as good as the average item; or neutral, where the average item draws complaints too. */
static json_t *gain_if_fixed(const ProfileSummary *summary, const AspectTotals *totals)
{
    const Model *model = summary->explainer->model;
    if (claim_balance(totals) != FAULT || !model_capabilities(model)->has_tones)
        return json_null();

    double fixed = MAX(0, model_aspect_stats(model, totals->aspect).tone);
    Assumption assumption = {ASSUME_TONE, (uint16_t)totals->aspect, (float)fixed};
    Prediction after;
    model_predict(model, &(Pair){NULL, summary->profile, &assumption, 1}, 1, &after);
    return json_real(MAX(0, after.score - summary->attribution->prediction.score));
}

static json_t *side_or_null(const ProfileSummary *summary, const AspectTotals *totals,
                            Verdict verdict, fire_error **err)
{
    if ((verdict == PRAISE ? totals->praise : totals->complaints) == 0)
        return json_null();
    ItemEvidence said;
    if (!evidence_of_item(summary->explainer, summary->profile, totals->aspect, verdict,
                          summary->strings, &said, err))
        return NULL;
    return json_pack("{ss ss?}", "feature", said.feature, "quote", said.quote);
}

static json_t *item_details(const ProfileSummary *summary, const AspectTotals *totals,
                            fire_error **err)
{
    g_autoptr(json_t) praised = side_or_null(summary, totals, PRAISE, err);
    g_autoptr(json_t) faulted = side_or_null(summary, totals, FAULT, err);
    if (!praised || !faulted)
        return NULL;
    return json_pack("{ss? sf sO sO so}", "tone", verdict_name(claim_balance(totals)),
                     "contribution", summary->attribution->shares[totals->aspect].contribution,
                     "praised", praised, "faulted", faulted, "if_fixed",
                     gain_if_fixed(summary, totals));
}

json_t *summarise_item(const Explainer *explainer, const Profile *item, fire_error **err)
{
    g_autofree Attribution *attribution = model_attribute(explainer->model, &(Pair){.item = item});
    return summarise(&(ProfileSummary){explainer, item, attribution}, item_details, err);
}

static json_t *user_details(const ProfileSummary *summary, const AspectTotals *totals,
                            fire_error **err)
{
    const Explainer *explainer = summary->explainer;
    Reason reason =
        reason_about(explainer, &(Pair){summary->profile}, totals->aspect, summary->strings);
    if (!evidence_of_user(explainer, summary->profile, totals->aspect, summary->strings,
                          &reason.user, err))
        return NULL;

    double share = totals->mentions / (double)MAX(1, profile_votes(summary->profile));
    json_t *details = reason_heading(&reason);
    json_object_update_new(details,
                           json_pack("{si ss? sf sf}", "mentions", (int)reason.user.mentions,
                                     "quote", reason.user.quote, "share", share, "usual_share",
                                     model_aspect_stats(explainer->model, totals->aspect).share));
    return details;
}

json_t *summarise_user(const Explainer *explainer, const Profile *user, fire_error **err)
{
    return summarise(&(ProfileSummary){explainer, user}, user_details, err);
}
