#include "insights/trait_topics.h"

#include "insights/phrase_finder.h"
#include "insights/text_sample.h"
#include "insights/trait_names.h"

enum {
    MOST_COMPLAINTS = 14,
    MOST_PRAISE = 8,
    MOST_TONELESS = 4,
    OPTIONS_FOR_EACH = 9,
    MOST_WORDINGS = 4
};
G_STATIC_ASSERT(MOST_COMPLAINTS + MOST_PRAISE <= MOST_SOUGHT_PHRASES);

typedef struct {
    Candidate candidate;
    PhraseUse use;
    double merit;
} PhraseOption;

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
                               text_sample_use(sample, posting)};
        if (option.use.people.count == SEVERAL_PEOPLE)
            g_array_append_val(options, option);
    }
    return options;
}

/** One kind of topic to look for. */
typedef struct {
    Verdict tone;
    size_t most; /* 0 ends a list of these. */
    MeritFn *merit;
} TraitKind;

static GArray *rank_options(const TextSample *sample, const GArray *options, const TraitKind *kind)
{
    GArray *ranked = g_array_new(false, false, sizeof(PhraseOption));
    for (size_t o = 0; o < options->len; o++) {
        PhraseOption option = g_array_index(options, PhraseOption, o);
        option.merit = kind->merit(sample, &option.use, &option.candidate);
        if (option.merit > 0)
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
    if (!text_sample_read(&sample, own, set, search == SEARCH_FOR_CHANGES, err))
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
    static const TraitKind kinds[] = {{UNCLEAR, MOST_TONELESS, newness_merit}, {0}};
    return find_kinds((TextSample){source, time}, set, SEARCH_FULL, kinds, topics, err);
}
