#include "insights/trait_names.h"

#include "base/resource.h"
#include "insights/wordings.h"

#include <pthread.h>

enum { MOST_SPELLINGS_READ = 40, LONGEST_NAME = 60 /* In bytes. */ };

static HashIndex *verdict_stems;

static void load_verdict_words(void)
{
    verdict_stems = hash_index_new(1);
    g_auto(GStrv) lines = g_strsplit(resource_text("src/insights/verdict_words.txt"), "\n", -1);
    for (char **line = lines; *line; line++) {
        g_auto(GStrv) words = g_strsplit(**line == '#' ? "" : *line, " ", -1);
        for (char **word = words; *word; word++)
            hash_index_add(verdict_stems, keyphrase_key(*word));
    }
}

static bool has_verdict_word(const Posting *posting)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load_verdict_words);
    for (size_t w = 0; w < posting->length; w++)
        if (hash_index_find(verdict_stems, posting->stems[w]))
            return true;
    return false;
}

static bool is_hidden(const TopicSource *source, const Candidate *candidate)
{
    for (const char *const *phrase = source->hidden; phrase && *phrase; phrase++) {
        Posting hidden = {{keyphrase_key(*phrase)}, 1};
        if (hidden.stems[0] == candidate->key || posting_contains(candidate->posting, &hidden))
            return true;
    }
    return false;
}

bool trait_is_in_name(FormContext item, const Posting *posting)
{
    size_t found = 0;
    for (const Word *word = item.name->first; word < item.name->end; word++)
        found += posting_contains(posting, &(Posting){{word->stem}, 1});
    return found >= posting->length;
}

static bool is_proper(const float *share)
{
    return share[USAGE_CAPITAL] > share[USAGE_LOWER];
}

/* A brand takes an article or stands before a noun, and a person does neither. */
static bool may_be_person(const Posting *posting, const float *share)
{
    float as_brand = share[USAGE_DEFINITE] + share[USAGE_INDEFINITE] + share[USAGE_LACKED] +
                     (1 - share[USAGE_NOUN]) / 2;
    return share[USAGE_PERSON] >= 0.15f ||
           (share[USAGE_CAPITAL] >= (posting->length == 1 ? 0.3f : 0.6f) && as_brand < 0.2f);
}

static bool is_thing(const Posting *posting, const float *share)
{
    return share[USAGE_WHOLE] >= (posting->length == 1 ? 0.2f : 0.5f) &&
           share[USAGE_KIND] < 0.5f * share[USAGE_NOUN] &&
           share[USAGE_OWNED] < 0.5f * share[USAGE_NOUN];
}

static bool can_be_complaint(const char *name, const Posting *posting, const float *share)
{
    g_autoptr(Words) words = words_new();
    words_read(words, name, strlen(name));
    const Word *word = words->first;
    bool fits = is_thing(posting, share) || share[USAGE_QUALITY] >= 0.5f;
    if (word + 1 != words->end)
        return fits || word_has(word, EXCESS);
    if (word->meaning.tone < 0) /* "leaks" */
        return !word_has(word, GENERIC);

    /* A word may mostly stand before other nouns, as "corn" does. */
    bool modifier =
        share[USAGE_NOUN] < 0.5f && !word_can_be(word, ~NOUN) && !word_has(word, VAGUE | ITEM);
    return (fits && word->meaning.classes != VERB) || modifier;
}

/* A name that is no place is mostly the item's own. */
static bool can_be_praise(FormContext item, const Candidate *candidate, const float *share)
{
    Form form;
    return form_of(item, candidate, &form) && (form.form == TRAIT_PLACE || !is_proper(share));
}

static char *spelling_of(const Reviews *reviews, const Occurrences *own, const Posting *posting,
                         bool proper)
{
    g_autoptr(Wordings) spellings = wordings_new();
    size_t read = 0;
    for (const Occurrence *at = occurrence_at(own, posting->last); at && read < MOST_SPELLINGS_READ;
         at = occurrence_at(own, at->previous), read++) {
        const char *text = reviews->rows[at->row].text, *start = text + at->passage.start;
        g_autofree char *written =
            at->adjective_bytes ? g_strdup_printf("%.*s %.*s", at->adjective_bytes,
                                                  text + at->passage.end - at->adjective_bytes,
                                                  at->noun_bytes, start)
                                : g_strndup(start, at->passage.end - at->passage.start);
        g_autofree char *lower = proper ? NULL : g_utf8_strdown(written, -1);
        if (strlen(written) <= LONGEST_NAME && !strpbrk(written, "\"<>=*/"))
            wordings_add(spellings, lower ? lower : written);
    }
    return g_strdup(wordings_take_commonest(spellings, 1));
}

char *trait_name(const TopicSource *source, FormContext item, const Candidate *candidate,
                 Verdict tone)
{
    const Posting *posting = candidate->posting;
    float share[USAGES];
    posting_usages(item.own, posting, share);
    if (has_verdict_word(posting) || is_hidden(source, candidate) || share[USAGE_FOREIGN] >= 0.3f ||
        share[USAGE_DULL] >= 0.5f)
        return NULL;
    if (tone == PRAISE ? !can_be_praise(item, candidate, share)
                       : may_be_person(posting, share) ||
                             (is_proper(share) && trait_is_in_name(item, posting)))
        return NULL;

    g_autofree char *name = spelling_of(source->reviews, item.own, posting, is_proper(share));
    bool fit = name && (tone == PRAISE || can_be_complaint(name, posting, share));
    return fit ? g_steal_pointer(&name) : NULL;
}
