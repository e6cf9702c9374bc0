#include "aspects/topic_kinds.h"

#include "aspects/thesaurus.h"
#include "aspects/traits.h"

/* How the reviews use a phrase. */
typedef struct {
    float shares[USAGES];
    double uses; /* How many training reviews have it as a noun. */
} NounUse;

static NounUse use_of(const KeyphraseCounts *counts, const char *phrase)
{
    NounUse use;
    double reviews = (double)keyphrase_usages(counts, trait_key(phrase), use.shares);
    use.uses = reviews * use.shares[USAGE_NOUN] / keyphrase_counts_sampled(counts);
    return use;
}

/* Of its uses as a noun; 0 unless it stands for several reviews. */
static double share_of(const NounUse *noun, Usage usage)
{
    double share = noun->uses > 0 ? noun->shares[usage] / noun->shares[USAGE_NOUN] : 0;
    return share * noun->uses >= SEVERAL_PEOPLE - 1 ? share : 0;
}

/* "This tuner", "it is a fine stout". But "it is a good size" and "this price" are common too. */
static bool names_the_item(const NounUse *noun, bool listed)
{
    double pointed = share_of(noun, USAGE_POINTED_AT), kind = share_of(noun, USAGE_KIND);
    if (listed)
        return pointed >= 0.12 && kind >= 0.12;
    return (pointed >= 0.08 && kind >= 0.1) || (pointed >= 0.015 && kind >= 0.18) || kind >= 0.3;
}

static bool is_a_name(const NounUse *noun)
{
    return noun->shares[USAGE_CAPITAL] > noun->shares[USAGE_LOWER] ||
           noun->shares[USAGE_PERSON] >= 0.3f;
}

/* "My guitar" is seldom judged. "My commute" may be, but is hardly ever "the commute". */
static bool is_the_reviewers_own(const NounUse *noun, double mentions)
{
    return share_of(noun, USAGE_OWNED) >= (mentions < 0.5 * noun->uses ? 0.2 : 0.8);
}

/* A part of the item is often named to be judged. What is merely near it, or what it is likened to
 * ("a moving portrait"), is not. */
static bool is_solid(const NounUse *noun, double mentions)
{
    return mentions > 2 * noun->uses ||
           (mentions >= 0.15 * noun->uses && noun->shares[USAGE_NOUN] >= 0.35f &&
            share_of(noun, USAGE_INDEFINITE) < 0.4 && share_of(noun, USAGE_PLACE) < 0.3);
}

static TopicKind kind_of(const Lemma *topic, const Words *words, const NounUse *noun,
                         const NounUse *head_noun)
{
    const Word *head = words->end - 1;
    bool alone = head == words->first || word_has(words->first, LIMITING);
    bool listed = thesaurus_entry(topic->key);
    double mentions = (double)topic->mentions;
    /* Nobody sells a price or a wait, however often a few reviews say "at this price". */
    if (listed && !word_has(head, BURDEN) && names_the_item(noun, true))
        return TOPIC_WHOLE;
    if (listed)
        return mentions >= 0.07 * noun->uses ? TOPIC_SOLID : TOPIC_WEAK;
    if (word_has(head, ITEM) || (alone && word_has(head, VAGUE)) || names_the_item(noun, false) ||
        names_the_item(head_noun, true))
        return TOPIC_WHOLE;
    if (is_a_name(noun) || is_the_reviewers_own(noun, mentions))
        return TOPIC_FOREIGN;
    return is_solid(noun, mentions) ? TOPIC_SOLID : TOPIC_WEAK;
}

void classify_topics(Lemmas *topics, const Reviews *reviews)
{
    g_autoptr(KeyphraseCounts) counts = keyphrase_counts_new(reviews, NULL, 0);
    g_autoptr(Words) words = words_new();
    g_autoptr(GHashTable) sold = g_hash_table_new(NULL, NULL); /* Entries of the thesaurus. */
    for (Lemma *topic = topics->rows; topic < topics->rows + topics->count; topic++) {
        words_read(words, topic->text, strlen(topic->text));
        NounUse noun = use_of(counts, topic->text);
        NounUse head = use_of(counts, topic->text + words->end[-1].start);
        topic->kind = kind_of(topic, words, &noun, &head);
        /* Where cables are sold, a cord is one too; but a screen is no TV. */
        void *entry = GUINT_TO_POINTER(thesaurus_entry(topic->key));
        if (entry && topic->kind == TOPIC_WHOLE)
            g_hash_table_add(sold, entry);
        else if (g_hash_table_contains(sold, entry) && names_the_item(&noun, false))
            topic->kind = TOPIC_WHOLE;
        topic->implicit = noun.uses < 0.1 * (double)topic->mentions;
    }
}
