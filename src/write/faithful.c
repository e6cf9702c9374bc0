#include "write/faithful.h"

#define CHOSEN "(?:chos|choos|bought|buy|pick|purchas|book)\\w*"
#define SAYS_TOGETHER CHOSEN " (?:it |this )?(?:along|together|with)|(?:also|who) " CHOSEN
#define SAYS_DEMAND \
    "best.?sell|trending|in demand|(?:much|widely) " CHOSEN "|popular (?:pick|choice)"
#define SAYS_COMPARISON "\\b(?:than|mixed|divided|split)\\b"

/* What the sentence has said of one reason so far. */
typedef struct {
    bool named, agrees, disagrees;
} Said;

typedef struct {
    AspectMatcher *matcher;
    const Grounds *grounds;
    const Claims *claims;
    Said said[MOST_REASONS];
    unsigned last_named; /* A bit for each reason of the latest claim that named any. */
    bool claims_a_need;
    char *objection;
} Check;

static G_GNUC_PRINTF(2, 3) void object(Check *check, const char *format, ...)
{
    if (check->objection)
        return;
    va_list arguments;
    va_start(arguments, format);
    check->objection = g_strdup_vprintf(format, arguments);
    va_end(arguments);
}

/* Tones */

/* An adjective of the reason's own feature has the reason's tone, whatever it has elsewhere. */
static float adjective_tone(const Word *word, const Reason *reason, bool of_burden)
{
    if (!word_is(word, ADJECTIVE | ADVERB | VERB) || word_has(word, STRENGTHENS | SOFTENS))
        return 0;
    if (reason && text_has_word(reason->item.feature, word) && !text_has_word(reason->name, word))
        return (float)reason->item.tone;
    if (word_has(word - 1, EXCESS))
        return -1;
    if (word_has(word, SCALAR))
        return of_burden ? -word->meaning.tone : 0;
    return word_is_toned(word) ? word->meaning.tone : 0;
}

/* In "good acting and poor reviews", only the second adjective can be about something else. */
static bool stays_in_its_phrase(const Claims *claims, const Word *word)
{
    const Word *head = word + word->to_head;
    return word->in_phrase && !word_has(head, VAGUE | ITEM | ATTRIBUTE) &&
           !claims_role(claims, head, ROLE_FRAME);
}

/* The tone of the words [first, end) or, if `first` is NULL, of the rest of the claim. */
static int description(const Check *check, const Claim *claim, const Word *first, const Word *end,
                       const Reason *reason)
{
    bool own = first != NULL;
    first = own ? first : claim->first;
    end = own ? end : claim->end;
    bool of_burden = false;
    for (const Word *word = first; word < end; word++)
        of_burden |= word_has(word, BURDEN);
    float tone = 0;
    for (const Word *word = first; word < end; word++)
        if (own || !stays_in_its_phrase(check->claims, word))
            tone += adjective_tone(word, reason, of_burden) * (float)claim_sense(claim, word);
    return (tone > 0) - (tone < 0);
}

/* A verdict against the reason is final. A stray adjective is forgiven if the sentence also gets
 * the tone right, as in "its thin walls make a quiet night hard to come by". */
static void weigh(Check *check, const Claim *claim, const Word *first, const Word *end, size_t r)
{
    const Reason *reason = &check->grounds->reasons.rows[r];
    int tone = reason->item.tone;
    /* "A joke" is a verdict, unless jokes are what is judged. */
    bool is_voice = claim->voice >= first && claim->voice < end &&
                    !claims_role(check->claims, claim->voice, ROLE_PRAISE | ROLE_FAULT);
    int verdict = is_voice ? 0 : claim->verdict;
    int said = description(check, claim, first, end, reason);
    if (verdict && (end - first < 2 || (said != -tone && !(said && claim->hedged))))
        said = verdict;
    if (!said)
        said = description(check, claim, NULL, NULL, reason);

    check->said[r].agrees |= said == tone;
    check->said[r].disagrees |= said == -tone;
    if (verdict == -tone && !claim->hedged && first < end)
        check->said[r] = (Said){.named = true, .disagrees = true};
}

/* "So you will love it", with nothing named, is about the prediction. */
static bool is_forecast(const Claim *claim)
{
    const Word *opening = word_after(claim->first - 1);
    bool foretells = false;
    for (const Word *word = opening; word < claim->end; word++)
        foretells |= word_is(word, AUXILIARY | COPULA);
    return foretells && claim->to_reader && !claim->of_need &&
           !word_has(claim->first - 1, RELATIVE) &&
           (word_is(opening, PRONOUN) || word_has(opening, DEMONSTRATIVE));
}

static void check_bare_claim(Check *check, const Claim *claim)
{
    if (is_forecast(claim)) {
        int said = claim->verdict ? claim->verdict : description(check, claim, NULL, NULL, NULL);
        if (said * ((int)check->grounds->sentiment - NEUTRAL) < 0)
            object(check, "its tone is the opposite of the prediction");
        return;
    }
    for (size_t r = 0; r < MOST_REASONS && !claim->of_need; r++)
        if (check->last_named == 1u << r)
            weigh(check, claim, claim->end, claim->end, r);
}

/* Things */

/* The end of the noun phrase or lone word that starts at `word`, or else `word`. */
static const Word *end_of_thing(const Claim *claim, const Word *word)
{
    if (word->in_phrase)
        return MIN(word + word->to_head + 1, claim->end);
    return word_is(word, ADJECTIVE | NOUN | VERB) ? word + 1 : word;
}

/* "Passengers complain" */
static bool is_speaker(const Claims *claims, const Word *head)
{
    return word_has(head, PLURAL) &&
           claims_role(claims, word_after(head), ROLE_REPORT | ROLE_PRAISE | ROLE_FAULT);
}

/* "This title", "your alley", and what a thing is said to be: "it is the main attraction". */
static bool is_no_feature(const Word *first)
{
    const Word *before = word_before(first);
    if (word_is(before, COPULA))
        return !word_equals(word_before(before), "there");
    if (word_has(first, INDEFINITE))
        return word_is(before, NOUN | PRONOUN);
    return word_has(first, DEMONSTRATIVE) || word_equals(first, "your") ||
           word_equals(before, "your") || word_equals(before, "to") ||
           (word_equals(first, "their") && word_equals(before, "for"));
}

/* Any word that the lists lack is taken for a noun, so a strange one is an invention only if the
 * sentence points it out or describes it. */
static bool is_asserted(const Claim *claim, const Word *first, const Word *end)
{
    return !is_no_feature(first) &&
           (end - first > 1 || word_is(first - 1, DETERMINER) || claim->verdict ||
            (first == claim->first && word_is(end, COPULA)));
}

static void object_to_thing(Check *check, const Word *first, const Word *end)
{
    object(check, "\"%.*s\" is not among the reasons", (int)(end[-1].end - first->start),
           check->claims->words->text + first->start);
}

static void check_need(Check *check, unsigned named)
{
    const char *unraised = NULL;
    for (size_t r = 0; r < MOST_REASONS; r++) {
        const Reason *reason = &check->grounds->reasons.rows[r];
        if (!(named & 1u << r))
            continue;
        if (reason->need)
            return;
        unraised = reason->name;
    }
    if (unraised)
        object(check, "the reader has never raised \"%s\"", unraised);
}

static bool check_claim(Check *check, const Claim *claim, fire_error **err)
{
    unsigned named = 0;
    for (const Word *word = claim->first; word < claim->end;) {
        const Word *end = end_of_thing(claim, word);
        AspectMatch match = {MATCH_NONE};
        if (end > word && !aspect_matcher_identify(check->matcher, check->claims, word, end,
                                                   &check->grounds->reasons, &match, err))
            return false;
        if ((match.kind == MATCH_OUTSIDE ||
             (match.kind == MATCH_UNKNOWN && is_asserted(claim, word, end))) &&
            !is_speaker(check->claims, end - 1))
            object_to_thing(check, word, end);
        if (match.kind == MATCH_REASON) {
            named |= 1u << match.reason;
            check->said[match.reason].named = true;
            if (!claim->of_need)
                weigh(check, claim, word, end, match.reason);
        }
        word = MAX(end, word + 1);
    }

    if (!named)
        check_bare_claim(check, claim);
    else if (claim->of_need && claim->to_reader)
        check_need(check, named);
    check->claims_a_need |= claim->of_need && claim->to_reader;
    check->last_named = named ? named : check->last_named;
    return true;
}

static void conclude(Check *check)
{
    bool has_a_need = check->grounds->link != NULL;
    for (size_t r = 0; r < check->grounds->reasons.count; r++) {
        const Reason *reason = &check->grounds->reasons.rows[r];
        const char *name = reason->name;
        has_a_need |= reason->need != NULL;
        if (r == 0 && !check->said[r].named)
            object(check, "it does not name the first reason, \"%s\"", name);
        if (reason->item.tone && !reason->relative && check->said[r].disagrees &&
            !check->said[r].agrees)
            object(check, "reviewers %s \"%s\", and it says the opposite",
                   verdict_name(reason->item.tone), name);
    }
    if (check->claims_a_need && !has_a_need)
        object(check, "the reader has never raised any of this");
}

/* "Dr. No" and "J. Smith" end none. */
static bool is_several_sentences(const char *text)
{
    return g_regex_match_simple("\\b\\p{Ll}{2,}[.!?] \\p{Lu}", text, 0, 0);
}

static bool says(const char *sentence, const char *pattern)
{
    return g_regex_match_simple(pattern, sentence, G_REGEX_CASELESS, 0);
}

/* The terms of a choice score, which are no aspects. */
static void check_terms(Check *check, const char *sentence)
{
    const ChoiceTerm *link = check->grounds->link;
    bool together = link && link->kind == TERM_TOGETHER;
    if (link && !strstr(sentence, PAST_ITEM))
        object(check, "it does not name %s", PAST_ITEM);
    if (!link && strstr(sentence, PAST_ITEM))
        object(check, "there is no %s", PAST_ITEM);
    if (together != says(sentence, SAYS_TOGETHER))
        object(check, together ? "it does not say that people choose the two together"
                               : "nothing shows what else its buyers choose");
    if (!check->grounds->demand && !together && says(sentence, SAYS_DEMAND))
        object(check, "nothing shows that it is much chosen");
}

static void check_comparisons(Check *check, const char *sentence)
{
    const Reasons *reasons = &check->grounds->reasons;
    for (size_t r = 0; r < reasons->count; r++)
        if (reasons->rows[r].relative && check->said[r].named && !says(sentence, SAYS_COMPARISON))
            object(check, "\"%s\" only does %s than elsewhere, and it must say so",
                   reasons->rows[r].name,
                   reasons->rows[r].item.tone == PRAISE ? "better" : "worse");
}

/* What the model was handed word for word is no claim of its own. */
static GString *without_givens(const Grounds *grounds, const char *sentence)
{
    GString *text = g_string_new(sentence);
    const char *const givens[][2] = {{grounds->excerpt, "so"},
                                     {PAST_ITEM, "that"},
                                     {grounds->kind, "item"},
                                     {grounds->town, "it"}};
    for (size_t g = 0; g < G_N_ELEMENTS(givens); g++)
        if (givens[g][0])
            g_string_replace(text, givens[g][0], givens[g][1], 0);
    return text;
}

bool faithful_check(AspectMatcher *matcher, const Grounds *grounds, const char *sentence,
                    char **objection, fire_error **err)
{
    g_autoptr(GString) unnamed = without_givens(grounds, sentence);
    g_autoptr(Claims) claims = claims_read(unnamed->str);
    Check check = {matcher, grounds, claims};

    check_terms(&check, sentence);

    bool ok = true;
    for (size_t c = 0; ok && !check.objection && c < claims->claims->len; c++) {
        const Claim *claim = &g_array_index(claims->claims, Claim, c);
        if (claim->to_reader && !grounds->personal)
            object(&check, "it is for anyone, and must not say \"you\"");
        ok = check_claim(&check, claim, err);
    }
    conclude(&check);
    check_comparisons(&check, sentence);
    if (is_several_sentences(sentence))
        object(&check, "it is more than one sentence");
    *objection = check.objection;
    return ok;
}
