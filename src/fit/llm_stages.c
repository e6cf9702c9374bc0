#include "fit/llm_stages.h"

#include "aspects/llm_namer.h"
#include "base/memory.h"
#include "base/progress.h"
#include "extract/llm/distil.h"
#include "extract/llm/reader.h"

/* Part of the stages' key: raise it when the same answers would give other mentions or names. */
enum { LLM_STAGES_VERSION = 3 };

/* For a dry run, which cannot know how many there will be. */
enum { USUAL_ASPECTS = 50 };

static bool follows_paper(const fire_options *options)
{
    return options_is(options, OPT_METHOD, "paper");
}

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
    if (last_fit_had_llm && !options_is(options, OPT_EXTRACTOR, "builtin"))
        return fail(err, FIRE_BAD_INPUT,
                    "the last fit used an LLM; give --llm MODEL again, which reuses its saved "
                    "answers, or --extractor builtin to do without");
    return true;
}

bool llm_stages_extracts(const fire_options *options)
{
    return options_given(options, OPT_LLM) && !options_is(options, OPT_EXTRACTOR, "builtin");
}

char *llm_stages_key(const Llm *llm, fire_error **err)
{
    g_autofree char *extraction = llm_fingerprint(llm, "extraction", err);
    g_autofree char *naming = extraction ? llm_fingerprint(llm, "naming", err) : NULL;
    if (!naming)
        return NULL;
    const fire_options *options = llm_options(llm);
    return g_strdup_printf("%d %s %s %s %s", LLM_STAGES_VERSION, extraction, naming,
                           options_text(options, OPT_LLM_SAMPLE),
                           options_text(options, OPT_METHOD));
}

static bool takes_a_sample(const Reviews *reviews, const fire_options *options)
{
    size_t size = options_integer(options, OPT_LLM_SAMPLE);
    return size > 0 && size < reviews->count - reviews_count_part(reviews, PART_NONE);
}

/* Sets *read, for g_free, to mark the reviews that have the LLM's mentions. */
static Mentions *read_reviews(Llm *llm, const Reviews *reviews, bool **read, fire_error **err)
{
    const fire_options *options = llm_options(llm);
    *read = try_new(bool, reviews->count, err);
    if (!*read)
        return NULL;
    if (!takes_a_sample(reviews, options))
        for (size_t r = 0; r < reviews->count; r++)
            (*read)[r] = reviews->rows[r].part != PART_NONE;
    else if (!distil_choose(reviews, options_integer(options, OPT_LLM_SAMPLE), *read, err))
        return NULL;
    return llm_read_reviews(llm, reviews, *read, err);
}

static bool estimate_naming(Llm *llm, fire_error **err)
{
    const fire_options *options = llm_options(llm);
    size_t count =
        options_given(options, OPT_ASPECTS) ? options_integer(options, OPT_ASPECTS) : USUAL_ASPECTS;
    g_autoptr(Aspects) aspects = aspects_new(follows_paper(options) ? 2 * count : count);
    for (size_t a = 0; a < aspects->count; a++) {
        g_autofree char *phrases =
            g_strdup_printf("these words,stand in,for the,phrases of,%zu", a);
        aspects->rows[a].phrases = g_strsplit(phrases, ",", -1);
    }
    return llm_name_aspects(llm, aspects, err);
}

json_t *llm_stages_estimate(Llm *llm, const Reviews *reviews, fire_error **err)
{
    if (llm_stages_extracts(llm_options(llm))) {
        g_autofree bool *read = NULL;
        g_autoptr(Mentions) saved = read_reviews(llm, reviews, &read, err);
        if (!saved)
            return NULL;
    }
    if (!estimate_naming(llm, err))
        return NULL;

    g_autofree char *usage = llm_describe_usage(llm);
    json_t *estimate = llm_usage(llm);
    json_object_set_new(estimate, "summary", json_sprintf("about %s", usage));
    return estimate;
}

/* The paper takes only strengths from a positive review, and only faults from a negative one. One
 * prompt serves both methods, so that changing the method costs nothing. */
static void keep_to_polarity(Mentions *mentions, const Reviews *reviews)
{
    size_t kept = 0, m = 0;
    for (size_t r = 0; r < reviews->count; r++) {
        float side = (float)sentiment_of(reviews->rows[r].rating) - NEUTRAL;
        for (; m < mentions->first[r + 1]; m++)
            if (side * mentions->rows[m].tone >= 0)
                mentions->rows[kept++] = mentions->rows[m];
        mentions->first[r + 1] = kept;
    }
    mentions->count = kept;
}

static Mentions *for_method(Mentions *mentions, const Reviews *reviews, const fire_options *options)
{
    if (mentions && follows_paper(options))
        keep_to_polarity(mentions, reviews);
    return mentions;
}

static double percent(size_t part, size_t whole)
{
    return whole ? 100.0 * (double)part / (double)whole : 0;
}

static void report_agreement(const Agreement *agreement, const fire_options *options)
{
    if (agreement->by_llm == 0) {
        progress_warn(
            options,
            "agreement with the LLM is unknown: it found nothing in the %zu held-out reviews",
            agreement->reviews);
        return;
    }
    progress_warn(options,
                  "agreement with the LLM on %zu held-out reviews: found %.0f%% of its %zu "
                  "judgements, it shares %.0f%% of our %zu, and the tone is the same in %zu of %zu",
                  agreement->reviews, percent(agreement->by_both, agreement->by_llm),
                  agreement->by_llm, percent(agreement->by_both, agreement->by_student),
                  agreement->by_student, agreement->same_tone, agreement->toned);
}

Mentions *llm_stages_extract(Llm *llm, const Reviews *reviews, Encoder *encoder, GBytes **state,
                             fire_error **err)
{
    const fire_options *options = llm_options(llm);
    g_autofree bool *read = NULL;
    g_autoptr(Mentions) found = read_reviews(llm, reviews, &read, err);
    if (!found || !progress_report(options, "learning from the LLM", 0, 0, err))
        return NULL;
    if (found->count == 0)
        progress_warn(options, "%s found no praise or complaint in any review; try a larger model",
                      options_text(options, OPT_LLM));

    /* Even where the LLM read everything, reviews that are added later need a student. */
    bool sampled = takes_a_sample(reviews, options);
    Agreement agreement = {0};
    g_autoptr(Student) student =
        distil_learn(reviews, found, read, encoder, sampled ? &agreement : NULL, err);
    if (!student)
        return NULL;
    if (sampled)
        report_agreement(&agreement, options);

    Mentions *mentions = sampled ? distil_label(student, reviews, found, read, options, err)
                                 : g_steal_pointer(&found);
    if (mentions)
        *state = student_to_bytes(student);
    return for_method(mentions, reviews, options);
}

Mentions *llm_stages_label(GBytes *state, const Reviews *reviews, Encoder *encoder G_GNUC_UNUSED,
                           const fire_options *options, fire_error **err)
{
    g_autoptr(Student) student = student_from_bytes(state, err);
    if (!student)
        return NULL;
    return for_method(distil_label(student, reviews, NULL, NULL, options, err), reviews, options);
}

bool llm_stages_name(Llm *llm, Aspects *aspects, fire_error **err)
{
    if (!llm_name_aspects(llm, aspects, err))
        return false;
    g_autofree char *usage = llm_describe_usage(llm);
    progress_warn(llm_options(llm), "the LLM took %s", usage);
    return true;
}
