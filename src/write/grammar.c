/* Overgenerate and rank (Langkilde and Knight, 1998): grammar_facts.c says what may be claimed,
 * grammar.txt offers many ways to say it, and this file keeps the one that reads best. */
#include "write/grammar.h"

#include "base/resource.h"
#include "text/templates.h"
#include "write/grammar_facts.h"

enum { DRAFTS = 16, MOST_DRAFTS = 80 }; /* The second is for when all are too long. */
enum { FEWEST_WORDS = 20, MOST_WORDS = 30, MOST_COMMAS = 3, SHORTEST_ECHO = 4 };

static const Templates *grammar(void)
{
    static Templates *templates;
    if (g_once_init_enter_pointer(&templates))
        g_once_init_leave_pointer(&templates,
                                  templates_new(resource_text("src/write/grammar.txt")));
    return templates;
}

static size_t count_of(const char *text, char wanted)
{
    size_t count = 0;
    for (; *text; text++)
        count += *text == wanted;
    return count;
}

static size_t words_in(const char *text)
{
    return count_of(text, ' ') + 1;
}

static size_t letters_at(const char *text)
{
    size_t length = 0;
    while (g_ascii_isalpha(text[length]))
        length++;
    return length;
}

/* Words that come again, if only as a stem: "praise ... praised", "review ... reviewers". */
static size_t count_echoes(const char *text)
{
    size_t echoes = 0;
    for (const char *word = text; word; word = strchr(word, ' ')) {
        word += *word == ' ';
        size_t length = letters_at(word);
        if (length < SHORTEST_ECHO)
            continue;
        for (const char *later = strchr(word, ' '); later; later = strchr(later, ' ')) {
            later++;
            size_t stem = MAX(MIN(length, letters_at(later)), SHORTEST_ECHO + 1);
            echoes += g_ascii_strncasecmp(word, later, MIN(stem, length)) == 0;
        }
    }
    return echoes;
}

static size_t excess(size_t count, size_t limit)
{
    return count > limit ? count - limit : 0;
}

/* Shortness counts only a little, and in steps, or every thin case would get its wordiest form. */
static size_t clumsiness(const char *text)
{
    size_t words = words_in(text);
    size_t blemishes = g_ascii_isdigit(*text) + count_of(text, '(');
    return 20 * excess(words, MOST_WORDS) + 4 * count_echoes(text) +
           2 * excess(count_of(text, ','), MOST_COMMAS) + blemishes +
           (excess(FEWEST_WORDS, words) + 4) / 5;
}

/* A name such as "iPod" keeps its own case. */
static char *as_sentence(const char *text, const json_t *facts)
{
    const char *name = json_text_at(facts, "title");
    gunichar first = g_utf8_get_char(text);
    GString *sentence = g_string_new(NULL);
    g_string_append_unichar(
        sentence, name && g_str_has_prefix(text, name) ? first : g_unichar_totitle(first));
    g_string_append(sentence, g_utf8_next_char(text));
    if (!g_str_has_suffix(text, "."))
        g_string_append_c(sentence, '.');
    return g_string_free(sentence, FALSE);
}

/* Takes over `facts`. */
static const char *write_best(const char *rule, json_t *facts, Explanation *explanation)
{
    Random random = {hash_text(hash_text(0, explanation->user), explanation->item)};
    g_autoptr(GString) best = g_string_new(NULL), draft = g_string_new(NULL);
    size_t least = SIZE_MAX;
    for (int d = 0; least > 0 && d < (words_in(best->str) > MOST_WORDS ? MOST_DRAFTS : DRAFTS);
         d++) {
        bool said = templates_say(grammar(), rule, facts, &random, g_string_truncate(draft, 0));
        g_assert(said);
        size_t cost = clumsiness(draft->str);
        if (cost < least) {
            least = cost;
            g_string_assign(best, draft->str);
        }
    }
    g_autofree char *sentence = as_sentence(best->str, facts);
    json_decref(facts);
    return keep_text(explanation->strings, sentence);
}

void grammar_write(Explanation *explanation)
{
    explanation->writer = "grammar";
    explanation->text =
        explanation->what_if.count
            ? write_best("what-if", facts_of_what_if(explanation), explanation)
            : write_best("prediction", facts_of_prediction(explanation), explanation);
    if (explanation->versus.item)
        explanation->versus.text =
            write_best("comparison", facts_of_comparison(explanation), explanation);
}
