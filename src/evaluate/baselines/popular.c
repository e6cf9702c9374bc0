#include "evaluate/baselines/sentence_baselines.h"

static uint16_t most_popular(const Aspects *aspects, Side excluded)
{
    uint16_t best = NO_ASPECT;
    for (size_t a = 0; a < aspects->count; a++) {
        const Aspect *aspect = &aspects->rows[a];
        if (aspect->citable && aspect->side != excluded &&
            (best == NO_ASPECT || aspect->mentions > aspects->rows[best].mentions))
            best = (uint16_t)a;
    }
    return best;
}

static char *write_sentence(const Aspects *aspects, const Mention *cited)
{
    if (cited->user_aspect == NO_ASPECT || cited->item_aspect == NO_ASPECT)
        return g_strdup("");
    const Aspect *need = &aspects->rows[cited->user_aspect];
    const char *verb = cited->tone > 0 ? "praise" : cited->tone < 0 ? "fault" : "mention";
    return g_strdup_printf("You care about %s, and reviewers %s the %s.",
                           need->need ? need->need : need->name, verb,
                           aspects->rows[cited->item_aspect].name);
}

Sentences *baseline_popular(const EvalData *data, size_t count, fire_error **err)
{
    g_autoptr(Sentences) sentences = sentences_new("popular");
    Mention cited = {.user_aspect = most_popular(data->aspects, SIDE_FEATURE),
                     .item_aspect = most_popular(data->aspects, SIDE_NEED)};
    for (size_t t = 0; t < count; t++) {
        const Profile *item =
            profiles_get(data->corpus_explainer->items, eval_data_test(data, t)->item);
        const AspectTotals *totals = profile_totals(item, cited.item_aspect);
        cited.tone =
            (float)((totals->praise > totals->complaints) - (totals->praise < totals->complaints));

        g_autofree char *text = write_sentence(data->aspects, &cited);
        Sentence *sentence = sentences_add_for(sentences, text, data, data->tests[t], err);
        if (!sentence)
            return NULL;
        sentence_claim_mention(sentence, &cited);
    }
    return g_steal_pointer(&sentences);
}
