/* Labels reviews as an LLM did, with no LLM. A word that the LLM quoted for a topic, or that the
 * encoder puts near one, is a cue for it; the words around the cue give the tone. So a review
 * costs a few look-ups for each word, and never a pass through the encoder. */
#pragma once

#include "base/hash_index.h"
#include "extract/llm/passage.h"
#include "extract/mentions.h"
#include "text/encoder.h"

/** A wording is kept only if so many reviews had it: then no one person's words outlive erasure. */
enum { FEWEST_USES = 3 };

/** What the LLM found. */
typedef struct {
    const Reviews *reviews;
    const Mentions *mentions;
    const GArray *rows; /* Of uint32_t: the training reviews to learn from. */
} Lesson;

/* Project files keep these rows as they are. Phrases are numbers in the student's `phrases`. */

typedef struct {
    uint32_t topic, need;
    float precision; /* How often the word stood for the topic. */
} Cue;

typedef struct {
    uint32_t feature;
    float share; /* Of the mentions with this word, topic and tone, those with this feature. */
} Wording;

typedef struct {
    float rating; /* How far above average the reviews with the word are rated. */
    float own;    /* What the LLM's tones add to that. */
} ToneWeight;

enum { TONE_BIAS, TONE_RATINGS_NEAR, TONE_RATINGS_ALL, TONE_ENGLISH, TONE_SIGNALS };

typedef struct {
    StringTable *phrases;
    HashIndex *cues;     /* By word. */
    HashIndex *wordings; /* By wording_key. */
    HashIndex *weights;  /* By word, and by pair of words. */
    float signals[TONE_SIGNALS];
} Student;

Student *student_new(void);
void student_free(Student *student);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Student, student_free)

GBytes *student_to_bytes(const Student *student);
Student *student_from_bytes(GBytes *bytes, fire_error **err);

uint64_t wording_key(uint64_t word, uint32_t topic, float tone);
