/* Whether a passage reads well is the grader's to say. These rules look at what it cannot see: the
 * rest of the sentence. */
#include "aspects/excerpts/passages.h"

#include "aspects/traits/cues.h"

enum { FEWEST_WORDS = 4, MOST_WORDS = 22 };

static bool parts_clauses(const Word *word)
{
    return (word_can_be(word, COMMA) && !word_equals(word, "/")) || word_is_cue(word, CUE_CLAUSE);
}

static bool names_the_item(const Word *word)
{
    return word_equals(word, "it") || word_equals(word, "they") || word_has(word, DEMONSTRATIVE);
}

/* What follows "if", "I hoped" or "unlike" is not said of the item as it is. */
static bool governs_the_rest(const Word *word)
{
    return word_has(word, CONDITIONAL | WISHES) || word_is_cue(word, CUE_OTHER);
}

/* In "the harbour views superb", the rules take a noun for one. */
static bool is_sure_verb(const Word *word)
{
    bool may_be_noun = word_can_be(word, NOUN) && word_is(word + 1, ADJECTIVE);
    return word_is(word, VERB) && !word_has(word, GERUND) && (word_is_link(word) || !may_be_noun);
}

bool passage_has_verb(WordRange passage)
{
    for (const Word *word = passage.first; word < passage.end; word++)
        if (word_is(word, COPULA | AUXILIARY) || is_sure_verb(word))
            return true;
    return false;
}

/* Up to the next comma or "and". */
static WordRange clause_at(const Word *first)
{
    const Word *end = first;
    while (!word_is(end, STOP | BOUNDARY) && !parts_clauses(end))
        end++;
    return (WordRange){first, end};
}

/* Many verbs are nouns too, so what follows "the" is surely a statement only with "is" or "has". */
static bool is_sure_statement(WordRange clause)
{
    for (const Word *word = clause.first; word < clause.end; word++)
        if (word_is(word, COPULA) || word_can_be(word, AUXILIARY))
            return true;
    return !word_equals(clause.first, "the") && passage_has_verb(clause);
}

static bool has_own_subject(const Word *word)
{
    return word_equals(word, "the") || word_equals(word, "there") || word_has(word, DEMONSTRATIVE);
}

/* A later clause with no subject of its own has that of the sentence, which must be the item. */
static bool can_start(const Word *opening, const Word *word)
{
    if (word == opening)
        return true;
    return parts_clauses(word - 1) && is_sure_statement(clause_at(word)) &&
           (has_own_subject(word) || (names_the_item(opening) && names_the_item(word)));
}

/* A "but", "until" or "if" takes back whatever comes before it. */
static const Word *after_reservations(const Words *sentence)
{
    const Word *word = sentence->end;
    while (word > sentence->first && !word_is_cue(word - 1, CUE_RESERVATION))
        word--;
    return word;
}

/* Only where another statement starts, and so never in the middle of a list. */
static bool can_end(const Words *sentence, const Word *end)
{
    const Word *next = end;
    while (next < sentence->end && parts_clauses(next))
        next++;
    bool states = next > end && is_sure_statement(clause_at(next)) &&
                  (has_own_subject(next) || word_is(next, PRONOUN) || word_has(next - 1, RELATIVE));
    return !parts_clauses(end - 1) && (end == sentence->end || states);
}

static void add_passages_from(GArray *passages, const Words *sentence, const Word *first)
{
    for (ptrdiff_t words = FEWEST_WORDS; words <= MIN(sentence->end - first, MOST_WORDS); words++)
        if (can_end(sentence, first + words))
            g_array_append_vals(passages, &(WordRange){first, first + words}, 1);
}

GArray *passages_of(const Words *sentence)
{
    GArray *passages = g_array_new(false, false, sizeof(WordRange));
    const Word *opening = sentence->first, *earliest = after_reservations(sentence);
    while (opening < sentence->end && (parts_clauses(opening) || word_is_cue(opening, CUE_ADDING)))
        opening++;
    for (const Word *first = opening; first < sentence->end; first++) {
        if (first >= earliest && can_start(opening, first))
            add_passages_from(passages, sentence, first);
        if (governs_the_rest(first))
            break;
    }
    return passages;
}
