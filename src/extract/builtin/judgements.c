#include "extract/builtin/judgements.h"

#include <math.h>

/* Learned tones are noisy, and the good ones of nouns and verbs mostly say what kind of item is
 * rated well. */
static const float FAINTEST_LISTED = 0.3f, FAINTEST_WORD = 0.4f, FAINTEST_VERB = 0.55f,
                   FAINTEST_NOUN = 0.7f;
static const float FAINTEST_SUM = 0.3f, COLUMN_TONE = 1;
enum { LONG_QUOTE = 14 };

static bool is_heard(const Opinion *opinion, float tone)
{
    const Word *word = opinion->word;
    if (word_is(word, NOUN) && !(word->meaning.toned & NOUN) && opinion->stance < STANCE_EXCESSIVE)
        return opinion->stance == STANCE_PLAIN && tone <= -FAINTEST_NOUN;
    if (word_is_toned(word))
        return fabsf(tone) >= FAINTEST_LISTED;
    return word_is(word, VERB) ? tone <= -FAINTEST_VERB : fabsf(tone) >= FAINTEST_WORD;
}

/* "Our stay was lovely", "we loved the Ritz". */
static bool is_verdict(const Opinion *opinion)
{
    const Word *word = opinion->word;
    return opinion->target && word_has(opinion->target, ITEM | NAME) && word_is_toned(word) &&
           fabsf(word->meaning.tone) >= 1;
}

/* False if the opinion is of nothing in particular. */
static bool choose_topic(const Opinion *opinion, Judgement *judgement)
{
    const Word *noun = opinion->target && word_is_topic(opinion->target) ? opinion->target : NULL;
    /* "A clean room" is about cleanliness, but "a clean sound" is about the sound. */
    bool implied = !noun || !word_is_part(noun) ||
                   (word_has(opinion->word, INSISTENT) && !word_has(noun, LINKING));
    if (!noun && opinion->word->in_phrase && !word_is_head(opinion->word))
        implied = word_has(opinion->word, INSISTENT); /* "A safe bet" is not about safety. */
    *judgement =
        (Judgement){noun, implied ? opinion->implied : NULL, 0, opinion->first, opinion->last};
    /* "Street noise" is noise, and a rate is a price; but a "frame rate" is not. */
    if (noun && !judgement->implied && !word_can_be(noun, ADJECTIVE) &&
        (word_has(noun, INSISTENT) || !noun[-1].compound))
        judgement->implied = noun->meaning.topic;
    if (!noun && !judgement->implied && is_verdict(opinion))
        judgement->implied = "experience";
    return judgement->noun || judgement->implied;
}

/* An adjective that can stand before the noun says it best, and "thin" says more than "bad". */
static float eloquence(const Opinion *opinion, float tone)
{
    const Word *word = opinion->word;
    bool attributive = word_is(word, ADJECTIVE) && !word_has(word, PREDICATIVE | COMPARATIVE) &&
                       (opinion->stance == STANCE_PLAIN || opinion->stance == STANCE_EXCESSIVE);
    bool listed = word_is_toned(word);
    return MIN(fabsf(tone), 1) + (attributive ? 2.0f : 0) +
           (listed && !word_has(word, GENERIC) ? 0.6f : 0);
}

/* Opinions of one thing in one statement add up. Their judgements are the last in the array. */
static Judgement *find_or_add(GArray *judgements, const Judgement *fresh, const Opinion *opinion)
{
    for (size_t back = 1; back <= MIN(judgements->len, 8); back++) {
        Judgement *old = &g_array_index(judgements, Judgement, judgements->len - back);
        if (old->voice->statement == opinion->statement && old->noun == fresh->noun &&
            old->implied == fresh->implied && fresh->last - old->first < 2 * LONG_QUOTE) {
            old->first = MIN(old->first, fresh->first);
            old->last = MAX(old->last, fresh->last);
            return old;
        }
    }
    g_array_append_val(judgements, *fresh);
    return &g_array_index(judgements, Judgement, judgements->len - 1);
}

static void sum_opinions(const Lexicon *lexicon, const GArray *opinions, GArray *judgements)
{
    for (size_t o = 0; o < opinions->len; o++) {
        const Opinion *opinion = &g_array_index(opinions, Opinion, o);
        float tone = lexicon_tone(lexicon, opinion);
        Judgement fresh;
        if (!is_heard(opinion, tone) || !choose_topic(opinion, &fresh))
            continue;
        fresh.voice = opinion;
        Judgement *judgement = find_or_add(judgements, &fresh, opinion);
        judgement->tone += tone;
        float voiced = lexicon_tone(lexicon, judgement->voice);
        if (tone * judgement->tone > 0 &&
            (voiced * judgement->tone <= 0 ||
             eloquence(opinion, tone) > eloquence(judgement->voice, voiced)))
            judgement->voice = opinion;
    }
}

/* Cuts a long quote down to the stretch from the noun to the opinion. A stance needs its start. */
static void tighten(Judgement *judgement)
{
    const Opinion *voice = judgement->voice;
    if (voice && judgement->last - judgement->first >= LONG_QUOTE) {
        const Word *word = voice->word + voice->word->to_head;
        const Word *noun = judgement->noun ? judgement->noun : word;
        const Word *earlier = MIN(noun, word);
        if (voice->stance == STANCE_PLAIN && earlier->in_phrase)
            judgement->first = phrase_start(earlier);
        const Word *last = MAX(noun, word);
        if (last->in_phrase || word_is(last, ADJECTIVE))
            judgement->last = last;
    }
    while (judgement->last > judgement->first &&
           word_is(judgement->last, PREPOSITION | DETERMINER | FILLER | NUMBER) &&
           !word_is(judgement->last - 1, VERB))
        judgement->last--;
}

/* A column turns a faint tone its way. "The room was lovely" among the cons is no complaint, and
 * no reliable praise either. */
static void obey_column(Judgement *judgement, int column)
{
    if (judgement->tone * (float)column > 0) {
        judgement->tone = (float)column * MAX(fabsf(judgement->tone), COLUMN_TONE);
        return;
    }
    const Opinion *voice = judgement->voice;
    bool stated = fabsf(judgement->tone) >= 1 && voice->clause->verb && !voice->word->in_phrase;
    judgement->tone = stated ? 0 : (float)column * COLUMN_TONE;
    judgement->voice = NULL;
}

static const Word *first_topic(const Clause *clause)
{
    for (const Word *word = clause->first; word <= clause->last; word++)
        if (word_is_head(word) && word_is_part(word))
            return word;
    return NULL;
}

/* In a column, to name a thing is to judge it. */
static void add_unjudged(const GArray *clauses, int column, GArray *judgements)
{
    size_t judged = judgements->len, next = 0;
    for (size_t c = 0; c < clauses->len; c++) {
        const Clause *clause = &g_array_index(clauses, Clause, c);
        while (next < judged && g_array_index(judgements, Judgement, next).last < clause->first)
            next++;
        const Word *noun = first_topic(clause);
        if (!noun ||
            (next < judged && g_array_index(judgements, Judgement, next).first <= clause->last))
            continue;
        Judgement named = {noun, NULL, (float)column * COLUMN_TONE, clause->first, clause->last};
        g_array_append_val(judgements, named);
    }
}

void judgements_make(const Lexicon *lexicon, const Reading *reading, int column, GArray *judgements)
{
    g_array_set_size(judgements, 0);
    sum_opinions(lexicon, reading->opinions, judgements);
    if (column) {
        for (size_t j = 0; j < judgements->len; j++)
            obey_column(&g_array_index(judgements, Judgement, j), column);
        add_unjudged(reading->clauses, column, judgements);
    }

    size_t kept = 0;
    for (size_t j = 0; j < judgements->len; j++) {
        Judgement judgement = g_array_index(judgements, Judgement, j);
        if (fabsf(judgement.tone) < FAINTEST_SUM)
            continue;
        if (judgement.voice && lexicon_tone(lexicon, judgement.voice) * judgement.tone <= 0)
            judgement.voice = NULL;
        judgement.tone = tanhf(judgement.tone);
        tighten(&judgement);
        g_array_index(judgements, Judgement, kept++) = judgement;
    }
    g_array_set_size(judgements, kept);
}
