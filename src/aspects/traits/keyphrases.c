#include "aspects/traits/keyphrases.h"

#include "aspects/traits/cues.h"
#include "text/endings.h"
#include "text/tags.h"

enum { CONTENT = NOUN | ADJECTIVE | VERB };

KeyphraseReader *keyphrase_reader_new(void)
{
    KeyphraseReader *reader = g_new(KeyphraseReader, 1);
    *reader = (KeyphraseReader){words_new(), g_array_new(false, false, sizeof(Keyphrase))};
    return reader;
}

void keyphrase_reader_free(KeyphraseReader *reader)
{
    if (!reader)
        return;
    words_free(reader->words);
    g_array_unref(reader->found);
    g_free(reader);
}

/* Keys chain as a hyphenated word's do, so "clip on" is "clip-on". */
static uint64_t key_after(uint64_t key, const Word *word)
{
    return key ? dictionary_key_after(key, word->stem) : word->stem;
}

/* Appends words to a keyphrase. "Manager's reception" and "managers reception" are one. */
static void extend(Keyphrase *phrase, const Word *first, const Word *last)
{
    for (const Word *word = first; word <= last; word++)
        if (!word_is_possessive(word)) {
            phrase->stems[phrase->key ? keyphrase_length(phrase) : 0] = word->stem;
            phrase->key = key_after(phrase->key, word);
        }
}

static void add_run(GArray *found, const Word *first, const Word *last, unsigned usages)
{
    Keyphrase phrase = {.passage = {first->start, last->end},
                        .usages = usages | usages_of_spelling(first, last)};
    extend(&phrase, first, last);
    g_array_append_val(found, phrase);
}

/* "Great", "other" and "better" could be said of anything. */
static bool is_dull_modifier(const Word *word)
{
    return word_has(word, GENERIC | COMPARATIVE | PREDICATIVE | VAGUE) ||
           word_is_cue(word, CUE_WHICH);
}

/* An hour is nothing, and a "wine hour" something. */
static bool is_dull_noun(const Word *first, const Word *head)
{
    if (first == head)
        return word_has(head, VAGUE | ITEM | ATTRIBUTE | COMPARATIVE) ||
               (word_has(head, GERUND) && word_has(head, LINKING)) ||
               word_is_cue(head, CUE_DISTANCE) || word_is_cue(head, CUE_CREDIT);
    return is_dull_modifier(first) || word_has(head, ITEM) || word_is_cue(head, CUE_CREDIT) ||
           (word_has(head, VAGUE) && (!word_is(head - 1, NOUN) || word_has(head - 1, VAGUE)));
}

static bool is_dull_quality(const Word *adjective)
{
    return is_dull_modifier(adjective) || word_has(adjective, LIMITING);
}

/* The content word that stands right before this one, or NULL. */
static const Word *previous_content(const Word *word)
{
    const Word *before =
        word_is_possessive(word - 1) && word_is(word - 1, DETERMINER) ? word - 2 : word - 1;
    return word_is(before, CONTENT) ? before : NULL;
}

/* Whether the first of two neighbours belongs to the noun phrase of the second. A capital starts a
 * name, or the text after a title that has no full stop. */
static bool modifies(const Word *word, const Word *next)
{
    if (word_is_proper(next))
        return word->capital;
    return word_is_nominal(word) || (word->in_phrase && word_is(word, ADJECTIVE));
}

static bool ends_noun_phrase(const Word *word)
{
    const Word *next =
        word_is_possessive(word + 1) && word_is(word + 1, DETERMINER) ? word + 2 : word + 1;
    return word_is_nominal(word) && !(word_is_nominal(next) && modifies(word, next));
}

/* "24 hour gym" holds no "hour gym". */
static bool is_measured(const Word *first, const Word *head)
{
    return first < head && word_is(first, NOUN) && word_is(first - 1, NUMBER);
}

/* "Pier 39", "5th Avenue", "Gran Via", "Museum of Art". */
static bool is_part_of_name(const Word *first, const Word *head)
{
    if (word_is_cue(head, CUE_PARTICLE))
        return true;
    bool linked = word_is_cue(head + 1, CUE_PARTICLE) && head[2].capital;
    bool initials = !head->meaning.classes && head->end - head->start <= 4; /* "HMS Belfast" */
    return (initials && word_is_proper(head + 1)) ||
           (word_is_proper(head) && (word_is(head + 1, NUMBER) || head[1].capital || linked)) ||
           (word_is_proper(first) && word_is(first - 1, NUMBER));
}

/* "car", "cable car" and "old cable car". Returns how many. */
static size_t add_noun_phrases(GArray *found, const Word *head)
{
    unsigned usages = usages_of_noun(head);
    const Word *first = head;
    for (size_t length = 1;; length++) {
        const Word *before = previous_content(first);
        bool more = before && modifies(before, first);
        bool whole =
            more ? !(word_is_nominal(before) || word_is_proper(before)) : !is_measured(first, head);
        whole &= !is_part_of_name(first, head);
        add_run(found, first, head,
                usages | whole << USAGE_WHOLE | is_dull_noun(first, head) << USAGE_DULL);
        if (!more || length == LONGEST_KEYPHRASE ||
            (word_is(before, ADJECTIVE) && adjective_is_negated(before)))
            return length;
        first = before;
    }
}

/* "Value for money", "views of the bay", "wine and cheese reception". */
static void add_joined(GArray *found, const Word *head)
{
    const Word *second = word_is(head - 1, NOUN) ? head - 1 : head;
    const Word *joiner = word_is_cue(second - 1, CUE_THE) ? second - 2 : second - 1;
    if (!word_is(joiner, PREPOSITION | CONJUNCTION) || !word_is_cue(joiner, CUE_JOINS) ||
        !word_is(joiner - 1, NOUN) || (joiner < second - 1 && !word_equals(joiner, "of")))
        return;

    const Word *first = joiner - 1;
    bool leads = word_equals(joiner, "of") || word_equals(joiner, "for");
    bool plural =
        word_has(leads ? first : head, PLURAL) || (word_is(joiner, CONJUNCTION) && second == head);
    bool dull = word_has(first, VAGUE | ITEM | LACKS) || word_has(head, ITEM);
    Keyphrase phrase = {.passage = {first->start, head->end},
                        .usages = USED(USAGE_JOINED) | usages_of_spelling(first, head) |
                                  plural << USAGE_PLURAL | dull << USAGE_DULL};
    extend(&phrase, first, first);
    phrase.key = key_after(phrase.key, joiner);
    extend(&phrase, second, head);
    g_array_append_val(found, phrase);
}

/* "The walls are thin" holds "thin walls". */
static void add_inverted(GArray *found, const Word *adjective, const Word *first, const Word *head)
{
    uint32_t noun_bytes = head->end - first->start, bytes = adjective->end - adjective->start;
    if (noun_bytes > UINT8_MAX || bytes > UINT8_MAX)
        return;
    bool dull = is_dull_modifier(adjective) || word_has(head, VAGUE | ITEM);
    unsigned usages = usages_of_noun(head) | usages_of_spelling(first, head) | USED(USAGE_WHOLE);
    Keyphrase phrase = {.passage = {first->start, adjective->end},
                        .noun_bytes = noun_bytes,
                        .adjective_bytes = bytes,
                        .usages = usages | dull << USAGE_DULL};
    extend(&phrase, adjective, adjective);
    extend(&phrase, first, head);
    g_array_append_val(found, phrase);
}

/* "creamy", "too sweet", "easy to use" and "thin walls". */
static void add_qualities(GArray *found, const Word *adjective)
{
    unsigned said = adjective_describes_item(adjective) << USAGE_QUALITY;
    bool complete = !word_is_cue(adjective + 1, CUE_COMPLEMENT);
    add_run(found, adjective, adjective,
            (complete ? said : 0) | is_dull_quality(adjective) << USAGE_DULL);
    if (adjective->in_phrase)
        return;
    if (word_has(adjective - 1, EXCESS) && word_equals(adjective - 1, "too"))
        add_run(found, adjective - 1, adjective, said);

    const Word *subject = complete ? adjective_subject(adjective) : NULL;
    if (subject) {
        add_inverted(found, adjective, subject, subject);
        if (word_is(subject - 1, NOUN))
            add_inverted(found, adjective, subject - 1, subject);
    }
    if (word_is_cue(adjective, CUE_EASE) && word_equals(adjective + 1, "to") &&
        word_is(adjective + 2, CONTENT) && word_can_be(adjective + 2, VERB | ADJECTIVE) &&
        !word_is_cue(adjective + 2, CUE_PHRASAL) &&
        !word_can_be(adjective + 3, DETERMINER | PRONOUN))
        add_run(found, adjective, adjective + 2, said);
}

static void add_ending_at(GArray *found, const Word *word)
{
    size_t length = 1;
    if (ends_noun_phrase(word)) {
        length = add_noun_phrases(found, word);
        add_joined(found, word);
    } else if (!word_is(word, ADJECTIVE)) {
        add_run(found, word, word, 0);
    } else if (adjective_is_negated(word)) {
        return;
    } else {
        add_qualities(found, word);
    }

    const Word *before = previous_content(word);
    if (length == 1 && before)
        add_run(found, before, word, 0);
}

/* Even terse English has many words that the lists know. */
static bool is_foreign(const Words *words)
{
    size_t content = 0, listed = 0;
    for (const Word *word = words->first; word < words->end; word++)
        if (!word_is(word, STOP | COMMA | NUMBER)) {
            content++;
            listed += word_can_be(word, ~FILLER);
        }
    return content >= 8 && 3 * listed < content;
}

static bool is_acronym(const char *word)
{
    return g_ascii_isupper(word[0]) && g_ascii_isupper(word[1]);
}

/* "Colour" and "color" get one stem. "Flour" is too short to be such a word. */
static void unify_spelling(const char *text, Word *word)
{
    char letters[16];
    size_t length = word->end - word->start - word_has(word, PLURAL);
    if (length < strlen("colour") || length > sizeof letters ||
        text[word->start + length - 1] != 'r' ||
        memcmp(text + word->start + length - 3, "our", 3) != 0)
        return;
    for (size_t at = 0; at < length; at++)
        letters[at] = g_ascii_tolower(text[word->start + at]);
    letters[length - 2] = 'r';
    word->stem = ending_stem(letters, length - 1);
}

void keyphrase_words_read(Words *words, const char *text, size_t length)
{
    words_read(words, text, length);
    for (Word *word = words->first; word < words->end; word++)
        unify_spelling(text, word);
}

const Keyphrase *keyphrases_read(KeyphraseReader *reader, const char *text, size_t *count)
{
    Words *words = reader->words;
    keyphrase_words_read(words, text, strlen(text));
    words_tag(words);
    g_array_set_size(reader->found, 0);
    for (const Word *word = words->first; word < words->end; word++)
        if (word_is(word, CONTENT))
            add_ending_at(reader->found, word);

    Keyphrase *found = (Keyphrase *)reader->found->data;
    *count = reader->found->len;
    bool foreign = is_foreign(words);
    for (size_t p = 0; p < *count; p++)
        found[p].usages |= foreign << USAGE_FOREIGN | is_acronym(text + found[p].passage.start)
                                                          << USAGE_ACRONYM;
    return found;
}

uint64_t keyphrase_key(const char *phrase)
{
    g_autoptr(Words) words = words_new();
    keyphrase_words_read(words, phrase, strlen(phrase));
    uint64_t key = 0;
    for (const Word *word = words->first; word < words->end; word++)
        if (!word_can_be(word, DETERMINER))
            key = key_after(key, word);
    return key;
}
