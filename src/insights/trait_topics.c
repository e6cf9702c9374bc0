/* A complaint needs no word of opinion: it is enough that unhappy reviews name a thing far more
 * often than happy ones, by Dunning's (1993) log-likelihood ratio. Rates are per amount of text,
 * since unhappy people write more. */
#include "insights/trait_topics.h"

#include "aspects/people.h"
#include "insights/change_point.h"
#include "insights/phrase_finder.h"
#include "insights/trait_names.h"

#include <math.h>

enum { UNHAPPY, HAPPY, SIDES, LATER = UNHAPPY, EARLIER = HAPPY };
enum {
    MOST_COMPLAINTS = 14,
    MOST_PRAISE = 8,
    MOST_TONELESS = 4,
    OPTIONS_FOR_EACH = 9,
    MOST_WORDINGS = 4
};
G_STATIC_ASSERT(MOST_COMPLAINTS + MOST_PRAISE <= MOST_SOUGHT_PHRASES);

/* In bytes. A sample is a hundredth of the text, within these bounds. */
static const double LEAST_SAMPLE[SIDES] = {300e3, 80e3}, LARGEST_SAMPLE = 700e3;
static const double LEAST_COMPARISON = 8e3;

/* Halves of the log-likelihood ratio: 4.5 is three standard errors. */
static const double LEAST_CONTRAST = 4.5, LEAST_SURPRISE = 3, GREAT_SURPRISE = 8;
static const double LEAST_CONTRAST_IN_TIME = 6;

typedef struct {
    const TopicSource *source;
    int64_t time; /* That parts the two sides; 0 if the rating does. */
    FormContext forms;
    double reviews[SIDES], amount[SIDES];
    double bad; /* Of its reviews, those with 2.5 stars or fewer. */
} TextSample;

/** In how many of the sample's reviews a keyphrase is. */
typedef struct {
    double reviews[SIDES], praised[SIDES], lacked[SIDES], faulted;
    People people;
} PhraseUse;

typedef struct {
    Candidate candidate;
    PhraseUse use;
    double merit;
} PhraseOption;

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

static bool read_sample(TextSample *sample, Occurrences *own, RowSet set, TraitSearch search,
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
        if (side == HAPPY && search == SEARCH_FOR_CHANGES)
            wanted = CLAMP(bytes[UNHAPPY], LEAST_COMPARISON, wanted);
        if (!read_side(sample, own, set, side, fmin(1, wanted / bytes[side]), err))
            return false;
    }
    return true;
}

static PhraseUse use_of(const TextSample *sample, const Posting *posting)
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

static double complaint_merit(const TextSample *sample, const PhraseUse *use,
                              const Candidate *phrase)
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

static double praise_merit(const TextSample *sample, const PhraseUse *use, const Candidate *phrase)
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

static double unusual_merit(const TextSample *sample G_GNUC_UNUSED, const PhraseUse *use,
                            const Candidate *phrase)
{
    double all = use->reviews[UNHAPPY] + use->reviews[HAPPY];
    return all > 1.5 * phrase->expected && use->reviews[UNHAPPY] >= SEVERAL_PEOPLE
               ? log_ratio(all, phrase->expected) - (all - phrase->expected)
               : 0;
}

static double shift_merit(const TextSample *sample, const PhraseUse *use,
                          const Candidate *phrase G_GNUC_UNUSED)
{
    double apart = fmax(contrast(sample, use, LATER), contrast(sample, use, EARLIER));
    return apart >= LEAST_CONTRAST_IN_TIME ? apart : 0;
}

static int by_merit(const void *a, const void *b)
{
    const PhraseOption *left = a, *right = b;
    if (left->merit != right->merit)
        return left->merit < right->merit ? 1 : -1;
    return left->candidate.key < right->candidate.key ? -1 : 1;
}

/* Every keyphrase that several people use. */
static GArray *find_options(const TextSample *sample)
{
    const Occurrences *own = sample->forms.own;
    GArray *options = g_array_new(false, false, sizeof(PhraseOption));
    for (uint32_t p = 0; p < hash_index_count(own->postings); p++) {
        const Posting *posting = hash_index_row(own->postings, p);
        if (posting->reviews < SEVERAL_PEOPLE)
            continue;
        PhraseOption option = {{hash_index_key(own->postings, p), posting,
                                (float)keyphrase_expected(sample->source->usual, own, p)},
                               use_of(sample, posting)};
        if (option.use.people.count == SEVERAL_PEOPLE)
            g_array_append_val(options, option);
    }
    return options;
}

/** One kind of topic to look for. */
typedef struct {
    Verdict tone;
    size_t most; /* 0 ends a list of these. */
    double (*merit)(const TextSample *sample, const PhraseUse *use, const Candidate *phrase);
} TraitKind;

static GArray *rank_options(const TextSample *sample, const GArray *options, const TraitKind *kind)
{
    GArray *ranked = g_array_new(false, false, sizeof(PhraseOption));
    for (size_t o = 0; o < options->len; o++) {
        PhraseOption option = g_array_index(options, PhraseOption, o);
        if ((option.merit = kind->merit(sample, &option.use, &option.candidate)) > 0)
            g_array_append_val(ranked, option);
    }
    g_array_sort(ranked, by_merit);
    return ranked;
}

typedef struct {
    const Posting *posting;
    char *name;
} NamedPhrase;

static void named_phrase_clear(void *phrase)
{
    g_free(((NamedPhrase *)phrase)->name);
}

static GArray *name_options(const TextSample *sample, const GArray *options, const TraitKind *kind)
{
    g_autoptr(GArray) ranked = rank_options(sample, options, kind);
    GArray *named = g_array_new(false, false, sizeof(NamedPhrase));
    g_array_set_clear_func(named, named_phrase_clear);
    for (size_t o = 0; o < MIN(ranked->len, OPTIONS_FOR_EACH * kind->most); o++) {
        const Candidate *candidate = &g_array_index(ranked, PhraseOption, o).candidate;
        NamedPhrase phrase = {candidate->posting,
                              trait_name(sample->source, sample->forms, candidate, kind->tone)};
        if (phrase.name)
            g_array_append_val(named, phrase);
    }
    return named;
}

/* "Oil" is better said as "palm oil", but only if most say so: one story must not be split among
 * its wordings. */
static const NamedPhrase *best_wording(const GArray *named, const NamedPhrase *phrase)
{
    const NamedPhrase *best = phrase;
    for (size_t n = 0; n < named->len; n++) {
        const NamedPhrase *other = &g_array_index(named, NamedPhrase, n);
        if (other->posting->length > best->posting->length &&
            other->posting->reviews >= 0.75 * phrase->posting->reviews &&
            posting_contains(other->posting, phrase->posting))
            best = other;
    }
    return best;
}

static bool shares_a_word(const Posting *a, const Posting *b)
{
    for (size_t w = 0; w < a->length; w++)
        if (posting_contains(b, &(Posting){{a->stems[w]}, 1}))
            return true;
    return false;
}

static Topic *topic_of(const GArray *named, const NamedPhrase *phrase, Verdict tone)
{
    Topic *topic = topic_new(phrase->name, NO_ASPECT, tone);
    g_ptr_array_add(topic->wordings, g_strdup(phrase->name));
    for (size_t n = 0; n < named->len && topic->wordings->len < MOST_WORDINGS; n++) {
        const NamedPhrase *other = &g_array_index(named, NamedPhrase, n);
        if (other != phrase && posting_contains(other->posting, phrase->posting))
            g_ptr_array_add(topic->wordings, g_strdup(other->name));
    }
    return topic;
}

static void add_distinct(const TextSample *sample, const GArray *options, const TraitKind *kind,
                         GPtrArray *topics)
{
    g_autoptr(GArray) named = name_options(sample, options, kind);
    const Posting *taken[MOST_COMPLAINTS];
    size_t count = 0;
    for (size_t n = 0; n < named->len && count < kind->most; n++) {
        const NamedPhrase *phrase = best_wording(named, &g_array_index(named, NamedPhrase, n));
        bool repeats = false;
        for (size_t t = 0; t < count; t++)
            repeats |= shares_a_word(taken[t], phrase->posting);
        if (repeats)
            continue;
        taken[count++] = phrase->posting;
        g_ptr_array_add(topics, topic_of(named, phrase, kind->tone));
    }
}

static const char *sole_item_name(const Reviews *reviews, RowSet set)
{
    uint32_t item = reviews->rows[set.rows[0]].item;
    for (size_t r = 1; r < set.count; r++)
        if (reviews->rows[set.rows[r]].item != item)
            return "";
    const char *name = reviews->item_names->pdata[item];
    return name ? name : string_table_text(reviews->items, item);
}

static bool find_kinds(TextSample sample, RowSet set, TraitSearch search, const TraitKind *kinds,
                       GPtrArray *topics, fire_error **err)
{
    if (set.count < SEVERAL_PEOPLE)
        return true;
    g_autoptr(Occurrences) own = occurrences_new();
    g_autoptr(Words) name = words_new();
    const char *text = sole_item_name(sample.source->reviews, set);
    words_read(name, text, strlen(text));
    sample.forms = (FormContext){sample.source->usual, own, name, .has_name = true};
    if (!read_sample(&sample, own, set, search, err))
        return false;

    g_autoptr(GArray) options = find_options(&sample);
    for (const TraitKind *kind = kinds; kind->most; kind++)
        add_distinct(&sample, options, kind, topics);
    return true;
}

bool trait_topics_find(const TopicSource *source, RowSet set, TraitSearch search, GPtrArray *topics,
                       fire_error **err)
{
    const TraitKind kinds[] = {
        {FAULT, MOST_COMPLAINTS, complaint_merit},
        search == SEARCH_FULL ? (TraitKind){PRAISE, MOST_PRAISE, praise_merit}
                              : (TraitKind){UNCLEAR, MOST_TONELESS, unusual_merit},
        {0},
    };
    return find_kinds((TextSample){source}, set, search, kinds, topics, err);
}

bool trait_topics_around(const TopicSource *source, RowSet set, int64_t time, GPtrArray *topics,
                         fire_error **err)
{
    static const TraitKind kinds[] = {{UNCLEAR, MOST_TONELESS, shift_merit}, {0}};
    return find_kinds((TextSample){source, time}, set, SEARCH_FULL, kinds, topics, err);
}
