#include "fit/llm_stages.h"

#include "aspects/llm_namer.h"
#include "base/progress.h"
#include "extract/llm/llm_extractor.h"

/* For a dry run, which cannot know how many there will be. */
enum { USUAL_ASPECTS = 50 };

bool llm_stages_check(const fire_options *options, bool last_fit_had_llm, fire_error **err)
{
    if (options_given(options, OPT_LLM))
        return true;

    static const Option dependent[] = {OPT_DRY_RUN, OPT_LLM_BATCH, OPT_LLM_URL, OPT_LLM_SAMPLE};
    for (size_t d = 0; d < G_N_ELEMENTS(dependent); d++)
        if (options_given(options, dependent[d]) && !last_fit_had_llm)
            return fail(err, FIRE_BAD_INPUT, "--%s needs --llm MODEL",
                        option_specs[dependent[d]].name);
    if (options_is(options, OPT_EXTRACTOR, "llm") || options_switch(options, OPT_DRY_RUN))
        return fail(err, FIRE_BAD_INPUT, "--extractor llm and --dry-run need --llm MODEL");
    if (last_fit_had_llm && !extractor_is_given(options))
        return fail(err, FIRE_BAD_INPUT,
                    "the last fit used an LLM; give --llm MODEL again, which reuses its saved "
                    "answers, or --extractor builtin to do without");
    return true;
}

static bool estimate_naming(Llm *llm, fire_error **err)
{
    const fire_options *options = llm_options(llm);
    size_t count =
        options_given(options, OPT_ASPECTS) ? options_integer(options, OPT_ASPECTS) : USUAL_ASPECTS;
    g_autoptr(Aspects) aspects =
        aspects_new(options_is(options, OPT_METHOD, "paper") ? 2 * count : count);
    for (size_t a = 0; a < aspects->count; a++) {
        g_autofree char *phrases =
            g_strdup_printf("these words,stand in,for the,phrases of,%zu", a);
        aspects->rows[a].phrases = g_strsplit(phrases, ",", -1);
    }
    return llm_name_aspects(llm, aspects, err);
}

json_t *llm_stages_estimate(Llm *llm, const Reviews *reviews, fire_error **err)
{
    if (extractor_chosen(llm_options(llm)) == &llm_extractor &&
        !llm_extractor_estimate(llm, reviews, err))
        return NULL;
    if (!estimate_naming(llm, err))
        return NULL;

    g_autofree char *usage = llm_describe_usage(llm);
    json_t *estimate = llm_usage(llm);
    json_object_set_new(estimate, "summary", json_sprintf("about %s", usage));
    return estimate;
}

bool llm_stages_name(Llm *llm, Aspects *aspects, fire_error **err)
{
    if (!llm_name_aspects(llm, aspects, err))
        return false;
    g_autofree char *usage = llm_describe_usage(llm);
    progress_warn(llm_options(llm), "the LLM took %s", usage);
    return true;
}
