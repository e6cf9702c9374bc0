/* A plan says what may be claimed, the files of grammar/ offer ways to say it, and this file keeps
 * to a length: by drawing other words, and then by saying less. */
#include "write/grammar.h"

#include "base/resource.h"
#include "text/templates.h"
#include "write/grammar_facts.h"

/** What is being written. Drafting stops at the first draft of the right length. */
typedef struct {
    const char *rule;
    size_t fewest_words, most_words;
    int drafts;
} Genre;

static const Genre SENTENCE = {"sentence", 0, MOST_SENTENCE_WORDS, 1},
                   PAPER = {"paper", 20, MOST_SENTENCE_WORDS, 80}, CAPTION = {"caption", 0, 10, 1},
                   WHAT_IF = {"what-if", 0, MOST_SENTENCE_WORDS, 16},
                   COMPARISON = {"comparison", 0, MOST_SENTENCE_WORDS, 16};

static Templates *load_grammar(void)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (const Resource *resource = embedded_resources; resource->path; resource++)
        if (g_str_has_prefix(resource->path, "src/write/grammar/"))
            g_string_append(text, resource_text(resource->path));
    return templates_new(text->str);
}

static const Templates *grammar(void)
{
    static Templates *templates;
    if (g_once_init_enter_pointer(&templates))
        g_once_init_leave_pointer(&templates, load_grammar());
    return templates;
}

static size_t excess(size_t count, size_t limit)
{
    return count > limit ? count - limit : 0;
}

static size_t words_amiss(const Genre *genre, const char *text)
{
    size_t words = count_words(text);
    return excess(words, genre->most_words) + excess(genre->fewest_words, words);
}

/* A name such as "iPod" keeps its own case. */
static void capitalize(GString *text, const char *name)
{
    if (text->len == 0 || (name && g_str_has_prefix(text->str, name)))
        return;
    gunichar first = g_utf8_get_char(text->str);
    g_string_erase(text, 0, g_utf8_next_char(text->str) - text->str);
    g_string_prepend_unichar(text, g_unichar_totitle(first));
}

/* Takes over `facts`. */
static GString *best_draft(const Genre *genre, Facts *facts, uint64_t seed)
{
    Random random = {seed};
    g_autoptr(GString) draft = g_string_new(NULL);
    GString *best = g_string_new(NULL);
    size_t least = SIZE_MAX;
    for (int d = 0; least > 0 && d < genre->drafts; d++) {
        bool said =
            templates_say(grammar(), genre->rule, facts, &random, g_string_truncate(draft, 0));
        g_assert(said);
        size_t cost = words_amiss(genre, draft->str);
        if (cost < least) {
            least = cost;
            g_string_assign(best, draft->str);
        }
    }
    capitalize(best, facts_text(facts, "title"));
    facts_free(facts);
    return best;
}

static GString *word_plan(const Genre *genre, SentencePlan plan, uint64_t seed)
{
    GString *text = best_draft(genre, facts_of_plan(&plan), seed);
    while (count_words(text->str) > genre->most_words && plan_shorten(&plan)) {
        g_string_free(text, TRUE);
        text = best_draft(genre, facts_of_plan(&plan), seed);
    }
    return text;
}

/* Takes over `text`. */
static const char *keep_sentence(Explanation *explanation, GString *text)
{
    if (!g_str_has_suffix(text->str, "."))
        g_string_append_c(text, '.');
    const char *kept = keep_text(explanation->strings, text->str);
    g_string_free(text, TRUE);
    return kept;
}

/* An item is worded alike for all to whom the same is said. The paper asks for variety instead. */
static GString *word_prediction(const Explanation *explanation, uint64_t seed)
{
    if (explanation->what_if.count)
        return best_draft(&WHAT_IF, facts_of_what_if(explanation), seed);
    if (explanation->method->has_tones || explanation->choice)
        return word_plan(&SENTENCE, plan_sentence(explanation), seed);
    return word_plan(&PAPER, plan_sentence(explanation), hash_text(seed, explanation->user));
}

void grammar_write(Explanation *explanation)
{
    uint64_t seed = hash_text(0, explanation->item);
    explanation->writer = "grammar";
    explanation->text = keep_sentence(explanation, word_prediction(explanation, seed));
    if (explanation->versus.item)
        explanation->versus.text = keep_sentence(
            explanation, best_draft(&COMPARISON, facts_of_comparison(explanation), seed));
}

bool grammar_caption(const Explainer *explainer, const PairQuery *query, char **caption,
                     fire_error **err)
{
    g_autoptr(Explanation) strengths = explain_strengths(explainer, query, err);
    if (!strengths)
        return false;

    GString *text = word_plan(&CAPTION, plan_caption(strengths), hash_text(0, query->item));
    *caption = g_string_free(text, text->len == 0);
    return true;
}
