#include "extract/llm/labelling.h"

#include "extract/llm/tone_classifier.h"

static bool is_best_cue(const Student *student, const GArray *terms, size_t place, const Cue *cue)
{
    const Term *term = passage_term(terms, place);
    for (size_t t = term->first; t < term->end; t++) {
        const Cue *other = hash_index_find(student->cues, passage_term(terms, t)->key);
        bool rival =
            other && t != place && (other->topic == cue->topic || t + 1 == place || t == place + 1);
        if (rival && (other->precision > cue->precision ||
                      (other->precision == cue->precision && t < place)))
            return false;
    }
    return true;
}

/* The LLM's wording, if a word of the clause vouches for it: "thin walls" is not said of traffic.
 */
static uint32_t feature_at(const Student *student, const GArray *terms, const Term *term,
                           uint32_t topic, float tone)
{
    Wording best = {NO_STRING, 0};
    for (size_t t = term->first; t < term->end; t++) {
        const Wording *wording = hash_index_find(
            student->wordings, wording_key(passage_term(terms, t)->key, topic, tone));
        if (wording && wording->share > best.share)
            best = *wording;
    }
    return best.feature;
}

static uint32_t copy_phrase(const Student *student, uint32_t phrase, Mentions *mentions)
{
    return string_table_add(mentions->phrases, string_table_text(student->phrases, phrase));
}

bool student_label(const Student *student, const Review *review, GArray *terms, Mentions *mentions,
                   fire_error **err)
{
    passage_read(terms, review->text);
    float mood = tone_of_review(student, terms);
    for (size_t t = 0; t < terms->len; t++) {
        const Term *term = passage_term(terms, t);
        const Cue *cue = hash_index_find(student->cues, term->key);
        if (!cue || !is_best_cue(student, terms, t, cue))
            continue;

        Mention mention = {.user_aspect = NO_ASPECT, .item_aspect = NO_ASPECT};
        mention.start = passage_term(terms, term->first)->span.start;
        mention.length = passage_term(terms, term->end - 1)->span.end - mention.start;
        mention.tone = term->span.start >= review->cons   ? -1
                       : term->span.start >= review->pros ? 1
                                                          : tone_at(student, terms, t, mood);
        mention.topic = copy_phrase(student, cue->topic, mentions);
        mention.need = copy_phrase(student, cue->need, mentions);
        mention.feature = copy_phrase(
            student, feature_at(student, terms, term, cue->topic, mention.tone), mentions);
        if (!mentions_add(mentions, &mention, err))
            return false;
    }
    return true;
}
