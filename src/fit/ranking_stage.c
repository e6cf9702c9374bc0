#include "fit/ranking_stage.h"

#include "base/progress.h"
#include "fit/stages.h"
#include "rank/training.h"
#include "store/generations.h"

/* The paper's pipeline is kept as it is, unless more is asked of it. */
static bool gets_ranking(const Fit *fit)
{
    return method_capabilities(fit->options)->scores_stars ||
           options_is(fit->options, OPT_ORDER, "choice");
}

const char *fit_order(const Fit *fit)
{
    if (options_given(fit->options, OPT_ORDER))
        return options_text(fit->options, OPT_ORDER);
    return gets_ranking(fit) && fit->start.first_format != 1 ? "choice" : "rating";
}

static json_t *weights_of(const Ranker *ranker)
{
    json_t *weights = json_object();
    for (const LoadedSignal *s = ranker->signals; s < ranker->signals + ranker->signal_count; s++) {
        json_t *features = json_object();
        for (size_t f = 0; f < s->count; f++)
            json_object_set_new(features, s->signal->features[f].name,
                                json_real(ranker->blend.weights[s->first + f]));
        json_object_set_new(weights, term_kind_name(s->signal->kind), features);
    }
    return weights;
}

static json_t *train(Fit *fit, fire_error **err)
{
    g_autoptr(json_t) json = json_from_bytes(fit->artifacts[ARTIFACT_MODEL], err);
    g_autoptr(Model) model = json ? model_load(json, fit->artifacts[ARTIFACT_FOREST], err) : NULL;
    RankSource source = {fit_corpus(fit),       fit->events, fit->catalog,
                         fit->keyphrase_counts, model,       fit->options};
    g_autoptr(RankData) data = model ? rank_data_new(source, err) : NULL;
    TrainingPlan plan = {~PART_BIT(PART_NONE), .traits = fit->traits, .encoder = fit->encoder};
    g_autoptr(TrainedRanker) trained = data ? ranker_train(data, plan, err) : NULL;
    if (!trained)
        return NULL;
    g_autoptr(json_t) blend = json_pack("{sI so}", "erasures", (json_int_t)fit->start.erasures,
                                        "signals", ranker_blend_to_json(trained->ranker));
    fit->artifacts[ARTIFACT_SIGNALS] = g_bytes_ref(trained->ranker->saved);
    fit->artifacts[ARTIFACT_BLEND] = json_to_bytes(blend);
    return json_pack("{sb sI so}", "fitted", !trained->weights_are_usual, "held_out",
                     (json_int_t)trained->held_people, "weights", weights_of(trained->ranker));
}

bool stage_rank(Fit *fit, fire_error **err)
{
    if (!gets_ranking(fit)) {
        fit->artifacts[ARTIFACT_SIGNALS] = g_bytes_new_static("", 0);
        fit->artifacts[ARTIFACT_BLEND] = g_bytes_new_static("", 0);
        return true;
    }
    fit->ranking = train(fit, err);
    if (!fit->ranking)
        return false;
    if (fit->start.first_format == 1 && !options_given(fit->options, OPT_ORDER))
        progress_warn(fit->options,
                      "this project's lists are still ordered by predicted rating; fit with "
                      "--order choice to order them by what people will choose");
    else if (!json_flag_at(fit->ranking, "fitted") && g_str_equal(fit_order(fit), "choice"))
        progress_warn(fit->options,
                      "too few people chose several items to fit the ranking's weights, so "
                      "lists use the usual ones");
    return true;
}
