#include "extract/llm/distil.h"

#include "base/memory.h"
#include "base/progress.h"
#include "base/random.h"
#include "extract/llm/cues.h"
#include "extract/llm/labelling.h"
#include "extract/llm/tone_classifier.h"

enum { HOLD_OUT_EVERY = 5, LONGEST_LESSON = 20000, REPORT_EVERY = 1024 };

/* Choosing */

typedef struct {
    uint64_t lot; /* From the text, so the order of the rows has no say. */
    uint32_t turn, row;
} Candidate;

static int by_turn_and_lot(const void *left, const void *right)
{
    const Candidate *a = left, *b = right;
    if (a->turn != b->turn)
        return a->turn < b->turn ? -1 : 1;
    return a->lot != b->lot ? (a->lot > b->lot) - (a->lot < b->lot)
                            : (a->row > b->row) - (a->row < b->row);
}

/* The training reviews with text that `among` marks, or all if it is NULL, in a random order. */
static GArray *draw_lots(const Reviews *reviews, const bool *among)
{
    GArray *candidates = g_array_new(FALSE, FALSE, sizeof(Candidate));
    for (size_t r = 0; r < reviews->count; r++) {
        const Review *review = &reviews->rows[r];
        if (review->part == PART_TRAIN && *review->text && (!among || among[r]))
            g_array_append_vals(candidates, &(Candidate){hash_text(0, review->text), 0, r}, 1);
    }
    g_array_sort(candidates, by_turn_and_lot);
    return candidates;
}

bool distil_choose(const Reviews *reviews, size_t size, bool *chosen, fire_error **err)
{
    g_autofree uint32_t *turns =
        try_new(uint32_t, string_table_count(reviews->items) * SENTIMENTS, err);
    if (!turns)
        return false;

    g_autoptr(GArray) candidates = draw_lots(reviews, NULL);
    for (size_t c = 0; c < candidates->len; c++) {
        Candidate *candidate = &g_array_index(candidates, Candidate, c);
        const Review *review = &reviews->rows[candidate->row];
        candidate->turn = turns[review->item * SENTIMENTS + sentiment_of(review->rating)]++;
    }
    g_array_sort(candidates, by_turn_and_lot);
    for (size_t c = 0; c < MIN(size, candidates->len); c++)
        chosen[g_array_index(candidates, Candidate, c).row] = true;
    return true;
}

/* Learning */

static Student *teach(const Lesson *lesson, const Topics *topics, const Vocabulary *vocabulary)
{
    Student *student = student_new();
    cues_learn(student, lesson, topics, vocabulary);
    tone_classifier_learn(student, lesson);
    return student;
}

static void add_judgement(HashIndex *judgements, uint64_t topic, float tone)
{
    *(float *)hash_index_enter(judgements, topic) += tone;
}

static void compare(Agreement *agreement, const HashIndex *by_llm, const HashIndex *by_student)
{
    agreement->reviews++;
    agreement->by_llm += hash_index_count(by_llm);
    agreement->by_student += hash_index_count(by_student);
    for (size_t j = 0; j < hash_index_count(by_llm); j++) {
        const float *tone = hash_index_row(by_llm, j),
                    *ours = hash_index_find(by_student, hash_index_key(by_llm, j));
        agreement->by_both += ours != NULL;
        agreement->toned += ours && *tone != 0;
        agreement->same_tone += ours && *tone * *ours > 0;
    }
}

static bool examine(const Student *student, const Lesson *lesson, const Topics *topics,
                    uint32_t row, Agreement *agreement, fire_error **err)
{
    g_autoptr(Mentions) labelled = mentions_new();
    g_autoptr(GArray) terms = passage_new();
    if (!student_label(student, &lesson->reviews->rows[row], terms, labelled, err))
        return false;

    g_autoptr(HashIndex) by_student = hash_index_new(sizeof(float));
    for (size_t m = 0; m < labelled->count; m++)
        add_judgement(by_student,
                      hash_text(0, string_table_text(labelled->phrases, labelled->rows[m].topic)),
                      labelled->rows[m].tone);

    /* A topic too rare for the student to know counts as missed. */
    g_autoptr(HashIndex) by_llm = hash_index_new(sizeof(float));
    const Mentions *mentions = lesson->mentions;
    for (size_t m = mentions->first[row]; m < mentions->first[row + 1]; m++) {
        const Mention *mention = &mentions->rows[m];
        const char *topic = string_table_text(topics->names, topics->of_phrase[mention->topic]);
        add_judgement(
            by_llm,
            hash_text(0, topic ? topic : string_table_text(mentions->phrases, mention->topic)),
            mention->tone);
    }
    compare(agreement, by_llm, by_student);
    return true;
}

Student *distil_learn(const Reviews *reviews, const Mentions *mentions, const bool *read,
                      Encoder *encoder, Agreement *agreement, fire_error **err)
{
    g_autoptr(GArray) candidates = draw_lots(reviews, read);
    g_autoptr(GArray) taught = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    g_autoptr(GArray) held = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    for (size_t c = 0; c < MIN(candidates->len, LONGEST_LESSON); c++)
        g_array_append_val(agreement && (c + 1) % HOLD_OUT_EVERY == 0 ? held : taught,
                           g_array_index(candidates, Candidate, c).row);

    Lesson lesson = {reviews, mentions, taught};
    g_autoptr(Topics) topics = topics_find(&lesson, held, encoder, err);
    g_autoptr(Vocabulary) vocabulary =
        topics ? vocabulary_new(reviews, topics, encoder, err) : NULL;
    if (!vocabulary)
        return NULL;

    g_autoptr(Student) examined = held->len > 0 ? teach(&lesson, topics, vocabulary) : NULL;
    for (size_t h = 0; h < held->len; h++)
        if (!examine(examined, &lesson, topics, g_array_index(held, uint32_t, h), agreement, err))
            return NULL;

    g_array_append_vals(taught, held->data, held->len);
    return teach(&lesson, topics, vocabulary);
}

/* Labelling */

static bool label_review(const Student *student, const Review *review, GArray *terms,
                         Mentions *mentions, fire_error **err)
{
    return (review->part == PART_NONE || student_label(student, review, terms, mentions, err)) &&
           mentions_end_review(mentions, err);
}

Mentions *distil_label(const Student *student, const Reviews *reviews, const Mentions *known,
                       const bool *read, const fire_options *options, fire_error **err)
{
    g_autoptr(Mentions) mentions = mentions_new();
    g_autoptr(GArray) terms = passage_new();
    for (size_t r = 0; r < reviews->count; r++) {
        if ((r + 1) % REPORT_EVERY == 0 &&
            !progress_report(options, "labelling reviews", r, reviews->count, err))
            return NULL;
        const Review *review = &reviews->rows[r];
        if (read && read[r] ? !mentions_copy_review(mentions, known, r, err)
                            : !label_review(student, review, terms, mentions, err))
            return NULL;
    }
    return g_steal_pointer(&mentions);
}
