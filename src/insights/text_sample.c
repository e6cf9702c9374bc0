/* A complaint needs no word of opinion: it is enough that unhappy reviews name a thing far more
 * often than happy ones, by Dunning's (1993) log-likelihood ratio. Rates are per amount of text,
 * since unhappy people write more. */
#include "insights/text_sample.h"

#include "insights/change_point.h"
#include "insights/trait_names.h"

#include <math.h>

/* In bytes. A sample is a hundredth of the text, within these bounds. */
static const double LEAST_SAMPLE[SIDES] = {300e3, 80e3}, LARGEST_SAMPLE = 700e3;
static const double LEAST_COMPARISON = 8e3;

/* Halves of the log-likelihood ratio: 4.5 is three standard errors. */
static const double LEAST_CONTRAST = 4.5, LEAST_SURPRISE = 3, GREAT_SURPRISE = 8;
static const double LEAST_CONTRAST_IN_TIME = 6;

static int side_of(const TextSample *sample, const Review *review)
{
    if (sample->time)
        return review->time < sample->time ? EARLIER : LATER;
    return sentiment_of(review->rating) == POSITIVE ? HAPPY : UNHAPPY;
}

static bool read_side(TextSample *sample, Occurrences *own, RowSet set, int side, double share,
                      fire_error **err)
{
    size_t before = own->amount;
    double seen = 0;
    for (size_t r = 0; r < set.count; r++) {
        const Review *review = &sample->source->reviews->rows[set.rows[r]];
        if (side_of(sample, review) != side || !*review->text)
            continue;
        seen++;
        if (ceil(seen * share) == sample->reviews[side])
            continue;
        sample->reviews[side]++;
        sample->bad += sentiment_of(review->rating) == NEGATIVE;
        if (!occurrences_add(own, set.rows[r], review->text, err))
            return false;
    }
    sample->amount[side] = (double)(own->amount - before);
    return true;
}

bool text_sample_read(TextSample *sample, Occurrences *own, RowSet set, bool brief,
                      fire_error **err)
{
    double bytes[SIDES] = {1, 1};
    for (size_t r = 0; r < set.count; r++) {
        const Review *review = &sample->source->reviews->rows[set.rows[r]];
        bytes[side_of(sample, review)] += (double)strlen(review->text);
    }
    for (int side = 0; side < SIDES; side++) {
        double wanted =
            CLAMP((bytes[UNHAPPY] + bytes[HAPPY]) / 100, LEAST_SAMPLE[side], LARGEST_SAMPLE);
        if (side == HAPPY && brief)
            wanted = CLAMP(bytes[UNHAPPY], LEAST_COMPARISON, wanted);
        if (!read_side(sample, own, set, side, fmin(1, wanted / bytes[side]), err))
            return false;
    }
    return true;
}

PhraseUse text_sample_use(const TextSample *sample, const Posting *posting)
{
    const TopicSource *source = sample->source;
    PhraseUse use = {0};
    for (const Occurrence *at = occurrence_at(sample->forms.own, posting->last); at;) {
        uint32_t row = at->row;
        double said = 0;
        unsigned usages = 0;
        for (; at && at->row == row; at = occurrence_at(sample->forms.own, at->previous)) {
            said += tone_around(source->mentions, row, at->passage);
            usages |= at->usages;
        }
        int side = side_of(sample, &source->reviews->rows[row]);
        use.reviews[side]++;
        use.praised[side] += verdict_of(said) == PRAISE;
        use.lacked[side] += (usages & USED(USAGE_LACKED)) != 0;
        use.faulted += verdict_of(said) == FAULT;
        people_add(&use.people, person_of(source->reviews, row));
    }
    return use;
}

static double log_ratio(double count, double expected)
{
    return count ? count * log(count / expected) : 0;
}

/* How far beyond chance one side uses it more than the other; 0 unless twice as much. */
static double contrast(const TextSample *sample, const PhraseUse *use, int side)
{
    double own = use->reviews[side], other = use->reviews[!side];
    double share = sample->amount[side] / (sample->amount[side] + sample->amount[!side]);
    if (own * (1 - share) <= 2 * other * share)
        return 0;
    return log_ratio(own, (own + other) * share) + log_ratio(other, (own + other) * (1 - share));
}

/* The same for one side against the whole shop's reviews. */
static double surprise(const TextSample *sample, const PhraseUse *use, double expected, int side)
{
    double own = use->reviews[side];
    expected *= sample->amount[side] / (sample->amount[side] + sample->amount[!side]);
    return own > 2 * expected ? log_ratio(own, expected) - (own - expected) : 0;
}

/* A weaker test than `contrast`, for a phrase that the rest of the shop already shows to stand out.
 * Where nearly every review is bad, there is nobody to differ from, and a large share must do. */
static bool leans_unhappy(const TextSample *sample, const PhraseUse *use)
{
    const double *all = sample->reviews, *own = use->reviews;
    if (sample->bad >= 0.8 * (all[UNHAPPY] + all[HAPPY]) && all[HAPPY] < 10)
        return own[UNHAPPY] >= fmax(2 * SEVERAL_PEOPLE, all[UNHAPPY] / 3);
    return own[UNHAPPY] * all[HAPPY] >= 1.5 * own[HAPPY] * all[UNHAPPY] &&
           shares_deviance(own[UNHAPPY], all[UNHAPPY], own[HAPPY], all[HAPPY]) >= 4.5;
}

static bool is_mostly_faulted(const PhraseUse *use)
{
    double all = use->reviews[UNHAPPY] + use->reviews[HAPPY];
    return use->faulted >= fmax(SEVERAL_PEOPLE, all / 2) &&
           use->faulted >= 3 * (use->praised[UNHAPPY] + use->praised[HAPPY]);
}

/* Happy people name the chips too, but only unhappy ones say that there were none. */
static bool is_missed(const TextSample *sample, const PhraseUse *use)
{
    return use->lacked[UNHAPPY] >= fmax(SEVERAL_PEOPLE, use->reviews[UNHAPPY] / 5) &&
           use->lacked[UNHAPPY] * sample->reviews[HAPPY] >
               4 * use->lacked[HAPPY] * sample->reviews[UNHAPPY];
}

double complaint_merit(const TextSample *sample, const PhraseUse *use, const Candidate *phrase)
{
    double unhappy = use->reviews[UNHAPPY];
    if (2 * use->praised[UNHAPPY] > unhappy)
        return 0;
    double apart = contrast(sample, use, UNHAPPY);
    double unusual = surprise(sample, use, phrase->expected, UNHAPPY);
    bool stands_out = unusual >= GREAT_SURPRISE && leans_unhappy(sample, use) &&
                      !trait_is_in_name(sample->forms, phrase->posting);
    if (unhappy >= SEVERAL_PEOPLE && (apart >= LEAST_CONTRAST || stands_out))
        return apart + unusual + use->faulted;

    bool specific =
        phrase->posting->length > 1 || unhappy + use->reviews[HAPPY] > 2 * phrase->expected;
    return specific && (is_mostly_faulted(use) || is_missed(sample, use))
               ? use->faulted + use->lacked[UNHAPPY]
               : 0;
}

double praise_merit(const TextSample *sample, const PhraseUse *use, const Candidate *phrase)
{
    double praised = use->praised[HAPPY];
    if (complaint_merit(sample, use, phrase) > 0)
        return 0;
    if (praised < fmax(SEVERAL_PEOPLE, use->reviews[HAPPY] / 3) || praised < 4 * use->faulted)
        return 0;
    double apart = contrast(sample, use, HAPPY);
    double unusual = surprise(sample, use, phrase->expected, HAPPY);
    return apart >= LEAST_CONTRAST || unusual >= LEAST_SURPRISE ? apart + unusual : 0;
}

double unusual_merit(const TextSample *sample G_GNUC_UNUSED, const PhraseUse *use,
                     const Candidate *phrase)
{
    double all = use->reviews[UNHAPPY] + use->reviews[HAPPY];
    return all > 1.5 * phrase->expected && use->reviews[UNHAPPY] >= SEVERAL_PEOPLE
               ? log_ratio(all, phrase->expected) - (all - phrase->expected)
               : 0;
}

double newness_merit(const TextSample *sample, const PhraseUse *use,
                     const Candidate *phrase G_GNUC_UNUSED)
{
    double apart = fmax(contrast(sample, use, LATER), contrast(sample, use, EARLIER));
    return apart >= LEAST_CONTRAST_IN_TIME ? apart : 0;
}
