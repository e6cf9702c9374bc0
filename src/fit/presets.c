#include "fit/presets.h"

#include "base/progress.h"

static const char *const presets[] = {"paper-tripadvisor", "paper-amazon", "paper-yelp"};

/* The paper's Table 7, and its protocol. */
static const struct {
    Option option;
    const char *values[G_N_ELEMENTS(presets)];
} settings[] = {
    {OPT_METHOD, {"paper", "paper", "paper"}},
    {OPT_MIN_REVIEWS, {"20", "20", "20"}},
    {OPT_CLASS_WEIGHTS, {"balanced", "balanced", "balanced"}},
    {OPT_ROUNDS, {"1000", "1100", "1900"}},
    {OPT_PATIENCE, {"0", "0", "0"}},
    {OPT_ETA, {"0.05", "0.05", "0.05"}},
    {OPT_MAX_DEPTH, {"16", "12", "19"}},
    {OPT_MIN_CHILD_WEIGHT, {"10", "10", "9"}},
    {OPT_COLSAMPLE_BYTREE, {"0.65", "0.7", "0.55"}},
    {OPT_MIN_SPLIT_LOSS, {"0.7", "0.2", "0.95"}},
    {OPT_ASPECTS, {"52", "90", "90"}},
    {OPT_CLUSTER_ITERATIONS, {"100", "25", "50"}},
};

#define DEPARTURE "unlike the paper, "

static bool settle(fire_options *options, Option option, const char *value, fire_error **err)
{
    if (!options_given(options, option))
        return options_set(options, option, value, err);

    const OptionSpec *spec = &option_specs[option];
    bool same = spec->type == TYPE_CHOICE ? options_is(options, option, value)
                                          : g_ascii_strtod(options_text(options, option), NULL) ==
                                                g_ascii_strtod(value, NULL);
    if (!same)
        progress_warn(options, DEPARTURE "--%s is %s and not %s", spec->name,
                      options_text(options, option), value);
    return true;
}

static void tell_language_model(const fire_options *options)
{
    const char *llm = options_text(options, OPT_LLM);
    if (!llm) {
        progress_warn(options, DEPARTURE "no LLM extracts needs and features or names clusters; "
                                         "it used gpt-4.1-mini");
        return;
    }
    progress_warn(options, DEPARTURE "the prompts are ours");
    if (!g_str_has_prefix(llm, "gpt-4.1-mini"))
        progress_warn(options, DEPARTURE "the LLM is %s and not gpt-4.1-mini", llm);
    if (options_is(options, OPT_EXTRACTOR, "builtin") || options_integer(options, OPT_LLM_SAMPLE))
        progress_warn(options, DEPARTURE "the LLM does not read every review");
}

static void tell_departures(const fire_options *options)
{
    tell_language_model(options);
    if (options_text(options, OPT_ENCODER))
        progress_warn(options, DEPARTURE "the encoder may not be all-MiniLM-L6-v2");
    progress_warn(options, DEPARTURE "k-means is ours and not FAISS's, so the clusters differ");
    progress_warn(options, DEPARTURE "a grammar writes the sentences unless `explain` has --llm");
    progress_warn(options, DEPARTURE "the data and the split are yours; its reviews were single "
                                     "sentences of 12 to 14 words");
}

bool presets_apply(fire_options *options, fire_error **err)
{
    if (!options_given(options, OPT_PRESET))
        return true;
    size_t preset = 0;
    while (!options_is(options, OPT_PRESET, presets[preset]))
        preset++;

    for (size_t s = 0; s < G_N_ELEMENTS(settings); s++)
        if (!settle(options, settings[s].option, settings[s].values[preset], err))
            return false;
    tell_departures(options);
    return true;
}
