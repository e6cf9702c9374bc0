#include "extract/builtin/opinions.h"

enum { MOST_SUBJECTS = 5, LONGEST_QUOTE = 24 };

/* What a sentence is talking about, as its clauses go by. */
typedef struct {
    GArray *opinions;
    const Clause *clause;
    const Word *subjects[MOST_SUBJECTS];
    size_t subject_count;
    const Word *since; /* Where the first of them was named. */
    const Word *link;  /* The linking verb in force: "tastes". */
    uint32_t statement;
    Stance mood;
} Thread;

/* In "low noise" and "noise was no problem", the noun is only the topic. */
static bool is_played_down(const Word *head)
{
    const Word *said = word_is(head + 1, COPULA) ? head + 2 : head - 1;
    return word_has(head, BURDEN) && (word_has(head + 1, NEGATES) || word_has(said, SCALAR) ||
                                      (said > head && word_has(said, NEGATES)));
}

static bool can_judge(const Word *word)
{
    if (word_is(word, ADJECTIVE))
        return !word_has(word, LIMITING) || (!word->in_phrase && word->meaning.tone != 0);
    if (word_is(word, ADVERB)) /* "Beautifully quiet" leaves it to the adjective. */
        return word->meaning.toned & ADVERB &&
               !(word_is(word + 1, ADJECTIVE) && word[1].meaning.tone != 0);
    return word_is(word, VERB) || (word_is_head(word) && !is_played_down(word));
}

/* No verb and no adjective: a noun that waits for what is said of it, or one more in a list. */
static bool is_bare(const Clause *clause)
{
    if (clause->verb || !clause->subject || !word_is(clause->subject, NOUN))
        return false;
    for (const Word *word = clause->first; word <= clause->last; word++)
        if (word_is_toned(word) || word_has(word, NEGATES))
            return false;
    return true;
}

/* "The size of the room" and "a great choice of wines" are about their second noun. */
static const Word *behind(const Word *head)
{
    if (!word_has(head, VAGUE | ATTRIBUTE) || head[-1].compound || !word_equals(head + 1, "of"))
        return head;
    const Word *owner = head + 2 + head[2].to_head;
    return owner->in_phrase && word_is_part(owner) ? owner : head;
}

/* The next thing that the clause names, as its object or after a preposition. */
static const Word *next_topic(const Clause *clause, const Word *word)
{
    for (const Word *at = word + 1; at <= clause->last && !word_is(at, VERB); at++)
        if (word_is_head(at) && !word_can_be(at + 1, COPULA) && word_is_topic(behind(at)))
            return behind(at);
    return NULL;
}

static const Word *last_head(const Clause *clause, const Word *end)
{
    for (const Word *at = end - 1; at >= clause->first; at--)
        if (word_is_head(at))
            return at;
    return NULL;
}

static void set_subject(Thread *thread, const Word *subject, const Word *since)
{
    thread->subjects[0] = subject;
    thread->subject_count = subject != NULL;
    thread->since = since;
    thread->link = NULL;
}

static void follow_subject(Thread *thread, const Clause *clause, const Clause *before)
{
    const Word *subject = clause->subject;
    bool waiting = before && is_bare(before);
    if (clause->joint == JOINT_NONE)
        set_subject(thread, NULL, clause->first);

    if (clause->joint == JOINT_RELATIVE && !subject && before) {
        const Word *head = last_head(before, before->last + 1);
        set_subject(thread, head, head ? phrase_start(head) : clause->first);
    } else if (subject && word_is(subject, NOUN)) {
        bool listed =
            clause->joint == JOINT_AND || (clause->joint == JOINT_COMMA && is_bare(clause));
        if (waiting && listed && thread->subject_count < MOST_SUBJECTS)
            thread->subjects[thread->subject_count++] = behind(subject);
        else
            set_subject(thread, behind(subject), clause->first);
    } else if (subject && word_has(subject, REFERS) && before && clause->joint != JOINT_NONE) {
        /* "We had breakfast and it was good". */
        const Word *head = last_head(before, before->last + 1);
        if (!thread->subject_count && head)
            set_subject(thread, head, before->first);
    } else if (subject && word_equals(subject + 1, "about") && subject[2].in_phrase) {
        set_subject(thread, subject + 2 + subject[2].to_head,
                    clause->first); /* "Everything about". */
    } else if (subject) {
        set_subject(thread, NULL, clause->first);
    }
}

static const char *implied_topic(const Thread *thread, const Word *word)
{
    /* "Quietly moving" is not about noise. */
    bool grades = word_is(word, ADVERB) && word_is(word + 1, ADJECTIVE) && !word[1].meaning.topic;
    if (word->meaning.topic && !word_has(word, LINKING) && !grades)
        return word->meaning.topic;
    bool modifies = word_is(word, ADVERB)
                        ? word_is(word + 1, VERB | ADJECTIVE)
                        : word_has(word + 1, LINKING) && word_has(word + 1, GERUND);
    if (modifies && word[1].meaning.topic) /* "conveniently located", "great sounding" */
        return word[1].meaning.topic;
    return thread->link && thread->link < word && !word->in_phrase ? thread->link->meaning.topic
                                                                   : NULL;
}

static void add(Thread *thread, const Word *word, const Word *target)
{
    const Clause *clause = thread->clause;
    Opinion opinion = {
        word,         target, implied_topic(thread, word), clause->first,
        clause->last, clause, thread->statement,           stance_of(clause, word, thread->mood)};
    if (target && target > clause->last)
        opinion.last = word_is(target + 1, COPULA) ? target + 1 : target;
    if (target && target < clause->first)
        opinion.first = MIN(thread->since, target);
    else if (thread->mood != STANCE_PLAIN && clause->joint != JOINT_CONDITION &&
             clause->joint != JOINT_NONE)
        opinion.first = clause[-1].first; /* The quote must hold the "not". */
    if (opinion.last - opinion.first < LONGEST_QUOTE || opinion.first == clause->first)
        g_array_append_val(thread->opinions, opinion);
}

static void add_for_subjects(Thread *thread, const Word *word)
{
    for (size_t s = 0; s < thread->subject_count; s++)
        add(thread, word, thread->subjects[s] == word ? NULL : thread->subjects[s]);
    if (!thread->subject_count)
        add(thread, word, NULL);
}

static bool is_about_a_part(const Thread *thread)
{
    return thread->subject_count && word_is_part(thread->subjects[0]);
}

/* "The pool is a great spot" and "the staff did a great job" judge their subject. */
static void judge_from_phrase(Thread *thread, const Word *word)
{
    const Word *head = behind(word + word->to_head);
    const Word *before = word_before(phrase_start(word + word->to_head));
    bool follows_verb = thread->clause->verb && thread->clause->verb < word;
    bool equated = word_is(before, COPULA);
    bool of_subject = is_about_a_part(thread)
                          ? equated || !word_is_part(head)
                          : thread->subject_count && equated && !word_is_topic(head);
    if (follows_verb && of_subject)
        add_for_subjects(thread, word);
    else
        add(thread, word, head);
}

/* A noun judges itself ("a leak", "no lift"), or else what it is said of ("a problem with"). */
static void judge_from_noun(Thread *thread, const Word *word)
{
    const Clause *clause = thread->clause;
    const Word *next = word_is(word + 1, PREPOSITION) ? next_topic(clause, word) : NULL;
    bool toned = word->meaning.toned & NOUN;
    if (word_is_topic(word) && (!toned || (!is_about_a_part(thread) && !next) ||
                                stance_of(clause, word, thread->mood) == STANCE_MISSING))
        add(thread, word, word);
    else if (next && !(is_about_a_part(thread) && thread->subjects[0] != word))
        add(thread, word, next);
    else
        add_for_subjects(thread, word);
}

/* "How soft the bed was", "we found the staff rude", "we found the staff to be rude". */
static const Word *described_in_passing(const Thread *thread, const Word *adjective)
{
    if (word_equals(word_before(adjective), "how") && adjective[1].in_phrase)
        return adjective + 1 + adjective[1].to_head;
    const Word *before = word_before(adjective), *verb = thread->clause->verb;
    if (word_equals(before, "be") && word_equals(before - 1, "to"))
        before -= 2;
    return word_is_head(before) && verb && verb < before && !is_about_a_part(thread) ? before
                                                                                     : NULL;
}

/* "We loved the pool" and "happy with the price" judge what follows; "the pool leaks" its
 * subject. */
static void judge_from_predicate(Thread *thread, const Word *word)
{
    const Clause *clause = thread->clause;
    const Word *described = word_is(word, ADJECTIVE) ? described_in_passing(thread, word) : NULL;
    if (described) {
        add(thread, word, described);
        return;
    }
    bool felt = word_is(word, VERB) || word_has(word, PREDICATIVE);
    bool own_subject = clause->subject && word_is(clause->subject, NOUN);
    bool takes_object = word_is(word, VERB) && !own_subject && word_is(word + 1, DETERMINER);
    const Word *object = felt && (!is_about_a_part(thread) || takes_object) && !word->meaning.topic
                             ? next_topic(clause, word)
                             : NULL;
    if (object && (!thread->subject_count || takes_object || word_is_part(object)))
        add(thread, word, object);
    else
        add_for_subjects(thread, word);
}

/* "Loved the pool and the beach", "great location and service": the last opinion goes on. */
static bool repeat_for(Thread *thread, const Clause *clause, const Clause *before)
{
    const Opinion *opinions = (const Opinion *)thread->opinions->data;
    for (size_t at = thread->opinions->len; at > 0 && opinions[at - 1].clause == before; at--) {
        Opinion again = opinions[at - 1];
        if (again.target != before->last || again.word >= again.target ||
            clause->last - again.first >= LONGEST_QUOTE || !word_is_toned(again.word))
            continue;
        if (again.word->in_phrase &&
            (clause->joint != JOINT_AND || clause->first != clause->subject))
            continue;
        again.target = behind(clause->subject);
        again.last = clause->last;
        again.clause = clause;
        g_array_append_val(thread->opinions, again);
        return true;
    }
    return false;
}

static void judge_clause(Thread *thread, const Clause *clause)
{
    thread->clause = clause;
    /* "I felt safe" and "I have worked here" are not about how a thing feels or works. */
    bool personal = clause->subject && word_has(clause->subject, SPEAKER);
    for (const Word *word = clause->first; word <= clause->last; word++) {
        bool links = word_is(word, VERB) && word_has(word, LINKING);
        if (word_is(word, COPULA | VERB))
            thread->link = links && !personal ? word : NULL;
        if (!can_judge(word) || (links && personal))
            continue;
        if (word_is_head(word))
            judge_from_noun(thread, word);
        else if (word->in_phrase)
            judge_from_phrase(thread, word);
        else
            judge_from_predicate(thread, word);
    }
}

void opinions_find(const GArray *clauses, GArray *opinions)
{
    g_array_set_size(opinions, 0);
    Thread thread = {.opinions = opinions};
    for (size_t c = 0; c < clauses->len; c++) {
        const Clause *clause = &g_array_index(clauses, Clause, c);
        const Clause *before = c && clause->joint != JOINT_NONE ? clause - 1 : NULL;
        thread.statement += clause->joint == JOINT_NONE || clause->joint == JOINT_TURN;
        thread.mood = stance_inherited(clause, before, thread.mood);
        bool listed = clause->joint == JOINT_AND || clause->joint == JOINT_COMMA;
        if (before && listed && is_bare(clause) && repeat_for(&thread, clause, before)) {
            set_subject(&thread, NULL, clause->first);
            continue;
        }
        follow_subject(&thread, clause, before);
        judge_clause(&thread, clause);
    }
}
