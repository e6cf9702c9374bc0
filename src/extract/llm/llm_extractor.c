/* An LLM reads the reviews, or a sample of them. What it learns is a student, which labels the rest
 * and those that are added later. */
#include "extract/llm/llm_extractor.h"

#include "base/memory.h"
#include "base/progress.h"
#include "extract/llm/distil.h"
#include "extract/llm/reader.h"

/* Part of the stages' key: raise it when the same answers would give other mentions or names. */
enum { LLM_STAGES_VERSION = 3 };

static char *key(const ExtractorInput *input, fire_error **err)
{
    const Llm *llm = input->llm;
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
    if (mentions && options_is(options, OPT_METHOD, "paper"))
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

static void *learn(const ExtractorInput *input, Mentions **mentions, fire_error **err)
{
    const Reviews *reviews = input->reviews;
    const fire_options *options = input->options;
    g_autofree bool *read = NULL;
    g_autoptr(Mentions) found = read_reviews(input->llm, reviews, &read, err);
    if (!found || !progress_report(options, "learning from the LLM", 0, 0, err))
        return NULL;
    if (found->count == 0)
        progress_warn(options, "%s found no praise or complaint in any review; try a larger model",
                      options_text(options, OPT_LLM));

    /* Even where the LLM read everything, reviews that are added later need a student. */
    bool sampled = takes_a_sample(reviews, options);
    Agreement agreement = {0};
    g_autoptr(Student) student =
        distil_learn(reviews, found, read, input->encoder, sampled ? &agreement : NULL, err);
    if (!student)
        return NULL;
    if (sampled)
        report_agreement(&agreement, options);

    *mentions = sampled ? distil_label(student, reviews, found, read, options, err)
                        : g_steal_pointer(&found);
    return for_method(*mentions, reviews, options) ? g_steal_pointer(&student) : NULL;
}

static GBytes *save(const void *state)
{
    return student_to_bytes(state);
}

static void *load(GBytes *bytes, fire_error **err)
{
    return student_from_bytes(bytes, err);
}

static Mentions *label(const void *state, const ExtractorInput *input, fire_error **err)
{
    Mentions *mentions = distil_label(state, input->reviews, NULL, NULL, input->options, err);
    return for_method(mentions, input->reviews, input->options);
}

const Extractor llm_extractor = {"llm", key, learn, true, save, load, (GDestroyNotify)student_free,
                                 label};

bool llm_extractor_estimate(Llm *llm, const Reviews *reviews, fire_error **err)
{
    g_autofree bool *read = NULL;
    g_autoptr(Mentions) saved = read_reviews(llm, reviews, &read, err);
    return saved != NULL;
}
