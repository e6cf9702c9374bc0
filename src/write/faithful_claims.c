#include "write/faithful_claims.h"

#include "base/resource.h"

enum { BREAKS = STOP | COMMA | CONJUNCTION | BOUNDARY, VERBS = VERB | COPULA | AUXILIARY };

void claims_free(Claims *claims)
{
    if (!claims)
        return;
    words_free(claims->words);
    g_free(claims->roles);
    g_array_unref(claims->claims);
    g_free(claims);
}

GStrv role_patterns(Role role)
{
    static const char *const labels[] = {
        "praise:", "fault:", "need:", "minority:", "frame:", "report:", "modal:"};
    g_autoptr(GStrvBuilder) patterns = g_strv_builder_new();
    g_auto(GStrv) lines = g_strsplit(resource_text("src/write/faithful_words.txt"), "\n", -1);
    for (char **line = lines; *line; line++) {
        g_auto(GStrv) words = g_strsplit(*line, " ", -1);
        if (g_strcmp0(words[0], labels[g_bit_nth_lsf(role, -1)]) == 0)
            g_strv_builder_addv(patterns, (const char **)words + 1);
    }
    return g_strv_builder_end(patterns);
}

static void mark_role(Claims *claims, Role role)
{
    g_auto(GStrv) patterns = role_patterns(role);
    const Words *words = claims->words;
    g_autoptr(GString) spelling = g_string_new(NULL);
    for (const Word *word = words->first; word < words->end; word++) {
        words_spell(words, word, g_string_truncate(spelling, 0));
        for (char **pattern = patterns; *pattern; pattern++)
            if (g_pattern_match_simple(*pattern, spelling->str))
                claims->roles[word - words->first] |= role;
    }
}

static bool negates(const Word *word)
{
    return word_has(word, NEGATES) || word_equals(word, "unlikely") || word_equals(word, "lacks") ||
           word_equals(word, "few") || word_equals(word, "doubt") ||
           (word_equals(word, "to") && word_equals(word - 1, "hard"));
}

int claim_sense(const Claim *claim, const Word *word)
{
    int sense = 1;
    for (const Word *before = claim->first; before < word; before++)
        if (negates(before))
            sense = -sense;
        else if (sense < 0 && word_is(before, VERB | NOUN) && word_is(word, ADJECTIVE) &&
                 word->in_phrase)
            return 0; /* "Does not offer quiet rooms", but "cannot rescue a thin plot". */
    return sense;
}

/* "Critics" and "a fit" are people and things here, though their verbs judge. */
static int verdict_of(const Claims *claims, const Word *word)
{
    if (word_equals(word, "critics") || word_equals(word, "critic") ||
        (word_is(word, NOUN) && (word_equals(word, "fit") || word_equals(word, "match"))))
        return 0;
    if (claims_role(claims, word, ROLE_PRAISE | ROLE_FAULT))
        return claims_role(claims, word, ROLE_PRAISE) ? 1 : -1;
    if (word_equals(word, "like") && claims_role(claims, word_before(word), ROLE_FRAME) &&
        word_has(word_before(word), PLURAL))
        return 1;
    bool judges = word_is(word, VERB) || (word_is(word, NOUN) && word_has(word, VAGUE));
    float tone = judges && word_is_toned(word) ? word->meaning.tone : 0;
    return (tone >= 1) - (tone <= -1);
}

static bool is_reader(const Word *word)
{
    return word_equals(word, "you") || word_equals(word, "your");
}

/* "You love a quiet night" is a need, and "you will love the quiet" is a verdict. */
static bool states_a_need(const Claims *claims, const Word *first, const Word *end)
{
    bool need = false, personal = word_equals(first - 1, "who");
    for (const Word *word = first; word < end && !claims_role(claims, word, ROLE_MODAL); word++) {
        need |= claims_role(claims, word, ROLE_NEED) ||
                (word_equals(word_before(word), "you") && word_is(word, VERB));
        personal |= is_reader(word) || word_equals(word, "someone") || word_equals(word, "anyone");
    }
    return need && personal;
}

static Claim claim_of(const Claims *claims, const Word *first, const Word *end)
{
    Claim claim = {first, end};
    for (const Word *word = first; word < end; word++) {
        bool outranks = !claim.voice || (word_is(claim.voice, NOUN) && word_is(word, VERB));
        if (outranks && verdict_of(claims, word)) {
            claim.voice = word;
            claim.verdict = verdict_of(claims, word) * claim_sense(&claim, word);
        }
        claim.to_reader |= is_reader(word);
        claim.hedged |= claims_role(claims, word, ROLE_MINORITY) || word_equals(word, "a few");
    }
    claim.hedged |= claim.voice && claim_sense(&claim, claim.voice) < 0;
    claim.of_need = states_a_need(claims, first, end);
    claim.verdict = claim.of_need ? 0 : claim.verdict;
    return claim;
}

/* "The thin walls clash with | your wish for quiet" is two claims. */
static void cut(Claims *claims)
{
    const Word *first = claims->words->first;
    for (const Word *word = first; word <= claims->words->end; word++) {
        bool turns_to_reader = word_equals(word, "your") && word - first > 1;
        if (!word_is(word, BREAKS) && !turns_to_reader)
            continue;
        if (word > first) {
            Claim claim = claim_of(claims, first, word);
            g_array_append_val(claims->claims, claim);
        }
        first = turns_to_reader ? word : word + 1;
    }
}

static bool stands_alone(const Claim *claim)
{
    for (const Word *word = claim->first; word < claim->end; word++)
        if (word_is(word, VERBS))
            return true;
    return claim->verdict || claim->of_need;
}

static bool continues_a_list(const Claim *claim)
{
    for (const Word *word = claim[-1].end; word < claim->first; word++)
        if (!word_is(word, COMMA | CONJUNCTION))
            return false;
    return true;
}

/* "Draw complaints" in "the walls and the staff draw complaints", but not "reviewers complain". */
static bool shares_its_subject(const Claims *claims, const Claim *claim)
{
    for (const Word *word = claim->first; word < claim->end && !word_is(word, VERBS); word++)
        if (word_is(word, PRONOUN) || claims_role(claims, word, ROLE_FRAME))
            return false;
    return true;
}

/* A bare noun phrase in a list takes the sense of the claim that opens or closes the list. */
static Claim in_context(const Claims *claims, const Claim *claim)
{
    const Claim *first = (const Claim *)claims->claims->data, *end = first + claims->claims->len;
    Claim read = *claim;
    if (stands_alone(claim)) {
        if (claim > first && word_equals(claim->first - 1, "that"))
            read.verdict = claim->verdict ? claim->verdict * claim_sense(claim - 1, claim[-1].end)
                                          : claim[-1].verdict;
        return read;
    }

    const Claim *opener = claim, *closer = claim;
    while (!stands_alone(opener) && opener > first && continues_a_list(opener))
        opener--;
    while (!stands_alone(closer) && closer + 1 < end && continues_a_list(closer + 1))
        closer++;
    if (!stands_alone(closer) || !shares_its_subject(claims, closer))
        closer = opener;
    if (!stands_alone(opener))
        opener = closer;
    read.verdict = opener->verdict == closer->verdict ? opener->verdict : 0;
    read.of_need = opener->of_need && closer->of_need;
    read.hedged |= opener->hedged;
    return read;
}

Claims *claims_read(const char *sentence)
{
    Words *words = words_new();
    words_read(words, sentence, strlen(sentence));
    words_tag(words);

    Claims *claims = g_new(Claims, 1);
    *claims = (Claims){words, g_new0(unsigned, words->end - words->first + 1),
                       g_array_new(FALSE, FALSE, sizeof(Claim))};
    for (Role role = 1; role < ROLE_ANY; role <<= 1)
        mark_role(claims, role);
    cut(claims);

    GArray *read = g_array_copy(claims->claims);
    for (size_t c = 0; c < read->len; c++)
        g_array_index(read, Claim, c) =
            in_context(claims, &g_array_index(claims->claims, Claim, c));
    g_array_unref(claims->claims);
    claims->claims = read;
    return claims;
}
